package scan

import (
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
)

// A large text is searched in pieces of about this size, by at most so many workers.
const (
	piece      = 48 << 10
	lastPiece  = 6 << 10 // They shrink to this, so that the workers end together.
	maxWorkers = 4
)

// Share cuts Raw[from:] into pieces at line starts, and has workers take them side
// by side, each in rising order. It returns what each worker made. A panic in one
// is raised in the caller, which can then fail closed.
//
// Up to alone bytes are one piece: as much as the work gets through before another thread has woken.
func Share[T any](t *Text, from, alone int, work func(pieces iter.Seq2[int, int]) T) []T {
	cuts := []int{from}
	size := func() int { return min(max((len(t.Raw)-from)/(2*maxWorkers), lastPiece), piece) }
	for step := size(); len(t.Raw)-cuts[0] > alone && from+step+lastPiece < len(t.Raw); step *= 2 {
		if cut := t.LineStart(from + step); cut > from {
			cuts, from = append(cuts, cut), cut
			step = size() / 2
		}
	}
	cuts = append(cuts, len(t.Raw))

	var next atomic.Int64
	pieces := func(yield func(from, to int) bool) {
		for i := int(next.Add(1)); i < len(cuts) && yield(cuts[i-1], cuts[i]); {
			i = int(next.Add(1))
		}
	}
	made := make([]T, min(len(cuts)-1, runtime.GOMAXPROCS(0), maxWorkers))
	var group sync.WaitGroup
	var crashed atomic.Bool
	for worker := 1; worker < len(made); worker++ {
		group.Go(func() {
			defer func() {
				if recover() != nil {
					crashed.Store(true)
				}
			}()
			made[worker] = work(pieces)
		})
	}
	defer group.Wait()
	made[0] = work(pieces)
	if group.Wait(); crashed.Load() {
		panic("a search crashed")
	}
	return made
}
