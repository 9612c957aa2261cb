package conway

import (
	"context"
	"errors"
	"slices"

	"hypergame/games/graph"
)

// Sides are the value of any finite hypergame. Two games are equal exactly if
// their onsides are and their offsides are.
//
// Any stoppers with On ≥ Off make Sides, written "On & Off". They are the same
// for a game that is equal to a stopper. A side that is equal to no stopper, as
// in Bach's carousel, is nil: no canonical form is known then, and the Sides
// hold a smaller equal game instead.
type Sides struct {
	On, Off *Value

	form *nonStopper // set if a side is nil
}

// A nonStopper is a game with a side that is no stopper, and so no canonical form.
type nonStopper struct {
	game
	graph *graph.Graph // the same game, from node 0, with its values written out
	neg   *nonStopper
}

func (c *Calculator) newNonStopper(g game) *nonStopper {
	whole, _ := c.product(g, game{start: known(zero)}, true)
	f := &nonStopper{game: g, graph: whole}
	swapped := checked(graph.New(c.ctx, whole.Labels(), whole.Relation(right), whole.Relation(left)))
	f.neg = &nonStopper{game: g.neg(), graph: swapped, neg: f}
	return f
}

func negOrNil(v *Value) *Value {
	if v == nil {
		return nil
	}
	return v.neg
}

var errNoSides = errors.New("a value needs both an onside and an offside")

// Neg returns the sides of the negative, in constant time.
func (s Sides) Neg() Sides {
	neg := Sides{On: negOrNil(s.Off), Off: negOrNil(s.On)}
	if s.form != nil {
		neg.form = s.form.neg
	}
	return neg
}

// Graph returns the game that s holds if one of its sides is no stopper, and
// otherwise nil.
func (s Sides) Graph() (g *graph.Graph, start graph.Node) {
	if s.form == nil {
		return nil, graph.NoNode
	}
	return s.form.graph, 0
}

// AddSides returns the sides of a + b.
func (c *Calculator) AddSides(ctx context.Context, a, b Sides) (sum Sides, err error) {
	defer c.end(c.begin(ctx), &err)
	if a.On != nil && b.On != nil && a.Off != nil && b.Off != nil {
		sum = Sides{On: c.sideOfSum(left, a.On, b.On), Off: c.sideOfSum(right, a.Off, b.Off)}
		if sum.On != nil && sum.Off != nil {
			return sum, nil
		}
	}
	g, leaves := c.product(c.gameOf(a), c.gameOf(b), false)
	return c.simplify(g, 0, leaves), nil
}

// sideOfSum returns the side of a + b that gives endless play to the player, or
// nil if it is no stopper. Whether that can happen is an open question.
func (c *Calculator) sideOfSum(side graph.Player, a, b *Value) *Value {
	if !a.loopy || !b.loopy {
		return c.add(a, b)
	}
	g, leaves := c.product(game{start: known(a)}, game{start: known(b)}, false)
	return c.newSimplifier(g, []graph.Node{0}, leaves, side).values[side][0]
}

// SidesAtLeast reports whether a ≥ b in the order that holds in every sum.
func (c *Calculator) SidesAtLeast(ctx context.Context, a, b Sides) (holds bool, err error) {
	defer c.end(c.begin(ctx), &err)
	onside := func(s Sides) game {
		if s.On != nil {
			return game{start: known(s.On)}
		}
		return c.gameOf(s)
	}
	if a == b && a.form != nil {
		return true, nil
	}
	return c.onsideAtLeast(onside(a), onside(b)) && c.onsideAtLeast(onside(b.Neg()), onside(a.Neg())), nil
}

// onsideAtLeast compares the onsides of two games, within one system that has the equations of both.
func (c *Calculator) onsideAtLeast(a, b game) bool {
	if a.start.value != nil && b.start.value != nil {
		return c.atLeast(a.start.value, b.start.value)
	}
	both := slices.Clone(a.system)
	shift := func(t term) term { return term{t.value, t.unknown + len(a.system)} }
	for _, e := range b.system {
		both = append(both, mapped(e, shift))
	}
	p := c.newPreorder(both, a.start, b.start)
	return p.atLeast(p.node(a.start), p.node(shift(b.start)))
}

// gameOf returns a game that has the given sides.
//
// A & B is {B^L, A^L | A^R, B^R} with some extra moves. Right may move to dud from every follower
// of A^L, so that such an option is of no use to Left in the offside. Left may do likewise from
// the followers of B^R.
func (c *Calculator) gameOf(s Sides) game {
	switch {
	case s.form != nil:
		return s.form.game
	case s.On == nil || s.Off == nil:
		fail(errNoSides)
	case s.On == s.Off:
		return game{start: known(s.On)}
	}
	dud := term{unknown: 0}
	sides := [2]*Value{s.On, s.Off}
	equations := system{{{dud}, {dud}}}
	var start equation
	for _, player := range graph.Players(false) {
		opponent := player.Opponent()
		unknowns := map[*Value]int{}
		var withEscape func(v *Value) term // v with the opponent's extra moves to dud
		withEscape = func(v *Value) term {
			c.tick(1)
			if unknowns[v] == 0 {
				if len(unknowns) == maxCompared {
					fail(errManyToCompare)
				}
				unknowns[v] = len(equations)
				equations = append(equations, equation{})
				e := mapped(c.bothOptions(v), withEscape)
				e[opponent] = append(e[opponent], dud)
				equations[unknowns[v]] = e
			}
			return term{unknown: unknowns[v]}
		}
		for _, v := range c.options(sides[opponent], player) {
			start[player] = append(start[player], known(v))
		}
		for _, v := range c.options(sides[player], player) {
			start[player] = append(start[player], withEscape(v))
		}
	}
	return game{append(equations, start), term{unknown: len(equations)}}
}
