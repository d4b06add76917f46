package local

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/local/dispatch"
)

// apiKey is for the clients that insist on one. Nothing checks it.
const apiKey = "local"

type object = map[string]any

func encode(value any) string {
	encoded, _ := json.Marshal(value) // Only the package's own values come here.
	return string(encoded)
}

// Name returns the model's name in the clients: its id, unless one of them would read more than a name in that.
func (m Model) Name() string {
	if strings.ContainsAny(m.ID, "{}#*?[ ") || strings.HasPrefix(m.ID, "-") {
		return Alias
	}
	return m.ID
}

// Qualified returns the name that opencode and pi know the model by.
func (m Model) Qualified() string { return Provider + "/" + m.Name() }

// CopilotEnv returns the variables that put Copilot CLI on the model, at root.
func (m Model) CopilotEnv(root string) map[string]string {
	return map[string]string{
		"COPILOT_MODEL":                      m.Name(),
		"COPILOT_PROVIDER_BASE_URL":          root + "/v1",
		"COPILOT_PROVIDER_TYPE":              "openai",
		"COPILOT_PROVIDER_WIRE_API":          "completions",
		"COPILOT_PROVIDER_API_KEY":           apiKey,
		"COPILOT_PROVIDER_MAX_PROMPT_TOKENS": strconv.Itoa(m.Limits.Context - m.Limits.Output),
		"COPILOT_PROVIDER_MAX_OUTPUT_TOKENS": strconv.Itoa(m.Limits.Output),
	}
}

// PiExtension returns the JavaScript that tells pi of the model, at root.
func (m Model) PiExtension(root string) []byte {
	provider := object{"baseUrl": root + "/v1", "apiKey": apiKey, "api": "openai-completions", "models": []object{{
		"id": m.Name(), "name": m.ID, "reasoning": false, "input": []string{"text"},
		"contextWindow": m.Limits.Context, "maxTokens": m.Limits.Output,
		"cost":   object{"input": 0, "output": 0, "cacheRead": 0, "cacheWrite": 0},
		"compat": object{"supportsDeveloperRole": false, "supportsStore": false},
	}}}
	return fmt.Appendf(nil, "export default (pi) => {\n  pi.registerProvider(%q, %s);\n};\n", Provider, encode(provider))
}

// CheckOpencode refuses a configuration of the user's that shuts the provider out.
// In opencode 1 a session can add to enabled_providers, and in opencode 2 it cannot.
func CheckOpencode(users gjson.Result, second bool) error {
	lists := func(key string) bool { return users.Get(key + `.#(=="` + Provider + `")`).Exists() }
	switch {
	case lists("disabled_providers"):
		return hint.With(errors.New("opencode's config disables the local model's provider"), `take "`+Provider+`" out of disabled_providers there`)
	case second && users.Get("enabled_providers").IsArray() && !lists("enabled_providers"):
		return hint.With(errors.New("opencode's config does not enable the local model's provider"), `add "`+Provider+`" to enabled_providers there`)
	}
	return nil
}

// OpencodeConfig returns the JSON that tells opencode of the model, at root. Users is the user's own configuration.
func (m Model) OpencodeConfig(root string, users gjson.Result) string {
	config := object{"provider": object{Provider: object{
		"npm": "@ai-sdk/openai-compatible", "name": "Local model",
		"options": object{"baseURL": root + "/v1", "apiKey": apiKey, "timeout": false, "chunkTimeout": m.Limits.Silence.Milliseconds()},
		"models": object{m.Name(): object{
			"tool_call": true, "limit": object{"context": m.Limits.Context, "output": m.Limits.Output},
		}},
	}}}
	if enabled := users.Get("enabled_providers"); enabled.IsArray() {
		config["enabled_providers"] = append(slices.DeleteFunc(enabled.Value().([]any), func(name any) bool { return name == Provider }), Provider)
	}
	return encode(config)
}

// OpencodeAlone returns the JSON that keeps a whole session on the model: also its titles, and the agents that name another.
func (m Model) OpencodeAlone(agents dispatch.Agents) string {
	moved := object{}
	for _, name := range agents.Names() {
		if model, _ := agents.Model(name); model != "" {
			moved[name] = object{"model": m.Qualified()}
		}
	}
	return encode(object{"enabled_providers": []string{Provider}, "small_model": m.Qualified(), "agent": moved})
}
