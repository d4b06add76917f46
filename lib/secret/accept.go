package secret

import (
	"bytes"
	"slices"
	"strings"

	"nav-pilot/lib/field"
	"nav-pilot/lib/scan"
)

// accepts decides whether a value is the secret that its name promises. The
// weaker the name and the link, the more the value must look like one.
func (n name) accepts(text []byte, v value, how link, nameStart int) bool {
	if n.stem == "key" && scan.HasPrefixFold(text[max(nameStart-len("pragma "), 0):], "pragma ") {
		n.tier = tierPassword // SQLCipher's
	}
	p := pairing{
		name: n, value: v, how: how, text: text,
		before: text[:nameStart], label: text[min(nameStart, v.start):v.start],
		content: text[v.start:min(v.end, v.start+judged)], after: text[v.end:],
	}
	if p.tier == tierWeak && p.isUnmistakable() {
		return true
	} else if p.isTooShort() {
		return false
	}
	p.look = lookOf(p.content)
	return p.look != lookNone && p.fits() && !p.isLookAlike()
}

// isVariable reports whether the pair is NAME=value, as the environment and .env files have it.
func (p pairing) isVariable() bool { return p.shouted && p.how == linkTight && !p.value.wrapped }

// isUnmistakable reports whether the value can hardly be anything but a password, so that a weak name will do.
func (p pairing) isUnmistakable() bool {
	if p.stem == "key" && p.bare { // as network devices are given theirs
		return bytes.HasSuffix(p.content, []byte("!")) && isChosen(p.content) && isPasswordLike(p.content, nil)
	}
	return p.how != linkLoose && !p.value.code && p.mayHoldPassword() && isPasswordLike(p.content, nil) &&
		(p.stem != "key" || lookOf(p.content) == lookMixed)
}

func (p pairing) isTooShort() bool {
	if p.isVariable() && p.doubted && p.mayHoldPassword() {
		return len(p.content) < 10
	}
	isPlainWord := p.how == linkLoose && !scan.Has(p.content, scan.IsDigit) && !scan.Has(p.content[1:], scan.IsUpper)
	return len(p.content) < 16 && (p.tier == tierWeak || isPlainWord)
}

// fits reports whether the value's look is enough for this name and link.
func (p pairing) fits() bool {
	content, tied := p.content, p.how != linkLoose
	switch {
	case p.stem == "pin":
		return tied && !p.value.code && len(content) <= 8 && scan.All(content, scan.IsDigit)
	case p.shouted && p.value.quoted && p.look == lookRandom && len(content) >= 40 && !isOpaque(content):
		return oddness(content) >= 55 // drawn from all printable characters, as WordPress's keys and salts are
	case p.tier == tierWeak:
		isFlag := bytes.HasPrefix(p.label, []byte("--")) && p.stem != "sess"
		namesRecord := !p.doubted && !isFlag && (p.stem == "key" || p.stem == "sess" || p.stem == "sid" || p.stem == "login")
		isName := isResourceName(content) || isSlug(content) || namesRecord && isUUID(content)
		return p.look == lookRandom && isOpaque(content) && !isPublicKey(content) && !isName
	case bytes.IndexByte(content, ' ') >= 0:
		return p.acceptsPhrase()
	case scan.All(content, scan.IsDigit):
		return tied && (len(content) >= 16 || p.tier == tierPassword && (p.value.quoted || p.isVariable() || len(content) >= 6))
	case p.look == lookRandom:
		// A value that reads as a resource's name needs a name that leaves no doubt, or a length that no such name has.
		isSpecific := !p.bare || p.isVariable() || p.stem == "token" && len(content) >= 48
		certain := tied && (p.tier == tierPassword || !p.value.wrapped && isSpecific)
		return !isPublicKey(content) && (certain || !isResourceName(content)) &&
			(tied || p.tier == tierPassword || len(content) >= 12 && isOpaque(content))
	case p.look == lookMixed:
		return p.acceptsMixed()
	}
	return tied && !p.value.wrapped && p.acceptsWords()
}

// mayHoldPassword reports whether a weak name is enough for a value that can hardly be anything else.
func (n name) mayHoldPassword() bool {
	return !n.bare && (n.stem == "key" || strings.HasPrefix(n.stem, "pass"))
}

// isOpaque reports whether a value holds only what encodings of random bytes hold.
func isOpaque(value []byte) bool {
	return len(bytes.TrimLeftFunc(value, func(r rune) bool {
		return r < 0x80 && scan.IsBase64(byte(r)) || bytes.ContainsRune([]byte("-_=.~%:"), r)
	})) == 0
}

