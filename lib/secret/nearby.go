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
	"securestring", "community", "add_user", "adduser", "useradd", "createuser", "create-user", "create_user", "net use", "net user", "keychain",
	"nuget", "alias set", "http-basic", "mysqli", "pdo", "connect", "connection(", "bind", "signin", "sign_in", "logon", "bundle_", ".bundle/", "logg inn", "identify ",
	"keystore", "truststore", "wallet", "pkcs12", ".p12", ".pfx", ".jks", "admin =", "admin=", "admin:", "hmac", "crypt",
	"key1 ", "key2 ", // Azure numbers the two keys of an account
}

var (
	shortFlags    = [...]string{" -p ", " -w ", " -a ", " -x ", " -k ", " /p:"}
	chosenEndings = [...]string{"0!", "1!", "2!", "3!", "4!", "5!", "6!", "7!", "8!", "9!"}
)

const nearbyReach = 160

func loginWorth(near []byte, hit scan.Hit, _ int) bool {
	line, _, ended := bytes.Cut(near[hit.End:], []byte("\n"))
	start, end := longestRun(line, inWord)
	return !ended || end-start >= 10 && (scan.Has(line, scan.IsDigit) || bytes.ContainsAny(line, `-"'`) || oddness(line[start:end]) >= 45)
}

func (r *Reader) readLogin(hit scan.Hit, rule int) {
	if loginWorth(r.text[:min(len(r.text), hit.End+nearbyReach)], hit, rule) && hit.Start >= r.doneInLine[jobValue] && !isInEncoded(r.text, hit) {
		if !scan.IsLetter(r.text[hit.End-1]) {
			r.readShortFlag(hit, rule) // The password may follow at once.
		}
		r.readNearby(r.line, field.NameEnd(r.text, hit.End), false)
	}
}

// readAround looks for the secret of a name whose own value, at text[at], is none.
func (r *Reader) readAround(n name, at int, how link) bool {
	if echoed := r.pipedInto(n.start); isPasswordLike(r.text[echoed.start:echoed.end], nil) {
		r.found.Report(r.line, echoed.start, echoed.end, byCompany)
	}
	// After = or :, the value is known. Only a string inside it may still be a secret.
	assigned := how > linkLoose && (r.text[n.start] != '-' || r.text[at-1] != ' ')
	return (!assigned || !field.IsQuote(scan.At(r.text, at))) && r.readNearby(r.line, n.end, assigned)
}

func flagWorth(near []byte, hit scan.Hit, _ int) bool {
	start := scan.Skip(near, hit.End, field.IsQuote)
	end := scan.Skip(near, start, inWord)
	return end == len(near) || end-start >= 10 && scan.Has(near[start:end], scan.IsUpper)
}

// readShortFlag handles the letters that programs pick for a password, whatever the program.
func (r *Reader) readShortFlag(hit scan.Hit, _ int) {
	text := r.text[:min(len(r.text), hit.End+judged)]
	start := scan.Skip(text, hit.End, field.IsQuote)
	if end := scan.Skip(text, start, inWord); isPasswordLike(text[start:end], nil) {
		r.found.Report(r.line, start, end, byCompany)
	}
}

// readUserFlag handles user:password after the flag for a user, whatever the program.
func (r *Reader) readUserFlag(hit scan.Hit, _ int) {
	text := r.text[:min(len(r.text), hit.End+judged)]
	colon := field.NameEnd(text, scan.Skip(text, hit.End, field.IsQuote))
	if end := scan.Skip(text, colon, inWord); scan.At(text, colon) == ':' && isPasswordLike(text[colon+1:end], nil) {
		r.found.Report(r.line, colon+1, end, byCompany)
	}
}

