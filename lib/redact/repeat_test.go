package redact

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

func TestANamedValueIsMaskedWhereItStandsAlone(t *testing.T) {
	options, value := project(t, nil), maker.Shape("<a20>7Qz")
	far := strings.Repeat("more output\n", repeatReach/len("more output\n")+1)
	for name, tc := range map[string]struct {
		text                 string
		leftWhole, leftPiped int
	}{
		"after":             {"DB_PASSWORD=@\nunknown option '@'\nx@y\n", 0, 0},
		"before":            {"made @\nDB_PASSWORD=@\n", 0, 1},
		"out of reach":      {"@\n" + far + "DB_PASSWORD=@\n" + far + "@\n", 2, 2},
		"named again":       {strings.Repeat("DB_PASSWORD=@\n"+far[:len(far)/2]+"\n@\n", 20), 0, 0},
		"far into a stream": {strings.Repeat(far, 9) + "DB_PASSWORD=@\n" + far[:len(far)/2] + "\n@\n", 0, 0},
	} {
		text := strings.ReplaceAll(tc.text, "@", value)
		if got := strings.Count(sent(t, options, "view", nil, text), value); got != tc.leftWhole {
			t.Errorf("%s: a result keeps %d, want %d", name, got, tc.leftWhole)
		}
		for _, size := range []int{7, 5000, len(text)} {
			var out bytes.Buffer
			stream := New(options).NewStream(&out)
			for chunk := range slices.Chunk([]byte(text), size) {
				_, _ = stream.Write(chunk)
			}
			if _ = stream.Flush(); strings.Count(out.String(), value) != tc.leftPiped {
				t.Errorf("%s, in pieces of %d: a stream keeps %d, want %d", name, size, strings.Count(out.String(), value), tc.leftPiped)
			}
		}
	}
}

func TestARepeatIsNoPlainWordAndSplitsNoEscape(t *testing.T) {
	options, tail := project(t, nil), maker.Shape("<a20>7Qz")
	for text, kept := range map[string]string{
		"POSTGRES_PASSWORD=sommerfugl\nen sommerfugl\n":   "en sommerfugl\n",
		"password: XXH3_state_t*\nXXH3_state_t* state;\n": "XXH3_state_t* state;\n",
		"DB_PASSWORD=n" + tail + "\n" + tail:              "\n" + tail,
		"DB_PASSWORD=3c" + tail + "\n<" + tail:            "\n<" + tail, // which JSON spells \u003c
	} {
		if got := sent(t, options, "view", nil, text); !hasPlaceholder([]byte(got)) || !strings.HasSuffix(got, kept) {
			t.Errorf("%q became %q", text, got)
		}
	}
}
