package secret

import (
	"testing"

	"nav-pilot/corpus/fake"
)

func TestEachLookAlikeSparesItsExample(t *testing.T) {
	maker := fake.New(4)
	for i, rule := range lookAlikes {
		example := maker.Shape(rule.example)
		if got := found(example); len(got) > 0 {
			t.Errorf("%s: found %q", example, got)
		}
		lookAlikes[i].is = func(pairing) bool { return false }
		if len(found(example)) == 0 {
			t.Errorf("%s stays without its rule too", example)
		}
		lookAlikes[i] = rule
	}
}
