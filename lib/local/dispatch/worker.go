package dispatch

import (
	"encoding/json"
	"strings"
)

const (
	workerDescription = "Does one bounded, fully specified job on a local model, at no cost in credits. Name every file and the exact change."
	workerPrompt      = "You are " + WorkerName + ". You get one bounded job, and do just that with the tools. " +
		"Read a file before you change it, touch only the files that the job names, and follow the style around you. " +
		"Never repeat a call that has failed: try another way, or stop. " +
		"End with a short report of which files you changed, and of anything that you did not do."
)

// Worker is what is known of an agent by the worker's name that the user, the package or the repo has defined.
type Worker struct {
	Defined bool
	Model   string // empty if it names none
}

// FindWorker looks among the agents that opencode will have.
func FindWorker(agents Agents) (worker Worker) {
	worker.Model, worker.Defined = agents.Model(WorkerName)
	return worker
}

// IsLocal reports whether the worker is meant for the provider's model. One that names another provider is left alone.
func (w Worker) IsLocal(provider string) bool {
	return w.Model == "" || strings.HasPrefix(w.Model, provider+"/")
}

// Config returns opencode's configuration for a worker on this model, and for the file
// with the advice. An agent that is defined already gets only the model.
func (w Worker) Config(model, adviceFile string) string {
	agent := map[string]any{"model": model}
	if !w.Defined {
		agent["mode"], agent["description"], agent["prompt"] = "subagent", workerDescription, workerPrompt
		agent["permission"] = map[string]string{"task": "deny", "webfetch": "deny"}
	}
	config, _ := json.Marshal(map[string]any{"agent": map[string]any{WorkerName: agent}, "instructions": []string{adviceFile}})
	return string(config)
}

// Hidden is opencode's configuration for not offering a worker that is defined.
const Hidden = `{"agent":{"` + WorkerName + `":{"disable":true}}}`
