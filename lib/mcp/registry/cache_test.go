package registry

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"nav-pilot/lib/mcp/mcptest"
)

func numbered(count int) (servers []mcptest.Server) {
	for i := range count {
		servers = append(servers, mcptest.Server{Name: fmt.Sprint("com.example/s", i), URL: fmt.Sprintf("https://s%d.example.com/mcp", i)})
	}
	return servers
}

// serve makes handler the organisation's registry, and returns the one folder on PATH.
func serve(t *testing.T, handler http.Handler) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	must(t, mcptest.Gh(dir, mcptest.Policy(server.URL+"/", "registry_only")))
	return dir
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestCacheHoldsForADay(t *testing.T) {
	var requests atomic.Int32
	var down atomic.Bool
	dir := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1); !down.Load() {
			mcptest.Registry(100, numbered(250)...).ServeHTTP(w, r)
		}
	}))
	if c := Cached(dir); !c.Due() || c.Doubt() == nil {
		t.Errorf("with no cache: due %v, doubt %v", c.Due(), c.Doubt())
	}
	Refresh(dir)
	c := Cached(dir)
	if len(c.Registry.Servers) != 250 || requests.Load() != 3 || c.Due() || c.Doubt() != nil {
		t.Fatalf("%d servers from %d requests, doubt %v", len(c.Registry.Servers), requests.Load(), c.Doubt())
	}
	if few := Cached(dir, Target{URL: "https://s7.example.com/mcp/"}, Target{}).Registry.Servers; len(few) != 1 || few[0].Name != "com.example/s7" {
		t.Errorf("for one target: %v", few)
	}

	c.Registry.Fetched = time.Now().Add(-25 * time.Hour)
	c.Tried = c.Registry.Fetched
	must(t, c.save(dir))
	if c = Cached(dir); !c.Due() || c.Doubt() != nil {
		t.Errorf("after a day: due %v, doubt %v", c.Due(), c.Doubt())
	}
	down.Store(true)
	Refresh(dir)
	if c = Cached(dir); c.Due() || c.Doubt() == nil || len(c.Registry.Servers) != 250 {
		t.Errorf("after a failed refresh: due %v, doubt %v", c.Due(), c.Doubt())
	}

	content, err := os.ReadFile(cacheFile(dir))
	must(t, err)
	must(t, os.WriteFile(cacheFile(dir), content[:strings.LastIndexByte(string(content[:len(content)/2]), '\n')+1], 0o600))
	if Cached(dir).Registry != nil {
		t.Error("half a cache was used")
	}
}

func TestNoPartOfAListIsKept(t *testing.T) {
	const first = `{"servers":[{"server":{"name":"a/b"}}],"metadata":{"nextCursor":"a&b"}}`
	for want, second := range map[string]http.HandlerFunc{
		"status 500":         func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) },
		"not JSON":           func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, strings.Repeat("[", 1<<20)) },
		"no list of servers": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"error":"busy"}`) },
		"past 50 pages":      func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, first) },
		"over 8 MiB":         func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, first, strings.Repeat(" ", 1<<20)) },
	} {
		dir := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.FormValue("cursor") == "a&b" {
				second(w, r)
			} else {
				fmt.Fprint(w, first)
			}
		}))
		Refresh(dir)
		if c := Cached(dir); c.Registry != nil || !strings.Contains(fmt.Sprint(c.Doubt()), want) {
			t.Errorf("got %v and %v, want %q", c.Registry, c.Doubt(), want)
		}
	}
}

func TestSilentRegistry(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	defer server.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := fetchList(ctx, server.URL); !strings.Contains(fmt.Sprint(err), "no whole answer") {
		t.Error(err)
	}
}

func TestNothingToEnforce(t *testing.T) {
	dir := serve(t, mcptest.Registry(1))
	expect := func(want string) {
		t.Helper()
		if err := Refresh(dir).Doubt(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	expect("lists no servers")
	must(t, mcptest.Gh(dir, `{"mcp_registries":[]}`))
	expect("names no MCP registry")
	must(t, os.WriteFile(filepath.Join(dir, "gh"), []byte("#!/bin/sh\nexit 4\n"), 0o700))
	expect("exit status 4")
	must(t, os.Remove(filepath.Join(dir, "gh")))
	expect("gh is not installed")
}

func TestPolicy(t *testing.T) {
	r, err := parsePolicy([]byte(`{"mcp_registries":[{"url":"https://none.example"},{"url":"","owner":{"priority":0}},
		{"url":"https://two.example","owner":{"priority":2}},{"url":"https://one.example/v0.1/servers","registry_access":"allow_all","owner":{"priority":1}}]}`))
	if err != nil || r.URL != "https://one.example" || !r.AllowAll {
		t.Errorf("got %+v, %v", r, err)
	}
	for _, address := range []string{"http://plain.example", "file:///etc", "https://user:word@one.example"} {
		if _, err := parsePolicy([]byte(mcptest.Policy(address, "registry_only"))); err == nil {
			t.Errorf("%s was taken", address)
		}
	}
}
