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
	seeds = flag.Uint64("seeds", 20, "fill each case this many times")
)

// TestScore holds the targets: 98% sealed and 0.5% false alarms. A short random
// value reads as a word now and then, but no case may be wrong for most seeds.
func TestScore(t *testing.T) {
	r := redact.New(redact.Options{KeyFile: filepath.Join(t.TempDir(), "none")})
	var total, wrong [2]int // harmless, with secrets
	misses := map[string]uint64{}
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
				wrong[sort]++
				if misses[c.Name]++; misses[c.Name] == *seeds/4+1 {
					t.Errorf("%s, seed %d: %s\n%s", c.Name, seed, fault, strings.TrimSpace(string(masked)))
				}
			}
		}
	}
	t.Logf("sealed %d of %d; false alarms %d of %d", total[1]-wrong[1], total[1], wrong[0], total[0])
	if wrong[1]*100 > total[1]*2 || wrong[0]*1000 > total[0]*5 {
		t.Error("that misses a target")
	}
}
