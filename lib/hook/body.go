package hook

import "nav-pilot/lib/scan"

// BodyOf returns a text without the filters' header. It takes the inside of a JSON string.
func BodyOf(escaped []byte) *scan.Text { return &newText(escaped).Body }
