package misere

import (
	"context"
	"math/big"
	"slices"

	"hypergame/games/game"
)

// simplify returns the form with these options, which it reorders.
//
// By Conway's rule (On Numbers and Games, chapter 12), G equals H if it has all of
// H's options and each other one has a move to H, with the proviso that G is won if
// H is 0. If the options are canonical, no other simplification is possible.
//
// H's own options are older than H, and G's others are younger. So H can only be an option of
// G's youngest option, and its own come first in G's sorted list.
func (c *Calculator) simplify(ctx context.Context, options []*Form) (*Form, error) {
	if err := c.spend(ctx, len(options)); err != nil || len(options) == 0 {
		return c.heap(0), err
	}
	slices.SortFunc(options, compareForms)
	options = slices.Compact(options)
	youngest := options[len(options)-1]
	if youngest.birthday >= maxBirthday {
		return nil, ErrDeep
	}
	notHeap := func(f *Form) bool { return !f.isHeap }
	if youngest.birthday == len(options)-1 && !slices.ContainsFunc(options, notHeap) { // *0 to *(n-1)
		return c.heap(len(options)), nil
	}
	for h := range c.options(youngest) {
		if !c.reversesTo(options, h) {
			continue
		}
		if len(h.options) > 0 {
			return h, nil
		}
		won, err := c.anyLost(ctx, slices.Values(options))
		if won || err != nil {
			return h, err
		}
	}
	return c.intern(youngest.birthday+1, options, nil), nil
}

// reversesTo reports whether some sorted options are those of h and one or more others, each of
// which has a move to h.
func (c *Calculator) reversesTo(options []*Form, h *Form) bool {
	n := len(h.options)
	if h.parts != nil || n >= len(options) || !slices.Equal(h.options, options[:n]) {
		return false
	}
	return !slices.ContainsFunc(options[n:], func(f *Form) bool { return !c.hasOption(f, h) })
}

func (c *Calculator) hasOption(f, option *Form) bool {
	if f.parts != nil {
		return slices.Contains(slices.Collect(c.options(f)), option)
	}
	_, found := slices.BinarySearchFunc(f.options, option, compareForms)
	return found
}

// Canonical returns the misère canonical form of f. Two games have the same one
// exactly when they have the same outcome beside every impartial game that ends.
func (c *Calculator) Canonical(ctx context.Context, f *Form) (_ *Form, err error) {
	if f.canonical != nil {
		return f.canonical, nil
	}
	options := slices.Collect(c.options(f))
	for i, option := range options {
		if options[i], err = c.Canonical(ctx, option); err != nil {
			return nil, err
		}
	}
	simplest, err := c.simplify(ctx, options)
	if err != nil {
		return nil, err
	}
	f.canonical = simplest
	simplest.canonical = simplest
	return simplest, nil
}

// Equal reports whether f and g have the same canonical form. It compares their genera first,
// which are far easier to find and mostly differ.
func (c *Calculator) Equal(ctx context.Context, f, g *Form) (bool, error) {
	if f == g {
		return true, nil
	}
	x, err := c.genus(ctx, f)
	if err != nil {
		return false, err
	}
	y, err := c.genus(ctx, g)
	if err != nil || x.normal != y.normal || !slices.Equal(x.exponents, y.exponents) {
		return false, err
	}
	if f, err = c.Canonical(ctx, f); err != nil {
		return false, err
	}
	g, err = c.Canonical(ctx, g)
	return f == g, err
}

// Game returns f as a game, with the options that end soonest first.
func (c *Calculator) Game(ctx context.Context, f *Form) (game.Game, error) {
	made := map[*Form]game.Game{}
	var build func(*Form) (game.Game, error)
	build = func(f *Form) (g game.Game, err error) {
		if made[f] != nil {
			return made[f], nil
		}
		if f.isHeap {
			made[f] = game.Heap(big.NewInt(int64(f.birthday)))
			return made[f], nil
		}
		var options []game.Game
		for option := range c.options(f) {
			if g, err = build(option); err != nil {
				return nil, err
			}
			options = append(options, g)
		}
		if err := c.spend(ctx, len(options)); err != nil {
			return nil, err
		}
		made[f], err = game.Braces(ctx, options, options)
		return made[f], err
	}
	return build(f)
}
