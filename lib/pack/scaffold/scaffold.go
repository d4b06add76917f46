// Package scaffold drafts the instruction files that a repo writes for itself.
package scaffold

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"nav-pilot/lib/pack/tree"
)

// builds holds a file that gives a build tool away, and its command for checking a change.
var builds = [...][2]string{
	{"gradlew", "./gradlew check"},
	{"pom.xml", "mvn verify"},
	{"go.mod", "go test ./..."},
	{"pnpm-lock.yaml", "pnpm test"},
	{"yarn.lock", "yarn test"},
	{"package.json", "npm test"},
	{"Cargo.toml", "cargo test"},
}

const agents = `# %s

TODO: what this repo does, and for whom.

## Check a change

%s
## Layout

TODO: where the code, the tests and the deployment files are.

## Limits

- Keep secrets and personal data out of code, tests and logs.
- TODO: what an agent must ask about first.
`

const instructions = `# Instructions for Copilot

AGENTS.md, at the root, says how this repo is built and tested.

## Conventions

TODO: the names, libraries and patterns that new code should follow.
`

const review = `# Instructions for code review

Comment on what is wrong or unsafe. Leave formatting to the tools.

- Does the change log, store or return personal data that it does not need?
- Is access checked on each new endpoint?
- Does a test fail without the change?
- TODO: the mistakes that recur in this repo.
`

// Files returns the drafts for the repo at root, by their paths in it.
func Files(root string) map[string]tree.Tree {
	commands := ""
	for _, build := range builds {
		if _, err := os.Stat(filepath.Join(root, build[0])); err == nil && commands == "" {
			commands = "    " + build[1] + "\n"
		}
	}
	return map[string]tree.Tree{
		"AGENTS.md":                              tree.Lone(fmt.Appendf(nil, agents, filepath.Base(root), cmp.Or(commands, "TODO: the commands that build and test.\n"))),
		".github/copilot-instructions.md":        tree.Lone([]byte(instructions)),
		".github/copilot-review-instructions.md": tree.Lone([]byte(review)),
	}
}
