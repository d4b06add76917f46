package hint

import (
	"fmt"
	"io"
)

// Print writes an error, and its hint if it has one, under the program's name.
func Print(out io.Writer, program string, err error) {
	fmt.Fprintf(out, "%s: error: %v\n", program, err)
	if advice := Of(err); advice != "" {
		fmt.Fprintf(out, "%s: hint: %s\n", program, advice)
	}
}
