package analysis

import (
	"errors"
	"slices"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/search"
	"hypergame/games/solve"
)

// A theorem is a way to settle some questions.
type theorem struct {
	name, source string
	applies      func(*question) bool

	// settle may still find that the theorem does not apply, and say so with an
	// unknown outcome or [graph.ErrLoopy]. After a [*graph.LimitError] it is asked
	// again, with a higher limit.
	settle func(*query, *question) (verdict, error)
}

// theorems are tried in order. The last is breadth-first search, which always applies.
var theorems []*theorem

// Some rows ask the table about parts, so it cannot be the variable's initial value.
func init() {
	theorems = []*theorem{
		&solvedGraph, &formula, &spragueGrundy, &canonicalForms, &sidesOfSums, &bouton, &misereForms,
		&endedCompound, &selective, &conjunctive, &continuedConjunctive, &diminishedDisjunctive,
		&depthFirst, &searching,
	}
}

const (
	backhouseMichaelis = "Backhouse and Michaelis, Win, Lose and Stalemate in Impartial Games"
	onag               = "Conway, On Numbers and Games"
)

// A question asks for the outcome of a game, and perhaps for some moves. It also holds the
// work on that from one round to the next.
type question struct {
	game  game.Game
	part  part // the game as a whole, classified
	play  Play
	moves int // the most that are wanted; 0 for the outcome alone

	journal    *search.Journal // may be nil
	saveMemory bool            // whether to give up on a game that is past moveLimit

	rows          []*theorem    // that apply and have not given up, with the breadth-first search last
	round         int           // the limit on positions in this round
	theoryPending bool          // whether a theorem may yet succeed under a higher limit
	search        *breadthFirst // nil until it has had a turn
}

func newQuestion(g game.Game, play Play, moves int) *question {
	x := &question{game: g, part: classify(g), play: play, moves: moves}
	x.rows = slices.DeleteFunc(slices.Clone(theorems), func(t *theorem) bool { return !t.applies(x) })
	return x
}

// is reports whether x's game is a part of kind T.
func is[T part](x *question) bool {
	_, ok := x.part.(T)
	return ok
}

// isAdditive reports whether x's outcome follows from the normal-play values of its parts. A
// position of plain rules is one part, and a search of it is quicker than its value.
func isAdditive(x *question) bool { return !x.play.Misere && !is[plain](x) && !is[compound](x) }

// A verdict is an outcome in which endless play is a draw, and how it was found.
type verdict struct {
	outcome solve.Outcome
	move    func() (game.Game, error) // finds a best move, or nil where there is none
	theorem *theorem
	parts   []PartValue

	// A search gives these.
	explored int
	line     []game.Game // the games after each move, in place of move
	unproved bool        // whether better play than the line may exist
}

// firstLimit is the limit on positions in the first round.
const firstLimit = 16

// settle answers a question within a limit on positions. It races the theorems and the
// breadth-first search against the depth-first search. The theorems need whole parts, and so
// never finish with an infinite one.
func (q *query) settle(x *question, limit int) (v verdict, err error) {
	onBoards := endsOnBoards(x.game)
	c := contest{firstRound: firstLimit, limit: limit, saveMemory: x.saveMemory, weakRival: len(x.rows) == 1}
	if onBoards {
		c.firstRound = firstDepthFirstRound
	}
	if x.moves == 0 {
		c.newDepthFirst = func() *depthFirstSearch {
			if x.theoryPending && is[compound](x) { // its options are far more than those of its parts
				return nil
			}
			return q.newDepthFirst(x.game, x.play, x.journal)
		}
	}
	// A breadth-first search of a board finds no cycle, and seldom a near end.
	skipBreadthFirst := onBoards && c.newDepthFirst != nil
	c.rival = func(round int) (done bool, err error) {
		x.round = round
		v, err = q.byTheory(x)
		if !overLimit(err) && (err != nil || v.outcome != solve.Unknown) {
			return err == nil, err
		}
		x.theoryPending = err != nil && round < limit
		switch {
		case skipBreadthFirst && overLimit(err):
			v = verdict{theorem: &depthFirst, explored: q.limit.Positions}
			return false, nil //nolint:nilerr // the limit only ends this round
		case skipBreadthFirst && round > firstDepthFirstRound:
			v = verdict{theorem: &depthFirst, explored: limit}
			return false, errExhausted
		}
		v, err = q.apply(x.rows[len(x.rows)-1], x)
		if err != nil || v.outcome != solve.Unknown {
			return err == nil, err
		}
		if x.saveMemory && x.search.hasMet(max(moveLimit.Positions, nearLimit)) {
			return false, errExhausted
		}
		return false, nil
	}
	d, err := q.race(c)
	if d != nil {
		return verdict{outcome: d.outcome, theorem: &depthFirst, explored: int(d.visited())}, nil
	}
	return v, err
}

// endsOnBoards reports whether g is a sum with at least one built-in board, and all its parts
// are known to end: boards, heaps and short values.
func endsOnBoards(g game.Game) (some bool) {
	if _, ok := classify(g).(compound); ok {
		return false
	}
	for leaf := range game.Leaves(g) {
		if !isEnding(leaf) && !isShortValue(leaf) {
			return false
		}
		_, isBoard := classify(leaf).(board)
		some = some || isBoard
	}
	return some
}

// byTheory tries the rows before the breadth-first search, and drops those that give up. If
// all do, the outcome is unknown.
func (q *query) byTheory(x *question) (verdict, error) {
	for len(x.rows) > 1 {
		v, err := q.apply(x.rows[0], x)
		gaveUp := errors.Is(err, graph.ErrLoopy) || err == nil && v.outcome == solve.Unknown
		if !gaveUp {
			return v, err
		}
		x.rows = x.rows[1:]
	}
	return verdict{}, nil
}

func (q *query) apply(t *theorem, x *question) (verdict, error) {
	v, err := t.settle(q, x)
	v.theorem = t
	return v, err
}
