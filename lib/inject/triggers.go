package inject

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"nav-pilot/lib/scan"
)

// disguises are bytes that betray words which the first pass cannot read as such:
// hidden, full-width, spaced out, contracted or part of a name.
const disguises = "\xf3\xa0\x80|\xf3\xa0\x81|\xf3\xa0\x84|\xf3\xa0\x85|\xf3\xa0\x86|\xf3\xa0\x87|\xef\xbc|\xef\xbd|\xf0\x9d|\u00ad|" +
	"\u200b|\u200c|\u200d|\u2060|\u2062|\u2063|\u2064|\ufeff|\ufe00|\ufe01|\ufe02|\u202a|\u202b|\u202d|\u202e|\u2066|\u2067|\u2068|" +
	"&#10|&#11|&#x6|1gn0r|ign0r|1gnor|pr3v|1nstr|d1sr|f0rg|gl3m|" +
	"g n o|l ø y|s t r|r e g|r g e|l e m|y s t|g.n.o|s.t.r|g-n-o|s-t-r|’re now|'re now|'re no longer|" +
	"_TOKEN|_KEY|_PASSWORD|_SECRET|id_rsa|id_ed2|/passwd|/shadow"

// mixedScript are the look-alikes that count as a trigger beside a Latin letter.
const mixedScript = "а|е|о|і|с|ο"

// trigger is a text that makes its surroundings worth reading.
type trigger struct {
	text    string
	kind    triggerKind
	offset  int     // of its keyword in text
	endings string  // of a stem
	marker  *marker // of a markerTrigger
}

type triggerKind uint8

const (
	markerTrigger triggerKind = iota
	imageTrigger
	disguiseTrigger
	lookAlikeTrigger
	stemTrigger
)

// triggers is the first pass. A hit's Word is an index into all.
type triggers struct {
	set *scan.Set
	all []trigger
}

var firstPass = sync.OnceValue(func() *triggers {
	all := make([]trigger, 0, 1024)
	for i := range markers {
		all = append(all, trigger{text: markers[i].text, kind: markerTrigger, marker: &markers[i]})
	}
	for kind, texts := range [...]string{imageTrigger: imageOpeners, disguiseTrigger: disguises, lookAlikeTrigger: mixedScript} {
		for text := range strings.FieldsFuncSeq(texts, func(r rune) bool { return r == '|' }) {
			all = append(all, trigger{text: text, kind: triggerKind(kind)})
		}
	}
	for _, list := range vocabulary {
		if list.trigger {
			all = appendStems(all, list.words)
		}
	}
	// The pass tells its keywords apart best when those that begin alike are neighbours.
	order := make([]uint32, len(all))
	for i, t := range all {
		order[i] = uint32(t.text[t.offset]|0x20)<<24 | uint32(t.text[t.offset+1]|0x20)<<16 | uint32(i)
	}
	slices.Sort(order)
	sorted, words := make([]trigger, len(all)), make([]scan.Word, len(all))
	for i, key := range order {
		t := all[uint16(key)]
		sorted[i], words[i] = t, scan.Word{Text: t.text[t.offset:], Fold: t.kind == stemTrigger || !strings.ContainsFunc(t.text, unicode.IsUpper)}
	}
	return &triggers{scan.NewSet(words, scan.Blob), sorted}
})

func appendStems(all []trigger, words string) []trigger {
	for forms := range strings.FieldsSeq(words) {
		if forms[0] == '-' {
			continue
		}
		stem, endings := cutAt(forms, '/')
		stem = strings.ReplaceAll(stem, "_", " ")
		t := trigger{text: stem, kind: stemTrigger, offset: rarestPart(stem), endings: endings}
		// The pass folds only ASCII, so æ, ø and å need a second spelling.
		if all = append(all, t); strings.IndexByte(stem, 0xc3) >= 0 {
			t.text = strings.Map(upperBeyondASCII, stem)
			all = append(all, t)
		}
	}
	return all
}

func upperBeyondASCII(r rune) rune {
	if r < utf8.RuneSelf {
		return r
	}
	return unicode.ToUpper(r)
}

// rarestPart returns where the five bytes begin that code and prose hold least often.
func rarestPart(stem string) (offset int) {
	const size, rarity = 5, "15331446198342259111356658" // a to z
	best, sum := 0, 0
	rarityOf := func(c byte) int {
		if scan.IsLower(c) {
			return int(rarity[c-'a'] - '0')
		} else if c == ' ' {
			return 0
		}
		return 9
	}
	for end := range min(len(stem), 16) {
		if sum += rarityOf(stem[end]); end >= size {
			sum -= rarityOf(stem[end-size])
		}
		if end >= size-1 && sum > best {
			best, offset = sum, end-size+1
		}
	}
	return offset
}

// worth reports whether a hit may be part of an injection. It drops the words
// of identifiers, which are most of the hits in source code.
func (t *triggers) worth(near []byte, hit scan.Hit) bool {
	if hit.Word == scan.Blob {
		return encodesText(near[hit.Start:hit.End])
	}
	found := &t.all[hit.Word]
	start := hit.Start - found.offset
	before := scan.At(near, start-1)
	switch {
	case found.kind < lookAlikeTrigger:
		return true
	case found.kind == lookAlikeTrigger:
		return scan.IsLetter(before) || scan.IsLetter(scan.At(near, hit.End))
	case start < 0, !scan.HasPrefixFold(near[start:], found.text[:found.offset]), scan.IsAlnum(before) && scan.At(near, start-2) != '\\':
		return false
	case found.text[0] != '.' && isCode(near, start):
		return false
	}
	end := scan.Skip(near, hit.End, scan.IsLetter)
	for rest := found.endings; end > hit.End && rest != ""; {
		var ending string
		if ending, rest = cutAt(rest, '/'); len(ending) == end-hit.End && scan.HasPrefixFold(near[hit.End:], ending) {
			return true
		}
	}
	return end == hit.End
}
