package gateway

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"nav-pilot/lib/local/manifest"
	"nav-pilot/lib/local/vitals"
)

// rig is a gateway before a server of the test's.
type rig struct {
	*Gateway
	url string
	t   *testing.T
}

func managed() Options {
	return Options{
		Model: "mlx-community/Small", UpstreamModel: "default_model", Patience: Patience, Remedy: "restart it",
		Limits: manifest.Limits{Output: 100, Temperature: new(0.6), TopP: new(0.95)},
	}
}

func start(t *testing.T, options Options, server http.HandlerFunc) rig {
	upstream := httptest.NewServer(server)
	t.Cleanup(upstream.Close)
	options.Transport = upstream.Client().Transport
	options.Upstream = func() (string, error) { return upstream.URL, nil }
	g := New(options)
	front := httptest.NewServer(g)
	t.Cleanup(front.Close)
	return rig{g, front.URL, t}
}

func (r rig) open(ctx context.Context, body string, change ...func(*http.Request)) (*http.Response, error) {
	request, _ := http.NewRequestWithContext(ctx, http.MethodPost, r.url+"/v1/chat/completions", strings.NewReader(body))
	for _, apply := range change {
		apply(request)
	}
	return http.DefaultClient.Do(request)
}

// post returns the status and the body, as in "200 {}".
func (r rig) post(ctx context.Context, body string, change ...func(*http.Request)) string {
	response, err := r.open(ctx, body, change...)
	if err != nil {
		return err.Error()
	}
	defer func() { _ = response.Body.Close() }()
	answer, _ := io.ReadAll(response.Body)
	return fmt.Sprint(response.StatusCode, " ", string(answer))
}

func (r rig) until(what string, done func(Activity) bool) {
	r.t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(r.Activity()); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			r.t.Fatalf("never saw %s: %+v", what, r.Activity())
		}
	}
}

func (r rig) untilWaiting(n int) {
	r.t.Helper()
	r.until(fmt.Sprint(n, " waiting"), func(a Activity) bool { return a.Working && a.Waiting == n })
}

func expect(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("no %q in: %s", part, got)
		}
	}
}

// held is a server that answers when released, and notes whom it served.
type held struct {
	open    context.Context
	release context.CancelFunc
	inside  atomic.Int32
	mutex   sync.Mutex
	served  []int64
	crowded bool
}

// newHeld is released at the latest when the test ends.
func newHeld(t *testing.T) *held {
	open, release := context.WithCancel(t.Context())
	return &held{open: open, release: release}
}

func (h *held) serve(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	h.mutex.Lock()
	h.served, h.crowded = append(h.served, gjson.GetBytes(body, "n").Int()), h.inside.Add(1) > 1 || h.crowded
	h.mutex.Unlock()
	<-h.open.Done()
	h.inside.Add(-1)
	fmt.Fprint(w, `{"usage": {"prompt_tokens": 3, "completion_tokens": 2}}`)
}

// standingInLine counts the requests that are blocked in the queue. Having a place there comes a moment earlier.
func standingInLine() int {
	stacks := make([]byte, 1<<20)
	return len(regexp.MustCompile(`\[select\]:\n.*\(\*queue\)\.wait\(`).FindAll(stacks[:runtime.Stack(stacks, true)], -1))
}

func TestNineAreServedInOrderAndTheRestTurnedAway(t *testing.T) {
	server := newHeld(t)
	r := start(t, managed(), server.serve)
	var served, refused sync.WaitGroup
	for n := range 9 {
		served.Go(func() { expect(t, r.post(t.Context(), fmt.Sprintf(`{"n":%d}`, n)), "200 ") })
		r.until("the request to stand in line", func(a Activity) bool { return a.Working && standingInLine() == n })
	}
	for range 41 {
		refused.Go(func() { expect(t, r.post(t.Context(), `{"n":99}`), "503 ", "busy", "8 are waiting") })
	}
	refused.Wait()
	server.release()
	served.Wait()
	if !slices.Equal(server.served, []int64{0, 1, 2, 3, 4, 5, 6, 7, 8}) || server.crowded {
		t.Errorf("served %v, two at once: %v", server.served, server.crowded)
	}
	r.until("the counts", func(a Activity) bool {
		a.Usage.Busy = 0
		return a.Usage == Usage{Requests: 9, TurnedAway: 41, PromptTokens: 27, OutputTokens: 18}
	})
}

