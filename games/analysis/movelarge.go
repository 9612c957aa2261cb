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

// This file chooses a move in a game that is too large for values or a breadth-first search.
// The move is the first that keeps the outcome, in an order that depends on the game alone.
// So it does not matter which method finds the outcomes of the options.

// smallBoard is the most bytes in the text of a board whose value is surely quicker than a search.
const smallBoard = 20

// hasLargeBoard reports whether g is a sum of built-in boards that end, of which one is not small.
func hasLargeBoard(g game.Game) bool {
	for leaf := range game.Leaves(g) {
		text, _ := leaf.Position().Text()
		if len(text) <= smallBoard {
			continue
		}
		if _, isBoard := classify(leaf).(board); isBoard {
			return endsOnBoards(g)
		}
	}
	return false
}

// quickestOutcome finds an outcome by whichever method is quickest, even if q wants a move.
func (q *query) quickestOutcome(g game.Game, play Play) (verdict, error) {
	inner := *q
	inner.forMove = false
	return inner.decide(g, play, graph.MaxNodes)
}

// moveByOutcomes settles a question with the first option that keeps the outcome.
func (q *query) moveByOutcomes(x *question) (verdict, error) {
	own, err := q.quickestOutcome(x.game, x.play)
	if err != nil {
		return verdict{}, err
	}
	options, err := q.orderedOptions(x.game, x.play)
	if err != nil {
		return verdict{}, err
	}
	for _, option := range options {
		if own.outcome != solve.Lose { // in a lost game any option will do
			theirs, err := q.quickestOutcome(option, x.play.Next())
			if err != nil {
				return verdict{}, err
			}
			if theirs.outcome.Opposite() != own.outcome {
				continue
			}
		}
		return verdict{outcome: own.outcome, line: []game.Game{option}, theorem: &depthFirst}, nil
	}
	return verdict{outcome: own.outcome}, nil
}

// orderedOptions returns the first player's options, with the most promising first.
func (q *query) orderedOptions(g game.Game, play Play) ([]game.Game, error) {
	options, err := g.Options(q.ctx, play.First)
	if err != nil {
		return nil, err
	}
	enc, err := q.encodingFor(g, play.Misere, false)
	if err != nil { // then the options stay in their own order
		return options, context.Cause(q.ctx)
	}
	defer enc.release(q.ctx)
	if enc.grids != nil {
		return enc.byScore(q, options, play.First), nil
	}
	if enc.plain == nil {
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
func (enc *encoding) byScore(q *query, options []game.Game, mover graph.Player) []game.Game {
	ranks := make([]int, len(options))
	order := make([]int, len(options))
	for i, option := range options {
		order[i] = i
		summands, _ := enc.summands(q, option) // after an error the option just has no score
		for _, s := range summands {
			if s.Value == nil {
				ranks[i] -= enc.grids.Score(s.Code, graph.Player(s.Sign)^mover)
			}
		}
		if enc.misere && !option.Impartial() {
			ranks[i] = -ranks[i]
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return ranks[i] - ranks[j] })
	return permuted(options, order)
}

// permuted returns the options at some indices, in that order.
func permuted(options []game.Game, order []int) []game.Game {
	sorted := make([]game.Game, len(order))
	for k, i := range order {
		sorted[k] = options[i]
	}
	return sorted
}

// moveByDepthFirst settles a question if the depth-first search is the method that finds the
// outcome. Otherwise its verdict is unknown. It works without caches, so that earlier questions
// cannot decide which method chooses the move.
func (q *query) moveByDepthFirst(x *question) (verdict, error) {
	fresh := q.withoutCaches()
	v, err := fresh.quickestOutcome(x.game, x.play)
	if err == nil && v.theorem == &depthFirst {
		v, err = fresh.moveByOutcomes(x)
		if err == nil {
			return v, nil
		}
	}
	if errors.Is(err, search.ErrOrder) {
		return verdict{}, err
	}
	return verdict{}, context.Cause(q.ctx) // the other methods will report any other error, if they meet it
}

// moveInLargeGame settles a question that no theorem can. It prefers the breadth-first search,
// which finds the quickest win. In a game too large for that, any move that keeps the outcome
// will do, unless play can come back: a winner might then go round for ever.
func (q *query) moveInLargeGame(x *question) (verdict, error) {
	// Search breadth first, within moveLimit and a part of the memory.
	x.saveMemory = !q.noDepthFirst
	v, err := q.settle(x, graph.MaxNodes)
	tooLarge := errors.Is(err, errExhausted) || job.OverBudget(err)
	if q.noDepthFirst || !tooLarge {
		return v, err
	}

	// If play can come back, go on with all the memory.
	x.saveMemory = false
	var outOfMemory error
	if !job.OverBudget(err) && x.search.returnsToStart() {
		v, err := q.settle(x, graph.MaxNodes)
		if !job.OverBudget(err) {
			return v, err
		}
		outOfMemory = err
	}

	// Search depth first, and if that gives up, breadth first with all the memory after all.
	x.search = nil // which frees its memory
	v, err = q.moveByDepthFirst(x)
	if v.outcome != solve.Unknown || err != nil {
		v.unproved = true
		return v, err
	}
	if outOfMemory != nil {
		return v, outOfMemory
	}
	return q.settle(x, graph.MaxNodes)
}

// moveInLargeSum settles a question about a partizan sum whose parts are not quick to value.
// If they end, the depth-first search picks the move that their values would, and is far
// quicker. If it does not answer, the error is that of the limit.
func (q *query) moveInLargeSum(x *question) (verdict, error) {
	v, err := q.byTheoryWithin(x, graph.Limit{Positions: quickLimit.Positions, Work: moveLimit.Work})
	if !overLimit(err) || !canonicalForms.applies(x) || !q.seemsToEnd(x.game) {
		return v, err
	}
	searched, searchErr := q.moveByDepthFirst(x)
	if searched.outcome != solve.Unknown || searchErr != nil {
		return searched, searchErr
	}
	return v, err
}

// seemsToEnd reports whether each part of g is known to end, or shows no cycle near its start.
func (q *query) seemsToEnd(g game.Game) bool {
	for leaf := range game.Leaves(g) {
		if isEnding(leaf) || isShortValue(leaf) {
			continue
		}
		if !hasWholeOptions(leaf) {
			return false
		}
		loopy, err := q.hasNearCycle(leaf.(game.Ruled))
		if loopy || err != nil {
			return false
		}
	}
	return true
}
