package analysis

import (
	"context"
	"errors"
	"math"

	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/solve"
)

// Play says how a game is played. The zero value is normal play with Left to
// move, in which endless play is a draw.
type Play struct {
	First  graph.Player
	Misere bool // whether a player who cannot move wins

	// If Fixed, endless play is a win for Endless.
	Fixed   bool
	Endless graph.Player
}

// Next returns the play after one move.
func (p Play) Next() Play {
	p.First = p.First.Opponent()
	return p
}

// Judge turns an outcome in which endless play is a draw into one under p.
func (p Play) Judge(o solve.Outcome) solve.Outcome {
	switch {
	case o != solve.Draw || !p.Fixed:
		return o
	case p.Endless == p.First:
		return solve.Win
	}
	return solve.Lose
}

// A Decision is the result of a search that may be cut off.
type Decision struct {
	Outcome  solve.Outcome // perhaps Unknown
	Explored int           // positions whose options were needed
}

// Decide looks for a proof of g's outcome among at most limit positions. The
// search grows until it has one, so an easy game costs little.
func (a *Analyzer) Decide(ctx context.Context, g game.Game, play Play, limit int) (Decision, error) {
	return ask(ctx, a, func(q *query) (Decision, error) {
		v, err := q.settle(g, play, effort{limit: limit, afresh: true})
		return Decision{play.Judge(v.outcome), q.explored}, err
	})
}

// Outcome returns the outcome of g. It searches for as long as memory allows,
// and fails rather than guess.
func (a *Analyzer) Outcome(ctx context.Context, g game.Game, play Play) (solve.Outcome, error) {
	return ask(ctx, a, func(q *query) (solve.Outcome, error) {
		o, err := q.outcome(g, play)
		return play.Judge(o), err
	})
}

func (q *query) outcome(g game.Game, play Play) (solve.Outcome, error) {
	v, err := q.settle(g, play, effort{limit: graph.MaxNodes})
	return v.outcome, err
}

// A verdict is an outcome in which endless play is a draw, with the means to
// find a best move, or nil where there is none.
type verdict struct {
	outcome solve.Outcome
	move    func() (game.Game, error)
}

// An effort says what settle is to do.
type effort struct {
	limit   int
	afresh  bool // ignore earlier searches, so that the result does not depend on them
	forMove bool // the verdict's move will be called, so g may not be replaced by an equal
}

const firstLimit = 16

// settle tries theory and search by turns, with a growing limit on each. Theory
// needs whole parts, and so never finishes with an infinite one.
func (q *query) settle(g game.Game, play Play, e effort) (verdict, error) {
	if negative, ok := g.(game.Negative); ok {
		v, err := q.settle(negative.Of, play.Next(), e)
		return v.then(game.Neg), err
	}
	if vertex, ok := g.(game.Vertex); ok {
		return q.bySolution(vertex, play)
	}
	defer func(limit int) { q.limit = limit }(q.limit)

	s, searched, useTheory := newSearch(g, play), firstLimit, true
	for n := firstLimit; ; n *= 4 {
		if useTheory {
			q.limit, q.explored = min(n, e.limit), 0
			v, simpler, err := q.byTheory(g, play, e.forMove)
			switch {
			case err == nil && v.outcome != solve.Unknown || err != nil && !overLimit(err):
				return v, err
			case simpler != nil:
				s, searched = newSearch(simpler, play), firstLimit
			}
			// Theory is the likelier to succeed, and one position of a sum can have
			// countless options. So until it is ruled out, the search gets only as
			// much work.
			if useTheory = err != nil && n < e.limit; useTheory {
				s.allow(16 * float64(n))
			} else {
				s.allow(math.Inf(1))
			}
		}
		for ; searched <= n; searched *= 4 {
			v, err := s.run(q, min(searched, e.limit), e)
			if errors.Is(err, errLaborious) {
				break
			}
			if err != nil || v.outcome != solve.Unknown || searched >= e.limit {
				return v, err
			}
		}
	}
}

// then returns the verdict whose move is f of v's.
func (v verdict) then(f func(game.Game) game.Game) verdict {
	return verdict{v.outcome, func() (game.Game, error) {
		option, err := v.move()
		if option == nil || err != nil {
			return nil, err
		}
		return f(option), nil
	}}
}

// A lostKnower is a ruleset with a formula for outcomes but none for nim values.
type lostKnower interface {
	WinningMove(graph.Position) (option graph.Position, ok bool, err error)
}

// byTheory settles g without searching it, if some theorem applies. If none
// does, it may still find an equal game that is simpler to search.
func (q *query) byTheory(g game.Game, play Play, forMove bool) (v verdict, simpler game.Game, err error) {
	_, valued := rulesAs[graph.NimValuer](g)
	if _, ok := rulesAs[conway.Valuer](g); ok {
		valued = true
	}
	compound, isCompound := g.(*game.Compound)
	formula, hasFormula := rulesAs[lostKnower](g)
	switch {
	case isCompound && !isSum(g):
		v, err = q.byConwaysRule(compound, play.Misere)
	case play.Misere || isPlain(g) && !valued:
	case hasFormula:
		v, err = q.byFormula(g.(game.Ruled), formula)
	case g.Impartial():
		v, err = q.byNimValues(g)
	default:
		return q.byValues(g, play.First, forMove)
	}
	return v, nil, err
}

func (q *query) byFormula(g game.Ruled, formula lostKnower) (verdict, error) {
	option, won, err := formula.WinningMove(g.At)
	if won {
		return verdict{solve.Win, func() (game.Game, error) { return g.Option(option), nil }}, err
	}
	return verdict{solve.Lose, func() (game.Game, error) { return q.anyOption(g, graph.Left) }}, err
}

func (q *query) bySolution(g game.Vertex, play Play) (verdict, error) {
	s, err := Solve(q.ctx, g.Graph, play.Misere)
	if err != nil {
		return verdict{}, err
	}
	v, perPosition := g.Node, graph.Node(1)
	if !g.Impartial() {
		v, perPosition = graph.TurnNode(g.Node, play.First), 2
	}
	return verdict{s.Outcome(v), func() (game.Game, error) {
		if w := s.Move(v); w != graph.NoNode {
			return game.Vertex{Graph: g.Graph, Node: w / perPosition}, nil
		}
		return nil, nil
	}}, nil
}

// A Role is one of the slides' four players: Left or Right, whoever starts; or
// the first or the second to move, on either side.
type Role uint8

// The roles.
const (
	L Role = iota
	R
	I
	II
)

// String returns "L", "R", "I" or "II".
func (r Role) String() string { return [...]string{"L", "R", "I", "II"}[r] }

// Side returns the side that r takes when first starts.
func (r Role) Side(first graph.Player) graph.Player {
	return [...]graph.Player{graph.Left, graph.Right, first, first.Opponent()}[r]
}

// Prospects returns what each [Role] can make sure of in normal play: a win, a
// draw, or neither, which is [solve.Lose].
func (a *Analyzer) Prospects(ctx context.Context, g game.Game) ([4]solve.Outcome, error) {
	prospects := [4]solve.Outcome{solve.Win, solve.Win, solve.Win, solve.Win}
	for _, first := range []graph.Player{graph.Left, graph.Right} {
		o, err := a.Outcome(ctx, g, Play{First: first})
		if err != nil {
			return prospects, err
		}
		for role := range prospects {
			own := o
			if Role(role).Side(first) != first {
				own = solve.Win + solve.Lose - o
			}
			prospects[role] = min(prospects[role], own)
		}
	}
	return prospects, nil
}
