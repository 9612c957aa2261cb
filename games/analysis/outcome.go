package analysis

import (
	"cmp"
	"context"
	"errors"
	"math/big"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/search"
	"hypergame/games/solve"
)

// Play says who moves, and the winning conventions. The zero value is normal play
// with Left to move, in which endless play is a draw.
type Play struct {
	First  graph.Player
	Misere bool // whether a player who cannot move wins

	// If Fixed, endless play is a win for Endless.
	Fixed   bool
	Endless graph.Player

	// Parity, if set, decides endless play instead.
	Parity *Parity
}

// Next returns the play after one move.
func (p Play) Next() Play {
	p.First = p.First.Opponent()
	return p
}

// Judge turns an outcome in which endless play is a draw into one under p,
// unless that takes a parity condition.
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
	e, err := explain(ctx, g, play, limit)
	return e.Decision, err
}

// An Explanation says how an outcome was found.
type Explanation struct {
	Decision
	Theorem, Source string
	Parts           []PartValue // if the theorem went by those
}

// A PartValue is what a theorem needed to know of a part: a nim.Value, a
// [game.Game], a [solve.Outcome], an int, or nil for a number that is not defined.
type PartValue struct {
	Part   game.Game
	Value  any
	Copies *big.Int // of the part in a sum, where it is listed once; nil in a compound
}

// Explain says how [Analyzer.Outcome] finds the outcome of g if it knows nothing yet.
func Explain(ctx context.Context, g game.Game, play Play) (Explanation, error) {
	return explain(ctx, g, play, graph.MaxNodes)
}

// explain works without caches, so that the method and the count do not depend on earlier questions.
func explain(ctx context.Context, g game.Game, play Play, limit int) (Explanation, error) {
	q := (&query{ctx: ctx}).withoutCaches()
	v, err := q.decide(g, play, limit)
	if err != nil {
		return Explanation{}, err
	}
	decision := Decision{play.Judge(v.outcome), cmp.Or(v.explored, q.explored)}
	return Explanation{decision, v.theorem.name, v.theorem.source, v.parts}, q.checkStarts(g, play.needs(g))
}

// Outcome returns the outcome of g. It searches for as long as memory allows,
// and fails rather than guess.
func (a *Analyzer) Outcome(ctx context.Context, g game.Game, play Play) (solve.Outcome, error) {
	v, err := askHinted(ctx, a, g, play.needs(g), func(q *query) (verdict, error) { return q.decide(g, play, graph.MaxNodes) })
	return play.Judge(v.outcome), err
}

// OutcomeWithJournal is [Analyzer.Outcome], but starts from what a journal has proved, and adds
// to that as it goes. The journal must be that of g and play.Misere.
func (a *Analyzer) OutcomeWithJournal(ctx context.Context, g game.Game, play Play, journal *search.Journal) (solve.Outcome, error) {
	if play.Parity != nil {
		return solve.Unknown, errors.New("a folder cannot keep the work on a parity condition")
	}
	if known := journal.Answer(play.First); known != solve.Unknown {
		return play.Judge(known), nil
	}
	v, err := askHinted(ctx, a, g, play.needs(g), func(q *query) (verdict, error) {
		x := newQuestion(g, play, 0)
		x.journal = journal
		return q.settle(x, graph.MaxNodes)
	})
	if err != nil {
		return solve.Unknown, err
	}
	return play.Judge(v.outcome), journal.SetAnswer(play.First, v.outcome)
}

// decide finds the outcome of g among at most limit positions. It is unknown if they do not settle it.
func (q *query) decide(g game.Game, play Play, limit int) (verdict, error) {
	if play.Parity != nil {
		return q.decideEndless(&question{game: g, play: play}, limit)
	}
	if negative, ok := g.(game.Negative); ok {
		g = negative.Of
		play = play.Next()
	}
	return q.settle(newQuestion(g, play, 0), limit)
}

// endless is the depth of a draw.
const endless = -1

// outcomeAtDepth returns the outcome of a game that lasts so many more moves.
func outcomeAtDepth(depth int, misere bool) solve.Outcome {
	if depth == endless {
		return solve.Draw
	}
	if (depth%2 == 0) == misere {
		return solve.Win
	}
	return solve.Lose
}

// A Role is one of the four players of Honsell and Lenisa: Left or Right, whoever
// starts; or the first or the second to move, on either side.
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
// draw, or neither, which is [solve.Lose]. The roles that need not lose give
// the nine classes of Honsell and Lenisa.
func (a *Analyzer) Prospects(ctx context.Context, g game.Game) ([4]solve.Outcome, error) {
	return a.ProspectsIn(ctx, g, Play{})
}

// ProspectsIn is [Analyzer.Prospects] under the conventions of any play, whoever is first.
func (a *Analyzer) ProspectsIn(ctx context.Context, g game.Game, play Play) ([4]solve.Outcome, error) {
	prospects := [4]solve.Outcome{solve.Win, solve.Win, solve.Win, solve.Win}
	for _, first := range []graph.Player{graph.Left, graph.Right} {
		play.First = first
		o, err := a.Outcome(ctx, g, play)
		if err != nil {
			return prospects, err
		}
		for role := range prospects {
			own := o
			if Role(role).Side(first) != first {
				own = o.Opposite()
			}
			prospects[role] = min(prospects[role], own)
		}
	}
	return prospects, nil
}
