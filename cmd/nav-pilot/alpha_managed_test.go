package main

import (
	"cmp"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"nav-pilot/lib/local/weights/hubtest"
)

const scriptManifest = `{"schema_version": 1, "models": [
	{"key": "small", "model": "mlx-community/Small", "default": true, "weights_gb": 0.001, "wired_limit_gb": 1, "recommended_for": ["delegation"],
	 "params": {"MLX_OPENCODE_CONTEXT": "4000", "MLX_OPENCODE_OUTPUT": "300", "MLX_NAV_PILOT_TEMPERATURE": "0.6",
	            "MLX_OPENCODE_CHUNK_TIMEOUT": "8000"},
	 "capabilities": {"classes": {"create-file": {"delegate": "trusted"}}}},
	{"key": "other", "model": "mlx-community/Other", "weights_gb": 0.001},
	{"key": "greedy", "model": "mlx-community/Greedy", "min_ram_gb": 4096}]}`

// TestManagedScripts runs the managed server with stand-ins for mlx-lm, Hugging Face and sysctl.
// The manifest is $WORK/manifest.json, $LOCAL is the server's folder, and $TAKEN a port in use.
func TestManagedScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/local",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			h := launchHome(t)
			h.UseTrialBuild()
			h.UseStandInMLX()
			hub, files := httptest.NewServer(hubtest.Handler(hubtest.Files())), httptest.NewServer(http.FileServer(http.Dir(env.WorkDir)))
			env.Defer(hub.Close)
			env.Defer(files.Close)
			address, _ := url.Parse(hub.URL)
			env.Vars = append(append(env.Vars, h.Env...), "HF_ENDPOINT="+hub.URL, "NAV_PILOT_LOCAL_MANIFEST_URL="+files.URL+"/manifest.json",
				"LOCAL="+filepath.Join(h.Dir, ".nav-pilot", "local"), "TAKEN="+address.Port(), "BIN="+h.Bin)
			env.Cd = h.Project
			return cmp.Or(os.WriteFile(filepath.Join(env.WorkDir, "manifest.json"), []byte(scriptManifest), 0o600),
				os.WriteFile(filepath.Join(h.Bin, "sysctl"), []byte("#!/bin/sh\ncat \"$HOME/limit\"\n"), 0o700))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// mlx WHAT tells the stand-in what to do.
			"mlx": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.WriteFile(filepath.Join(ts.Getenv("HOME"), "mlx-does"), []byte(args[0]), 0o600))
			},
			// status CODE FLAGS... runs status until it exits with that code.
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				const script = `code=$1; shift; for try in $(seq 200); do nav-pilot alpha local status "$@" >out 2>err; ` +
					`[ $? = "$code" ] && { cat out; cat err >&2; exit 0; }; sleep 0.1; done; cat out err; exit 1`
				ts.Check(ts.Exec("sh", append([]string{"-c", script, "status"}, args...)...))
			},
			// record sets $PID and $PORT to the server's.
			"record": func(ts *testscript.TestScript, _ bool, _ []string) {
				record := gjson.Parse(ts.ReadFile(filepath.Join(ts.Getenv("LOCAL"), "server.json")))
				ts.Setenv("PID", record.Get("pid").Raw)
				ts.Setenv("PORT", record.Get("port").Raw)
			},
		},
	})
}
