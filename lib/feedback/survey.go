package feedback

import (
	"time"

	"nav-pilot/lib/state"
)

const (
	surveyFile = "survey.json"

	// The question comes after so many sessions, and never twice in so long.
	sessionsBetween = 10
	timeBetween     = 90 * 24 * time.Hour
)

type surveyState struct {
	Sessions int       `json:"sessions"`
	Asked    time.Time `json:"asked,omitzero"`
}

// SurveyDue counts a finished session, and reports whether to ask about the survey after it.
func SurveyDue(now time.Time) bool {
	s := state.Load[surveyState](surveyFile)
	s.Sessions++
	due := s.Sessions >= sessionsBetween && now.Sub(s.Asked) > timeBetween
	if due {
		s = surveyState{Asked: now}
	}
	return state.Save(surveyFile, s) && due
}
