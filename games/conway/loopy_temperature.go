package conway

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"hypergame/games/conway/internal/dyadic"
	"hypergame/games/conway/internal/wall"
	"hypergame/games/graph"
)

// Stop returns where best play in a stopper comes to rest when a player starts: at
// a number x, at x + over or x + under, or at on or off.
func (c *Calculator) Stop(ctx context.Context, v *Value, first graph.Player) (stop *Value, err error) {
	defer c.end(c.begin(ctx), &err)
	// Right's stop is the negative of Left's in the negative. The recursion
	// follows alternating play, which ends.
	leftStop := recursive(c, func(leftStop func(*Value) *Value, v *Value) *Value {
		switch {
		case !v.loopy:
			return number(v.ceiling.X)
		case v == on || v == on.neg || asOver(v) != nil || asOver(v.neg) != nil:
			return v
		}
		best := on.neg
		for _, option := range v.options[left] {
			if stop := leftStop(option.neg).neg; c.atLeast(stop, best) {
				best = stop
			}
		}
		return best
	})
	if first == left {
		return leftStop(v), nil
	}
	return leftStop(v.neg).neg, nil
}

// stopperThermograph returns the thermograph of a loopy v from the temperature 0 up.
//
// It is that of a game that ends, and that no tax can tell from v. That game is v with:
//
//   - each follower that is infinitesimally close to a number replaced by that number;
//   - no pass in a hot follower, as it would only pay the tax;
//   - on and off replaced by numbers that are out of reach.
//
// Walls among the other numbers bend below twice the largest, so a mast that starts
// higher is one that v does not have. No such argument covers a longer hot cycle.
func (c *Calculator) stopperThermograph(v *Value) *wall.Thermograph {
	largest := dyadic.One
	for _, w := range c.positions(v) {
		largest = slices.MaxFunc([]dyadic.Number{largest, w.floor.X.Abs(), w.ceiling.X.Abs()}, dyadic.Number.Cmp)
	}
	far := number(largest.Times(big.NewInt(64)))
	short := recursive(c, func(short func(*Value) *Value, w *Value) *Value {
		switch {
		case w.floor == dyadic.Top:
			return far
		case w.ceiling == dyadic.Bottom:
			return far.neg
		case w.isNumberish():
			return number(w.floor.X)
		case !w.loopy:
			return w
		case len(w.component()) > 1:
			fail(fmt.Errorf("no theorem here gives the thermograph of %v: it has a hot cycle that is longer than a pass", v))
		}
		moves := func(player graph.Player) []*Value {
			return slices.DeleteFunc(slices.Clone(w.options[player]), func(option *Value) bool { return option == w })
		}
		return c.make(mapped(options{moves(left), moves(right)}, short))
	})(v)
	g := c.thermographs(dyadic.Number{})(short)
	if g.Temperature.Cmp(largest.Add(largest)) > 0 || g.Mean.Abs().Cmp(largest) > 0 {
		fail(fmt.Errorf("%v has no mean or temperature: a move to on or off is worth any tax, so its thermograph has no mast", v))
	}
	if short.isNumber() {
		g.Temperature = dyadic.Number{}
	}
	return g
}
