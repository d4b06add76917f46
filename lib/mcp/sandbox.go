package mcp

import (
	"errors"
	"slices"
	"strings"

	"nav-pilot/lib/mcp/hosts"
	"nav-pilot/lib/prompt"
)

// openHosts returns the approved ones of the needed hosts, and puts them on our
// host list. It asks about new ones first, and with again also about those that got a no.
func (s Setup) openHosts(needed []string, again bool) (approved []string, err error) {
	if len(needed) == 0 {
		return nil, nil
	}
	consent, err := hosts.ReadConsent(s.dir())
	if err != nil {
		return nil, err
	}
	approved = consent.Approved(needed)
	open := consent.Unasked(needed)
	if again {
		open = hosts.Without(needed, approved)
	}
	if len(open) > 0 && s.Asker != nil && s.AskHosts {
		question := "The registry says that your MCP servers need these hosts:\n  " + strings.Join(open, "\n  ")
		yes, err := s.Asker.Confirm(question+"\nLet the sandbox reach them?", false)
		if errors.Is(err, prompt.ErrNoAnswer) {
			return approved, s.Cplt.OpenHosts(approved)
		}
		if yes {
			approved = slices.Concat(approved, open)
		}
		if err := s.changeConsent(func(c *hosts.Consent) error { return c.Record(open, yes) }); err != nil {
			return approved, err
		}
	}
	return approved, s.Cplt.OpenHosts(approved)
}

func (s Setup) changeConsent(change func(*hosts.Consent) error) error {
	return s.locked(func() error {
		consent, err := hosts.ReadConsent(s.dir())
		if err != nil {
			return err
		}
		return change(consent)
	})
}

// offerHosts is the question of mcp enable, which a no does not silence.
func (s Setup) offerHosts(needed []string) error {
	approved, err := s.openHosts(needed, true)
	if closed := hosts.Without(needed, approved); len(closed) > 0 && err == nil {
		s.say("Not approved for the sandbox: %s. To see whether cplt stops them, run: nav-pilot mcp list", commas(closed))
	}
	return err
}

// closeHosts closes those that were opened on the user's yes. One that the user listed by hand stays.
func (s Setup) closeHosts(freed []string) error {
	if len(freed) == 0 {
		return nil
	}
	return s.changeConsent(func(c *hosts.Consent) error {
		opened := c.Approved(freed)
		if len(opened) == 0 {
			return nil
		}
		if err := c.Withdraw(opened); err != nil {
			return err
		}
		s.say("No longer approved for the sandbox: %s", commas(opened))
		return s.Cplt.CloseHosts(opened, clientNames())
	})
}
