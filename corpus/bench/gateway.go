package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"nav-pilot/lib/llm"
	"nav-pilot/lib/local/gateway"
	"nav-pilot/lib/local/manifest"
)

// The gateway's rows run it in this process. Their base is the most time that is
// allowed: a direct call and half as much again, or a millisecond more if that is longer.
func gatewayRows(workspace) []row {
	of := func(name string, measure func(*gatewayRig) (measurement, error)) row {
		subject := process{measure: func() (measurement, error) {
			rig := newGatewayRig()
			defer rig.close()
			return measure(rig)
		}}
		return row{"gateway " + name, 1, func() (process, process, error) { return subject, process{}, nil }}
	}
	return []row{
		of("first byte 1KiB", func(r *gatewayRig) (measurement, error) { return r.firstByte(kib, 1000) }),
		of("first byte 128KiB", func(r *gatewayRig) (measurement, error) { return r.firstByte(128*kib, 300) }),
		of("first byte 256KiB", func(r *gatewayRig) (measurement, error) { return r.firstByte(256*kib, 300) }),
		of("memory 10000 requests", (*gatewayRig).memory),
		of("crowd 50 callers", (*gatewayRig).crowd),
	}
}

// gatewayRig is the managed server's gateway, before a server that answers at once unless it is held.
type gatewayRig struct {
	server, front *httptest.Server
	client        *http.Client

	held    atomic.Pointer[chan struct{}]
	inside  atomic.Int32
	crowded atomic.Bool
}

func newGatewayRig() *gatewayRig {
	r := &gatewayRig{client: &http.Client{Transport: llm.NewTransport(), Timeout: patience}}
	r.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		_, _ = io.Copy(io.Discard, request.Body)
		if r.inside.Add(1) > 1 {
			r.crowded.Store(true)
		}
		if held := r.held.Load(); held != nil {
			<-*held
		}
		r.inside.Add(-1)
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprint(w, "data: {\"choices\":[{\"delta\":{\"content\":\"Hi\"}}]}\n\ndata: [DONE]\n\n")
	}))
	r.front = httptest.NewServer(gateway.New(gateway.Options{
		Upstream: func() (string, error) { return r.server.URL, nil }, Transport: llm.NewTransport(),
		Model: "model", Limits: manifest.Params{}.Limits(), Patience: gateway.Patience, OnHang: func() {},
	}))
	return r
}

func (r *gatewayRig) close() {
	r.front.Close()
	r.server.Close()
}

func chatOf(size int) []byte {
	const message = `{"role":"user","content":"func main() {\n\tfmt.Println(\"a line of source, as a tool would return it to the model\")\n}\n"}`
	return []byte(`{"model":"model","stream":true,"messages":[` + strings.Repeat(message+",", size/len(message)) + message + `]}`)
}

// call returns the time to the first byte of the answer's body, and its status.
func (r *gatewayRig) call(server *httptest.Server, body []byte) (time.Duration, int, error) {
	start := time.Now()
	response, err := r.client.Post(server.URL+"/v1/chat/completions", "application/json", bytes.NewReader(body))
	if err != nil {
		return 0, 0, err
	}
	_, err = io.CopyN(io.Discard, response.Body, 1)
	took := time.Since(start)
	_, _ = io.Copy(io.Discard, response.Body)
	return took, response.StatusCode, cmp.Or(err, response.Body.Close())
}

func (r *gatewayRig) firstByte(size, rounds int) (measurement, error) {
	body := chatOf(size)
	var times [2][]time.Duration
	for range rounds {
		for which, server := range []*httptest.Server{r.front, r.server} {
			took, status, err := r.call(server, body)
			if status != http.StatusOK || err != nil {
				return measurement{}, cmp.Or(err, fmt.Errorf("HTTP %d", status))
			}
			times[which] = append(times[which], took)
		}
	}
	direct := median(times[1])
	return measurement{time: median(times[0]), base: direct + max(direct/2, time.Millisecond)}, nil
}

// memory reports how much the live heap and the stacks grow.
func (r *gatewayRig) memory() (measurement, error) {
	live := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc + stats.StackInuse)
	}
	_, warmErr := r.firstByte(kib, 100)
	before := live()
	m, err := r.firstByte(kib, 10_000)
	m.peak, m.peakLimit = max(0, live()-before), mib/2
	return m, cmp.Or(warmErr, err)
}

// crowd compares the slowest refusal with a tenth of a second. No request ends before the last refusal.
func (r *gatewayRig) crowd() (measurement, error) {
	const callers, served = 50, 9
	type result struct {
		took   time.Duration
		status int
	}
	held, results := make(chan struct{}), make(chan result, callers)
	r.held.Store(&held)
	for range callers {
		go func() {
			took, status, _ := r.call(r.front, chatOf(kib))
			results <- result{took, status}
		}()
	}
	m, statuses := measurement{base: 100 * time.Millisecond}, map[int]int{}
	for i := range callers {
		if i == callers-served {
			close(held)
		}
		got := <-results
		if statuses[got.status]++; got.status != http.StatusOK {
			m.time = max(m.time, got.took)
		}
	}
	if statuses[http.StatusOK] != served || statuses[http.StatusServiceUnavailable] != callers-served || r.crowded.Load() {
		return m, fmt.Errorf("the statuses were %v; the server saw two at once: %v", statuses, r.crowded.Load())
	}
	return m, nil
}
