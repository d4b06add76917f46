package manifest

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/sjson"

	"nav-pilot/lib/version"
)

const sample = `{"schema_version": 1, "replaced": {"mlx-community/Old": "big"}, "models": [
	{"key": "small", "model": "mlx-community/Small", "backend": "mlx-lm", "default": true, "recommended_for": "decide"},
	{"key": "big", "model": "lmstudio-community/Big", "params": {"MLX_OPENCODE_CONTEXT": 8000, "MLX_OPENCODE_CHUNK_TIMEOUT": "2000"},
	 "capabilities": {"classes": {"debug": {"delegate": "cloud"}, "create-file": {"delegate": "trusted"}}}},
	{"key": "next", "model": "mlx-community/Next", "min_nav_pilot": "2027.03.01"}]}`

func TestBuiltIn(t *testing.T) {
	choice, err := Load(t.TempDir()).Choose("", nil)
	want := Limits{Context: 65536, Output: 16384, Temperature: new(0.6), TopP: new(0.95), Silence: 5 * time.Minute}
	if diff := cmp.Diff(want, choice.Params.Limits()); err != nil || diff != "" || choice.Key != "qwen3.6-35b-a3b-optiq" {
		t.Errorf("the default is %s, %v\n%s", choice.Key, err, diff)
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		path  string
		value any
		want  string
	}{
		{"models.0.model", "stranger/Small", `publisher "stranger"`},
		{"models.0.model", "HuggingFaceTB/SmolLM2-135M-Instruct", "publisher"},
		{"models.0.model", "mlx-community/../../etc", "publisher/name"},
		{"models.0.model", "mlx-community/a/b", "publisher/name"},
		{"models.0.model", "/mlx-community/a", "publisher/name"},
		{"models.0.model", "mlx-community/--help", "publisher/name"},
		{"models.0.model", "--adapter-path=x", "publisher/name"},
		{"models.0.key", "-rf", "its key"},
		{"models.0.key", "BIG", "two models"},
		{"models.0.revision", "../main", "revision"},
		{"models.0.backend", "ollama", "backend"},
		{"models.0.name", "\x1b[2J", "control"},
		{"models.0.weights_gb", -1, "sizes"},
		{"models.0.weights_gb", "many", "weights_gb"},
		{"models.0.min_nav_pilot", "soon", "YYYY.MM.DD"},
		{"models.0.params.PYTHONPATH", "/tmp", "outside MLX_*"},
		{"models.0.params.MLX_A=B", "1", "outside MLX_*"},
		{"models.0.params.MLX_A", "1\nB=2", "control"},
		{"models.0.params.MLX_NAV_PILOT_TOP_P", "NaN", "from 0 to 1"},
		{"models.0.params.MLX_OPENCODE_OUTPUT", 40000, "no room"},
		{"models.0.default", false, "0 default"},
		{"models.1.default", true, "2 default"},
		{"replaced.stranger/Old", "big", "publisher"},
		{"replaced.mlx-community/Old", "gone", "no model has the key"},
		{"schema_version", 2, "schema_version"},
	} {
		text, _ := sjson.Set(sample, c.path, c.value)
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s = %q: got %v, want %q", c.path, c.value, err, c.want)
		}
	}
}

func TestChoose(t *testing.T) {
	running = func() string { return "2027.02.28-120000-abcdef0" }
	defer func() { running = version.String }()
	m, err := Parse([]byte("\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n")))
	if err != nil || len(m.Offered()) != 2 {
		t.Fatal(m.Offered(), err)
	}
	for _, c := range []struct{ setting, downloaded, want, note, trusted string }{
		{"", "", "Small", "<nil>", ""},
		{"BIG", "", "Big", "<nil>", "create-file"},
		{"lmstudio-community/Big", "", "Big", "<nil>", "create-file"},
		{"next", "", "Small", "needs nav-pilot 2027.03.01", ""},
		{"typo", "", "Small", "no model", ""},
		{"mlx-community/Old", "Old", "Old", "until that is downloaded", ""},
		{"mlx-community/Old", "Old Big", "Big", "replaced by big", "create-file"},
		{"mlx-community/Old", "", "Big", "replaced by big", "create-file"},
	} {
		got, err := m.Choose(c.setting, func(m Model) bool { return slices.Contains(strings.Fields(c.downloaded), filepath.Base(m.ID)) })
		if err != nil || filepath.Base(got.ID) != c.want || !strings.Contains(fmt.Sprint(got.Note), c.note) ||
			strings.Join(got.Trusted(), " ") != c.trusted {
			t.Errorf("%+v: got %s, trusted with %v, note %v, error %v", c, got.ID, got.Trusted(), got.Note, err)
		}
	}
	running = func() string { return "2027.03.01-000000-abcdef0" }
	if _, err := m.Find("next"); err != nil {
		t.Error(err)
	}
}

func TestRefreshKeepsTheLastGoodManifest(t *testing.T) {
	dir := t.TempDir()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, strings.Replace(sample, "lmstudio-community", r.URL.Path[1:], 1))
	}))
	refresh := func(address string) error {
		t.Setenv(AddressVariable, address)
		err := Refresh(t.Context(), dir)
		if model, _ := Load(dir).Find("big"); model.ID != "mlx-community/Big" {
			t.Errorf("after %s, which gave %v, the model is %q", address, err, model.ID)
		}
		return err
	}
	if err := refresh(server.URL + "/mlx-community"); err != nil {
		t.Error(err)
	}
	for _, address := range []string{server.URL + "/stranger", "file://" + dir} {
		if err := refresh(address); !errors.Is(err, ErrRefused) {
			t.Errorf("%s: %v", address, err)
		}
	}
	server.Close()
	if err := refresh(server.URL + "/?key=hush"); err == nil || errors.Is(err, ErrRefused) || strings.Contains(err.Error(), "hush") {
		t.Errorf("offline: %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	f.Add(builtin)
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := Parse(data)
		if err != nil {
			return
		}
		if _, err := m.Choose("", nil); err != nil {
			t.Error(err)
		}
		for _, model := range append(m.Retired(), m.Models...) {
			if !filepath.IsLocal(model.ID) || !slices.Contains(publishers(), filepath.Dir(model.ID)) {
				t.Errorf("accepted the id %q", model.ID)
			}
			for _, variable := range model.Params.Environ() {
				if !strings.HasPrefix(variable, "MLX_") || strings.ContainsAny(variable, "\x00\n") {
					t.Errorf("accepted the variable %q", variable)
				}
			}
		}
	})
}
