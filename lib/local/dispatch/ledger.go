package dispatch

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/cespare/xxhash/v2"
	"github.com/gofrs/flock"

	"nav-pilot/lib/hook"
)

// ledger is what the gate knows of one launch. Of paths and prompts it holds only hashes.
//
// A hook is not told which agent calls it. A session is a subagent's if it starts
// while a task runs, or with a task's prompt. One that was not seen to start is never gated.
type ledger struct {
	Mains     map[string]*mainAgent // by session
	Subagents map[string]bool       // by session
	Prompts   map[string]bool       // of tasks
	Tasks     int                   // that are running
}

type mainAgent struct {
	Named map[string]bool // the files that jobs have named

	// These are for the current turn.
	Sites   map[string]int // by file
	Refused int
}

func digest(text string) string { return strconv.FormatUint(xxhash.Sum64String(text), 36) }

// nameOf goes by a file's last name, since a job may give any part of its path.
func nameOf(path string) string { return digest(filepath.Base(path)) }

func update(dir string, change func(*ledger)) error {
	if dir == "" {
		return errors.New("the dispatch gate has no folder for its state")
	}
	path := filepath.Join(dir, "dispatch.json")
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	l := ledger{Mains: map[string]*mainAgent{}, Subagents: map[string]bool{}, Prompts: map[string]bool{}}
	if data, err := os.ReadFile(path); err == nil {
		if err := json.Unmarshal(data, &l); err != nil {
			return cmp.Or(os.Remove(path), err)
		}
	}
	change(&l)
	data, err := json.Marshal(l)
	return cmp.Or(err, os.WriteFile(path, data, 0o600))
}

func (l *ledger) prompted(session string, texts []*hook.Text) {
	main := l.Mains[session]
	if main == nil {
		if l.Subagents[session] || l.Tasks > 0 || len(texts) > 0 && l.Prompts[lastLine(string(texts[0].Body.Bytes()))] {
			l.Subagents[session] = true
			return
		}
		main = &mainAgent{Named: map[string]bool{}}
		l.Mains[session] = main
	}
	// A task that was interrupted has reported no end.
	main.Sites, main.Refused, l.Tasks = map[string]int{}, 0, 0
}

// lastLine stands for a prompt, in front of which a client may put words of its own.
func lastLine(prompt string) string {
	prompt = strings.TrimSpace(prompt)
	return digest(prompt[strings.LastIndexByte(prompt, '\n')+1:])
}

func (l *ledger) taskStarts(session, prompt string, forWorker bool) {
	l.Tasks++
	l.Prompts[lastLine(prompt)] = true
	main := l.Mains[session]
	if main == nil || !forWorker {
		return
	}
	outsideName := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("/`'\"*,;:()<>{}", r) }
	for word := range strings.FieldsFuncSeq(prompt, outsideName) {
		main.Named[digest(strings.TrimRight(word, ".!?"))] = true
	}
}
