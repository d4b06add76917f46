package hosts

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"nav-pilot/lib/mcp/registry"
)

func TestNeeds(t *testing.T) {
	s := &registry.Server{
		Remotes: []registry.Remote{{URL: "https://MCP.example.com:8443/mcp"}, {URL: "https://unused.example.com/sse"}},
		Hosts:   []string{"login.example.com.", "localhost:9000", "[::1]:9001", "10.0.0.7", "no", "169.254.1.1", "0x7f.1", "a..b", "-x.example", "a.localhost", ":", "."},
	}
	want := Needs{Hosts: []string{"10.0.0.7", "login.example.com", "mcp.example.com"}, Localhost: []int{9000, 9001}, Ports: []int{8443}}
	if diff := cmp.Diff(want, Of(s, registry.Target{URL: "https://mcp.example.com:8443/mcp/"})); diff != "" {
		t.Error(diff)
	}
}

func TestAnswersAreKeptHostByHost(t *testing.T) {
	dir, all := t.TempDir(), []string{"a", "b", "c", "d"}
	after := func(change func(*Consent) error, approved, unasked []string) {
		t.Helper()
		c, err := ReadConsent(dir)
		if err == nil {
			err = change(c)
		}
		if err == nil {
			c, err = ReadConsent(dir)
		}
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(c.Approved(all), approved) || !slices.Equal(c.Unasked(all), unasked) {
			t.Fatalf("approved %q, unasked %q", c.Approved(all), c.Unasked(all))
		}
	}
	after(func(c *Consent) error { return c.Record([]string{"b", "a"}, true) }, []string{"a", "b"}, []string{"c", "d"})
	after(func(c *Consent) error { return c.Record([]string{"c"}, false) }, []string{"a", "b"}, []string{"d"})
	after(func(c *Consent) error { return c.Withdraw([]string{"a"}) }, []string{"b"}, []string{"a", "d"})
	after(func(c *Consent) error { return c.Record([]string{"c"}, true) }, []string{"b", "c"}, []string{"a", "d"})
}
