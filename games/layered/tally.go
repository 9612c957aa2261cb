package layered

import "hypergame/games/internal/retrograde"

// A tally counts positions by their depth.
type tally struct {
	Draws   int   `json:"draws"`
	Least   int   `json:"least"`    // the depth that ByDepth starts with
	ByDepth []int `json:"by_depth"` // so a deep game does not repeat its zeros in each layer
}

func newTally(depths []int32) *tally {
	t := new(tally)
	least := ^uint32(0) // as an unsigned number, a draw is the greatest
	for _, d := range depths {
		least = min(least, uint32(d))
	}
	t.Least = max(int(int32(least)), 0)
	for _, d := range depths {
		t.add(int(d))
	}
	return t
}

// add counts a position, whose depth must not be below the least.
func (t *tally) add(depth int) {
	if depth == retrograde.Draw {
		t.Draws++
		return
	}
	for len(t.ByDepth) <= depth-t.Least {
		t.ByDepth = append(t.ByDepth, 0)
	}
	t.ByDepth[depth-t.Least]++
}

// merge adds another tally to one that starts at depth 0.
func (t *tally) merge(other *tally) {
	t.Draws += other.Draws
	for len(t.ByDepth) < other.Least+len(other.ByDepth) {
		t.ByDepth = append(t.ByDepth, 0)
	}
	for i, count := range other.ByDepth {
		t.ByDepth[other.Least+i] += count
	}
}
