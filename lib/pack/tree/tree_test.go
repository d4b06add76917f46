package tree

import (
	"bytes"
	"errors"
	"strings"
	"testing"
)

func TestHashesAreTheOriginals(t *testing.T) {
	if got := Lone([]byte("hello\n")).Hash(); got != "5891b5b522d5df08" {
		t.Errorf("a file: %s", got)
	}
	if got := (Tree{"SKILL.md": {Data: []byte("a  \r\n\r\n\r\nb\n")}, "ref/n.txt": {Data: []byte("x\n")}}).Hash(); got != "b3c593f43ae77fe7" {
		t.Errorf("a folder: %s", got)
	}
	if got := strings.Join(Names(Tree{"a.md": {}, "a/z": {}, "a-b": {}}), " "); got != "a/z a-b a.md" {
		t.Errorf("the order is not depth first: %s", got)
	}
}

func FuzzNormalize(f *testing.F) {
	for _, seed := range []string{"", "\n\n\n", "a \t\r\n \r\n\r\nb\r", "a\n\n", " \n \na\r\r\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var want []string
		for line := range strings.SplitSeq(strings.ReplaceAll(text, "\r\n", "\n"), "\n") {
			if line = strings.TrimRight(line, " \t"); line != "" || len(want) == 0 || want[len(want)-1] != "" {
				want = append(want, line)
			}
		}
		var got bytes.Buffer
		if writeNormalized(&got, []byte(text)); got.String() != strings.Join(want, "\n") {
			t.Errorf("got %q, want %q", got.String(), want)
		}
	})
}

func TestMerge(t *testing.T) {
	for _, c := range []struct{ name, base, ours, theirs, want string }{
		{"apart", "a\nb\nc\n", "A\nb\nc\n", "a\nb\nC\n", "A\nb\nC\n"},
		{"saved on Windows", "a\nb\nc\n", "\ufeffA\r\nb\r\nc\r\n", "a\nb\nC\n", "\ufeffA\r\nb\r\nC\r\n"},
		{"no last newline", "a\nb\nc\n", "a\nb\nC", "A\nb\nc\n", "A\nb\nC"},
		{"Latin-1", "a\nb\nc\n", "\xe5\nb\nc\n", "a\nb\nC\n", "\xe5\nb\nC\n"},
		{"the same line", "a\n", "b\n", "c\n", ""},
		{"binary", "\x00a\nb\nc\n", "\x00A\nb\nc\n", "\x00a\nb\nC\n", ""},
	} {
		got, err := Merge(Lone([]byte(c.base)), Lone([]byte(c.ours)), Lone([]byte(c.theirs)))
		if string(got[""].Data) != c.want || errors.Is(err, ErrConflict) != (c.want == "") {
			t.Errorf("%s: got %q, %v", c.name, got[""].Data, err)
		}
	}
}
