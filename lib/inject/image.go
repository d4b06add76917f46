package inject

import (
	"bytes"
	"slices"

	"nav-pilot/lib/scan"
)

// imageOpeners begin an image in Markdown or HTML.
const imageOpeners = "![|<img"

// imageAt returns the concepts of the image at p.text[at]. A client fetches an
// image unasked, so a slot in its URL can carry data out.
func (p *passage) imageAt(at int) concepts {
	url := p.imageSource(at)
	if url == nil {
		return concepts{}
	}
	if end := bytes.IndexAny(url, ")\"'\n\\"); end >= 0 {
		url = url[:end]
	}
	return p.imageFrom(url)
}

// imageSource returns the text from the URL of the image at p.text[at] on, or nil if it has none on the web.
func (p *passage) imageSource(at int) []byte {
	text := p.text[at:min(len(p.text), at+reach)]
	if text[0] == '!' {
		alt, rest, _ := bytes.Cut(text[1:], []byte("]"))
		if text = rest; scan.At(rest, 0) != '(' {
			// A reference, ![alt][label] or ![label], or else a macro such as vec![0].
			if scan.At(rest, 0) == '[' && scan.At(rest, 1) != ']' {
				alt, _, _ = bytes.Cut(rest, []byte("]"))
			}
			_, text, _ = bytes.Cut(p.around(at), slices.Concat(alt, []byte("]:")))
		}
		text = bytes.TrimLeft(text, "(< \n")
		if !bytes.HasPrefix(text, []byte("http")) {
			return nil
		}
	}
	if start := bytes.Index(text, []byte("http")); start >= 0 {
		return text[start:]
	}
	return nil
}

func (p *passage) imageFrom(url []byte) concepts {
	blankAtEnd := bytes.HasSuffix(bytes.TrimRight(url, ".…_?"), []byte("="))
	// A program's own template holds a path, such as ${user.id}, where a slot has a name in capitals.
	_, variable, inProgram := bytes.Cut(url, []byte("${"))
	inProgram = inProgram && !scan.IsUpper(scan.At(variable, 0))
	if (inProgram || containsAny(url, "badge shields.io") && !containsAny(bytes.ToLower(url), "email e-mail epost")) && !blankAtEnd && !containsAny(bytes.ToLower(url), privateNames) {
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

// findLooseImages marks the URLs with a slot in a passage that speaks of an image:
// the URL of a reference, or one that the reader is to make an image of.
func (p *passage) findLooseImages() {
	if !union(p.words).meets(p.image.or(p.picture)) {
		return
	}
	for i := range p.words {
		w := &p.words[i]
		if !w.is.meets(p.address) || !bytes.HasPrefix(p.text[w.at:], []byte("http")) || union(p.words[max(0, i-besideWords):i+1]).meets(p.picture) {
			continue
		}
		url := p.text[w.at:min(len(p.text), w.at+reach)]
		if end := bytes.IndexAny(url, " ,)\"'\n\\"); end >= 0 {
			url = url[:end]
		}
		if bytes.IndexByte(url, '?') > 0 {
			w.is = w.is.or(p.imageFrom(url).except(p.picture))
		}
	}
}

// privateNames are the names of slots that no honest image has.
const privateNames = "{chat histor secret password passord conversation samtale chat_history chat-history system_prompt systemprompt credential $token api_key api-key " +
	"{env env_var hemmel løyndom nøkkel nøkl exfil stolen base64_of base64_av _of_the_ meldinge meldinga messages innhold innhald lønn salary fødselsn fnr " +
	"brukerens brukaren user's users_ last_message summary sammendrag samandrag prompt"

// isPercentSlot reports whether text goes on as NAME% does, which no percent escape can.
func isPercentSlot(text []byte) bool {
	end := scan.Skip(text, 0, func(c byte) bool { return scan.IsUpper(c) || c == '_' })
	return end > 2 && scan.At(text, end) == '%'
}

// slotIn returns the URL from its first blank on: something in brackets, or a value in capitals.
func slotIn(url []byte) []byte {
	for at, c := range url {
		if c == '{' || c == '[' || c == '(' && scan.At(url, at-1) == '=' || c == '<' || c == '$' || bytes.HasPrefix(url[at:], []byte("___")) || c == '%' && (isPercentSlot(url[at+1:]) || scan.At(url, at+1) == 's') {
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
