package conway

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"hypergame/games/conway/internal/dyadic"
	"hypergame/games/conway/internal/wall"
	"hypergame/games/graph"
)

// A Thermograph shows the stops of a game as it is cooled. Each wall runs
// straight from corner to corner, from the temperature -1 up to the game's own,
// where both are at the mean and go on as the mast.
//
// That of a loopy game starts at 0. It is an error, as are the mean and temperature,
// if the walls never meet, or if a cycle that is longer than a pass is hot.
type Thermograph struct {
	Left, Right       []Corner
	Temperature, Mean *big.Rat
}

// A Corner is a point of a wall: the stop X at the temperature T.
type Corner struct{ T, X *big.Rat }

// mustEnd fails if one of some values is loopy, and names the quantity that needs them to end.
func mustEnd(quantity string, values ...*Value) {
	for _, v := range values {
		if v.loopy {
			fail(fmt.Errorf("%s is defined only for a game that ends, and %v is loopy", quantity, v))
		}
	}
}

// Stops returns the numbers that best play reaches when Left starts and when
// Right does. For a loopy game see [Calculator.Stop].
func (c *Calculator) Stops(ctx context.Context, v *Value) (leftStop, rightStop *big.Rat, err error) {
	defer c.end(c.begin(ctx), &err)
	mustEnd("a stop", v)
	return v.ceiling.X.Rat(), v.floor.X.Rat(), nil
}

// Mean returns the number that n copies of v stay close to n times.
func (c *Calculator) Mean(ctx context.Context, v *Value) (mean *big.Rat, err error) {
	defer c.end(c.begin(ctx), &err)
	return c.thermograph(v, dyadic.Number{}).Mean.Rat(), nil
}

// Temperature returns how far v must be cooled to come infinitesimally close to
// its mean. For a number with the denominator d it is -1/d.
func (c *Calculator) Temperature(ctx context.Context, v *Value) (t *big.Rat, err error) {
	defer c.end(c.begin(ctx), &err)
	return c.thermograph(v, dyadic.Number{}).Temperature.Rat(), nil
}

// Thermograph returns the thermograph of v.
func (c *Calculator) Thermograph(ctx context.Context, v *Value) (t Thermograph, err error) {
	defer c.end(c.begin(ctx), &err)
	g := c.thermograph(v, dyadic.One.Neg())
	corners := func(w wall.Wall) (list []Corner) {
		for _, s := range w {
			if s.T.Cmp(g.Temperature) < 0 {
				list = append(list, Corner{s.T.Rat(), s.X.Rat()})
			}
		}
		return append(list, Corner{g.Temperature.Rat(), g.Mean.Rat()})
	}
	return Thermograph{corners(g.Walls[left]), corners(g.Walls[right]), g.Temperature.Rat(), g.Mean.Rat()}, nil
}

// Cool returns v with a tax of t on every move. t must be more than -1.
func (c *Calculator) Cool(ctx context.Context, v *Value, t *big.Rat) (cooled *Value, err error) {
	defer c.end(c.begin(ctx), &err)
	mustEnd("cooling", v)
	tax := checked(dyadic.FromRat(t))
	if tax.Cmp(dyadic.One.Neg()) <= 0 {
		return nil, errors.New("a game can be cooled only by more than -1")
	}
	if tax.IsZero() {
		return v, nil
	}
	thermograph := c.thermographs(dyadic.Number{})
	gain := number(tax.Neg())
	return recursive(c, func(cool func(*Value) *Value, v *Value) *Value {
		if g := thermograph(v); g.Temperature.Cmp(tax) < 0 {
			return number(g.Mean)
		}
		return c.make(c.translated(mapped(c.bothOptions(v), cool), gain))
	})(v), nil
}

// translated adds a gain to Left's options and takes it from Right's, in place.
func (c *Calculator) translated(o options, gain *Value) options {
	for player, gain := range [...]*Value{gain, gain.neg} {
		for i, option := range o[player] {
			o[player][i] = c.add(option, gain)
		}
	}
	return o
}

func (c *Calculator) thermograph(v *Value, from dyadic.Number) *wall.Thermograph {
	if v.loopy {
		return c.stopperThermograph(v)
	}
	return c.thermographs(from)(v)
}

// thermographs returns a memoised function that gives the thermograph of a game that ends, from
// the temperature 0 or -1 up. Each is built from those of the options, as in Winning Ways. From 0
// there is no need to look inside atoms.
func (c *Calculator) thermographs(from dyadic.Number) func(*Value) *wall.Thermograph {
	return recursive(c, func(thermograph func(*Value) *wall.Thermograph, v *Value) *wall.Thermograph {
		a := v.atom
		switch {
		case v.isInteger() || a != nil && from.IsZero():
			mast := wall.Wall{{T: from, X: a.x}}
			g := &wall.Thermograph{Walls: [2]wall.Wall{mast, mast}, Mean: a.x}
			if a.isNumber() {
				g.Temperature = dyadic.Unit(a.x.Exp()).Neg()
			}
			return g
		case a != nil && !a.within(2): // more ups or a larger star change nothing
			sign := int64(a.ups.Sign())
			return thermograph(closedForm{a.x, dyadic.Int(2 * sign), dyadic.Int(2 - 2*sign*sign)}.value())
		}
		// A scaffold is a player's best stop after a move that is taxed.
		scaffold := func(player graph.Player, sign int) (best wall.Wall) {
			for _, option := range c.options(v, player) {
				w := thermograph(option).Walls[player.Opponent()]
				c.tick(valueCost * (len(best) + len(w)))
				best = wall.Envelope(best, w, sign)
			}
			return best.Taxed(sign)
		}
		return wall.Join(scaffold(left, 1), scaffold(right, -1))
	})
}
