package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"nav-pilot/corpus/fake"
	"nav-pilot/lib/e2e"
	"nav-pilot/lib/llm/llmtest"
	"nav-pilot/lib/telemetry"
	"nav-pilot/lib/upgrade"
)

const oldVersion, newVersion = "2026.01.01-000000-1111111", "2026.02.01-000000-2222222"

// services stands for every address of a build, and behaves as the script last said.
type services struct {
	mode atomic.Value
	log  atomic.Value // the file that each request is written to
}

func (s *services) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if log, err := os.OpenFile(s.log.Load().(string), os.O_WRONLY|os.O_APPEND, 0); err == nil {
		body, _ := io.ReadAll(r.Body)
		fmt.Fprintf(log, "%s %s\n", r.URL.Path, body)
		_ = log.Close()
	}
	release := e2e.ScriptRelease(newVersion, upgrade.Binaries[:]...)
	switch s.mode.Load() {
	case "slow":
		<-r.Context().Done()
	case "down":
		panic(http.ErrAbortHandler)
	case "oversized":
		_, _ = w.Write(make([]byte, 9<<20))
	case "wrong":
		fmt.Fprint(w, "<html>Sign in</html>")
	case "current":
		e2e.ScriptRelease(oldVersion).ServeHTTP(w, r)
	case "tampered":
		release.Archive = append(release.Archive, 0)
		release.ServeHTTP(w, r)
	case "incomplete":
		e2e.ScriptRelease(newVersion, upgrade.Binaries[1:]...).ServeHTTP(w, r)
	case "mislabelled":
		release.Version = "2026.03.01-000000-3333333"
		release.ServeHTTP(w, r)
	default:
		if r.URL.Path == "/News" {
			fmt.Fprintf(w, `{"items":[{"title":"Stale","date":"2020-01-01","url":"https://news.example/1","cli":true},
				{"title":"Fresh\u001b[2J","date":%q,"url":"https://news.example/2","summary":"It is faster.","cli":true}]}`,
				time.Now().Format(time.RFC3339))
		} else if !strings.HasPrefix(r.URL.Path, "/Telemetry") {
			release.ServeHTTP(w, r)
		}
	}
}

// TestServiceScripts runs a build that has addresses. Its scripts share one server, so they take turns.
func TestServiceScripts(t *testing.T) {
	e2e.Need(t, "bwrap", "install bubblewrap")
	var backend services
	var turn sync.Mutex
	server := httptest.NewServer(&backend)
	t.Cleanup(server.Close)
	stamped := e2e.Stamped(t, oldVersion, server.URL)
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/services",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			turn.Lock()
			env.Defer(turn.Unlock)
			h, log := launchHome(t), filepath.Join(env.WorkDir, "requests")
			env.Defer(func() {
				// A launch's chores outlive it, and must not reach the server in the next script's turn.
				backend.mode.Store("down")
				server.CloseClientConnections()
				chores := flock.New(filepath.Join(h.Dir, ".nav-pilot", "chores.lock"))
				if chores.Lock() == nil { // With no folder for it, nothing was launched.
					t.Cleanup(func() { _ = chores.Close() })
				}
			})
			backend.mode.Store("well")
			backend.log.Store(log)
			env.Vars = append(append(env.Vars, h.Env...), "BIN="+h.Bin, "REQUESTS="+log,
				"KEY_ID="+fake.AWSKeyID(), "NAV_PILOT_TELEMETRY_ENABLED=false")
			env.Cd = h.Project
			h.Break("nav-pilot", "")
			if err := os.WriteFile(log, nil, 0o600); err != nil {
				return err
			}
			return os.Link(stamped, filepath.Join(h.Bin, "nav-pilot"))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"sent":   checkSent,
			"serve":  llmtest.Serve,
			"server": func(_ *testscript.TestScript, _ bool, args []string) { backend.mode.Store(args[0]) },
			// await PATTERN FILE waits for the background.
			"await": func(ts *testscript.TestScript, _ bool, args []string) {
				for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
					if content, _ := os.ReadFile(ts.MkAbs(args[1])); regexp.MustCompile(args[0]).Match(content) {
						return
					} else if time.Since(start) > time.Minute {
						ts.Fatalf("%s never held %s", args[1], args[0])
					}
				}
			},
		},
	})
}

// checkSent is "sent METRIC COUNT LABEL...": the collector has got that point.
func checkSent(ts *testscript.TestScript, _ bool, args []string) {
	for request := range strings.Lines(ts.ReadFile(ts.Getenv("REQUESTS"))) {
		_, body, _ := strings.Cut(request, " ")
		metric := gjson.Get(body, `resourceMetrics.0.scopeMetrics.0.metrics.#(name=="`+telemetry.Prefix+args[0]+`")`)
		for _, point := range metric.Get("sum.dataPoints").Array() {
			got := []string{point.Get("asInt").Str}
			for _, label := range point.Get("attributes.#.value.stringValue").Array() {
				got = append(got, label.Str)
			}
			if slices.Equal(got, args[1:]) {
				return
			}
		}
	}
	ts.Fatalf("it was not sent:\n%s", ts.ReadFile(ts.Getenv("REQUESTS")))
}
