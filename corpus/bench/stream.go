package main

import (
	"bytes"
	"errors"
)

// streamRows time np-hook-redact --text on 100 MiB, whose memory must not grow with the text.
func streamRows(w workspace) (rows []row) {
	for _, text := range ordinaryTexts {
		rows = append(rows, row{"stream " + text.name + " 100MiB", 2.5, func() (process, process, error) {
			part, err := text.make(10 * mib)
			input := bytes.Repeat(part, 10)
			check := func(output []byte) error {
				if !bytes.Equal(output, input) {
					return errors.New("the filter changed an ordinary text")
				}
				return nil
			}
			return process{argv: []string{w.path("np-hook-redact"), "--text"}, input: input, check: check, peakLimit: 24 * mib}, w.floor(input), err
		}})
	}
	return rows
}
