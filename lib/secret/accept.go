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
		name: n, value: v, how: how,
		before: text[:nameStart], label: text[min(nameStart, v.start):v.start],
		content: text[v.start:min(v.end, v.start+judged)], after: text[v.end:],
	}
	if p.tier == tierWeak && p.isUnmistakable() {
		return true
	} else if p.isTooShort() {
		return false
	}
	p.look = lookOf(p.content)
	return p.look != lookNone && p.fits(text, nameStart) && !p.isLookAlike()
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
func (p pairing) fits(text []byte, nameStart int) bool {
	content, tied := p.content, p.how != linkLoose
	switch {
	case p.stem == "pin":
		return tied && !p.value.code && len(content) <= 8 && scan.All(content, scan.IsDigit)
	case p.tier == tierWeak:
		isFlag := bytes.HasPrefix(p.label, []byte("--")) && p.stem != "sess"
		namesRecord := !p.doubted && !isFlag && (p.stem == "key" || p.stem == "sess" || p.stem == "sid" || p.stem == "login")
		isName := isResourceName(content) || isSlug(content) || namesRecord && isUUID(content)
		return p.look == lookRandom && isOpaque(content) && !isPublicKey(content) && !isName
	case bytes.IndexByte(content, ' ') >= 0:
		return p.acceptsPhrase(content, p.value, p.how)
	case scan.All(content, scan.IsDigit):
		return tied && (len(content) >= 16 || p.tier == tierPassword && (p.value.quoted || p.isVariable() || len(content) >= 6))
	case p.look == lookRandom:
		// A value that reads as a resource's name needs a name that leaves no doubt, or a length that no such name has.
		isSpecific := !p.bare || p.isVariable() || p.stem == "token" && len(content) >= 48
		certain := tied && (p.tier == tierPassword || !p.value.wrapped && isSpecific)
		return !isPublicKey(content) && (certain || !isResourceName(content)) &&
			(tied || p.tier == tierPassword || len(content) >= 12 && isOpaque(content))
	case p.look == lookMixed:
		return p.acceptsMixed(content, p.value, p.how, p.isVariable())
	}
	return tied && !p.value.wrapped && p.acceptsWords(text, p.value, p.how, p.isVariable(), nameStart)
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

func (n name) acceptsMixed(content []byte, v value, how link, variable bool) bool {
	hasDigit := scan.Has(content, scan.IsDigit)
	if variable {
		return len(content) >= 6 || n.tier == tierPassword
	}
	if isNumberedIdentifier(content) && (v.code && !v.quoted && how != linkTight || how == linkLoose && n.tier != tierPassword) {
		return false
	}
	// Without a digit, punctuation is more often syntax than a password.
	if !hasDigit && !isEmbellishedWord(content) || messageWords.Has(firstWord(content)) || n.stem == "auth" && n.bare && n.tier == tierToken && !isChosen(content) {
		return false
	}
	if how == linkLoose || v.wrapped {
		return hasDigit && n.acceptsLoosely(content)
	}
	if !v.quoted && how == linkSpaced && n.isAssignedInCode(content, v) {
		return false
	}
	if n.tier == tierPassword {
		return len(content) >= 4 && (v.quoted || !v.code || len(content) >= 7)
	}
	if !hasDigit && n.stem == "key" {
		return false
	}
	if n.bare && n.shouted && n.stem == "pass" {
		return false // a test runner's verdict
	}
	return len(content) >= 7 && (!n.bare || !isResourceName(content) || how == linkTight || n.stem == "pass" || scan.Has(content, scan.IsUpper))
}

// acceptsLoosely takes only what looks like a chosen password.
func (n name) acceptsLoosely(content []byte) bool {
	namesPassword := n.tier == tierPassword || n.stem == "pw" || n.stem == "auth" && n.shouted ||
		n.stem == "pass" && (!n.shouted || isPasswordLike(content, nil))
	return namesPassword && len(content) >= 7 && !scan.IsDigit(content[0]) && !bytes.ContainsAny(content, "()[]{}<>=/:,|") &&
		(!isResourceName(content) || isChosen(content)) && !isLabel(content)
}

// isAssignedInCode tells `token = next2` in a program from the same line in a config file.
func (n name) isAssignedInCode(content []byte, v value) bool {
	if n.bare && n.tier == tierToken && n.stem != "pass" && (v.code || !isPasswordLike(content, nil)) {
		return true
	}
	return v.code && !bytes.ContainsAny(content, "!@#%^-") && !isChosen(content)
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
func (n name) acceptsWords(text []byte, v value, how link, variable bool, nameStart int) bool {
	content := text[v.start:v.end]
	if isLabel(content) || len(content) < 4 || n.tier == tierToken && len(content) < 8 {
		return false
	}
	isToken := n.tier == tierToken
	if n.stem == "pass" && !variable && !gluedHeads.HasAny(text[nameStart:v.start]) && !bytes.Contains(text[nameStart:v.start], []byte("storepass")) {
		return false // a pass over something
	}
	if variable {
		// SORT_KEY=created_at names no secret.
		return (v.quoted || !v.code || how == linkTight && scan.At(text, v.end) != ',' && scan.At(text, v.end) != ')') &&
			(n.stem != "key" || keySorts.HasAny(text[nameStart:v.start]))
	}
	if isToken && (n.stem == "auth" || n.stem == "cred" || n.stem == "pass" || n.stem == "pw" || n.stem == "key" && !bytes.Contains(bytes.ToLower(text[nameStart:v.start]), []byte("api"))) {
		return false
	}
	if v.quoted && scan.IsUpper(content[0]) && !scan.Has(content[1:], scan.IsUpper) && scan.All(content, func(c byte) bool { return scan.IsLetter(c) || c >= 0x80 }) {
		return false // a label in some language
	}
	if v.quoted {
		if isToken && (n.bare || scan.IsDigit(content[1])) && scan.IsUpper(content[0]) && scan.All(content, scan.IsAlnum) && !literalWords.HasAny(content) {
			return false // the name of a type
		}
		// A lexer's token and a Kubernetes secret's name are words too.
		return !isToken || secretWords.HasAny(content) || literalWords.HasAny(content) || !n.bare && n.stem != "token" && !n.shouted && !isResourceName(content)
	}
	return n.isSetting(text, v, how, nameStart)
}

// isSetting decides on words without quotes: only the layout of a config file makes them a value.
func (n name) isSetting(text []byte, v value, how link, nameStart int) bool {
	content, isToken := text[v.start:v.end], n.tier == tierToken
	indented := nameStart >= 2 && (text[nameStart-1] == '\t' || text[nameStart-1] == ' ' && text[nameStart-2] == ' ')
	isJumble := len(content) >= 8 && scan.All(content, scan.IsAlnum) && oddness(content) >= 30
	isIdentifier := bytes.IndexByte(content, '-') < 0 &&
		(bytes.IndexByte(content, '_') >= 0 || scan.Has(content, scan.IsUpper) && !isJumble || secretWords.HasAny(content))
	endsLine := len(bytes.TrimSpace(text[v.end:min(len(text), v.end+judged)])) == 0
	inList := scan.At(text, v.end) == '&' || scan.At(text, v.end) == ';' && scan.At(text, v.end+1) != 0 ||
		scan.At(text, nameStart-1) == ';' || scan.At(text, nameStart-1) == '&'
	switch {
	case !isToken && scan.At(text, v.start-1) == '>' && scan.At(text, v.end) == '<' && how != linkLoose:
		return true
	case n.stem == "token" && n.bare && !inList && !secretWords.HasAny(content) && !literalWords.HasAny(content) && scan.At(text, v.end) == ' ':
		return false // a parser's
	case isToken && n.bare && how != linkTight, isToken && how != linkTight && isResourceName(content) && !literalWords.HasAny(content):
		return false
	case how == linkTight:
		return inList || scan.At(text, v.end) == '<' || !v.code && !proseWords.Has(content) && (!isIdentifier || !indented && scan.Has(content, scan.IsLower) && !secretWords.HasAny(content))
	case how == linkSpaced:
		return endsLine && !indented && !isIdentifier && standsFirst(text, nameStart) && !bytes.HasPrefix(text[nameStart:], []byte("self."))
	}
	return endsLine && !isIdentifier && !proseWords.Has(content) && standsFirst(text, nameStart)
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
