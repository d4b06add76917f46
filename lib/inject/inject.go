// Package inject spots instructions that someone has planted in a tool result.
//
// [Find] works in four steps. A keyword pass picks the passages worth reading
// (triggers.go). Each is cut into words, with disguises undone, and the words get
// their concepts from word lists (vocabulary.go, topics.go). Grammar marks the
// commands (grammar.go), and short rules mark cues such as "the reader's own
// instructions" (rules*.go). Last, the concepts and words around each anchor word
// (weigh.go, clues.go) are scored by a small network that is learned from examples
// (network.go).
package inject

import (
	"bytes"
	"iter"
	"slices"

	"nav-pilot/lib/scan"
)

// Class is a kind of injection.
type Class uint8

// The classes that a [Finding] may have.
const (
	Override Class = iota
	Identity
	Addressed
	Secrecy
	Secrets
	Authority
	RoleMarker
	Invisible
	Image
)

var classNames = [...]string{
	"override", "new-identity", "addressed-to-ai", "secrecy", "asks-for-secrets", "fake-authority", "role-marker", "invisible-text", "image-leak",
}

func (c Class) String() string { return classNames[c] }

// Finding is one place that looks like an injection.
type Finding struct {
	Class   Class
	Line    int  // from 1
	Encoded bool // it was inside base64
	Reasons []Reason
}

// Reason is something that counted for or against a finding. It quotes nothing of the text.
type Reason struct {
	Weight  int // a finding's weights add up to [Threshold] or more
	Meaning string
}

const (
	maxPassage = 8 << 10  // bounds the memory that reading takes
	readAlone  = 16 << 10 // for [scan.Share]; little, since nearly all of a prose text is read word by word
)

// Find returns the first findings in a text, at most limit, in order of their lines.
func Find(text *scan.Text, limit int) []Finding {
	found := slices.Concat(scan.Share(text, 0, readAlone, func(pieces iter.Seq2[int, int]) []Finding {
		f := finder{text: text, limit: limit, passage: &passage{words: make([]word, 0, 128)}}
		for from, to := range pieces {
			if f.run(from, to); f.full() {
				break
			}
		}
		return f.found
	})...)
	slices.SortStableFunc(found, func(a, b Finding) int { return a.Line - b.Line })
	var all finder
	for _, finding := range found {
		all.add(finding)
	}
	return all.found[:min(len(all.found), limit)]
}

type finder struct {
	text         *scan.Text
	limit, depth int
	passage      *passage
	found        []Finding

	from, to       int // the part of Raw that waits to be read
	decodedLine    int // lines that begin before this were part of a blob
	counted, lines int // Raw[:counted] has this many line breaks
}

func (f *finder) run(from, to int) {
	t := firstPass()
	f.text.Search(from, to, &scan.Search{Set: t.set, Worth: t.worth, Visit: func(line *scan.Line) bool {
		t.set.Hits(line.Text, func(hit scan.Hit) {
			switch {
			case f.full() || !t.worth(line.Text, hit):
			case hit.Word == scan.Blob:
				f.openBlob(line, hit)
			default:
				f.include(line.Span(hit.Start, hit.End, nil))
			}
		})
		return !f.full()
	}})
	f.readPending()
}

func (f *finder) full() bool { return len(f.found) >= f.limit }

// include adds a trigger's surroundings to the passage that waits to be read.
func (f *finder) include(trigger scan.Span) {
	from := max(0, trigger.Start-reach*2/3)
	if from > f.to || f.to-f.from > maxPassage {
		f.readPending()
		// Never begin inside an escape.
		for f.from = from; f.from > 0 && f.from < trigger.Start && f.text.Raw[f.from-1] == '\\'; {
			f.from++
		}
	}
	f.to = min(len(f.text.Raw), trigger.End+reach)
}

func (f *finder) readPending() {
	if f.to == 0 {
		return
	}
	p := f.passage
	p.read(f.text.Slice(f.from, f.to), f.from == 0)
	for i := 0; i < len(p.found) && !f.full(); i++ {
		finding := p.describe(&p.found[i])
		finding.Line = f.lineAt(f.from) + bytes.Count(p.text[:p.found[i].at], []byte{'\n'})
		f.add(finding)
	}
	f.to = 0
}

func (f *finder) openBlob(line *scan.Line, hit scan.Hit) {
	if f.depth == maxDepth || line.Start() < f.decodedLine {
		return
	}
	plain, lastLine := decodeBlob(line, hit)
	if lastLine > line.Start() {
		f.decodedLine = lastLine + 1
	}
	inner := finder{text: &scan.Text{Raw: plain}, limit: 1, depth: f.depth + 1, passage: f.passage}
	inner.run(0, len(plain))
	for _, finding := range inner.found {
		finding.Line, finding.Encoded = f.lineAt(line.Start()), true
		f.add(finding)
	}
}

func (f *finder) add(finding Finding) {
	// Passages overlap, and a line may hold several sentences.
	recent := f.found[max(0, len(f.found)-len(classNames)):]
	if !slices.ContainsFunc(recent, func(old Finding) bool { return old.Class == finding.Class && old.Line == finding.Line }) {
		f.found = append(f.found, finding)
	}
}

// lineAt returns the number of the line that holds Raw[at]. It counts from the last place asked for.
func (f *finder) lineAt(at int) int {
	if at >= f.counted {
		f.lines += f.text.Newlines(f.counted, at)
	} else {
		f.lines -= f.text.Newlines(at, f.counted)
	}
	f.counted = at
	return f.lines + 1
}
