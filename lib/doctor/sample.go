package doctor

import (
	"math/rand/v2"
	"strings"

	"nav-pilot/lib/fnr"
	"nav-pilot/lib/wire"
)

// control is the harmless part of a sample, which must get through.
const control = "the build has finished"

// sample is a text with a made-up value of each kind that the settings mask.
type sample struct {
	text   string
	values []madeUp
}

type madeUp struct{ name, value string }

func newSample(s wire.Settings) sample {
	made := sample{text: control}
	if !s.NoSecrets {
		// With no vowel and no letter twice, it cannot pass for a document's example.
		letters := []byte("BCDFGHJKLMNPQRSTVWXZ234567")
		rand.Shuffle(len(letters), func(i, j int) { letters[i], letters[j] = letters[j], letters[i] })
		made.values = append(made.values, madeUp{"secret", "AKIA" + string(letters[:16])})
	}
	if !s.NoFnr {
		made.values = append(made.values, madeUp{"identity number", fnr.Unassigned()})
	}
	for _, v := range made.values {
		made.text += "\nfound " + v.value
	}
	return made
}

// String names the values, and never shows them.
func (s sample) String() string { return s.named(func(string) bool { return true }) }

// leaked names the values that are in the text, or returns "".
func (s sample) leaked(text string) string {
	return s.named(func(value string) bool { return strings.Contains(text, value) })
}

func (s sample) named(keep func(value string) bool) string {
	var names []string
	for _, v := range s.values {
		if keep(v.value) {
			names = append(names, "a made-up "+v.name)
		}
	}
	return strings.Join(names, " and ")
}
