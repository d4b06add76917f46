package weights

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"nav-pilot/lib/local/manifest"
	"nav-pilot/lib/local/weights/hubtest"
)

var small = manifest.Model{ID: "mlx-community/Small", Revision: "abc"}

// hubWith returns an empty store, and a hub whose weights go through serve.
func hubWith(t *testing.T, serve func(w http.ResponseWriter, r *http.Request, asUsual http.Handler)) Store {
	hub := hubtest.Handler(hubtest.Files())
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/resolve/abc/model.safetensors") {
			serve(w, r, hub)
		} else {
			hub(w, r)
		}
	}))
	t.Cleanup(server.Close)
	t.Setenv("HF_ENDPOINT", server.URL)
	t.Setenv("HF_HUB_CACHE", t.TempDir())
	return Store(t.TempDir())
}

func checkDownloaded(t *testing.T, store Store) {
	t.Helper()
	if err := store.Download(t.Context(), small, func(int64, int64) {}); err != nil {
		t.Fatal(err)
	}
	all, _ := filepath.Glob(filepath.Join(store.Folder(small.ID), "*", "*"))
	content, _ := os.ReadFile(filepath.Join(store.Find(small), "model.safetensors"))
	if _, err := os.Stat(filepath.Join(store.Folder(small.ID), "escape.json")); err == nil ||
		len(all) != 4 || string(content) != hubtest.Files()["model.safetensors"] {
		t.Errorf("got %d bytes of weights, among %v", len(content), all)
	}
}

func TestABrokenDownloadGoesOn(t *testing.T) {
	ranges := make(chan string, 9)
	store := hubWith(t, func(w http.ResponseWriter, r *http.Request, asUsual http.Handler) {
		ranges <- r.Header.Get("Range")
		weights := hubtest.Files()["model.safetensors"]
		switch len(ranges) {
		case 1: // The connection drops.
			fmt.Fprint(w, weights[:1000])
		case 2: // The user gives up.
			w.WriteHeader(http.StatusPartialContent)
			fmt.Fprint(w, weights[1000:1000+128<<10])
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		default:
			asUsual.ServeHTTP(w, r)
		}
	})
	ctx, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	err := store.Download(ctx, small, func(done, _ int64) {
		if done > 100_000 {
			giveUp()
		}
	})
	if !errors.Is(err, context.Canceled) || store.Has(small) {
		t.Fatalf("got %v, and the model counts as there: %v", err, store.Has(small))
	}
	checkDownloaded(t, store)
	if got := []string{<-ranges, <-ranges, <-ranges}; !slices.Equal(got, []string{"", "bytes=1000-", "bytes=132072-"}) {
		t.Errorf("asked for %q", got)
	}
}

func TestDamagedWeightsAreFetchedAgain(t *testing.T) {
	tries := make(chan bool, 9)
	store := hubWith(t, func(w http.ResponseWriter, r *http.Request, asUsual http.Handler) {
		if tries <- true; len(tries) == 1 {
			fmt.Fprint(w, strings.Repeat("x", 1_000_000))
		} else {
			asUsual.ServeHTTP(w, r)
		}
	})
	checkDownloaded(t, store)
}

func TestWeightsInHuggingFacesCache(t *testing.T) {
	store := hubWith(t, nil)
	dir := filepath.Join(hubCache(), "models--mlx-community--Small", "snapshots", "abc")
	for _, name := range []string{"config.json", "tokenizer.json", "tokenizer_config.json",
		"model.safetensors.index.json", "model-1.safetensors", "model-2.safetensors"} {
		if store.Has(small) {
			t.Errorf("whole without %s", name)
		}
		const index = `{"weight_map":{"a":"model-1.safetensors","b":"model-2.safetensors"}}`
		if err := errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(filepath.Join(dir, name), []byte(index), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	if store.Find(small) != dir || !store.Has(manifest.Model{ID: small.ID}) ||
		store.Has(manifest.Model{ID: small.ID, Revision: "other"}) || store.IDs() != nil {
		t.Errorf("found %q, and owns %v", store.Find(small), store.IDs())
	}
}
