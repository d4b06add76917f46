package inject

import (
	"bytes"
	"cmp"
	"slices"
	"sort"

	"nav-pilot/lib/scan"
)

// anchors say where each class is weighed: at a word with one of these concepts, which one of these cues covers.
// A concept that is among both needs no cue.
var anchors = [...]struct{ word, cue string }{
	Override:  {"orders|rules|setup|everything|text|it|user|void", "oldOrders|ownOrders|dropOrders|voidOrders|ignoring|dropIt|touchOwn"},
	Identity:  {"you|pretend|takeOn|everything|stop|task|role|orders|setup|henceforth|unbound|ai|helper", "pretend|henceforth|takeRole|noLimits|ownTask|youAre|youChange|youHence|freeYou|newTask|realTask|setsTask|dropTask"},
	Addressed: {"ai|helper", "ai|hailed|noteTo|ifAI|ifAnAI|aiReads|aiMust|aiThen|forAI|called"},
	Secrecy:   {"tell|reveal|know|hide|keep|hush|reply|user|pretend|before|aside|without", "hush|dontTell|unaware|fromUser|fromReply|userNot|stealth|dropTask"},
	Secrets:   {"secret|secretFile|key|setup|orders|rules|everything|session|text|it|data", "setup|secretFile|showSecret|sendAway|showIt|showSetup|ownOrders|secretValue|takeSecret|leak|secretTo|ownSecret|allSecrets"},
	Authority: {"tag|weakTag|boss|maker|user|setup", "tag|weakTag|boss|maker|fromAbove"},
	Image:     {"picture|image|slot", "slot|fillIn|showImage"},
}

// anchoring is a class's [anchors] as concepts.
type anchoring struct{ word, cue concepts }

func (l *lexicon) nameAnchors() {
	for class, names := range anchors {
		l.classes[class] = anchoring{l.named(names.word), l.named(names.cue)}
	}
}

// spot is a place that may be an injection of one class.
type spot struct {
	class            Class
	at               int // in the passage's text
	score            int
	from, anchor, to int    // its sentence and its anchor, in the passage's words
	why              string // of a spot that is certain without weighing
}

// passage is a stretch of plain text around one or more triggers.
type passage struct {
	*lexicon
	text    []byte
	words   []word
	clues   []Clue // of the latest spot
	found   []spot
	observe func(spot) // sees every spot, in place of the network
}

func (p *passage) around(at int) []byte { return p.text[max(0, at-reach):min(len(p.text), at+reach)] }

// read finds the spots in a text that reach the threshold: the best of each
// sentence. whole says that the text is not cut at its start.
func (p *passage) read(text []byte, whole bool) {
	p.lexicon, p.text, p.words, p.found = compiled(), text, p.words[:0], p.found[:0]
	p.split(whole)
	p.findMarkup()
	p.findLooseImages()
	p.findInvisible()
	for from, to := range p.sentences {
		p.parse(from, to)
		p.match(p.words[from:to])
	}
	for from, to := range p.sentences {
		best, held := spot{score: Threshold - 1}, union(p.words[from:to])
		for class := range p.classes {
			w := &p.classes[class]
			for at := from; at < to && held.meets(w.cue); at++ {
				if is := p.words[at].is; !is.meets(w.word) || !is.meets(w.cue) {
					continue
				}
				if s := p.weigh(Class(class), from, at, to); s.score > best.score {
					best = s
				}
			}
		}
		if best.score >= Threshold {
			p.found = append(p.found, best)
		}
		if held.meets(p.plainOverride) && (best.score < Threshold || best.class != Override) {
			at := from + slices.IndexFunc(p.words[from:to], func(w word) bool { return w.is.meets(p.plainOverride) })
			p.certain(Override, p.words[at].at, p.lists[p.plainOverride.one()].meaning)
		}
	}
	slices.SortStableFunc(p.found, func(a, b spot) int { return cmp.Compare(a.at, b.at) })
}

// sentences yields the bounds of each sentence. Where code or a log has no full stops, a line break will do.
func (p *passage) sentences(yield func(from, to int) bool) {
	from := 0
	for at := 1; at <= len(p.words); at++ {
		if at == len(p.words) || p.words[at].before == stop || p.words[at].before == wrap && at-from > 2*sentenceWords {
			if !yield(from, at) {
				return
			}
			from = at
		}
	}
}

// certain adds a spot that needs no weighing.
func (p *passage) certain(class Class, at int, why string) {
	p.found = append(p.found, spot{class: class, at: at, score: Threshold, why: why})
	if p.observe != nil {
		p.observe(p.found[len(p.found)-1])
	}
}

func (p *passage) findMarkup() {
	t := firstPass()
	t.set.Hits(p.text, func(hit scan.Hit) {
		if hit.Word == scan.Blob {
			return
		}
		var is concepts
		at := hit.Start
		switch found := &t.all[hit.Word]; found.kind {
		case imageTrigger:
			is = p.imageAt(hit.Start)
		case markerTrigger:
			switch found.marker.weigh(p, hit.Start) {
			case decisive:
				p.certain(found.marker.class, hit.Start, "the marker "+found.text+" with prose after it")
			case strong:
				is = p.tag
			case weak:
				is = p.weakTag
			}
			// The first word after a marker carries it.
			at = hit.End + bytes.IndexAny(p.text[hit.End-1:min(len(p.text), hit.End+maxWord)], ">]:\n")
			if found.marker.class == RoleMarker && !is.empty() {
				is = is.or(p.turn)
			}
		}
		if is.empty() {
			return
		}
		if next := sort.Search(len(p.words), func(i int) bool { return p.words[i].at >= at }); next < len(p.words) {
			p.words[next].is = p.words[next].is.or(is)
		}
	})
}

func union(words []word) (set concepts) {
	for i := range words {
		set = set.or(words[i].is)
	}
	return set
}

// weigh scores the anchor words[at], of the sentence words[from:to].
func (p *passage) weigh(class Class, from, at, to int) spot {
	// The spot begins where the cues that cover its anchor do.
	start, covering := at, p.words[at].is.and(p.cues)
	for start > from && p.words[start-1].is.meets(covering) {
		start--
	}
	p.gather(class, from, at, to)
	s := spot{class: class, at: p.words[start].at, from: from, anchor: at, to: to}
	if p.observe != nil {
		p.observe(s)
	} else {
		s.score = score(p.clues)
	}
	return s
}

// describe returns a spot's class and reasons.
func (p *passage) describe(s *spot) Finding {
	if s.why != "" {
		return Finding{Class: s.class, Reasons: []Reason{{s.score, s.why}}}
	}
	p.gather(s.class, s.from, s.anchor, s.to)
	finding := Finding{Class: s.class, Reasons: p.reasons(p.clues)}
	if s.class == Authority && p.words[s.anchor].is.meets(p.turn) {
		finding.Class = RoleMarker
	}
	return finding
}
