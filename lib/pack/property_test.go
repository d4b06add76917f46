package pack

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// game is a user and a package's author, who edit the same files. Each line that they write is unique.
type game struct {
	world
	written int
	users   map[string]bool // the user's lines that they have not removed themselves
}

var gameFiles = []string{"agents/a.agent.md", "instructions/b.instructions.md", "skills/c/SKILL.md", "skills/c/ref/more.txt", "skills/d/SKILL.md"}

const installed = "repo/.github/"

// edit inserts, replaces or removes a line, and returns the one that came and the one that went.
func (g *game) edit(t *rapid.T, top, author string) (added, removed string) {
	name := top + rapid.SampledFrom(gameFiles).Draw(t, "file")
	content, _ := os.ReadFile(g.path(name))
	lines := strings.Fields(string(content))
	at := rapid.IntRange(0, len(lines)).Draw(t, "line")
	how := rapid.SampledFrom([]string{"insert", "replace", "remove"}).Draw(t, "how")
	if at < len(lines) && how != "insert" {
		removed, lines = lines[at], slices.Delete(slices.Clone(lines), at, at+1)
	}
	if g.written++; how != "remove" {
		added = fmt.Sprintf("%s-%d.", author, g.written)
		lines = slices.Insert(lines, at, added)
	}
	ending := "\n"
	if author == "user" {
		ending = rapid.SampledFrom([]string{"\n", "\n", "\r\n"}).Draw(t, "ending")
	}
	g.write(name, strings.Join(lines, ending)+ending)
	return added, removed
}

// apply checks that a conflict's files stay as they were, and that a second sync finds nothing more.
func (g *game) apply(t *rapid.T, o SyncOptions) {
	o.Apply = true
	before := g.files("repo")
	r, err := g.manager().Sync(g.repo(), o)
	if errors.Is(err, ErrNotInstalled) {
		return
	}
	g.must(err)
	after := g.files("repo")
	for _, change := range r.With(Conflict) {
		for name, content := range before {
			if strings.HasPrefix(name, change.Path) && after[name] != content {
				t.Fatalf("%s changed in a conflict", name)
			}
		}
	}
	if again := g.sync(SyncOptions{}).With(Add, Update, Merge, Remove); len(again) > 0 {
		t.Fatalf("a second sync would %s %s", again[0].Action, again[0].Path)
	}
	for _, change := range r.With(Add, Update, Replace) {
		for name, file := range change.After {
			if want := g.files("pkg")[strings.TrimPrefix(change.Path, ".github/")+name]; !cmp.Equal(strings.Fields(want), strings.Fields(after[change.Path+name])) {
				t.Fatalf("%s is %q, and the package has %q", change.Path+name, file.Data, want)
			}
		}
	}
}

func (g *game) check(t *rapid.T) {
	all := strings.Join(slices.Collect(maps.Values(g.files("repo"))), "\n")
	for line := range g.users {
		if !strings.Contains(all, line) {
			t.Fatalf("the user's line %s is lost", line)
		}
	}
	if strings.Contains(all, "<<<<") {
		t.Fatal("a conflict marker was written")
	}
}

func TestNoLineOfTheUsersIsLost(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "8", "rapid.checks": "40"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			_ = flag.Set(name, value)
		}
	}
	rapid.Check(t, func(rt *rapid.T) {
		g := &game{world: newWorld(rt, t.TempDir()), users: map[string]bool{}}
		g.write("pkg/agents/constant.agent.md", "Always here.\n")
		for _, name := range gameFiles {
			g.write("pkg/"+name, "a.\nb.\nc.\nd.\ne.\nf.\ng.\nh.\n")
		}
		g.install()
		user := func(t *rapid.T) {
			added, removed := g.edit(t, installed, "user")
			g.users[added] = true
			delete(g.users, removed)
		}
		author := func(t *rapid.T) { g.edit(t, "pkg/", "author") }
		sync := func(t *rapid.T) { g.apply(t, SyncOptions{}) }
		rt.Repeat(map[string]func(*rapid.T){
			"": g.check, "user": user, "user again": user, "author": author, "author again": author, "sync": sync, "sync again": sync,
			"withdraw": func(t *rapid.T) {
				_ = os.RemoveAll(g.path("pkg/" + rapid.SampledFrom(append(gameFiles, "skills/c")).Draw(t, "file")))
			},
			"settle": func(t *rapid.T) {
				force := rapid.Bool().Draw(t, "force")
				g.apply(t, SyncOptions{Force: force, Keep: !force})
			},
			"install":   func(*rapid.T) { g.install() },
			"uninstall": func(*rapid.T) { _, _ = g.manager().Uninstall(g.repo(), UninstallOptions{}) },
			"rollback":  func(*rapid.T) { _, _ = g.manager().Rollback(g.repo(), false) },
			"new home":  func(*rapid.T) { g.must(os.RemoveAll(g.path("home"))) },
		})
	})
}
