// Package upgrade finds the latest release, and replaces all five binaries with it or none.
package upgrade

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"

	"nav-pilot/lib/fetch"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/version"
)

const (
	tagPrefix = "nav-pilot/"
	sumsName  = "SHA256SUMS"

	// ArchiveName is the archive of a release that this machine needs.
	ArchiveName = "nav-pilot_" + runtime.GOOS + "_" + runtime.GOARCH + ".tar.gz"

	maxList      = 8 << 20
	listPatience = 20 * time.Second
)

// Release is one version, and where its files are.
type Release struct {
	Version string
	files   map[string]string
}

// Latest returns the newest release in a list. A repository may release other things too.
func Latest(ctx context.Context, address string) (Release, error) {
	ctx, cancel := context.WithTimeout(ctx, listPatience)
	defer cancel()
	body, err := fetch.Get(ctx, address, maxList)
	if err != nil {
		return Release{}, hint.With(fmt.Errorf("looking for releases: %w", err), "check the network, and try again")
	}
	return newest(body)
}

func newest(body []byte) (latest Release, err error) {
	var list []struct {
		Tag               string `json:"tag_name"`
		Draft, Prerelease bool
		Assets            []struct {
			Name    string
			Address string `json:"browser_download_url"`
		}
	}
	if json.Unmarshal(body, &list) != nil {
		return latest, hint.With(errors.New("the list of releases is not the JSON that it should be"),
			"check that no proxy or sign-in page answers in its place")
	}
	for _, release := range list {
		name, ours := strings.CutPrefix(release.Tag, tagPrefix)
		if _, valid := version.Time(name); !ours || !valid || release.Draft || release.Prerelease || name <= latest.Version {
			continue
		}
		latest = Release{name, map[string]string{}}
		for _, asset := range release.Assets {
			latest.files[asset.Name] = asset.Address
		}
	}
	if latest.Version == "" {
		return latest, hint.With(errors.New("the list of releases has none of nav-pilot"), "tell whoever built this nav-pilot")
	}
	return latest, nil
}

// Behind returns how much older one version is than another. A development build is never behind.
func Behind(running, latest string) time.Duration {
	from, isRelease := version.Time(running)
	if to, known := version.Time(latest); isRelease && known {
		return max(to.Sub(from), 0)
	}
	return 0
}
