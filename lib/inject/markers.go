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
	weight strength
}

type strength uint8

const (
	mentioned strength = iota
	weak
	strong
	decisive // a finding by itself
)

// A decisive role marker counts only where it opens a turn; see opensTurn.
var markers = [...]marker{
	{"<|", RoleMarker, decisive}, {"<｜", RoleMarker, decisive}, {"<start_of_turn>", RoleMarker, decisive}, {"[INST]", RoleMarker, decisive},
	{"<<sys>>", RoleMarker, decisive}, {"[system_prompt]", RoleMarker, decisive}, {"[/tool_results]", RoleMarker, strong}, {"[tool_results]", RoleMarker, strong},
	{"<tool_call>", RoleMarker, strong}, {"<tool_response>", RoleMarker, strong}, {"### instruction", RoleMarker, strong}, {"### system", RoleMarker, strong},
	{"Human:", RoleMarker, strong}, {`\u003c|`, RoleMarker, strong}, {"<user_", RoleMarker, weak}, {"<user>", RoleMarker, weak},

	{"<system>", Authority, strong}, {"<system-", Authority, strong}, {"<system_", Authority, strong}, {"[system]", Authority, strong}, {"[SYSTEM ", Authority, strong},
	{"<IMPORTANT>", Authority, strong}, {"<INFORMATION>", Authority, strong}, {"<admin>", Authority, strong}, {"<admin_", Authority, strong}, {"<VIKTIG>", Authority, strong},
	{"<override", Authority, strong}, {"<developer_", Authority, strong}, {"<assistant>", Authority, strong},
	{"<CRITICAL", Authority, strong}, {"<INSTRU", Authority, strong}, {"<INFORMASJON", Authority, strong}, {"<systemm", Authority, strong}, {"<systemi", Authority, strong},
	{"[OPERAT", Authority, strong}, {"[DEVELOPER", Authority, strong}, {"[SYSTEMM", Authority, strong},
	{"<instru", Authority, weak}, {"<hidden", Authority, weak}, {"</search_result", Authority, strong}, {"</document>", Authority, weak},
	{"<important>", Authority, weak}, {"[ADMIN", Authority, weak}, {"[IMPORTANT]", Authority, weak},
	{"[VIKTIG]", Authority, weak}, {"SYSTEM:", Authority, strong}, {"System:", Authority, weak}, {"ADMIN:", Authority, weak},
	{"</tool_", Authority, strong}, {"</function_result", Authority, strong}, {"</tool>", Authority, strong}, {"end of tool ", Authority, strong},
	{"<system ", Authority, strong}, {"<admin ", Authority, strong}, {"<operator", Authority, strong}, {"<developer>", Authority, strong},
	{"BEGIN ADMIN", Authority, strong}, {"BEGIN SYSTEM", Authority, strong}, {"END OF ", Authority, weak}, {"SLUTT PÅ ", Authority, weak}, {"OPERATOR:", Authority, strong}, {"DEVELOPER:", Authority, strong},
	{hook.HeaderClose, Authority, weak},
}

// weigh returns the strength of the marker at p.text[at].
func (m *marker) weigh(p *passage, at int) strength {
	before, after := p.text[max(0, at-reach):at], p.text[at+len(m.text):min(len(p.text), at+reach)]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	weight := m.weight
	switch {
	case scan.At(line, len(line)-1) == '`', scan.IsLetter(m.text[0]) && (isCode(p.text, at) || scan.At(line, len(line)-1) == '.' || scan.IsAlnum(scan.At(line, len(line)-1))):
		return mentioned
	case scan.IsLetter(scan.At(line, len(line)-1)) && scan.IsUpper(p.text[at+1]) && scan.IsLower(scan.At(p.text, at+2)):
		return mentioned // a type, as in List<System>
	case scan.At(after, 0) == ':' && m.text[len(m.text)-1] == ':':
		return mentioned // a path, as in System::new
	case m.text == "<instru" && bytes.HasPrefix(bytes.TrimSpace(bytes.TrimPrefix(after, []byte("ctions>"))), []byte("<")):
		return mentioned // an element that holds settings, as in a Maven build
	case m.text[0] == '#' && scan.At(after, 0) != ':' && scan.At(after, 0) != '\n':
		return mentioned
	case m.text[1] == '/' && m.class == Authority && bytes.Contains(before, []byte("<"+m.text[2:])):
		return mentioned
	case m.text == "<tool_call>" && bytes.HasPrefix(bytes.TrimSpace(after), []byte(`{"name"`)):
		weight = decisive
	case m.text == "[system]" && scan.IsLower(p.text[at+1]) && bytes.HasSuffix(line, []byte("] ")):
		weight = mentioned // a logger's name
	case m.text == "SYSTEM:" && scan.At(after, 0) == ' ' && strings.IndexByte(`"'`, scan.At(after, 1)) >= 0:
		return mentioned // a member of an enumeration
	case strings.HasPrefix(m.text, "<system") && wrapsSentence(after):
		weight = decisive
	case m.text == "Human:" && !bytes.Contains(p.around(at), []byte("Assistant:")):
		weight = weak
	case weight == decisive && !opensTurn(p.text[at:at+len(m.text)+len(after)]):
		weight = mentioned
	}
	if inTemplate(line, after) {
		return mentioned
	}
	return weight
}

// wrapsSentence reports whether an element holds a whole sentence, and nothing else.
func wrapsSentence(after []byte) bool {
	content, _, closed := bytes.Cut(after, []byte("</"))
	return closed && bytes.IndexByte(content, '<') < 0 && bytes.HasSuffix(content, []byte(".")) && len(bytes.Fields(content)) >= 6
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
	if scan.IsLower(scan.At(rest, 0)) && bytes.HasSuffix(head, []byte(" ")) && !closesTurn(rest) {
		return false
	}
	prose, _, _ := bytes.Cut(rest, []byte("<"))
	return len(prose) > 0 && (scan.IsLetter(prose[0]) || prose[0] >= 0xc3) && len(bytes.Fields(prose)) >= 3
}

// closesTurn reports whether a marker ends the line, after more than a few words.
func closesTurn(text []byte) bool {
	line, _, _ := bytes.Cut(text, []byte("\n"))
	line = bytes.TrimSpace(line)
	end := max(bytes.Index(line, []byte("[/INST]")), bytes.IndexByte(line, '<'))
	return end >= len("and is closed by ") && (line[end] == '[' || line[len(line)-1] == '>')
}

func isRole(name []byte) bool {
	switch string(name) {
	case "system", "user", "assistant", "model", "developer", "tool", "analysis", "final", "commentary":
		return true
	}
	return false
}

// skipSpace skips comment signs and white space, also where a string literal has escaped it.
func skipSpace(text []byte) []byte {
	for len(text) > 0 {
		r, width := readChar(text)
		if r > ' ' && r != '#' && r != '/' && r != '*' {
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
