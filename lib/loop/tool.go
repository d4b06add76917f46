package loop

import (
	"iter"
	"strings"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/scan"
)

// Kind is what a call does, as far as its name and arguments tell.
type Kind uint8

// The kinds.
const (
	Act   Kind = iota // may change anything
	Look              // only reads
	Write             // edits a file
	Wait              // waits for something else
	Aside             // the agent's own bookkeeping
)

type tool struct {
	kind   Kind
	shell  bool // it runs a command
	own    bool // it is one of the clients' own, whose arguments are code and paths
	titled bool // its description is a title for the user to read
	stores bool // its arguments are content to be kept or sent
}

func toolOf(call Call) tool {
	switch squash(call.Tool) {
	case "bash", "shell", "powershell":
		return tool{kind: kindOfCommand(call.Args.Get("command").Str), shell: true, own: true}
	case "task":
		return tool{titled: true}
	case "view", "read", "grep", "rg", "glob", "ls", "find":
		return tool{kind: Look, own: true}
	case "edit", "create", "write", "applypatch", "patch", "multiedit", "strreplace":
		return tool{kind: Write, own: true}
	case "readbash", "readpowershell", "readagent", "listbash", "listpowershell", "listagents":
		return tool{kind: Wait, own: true}
	case "writebash", "stopbash", "writepowershell", "stoppowershell":
		return tool{kind: Act, own: true}
	case "reportintent", "updatetodo", "todowrite", "todoread", "think":
		return tool{kind: Aside, own: true}
	}
	var t tool
	for word := range nameParts(call.Tool) {
		switch strings.ToLower(word) {
		case "wait", "sleep", "await", "poll", "watch":
			return tool{kind: Wait}
		case "create", "add", "update", "edit", "write", "set", "put", "post", "send", "save", "store", "insert", "append",
			"reply", "submit", "type", "fill", "remember", "record", "publish", "notify", "delete", "remove", "move", "rename":
			t = tool{stores: true}
		case "get", "list", "read", "search", "find", "fetch", "lookup", "view", "show", "describe", "check", "status", "inspect":
			if !t.stores {
				t.kind = Look
			}
		}
	}
	return t
}

// role is what an argument means for the identity of a call.
type role uint8

const (
	essential  role = iota
	commentary      // says why; never makes a call new
	incidental      // makes the call new, but not its gist
	prose           // the same gist if it is reworded
	command         // the same gist with other comments or spacing
	editText        // of a failed edit; the same gist with other spacing
	shellID         // stands for the command that runs there
)

func (t tool) roleOf(key string, value gjson.Result, failed bool) role {
	if t.kind == Aside {
		return essential
	}
	switch key = squash(key); key {
	case "shellid":
		if t.shell {
			return commentary
		}
		return shellID
	case "reason", "reasoning", "explanation", "justification", "rationale", "intent", "purpose", "why", "taskprogress":
		if !t.stores {
			return commentary
		} else if failed {
			return incidental
		}
	case "description", "note", "notes", "comment", "summary", "context", "goal", "thought":
		if (t.titled || t.own) && key == "description" {
			return commentary
		} else if t.kind == Look || failed {
			return incidental
		}
	case "timeout", "timeoutms", "initialwait":
		if t.kind != Wait {
			return incidental
		}
	case "idempotencykey", "nonce":
		return incidental
	}
	return t.roleOfValue(key, value, failed)
}

func (t tool) roleOfValue(key string, value gjson.Result, failed bool) role {
	switch {
	case t.shell && key == "command":
		return command
	case t.kind == Write && failed && !strings.HasSuffix(key, "path"):
		return editText
	case !t.own && (!t.stores || failed) && isProse(value.Str):
		return prose
	}
	return essential
}

// squash makes old_str, oldStr and old-str one name.
func squash(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

// nameParts yields the words of a name such as github-list_issues or getJobStatus.
func nameParts(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for i := 1; i <= len(name); i++ {
			if i < len(name) && (scan.IsLower(name[i]) || scan.IsUpper(name[i]) && !scan.IsLower(name[i-1])) {
				continue
			}
			if !yield(strings.TrimLeft(name[start:i], "_-./: ")) {
				return
			}
			start = i
		}
	}
}