func TestCallersThatLeave(t *testing.T) {
	server := newHeld(t)
	r := start(t, managed(), server.serve)
	ctx, leave := context.WithCancel(t.Context())
	var callers sync.WaitGroup
	for n := range 2 {
		callers.Go(func() { r.post(ctx, fmt.Sprintf(`{"n":%d}`, n)) })
		r.untilWaiting(n)
	}
	leave()
	r.untilWaiting(0)
	callers.Go(func() { expect(t, r.post(t.Context(), `{"n":2}`), "200 ") })
	r.untilWaiting(1) // The first has left too, but the server still works for it.
	server.release()
	callers.Wait()
	if !slices.Equal(server.served, []int64{0, 2}) || server.crowded {
		t.Errorf("served %v, two at once: %v", server.served, server.crowded)
	}
}

func TestPatienceEnds(t *testing.T) {
	server, options := newHeld(t), managed()
	options.Patience = 50 * time.Millisecond
	r := start(t, options, server.serve)
	go r.post(t.Context(), `{}`)
	r.untilWaiting(0)
	expect(t, r.post(t.Context(), `{}`), "503 ", "waited 50ms")
}

func TestStreamsAsItComesAndStopsWhenTheCallerLeaves(t *testing.T) {
	stopped := make(chan struct{})
	next := make(chan struct{})
	r := start(t, managed(), func(w http.ResponseWriter, r *http.Request) {
		defer close(stopped)
		w.Header().Set("Content-Type", "text/event-stream")
		for r.Context().Err() == nil {
			fmt.Fprint(w, "data: {}\n\n")
			_ = http.NewResponseController(w).Flush()
			<-next
			time.Sleep(time.Millisecond)
		}
	})
	response, err := r.open(t.Context(), `{"stream":true}`)
	if err != nil {
		t.Fatal(err)
	}
	line, _ := bufio.NewReader(response.Body).ReadString('\n')
	expect(t, line, "data: {}")
	_ = response.Body.Close()
	close(next)
	<-stopped
	r.until("an idle server", func(a Activity) bool { return !a.Working && a.Usage.Failed == 0 })
}

func TestServerThatBreaksOff(t *testing.T) {
	hangs := make(chan struct{}, 2)
	options := managed()
	options.Limits.Silence, options.OnHang = time.Minute, func() { hangs <- struct{}{} }
	breakOff := func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if gjson.GetBytes(body, "stream").Bool() {
			w.Header().Set("Content-Type", "text/event-stream")
			fmt.Fprint(w, "data: {}\n\ndata: {\"half")
			_ = http.NewResponseController(w).Flush()
		}
		switch gjson.GetBytes(body, "then").Str {
		case "hang":
			<-r.Context().Done()
		case "die":
			panic(http.ErrAbortHandler)
		case "refuse":
			http.Error(w, `{"error": "maximum context length"}`, http.StatusNotFound)
		}
	}
	r := start(t, options, breakOff)
	expect(t, r.post(t.Context(), `{"stream":true}`), "200 data: {}\n\n\ndata: {\"error\"", "before its answer was whole; restart it")
	expect(t, r.post(t.Context(), `{"then":"die"}`), "502 ", "restart it")
	expect(t, r.post(t.Context(), `{"then":"refuse"}`), "400 ", `"message":"maximum context length"`)
	if len(hangs) > 0 {
		t.Error("took a death for a hang")
	}
	options.Limits.Silence = time.Second
	r = start(t, options, breakOff)
	expect(t, r.post(t.Context(), `{"stream":true,"then":"hang"}`), "hangs", "restart it")
	expect(t, r.post(t.Context(), `{"max_tokens":1,"then":"hang"}`), "502 ", "hangs")
	<-hangs
	<-hangs
}

