package gate

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"nav-pilot/lib/hook"
	"nav-pilot/lib/pack/tree"
)

// Set is the gates of one folder, as a launch hands them to the bridge.
type Set struct {
	Gates []Gate `json:"gates"`

	// Dir is where they start, and Folder holds their scripts.
	Dir    string `json:"dir"`
	Folder string `json:"folder"`

	// Trusted, if set, is the [Digest] that the user agreed to. With any other, none of them runs.
	Trusted string `json:"trusted,omitempty"`
}

// Digest covers all that is in a folder of hooks, since a script can import the files beside it.
func Digest(folder string) (string, error) {
	dir := &tree.Dir{Root: filepath.Dir(folder)}
	files, err := dir.Read(filepath.Base(folder) + "/")
	if err != nil {
		return "", err
	}
	sum := sha256.New()
	for _, name := range tree.Names(files) {
		fmt.Fprintf(sum, "%q %d\n%s", name, len(files[name].Data), files[name].Data)
	}
	return hex.EncodeToString(sum.Sum(nil)), filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type() == fs.ModeSymlink {
			err = fmt.Errorf("%q %w", path, tree.ErrLink)
		}
		return err
	})
}

// Limits returns how long the gates can take together, and whether any of them refuses a call when it fails.
func Limits(sets []Set) (longest time.Duration, failClosed bool) {
	for _, set := range sets {
		for _, g := range set.Gates {
			longest, failClosed = longest+g.timeout(), failClosed || g.FailClosed
		}
	}
	return longest, failClosed
}

func (s Settings) timeout() time.Duration { return time.Duration(s.TimeoutSec * float64(time.Second)) }

// Filter asks each gate that matches the call, until one refuses it.
func Filter(sets []Set) hook.Filter {
	return func(p *hook.Payload) error {
		for _, set := range sets {
			if reason := set.judge(p); reason != "" {
				p.Deny(reason)
				break
			}
		}
		return nil
	}
}

func (s Set) judge(p *hook.Payload) (refusal string) {
	due := slices.DeleteFunc(slices.Clone(s.Gates), func(g Gate) bool { return !g.matches(p.GateNames()...) })
	changed := false
	if len(due) > 0 && s.Trusted != "" {
		now, err := Digest(s.Folder)
		changed = err != nil || now != s.Trusted
	}
	for _, g := range due {
		if !changed {
			refusal = g.ask(s.Dir, p.GateCalls())
		} else if g.FailClosed {
			refusal = fmt.Sprintf("The gate %s has changed since the user trusted it, so it cannot run, and it is set to refuse the call then. "+
				"Tell the user to start nav-pilot again.", g.Name)
		}
		if refusal != "" {
			break
		}
	}
	return refusal
}

// ask returns the reason if the gate refuses any of the calls. They share its time.
func (g Gate) ask(dir string, calls [][]byte) string {
	ctx, cancel := context.WithTimeout(context.Background(), g.timeout())
	defer cancel()
	for _, call := range calls {
		cmd := exec.CommandContext(ctx, "bash", "--norc", "--noprofile", "-c", g.Command)
		cmd.Dir, cmd.Stdin, cmd.WaitDelay = dir, bytes.NewReader(call), 100*time.Millisecond
		cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
		cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
		answer, _ := cmd.Output()
		refused, reason, ok := hook.GateRefusal(string(answer))
		switch {
		case refused:
			return fmt.Sprintf("Denied by the gate %s: %s", g.Name, cmp.Or(reason, "it gave no reason"))
		case g.FailClosed && (!ok || cmd.ProcessState == nil || !cmd.ProcessState.Success()):
			return failure(g.Name)
		}
	}
	return ""
}
