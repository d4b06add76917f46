package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"nav-pilot/lib/config"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/llm"
	"nav-pilot/lib/llm/probe"
	"nav-pilot/lib/prompt"
)

type localDoctorCmd struct {
	serverFlags
	JSON bool `help:"Print the checks as JSON."`
}

func (localDoctorCmd) Help() string { return "Example:\n\n  nav-pilot alpha local doctor --json" }

func (c localDoctorCmd) Run() error {
	client, err := llm.Connect(c.Endpoint, c.Model)
	if err != nil {
		return err
	}
	results := c.check(client, !c.JSON)
	healthy := !slices.ContainsFunc(results, func(r probe.Result) bool { return r.Status == probe.Failed })
	if c.JSON {
		err = writeJSON(map[string]any{"ok": healthy, "checks": results})
	}
	if err == nil && !healthy {
		return exitError(exitFailure)
	}
	return err
}

func (f serverFlags) check(client *llm.Client, show bool) (results []probe.Result) {
	for result := range probe.Check(context.Background(), client, f.Timeout) {
		results = append(results, result)
		if show {
			fmt.Println(result)
		}
	}
	return results
}

type localSetupCmd struct {
	serverFlags
	Ports []uint16 `default:"11434,8080,8000,1234" env:"NAV_PILOT_LOCAL_PORTS" help:"The loopback ports to try, unless --endpoint is given."`
	Yes   bool     `short:"y" help:"Take the suggested model without asking, as is done outside a terminal."`
}

func (localSetupCmd) Help() string {
	return "Example:\n\n  nav-pilot alpha local setup --endpoint http://localhost:11434"
}

func (c localSetupCmd) Run() error {
	offers, err := c.offers()
	if err != nil {
		return err
	}
	client, err := c.pick(offers)
	if err != nil {
		return err
	}
	fmt.Printf("Checking %s. Loading it may take a while.\n", client.Model)
	if !probe.Usable(c.check(client, true)) {
		return hint.With(errors.New("the model can neither answer np-decide nor call tools, so nothing was saved"),
			"follow the solutions above, or pick another with --model")
	}
	return saveLocal(fmt.Sprintf("Saved %s at %s as your local model.", client.Model, client.Root),
		config.Setting("local_endpoint", client.Root+"/v1"),
		config.Setting("local_endpoint_model", client.Model),
		config.Setting("local_enabled", "true"))
}

// offers returns a client for each model that was found.
func (c localSetupCmd) offers() (offers []*llm.Client, err error) {
	servers, err := c.servers()
	if err != nil {
		return nil, err
	}
	for _, server := range servers {
		fmt.Printf("Found %s at %s.\n", server.Kind, server.Root)
		models := server.Models
		if c.Model != "" {
			// A lone server is tried whatever it lists: some take any name.
			if len(servers) > 1 && !server.Lists(c.Model) {
				continue
			}
			models = []string{c.Model}
		}
		for _, model := range models {
			client, err := llm.New(server.Root, model)
			if err != nil {
				return nil, err
			}
			offers = append(offers, client)
		}
	}
	if len(offers) == 0 {
		return nil, hint.With(errors.New("found no model to use"), "load a chat model into the server, as with: ollama pull qwen3.6:35b")
	}
	return offers, nil
}

func (c localSetupCmd) servers() ([]probe.Found, error) {
	if c.Endpoint != "" {
		server, err := probe.At(context.Background(), c.Endpoint)
		if errors.Is(err, llm.ErrNoList) && c.Model != "" {
			err = nil
		}
		return []probe.Found{server}, err
	}
	if servers := probe.Find(context.Background(), c.Ports); len(servers) > 0 {
		return servers, nil
	}
	return nil, hint.With(fmt.Errorf("no model server answers on the loopback ports %v", c.Ports),
		"start Ollama, llama-server, vLLM or LM Studio and let it load, or name yours with --endpoint")
}

// pick suggests the model that the user has already, or else the most promising.
func (c localSetupCmd) pick(offers []*llm.Client) (*llm.Client, error) {
	suggested := 0
	settings, _ := config.Load(nil) // Setup is how a bad endpoint is mended.
	if current, err := llm.New(settings.LocalEndpoint, settings.LocalEndpointModel); err == nil {
		suggested = max(0, slices.IndexFunc(offers, func(offer *llm.Client) bool {
			return offer.Root == current.Root && llm.SameModel(offer.Model, current.Model)
		}))
	}
	asker := prompt.Terminal()
	if asker == nil || c.Yes || len(offers) == 1 {
		return offers[suggested], nil
	}
	var options []prompt.Option
	for _, offer := range offers {
		options = append(options, prompt.Option{Name: offer.Model + " at " + offer.Root})
	}
	name, err := asker.One("Which model?", options, options[suggested].Name)
	if err != nil {
		return nil, err
	}
	return offers[slices.Index(options, prompt.Option{Name: name})], nil
}
