package decide

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"
	"unicode/utf8"

	"nav-pilot/lib/printable"
)

func writeJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// byOption keeps the options in the order given, which a map would not.
type byOption Answer

func (a byOption) MarshalJSON() ([]byte, error) {
	var pairs []string
	for i, option := range a.Options {
		name, err := json.Marshal(option)
		if err != nil {
			return nil, err
		}
		pairs = append(pairs, fmt.Sprintf("%s:%g", name, a.P[i]))
	}
	return []byte("{" + strings.Join(pairs, ",") + "}"), nil
}

func (a Answer) writeJSON(out io.Writer, evidence, pass bool) error {
	choice, _ := a.Choice()
	return writeJSON(out, struct {
		Choice    string   `json:"choice"`
		P         byOption `json:"p"`
		Model     string   `json:"model"`
		Millis    int64    `json:"ms"`
		Evidence  bool     `json:"evidence"`
		Pass      bool     `json:"pass"`
		Disagree  bool     `json:"orders_disagree"`
		LabelMass float64  `json:"label_mass"`
	}{choice, byOption(a), a.Model, a.Took.Milliseconds(), evidence, pass, a.Disagrees(), a.LabelMass})
}

// chart draws a bar for each option.
func (a Answer) chart() string {
	const barWidth = 24
	width := 0
	for _, option := range a.Options {
		width = max(width, utf8.RuneCountInString(oneLine(option)))
	}
	var chart strings.Builder
	for i, option := range a.Options {
		filled := int(math.Round(a.P[i] * barWidth))
		fmt.Fprintf(&chart, "%-*s  %s%s %6s\n", width, printable.Text(oneLine(option)),
			strings.Repeat("█", filled), strings.Repeat("░", barWidth-filled), percent(a.P[i]))
	}
	if a.Disagrees() {
		chart.WriteString("The orders disagree: the model's choice changed when the options changed places.\n")
	}
	return chart.String() + fmt.Sprintf("%s, %d ms\n", a.Model, a.Took.Milliseconds())
}

func percent(share float64) string { return fmt.Sprintf("%.1f%%", share*100) }
