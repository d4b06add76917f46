package main

import (
	"encoding/json"
	"errors"
	"os"
	"slices"

	"nav-pilot/lib/hint"
)

// printError prints an error with its hint. Joined errors are printed one by one, and a repeat is not.
func printError(err error) {
	for _, problem := range slices.CompactFunc(unjoin(err), func(a, b error) bool { return a.Error() == b.Error() }) {
		hint.Print(os.Stderr, "nav-pilot", problem)
	}
}

// printWarnings is printError for what stops nothing. It passes over nil.
func printWarnings(warnings ...error) {
	for _, warning := range unjoin(errors.Join(warnings...)) {
		hint.Warn(os.Stderr, "nav-pilot", warning)
	}
}

// unjoin undoes errors.Join.
func unjoin(err error) (errs []error) {
	if err == nil {
		return nil
	}
	joined, ok := err.(interface{ Unwrap() []error })
	// An error of fmt.Errorf can wrap several too, but has words of its own.
	if !ok || errors.Join(joined.Unwrap()...).Error() != err.Error() {
		return []error{err}
	}
	for _, part := range joined.Unwrap() {
		errs = append(errs, unjoin(part)...)
	}
	return errs
}

func problemsAsJSON(problems []error) []map[string]string {
	list := []map[string]string{}
	for _, problem := range problems {
		list = append(list, map[string]string{"error": problem.Error(), "hint": hint.Of(problem)})
	}
	return list
}

func writeJSON(document any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(document)
}
