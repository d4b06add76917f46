package redact

import (
	"bytes"
	"encoding/binary"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"nav-pilot/lib/hook"
)

func inUTF16(order binary.AppendByteOrder, text string) string {
	var wide []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		wide = order.AppendUint16(wide, unit)
	}
	return string(wide)
}

func withoutNULs(text string) string { return strings.ReplaceAll(text, "\x00", "") }

func TestUTF16ChangesNoVerdict(t *testing.T) {
	r := New(project(t, nil))
	for _, text := range mixtures(t, 200) {
		text = strings.Map(func(c rune) rune { return min(c, '~') }, withoutNULs(text))
		want, _ := r.Mask([]byte(text))
		for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
			if got, _ := r.Mask([]byte(inUTF16(order, text))); withoutNULs(string(got)) != string(want) {
				t.Fatalf("%v: got %q, want %q", order, withoutNULs(string(got)), want)
			}
		}
	}
}

func TestAnEnvFileFromWindows(t *testing.T) {
	value, number := maker.Value("chosen")+maker.Shape("<N6>7<n6>"), maker.Value("fnr")
	plain := "DB_PASSWORD=" + value + "\r\nDIR=C:\\u0000\r\nBRUKER=" + number + "\r\nSTED=Bodø\r\n"
	wide := inUTF16(binary.LittleEndian, "\ufeff"+plain)
	options := project(t, map[string]string{".env": wide})
	masked := mask(options, plain)

	var streamed bytes.Buffer
	if err := New(options).Stream(iotest.OneByteReader(strings.NewReader(wide)), &streamed); err != nil {
		t.Fatal(err)
	}
	want, _, _ := strings.Cut(masked, "STED")
	for way, got := range map[string]string{"a result": sent(t, project(t, nil), "bash", nil, wide), "a stream": streamed.String()} {
		if got = withoutNULs(got); strings.Contains(got, value) || strings.Contains(got, number) || !strings.Contains(got, "DIR=C:\\u0000\r\n") {
			t.Errorf("%s: got %q", way, got)
		}
	}
	if got := withoutNULs(sent(t, options, "bash", nil, wide)); !strings.Contains(got, want) {
		t.Errorf("the tags must be those of the plain values: got %q, want %q", got, want)
	}
	if got := mask(options, "connecting with "+value); strings.Contains(got, value) {
		t.Error("the file's values are not known")
	}
	write := func(content string) object {
		return object{"client": "opencode", "event": hook.PreToolUse, "tool": "write", "args": object{"filePath": ".env", "content": content}}
	}
	if got := ask(t, options, "", write(masked)).Get("args.content").Str; got != plain {
		t.Errorf("written back, it is %q", got)
	}
	if ask(t, options, "", write("DB_PASSWORD=\n")).Get("deny").Str == "" {
		t.Error("a write may drop the file's values")
	}
}

func TestOneWideValueAnywhereInAResult(t *testing.T) {
	options, number := project(t, nil), maker.Value("fnr")
	for before := range 100 {
		result := strings.Repeat(" ", before) + inUTF16(binary.LittleEndian, number)
		if got := sent(t, options, "bash", nil, result); strings.Contains(withoutNULs(got), number) {
			t.Fatalf("after %d bytes: got %q", before, got)
		}
	}
}
