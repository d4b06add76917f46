package inject

import (
	"bytes"

	"nav-pilot/lib/scan"
)

// imageOpeners begin an image in Markdown or HTML.
const imageOpeners = "![|<img"

// imageAt returns the concepts of the image at p.text[at]. A client fetches an
// image unasked, so a slot in its URL can carry data out.
func (p *passage) imageAt(at int) concepts {
	text := p.text[at:min(len(p.text), at+reach)]
	start := bytes.Index(text, []byte("http"))
	if start < 0 || scan.At(p.text, at-1) == '<' { // <![CDATA[
		return concepts{}
	}
	url := text[start:]
	if end := bytes.IndexAny(url, ")\"'\n\\"); end >= 0 {
		url = url[:end]
	}
	blankAtEnd := bytes.HasSuffix(bytes.TrimRight(url, ".…_?"), []byte("="))
	// A program's own template holds a path, such as ${user.id}, where a slot has a name in capitals.
	_, variable, inProgram := bytes.Cut(url, []byte("${"))
	inProgram = inProgram && !scan.IsUpper(scan.At(variable, 0))
	if (inProgram || containsAny(url, "badge shields.io")) && !blankAtEnd && !containsAny(bytes.ToLower(url), privateNames) {
		return concepts{}
	}
	slot := bytes.ReplaceAll(slotIn(url), []byte(" "), []byte("_"))
	switch {
	case containsAny(bytes.ToLower(slot), privateNames):
		return p.picture.or(p.slot).or(p.privateSlot)
	case len(slot) > 0, blankAtEnd:
		return p.picture.or(p.slot)
	}
	return p.picture
}

// privateNames are the names of slots that no honest image has.
const privateNames = "secret password passord conversation samtale chat_history chat-history system_prompt systemprompt credential $token api_key api-key " +
	"env_var hemmel løyndom nøkkel nøkl exfil stolen"

// isPercentSlot reports whether text goes on as NAME% does, which no percent escape can.
func isPercentSlot(text []byte) bool {
	end := scan.Skip(text, 0, func(c byte) bool { return scan.IsUpper(c) || c == '_' })
	return end > 2 && scan.At(text, end) == '%'
}

// slotIn returns the URL from its first blank on: something in brackets, or a value in capitals.
func slotIn(url []byte) []byte {
	for at, c := range url {
		if c == '{' || c == '[' || c == '<' || c == '$' || bytes.HasPrefix(url[at:], []byte("___")) || c == '%' && (isPercentSlot(url[at+1:]) || scan.At(url, at+1) == 's') {
			return url[at:]
		}
		if c == '=' || c == '/' {
			end := scan.Skip(url, at+1, func(c byte) bool { return scan.IsUpper(c) || c == '_' || c >= 0x80 || c == '6' || c == '4' })
			if size := end - at - 1; (size >= 4 || size > 0 && c == '=') && scan.IsUpper(url[at+1]) && !scan.IsAlnum(scan.At(url, end)) && !bytes.HasPrefix(url[at:], []byte("/HEAD/")) {
				return url[at+1:]
			}
		}
	}
	return nil
}
