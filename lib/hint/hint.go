// Package hint lets an error say what to do about it.
package hint

import (
	"errors"
	"io/fs"
	"syscall"
)

type hintedError struct {
	error
	hint string
}

func (e hintedError) Unwrap() error { return e.error }

// With returns err with a hint. The error's text stays the same.
func With(err error, hint string) error { return hintedError{err, hint} }

// Of returns the outermost hint in err, or "". A full disk has its own, whatever
// was being written, and so has a refused file that came with none.
func Of(err error) string {
	hinted, _ := errors.AsType[hintedError](err)
	switch {
	case errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT):
		return "free some space on that disk, then try again"
	case hinted.hint == "" && (errors.Is(err, syscall.EROFS) || errors.Is(err, fs.ErrPermission)):
		return "see that you may read and write that path, then try again"
	}
	return hinted.hint
}
