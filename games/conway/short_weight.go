package conway

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"hypergame/games/conway/internal/dyadic"
)

// IsInfinitesimal reports whether v lies between every negative number and every
// positive one, as 0 and over do.
func (v *Value) IsInfinitesimal() bool { return v.isNumberish() && v.floor.X.IsZero() }

// isNumberish reports whether v is a number plus an infinitesimal.
func (v *Value) isNumberish() bool {
	return v.floor.IsFinite() && v.ceiling.IsFinite() && v.floor.X.Cmp(v.ceiling.X) == 0
}

// IsAllSmall reports whether, throughout the canonical form, Left can move
// exactly when Right can.
func (c *Calculator) IsAllSmall(ctx context.Context, v *Value) (holds bool, err error) {
	defer c.end(c.begin(ctx), &err)
	return c.isAllSmall(v), nil
}

func (c *Calculator) isAllSmall(v *Value) bool {
	return !slices.ContainsFunc(c.positions(v), func(w *Value) bool { return !w.IsInfinitesimal() })
}

// AtomicWeight returns the game w for which v and w·^ are alike beside a remote
// star. Every all-small game has one, and so do some other infinitesimals; for
// the rest it is an error.
func (c *Calculator) AtomicWeight(ctx context.Context, v *Value) (weight *Value, err error) {
	defer c.end(c.begin(ctx), &err)
	mustEnd("the atomic weight", v)
	if !v.IsInfinitesimal() {
		return nil, fmt.Errorf("%v has no atomic weight, as it is not infinitesimal", v)
	}
	weight = c.atomicWeight(v)
	if weight == nil {
		return nil, fmt.Errorf("%v has no atomic weight: it is not all small, and no multiple of ^ is like it", v)
	}
	return weight, nil
}

// atomicWeight returns the atomic weight of an infinitesimal by the calculus of Winning Ways, or
// nil if it has none.
//
// Beside all-small games, a follower that exceeds a positive number plays just
// like a great many ups. With those in its place the game is all small, and v has
// a weight exactly if that game's does not depend on how many they are.
func (c *Calculator) atomicWeight(v *Value) *Value {
	bound := c.birthday(v).Add(dyadic.One).Times(big.NewInt(8)) // beyond every weight that is proper
	many := number(bound.Times(big.NewInt(4)))
	two := Integer(2)
	near := c.followersOf(v).nimbers
	remote := closedForm{star: near[len(near)-1].Add(dyadic.One)}.value()

	weight := recursive(c, func(weigh func(*Value) *Value, v *Value) *Value {
		switch {
		case v.floor.X.Sign() > 0:
			return many
		case v.ceiling.X.Sign() < 0:
			return many.neg
		case v.atom != nil:
			return number(v.atom.ups)
		}
		o := c.translated(mapped(v.options, weigh), two.neg)
		w := c.make(o)
		switch { // an integer is the exception, which depends on how v compares with a remote star
		case !w.isInteger():
			return w
		case c.atLeast(v, remote):
			return number(o.bounds().floor.IntegerBelow())
		case c.atLeast(remote, v):
			return number(o.neg().bounds().floor.IntegerBelow()).neg
		}
		return zero
	})(v)
	if c.birthday(weight).Cmp(bound) > 0 {
		return nil
	}
	return weight
}