// isPublicKey knows how SSH's public keys, X.509's and certificates begin in base64.
func isPublicKey(value []byte) bool {
	for _, start := range [...]string{"AAAAB3Nza", "AAAAC3Nza", "AAAAE2Vj", "MIIBIjANBg", "MIICIjANBg", "MFkwEwYH", "MCowBQYD", "SHA256:", "pk_live_", "pk_test_", "age1"} {
		if bytes.HasPrefix(value, []byte(start)) {
			return true
		}
	}
	return len(value) == 56 && bytes.HasPrefix(value, []byte("RW")) // minisign and signify
}

func (p pairing) acceptsMixed() bool {
	content, v, how := p.content, p.value, p.how
	hasDigit := scan.Has(content, scan.IsDigit)
	if p.isVariable() {
		return len(content) >= 6 || p.tier == tierPassword
	}
	if isNumberedIdentifier(content) && (v.code && !v.quoted && how != linkTight || how == linkLoose && p.tier != tierPassword) {
		return false
	}
	// Without a digit, punctuation is more often syntax than a password.
	if !hasDigit && !isEmbellishedWord(content) || messageWords.Has(firstWord(content)) || p.stem == "auth" && p.bare && p.tier == tierToken && !isChosen(content) {
		return false
	}
	if how == linkLoose || v.wrapped {
		return hasDigit && p.acceptsLoosely()
	}
	if !v.quoted && how == linkSpaced && p.isAssignedInCode() {
		return false
	}
	if p.tier == tierPassword {
		return len(content) >= 4 && (v.quoted || !v.code || len(content) >= 7)
	}
	if !hasDigit && p.stem == "key" {
		return false
	}
	if p.bare && p.shouted && p.stem == "pass" {
		return false // a test runner's verdict
	}
	return len(content) >= 7 && (!p.bare || !isResourceName(content) || how == linkTight || p.stem == "pass" || scan.Has(content, scan.IsUpper))
}

// acceptsLoosely takes only what looks like a chosen password.
func (p pairing) acceptsLoosely() bool {
	content := p.content
	namesPassword := p.tier == tierPassword || p.stem == "pw" || p.stem == "auth" && p.shouted ||
		p.stem == "pass" && (!p.shouted || isPasswordLike(content, nil))
	return namesPassword && len(content) >= 7 && !scan.IsDigit(content[0]) && !bytes.ContainsAny(content, "()[]{}<>=/:,|") &&
		(!isResourceName(content) || isChosen(content)) && !isLabel(content)
}

// isAssignedInCode tells `token = next2` in a program from the same line in a config file.
func (p pairing) isAssignedInCode() bool {
	if p.bare && p.tier == tierToken && p.stem != "pass" && (p.value.code || !isPasswordLike(p.content, nil)) {
		return true
	}
	return p.value.code && !bytes.ContainsAny(p.content, "!@#%^-") && !isChosen(p.content)
}

// isNumberedIdentifier reports whether a value reads as a compiler's or bundler's name: mergeConfig2, _req$body2.
func isNumberedIdentifier(content []byte) bool {
	start, end := longestRun(content, scan.IsDigit)
	plain := slices.Concat(content[:start], content[end:])
	return end-start == 1 && !scan.IsUpper(content[0]) && (scan.Has(plain, scan.IsUpper) || content[0] == '_') &&
		isWords(bytes.ReplaceAll(plain, []byte("$"), []byte("_")))
}

// isChosen reports whether a value has capitals, small letters and a number of
// some length, as password rules demand and the names of things do not.
func isChosen(content []byte) bool {
	start, end := longestRun(content, scan.IsDigit)
	return end-start >= 2 && scan.Has(content, scan.IsUpper) && scan.Has(content, scan.IsLower)
}

// isEmbellishedWord reports whether a value is letters and the marks that people add to passwords.
func isEmbellishedWord(content []byte) bool {
	// Rails names an action users#update, and GraphQL a type String!.
	if notValues.Has(bytes.TrimRight(content, "!")) || isWords(bytes.Replace(content, []byte("#"), []byte("_"), 1)) && !scan.Has(content, scan.IsUpper) {
		return false
	}
	return len(content) >= 7 && bytes.ContainsAny(content, "!@#$%^&*") && !bytes.ContainsAny(content, `()[]{}<>=/:,\|"'`)
}

