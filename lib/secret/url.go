package secret

import (
	"bytes"
	"strings"

	"nav-pilot/lib/field"
	"nav-pilot/lib/scan"
)

var byAddress = &scan.Rule{Kind: "secret", Name: "login in an address"}

// maxLogin bounds user:password in an address. A cloud's tokens get long.
const maxLogin = 4096

func inAddress(c byte) bool { return c > ' ' && strings.IndexByte("\"'`<>\\", c) < 0 }

func urlWorth(near []byte, hit scan.Hit, _ int) bool {
	end := scan.Skip(near, hit.End, func(c byte) bool { return inAddress(c) && c != '/' && c != ':' && c != '@' })
	if scan.At(near, end) == ':' {
		port := scan.Skip(near, end+1, scan.IsDigit)
		return port == end+1 || scan.At(near, port) != '/'
	}
	return end == len(near) || near[end] == '@'
}

// readURL reports the password in scheme://user:password@host, or a token in the user's place.
func (r *Reader) readURL(hit scan.Hit, _ int) {
	text := r.text
	login, _, _ := bytes.Cut(text[hit.End:min(len(text), hit.End+maxLogin)], []byte("://"))
	login = login[:scan.Skip(login, 0, inAddress)]
	size := bytes.IndexByte(login, '@')
	if size < 0 {
		return
	}
	// An unescaped @ in the password: the last one before the path counts.
	host, _, _ := bytes.Cut(login[size:], []byte("/"))
	if end := bytes.IndexAny(host, "?,;"); end > 0 && bytes.IndexByte(host[:end], '.') > 0 {
		host = host[:end]
	}
	size += bytes.LastIndexByte(host, '@')
	user, password, hasPassword := bytes.Cut(login[:size], []byte(":"))
	port := scan.Skip(password, 0, scan.IsDigit)
	switch {
	case bytes.ContainsAny(user, "/?["), port > 0 && (scan.At(password, port) == '/' || scan.At(password, port) == '?'):
	case hasPassword && r.reportPassword(hit.End+len(user)+1, hit.End+size, byAddress):
	case len(user) >= 20 && !bytes.HasSuffix(text[:hit.Start], []byte("ssh")) && lookOf(user) == lookRandom:
		r.found.Report(r.line, hit.End, hit.End+len(user), byAddress)
	}
}

// readCode handles the query parameter that carries an OAuth grant or the key of an Azure function.
func (r *Reader) readCode(hit scan.Hit, _ int) {
	if value := r.text[hit.End:min(len(r.text), hit.End+16)]; hit.Start >= r.doneInLine[jobValue] && !bytes.ContainsAny(value, "?&=") {
		r.readValue(r.line, hit.End, name{start: hit.Start + 1, end: hit.End - 1, tier: tierWeak, stem: "code"}, linkTight)
	}
}

// reportPassword reports what stands in a password's place, unless it is a stand-in.
func (r *Reader) reportPassword(start, end int, rule *scan.Rule) bool {
	if start >= end || !isPassword(r.text[start:end]) {
		return false
	}
	r.found.Report(r.line, start, end, rule)
	return true
}

func isPassword(content []byte) bool {
	look := lookOf(content)
	return !standIns.Has(content) && (look > lookWords || look == lookWords && !isLabel(content) && !isMemberPath(content))
}

var standIns = field.List{Words: "mypassword mypass yourpassword p@ssword tiger pw test testing xyz psw port repo host user username"}

// readDataSource handles Go's MySQL form, user:password@tcp(host).
func (r *Reader) readDataSource(hit scan.Hit, _ int) {
	from := max(hit.Start-judged, 0)
	start := from + scan.SkipBack(r.text[from:], hit.Start-from, inAddress)
	if scheme := bytes.Index(r.text[start:hit.Start], []byte("://")); scheme >= 0 {
		start += scheme + len("://")
	}
	if colon := bytes.IndexByte(r.text[start:hit.Start], ':'); colon >= 0 {
		r.reportPassword(start+colon+1, hit.Start, byAddress)
	}
}

// readOracleLogin handles user/password@host.
func (r *Reader) readOracleLogin(hit scan.Hit, _ int) {
	text := r.text[:min(len(r.text), hit.End+judged)]
	for at := hit.End; at < len(text); {
		at = scan.Skip(text, at, func(c byte) bool { return c == ' ' || field.IsQuote(c) })
		end := scan.Skip(text, at, inAddress)
		if scan.HasPrefixFold(text[at:], "userid=") {
			at += len("userid=")
		}
		if user := field.NameEnd(text, at); user > at && scan.At(text, user) == '/' {
			if host := bytes.LastIndexByte(text[user:end], '@'); host > 0 {
				end = user + host
			}
			r.reportPassword(user+1, end, byAddress)
			return
		} else if scan.At(text, at) != '-' {
			return
		}
		at = end
	}
}

func pgpassWorth(near []byte, hit scan.Hit, _ int) bool {
	end := scan.Skip(near, hit.End, scan.IsDigit)
	return end == len(near) || near[end] == ':'
}

// readPgpass handles host:port:database:user:password.
func (r *Reader) readPgpass(hit scan.Hit, _ int) {
	text := r.text
	if len(text) > 2*judged || bytes.Contains(text[:hit.Start], []byte("arn:")) {
		return
	}
	at := hit.Start
	for range 3 {
		end := scan.Skip(text, at+1, func(c byte) bool { return isURLSafe(c) || c == '*' || c == '.' || c == '@' })
		if end == at+1 || scan.At(text, end) != ':' {
			return
		}
		at = end
	}
	end := scan.Skip(text, at+1, func(c byte) bool { return c > ' ' && !field.IsQuote(c) })
	// In an IPv6 address, too, numbers follow each other.
	if !bytes.Contains(text[at+1:end], []byte(":")) || scan.Skip(text, at+1, scan.IsHex) > at+5 || lookOf(text[at+1:end]) == lookRandom && !scan.IsHex(text[at-1]) {
		r.reportPassword(at+1, end, &scan.Rule{Kind: "secret", Name: "pgpass line"})
	}
}
