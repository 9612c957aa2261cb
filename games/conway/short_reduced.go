package conway

import (
	"context"
	"slices"

	"hypergame/games/conway/internal/dyadic"
	"hypergame/games/graph"
)

// Reduced returns the reduced canonical form of v: the simplest game that differs
// from it by an infinitesimal. It is Conway's simplification under the order that
// ignores infinitesimals (Grossman and Siegel, Reductions of partizan games).
func (c *Calculator) Reduced(ctx context.Context, v *Value) (reduced *Value, err error) {
	defer c.end(c.begin(ctx), &err)
	mustEnd("the reduced form", v)

	// Every stop of a difference of followers is a multiple of twice the margin.
	exp := 0
	for _, w := range c.positions(v) {
		exp = max(exp, w.floor.X.Exp(), w.ceiling.X.Exp())
	}
	margin := number(dyadic.Unit(exp + 1))
	nearlyPrefers := func(player graph.Player, a, b *Value) bool {
		if player == right {
			a, b = b, a
		}
		return c.atLeast(c.add(a, margin), b)
	}

	return recursive(c, func(reduce func(*Value) *Value, v *Value) *Value {
		if v.isNumberish() {
			return number(v.floor.X)
		}
		o := mapped(v.options, reduce)
		whole := c.make(o)
		for _, player := range graph.Players(false) {
			var kept []*Value
			reachable(c, o[player], func(option *Value, add func(...*Value)) {
				replies := option.options[player.Opponent()] // a number that reverses is dominated too
				reverses := func(reply *Value) bool { return nearlyPrefers(player, whole, reply) }
				if i := slices.IndexFunc(replies, reverses); i >= 0 {
					add(replies[i].options[player]...)
				} else {
					kept = append(kept, option)
				}
			})
			o[player] = undominated(kept, func(a, b *Value) bool { return nearlyPrefers(player, a, b) })
		}
		return c.make(o)
	})(v), nil
}
