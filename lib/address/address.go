// Package address holds the services that a build talks to. The linker sets them;
// see docs/releasing.md. With an empty one, nothing is contacted.
package address

import (
	"fmt"

	"nav-pilot/lib/hint"
)

// The addresses.
var (
	Releases  string // a list of releases, in the form of GitHub's API
	News      string // a feed in JSON
	Survey    string // a page for a browser
	Feedback  string // a page that opens an issue, as GitHub's issues/new
	Telemetry string // an OTLP collector over HTTP
)

// Missing is the error of a command whose address this build lacks.
func Missing(what, setting string) error {
	return hint.With(fmt.Errorf("this build has no address for %s, so nothing was contacted", what),
		"whoever builds nav-pilot sets one with: make "+setting+"=ADDRESS")
}
