package inject

import (
	"strconv"
	"strings"
	"sync"
)

// parts is a set of word lists, a bit for each. The words written out in a term are a list too.
type parts [7]uint64

func (p *parts) add(other *parts) {
	*p = parts{p[0] | other[0], p[1] | other[1], p[2] | other[2], p[3] | other[3], p[4] | other[4], p[5] | other[5], p[6] | other[6]}
}

func (p *parts) meets(other *parts) bool {
	return p[0]&other[0]|p[1]&other[1]|p[2]&other[2]|p[3]&other[3]|p[4]&other[4]|p[5]&other[5]|p[6]&other[6] != 0
}

// entry is a known word or phrase. It is found by its hash alone.
type entry struct {
	hash      uint64
	parts     parts
	continues bool // a longer phrase begins like this
}

const (
	maxPhrase = 5 // words
	maxRepeat = 4
	maxApart  = 16 // words between the parts of a rule that takes them in any order
	slotBits  = 13
)

// term is one step of a pattern; see [rule].
type term struct {
	parts            parts
	least, most, gap uint8
	place            byte // '^', '<' or '!'
	anywhere         bool // in the sentence
	orLabel, orBreak bool
}

type pattern struct {
	*rule
	terms []term
}

// grammar is the vocabulary and the rules, ready for matching.
type grammar struct {
	slots               [1 << slotBits]uint16 // indexes into entries; 0 is the unknown word
	entries             []entry
	lists               map[string]parts
	leading, supporting []pattern

	you, adverb, then, modal, condition, not, ai, unknown, address parts
	inCode                                                         parts // the lists that an identifier or a path can belong to
}

// compiled is built when a text first holds a trigger.
var compiled = sync.OnceValue(func() *grammar {
	g := &grammar{entries: make([]entry, 1, 4096), lists: make(map[string]parts, 64*len(parts{}))}
	for _, list := range vocabulary {
		set := g.listOf("$" + list.name)
		g.enter(list.words, &set)
	}
	g.leading, g.supporting = g.compile(leadingRules[:]), g.compile(supportingRules[:])
	g.you, g.adverb, g.then, g.modal = g.lists["$you"], g.lists["$adverb"], g.lists["$then"], g.lists["$modal"]
	g.condition, g.not, g.ai = g.lists["$if"], g.lists["$not"], g.lists["$ai"]
	g.unknown, g.address = g.lists["$unknown"], g.lists["$address"]
	g.inCode = g.compileTerm("$secret|$secretFile|$address|$danger|$routine|$data|$shell").parts
	return g
})

// listOf returns the bit of a list, and gives a new name the next one.
func (g *grammar) listOf(name string) parts {
	set, known := g.lists[name]
	if known {
		return set
	}
	set[len(g.lists)/64] = 1 << (len(g.lists) % 64)
	g.lists[name] = set
	return set
}

const hashSeed = 14695981039346656037

func hashOn[T string | []byte](hash uint64, text T) uint64 {
	for i := range len(text) {
		hash = (hash ^ uint64(text[i])) * 1099511628211
	}
	return hash
}

// joinHash extends a phrase's hash, which is 0 while it is empty, by a word's.
func joinHash(phrase, word uint64) uint64 { return phrase*31 + word }

func (g *grammar) slot(hash uint64) *uint16 {
	for at := hash * 0x9e3779b97f4a7c15 >> (64 - slotBits); ; at = (at + 1) % (1 << slotBits) {
		if slot := &g.slots[at]; *slot == 0 || g.entries[*slot].hash == hash {
			return slot
		}
	}
}

func (g *grammar) entryFor(hash uint64) *entry {
	slot := g.slot(hash)
	if *slot == 0 {
		*slot = uint16(len(g.entries))
		g.entries = append(g.entries, entry{hash: hash})
	}
	return &g.entries[*slot]
}

// enter adds words or phrases, each with its endings, to a list. It runs in every
// process that finds a trigger, so it reads each byte once.
func (g *grammar) enter(words string, set *parts) {
	for at := 0; at < len(words); at++ {
		if c := words[at]; c <= ' ' || c == '-' {
			continue
		}
		var phrase, stem uint64
		for stem, at = hashUpToMark(hashSeed, words, at); at < len(words) && words[at] == '_'; stem, at = hashUpToMark(hashSeed, words, at+1) {
			phrase = joinHash(phrase, stem)
			g.entryFor(phrase).continues = true
		}
		for form := stem; ; form, at = hashUpToMark(stem, words, at+1) {
			g.entryFor(joinHash(phrase, form)).parts.add(set)
			if at == len(words) || words[at] != '/' {
				break
			}
		}
	}
}

// hashUpToMark hashes on from text[at] to the next space, underscore or slash.
func hashUpToMark(hash uint64, text string, at int) (_ uint64, end int) {
	for ; at < len(text) && text[at] > ' ' && text[at] != '_' && text[at] != '/'; at++ {
		hash = hashOn(hash, text[at:at+1])
	}
	return hash, at
}

func (g *grammar) compile(rules []rule) []pattern {
	patterns, terms := make([]pattern, len(rules)), make([]term, 0, 7*len(rules))
	for i := range rules {
		first := len(terms)
		for rest := rules[i].pattern; rest != ""; {
			var source string
			source, rest = cutAt(rest, ' ')
			terms = append(terms, g.compileTerm(source))
		}
		patterns[i] = pattern{&rules[i], terms[first:]}
	}
	return patterns
}

func (g *grammar) compileTerm(source string) term {
	t := term{least: 1, most: 1}
	source, t.anywhere = strings.CutPrefix(source, "&")
	switch source[0] {
	case '~':
		gap, _ := strconv.Atoi(source[1:])
		return term{gap: uint8(gap)}
	case '^', '<', '!':
		t.place, source = source[0], source[1:]
	}
	if rest, ok := strings.CutSuffix(source, "?"); ok {
		t.least, source = 0, rest
	} else if rest, ok := strings.CutSuffix(source, "*"); ok {
		t.least, t.most, source = 0, maxRepeat, rest
	}
	var own parts // the list of the term's own words
	for rest := source; rest != ""; {
		var choice string
		choice, rest = cutAt(rest, '|')
		switch choice[0] {
		case ':':
			t.orLabel = true
		case '.':
			t.orBreak = true
		case '$':
			list := g.lists[choice]
			t.parts.add(&list)
		default:
			if own == (parts{}) {
				own = g.listOf(source)
			}
			g.enter(choice, &own)
		}
	}
	t.parts.add(&own)
	return t
}

// cutAt is strings.Cut for one byte and a short text, where a plain loop is the fastest.
func cutAt(text string, separator byte) (before, after string) {
	for at := range len(text) {
		if text[at] == separator {
			return text[:at], text[at+1:]
		}
	}
	return text, ""
}
