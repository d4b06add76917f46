package action

import (
	"slices"
	"strings"
	"unicode"

	"nav-pilot/lib/shell"
)

// judge returns the kind of risk in running one program, or "". The examples are in rules_test.go.
func judge(program string, args []string, input string) string {
	own := args
	if end := slices.Index(args, "--"); end >= 0 {
		own = args[:end]
	}
	if slices.ContainsFunc(own, onlyPretends) || slices.Contains(own, "-h") && isOneOf(program, "kubectl oc helm terraform tofu gcloud nais git") {
		return ""
	}
	kind, risky := program, false
	switch family, _, _ := strings.Cut(program, "."); family {
	case "kubectl", "oc":
		kind, risky = "kubectl", changesCluster(own)
	case "helm":
		risky = isOneOf(first(shell.SkipFlags(own, "-n --namespace --kube-context --kubeconfig")), "install upgrade uninstall un delete del rollback")
	case "terraform", "tofu", "terragrunt":
		kind, risky = "terraform", changesInfrastructure(own)
	case "gcloud", "gsutil", "nais":
		risky = changesCloud(family, own)
	case "rm":
		risky = hasFlag(own, "rR", "--recursive")
	case "find":
		kind, risky = "rm", slices.Contains(own, "-delete")
	case "git":
		risky = losesHistoryOrWork(shell.SkipFlags(own, "-C -c --git-dir --work-tree"))
	case "dd":
		kind, risky = "disk", slices.ContainsFunc(own, func(arg string) bool { return strings.HasPrefix(arg, "of=") && isDisk(arg[3:]) })
	case "tee":
		kind, risky = "disk", slices.ContainsFunc(own, isDisk)
	case "cp":
		kind, risky = "disk", len(own) > 1 && isDisk(own[len(own)-1])
	case "mkfs", "mke2fs", "mkswap", "shred", "blkdiscard":
		kind, risky = "disk", true
	case "wipefs":
		kind, risky = "disk", hasFlag(own, "ao", "--all --offset") && !hasFlag(own, "n", "--no-act")
	case "fdisk", "sfdisk", "sgdisk", "parted":
		kind, risky = "disk", !hasFlag(own, "lp", "--list --print") && !slices.Contains(own, "print")
	case "diskutil":
		kind, risky = "disk", hasAnyPrefix(strings.ToLower(first(own)), "erase secureerase zerodisk partitiondisk reformat")
	case "dropdb", "dropuser":
		kind, risky = "sql", true
	case "psql", "mysql", "mariadb", "sqlite3", "sqlplus", "sqlcmd", "duckdb", "bq":
		kind, risky = "sql", slices.ContainsFunc(args, destroysData) || destroysData(input)
	}
	if risky {
		return kind
	}
	return ""
}

func onlyPretends(arg string) bool {
	flag, value, _ := strings.Cut(arg, "=")
	return isOneOf(flag, "--dry-run --dry_run --help -help") && !isOneOf(value, "none false")
}

func changesCluster(args []string) bool {
	const valued = "-n -s -v --namespace --context --cluster --kubeconfig --server --user --token --as --as-group --request-timeout"
	words := shell.SkipFlags(args, valued)
	if first(words) == "rollout" {
		return isOneOf(first(shell.SkipFlags(words[1:], valued)), "restart undo pause")
	}
	const verbs = "delete apply create replace patch edit set scale drain cordon taint label annotate"
	return isOneOf(first(words), verbs) && first(words[1:]) != "view-last-applied"
}

func changesInfrastructure(args []string) bool {
	words := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return strings.HasPrefix(arg, "-") || arg == "run-all" })
	if isOneOf(first(words), "state workspace") {
		return isOneOf(first(words[1:]), "rm mv push replace-provider delete")
	}
	return isOneOf(first(words), "apply destroy import taint force-unlock")
}

