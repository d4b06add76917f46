package scan

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

var testWords = []Word{
	{Text: "password", Fold: true}, {Text: "key", Fold: true}, {Text: "ghp_"}, {Text: "://"}, {Text: "8Q~"}, {Text: "nøkkel", Fold: true}, {Text: "<|im_"},
	{Text: "pw", Fold: true, Whole: true, Endings: "n nxyz"}, {Text: "token", Fold: true, Whole: true, Endings: "s"}, {Text: "cred", Whole: true, Endings: "s"},
}

var colour = regexp.MustCompile("\x1b\\[[0-9;:]*[mK]")

func texts() *rapid.Generator[string] {
	piece := rapid.SampledFrom([]string{
		"password", "PassWord", "pass\x1b[31mword", "Key", "ghp_", "GHP_", "pW", "Token", "cred", "creds", "s", "xyz", "://", "8Q~", "nøkkel", "<|im_", " 12345", "1234 ", "0123456789", "678", " 123456", "-",
		"abcdefghijklm", "Zm9v+/", "\n", "\r\n", "\\", "\\n", "n", "\"", " ", "\t", "å😀", "\x1b[0m", "%3D", strings.Repeat("x ", 3000),
	})
	return rapid.Custom(func(t *rapid.T) string { return strings.Join(rapid.SliceOfN(piece, 0, 40).Draw(t, "pieces"), "") })
}

// encodings returns the text as it is, and as two JSON writers would escape it.
func encodings(plain string) []*Text {
	quoted, _ := json.Marshal(plain)
	escaped := string(quoted[1 : len(quoted)-1])
	ascii := strings.NewReplacer("ø", `\u00f8`, "😀", `\ud83d\ude00`, "/", `\/`, "y", `\u0079`).Replace(escaped)
	return []*Text{{Raw: []byte(plain)}, {Raw: []byte(escaped), Encoding: JSON}, {Raw: []byte(ascii), Encoding: JSON}}
}

// slowHits is what Set.Hits promises, written the obvious way.
func slowHits(line []byte) (hits []Hit) {
	for at := range line {
		for i, word := range testWords {
			if !bytes.HasPrefix(line[at:], []byte(word.Text)) && (!word.Fold || !HasPrefixFold(line[at:], word.Text)) {
				continue
			}
			end := at + len(word.Text)
			if ending := string(line[end:Skip(line, end, IsLower)]); !word.Whole || ending == "" || slices.Contains(strings.Fields(word.Endings), ending) {
				hits = append(hits, Hit{i, at, end})
			}
		}
	}
	for kind, run := range map[int]*regexp.Regexp{Digits: digitRun, Blob: blobRun} {
		for _, m := range run.FindAllIndex(line, -1) {
			if kind == Blob && Has(line[m[0]:m[1]], IsUpper) || kind == Digits && slowDigits(At(line, m[0]-1), m[1]-m[0], line[m[1]:]) {
				hits = append(hits, Hit{kind, m[0], m[1]})
			}
		}
	}
	return sorted(hits)
}

func slowDigits(before byte, size int, after []byte) bool {
	if IsLetter(before) || before == '%' {
		return size >= 10 || !IsLetter(before) || !IsLetter(At(after, 0))
	}
	return size <= MaxDigits && (size == 5 || size >= 10 || nextGroup.Match(after))
}

var nextGroup = regexp.MustCompile(`^([^\x00-\x7f]|[ ./-]?[\\%]|[ ./-][0-9])`)

var digitRun, blobRun = regexp.MustCompile(`[0-9]{5,}`), regexp.MustCompile(`[A-Za-z0-9+/]{20,}`)

func sorted(hits []Hit) []Hit {
	slices.SortFunc(hits, func(a, b Hit) int { return (a.Start-b.Start)*100 + a.Word - b.Word })
	return hits
}

func TestSearchFindsWhatAPlainReadingFinds(t *testing.T) {
	set := NewSet(testWords, Digits, Blob)
	rapid.Check(t, func(t *rapid.T) {
		plain := texts().Draw(t, "text")
		var want []string
		for n, line := range strings.Split(colour.ReplaceAllString(plain, ""), "\n") {
			for _, h := range slowHits([]byte(line)) {
				want = append(want, fmt.Sprint(n+1, h, line[h.Start:h.End]))
			}
		}
		for _, text := range encodings(plain) {
			var got []string
			text.Search(0, len(text.Raw), &Search{Set: set, Visit: func(line *Line) bool {
				var hits []Hit
				set.Hits(line.Text, func(h Hit) { hits = append(hits, h) })
				for _, h := range sorted(hits) {
					span := line.Span(h.Start, h.End, nil)
					got = append(got, fmt.Sprint(line.Number(), h, string(colour.ReplaceAll(text.Slice(span.Start, span.End), nil))))
				}
				return true
			}})
			if diff := cmp.Diff(want, got); diff != "" {
				t.Fatalf("in %q: %s", text.Raw, diff)
			}
		}
	})
}

