package weights

import (
	"cmp"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/local/machine"
	"nav-pilot/lib/local/manifest"
)

const (
	stallTimeout = time.Minute
	maxIdleTries = 3 // tries in a row that bring a file no further
	maxListing   = 8 << 20
	resumeHint   = "check the network, and go on from where it stopped with: nav-pilot alpha local init"
)

var errDamaged = errors.New("its checksum is wrong")

// file is an entry in Hugging Face's listing of a repository.
type file struct {
	Type, Path string
	Size       int64
	OID        string // as git names it
	LFS        struct{ OID string }
}

// wanted takes what mlx-lm would, but for Python files: it runs those that a model's config names.
func (f file) wanted() bool {
	patterns := []string{"*.json", "model*.safetensors", "*.model", "*.tiktoken", "*.txt", "*.jinja"}
	return f.Type == "file" && slices.ContainsFunc(patterns, func(pattern string) bool {
		matches, _ := filepath.Match(pattern, f.Path) // A star matches no slash.
		return matches
	})
}

// Download fetches a model from Hugging Face, or from HF_ENDPOINT, and checks each
// file against its hash. It goes on from where an earlier call stopped, which Hugging
// Face's own library does not. Progress is told how many bytes are done, of how many.
func (s Store) Download(ctx context.Context, model manifest.Model, progress func(done, total int64)) error {
	hub, revision := strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/"), cmp.Or(model.Revision, "main")
	files, err := list(ctx, hub+"/api/models/"+model.ID+"/tree/"+revision)
	if err != nil {
		return hint.With(fmt.Errorf("could not list the files of %s: %w", model.ID, err), resumeHint)
	}
	dir := s.revision(model) + unfinished
	var done, total int64
	for _, f := range files {
		total += f.Size
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	if err := machine.CheckDisk(dir, total-SizeOf(dir)); err != nil {
		return err
	}
	for _, f := range files {
		address := hub + "/" + model.ID + "/resolve/" + revision + "/" + url.PathEscape(f.Path)
		t := transfer{f, address, func(have int64) { progress(done+have, total) }}
		if err := t.into(ctx, filepath.Join(dir, f.Path)); err != nil {
			return hint.With(fmt.Errorf("could not download %q of %s: %w", f.Path, model.ID, err), resumeHint)
		}
		done += f.Size
	}
	if !isWhole(dir) {
		return hint.With(fmt.Errorf("%s lacks the weights, config or tokenizer that mlx-lm needs", model.ID),
			"pick another: nav-pilot alpha local models")
	}
	return cmp.Or(os.RemoveAll(s.revision(model)), os.Rename(dir, s.revision(model)))
}

func list(ctx context.Context, address string) (files []file, err error) {
	ctx, cancel := context.WithTimeout(ctx, stallTimeout)
	defer cancel()
	response, err := get(ctx, address, 0)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if json.NewDecoder(io.LimitReader(response.Body, maxListing)).Decode(&files) != nil {
		return nil, errors.New("the answer is not a list of files")
	}
	return slices.DeleteFunc(files, func(f file) bool { return !f.wanted() }), nil
}

func get(ctx context.Context, address string, from int64) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, errors.New("HF_ENDPOINT is not a URL")
	}
	if token := os.Getenv("HF_TOKEN"); token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	if from > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", from))
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, errors.Unwrap(err) // The wrapper quotes the address, which may be signed.
	}
	if response.StatusCode != http.StatusOK && response.StatusCode != http.StatusPartialContent {
		_ = response.Body.Close()
		return nil, fmt.Errorf("HTTP %d from %s", response.StatusCode, request.URL.Host)
	}
	return response, nil
}

// transfer is the download of one file.
type transfer struct {
	file
	address  string
	progress func(have int64)
}

func (t transfer) into(ctx context.Context, path string) (err error) {
	out, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, out.Close()) }()
	for tries, furthest := 0, SizeOf(path); tries < maxIdleTries && ctx.Err() == nil; tries++ {
		time.Sleep(time.Duration(tries) * time.Second)
		if err = t.fetchRest(ctx, out, SizeOf(path)); err == nil {
			if err = t.verify(out); err == nil {
				t.progress(t.Size)
				return nil
			}
			err = cmp.Or(out.Truncate(0), err)
		}
		if have := SizeOf(path); have > furthest {
			tries, furthest = -1, have
		}
	}
	return cmp.Or(ctx.Err(), err)
}

func (t transfer) fetchRest(ctx context.Context, out *os.File, have int64) error {
	if have >= t.Size {
		return nil
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := time.AfterFunc(stallTimeout, func() { cancel(errors.New("the download stalled")) })
	defer stall.Stop()
	response, err := get(ctx, t.address, have)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode == http.StatusOK { // the whole file, whatever was asked for
		have, err = 0, out.Truncate(0)
	}
	for err == nil && have < t.Size {
		var n int64
		n, err = io.CopyN(out, response.Body, min(128<<10, t.Size-have))
		have += n
		stall.Reset(stallTimeout)
		t.progress(have)
	}
	return err
}

func (t transfer) verify(in *os.File) error {
	hash, want := sha256.New(), t.LFS.OID
	if want == "" {
		hash, want = sha1.New(), t.OID
		fmt.Fprintf(hash, "blob %d\x00", t.Size)
	}
	if _, err := io.Copy(hash, io.NewSectionReader(in, 0, t.Size+1)); err != nil {
		return err
	}
	if hex.EncodeToString(hash.Sum(nil)) != want {
		return errDamaged
	}
	return nil
}
