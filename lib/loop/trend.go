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
	if moved == 0 {
		return
	}
	for place := range places {
		if moved>>place&1 != 0 && !isNoisy(series, place, failing) {
			return
		}
	}
	for _, step := range series[1:times] {
		step.Result = last.Result
	}
	last.Settled = true
}

// isNoisy judges one place of a series, which has its latest step first.
func isNoisy(series []*Step, place int, failing bool) bool {
	count := func(steps []*Step, class func(*Classes) uint64) (count int) {
		for _, step := range steps {
			count += int(class(&step.Classes) >> place & 1)
		}
		return count
	}
	later := series[:len(series)-1]
	return 2*count(series, func(c *Classes) uint64 { return c.IDs }) >= len(series) ||
		count(later, func(c *Classes) uint64 { return c.Serials }) == len(later) ||
		failing && count(later, func(c *Classes) uint64 { return c.Jobs }) > 0 ||
		comesBack(series, place)
}

// comesBack reports whether a gauge has left a value and come back to it.
func comesBack(series []*Step, place int) bool {
	left := map[uint16]bool{}
	for i := len(series) - 2; i >= 0; i-- {
		before, now := series[i+1].Values.at(place), series[i].Values.at(place)
		if before != now {
			left[before] = true
		}
		if left[now] && series[i].Classes.Gauges>>place&1 != 0 {
			return true
		}
	}
	return false
}
