package analysis

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"
	"slices"

	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/solve"
)

// BestMove returns an option of g for the player to move, or nil if there is none.
// It is the first move of [Analyzer.Line].
func (a *Analyzer) BestMove(ctx context.Context, g game.Game, play Play) (game.Game, error) {
	return askHinted(ctx, a, g, play.needs(g), func(q *query) (game.Game, error) { return q.bestMove(g, play) })
}

// Playout returns the whole of [Analyzer.Line].
func (a *Analyzer) Playout(ctx context.Context, g game.Game, play Play) ([]game.Game, error) {
	line, _, err := a.Line(ctx, g, play, math.MaxInt)
	return line, err
}

// Line returns the games along a line of best play of at most so many moves, from
// g on. A drawn line ends with the first game that it has met before with the same
// player to move.
//
// Every move keeps the outcome. One that a theorem finds also makes progress, so
// that a won game is won in finitely many moves. One that a search finds is the
// first of the quickest wins, the draws or the slowest losses, as far as a million
// positions can prove that. Where they cannot, it is any that keeps the outcome, and
// unproved is true.
func (a *Analyzer) Line(ctx context.Context, g game.Game, play Play, moves int) (line []game.Game, unproved bool, err error) {
	line, err = askHinted(ctx, a, g, play.needs(g), func(q *query) (line []game.Game, err error) {
		line, unproved, err = q.line(g, play, moves)
		return line, err
	})
	return line, unproved, err
}

func (q *query) bestMove(g game.Game, play Play) (game.Game, error) {
	line, _, err := q.line(g, play, 1)
	if len(line) < 2 {
		return nil, err
	}
	return line[1], nil
}

// moveLimit is how far a move is worked out before an easier one will do.
//
// A theorem and a search may choose differently, so which of them answers must not
// depend on what is remembered. A fold whose work is within this limit holds only
// what a fresh one would reach within it too. So while that is so the theorem
// answers, and otherwise everything is done afresh.
var moveLimit = graph.Limit{Positions: 1_000_000, Work: 16_000_000}

func (q *query) line(g game.Game, play Play, moves int) (line []game.Game, unproved bool, err error) {
	if play.Parity != nil {
		if v, err := q.decideEndless(&question{game: g, play: play, moves: moves}, graph.MaxNodes); err != nil || v.theorem == &parityCondition {
			return v.line, false, err
		}
		play.Parity = nil
	}
	outer := q
	q = &query{cache: q.cache, ctx: q.ctx, limit: moveLimit, forMove: true, listing: q.listing, private: q.private}
	var ahead []game.Game
	var decisive bool // whether a depth-first search has found that the line must end
	line, err = follow(q.ctx, g, play, moves, func(g game.Game, play Play) (next game.Game, err error) {
		sign := func(g game.Game) game.Game { return g }
		if negative, ok := g.(game.Negative); ok {
			g = negative.Of
			play = play.Next()
			sign = game.Neg
		}
		if len(ahead) == 0 {
			v, err := q.settleMove(newQuestion(g, play, moves))
			if err == nil && v.move != nil {
				next, err = v.move()
				if next != nil {
					v.line = []game.Game{next}
				}
			}
			if len(v.line) == 0 || err != nil {
				return nil, err
			}
			for _, g := range v.line {
				ahead = append(ahead, sign(g))
			}
			unproved = unproved || v.unproved
			decisive = decisive || v.theorem == &depthFirst && v.outcome != solve.Draw
		}
		next, ahead = ahead[0], ahead[1:]
		return next, nil
	})
	if decisive && err == nil && len(line) <= moves {
		// The first move that keeps a win may go round a cycle. Depths rule that out.
		last := line[len(line)-1]
		if slices.ContainsFunc(line[:len(line)-1], func(g game.Game) bool { return g.Key() == last.Key() }) {
			again := *outer
			again.listing = true
			return again.line(g, play, moves)
		}
	}
	return line, unproved, err
}

