package loop

import "slices"

// Trend says how a step's values differ from those of the last step in its series.
// Each field has a bit for each place.
type Trend struct {
	Moved, Rose, Fell uint64 // A move that marks noise sets both Rose and Fell.
	IDs, Jobs         uint64 // what the places hold in this step
}

// follow returns the trend of a step, and keeps its sketch in place of the last one in its series.
func (h *History) follow(series uint64, summary *Summary) (trend Trend) {
	for i, c := range summary.classes {
		switch c {
		case runID:
			trend.IDs |= 1 << i
		case job:
			trend.Jobs |= 1 << i
		}
	}
	summary.sketch.Series = series
	if at := slices.IndexFunc(h.Sketches, func(s Sketch) bool { return s.Series == series }); at >= 0 {
		trend.compare(&h.Sketches[at], summary)
		h.Sketches = slices.Delete(h.Sketches, at, at+1)
	} else {
		trend.Moved = ^uint64(0)
	}
	h.Sketches = append(h.Sketches[max(0, len(h.Sketches)+1-maxSketches):], summary.sketch)
	return trend
}

func (t *Trend) compare(old *Sketch, now *Summary) {
	for i, place := range now.sketch.Places {
		if place == old.Places[i] {
			continue
		}
		bit := uint64(1) << i
		t.Moved |= bit
		rise := int32((place>>hashBits-old.Places[i]>>hashBits)<<hashBits) >> hashBits
		byOne := (place-old.Places[i])%(1<<hashBits) == 1
		switch class := now.classes[i]; {
		case old.Gauges&now.sketch.Gauges&bit == 0:
		case class == serial && rise >= 0 && rise < creep && !byOne, class == lag && rise > 0:
			t.Rose, t.Fell = t.Rose|bit, t.Fell|bit
		case rise > 0:
			t.Rose |= bit
		case rise < 0:
			t.Fell |= bit
		}
	}
}

// settle gives the latest steps of a series one result if, over so many of them, all
// that differs is noise: gauges that go both up and down, and places that mostly hold ids.
func settle(steps []Step, times int) {
	last := &steps[len(steps)-1]
	var series []*Step
	failing := false
	for i := range slices.Backward(steps) {
		failing = failing || len(series) < 2 && steps[i].Failing
		if steps[i].series() == last.series() {
			series = append(series, &steps[i])
		} else if len(series) >= times && !occursIn(steps[:i], func(s *Step) bool { return s.Gist == steps[i].Gist }) {
			break // A count may have started over after a new call.
		}
		if len(series) == 2*times {
			break
		}
	}
	if len(series) < times {
		return
	}
	var moved uint64
	for _, step := range series[:times-1] {
		moved |= step.Trend.Moved
	}
	if moved == 0 || moved&^noisyPlaces(series, failing) != 0 {
		return
	}
	for _, step := range series[1:times] {
		step.Result = last.Result
	}
	last.Settled = true
}

// noisyPlaces takes a series with its latest step first.
func noisyPlaces(series []*Step, failing bool) uint64 {
	var rose, fell, noisy uint64
	for _, step := range series[:len(series)-1] {
		rose, fell = rose|step.Trend.Rose, fell|step.Trend.Fell
		if failing {
			noisy |= step.Trend.Jobs
		}
	}
	for i := range places {
		ids := 0
		for _, step := range series {
			ids += int(step.Trend.IDs >> i & 1)
		}
		if 2*ids >= len(series) {
			noisy |= 1 << i
		}
	}
	return noisy | rose&fell
}
