// Package journal changes a set of files all together or not at all, and can take the last change back.
//
// New content is first written beside its place, so a full disk changes nothing.
// Then the old content is saved in the user's own folder, and the files are
// renamed into place. Whoever finds that record unfinished puts the old files back.
package journal

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/pack/catalog"
	"nav-pilot/lib/pack/tree"
)

// Edit changes one file. A nil side means that there is no file.
type Edit struct {
	Path          string
	Before, After *tree.File
}

// Edits returns what turns one version of the item at path into another.
func Edits(path string, before, after tree.Tree) (edits []Edit) {
	for _, name := range tree.Names(before, after) {
		edit := Edit{Path: path + name}
		if file, ok := before[name]; ok {
			edit.Before = &file
		}
		if file, ok := after[name]; ok {
			edit.After = &file
		}
		if edit.Before == nil || edit.After == nil || !bytes.Equal(edit.Before.Data, edit.After.Data) || edit.After.Exec && !edit.Before.Exec {
			edits = append(edits, edit)
		}
	}
	return edits
}

// Done is an edit as the journal remembers it. A new file's content is left out.
type Done struct {
	Edit
	AfterHash string

	// Within is the innermost folder on the path that was there before the change.
	Within string
}

// Journal is the right to change the files below one root. Only one process has it at a time.
type Journal struct {
	root, stage, home string
	lock              *flock.Flock

	// BeforeStep, if set, is called before each step of a commit, and its error stops the commit.
	BeforeStep func() error
}

const (
	pendingFile = "pending"
	lastFile    = "last"
	stageFolder = ".nav-pilot-staging"

	// newTopMark is in the stage if the folder around it was made for it.
	newTopMark = "new-top"
)

// Unfinished reports whether [Open] would find something to clear up.
func Unfinished(root, top, home string) bool {
	_, noRecord := os.Lstat(filepath.Join(home, pendingFile))
	_, noStage := os.Lstat(filepath.Join(root, top+stageFolder))
	return noRecord == nil || noStage == nil
}

// Open waits for its turn, and then takes back any change that was cut short. New
// content is staged in the folder top below root, and the records are kept in home.
// A wait of over a second is told to progress, if there is one.
func Open(root, top, home string, progress io.Writer) (*Journal, error) {
	j := &Journal{root: root, stage: top + stageFolder, home: home}
	if err := os.MkdirAll(root, 0o700); err != nil {
		return nil, err
	}
	// The root itself is the lock: it leaves no file in a repo, and holds between users.
	j.lock = flock.New(root, flock.SetFlag(os.O_RDONLY))
	soon, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_, _ = j.lock.TryLockContext(soon, 2*time.Millisecond)
	if !j.lock.Locked() && progress != nil {
		fmt.Fprintf(progress, "Waiting for another nav-pilot in %s. It may be asking a question in its terminal ...\n", root)
	}
	if err := j.lock.Lock(); err != nil {
		return nil, err
	}
	if err := j.recover(); err != nil {
		j.Close()
		return nil, hint.With(fmt.Errorf("taking back an interrupted change in %s: %w", root, err), retry)
	}
	return j, nil
}

const retry = "see that the disk has room and the folder is writable, then run the command again"

// Close lets the next process in.
func (j *Journal) Close() { _ = j.lock.Close() }

func (j *Journal) disk() *tree.Dir { return &tree.Dir{Root: j.root} }

// Commit makes all the edits or none. The last one stays last.
func (j *Journal) Commit(edits []Edit) error {
	if len(edits) == 0 {
		return nil
	}
	// Removals go first: a folder may take a file's place.
	slices.SortStableFunc(edits[:len(edits)-1], func(a, b Edit) int { return cmp.Compare(rank(a), rank(b)) })
	if err := j.commit(edits); err != nil {
		if uncleared := j.recover(); uncleared != nil {
			return hint.With(fmt.Errorf("the change in %s stopped halfway, and the next run takes it back: %w", j.root, err), retry)
		}
		err = fmt.Errorf("nothing was changed in %s: %w", j.root, err)
		return hint.With(err, cmp.Or(hint.Of(err), retry))
	}
	return nil
}

func rank(e Edit) int {
	if e.After == nil {
		return 0
	}
	return 1
}

func (j *Journal) step(work func() error) error {
	if j.BeforeStep != nil {
		if err := j.BeforeStep(); err != nil {
			return err
		}
	}
	return work()
}

func (j *Journal) commit(edits []Edit) error {
	done, existed := make([]Done, len(edits)), map[string]string{}
	for i, edit := range edits {
		done[i].Within = j.innermost(path.Dir(edit.Path), existed)
	}
	if err := j.step(func() error { return j.stageAll(edits, done) }); err != nil {
		return err
	}
	if err := j.step(func() error { return Save(j, pendingFile, done) }); err != nil {
		return err
	}
	disk, made := j.disk(), map[string]bool{}
	for i, edit := range edits {
		if err := j.step(func() error { return j.apply(disk, edit, i, made) }); err != nil {
			return err
		}
	}
	// The change is made. If its record cannot be closed now, the next Open does that.
	_ = j.step(j.finish)
	return nil
}

