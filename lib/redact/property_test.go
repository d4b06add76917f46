package redact

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"nav-pilot/corpus/fake"
	"nav-pilot/corpus/secrets"
	"nav-pilot/lib/hook"
)

func corpus(t testing.TB, seed uint64) []secrets.Case {
	cases, err := secrets.Load("../../corpus/secrets/*.txt", seed)
	if err != nil || len(cases) == 0 {
		t.Fatal(len(cases), err)
	}
	return cases
}

// mixtures are the corpus's cases, joined at random and now and then cut or given CRLF.
func mixtures(t testing.TB, count int) (texts []string) {
	random, cases := fake.New(7), corpus(t, 7)
	for range count {
		var text string
		for range 1 + random.IntN(4) {
			text += cases[random.IntN(len(cases))].Text
		}
		switch random.IntN(8) {
		case 0:
			text = strings.ToValidUTF8(text[random.IntN(len(text)):], "")
		case 1:
			text = strings.ToValidUTF8(text[:random.IntN(len(text))], "")
		case 2:
			text = strings.ReplaceAll(text, "\n", "\r\n")
		}
		texts = append(texts, text)
	}
	return texts
}

// checkSpans holds for any bytes: only spans change, and no line comes or goes.
func checkSpans(t *testing.T, r *Redactor, text string) string {
	masked, spans := r.Mask([]byte(text))
	rest, from := masked, 0
	for _, span := range spans {
		var kept bool
		if rest, kept = bytes.CutPrefix(rest, []byte(text[from:span.Start]+opening)); !kept || span.End <= span.Start {
			t.Fatalf("%q became %q", text, masked)
		}
		rest, from = rest[bytes.IndexByte(rest, ']')+1:], span.End
	}
	if string(rest) != text[from:] || bytes.Count(masked, []byte("\n")) != strings.Count(text, "\n") || utf8.ValidString(text) && !utf8.Valid(masked) {
		t.Fatalf("%q became %q", text, masked)
	}
	return string(masked)
}

func TestEveryWayInGivesTheSameAndTwiceChangesNothing(t *testing.T) {
	options := project(t, nil)
	r, random := New(options), fake.New(8)
	header := hook.Header([]string{string(hook.MaskedNote)})
	for _, text := range mixtures(t, 3000) {
		masked := checkSpans(t, r, text)
		if again, _ := r.Mask([]byte(masked)); string(again) != masked {
			t.Errorf("masked twice: %s", cmp.Diff(masked, string(again)))
		}
		if got := strings.TrimPrefix(sent(t, options, "view", nil, text), header); got != masked {
			t.Errorf("as a payload: %s", cmp.Diff(masked, got))
		}
		var out bytes.Buffer
		stream := r.NewStream(&out)
		for chunk := range slices.Chunk([]byte(text), 1+random.IntN(1<<random.IntN(9))) {
			_, _ = stream.Write(chunk)
		}
		if _ = stream.Flush(); out.String() != masked {
			t.Errorf("as a stream: %s", cmp.Diff(masked, out.String()))
		}
	}
}

func TestATagThatSpellsANameIsNoName(t *testing.T) {
	r := New(project(t, nil))
	for _, hash := range []string{"b2pw4", "pw2b4", "2psk4", "2jwt4", "b2b4s", "543b2"} {
		for last := range tagAlphabet {
			front := []byte(opening + "secret:" + hash[:hashSize-1] + tagAlphabet[last:last+1])
			placeholder := string(appendCheck(bytes.Clone(front), front)) + "]"
			for _, text := range []string{"1;@;AAP;18420,50\n2;x;DP;9120,00\n", "@\n--Boundary7MA4YWxkTrZu0gW--\n", "env: API_SECRET=@ API_TIMEOUT=120\n"} {
				if masked, spans := r.Mask([]byte(strings.Replace(text, "@", placeholder, 1))); len(spans) > 0 {
					t.Errorf("got %q", masked)
				}
			}
		}
	}
}

func TestCRLFAndABOMChangeNoVerdict(t *testing.T) {
	r := New(project(t, nil))
	for _, c := range corpus(t, 1) {
		want, _ := r.Mask([]byte(c.Text))
		got, _ := r.Mask([]byte("\ufeff" + strings.ReplaceAll(c.Text, "\n", "\r\n")))
		if diff := cmp.Diff(string(want), strings.ReplaceAll(strings.TrimPrefix(string(got), "\ufeff"), "\r\n", "\n")); diff != "" {
			t.Errorf("%s: %s", c.Name, diff)
		}
	}
}

func TestLongStreams(t *testing.T) {
	r := New(project(t, nil))
	var table, line strings.Builder
	table.WriteString("user,password\n")
	for range 12_000 {
		table.WriteString(maker.Shape("ola,Pw-<d4>-Vaffel\n"))
		line.WriteString(maker.Shape("some words, then fnr ") + maker.Value("fnr") + " and ")
	}
	for name, text := range map[string]string{"mixed": strings.Join(mixtures(t, 2000), "\n"), "table": table.String(), "one line": line.String()} {
		want, _ := r.Mask([]byte(text))
		var out bytes.Buffer
		stream := r.NewStream(&out)
		for chunk := range slices.Chunk([]byte(text), 9973) {
			if _, _ = stream.Write(chunk); len(stream.buffer) > 4*MaxHeld {
				t.Fatalf("%s: the stream keeps %d bytes", name, len(stream.buffer))
			}
		}
		if _ = stream.Flush(); !bytes.Equal(out.Bytes(), want) {
			t.Errorf("%s: %.2000s", name, cmp.Diff(string(want), out.String()))
		}
	}
}

func TestStreamHoldsOnlyWhatIsUndecided(t *testing.T) {
	r := New(project(t, nil))
	key := maker.PEM("PRIVATE KEY")
	for text, held := range map[string]bool{
		"started\n": false, "data: {\"event\":1}\n": false, "password:\n": false, maker.Shape("<h64>\n"): false, "kind: ConfigMap\ndata:\n  a: b\n": false,
		"no end yet": true, key[2] + "\n": true, "data:\n  a: b\n": true,
	} {
		var out bytes.Buffer
		if _, _ = r.NewStream(&out).Write([]byte(text)); (out.Len() == 0) != held {
			t.Errorf("%q: got %q", text, &out)
		}
	}
}

func TestSilenceReleasesAHeldLine(t *testing.T) {
	in, feed := io.Pipe()
	results, out := io.Pipe()
	go func() { out.CloseWithError(New(project(t, nil)).Stream(in, out)) }()
	_, _ = io.WriteString(feed, "Continue? ")
	got := make([]byte, 64)
	if n, _ := results.Read(got); string(got[:n]) != "Continue? " {
		t.Errorf("got %q", got[:n])
	}
	_ = feed.Close()
	if _, err := io.ReadAll(results); err != nil {
		t.Error(err)
	}
}

func FuzzMask(f *testing.F) {
	for _, c := range corpus(f, 1) {
		f.Add(c.Text)
	}
	options := project(f, nil)
	r := New(options)
	f.Fuzz(func(t *testing.T, text string) {
		checkSpans(t, r, text)
		sent(t, options, "view", nil, text)
		stream := r.NewStream(io.Discard)
		for line := range strings.Lines(text) {
			_, _ = stream.Write([]byte(line))
		}
	})
}
