package gateway

import (
	"bytes"
	"sync"
	"time"

	"github.com/tidwall/gjson"
)

// Usage counts what the model has done. Tokens count where the server reports them.
type Usage struct {
	Requests     int           `json:"requests"`
	Failed       int           `json:"failed"`
	TurnedAway   int           `json:"turned_away"`
	LoopsEnded   int           `json:"-"`
	PromptTokens int           `json:"prompt_tokens"`
	OutputTokens int           `json:"output_tokens"`
	Busy         time.Duration `json:"busy_ns"`
}

// Activity is what goes on at the gateway.
type Activity struct {
	Usage   Usage `json:"usage"`
	Working bool  `json:"working"`
	Waiting int   `json:"waiting"`

	// Overdue is how long the server has been silent, beyond what the running request explains.
	Overdue time.Duration `json:"overdue_ns"`
}

// Activity returns the state at this moment. All but Usage assume one request at a time.
func (g *Gateway) Activity() Activity {
	g.meter.mutex.Lock()
	defer g.meter.mutex.Unlock()
	activity := Activity{Usage: g.meter.usage, Working: !g.meter.due.IsZero(), Waiting: g.queue.waiting()}
	if activity.Working {
		activity.Overdue = max(0, time.Since(g.meter.due))
	}
	return activity
}

type meter struct {
	mutex sync.Mutex
	usage Usage
	due   time.Time // when the server should next have been heard from; zero when it is idle
}

func (m *meter) expect(due time.Time) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.due = due
}

func (m *meter) count(more Usage) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.usage.Requests += more.Requests
	m.usage.Failed += more.Failed
	m.usage.TurnedAway += more.TurnedAway
	m.usage.LoopsEnded += more.LoopsEnded
	m.usage.PromptTokens += more.PromptTokens
	m.usage.OutputTokens += more.OutputTokens
	m.usage.Busy += more.Busy
}

// usageIn finds the last count of tokens in a reply or in lines of a stream.
func usageIn(reply []byte) Usage {
	const field = `"usage":`
	at := bytes.LastIndex(reply, []byte(field))
	if at < 0 {
		return Usage{}
	}
	usage := gjson.ParseBytes(reply[at+len(field):])
	return Usage{PromptTokens: int(usage.Get("prompt_tokens").Int()), OutputTokens: int(usage.Get("completion_tokens").Int())}
}
