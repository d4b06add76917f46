package loop

import (
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"
)

// A longer command holds a script or a file, and may do anything.
const maxSimpleCommand = 2 << 10

// kindOfCommand guesses from the first words of each part of a command. It is
// no shell parser: what it does not understand is an [Act], which keeps the guard quiet.
func kindOfCommand(line string) Kind {
	if len(line) > maxSimpleCommand {
		return Act
	}
	kind := Look
	for _, harmless := range [...]string{"2>&1", "2>/dev/null"} {
		line = strings.ReplaceAll(line, harmless, "")
	}
	if strings.ContainsAny(line, ">`") || strings.Contains(line, "$(") {
		kind = Act
	}
	for part := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(";|&\n(", r) }) {
		words := strings.Fields(part)
		for len(words) > 0 && (words[0] == "do" || words[0] == "then") {
			words = words[1:]
		}
		switch {
		case len(words) == 0 || words[0][0] == '#':
		case waits(words):
			return Wait
		case !onlyReads(words):
			kind = Act
		}
	}
	return kind
}

func waits(words []string) bool {
	switch words[0] {
	case "sleep", "wait", "Start-Sleep":
		return true
	case "kubectl", "gh", "docker", "aws", "gcloud", "az":
		return slices.ContainsFunc(words, func(w string) bool { return w == "wait" || w == "watch" || w == "--watch" })
	}
	return false
}

func onlyReads(words []string) bool {
	switch words[0] {
	case "cat", "head", "tail", "ls", "grep", "rg", "wc", "pwd", "cd", "echo", "which", "stat", "file", "tree", "nl", "diff", "jq":
		return true
	case "sed":
		return slices.Contains(words, "-n") && !slices.Contains(words, "-i")
	case "find":
		return !slices.Contains(words, "-exec") && !slices.Contains(words, "-delete")
	case "git":
		return len(words) > 1 && slices.Contains([]string{"status", "diff", "log", "show", "grep", "blame", "--no-pager"}, words[1])
	}
	return false
}

// hashCommand leaves out the space around a command and the comments before it.
// Further down, a comment may be part of a file that the command writes.
func hashCommand(line string) uint64 {
	for line = strings.TrimSpace(line); strings.HasPrefix(line, "#"); line = strings.TrimSpace(line) {
		_, rest, more := strings.Cut(line, "\n")
		if !more {
			break
		}
		line = rest
	}
	if !strings.ContainsAny(line, "\n'\"") {
		line, _, _ = strings.Cut(line, " # ")
		line = strings.Join(strings.Fields(line), " ")
	}
	return xxhash.Sum64String(line)
}

// listsProcesses reports whether the numbers that begin the command's lines of output are process ids.
func listsProcesses(line string) (lists bool) {
	if len(line) > maxSimpleCommand {
		return false
	}
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(" \t\n;|&()\"'.=", r) }) {
		switch word {
		case "wc", "du", "stat", "--count", "-fc", "-cf":
			return false
		case "-c":
			lists = false
		case "ps", "pgrep", "pidof", "lsof", "fuser", "netstat", "jps", "pid", "PID", "MainPID", "$!", "$$":
			lists = true
		}
	}
	return lists
}
