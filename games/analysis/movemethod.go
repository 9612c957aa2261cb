package analysis

import (
	"context"
	"errors"

	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/solve"
)

// This file picks the method that chooses a move.

// moveLimit is how far a move is worked out before an easier one will do.
//
// A theorem and a search may choose differently, so which of them answers must not
// depend on what is cached. A fold whose work is within this limit holds only what a
// fresh one would reach within it too. So while that is so the theorem answers, and
// otherwise everything is done again without caches.
var moveLimit = graph.Limit{Positions: 1_000_000, Work: 16_000_000}

// quickLimit is how far theory goes before a game is suspected of being infinite.
var quickLimit = graph.Limit{Positions: 1 << 14, Work: 1 << 18}

// quickSteps is how many steps the calculator gets before the values are suspected of being huge.
const quickSteps = 1 << 17

// nearLimit bounds the positions of a search for an end that is near.
const nearLimit = 1 << 10

// settleMove settles a question that wants a move. It tries, in this order:
//
//  1. the theorems, within quickLimit;
//  2. a small breadth-first search, in case the end is near;
//  3. a depth-first search, for a partizan sum that seems to end;
//  4. the theorems within moveLimit, first with the caches and then without;
//  5. the searches, without a limit.
//
// It may replace q by a query without caches. What follows in a line needs no more than x did,
// so it also lifts q's limit.
func (q *query) settleMove(x *question) (verdict, error) {
	if err := game.Check(x.game); err != nil {
		return verdict{}, err
	}
	if hasLargeBoard(x.game) { // all plays end, so any winning move will do
		return q.moveByOutcomes(x)
	}
	v, err := q.byTheoryWithin(x, quickLimit)
	if overLimit(err) {
		if v, ok := q.byNearEnd(x); ok {
			return v, nil
		}
		if !q.noDepthFirst {
			v, err = q.moveInLargeSum(x)
		}
	}
	if overLimit(err) {
		v, err = q.byTheory(x)
	}
	if overLimit(err) {
		*q = *q.withoutCaches()
		v, err = q.byTheory(x)
	}
	if v.theorem != &depthFirst {
		q.limit = unlimited
	}
	if err == nil && v.outcome != solve.Unknown || q.ctx.Err() != nil {
		return v, context.Cause(q.ctx)
	}
	if err != nil { // a search may not need the position at which the theorem failed
		*q = *q.withoutCaches()
	}
	return q.moveInLargeGame(x)
}

// byTheoryWithin is [query.byTheory] under a lower limit, unless q's limit has been lifted.
func (q *query) byTheoryWithin(x *question, limit graph.Limit) (verdict, error) {
	if outer := q.limit; outer != unlimited {
		q.limit = limit
		defer q.calculator.Allow(quickSteps)()
		defer func() { q.limit = outer }()
	}
	return q.byTheory(x)
}

// byNearEnd settles x by a small search, if the theorems are not quick even without caches. A
// win counts only if the search sees every play of that length. It will then do so after the
// next two moves as well, so a theorem cannot take over and undo the progress.
func (q *query) byNearEnd(x *question) (verdict, bool) {
	s := q.withoutCaches().newBreadthFirst(x.game, x)
	s.allow(16 * nearLimit)
	start, err := s.position(q.ctx, x.game, x.play.First)
	if err != nil {
		return verdict{}, false
	}
	for n := firstLimit; n <= nearLimit; n *= 4 {
		proof, err := prove(q.ctx, s.explorer, start, n, x.play.Misere)
		if err != nil {
			break
		}
		depth, proved := proof.Depth(0)
		if !proved || !seesAll(proof, depth) {
			continue
		}
		v, final, err := s.follow(q.ctx, x, proof)
		if final && err == nil {
			_, err := q.withoutCaches().byTheoryWithin(newQuestion(x.game, x.play, x.moves), quickLimit)
			return v, overLimit(err) && !errors.Is(err, conway.ErrOutOfSteps)
		}
	}
	return verdict{}, false
}

// seesAll reports whether a search knows the options of all positions within so many moves.
func seesAll(proof *solve.Partial, moves int) bool {
	v, end := graph.Node(0), graph.Node(1) // the nodes at one distance, which are numbered breadth first
	for range moves + 1 {
		if int(end) > proof.Known() {
			return false
		}
		for last := end; v < last; v++ {
			for _, w := range proof.Graph().Relation(graph.Left).From(v) {
				end = max(end, w+1)
			}
		}
	}
	return true
}
