// Package nearest finds the word that somebody meant to type.
package nearest

import "strings"

// longest bounds the work, and is above the length of every word that we know.
const longest = 100

// Word returns the candidate that typed most likely stands for, or "" if none
// is close. A slip of the fingers counts first, then a part of the word, as
// "effort" is of "reasoning_effort". Among equals the earliest wins.
func Word(typed string, candidates []string) string {
	if typed == "" || len(typed) > longest {
		return ""
	}
	typed = strings.ToLower(typed)
	best, least := "", max(1, (len(typed)+1)/3)+1
	for _, candidate := range candidates {
		if d := distance(typed, strings.ToLower(candidate)); d < least && d < len(typed) {
			best, least = candidate, d
		}
	}
	if best != "" || len(typed) < 3 {
		return best
	}
	for _, holds := range []func(whole, part string) bool{strings.HasPrefix, strings.Contains} {
		for _, candidate := range candidates {
			if holds(strings.ToLower(candidate), typed) {
				return candidate
			}
		}
	}
	return ""
}

// distance counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func distance(a, b string) int {
	twoBack, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range previous {
		previous[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		for j := 1; j <= len(b); j++ {
			replace := previous[j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			row[j] = min(replace, previous[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], twoBack[j-2]+1)
			}
		}
		twoBack, previous, row = previous, row, twoBack
	}
	return previous[len(b)]
}
