// Package hubtest is a Hugging Face on loopback, where every repository holds the same small model.
package hubtest

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"
)

// Files returns the content of a repository, by path.
func Files() map[string]string {
	return map[string]string{
		"config.json": "{}", "tokenizer.json": "{}", "tokenizer_config.json": "{}",
		"model.safetensors": strings.Repeat("0123456789", 100_000), "custom.py": "print()", "../escape.json": "{}",
	}
}

// Handler lists and serves the files.
func Handler(files map[string]string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, "/api/models/") {
			http.ServeContent(w, r, "", time.Time{}, strings.NewReader(files[path.Base(r.URL.Path)]))
			return
		}
		var listing []map[string]any
		for _, name := range slices.Sorted(maps.Keys(files)) {
			content := files[name]
			blob := sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(content), content))
			entry := map[string]any{"type": "file", "path": name, "size": len(content), "oid": fmt.Sprintf("%x", blob)}
			if strings.HasSuffix(name, ".safetensors") {
				entry["oid"], entry["lfs"] = "of the pointer", map[string]string{"oid": fmt.Sprintf("%x", sha256.Sum256([]byte(content)))}
			}
			listing = append(listing, entry)
		}
		_ = json.NewEncoder(w).Encode(listing)
	}
}
