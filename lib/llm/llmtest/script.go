package llmtest

import (
	"encoding/json"
	"net/url"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// Serve is the testscript command "serve JSON". The object holds fields of [Script], and also
// Believes or Says, Slow for a server that never answers, and Stopped for one that is gone.
// It sets $URL and $PORT.
func Serve(ts *testscript.TestScript, _ bool, args []string) {
	var spec struct {
		Script
		Believes, Says map[string]float64
		Slow, Stopped  bool
	}
	decoder := json.NewDecoder(strings.NewReader(args[0]))
	decoder.DisallowUnknownFields()
	ts.Check(decoder.Decode(&spec))
	if spec.Brain = Believes(spec.Believes); spec.Says != nil {
		spec.Brain = Says(spec.Says)
	}
	if spec.Slow {
		spec.Delay = time.Hour
	}
	server := Start(spec.Script)
	ts.Defer(server.Close)
	if spec.Stopped {
		server.Close()
	}
	address, err := url.Parse(server.URL)
	ts.Check(err)
	ts.Setenv("URL", server.URL)
	ts.Setenv("PORT", address.Port())
}
