package pack

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"

	"nav-pilot/lib/atomicfile"
	"nav-pilot/lib/pack/catalog"
	"nav-pilot/lib/pack/source"
	"nav-pilot/lib/pack/state"
	"nav-pilot/lib/pack/tree"
)

// wishesOf returns what the scope is to keep of a package's manifest. A broken policy leaves the one that is in force.
func (p *place) wishesOf(pkg *Package) state.Wishes {
	wishes := state.Wishes{Clients: pkg.Manifest.Clients, Policy: pkg.Policy}
	if pkg.PolicyErr != nil && p.state.Policy != nil && p.state.Source == pkg.Source.Name {
		wishes.Policy = p.state.Policy
	}
	return wishes
}

// compareWishes makes a new persona, model or policy a change of its own, since no item need change with it.
func (p *place) compareWishes(pkg *Package) {
	if p.state.Clients == nil { // A launch reads the manifest itself.
		return
	}
	before, after := tree.Lone(encodeWishes(p.state.Wishes)), tree.Lone(encodeWishes(p.wishesOf(pkg)))
	if !tree.Same(before, after) {
		p.changes = append(p.changes, Change{Path: catalog.ManifestFile, Action: Update, Before: before, After: after, Source: after})
	}
}

func encodeWishes(wishes state.Wishes) []byte {
	encoded, _ := json.MarshalIndent(wishes, "", "  ") // It holds only strings.
	return append(encoded, '\n')
}

// findWishes serves an install whose state does not have them, as the original's does
// not. They come from the cached manifest, which is read once for each version.
func (l *launcher) findWishes(p *place) (wishes state.Wishes) {
	name, ref := p.source("", "", l.Source)
	s, err := source.Parse(name, ref)
	if err != nil {
		return wishes
	}
	stamp, err := l.stamp(s)
	if err != nil {
		return wishes
	}
	note := filepath.Join(l.records(p.scope), "wishes")
	saved, _ := os.ReadFile(note)
	if rest, ok := bytes.CutPrefix(saved, []byte(stamp)); ok && json.Unmarshal(rest, &wishes) == nil {
		return wishes
	}
	if pkg, err := l.Open(name, ref, Cached); err == nil {
		wishes = p.wishesOf(pkg)
	}
	_ = atomicfile.Write(note, append([]byte(stamp), encodeWishes(wishes)...)) // Without it, the manifest is only read again.
	return wishes
}