// readChosen handles a word such as Sommer2024!, if it has a string or a line to itself, or ends one after a user's name.
func (r *Reader) readChosen(hit scan.Hit, _ int) {
	from := max(hit.Start-64, 0)
	start := from + scan.SkipBack(r.text[from:], hit.Start-from, inWord)
	before, after := scan.At(r.text, start-1), scan.At(r.text, hit.End)
	hasItToItself := (before == after || after == '\\') && (before == 0 || field.IsQuote(before))
	if user := field.NameEnd(r.text, start); scan.At(r.text, user) == ':' && user < hit.Start {
		start, hasItToItself = user+1, hasItToItself || before == ' ' && after == 0
	}
	if word := r.text[start:hit.End]; hasItToItself && isChosen(word) && isPasswordLike(word, nil) {
		r.found.Report(r.line, start, hit.End, byCompany)
	}
}

func inWord(c byte) bool {
	return scan.IsAlnum(c) || c > ' ' && strings.IndexByte("\"'`(),;<>[]{}|", c) < 0
}

// readNearby reports the password-like words from line.Text[at] on.
func (r *Reader) readNearby(line *scan.Line, at int, onlyQuoted bool) (found bool) {
	text, done := line.Text, new(int)
	if line == r.line {
		done = &r.doneInLine[jobNearby]
	}
	var previous []byte
	at, limit := max(at, *done), min(len(text), at+nearbyReach)
	for at = scan.Skip(text[:limit], at, inWord); at < limit; at++ {
		v := value{start: at, end: scan.Skip(text[:min(len(text), at+judged)], at, inWord)}
		if at = v.end; v.start == v.end {
			if text[at] == '}' {
				previous = nil // An object's last field labels nothing outside it.
			}
			continue
		}
		*done = at
		if user := field.NameEnd(text, v.start); scan.At(text[:v.end], user) == ':' && field.IsQuote(scan.At(text, v.start-1)) && user+1 < v.end {
			previous, v.start = []byte("-u"), user+1 // "user:password"
		}
		if user, host := field.NameEnd(text, v.start), bytes.LastIndexByte(text[v.start:v.end], '@')+v.start; scan.At(text, user) == '/' && user+1 < host {
			v.start, v.end = user+1, host // user/password@host
		}
		v.end = v.start + len(bytes.TrimRight(text[v.start:v.end], ".?"))
		word := text[v.start:v.end]
		standsFree := strings.IndexByte("(,);>]", scan.At(text, at)) < 0 && (!onlyQuoted || field.IsQuote(scan.At(text, at)))
		mayFollow := !found || scan.At(previous, 0) == '-' || field.IsQuote(scan.At(text, at))
		if standsFree && mayFollow && isPasswordLike(word, previous) && !isOtherLabel(previous, text[:v.start]) {
			r.found.Report(line, v.start, v.end, byCompany)
			found = true
		}
		previous = text[v.start:at]
	}
	return found
}

// isOtherLabel reports whether the word before a value says that it is something else.
func isOtherLabel(previous, before []byte) bool {
	gap := before[scan.SkipBack(before, len(before), func(c byte) bool { return strings.IndexByte(" \"':=", c) >= 0 }):]
	isField := bytes.ContainsAny(gap, ":=") && scan.At(previous, 0) != '-' || bytes.HasPrefix(previous, []byte("--"))
	return describingTails.Has(lastWord(previous)) && !userWords.HasAny(previous) && !linkWords.Has(previous) || isField && !valueFields.Has(lastWord(previous)) && !neutralTails.Has(lastWord(previous)) && !secretWords.HasAny(previous) && len(previous) > 1
}

func isPasswordLike(word, previous []byte) bool {
	if len(word) < 10 || len(word) > 128 || !scan.Has(word, scan.IsDigit) && oddness(word) < 55-min(len(word)-10, 10) || bytes.ContainsAny(word, ":\\\u00a0") ||
		!scan.IsAlnum(word[0]) && word[len(word)-1] != '=' || secretWords.HasAny(word) {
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
		words := body[:len(body)-digits]
		isCapitalised := scan.IsUpper(word[0]) && !scan.IsUpper(word[1]) && !scan.IsUpper(scan.At(words, len(words)-1))
		return isCapitalised && (digits >= 2 && digits <= 4 || len(body) < len(word)) && !bytes.ContainsAny(word, "=/.") &&
			isWords(words) && bytes.Count(words, []byte("_")) < 3 && !bytes.HasPrefix(word, []byte("Test"))
	}
	return false
}
