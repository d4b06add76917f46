package upgrade

import (
	"context"
	"time"

	"nav-pilot/lib/state"
)

const (
	checkFile  = "cache.json"
	checkEvery = 24 * time.Hour
	retryAfter = time.Hour
)

// Check is what is known of the latest release. A launch only reads it.
type Check struct {
	Checked time.Time `json:"last_checked,omitzero"`
	Latest  string    `json:"latest_version"`
	Failed  time.Time `json:"last_failed,omitzero"`

	// Source tells our own checks from those of the original, whose releases are another program.
	Source string `json:"source"`
}

// Known returns the last check of the releases at an address.
func Known(address string) Check {
	if check := state.Load[Check](checkFile); check.Source == address {
		return check
	}
	return Check{Source: address}
}

// Due reports whether it is time to check again.
func (c Check) Due(now time.Time) bool {
	if !c.Failed.IsZero() {
		return now.Sub(c.Failed).Abs() > retryAfter
	}
	return now.Sub(c.Checked).Abs() > checkEvery
}

// Refresh asks for the latest release, and remembers how that went.
func Refresh(ctx context.Context, address string) (Release, error) {
	check := Known(address)
	release, err := Latest(ctx, address)
	if check.Checked = time.Now().UTC().Truncate(time.Second); err != nil {
		check.Failed = check.Checked
	} else {
		check.Latest, check.Failed = release.Version, time.Time{}
	}
	state.Save(checkFile, check)
	return release, err
}
