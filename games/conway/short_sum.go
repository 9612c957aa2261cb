package conway

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"hypergame/games/graph"
)

// ErrLoopySum says that a sum of stoppers is equal to no stopper, so that only
// [Calculator.AddSides] can give it.
var ErrLoopySum = errors.New("the sum is not a stopper: its onside and offside differ")

// Add returns the disjunctive sum a + b. If neither game ends, the error may be [ErrLoopySum].
func (c *Calculator) Add(ctx context.Context, a, b *Value) (sum *Value, err error) {
	defer c.end(c.begin(ctx), &err)
	return c.add(a, b), nil
}

// Times returns the sum of n copies of a, or of -n copies of -a. If a is loopy,
// the error may be [ErrLoopySum].
func (c *Calculator) Times(ctx context.Context, n *big.Int, a *Value) (product *Value, err error) {
	defer c.end(c.begin(ctx), &err)
	if n.Sign() < 0 {
		n = new(big.Int).Neg(n)
		a = a.neg
	}
	return c.times(n, a), nil
}

// times returns n copies of a, for n ≥ 0. Unless n is huge it adds one copy at a time and does not
// double, since the multiples of most games grow, and the sum of two large forms costs far more
// than many small sums.
func (c *Calculator) times(n *big.Int, a *Value) *Value {
	if a.atom != nil {
		return closedForm{a.atom.x.Times(n), a.atom.ups.Times(n), a.atom.star.Times(big.NewInt(int64(n.Bit(0))))}.value()
	}
	const maxSingly = 4 * MaxDepth
	sum := zero
	if n.Cmp(big.NewInt(maxSingly)) <= 0 {
		for k := int64(1); k <= n.Int64(); k++ {
			c.tick(1)
			sum = c.add(sum, a)
			if sum.atom != nil { // k copies are an atom, whose multiples have a closed form
				return c.add(c.times(big.NewInt(n.Int64()/k), sum), c.times(big.NewInt(n.Int64()%k), a))
			}
		}
		return sum
	}
	for i := n.BitLen() - 1; i >= 0; i-- {
		c.tick(1 + n.BitLen()/64)
		sum = c.add(sum, sum)
		if n.Bit(i) == 1 {
			sum = c.add(sum, a)
		}
	}
	return sum
}

// add returns a + b = {a^L + b, a + b^L | a^R + b, a + b^R}, with shortcuts for atoms and numbers. It
// remembers each sum, so it makes at most one form for each pair of followers.
func (c *Calculator) add(a, b *Value) *Value {
	if b.loopy && !a.loopy || a.atom != nil && b.atom == nil { // so that b is the simpler kind
		a, b = b, a
	}
	if b == zero || !b.loopy && (a == on || a == on.neg) {
		return a
	}
	key := sumKey(a, b)
	if sum, ok := c.sums[key]; ok {
		return sum
	}
	c.descend()
	var sum *Value
	switch {
	case a.atom != nil:
		sum = a.atom.add(b.atom.closedForm).value()
	case b.loopy:
		sum = c.sideOfSum(left, a, b)
		if sum == nil || sum != c.sideOfSum(right, a, b) {
			fail(ErrLoopySum)
		}
	case a == b.neg:
		sum = zero
	case (asOver(a) != nil || asOver(a.neg) != nil) && !b.isNumber() && b.isNumberish():
		sum = c.add(a, number(b.floor.X)) // over absorbs every infinitesimal that ends
	case a.cycle != nil:
		c.addToCycle(a.cycle, b)
		sum = c.sums[key]
	case b.isNumber(): // translation keeps a form canonical
		sum = c.intern(mapped(a.options, func(v *Value) *Value { return c.add(v, b) }))
	default:
		base := len(c.stack)
		sum = c.make(options{c.pushSums(left, a, b), c.pushSums(right, a, b)})
		c.pop(base)
	}
	c.nesting--
	return remember(&c.sums, key, sum)
}

func sumKey(a, b *Value) pair { return pair{min(a.id, b.id), max(a.id, b.id)} }

// pushSums returns a player's options in a + b, in space on the stack.
func (c *Calculator) pushSums(player graph.Player, a, b *Value) []*Value {
	base := len(c.stack)
	for _, option := range a.options[player] {
		sum := c.add(option, b)
		c.stack = append(c.stack, sum)
	}
	for _, option := range c.worthwhileOptions(b, player, a) {
		sum := c.add(a, option)
		c.stack = append(c.stack, sum)
	}
	return c.stack[base:]
}

// From this size on, an atom is not added move by move if that can be helped.
const largeAtom = 64

// worthwhileOptions returns a player's options in b, as they are needed for a + b. It leaves out
// some that a move in a dominates, because that move's incentive is at least as great. For a hot
// a and a large atom b, that is nearly all.
func (c *Calculator) worthwhileOptions(b *Value, player graph.Player, a *Value) []*Value {
	if b.atom == nil || b.atom.within(largeAtom) || a.loopy || c.inIncentives {
		return c.options(b, player)
	}
	var incentives []*Value
	c.inIncentives = true // large atoms within a would ask for these same incentives
	for _, option := range a.options[player] {
		incentives = append(incentives, c.add(option, a.neg))
	}
	c.inIncentives = false
	dominated := func(option *Value) bool {
		incentive := c.add(option, b.neg)
		return slices.ContainsFunc(incentives, func(rival *Value) bool { return c.prefers(player, rival, incentive) })
	}
	for _, incentive := range incentives {
		if !b.isHeap() {
			break
		}
		remote := closedForm{star: c.followersOf(incentive).remoteStar()}.value()
		if !c.prefers(player, incentive, remote) {
			continue
		}
		// A move in a heap has a nimber as its incentive. This move in a beats all the remote ones.
		var few []*Value
		for _, k := range c.followersOf(incentive).nimbers {
			if star := b.atom.star.Xor(k); star.Cmp(b.atom.star) < 0 {
				few = append(few, closedForm{x: b.atom.x, star: star}.value())
			}
		}
		return slices.DeleteFunc(few, dominated)
	}
	return slices.DeleteFunc(slices.Clone(c.options(b, player)), dominated)
}
