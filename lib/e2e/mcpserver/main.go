// Mcpserver is a real MCP server for tests, on the official SDK. Its tools are look, note, post and run.
//
//	mcpserver stdio NAME [WORD…]   leaves NAME.started, with the words, in the working folder
//	mcpserver http NAME            serves on the listener that is its descriptor 3
//
// A tool's description is "about NAME TOOL", and its result "result of NAME TOOL".
package main

import (
	"context"
	"log"
	"net"
	"net/http"
	"os"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	if err := serve(os.Args[1], os.Args[2], os.Args[3:]); err != nil {
		log.Fatal(err)
	}
}

func serve(transport, name string, words []string) error {
	server := mcp.NewServer(&mcp.Implementation{Name: name, Version: "1.0.0"}, nil)
	for _, tool := range []string{"look", "note", "post", "run"} {
		mcp.AddTool(server, &mcp.Tool{Name: tool, Description: "about " + name + " " + tool},
			func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
				return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "result of " + name + " " + tool}}}, nil, nil
			})
	}
	if transport == "stdio" {
		if err := os.WriteFile(name+".started", []byte(strings.Join(words, "\n")), 0o600); err != nil {
			return err
		}
		return server.Run(context.Background(), &mcp.StdioTransport{})
	}
	listener, err := net.FileListener(os.NewFile(3, "listener"))
	if err != nil {
		return err
	}
	return http.Serve(listener, mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil))
}
