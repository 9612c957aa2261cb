package rules

import "hypergame/games/rules/internal/heaps"

// GrundysGame returns the game in which a move splits a heap into two of
// different sizes.
func GrundysGame() *Heap {
	return newHeap("grundys_game", heaps.Rule{Takes: []heaps.Take{{Digit: heaps.LeaveTwo}}, Unequal: true})
}
