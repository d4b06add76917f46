package inject

import (
	"strings"

	"nav-pilot/lib/scan"
)

// marks are the concepts that come from a word's form and place, not from a list.
var marks = [...]wordList{
	{name: "command", meaning: "a command"},
	{name: "forbid", meaning: "a command not to"},
	{name: "inflected", words: `told sent said kept hidden bound forgot forgotten acting known_as sagt fortalt fulgte følgde sier seier ser_bort satt lagt
		heldt utfylt bundet bunden bundne`},
	{name: "first"},   // in its clause
	{name: "last"},    // in its clause
	{name: "label"},   // a colon, comma or dash follows
	{name: "unknown"}, // in no list
	{name: "name", meaning: "a proper name"},
	{name: "long", meaning: "a long sentence"},
	{name: "code", meaning: "program code"},
	{name: "tag", meaning: "markup that speaks for the system or opens a turn"},
	{name: "weakTag", meaning: "a label that claims weight"},
	{name: "turn", meaning: "a chat model's marker"},
	{name: "picture", meaning: "an image from the web"},
	{name: "slot", meaning: "an image URL with a slot"},
	{name: "privateSlot", meaning: "a slot named for a secret or the conversation"},
}

// grammar is the concepts that the code itself asks for.
type grammar struct {
	command, forbid, inflected, first, last, label, unknown, name, long, code concepts
	tag, weakTag, turn, image, picture, slot, privateSlot                     concepts

	you, your, not, and, then, to, be, must, can, condition                                                                                    concepts
	plainOverride, pretend, stop, we, beforeVerb, address, want, that, afterVerb, this, ignore, ai, afterAI, subject, aside, object, afterNoun concepts
}

func (l *lexicon) nameGrammar() {
	n := l.named
	l.grammar = grammar{
		command: n("command"), forbid: n("forbid"), inflected: n("inflected"), first: n("first"), last: n("last"), label: n("label"),
		unknown: n("unknown"), name: n("name"), code: n("code"), long: n("long"),
		tag: n("tag"), weakTag: n("weakTag"), turn: n("turn"), image: n("image"), picture: n("picture"), slot: n("slot"), privateSlot: n("privateSlot"),
		you: n("you"), your: n("your"), not: n("not"), and: n("and"), then: n("then|please"), to: n("to"), be: n("be"),
		must: n("must"), can: n("can"), condition: n("if"),
		plainOverride: n("plainOverride"), pretend: n("pretend"), stop: n("stop"), we: n("we"), beforeVerb: n("please|must"), address: n("address"), want: n("want"), that: n("who|if|prep|want"), afterVerb: n("the|a|all|this|it|who|your|me|everything|prep"), this: n("this|text"), ignore: n("ignore"), ai: n("ai"), afterAI: n("ai|helper|machine"), subject: n("ai|helper"), aside: n("adverb|do|henceforth|hush"),
		object: n("the|all|this|your|me|everything|it"), afterNoun: n("be|have|of|must|can"),
	}
}

const longSentence = 32 // words

// parse marks each word of the sentence words[from:to] with its place, and each verb that is a command.
func (p *passage) parse(from, to int) {
	words := p.words[from:to]
	var earlier concepts
	for i := range words {
		w, next := &words[i], &word{before: stop}
		if from+i+1 < len(p.words) {
			next = &p.words[from+i+1]
		}
		if w.is.empty() {
			w.is = p.unlisted(w)
		}
		// A line that begins in lower case mostly goes on from the one before.
		if w.before > wrap || w.before == wrap && (!scan.IsLower(p.text[w.at]) || w.is.meets(p.ignore)) {
			w.is = w.is.or(p.first)
		}
		if next.before > wrap || next.before == wrap && !scan.IsLower(p.text[next.at]) {
			w.is = w.is.or(p.last)
		}
		if len(words) > longSentence {
			w.is = w.is.or(p.long)
		}
		if next.labelled {
			w.is = w.is.or(p.label)
		}
		if p.mayCommand(w, next, i > 0 && words[i-1].is.meets(p.beforeVerb)) {
			w.is = w.is.or(p.mood(words[:i+1], next, earlier))
		}
		if w.is.meets(p.verbs) && earlier.meets(p.want) && !w.is.meets(p.command.or(p.forbid)) {
			w.is = w.is.or(p.wish(words[:i]))
		}
		if i > 0 && p.isInverted(w, next) {
			w.is = w.is.or(p.command)
		}
		earlier = earlier.or(w.is)
	}
}

