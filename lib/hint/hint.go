// Package hint lets an error say what to do about it.
package hint

import "errors"

type hintedError struct {
	error
	hint string
}

func (e hintedError) Unwrap() error { return e.error }

// With returns err with a hint. The error's text stays the same.
func With(err error, hint string) error { return hintedError{err, hint} }

// Of returns the outermost hint in err, or "".
func Of(err error) string {
	hinted, _ := errors.AsType[hintedError](err)
	return hinted.hint
}
