package hint

import (
	"fmt"
	"io"
)

// Print writes an error, and its hint if it has one, under the program's name.
func Print(out io.Writer, program string, err error) { report(out, program, "error", err) }

// Warn is [Print] for what stops nothing.
func Warn(out io.Writer, program string, err error) { report(out, program, "warning", err) }

func report(out io.Writer, program, level string, err error) {
	fmt.Fprintf(out, "%s: %s: %v\n", program, level, err)
	if advice := Of(err); advice != "" {
		fmt.Fprintf(out, "%s: hint: %s\n", program, advice)
	}
}

// Line returns an error and its hint as one line, for a reader who is shown no more.
func Line(err error) string {
	if advice := Of(err); advice != "" {
		return err.Error() + "; " + advice
	}
	return err.Error()
}
