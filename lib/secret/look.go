package secret

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"nav-pilot/lib/field"
	"nav-pilot/lib/scan"
)

// look is how much a value resembles a secret by itself.
type look int

const (
	lookNone   look = iota // no value at all: a reference, a path, a stand-in
	lookWords              // could be an identifier or prose: hunter, dbPassword, utf8-bom
	lookMixed              // what people choose: Sommer2024!, p@ssw0rd
	lookRandom             // what machines make
)

// followers lists the letters that commonly follow each letter in English and Norwegian words.
var followers = [256]string{
	'a': "bcdfgiklmnprstuvwxy", 'b': "aceijlorsuy", 'c': "acehiklmorstuy", 'd': "acdeilnorstuy",
	'e': "abcdefghiklmnopqrstuvwxy", 'f': "adefijlorstuy", 'g': "aeghijlmnorsu", 'h': "aeijortu",
	'i': "abcdefglmnoprstvxz", 'j': "aeou", 'k': "aegijklnorstuvwy", 'l': "acdeilnopstuvy",
	'm': "abdeimopstuy", 'n': "abcdefgiklmnoprstuvy", 'o': "abcdfgiklmnoprstuvwxy", 'p': "adehikloprstuy",
	'q': "u", 'r': "abcdefgiklmnoprstuvwy", 's': "acdefghijklmnoprstuvwy", 't': "abcdefhilmnoprstuwy",
	'u': "abcdefgiklmnoprst", 'v': "aeio", 'w': "aehinors", 'x': "ceipt", 'y': "aeimnopst", 'z': "ei",
}

// followerSets has a bit for each follower. A letter's last five bits stand for it.
var followerSets = sync.OnceValue(func() *[32]uint32 {
	var sets [32]uint32
	for letter := byte('a'); letter <= 'z'; letter++ {
		for _, next := range []byte(followers[letter]) {
			sets[letter&0x1f] |= 1 << (next & 0x1f)
		}
	}
	return &sets
})

// randomOddness parts random text, which scores about 70, from names, which score about 10.
const randomOddness = 36

// oddness returns the percentage of neighbouring characters that would not
// stand side by side in a word.
func oddness(value []byte) int {
	odd, pairs, common := 0, 0, followerSets()
	for i := 1; i < len(value); i++ {
		switch a, b := value[i-1], value[i]; {
		case !scan.IsAlnum(a) || !scan.IsAlnum(b):
			continue
		case scan.IsDigit(a) && scan.IsDigit(b):
			odd += 25
		case scan.IsDigit(a) || scan.IsDigit(b), scan.IsLower(a) && scan.IsUpper(b) && !scan.IsLower(scan.At(value, i+2)):
			odd += 100
		case scan.IsLower(a) && scan.IsUpper(b):
			odd += 70
		case scan.IsUpper(a) && scan.IsUpper(b) && scan.IsLower(scan.At(value, i+1)):
			odd += 70
		case common[a&0x1f]>>(b&0x1f)&1 == 0:
			odd += 100
		}
		pairs++
	}
	return odd / max(pairs, 1)
}

// isRandom reports whether a value reads as chance. A name made of short words is odd at every
// joint, so it must also be true that little of the value is pronounceable.
func isRandom(value []byte) bool {
	if oddness(value) < randomOddness {
		// Hex is tame when most of it happens to be digits.
		return len(value) >= 24 && scan.All(value, scan.IsHex) && scan.Has(value, scan.IsLetter) && scan.Has(value, scan.IsDigit)
	}
	spoken := 0
	for word := range field.Words(value) {
		if odd := oddness(word); len(word) >= 3 && (odd == 0 || len(word) >= 8 && odd <= 25) && scan.IsLower(word[1]) {
			spoken += len(word)
		}
	}
	return spoken*100 < len(value)*60
}

// technicalStems are followed by a number in ordinary names: utf8, sha256, oauth2.
var technicalStems = field.List{Words: "urllib uuid pk v utf base b sha md x int uint u i float f oauth auth s ec k h http ipv ip pkcs p aes rsa ed tls ssl " +
	"argon pbkdf bcrypt hs rs es ps win iso rfc crc log ntlm krb gen latin arg param var tmp py l e gpt jwt sig sigv secp"}

