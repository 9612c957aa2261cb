package conway

import (
	"context"
	"slices"

	"hypergame/games/conway/internal/dyadic"
	"hypergame/games/graph"
)

// Make returns the value of {lefts | rights}. It neither keeps nor changes the
// slices, which may hold repeats.
func (c *Calculator) Make(ctx context.Context, lefts, rights []*Value) (v *Value, err error) {
	defer c.end(c.begin(ctx), &err)
	return c.make(options{lefts, rights}), nil
}

// make returns the canonical form with some options, by Conway's simplification (On Numbers and
// Games, chapter 10). It applies the simplicity rule, or else drops dominated options and
// bypasses reversible ones. What is left is the canonical form, for stoppers too.
//
// Whether an option is reversible depends on comparisons with the game itself, which has no
// value yet. So that is held as c.draft. It takes comparisons quadratic in the options.
func (c *Calculator) make(o options) *Value {
	c.tick(len(o[left]) + len(o[right]) + 1)
	b := o.bounds()
	if b.ceiling.Below(&b.floor) {
		return number(dyadic.Simplest(b.ceiling, b.floor))
	}
	if v := c.mexRule(o); v != nil {
		return v
	}
	base := len(c.stack)
	c.draft = draft{options: options{c.pushBest(left, o[left]), c.pushBest(right, o[right])}, bounds: b}
	for v := range all(c.draft.options) {
		c.draft.loopy = c.draft.loopy || v.loopy
	}
	v := c.intern(options{c.bypass(left), c.bypass(right)})
	c.pop(base)
	return v
}

// mexRule returns x*n if all options are x plus a nimber and *n is the first
// that either player lacks. It spares the comparison of all pairs of nimbers.
func (c *Calculator) mexRule(o options) *Value {
	if len(o[left]) == 0 {
		return nil
	}
	first := o[left][0]
	for v := range all(o) {
		if !v.isHeap() || v.atom.x.Cmp(first.atom.x) != 0 {
			return nil
		}
	}
	n := c.mex(o[left])
	if n != c.mex(o[right]) {
		return nil
	}
	return closedForm{x: first.atom.x, star: dyadic.Int(int64(n))}.value()
}

// mex returns the least nimber that none of some heaps has.
func (c *Calculator) mex(heaps []*Value) int {
	c.seen = append(c.seen[:0], make([]bool, len(heaps)+1)...)
	for _, v := range heaps {
		if k, ok := v.atom.star.Small(len(heaps)); ok {
			c.seen[k] = true
		}
	}
	return slices.Index(c.seen, false)
}

// pushBest returns the undominated options among a list, in space on the stack.
func (c *Calculator) pushBest(player graph.Player, list []*Value) []*Value {
	base := len(c.stack)
	c.stack = append(c.stack, list...)
	return slices.Clip(undominated(c.stack[base:], func(a, b *Value) bool { return c.prefers(player, a, b) }))
}

// undominated keeps the maximal items, in place, and of equal ones the first. prefers reports
// whether a is at least as good as b.
func undominated[T any](items []T, prefers func(a, b T) bool) []T {
	best := items[:0]
next:
	for _, item := range items {
		for _, rival := range best {
			if prefers(rival, item) {
				continue next
			}
		}
		kept := best[:0]
		for _, rival := range best {
			if !prefers(item, rival) {
				kept = append(kept, rival)
			}
		}
		best = append(kept, item)
	}
	return best
}

// bypass returns a player's canonical options in the draft. It replaces each reversible option by
// the player's options in the reply that reverses it, which may be reversible in turn.
func (c *Calculator) bypass(player graph.Player) []*Value {
	base := len(c.stack)
	c.stack = append(c.stack, c.draft.options[player]...)
	var met map[*Value]bool // of the options added, once they are so many that repeats matter
	kept := base            // the options that are not reversible move down to stack[base:kept]
	changed := false
	for i := base; i < len(c.stack); i++ {
		option := c.stack[i]
		reply := c.reversal(player, option)
		if reply == nil {
			c.stack[kept] = option
			kept++
			continue
		}
		changed = true
		for _, next := range c.options(reply, player) {
			if len(c.stack)-base > 32 {
				if met[next] {
					continue
				}
				remember(&met, next, true)
			}
			c.stack = append(c.stack, next)
		}
	}
	if changed {
		return c.pushBest(player, c.stack[base:kept])
	}
	return c.stack[base:kept]
}

// reversal returns a reply that reverses an option: one that leaves the player no better off
// than in the draft. It returns nil if there is none, and for a number, which would be dominated too.
func (c *Calculator) reversal(player graph.Player, option *Value) *Value {
	if option.isNumber() {
		return nil
	}
	for _, reply := range c.optionsAgainstDraft(option, player.Opponent()) {
		if c.prefersDraft(player, reply) {
			return reply
		}
	}
	return nil
}
