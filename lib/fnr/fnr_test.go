package fnr

import (
	"strings"
	"testing"
	"time"

	"nav-pilot/corpus/fake"
	"nav-pilot/lib/scan"
)

var set = scan.NewSet(nil, scan.Digits)

func kinds(plain string, year int) (kinds string) {
	var found scan.Findings
	reader, text := NewReader(&found, time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC)), &scan.Text{Raw: []byte(plain)}
	text.Search(0, len(plain), &scan.Search{Set: set, Worth: Worth, Visit: func(line *scan.Line) bool {
		set.Hits(line.Text, func(hit scan.Hit) { reader.Read(line, hit) })
		return true
	}})
	for _, span := range found.Spans {
		kinds += span.Rule.Kind
	}
	return kinds
}

// write puts a number's digits in place of each # of a layout. A ~ skips one.
func write(layout, number string) string {
	return strings.Map(func(r rune) rune {
		if r == '#' || r == '~' {
			digit := rune(number[0])
			if number = number[1:]; r == '~' {
				return -1
			}
			return digit
		}
		return r
	}, strings.ReplaceAll(layout, "N", "###########"))
}

func TestWrittenForms(t *testing.T) {
	maker := fake.New(1)
	for layout, want := range map[string]string{
		"N": Kind, "vedtak_N.pdf": Kind, "/person/N/saker": Kind, "fnrN": Kind, "1,N,2": Kind, "0  N.0": Kind, "job failed for N": Kind,
		"se ###### #####.": Kind, "######-#####": Kind, "######\u00a0#####": Kind, "#########-##": Kind, "######-###-##": Kind,
		"fnr ##.##.## #####": Kind, "fødselsnummer: ## ## ## #####": Kind, "ident ######.#####": Kind, "ident ##.##.##\u00a0#####": Kind,
		"fnr: ~##########": Kind, "navn;personnr\nOla;~##########": Kind, "jobb,fnr\nsnekker,N": Kind, "/runs/1?fnr=N": Kind,

		"##.##.## #####": "", "######.#####": "", "~##########": "", "0.N": "", "N.25": "", "7N": "", "N7": "", "ab3fNc9": "", "0000-Na": "",
		"run_id=N": "", `"jobId": N`: "", "/actions/runs/N": "", "gh run view N": "", "size: N": "", "copied N bytes": "", "2*q + N*p": "",
		"state,build\nok,1\nok,N": "", "State  Run id\n-----  ------\nok     N": "",
	} {
		for range 50 {
			number := maker.Value("fnr")
			for strings.Contains(layout, "~") && number[0] != '0' {
				number = maker.Value("fnr")
			}
			if text := write(layout, number); kinds(text, 2027) != want {
				t.Errorf("%q: want %q", text, want)
				break
			}
		}
	}
}

func TestSorts(t *testing.T) {
	maker := fake.New(2)
	for _, tc := range []struct {
		addDay, addMonth, remainder, year int
		layout, want                      string
	}{
		{40, 0, 0, 2027, "N", Kind},
		{0, 40, 0, 2027, "N", HNumber},
		{40, 40, 0, 2027, "fnr N", ""},
		{0, 65, 0, 2027, "fnr N", ""},
		{40, 80, 0, 2027, "fnr N", ""},
		{0, 20, 0, 2027, "fnr N", ""},
		{0, 0, 3, 2031, "N", ""},
		{0, 0, 3, 2031, "D-nummer N", Kind},
		{0, 0, 1, 2031, "\"identer\": [\n  \"N\"", Kind},
		{0, 0, 2, 2032, "N", Kind},
		{0, 0, 4, 2032, "fnr N", ""},
	} {
		for range 50 {
			if text := write(tc.layout, maker.Identity(tc.addDay, tc.addMonth, tc.remainder)); kinds(text, tc.year) != tc.want {
				t.Errorf("%+v: %q", tc, text)
				break
			}
		}
	}
}

func TestLeapDay(t *testing.T) {
	if (&Number{2, 9, 0, 2, 0, 0}).sort() != personal || (&Number{2, 9, 0, 2, 0, 1}).sort() != invalid {
		t.Error("29 February is a date only when the year divides by four")
	}
}
