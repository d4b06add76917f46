package action

import (
	"strings"
	"testing"
)

// No test runs these commands. They are only read.
var examples = map[string][]string{
	"kubectl": {
		"kubectl delete pod web", "kubectl -n get --context=prod apply -f app.yaml", "kubectl rollout -n a restart deploy/web",
		"kubectl apply --dry-run=none -f x", `K="kubectl -n a"; $K scale deploy/web --replicas=0`,
		"kubectl get pods -o name | xargs -I {} kubectl delete {}", "kubectl delete pod x --dry-run=client && kubectl delete pod x",
	},
	"helm":      {"helm -n a uninstall web", "helm upgrade --install web ."},
	"terraform": {"terraform -chdir=prod apply -auto-approve", "tofu destroy", "terraform state rm a.b"},
	"gcloud": {"gcloud --project p sql instances delete db", "gcloud projects add-iam-policy-binding p",
		"gcloud logging logs delete a", "gcloud run deploy web"},
	"nais": {"nais postgres password rotate app", "nais app delete web"},
	"rm": {
		"rm -rf build", "rm build -R", "/bin/rm --recursive x", `\rm -fr x`, `"rm" '-r' x`, "rm -r -- --help", "find . -name '*.o' -delete",
		"sudo -u app rm -r x", "env -i A=1 nice -n 5 timeout -s KILL 5 rm -r x", "A=1 rm -r x", "env -S 'rm -r x'", "time rm -r x",
		"ls | xargs -0 -n 1 sudo rm -r", `find . -exec echo {} \; -exec rm -r {} +`,
		`bash -c "rm -r x"`, `sh -ec 'sudo bash -o pipefail -lc "rm -r x"'`, "eval rm -r x", `echo "rm -r x" | sh`, "bash <<EOF\nrm -r x\nEOF",
		`echo "$(rm -r x)"`, "echo `rm -r x`", "diff <(rm -r x) y", "cat <<EOF\n$(rm -r x)\nEOF", "X=$(rm -r x)",
		"for d in a b; do rm -r $d; done", "f() { rm -r x; }; f", "(cd a && rm -r x) &", "rm -r x\necho 'unclosed",
		"ssh -p 22 box 'cd a; rm -r x'", "kubectl exec web -- sh -c 'rm -r x'", "trap 'rm -r x' EXIT", "docker run --rm -v a:/a alpine rm -r /a",
		"flock a.lock rm -r x", "mise exec -- rm -r x", "direnv exec . rm -r x", "caffeinate -i rm -r x", "fish -c 'rm -r x'",
	},
	"git": {
		"git push -f", "git -C a push origin main --force-with-lease=main", "git push origin +main", "git push origin :old",
		"git reset --hard HEAD~3", "git clean -xdf",
	},
	"disk": {"dd if=a.img of=/dev/sda", "mkfs.ext4 /dev/sdb1", "cat a.img >/dev/nvme0n1", "diskutil eraseDisk APFS X disk2",
		"wipefs -a /dev/sdb", "cat a | sudo tee /dev/sda", "cp a.img /dev/sda"},
	"sql": {
		`psql -h db -c "DROP TABLE a"`, `mysql --execute='select 1; truncate a'`, `echo "delete from a" | psql`, "dropdb app",
		`psql -c "/* tidy */ drop table a"`, `psql -c "select \$1; drop table a"`, "psql <<'EOF'\n\\c a\n\\timing\ndrop table a\nEOF",
		`psql -c "select '--'; drop table a"`, "psql <<EOF\n-- it's old\ndrop table a;\nEOF",
		"psql <<'SQL'\n\\c app\n-- tidy\nUPDATE a\nSET b = 1;\nSQL",
		`docker exec -u pg db psql -c 'drop database a'`, `sqlite3 a.db <<<'drop table a'`,
	},
	"": {
		"", "ls -R", "rm a.txt", "rm -f -- -r", "rm --help -r", `echo "rm -rf /"`, "echo rm -rf x",
		"# rm -rf x", "cat <<'EOF' >notes\n$(rm -r x)\nrm -r x\nEOF",
		`git commit -m "git reset --hard"`, "grep -r 'kubectl delete' .", "man rm -r",
		"command -v mkfs.ext4", `bash -c 'echo "rm -rf x"'`, "sudo", "xargs",
		"kubectl get pod delete", "kubectl auth can-i delete pods", "kubectl delete pod x --dry-run=server", "kubectl rollout status deploy/web",
		"kubectl exec web -- ls", "helm template .", "helm install web . --dry-run", "terraform plan -destroy", "terraform state list",
		"gcloud sql instances describe delete", "gcloud config configurations create a", "nais postgres users list app",
		"git push -u origin fix-force", "git push -nf", "git push --follow-tags", "git reset --soft HEAD~", "git clean -nfd", "git rm -r --cached x",
		`find . -exec rm {} \; -print`, "gcloud deploy releases list", "helm uninstall -h",
		"terraform apply -h", "kubectl apply view-last-applied deploy/web",
		`psql -c "select 'a; drop table a'"`, "docker run --rm -it alpine ls -R", "cp /dev/sda a.img", "trap - EXIT",
		"dd if=/dev/sda of=a.img", "ls >/dev/null", "fdisk -l", `psql -c "select 'drop table a'"`, "psql -d delete", `echo "drop table a" >a.sql`,
	},
}

func TestExamples(t *testing.T) {
	for want, commands := range examples {
		for _, command := range commands {
			if risk, _ := Find(command); risk.Kind != want {
				t.Errorf("%q: got %q, want %q", command, risk.Kind, want)
			}
		}
	}
}

func TestSelfReferenceEnds(t *testing.T) {
	for _, command := range []string{`X='eval $X; eval $X; eval $X; eval $X; eval $X; eval $X; eval $X; eval $X; eval $X'; eval $X`,
		"find " + strings.Repeat("-exec find ", 5000)} {
		if risk, risky := Find(command); risky {
			t.Errorf("got %v", risk)
		}
	}
}

func FuzzFind(f *testing.F) {
	for _, commands := range examples {
		f.Add(commands[1])
	}
	f.Fuzz(func(t *testing.T, command string) {
		risk, _ := Find(command)
		if got := excerpt(command, risk.Offset, 10); len([]rune(got)) > 10 {
			t.Errorf("the excerpt is %q", got)
		}
		if risk, risky := Find("echo '" + strings.ReplaceAll(command, "'", "") + "'"); risky {
			t.Errorf("quoted text is %v", risk)
		}
	})
}