// settleMove settles x by theory within q's limit if it can, and may start q afresh.
// What follows in a line needs no more than x did, so it then lifts the limit.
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
		if !q.listing {
			v, err = q.moveInLargeSum(x)
		}
	}
	if overLimit(err) {
		v, err = q.byTheory(x)
	}
	if overLimit(err) {
		*q = *q.afresh()
		v, err = q.byTheory(x)
	}
	if v.theorem != &depthFirst {
		q.limit = unlimited
	}
	if err == nil && v.outcome != solve.Unknown || q.ctx.Err() != nil {
		return v, context.Cause(q.ctx)
	}
	if err != nil { // which a search may not meet
		*q = *q.afresh()
	}
	return q.moveInLargeGame(x)
}

// quickLimit is how far theory goes before a game is suspected of being infinite.
var quickLimit = graph.Limit{Positions: 1 << 14, Work: 1 << 18}

// quickSteps is how far it goes before the values are suspected of being huge.
const quickSteps = 1 << 17

// byTheoryWithin lowers q's limit for one try, unless that has been lifted.
func (q *query) byTheoryWithin(x *question, limit graph.Limit) (verdict, error) {
	if outer := q.limit; outer != unlimited {
		q.limit = limit
		defer q.calculator.Allow(quickSteps)()
		defer func() { q.limit = outer }()
	}
	return q.byTheory(x)
}

// nearLimit bounds the positions of a search for an end that is near.
const nearLimit = 1 << 10

// byNearEnd settles x by a small search, if even a fresh theory is not quick. A win
// counts only if the search sees every play of that length. It will then do so after
// the next two moves as well, so theory cannot take over and undo the progress.
func (q *query) byNearEnd(x *question) (verdict, bool) {
	fresh := q.afresh()
	s := fresh.newSearch(x.game, x)
	s.allow(16 * nearLimit)
	start, err := s.position(q.ctx, x.game, x.play.First)
	for n := firstLimit; err == nil && n <= nearLimit; n *= 4 {
		var proof *solve.Partial
		if proof, err = prove(q.ctx, s.explorer, start, n, x.play.Misere); err != nil {
			break
		}
		if depth, proved := proof.Depth(0); !proved || !seesAll(proof, depth) {
			continue
		}
		if v, final, err := s.follow(q.ctx, x, proof); final && err == nil {
			_, err = q.afresh().byTheoryWithin(newQuestion(x.game, x.play, x.moves), quickLimit)
			return v, overLimit(err) && !errors.Is(err, conway.ErrOutOfSteps)
		}
	}
	return verdict{}, false
}

// seesAll reports whether a search knows the options of all positions within so many moves.
func seesAll(proof *solve.Partial, moves int) bool {
	v, end := graph.Node(0), graph.Node(1) // of those at one distance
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

// follow returns the line that a choice of moves makes.
func follow(ctx context.Context, g game.Game, play Play, moves int, choose func(game.Game, Play) (game.Game, error)) (line []game.Game, err error) {
	type turn struct {
		key    string
		toMove graph.Player
	}
	met := map[turn]bool{}
	impartial := g.Impartial() && play.Parity == nil
	meter := job.Start(ctx, "playing", "moves")
	for ; g != nil; play = play.Next() {
		line = append(line, g)
		if len(line) > moves {
			break
		}
		now := turn{key: g.Key()}
		if !impartial {
			now.toMove = play.First
		}
		if met[now] {
			break
		}
		met[now] = true
		if g, err = choose(g, play); err == nil {
			err = meter.Step(1)
		}
		if err != nil {
			return nil, meter.Explain(err)
		}
	}
	return line, nil
}

// lost returns the verdict that x is lost, where any move will do.
func (q *query) lost(x *question) verdict {
	return verdict{outcome: solve.Lose, move: func() (game.Game, error) { return q.anyOption(x.game, x.play.First) }}
}

// anyOption returns some option of g, or nil, without listing those of a sum or a
// huge heap.
func (q *query) anyOption(g game.Game, player graph.Player) (option game.Game, err error) {
	for at := range places(g) {
		var options []game.Game
		if h, ok := classify(at.game).(heap); ok {
			option, err = h.optionWorth(q, big.NewInt(-1))
		} else if options, err = at.game.Options(q.ctx, player); len(options) > 0 {
			option = options[0]
		}
		if err = cmp.Or(err, context.Cause(q.ctx)); err != nil {
			return nil, err
		}
		if option != nil {
			return at.move(option), nil
		}
	}
	return nil, nil
}
