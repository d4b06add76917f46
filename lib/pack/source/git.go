package source

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/pack/tree"
)

// protocols leaves out git's ext and remote helpers, which run programs.
const protocols = "https:http:ssh:git:file"

// maxVersions is how far back a path's history is searched.
const maxVersions = 200

// maxOutput bounds what git may print. A small repo can name one folder so often that its list of files has no end.
const maxOutput = 64 << 20

type boundedOutput struct {
	text strings.Builder
	full bool
}

func (o *boundedOutput) Write(p []byte) (int, error) {
	o.full = o.text.Len()+len(p) > maxOutput
	if o.full {
		return 0, io.ErrShortWrite
	}
	return o.text.Write(p)
}

// Repo is a folder in a git repo, or a bare repo. Paths start there.
type Repo struct {
	Dir  string
	bare bool
}

func (r Repo) command(ctx context.Context, args ...string) *exec.Cmd {
	front := []string{"-C", r.Dir, "--literal-pathspecs", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null",
		"-c", "gc.auto=0", "-c", "maintenance.auto=false", "-c", "log.showSignature=false", "-c", "log.follow=false"}
	if r.bare {
		front = append(front, "--git-dir=.")
	}
	cmd := exec.CommandContext(ctx, "git", append(front, args...)...)
	// Inside a git hook, these name the user's own repo.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR"}, name)
	})
	// A repo's own config can make any read fetch what it lacks, with a program of its choice.
	allowed := "none"
	if args[0] == "fetch" {
		allowed = cmp.Or(os.Getenv("GIT_ALLOW_PROTOCOL"), protocols)
	}
	cmd.Env = append(cmd.Env, "GIT_TERMINAL_PROMPT=0", "GIT_ALLOW_PROTOCOL="+allowed)
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(syscall.SIGTERM) }, time.Second
	return cmd
}

func (r Repo) git(ctx context.Context, args ...string) (string, error) {
	var out, complaints boundedOutput
	cmd := r.command(ctx, args...)
	cmd.Stdout, cmd.Stderr = &out, &complaints
	err := cmd.Run()
	if out.full {
		return "", tree.ErrTooLarge
	}
	if errors.As(err, new(*exec.ExitError)) {
		reason, _, _ := strings.Cut(strings.TrimSpace(complaints.text.String()), "\n")
		err = errors.New(cmp.Or(strings.TrimPrefix(reason, "fatal: "), "git "+args[0]+" failed"))
	}
	if errors.Is(err, exec.ErrNotFound) {
		err = hint.With(errors.New("git is not installed"), "install git")
	}
	if err != nil && ctx.Err() != nil {
		err = errors.New("it took too long")
	}
	return strings.TrimSpace(out.text.String()), err
}

