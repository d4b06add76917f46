package redact

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/tidwall/gjson"

	"nav-pilot/corpus/fake"
	"nav-pilot/lib/hook"
)

// project returns options for a scratch project with these files, and a key of its own.
func project(t testing.TB, files map[string]string) Options {
	options := Options{Dir: t.TempDir(), KeyFile: filepath.Join(t.TempDir(), "key")}
	if err := EnsureKey(options.KeyFile); err != nil {
		t.Fatal(err)
	}
	for name, content := range files {
		path := filepath.Join(options.Dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return options
}

type object = map[string]any

func ask(t testing.TB, options Options, event hook.Event, payload object) gjson.Result {
	in, _ := json.Marshal(payload)
	var out bytes.Buffer
	if err := Serve(bytes.NewReader(in), &out, hook.Options{Event: string(event)}, options); err != nil || !json.Valid(out.Bytes()) {
		t.Fatalf("%v: %s", err, &out)
	}
	return gjson.Parse(out.String())
}

// sent returns what the model is sent for a tool's result.
func sent(t testing.TB, options Options, tool string, args object, result string) string {
	answer := ask(t, options, hook.PostToolUse, object{"toolName": tool, "toolArgs": args, "toolResult": object{"textResultForLlm": result}})
	if answer.Raw == hook.NoChange {
		return result
	}
	return answer.Get("modifiedResult.textResultForLlm").Str
}

func mask(options Options, plain string) string {
	masked, _ := New(options).Mask([]byte(plain))
	return string(masked)
}

var maker = fake.New(1)

func TestTags(t *testing.T) {
	options, one, other := project(t, nil), maker.Value("fnr"), maker.Value("fnr")
	tag := mask(options, one)
	if tag != mask(options, one) || tag == mask(options, other) || tag == mask(project(t, nil), one) {
		t.Error("a tag must follow from the value and the key")
	}
	if !hasPlaceholder([]byte(tag)) || hasPlaceholder([]byte("[REDACTED:fnr:00000000] [REDACTED:secret] [REDACTED:")) {
		t.Error("only a real placeholder is live")
	}
	if key, _ := os.ReadFile(options.KeyFile); !hasPlaceholder([]byte(mask(options, string(key)))) {
		t.Error("the key itself must be masked")
	}
}

func TestRacersAgreeOnOnePrivateKey(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "key")
	keys := make([][]byte, 8)
	var group sync.WaitGroup
	for i := range keys {
		group.Go(func() { _, keys[i] = EnsureKey(path), readKey(path) })
	}
	group.Wait()
	info, err := os.Stat(path)
	if err != nil || info.Mode().Perm() != 0o600 || !bytes.Equal(bytes.Join(keys, nil), bytes.Repeat(readKey(path), len(keys))) {
		t.Errorf("%v, %v", info, err)
	}
}

func TestKnownValues(t *testing.T) {
	var v [6]string
	for i := range v {
		v[i] = maker.Shape("<a10>7Q<a10>")
	}
	options := project(t, map[string]string{
		".env":         "\ufeff# settings\r\nexport DB_PASSWORD=\"" + v[0] + "\" # rotated\r\n\r\nADMIN_PASSWORD=dagpenger\r\nBUILD_ID=" + v[3] + "\r\n",
		"prod.env":     "DATABASE_URL=postgres://app:" + v[1] + "@db/sak",
		".env.example": "DB_PASSWORD=" + v[4],
		".env.big":     "DB_PASSWORD=" + v[5] + "\n" + strings.Repeat("#\n", maxEnvFile),
	})
	if err := syscall.Mkfifo(filepath.Join(options.Dir, ".env.pipe"), 0o600); err != nil {
		t.Fatal(err)
	}
	options.Environ = []string{"SERVICE_TOKEN=" + v[2]}
	got := sent(t, options, "bash", nil, "saw "+strings.Join(v[:], ", ")+" in /src/dagpenger")
	for i, value := range v {
		if strings.Contains(got, value) != (i >= 3) {
			t.Errorf("value %d in %s", i, got)
		}
	}
	if !strings.Contains(got, "/src/dagpenger") {
		t.Error("a plain word was masked")
	}
}

func TestUsersOwnRules(t *testing.T) {
	password, hNumber, fnr := maker.Value("chosen"), maker.Value("hnr"), maker.Value("fnr")
	options := project(t, map[string]string{"testdata/people.csv": "", "people.csv": ""})
	options.Patterns, options.AllowValues, options.AllowKinds = []string{`SAK-(\d+)`, `(`, `[A-Z]{8}`}, []string{password}, []string{"h-number"}
	options.AllowFiles = []string{"testdata/**"}
	harmless := "password=" + password + " " + hNumber
	got := mask(options, harmless+" SAK-1234")
	if !strings.HasPrefix(got, harmless+" SAK-[REDACTED:custom:") || mask(options, got) != got || len(New(options).Problems) != 1 {
		t.Errorf("got %s", got)
	}
	options.Patterns = nil
	if err := os.Symlink("../people.csv", filepath.Join(options.Dir, "testdata/link.csv")); err != nil {
		t.Fatal(err)
	}
	for path, allowed := range map[string]bool{"testdata/people.csv": true, "people.csv": false, "testdata/link.csv": false, "testdata/../people.csv": false} {
		if (sent(t, options, "view", object{"path": path}, fnr) == fnr) != allowed {
			t.Errorf("%s: allowed should be %v", path, allowed)
		}
	}
}

func TestTheMarkCountsOnlyInTheUsersPrompt(t *testing.T) {
	options, passed, other := project(t, nil), maker.Value("fnr"), maker.Value("fnr")
	text := "look up [[plain:" + passed + "]], not " + other
	if got := ask(t, options, hook.UserPromptSubmitted, object{"prompt": text}).Get("modifiedPrompt").Str; !strings.Contains(got, passed) || strings.Contains(got, other) {
		t.Errorf("prompt: %s", got)
	}
	for name, got := range map[string]string{
		"result":   sent(t, options, "bash", nil, text),
		"subagent": ask(t, options, hook.UserPromptSubmitted, object{"prompt": text, "agentId": "a"}).Get("modifiedPrompt").Str,
		"notice":   ask(t, options, hook.UserPromptSubmitted, object{"prompt": "<system_notification>" + text}).Get("modifiedPrompt").Str,
		"answer":   ask(t, options, hook.SubagentStop, object{"response": text}).Get("modifiedResponse").Str,
	} {
		if got == "" || strings.Contains(got, passed) {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestOutputMaskedAtItsSourceGetsTheNote(t *testing.T) {
	options := project(t, nil)
	masked := mask(options, maker.Value("fnr"))
	if got := sent(t, options, "read_bash", nil, masked); got != hook.Header([]string{string(hook.MaskedNote)})+masked {
		t.Errorf("got %s", got)
	}
}

func TestASecretInAnUnknownPlaceIsWithheld(t *testing.T) {
	var out bytes.Buffer
	payload := `{"toolResult":{"content":["DB_PASSWORD=` + maker.Value("chosen") + `"]}}`
	if err := Serve(strings.NewReader(payload), &out, hook.Options{}, project(t, nil)); err == nil || gjson.Get(out.String(), "decision").Str != "block" {
		t.Errorf("got %s, %v", &out, err)
	}
}

func TestNoBreakSpaces(t *testing.T) {
	options, value := project(t, nil), maker.Shape("<N9>7<n10>")
	for _, form := range []string{
		"Passord: %s", "DB_PASSWORD = %s # prod", `password = "%s"`, "Authorization: Bearer %s", "tool --password %s --verbose",
		"api_key: %s", `{"token": "%s", "n": 1}`, "curl -u admin:%s localhost", "the password is %s",
	} {
		plain := strings.Replace(form, "%s", value, 1)
		pasted, want := strings.ReplaceAll(plain, " ", noBreakSpace), strings.ReplaceAll(mask(options, plain), " ", noBreakSpace)
		if got := sent(t, options, "bash", nil, pasted); strings.Contains(got, value) || !strings.HasSuffix(got, want) {
			t.Errorf("%s: got %q", form, got)
		}
	}
}
