package main

import (
	"bytes"
	"errors"
	"os/exec"
)

// doctorRows time all the checks with every proof. The clients are stand-ins that answer at once.
func doctorRows(w workspace) []row {
	return []row{{"nav-pilot doctor", 100, func() (process, process, error) {
		launch, err := w.launch("copilot", "1.0.102")
		if err != nil {
			return process{}, process{}, err
		}
		install := exec.Command(launch.argv[0], "hooks", "install")
		install.Env = []string{"HOME=" + string(w)}
		check := func(output []byte) error {
			if bytes.Count(output, []byte("masked a made-up secret")) != 3 {
				return errors.New("a proof did not pass")
			}
			return nil
		}
		return process{argv: []string{launch.argv[0], "doctor"}, check: check, peakLimit: 32 * mib}, w.floor(nil), install.Run()
	}}}
}
