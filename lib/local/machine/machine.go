// Package machine checks that this machine can run a model: its kind, memory and disk, and macOS's memory limit.
package machine

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/local/manifest"
	"nav-pilot/lib/prompt"
)

const ownServerHint = "run a smaller model on a server of your own: nav-pilot alpha local setup"

// CheckKind refuses a machine that the managed server does not run on.
func CheckKind() error {
	if runtime.GOOS == "darwin" && runtime.GOARCH == "arm64" || manifest.Trial() {
		return nil
	}
	return hint.With(errors.New("the managed server needs a Mac with Apple Silicon"),
		"start a server of your own, such as Ollama, and run: nav-pilot alpha local setup")
}

// Memory is sold in binary gigabytes, and disks and downloads in decimal ones.
func memoryGB() float64 { return float64(memory()) / (1 << 30) }

// Size returns a number of bytes on disk as people write it.
func Size(bytes int64) string {
	switch {
	case bytes >= 1e9:
		return fmt.Sprintf("%.1f GB", float64(bytes)/1e9)
	case bytes >= 1e6:
		return fmt.Sprintf("%.0f MB", float64(bytes)/1e6)
	}
	return fmt.Sprintf("%d kB", (bytes+999)/1000)
}

// CheckMemory refuses a model that is too large for the machine.
func CheckMemory(model manifest.Model) error {
	if have := memoryGB(); have < model.MinRAMGB {
		return hint.With(fmt.Errorf("%s needs %g GB of memory, and this machine has %.0f", model.Key, model.MinRAMGB, have),
			"pick another from nav-pilot alpha local models, or "+ownServerHint)
	}
	return nil
}

// CheckDisk refuses to put so many bytes in an existing folder whose disk lacks the room.
func CheckDisk(dir string, bytes int64) error {
	var disk unix.Statfs_t
	if err := unix.Statfs(dir, &disk); err != nil {
		return fmt.Errorf("checking the disk at %s: %w", dir, err)
	}
	if free := int64(disk.Bavail * uint64(disk.Bsize)); free < bytes {
		return hint.With(fmt.Errorf("the download needs %s of disk, and %s has %s free", Size(bytes), dir, Size(free)),
			"free some room, and run init again. This shows what other models take: nav-pilot alpha local purge --all")
	}
	return nil
}

const wiredLimit = "iogpu.wired_limit_mb"

// RaiseLimit sees to it that macOS lets the GPU hold the model. That takes sudo,
// which is run only after a yes. With a nil asker the error gives the command.
func RaiseLimit(model manifest.Model, asker *prompt.Asker) error {
	need := int(model.WiredLimitGB * 1024)
	have, limited := limitMB()
	if !limited || have >= need {
		return nil
	}
	setting := fmt.Sprintf("%s=%d", wiredLimit, need)
	tooLow := fmt.Errorf("%s needs macOS's memory limit at %d MB, and it is about %d", model.Key, need, have)
	if asker != nil {
		question := fmt.Sprintf("%v. Raise it until the next reboot, with sudo sysctl -w %s?", tooLow, setting)
		if yes, _ := asker.Confirm(question, false); yes {
			sudo := exec.Command("sudo", "sysctl", "-w", setting)
			sudo.Stdin, sudo.Stdout, sudo.Stderr = os.Stdin, asker.Out, asker.Out
			if sudo.Run() == nil {
				return nil
			}
		}
	}
	return hint.With(tooLow, "run: sudo sysctl -w "+setting+" && nav-pilot alpha local start")
}

func limitMB() (limit int, limited bool) {
	sysctl, err := exec.LookPath("sysctl")
	if err != nil {
		sysctl = "/usr/sbin/sysctl"
	}
	out, _ := exec.Command(sysctl, "-n", wiredLimit).Output()
	limit, err = strconv.Atoi(strings.TrimSpace(string(out)))
	if limit == 0 { // macOS's own choice, which is two thirds of the memory or more
		limit = int(memoryGB() * 1024 * 2 / 3)
	}
	return limit, err == nil
}
