package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hypergame/games/job"
	"hypergame/games/rules/internal/heaps"
)

// Subtraction returns the game in which a move takes a number of counters that
// is in the set. The numbers run from 1 to 2³⁰; their order and repeats do not
// matter.
func Subtraction(set []int) (*Heap, error) {
	var rule heaps.Rule
	var words []string
	for _, count := range slices.Compact(slices.Sorted(slices.Values(set))) {
		if count < 1 || count > heaps.Max {
			return nil, fmt.Errorf("a subtraction set holds numbers from 1 to %s, not %d", job.Count(heaps.Max), count)
		}
		rule.Takes = append(rule.Takes, heaps.Take{Count: count, Digit: heaps.LeaveNone | heaps.LeaveOne})
		words = append(words, strconv.Itoa(count))
	}
	return newHeap("subtraction(["+strings.Join(words, ", ")+"])", rule), nil
}
