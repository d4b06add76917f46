package secrets

import (
	"path/filepath"
	"strings"
	"testing"

	"nav-pilot/corpus/fake"
	"nav-pilot/lib/redact"
)

// A case has one name and a few seeds. These tests cross names, layouts and many
// values, to catch a word or a chance run of characters that lets a secret through.

var layouts = []string{
	"§=¤", "§ = ¤", "§: ¤", "\t§ => ¤", "  [§] => ¤", `"§": "¤",`, `§ := "¤"`, "§ ==> ¤", "§        ¤", "<§>¤</§>", `<x §="¤"/>`,
	"tool --§ ¤", "-D§=¤", "12:00:01 INFO [main] App - §=¤ ok=1", "Conf(a=1, §=¤, b=2)", "map[§:¤]", `:§=>"¤"`, "https://h.example/p?§=¤&x=1",
	"a=1;§=¤;port=2", "| § | ¤ |", "src/a.env:3:§=¤", `$env:§ = "¤"`, `{§, "¤"}`, `put("§", "¤")`, `conf["§"] = "¤"`, "**§**: ¤", `§: Some("¤")`, "§: !!str ¤",
}

func leaks(r *redact.Redactor, layout, name, value string) bool {
	masked, _ := r.Mask([]byte(strings.NewReplacer("§", name, "¤", value).Replace(layout) + "\n"))
	return strings.Contains(string(masked), value[len(value)/2-3:len(value)/2+3])
}

func TestEveryNameInEveryLayout(t *testing.T) {
	r, maker := redact.New(redact.Options{KeyFile: filepath.Join(t.TempDir(), "none")}), fake.New(1)
	for name := range strings.FieldsSeq(`password passord secret token api_key clientSecret access-token spring.datasource.password
		SYNC_SECRET CACHE_SECRET siteSecret PUBLIC_API_SECRET MAP_TOKEN RENDER_TOKEN PUBLICATION_TOKEN GIT_PASS CERTIFICATE_PASS
		STRIPE_TEST_KEY SECRETACCESSKEY`) {
		for _, layout := range layouts {
			if leaks(r, layout, name, maker.Value("<a32>")) {
				t.Errorf("%s leaks in %s", name, layout)
			}
		}
	}
}

func TestNoValueLeaksByChance(t *testing.T) {
	r, maker := redact.New(redact.Options{KeyFile: filepath.Join(t.TempDir(), "none")}), fake.New(2)
	for _, slot := range []string{"uuid", "<h32>", "<u43>", "<b43>=", "0x<a18>", "symbols"} {
		for range 1000 {
			if value := maker.Value(slot); leaks(r, "export §=¤", "DB_PASSWORD", value) {
				t.Fatalf("a value of the sort %s leaks: %s", slot, value)
			}
		}
	}
}
