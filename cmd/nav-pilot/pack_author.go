package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"nav-pilot/lib/pack"
	"nav-pilot/lib/pack/source"
	"nav-pilot/lib/plural"
)

type validateCmd struct {
	Path string `arg:"" optional:"" help:"The package's folder. Without it or --source: this one."`
	sourceFlags
	jsonFlag
}

func (validateCmd) Help() string { return "Example:\n\n  nav-pilot validate --source ." }

func (c validateCmd) Run() error {
	c.Source = cmp.Or(c.Source, ".")
	if c.Path != "" {
		c.Source, _ = filepath.Abs(c.Path)
	}
	m, err := newManager(c.sourceFlags)
	if err != nil {
		return err
	}
	pkg, err := m.Open(source.Absolute(c.Source), c.Ref, pack.Latest)
	faults, items := []error{err}, 0
	if err == nil {
		faults, items = unjoin(errors.Join(pkg.Faults()...)), len(pkg.Items)
		printWarnings(pkg.Unused...)
	}
	switch {
	case c.JSON:
		doc := map[string]any{"command": "validate", "valid": len(faults) == 0, "items": items, "problems": problemsAsJSON(faults)}
		if err := writeJSON(doc); err != nil {
			return err
		}
	case len(faults) == 0:
		fmt.Printf("%s is a valid package of %s.\n", pkg.Source.Name, plural.Count(items, "item"))
	default:
		for _, fault := range faults {
			printError(tamed(fault))
		}
	}
	return exitError(min(len(faults), exitFailure))
}

type exportCmd struct {
	Format string `arg:"" enum:"opencode" help:"The client: opencode."`
	scopeFlags
	sourceFlags
	Force bool `short:"f" help:"Write into a folder that is not empty. A file that differs is saved as .orig."`
	outputFlags
}

func (exportCmd) Help() string {
	return "A launch needs no export.\n\nExample:\n\n  nav-pilot export opencode"
}

func (c exportCmd) Run() error {
	m, pkg, err := openPackage(c.scopeFlags, c.sourceFlags)
	if err != nil {
		return err
	}
	scope, err := c.scope(m)
	if err != nil {
		return err
	}
	r, err := m.Export(pkg, scope, c.Force, c.DryRun)
	if err != nil {
		return err
	}
	warnOfBroken(&r.Report)
	total := r.Skills + r.Commands + r.Agents + r.Instructions
	if c.JSON {
		return writeJSON(map[string]any{"command": "export", "format": c.Format, "output_dir": r.Dir, "total": total,
			"skills": r.Skills, "commands": r.Commands, "agents": r.Agents, "instructions": r.Instructions, "dry_run": c.DryRun})
	}
	printChanges(&r.Report)
	fmt.Println(tense(c.DryRun, "Would export", "Exported"), plural.Count(total, "item"), "to", r.Dir)
	return nil
}

type initCmd struct {
	Target string `short:"t" placeholder:"DIR" help:"In the repo at DIR."`
	Force  bool   `short:"f" help:"Replace files that are there, and save them as .orig."`
	outputFlags
}

func (initCmd) Help() string { return "Example:\n\n  nav-pilot init" }

func (c initCmd) Run() error {
	m, scope, err := scopeFlags{Target: c.Target}.local()
	if err != nil {
		return err
	}
	r, err := m.Scaffold(scope, c.Force, c.DryRun)
	if err != nil {
		return err
	}
	warnOfBroken(r)
	written := pathsOf(r.With(pack.Add, pack.Replace))
	if c.JSON {
		return writeJSON(map[string]any{"command": "init", "created": written,
			"skipped": pathsOf(r.With(pack.Keep, pack.Current)), "dry_run": c.DryRun})
	}
	printChanges(r)
	if len(written) == 0 {
		fmt.Println("The files are there already. To draft them anew, add --force.")
		return nil
	}
	fmt.Println(tense(c.DryRun, "Would write", "Wrote"), plural.Count(len(written), "file")+". Fill in each TODO, and commit.")
	return nil
}
