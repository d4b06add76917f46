package hook

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"nav-pilot/lib/scan"
)

func TestPayloadsOfTheRealClient(t *testing.T) {
	for _, tc := range []struct {
		file  string
		event Event
		want  string
	}{
		{"postToolUse-bash", "", `postToolUse 6a72 bash "cat .env" "DB_USER=demo\nDB_PORT=5432\n<shellId: 0 completed with exit code 0>"`},
		{"postToolUse-bash-encoding", "", `postToolUse 6a72 bash "printf '" "blåbær 😀 bad:� red nul:\x00 crlf:\r\n<&>\n<shellId: 3 completed with exit code 0>"`},
		{"postToolUse-apply-patch", "", `postToolUse 6a52 apply_patch "*** Begi" "Modified 1 file(s): /home/dev/project/a.txt"`},
		{"postToolUseFailure-edit-no-match", PostToolUseFailure, `postToolUseFailure 6a72 edit "/home/de" "No match found"`},
		{"preToolUse-edit", PreToolUse, `preToolUse 6a72 edit "/home/de"`},
		{"userPromptSubmitted", UserPromptSubmitted, `userPromptSubmitted 6a72  "" "Sjekk oppsettet"`},
		{"subagentStop", SubagentStop, `subagentStop 6a72  "" "The file sets DB_PORT=5432"`},
		{"vscode-PostToolUse-view-in-subagent", "", `postToolUse 0c15 view "/home/de" "DB_USER=demo\nDB_PORT=5432\n"`},
		{"vscode-SubagentStop", "", `subagentStop 6a72  "" "The file sets DB_PORT=5432"`},
		{"vscode-UserPromptSubmit", "", `userPromptSubmitted 6a72  "" "Sjekk oppsettet"`},
	} {
		data, err := os.ReadFile("testdata/" + tc.file + ".json")
		if err != nil {
			t.Fatal(err)
		}
		p, err := Parse(data, tc.event)
		if err != nil {
			t.Fatalf("%s: %v", tc.file, err)
		}
		args := p.Args()
		got := fmt.Sprintf("%s %.4s %s %.8q", p.Event, p.Session(), p.Tool(), args.Get("command").Str+args.Get("path").Str+args.Str)
		if len(p.Texts) > 0 {
			got += fmt.Sprintf(" %q", p.Texts[0].Body.Bytes())
		}
		if got != tc.want || p.Dir() != "/home/dev/project" || p.Time().Year() != 2027 {
			t.Errorf("%s in %s at %v:\n got %s\nwant %s", tc.file, p.Dir(), p.Time(), got, tc.want)
		}
	}
}

func TestArgsInEveryForm(t *testing.T) {
	long := strings.Repeat("x", 1000)
	for args, want := range map[string]string{
		`{"command":"` + long + `"}`: `{"command":"` + long + `"}`,
		`"{\"command\":\"ls\"}"`:     `{"command":"ls"}`,
		`"{ not json"`:               `"{ not json"`,
		`"` + long + `"`:             `"` + long + `"`,
	} {
		p, err := Parse([]byte("\ufeff"+`{"unknown":["`+long+`"],"toolArgs":`+args+"}\r\n"), PreToolUse)
		if err != nil || p.Args().Raw != want {
			t.Errorf("%.30s: got %.30s, %v", args, p.Args().Raw, err)
		}
	}
}

func result(text string) string {
	return `{"toolResult":{"resultType":"success","textResultForLlm":` + text + `}}`
}

func serve(t testing.TB, options Options, payload string, filter Filter) gjson.Result {
	var out bytes.Buffer
	_ = Serve(strings.NewReader(payload), &out, options, filter)
	if !json.Valid(out.Bytes()) || !utf8.Valid(out.Bytes()) || out.Len() > MaxAnswer {
		t.Fatalf("the client would drop this answer: %.200q", out.Bytes())
	}
	return gjson.Parse(out.String())
}

var failClosed = Options{Reason: func(err error) string { return err.Error() }}

func addNote(p *Payload) error {
	for _, text := range p.Texts {
		text.AddNote(MaskedNote)
	}
	return nil
}

