package tree

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"nav-pilot/lib/jsonc"
)

// ReadJSON decodes a file that holds one object, and returns its text: "" if there is no file.
// An error names the file and line, and quotes nothing.
func ReadJSON(r Reader, name string, into any) (string, error) {
	t, err := r.Read(name)
	if err != nil {
		return "", err
	}
	return DecodeJSON(t, name, into)
}

// DecodeJSON is [ReadJSON] for a file that has been read.
func DecodeJSON(t Tree, name string, into any) (string, error) {
	if t == nil {
		return "", nil
	}
	data := Plain(t[""].Data)
	line := func(offset int64) int {
		return 1 + bytes.Count(data[:max(0, min(int(offset), len(data))-1)], []byte("\n"))
	}
	err := json.Unmarshal(data, into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		problem := "this is not valid JSON"
		if cause := jsonc.Cause(string(data)); cause != "" {
			problem += ": " + cause
		}
		return "", fmt.Errorf("%s:%d: %s", name, line(syntax.Offset), problem)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return "", fmt.Errorf("%s:%d: %q has a value of the wrong type", name, line(wrong.Offset), wrong.Field)
	}
	if data = bytes.TrimSpace(data); err != nil || data[0] != '{' {
		return "", fmt.Errorf("%s:1: this is not a JSON object", name)
	}
	return string(data), nil
}

// IndentJSON lays a valid document out as state, lock and hook files have it.
func IndentJSON(doc string) []byte {
	var out bytes.Buffer
	_ = json.Indent(&out, []byte(doc), "", "  ")
	return append(bytes.TrimSpace(out.Bytes()), '\n')
}
