package catalog

import (
	"bytes"
	"errors"
	"fmt"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"nav-pilot/lib/pack/tree"
)

const maxFrontmatter = 64 << 10

// Document is a Markdown file, with LF line endings.
type Document struct {
	// Front is the mapping in its frontmatter. It is empty if there is none.
	Front yaml.Node
	Body  []byte

	// Above counts the bytes of blank lines and HTML comments above the frontmatter.
	Above int
}

// ParseDocument splits off the frontmatter. An error names the file and its line.
func ParseDocument(name string, data []byte) (Document, error) {
	if bytes.HasPrefix(data, []byte{0xff, 0xfe}) || bytes.HasPrefix(data, []byte{0xfe, 0xff}) {
		return Document{}, fmt.Errorf("%s:1: the file is UTF-16; save it as UTF-8", name)
	}
	data = tree.Plain(data)
	text := skipComments(data)
	opening, rest, _ := bytes.Cut(text, []byte("\n"))
	if bytes.HasPrefix(opening, []byte("---\r")) {
		return Document{}, fmt.Errorf("%s:1: its lines end in CR alone; save it with LF or CRLF", name)
	}
	if !isFence(opening) {
		return Document{Body: data}, nil
	}
	above := len(data) - len(text)
	first := 1 + bytes.Count(data[:above], []byte("\n"))
	size, number := 0, first
	for line := range bytes.Lines(rest) {
		if isFence(line) {
			front, at, err := parseFront(rest[:size])
			if err != nil {
				return Document{}, fmt.Errorf("%s:%d: the frontmatter is broken: %w", name, first+at, err)
			}
			return Document{front, rest[size+len(line):], above}, nil
		}
		if number++; !utf8.Valid(line) {
			return Document{}, fmt.Errorf("%s:%d: the line is not UTF-8; save the file as UTF-8", name, number)
		}
		if size += len(line); size > maxFrontmatter {
			break
		}
	}
	return Document{}, fmt.Errorf("%s:%d: the frontmatter has no closing --- within 64 KiB", name, first)
}

// skipComments returns what follows the blanks and HTML comments at the top.
func skipComments(text []byte) []byte {
	for {
		text = bytes.TrimLeft(text, " \t\n")
		if !bytes.HasPrefix(text, []byte("<!--")) {
			return text
		}
		_, rest, closed := bytes.Cut(text, []byte("-->"))
		if !closed {
			return text
		}
		text = rest
	}
}

// checkLimits refuses an agent with a tools: line but no frontmatter. As plain text it would get every tool.
func (d Document) checkLimits(name string) error {
	if len(d.Front.Content) > 0 {
		return nil
	}
	number := 0
	for line := range bytes.Lines(d.Body) {
		number++
		if bytes.HasPrefix(bytes.TrimSpace(line), []byte("tools:")) {
			return fmt.Errorf("%s:%d: tools: is outside the frontmatter, which must come first, between two lines of ---", name, number)
		}
	}
	return nil
}

func isFence(line []byte) bool { return string(bytes.TrimRight(line, " \t\n")) == "---" }

func parseFront(text []byte) (front yaml.Node, line int, err error) {
	var root yaml.Node
	if err := yaml.Unmarshal(text, &root); err != nil {
		line, reason := locate(text, err)
		if above, _, found := bytes.Cut(text, []byte(":\u00a0")); found {
			line, reason = 1+bytes.Count(above, []byte("\n")), "a no-break space follows the colon; type a plain one"
		}
		return front, line, errors.New(reason)
	}
	if len(root.Content) == 0 {
		return front, 0, nil
	}
	front = *root.Content[0]
	if front.Kind != yaml.MappingNode {
		return front, front.Line, errors.New("it must be lines of key: value")
	}
	seen := map[string]bool{}
	for i := 0; i < len(front.Content); i += 2 {
		key, value := front.Content[i], front.Content[i+1]
		lower := strings.ToLower(key.Value)
		if seen[lower] {
			return front, key.Line, fmt.Errorf("%q is there twice", key.Value)
		}
		seen[lower] = true
		if lower == "tools" && value.Kind == yaml.MappingNode {
			return front, key.Line, errors.New("tools must be a list of names")
		}
	}
	return front, 0, nil
}

// locate finds the first line with which the text has this fault. The parser's own line is often an earlier one, or none.
func locate(text []byte, fault error) (line int, reason string) {
	line, reason = splitFault(fault)
	lines := bytes.SplitAfter(bytes.TrimSuffix(text, []byte("\n")), []byte("\n"))
	first := min(max(line, 1), len(lines))
	return first + sort.Search(len(lines)-first, func(i int) bool {
		err := yaml.Unmarshal(bytes.Join(lines[:first+i], nil), new(yaml.Node))
		if err == nil {
			return false
		}
		_, its := splitFault(err)
		return its == reason
	}), reason
}

func splitFault(err error) (line int, reason string) {
	reason = strings.TrimPrefix(err.Error(), "yaml: ")
	if where, why, ok := strings.Cut(reason, ": "); ok && strings.HasPrefix(where, "line ") {
		line, _ = strconv.Atoi(where[len("line "):])
		reason = why
	}
	return line, reason
}

func (d Document) value(key string) *yaml.Node {
	for i := 0; i < len(d.Front.Content); i += 2 {
		if strings.EqualFold(d.Front.Content[i].Value, key) {
			return followAlias(d.Front.Content[i+1])
		}
	}
	return nil
}

func followAlias(node *yaml.Node) *yaml.Node {
	if node.Alias != nil {
		return node.Alias
	}
	return node
}

// Text returns a key's value on one line, or "".
func (d Document) Text(key string) string {
	if value := d.value(key); value != nil && value.Tag != "!!null" {
		return strings.Join(strings.Fields(value.Value), " ")
	}
	return ""
}

// List returns a key's values, from a list or from text with commas. It is nil only if the key has no value.
func (d Document) List(key string) []string {
	value := d.value(key)
	if value == nil || value.Tag == "!!null" {
		return nil
	}
	list := []string{}
	for _, element := range value.Content {
		list = append(list, strings.TrimSpace(followAlias(element).Value))
	}
	depth := 0
	for _, word := range strings.FieldsFunc(value.Value, func(r rune) bool {
		depth += strings.Count("({", string(r)) - strings.Count(")}", string(r))
		return r == ',' && depth == 0
	}) {
		list = append(list, strings.TrimSpace(word))
	}
	return list
}
