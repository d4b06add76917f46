package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/version"
)

// CheckContract refuses a manifest or lock of another major version.
func CheckContract(contract string) error {
	if contract != "1" && !strings.HasPrefix(contract, "1.") {
		return fmt.Errorf(`"contractVersion" is %q, and this nav-pilot reads 1 and 1.x`, contract)
	}
	return nil
}

// CheckMinimum refuses a version that is newer than this build.
func CheckMinimum(minimum string) error {
	if tooOld(version.String(), minimum) {
		return hint.With(fmt.Errorf("the package needs nav-pilot %q or newer, and this is %s", minimum, version.String()), "upgrade nav-pilot")
	}
	return nil
}

func tooOld(running, minimum string) bool {
	const dateAndTime = len("2006.01.02-150405")
	minimum = strings.TrimPrefix(minimum, "v")
	return running != version.Development && running < minimum[:min(len(minimum), dateAndTime)]
}

// Compatible reports whether a version is in a range such as ">=1.18.20,<1.19 || ^2".
// A term of any other form holds: a range only ever leads to a warning.
func Compatible(version [3]int, ranges string) bool {
	joinSigns := strings.NewReplacer(",", " ", "> ", ">", "< ", "<", "= ", "=")
	for alternative := range strings.SplitSeq(ranges, "||") {
		terms := strings.Fields(joinSigns.Replace(alternative))
		if !slices.ContainsFunc(terms, func(term string) bool { return excludes(term, version) }) {
			return true
		}
	}
	return false
}

func excludes(term string, version [3]int) bool {
	var bound [3]int
	number := strings.TrimLeft(term, "<>=^~")
	operator := cmp.Or(strings.TrimSuffix(term, number), "=")
	given, _ := fmt.Sscanf(strings.TrimPrefix(number, "v"), "%d.%d.%d", &bound[0], &bound[1], &bound[2])
	order := slices.Compare(version[:given], bound[:given])
	otherMinor := given > 1 && version[1] != bound[1]
	switch {
	case given == 0:
		return false
	case operator == "^" || operator == "~":
		return order < 0 || version[0] != bound[0] || otherMinor && (operator == "~" || bound[0] == 0)
	case order < 0:
		return !strings.Contains(operator, "<")
	case order > 0:
		return !strings.Contains(operator, ">")
	}
	return !strings.Contains(operator, "=")
}
