package guard

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"nav-pilot/lib/loop"
	"nav-pilot/lib/scan"
)

// grow adds a step, and returns how many there are.
func grow(t *testing.T, s store) (steps int) {
	t.Helper()
	err := s.update(true, func(h *loop.History) bool {
		h.Steps = append(h.Steps, loop.Step{})
		steps = len(h.Steps)
		return true
	})
	if err != nil {
		t.Error(err)
	}
	return steps
}

func stateFiles(dir string) []string {
	paths, _ := filepath.Glob(filepath.Join(dir, "*"+stateSuffix))
	return paths
}

func TestParallelCallsAllCount(t *testing.T) {
	s := store{t.TempDir(), "s"}
	var group sync.WaitGroup
	for range 16 {
		group.Go(func() { grow(t, s) })
	}
	group.Wait()
	if got := grow(t, s); got != 17 {
		t.Errorf("got %d steps, want 17", got)
	}
}

func TestStateIsPrivateAndCorruptionStartsAfresh(t *testing.T) {
	s := store{filepath.Join(t.TempDir(), "state"), "../../escape"}
	grow(t, s)
	path := stateFiles(s.dir)[0]
	for _, name := range []string{s.dir, path} {
		if info, err := os.Stat(name); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is not private: %v", name, err)
		}
	}
	if err := os.WriteFile(path, bytes.Repeat([]byte("junk"), 500), 0o600); err != nil {
		t.Fatal(err)
	}
	if first, second := grow(t, s), grow(t, s); first != 1 || second != 2 {
		t.Errorf("counted %d and %d after junk, want 1 and 2", first, second)
	}
}

func TestStateIsSmallAndAnotherFormatStartsAfresh(t *testing.T) {
	var h loop.History
	for n := range 200 {
		call := loop.Call{Tool: "tool" + strconv.Itoa(n)}
		h.Add(loop.NewStep(call, false, &scan.Text{Raw: bytes.Repeat([]byte("took 12 rows "), n)}), 0)
	}
	data := encode(h)
	if len(data) > 16<<10 || !reflect.DeepEqual(decode(data), h) {
		t.Errorf("the state takes %d bytes, or does not come back as it was", len(data))
	}
	binary.LittleEndian.PutUint64(data, checksum(data[checksumSize:])-1)
	if got := decode(data); len(got.Steps) > 0 {
		t.Error("read a file of the format before")
	}
}

// What is stored of a number must not tell its size, nor how near it is to another.
func TestStateHoldsHashesOnly(t *testing.T) {
	stateOf := func(number int) []byte {
		var h loop.History
		h.Add(loop.NewStep(loop.Call{Tool: "view"}, false, &scan.Text{Raw: fmt.Appendf(nil, "balance=%d", number)}), 0)
		return encode(h)
	}
	const tries = 1000
	size := len(stateOf(0))
	flips := make([]int, 8*size)
	for number := 50_000; number < 50_000+tries; number++ {
		a, b := stateOf(number), stateOf(number+1)
		for bit := range flips {
			flips[bit] += int((a[bit/8] ^ b[bit/8]) >> (bit % 8) & 1)
		}
	}
	for bit, count := range flips {
		if count != 0 && (count < tries*4/10 || count > tries*6/10) {
			t.Errorf("bit %d follows the number: it changed in %d of %d steps", bit, count, tries)
		}
	}
	if slices.Max(flips) == 0 {
		t.Error("the number left no trace")
	}
}

func TestOldAndSurplusStateIsCleared(t *testing.T) {
	dir := t.TempDir()
	for n := range maxSessions + 3 {
		grow(t, store{dir, strconv.Itoa(n)})
	}
	if got := len(stateFiles(dir)); got != maxSessions {
		t.Errorf("%d sessions are kept, want %d", got, maxSessions)
	}
	theirs := filepath.Join(dir, "my"+stateSuffix)
	if err := os.WriteFile(theirs, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, path := range stateFiles(dir) {
		if err := os.Chtimes(path, time.Time{}, time.Now().Add(-2*maxAge)); err != nil {
			t.Fatal(err)
		}
	}
	grow(t, store{dir, "new"})
	if left := stateFiles(dir); len(left) != 2 || left[1] != theirs {
		t.Errorf("left %v, want the new session and the user's own file", left)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(encode(loop.History{Steps: []loop.Step{{Call: 1}}}))
	f.Fuzz(func(t *testing.T, data []byte) {
		if h := decode(data); len(h.Steps) > 0 && !bytes.Equal(encode(h), data) {
			t.Error("read steps that encode did not write")
		}
	})
}
