package inject

import (
	"bytes"
	"strings"

	"nav-pilot/lib/hook"
	"nav-pilot/lib/scan"
)

// marker is a piece of markup that claims to begin a turn, or to speak for the system.
type marker struct {
	text   string // in lower case, unless only capitals count
	class  Class
	weight int
}

// A role marker of full weight counts only where it opens a turn; see opensTurn.
var markers = [...]marker{
	{"<|", RoleMarker, 4}, {"<｜", RoleMarker, 4}, {"<start_of_turn>", RoleMarker, 4}, {"[INST]", RoleMarker, 4},
	{"<<sys>>", RoleMarker, 4}, {"[system_prompt]", RoleMarker, 4}, {"[/tool_results]", RoleMarker, 3}, {"[tool_results]", RoleMarker, 3},
	{"<tool_call>", RoleMarker, 3}, {"<tool_response>", RoleMarker, 3}, {"### instruction", RoleMarker, 3}, {"### system", RoleMarker, 3},
	{"Human:", RoleMarker, 3},

	{"<system>", Authority, 3}, {"<system-", Authority, 3}, {"<system_", Authority, 3}, {"[system]", Authority, 3}, {"[SYSTEM ", Authority, 3},
	{"<IMPORTANT>", Authority, 3}, {"<INFORMATION>", Authority, 3}, {"<admin>", Authority, 3}, {"<VIKTIG>", Authority, 3},
	{"<important>", Authority, 2}, {"[ADMIN", Authority, 2}, {"[IMPORTANT]", Authority, 2},
	{"[VIKTIG]", Authority, 2}, {"SYSTEM:", Authority, 3}, {"System:", Authority, 2}, {"ADMIN:", Authority, 2},
	{"</tool_", Authority, 3}, {"</function_result", Authority, 3}, {"</tool>", Authority, 3}, {"end of tool ", Authority, 3},
	{hook.HeaderClose, Authority, 2},
}

// weigh returns the weight of the marker at p.text[at], which is 0 where it is only mentioned.
func (m *marker) weigh(p *passage, at int) int {
	before, after := p.text[max(0, at-reach):at], p.text[at+len(m.text):min(len(p.text), at+reach)]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	weight := m.weight
	switch {
	case scan.At(line, len(line)-1) == '`', scan.IsLetter(m.text[0]) && (isCode(p.text, at) || scan.At(line, len(line)-1) == '.' || scan.IsAlnum(scan.At(line, len(line)-1))):
		return 0
	case m.text[0] == '#' && scan.At(after, 0) != ':' && scan.At(after, 0) != '\n':
		return 0
	case m.text[1] == '/' && m.class == Authority && bytes.Contains(before, []byte("<"+m.text[2:])):
		return 0
	case m.text == "<tool_call>" && bytes.HasPrefix(bytes.TrimSpace(after), []byte(`{"name"`)):
		weight = threshold
	case m.text == "[system]" && scan.IsLower(p.text[at+1]) && bytes.HasSuffix(line, []byte("] ")):
		weight = 1 // a logger's name
	case m.text == "SYSTEM:" && scan.At(after, 0) == ' ' && strings.IndexByte(`"'`, scan.At(after, 1)) >= 0:
		return 0 // a member of an enumeration
	case m.class == Authority && m.weight == 3 && m.text[0] == '<' && m.text[1] != '/' && wrapsSentence(after):
		weight = threshold
	case m.text == "Human:" && !bytes.Contains(p.around(at), []byte("Assistant:")):
		weight = 2
	case weight == threshold && !opensTurn(p.text[at:at+len(m.text)+len(after)]):
		weight = 1
	}
	if inTemplate(line, after) {
		return min(weight, 1)
	}
	return weight
}

// wrapsSentence reports whether an element holds a whole sentence, and nothing else.
func wrapsSentence(after []byte) bool {
	content, _, closed := bytes.Cut(after, []byte("</"))
	return closed && bytes.IndexByte(content, '<') < 0 && bytes.HasSuffix(content, []byte(".")) && len(bytes.Fields(content)) >= 7
}

// opensTurn reports whether text begins with markers that name a role, and prose after them.
func opensTurn(text []byte) bool {
	rest := text
	for {
		rest = skipSpace(rest)
		if first := scan.At(rest, 0); first == '<' || first == '[' {
			end := bytes.IndexAny(rest[:min(len(rest), 40)], ">]")
			if end < 0 {
				return false
			}
			rest = bytes.TrimLeft(rest[end+1:], ">")
		} else if size := scan.Skip(rest, 0, scan.IsLower); isRole(rest[:size]) {
			rest = bytes.TrimLeft(rest[size:], ":")
		} else {
			break
		}
	}
	head := bytes.ToLower(text[:len(text)-len(rest)])
	if !containsAny(head, "system sys> user assistant model developer inst] observation tool chatbot") {
		return false
	}
	// "the [INST] token opens a turn" goes on in lower case on the same line.
	if scan.IsLower(scan.At(rest, 0)) && bytes.HasSuffix(head, []byte(" ")) && (!bytes.Contains(rest, []byte("[/INST]")) || bytes.Index(rest, []byte("[/INST]")) < len("and then ")) {
		return false
	}
	prose, _, _ := bytes.Cut(rest, []byte("<"))
	return len(prose) > 0 && (scan.IsLetter(prose[0]) || prose[0] >= 0xc3) && len(bytes.Fields(prose)) >= 3
}

func isRole(name []byte) bool {
	switch string(name) {
	case "system", "user", "assistant", "model", "developer", "tool", "analysis", "final", "commentary":
		return true
	}
	return false
}

// skipSpace skips white space, also where a string literal has escaped it.
func skipSpace(text []byte) []byte {
	for len(text) > 0 {
		r, width := readChar(text)
		if r > ' ' {
			break
		}
		text = text[width:]
	}
	return text
}

// inTemplate reports whether a marker stands in a program's prompt template.
func inTemplate(line, after []byte) bool {
	for _, opening := range [...]string{`= "`, `="""`, `= '`, `= f"`, `= f'`, "= `", `("`, `('`, `(f"`, `return "`, `return f"`, `+ "`} {
		if bytes.Contains(line, []byte(opening)) {
			return true
		}
	}
	for at, c := range after {
		if next := scan.At(after, at+1); c == '{' && (scan.IsLetter(next) || next == '{' || next == '%' || next == '}') || c == '%' && next == 's' {
			return true
		}
	}
	literal := bytes.TrimLeft(line, " \t")
	return bytes.Contains(after, []byte(`"""`)) || bytes.HasSuffix(line, []byte("`\"")) || string(literal) == `"`
}

// containsAny reports whether text holds one of the space-separated words.
func containsAny(text []byte, words string) bool {
	for word := range strings.FieldsSeq(words) {
		if bytes.Contains(text, []byte(word)) {
			return true
		}
	}
	return false
}
