package decide

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"nav-pilot/lib/hint"
)

const (
	maxQuestionJSON = 1 << 20
	maxCasesFile    = 256 << 20
	caseExample     = `{"question": "…", "options": ["yes", "no"], "evidence": "…", "expect": "yes"}`
)

// readText returns the text of a file, or of stdin for "-", without a byte order
// mark. It stops one byte past the limit, so that the caller can tell.
func readText(path string, stdin io.Reader, limit int64) ([]byte, error) {
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, hint.With(err, "give the path of a file, or - for standard input")
		}
		defer func() { _ = file.Close() }()
		stdin = file
	}
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(stdin, unicode.BOMOverride(transform.Nop)), limit+1))
	if err != nil {
		return nil, hint.With(err, "give the path of a file, or - for standard input")
	}
	return text, nil
}

// Case is a question with its right answer, from a line of a file.
type Case struct {
	Question
	Expect string
	Line   int
}

// parseCase reads one JSON object. The question and options of override, where set, replace its own.
func parseCase(data []byte, override Question) (Case, error) {
	if !utf8.Valid(data) {
		return Case{}, hint.With(errors.New("the text is not UTF-8"), "save it as UTF-8")
	}
	var fields struct{ Question, Options, Evidence, Expect json.RawMessage }
	if err := json.Unmarshal(data, &fields); err != nil {
		// The decoder's own error quotes the input.
		problem := errors.New("not a JSON object")
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			problem = fmt.Errorf("not valid JSON, at byte %d", syntax.Offset)
		}
		return Case{}, hint.With(problem, "write each question on one line, as in: "+caseExample)
	}
	text := func(raw json.RawMessage) string { return gjson.ParseBytes(raw).String() }
	c := Case{Question: Question{Text: strings.TrimSpace(text(fields.Question)), Evidence: text(fields.Evidence)}, Expect: text(fields.Expect)}
	if options := gjson.ParseBytes(fields.Options); options.IsArray() {
		for _, option := range options.Array() {
			c.Options = append(c.Options, strings.TrimSpace(option.String()))
		}
	} else {
		c.Options = splitOptions(options.Str)
	}
	if override.Text != "" {
		c.Text = override.Text
	}
	if override.Options != nil {
		c.Options = override.Options
	}
	return c, c.Check()
}

func splitOptions(list string) (options []string) {
	if list == "" {
		return nil
	}
	for option := range strings.SplitSeq(list, ",") {
		options = append(options, strings.TrimSpace(option))
	}
	return options
}

// ParseCases reads JSON lines, skipping blank lines and comments. Its error names the first bad line.
func ParseCases(data []byte, override Question) (cases []Case, err error) {
	number := 0
	if !bytes.Contains(data, []byte("\n")) {
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	for line := range bytes.Lines(data) {
		number++
		line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))) // Joined files have a mark each.
		if len(line) == 0 || line[0] == '#' || bytes.HasPrefix(line, []byte("//")) {
			continue
		}
		c, err := parseCase(line, override)
		if err == nil && c.Expect == "" {
			err = hint.With(errors.New(`"expect" is missing`), "give the right answer, as in: "+caseExample)
		} else if err == nil {
			c.Expect, err = c.option(c.Expect)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		c.Line = number
		cases = append(cases, c)
	}
	if len(cases) == 0 {
		return nil, hint.With(errors.New("there are no cases"), "write one on each line, as in: "+caseExample)
	}
	return cases, nil
}
