package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"nav-pilot/lib/llm"
	"nav-pilot/lib/local/gateway"
	"nav-pilot/lib/local/vitals"
)

const probePrompt = "Hi"

// Health is a record that has been put to the test.
type Health struct {
	vitals.Record

	// Answered is how long one token took, or 0 if none came.
	Answered time.Duration `json:"answered_ns,omitempty"`
	Usage    gateway.Usage `json:"usage"`
}

// Examine asks a ready server for one token, and waits so long for it. An answer
// that takes more than a sixth of that is slow.
func (d Dir) Examine(ctx context.Context, patience time.Duration) Health {
	h := Health{Record: d.Read()}
	// A server that has just failed saves its counts as the last thing that it does.
	for start := time.Now(); !h.Running() && d.locked() && time.Since(start) < drainTimeout; {
		time.Sleep(pollInterval)
	}
	h.Usage = d.savedUsage()
	if h.State != vitals.Ready {
		return h
	}
	start := time.Now()
	err := h.probe(ctx, patience)
	took := time.Since(start).Round(time.Millisecond)
	activity, known := h.activity(ctx)
	if known {
		h.Usage = activity.Usage
	}
	switch now := d.Read(); {
	case now.State != vitals.Ready:
		h.Record = now
	case err == nil:
		if h.Answered = max(took, time.Millisecond); took > patience/6 {
			h.State = vitals.Slow
		}
	case !errors.Is(err, llm.ErrTimeout) && !errors.Is(err, llm.ErrBusy):
		h.State, h.Reason = vitals.Crashed, err.Error()
	case !known || activity.Overdue > patience/2:
		h.State, h.Reason = vitals.Hung, "it is running, but gives no token"
	default:
		h.State, h.Reason = vitals.Slow, fmt.Sprintf("it is at work, and %d more requests wait", activity.Waiting)
	}
	return h
}

func (h Health) probe(ctx context.Context, patience time.Duration) error {
	root := h.Root() + gateway.ProbePrefix
	if h.Original {
		root = h.Root()
	}
	client, err := llm.New(root, "")
	if err != nil {
		return err
	}
	client.Managed = true
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	_, err = client.Complete(ctx, probePrompt)
	return err
}

func (h Health) activity(ctx context.Context) (activity gateway.Activity, known bool) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, h.Root()+gateway.ActivityPath, nil)
	response, err := llm.NewTransport().RoundTrip(request)
	if err != nil {
		return activity, false
	}
	defer func() { _ = response.Body.Close() }()
	return activity, response.StatusCode == http.StatusOK && json.NewDecoder(response.Body).Decode(&activity) == nil
}
