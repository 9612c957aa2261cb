package payoff

import (
	"context"
	"fmt"
	"math"

	"hypergame/games/graph"
)

// An Arithmetic says what sort of numbers the values are.
type Arithmetic uint8

// The arithmetics.
const (
	Automatic Arithmetic = iota // exact if the game has no cycle and no float
	Exact
	Floats
)

// A Solution has the value of each position of a game, and optimal moves. It is immutable.
//
// Endless play is paid the least of the ends' payoffs in μ, and the greatest in ν. A solution
// from [Solve] leaves that open, so a position has a value only if the two agree there.
type Solution struct {
	game      *Game
	mu, nu    *fixedPoint // the same if play cannot be endless, or is discounted
	low, high *fixedPoint // those of the two that the solution allows
	error     float64
}

// A fixedPoint has the values under one payoff for endless play.
type fixedPoint struct {
	exact   *exactValues // or else nil, and
	bounds  []interval   // these hold the values
	moves   []graph.Node // at the positions of players
	endless bool         // whether the players can together keep some play from ending
}

// A side says who wins endless play, and what that pays.
type side struct {
	winner  Owner
	endless Number
}

// Solve solves a game. Floats are proved to be within the tolerance of the true values,
// whatever the rounding. Where that cannot be had for values above 1, the tolerance is
// taken relative to the largest of them. If nothing pays as much as 1, the aim is narrower
// in proportion, so that the values of a game that pays little can still be told apart.
func Solve(ctx context.Context, g *Game, arithmetic Arithmetic, tolerance float64) (*Solution, error) {
	if !(tolerance > 0 && tolerance <= math.MaxFloat64) {
		return nil, fmt.Errorf("the tolerance must be a positive number, not %v", tolerance)
	}
	if arithmetic == Exact || arithmetic == Automatic && !g.HasCycles() && !g.hasFloats() {
		return solveSides(g, g.least, g.greatest, func(s side) (*fixedPoint, error) { return solveExactly(ctx, g, s) })
	}
	s, err := solveInFloats(ctx, g, g.least, g.greatest, tolerance*g.scale())
	if err != nil {
		return nil, err
	}
	if s.error <= tolerance {
		return s, nil
	}
	if least, greatest := s.Range(); s.error > tolerance*max(-least, greatest) {
		return nil, fmt.Errorf("rounding keeps floats from proving the values to within less than %.2g: give a tolerance above that, or ask for exact values", s.error)
	}
	return s, nil
}

// solveInFloats comes as near to a tolerance as it can, given the payoffs of endless play
// in μ and in ν.
func solveInFloats(ctx context.Context, g *Game, least, greatest Number, tolerance float64) (*Solution, error) {
	if err := g.checkRange(); err != nil {
		return nil, err
	}
	// An interval of μ and one of ν that meet must fit in the tolerance together.
	return solveSides(g, least, greatest, func(s side) (*fixedPoint, error) { return enclose(ctx, g, s, tolerance/2) })
}

// solveSides finds μ, and then ν if that may be another.
func solveSides(g *Game, least, greatest Number, solve func(side) (*fixedPoint, error)) (*Solution, error) {
	mu, err := solve(side{Right, least})
	if err != nil {
		return nil, err
	}
	nu := mu
	if mu.endless {
		if nu, err = solve(side{Left, greatest}); err != nil {
			return nil, err
		}
	}
	return newSolution(g, mu, nu, mu, nu), nil
}

func newSolution(g *Game, mu, nu, low, high *fixedPoint) *Solution {
	s := &Solution{game: g, mu: mu, nu: nu, low: low, high: high}
	for v := range graph.Node(len(low.bounds)) {
		if s.HasValue(v) {
			s.error = max(s.error, s.hull(v).width())
		} else {
			s.error = max(s.error, low.bounds[v].width(), high.bounds[v].width())
		}
	}
	if s.error > 0 {
		s.error = math.Nextafter(s.error, math.Inf(1)) // the subtraction may have rounded down
	}
	return s
}

// Game returns the game that was solved.
func (s *Solution) Game() *Game { return s.game }

// Lower returns μ, the solution in which Right wins endless play.
func (s *Solution) Lower() *Solution { return s.only(s.mu) }

// Upper returns ν, the solution in which Left wins endless play.
func (s *Solution) Upper() *Solution { return s.only(s.nu) }

func (s *Solution) only(f *fixedPoint) *Solution {
	if s.low == f && s.high == f {
		return s
	}
	return newSolution(s.game, s.mu, s.nu, f, f)
}

// IsExact reports whether the values are fractions.
func (s *Solution) IsExact() bool { return s.low.exact != nil }

// Error returns a proved bound on the distance of any value from the true one. It also holds
// for [Solution.Lower] and [Solution.Upper].
func (s *Solution) Error() float64 { return s.error }

// HasValue reports whether v is worth the same, to within the error, under all payoffs of
// endless play that the solution allows.
func (s *Solution) HasValue(v graph.Node) bool {
	switch {
	case s.low == s.high:
		return true
	case s.IsExact():
		return s.low.exact.at(v).Cmp(s.high.exact.at(v)) == 0
	}
	return s.low.bounds[v].high >= s.high.bounds[v].low
}

// Value returns the value of a position that has one. A float is the shortest
// within its bounds.
func (s *Solution) Value(v graph.Node) Number {
	if s.IsExact() {
		return Fraction(s.low.exact.at(v))
	}
	return Float(s.hull(v).shortest())
}

// hull returns an interval that holds the values of v in all fixed points that s allows.
func (s *Solution) hull(v graph.Node) interval {
	if s.IsExact() {
		return interval{Fraction(s.low.exact.at(v)).enclosure().low, Fraction(s.high.exact.at(v)).enclosure().high}
	}
	return s.low.bounds[v].join(s.high.bounds[v])
}

// Range returns floats just below and above all the values.
func (s *Solution) Range() (least, greatest float64) {
	all := s.hull(Start)
	for v := range graph.Node(len(s.game.owners)) {
		all = all.join(s.hull(v))
	}
	return all.low, all.high
}

// Move returns an optimal move, or [graph.NoNode] if no player moves at v.
//
// A player who always makes these moves gets the value to within the error, against any
// play. If endless play is left open, that is the value in which it goes against them.
func (s *Solution) Move(v graph.Node) graph.Node {
	switch s.game.owners[v] {
	case Left:
		return s.low.moves[v]
	case Right:
		return s.high.moves[v]
	}
	return graph.NoNode
}

// WidestGap returns the position at which μ and ν are furthest apart, or [graph.NoNode],
// and at how many they differ.
func (s *Solution) WidestGap() (widest graph.Node, count int) {
	widest = graph.NoNode
	if s.mu == s.nu {
		return widest, 0
	}
	open := Solution{game: s.game, low: s.mu, high: s.nu}
	greatest := -1.0
	for v := range graph.Node(len(s.game.owners)) {
		if open.HasValue(v) {
			continue
		}
		count++
		if gap := open.hull(v).width(); gap > greatest {
			widest = v
			greatest = gap
		}
	}
	return widest, count
}
