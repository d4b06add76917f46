package secret

import (
	"bytes"
	"strings"

	"nav-pilot/lib/field"
	"nav-pilot/lib/scan"
)

// Many programs take a password by position, and prose ties it to its name in
// any number of ways. So the last resort is a word that could hardly be anything
// but a password, on a line that speaks of logging in.

var byCompany = &scan.Rule{Kind: "secret", Name: "password-like word in a login"}

// loginWords speak of logging in, though they name no secret.
var loginWords = [...]string{
	"securestring", "community", "add_user", "adduser", "useradd", "createuser", "create-user", "create_user", "net use", "keychain",
	"nuget", "alias set", "http-basic", "mysqli", "pdo", "connect", "bind", "signin", "sign_in", "logon", "bundle_", "logg inn",
}

const nearbyReach = 160

func loginWorth(near []byte, hit scan.Hit, _ int) bool {
	if scan.IsLower(scan.At(near, hit.End)) && scan.IsLower(near[hit.End-1]) {
		return false
	}
	line, _, ended := bytes.Cut(near[hit.End:], []byte("\n"))
	return !ended || scan.Has(line, scan.IsDigit) || bytes.ContainsAny(line, `-"'`)
}

func (r *Reader) readLogin(hit scan.Hit, rule int) {
	if loginWorth(r.text[:min(len(r.text), hit.End+nearbyReach)], hit, rule) && hit.Start >= r.doneInLine[jobValue] && !isInEncoded(r.text, hit) {
		r.readNearby(field.NameEnd(r.text, hit.End))
	}
}

// readNearby reports the first password-like word from text[at] on.
func (r *Reader) readNearby(at int) bool {
	text := r.text
	inWord := func(c byte) bool { return c > ' ' && strings.IndexByte("\"'`(),;<>[]{}|", c) < 0 }
	var previous []byte
	at, limit := max(at, r.doneInLine[jobNearby]), min(len(text), at+nearbyReach)
	for at = scan.Skip(text[:limit], at, inWord); at < limit; at++ {
		v := value{start: at, end: scan.Skip(text[:min(len(text), at+judged)], at, inWord)}
		if at = v.end; v.start == v.end {
			continue
		}
		r.doneInLine[jobNearby] = at
		if user := field.NameEnd(text, v.start); scan.At(text[:v.end], user) == ':' && field.IsQuote(text[v.start-1]) && user+1 < v.end {
			previous, v.start = []byte("-u"), user+1 // "user:password"
		}
		v.end = v.start + len(bytes.TrimRight(text[v.start:v.end], ".?"))
		word := text[v.start:v.end]
		if isLabelled := isOtherLabel(previous, text[:v.start]); !isLabelled && strings.IndexByte("(,);>", scan.At(text, at)) < 0 && isPasswordLike(word, previous) {
			r.found.Report(r.line, v.start, v.end, byCompany)
			return true
		}
		previous = text[v.start:at]
	}
	return false
}

// isOtherLabel reports whether the word before a value says that it is something else.
func isOtherLabel(previous, before []byte) bool {
	gap := before[scan.SkipBack(before, len(before), func(c byte) bool { return strings.IndexByte(" \"':=", c) >= 0 }):]
	isField := bytes.ContainsAny(gap, ":=") && scan.At(previous, 0) != '-' || bytes.HasPrefix(previous, []byte("--"))
	return describingTails.Has(lastWord(previous)) && !userWords.HasAny(previous) || isField && !valueFields.Has(lastWord(previous)) && !secretWords.HasAny(previous) && len(previous) > 1
}

func isPasswordLike(word, previous []byte) bool {
	if len(word) < 10 || len(word) > 128 || !scan.Has(word, scan.IsDigit) && oddness(word) < 55 || bytes.ContainsAny(word, `:\`) || !scan.IsAlnum(word[0]) || secretWords.HasAny(word) {
		return false
	}
	mixedCase := scan.Has(word, scan.IsUpper) && scan.Has(word, scan.IsLower)
	switch lookOf(word) {
	case lookRandom:
		// Hashes and ids have one letter case, and only a flag vouches for those.
		afterFlag := len(previous) == 2 && previous[0] == '-' && len(word) >= 20
		return (mixedCase || afterFlag) && len(word) >= 12 && !isResourceName(word) && !isUUID(word) && !isPublicKey(word) &&
			!isMemberPath(word) && bytes.IndexByte(bytes.TrimRight(word, "="), '=') < 0
	case lookMixed:
		body := bytes.TrimRight(word, "!#*$%")
		digits := len(body) - scan.SkipBack(body, len(body), scan.IsDigit)
		return mixedCase && scan.IsUpper(word[0]) && (digits >= 2 && digits <= 4 || len(body) < len(word)) && !bytes.ContainsAny(word, "=/.") &&
			isWords(bytes.TrimRight(body, "0123456789")) && !bytes.HasPrefix(word, []byte("Test"))
	}
	return false
}