// isWords reports whether a value is made of words alone, as an identifier is.
func isWords(value []byte) bool {
	letters := 0
	for i := 0; i < len(value); i++ {
		switch c := value[i]; {
		case field.IsLetter(value, i):
			letters++
		case scan.IsDigit(c):
			stem := i - 1
			for stem > 0 && field.Continues(value, stem) {
				stem--
			}
			end := scan.Skip(value, i, scan.IsDigit)
			// One digit numbers a variable, as in password1.
			numbered := end-i == 1 && (end == len(value) || !scan.IsLower(value[end])) && (len(value) < 6 || secretWords.HasAny(value))
			if stem < 0 || end-i > 5 || !numbered && !technicalStems.Has(value[stem:i]) {
				return false
			}
			i = end - 1
		case c != '_' && c != '-' && c != '.' && c != ' ':
			return false
		}
	}
	return letters > 0 && (letters < 8 || !isRandom(value) || letters < 10 && oddness(value) < 55 || len(value) < 32 && secretWords.HasAny(value))
}

// isTechnicalName reports whether a value with digits is an identifier all the
// same: NL80211_CMD_NEW, DHE-PSK-AES128, MLKEM768PublicKey.
func isTechnicalName(value []byte) bool {
	if field.NameEnd(value, 0) < len(value) || scan.IsDigit(value[0]) || literalWords.HasAny(value) {
		return false
	}
	words, spoken := 0, 0
	for word := range field.Words(value) {
		if words++; len(word) >= 3 && oddness(word) < 30 || giveaways.Has(word) {
			spoken += len(word)
		}
	}
	isConstant := bytes.Count(value, []byte("_")) >= 2 && !scan.Has(value, scan.IsLower)
	return spoken*5 >= len(value)*2 && words <= len(value)/3 && (isConstant || giveaways.HasAny(value) && !credentialWords.HasAny(value) && !isRandomTail(value))
}

var giveaways = field.List{Words: "key keys pkcs mlkem pbkdf bcrypt argon aes rsa sha hmac psk xoauth"}

var credentialWords = field.List{Words: "secret api pass password test dev prod"}

// isRandomTail reports whether a value ends as key-3fa9c1d2e4b5 does.
func isRandomTail(value []byte) bool {
	tail := value[bytes.LastIndexAny(value, "-_.")+1:]
	return len(tail) >= 10 && len(tail) < len(value) && isRandom(tail) || len(value) >= 16 && oddness(value) >= 55
}

// lookOf judges a value without its quotes.
func lookOf(value []byte) look {
	value = value[:min(len(value), 256)]
	if quote := bytes.IndexAny(value[:min(len(value), 4)], `"'`); quote > 0 && value[0] == '[' {
		return lookNone // the beginning of a list of strings
	}
	alnum := 0
	for _, c := range value {
		if scan.IsAlnum(c) {
			alnum++
		}
	}
	switch {
	case alnum < 3 || alnum < len(value) && (isReference(value) || isLocation(value)) || isQuantity(value) || isDummy(value):
		return lookNone
	case isWords(value) || isTechnicalName(value):
		if notValues.Has(value) {
			return lookNone
		}
		return lookWords
	case alnum >= 8 && isRandom(value) && bytes.Count(value, []byte(" ")) == 0:
		return lookRandom
	}
	return lookMixed
}

var notValues = field.List{Words: "true false yes no on off null nil none undefined unset empty blank required optional auto default enabled disabled " +
	"string str text bytes byte bool boolean int integer long number any object char varchar unknown void never self this new " +
	"read write inherit include omit same-origin basic bearer digest encrypted hash hashed plain plaintext md5 sha256 bcrypt argon2 trust peer files compat " +
	"ok failed invalid expired missing present set not value values foo bar abc ja nei ingen tom ukjent påkrevd n.a secretstr securestring"}

// isReference reports whether a value stands for others: a variable, a template, a format verb or a pattern.
func isReference(value []byte) bool {
	for _, mark := range [...]string{"${", "{{", "[REDACTED", "&lt;", "ENC[", "ENC(", "{cipher}", "...", "…",
		`\U0`, `\w+`, `\d+`, `\s+`, `\s*`} {
		if bytes.Contains(value, []byte(mark)) {
			return true
		}
	}
	if isPattern(value) {
		return true
	}
	first, last, inner := value[0], value[len(value)-1], value[1:len(value)-1]
	switch {
	case first == '<' && last == '>', first == '{' && last == '}', first == '[' && last == ']', first == '(' && last == ')',
		first == '`' && last == '`' && bytes.IndexByte(inner, ' ') > 0, first == '#' && last == '#' && isWords(inner),
		first == '%' && last == '%', first == '@' && last == '@', first == '_' && last == '_':
		isVariable := first == '%' && scan.All(inner, isURLSafe) && !scan.Has(inner, scan.IsLower)
		return isVariable || oddness(inner) < randomOddness && (first != '{' || !isChosen(inner)) || bytes.ContainsAny(inner, ` ":`)
	case first == '$' || first == '@' || first == ':' || first == '*' || first == '&' || first == '!' || first == '\\':
		name := value[1:field.NameEnd(value, 1)]
		return isWords(name) && (1+len(name) == len(value) || strings.IndexByte(" :[(/$>-", value[1+len(name)]) >= 0)
	}
	return holdsSlot(value)
}

