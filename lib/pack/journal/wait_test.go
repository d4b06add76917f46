package journal

import (
	"bufio"
	"io"
	"strings"
	"testing"
	"time"
)

func TestALongWaitIsToldAndThenEnds(t *testing.T) {
	root, home := t.TempDir(), t.TempDir()
	first, err := Open(root, "", home, nil)
	if err != nil {
		t.Fatal(err)
	}
	notices, progress := io.Pipe()
	defer time.AfterFunc(time.Minute, func() { _ = progress.Close() }).Stop()
	opened := make(chan error)
	go func() {
		second, err := Open(root, "", home, progress)
		if err == nil {
			second.Close()
		}
		opened <- err
	}()
	if notice, _ := bufio.NewReader(notices).ReadString('\n'); !strings.HasPrefix(notice, "Waiting for another nav-pilot") {
		t.Errorf("got %q", notice)
	}
	first.Close()
	if err := <-opened; err != nil {
		t.Error(err)
	}
}
