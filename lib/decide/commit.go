package decide

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"nav-pilot/lib/config"
	"nav-pilot/lib/redact"
)

// CommitQuestion is what --commit-msg asks. It is worded positively, which models answer best.
const CommitQuestion = "Does the commit message explain why the change was made, and not only what changed?"

// The message and the diff together stay within Ollama's default context of 4096 tokens.
const (
	maxMessage  = 4 << 10
	maxDiff     = 4 << 10
	maxGitText  = 1 << 20
	scissorLine = " ------------------------ >8 ------------------------"
)

// CommitEvidence lays out a cleaned message and its diff, each cut to size.
func CommitEvidence(message, diff string) string {
	evidence := "Commit message:\n" + clip(message, maxMessage)
	if diff != "" {
		evidence += "\n\nStaged diff:\n" + clip(diff, maxDiff)
	}
	return evidence
}

func clip(text string, limit int) string {
	if len(text) > limit {
		text = strings.ToValidUTF8(text[:limit], "") + "\n(cut)"
	}
	return strings.TrimRight(text, "\n")
}

// ownMessage returns the message as git will keep it, or "" if git wrote it.
func ownMessage(ctx context.Context, path, file string) string {
	if isMergeOrRevert(path) {
		return ""
	}
	if message := gitCleanup(ctx).apply(file); !isMachineWritten(message) {
		return message
	}
	return ""
}

// withStagedDiff returns what the model should see of the commit under way.
func withStagedDiff(ctx context.Context, message string) string {
	// Text is masked in whole lines, and only then cut to size: half a secret would pass.
	diff := git(ctx, 2*maxDiff, "diff", "--cached", "--no-color", "--no-ext-diff", "--no-textconv", "--stat=80,60,15", "--patch", "--unified=1")
	if whole := strings.LastIndexByte(diff, '\n') + 1; whole < len(diff) {
		diff = diff[:whole] + "(cut)"
	}
	settings, _ := config.Load(nil) // A bad setting is no reason to skip the rest of the masking.
	project, _ := os.Getwd()
	redactor := redact.New(redact.Options{Patterns: settings.RedactPatterns, Dir: project, Environ: os.Environ()})
	mask := func(text string) string {
		masked, _ := redactor.Mask([]byte(text))
		return strings.ReplaceAll(string(masked), "\x00", "")
	}
	return CommitEvidence(mask(message), mask(diff))
}

// isMergeOrRevert looks beside the message, which is in the worktree's own git folder.
func isMergeOrRevert(path string) bool {
	return slices.ContainsFunc([]string{"MERGE_HEAD", "REVERT_HEAD"}, func(name string) bool {
		_, err := os.Stat(filepath.Join(filepath.Dir(path), name))
		return err == nil
	})
}

// isMachineWritten knows git's and GitHub's subjects. "Merge the two parsers" is a person's.
func isMachineWritten(message string) bool {
	return strings.Contains(message, "\nThis reverts commit ") || slices.ContainsFunc([]string{
		"Merge branch ", "Merge branches ", "Merge remote-tracking branch", "Merge tag ", "Merge commit ",
		"Merge pull request ", "Squashed commit of ", `Revert "`, `Reapply "`, "fixup! ", "squash! ", "amend! ",
	}, func(prefix string) bool { return strings.HasPrefix(message, prefix) })
}

// git returns the start of a command's output. A failure gives less evidence, never an error.
func git(ctx context.Context, limit int64, args ...string) string {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	command := exec.CommandContext(ctx, "git", args...)
	command.Env = append(os.Environ(), "GIT_OPTIONAL_LOCKS=0") // So that stopping it leaves no lock behind.
	pipe, err := command.StdoutPipe()
	if err != nil || command.Start() != nil {
		return ""
	}
	context.AfterFunc(ctx, func() { _ = pipe.Close() }) // A child of git's may outlive it, and hold the pipe.
	output, _ := io.ReadAll(io.LimitReader(pipe, limit))
	stop()
	_ = command.Wait()
	return string(output)
}

// cleanup is what git will do to the message after the hook has seen it.
type cleanup struct {
	mode    string // commit.cleanup
	comment string // what starts a comment line, or "auto"
	edited  bool
}

func gitCleanup(ctx context.Context) cleanup {
	c := cleanup{mode: "default", comment: "#", edited: os.Getenv("GIT_EDITOR") != ":"}
	settings := git(ctx, maxGitText, "config", "-z", "--get-regexp", `^(core\.comment(char|string)|commit\.cleanup)$`)
	for entry := range strings.SplitSeq(settings, "\x00") {
		if key, value, _ := strings.Cut(entry, "\n"); key == "commit.cleanup" {
			c.mode = value
		} else if value != "" {
			c.comment = value
		}
	}
	return c
}

func (c cleanup) apply(file string) string {
	var lines []string
	for line := range strings.Lines(file) {
		lines = append(lines, strings.TrimRightFunc(line, unicode.IsSpace))
	}
	comment := c.commentIn(lines)
	if scissors := slices.Index(lines, comment+scissorLine); scissors >= 0 {
		lines = lines[:scissors]
	}
	// Someone whose own editor is ":" gets git's list of files all the same.
	edited := c.edited || slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, comment+"\t") })
	if c.mode == "strip" || c.mode == "default" && edited {
		lines = slices.DeleteFunc(lines, func(line string) bool { return strings.HasPrefix(line, comment) })
	}
	lines = slices.CompactFunc(lines, func(a, b string) bool { return a == "" && b == "" })
	return strings.Trim(strings.Join(lines, "\n"), "\n")
}

// commentIn resolves "auto", where git has picked a character that starts no
// line of the message. It shows in git's own lines: the scissors, or else the last.
func (c cleanup) commentIn(lines []string) string {
	if !strings.EqualFold(c.comment, "auto") {
		return c.comment
	}
	last := ""
	for _, line := range lines {
		if line != "" {
			last = line
			if line[1:] == scissorLine {
				break
			}
		}
	}
	if last != "" && strings.ContainsAny(last[:1], "#;@!$%^&|:") {
		return last[:1]
	}
	return "\x00"
}