func (r Repo) resolve(ref string) (string, error) {
	return r.git(context.Background(), "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
}

// head returns the commit that is checked out, or "". Starting git would take a
// fifth of a sync, so the usual case is read from its files.
func (r Repo) head() string {
	read := func(name string) string {
		text, _ := os.ReadFile(filepath.Join(r.Dir, ".git", name))
		return strings.TrimSpace(string(text))
	}
	sha := read("HEAD")
	if ref, ok := strings.CutPrefix(sha, "ref: "); ok && tree.ValidPath(ref) {
		sha = read(ref)
	}
	if len(sha) < 40 || !IsCommit(sha) {
		sha, _ = r.resolve("HEAD")
	}
	return sha
}

// Find returns the version of a file or folder that has the hash, or nil.
func (r Repo) Find(path, hash string) tree.Tree {
	log, _ := r.git(context.Background(), "rev-list", "--all", "--full-history", "--max-count="+strconv.Itoa(maxVersions), "--", path)
	for sha := range strings.FieldsSeq(log) {
		if t, _ := r.at(sha, path).Read(path); t.Matches(hash) {
			return t
		}
	}
	return nil
}

type blob struct {
	path, id string
	size     int64
	exec     bool
}

// commit is a [tree.Reader] of git's objects. With no checkout, no filter or
// attribute changes a byte, and a fetch meanwhile changes nothing.
type commit struct {
	repo   Repo
	blobs  func() ([]blob, error) // sorted by path
	budget tree.Budget

	mutex sync.Mutex
	ahead map[string][]byte // by id
}

// at reads a commit, or only the given paths in it. It starts no program before the first read.
func (r Repo) at(sha string, paths ...string) *commit {
	return &commit{repo: r, ahead: map[string][]byte{}, blobs: sync.OnceValues(func() (blobs []blob, err error) {
		listing, err := r.git(context.Background(), append([]string{"ls-tree", "-r", "-l", "-z", sha, "--"}, paths...)...)
		for line := range strings.SplitSeq(listing, "\x00") {
			about, path, _ := strings.Cut(line, "\t")
			if f := strings.Fields(about); len(f) == 4 && strings.HasPrefix(f[0], "100") {
				size, _ := strconv.ParseInt(f[3], 10, 64)
				blobs = append(blobs, blob{path, f[2], size, f[0] == "100755"})
			}
		}
		slices.SortFunc(blobs, func(a, b blob) int { return strings.Compare(a.path, b.path) })
		return blobs, err
	})}
}

// from returns the blobs from the prefix on, and how many of them have it.
func (c *commit) from(prefix string) (blobs []blob, count int, err error) {
	blobs, err = c.blobs()
	first, _ := slices.BinarySearchFunc(blobs, prefix, func(b blob, path string) int { return strings.Compare(b.path, path) })
	for blobs = blobs[first:]; count < len(blobs) && strings.HasPrefix(blobs[count].path, prefix); {
		count++
	}
	return blobs, count, err
}

func (c *commit) List(dir string) (entries []tree.Entry, err error) {
	prefix := strings.TrimPrefix(dir+"/", "./")
	blobs, count, err := c.from(prefix)
	for _, b := range blobs[:count] {
		name, _, isDir := strings.Cut(b.path[len(prefix):], "/")
		entries = append(entries, tree.Entry{Name: name, IsDir: isDir})
	}
	slices.SortFunc(entries, func(a, b tree.Entry) int { return strings.Compare(a.Name, b.Name) })
	return slices.Compact(entries), err
}

func (c *commit) Read(path string) (tree.Tree, error) {
	blobs, count, err := c.from(path)
	if count > 0 && !strings.HasSuffix(path, "/") {
		count = 1
		if blobs[0].path != path {
			count = 0
		}
	}
	if count == 0 {
		return nil, err
	}
	for _, b := range blobs[:count] {
		if err := c.budget.Spend(b.path, b.size); err != nil {
			return nil, err
		}
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	t := tree.Tree{}
	for i, b := range blobs[:count] {
		if _, loaded := c.ahead[b.id]; !loaded {
			if err := c.load(blobs[i:]); err != nil {
				return nil, err
			}
		}
		t[b.path[len(path):]] = tree.File{Data: c.ahead[b.id], Exec: b.exec}
	}
	return t, nil
}

// load reads the first blob, and its neighbours with it: they are asked for
// next, and starting git costs more than reading them.
func (c *commit) load(blobs []blob) error {
	var ids bytes.Buffer
	top, _, _ := strings.Cut(blobs[0].path, "/")
	total := int64(0)
	for i, b := range blobs {
		if total += b.size; i > 0 && (total > 4<<20 || i > 2000 || !strings.HasPrefix(b.path, top+"/")) {
			blobs = blobs[:i]
			break
		}
		fmt.Fprintln(&ids, b.id)
	}
	cmd := c.repo.command(context.Background(), "cat-file", "--batch", "--buffer")
	cmd.Stdin = &ids
	out, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("reading %s from git: %w", blobs[0].path, err)
	}
	answers := bufio.NewReader(bytes.NewReader(out))
	for _, b := range blobs {
		header, _ := answers.ReadString('\n')
		data := make([]byte, b.size+1)
		if _, err := io.ReadFull(answers, data); err != nil || !strings.HasPrefix(header, b.id+" blob") {
			return fmt.Errorf("git has lost the content of %s", b.path)
		}
		c.ahead[b.id] = data[:b.size]
	}
	return nil
}
