package conway

import (
	"context"
	"errors"
	"math/big"

	"hypergame/games/graph"
)

// ErrLoopySum says that a sum of stoppers is equal to no stopper, so that only
// [Calculator.AddSides] can give it.
var ErrLoopySum = errors.New("the sum is not a stopper: its onside and offside differ")

// Add returns a + b. If neither game ends, the error may be [ErrLoopySum].
func (c *Calculator) Add(ctx context.Context, a, b *Value) (sum *Value, err error) {
	defer c.end(c.begin(ctx), &err)
	return c.add(a, b), nil
}

// Times returns the sum of n copies of a, or of -n copies of -a. If a is loopy,
// the error may be [ErrLoopySum].
func (c *Calculator) Times(ctx context.Context, n *big.Int, a *Value) (product *Value, err error) {
	defer c.end(c.begin(ctx), &err)
	if n.Sign() < 0 {
		n, a = new(big.Int).Neg(n), a.neg
	}
	if a.atom != nil {
		return closedForm{a.atom.x.times(n), a.atom.ups.times(n), a.atom.star.times(big.NewInt(int64(n.Bit(0))))}.value(), nil
	}
	sum := zero
	for i := n.BitLen() - 1; i >= 0; i-- {
		c.tick(1 + n.BitLen()/64)
		if sum = c.add(sum, sum); n.Bit(i) == 1 {
			sum = c.add(sum, a)
		}
	}
	return sum, nil
}

func (c *Calculator) add(a, b *Value) *Value {
	if a.kind() < b.kind() {
		a, b = b, a
	}
	if b == zero {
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
		sum = c.addStoppers(a, b)
	case a == b.neg:
		sum = zero
	case a.cycle != nil:
		c.addToCycle(a.cycle, b)
		sum = c.sums[key]
	case b.isNumber(): // translation keeps a form canonical
		sum = c.intern(a.options.mapped(func(v *Value) *Value { return c.add(v, b) }))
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
	for _, option := range c.options(b, player) {
		sum := c.add(a, option)
		c.stack = append(c.stack, sum)
	}
	return c.stack[base:]
}

func (c *Calculator) addStoppers(a, b *Value) *Value { panic(failure{ErrLoopySum}) }
func (c *Calculator) addToCycle(a *cycle, b *Value)  { panic(failure{ErrLoopySum}) }
