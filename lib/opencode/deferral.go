package opencode

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"nav-pilot/lib/jsonc"
)

const recordFile = "npm-deferred"

// Deferral is what becomes of an install that opencode is about to wait for. The zero value lets it go ahead.
type Deferral struct {
	// Skip means that opencode goes on with what is there.
	Skip bool `json:"skip,omitempty"`

	// Optional are modules that count as empty if they cannot be imported.
	Optional []string `json:"optional,omitempty"`

	// Failure, if set, is the error that opencode gets in place of a package.
	Failure string `json:"failure,omitempty"`

	// Install, if set, is to run in the background.
	Install *Install `json:"-"`
}

// Defer decides on an install of the package add into dir. It marks a config folder that lacks nothing.
func (p Places) Defer(dir, add string) Deferral {
	cache := filepath.Join(cmp.Or(p.Getenv("XDG_CACHE_HOME"), filepath.Join(p.Home, ".cache")), "opencode", "packages")
	parent, name := filepath.Split(dir)
	install := Install{Add: add}
	switch {
	case strings.HasPrefix(add, "-"):
		return Deferral{}
	case strings.HasPrefix(name, ".staging-"): // Version 2 moves it to a folder that is numbered by the time, and takes the highest.
		install.Dir, install.MoveTo = filepath.Join(parent, ".installing"), filepath.Join(parent, strconv.FormatInt(time.Now().UnixMilli(), 10))
	case strings.HasPrefix(dir, cache+"/") && dir == filepath.Join(cache, add):
		if holdsItsPackage(dir) { // Version 1 asks at every start for one from git or a URL, whose name it does not know.
			return Deferral{Skip: true}
		}
		install.Dir, install.MoveTo = filepath.Join(parent, ".installing-"+name), dir
	case strings.HasPrefix(add+"@", pluginPackage+"@"):
		f := readFolder(dir)
		if install, lacks := f.ready(add); lacks {
			return Deferral{Skip: true, Optional: f.glob("{tool,tools}/*.{js,ts}"), Install: &install}
		}
		return Deferral{Skip: true}
	default:
		return Deferral{}
	}
	return Deferral{Failure: "nav-pilot is installing it in the background; start a new session in a moment", Install: &install}
}

// holdsItsPackage reports whether a folder of the cache has the package that its package.json names.
func holdsItsPackage(dir string) bool {
	f := readFolder(dir)
	return len(f.required) > 0 && f.has(f.required[0])
}

// Record notes the install in a folder, for [Recorded]. It runs whether or not the user is told.
func (i Install) Record(dir string) {
	if file, err := os.OpenFile(filepath.Join(dir, recordFile), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600); err == nil {
		_, _ = file.WriteString(i.name() + "\n")
		_ = file.Close()
	}
}

// Recorded returns the names of the packages, and the config folders, that opencode started without.
func Recorded(dir string) []string {
	record, _ := jsonc.ReadText(filepath.Join(dir, recordFile))
	return slices.Compact(slices.Sorted(strings.FieldsFuncSeq(record, func(r rune) bool { return r == '\n' })))
}

// name gives no more than the last part of an address, which may hold a secret.
func (i Install) name() string {
	if i.MoveTo == "" {
		return i.Dir
	}
	if name := regexp.MustCompile(`^((?:@[\w.-]+/)?[\w.-]+)(?:$|@(?:[^:]*$|[\w+]+:))`).FindStringSubmatch(i.Add); name != nil {
		return name[1]
	}
	address := regexp.MustCompile(`(?s)[?#].*`).ReplaceAllString(i.Add, "")
	return address[strings.LastIndexAny(address, "/:@")+1:]
}
