// Package tally counts what the filters did during one launch.
//
// The launcher makes a file with [Start] and names it in the variable [Env]. Each
// filter appends lines of "name count" to it through a [Counter], and
// [Launch.Finish] sums them up. The file holds no value and no text of the user's.
package tally

import (
	"os"
	"strconv"
	"sync"
	"syscall"

	"nav-pilot/lib/hook"
)

// Env is the variable that holds the path of the launch's file.
const Env = "NAV_PILOT_TALLY"

// What is counted. A masked value is counted as maskedPrefix and its kind.
const (
	maskedPrefix = "masked:"
	Injection    = "injection" // a text got an injection note
	Loop         = "loop"      // a call got a loop warning, or was refused as a loop
	Dispatch     = "dispatch"  // an edit was refused as the local worker's
	ActionPrefix = "action_"   // and its outcome: a risky command was checked

	checkedResult  = "result"        // the redactor's hook saw a tool's result
	checkedShell   = "shell-result"  // and it was the shell tool's
	command        = "command"       // a command ran behind the redactor
	maskedAtSource = "source-masked" // its output got placeholders
	noted          = "noted"         // and its result, or the notice that it has finished, got the masking note
)

// Counter gathers one process's counts. A nil Counter counts nothing.
type Counter struct {
	path   string
	mutex  sync.Mutex
	counts map[string]int
	kinds  map[string]int

	maskedBefore bool
}

// Open returns the counter of the launch that this process runs in, or nil if there is none.
func Open() *Counter {
	path := os.Getenv(Env)
	if path == "" {
		return nil
	}
	return &Counter{path: path, counts: map[string]int{}, kinds: map[string]int{}}
}

// Add counts one of what name stands for.
func (c *Counter) Add(name string) {
	if c != nil {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.counts[name]++
	}
}

// Masked counts a value that got a placeholder.
func (c *Counter) Masked(kind string) {
	if c != nil {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.kinds[kind]++
	}
}

// Counting returns the filter, and counts under name each payload that it notes or refuses.
func (c *Counter) Counting(name string, filter hook.Filter) hook.Filter {
	if c == nil {
		return filter
	}
	return func(p *hook.Payload) error {
		err := filter(p)
		if err == nil && p.Objected() {
			c.Add(name)
		}
		return err
	}
}

// Redacted is a [hook.Filter] for a payload that the redactor is done with.
//
// A background command's output passes no hook, but the client's notice that
// the command has finished does. So the notice carries the masking note, if
// more commands had their output masked than have got that note.
func (c *Counter) Redacted(p *hook.Payload) error {
	if c == nil {
		return nil
	}
	isShell := p.IsShellNotice()
	if isShell {
		if counts := read(c.path).counts; counts[maskedAtSource] > counts[noted] {
			p.Texts[0].AddNote(hook.MaskedNote)
		}
	} else if p.Event == hook.PostToolUse {
		c.Add(checkedResult)
		if isShell = p.Tool() == "bash"; isShell {
			c.Add(checkedShell)
		}
	}
	if isShell && p.Objected() {
		c.Add(noted)
	}
	return nil
}

// CommandStarts records that a command is about to run behind the redactor.
func (c *Counter) CommandStarts() {
	c.Add(command)
	c.Save()
}

// SaveAtSource is [Counter.Save] for values that were masked in a command's output.
func (c *Counter) SaveAtSource() { c.save(true) }

// Save appends what was counted since the last time. Counting never stands in
// the way of masking, so a failure is passed over.
func (c *Counter) Save() { c.save(false) }

func (c *Counter) save(atSource bool) {
	if c == nil {
		return
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if atSource && len(c.kinds) > 0 && !c.maskedBefore {
		c.counts[maskedAtSource], c.maskedBefore = 1, true
	}
	lines := appendLines(appendLines(nil, maskedPrefix, c.kinds), "", c.counts)
	if len(lines) == 0 {
		return
	}
	// One write in append mode does not mix with another process's. The file is
	// never made here: once the launch has ended, nobody would remove it.
	if file, err := os.OpenFile(c.path, os.O_WRONLY|os.O_APPEND|syscall.O_NONBLOCK, 0); err == nil {
		_, _ = file.Write(lines)
		_ = file.Close()
	}
}

// appendLines empties counts into lines.
func appendLines(lines []byte, prefix string, counts map[string]int) []byte {
	for name, count := range counts {
		lines = append(strconv.AppendInt(append(lines, prefix+name+" "...), int64(count), 10), '\n')
	}
	clear(counts)
	return lines
}