func (j *Journal) staged(i int) string { return filepath.Join(j.root, j.stage, strconv.Itoa(i)) }

func (j *Journal) makeStage() error {
	if _, err := j.disk().Stat(j.stage); err != nil {
		return err
	}
	stage := filepath.Join(j.root, j.stage)
	if _, missing := os.Lstat(filepath.Dir(stage)); missing != nil {
		stage = filepath.Join(stage, newTopMark)
	}
	return os.MkdirAll(stage, 0o755)
}

func (j *Journal) stageAll(edits []Edit, done []Done) error {
	if err := j.makeStage(); err != nil {
		return err
	}
	indexes, failures := make([]int, len(edits)), make([]error, len(edits))
	for i := range indexes {
		indexes[i] = i
	}
	catalog.Each(indexes, func(i int) {
		edit := edits[i]
		done[i].Edit = edit
		if edit.After != nil {
			done[i].AfterHash = tree.Lone(edit.After.Data).Hash()
			failures[i] = j.stageOne(i, edit)
		}
		if edit.Before == nil {
			done[i].After = nil
		}
	})
	return cmp.Or(failures...)
}

// stageOne keeps the permissions of a file that is replaced, and flushes its
// successor: a power cut must not leave an empty file where the user's was.
func (j *Journal) stageOne(i int, edit Edit) error {
	mode := fs.FileMode(0o666)
	if edit.After.Exec {
		mode = 0o777
	}
	f, err := os.OpenFile(j.staged(i), os.O_WRONLY|os.O_CREATE|os.O_EXCL|syscall.O_NONBLOCK, mode)
	if err != nil {
		return err
	}
	if _, err = f.Write(edit.After.Data); err == nil && edit.Before != nil {
		if old, missing := os.Lstat(filepath.Join(j.root, edit.Path)); missing == nil {
			err = f.Chmod(old.Mode().Perm() | mode&0o100)
		}
		err = cmp.Or(err, f.Sync())
	}
	return cmp.Or(err, f.Close())
}

func (j *Journal) apply(disk *tree.Dir, edit Edit, i int, made map[string]bool) error {
	now, err := disk.Read(edit.Path)
	if err != nil {
		return err
	}
	if (now == nil) != (edit.Before == nil) || now != nil && !bytes.Equal(now[""].Data, edit.Before.Data) {
		return hint.With(fmt.Errorf("%s was changed meanwhile", edit.Path), "run the command again")
	}
	if edit.After == nil {
		clear(made)
		return j.remove(edit.Path, ".")
	}
	if dir := filepath.Dir(disk.Abs(edit.Path)); !made[dir] {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return err
		}
		made[dir] = true
	}
	if err := syscall.Rename(j.staged(i), disk.Abs(edit.Path)); err != nil {
		return &fs.PathError{Op: "write", Path: disk.Abs(edit.Path), Err: err}
	}
	return nil
}

func (j *Journal) finish() error {
	if err := j.clearStage(); err != nil {
		return err
	}
	j.prune(j.stage, ".") // The change may have removed all else.
	return os.Rename(filepath.Join(j.home, pendingFile), filepath.Join(j.home, lastFile))
}

// Holds reports whether the file is as the edit left it.
func (d Done) Holds(disk tree.Reader) bool {
	now, err := disk.Read(d.Path)
	return err == nil && now.Hash() == d.AfterHash
}

// recover leaves a file that the user has edited since. The state still names
// its old base, so the next sync merges it.
func (j *Journal) recover() error {
	done, err := Load[Done](j, pendingFile)
	if err := cmp.Or(j.clearStage(), err); err != nil || len(done) == 0 {
		return err
	}
	if disk := j.disk(); !slices.ContainsFunc(done, func(d Done) bool { return !d.Holds(disk) }) {
		return j.finish()
	}
	for i, d := range slices.Backward(done) {
		var err error
		switch disk := j.disk(); {
		case !d.Holds(disk):
			if _, link := disk.Stat(d.Path); link == nil {
				j.prune(d.Path, d.Within)
			}
		case d.Before == nil:
			err = j.remove(d.Path, d.Within)
		default:
			back := Edit{d.Path, d.After, d.Before}
			if err = cmp.Or(j.makeStage(), j.stageOne(i, back)); err == nil {
				err = j.apply(disk, back, i, map[string]bool{})
			}
		}
		if err != nil {
			return err
		}
	}
	return cmp.Or(j.clearStage(), os.Remove(filepath.Join(j.home, pendingFile)))
}
