package journal

import (
	"os"
	"path"
	"path/filepath"
	"syscall"
)

// innermost returns dir, or the nearest folder above it that exists. known holds earlier answers.
func (j *Journal) innermost(dir string, known map[string]string) string {
	if dir == "." {
		return dir
	}
	if known[dir] == "" {
		known[dir] = dir
		if info, err := os.Stat(filepath.Join(j.root, dir)); err != nil || !info.IsDir() {
			known[dir] = j.innermost(path.Dir(dir), known)
		}
	}
	return known[dir]
}

// remove also removes the folders below keep that become empty.
func (j *Journal) remove(name, keep string) error {
	if err := os.Remove(filepath.Join(j.root, name)); err != nil {
		return err
	}
	j.prune(name, keep)
	return nil
}

// prune removes the empty folders between keep and a file. A kill may have left the inner ones unmade.
func (j *Journal) prune(name, keep string) {
	for dir := path.Dir(name); dir != keep && dir != "."; dir = path.Dir(dir) {
		if err := syscall.Rmdir(filepath.Join(j.root, dir)); err != nil && !os.IsNotExist(err) {
			return
		}
	}
}

// RestoreFolders brings back the empty folders that were there before a change which has been undone.
func (j *Journal) RestoreFolders(undone []Done) {
	disk := j.disk()
	for _, d := range undone {
		if info, link := disk.Stat(d.Within); info == nil && link == nil {
			_ = os.MkdirAll(disk.Abs(d.Within), 0o755) // It held nothing.
		}
	}
}

func (j *Journal) clearStage() error {
	if info, _ := j.disk().Stat(j.stage); info == nil {
		return nil
	}
	stage := filepath.Join(j.root, j.stage)
	_, unmarked := os.Lstat(filepath.Join(stage, newTopMark))
	err := os.RemoveAll(stage)
	if unmarked == nil {
		j.prune(j.stage, ".")
	}
	return err
}
