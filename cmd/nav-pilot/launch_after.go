package main

import (
	"fmt"
	"os"
	"time"

	"nav-pilot/lib/address"
	"nav-pilot/lib/background"
	"nav-pilot/lib/feedback"
	"nav-pilot/lib/news"
	"nav-pilot/lib/program"
	"nav-pilot/lib/prompt"
	"nav-pilot/lib/telemetry"
	"nav-pilot/lib/upgrade"
	"nav-pilot/lib/version"
)

// A user is told of a newer version once theirs is this much older.
const staleAfter = 7 * 24 * time.Hour

func (l *launch) startChores() error {
	if l.printsOnly() {
		return errSkipped
	}
	if len(dueChores(l.Settings)) > 0 {
		_ = background.Start("chores") // The next launch tries again.
	}
	started := time.Now()
	l.atExit = append(l.atExit, func() {
		if !l.ran || !l.Session() {
			return
		}
		telemetry.SessionDuration.Since(started, l.Settings.Client)
		telemetry.SessionErrors.Record(oneIf(l.exitCode != 0), l.Settings.Client)
		if l.Terminal {
			l.afterSession()
		}
	})
	return nil
}

// afterSession says or asks one thing at most, from what the chores have fetched.
func (l *launch) afterSession() {
	now := time.Now()
	if _, err := news.Address(); err == nil && l.Settings.News {
		feed := news.Known()
		if item, found := feed.Untold(now); found && feed.MarkSeen(item) {
			fmt.Fprintf(os.Stderr, "nav-pilot news: %s  %s\n", item.Title, item.URL)
			return
		}
	}
	latest := upgrade.Known(address.Releases).Latest
	if address.Releases != "" && upgrade.Behind(version.String(), latest) > staleAfter && !upgradedMeanwhile() {
		fmt.Fprintln(os.Stderr, upgradeNotice(latest))
		return
	}
	if address.Survey != "" && l.Settings.Surveys && !telemetry.OptedOut() && l.exitCode == 0 && feedback.SurveyDue(now) {
		const question = "Will you answer a short survey about nav-pilot? (Never ask: nav-pilot config set surveys false)"
		if yes, _ := prompt.Terminal().Confirm(question, false); yes {
			showPage(address.Survey)
		}
	}
}

// upgradedMeanwhile reports whether auto_update has replaced the running binary.
func upgradedMeanwhile() bool {
	self, err := os.Executable()
	if err != nil {
		return false
	}
	said, _ := program.Version(self)
	return said != "" && said != version.Line("nav-pilot")
}
