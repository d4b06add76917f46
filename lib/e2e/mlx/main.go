// Mlx stands in for the Python that runs mlx_lm.server, and takes its command line.
//
// It does what the file ~/mlx-does says when it is asked: "load" for ever, "fail" to
// load, be "slow", "hang", or "die" in mid-answer. Otherwise it answers with its request.
package main

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

func does(what string) bool {
	order, _ := os.ReadFile(filepath.Join(os.Getenv("HOME"), "mlx-does"))
	return strings.TrimSpace(string(order)) == what
}

func main() {
	starts, err := os.OpenFile(filepath.Join(os.Getenv("HOME"), "mlx-starts"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil || does("fail") {
		log.Fatal("Traceback: the weights are no good ", err)
	}
	args := os.Args[slices.Index(os.Args, "-c")+2:]
	fmt.Fprintln(starts, "started", args[1:], os.Environ())
	listener, err := net.Listen("unix", args[0])
	if err != nil {
		log.Fatal(err)
	}
	go func() { log.Fatal(http.Serve(listener, http.HandlerFunc(complete))) }()
	_, _ = io.Copy(io.Discard, os.Stdin)
}

func complete(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	for does("load") || does("hang") {
		time.Sleep(10 * time.Millisecond)
	}
	if does("slow") {
		time.Sleep(2 * time.Second)
	}
	text, _ := json.Marshal(string(body))
	const usage = `"usage":{"prompt_tokens":7,"completion_tokens":2}`
	if !gjson.GetBytes(body, "stream").Bool() {
		fmt.Fprintf(w, `{"choices":[{"message":{"content":%s}}],%s}`, text, usage)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(w, "data: {\"choices\":[{\"delta\":{\"content\":%s}}]}\n\n", text)
	_ = http.NewResponseController(w).Flush()
	if does("die") {
		os.Exit(70)
	}
	fmt.Fprintf(w, "data: {\"choices\":[],%s}\n\ndata: [DONE]\n\n", usage)
}