func TestLinesWalkBothWays(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plain := texts().Draw(t, "text")
		for _, text := range encodings(plain) {
			if got := string(text.Bytes()); got != plain {
				t.Fatalf("Bytes() = %q", got)
			}
			var above *Line
			for line := range text.Lines() {
				if prev := line.Prev(); above != nil && (!bytes.Equal(prev.Text, above.Text) || !bytes.Equal(above.Next().Text, line.Text)) {
					t.Fatalf("around %q in %q", line.Text, text.Raw)
				}
				above = text.LineAt(line.Start())
			}
		}
	})
}

func TestEachVisitSeesItsOwnLinesBelow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		search := &Search{Set: NewSet(testWords)}
		plain := strings.Repeat(texts().Draw(t, "text")+"\n", 4)
		for _, text := range append(encodings(plain), &Text{Raw: []byte("key\none")}, &Text{Raw: []byte("key\ntwo")}) {
			search.Visit = func(line *Line) bool {
				var below []*Line
				for next := line.Next(); next != nil && len(below) < keptBelow+2; next = next.Next() {
					below = append(below, next)
				}
				for _, got := range below {
					if line = text.LineAt(line.Following()); !bytes.Equal(got.Text, line.Text) {
						t.Fatalf("got %q, want %q", got.Text, line.Text)
					}
				}
				return true
			}
			text.Search(0, len(text.Raw), search)
		}
	})
}

func TestNestedSpanLeadsToTheOutermostText(t *testing.T) {
	text := &Text{Raw: []byte(`first\n\t{\"url\":\"a%3Dvalue%26b\"}`), Encoding: JSON}
	outer := text.LineAt(0).Next()
	inner := outer.Nested(9, 22, Percent).LineAt(0)
	span := inner.Span(2, 7, nil)
	if string(inner.Text) != "a=value&b" || string(text.Raw[span.Start:span.End]) != "value" {
		t.Errorf("line %q, span %q", inner.Text, text.Raw[span.Start:span.End])
	}
}

func TestWorthSeesOnlyPlainBytes(t *testing.T) {
	text := &Text{Raw: []byte(`a\nmy key\" b%20key x\u001b[1mkey`), Encoding: JSON}
	var seen []string
	text.Search(0, len(text.Raw), &Search{
		Set:   NewSet([]Word{{Text: "key", Fold: true}}),
		Worth: func(near []byte, h Hit) bool { seen = append(seen, fmt.Sprint(string(near), h.Start)); return false },
		Visit: func(*Line) bool { return true },
	})
	if diff := cmp.Diff([]string{`my key" b3`, "key x0"}, seen); diff != "" {
		t.Error(diff)
	}
}

func FuzzSearch(f *testing.F) {
	f.Add([]byte(`a\nkey\u001b[0m12345\ud83d\\%41`), uint8(1))
	set := NewSet(testWords, Digits, Blob)
	f.Fuzz(func(t *testing.T, raw []byte, encoding uint8) {
		text := &Text{Raw: raw, Encoding: Encoding(encoding % 3)}
		last := -1
		text.Search(0, len(raw), &Search{Set: set, Worth: func(near []byte, h Hit) bool { return len(near[h.Start:h.End]) > 0 }, Visit: func(line *Line) bool {
			if line.Start() <= last {
				t.Fatal("a line came twice or out of order")
			}
			last = line.Start()
			set.Hits(line.Text, func(h Hit) {
				if span := line.Span(h.Start, h.End, nil); span.Start < last || span.Start > span.End || span.End > len(raw) {
					t.Fatalf("span %v", span)
				}
			})
			return true
		}})
	})
}

// The pass skips the middle of a hash, and must not skip past its end.
func TestAWordRightAfterAHashIsFound(t *testing.T) {
	set := NewSet(testWords, Digits, Blob)
	for _, gap := range []string{"", "\xc4\xb1", "\xe4\xb8\xb0", "\xe1"} {
		for size := 32; size < 48; size++ {
			for from := range size {
				text := []byte(strings.Repeat("c", size) + gap + "passwordpassword")
				found := 0
				set.hits(text, from, len(text), func(h Hit) int {
					if h.Word == 0 {
						found++
					}
					return 0
				})
				if found != 2 {
					t.Fatalf("%q from %d: found %d words", text, from, found)
				}
			}
		}
	}
}

func TestOnlyAnAddedWordIsFoundInsideAHash(t *testing.T) {
	const hash = "abcdefabcdefabcdefabcdef0123456789fedcbafedcbaa8"
	set := NewSet([]Word{{Text: "8!"}}, Digits, Blob)
	hits := func() (found []string) {
		set.Hits([]byte(hash+"!?"), func(h Hit) { found = append(found, (hash + "!?")[h.Start:h.End]) })
		return found
	}
	if diff := cmp.Diff([]string{"8!"}, hits()); diff != "" {
		t.Error(diff)
	}
	for _, word := range []string{"aa8!?", "baa8!", "fedcbafedc"} {
		if set.Add(Word{Text: word}); !slices.Contains(hits(), word) {
			t.Errorf("got %q, without %q", hits(), word)
		}
	}
}
