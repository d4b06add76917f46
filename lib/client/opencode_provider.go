package client

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Zen is opencode's own provider. It needs no sign-in, so opencode turns to it
// when it has no other model, and the user's code goes to a party that nobody chose.
const Zen = "opencode"

// withoutZen returns the config that switches Zen off, or "" if the session's model or the user's config asks for it.
func withoutZen(model string, users gjson.Result) string {
	models := []string{model, users.Get("model").Str, users.Get("small_model").Str}
	for _, agent := range users.Get("agent").ForEach {
		models = append(models, agent.Get("model").Str)
	}
	if slices.ContainsFunc(models, IsZens) || users.Get("provider."+Zen).Exists() || users.Get("providers."+Zen).Exists() ||
		users.Get(`enabled_providers.#(=="`+Zen+`")`).Exists() {
		return ""
	}
	disabled := []string{Zen}
	for _, name := range users.Get("disabled_providers").Array() { // The launch's list takes the place of the user's.
		if name.Str != Zen {
			disabled = append(disabled, name.Str)
		}
	}
	return object{"disabled_providers": disabled}.String()
}

// IsZens reports whether a model's id is one of [Zen]'s.
func IsZens(model string) bool { return strings.HasPrefix(model, Zen+"/") }
