package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"nav-pilot/corpus/fake"
	"nav-pilot/lib/llm/llmtest"
)

const commitWarning = "may not explain why"

// commitRepo is a linked worktree, under a path with spaces, whose user has a model that looks for "because".
type commitRepo struct {
	*Home
	model *llmtest.Server
}

func newCommitRepo(t *testing.T) commitRepo {
	t.Helper()
	Need(t, "git", "install it")
	model := llmtest.Start(llmtest.Script{Brain: func(prompt string) map[string]float64 {
		if strings.Contains(prompt, "because") {
			return llmtest.Believes(map[string]float64{"yes": 1})(prompt)
		}
		return llmtest.Believes(map[string]float64{"no": 1})(prompt)
	}})
	t.Cleanup(model.Close)
	r := commitRepo{NewHome(t), model}
	r.Env = append(r.Env, "GIT_CONFIG_NOSYSTEM=1")
	r.Write("../.gitconfig", "[user]\nname = Test\nemail = test@example.com\n")
	r.Write("../.nav-pilot/config.toml", fmt.Sprintf("local_endpoint = %q\nlocal_endpoint_model = %q\n", model.URL, llmtest.Model))
	// A busy machine can miss the hook's own 3 seconds.
	r.Break("np-decide", "#!/bin/sh\nexec '"+Bin(t)+"/np-decide' --timeout 2m \"$@\"\n")
	r.sh(`git init -q -b main && git commit -q --allow-empty -m Start && git worktree add -q -b work "../linked tree"`)
	r.Project = filepath.Join(r.Dir, "linked tree")
	return r
}

func (r commitRepo) sh(script string) string {
	r.t.Helper()
	return r.run(nil, []string{"sh", "-ec", script})
}

// recipe returns the code block of docs/decide.md that starts with these words, so that the docs are what is tested.
func (r commitRepo) recipe(start string) string {
	r.t.Helper()
	page, err := os.ReadFile("../../docs/decide.md")
	r.must(err)
	for block := range strings.SplitSeq(string(page), "```") {
		if _, code, _ := strings.Cut(block, "\n"); strings.HasPrefix(code, start) {
			return code
		}
	}
	r.t.Fatalf("docs/decide.md has no block that starts with %q", start)
	return ""
}

// warnsAndBlocks commits with the hook as it is installed, and again after block has added --expect.
func (r commitRepo) warnsAndBlocks(block func()) {
	r.t.Helper()
	commit := func(message string, warns bool, subject string) {
		r.t.Helper()
		out := r.sh(`echo x >>file; git add -A; git commit -m '` + message + `' || :; git log -1 --format=head:%s`)
		if strings.Contains(out, commitWarning) != warns || !strings.HasSuffix(out, "head:"+subject+"\n") {
			r.t.Errorf("committing %q gave:\n%s", message, out)
		}
	}
	commit("Fix it", true, "Fix it")
	block()
	commit("Fix more", true, "Fix it")
	commit("Fix it because it hung", false, "Fix it because it hung")
	r.model.Close()
	commit("No server", false, "No server")
	r.Break("np-decide", "")
	commit("No program", false, "No program")
}

func TestCommitThroughGit(t *testing.T) {
	r := newCommitRepo(t)
	install := r.recipe("hook=")
	r.sh(install)
	r.warnsAndBlocks(func() { r.sh(strings.Replace(install, "--commit-msg", "--expect yes --commit-msg", 1)) })
}

func TestCommitThroughLefthook(t *testing.T) {
	lefthook := Need(t, filepath.Join(toolsDir(t), "lefthook", "node_modules", ".bin", "lefthook"), "run make hook-runners, which needs npm")
	r := newCommitRepo(t)
	config := r.recipe("commit-msg:")
	r.Write("lefthook.yml", config)
	r.run(nil, []string{lefthook, "install"})
	r.warnsAndBlocks(func() {
		r.Write("lefthook.yml", strings.Replace(config, "--commit-msg", "--expect yes --commit-msg", 1))
	})
}

