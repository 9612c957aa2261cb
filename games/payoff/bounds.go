package payoff

import (
	"context"
	"math"

	"hypergame/games/job"
)

// start gives the component's nodes bounds that any strategy of either player achieves, and
// returns them.
func (s *subgame) start() interval {
	all := interval{math.Inf(1), math.Inf(-1)}
	for _, exit := range s.bounds[s.size():] {
		all = all.join(exit)
	}
	s.opposite = opposite(all)
	switch {
	case s.endless:
		all = all.join(s.floor.enclosure())
	case s.plain:
	case s.cyclic:
		payments := interval{}
		for v, owner := range s.owners {
			for k := s.moves.First[v]; owner != Chance && k < s.moves.First[v+1]; k++ {
				payments = payments.join(interval{s.amounts[k], s.amounts[k]})
			}
		}
		horizon := s.horizon * (1 + 8*roundoff)
		all = all.join(interval{payments.low*horizon - tiny, payments.high*horizon + tiny})
	default:
		all = interval{math.Inf(-1), math.Inf(1)}
	}
	if s.cyclic {
		s.opposite = opposite(all)
	}
	for v := range s.owners {
		s.bounds[v] = all
	}
	return all
}

// measureSigns sets s.opposite so that, for any average Σp·x of lower or of upper bounds,
// Σp·|x| is at most |Σp·x| + s.opposite. That stays true as the bounds narrow.
func (s *subgame) measureSigns() { s.opposite = opposite(s.span()) }

// span returns the narrowest interval that holds all the bounds.
func (s *subgame) span() interval {
	all := s.bounds[0]
	for _, b := range s.bounds {
		all = all.join(b)
	}
	return all
}

func opposite(all interval) float64 { return 2 * max(0, min(-all.low, all.high)) }

// An intervalIteration narrows the bounds of a subgame from both sides, by the interval iteration
// of Haddad and Monmege, in place. A pass takes time linear in the moves.
//
// The invariant is that Left's choices achieve the lower bounds, and Right's the upper ones.
type intervalIteration struct {
	*subgame
	margin        float64 // for leaps
	passes        int
	endComponents endComponents
	width         float64 // of the widest bounds
	stalled       bool    // whether rounding allows no more progress
}

// run makes passes until the width reaches a target, but at most so many.
func (it *intervalIteration) run(ctx context.Context, meter *job.Meter, passes int, target float64) (err error) {
	if it.passes == 0 {
		it.extrapolation.begin(it.subgame)
	}
	changed := true
	for ; passes > 0 && !it.stalled; passes-- {
		// What depends on the bounds is brought up to date ever more rarely, and before giving up.
		refresh := !changed || it.passes >= 16 && it.passes&(it.passes-1) == 0
		if refresh {
			it.measureSigns()
		}
		if refresh && it.endless {
			if it.endComponents, err = it.findEndComponents(ctx, meter); err != nil {
				return err
			}
		}
		deflated := it.deflate(it.endComponents)
		if it.endless {
			it.width, changed, err = it.pass(meter)
		} else {
			it.width, changed, err = it.extrapolation.pass(it.subgame, meter, it.margin)
		}
		it.passes++
		if err != nil || it.width <= target {
			return err
		}
		changed = changed || deflated
		it.stalled = refresh && !changed
	}
	return nil
}

// pass updates the bounds of each node from those of its options. It returns the greatest
// width, and whether any bound has moved.
func (s *subgame) pass(meter *job.Meter) (width float64, changed bool, err error) {
	const block = 1 << 12
	for first := 0; first < s.size(); first += block {
		end := min(first+block, s.size())
		for v := first; v < end; v++ {
			old := s.bounds[v]
			var b interval
			if s.owners[v] == Chance {
				b = s.average(v)
			} else {
				b = s.choose(v)
			}
			if b.low < old.low {
				b.low = old.low
			}
			if b.high > old.high {
				b.high = old.high
			}
			s.bounds[v] = b
			changed = changed || b != old
			if b.width() > width {
				width = b.width()
			}
		}
		if err := meter.Work(0, int(s.moves.First[end]-s.moves.First[first])); err != nil {
			return 0, false, err
		}
	}
	return width, changed, nil
}

// average returns bounds on the worth of a node of chance. With k moves, each term of the
// sum has been rounded at most 2k + 4 times, for which the slack makes ample room.
func (s *subgame) average(v int) interval {
	first, end := s.moves.First[v], s.moves.First[v+1]
	options := s.moves.To[first:end]
	probabilities := s.amounts[first:end]
	var low, high float64
	for k, w := range options {
		b := s.bounds[w]
		low += probabilities[k] * b.low
		high += probabilities[k] * b.high
	}
	relative := float64(3*len(options)+8) * roundoff
	absolute := relative*s.opposite + tiny
	return interval{low - (relative*math.Abs(low) + absolute), high + (relative*math.Abs(high) + absolute)}
}

// choose returns bounds on the worth of a player's node, and updates the choice there.
//
// Left, who loses endless play, changes her move only to raise her bound. A move that merely
// keeps the value might go round for ever. Right may take any move that keeps his.
func (s *subgame) choose(v int) interval {
	first, end := s.moves.First[v], s.moves.First[v+1]
	maximise := s.owners[v] == Left
	best := interval{math.Inf(1), math.Inf(1)}
	if maximise {
		best = interval{math.Inf(-1), math.Inf(-1)}
	}
	choice := first
	for k := first; k < end; k++ {
		b := s.bounds[s.moves.To[k]]
		if !s.plain {
			b = worth(s.amounts[k], s.game.discount.float, b)
		}
		if maximise {
			if b.low > best.low {
				best.low = b.low
				choice = k
			}
			if b.high > best.high {
				best.high = b.high
			}
			continue
		}
		if b.low < best.low {
			best.low = b.low
		}
		if b.high < best.high {
			best.high = b.high
			choice = k
		}
	}
	if maximise && best.low > s.bounds[v].low || !maximise && best.high <= s.bounds[v].high {
		s.choices[v] = int32(choice - first)
	}
	return best
}

// worth returns bounds on payment + discount·x, for x in b. The payment and the discount
// have been rounded once each.
func worth(payment, discount float64, b interval) interval {
	slack := func(x float64) float64 { return 6*roundoff*(math.Abs(payment)+math.Abs(x)) + tiny }
	return interval{payment + discount*b.low - slack(b.low), payment + discount*b.high + slack(b.high)}
}
