package client

import (
	"testing"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/opencode"
)

func TestZenIsOffUnlessChosen(t *testing.T) {
	const off, users = `["opencode"]`, "opencode1 OPENCODE_CONFIG_CONTENT="
	for words, want := range map[string]string{
		"opencode1":                                          off,
		"opencode2 model=m -- run hi":                        off,
		"opencode1 model=opencode-go/m":                      off,
		users + `{"disabled_providers":["groq","opencode"]}`: `["opencode","groq"]`,

		"opencode1 model=opencode/m":                         "",
		"opencode2 model=m -- run -m opencode/m":             "",
		users + `{"model":"opencode/m"}`:                     "",
		users + `{"small_model":"opencode/m"}`:               "",
		users + `{"agent":{"scout":{"model":"opencode/m"}}}`: "",
		users + `{"provider":{"opencode":{}}}`:               "",
		users + `{"enabled_providers":["opencode"]}`:         "",
	} {
		config := build(t, input(t, words)).Env[opencode.ContentVariable]
		if got := gjson.Get(config, "disabled_providers").Raw; got != want {
			t.Errorf("%s: disabled %s, want %s", words, got, want)
		}
	}
}
