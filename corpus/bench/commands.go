package main

import (
	"bytes"
	"fmt"
)

// commandRows time the start of nav-pilot, which every library that it links adds to.
func commandRows(w workspace) (rows []row) {
	for _, command := range []struct{ name, prints string }{{"version", "nav-pilot "}, {"help", "Commands:"}} {
		rows = append(rows, row{"nav-pilot " + command.name, 5, func() (process, process, error) {
			check := func(output []byte) error {
				if !bytes.Contains(output, []byte(command.prints)) {
					return fmt.Errorf("the output lacks %q", command.prints)
				}
				return nil
			}
			return process{argv: []string{w.path("nav-pilot"), command.name}, check: check, peakLimit: 24 * mib}, w.floor(nil), nil
		}})
	}
	return rows
}
