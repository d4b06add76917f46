package telemetry

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	metrics "go.opentelemetry.io/proto/otlp/metrics/v1"
	"google.golang.org/protobuf/encoding/protojson"
)

// The collector reads with OpenTelemetry's own types, which refuse an unknown field.
func TestTheCollectorGetsWhatTheDocsList(t *testing.T) {
	var rows []string
	down := true
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if down {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		body, _ := io.ReadAll(r.Body)
		var data metrics.MetricsData
		if err := protojson.Unmarshal(body, &data); err != nil || r.URL.Path != "/v1/metrics" {
			t.Errorf("%s: %v", r.URL.Path, err)
			return
		}
		for _, m := range data.ResourceMetrics[0].ScopeMetrics[0].Metrics {
			rows = append(rows, describe(t, m))
		}
	}))
	defer server.Close()
	t.Setenv("HOME", t.TempDir())
	t.Setenv("DO_NOT_TRACK", "")
	t.Setenv("NAV_PILOT_TELEMETRY_ENABLED", "")
	t.Setenv("NAV_PILOT_TELEMETRY_ENDPOINT", server.URL+"/v1/metrics")

	for i, m := range Metrics {
		m.Record(7, slices.Repeat([]string{"word"}, len(m.Labels))...)
		if i == 3 && Send(t.Context()) == nil {
			t.Error("a collector that is down gave no error")
		}
	}
	down = false
	for range 2 { // The second has nothing to send.
		if err := Send(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	page, err := os.ReadFile("../../docs/telemetry.md")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(regexp.MustCompile("(?m)^\\| `nav_pilot_[^|]*\\|[^|]*\\|[^|]*\\|").FindAllString(string(page), -1), rows); diff != "" {
		t.Errorf("docs/telemetry.md (-) and the collector (+):\n%s", diff)
	}
}

func describe(t *testing.T, m *metrics.Metric) string {
	kind, points := Gauge, m.GetGauge().GetDataPoints()
	if sum := m.GetSum(); sum != nil {
		kind, points = Count, sum.DataPoints
	} else if timing := m.GetHistogram(); timing != nil {
		p := timing.DataPoints[0]
		kind, points = Timing, []*metrics.NumberDataPoint{{Attributes: p.Attributes, Value: &metrics.NumberDataPoint_AsInt{AsInt: int64(p.GetSum())}}}
	}
	if points[0].GetAsInt() != 7 {
		t.Errorf("%s arrived as %v", m.Name, points[0])
	}
	var labels []string
	for _, attribute := range points[0].Attributes {
		labels = append(labels, attribute.Key)
	}
	return strings.ReplaceAll("| `"+m.Name+"` | "+string(kind)+" | "+strings.Join(labels, ", ")+" |", "|  |", "| |")
}

func TestOptedOut(t *testing.T) {
	for setting, want := range map[string]bool{
		"DO_NOT_TRACK=1": true, "DO_NOT_TRACK=True": true, "DO_NOT_TRACK=0": false, "DO_NOT_TRACK=": false,
		"NAV_PILOT_TELEMETRY_ENABLED=OFF": true, "NAV_PILOT_TELEMETRY_ENABLED=no\r": true, "NAV_PILOT_TELEMETRY_ENABLED=1": false,
	} {
		t.Setenv("DO_NOT_TRACK", "")
		t.Setenv("NAV_PILOT_TELEMETRY_ENABLED", "")
		name, value, _ := strings.Cut(setting, "=")
		if t.Setenv(name, value); OptedOut() != want {
			t.Errorf("%q: want %v", setting, want)
		}
	}
}

func TestLaunchesThatStartTogetherShareOneID(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	ids := make([]string, 20)
	var all sync.WaitGroup
	for i := range ids {
		all.Go(func() { ids[i] = DeviceID() })
	}
	all.Wait()
	if ids = slices.Compact(ids); len(ids) != 1 || ids[0] != DeviceID() {
		t.Errorf("got %v", ids)
	}
}
