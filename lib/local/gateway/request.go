package gateway

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/hint"
)

const (
	maxBody = 32 << 20

	// mlx-lm drops the connection above this.
	maxTopLogprobs = 11
)

// request is a completion as the server is to get it.
type request struct {
	path  string
	probe bool

	body      []string // in pieces, so that a long conversation is not copied
	messages  gjson.Result
	stream    bool
	maxTokens int
}

func (g *Gateway) read(w http.ResponseWriter, r *http.Request) (_ request, status int, _ error) {
	controller := http.NewResponseController(w)
	_ = controller.SetReadDeadline(time.Now().Add(callerTimeout))
	var body strings.Builder
	body.Grow(int(min(max(r.ContentLength, 0), maxBody)))
	if _, err := io.Copy(&body, http.MaxBytesReader(w, r.Body, maxBody)); err != nil {
		return request{}, http.StatusRequestEntityTooLarge, errors.New("the request is cut short, or larger than 32 MiB")
	}
	_ = controller.SetReadDeadline(time.Time{})
	return g.rewrite(body.String())
}

// rewrite builds the request anew, field by field, so that a name which is
// repeated or spelled with escapes cannot mean one thing here and another to the server.
func (g *Gateway) rewrite(body string) (_ request, status int, _ error) {
	document := gjson.Parse(body)
	if !gjson.Valid(body) || !document.IsObject() {
		return request{}, http.StatusBadRequest, errors.New("the request is not a JSON object")
	}
	limits := g.options.Limits
	sampling := map[string]*float64{"temperature": limits.Temperature, "top_p": limits.TopP}
	r := request{maxTokens: limits.Output, body: []string{`{"model":` + string(encode(g.options.UpstreamModel))}}
	add := func(name, raw string) { r.body = append(r.body, ","+string(encode(name))+":", raw) }
	for key, value := range document.ForEach {
		switch name := key.Str; {
		case value.Type == gjson.Null: // mlx-lm fails on a null where it would take no field at all.
		case strings.EqualFold(name, "model"): // Ollama reads a name in any letter case.
			if !g.serves(value.String()) {
				return request{}, http.StatusNotFound, hint.With(fmt.Errorf("model not found: this server has only %s", g.options.Model),
					"name that one, or run: nav-pilot alpha local use KEY, then restart")
			}
		case name == "draft_model" || name == "adapters": // mlx-lm would load these too.
		case name == "max_tokens" || name == "max_completion_tokens":
			if asked := int(value.Int()); asked > 0 && (r.maxTokens == 0 || asked < r.maxTokens) {
				r.maxTokens = asked
			}
		case name == "top_logprobs" && !g.options.Session:
			add(name, strconv.FormatInt(min(value.Int(), maxTopLogprobs), 10))
		case g.options.Session && sampling[name] != nil:
		default:
			delete(sampling, name)
			add(name, value.Raw)
			r.note(name, value)
		}
	}
	for name, number := range sampling {
		if number != nil {
			add(name, strconv.FormatFloat(*number, 'f', -1, 64))
		}
	}
	if r.maxTokens > 0 {
		add("max_tokens", strconv.Itoa(r.maxTokens))
	}
	r.body = append(r.body, "}")
	return r, http.StatusOK, nil
}

func (r request) size() (bytes int64) {
	for _, piece := range r.body {
		bytes += int64(len(piece))
	}
	return bytes
}

func (r request) reader() (io.ReadCloser, error) {
	pieces := make([]io.Reader, len(r.body))
	for i, piece := range r.body {
		pieces[i] = strings.NewReader(piece)
	}
	return io.NopCloser(io.MultiReader(pieces...)), nil
}

func (r *request) note(name string, value gjson.Result) {
	switch name {
	case "messages":
		r.messages = value
	case "stream":
		r.stream = value.Bool()
	}
}

func (g *Gateway) serves(model string) bool {
	return g.options.Session || model == "" || model == "local" || model == g.options.UpstreamModel || strings.EqualFold(model, g.options.Model)
}

// grace is how long a healthy server may work in silence on the request. One that streams is never silent for long.
func (r request) grace() time.Duration {
	const perToken, perPromptByte = 200 * time.Millisecond, 2 * time.Millisecond
	if r.stream {
		return 0
	}
	return time.Duration(r.maxTokens)*perToken + time.Duration(r.size())*perPromptByte
}
