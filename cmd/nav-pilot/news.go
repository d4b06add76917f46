package main

import (
	"context"
	"fmt"

	"nav-pilot/lib/news"
)

type newsCmd struct {
	JSON bool `help:"Print JSON."`
}

func (newsCmd) Help() string { return "Example:\n\n  nav-pilot news" }

func (c newsCmd) Run() error {
	address, err := news.Address()
	if err != nil {
		return err
	}
	feed, err := news.Refresh(context.Background(), address)
	if err != nil && len(feed.Items) == 0 {
		return err
	}
	printWarnings(err)
	if c.JSON {
		return writeJSON(map[string]any{"items": append([]news.Item{}, feed.Items...)})
	}
	for _, item := range feed.Items {
		fmt.Printf("%s  %s\n", item.Date, item.Title)
		if item.Summary != "" {
			fmt.Println("  " + item.Summary)
		}
		fmt.Printf("  %s\n\n", item.URL)
	}
	if len(feed.Items) == 0 {
		fmt.Println("There is no news.")
	}
	feed.MarkSeen(feed.Items...)
	return nil
}
