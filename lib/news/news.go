// Package news reads the feed of news about nav-pilot, and tells each item once.
package news

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/address"
	"nav-pilot/lib/fetch"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/printable"
	"nav-pilot/lib/state"
)

const (
	variable = "NAV_PILOT_NEWS_URL"
	file     = "news.json"

	fetchEvery = 6 * time.Hour
	staysNew   = 30 * 24 * time.Hour
	patience   = 5 * time.Second
	maxFeed    = 1 << 20
	maxItems   = 50
)

// Item is one piece of news. Its texts are safe to print.
type Item struct {
	Title   string `json:"title"`
	Date    string `json:"date"`
	URL     string `json:"url"`
	Summary string `json:"summary"`
	CLI     bool   `json:"cli"` // it is worth a line after a session
}

// Feed is the items, newest first, and which of them the user has been shown.
type Feed struct {
	Fetched time.Time `json:"fetched"`
	Items   []Item    `json:"items"`
	Seen    []string  `json:"seen"`
}

// Address returns where the feed is.
func Address() (string, error) {
	own := os.Getenv(variable)
	if own == "" && address.News == "" {
		return "", address.Missing("news", "NEWS_URL")
	} else if own == "" {
		return address.News, nil
	}
	if parsed, err := url.Parse(own); err != nil || !fetch.IsLoopback(parsed) && !strings.HasSuffix("."+parsed.Hostname(), ".nav.no") {
		return "", hint.With(errors.New(variable+" must be on nav.no or loopback"), "correct it, or unset it")
	}
	return own, nil
}

// Known returns the feed as it was last fetched.
func Known() Feed { return state.Load[Feed](file) }

// Due reports whether it is time to fetch again.
func (f Feed) Due(now time.Time) bool { return now.Sub(f.Fetched).Abs() > fetchEvery }

// Refresh fetches the feed. With an error, it returns what was known before.
func Refresh(ctx context.Context, address string) (Feed, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	body, err := fetch.Get(ctx, address, maxFeed)
	feed := Known()
	if err == nil {
		err = feed.read(body)
	}
	feed.Fetched = time.Now().UTC().Truncate(time.Second)
	state.Save(file, feed)
	if err != nil {
		return feed, hint.With(fmt.Errorf("fetching the news: %w", err), "check the network, and try again")
	}
	return feed, nil
}

func (f *Feed) read(body []byte) error {
	items := gjson.GetBytes(body, "items")
	if !items.IsArray() {
		return errors.New("the answer has no list of items")
	}
	f.Items = nil
	for _, item := range items.Array() {
		text := func(key string) string { return printable.Line(item.Get(key).Str) }
		if date := text("date"); text("title") != "" && strings.HasPrefix(text("url"), "https://") {
			f.Items = append(f.Items, Item{
				Title: text("title"), Date: date[:min(len(date), len(time.DateOnly))],
				URL: text("url"), Summary: text("summary"), CLI: item.Get("cli").Bool(),
			})
		}
	}
	slices.SortStableFunc(f.Items, func(a, b Item) int { return strings.Compare(b.Date, a.Date) })
	f.Items = f.Items[:min(len(f.Items), maxItems)]
	return nil
}

// Untold returns the newest item that is worth a line and has not had one.
func (f Feed) Untold(now time.Time) (Item, bool) {
	for _, item := range f.Items {
		date, err := time.Parse(time.DateOnly, item.Date)
		if err == nil && item.CLI && now.Sub(date) <= staysNew && !slices.Contains(f.Seen, item.URL) {
			return item, true
		}
	}
	return Item{}, false
}

// MarkSeen remembers that the user was shown some items, and reports whether it could.
func (f Feed) MarkSeen(items ...Item) bool {
	for _, item := range items {
		if !slices.Contains(f.Seen, item.URL) {
			f.Seen = append(f.Seen, item.URL)
		}
	}
	f.Seen = f.Seen[max(len(f.Seen)-4*maxItems, 0):]
	return state.Save(file, f)
}
