package conway

import (
	"slices"

	"hypergame/games/graph"
)

// The order of stoppers: x ≥ y if Left, moving second in x - y, always has a reply.

// survivesFirst reports whether the player, moving first, can keep x at least as
// good as y. prefers judges the pairs one move on.
func (c *Calculator) survivesFirst(player graph.Player, x, y *Value, prefers func(player graph.Player, x, y *Value) bool) bool {
	if !x.loopy || !y.loopy {
		return !c.prefers(player, y, x)
	}
	return slices.ContainsFunc(x.options[player], func(next *Value) bool { return prefers(player, next, y) }) ||
		slices.ContainsFunc(y.options[player.Opponent()], func(next *Value) bool { return prefers(player, x, next) })
}

// compareStoppers works out and remembers the order between all of a's component and all of b's.
// It is a greatest fixed point, found by removing pairs until none fails.
func (c *Calculator) compareStoppers(a, b *Value) {
	xs, ys := a.component(), b.component()
	c.reserve(len(xs)*len(ys), 64)
	standing := map[pair]bool{}
	for _, x := range xs {
		for _, y := range ys {
			standing[pair{x.id, y.id}] = true
		}
		c.tick(len(ys))
	}
	holds := func(_ graph.Player, x, y *Value) bool {
		if stands, ok := standing[pair{x.id, y.id}]; ok {
			c.tick(1)
			return stands
		}
		return c.atLeast(x, y)
	}
	fails := func(x, y *Value) bool {
		return slices.ContainsFunc(x.options[right], func(xr *Value) bool { return !c.survivesFirst(left, xr, y, holds) }) ||
			slices.ContainsFunc(y.options[left], func(yl *Value) bool { return !c.survivesFirst(left, x, yl, holds) })
	}
	for struck := true; struck; {
		struck = false
		for _, x := range xs {
			for _, y := range ys {
				if holds(left, x, y) && fails(x, y) {
					standing[pair{x.id, y.id}] = false
					struck = true
				}
			}
		}
	}
	for key, stands := range standing {
		c.tick(1)
		remember(&c.order, key, stands)
	}
}

// prefersLoopyDraft is prefersDraft where both are loopy. It needs no fixed point: play never
// comes back to the draft, and until it leaves the draft, it alternates in the stopper v.
func (c *Calculator) prefersLoopyDraft(player graph.Player, v *Value) bool {
	own := c.draft.options
	opponent := player.Opponent()
	unanswered := func(w *Value) bool {
		if !w.loopy {
			return c.prefersDraft(opponent, w)
		}
		return !c.anyPreferred(player, own[player], w) &&
			!slices.ContainsFunc(w.options[opponent], func(next *Value) bool { return c.prefersDraft(player, next) })
	}
	return !slices.ContainsFunc(own[opponent], func(x *Value) bool { return !c.survivesFirst(player, x, v, c.prefers) }) &&
		!slices.ContainsFunc(v.options[player], unanswered)
}

// addToCycle works out and remembers the sum of each member of y with a game b that ends. Those
// sums are stoppers again.
func (c *Calculator) addToCycle(y *cycle, b *Value) {
	s := newSystem(c, y.members, c.bothOptions, func(v *Value) *Value { return c.add(v, b) })
	solve := c.internCycle // translation keeps a form canonical
	if !b.isNumber() {
		solve = c.onsides
		for x, v := range y.members {
			inB := mapped(c.bothOptions(b), func(w *Value) term { return known(c.add(v, w)) })
			s[x] = equation{append(s[x][left], inB[left]...), append(s[x][right], inB[right]...)}
		}
	}
	for x, sum := range solve(s) {
		remember(&c.sums, sumKey(y.members[x], b), sum)
	}
}
