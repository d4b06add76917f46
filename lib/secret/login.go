package secret

import (
	"bytes"
	"encoding/base64"

	"nav-pilot/lib/field"
	"nav-pilot/lib/scan"
)

// This file finds the logins of protocols and servers that have no secret-sounding name.

var byProtocol = &scan.Rule{Kind: "secret", Name: "login in a protocol"}

// readBasic handles HTTP's user:password in base64, under any name or none.
func (r *Reader) readBasic(hit scan.Hit, _ int) {
	text := r.text[:min(len(r.text), hit.End+maxLogin)]
	end := scan.Skip(text, hit.End, scan.IsBase64)
	login, err := base64.RawStdEncoding.AppendDecode(nil, text[hit.End:end])
	user, password, _ := bytes.Cut(login, []byte(":"))
	if err == nil && scan.All(login, isPrintable) && len(user) > 1 && len(password) > 5 && isPassword(password) && !isDummy(text[hit.End:end]) {
		r.found.Report(r.line, hit.End, scan.Skip(text, end, func(c byte) bool { return c == '=' }), byProtocol)
	}
}

// readMailLogin handles the line below SMTP's prompt for a password. Both are in base64.
func (r *Reader) readMailLogin(scan.Hit, int) {
	if !r.claim(jobAnswer) {
		return
	}
	if line := r.found.Below(r.line); line != nil {
		start := scan.SkipBack(line.Text, len(line.Text), Class('b'))
		if password, err := base64.StdEncoding.AppendDecode(nil, line.Text[start:]); err == nil && len(password) > 5 && scan.All(password, isPrintable) {
			r.found.Report(line, start, len(line.Text), byProtocol)
		}
	}
}

func isPrintable(c byte) bool { return c >= ' ' && c <= '~' }

// readClearText handles WildFly's name for the password in a credential.
func (r *Reader) readClearText(hit scan.Hit, _ int) {
	n := name{start: hit.Start, end: hit.End, tier: tierPassword, stem: "passw"}
	if at, how := separatorAfter(r.text, n); how > linkLoose && hit.Start >= r.doneInLine[jobValue] && field.IsQuote(scan.At(r.text, at)) {
		r.readValue(r.line, at, n, how)
	}
}
