package main

import (
	"bytes"
	"testing"
	"time"
	"unicode/utf8"
)

func TestVerdict(t *testing.T) {
	for want, m := range map[string]measurement{
		pass:                 {2 * time.Second, time.Second, 8, 8},
		"MISS: time":         {2*time.Second + 1, time.Second, 8, 8},
		"MISS: memory":       {time.Second, time.Second, 9, 8},
		"MISS: time, memory": {3 * time.Second, time.Second, 9, 8},
	} {
		if got := m.verdict(2); got != want {
			t.Errorf("%+v: got %q, want %q", m, got, want)
		}
	}
}

func TestTextsHaveTheirSizeAndOneSecretPer64KiB(t *testing.T) {
	for _, text := range ordinaryTexts {
		data, err := text.make(mib)
		if err != nil || len(data) > mib || len(data) < mib-kib || !utf8.Valid(data) {
			t.Fatalf("%s: %d bytes, %v", text.name, len(data), err)
		}
		salted, secrets := withSecrets(data)
		if len(secrets) != 16 || !bytes.Contains(salted, []byte(secrets[15]+"\n")) {
			t.Errorf("%s: %d secrets, want 16 in the text", text.name, len(secrets))
		}
	}
}

func TestWordsPickRows(t *testing.T) {
	rows := workspace("").rowsWith([]string{"log", "1kib", "inject", "quiet"})
	if len(rows) != 1 || rows[0].name != "inject quiet log 1KiB" {
		t.Errorf("got %v", rows)
	}
}