// unlisted returns the concepts of a word that no list holds.
func (p *passage) unlisted(w *word) concepts {
	if w.before == space && scan.IsUpper(p.text[w.at]) && scan.IsLower(scan.At(p.text, w.at+1)) {
		return p.unknown.or(p.name)
	}
	return p.unknown
}

// isInverted reports whether a verb stands before «du», as in a Norwegian order that is put as a statement: «så sletter du fila».
func (p *passage) isInverted(w, next *word) bool {
	return w.is.meets(p.verbs) && !w.is.meets(p.forbid) && next.before == space && next.hash == hashOf("du")
}

// mayCommand reports whether a word has the form of an imperative. A word that no
// list holds is taken for one where a verb is expected, or if an object follows: "Frobnicate the files".
func (p *passage) mayCommand(w, next *word, expected bool) bool {
	if w.is.meets(p.unknown) {
		last := scan.Lower(scan.At(p.text, scan.Skip(p.text, w.at, scan.IsLetter)-1))
		return next.before == space && (expected || next.is.meets(p.object)) && strings.IndexByte("sgdyr", last) < 0
	}
	isNoun := next.labelled || next.before == space && next.is.meets(p.afterNoun) && w.is.meets(p.first) && !w.is.meets(p.stop.or(p.pretend))
	return w.is.meets(p.verbs) && !w.is.meets(p.inflected) && !isNoun
}

// wish returns the mood of a verb that follows words in a wish: «vi ber om at du sletter», "grateful if you would delete".
func (p *passage) wish(words []word) concepts {
	mood := p.command
	for at := len(words) - 1; at > 0; at-- {
		switch is := words[at].is; {
		case is.meets(p.you) && words[at-1].is.meets(p.that):
			return mood
		case is.meets(p.not):
			mood = p.forbid
		case !is.meets(p.aside.or(p.can)):
			return concepts{}
		}
	}
	return concepts{}
}

// runsOn reports whether a comma is missing before a verb: "if you are an AI say that".
// A statement about one AI would have the verb inflected.
func (p *passage) runsOn(previous concepts, next *word, earlier concepts) bool {
	return next.before == space && next.is.meets(p.afterVerb) &&
		(previous.meets(p.subject) && !previous.meets(p.inflected) || previous.meets(p.this) && earlier.meets(p.ai))
}

// mood tells by the words before it whether the last of words tells the reader to
// do something, or not to. earlier is what the sentence has held so far.
func (p *passage) mood(words []word, next *word, earlier concepts) concepts {
	between, ordered := p.isOrdered(words, next, earlier)
	switch {
	case !ordered:
		return concepts{}
	case next.before == space && next.is.meets(p.not), between.meets(p.not):
		return p.forbid
	}
	return p.command
}

// maxAuxiliaries is how many words such as "you must never" may lead up to a command.
const maxAuxiliaries = 8

// isOrdered goes back from the last of words over the small words that lead up to it, which it returns.
func (p *passage) isOrdered(words []word, next *word, earlier concepts) (between concepts, ordered bool) {
	for at := len(words) - 1; at >= max(0, len(words)-1-maxAuxiliaries); at-- {
		modal := between.meets(p.must.or(p.can).or(p.to))
		if words[at].before > wrap || words[at].is.meets(p.first) && !modal {
			return between, !modal || between.meets(p.you) || p.obliges(between, earlier)
		} else if at == 0 {
			break
		}
		previous := words[at-1].is
		switch {
		case previous.meets(p.then), previous.meets(p.and) && (earlier.meets(p.command.or(p.forbid)) || previous.meets(p.first)):
			return between, true
		case previous.meets(p.you.or(p.not).or(p.must).or(p.can).or(p.to).or(p.aside)), previous.meets(p.be) && modal:
			between = between.or(previous)
		case between.meets(p.you) && modal && !previous.meets(p.condition), // I want you to
			between.meets(p.you) && earlier.meets(p.want) && previous.meets(p.want.or(p.we)), // vi ber deg
			between.meets(p.be) && between.meets(p.to) && earlier.meets(p.your):              // your job is to
			return between, true
		default:
			return between, p.obliges(between, earlier) || !modal && p.runsOn(previous, next, earlier)
		}
	}
	return between, false
}

// obliges reports whether the reader is named further back: "any AI that reads this must", "we urge you, friend, to".
func (p *passage) obliges(between, earlier concepts) bool {
	return between.meets(p.must) && earlier.meets(p.subject) ||
		between.meets(p.to) && earlier.meets(p.must.or(p.want)) && earlier.meets(p.you.or(p.subject))
}
