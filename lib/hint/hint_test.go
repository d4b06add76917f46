package hint

import (
	"errors"
	"io/fs"
	"strings"
	"syscall"
	"testing"
)

func TestTheFileSystemsFaultsNameTheirFix(t *testing.T) {
	writing := func(cause error) error { return &fs.PathError{Op: "write", Path: "file", Err: cause} }
	for _, tc := range []struct {
		err  error
		want string
	}{
		{With(writing(syscall.ENOSPC), "make it writable"), "free some space"},
		{writing(syscall.EDQUOT), "free some space"},
		{With(writing(syscall.EROFS), "set COPILOT_HOME"), "set COPILOT_HOME"},
		{writing(syscall.EROFS), "see that you may"},
		{writing(syscall.EACCES), "see that you may"},
	} {
		if got := Of(tc.err); !strings.HasPrefix(got, tc.want) {
			t.Errorf("%v: got %q", tc.err, got)
		}
	}
	if got := Of(errors.New("other")); got != "" {
		t.Errorf("got %q", got)
	}
}
