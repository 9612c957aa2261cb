package search

import (
	"context"
	"math/big"

	"hypergame/games/conway"
	"hypergame/games/solve"
)

// A Floor is a lower bound on how good a game is for one player, in terms that add up in a sum.
// It says that the game is at least some game H for that player, and describes H by four numbers,
// in units of 1/[Unit]. See Siegel, Combinatorial Game Theory, sections II.3 and II.5.
//
// Lead is what the first move is worth beyond Number. In a sum only one part gets that move, so the greatest
// Lead counts. In a number a move does harm, so the player needs a little to spare, and its Lead is −1.
type Floor struct {
	Number      int64 // H ≥ Number
	Lead        int64 // moving first, the player wins H − (Number + Lead)
	Mean        int64 // the mean of H is at least this
	Temperature int64 // the temperature of H is at most this, which is not negative
}

// Unit is the number 1 in a [Floor].
const Unit = 256

// far stands for infinity. It is beyond all that a search can count, and can still be added many times.
const far = 1 << 40

// NumberFloor returns the floor of a number of units.
func NumberFloor(n int64) Floor { return Floor{Number: n, Lead: -1, Mean: n} }

// NoFloor says nothing.
var NoFloor = NumberFloor(-far << 10)

// InfinitesimalFloor holds for a game that lies between all negative and all positive numbers.
var InfinitesimalFloor = Floor{Number: -1}

// Add returns the floor of a sum.
func (f Floor) Add(g Floor) Floor {
	return Floor{f.Number + g.Number, max(f.Lead, g.Lead), f.Mean + g.Mean, max(f.Temperature, g.Temperature)}
}

// obvious returns what the floors of the mover and of the opponent prove of the outcome. It uses
// that a game's Left stop is at least its mean, and exceeds that by at most its temperature.
func obvious(mover, opponent Floor) bounds {
	switch {
	case mover.Number+mover.Lead >= 0 || mover.Mean > 0:
		return exactly(solve.Win)
	case opponent.Number >= 0 || opponent.Mean > opponent.Temperature:
		return exactly(solve.Lose)
	}
	return unknown
}

// floorOf returns Left's floor of a value.
func floorOf(ctx context.Context, c *conway.Calculator, v *conway.Value) (f Floor, err error) {
	leftStop, rightStop, err := c.Stops(ctx, v)
	if err != nil {
		return f, err
	}
	mean, err := c.Mean(ctx, v)
	if err != nil {
		return f, err
	}
	temperature, err := c.Temperature(ctx, v)
	if err != nil {
		return f, err
	}
	if units(rightStop) <= -far {
		return NoFloor, nil
	}
	f.Mean = units(mean)
	f.Temperature = max(-units(new(big.Rat).Neg(temperature)), 0) // rounded up
	if f.Temperature >= far {
		return NoFloor, nil
	}

	// Whether a stop itself is reached depends on infinitesimals.
	f.Number = units(rightStop)
	reached, err := c.AtLeast(ctx, v, numberOf(f.Number))
	if err != nil {
		return f, err
	}
	if !reached {
		f.Number--
	}
	first := units(leftStop)
	missed, err := c.AtLeast(ctx, numberOf(first), v)
	if missed {
		first--
	}
	f.Lead = first - f.Number
	return f, err
}

// units rounds a number down to units, between -far and far.
func units(x *big.Rat) int64 {
	n := new(big.Int).Mul(x.Num(), big.NewInt(Unit))
	n.Div(n, x.Denom())
	if !n.IsInt64() {
		return int64(n.Sign()) * far
	}
	return min(max(n.Int64(), -far), far)
}

func numberOf(units int64) *conway.Value {
	v, _ := conway.Number(big.NewRat(units, Unit)) // it is dyadic
	return v
}
