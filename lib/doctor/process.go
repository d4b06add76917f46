package doctor

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"nav-pilot/lib/tally"
)

// maxOutput is far above any answer to a check's small questions.
const maxOutput = 1 << 20

var errHung = errors.New("it gave no answer in time")

// process is a program to start. Without input, its stdin is /dev/null.
type process struct {
	argv, env []string
	dir       string
	input     []byte
}

// run returns what the program printed, also if it failed. It leaves none of the program's children behind.
func (p process) run(ctx context.Context) (string, error) {
	cmd := exec.CommandContext(ctx, p.argv[0], p.argv[1:]...)
	// In a session of its own, it can be killed whole, and cannot ask anything of the terminal.
	cmd.Env, cmd.Dir, cmd.SysProcAttr = p.env, p.dir, &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if cmd.WaitDelay = grace / 2; p.input != nil {
		cmd.Stdin = bytes.NewReader(p.input)
	}
	var out cappedOutput
	cmd.Stdout = &out
	err := cmd.Run()
	if cmd.Process != nil {
		_ = cmd.Cancel()
	}
	if err != nil && ctx.Err() != nil {
		err = errHung
	}
	return string(out), err
}

type cappedOutput []byte

func (o *cappedOutput) Write(data []byte) (int, error) {
	if len(*o) > maxOutput {
		return 0, io.ErrShortWrite
	}
	*o = append(*o, data...)
	return len(data), nil
}

// environ returns the user's environment with the scratch folder for a home, so
// that a program leaves no cache, log or state behind. Later entries win.
func (m *Machine) environ(extra ...string) []string {
	return slices.Concat(m.environAtHome(), []string{
		"HOME=" + m.scratch, "XDG_CONFIG_HOME=" + filepath.Join(m.scratch, ".config"), "XDG_DATA_HOME=" + filepath.Join(m.scratch, ".local", "share"),
	}, extra)
}

// environAtHome keeps the user's home and configuration, and moves what can be moved without them.
func (m *Machine) environAtHome() []string {
	own := slices.DeleteFunc(slices.Clone(m.Environ), func(variable string) bool {
		// A session's counts are not ours to add to, and no program may wait for a collector.
		return strings.HasPrefix(variable, tally.Env+"=") || strings.HasPrefix(variable, "OTEL_")
	})
	for name, folder := range map[string]string{
		"TMPDIR": "", "XDG_CACHE_HOME": ".cache", "XDG_STATE_HOME": ".local/state", "COPILOT_HOME": ".copilot", "PI_CODING_AGENT_DIR": ".pi",
	} {
		own = append(own, name+"="+filepath.Join(m.scratch, folder))
	}
	return append(own, "COPILOT_AUTO_UPDATE=false", "OPENCODE_DISABLE_AUTOUPDATE=1")
}
