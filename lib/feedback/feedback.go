// Package feedback leads the user to the pages where they can say what they think.
// Nothing is sent until they submit a page.
package feedback

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"

	"nav-pilot/lib/config"
	"nav-pilot/lib/program"
	"nav-pilot/lib/version"
)

// Diagnostics describes this machine by versions and fixed choices alone. No
// setting that holds the user's own text is in it, and no path.
func Diagnostics(settings config.Settings) string {
	lines := []string{version.Line("nav-pilot"), "system: " + runtime.GOOS + "/" + runtime.GOARCH}
	number := regexp.MustCompile(`\b\d+\.\d+\.\d+(-\d{6})?`)
	for _, name := range []string{"cplt", settings.Client, "git"} {
		found := "not installed"
		if path := program.Find(name); path != "" {
			said, _ := program.Version(path)
			found = cmp.Or(number.FindString(said), "unknown version")
		}
		lines = append(lines, name+": "+found)
	}
	for _, key := range config.Keys() {
		if value, fixed := key.FixedChoice(settings); fixed {
			lines = append(lines, key.Name+" = "+value)
		}
	}
	return strings.Join(lines, "\n")
}

// IssueLink returns the address of a new issue, filled in.
func IssueLink(page string, feature bool, diagnostics string) (string, error) {
	link, err := url.Parse(page)
	if err != nil {
		return "", fmt.Errorf("this build's address for feedback is not valid: %w", err)
	}
	query := link.Query()
	query.Set("template", "nav-pilot-bug.yml")
	query.Set("labels", "nav-pilot")
	if feature {
		query.Set("template", "nav-pilot-feature.yml")
		query.Set("labels", "nav-pilot,enhancement")
	}
	query.Set("diagnostics", diagnostics)
	link.RawQuery = query.Encode()
	return link.String(), nil
}

// Browse starts the user's browser on a page, and reports whether there is one.
func Browse(link string) bool {
	opener := program.Find("wslview")
	if runtime.GOOS == "darwin" {
		opener = program.Find("open")
	} else if opener == "" && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") != "" {
		opener = program.Find("xdg-open")
	}
	return opener != "" && strings.HasPrefix(link, "http") && exec.Command(opener, link).Start() == nil
}
