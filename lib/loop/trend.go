package loop

import "slices"

// steady has a bit for each place where a value is at most one off that of the last step in its series.
func steady(earlier []Step, series uint64, now *placed) (bits uint64) {
	for i := range slices.Backward(earlier) {
		if before := &earlier[i]; before.series() == series {
			for by := int64(-1); by <= 1; by++ {
				guess := now.hashes(by)
				bits |= before.Values.same(&guess)
			}
			break
		}
	}
	return bits
}

// settle gives the latest steps of a series one result if, over so many of them, all that differs is noise.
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
	for _, step := range series[1:times] {
		moved |= ^last.Values.same(&step.Values)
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
	noisy, serials := mostlyIDs(series)|returning(series), ^uint64(0)
	for _, step := range series[:len(series)-1] {
		serials &= step.Classes.Serials
		if failing {
			noisy |= step.Classes.Jobs
		}
	}
	return noisy | serials
}

func mostlyIDs(series []*Step) (bits uint64) {
	for i := range places {
		ids := 0
		for _, step := range series {
			ids += int(step.Classes.IDs >> i & 1)
		}
		if 2*ids >= len(series) {
			bits |= 1 << i
		}
	}
	return bits
}

// returning has a bit for each gauge that has left a value and come back to it.
func returning(series []*Step) (bits uint64) {
	for i, step := range series {
		var left uint64
		for _, earlier := range series[i+1:] {
			same := step.Values.same(&earlier.Values)
			bits, left = bits|same&left&step.Classes.Gauges, left|^same
		}
	}
	return bits
}
