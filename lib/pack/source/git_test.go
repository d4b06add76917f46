package source

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"nav-pilot/lib/pack/tree"
)

// repoFrom runs a script in a new bare repo.
func repoFrom(t *testing.T, script string) string {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	for name, value := range map[string]string{"HOME": t.TempDir(), "GIT_CONFIG_NOSYSTEM": "1", "GIT_ALLOW_PROTOCOL": "file", "GIT_NO_LAZY_FETCH": "0"} {
		t.Setenv(name, value)
	}
	cmd := exec.Command("sh", "-ec", `git init -q --bare; git config user.name Test; git config user.email test@example.com; `+script)
	cmd.Dir = t.TempDir()
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return cmd.Dir
}

func TestReadingAFolderRunsNothingFromItsConfig(t *testing.T) {
	dir := repoFrom(t, `git config remote.origin.url "$PWD"; git config remote.origin.promisor true
		git config remote.origin.uploadpack "touch '$PWD/ran'; false"; printf '%040d\n' 1 >HEAD`)
	if _, err := Cache(t.TempDir()).Open(Source{Name: dir}); err == nil {
		t.Error("it opened")
	}
	if _, err := os.Stat(filepath.Join(dir, "ran")); err == nil {
		t.Error("the repo's program ran")
	}
}

func TestAnEndlessListOfFilesIsRefused(t *testing.T) {
	dir := repoFrom(t, `entry="100644 blob $(git hash-object -w --stdin </dev/null)"
		for level in 1 2 3 4 5 6 7 8 9; do
			id=$(for n in 0 1 2 3 4 5 6 7 8 9; do printf '%s\t%0200d\n' "$entry" $n; done | git mktree); entry="040000 tree $id"
		done
		git update-ref HEAD $(git commit-tree -m many $id)`)
	snapshot, err := Cache(t.TempDir()).Open(Source{Name: dir})
	if err == nil {
		_, err = snapshot.List("agents")
	}
	if !errors.Is(err, tree.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestAFetchPastItsLimitIsStopped(t *testing.T) {
	dir := repoFrom(t, `id=$(head -c 4000000 /dev/urandom | git hash-object -w --stdin)
		git update-ref HEAD $(git commit-tree -m big $(printf '100644 blob %s\tbig\n' $id | git mktree))
		git config --global uploadpack.packObjectsHook 'slowly() { "$@" | head -c 3000000; while sleep 0.1; do printf x || break; done; }; slowly'`)
	c := Cache(t.TempDir()).clone(Source{Name: dir, url: "file://" + dir})
	err := c.locked(t.Context(), func() error {
		_, _ = c.git(t.Context(), "init", "--bare")
		return c.download(t.Context(), 1<<20, nil, "HEAD:refs/big")
	})
	if left := c.objects(); !errors.Is(err, errHuge) || len(left) > 0 {
		t.Errorf("got %v, and %v is left", err, left)
	}
}
