package client

import (
	"errors"
	"fmt"
	"runtime"

	"golang.org/x/sys/unix"

	"nav-pilot/lib/cplt"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/program"
)

// PortRules is the first Linux in which cplt can close a port.
var PortRules = Version{6, 7}

// Kernel returns the version of Linux, and zero on macOS.
func Kernel() (version Version) {
	var system unix.Utsname
	if runtime.GOOS == "linux" && unix.Uname(&system) == nil {
		version, _ = ParseVersion(unix.ByteSliceToString(system.Release[:]))
	}
	return version
}

// FindKernel sets Kernel and Bubblewrap, which matter to opencode 2 alone.
func (h *Host) FindKernel() { h.Kernel, h.Bubblewrap = Kernel(), program.Find("bwrap") != "" }

// Doubts returns what weakens the guard of this client on this machine, though it stops no launch. Each has a hint.
func (in Input) Doubts() (doubts []error) {
	doubt := func(holds bool, err error, advice string) {
		if holds {
			doubts = append(doubts, hint.With(err, advice))
		}
	}
	doubt(in.Pure(), errors.New("--pure and OPENCODE_PURE load no plugins, so NOTHING IS MASKED in this session, and loops go unnoticed"),
		"leave out --pure, and unset OPENCODE_PURE")
	doubt(in.Opencode2() && in.CpltVersion < cplt.Opencode2, fmt.Errorf("opencode 2 needs cplt %s or later", cplt.Opencode2), cplt.UpgradeHint)
	if in.Opencode2() && in.Kernel != (Version{}) {
		doubt(!in.Bubblewrap, errors.New("cplt needs bubblewrap to confine opencode 2 on Linux"), "install the bubblewrap package")
		doubt(in.Kernel.Before(PortRules),
			fmt.Errorf("kernel %v is older than 6.7, so cplt cannot close the session's ports, "+
				"and only its password guards opencode's server", in.Kernel),
			"move to Linux 6.7 or later, or use --client copilot")
	}
	untested := Untested(in.Settings.Client, in.Version)
	doubt(untested != "", errors.New(untested), "run: "+testedInstallCommand(in.Settings.Client, in.Version))
	return doubts
}

// testedInstallCommand returns the command that installs the tested version, of the same generation if there is one.
func testedInstallCommand(client string, have Version) string {
	var want Version
	for _, t := range tested {
		if t.client == client && (want == Version{} || t.version[0] <= have[0]) {
			want = t.version
		}
	}
	switch {
	case client == Pi:
		return InstallCommand(Pi, runtime.GOOS) + "@" + want.String()
	case want[0] == 2:
		return "npm install -g @opencode/cli@" + want.String()
	}
	return InstallCommand(Opencode, "linux") // Homebrew has only the latest.
}
