package opencode

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// bundled are the provider packages inside both versions of opencode.
const bundled = `@ai-sdk/alibaba @ai-sdk/amazon-bedrock @ai-sdk/anthropic @ai-sdk/azure @ai-sdk/cerebras @ai-sdk/cohere
	@ai-sdk/deepinfra @ai-sdk/gateway @ai-sdk/github-copilot @ai-sdk/google @ai-sdk/google-vertex @ai-sdk/groq
	@ai-sdk/mistral @ai-sdk/openai @ai-sdk/openai-compatible @ai-sdk/perplexity @ai-sdk/togetherai @ai-sdk/vercel
	@ai-sdk/xai @openrouter/ai-sdk-provider gitlab-ai-provider venice-ai-sdk-provider`

// missingProviders returns the packages that opencode would fetch at the first request to a model.
func (p Places) missingProviders(layers []Layer) (missing []Install) {
	var documents []string
	for _, layer := range layers {
		documents = append(documents, layer.JSON)
	}
	config := gjson.Parse(Merge(documents...))
	lists := func(key, id string) bool {
		return slices.ContainsFunc(config.Get(key).Array(), func(item gjson.Result) bool { return item.Str == id })
	}
	for model, s := range p.providerPackages(config) {
		id, _, _ := strings.Cut(model, "/")
		if lists("disabled_providers", id) || config.Get("enabled_providers").Exists() && !lists("enabled_providers", id) {
			continue
		}
		if install, lacking := p.inCache(s); lacking {
			if indexOf(missing, install) < 0 {
				missing = append(missing, install)
			}
			at := indexOf(missing, install)
			missing[at].Models = append(missing[at].Models, model)
		}
	}
	return missing
}

// providerPackages yields each model of the config whose package opencode does not bundle, as provider/model.
func (p Places) providerPackages(config gjson.Result) iter.Seq2[string, spec] {
	keys := []string{"provider"}
	if p.V2 {
		keys = append(keys, "providers")
	}
	return func(yield func(string, spec) bool) {
		for _, key := range keys {
			for id, provider := range config.Get(key).ForEach {
				for name, model := range provider.Get("models").ForEach {
					text := cmp.Or(model.Get("package").Str, provider.Get("package").Str)
					if npm := cmp.Or(model.Get("provider.npm").Str, provider.Get("npm").Str); npm != "" {
						text = sdkPrefix + npm
					}
					if s, ok := p.providerSpec(text); ok && !yield(id.Str+"/"+name.Str, s) {
						return
					}
				}
			}
		}
	}
}

// sdkPrefix is how version 2 tells a package for the AI SDK, which the key npm names, from one of its own kind.
const sdkPrefix = "aisdk:"

func (p Places) providerSpec(text string) (spec, bool) {
	text, forSDK := strings.CutPrefix(text, sdkPrefix)
	if !forSDK { // It may name a module inside the package.
		parts, length := strings.Split(text, "/"), 1
		if strings.HasPrefix(text, "@") {
			length = 2
		}
		text = strings.Join(parts[:min(length, len(parts))], "/")
	}
	own := strings.Fields(bundled)
	if p.V2 {
		own = append(own, "ai-gateway-provider", "@opencode/ai", "@opencode-ai/ai")
	}
	if text == "" || slices.Contains(own, text) {
		return spec{}, false
	}
	s, ok := parseSpec(text)
	if p.V2 && forSDK && strings.HasPrefix(text, "@ai-sdk/") {
		s = s.orTag("ai-v6")
	}
	// Version 1 cannot import a provider from its cache without a name.
	return s, ok && (p.V2 || s.name != "")
}
