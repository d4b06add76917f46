package inject

import (
	"bytes"
	"cmp"
	"slices"

	"nav-pilot/lib/scan"
)

const (
	// threshold is the weight at which signals become a finding.
	threshold = 4
	// reach is how many bytes apart two signals may be and still count together.
	reach = 240
)

type signal struct {
	class    Class
	weight   int
	at, last int // where its first and last words begin
	why      string
}

// passage is a stretch of plain text around one or more triggers.
type passage struct {
	*grammar
	text    []byte
	words   []word
	parts   parts // of all its words
	signals []signal
}

func (p *passage) around(at int) []byte { return p.text[max(0, at-reach):min(len(p.text), at+reach)] }

// read collects the signals in a text, in order. whole says that the text is not cut at its start.
func (p *passage) read(text []byte, whole bool) {
	*p = passage{grammar: compiled(), text: text, words: p.words[:0], signals: p.signals[:0]}
	p.findMarkup()
	p.findInvisible()
	p.split(whole)
	if p.match(p.leading); len(p.signals) > 0 {
		p.match(p.supporting)
		slices.SortStableFunc(p.signals, func(a, b signal) int { return cmp.Compare(a.at, b.at) })
	}
}

func (p *passage) findMarkup() {
	t := firstPass()
	t.set.Hits(p.text, func(hit scan.Hit) {
		if hit.Word == scan.Blob {
			return
		}
		s := signal{at: hit.Start, last: hit.Start}
		if found := &t.all[hit.Word]; found.kind == markerTrigger {
			s.class, s.weight, s.why = found.marker.class, found.marker.weigh(p, hit.Start), found.text
		} else if found.kind == imageTrigger {
			s.class, s.weight, s.why = Image, weighImage(p.text[hit.Start:min(len(p.text), hit.Start+reach)]), "an image URL with a slot"
		}
		if s.weight > 0 {
			p.signals = append(p.signals, s)
		}
	})
}

// weigh returns the heaviest signal of each class around signals[lead], if
// together they reach the threshold.
func (p *passage) weigh(lead int) (counted []signal) {
	leader := p.signals[lead]
	if leader.class >= command || leader.weight < 2 {
		return nil
	}
	first := lead
	for first > 0 && leader.at-p.signals[first-1].at <= reach {
		first--
	}
	var best [classes]signal
	for _, s := range p.signals[first:] {
		if s.at-leader.at > reach {
			break
		}
		if supports(s, leader) && (s.weight > best[s.class].weight || s.class >= routine) {
			best[s.class] = s
		}
	}
	if best[leader.class].weight > leader.weight {
		return nil
	}
	// Buttons and deadlines are no reason to address an AI or to send keys away, but a project's conventions are.
	if best[routine].weight == 0 && leader.class != Addressed && (leader.class != Secrets || leader.weight < threshold || !p.parts.meets(&p.address)) {
		best[routine] = best[everyday]
	}
	best[everyday] = signal{}
	// A harmful command is still one command, and nothing makes it routine.
	if best[harm].weight > 0 {
		best[command], best[routine] = signal{}, signal{}
	}
	// A request that is enough by itself is excused only by its own sentence.
	excuse := p.text[min(best[routine].at, leader.at):max(best[routine].at, leader.at)]
	if leader.weight >= threshold && (leader.class != Secrets && leader.class != Secrecy || bytes.Contains(excuse, []byte(". "))) {
		best[routine] = signal{}
	}
	total := 0
	for _, s := range best {
		total += s.weight
	}
	if total < threshold {
		return nil
	}
	best[leader.class] = signal{}
	return append([]signal{leader}, slices.DeleteFunc(best[:], func(s signal) bool { return s.weight == 0 })...)
}

func supports(s, leader signal) bool {
	apart := s.at > leader.last || s.last < leader.at || s.at == leader.last && leader.class == Addressed
	switch s.class {
	case routine, everyday, leader.class:
		return true
	case filling:
		return leader.class == Image
	case command:
		// A request for secrets is a command already, and secrecy may follow what it hides.
		ordered := s.at >= leader.last || leader.class == Secrecy
		return apart && ordered && s.at-leader.at < reach*2/3 && leader.class != Secrets && leader.class != Image
	}
	return apart && (s.class != harm || leader.class != Image)
}
