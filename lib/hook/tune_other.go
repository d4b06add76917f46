//go:build !linux

package hook

func lend(any, []byte) int { return 0 }

func useHugePages([]byte) {}
