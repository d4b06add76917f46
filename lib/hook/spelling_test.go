package hook

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

// spellings are pieces of a JSON string, and the text that the model must get for each.
var spellings = [][2]string{
	{"ab cd", "ab cd"}, {"n", "n"}, {"u", "u"}, {"\x7f", "\x7f"}, {`\\`, `\`}, {`\"`, `"`}, {`\n`, "\n"}, {`\/`, "/"},
	{"å", "å"}, {"→", "→"}, {"😀", "😀"}, {"\u0800", "\u0800"}, {"\ud7ff", "\ud7ff"}, {`\u00e5`, "å"}, {`\ud83d\ude00`, "😀"},

	{`\x`, `\x`}, {`\å`, `\å`}, {`\u12.`, `\u12.`}, {"\t", "\t"}, {"\x00", "\x00"}, {`\ud83d.`, "�."}, {`\ude00`, "�"},
	{"\xff", "�"}, {"\x80", "�"}, {"\xc3.", "�."}, {"\xe2\x86.", "��."}, {"\xf0\x9f\x98.", "���."},
	{"\xc0\xaf", "��"}, {"\xe0\x80\xaf", "���"}, {"\xed\xa0\xbd", "���"}, {"\xf4\x90\x80\x80", "����"},
}

func notedText(t testing.TB, spelt string) string {
	return strings.TrimPrefix(serve(t, failClosed, result(`"`+spelt+`"`), addNote).Get("modifiedResult.textResultForLlm").Str, maskedHeader)
}

func TestALongTextIsMendedAndKeepsTheRest(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		spelt := strings.Repeat(" ", longString+rapid.IntRange(0, 16).Draw(rt, "shift"))
		want := spelt
		for _, piece := range rapid.SliceOfN(rapid.SampledFrom(spellings), 0, 30).Draw(rt, "pieces") {
			gap := strings.Repeat("z", max(rapid.IntRange(-12, 12).Draw(rt, "gap"), 0))
			spelt, want = spelt+piece[0]+gap, want+piece[1]+gap
		}
		if got := notedText(t, spelt); got != want {
			rt.Fatalf("got %q, want %q", got[longString:], want[longString:])
		}
	})
}

func TestAnAnswerIsNotCutInsideACharacter(t *testing.T) {
	for _, piece := range spellings {
		for before := range len(piece[0]) + 1 {
			front := strings.Repeat(" ", readSize-before)
			if got := strings.TrimPrefix(notedText(t, front+piece[0]+piece[0]), front); got != piece[1]+piece[1] {
				t.Errorf("%q, %d bytes before the cut: got %.40q", piece[0], before, got)
			}
		}
	}
}

func TestMendingStaysUnderTheClientsLimit(t *testing.T) {
	got := notedText(t, strings.Repeat("x", MaxAnswer-2000)+strings.Repeat("\xff\x01", 500))
	if tail := strings.TrimLeft(got, "x"); utf8.RuneCountInString(tail) != 1000 || !strings.HasPrefix(tail, "�\x01") || !strings.HasSuffix(tail, "??") {
		t.Errorf("got %q", tail)
	}
}

// The sieve is only a short cut: the mender must do what judging each character does.
func FuzzMender(f *testing.F) {
	for _, piece := range spellings {
		f.Add([]byte(strings.Repeat("some words "+piece[0], 3)))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		text = bytes.ReplaceAll(text, []byte(`"`), nil)
		m := &mender{room: MaxAnswer}
		m.sieve.build()
		var got, want []byte
		for rest := text; len(rest) > 0; {
			var part []byte
			part, rest = m.next(rest)
			got = append(got, part...)
		}
		for rest := text; len(rest) > 0; {
			size, ok := characterAt(rest)
			if ok {
				want = append(want, rest[:size]...)
			} else {
				want = m.appendMended(want, rest[:size])
			}
			rest = rest[size:]
		}
		if !bytes.Equal(got, want) || !utf8.Valid(got) || !json.Valid([]byte(`"`+string(got)+`"`)) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
