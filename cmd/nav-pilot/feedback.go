package main

import (
	"fmt"
	"os"

	"nav-pilot/lib/address"
	"nav-pilot/lib/config"
	"nav-pilot/lib/feedback"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/prompt"
)

type feedbackCmd struct {
	Feature bool `short:"F" help:"Ask for a feature, rather than report a fault."`
}

func (feedbackCmd) Help() string {
	return "The issue holds versions and fixed choices, and no path or text of yours. Nothing is sent until you submit it.\n\n" +
		"Example:\n\n  nav-pilot feedback --feature"
}

func (c feedbackCmd) Run() error {
	settings, _ := config.Load(nil) // A broken file may be what the user wants to report.
	diagnostics := feedback.Diagnostics(settings)
	if address.Feedback == "" {
		fmt.Println(diagnostics)
		return hint.With(address.Missing("feedback", "FEEDBACK_URL"), "send the lines above to whoever built this nav-pilot")
	}
	link, err := feedback.IssueLink(address.Feedback, c.Feature, diagnostics)
	if err == nil {
		showPage(link)
	}
	return err
}

type surveyCmd struct{}

func (surveyCmd) Help() string { return "Example:\n\n  nav-pilot survey" }

func (surveyCmd) Run() error {
	if address.Survey == "" {
		return address.Missing("a survey", "SURVEY_URL")
	}
	showPage(address.Survey)
	return nil
}

func showPage(link string) {
	if prompt.Interactive() && feedback.Browse(link) {
		fmt.Fprintln(os.Stderr, "This page opens in your browser:")
	}
	fmt.Println(link)
}
