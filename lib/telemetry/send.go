package telemetry

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"nav-pilot/lib/config"
	"nav-pilot/lib/fetch"
	"nav-pilot/lib/version"
)

const (
	metricsPath = "/v1/metrics"
	patience    = 10 * time.Second
	maxAnswer   = 64 << 10
)

// Send passes the recorded measurements to the collector. After a failure they
// wait for the next call. Only one may run at a time.
func Send(ctx context.Context) error {
	dir, err := config.Dir()
	if err != nil || Collector() == "" {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	// The batch is moved aside, since commands go on recording. One that failed goes first.
	spool, batch := filepath.Join(dir, spoolName), filepath.Join(dir, spoolName+".sending")
	if err = sendBatch(ctx, batch); err == nil && os.Rename(spool, batch) == nil {
		err = sendBatch(ctx, batch)
	}
	return err
}

func sendBatch(ctx context.Context, path string) error {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if _, err := fetch.PostJSON(ctx, Collector()+metricsPath, export(content), maxAnswer); err != nil {
		return err
	}
	return os.Remove(path)
}

type object = map[string]any

// export returns a batch as OTLP's JSON. OpenTelemetry's own exporter links gRPC
// and protobuf, whose start-up every launch would pay for.
func export(batch []byte) []byte {
	points := map[string][]point{}
	for line := range bytes.Lines(batch) {
		var p point
		if json.Unmarshal(line, &p) == nil {
			points[p.Name] = append(points[p.Name], p)
		}
	}
	metrics := []object{}
	for _, m := range Metrics {
		if own := slices.DeleteFunc(points[m.Name], func(p point) bool { return len(p.Labels) != len(m.Labels) }); len(own) > 0 {
			metrics = append(metrics, m.encode(own))
		}
	}
	resource := attributes([]string{"service.name", "service.version", "device.id"}, []string{"nav-pilot", version.String(), DeviceID()})
	document, _ := json.Marshal(object{"resourceMetrics": []object{{
		"resource":     object{"attributes": resource},
		"scopeMetrics": []object{{"scope": object{"name": "nav-pilot"}, "metrics": metrics}},
	}}})
	return document
}

var timingBounds = []int64{10, 50, 150, 1000, 10_000, 60_000, 600_000, 3_600_000}

func (m *Metric) encode(points []point) object {
	const delta = 1 // Each point stands for itself, not for all since some start.
	data := make([]object, len(points))
	for i, p := range points {
		when := strconv.FormatInt(p.Time, 10)
		data[i] = object{"attributes": attributes(m.Labels, p.Labels), "startTimeUnixNano": when, "timeUnixNano": when}
		if m.Kind != Timing {
			data[i]["asInt"] = strconv.FormatInt(p.Value, 10)
			continue
		}
		buckets := make([]int, len(timingBounds)+1)
		bucket, _ := slices.BinarySearch(timingBounds, p.Value)
		buckets[bucket] = 1
		data[i]["count"], data[i]["sum"], data[i]["explicitBounds"], data[i]["bucketCounts"] = 1, p.Value, timingBounds, buckets
	}
	metric := object{"name": Prefix + m.Name}
	switch m.Kind {
	case Count:
		metric["sum"] = object{"dataPoints": data, "aggregationTemporality": delta, "isMonotonic": true}
	case Timing:
		metric["histogram"], metric["unit"] = object{"dataPoints": data, "aggregationTemporality": delta}, "ms"
	case Gauge:
		metric["gauge"] = object{"dataPoints": data}
	}
	return metric
}

func attributes(keys, values []string) []object {
	list := make([]object, len(keys))
	for i, key := range keys {
		list[i] = object{"key": key, "value": object{"stringValue": values[i]}}
	}
	return list
}
