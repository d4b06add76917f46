package client

import (
	"slices"
	"strings"
)

// NamedModel returns the model that the user has asked for: in the client's own arguments, or else in the settings.
func (in Input) NamedModel() string {
	if model, found := ValueOf(in.Args, "--model", "-m"); found {
		return model
	}
	return in.Settings.Model
}

// SetModel gives the session a model, in place of any that the user has named.
func (in *Input) SetModel(model string) {
	in.Settings.Model, in.Args = model, slices.Clone(in.Args)
	for i := 0; i < len(in.Args) && in.Args[i] != "--"; i++ {
		switch name, _, joined := strings.Cut(in.Args[i], "="); {
		case name != "--model" && name != "-m":
		case joined:
			in.Args[i] = name + "=" + model
		case i+1 < len(in.Args):
			in.Args[i+1] = model
		}
	}
}
