package e2e

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
)

var buildTrial = sync.OnceValue(func() error {
	return cmp.Or(build("mlx", "nav-pilot/lib/e2e/mlx"),
		buildCommands(built("trial"), "nav-pilot", "nav-pilot/lib/local/manifest.trialPublisher=HuggingFaceTB"))
})

// UseTrialBuild gives the home a nav-pilot whose managed server runs on any machine,
// and takes HuggingFaceTB's models. Its server is stopped when the test ends.
func (h *Home) UseTrialBuild() {
	h.t.Helper()
	h.must(buildTrial())
	h.Break("nav-pilot", "")
	program := filepath.Join(h.Bin, "nav-pilot")
	h.must(os.Link(built("trial", "nav-pilot"), program))
	h.t.Cleanup(func() {
		stop := exec.Command(program, "alpha", "local", "stop")
		stop.Env = h.Env
		if out, err := stop.CombinedOutput(); err != nil {
			h.t.Errorf("stopping the server: %v\n%s", err, out)
		}
	})
}

// UseStandInMLX gives the home a uv that installs the program in ./mlx as Python. Call [Home.UseTrialBuild] first.
func (h *Home) UseStandInMLX() {
	h.t.Helper()
	h.must(os.Link(built("mlx", "mlx"), filepath.Join(h.Bin, "mlx-stand-in")))
	const uv = "#!/bin/sh\n[ \"$1\" = venv ] || exit 0\nmkdir -p venv/bin && ln -sf \"$HOME/.local/bin/mlx-stand-in\" venv/bin/python\n"
	h.must(os.WriteFile(filepath.Join(h.Bin, "uv"), []byte(uv), 0o700))
}
