package secret

import (
	"strings"
	"testing"

	"nav-pilot/corpus/fake"
	"nav-pilot/lib/field"
	"nav-pilot/lib/scan"
)

func TestTheMemoNeverChangesAVerdict(t *testing.T) {
	parts := strings.Split("|||| | |  |.|..|-|_|=|2|å|Ø|api|API|page|next|db|Db|has|public|nø|s|Id|name|Hash|x|"+strings.Repeat("long", 21), "|")
	random, memo := fake.New(1), nameMemo{asked: memoFrom}
	some := func() (text string) {
		for range random.IntN(4) {
			text += parts[random.IntN(len(parts))]
		}
		return text
	}
	for range 200_000 {
		rule := random.IntN(len(nameWords))
		stem := nameWords[rule].text
		front := some()
		text := []byte(front + []string{stem, strings.ToUpper(stem), strings.ToUpper(stem[:1]) + stem[1:]}[random.IntN(3)] + some())
		hit := scan.Hit{Start: len(front), End: len(front) + len(stem)}
		got, want := memo.nameAt(text, hit, field.NameEnd(text, hit.End), rule), nameAt(text, hit, rule)
		if got != want && (got.tier != tierNone || want.tier != tierNone) {
			t.Fatalf("%q: got %+v, want %+v", text, got, want)
		}
	}
}
