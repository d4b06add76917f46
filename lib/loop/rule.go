package loop

import "slices"

// judge says what the last of the steps is part of.
func judge(steps []Step, limit Limit) Verdict {
	last := &steps[len(steps)-1]
	if last.Kind != Aside {
		steps = slices.DeleteFunc(slices.Clone(steps), func(s Step) bool { return s.Kind == Aside })
	}
	times := limit.sameResult()
	if stretch := standstill(steps, times); stretch != nil {
		return describe(stretch)
	}
	if stretch := nothingNew(steps, times); stretch != nil {
		return describe(stretch)
	}
	switch {
	case last.Outcome != Succeeded && failuresAlike(steps, last.same) >= times:
		return failureOf(last)
	case last.failedEdit() && failuresAlike(steps, last.sameTarget) >= (times+limit.anyResult())/2:
		return FailedEdit
	case inARow(steps) >= limit.anyResult():
		return Poll
	}
	return Progress
}

// standstill returns the shortest tail in which every step occurs so many
// times, or nil. That is a repeat, a cycle, or a few calls in shuffled order.
func standstill(steps []Step, times int) []Step {
	var (
		distinct = make([]*Step, 0, maxCycle)
		counts   [maxCycle]int
		complete int
	)
	for i := range slices.Backward(steps) {
		at := slices.IndexFunc(distinct, steps[i].same)
		if at < 0 {
			if at = len(distinct); at == maxCycle {
				return nil
			}
			distinct = append(distinct, &steps[i])
		}
		if counts[at]++; counts[at] == times {
			complete++
		}
		if complete == len(distinct) {
			return steps[i:]
		}
	}
	return nil
}

// nothingNew returns the tail in which no step is new, if the last step occurs so many times in it.
func nothingNew(steps []Step, times int) []Step {
	last := &steps[len(steps)-1]
	for i := len(steps) - 1; occursIn(steps[:i], steps[i].same); i-- {
		if last.same(&steps[i]) {
			if times--; times == 0 {
				return steps[i:]
			}
		}
	}
	return nil
}

// failuresAlike counts the steps that fail alike, back to the last step that may have changed something.
func failuresAlike(steps []Step, alike func(*Step) bool) (count int) {
	for i := range slices.Backward(steps) {
		if alike(&steps[i]) {
			count++
		} else if mayBeProgress(steps[:i], &steps[i]) {
			break
		}
	}
	return count
}

func mayBeProgress(earlier []Step, step *Step) bool {
	switch {
	case step.Outcome == Failed:
		return false
	case step.Kind == Look:
		// A second look that shows something else means that things are moving.
		return occursIn(earlier, func(s *Step) bool { return s.Gist == step.Gist && s.Result != step.Result }) &&
			!occursIn(earlier, step.same)
	}
	return step.Kind == Write || !occursIn(earlier, step.same)
}

func occursIn(steps []Step, match func(*Step) bool) bool {
	for i := range steps {
		if match(&steps[i]) {
			return true
		}
	}
	return false
}

// inARow counts how many times in a row the last call was made.
func inARow(steps []Step) (count int) {
	for _, step := range slices.Backward(steps) {
		if step.Call != steps[len(steps)-1].Call {
			break
		}
		count++
	}
	return count
}

// describe names a stretch of steps that stands still.
func describe(stretch []Step) Verdict {
	last := &stretch[len(stretch)-1]
	single := !occursIn(stretch, func(s *Step) bool { return !last.same(s) })
	edits := occursIn(stretch, func(s *Step) bool { return s.Kind == Write })
	slow := single && !within(waitingGap, stretch[len(stretch)-2].Time, last.Time)
	switch {
	case !edits && (slow || occursIn(stretch, func(s *Step) bool { return s.Kind == Wait })):
		return Waiting
	case single && last.Outcome != Succeeded:
		return failureOf(last)
	case single:
		return Repeat
	case occursIn(stretch, func(s *Step) bool { return s.Kind == Write && s.Outcome == Succeeded }):
		return Undo
	}
	return Cycle
}

func failureOf(step *Step) Verdict {
	switch {
	case step.failedEdit():
		return FailedEdit
	case step.Kind == Wait:
		return Waiting
	}
	return Failure
}
