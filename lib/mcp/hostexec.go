package mcp

import (
	"path/filepath"
	"slices"

	"nav-pilot/lib/jsonc"
	"nav-pilot/lib/mcp/entries"
	"nav-pilot/lib/mcp/registry"
)

// hostExecFile lists, by client and server, the host-exec tools that the user said yes to when
// nav-pilot last wrote the entry. The entry cannot tell: it may have all tools on, and the registry
// may since have added such a tool, or moved one to that class.
func (s Setup) hostExecFile() string { return filepath.Join(s.dir(), "mcp-host-exec.json") }

func (s Setup) recordHostExec(client string, server *registry.Server, approved []string) error {
	f, err := jsonc.Read(s.hostExecFile())
	if err != nil {
		return err
	}
	f.Set(append([]string{}, approved...), client, server.Name)
	return f.Save("")
}

// forgetHostExec drops the record of entries that are gone.
func (s Setup) forgetHostExec(gone []configured) error {
	return s.locked(func() error {
		f, err := jsonc.Read(s.hostExecFile())
		if err != nil {
			return err
		}
		for _, c := range gone {
			if c.server != nil {
				f.Delete(c.Client, c.server.Name)
			}
		}
		return f.Save("")
	})
}

// withoutYes returns the host-exec tools that an entry offers, though the user has not said yes to
// them. An entry that the user wrote is its own yes. With a damaged record, no tool has one.
func (s Setup) withoutYes(c configured) []string {
	offered := c.offered(registry.HostExec)
	if len(offered) == 0 {
		return nil
	}
	f, err := jsonc.Read(s.hostExecFile())
	if err != nil {
		s.Warn(err)
		return offered
	}
	approved := f.Get(c.Client, c.server.Name)
	if !approved.Exists() {
		return nil
	}
	return slices.DeleteFunc(offered, among(entries.Strings(approved)))
}
