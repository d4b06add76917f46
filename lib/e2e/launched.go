package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Launched returns the client as nav-pilot starts it, with these flags, in the
// stand-in for the sandbox. Use it with [Home.Play].
func Launched(client Client, flags ...string) Client { return launched{client, flags} }

type launched struct {
	Client
	flags []string
}

func (l launched) Command(h *Home, baseURL, prompt string) (env, argv []string) {
	h.t.Helper()
	Need(h.t, "bwrap", "install bubblewrap")
	env, argv = l.Client.Command(h, baseURL, prompt)

	// The sandbox must let in what points the client at the scripted model.
	path, keep := os.Getenv("PATH"), []string{}
	for _, variable := range env {
		name, value, _ := strings.Cut(variable, "=")
		if name == "PATH" {
			path = value
		}
		keep = append(keep, name)
	}
	path = strings.Join([]string{h.Bin, Cplt(h.t), filepath.Dir(argv[0]), path}, string(filepath.ListSeparator))
	return append(env, "PATH="+path, "CPLT_STANDIN_KEEP="+strings.Join(keep, ",")),
		slices.Concat([]string{filepath.Join(h.Bin, "nav-pilot"), "--client", filepath.Base(argv[0])}, l.flags, []string{"--"}, argv[1:])
}
