package translate

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"nav-pilot/lib/client"
	"nav-pilot/lib/models"
	"nav-pilot/lib/pack/catalog"
)

// Agent is an agent's settings in opencode, for its frontmatter or its config.
// It has no tools: a list there keeps opencode from starting.
type Agent struct {
	Description string `yaml:"description"          json:"description"`
	Mode        string `yaml:"mode"                 json:"mode"`
	Model       string `yaml:"model,omitempty"      json:"model,omitempty"`

	// Permission holds "deny", or rules by pattern. The last rule that matches wins, and "*" sorts first.
	Permission map[string]any `yaml:"permission,omitempty" json:"permission,omitempty"`
}

// AgentOf translates an agent's frontmatter.
func AgentOf(name string, doc catalog.Document, primary bool) Agent {
	agent := Agent{cmp.Or(doc.Text("description"), name), "subagent", modelOf(doc), permissionOf(doc.List("tools"))}
	if primary {
		agent.Mode = "primary"
	}
	return agent
}

// grantors holds each of opencode's permissions, and the tools that grant it.
var grantors = [...][2]string{
	{"bash", "execute shell bash powershell"},
	{"read", "read view"},
	{"list", "read view"},
	{"edit", "edit write create"},
	{"grep", "grep search"},
	{"glob", "glob search"},
	{"webfetch", "web fetch web_fetch webfetch"},
	{"websearch", "web web_search websearch"},
	{"todowrite", "todo todowrite"},
}

// permissionOf denies what no tool grants. With no list, an agent has every tool.
func permissionOf(tools []string) map[string]any {
	if tools == nil || slices.Contains(tools, "*") {
		return nil
	}
	var words []string
	commands := map[string]string{"*": "deny"}
	for _, tool := range tools {
		word, limit, limited := strings.Cut(strings.TrimSuffix(tool, ")"), "(")
		// VS Code names one tool of a set as read/readFile.
		word, _, _ = strings.Cut(strings.ToLower(word), "/")
		command, withArguments := strings.CutSuffix(strings.TrimSpace(limit), ":*")
		switch {
		case !limited || command == "*" || !slices.Contains(strings.Fields(grantors[0][1]), word):
			words = append(words, word)
		case command == "":
		case withArguments:
			commands[command], commands[command+" *"] = "allow", "allow"
		default:
			commands[command] = "allow"
		}
	}
	permission := map[string]any{}
	for _, row := range grantors {
		if !slices.ContainsFunc(strings.Fields(row[1]), func(word string) bool { return slices.Contains(words, word) }) {
			permission[row[0]] = "deny"
		}
	}
	if permission["bash"] != nil && len(commands) > 1 {
		permission["bash"] = commands
	}
	return permission
}

// modelOf returns the id of the first label that names a known model, such as "Claude Sonnet 4.6 (copilot)".
func modelOf(doc catalog.Document) string {
	for _, label := range doc.List("model") {
		label, _, _ = strings.Cut(strings.TrimPrefix(label, client.CopilotProvider), "(")
		if id := strings.ToLower(strings.Join(strings.Fields(label), "-")); id != "auto" && models.Known(id) {
			return client.CopilotProvider + id
		}
	}
	return ""
}

// commandOf keeps the keys of a prompt that mean the same to opencode.
func commandOf(doc catalog.Document) map[string]string {
	command := map[string]string{"description": doc.Text("description"), "model": modelOf(doc)}
	if agent := doc.Text("agent"); !slices.Contains([]string{"agent", "ask", "edit"}, agent) { // These are VS Code's modes.
		command["agent"] = agent
	}
	for key, value := range command {
		if value == "" {
			delete(command, key)
		}
	}
	return command
}

func markdown(front any, body []byte) ([]byte, error) {
	out := bytes.NewBufferString("---\n")
	encoder := yaml.NewEncoder(out)
	encoder.SetIndent(2)
	if err := cmp.Or(encoder.Encode(front), encoder.Close()); err != nil {
		return nil, err
	}
	out.WriteString("---\n")
	out.Write(body)
	return out.Bytes(), nil
}
