package analysis

import (
	"context"
	"time"

	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/games/graph"
)

// What can be valued at a glance. Going by size and not by the clock keeps the
// answer the same on any machine; the deadline is only a net.
const (
	glanceParts     = 8
	glancePositions = 32
	glanceGraph     = 10_000
	glanceHeap      = 200
	glanceBoard     = 20 // bytes
	glanceDeadline  = time.Second
)

// Glance returns a simplest form of g if that takes no noticeable time and runs
// nobody's own rules, and otherwise nil. The form of an impartial game is the
// [game.Star] of its nim value, which need not be equal to it in partizan sums.
func (a *Analyzer) Glance(ctx context.Context, g game.Game) game.Game {
	ctx, cancel := context.WithTimeout(ctx, glanceDeadline)
	defer cancel()
	if !isSmall(ctx, g) {
		return nil
	}
	if g.Impartial() {
		v, err := a.NimValue(ctx, g)
		if err != nil {
			return nil
		}
		return game.Star(v)
	}
	v, err := a.Value(ctx, g)
	if err != nil {
		return nil
	}
	return v
}

func isSmall(ctx context.Context, g game.Game) bool {
	if len(game.Parts(g)) > glanceGraph {
		return false
	}
	var starts []game.Game
	for _, s := range summands(g) {
		value, isValue := s.game.(game.Canonical)
		if isValue {
			_, _, _, isValue = value.Value.Atom()
		}
		if !isValue && !g.Impartial() && s.count.BitLen() > 3 {
			return false
		}
		starts = append(starts, s.game)
	}
	if len(starts) > glanceParts && !g.Impartial() {
		return false
	}
	small := true
	catalog := game.NewCatalog(false)
	catalog.Leaf = func(g game.Game) bool {
		leaf, fits := glanceAt(g)
		small = small && fits
		return leaf || !small
	}
	_, err := catalog.Explore(ctx, starts, glancePositions+len(starts))
	return small && err == nil
}

// glanceAt reports whether g can be judged without its options, and if it is
// small as far as can be told that way.
func glanceAt(g game.Game) (leaf, fits bool) {
	switch g := g.(type) {
	case game.Canonical, game.Sided:
		return true, true
	case game.Negative:
		return glanceAt(g.Of)
	case game.Vertex:
		return g.Impartial(), g.Graph.Len() <= glanceGraph
	case game.Ruled:
		if _, ok := rulesAs[conway.Valuer](g); ok {
			board, _ := g.At.Text()
			return true, len(board) <= glanceBoard
		}
		_, ok := rulesAs[graph.NimValuer](g)
		heaps, _ := g.At.AppendInts(nil)
		if heap, isInt := g.At.Int(); isInt {
			heaps = []int64{heap}
		}
		for _, heap := range heaps {
			ok = ok && heap <= glanceHeap
		}
		return true, ok && len(heaps) > 0
	case *game.Sum, *game.Compound: // whose options may run anything
		for _, part := range game.Parts(g) {
			if _, fits := glanceAt(part); !fits || len(game.Parts(g)) > glanceParts {
				return true, false
			}
		}
	}
	return false, true
}
