package analysis

import (
	"context"
	"errors"
	"slices"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/search"
	"hypergame/games/solve"
)

// In a game too large for the other ways, the move is the first that keeps the outcome, in an
// order that depends on the game alone. So it does not matter who finds the outcomes.

// smallBoard is the most bytes of a board whose value is surely quicker than a search.
const smallBoard = 20

// hasLargeBoard reports whether g ends on boards of which one may need a search.
func hasLargeBoard(g game.Game) bool {
	for leaf := range game.Leaves(g) {
		if text, _ := leaf.Position().Text(); len(text) > smallBoard && is[board](&question{part: classify(leaf)}) {
			return endsOnBoards(g)
		}
	}
	return false
}

// outcomeBy finds an outcome in whichever way is quickest, though q is after a move.
func (q *query) outcomeBy(g game.Game, play Play) (verdict, error) {
	inner := *q
	inner.forMove = false
	return inner.decide(g, play, graph.MaxNodes)
}

// moveByOutcomes settles a question with the first option that keeps the outcome.
func (q *query) moveByOutcomes(x *question) (verdict, error) {
	own, err := q.outcomeBy(x.game, x.play)
	if err != nil {
		return verdict{}, err
	}
	outcome := own.outcome
	options, err := q.orderedOptions(x.game, x.play)
	if err != nil {
		return verdict{}, err
	}
	for _, option := range options {
		kept := solve.Lose // as every option does, if the game is lost
		if outcome != solve.Lose {
			theirs, err := q.outcomeBy(option, x.play.Next())
			if err != nil {
				return verdict{}, err
			}
			kept = theirs.outcome.Opposite()
		}
		if kept == outcome {
			return verdict{outcome: outcome, line: []game.Game{option}, theorem: &depthFirst}, nil
		}
	}
	return verdict{outcome: outcome}, nil
}

// orderedOptions returns the first player's options, with the most promising first.
func (q *query) orderedOptions(g game.Game, play Play) ([]game.Game, error) {
	options, err := g.Options(q.ctx, play.First)
	if err != nil {
		return nil, err
	}
	l, err := q.layoutFor(g, play.Misere, false)
	if err != nil { // which only costs the order
		return options, context.Cause(q.ctx)
	}
	defer l.release(q.ctx)
	if l.grids != nil {
		return l.byScore(q, options, play.First), nil
	}
	if l.plain == nil {
		return options, nil
	}
	positions := make([]graph.Position, len(options))
	for i, option := range options {
		positions[i] = option.Position()
	}
	order, err := search.Order(q.ctx, g.(game.Ruled).Rules.Rules(), positions, play.First, play.Misere)
	return permuted(options, order), err
}

// byScore sorts the options of a game on grids, with the most promising first.
func (l *layout) byScore(q *query, options []game.Game, mover graph.Player) []game.Game {
	ranks := make([]int, len(options))
	order := make([]int, len(options))
	for i, option := range options {
		order[i] = i
		summands, _ := l.summands(q, option) // an error only costs the order
		for _, s := range summands {
			if s.Value == nil {
				ranks[i] -= l.grids.Score(s.Code, graph.Player(s.Sign)^mover)
			}
		}
		if l.misere && !option.Impartial() {
			ranks[i] = -ranks[i]
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return ranks[i] - ranks[j] })
	return permuted(options, order)
}

// permuted returns the options with some indices.
func permuted(options []game.Game, order []int) []game.Game {
	sorted := make([]game.Game, len(order))
	for k, i := range order {
		sorted[k] = options[i]
	}
	return sorted
}

// moveByDescent settles a question if the depth-first search is the one that finds the
// outcome, and otherwise gives none. That is tried afresh, so that earlier questions cannot
// decide who chooses the move.
func (q *query) moveByDescent(x *question) (verdict, error) {
	fresh := q.afresh()
	v, err := fresh.outcomeBy(x.game, x.play)
	if err == nil && v.theorem == &depthFirst {
		v, err = fresh.moveByOutcomes(x)
		if err == nil {
			return v, nil
		}
	}
	if errors.Is(err, search.ErrOrder) {
		return verdict{}, err
	}
	return verdict{}, context.Cause(q.ctx) // any other error is left for the other ways to meet
}

// moveInLargeGame settles a question that theory cannot. It prefers the breadth-first search,
// which finds the quickest win. In a game too large for that any move that keeps the outcome
// will do, unless play can come back: a winner might then go round for ever.
func (q *query) moveInLargeGame(x *question) (verdict, error) {
	x.frugal = !q.listing
	v, err := q.settle(x, graph.MaxNodes)
	if q.listing || !errors.Is(err, errExhausted) && !job.OverBudget(err) {
		return v, err
	}
	x.frugal = false
	var outOfMemory error // with the whole budget
	if !job.OverBudget(err) && x.search.returnsToStart() {
		v, outOfMemory = q.settle(x, graph.MaxNodes)
		if !job.OverBudget(outOfMemory) {
			return v, outOfMemory
		}
	}
	x.search = nil // which frees its memory
	v, descentErr := q.moveByDescent(x)
	if v.outcome != solve.Unknown || descentErr != nil {
		v.unproved = true
		return v, descentErr
	}
	if outOfMemory != nil {
		return v, outOfMemory
	}
	return q.settle(x, graph.MaxNodes)
}

// moveInLargeSum settles a question about a partizan sum whose parts are not quick to value.
// If they end, the search picks the move that their values would, and is far quicker.
func (q *query) moveInLargeSum(x *question) (verdict, error) {
	v, err := q.byTheoryWithin(x, graph.Limit{Positions: quickLimit.Positions, Work: moveLimit.Work})
	if !overLimit(err) || !canonicalForms.applies(x) {
		return v, err
	}
	for leaf := range game.Leaves(x.game) {
		if isEnding(leaf) || isShortValue(leaf) {
			continue
		}
		if !hasWholeOptions(leaf) {
			return v, err
		}
		if loopy, lookErr := q.hasNearCycle(leaf.(game.Ruled)); loopy || lookErr != nil {
			return v, err
		}
	}
	if v, descentErr := q.moveByDescent(x); v.outcome != solve.Unknown || descentErr != nil {
		return v, descentErr
	}
	return v, err
}
