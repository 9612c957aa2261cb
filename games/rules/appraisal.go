package rules

import (
	"cmp"
	"context"
	"fmt"

	"hypergame/games/conway"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/rules/internal/board"
	"hypergame/games/rules/internal/region"
)

// maxPlay is the longest play that an appraisal follows, which bounds its
// recursion. Only Toads and Frogs can last longer than a board has squares.
const maxPlay = board.MaxSquares

// known holds the values of the parts of boards, up to symmetry. Values belong
// to no calculator, so any may use them.
type known struct {
	parts   map[string]*conway.Value
	regions map[region.Region]*conway.Value
}

func newKnown() known {
	return known{map[string]*conway.Value{}, map[region.Region]*conway.Value{}}
}

// An appraisal is one call of Value. The value of a board is the sum of those of
// its parts, and that of a part is made from the values of its options.
type appraisal struct {
	known
	ctx   context.Context
	c     *conway.Calculator
	rules boardRules
	meter *job.Meter
	depth int
	bytes int // allocated since the last look at the budget
}

func (g *boardGame) Value(ctx context.Context, c *conway.Calculator, p graph.Position) (*conway.Value, bool, error) {
	b, err := g.read(p)
	if err != nil || g.loopy {
		return nil, false, err
	}
	if g.known.parts == nil {
		g.known = newKnown()
	}
	a := appraisal{known: g.known, ctx: ctx, c: c, rules: g.rules, meter: job.Start(ctx, "computing values", "positions")}
	v, err := a.board(b)
	if job.OverBudget(err) {
		g.known = known{} // leave room to go on with something else
	}
	return v, err == nil, a.meter.Explain(err)
}

func (a *appraisal) board(b board.Board) (*conway.Value, error) {
	if err := a.meter.Step(0); err != nil {
		return nil, err
	}
	var sum *conway.Value
	for _, part := range a.rules.parts(b) {
		v, err := a.part(part)
		if err != nil {
			return nil, err
		}
		if sum, err = a.add(sum, v); err != nil {
			return nil, err
		}
	}
	return cmp.Or(sum, zero), nil
}

func (a *appraisal) part(b board.Board) (*conway.Value, error) {
	if v, ok, err := a.rules.shortcut(a, b); ok || err != nil {
		return v, err
	}
	b, negative := a.rules.images(b)
	negated := board.Compare(negative, b) < 0
	if negated {
		b = negative
	}
	key := b.String()
	v, ok := a.parts[key]
	if !ok {
		var err error
		if v, err = a.play(b); err != nil {
			return nil, err
		}
		a.parts[key] = v
	}
	return negateIf(negated, v), nil
}

// play returns the value of b from those of its options. It writes on b.
func (a *appraisal) play(b board.Board) (*conway.Value, error) {
	if a.depth == maxPlay {
		return nil, fmt.Errorf("a play from this board can last more than %s moves, too many to compute its value", job.Count(maxPlay))
	}
	if err := a.count(4 * len(b.Squares)); err != nil {
		return nil, err
	}
	a.depth++
	var options [2][]*conway.Value
	for _, player := range graph.Players(false) {
		for m := range a.rules.moves(b, player) {
			undo := m.apply(b)
			v, err := a.board(b)
			if err != nil {
				return nil, err
			}
			undo.apply(b)
			options[player] = append(options[player], v)
		}
	}
	a.depth--
	return a.c.Make(a.ctx, options[graph.Left], options[graph.Right])
}

// count takes note of a new position, whose board takes so many bytes.
func (a *appraisal) count(bytes int) error {
	const entry, block = 64, 1 << 20
	if a.bytes += entry + bytes; a.bytes >= block {
		a.bytes = 0
		if err := job.Reserve(a.ctx, 1, block); err != nil {
			return err
		}
	}
	return a.meter.Step(1)
}

// add returns sum + v, where a nil sum has no terms yet.
func (a *appraisal) add(sum, v *conway.Value) (*conway.Value, error) {
	if sum == nil {
		return v, nil
	}
	return a.c.Add(a.ctx, sum, v)
}

var zero = conway.Integer(0)

func negateIf(negate bool, v *conway.Value) *conway.Value {
	if negate {
		return v.Neg()
	}
	return v
}
