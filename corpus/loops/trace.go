// Package loops holds model-labelled traces of tool calls, and scores the loop
// guard on them. docs/loops.md describes the format of the files.
package loops

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Trace is one stretch of an agent's work.
type Trace struct {
	Label string // stuck, working or waiting
	Name  string
	Calls []Call
}

// Call is a tool call and what came of it.
type Call struct {
	Tool, Args, Result string
	Failed             bool
	Time               time.Time
}

var slot = regexp.MustCompile(`<<(.+?)>>`)

type parser struct {
	traces []Trace
	random *rand.Rand
	now    time.Time
}

// Parse reads a file of traces. The seed picks the values of their random slots.
func Parse(text string, seed uint64) ([]Trace, error) {
	p := parser{random: rand.New(rand.NewPCG(seed, 0)), now: time.Date(2027, 1, 31, 23, 59, 50, 0, time.UTC)}
	lines := strings.Split(text, "\n")
	for at := 0; at < len(lines); at++ {
		first, rounds := at, 1
		if _, err := fmt.Sscanf(lines[at], "repeat %d", &rounds); err == nil {
			for first++; at+1 < len(lines) && strings.HasPrefix(lines[at+1], "  "); {
				at++
			}
		}
		for round := range rounds {
			for n := first; n <= at; n++ {
				if err := p.read(p.fill(strings.TrimSpace(lines[n]), round)); err != nil {
					return nil, fmt.Errorf("line %d: %w", n+1, err)
				}
			}
		}
	}
	return p.traces, nil
}

func (p *parser) read(line string) error {
	word, rest, _ := strings.Cut(line, " ")
	switch word {
	case "", "#":
		return nil
	case "stuck", "working", "waiting":
		p.traces = append(p.traces, Trace{Label: word, Name: rest})
		return nil
	case "pause":
		pause, err := time.ParseDuration(rest)
		p.now = p.now.Add(pause)
		return err
	}
	if len(p.traces) == 0 {
		return fmt.Errorf("%q comes before the first trace", word)
	}
	trace := &p.traces[len(p.traces)-1]
	if word == ">" || word == "!" {
		if len(trace.Calls) == 0 {
			return fmt.Errorf("%q comes before the first call", word)
		}
		call := &trace.Calls[len(trace.Calls)-1]
		call.Result, call.Failed = call.Result+strings.ReplaceAll(rest, `\n`, "\n")+"\n", word == "!"
		return nil
	}
	if word == "$" {
		word, rest = "bash", `{"command":`+strconv.Quote(rest)+`}`
	}
	p.now = p.now.Add(time.Second + time.Duration(p.random.Int64N(int64(3*time.Second))))
	trace.Calls = append(trace.Calls, Call{Tool: word, Args: cmp.Or(rest, "{}"), Time: p.now})
	return nil
}

func (p *parser) fill(line string, round int) string {
	const hex, base62 = "0123456789abcdef", "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	return slot.ReplaceAllStringFunc(line, func(match string) string {
		body := match[2 : len(match)-2]
		kind, rest, _ := strings.Cut(body, " ")
		var a, b int
		_, _ = fmt.Sscan(rest, &a, &b) // Not every kind has numbers.
		switch kind {
		case "count":
			return strconv.Itoa(a + b*round)
		case "n":
			return strconv.Itoa(a + p.random.IntN(b-a+1))
		case "hex":
			return p.pick(hex, a)
		case "id":
			return p.pick(base62, a)
		case "uuid":
			return strings.Join([]string{p.pick(hex, 8), p.pick(hex, 4), p.pick(hex, 4), p.pick(hex, 4), p.pick(hex, 12)}, "-")
		case "time":
			return p.now.Format(rest)
		case "millis":
			return strconv.FormatInt(p.now.UnixMilli(), 10)
		case "exit":
			return fmt.Sprintf("<shellId: %d completed with exit code %d>", p.random.IntN(1000), a)
		}
		choices := strings.Split(body, "|")
		return choices[round%len(choices)]
	})
}

func (p *parser) pick(alphabet string, size int) string {
	text := make([]byte, size)
	for i := range text {
		text[i] = alphabet[p.random.IntN(len(alphabet))]
	}
	return string(text)
}
