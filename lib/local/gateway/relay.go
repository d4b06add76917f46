package gateway

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/local/vitals"
)

var errHung = errors.New("the model server hangs")

// exchange is one request's stay at the server.
type exchange struct {
	*Gateway
	request

	caller   http.ResponseWriter
	left     func() bool // the caller has gone
	watchdog *time.Timer // nil if nobody minds a hang
}

func (g *Gateway) relay(w http.ResponseWriter, r *http.Request, request request) {
	root, err := g.options.Upstream()
	if errors.Is(err, vitals.ErrLoading) {
		refuse(w, http.StatusServiceUnavailable, err)
		return
	} else if err != nil {
		refuse(w, http.StatusBadGateway, err)
		return
	}
	x := exchange{Gateway: g, request: request, caller: w, left: func() bool { return r.Context().Err() != nil }}
	if x.left() {
		return
	}
	ctx := r.Context()
	if g.queue != nil {
		// The server works on after a caller has left, so the turn is not over.
		ctx = context.WithoutCancel(ctx)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	if g.options.OnHang != nil {
		x.watchdog = time.AfterFunc(g.options.Limits.Silence+request.grace(), func() {
			cancel(errHung)
			g.options.OnHang()
		})
		defer x.watchdog.Stop()
	}
	start := time.Now()
	g.meter.expect(start.Add(request.grace()))
	usage := x.run(ctx, root)
	g.meter.expect(time.Time{})
	if !request.probe {
		usage.Requests, usage.Busy = 1, time.Since(start)
		g.meter.count(usage)
	}
}

func (x exchange) run(ctx context.Context, root string) Usage {
	call, err := http.NewRequestWithContext(ctx, http.MethodPost, root+x.path, nil)
	if err != nil {
		return x.fail(ctx)
	}
	call.ContentLength, call.GetBody = x.size(), x.reader
	call.Body, _ = x.reader()
	call.Header.Set("Content-Type", "application/json")
	response, err := x.options.Transport.RoundTrip(call)
	if err != nil {
		return x.fail(ctx)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode == http.StatusOK && strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream") {
		return x.pour(ctx, response.Body)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBody))
	switch said := gjson.GetBytes(body, "error"); {
	case err != nil || len(body) == 0 && response.StatusCode == http.StatusOK:
		return x.fail(ctx)
	case response.StatusCode == http.StatusOK:
		send(x.caller, http.StatusOK, body)
		return usageIn(body)
	case said.Type == gjson.String && response.StatusCode == http.StatusNotFound: // mlx-lm says 404 to any request that it cannot use.
		refuse(x.caller, http.StatusBadRequest, errors.New(said.Str))
	case said.Type == gjson.String:
		refuse(x.caller, response.StatusCode, errors.New(said.Str))
	default:
		send(x.caller, response.StatusCode, body)
	}
	return Usage{Failed: 1}
}

func (x exchange) fail(ctx context.Context) Usage {
	if !x.left() {
		refuse(x.caller, http.StatusBadGateway, x.cause(ctx))
	}
	return Usage{Failed: 1}
}

// cause says why the server gave no whole answer.
func (x exchange) cause(ctx context.Context) error {
	if errors.Is(context.Cause(ctx), errHung) {
		return hint.With(fmt.Errorf("%w: it has sent nothing for %s", errHung, x.options.Limits.Silence), x.options.Remedy)
	}
	// A server's death is known a moment after its connections close.
	for range 5 {
		if _, err := x.options.Upstream(); err != nil {
			return err
		}
		time.Sleep(50 * time.Millisecond)
	}
	return hint.With(errors.New("the model server is down, or stopped before its answer was whole"), x.options.Remedy)
}

// pour passes on each line of a stream as it comes. Half a line waits for its
// other half, so that an error can follow whatever has been sent.
func (x exchange) pour(ctx context.Context, stream io.Reader) (usage Usage) {
	x.caller.Header().Set("Content-Type", "text/event-stream")
	x.caller.Header().Set("Cache-Control", "no-cache")
	finished := false
	pending := make([]byte, 0, 4096)
	for chunk := make([]byte, 4096); len(pending) < maxBody; {
		n, err := stream.Read(chunk)
		if x.watchdog != nil {
			x.watchdog.Stop() // A caller that is slow to read is no fault of the server's.
		}
		whole := 0
		if last := bytes.LastIndexByte(chunk[:n], '\n'); last >= 0 {
			whole = len(pending) + last + 1
		}
		if pending = append(pending, chunk[:n]...); err != nil && isLast(pending) {
			whole = len(pending)
		}
		finished = finished || isLast(pending[:whole])
		if found := usageIn(pending[:whole]); found != (Usage{}) {
			usage = found
		}
		if whole > 0 && !x.write(pending[:whole]) {
			return usage // Closing the stream is what stops the server.
		}
		if pending = append(pending[:0], pending[whole:]...); err != nil {
			break
		}
		x.awaitMore()
	}
	if !finished && !x.left() {
		x.write(fmt.Appendf(nil, "\ndata: %s\n\n", encode(failure(x.cause(ctx)))))
		usage.Failed = 1
	}
	return usage
}

func (x exchange) awaitMore() {
	x.meter.expect(time.Now())
	if x.watchdog != nil {
		x.watchdog.Reset(x.options.Limits.Silence)
	}
}

// write reports whether the caller is still there.
func (x exchange) write(lines []byte) bool {
	controller := http.NewResponseController(x.caller)
	_ = controller.SetWriteDeadline(time.Now().Add(callerTimeout))
	defer func() { _ = controller.SetWriteDeadline(time.Time{}) }()
	_, err := x.caller.Write(lines)
	return err == nil && controller.Flush() == nil && !x.left()
}

// isLast reports whether these lines end a stream as it should end, or with an error of its own.
func isLast(lines []byte) bool {
	for line := range bytes.Lines(lines) {
		data := bytes.TrimSpace(bytes.TrimPrefix(line, []byte("data:")))
		if string(data) == "[DONE]" || bytes.HasPrefix(data, []byte(`{"error"`)) || gjson.GetBytes(data, "choices.0.finish_reason").Str != "" {
			return true
		}
	}
	return false
}
