package conway

import (
	"context"
	"slices"

	"hypergame/games/graph"
)

// Heat returns v with a bonus of t on every move, until a number is reached.
func (c *Calculator) Heat(ctx context.Context, v, t *Value) (heated *Value, err error) {
	defer c.end(c.begin(ctx), &err)
	mustEnd("heating", v, t)
	return c.withBonuses(v, []*Value{t}, func(v *Value) *Value {
		if v.isNumber() {
			return v
		}
		return nil
	}), nil
}

// Overheat returns v overheated from s to t: an integer n becomes n·s, and every
// move before that has a bonus of t. The result depends on the form, and that of
// v is the canonical one.
func (c *Calculator) Overheat(ctx context.Context, v, s, t *Value) (heated *Value, err error) {
	defer c.end(c.begin(ctx), &err)
	mustEnd("overheating", v, s, t)
	return c.withBonuses(v, []*Value{t}, c.multiplesOf(s)), nil
}

// Norton returns the Norton product v·unit of Winning Ways. For a
// positive unit it preserves sums and order.
func (c *Calculator) Norton(ctx context.Context, v, unit *Value) (product *Value, err error) {
	defer c.end(c.begin(ctx), &err)
	mustEnd("the Norton product", v, unit)
	bonuses := c.incentives(unit)
	for i, incentive := range bonuses {
		bonuses[i] = c.add(unit, incentive)
	}
	return c.withBonuses(v, bonuses, c.multiplesOf(unit)), nil
}

// Incentives returns the maximal ones among all v^L - v and v - v^R, in the order
// in which options are printed.
func (c *Calculator) Incentives(ctx context.Context, v *Value) (incentives []*Value, err error) {
	defer c.end(c.begin(ctx), &err)
	mustEnd("an incentive", v)
	return c.incentives(v), nil
}

func (c *Calculator) incentives(v *Value) (list []*Value) {
	for _, v := range distinct([]*Value{v, v.neg}) { // Right's are Left's in the negative
		// The options of a canonical form are incomparable, and so are their incentives.
		rivals := len(list)
		for _, option := range c.options(v, left) {
			incentive := c.add(option, v.neg)
			if !c.anyPreferred(left, list[:rivals], incentive) {
				list = append(list, incentive)
			}
		}
		beaten := func(rival *Value) bool { return c.anyPreferred(left, list[rivals:], rival) }
		list = append(slices.DeleteFunc(slices.Clone(list[:rivals]), beaten), list[rivals:]...)
	}
	slices.SortFunc(list, compareForms)
	return list
}

// withBonuses returns v with a choice of bonuses added to each move, for the mover. That goes on
// until play comes to a value for which stop gives a replacement; for the others stop returns nil.
func (c *Calculator) withBonuses(v *Value, bonuses []*Value, stop func(*Value) *Value) *Value {
	gains := options{bonuses, options{bonuses}.neg()[right]} // Right's are the negatives
	return recursive(c, func(self func(*Value) *Value, v *Value) *Value {
		if w := stop(v); w != nil {
			return w
		}
		var o options
		for _, player := range graph.Players(false) {
			for _, option := range c.options(v, player) {
				for _, gain := range gains[player] {
					o[player] = append(o[player], c.add(self(option), gain))
				}
			}
		}
		return c.make(o)
	})(v)
}

// multiplesOf returns the stop function, for withBonuses, that takes an integer n to n·unit.
func (c *Calculator) multiplesOf(unit *Value) func(*Value) *Value {
	return func(v *Value) *Value {
		switch {
		case !v.isInteger():
			return nil
		case v.atom.x.Sign() < 0:
			return c.times(v.neg.atom.x.Scaled(0), unit.neg)
		}
		return c.times(v.atom.x.Scaled(0), unit)
	}
}