func TestServerThatCannotBeUsed(t *testing.T) {
	for cause, status := range map[error]int{vitals.ErrLoading: 503, errors.New("it crashed"): 502} {
		options, answer := managed(), httptest.NewRecorder()
		options.Upstream = func() (string, error) { return "", cause }
		New(options).ServeHTTP(answer, httptest.NewRequest(http.MethodPost, "http://localhost/v1/chat/completions", strings.NewReader("{}")))
		expect(t, fmt.Sprint(answer.Code, answer.Body), fmt.Sprint(status), cause.Error())
	}
}

func TestARefusalWorthRetryingStaysOne(t *testing.T) {
	for status, want := range map[int]string{404: "400", 500: "500", 503: "503"} {
		r := start(t, managed(), func(w http.ResponseWriter, _ *http.Request) { http.Error(w, `{"error":"no"}`, status) })
		if got := r.post(t.Context(), "{}"); !strings.HasPrefix(got, want) || !strings.Contains(got, `"message":"no"`) {
			t.Errorf("%d became %s", status, got)
		}
	}
}

func TestNoSpellingOfModelGetsThrough(t *testing.T) {
	for _, session := range []bool{false, true} {
		options := managed()
		options.Session = session
		if request, _, _ := New(options).rewrite(`{"MODEL":"other"}`); strings.Contains(strings.Join(request.body, ""), "other") {
			t.Errorf("the server would get %s", request.body)
		}
	}
}

func TestWebPagesAreRefused(t *testing.T) {
	r := start(t, managed(), func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "{}") })
	header := func(name, value string) func(*http.Request) {
		return func(r *http.Request) { r.Header.Set(name, value) }
	}
	for _, page := range []func(*http.Request){
		header("Origin", "null"), header("Origin", r.url), header("Sec-Fetch-Site", "cross-site"),
		func(r *http.Request) { r.Host = "rebound.example:80" },
	} {
		expect(t, r.post(t.Context(), "{}", page), "403 ", "web pages")
	}
	expect(t, r.post(t.Context(), "{}", header("Sec-Fetch-Mode", "cors")), "200 ") // as Node's fetch sends
}

func TestRewrite(t *testing.T) {
	const defaults = `"model":"default_model","temperature":0.6,"top_p":0.95`
	for _, c := range []struct {
		session    bool
		body, want string
	}{
		{false, `{}`, `{` + defaults + `,"max_tokens":100}`},
		{false, `{"model":"MLX-community/small","draft_model":"a/b","adapters":"/x","seed":null}`, `{` + defaults + `,"max_tokens":100}`},
		{false, `{"max_completion_tokens":9999,"top_logprobs":20}`, `{` + defaults + `,"max_tokens":100,"top_logprobs":11}`},
		{false, `{"temperature":0,"max_tokens":1}`, `{"model":"default_model","temperature":0,"top_p":0.95,"max_tokens":1}`},
		{true, `{"model":"any","temperature":0,"top_p":1}`, `{` + defaults + `,"max_tokens":100}`},
		{false, `{"model":"other/model"}`, `404`},
		{false, `{"model":"local","m\u006fdel":"/some/path"}`, `404`},
		{false, `[]`, `400`},
		{false, `{"a":`, `400`},
	} {
		options := managed()
		options.Session = c.session
		request, status, err := New(options).rewrite(c.body)
		if err != nil {
			request.body = []string{fmt.Sprint(status)}
		}
		if diff := cmp.Diff(gjson.Parse(c.want).Value(), gjson.Parse(strings.Join(request.body, "")).Value()); diff != "" {
			t.Errorf("%s:\n%s", c.body, diff)
		}
	}
}

func FuzzRewrite(f *testing.F) {
	f.Add(`{"model":"local","\u0061dapters":"x","max_tokens":1e9,"messages":[{"role":"tool","content":[{"text":"a"}]}]}`)
	f.Fuzz(func(t *testing.T, body string) {
		request, _, err := New(managed()).rewrite(body)
		if err != nil {
			return
		}
		loopIn(request.messages, 2)
		var sent map[string]json.RawMessage
		if err := json.Unmarshal([]byte(strings.Join(request.body, "")), &sent); err != nil || string(sent["model"]) != `"default_model"` ||
			sent["adapters"] != nil || sent["draft_model"] != nil || gjson.ParseBytes(sent["max_tokens"]).Int() > 100 {
			t.Errorf("sent %s: %v", request.body, err)
		}
	})
}
