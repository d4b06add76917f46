package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// config keeps its values as JSON: the product reaches them only through these commands.
func config(words []string) error {
	file := filepath.Join(os.Getenv("HOME"), ".config", "cplt", "standin.json")
	values := map[string]string{"sandbox.preset": "standard"}
	if content, err := os.ReadFile(file); err == nil {
		if err := json.Unmarshal(content, &values); err != nil {
			return err
		}
	}
	switch {
	case len(words) == 3 && words[0] == "set":
		values[words[1]] = words[2]
		content, _ := json.Marshal(values)
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
			return err
		}
		return os.WriteFile(file, content, 0o600)
	case len(words) == 2 && words[0] == "get":
		fmt.Println(values[words[1]])
	case len(words) == 1 && words[0] == "show":
		for _, key := range slices.Sorted(maps.Keys(values)) {
			fmt.Println(key, "=", values[key])
		}
	case len(words) == 4 && words[0] == "hosts":
		fmt.Println(`{"version":1,"agent_hosts":["agent.example"],"default_allowlist":["packages.example"]}`)
	default:
		return fmt.Errorf("unexpected arguments to config: %q", words)
	}
	return nil
}

func check(words []string) error {
	if !slices.Equal(words, []string{"--json"}) {
		return fmt.Errorf("the stand-in cannot check %q", words)
	}
	fmt.Println(`{"enforcing":true,"verified":true,"items":[]}`)
	return nil
}
