package tally

import (
	"bufio"
	"os"
	"path/filepath"
	"time"

	"github.com/tidwall/gjson"
)

// CopilotRanTools is a [Launch.ToolsRan] that reads Copilot CLI's session logs.
//
// Other clients may have run meanwhile. A session in another folder is passed over,
// and so is one that did run hooks after a tool: those counted for another launch, or none.
func CopilotRanTools(copilotHome, project string) func(since time.Time) bool {
	return func(since time.Time) bool {
		sessions := filepath.Join(copilotHome, "session-state")
		entries, _ := os.ReadDir(sessions)
		for _, entry := range entries {
			log := filepath.Join(sessions, entry.Name(), "events.jsonl")
			if info, err := os.Stat(log); err == nil && info.Mode().IsRegular() && info.ModTime().After(since) && ranUnhooked(log, project, since) {
				return true
			}
		}
		return false
	}
}

func ranUnhooked(log, project string, since time.Time) (ran bool) {
	file, err := os.Open(log)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	lines, dir := bufio.NewScanner(file), ""
	lines.Buffer(nil, maxFile)
	for lines.Scan() {
		field := func(path string) gjson.Result { return gjson.GetBytes(lines.Bytes(), path) }
		switch field("type").Str {
		case "session.start", "session.resume":
			dir = field("data.context.cwd").Str
		case "tool.execution_complete":
			ran = ran || field("data.success").Bool() && field("timestamp").Time().After(since)
		case "hook.start":
			if field("data.hookType").Str == "postToolUse" && field("timestamp").Time().After(since) {
				return false
			}
		}
	}
	theirs, errTheirs := os.Stat(dir)
	ours, errOurs := os.Stat(project)
	return ran && errTheirs == nil && errOurs == nil && os.SameFile(theirs, ours)
}
