package analysis

import (
	"context"
	"time"

	"hypergame/games/game"
)

// What is small enough for a preview. Going by size and not by the clock keeps the
// answer the same on any machine; the deadline is only a last resort.
const (
	previewParts     = 8
	previewPositions = 32
	previewGraph     = 10_000
	previewHeap      = 200
	previewBoard     = 20 // bytes
	previewDeadline  = time.Second
)

// Preview returns a simplest form of g if that takes no noticeable time and runs no rule of the
// user's, and otherwise nil. The form of an impartial game is the [game.Star] of its nim value,
// which need not be equal to it in partizan sums.
func (a *Analyzer) Preview(ctx context.Context, g game.Game) game.Game {
	ctx, cancel := context.WithTimeout(ctx, previewDeadline)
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

// isSmall reports whether g is small enough for a preview: whether it has few summands, and
// those lead to few games before they come to parts that are valued at once.
func isSmall(ctx context.Context, g game.Game) bool {
	if len(game.Parts(g)) > previewGraph {
		return false
	}
	parts, err := (&query{ctx: ctx}).summands(g)
	if err != nil {
		return false
	}
	partizan := !g.Impartial()
	if partizan && len(parts) > previewParts {
		return false
	}
	var starts []game.Game
	for _, s := range parts {
		if partizan && s.count.BitLen() > 3 && !isAtom(s.game) { // multiples of other values grow
			return false
		}
		starts = append(starts, s.game)
	}

	small := true
	budget := previewGraph
	catalog := game.NewCatalog(false)
	catalog.Leaf = func(g game.Game) bool {
		leaf, _ := classify(g).small()
		small = small && fitsPreview(g, &budget)
		return leaf || !small
	}
	_, err = catalog.Explore(ctx, starts, previewPositions+len(starts))
	return small && err == nil
}

// isAtom reports whether g is a value that is a number plus ups plus a nimber.
func isAtom(g game.Game) bool {
	c, ok := g.(game.Canonical)
	if ok {
		_, _, _, ok = c.Value.Atom()
	}
	return ok
}

// fitsPreview reports whether g's options may be listed. Those of a sum or a compound run
// anything that its parts do, so it looks into them, and each costs 1 of the budget.
func fitsPreview(g game.Game, budget *int) bool {
	if negative, ok := g.(game.Negative); ok {
		g = negative.Of
	}
	parts := game.Parts(g)
	if len(parts) == 1 && parts[0] == g {
		_, fits := classify(g).small()
		return fits
	}
	*budget--
	if *budget <= 0 || len(parts) > previewParts {
		return false
	}
	for _, part := range parts {
		if !fitsPreview(part, budget) {
			return false
		}
	}
	return true
}
