package object

import (
	"strings"
)

// Suggest returns the end of a message that offers the candidate nearest to a
// name, or "" if none is near.
func Suggest(name string, candidates []string) string {
	fold := func(s string) []rune { return []rune(strings.ToLower(strings.ReplaceAll(s, "_", ""))) }
	target := fold(name)
	best := ""
	least := (len(target)+1)/3 + 1
	for _, candidate := range candidates {
		if other := fold(candidate); candidate != name && len(target) < 100 && len(other) < 100 {
			if d := distance(target, other); d < least {
				best = candidate
				least = d
			}
		}
	}
	if best == "" {
		return ""
	}
	return "; did you mean " + best + "?"
}

// distance counts the letters to add, drop, change or swap to turn a into b.
func distance(a, b []rune) int {
	var older, previous []int
	for i := range len(a) + 1 {
		row := make([]int, len(b)+1)
		for j := range row {
			switch {
			case i == 0 || j == 0:
				row[j] = i + j
			case a[i-1] == b[j-1]:
				row[j] = previous[j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				row[j] = 1 + min(previous[j], row[j-1], older[j-2])
			default:
				row[j] = 1 + min(previous[j], row[j-1], previous[j-1])
			}
		}
		older, previous = previous, row
	}
	return previous[len(b)]
}
