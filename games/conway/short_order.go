package conway

import (
	"context"
	"slices"

	"hypergame/games/graph"
)

// AtLeast reports whether a ≥ b. Its cost is at most the product of the sizes
// of the two forms, in which an atom of any size counts for little.
func (c *Calculator) AtLeast(ctx context.Context, a, b *Value) (holds bool, err error) {
	defer c.end(c.begin(ctx), &err)
	return c.atLeast(a, b), nil
}

// prefers reports whether a is at least as good as b for the player.
func (c *Calculator) prefers(player graph.Player, a, b *Value) bool {
	if player == left {
		return c.atLeast(a, b)
	}
	return c.atLeast(b, a)
}

// atLeast is Conway's order: a ≥ b if no a^R ≤ b and no b^L ≥ a. That holds as
// long as one of the games ends, since alternating play in a - b then ends too.
func (c *Calculator) atLeast(a, b *Value) bool {
	c.tick(1)
	if a == b {
		return true
	}
	if holds, settled := a.compare(&b.bounds); settled {
		return holds
	}
	if a.atom != nil && b.atom != nil {
		return a.atom.add(b.neg.atom.closedForm).atLeastZero()
	}
	key := pair{a.id, b.id}
	if holds, ok := c.order[key]; ok {
		return holds
	}
	c.descend()
	if a.loopy && b.loopy {
		c.compareStoppers(a, b)
		c.nesting--
		return c.order[key]
	}
	a, b = c.withFewerUps(a, b), c.withFewerUps(b, a)
	holds := !c.anyPreferred(left, c.optionsAgainst(b, left, a), a) &&
		!c.anyPreferred(right, c.optionsAgainst(a, right, b), b)
	c.nesting--
	return remember(&c.order, key, holds)
}

// compare reports whether a ≥ b, if their bounds settle that. They do for most pairs of games, and
// for every pair with a number.
func (a *bounds) compare(b *bounds) (holds, settled bool) {
	if b.ceiling.Below(&a.floor) {
		return true, true
	}
	return false, a.floor.Below(&b.floor) || a.ceiling.Below(&b.ceiling)
}

// anyPreferred reports whether one of a list is at least as good as v for the player.
func (c *Calculator) anyPreferred(player graph.Player, list []*Value, v *Value) bool {
	return slices.ContainsFunc(list, func(w *Value) bool { return c.prefers(player, w, v) })
}

// A draft is the form that [Calculator.make] is simplifying. It is no number, and may not be
// canonical, though its options are.
type draft struct {
	options options
	bounds
	loopy     bool
	followers *followers // once they are needed

	// Most drafts are done with in a few comparisons, too few to remember.
	comparisons int
	preferred   [2]map[*Value]bool
}

// prefersDraft reports whether the calculator's draft is at least as good as v for the player.
func (c *Calculator) prefersDraft(player graph.Player, v *Value) bool {
	c.tick(1)
	d := &c.draft
	opponent := player.Opponent()
	sides := [2]*bounds{&d.bounds, &v.bounds}
	if holds, settled := sides[player].compare(sides[opponent]); settled {
		return holds
	}
	holds, ok := d.preferred[player][v]
	if ok {
		return holds
	}
	c.descend()
	if d.loopy && v.loopy {
		holds = c.prefersLoopyDraft(player, v)
	} else {
		holds = !c.anyPreferred(opponent, d.options[opponent], v) &&
			!slices.ContainsFunc(c.optionsAgainstDraft(v, player), func(w *Value) bool { return c.prefersDraft(opponent, w) })
	}
	c.nesting--
	d.comparisons++
	if d.comparisons > 256 {
		remember(&d.preferred[player], v, holds)
	}
	return holds
}
