package secret

import (
	"bytes"

	"nav-pilot/lib/field"
	"nav-pilot/lib/scan"
)

func (p pairing) acceptsPhrase() bool {
	gaps, tied := bytes.Count(p.content, []byte(" ")), p.how != linkLoose
	switch {
	case p.value.wrapped:
		return false
	case p.takesPhrases():
		return isPhrase(p.content, tied) && (tied || gaps > 1)
	}
	return p.stem == "secret" && p.value.quoted && tied && gaps > 1 && isPhrase(p.content, false)
}

func (n name) takesPhrases() bool {
	return n.tier == tierPassword || n.stem == "mnemonic" || n.stem == "psk" || n.stem == "hemmelig" || n.stem == "secret" && (n.shouted || !n.bare)
}

var (
	// These turn a phrase into a message or a description.
	messageWords = field.List{Words: "must should cannot can required optional invalid enter please wrong incorrect missing not no empty match least characters too short long weak common blank " +
		"failed error expired changed reset forgot confirm used use will if when string specify provide provided true false none " +
		"må skal kan ikke ikkje ugyldig feil påkrevd mangler skriv oppgi glemt gjenta bekreft tegn teikn minst"}

	// These do too, unless quotes say that the phrase is one value.
	proseWords = field.List{Words: "the a an of to for is are was be in on at with and or from by as it this that which has have you option options flag argument " +
		"parameter instead only en et ei er og eller til av på med som det den har fra frå ved"}
)

// isPhrase tells a passphrase from a sentence about one.
func isPhrase(content []byte, quoted bool) bool {
	words := 0
	for part := range bytes.FieldsSeq(content) {
		word := bytes.TrimRight(part, "!,")
		if words++; messageWords.Has(word) || secretWords.Has(word) && !literalWords.HasAny(content) || !quoted && proseWords.Has(word) {
			return false
		}
		if len(word) > 0 && bytes.ContainsAny(word[:1], "-+=(<[{|/#\\") && (!quoted || word[0] == '+') || !quoted && bytes.ContainsAny(part, `=(:/."'`) {
			return false
		}
	}
	return words >= 2 && words <= 24 && !bytes.ContainsAny(content[len(content)-1:], ".:? ") && content[0] != ' '
}

// phraseEnd returns where a passphrase without quotes ends, or 0. It must have the line to itself.
func phraseEnd(text []byte, v value, n name, nameStart int) int {
	if !n.takesPhrases() || scan.At(text, v.end) != ' ' || len(text)-v.start > judged {
		return 0
	}
	phrase, _, _ := bytes.Cut(text[v.start:], []byte(" #"))
	phrase, _, _ = bytes.Cut(phrase, []byte(" |"))
	enclosed := scan.At(text, v.start-1) == '>'
	if enclosed {
		phrase, _, _ = bytes.Cut(phrase, []byte("</"))
	}
	if bytes.HasSuffix(text[:v.start], []byte("[CDATA[")) {
		phrase, _, enclosed = bytes.Cut(phrase, []byte("]]>"))
	}
	// The quotes may be around the name too: Environment="NAME=one two three".
	if quote := scan.At(text, nameStart-1); field.IsQuote(quote) && text[v.start-1] == '=' && n.shouted {
		phrase, _, enclosed = bytes.Cut(phrase, []byte{quote})
	}
	phrase = bytes.TrimRight(phrase, " \t")
	first := text[v.start:v.end]
	enough := bytes.Count(phrase, []byte(" ")) >= 2 || n.shouted && scan.Has(phrase, scan.IsDigit)
	// A build tool or a logger may stand in front: [echo] db.password=one two three.
	behindTag := !n.bare && text[v.start-1] == '=' && bytes.HasSuffix(text[:nameStart], []byte("] "))
	if !enclosed && !behindTag && !standsFirst(text, nameStart) || !enough || bytes.Contains(phrase, []byte("  ")) || bytes.ContainsAny(phrase, ",;") ||
		!isWords(first) && len(first) > 8 || notValues.Has(first) || isDummy(phrase) || !isPhrase(phrase, enclosed) {
		return 0
	}
	return v.start + len(phrase)
}
