// Package wall has the geometry of thermographs, as in Winning Ways.
package wall

import (
	"cmp"
	"iter"
	"slices"

	"hypergame/games/conway/internal/dyadic"
)

// A Wall is a stop as a function of the temperature: segments, each of which
// holds from its own temperature up to that of the next.
type Wall []Segment

// A Segment starts at the stop X and the temperature T.
type Segment struct {
	T, X  dyadic.Number
	Slope int // -1, 0 or 1
}

// A Thermograph is Left's wall and Right's. They meet at the temperature, and go
// on as the mast.
type Thermograph struct {
	Walls             [2]Wall
	Temperature, Mean dyadic.Number
}

// sloped returns slope * t.
func sloped(slope int, t dyadic.Number) dyadic.Number {
	return [...]dyadic.Number{t.Neg(), {}, t}[slope+1]
}

// from returns the wall from the temperature t up, as its first segment and the rest.
func (s Segment) from(t dyadic.Number, rest Wall) (Segment, Wall) {
	if len(rest) > 0 && rest[0].T.Cmp(t) == 0 {
		return rest[0], rest[1:]
	}
	return Segment{t, s.X.Add(sloped(s.Slope, t.Sub(s.T))), s.Slope}, rest
}

// extended appends a segment unless it only goes straight on.
func (w Wall) extended(s Segment) Wall {
	if len(w) > 0 && w[len(w)-1].Slope == s.Slope {
		return w
	}
	return append(w, s)
}

// stretches yields pairs of segments of a and b that start together, at every
// temperature where either bends or they meet.
func stretches(a, b Wall) iter.Seq2[Segment, Segment] {
	return func(yield func(p, q Segment) bool) {
		p, q, a, b := a[0], b[0], a[1:], b[1:]
		for yield(p, q) {
			var events []dyadic.Number // the temperatures of the next meeting and bends
			gap := p.X.Sub(q.X)
			closing := q.Slope - p.Slope
			if gap.Sign()*closing > 0 {
				if closing*closing == 4 { // both walls slope towards each other
					gap = gap.Half()
				}
				events = append(events, p.T.Add(gap.Abs()))
			}
			for _, rest := range []Wall{a, b} {
				if len(rest) > 0 {
					events = append(events, rest[0].T)
				}
			}
			if len(events) == 0 {
				return
			}
			t := slices.MinFunc(events, dyadic.Number.Cmp)
			p, a = p.from(t, a)
			q, b = q.from(t, b)
		}
	}
}

// Envelope returns the greater of two walls at each temperature, or the lesser
// if sign is -1. a may be nil.
func Envelope(a, b Wall, sign int) (best Wall) {
	if a == nil {
		return b
	}
	for p, q := range stretches(a, b) {
		if sign*cmp.Or(p.X.Cmp(q.X), p.Slope-q.Slope) < 0 {
			p = q
		}
		best = best.extended(p)
	}
	return best
}

// Taxed returns w less the temperature, or plus it if sign is -1.
func (w Wall) Taxed(sign int) Wall {
	taxed := make(Wall, len(w))
	for i, s := range w {
		taxed[i] = Segment{s.T, s.X.Add(sloped(-sign, s.T)), s.Slope - sign}
	}
	return taxed
}

// Join follows Left's scaffold and Right's up to where they meet, and sets the
// mast there.
func Join(left, right Wall) *Thermograph {
	t := new(Thermograph)
	for p, q := range stretches(left, right) {
		met := p.X.Cmp(q.X) <= 0
		if met {
			t.Temperature, t.Mean = p.T, p.X
			p.Slope, q.Slope = 0, 0
		}
		t.Walls = [2]Wall{t.Walls[0].extended(p), t.Walls[1].extended(q)}
		if met {
			break
		}
	}
	return t
}