// acceptsWords decides on a value that might as well be a variable or a label.
func (p pairing) acceptsWords() bool {
	content, v, next := p.content, p.value, scan.At(p.after, 0)
	if isLabel(content) || len(content) < 4 || p.tier == tierToken && len(content) < 8 {
		return false
	}
	isToken := p.tier == tierToken
	if p.stem == "pass" && !p.isVariable() && !gluedHeads.HasAny(p.label) && !bytes.Contains(p.label, []byte("storepass")) {
		return false // a pass over something
	}
	if p.isVariable() {
		// SORT_KEY=created_at names no secret.
		return (v.quoted || !v.code || p.how == linkTight && next != ',' && next != ')') &&
			(p.stem != "key" || keySorts.HasAny(p.label))
	}
	if isToken && (p.stem == "auth" || p.stem == "cred" || p.stem == "pass" || p.stem == "pw" || p.stem == "key" && !bytes.Contains(bytes.ToLower(p.label), []byte("api"))) {
		return false
	}
	if v.quoted && scan.IsUpper(content[0]) && !scan.Has(content[1:], scan.IsUpper) && scan.All(content, func(c byte) bool { return scan.IsLetter(c) || c >= 0x80 }) {
		return false // a label in some language
	}
	if v.quoted {
		if isToken && (p.bare || scan.IsDigit(content[1])) && scan.IsUpper(content[0]) && scan.All(content, scan.IsAlnum) && !literalWords.HasAny(content) {
			return false // the name of a type
		}
		// A lexer's token and a Kubernetes secret's name are words too.
		return !isToken || secretWords.HasAny(content) || literalWords.HasAny(content) || !p.bare && p.stem != "token" && !p.shouted && !isResourceName(content)
	}
	return p.isSetting()
}

// isSetting decides on words without quotes: only the layout of a config file makes them a value.
func (p pairing) isSetting() bool {
	content, how, isToken := p.content, p.how, p.tier == tierToken
	lead, next := scan.At(p.before, len(p.before)-1), scan.At(p.after, 0)
	indented := len(p.before) >= 2 && lead == '\t' || bytes.HasSuffix(p.before, []byte("  "))
	isJumble := len(content) >= 8 && scan.All(content, scan.IsAlnum) && oddness(content) >= 30
	isIdentifier := bytes.IndexByte(content, '-') < 0 &&
		(bytes.IndexByte(content, '_') >= 0 || scan.Has(content, scan.IsUpper) && !isJumble || secretWords.HasAny(content))
	endsLine := len(bytes.TrimSpace(p.after[:min(len(p.after), judged)])) == 0
	inList := next == '&' || next == ';' && scan.At(p.after, 1) != 0 ||
		lead == ';' || lead == '&'
	switch {
	case !isToken && scan.At(p.text, p.value.start-1) == '>' && next == '<' && how != linkLoose:
		return true
	case p.stem == "token" && p.bare && !inList && !secretWords.HasAny(content) && !literalWords.HasAny(content) && next == ' ':
		return false // a parser's
	case isToken && p.bare && how != linkTight, isToken && how != linkTight && isResourceName(content) && !literalWords.HasAny(content):
		return false
	case how == linkTight:
		return inList || next == '<' || !p.value.code && !proseWords.Has(content) && (!isIdentifier || !indented && scan.Has(content, scan.IsLower) && !secretWords.HasAny(content))
	case how == linkSpaced:
		return endsLine && !indented && !isIdentifier && standsFirst(p.text, len(p.before)) && !bytes.HasPrefix(p.label, []byte("self."))
	}
	return endsLine && !isIdentifier && !proseWords.Has(content) && standsFirst(p.text, len(p.before))
}

func standsFirst(text []byte, nameStart int) bool {
	at, _ := field.Indent(text)
	return nameStart <= at+1 || string(text[at:nameStart]) == "export "
}

// literalWords give away that words are somebody's idea of a secret.
var literalWords = field.List{Words: "my super very top fake real hemmelig hemmeleg"}

// isLabel reports whether a value names a secret rather than being one: "password", "X-Auth-Token", DB_PASSWORD.
func isLabel(content []byte) bool {
	var last []byte
	names := false
	for word := range field.Words(content) {
		if literalWords.Has(word) {
			return false
		}
		last, names = word, names || secretWords.Has(word)
	}
	isConstant := bytes.IndexByte(content, '_') > 0 && !scan.Has(content, scan.IsLower)
	return (names && (secretWords.Has(last) || describingTails.Has(last) || string(last) == "hash") || isConstant) && isWords(content)
}
