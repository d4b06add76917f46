// Package gateway stands between callers and a model server, on loopback.
//
// The managed server has one that lets in a request at a time, because mlx-lm
// hangs on two. A session has one of its own in front of that, or of the user's
// server, which ends a turn that loops. Neither serves a web page.
package gateway

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/local/manifest"
	"nav-pilot/lib/loop"
)

// The gateway's own paths. A completion under ProbePrefix is left out of [Usage].
const (
	ActivityPath = "/nav-pilot/activity"
	ProbePrefix  = "/nav-pilot/probe"
)

// Options says what a gateway stands before, and what it does there.
type Options struct {
	// Upstream returns the server's address without /v1, or why it cannot be used.
	// It is asked before each request, and again for the cause when one breaks off.
	Upstream  func() (root string, err error)
	Transport http.RoundTripper

	// Model is the id that callers know, and UpstreamModel what the server is sent in its place.
	Model, UpstreamModel string

	// Limits gives the longest answer, and the sampling of a request that names none.
	Limits manifest.Limits

	// Session takes a request whichever model it names, and overrules its sampling:
	// the clients send both without knowing the model.
	Session bool

	// LoopLimit, if set, ends a turn that loops.
	LoopLimit loop.Limit

	// Patience, if set, lets in one request at a time, and is how long the others may wait.
	Patience time.Duration

	// OnHang, if set, is called when the server has been silent for Limits.Silence.
	OnHang func()

	// Remedy is what to do about a server that broke off.
	Remedy string

	// Usage is where the counting starts.
	Usage Usage
}

// Gateway is an [http.Handler] for the OpenAI chat API.
type Gateway struct {
	options Options
	queue   *queue
	meter   meter
}

// New returns a gateway.
func New(options Options) *Gateway {
	return &Gateway{options: options, queue: newQueue(options.Patience), meter: meter{usage: options.Usage}}
}

// Listen opens a port on loopback. Port 0 picks a free one.
func Listen(port int) (*net.TCPListener, error) {
	return net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
}

// Server returns an HTTP server for the gateway.
func (g *Gateway) Server() *http.Server {
	return &http.Server{Handler: g, ReadHeaderTimeout: callerTimeout, IdleTimeout: 10 * time.Minute}
}

// callerTimeout is how long a caller may take to send its request, or to take a piece of the answer.
const callerTimeout = time.Minute

func (g *Gateway) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	path, probe := strings.CutPrefix(r.URL.Path, ProbePrefix)
	switch route := r.Method + " " + strings.TrimPrefix(path, "/v1"); {
	case fromWebPage(r):
		refuse(w, http.StatusForbidden, errors.New("the local model takes no calls from web pages"))
	case route == "POST /chat/completions" || route == "POST /completions":
		g.complete(w, r, "/v1"+strings.TrimPrefix(path, "/v1"), probe)
	case route == "GET /models":
		reply(w, http.StatusOK, object{"object": "list", "data": []object{{"id": g.options.Model, "object": "model"}}})
	case route == "GET /health":
		if _, err := g.options.Upstream(); err != nil {
			refuse(w, http.StatusServiceUnavailable, err)
			return
		}
		reply(w, http.StatusOK, object{"status": "ok"})
	case route == "GET "+ActivityPath:
		reply(w, http.StatusOK, g.Activity())
	default:
		refuse(w, http.StatusNotFound, errors.New("the local model answers POST /v1/chat/completions and GET /v1/models"))
	}
}

// fromWebPage goes by the headers that a browser adds. A page that has pointed
// its own name at loopback is given away by that name.
func fromWebPage(r *http.Request) bool {
	host, _, err := net.SplitHostPort(r.Host)
	if err != nil {
		host = r.Host
	}
	address, _ := netip.ParseAddr(host)
	return r.Header["Origin"] != nil || cmp.Or(r.Header.Get("Sec-Fetch-Site"), "none") != "none" ||
		!address.IsLoopback() && !strings.EqualFold(host, "localhost")
}

func (g *Gateway) complete(w http.ResponseWriter, r *http.Request, path string, probe bool) {
	if !g.queue.join() {
		g.turnAway(w, fmt.Errorf("the local model is busy: it takes one request at a time, and %d are waiting", maxWaiting))
		return
	}
	defer g.queue.leave()
	request, status, err := g.read(w, r)
	if err != nil {
		refuse(w, status, err)
		return
	}
	if g.options.LoopLimit > 0 {
		if tool, loops := loopIn(request.messages, g.options.LoopLimit); loops {
			g.meter.count(Usage{LoopsEnded: 1})
			g.endTurn(w, request.stream, tool)
			return
		}
	}
	if !g.queue.wait(r.Context()) {
		if r.Context().Err() == nil {
			g.turnAway(w, fmt.Errorf("the local model is busy: the request waited %s for its turn", g.options.Patience))
		}
		return
	}
	defer g.queue.done()
	request.path, request.probe = path, probe
	g.relay(w, r, request)
}

func (g *Gateway) turnAway(w http.ResponseWriter, reason error) {
	g.meter.count(Usage{TurnedAway: 1})
	w.Header().Set("Retry-After", "10")
	refuse(w, http.StatusServiceUnavailable, hint.With(reason, "wait a moment and try again"))
}

type object = map[string]any

// failure is an error as OpenAI's API has it. Clients show only the message, so the hint goes there.
func failure(err error) object {
	return object{"error": object{"type": "nav_pilot_error", "message": hint.Line(err)}}
}

func refuse(w http.ResponseWriter, status int, err error) { reply(w, status, failure(err)) }

func reply(w http.ResponseWriter, status int, value any) { send(w, status, encode(value)) }

func send(w http.ResponseWriter, status int, body []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body)
}

func encode(value any) []byte {
	encoded, _ := json.Marshal(value) // Only the package's own values come here.
	return encoded
}