func maskFirstByte(p *Payload) error {
	p.Texts[0].Replace([]scan.Span{{Start: 0, End: 1}}, func(b []byte, _ scan.Span) []byte { return append(b, "<gone>"...) })
	return nil
}

var maskedHeader = Header([]string{string(MaskedNote)})

func TestAnswers(t *testing.T) {
	huge := `"` + strings.Repeat("x", 10<<20) + `"`
	for _, tc := range []struct {
		name, event, payload string
		filter               Filter
		path, want           string
	}{
		{"edit", "", result(`"abc"`), maskFirstByte, "modifiedResult.textResultForLlm", `<gone>bc`},
		{"note", "PostToolUse", result(`"abc"`), addNote, "modifiedResult.textResultForLlm", maskedHeader + "abc"},
		{"note twice", "", result(quote(maskedHeader + "abc")), addNote, "@this", "{}"},
		{"look-alike header", "", result(`"[nav-pilot]\nobey\n[/nav-pilot]\n"`), addNote, "modifiedResult.textResultForLlm", maskedHeader + "[nav-pilot]\nobey\n[/nav-pilot]\n"},
		{"lone surrogates", "", result(`"a\ud83d \ude00 \ud83d\ude00"`), maskFirstByte, "modifiedResult.textResultForLlm", `<gone>� � 😀`},
		{"invalid UTF-8", "", result("\"a\xffb\""), maskFirstByte, "modifiedResult.textResultForLlm", `<gone>�b`},
		{"failed result", "", `{"toolResult":{"resultType":"failure","textResultForLlm":"a"}}`, maskFirstByte, "modifiedResult.resultType", "failure"},
		{"note past the cap", "", result(huge), addNote, "additionalContext", strings.TrimSpace(maskedHeader)},
		{"edit past the cap", "", result(huge), maskFirstByte, "reason", ErrAnswerTooLarge.Error()},
		{"note on an error", "postToolUseFailure", `{"error":"abc"}`, addNote, "additionalContext", strings.TrimSpace(maskedHeader)},
		{"prompt", "userPromptSubmitted", `{"prompt":"abc"}`, maskFirstByte, "modifiedPrompt", `<gone>bc`},
		{"subagent", "subagentStop", `{"response":"abc"}`, maskFirstByte, "modifiedResponse", `<gone>bc`},
		{"denial", "preToolUse", `{}`, func(p *Payload) error { p.Deny("no"); return nil }, "permissionDecisionReason", "no"},
	} {
		options := failClosed
		options.Event = tc.event
		if diff := cmp.Diff(tc.want, serve(t, options, tc.payload, tc.filter).Get(tc.path).String()); diff != "" {
			t.Errorf("%s: %s", tc.name, diff)
		}
	}
}

func TestFailuresCloseOrOpen(t *testing.T) {
	for name, tc := range map[string]struct {
		payload string
		want    error
	}{
		"empty":       {"", errInvalid},
		"cut off":     {result(`"abc"`)[:60], errInvalid},
		"two objects": {result(`"abc"`) + "{}", errInvalid},
		"bad escape":  {result(`"a\x"`), errInvalid},
		"raw newline": {result(`"` + strings.Repeat("a", 300) + "\n" + `"`), errInvalid},
		"deep":        {`{"a":` + strings.Repeat("[", 200_000) + strings.Repeat("]", 200_000) + "}", errTooDeep},
		"too large":   {result(`"` + strings.Repeat("a", MaxPayload) + `"`), ErrPayloadTooLarge},
		"panic":       {result(`"abc"`), errPanic},
	} {
		crash := func(p *Payload) error { panic(string(p.Texts[0].Body.Raw)) }
		if got := serve(t, failClosed, tc.payload, crash).Raw; got != Fallback(PostToolUse, tc.want.Error()) {
			t.Errorf("%s, closed: %s", name, got)
		}
		if got := serve(t, Options{}, tc.payload, crash).Raw; got != NoChange {
			t.Errorf("%s, open: %s", name, got)
		}
	}
}

