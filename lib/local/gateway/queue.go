package gateway

import (
	"context"
	"sync/atomic"
	"time"
)

// Patience is how long a request waits for the managed server.
const Patience = 10 * time.Minute

const maxWaiting = 8

// queue gives requests their turn in order. A nil queue lets all in at once.
type queue struct {
	patience time.Duration
	present  atomic.Int32  // running and waiting
	turn     chan struct{} // Blocked senders are woken first come, first served.
}

func newQueue(patience time.Duration) *queue {
	if patience == 0 {
		return nil
	}
	return &queue{patience: patience, turn: make(chan struct{}, 1)}
}

// join takes a place, if one is free. Give it back with leave.
func (q *queue) join() bool {
	for q != nil {
		present := q.present.Load()
		if present > maxWaiting {
			return false
		}
		if q.present.CompareAndSwap(present, present+1) {
			break
		}
	}
	return true
}

func (q *queue) leave() {
	if q != nil {
		q.present.Add(-1)
	}
}

// wait reports whether the turn came before patience or ctx ran out. End the turn with done.
func (q *queue) wait(ctx context.Context) bool {
	if q == nil {
		return true
	}
	select {
	case q.turn <- struct{}{}:
		return true
	case <-ctx.Done():
	case <-time.After(q.patience):
	}
	return false
}

func (q *queue) done() {
	if q != nil {
		<-q.turn
	}
}

func (q *queue) waiting() int {
	if q == nil {
		return 0
	}
	return max(0, int(q.present.Load())-len(q.turn))
}