func TestCommitThroughPreCommit(t *testing.T) {
	preCommit := Need(t, filepath.Join(toolsDir(t), "pre-commit", "bin", "pre-commit"), "run make hook-runners, which needs Python's venv")
	r := newCommitRepo(t)
	manifest, err := os.ReadFile("../../.pre-commit-hooks.yaml")
	r.must(err)
	source := filepath.Dir(r.Write("../source/.pre-commit-hooks.yaml", string(manifest)))
	rev := strings.TrimSpace(r.sh("cd ../source; git init -q -b main; git add .; git commit -qm Hooks; git rev-parse HEAD"))
	config := strings.NewReplacer("URL_OF_THIS_REPOSITORY", source, "A_TAG_OR_COMMIT", rev).Replace(r.recipe("default_install_hook_types"))
	r.Write(".pre-commit-config.yaml", config)
	r.run(nil, []string{preCommit, "install"})
	r.warnsAndBlocks(func() { r.Write(".pre-commit-config.yaml", config+"        args: [--expect, \"yes\"]\n") })
}

func TestCommitMessageIsCleanedAsGitDoes(t *testing.T) {
	r := newCommitRepo(t)
	r.sh(r.recipe("hook="))
	r.Write("../editor", `printf '\nSubject  \r\n\n\n#12 is fixed\n;semi\n' | cat - "$1" >"$1.new"; mv "$1.new" "$1"`)
	r.Env = append(r.Env, "EDITOR=sh ../editor")
	for _, command := range []string{
		"git commit", "git commit -v", "git commit --amend -v", "git commit -m Subject -m '#12 is fixed'", "GIT_EDITOR=: git commit --amend",
		"git -c core.commentChar=';' commit -v", "git -c core.commentChar=auto commit -e -v -m '#3 first'",
		"git -c core.commentChar=auto commit -e -m '#3 first'", "git -c commit.cleanup=scissors commit",
		"git -c commit.cleanup=strip commit -m Subject -m '# gone'", "git -c commit.cleanup=whitespace commit",
	} {
		want := r.sh("echo x >>file; git add file; " + command + " >/dev/null 2>&1; git log -1 --format=%B")
		prompts := r.model.Prompts()
		_, got, _ := strings.Cut(prompts[len(prompts)-1], "Commit message:\n")
		got, diff, _ := strings.Cut(got, "\n\nStaged diff:\n")
		// The last comes with git's comments, whose <file> gets a space.
		if strings.ReplaceAll(got, "< ", "<") != strings.TrimSpace(want) || !strings.Contains(diff, "\n+x") {
			t.Errorf("%s: the model got %q and the diff %q, but git kept %q", command, got, diff, want)
		}
	}
}

func TestCommitSkipsGitsOwnMessagesAndBoundsTheDiff(t *testing.T) {
	r := newCommitRepo(t)
	r.sh("echo a >a; git add a; git commit -qm A; git checkout -qb side main; echo b >b; git add b; git commit -qm B")
	r.sh(r.recipe("hook="))
	r.sh("git merge work -m 'Bring it in'; git commit --allow-empty --fixup HEAD; git revert -n work; git commit -m 'Take it out'")
	if prompts := r.model.Prompts(); len(prompts) > 0 {
		t.Fatalf("the model was asked %q", prompts)
	}
	secret := fake.AWSKeyID()
	r.Write("big", "id "+secret+"\n"+strings.Repeat("blåbær\n", 500_000))
	r.sh("git add big; git commit -m Big")
	if prompt := r.model.Prompts()[0]; len(prompt) > 5000 || strings.Contains(prompt, secret) || !strings.Contains(prompt, "+id [REDACTED") {
		t.Errorf("the model got %d bytes: %.600s", len(prompt), prompt)
	}
}

func TestCommitMasksTheMessageAndKnownSecrets(t *testing.T) {
	r := newCommitRepo(t)
	r.sh(r.recipe("hook=") + `printf '%s\n' "redact_patterns = ['CASE-[0-9]+']" >>../.nav-pilot/config.toml`)
	known, private := strings.ToLower(fake.AWSKeyID()[4:])+"x7Q", []string{fake.AWSKeyID(), fake.IdentityNumber(), "CASE-77"}
	r.Env = append(r.Env, "SHOP_API_TOKEN="+known)
	r.sh("echo " + known + " >note; git add note; git commit -m 'Remove " + strings.Join(private, " and ") + "'")
	for _, value := range append(private, known) {
		if prompt := r.model.Prompts()[0]; strings.Contains(prompt, value) {
			t.Errorf("the model got %s", prompt)
		}
	}
}