// changesCloud goes by the first verb, which stands after any number of group names.
func changesCloud(program string, args []string) bool {
	words := shell.SkipFlags(args, "--project --account --configuration")
	if isOneOf(first(words), "config auth components") {
		return false
	}
	for i, arg := range words {
		switch {
		case arg == "deploy" && i == 0 && program == "gcloud", arg == "logs" && i > 0 && words[i-1] == "logging": // groups of gcloud's
		case isOneOf(arg, "list describe get read ls cat status logs help validate"):
			return false
		case isOneOf(arg, "delete destroy rm rb remove deploy apply create update patch reset"),
			isOneOf(arg, "restart stop resize restore migrate rotate grant revoke prepare disable"),
			strings.HasSuffix(arg, "-iam-policy-binding"), arg == "set-iam-policy":
			return true
		}
	}
	return false
}

func losesHistoryOrWork(words []string) bool {
	switch first(words) {
	case "push":
		forced := hasFlag(words, "fd", "--force --force-with-lease --mirror --delete") ||
			slices.ContainsFunc(words, func(word string) bool { return hasAnyPrefix(word, "+ :") })
		return forced && !hasFlag(words, "n", "")
	case "reset":
		return slices.Contains(words, "--hard")
	case "clean":
		return hasFlag(words, "f", "--force") && !hasFlag(words, "n", "")
	}
	return false
}

func isDisk(path string) bool {
	return hasAnyPrefix(path, "/dev/sd /dev/hd /dev/vd /dev/xvd /dev/nvme /dev/mmcblk /dev/disk /dev/rdisk /dev/mapper/ /dev/md")
}

// destroysData reads SQL, or a flag with SQL as its value, by each statement's first words.
func destroysData(sql string) bool {
	if flag, value, ok := strings.Cut(sql, "="); ok && isOneOf(flag, "--command --execute") {
		sql = value
	} else if hasAnyPrefix(sql, "-c -e") {
		sql = sql[2:]
	}
	for statement := range strings.SplitSeq(strings.ToLower(sqlCode(sql)), ";") {
		words := strings.FieldsFunc(statement, func(r rune) bool { return unicode.IsSpace(r) || r == '(' })
		if len(words) > 1 && (isOneOf(words[0], "drop truncate delete update alter") || words[0] == "with" && slices.Contains(words, "delete")) {
			return true
		}
	}
	return false
}

// sqlCode drops strings, comments, and the lines that are commands of psql's own.
func sqlCode(sql string) string {
	var code strings.Builder
	for sql = "\n" + sql; sql != ""; {
		kept, rest := sql[:1], sql[1:]
		for _, marks := range [...][2]string{{"'", "'"}, {"/*", "*/"}, {"--", "\n"}, {"\n\\", "\n"}} {
			if inside, opens := strings.CutPrefix(sql, marks[0]); opens {
				_, after, closed := strings.Cut(inside, marks[1])
				if kept, rest = " ", after; closed && marks[1] == "\n" {
					rest = inside[len(inside)-len(after)-1:] // The line break may open the next command.
				}
			}
		}
		code.WriteString(kept)
		sql = rest
	}
	return code.String()
}

// hasFlag looks for any of the letters, also in a group such as -rf, or any of the long flags.
func hasFlag(args []string, letters, long string) bool {
	return slices.ContainsFunc(args, func(arg string) bool {
		if flag, _, _ := strings.Cut(arg, "="); strings.HasPrefix(arg, "--") {
			return isOneOf(flag, long)
		}
		return strings.HasPrefix(arg, "-") && strings.ContainsAny(arg, letters)
	})
}

func first(words []string) string {
	if len(words) == 0 {
		return ""
	}
	return words[0]
}

// isOneOf and hasAnyPrefix take lists with spaces between, which cost nothing at start.
func isOneOf(word, list string) bool { return slices.Contains(strings.Fields(list), word) }

func hasAnyPrefix(word, list string) bool {
	return slices.ContainsFunc(strings.Fields(list), func(prefix string) bool { return strings.HasPrefix(word, prefix) })
}
