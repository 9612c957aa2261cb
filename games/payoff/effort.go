package payoff

import (
	"context"
	"errors"
	"math/big"

	"hypergame/games/job"
)

// errGaveUp says that a method has used up its allowance, or does not suit its input.
var errGaveUp = errors.New("the method gave up")

// An effort counts the work of a method that may be cut short. Its unit is about the time
// that iteration takes for one move.
type effort struct {
	ctx       context.Context
	meter     *job.Meter
	allowance float64 // what is left
	bytes     int     // of the fractions made since the budget was last checked
}

// spend counts some work. It returns [errGaveUp] once the allowance is used up.
func (e *effort) spend(units float64) error {
	e.allowance -= units
	if e.allowance < 0 {
		return errGaveUp
	}
	return e.meter.Work(0, int(min(units/16, 1<<20)))
}

// made counts the work and the memory of a fraction that has been computed. Reducing it
// takes time quadratic in its length.
func (e *effort) made(x *big.Rat) error {
	const checkEvery = 4 << 20 // bytes
	words := len(x.Num().Bits()) + len(x.Denom().Bits())
	e.bytes += 8*words + 96
	if e.bytes > checkEvery {
		e.bytes = 0
		if err := job.Reserve(e.ctx, checkEvery, 1); err != nil {
			return err
		}
	}
	return e.spend(200 + float64(words)*(100+float64(words)))
}
