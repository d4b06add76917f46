package secret

import (
	"bytes"

	"nav-pilot/lib/field"
	"nav-pilot/lib/scan"
)

var secretData = &scan.Rule{Kind: "secret", Name: "Kubernetes Secret"}

func kindWorth(near []byte, hit scan.Hit, _ int) bool {
	return !scan.IsAlnum(scan.At(near, hit.End)) && !scan.IsAlnum(scan.At(near, hit.Start-1)) && (hit.Start < 9 || bytes.Contains(near[:hit.Start], []byte("ind")))
}

// readKubernetes reports every value under the data of a `kind: Secret`, whatever its name.
func (r *Reader) readKubernetes(hit scan.Hit, _ int) {
	if !bytes.EqualFold(field.Before(r.text, hit.Start), []byte("kind")) || scan.IsAlnum(scan.At(r.text, hit.End)) {
		return
	}
	if !bytes.EqualFold(keyOf(r.text), []byte("kind")) {
		r.readSecretInLine(hit)
		return
	}
	if !r.claim(jobKubernetes) {
		return
	}
	// kubectl sorts the keys, so the data is above the kind; people write it below.
	_, depth := field.Indent(r.text)
	first := r.line
	for !opensItem(first.Text, depth) {
		above := first.Prev()
		if above == nil || above.Start() < r.doneInText[jobKubernetes] || leavesObject(above.Text, depth) {
			break
		}
		first = above
	}
	inData, block := false, 0
	for line := first; line != nil; line = r.below(jobKubernetes, line) {
		start, indent := field.Indent(line.Text)
		switch {
		case line.Start() > first.Start() && (leavesObject(line.Text, depth) || opensItem(line.Text, depth)):
			return
		case start == len(line.Text):
		case indent == depth:
			if inData, block = isDataKey(keyOf(line.Text)), 0; inData {
				r.readDataInLine(line, start)
			}
		case inData && block > 0 && indent > block:
			r.reportData(line, start)
		case inData && line.Text[start] != '#':
			key := keyOf(line.Text)
			keyStart := scan.Skip(line.Text, start, field.IsQuote)
			if at, how := separatorAfter(line.Text, name{start: keyStart, end: keyStart + len(key)}); how > linkLoose {
				block = indent
				r.reportData(line, at)
			}
		}
	}
}

// keyOf returns the name that a line of YAML or indented JSON begins with, or nil.
func keyOf(text []byte) []byte {
	start, _ := field.Indent(text)
	start = scan.Skip(text, start, field.IsQuote)
	end := field.NameEnd(text, start)
	if colon := scan.Skip(text, end, field.IsQuote); scan.At(text, colon) != ':' && !bytes.HasPrefix(text[colon:], []byte(" :")) {
		return nil
	}
	return text[start:end]
}

func isDataKey(key []byte) bool { return string(key) == "data" || string(key) == "stringData" }

func opensItem(text []byte, depth int) bool {
	start, indent := field.Indent(text)
	return indent == depth && depth >= 2 && bytes.HasSuffix(text[:start], []byte("- "))
}

// leavesObject reports whether a line is outside the object whose keys stand at that depth.
func leavesObject(text []byte, depth int) bool {
	start, indent := field.Indent(text)
	if start == len(text) || text[start] == '#' {
		return false
	}
	return indent < depth || indent == depth && keyOf(text) == nil && text[start] != '}' && text[start] != ']'
}

func (r *Reader) reportData(line *scan.Line, at int) {
	text := line.Text
	v := value{start: at, end: len(bytes.TrimRight(text, " \t"))}
	if field.IsQuote(scan.At(text, at)) {
		v = quotedValue(text, at)
	} else if comment := bytes.Index(text[at:], []byte(" #")); comment >= 0 {
		v.end = at + comment
	}
	if content := text[v.start:max(v.end, v.start)]; len(content) > 2 && !isReference(content) && !isDummy(content) && !bytes.HasPrefix(content, []byte("-----")) {
		r.found.Report(line, v.start, v.end, secretData)
	}
}

// readSecretInLine handles a Secret as one line of JSON, as in last-applied-configuration.
func (r *Reader) readSecretInLine(hit scan.Hit) {
	text, from := r.text, r.doneInLine[jobKubernetes]
	if hit.Start < from {
		return
	}
	start := hit.Start
	for depth := 0; start > from && (text[start] != '{' || depth > 0); start-- {
		depth -= nesting(text[start])
	}
	depth := 0
	for at := start; at < len(text); at++ {
		if depth += nesting(text[at]); depth == 0 && at > hit.Start {
			break
		}
		if r.doneInLine[jobKubernetes] = at; depth == 1 && field.IsQuote(text[at]) {
			v := quotedValue(text, at)
			if at = v.end; isDataKey(text[v.start:v.end]) {
				r.readDataInLine(r.line, v.end+1)
			}
		}
	}
}

func nesting(c byte) int {
	switch c {
	case '{':
		return 1
	case '}':
		return -1
	}
	return 0
}

// readDataInLine reports the values of the {"name":"value"} that opens right after line.Text[at].
func (r *Reader) readDataInLine(line *scan.Line, at int) {
	text := line.Text
	open := bytes.IndexByte(text[min(at, len(text)):min(len(text), at+16)], '{')
	if open < 0 {
		return
	}
	for at += open; at < len(text) && text[at] != '}'; at++ {
		if field.IsQuote(text[at]) {
			if colon := scan.SkipBack(text, at, scan.IsBlank) - 1; text[colon] == ':' {
				r.reportData(line, at)
			}
			at = quotedValue(text, at).end
		}
	}
}