// isPattern looks for the marks that also meet by chance in a random password, and so need more to go on.
func isPattern(value []byte) bool {
	has := func(marks ...string) bool {
		return slices.ContainsFunc(marks, func(mark string) bool { return bytes.Contains(value, []byte(mark)) })
	}
	if has("0-9", "a-z", "A-Z") && has("[", "]", "{") || bytes.Count(value, []byte(`\x`)) > 1 {
		return true
	}
	return has("$(", "#{", "%(", "%{", "<%", "[^", "]+", "]*", "(?", ".*", `\x`, `\u`) && (!isRandom(value) || bytes.ContainsAny(value[:1], `/^[(\`))
}

// holdsSlot reports whether a part of a value is to be filled in: %s, {name}, <name> or $NAME.
func holdsSlot(value []byte) bool {
	for i, c := range value {
		switch next := scan.At(value, i+1); {
		case c == '%' && strings.IndexByte("svdqxw", next) >= 0 && !scan.IsAlnum(scan.At(value, i+2)) && !scan.IsAlnum(scan.At(value, i-1)):
			return true
		case c == '{' || c == '<':
			end := field.NameEnd(value, i+1)
			if scan.At(value, end) == c+2 && (end <= i+2 || isWords(value[i+1:end])) && oddness(value) < randomOddness {
				return true
			}
		case c == '$' && strings.IndexByte(" :=/-_", scan.At(value, i-1)) >= 0 && isWords(value[i+1:field.NameEnd(value, i+1)]):
			return oddness(value) < randomOddness
		}
	}
	return false
}

var fileEndings = field.List{Words: "pem key crt cer p12 pfx jks json yaml yml txt env conf cfg ini toml xml properties gpg pub enc go js ts tsx py kt java rb rs " +
	"c h md html sh log db sql csv gz zip png svg com org net io no local internal"}

// isLocation reports whether a value says where something is: a path, an address or a resource.
func isLocation(value []byte) bool {
	for _, prefix := range [...]string{"./", "../", "~/", "arn:", "urn:", "projects/", "file:", "jdbc:", "url(", "data:", "GHSA-", "classpath:", "env:", "vault:", "sha256:", "sha256-", "sha384-", "sha512-"} {
		if bytes.HasPrefix(value, []byte(prefix)) {
			return true
		}
	}
	if store, item, ok := bytes.Cut(value, []byte(":")); ok && isWords(store) && !scan.Has(store[1:], scan.IsUpper) &&
		(bytes.HasSuffix(store, []byte("ref")) || string(item) == "latest" || len(item) <= 3 && scan.All(item, scan.IsDigit) && bytes.ContainsAny(store, "-_")) {
		return true // secretref:name, or a name and its version
	}
	if isArtifact(value) {
		return true
	}
	if scheme := bytes.Index(value, []byte("://")); scheme > 0 || bytes.HasPrefix(value[1:], []byte(`:\`)) {
		return true
	}
	if class, address, ok := bytes.Cut(bytes.TrimLeft(value, "["), []byte("@")); ok && len(address) <= 8 && scan.All(address, scan.IsHex) && len(class) > 0 && isWords(class) && len(address) >= 6 {
		return true // as Java prints an object or an array
	}
	name, _, _ := bytes.Cut(value, []byte(":")) // a line number may follow
	if dot := bytes.LastIndexByte(name, '.'); dot > 0 && fileEndings.Has(name[dot+1:]) && scan.IsLower(name[dot+1]) {
		return true
	}
	folder, _, nested := bytes.Cut(bytes.TrimPrefix(value, []byte("/")), []byte("/"))
	if value[0] != '/' && !nested || bytes.ContainsAny(value, "+=!") {
		return false
	}
	return isWords(folder) && len(folder) > 2 && !scan.Has(folder[1:], scan.IsUpper) && (value[0] == '/' || oddness(value) < randomOddness)
}

// isArtifact reports whether a value is the end of a Maven coordinate, as in io.jsonwebtoken:jjwt-api:jar:0.12.5.
func isArtifact(value []byte) bool {
	artifact, rest, _ := bytes.Cut(value, []byte(":"))
	version := bytes.TrimLeft(rest, "jarpomw:")
	major := scan.Skip(version, 0, scan.IsDigit)
	return major > 0 && scan.At(version, major) == '.' && scan.IsDigit(scan.At(version, major+1)) && !scan.Has(artifact, scan.IsUpper) &&
		scan.IsLower(scan.At(artifact, 0)) && scan.All(artifact, scan.InName)
}

var units = field.List{Words: "ms s m h d w b kb mb gb kib mib k px em rem bytes byte bit bits chars characters tokens sec seconds min minutes hours days tegn t z x e"}

// isQuantity reports whether a value is a measure, a version, a date or a small number.
func isQuantity(value []byte) bool {
	if rest := value[1:]; value[0] == '#' && len(rest) <= 8 && scan.All(rest, scan.IsHex) || value[0] == '-' && scan.All(rest, scan.IsDigit) {
		return true // a colour, or an error code
	}
	value, typed := withoutNumberType(bytes.TrimLeft(value, "^~<>=v-+#*"))
	if digits, ok := bytes.CutPrefix(value, []byte("0x")); ok {
		digits = bytes.TrimRight(digits, "ULul")
		return len(digits) <= 19 && scan.All(digits, func(c byte) bool { return scan.IsHex(c) || c == '_' })
	}
	if !scan.IsDigit(scan.At(value, 0)) {
		return false
	}
	if digits := scan.Skip(value, 0, scan.IsDigit); digits == len(value) {
		return digits < 4 || typed
	} else if value[digits] == '.' && bytes.Count(value, []byte(".")) >= 2 && len(value) < 24 {
		return true
	} else if major := scan.Skip(value, 2, scan.IsDigit); value[1] == ':' && major > 2 && scan.At(value, major) == '.' {
		return true // a package's version, with an epoch
	}
	for word := range field.Words(value) {
		if !units.Has(word) {
			return false
		}
	}
	return len(value) <= 32 && (len(value) < 16 || !scan.All(value, scan.IsHex)) && !bytes.ContainsAny(bytes.TrimSuffix(value, []byte("**")), "!@$^&*")
}

// withoutNumberType takes the u32 off a number in Rust.
func withoutNumberType(value []byte) (_ []byte, typed bool) {
	for _, suffix := range [...]string{"u8", "u16", "u32", "u64", "i16", "i32", "i64", "usize"} {
		if number, ok := bytes.CutSuffix(value, []byte(suffix)); ok {
			return bytes.TrimSuffix(number, []byte("_")), true
		}
	}
	return value, false
}

func isUUID(value []byte) bool {
	end, whole := fit(value, 0, "<h8>-<h4>-<h4>-<h4>-<h12>")
	return whole && end == len(value)
}

// isResourceName reports whether a value reads as words with a suffix, like
// default-token-x7k2p or gradle-linux-3fa9c1d2.
func isResourceName(value []byte) bool {
	cut := bytes.IndexAny(value, "-_:/.")
	if cut < 2 || isUUID(value) || !isWords(value[:cut]) || bytes.ContainsAny(value, "!@#$%^&*+=") {
		return false
	}
	if tail := value[cut+1:]; value[cut] == '.' && len(tail) >= 16 && scan.All(tail, scan.IsAlnum) && !scan.All(tail, scan.IsHex) && isRandom(tail) {
		return false // an id and its secret, as in Kubernetes' bootstrap tokens
	}
	return !scan.Has(value[1:], scan.IsUpper) && oddness(value[:cut]) < randomOddness || oddness(value) < randomOddness
}

// isSlug reports whether a value is short parts in lower case with a version among them, as a model's or a package's name is.
func isSlug(value []byte) bool {
	start, end := longestRun(value, scan.IsAlnum)
	return end-start <= 10 && scan.IsLower(value[0]) && !scan.Has(value, scan.IsUpper) && bytes.Count(value, []byte("-")) >= 2 &&
		bytes.IndexByte(value, '.') > 0
}
