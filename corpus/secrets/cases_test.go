package secrets

import (
	"flag"
	"path/filepath"
	"strings"
	"testing"

	"nav-pilot/lib/redact"
)

var (
	files = flag.String("cases", "*.txt", "score the files that match this `glob`")
	seeds = flag.Uint64("seeds", 5, "fill each case this many times")
)

// TestScore wants every case right. With -v it prints the score.
func TestScore(t *testing.T) {
	r := redact.New(redact.Options{KeyFile: filepath.Join(t.TempDir(), "none")})
	var total, wrong [2]int // harmless, with secrets
	reported := map[string]bool{}
	for seed := range *seeds {
		cases, err := Load(*files, seed)
		if err != nil || len(cases) == 0 {
			t.Fatalf("%d cases, %v", len(cases), err)
		}
		for _, c := range cases {
			masked, _ := r.Mask([]byte(c.Text))
			sort := min(len(c.Secrets), 1)
			total[sort]++
			if fault := c.Fault(string(masked)); fault != "" {
				if wrong[sort]++; !reported[c.Name] {
					t.Errorf("%s, seed %d: %s\n%s", c.Name, seed, fault, strings.TrimSpace(string(masked)))
				}
				reported[c.Name] = true
			}
		}
	}
	t.Logf("sealed %d of %d; false alarms %d of %d", total[1]-wrong[1], total[1], wrong[0], total[0])
}
