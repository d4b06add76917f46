// Package cplt speaks to the cplt sandbox: its flags, the versions that have
// them, and the places that a program inside may use.
package cplt

import (
	"slices"
	"strconv"
	"strings"
)

// How to get cplt, and a newer one.
const (
	InstallHint = "run: brew install navikt/tap/cplt (without Homebrew, see https://github.com/navikt/cplt)"
	UpgradeHint = "run: brew upgrade cplt"
)

// MoveHint mends an error of [ExecGrants].
const MoveHint = "put nav-pilot's binaries in ~/.local/bin, as make install does"

// Version is cplt's date and time of release, as in 2026.09.24-192459. It is
// empty for a build that names none, which is taken for the oldest.
type Version string

// The first versions with a feature. An unknown flag is fatal to cplt.
const (
	// AllowExec is a day late, since the hour of that release is not known.
	AllowExec       Version = "2026.09.05-000000"
	Opencode2       Version = "2026.10.08-092800"
	AllowWriteState Version = "2026.10.24-160000"
)

// ParseVersion reads the output of cplt --version.
func ParseVersion(output string) Version {
	const shape = "0000.00.00-000000"
	zeroed := strings.Map(func(r rune) rune {
		if '0' <= r && r <= '9' {
			return '0'
		}
		return r
	}, strings.ToValidUTF8(output, ""))
	if at := strings.Index(zeroed, shape); at >= 0 {
		return Version(strings.ToValidUTF8(output, "")[at : at+len(shape)])
	}
	return ""
}

// Grants is what a launch opens beyond cplt's own profile for the client.
// Paths are absolute and must exist, or cplt drops them.
type Grants struct {
	Read, Write []string

	// State holds folders that the hooks write to, and that are not the user's work.
	State []string

	// Exec holds folders to run programs from. See [ExecGrants].
	Exec []string

	// Localhost holds ports on this machine.
	Localhost []int

	// PrivateHosts holds host names that may resolve to private addresses.
	PrivateHosts []string
}

// Sandbox is one run of cplt.
type Sandbox struct {
	Version    Version
	Agent      string
	ProjectDir string

	// Unattended answers cplt's question, where there is no terminal to ask in.
	Unattended bool

	Grants

	// PassEnv names the variables to let through cplt's filter.
	PassEnv []string
}

// Flags returns cplt's arguments, up to the client's own. Each is one that s.Version knows.
func (s Sandbox) Flags() []string {
	flags := []string{"--project-dir", s.ProjectDir}
	if s.Unattended {
		flags = append(flags, "--yes")
	}
	flags = append(flags, "--agent", s.Agent)
	each := func(flag string, values []string) {
		for _, value := range slices.Compact(slices.Sorted(slices.Values(values))) {
			flags = append(flags, flag, value)
		}
	}
	each("--allow-read", s.Read)
	if s.Version >= AllowExec {
		each("--allow-exec", s.Exec)
	}
	if s.Version >= AllowWriteState {
		each("--allow-write", s.Write)
		each("--allow-write-state", s.State)
	} else {
		each("--allow-write", slices.Concat(s.Write, s.State))
	}
	var ports []string
	for _, port := range s.Localhost {
		ports = append(ports, strconv.Itoa(port))
	}
	each("--allow-localhost", ports)
	each("--allow-private-domain", s.PrivateHosts)
	each("--pass-env", s.PassEnv)
	return flags
}
