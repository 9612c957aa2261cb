package game

import (
	"fmt"

	"hypergame/games/job"
)

// Terms share their parts, so forty compounds can stand for 2⁴⁰ games. These limits
// bound the walks that recurse through a term, and those that list its parts.
const (
	maxDepth  = 10_000
	maxLeaves = 4 * MaxParts
)

// ErrDeep is the error for a term that nests too deep for any walk.
var ErrDeep = fmt.Errorf("compounds and multiples can nest at most %s deep", job.Count(maxDepth))

// Check returns an error unless the parts of g, and theirs in turn, can be listed.
func Check(g Game) error {
	switch s := shapeOf(g); {
	case s.depth > maxDepth:
		return ErrDeep
	case s.leaves > maxLeaves:
		return fmt.Errorf("written out, this game has more than the limit of %s parts", job.Count(maxLeaves))
	}
	return nil
}

// A shape is the size of a term, which the term stores so that its parts need not be walked again.
type shape struct {
	depth    int // of the compounds, multiples and ordinal sums within each other
	leaves   int // how many parts it has when written out, up to maxLeaves+1
	partizan bool
}

func shapeOf(g Game) (s shape) {
	switch g := g.(type) {
	case *Compound:
		return g.shape
	case *ordinalSum:
		return g.shape
	case *Sum:
		g.measured.Do(func() { g.shape = shapeOfAll(g.parts) })
		return g.shape
	case Negative:
		return shapeOf(g.Of)
	case Multiple:
		s = shapeOf(g.Of)
		return shape{depth: s.depth + 1, leaves: 1, partizan: s.partizan}
	}
	return shape{leaves: 1, partizan: !g.Impartial()}
}

func shapeOfAll(parts []Game) (all shape) {
	for _, part := range parts {
		s := shapeOf(part)
		all.depth = max(all.depth, s.depth)
		all.leaves = min(all.leaves+s.leaves, maxLeaves+1)
		all.partizan = all.partizan || s.partizan
	}
	return all
}
