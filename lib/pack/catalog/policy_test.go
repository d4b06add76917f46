package catalog

import (
	"encoding/json"
	"strings"
	"testing"

	"nav-pilot/lib/pack/tree"
)

func openWithPolicies(t testing.TB, dir, policies string) *Catalog {
	c, err := OpenAs(&tree.Dir{Root: dir}, Manifest{Name: "kit", Policies: json.RawMessage(policies)})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestABadPolicyIsNamedAndGrantsNothing(t *testing.T) {
	cases := map[string]string{
		`{"opencodePermissions":"../rules.json"}`:                  "inside the package",
		`{"opencodePermissions":"rules.json"}`:                     "has no file",
		`{"opencodePermissions":["bash"]}`:                         "neither an object",
		`{"opencodePermissions":{"bash":"no"}}`:                    "allow, ask or deny",
		`{"opencodePermissions":{"*":"allow"}}`:                    "can only deny",
		`{"opencodePermissions":{"bash":{"{file:x}":"deny"}}}`:     "may not use",
		`{"opencodePermissions":{"webfetch":{"http*":"deny"}}}`:    "no patterns",
		`{"propose":{"cplt":{"proxy.allow_private_domains":"a"}}}`: "not a list",
	}
	for _, host := range []string{"", "no", "*.example.no", "10.0.0.1", "::1", "a.localhost", "-a.example", "a.example:80", "a.example b.example"} {
		cases[`{"propose":{"cplt":{"proxy":{"allow_private_domains":["`+host+`"]}}}}`] = "not a host's name"
	}
	for policies, want := range cases {
		c := openWithPolicies(t, t.TempDir(), policies)
		if c.Policy != nil || c.PolicyErr == nil || !strings.Contains(c.PolicyErr.Error(), want) {
			t.Errorf("%s: got %+v, %v", policies, c.Policy, c.PolicyErr)
		}
	}
}

func TestABadRuleLeavesThoseThatDeny(t *testing.T) {
	c := openWithPolicies(t, t.TempDir(), `{"opencodePermissions":{"read":"maybe","bash":{"rm *":"deny","ls":"allow"}}}`)
	if c.PolicyErr == nil || len(c.Policy.Rules) != 1 || c.Policy.Rules[0].String() != `deny bash "rm *"` {
		t.Errorf("got %+v, %v", c.Policy, c.PolicyErr)
	}
}

// What is read from a manifest goes into a state file, which must open again.
func FuzzPolicy(f *testing.F) {
	f.Add(`{"opencodePermissions":{"bash":{"*":"ask"},"edit":"deny"},"propose":{"cplt":{"reason":"r","proxy":{"allow_private_domains":["a.no"]}}}}`)
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, policies string) {
		var saved *Policy
		encoded, _ := json.Marshal(openWithPolicies(t, dir, policies).Policy)
		if err := json.Unmarshal(encoded, &saved); err != nil || saved.Check() != nil {
			t.Errorf("%s: %v, %v", encoded, err, saved.Check())
		}
	})
}
