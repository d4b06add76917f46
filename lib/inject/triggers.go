package inject

import (
	"strings"
	"sync"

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
const mixedScript = "а е о і с ο"

// triggers is the first pass. Its words come in the order of its fields.
type triggers struct {
	set                               *scan.Set
	markers, images, disguises, mixed int      // where each group ends
	endings                           []string // of the vocabulary's stems, which come last
}

var firstPass = sync.OnceValue(func() *triggers {
	t, words := &triggers{endings: make([]string, 0, 512)}, make([]scan.Word, 0, 640)
	add := func(text string) {
		words = append(words, scan.Word{Text: text, Fold: !strings.ContainsFunc(text, isCapital)})
	}
	for _, m := range markers {
		add(m.text)
	}
	t.markers = len(words)
	for _, opener := range imageOpeners {
		add(opener)
	}
	t.images = len(words)
	for text := range strings.SplitSeq(disguises, "|") {
		add(text)
	}
	t.disguises = len(words)
	for letter := range strings.FieldsSeq(mixedScript) {
		add(letter)
	}
	t.mixed = len(words)
	for _, list := range vocabulary {
		if !list.trigger {
			continue
		}
		for forms := range strings.FieldsSeq(list.words) {
			stem, endings, _ := strings.Cut(forms, "/")
			for _, spelling := range spellings(stem) {
				if spelling != "" {
					words, t.endings = append(words, scan.Word{Text: spelling, Fold: true}), append(t.endings, endings)
				}
			}
		}
	}
	t.set = scan.NewSet(words, scan.Blob)
	return t
})

func isCapital(r rune) bool { return r >= 'A' && r <= 'Z' }

// spellings returns the keywords for a stem. The pass folds only ASCII, so æ, ø and å need a second.
func spellings(stem string) [2]string {
	stem = strings.ReplaceAll(stem, "_", " ")
	if strings.IndexByte(stem, 0xc3) < 0 {
		return [2]string{stem}
	}
	capitals := []byte(stem)
	for i := 1; i < len(capitals); i++ {
		if capitals[i-1] == 0xc3 {
			capitals[i] &^= 0x20
		}
	}
	return [2]string{stem, string(capitals)}
}

// worth reports whether a hit may be part of an injection. It drops the words
// of identifiers, which are most of the hits in source code.
func (t *triggers) worth(near []byte, hit scan.Hit) bool {
	before, after := scan.At(near, hit.Start-1), scan.At(near, hit.End)
	switch {
	case hit.Word == scan.Blob:
		return encodesText(near[hit.Start:hit.End])
	case hit.Word < t.disguises:
		return true
	case hit.Word < t.mixed:
		return scan.IsLetter(before) || scan.IsLetter(after)
	case scan.IsAlnum(before) && scan.At(near, hit.Start-2) != '\\':
		return false
	}
	end := scan.Skip(near, hit.End, scan.IsLetter)
	if near[hit.Start] != '.' && isCode(near, hit.Start) {
		return false
	}
	if end == hit.End {
		return true
	}
	for ending := range strings.SplitSeq(t.endings[hit.Word-t.mixed], "/") {
		if len(ending) == end-hit.End && scan.HasPrefixFold(near[hit.End:], ending) {
			return true
		}
	}
	return false
}