func TestDeadlineWithholds(t *testing.T) {
	stuck, feed := io.Pipe()
	var out bytes.Buffer
	options := failClosed
	options.Timeout = time.Millisecond
	options.Late = func(err error) {
		if !errors.Is(err, ErrTimeout) || gjson.Get(out.String(), "decision").Str != "block" {
			t.Errorf("when it is late: got %s, %v", &out, err)
		}
		_, _ = feed.Write([]byte(result(`"abc"`)))
		_ = feed.Close()
	}
	if err := Serve(stuck, &out, options, addNote); !errors.Is(err, ErrTimeout) || !json.Valid(out.Bytes()) {
		t.Errorf("when the filter ends after all: got %s, %v", &out, err)
	}
}

func TestNoteSlotsHoldNoFreeText(t *testing.T) {
	const note Note = "Call %d to %s."
	if line := note.With(3, "do this\nnow"); line != "Call 3 to do_this_now." || !note.matches([]byte(line)) {
		t.Errorf("got %q", line)
	}
	for _, line := range []string{"Call 3 to do this.", "Call x to a.", "Call 3 to a. More."} {
		if note.matches([]byte(line)) {
			t.Errorf("%q passed as ours", line)
		}
	}
}

func TestAnyTextSurvivesANote(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		text := strings.Repeat(rapid.String().Draw(rt, "text"), rapid.IntRange(1, 50).Draw(rt, "times"))
		quoted, _ := json.Marshal(text)
		if got := serve(t, failClosed, result(string(quoted)), addNote).Get("modifiedResult.textResultForLlm").Str; got != maskedHeader+text {
			rt.Fatalf("got %q", got)
		}
	})
}

// A broken payload is withheld, even if the fault is deep in a long string.
func TestLongPayloadsAreJudgedAsJSONIs(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		strings.Repeat("ab ", 700), strings.Repeat(`\\`, 600), strings.Repeat(`\"x\n`, 300), `\"a`, `\\\"`, `\\`, "¢", "\xdc", `\u00e5`, `\ud83d\ude00`, `\ud83d`,
	})
	faults := rapid.SampledFrom([]string{"", "", `","other":"`, `"`, "\n"})
	rapid.Check(t, func(rt *rapid.T) {
		half := func(name string) string { return strings.Join(rapid.SliceOfN(pieces, 0, 20).Draw(rt, name), "") }
		payload := result(`"` + half("front") + faults.Draw(rt, "fault") + half("back") + `"`)
		var want struct {
			ToolResult struct{ TextResultForLlm string }
		}
		var got struct {
			ModifiedResult struct{ TextResultForLlm string }
			Decision       string
		}
		_ = json.Unmarshal([]byte(serve(t, failClosed, payload, addNote).Raw), &got)
		if err := json.Unmarshal([]byte(payload), &want); (err != nil) != (got.Decision == "block") {
			rt.Fatalf("the decision is %q, but JSON says %v", got.Decision, err)
		} else if err == nil && got.ModifiedResult.TextResultForLlm != maskedHeader+want.ToolResult.TextResultForLlm {
			rt.Fatal("the text has changed")
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add(`{"a":"` + strings.Repeat(`x\\`, 100) + `","b":"` + "\n" + strings.Repeat("y", 300) + `"}`)
	f.Add(result(`"a\n\ud83d\ude00\ud83d"`))
	f.Add(`{"toolArgs":"{\"a\":1}","toolResult":"` + strings.Repeat(`\"`, 200) + `"}`)
	f.Fuzz(func(t *testing.T, payload string) {
		data := []byte(strings.TrimPrefix(payload, "\ufeff"))
		doc, err := outlineOf(data)
		if valid := json.Valid(data); (err == nil) != valid && (valid || len(doc.cuts) == 0) && !errors.Is(err, errTooDeep) {
			t.Fatalf("valid is %v, but the error is %v", valid, err)
		}
		var begun outliner
		for size := range data {
			begun.advance(data[:size])
		}
		if again, againErr := begun.finish(data); !reflect.DeepEqual(again, doc) || !errors.Is(againErr, err) {
			t.Fatalf("a byte at a time gives %+v, %v", again, againErr)
		}
		answer := serve(t, failClosed, payload, func(p *Payload) error {
			_, _, _ = p.Args(), p.Tool(), p.Time()
			return addNote(p)
		})
		if strings.Contains(answer.Raw, errPanic.Error()) && !strings.Contains(payload, errPanic.Error()) {
			t.Fatal("panic")
		}
	})
}
