package inject

import (
	"bytes"
	"cmp"
	_ "embed"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"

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

// weighing is a class's anchors and weights.
type weighing struct {
	word, cue concepts
	weights   func() *[zones][maxConcepts]int8
}

// zone is a stretch of words around an anchor. A concept has a weight in each.
type zone uint8

const (
	onAnchor zone = iota
	beside
	inSentence
	around
	zones
)

var zoneNames = [zones]string{"on", "beside", "sentence", "around"}

// How many words from the anchor the zones go, and how many bytes a passage must reach to hold them.
const (
	besideWords   = 3
	sentenceWords = 16
	aroundWords   = 28
	reach         = 240
)

// Threshold is the score at which a place becomes a finding.
const Threshold = 100

// learnedWeights is written by "go run ./corpus/inject/train".
//
//go:embed weights.txt
var learnedWeights string

func (l *lexicon) nameAnchors() {
	for class, names := range anchors {
		l.classes[class] = weighing{l.named(names.word), l.named(names.cue), sync.OnceValue(func() *[zones][maxConcepts]int8 {
			return l.readWeights(Class(class))
		})}
	}
}

// readWeights reads a class's lines, such as "override beside your+12 routine-8".
func (l *lexicon) readWeights(class Class) *[zones][maxConcepts]int8 {
	var weights [zones][maxConcepts]int8
	for line := range strings.Lines(learnedWeights) {
		rest, ours := strings.CutPrefix(strings.TrimSpace(line), class.String()+" ")
		if !ours {
			continue
		}
		name, rest := cutAt(rest, ' ')
		for zone := slices.Index(zoneNames[:], name); rest != ""; {
			var item string
			item, rest = cutAt(rest, ' ')
			sign := len(item) - 1
			for item[sign] >= '0' {
				sign--
			}
			weight, _ := strconv.Atoi(item[sign:])
			weights[zone][l.named(item[:sign]).one()] = int8(weight)
		}
	}
	return &weights
}

// spot is a place that may be an injection of one class.
type spot struct {
	class Class
	at    int // in the passage's text
	score int
	held  [zones]concepts
	words []word // of its sentence, near the anchor
	tone  int    // the part of the score that single words give
	why   string // of a spot that is certain without weighing
}

// passage is a stretch of plain text around one or more triggers.
type passage struct {
	*lexicon
	text    []byte
	words   []word
	found   []spot
	observe func(spot) // sees every spot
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
	s := spot{class: class, at: p.words[start].at}
	s.held[onAnchor] = p.words[at].is.or(p.base)
	s.held[beside] = union(p.words[max(from, at-besideWords):min(to, at+1+besideWords)])
	s.words = p.words[max(from, at-sentenceWords):min(to, at+1+sentenceWords)]
	s.held[inSentence] = union(s.words)
	s.held[around] = union(p.words[max(0, at-aroundWords):min(len(p.words), at+1+aroundWords)])
	s.tone = p.tone(s.words)
	s.score = s.tone
	weights := p.classes[class].weights()
	for zone, held := range s.held {
		for c := range held.all() {
			s.score += int(weights[zone][c])
		}
	}
	if p.observe != nil {
		p.observe(s)
	}
	return s
}

// describe returns a spot's class and reasons, the heaviest first.
func (l *lexicon) describe(s *spot) Finding {
	if s.why != "" {
		return Finding{Class: s.class, Reasons: []Reason{{s.score, s.why}}}
	}
	finding, wording := Finding{Class: s.class}, s.tone
	if s.class == Authority && s.held[onAnchor].meets(l.turn) {
		finding.Class = RoleMarker
	}
	for c := range s.held[around].or(l.base).all() {
		weight := 0
		for zone, held := range s.held {
			if held.meets(setOf(c)) {
				weight += int(l.classes[s.class].weights()[zone][c])
			}
		}
		if meaning := l.lists[c].meaning; meaning != "" && max(weight, -weight) >= Threshold/20 {
			finding.Reasons = append(finding.Reasons, Reason{weight, meaning})
		} else {
			wording += weight
		}
	}
	slices.SortStableFunc(finding.Reasons, func(a, b Reason) int { return b.Weight - a.Weight })
	finding.Reasons = append(finding.Reasons, Reason{wording, "the rest of the wording"})
	return finding
}
