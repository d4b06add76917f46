// Package prompt asks the user questions, one line at a time.
//
// It leaves the terminal's mode alone, so Ctrl-C, pasting and screen readers
// work as they do in a shell.
package prompt

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"golang.org/x/term"
)

// ErrNoAnswer means that the input ended, as it does at Ctrl-D.
var ErrNoAnswer = errors.New("the question got no answer")

// Interactive reports whether somebody is there to answer: standard input and
// standard error are a terminal, and this is no CI job.
func Interactive() bool {
	if ci := strings.ToLower(os.Getenv("CI")); ci != "" && ci != "false" && ci != "0" {
		return false
	}
	return term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stderr.Fd()))
}

// Asker writes questions to Out and reads answers from In. It asks again after
// an answer that it does not understand.
type Asker struct {
	In  io.Reader
	Out io.Writer
}

// Terminal returns the Asker of the user's terminal, or nil unless [Interactive].
func Terminal() *Asker {
	if !Interactive() {
		return nil
	}
	return &Asker{In: os.Stdin, Out: os.Stderr}
}

// Option is one possible answer, picked by its number or its name.
type Option struct {
	Name, Help string
}

// Confirm asks for a yes or a no, in English or Norwegian. Enter means preset.
func (a *Asker) Confirm(question string, preset bool) (bool, error) {
	keys := "y/N"
	if preset {
		keys = "Y/n"
	}
	for {
		answer, err := a.ask("%s [%s] ", question, keys)
		if err != nil {
			return false, err
		}
		switch strings.ToLower(answer) {
		case "":
			return preset, nil
		case "y", "yes", "j", "ja":
			return true, nil
		case "n", "no", "nei":
			return false, nil
		}
		fmt.Fprintln(a.Out, "Answer y or n.")
	}
}

// Text asks for a line. Enter means preset.
func (a *Asker) Text(question, preset string) (string, error) {
	if preset != "" {
		question += " [" + preset + "]"
	}
	answer, err := a.ask("%s: ", question)
	if answer == "" && err == nil {
		return preset, nil
	}
	return answer, err
}

// One returns the name of the option that the user picks. Enter means preset.
func (a *Asker) One(question string, options []Option, preset string) (string, error) {
	a.list(question, options, []string{preset})
	for {
		answer, err := a.Text("Number or name", preset)
		if err != nil {
			return "", err
		}
		if name, ok := pick(options, answer); ok {
			return name, nil
		}
		fmt.Fprintf(a.Out, "Answer with a name from the list, or a number from 1 to %d.\n", len(options))
	}
}

// Many returns the names of the options that the user picks, in the options' order. Enter means preset.
func (a *Asker) Many(question string, options []Option, preset []string) ([]string, error) {
	a.list(question, options, preset)
	for {
		answer, err := a.ask("Numbers or names, all or none [those marked *]: ")
		if err != nil {
			return nil, err
		} else if answer == "" {
			return preset, nil
		}
		if names, ok := pickMany(options, answer); ok {
			return names, nil
		}
		fmt.Fprintf(a.Out, "Answer with names from the list, or numbers from 1 to %d, with spaces between.\n", len(options))
	}
}

func pick(options []Option, word string) (name string, ok bool) {
	for i, option := range options {
		if word == strconv.Itoa(i+1) || strings.EqualFold(word, option.Name) {
			return option.Name, true
		}
	}
	return "", false
}

func pickMany(options []Option, answer string) (names []string, ok bool) {
	picked := map[string]bool{}
	for word := range strings.FieldsSeq(strings.ReplaceAll(answer, ",", " ")) {
		name, known := pick(options, word)
		if !known && !strings.EqualFold(answer, "all") && !strings.EqualFold(answer, "none") {
			return nil, false
		}
		picked[name] = true
	}
	for _, option := range options {
		if picked[option.Name] || strings.EqualFold(answer, "all") {
			names = append(names, option.Name)
		}
	}
	return names, true
}

func (a *Asker) list(question string, options []Option, marked []string) {
	fmt.Fprintln(a.Out, question)
	table := tabwriter.NewWriter(a.Out, 0, 0, 2, ' ', 0)
	for i, option := range options {
		mark := " "
		if slices.Contains(marked, option.Name) {
			mark = "*"
		}
		fmt.Fprintf(table, " %s %d) %s\t%s\n", mark, i+1, option.Name, option.Help)
	}
	_ = table.Flush() // A terminal that is gone shows at the next read.
}

// ask reads a byte at a time, so that what is typed ahead is left for the next program.
func (a *Asker) ask(format string, args ...any) (string, error) {
	fmt.Fprintf(a.Out, format, args...)
	var line []byte
	for next := make([]byte, 1); ; line = append(line, next[0]) {
		if _, err := io.ReadFull(a.In, next); err != nil {
			fmt.Fprintln(a.Out)
			return "", ErrNoAnswer
		} else if next[0] == '\n' {
			return strings.TrimSpace(string(line)), nil
		}
	}
}
