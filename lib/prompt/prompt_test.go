package prompt

import (
	"errors"
	"io"
	"strings"
	"testing"
)

func typing(text string) *Asker { return &Asker{In: strings.NewReader(text), Out: io.Discard} }

var fruit = []Option{{Name: "apple"}, {Name: "pear"}, {Name: "plum"}}

func TestConfirm(t *testing.T) {
	for typed, want := range map[string]bool{"\n": false, "Y\r\n": true, "ja\n": true, "nei\n": false, "maybe\nyes\n": true} {
		if got, err := typing(typed).Confirm("Go on?", false); got != want || err != nil {
			t.Errorf("%q gave %v, %v", typed, got, err)
		}
	}
	if got, err := typing("").Confirm("Go on?", true); got || !errors.Is(err, ErrNoAnswer) {
		t.Errorf("the end of input gave %v, %v", got, err)
	}
}

func TestOne(t *testing.T) {
	for typed, want := range map[string]string{"\n": "pear", "1\n": "apple", "PLUM\t\n": "plum", "0\n4\nfig\n3\n": "plum"} {
		if got, err := typing(typed).One("Which?", fruit, "pear"); got != want || err != nil {
			t.Errorf("%q gave %q, %v", typed, got, err)
		}
	}
}

func TestMany(t *testing.T) {
	for typed, want := range map[string]string{
		"\n": "pear", "3, apple 1\n": "apple plum", "all\n": "apple pear plum", "none\n": "", "1 fig\n2 3\n": "pear plum",
	} {
		if got, err := typing(typed).Many("Which?", fruit, []string{"pear"}); strings.Join(got, " ") != want || err != nil {
			t.Errorf("%q gave %q, %v", typed, got, err)
		}
	}
}

func TestTypingAheadIsLeft(t *testing.T) {
	asker := typing("y\nfix the build")
	if _, err := asker.Confirm("Go on?", false); err != nil {
		t.Fatal(err)
	}
	if rest, _ := io.ReadAll(asker.In); string(rest) != "fix the build" {
		t.Errorf("left %q", rest)
	}
}
