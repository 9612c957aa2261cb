// Package pace chooses how many positions to put to a ruleset at once.
package pace

import "time"

// Batches grow until the cost of a call to the rules no longer matters, but stay
// small enough for the cache, and for an interrupt to lose little.
const (
	MaxBatch   = 1 << 13 // positions
	maxOptions = 1 << 17
	maxTime    = 30 * time.Millisecond
)

// Next returns the size of the next batch, given the size of the last, the number
// of options that it had, and the time that it took. The first should have size 1.
func Next(size, options int, took time.Duration) int {
	switch {
	case options > maxOptions || took > maxTime:
		return max(size/2, 1)
	case 2*options <= maxOptions:
		return min(2*size, MaxBatch)
	}
	return size
}
