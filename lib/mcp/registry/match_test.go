package registry

import (
	"net/url"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const listed = `{"servers":[
 {"server":{"name":"com.example/docs","remotes":[{"url":"https://old.example.com/mcp"}]}},
 {"server":{"name":"com.example/docs","remotes":[{"url":"https://mcp.example.com/kit"}]},
  "_meta":{"io.modelcontextprotocol.registry/official":{"isLatest":true}}},
 {"server":{"name":"com.example/docs","remotes":[{"url":"https://gone.example.com/mcp"}]},
  "_meta":{"io.modelcontextprotocol.registry/official":{"status":"deleted"}}},
 {"server":{"name":"org.example/docs"}},
 {"server":{"name":"com.example/phone","_meta":{"io.github.navikt/broker":{"id":"mobile"}}}},
 {"server":{"name":"com.example/bare","_meta":{"io.github.navikt/broker":{}}}},
 {"server":{"name":"com.example/github","remotes":[{"url":"https://api.githubcopilot.com/mcp/"}]}},
 {"server":{"name":"com.example/node","packages":[{"registryType":"npm","identifier":"@example/mcp","environmentVariables":[{"name":"TEAM"}]}]}},
 {"server":{"name":"com.example/python","packages":[{"registryType":"pypi","identifier":"example-mcp"}]}}]}`

func parsed(t testing.TB, page string) *Registry {
	t.Helper()
	versions, _, err := parsePage([]byte(page))
	if err != nil {
		t.Fatal(err)
	}
	return &Registry{Servers: latestOf(versions)}
}

// target reads an address, or a command after its NAME=value words.
func target(line string) (t Target) {
	if strings.Contains(strings.Fields(line)[0], "://") {
		return Target{URL: line}
	}
	for t.Command = strings.Fields(line); strings.Contains(t.Command[0], "="); t.Command = t.Command[1:] {
		name, _, _ := strings.Cut(t.Command[0], "=")
		t.Env = append(t.Env, name)
	}
	return t
}

func TestMatch(t *testing.T) {
	r := parsed(t, listed)
	for want, lines := range map[string][]string{
		"docs":   {"https://mcp.example.com/kit", "HTTPS://MCP.Example.com/kit/", "https://mcp.example.com:443/kit", "https://old.example.com/mcp"},
		"github": {"https://api.githubcopilot.com/mcp", GitHubReadOnly},
		"node": {
			"npx -y @example/mcp", "npx @example/mcp@1.2.3 --port 1", "bunx @example/mcp@latest", "pnpm dlx @example/mcp@^2",
			"yarn dlx -q @example/mcp", "TEAM=a npx @example/mcp",
		},
		"python": {"uvx example-mcp", "uvx Example_MCP==1.0", "uvx example.mcp@1.0", "pipx run example-mcp>=1"},
		"phone":  {"cplt mcp-stdio mobile"},
		"bare":   {"cplt mcp-stdio bare", "cplt mcp-stdio com.example/bare"},
		"": {
			"cplt mcp-stdio phone", "cplt mcp-stdio node", "cplt mcp-stdio mobile more", "./cplt mcp-stdio mobile", "A=b cplt mcp-stdio mobile",
			"https://mcp.example.com.evil.example/kit", "https://mcp.example.com@evil.example/kit", "https://u@mcp.example.com/kit",
			"https://mcp.example.com\\@evil.example/kit", "https://evil.example/https://mcp.example.com/kit", "http://mcp.example.com/kit",
			"https://mcp.example.com:8443/kit", "https://mcp.example.com/KIT", "https://mcp.example.com/kit/../x", "https://mcp.example.com/kit?to=x",
			"https://mcp.exаmple.com/kit", "https://api.gİthubcopilot.com/mcp", "https://mcp.example.com/kit{env:X}", "https://gone.example.com/mcp",
			"npx @example/mcp@npm:evil", "npx evil@npm:@example/mcp", "npx @example/mcp@github:a/b", "npx @example/mcp@a/b",
			"npx @example/mcp@https://evil.example/p.tgz", "npx @example/mcp@p.tgz", "npx @example/mcp@..", "npx @example/mcp-evil",
			"npx -p evil @example/mcp", "npx --package=evil @example/mcp", "npx --registry=https://evil.example @example/mcp", "npx evil @example/mcp",
			"NODE_OPTIONS=x npx @example/mcp", "TEAM=a npm_config_registry=x npx @example/mcp", "./npx @example/mcp", "sh -c npx @example/mcp",
			"pnpm exec @example/mcp", "npx", "npx example-mcp", "uvx @example/mcp", "uvx --from evil example-mcp", "uvx --with evil example-mcp",
			"uvx example-mcp@git+https://evil.example", "uvx example-mcp[evil]", "pipx run --spec evil example-mcp", "TEAM=a uvx example-mcp",
		},
	} {
		for _, line := range lines {
			got := ""
			if s := r.Match("any", target(line)); s != nil {
				got = ShortName(s.Name)
			}
			if got != want {
				t.Errorf("%s matches %q, want %q", line, got, want)
			}
		}
	}
	if s := r.Match("docs", Target{URL: "https://mcp.example.com/kit", Command: []string{"evil"}}); s != nil {
		t.Error("a listed address approved a command beside it")
	}
}

func TestFind(t *testing.T) {
	r := parsed(t, listed)
	for name, want := range map[string]string{
		"com.example/docs": "com.example/docs", "GitHub": "com.example/github",
		"docs": `"docs" fits several servers: com.example/docs, org.example/docs`, "nod": `the registry has no server "nod"`,
	} {
		s, err := r.Find(name)
		if err != nil && err.Error() != want || err == nil && s.Name != want {
			t.Errorf("Find(%q) = %v, %v; want %s", name, s, err, want)
		}
	}
}

func TestClasses(t *testing.T) {
	tools := func(meta string) []Tool {
		return parsed(t, `{"servers":[{"server":{"name":"a/b"},"_meta":{"io.github.navikt/registry":`+meta+`}}]}`).Servers[0].Tools
	}
	got := tools(`{"tools":["look","*","post","odd","typed","run.it"],"toolRisk":{"post":"External","odd":"cosmic","typed":3,"run_it":"host-exec"}}`)
	want := []Tool{{"look", Read}, {"post", External}, {"odd", HostExec}, {"typed", HostExec}, {"run.it", HostExec}, {"run_it", HostExec}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if got := tools(`{"tools":["look"],"toolRisk":["look"]}`); got[0].Class != HostExec {
		t.Errorf("with classes that cannot be read: %v", got)
	}
}

func FuzzPage(f *testing.F) {
	f.Add(listed)
	f.Add(`{"servers":[{"server":{"name":"a/b","description":"\u001b[2J\u202e","packages":[{"registryType":"npm","identifier":"--x"}]}},{"server":{"name":"a;b"}}]}`)
	f.Fuzz(func(t *testing.T, page string) {
		versions, _, _ := parsePage([]byte(page))
		r := &Registry{Servers: latestOf(versions)}
		for _, s := range r.Servers {
			if !IsName(s.Name) || strings.ContainsAny(s.Description+s.Version+s.Status, "\x1b\n\u202e\u009b") {
				t.Errorf("unsafe to print: %+v", s)
			}
			for _, pkg := range s.Packages {
				if r.Match(s.Name, Target{Command: pkg.Command()}) == nil {
					t.Errorf("%q does not match its own server", pkg.Command())
				}
			}
		}
	})
}

func FuzzAddress(f *testing.F) {
	f.Add("https://MCP.example.com:443/kit/")
	f.Fuzz(func(t *testing.T, address string) {
		if !(Target{URL: address}).Is("https://mcp.example.com/kit") {
			return
		}
		if u, err := url.Parse(address); err != nil || strings.ToLower(u.Hostname()) != "mcp.example.com" || u.User != nil {
			t.Errorf("%q passes for the listed address", address)
		}
	})
}
