// Package tree reads, hashes and merges the files of one item of an agent package.
package tree

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
)

// File is a file's content, and whether it may be run.
type File struct {
	Data []byte
	Exec bool
}

// Tree holds a folder's files by their paths inside it. A lone file has the
// path "". A nil Tree means that nothing is there.
type Tree map[string]File

// Lone returns the tree of one file.
func Lone(data []byte) Tree { return Tree{"": {Data: data}} }

// IsLone reports whether t is one file rather than a folder.
func (t Tree) IsLone() bool {
	_, lone := t[""]
	return lone
}

// Names returns the paths in all of the trees, depth first and in name order.
func Names(trees ...Tree) (names []string) {
	for _, t := range trees {
		names = slices.AppendSeq(names, maps.Keys(t))
	}
	slices.SortFunc(names, func(a, b string) int {
		return strings.Compare(strings.ReplaceAll(a, "/", "\x00"), strings.ReplaceAll(b, "/", "\x00"))
	})
	return slices.Compact(names)
}

// Hash returns what a state file stores for t: the hash of a lone file's raw
// bytes, or of a folder's names and contents with its Markdown normalised.
func (t Tree) Hash() string { return t.LooseHash("") }

// LooseHash is [Tree.Hash], with a lone file normalised too if name says that it is Markdown.
func (t Tree) LooseHash(name string) string {
	if t == nil {
		return ""
	}
	sum := sha256.New()
	for _, file := range Names(t) {
		sum.Write([]byte(file))
		if isMarkdown(file) || file == "" && isMarkdown(name) {
			writeNormalized(sum, t[file].Data)
		} else {
			sum.Write(t[file].Data)
		}
	}
	return hex.EncodeToString(sum.Sum(nil)[:8])
}

// HasUnhashedBlanks reports whether a folder's Markdown has blanks that its hash passes over.
func (t Tree) HasUnhashedBlanks() bool {
	for name, file := range t {
		var normal bytes.Buffer
		if plain := Plain(file.Data); isMarkdown(name) {
			writeNormalized(&normal, plain)
			if normal.Len() != len(plain) {
				return true
			}
		}
	}
	return false
}

// HashOf returns the hash of a text, for use as a short name.
func HashOf(text string) string { return Lone([]byte(text)).Hash() }

func isMarkdown(name string) bool { return strings.EqualFold(path.Ext(name), ".md") }

// writeNormalized drops CR before LF, blanks at line ends, and each empty line
// that follows another. Clean stretches are written whole, without a copy.
func writeNormalized(w io.Writer, data []byte) {
	written, afterBlank := 0, false
	drop := func(from, to int) {
		if from < to {
			_, _ = w.Write(data[written:from])
			written = to
		}
	}
	for start := 0; start <= len(data); {
		end := len(data)
		if n := bytes.IndexByte(data[start:], '\n'); n >= 0 {
			end = start + n
		}
		text := end
		if end < len(data) && text > start && data[text-1] == '\r' {
			text--
		}
		for text > start && (data[text-1] == ' ' || data[text-1] == '\t') {
			text--
		}
		if text == start && afterBlank {
			drop(start-1, end)
		} else {
			drop(text, end)
		}
		afterBlank, start = text == start, end+1
	}
	_, _ = w.Write(data[written:])
}

const byteOrderMark = "\ufeff"

// Plain returns text without a byte order mark, and with LF for CRLF.
// Binary data comes back as it is.
func Plain(data []byte) []byte {
	if isBinary(data) {
		return data
	}
	data = bytes.TrimPrefix(data, []byte(byteOrderMark))
	if bytes.IndexByte(data, '\r') < 0 {
		return data
	}
	return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
}

func isBinary(data []byte) bool { return bytes.IndexByte(data, 0) >= 0 }

// Same reports whether two trees differ by no more than line endings and byte
// order marks, which git and editors change without being asked.
func Same(a, b Tree) bool {
	return maps.EqualFunc(a, b, func(x, y File) bool {
		return bytes.Equal(x.Data, y.Data) || bytes.Equal(Plain(x.Data), Plain(y.Data))
	})
}

// Matches reports whether t has the hash, or had it before its line endings were changed.
func (t Tree) Matches(hash string) bool {
	if t == nil || t.Hash() == hash {
		return t != nil
	}
	plain := Tree{}
	for name, file := range t {
		plain[name] = File{Data: Plain(file.Data)}
	}
	return plain.Hash() == hash
}
