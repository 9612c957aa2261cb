package payoff

import (
	"math"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/job"
)

// An extrapolation lets interval iteration leap ahead, in a subgame whose map has one fixed point.
//
// Once the strategies have settled, each bound moves by a geometric series, and Aitken's method
// gives its sum. A leap moves the bounds nearly that far on trial. If the next pass moves each of
// them further still, then the map moves all bounds inwards, which proves them as it does any others.
// Otherwise the leap is taken back. So the guess needs no proof of its own.
type extrapolation struct {
	heads  []graph.Node // the nodes that a pass reads before it updates them; it works out the others from these
	trends [2]trend     // of the lower bounds, and of the negated upper ones
	reach  float64      // the greatest share of the way that a leap may go; a change of strategy makes long ones fail

	// Scratch, for a leap.
	bounds, trial []interval
	choices       []int32
}

// A trend follows some rising numbers. What is not yet known is NaN.
type trend struct {
	last, limit []float64
	rise        float64 // the sum of their last steps
	jump        float64 // the longest way from one to its limit
	error       float64 // the most that a limit changed at the last step
}

// begin prepares for a subgame that has just been loaded.
func (e *extrapolation) begin(s *subgame) {
	e.reach = 1
	e.heads = e.heads[:0]
	for v := range graph.Node(s.size()) {
		for _, w := range s.moves.From(v) {
			if v <= w && int(w) < s.size() {
				e.heads = append(e.heads, w)
			}
		}
	}
	slices.Sort(e.heads)
	e.heads = slices.Compact(e.heads)
	e.forget()
}

func (e *extrapolation) forget() {
	for side := range e.trends {
		t := &e.trends[side]
		*t = trend{last: t.last[:0], limit: t.limit[:0], rise: math.NaN()}
		for range e.heads {
			t.last = append(t.last, math.NaN())
			t.limit = append(t.limit, math.NaN())
		}
	}
}

// observe takes the next value of each number.
func (t *trend) observe(value func(i int) float64) {
	rise := 0.0
	for i, last := range t.last {
		rise += value(i) - last
	}
	ahead := rise / (t.rise - rise) // the sum of all later steps, over this one
	t.rise, t.jump, t.error = rise, 0, 0
	for i, last := range t.last {
		now := value(i)
		limit := now + (now-last)*ahead
		t.jump = max(t.jump, limit-now)
		t.error = max(t.error, math.Abs(limit-t.limit[i]))
		t.last[i], t.limit[i] = now, limit
	}
}

// guess returns where the i-th number leaps to, if the longest leap is to fall short by a margin.
func (t *trend) guess(i int, reach, margin float64) float64 {
	if !(t.jump > 4*margin) {
		return t.last[i]
	}
	return t.last[i] + (t.limit[i]-t.last[i])*min(reach, 1-margin/t.jump)
}

// pass is [subgame.pass], but it leaps first if that looks worth while. A leap aims to fall short
// of the limit by at least some margin, which keeps it clear of rounding.
func (e *extrapolation) pass(s *subgame, meter *job.Meter, margin float64) (width float64, changed bool, err error) {
	lows, highs := &e.trends[0], &e.trends[1]
	lows.observe(func(i int) float64 { return s.bounds[e.heads[i]].low })
	highs.observe(func(i int) float64 { return -s.bounds[e.heads[i]].high })
	lowMargin, highMargin := margin+4*lows.error, margin+4*highs.error
	e.trial = e.trial[:0]
	leaps := false
	for i, v := range e.heads {
		b := interval{lows.guess(i, e.reach, lowMargin), -highs.guess(i, e.reach, highMargin)}
		if !(b.low <= b.high) {
			return s.pass(meter)
		}
		leaps = leaps || b != s.bounds[v]
		e.trial = append(e.trial, b)
	}
	if !leaps {
		return s.pass(meter)
	}
	e.bounds = append(e.bounds[:0], s.bounds[:s.size()]...)
	e.choices = append(e.choices[:0], s.choices...)
	for i, v := range e.heads {
		s.bounds[v] = e.trial[i]
	}
	if width, _, err = s.pass(meter); err != nil {
		return 0, false, err
	}
	e.forget()
	if e.isConfirmed(s) {
		e.reach = min(1, 2*e.reach)
		return width, true, nil
	}
	e.reach /= 2
	copy(s.bounds, e.bounds)
	copy(s.choices, e.choices)
	return s.pass(meter)
}

// isConfirmed reports whether each bound that was on trial has since moved further inwards.
func (e *extrapolation) isConfirmed(s *subgame) bool {
	for i, v := range e.heads {
		before, trial, after := e.bounds[v], e.trial[i], s.bounds[v]
		if trial.low != before.low && after.low <= trial.low || trial.high != before.high && after.high >= trial.high {
			return false
		}
	}
	return true
}
