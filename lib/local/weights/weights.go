// Package weights finds and downloads the files of a model.
package weights

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/local/manifest"
)

// Store is a folder with a folder for each model, which has one for each revision.
type Store string

const (
	modelPrefix = "models--"
	unfinished  = ".unfinished"
)

// folderName is the one that Hugging Face's cache uses.
func folderName(id string) string { return modelPrefix + strings.Replace(id, "/", "--", 1) }

// Folder returns where all of a model's files go.
func (s Store) Folder(id string) string { return filepath.Join(string(s), folderName(id)) }

func (s Store) revision(model manifest.Model) string {
	return filepath.Join(s.Folder(model.ID), cmp.Or(model.Revision, "main"))
}

// IDs returns the models that the store has any of.
func (s Store) IDs() (ids []string) {
	entries, _ := os.ReadDir(string(s))
	for _, entry := range entries {
		if name, ok := strings.CutPrefix(entry.Name(), modelPrefix); ok {
			ids = append(ids, strings.Replace(name, "--", "/", 1))
		}
	}
	return ids
}

// Find returns the folder with the model's whole weights, or "". A copy in
// Hugging Face's own cache will do. A model without a revision takes any.
func (s Store) Find(model manifest.Model) string {
	for _, parent := range []string{s.Folder(model.ID), filepath.Join(hubCache(), folderName(model.ID), "snapshots")} {
		revisions, _ := os.ReadDir(parent)
		for _, revision := range revisions {
			dir := filepath.Join(parent, revision.Name())
			if !strings.HasSuffix(dir, unfinished) && (model.Revision == "" || model.Revision == revision.Name()) && isWhole(dir) {
				return dir
			}
		}
	}
	return ""
}

// Has reports whether [Store.Find] finds the model.
func (s Store) Has(model manifest.Model) bool { return s.Find(model) != "" }

// Missing estimates how many bytes are left to download.
func (s Store) Missing(model manifest.Model) int64 {
	return max(0, int64(model.WeightsGB*1e9)-SizeOf(s.revision(model)+unfinished))
}

func hubCache() string {
	home, _ := os.UserHomeDir()
	cache := cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(home, ".cache"))
	return cmp.Or(os.Getenv("HF_HUB_CACHE"), filepath.Join(cmp.Or(os.Getenv("HF_HOME"), filepath.Join(cache, "huggingface")), "hub"))
}

func isWhole(dir string) bool {
	has := func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	}
	whole := has("model.safetensors")
	if index, err := os.ReadFile(filepath.Join(dir, "model.safetensors.index.json")); !whole && err == nil {
		seen := map[string]bool{}
		for _, shard := range gjson.GetBytes(index, "weight_map").ForEach {
			if !seen[shard.Str] && strings.HasPrefix(shard.Str, "model") && !has(shard.Str) {
				return false
			}
			seen[shard.Str], whole = true, true
		}
	}
	return whole && has("config.json") && has("tokenizer_config.json") && (has("tokenizer.json") || has("tokenizer.model") || has("tiktoken.model"))
}

// SizeOf adds up the files at a path. It follows no links.
func SizeOf(path string) (bytes int64) {
	_ = filepath.WalkDir(path, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			if info, err := entry.Info(); err == nil {
				bytes += info.Size()
			}
		}
		return nil
	})
	return bytes
}
