package loop

import (
	"encoding/binary"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"
	"github.com/tidwall/gjson"

	"nav-pilot/lib/scan"
)

// Call is a tool call as the model made it.
type Call struct {
	Tool string       // as Copilot CLI names it: bash, view, edit and so on
	Args gjson.Result // an object, or a string such as a patch
	Time time.Time

	Session string // its id, which keys the hashes of the result's values
}

// Outcome is how a call ended.
type Outcome uint8

// The outcomes.
const (
	Succeeded Outcome = iota
	Failed            // the tool reported an error, so it changed nothing
	Exited            // a command ran, and its exit code was not 0
)

// Step is a finished call. It holds no text, and has a fixed size.
type Step struct {
	Call   uint64 // the tool and its arguments
	Gist   uint64 // the same, less what an agent varies without changing the point
	Topic  uint64 // what is left of the gist without its prose, its shell id or a failed edit's text
	Result uint64 // the result without its noise
	Shape  uint64 // the same without its values, or 0 if it has none to follow
	Shell  uint64 // the id of the shell that the call started or used, or 0
	Time   int64  // in Unix milliseconds

	Values  Values
	Classes Classes
	Wording Wording
	Kind    Kind
	Outcome Outcome
	Starts  bool // the call started Shell
	Failing bool // it failed, or its result reports an error
	Settled bool // its result is like those before it only by how its values change
	Warned  bool
}

// Summary is a step that is not yet part of a history.
type Summary struct {
	Step
	placed placed
}

// NewStep sums up a call and the texts that it returned, or its error if it failed.
func NewStep(call Call, failed bool, texts ...*scan.Text) Summary {
	step := Summary{Step: identify(call, failed)}
	digest := digester{reader: reader{failing: failed, now: call.Time, processes: step.Starts && listsProcesses(call.Args.Get("command").Str)}}
	digest.read(texts)
	step.Result = mix(digest.sum, uint64(step.Outcome))
	step.Failing = digest.failing
	if len(digest.outline.cells) > 0 {
		step.Shape = mix(digest.outline.shape, uint64(step.Outcome))
		step.placed, step.Classes = digest.outline.place(call.Session)
		step.Values = step.placed.hashes(0)
	}
	if step.Starts && digest.shell != 0 {
		step.Shell = digest.shell
	}
	if digest.exited && !failed && (step.Starts || step.Shell != 0) {
		step.Outcome = Exited
	}
	return step
}

// series is shared by steps that differ in their values at most.
func (s *Step) series() uint64 { return s.Gist ^ s.Shape }

func (s *Step) same(other *Step) bool { return s.Gist == other.Gist && s.Result == other.Result }

func (s *Step) sameTarget(other *Step) bool {
	return s.Topic == other.Topic && s.Result == other.Result
}

func (s *Step) failedEdit() bool { return s.Kind == Write && s.Outcome == Failed }

// identify fills in all of a step that does not depend on the result's text.
// Arguments are summed, so that their order does not count.
func identify(call Call, failed bool) Step {
	tool := toolOf(call)
	name := xxhash.Sum64String(call.Tool)
	step := Step{Call: name, Gist: name, Topic: name, Time: call.Time.UnixMilli(), Kind: tool.kind, Starts: tool.shell}
	if failed {
		step.Outcome = Failed
	}
	add := func(key, value gjson.Result) bool {
		label := xxhash.Sum64String(key.Str)
		exact := mix(label, hashValue(value, 0))
		role := tool.roleOf(key.Str, value, failed)
		if role != commentary {
			step.Call += exact
		}
		switch role {
		case shellID:
			step.Gist += exact
			step.Shell = xxhash.Sum64String(value.String())
		case prose:
			step.Gist += exact
			step.Topic += mix(label, step.Wording.read(value.Str))
		case editText:
			step.Gist += mix(label, hashWithoutSpace(value.String()))
			step.Topic += xxhash.Sum64String(patchedFile(value.Str))
		case command:
			plain := mix(label, hashCommand(value.Str))
			step.Gist, step.Topic = step.Gist+plain, step.Topic+plain
		case essential:
			step.Gist, step.Topic = step.Gist+exact, step.Topic+exact
		case commentary, incidental:
		}
		return true
	}
	if call.Args.IsObject() {
		call.Args.ForEach(add)
	} else if call.Args.Type != gjson.Null {
		add(gjson.Result{}, call.Args)
	}
	return step
}

// Deeper than this, key order counts. Each level reads its text once more.
const maxSortedDepth = 8

func hashValue(value gjson.Result, depth int) (sum uint64) {
	if value.Type != gjson.JSON || depth == maxSortedDepth {
		return mix(uint64(value.Type), xxhash.Sum64String(value.String()))
	}
	// In an array, the key is the index.
	value.ForEach(func(key, item gjson.Result) bool {
		sum += mix(xxhash.Sum64String(key.Str)+uint64(key.Num), hashValue(item, depth+1))
		return true
	})
	return sum
}

func hashWithoutSpace(text string) uint64 {
	hash := xxhash.New()
	for field := range strings.FieldsSeq(text) {
		_, _ = hash.WriteString(field)
	}
	return hash.Sum64()
}

// patchedFile returns the line of a patch that names its first file, or "" for any other text.
func patchedFile(patch string) string {
	rest, ok := strings.CutPrefix(patch, "*** Begin Patch\n")
	if !ok {
		return ""
	}
	line, _, _ := strings.Cut(rest, "\n")
	return line
}

func mix(a, b uint64) uint64 {
	var pair [16]byte
	binary.LittleEndian.PutUint64(pair[:], a)
	binary.LittleEndian.PutUint64(pair[8:], b)
	return xxhash.Sum64(pair[:])
}
