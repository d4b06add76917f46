//go:build !linux

package hook

// WidenPipe does nothing: only Linux lets a program size its pipes.
func WidenPipe(any) {}

func lend(any, []byte) int { return 0 }

func useHugePages([]byte) {}
