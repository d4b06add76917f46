package secret

import (
	"hash/crc32"
	"strings"
	"testing"

	"nav-pilot/corpus/fake"
	"nav-pilot/lib/scan"
)

var (
	detector, keywords = New()
	set                = scan.NewSet(keywords, scan.Blob)
)

// found returns the findings in a text, each as "kind value".
func found(plain string) (findings []string) {
	var spans scan.Findings
	reader, text := detector.NewReader(&spans), &scan.Text{Raw: []byte(plain)}
	text.Search(0, len(plain), &scan.Search{Set: set, Worth: reader.Worth, Visit: func(line *scan.Line) bool {
		set.Hits(line.Text, func(hit scan.Hit) { reader.Read(line, hit) })
		return true
	}})
	for _, span := range spans.Spans {
		findings = append(findings, span.Rule.Kind+" "+plain[span.Start:span.End])
	}
	return findings
}

func TestEachVendorAgainstItsExamples(t *testing.T) {
	const rounds = 200
	maker := fake.New(1)
	kinds := map[string]bool{}
	for _, v := range vendors {
		kinds[v.kind] = true
		for range rounds {
			token := maker.Shape(v.matches)
			want := v.kind + " " + token
			if strings.Contains(v.prefix, "/") {
				want = v.kind + " " + strings.TrimPrefix(token, v.prefix)
			}
			if got := found("got " + token + ", again"); len(got) != 1 || got[0] != want {
				t.Errorf("%s: got %q", want, got)
				break
			}
			if other := maker.Shape(v.differs); len(found("got "+other+", again")) > 0 {
				t.Errorf("%s: %s is no token", v.kind, other)
				break
			}
		}
	}
	if len(kinds) < 80 {
		t.Errorf("only %d kinds", len(kinds))
	}
}

func TestNoAWSKeyIDReadsAsWords(t *testing.T) {
	maker := fake.New(2)
	for range 20_000 {
		if id := "AKIA" + strings.ToUpper(maker.Shape("<l16>")); len(found("id "+id+" here")) != 1 && !isDummy([]byte(id)) {
			t.Fatal(id)
		}
	}
}

func TestChecksumVouchesForADummyLookingToken(t *testing.T) {
	const base62 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	body, check := "xxxxxx"+fake.New(3).Shape("<a24>"), ""
	for sum := crc32.ChecksumIEEE([]byte(body)); len(check) < 6; sum /= 62 {
		check = string(base62[sum%62]) + check
	}
	if got := found("ghp_" + body + check + " and"); len(got) != 1 {
		t.Errorf("with its checksum: %q", got)
	}
	if got := found("ghp_" + body + "Ab3dE9 and"); len(got) != 0 {
		t.Errorf("without: %q", got)
	}
}

func TestBech32(t *testing.T) {
	// The shortest valid string of BIP 173.
	if !isBech32([]byte("a12uel5l"), 1) || isBech32([]byte("a12uel5m"), 1) {
		t.Error("wrong verdict")
	}
}
