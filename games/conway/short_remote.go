package conway

import (
	"math/big"
	"slices"

	"hypergame/games/conway/internal/dyadic"
	"hypergame/games/graph"
)

// This file compares games with huge atoms, without listing the atoms' options.
//
// A game can tell apart only those nimbers and multiples of up that are near the atoms in its own
// form. All others are remote: they compare with it alike, so one of them stands for the rest.

// followers is a summary of all that a form can lead to: which atoms are near it.
type followers struct {
	size int // how many are no atoms

	// Both are sorted. nimbers has k and k xor 1 for each atom with *k, and ups has
	// the number of ups or downs of each.
	nimbers, ups []dyadic.Number
}

func (c *Calculator) followersOf(v *Value) *followers {
	if f := c.followers[v.id]; f != nil {
		return f
	}
	return remember(&c.followers, v.id, c.followersOfAll(v))
}

func (c *Calculator) followersOfAll(list ...*Value) *followers {
	f := new(followers)
	for _, v := range c.positions(list...) {
		if a := v.atom; a != nil {
			f.nimbers = append(f.nimbers, a.star, a.star.Xor(dyadic.One))
			f.ups = append(f.ups, a.ups.Abs())
		} else {
			f.size++
		}
	}
	f.nimbers = sortedSet(f.nimbers)
	f.ups = sortedSet(f.ups)
	return f
}

func sortedSet(list []dyadic.Number) []dyadic.Number {
	slices.SortFunc(list, dyadic.Number.Cmp)
	return slices.Clone(slices.CompactFunc(list, func(j, k dyadic.Number) bool { return j.Cmp(k) == 0 }))
}

// remoteStar returns the least k for which *k is remote.
func (f *followers) remoteStar() dyadic.Number {
	k := int64(0)
	for int(k) < len(f.nimbers) && f.nimbers[k] == dyadic.Int(k) {
		k++
	}
	return dyadic.Int(k)
}

func (v *Value) isLargeHeap() bool { return v.isHeap() && !v.atom.within(smallAtom) }

// optionsAgainst returns enough of the options of v to stand for all of them in
// a comparison with w.
func (c *Calculator) optionsAgainst(v *Value, player graph.Player, w *Value) []*Value {
	if !v.isLargeHeap() {
		return c.options(v, player)
	}
	return c.nearOptions(v, c.followersOf(w))
}

// optionsAgainstDraft is optionsAgainst for a comparison with the draft.
func (c *Calculator) optionsAgainstDraft(v *Value, player graph.Player) []*Value {
	if !v.isLargeHeap() {
		return c.options(v, player)
	}
	if c.draft.followers == nil {
		c.draft.followers = c.followersOfAll(slices.Concat(c.draft.options[:]...)...)
	}
	return c.nearOptions(v, c.draft.followers)
}

// nearOptions returns the options x*k of a heap that are near some game w, and one
// that is remote. Unless w is some x*k, the set of k with w ≥ x*k is empty or is
// the set for which no w^R ≤ x*k, so the remote k are all in it or all out.
func (c *Calculator) nearOptions(heap *Value, w *followers) (list []*Value) {
	for _, k := range append(slices.Clip(w.nimbers), w.remoteStar()) {
		if k.Cmp(heap.atom.star) < 0 {
			c.tick(valueCost)
			list = append(list, closedForm{x: heap.atom.x, star: k}.value())
		}
	}
	return list
}

// withFewerUps returns v, or an atom with fewer ups that compares with w as v does.
//
// Only a loopy w can keep play going while the ups run down. How its followers
// compare with n ups follows from how they do with n-1, by a rule that changes
// only near the ups in w. As n grows in twos, each of their answers can change
// just once, so all of them soon stop changing.
func (c *Calculator) withFewerUps(v, w *Value) *Value {
	if !w.loopy || v.atom == nil || v.isHeap() || v.atom.within(smallAtom) {
		return v
	}
	f := c.followersOf(w)
	n := v.atom.ups.Abs()
	near := dyadic.Number{}
	for _, ups := range f.ups {
		if ups.Cmp(n.Add(dyadic.Int(2))) <= 0 {
			near = ups
		}
	}
	spare := n.Sub(near).Sub(dyadic.Int(8*int64(f.size) + 8)).Half().RoundDown(0)
	if spare.Sign() <= 0 {
		return v
	}
	return v.atom.add(closedForm{ups: spare.Times(big.NewInt(-2 * int64(v.atom.ups.Sign())))}).value()
}
