package main

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"nav-pilot/corpus/fake"
)

// text makes tool output of about the given size, in whole lines.
type text struct {
	name string
	make func(size int) ([]byte, error)
}

// ordinaryTexts hold nothing to mask and nothing to note.
var ordinaryTexts = []text{{"source", goSource}, {"log", logOf(plainLine)}, {"jsonlog", logOf(jsonLine)}}

func sizeName(size int) string {
	if size >= mib {
		return fmt.Sprintf("%dMiB", size/mib)
	}
	return fmt.Sprintf("%dKiB", size/kib)
}

func wholeLines(data []byte, size int) []byte {
	return data[:bytes.LastIndexByte(data[:size], '\n')+1]
}

func goSource(size int) ([]byte, error) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, fmt.Errorf("go env GOROOT: %w", err)
	}
	var source []byte
	for _, pattern := range []string{"net/http/*.go", "go/*/*.go", "crypto/*/*.go", "encoding/*/*.go", "*/*.go"} {
		files, _ := filepath.Glob(filepath.Join(strings.TrimSpace(string(root)), "src", pattern))
		for _, file := range files {
			if strings.HasSuffix(file, "_test.go") {
				continue
			}
			data, err := os.ReadFile(file)
			if err != nil {
				return nil, err
			}
			if bytes.Contains(data, []byte(" KEY-----")) {
				continue
			}
			if source = append(source, data...); len(source) >= size {
				return wholeLines(source, size), nil
			}
		}
	}
	return nil, errors.New("GOROOT holds too little source")
}

type logEntry struct {
	at                          time.Time
	level, class, message, span string
	id, millis                  int
}

func logOf(line func(logEntry) string) func(int) ([]byte, error) {
	levels := []string{"INFO", "INFO", "INFO", "DEBUG", "WARN", "ERROR"}
	classes := []string{"søknad.Mottak", "vedtak.Beregning", "kafka.Consumer", "auth.TokenCache", "db.Pool"}
	messages := []string{
		"Søknad om dagpenger er mottatt på vegne av bruker", "GET /api/v2/saker?side=3 → 200", "Token refreshed, expires in 3599 s",
		"Beløpet 12 480,50 kr er utbetalt ✓", "Connection to 10.42.7.113:5432 timed out, retrying", "Committed offset for partition 11",
		"Ignoring duplicate event from previous run", "Kunne ikke nå tjenesten, prøver på nytt – forsøk 2 av 5",
	}
	return func(size int) ([]byte, error) {
		random := rand.New(rand.NewPCG(1, 2))
		pick := func(from []string) string { return from[random.IntN(len(from))] }
		var log []byte
		for at := time.Date(2026, 3, 9, 8, 0, 0, 0, time.UTC); len(log) < size; {
			at = at.Add(time.Duration(random.IntN(900)) * time.Millisecond)
			span := fmt.Sprintf("%016x%016x", random.Uint64(), random.Uint64())
			log = append(log, line(logEntry{at, pick(levels), pick(classes), pick(messages), span, random.IntN(1e9), random.IntN(2000)})...)
		}
		return wholeLines(log, size), nil
	}
}

func plainLine(e logEntry) string {
	return fmt.Sprintf("%s %-5s no.nav.%s - %s sak=%d trace_id=%s (%d ms)\n",
		e.at.Format("2006-01-02 15:04:05.000"), e.level, e.class, e.message, e.id, e.span, e.millis)
}

func jsonLine(e logEntry) string {
	return fmt.Sprintf(`{"ts":%d,"level":%q,"logger":"no.nav.%s","message":%q,"sak":%d,"trace_id":%q,"duration_ms":%d}`+"\n",
		e.at.UnixMilli(), e.level, e.class, e.message, e.id, e.span, e.millis)
}

// withSecrets puts a line with a fresh secret in the middle of every 64 KiB.
func withSecrets(data []byte) (salted []byte, secrets []string) {
	kinds := []struct {
		name  string
		value func() string
	}{{"DB_PASSWORD=", fake.Password}, {"aws_access_key_id = ", fake.AWSKeyID}, {"fnr: ", fake.IdentityNumber}}
	for len(data) > 0 {
		part := data[:min(len(data), 64*kib)]
		front := wholeLines(part, len(part)/2)
		kind := kinds[len(secrets)%len(kinds)]
		secret := kind.value()
		salted = fmt.Appendf(salted, "%s%s%s\n%s", front, kind.name, secret, part[len(front):])
		secrets, data = append(secrets, secret), data[len(part):]
	}
	return salted, secrets
}
