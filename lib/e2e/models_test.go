package e2e

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// The output must be JSON alone: a fall back to the built-in list comes with a warning.
func TestModelsAsksTheClient(t *testing.T) {
	for name, tc := range map[string]struct {
		client func(testing.TB) Client
		want   string
	}{
		"copilot":    {func(t testing.TB) Client { return NewCopilot(t) }, "claude-opus-4.8"},
		"opencode 1": {func(t testing.TB) Client { return NewOpenCode(t, 1) }, "scripted/model"},
		"opencode 2": {func(t testing.TB) Client { return NewOpenCode(t, 2) }, "scripted/model"},
		"pi":         {func(t testing.TB) Client { return NewPi(t) }, "scripted/model"},
	} {
		t.Run(name, func(t *testing.T) {
			client, home, server := tc.client(t), NewHome(t), httptest.NewServer(http.NotFoundHandler())
			defer server.Close()
			env, argv := client.Command(home, server.URL+"/v1", "")
			for _, variable := range slices.Concat(home.Env, env) {
				if path, ok := strings.CutPrefix(variable, "PATH="); ok {
					env = append(env, "PATH="+filepath.Dir(argv[0])+string(filepath.ListSeparator)+path)
				}
			}
			output := home.run(env, []string{filepath.Join(home.Bin, "nav-pilot"), "models", "--json", "--client", filepath.Base(argv[0])})
			if !gjson.Valid(output) || !gjson.Get(output, `#(id=="`+tc.want+`")`).Exists() {
				t.Errorf("%s is not listed:\n%s", tc.want, output)
			}
		})
	}
}
