package manifest

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/tidwall/gjson"
)

// Params are a model's settings, as JSON strings or numbers. The server gets them all as environment variables.
type Params map[string]json.RawMessage

const (
	contextParam     = "MLX_OPENCODE_CONTEXT"
	outputParam      = "MLX_OPENCODE_OUTPUT"
	silenceParam     = "MLX_OPENCODE_CHUNK_TIMEOUT" // in milliseconds
	temperatureParam = "MLX_NAV_PILOT_TEMPERATURE"
	topPParam        = "MLX_NAV_PILOT_TOP_P"
)

// Limits is how a model is to be used.
type Limits struct {
	// Context and Output are in tokens. The context holds the answer too.
	Context, Output int

	// Temperature and TopP are nil where the caller decides.
	Temperature, TopP *float64

	// Silence is how long the server may send nothing before it counts as hung.
	Silence time.Duration
}

// Limits fills in cautious values for what is not set.
func (p Params) Limits() Limits {
	limits := Limits{Context: 32768, Temperature: p.number(temperatureParam), TopP: p.number(topPParam), Silence: 5 * time.Minute}
	if tokens := p.number(contextParam); tokens != nil {
		limits.Context = int(*tokens)
	}
	limits.Output = limits.Context / 4
	if tokens := p.number(outputParam); tokens != nil {
		limits.Output = int(*tokens)
	}
	if millis := p.number(silenceParam); millis != nil && *millis > 0 {
		limits.Silence = time.Duration(*millis) * time.Millisecond
	}
	return limits
}

// Environ returns the parameters as NAME=value, sorted.
func (p Params) Environ() (environ []string) {
	for _, name := range slices.Sorted(maps.Keys(p)) {
		environ = append(environ, name+"="+p.text(name))
	}
	return environ
}

func (p Params) text(name string) string { return gjson.ParseBytes(p[name]).String() }

func (p Params) number(name string) *float64 {
	number, err := strconv.ParseFloat(strings.TrimSpace(p.text(name)), 64)
	if err != nil {
		return nil
	}
	return &number
}

func (p Params) check() error {
	ranges := map[string]struct{ low, high float64 }{
		contextParam: {16, 1 << 24}, outputParam: {1, 1 << 24}, silenceParam: {0, 24 * 3600e3}, temperatureParam: {0, 2}, topPParam: {0, 1},
	}
	for _, name := range slices.Sorted(maps.Keys(p)) {
		rest, ok := strings.CutPrefix(name, "MLX_")
		if !ok || rest == "" || strings.Trim(rest, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") != "" {
			return fmt.Errorf("the parameter %.60q is outside MLX_*", name)
		}
		if strings.ContainsFunc(p.text(name), unicode.IsControl) {
			return fmt.Errorf("%s holds control characters", name)
		}
		within, known := ranges[name]
		if n := p.number(name); known && p.text(name) != "" && (n == nil || !(*n >= within.low && *n <= within.high)) { // so that NaN fails too
			return fmt.Errorf("%s must be a number from %.0f to %.0f", name, within.low, within.high)
		}
	}
	if limits := p.Limits(); limits.Output >= limits.Context {
		return fmt.Errorf("%s leaves no room for a prompt in %s", outputParam, contextParam)
	}
	return nil
}
