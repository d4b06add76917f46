package registry

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func TestAHostExecToolWithAnUnsafeNameIsStillKnown(t *testing.T) {
	for _, name := range []string{"run cmd", "ide:run", "*", "-run", "kjør", "", strings.Repeat("x", 300)} {
		tools := parseTools(gjson.Parse(`{"tools":["` + name + `"],"toolRisk":{"` + name + `":"host-exec"}}`))
		if len(tools) != 1 || tools[0].Class != HostExec || !IsName(tools[0].Name) {
			t.Errorf("%q: got %v", name, tools)
		}
	}
}

func TestTooManyHostsAreNotOffered(t *testing.T) {
	for count, want := range map[int]int{maxHosts: maxHosts, maxHosts + 1: 0} {
		hosts := strings.Repeat(`,"a.example"`, count)[1:]
		if s := parseServer(gjson.Parse(`{"_meta":{"io.github.navikt/registry":{"sandboxHosts":[` + hosts + `]}}}`)); len(s.Hosts) != want {
			t.Errorf("of %d hosts, %d are offered", count, len(s.Hosts))
		}
	}
}
