package news

import (
	"strings"
	"testing"
	"time"
	"unicode"
)

func FuzzFeed(f *testing.F) {
	f.Add(`{"items":[{"title":"a\u001b[2J\nb","date":"2027-01-02T10:00:00Z","url":"https://news.example/a","cli":true},7]}`)
	f.Fuzz(func(t *testing.T, body string) {
		var feed Feed
		_ = feed.read([]byte(body))
		feed.Untold(time.Now())
		for _, item := range feed.Items {
			if strings.ContainsFunc(item.Title+item.URL+item.Summary+item.Date, unicode.IsControl) || !strings.HasPrefix(item.URL, "https://") {
				t.Errorf("%q could steer a terminal", item.Title)
			}
		}
	})
}
