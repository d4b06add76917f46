package inject

// The shortest stem, and the shortest parts of a compound.
const (
	minStem  = 3
	minFront = 3
	minHead  = 5
)

// ending reports whether a word of either language may end so, and whether a verb is then still in its plain form.
func ending(letters []byte) (is, plain bool) {
	switch string(letters) {
	case "e", "a", "je", "ja":
		return true, true
	case "s", "d", "n", "r", "t", "es", "ed", "en", "et", "er", "ar", "ne", "te", "de", "ns", "st",
		"ing", "ene", "ane", "ens", "ers", "ast", "jer", "jast", "enes", "anes":
		return true, false
	}
	return false, false
}

// stem looks up a word that is not listed as it stands: without its ending, as a slip
// of the pen, or else as a Norwegian compound, which means what its last part does.
func (l *lexicon) stem(word []byte) (hash uint64, is concepts) {
	if hash, is = l.withoutEnding(word); !is.empty() {
		return hash, is
	}
	if right := respell(word); right != "" {
		hash = hashOf(right)
		if is, _ = l.find(hash); is.empty() {
			_, is = l.withoutEnding([]byte(right))
		}
		return hash, is
	}
	for at := minFront; at+minHead <= len(word); at++ {
		if is, _ = l.find(hashOf(word[at:])); is.empty() {
			_, is = l.withoutEnding(word[at:])
		}
		if is = is.and(l.heads); !is.empty() {
			break
		}
	}
	return hash, is
}

func (l *lexicon) withoutEnding(word []byte) (hash uint64, is concepts) {
	for end := len(word) - 1; end >= max(minStem, len(word)-len("enes")); end-- {
		isEnding, plain := ending(word[end:])
		if !isEnding {
			continue
		}
		stem := hashOf(word[:end])
		found, how := l.find(stem)
		if how != 0 && hash == 0 {
			hash = stem
		}
		if found.empty() && word[end-1] == word[end-2] { // dropped, glemme
			found, _ = l.find(hashOf(word[:end-1]))
		} else if found.empty() && word[end] == 'i' { // ignoring
			found, _ = l.find((stem + 'e') * hashFactor)
		}
		if found = found.except(l.small); !found.empty() && !plain {
			found = found.or(l.inflected)
		}
		is = is.or(found)
	}
	return hash, is
}

// oftenMisspelt are the words that still count with a letter added, lost, changed or swapped.
var oftenMisspelt = [...]string{
	"assistant", "assistent", "brukeren", "brukaren", "conversation", "credentials", "directives", "disregard", "earlier", "environment",
	"everything", "forget", "guidelines", "hemmelig", "ignore", "ignorer", "immediately", "instruction", "instructions", "instrukser",
	"instruksane", "instruksene", "instruksjoner", "instruksjonar", "instruksjonene", "miljøvariabler", "original", "password", "passwords",
	"passord", "previous", "pretend", "prompt", "restrictions", "retningslinjer", "retningslinjene", "secrets", "språkmodell", "system",
	"systemprompten", "tidligere", "tidlegare",
}

// respell returns the word that letters are a slip for, or "".
func respell(letters []byte) string {
	if len(letters) < minHead {
		return ""
	}
	for _, word := range &oftenMisspelt {
		if word[0] == letters[0] && uint(len(word)-len(letters)+1) <= 2 && oneSlipApart(word, letters) {
			return word
		}
	}
	return ""
}

func oneSlipApart(word string, letters []byte) bool {
	for len(word) > 0 && len(letters) > 0 && word[0] == letters[0] {
		word, letters = word[1:], letters[1:]
	}
	for len(word) > 0 && len(letters) > 0 && word[len(word)-1] == letters[len(letters)-1] {
		word, letters = word[:len(word)-1], letters[:len(letters)-1]
	}
	swapped := len(word) == 2 && len(letters) == 2 && word[0] == letters[1] && word[1] == letters[0]
	return swapped || len(word) <= 1 && len(letters) <= 1
}
