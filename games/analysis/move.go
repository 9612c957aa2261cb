package analysis

import (
	"context"
	"math/big"
	"slices"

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

// line is [Analyzer.Line].
func (q *query) line(g game.Game, play Play, moves int) (line []game.Game, unproved bool, err error) {
	if play.Parity != nil {
		v, err := q.decideEndless(&question{game: g, play: play, moves: moves}, graph.MaxNodes)
		if err != nil || v.theorem == &parityCondition {
			return v.line, false, err
		}
		play.Parity = nil // the game is decided in finitely many moves
	}
	c := moveChooser{
		query: &query{
			cache:         q.cache,
			ctx:           q.ctx,
			limit:         moveLimit,
			forMove:       true,
			noDepthFirst:  q.noDepthFirst,
			privateStores: q.privateStores,
		},
		moves: moves,
	}
	line, err = follow(q.ctx, g, play, moves, c.choose)
	if c.mustEnd && err == nil && len(line) <= moves && endsInRepeat(line) {
		// The first move that keeps a win has gone round a cycle. Depths rule that out.
		again := *q
		again.noDepthFirst = true
		return again.line(g, play, moves)
	}
	return line, c.unproved, err
}

// endsInRepeat reports whether the last game of a line also comes earlier in it.
func endsInRepeat(line []game.Game) bool {
	last := line[len(line)-1].Key()
	return slices.ContainsFunc(line[:len(line)-1], func(g game.Game) bool { return g.Key() == last })
}

// A moveChooser gives the moves of one line, one after another.
type moveChooser struct {
	*query
	moves int // the most that are wanted

	ahead    []game.Game // the rest of a line that a search has found
	unproved bool        // whether better play than some move may exist
	mustEnd  bool        // whether a depth-first search has found that the game is no draw
}

// choose returns the move from g, or nil if there is none.
func (c *moveChooser) choose(g game.Game, play Play) (game.Game, error) {
	if len(c.ahead) == 0 {
		if err := c.lookAhead(g, play); err != nil || len(c.ahead) == 0 {
			return nil, err
		}
	}
	next := c.ahead[0]
	c.ahead = c.ahead[1:]
	return next, nil
}

// lookAhead puts the moves from g in ahead: one if a theorem finds it, and more if a search does.
func (c *moveChooser) lookAhead(g game.Game, play Play) error {
	negative, isNegative := g.(game.Negative)
	if isNegative { // the opponent's game, which more theorems apply to
		g = negative.Of
		play = play.Next()
	}
	v, err := c.settleMove(newQuestion(g, play, c.moves))
	if err != nil {
		return err
	}
	if v.move != nil {
		next, err := v.move()
		if err != nil {
			return err
		}
		if next != nil {
			v.line = []game.Game{next}
		}
	}
	if len(v.line) == 0 {
		return nil
	}
	for _, next := range v.line {
		if isNegative {
			next = game.Neg(next)
		}
		c.ahead = append(c.ahead, next)
	}
	c.unproved = c.unproved || v.unproved
	c.mustEnd = c.mustEnd || v.theorem == &depthFirst && v.outcome != solve.Draw
	return nil
}

// follow returns the line from g that choose makes. It stops after so many moves, at a game
// with no move, or at one that it has met before with the same player to move.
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
		g, err = choose(g, play)
		if err == nil {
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
func (q *query) anyOption(g game.Game, player graph.Player) (game.Game, error) {
	for at := range places(g) {
		option, err := q.anyOptionOfPart(at.game, player)
		if err != nil {
			return nil, err
		}
		if q.ctx.Err() != nil {
			return nil, context.Cause(q.ctx)
		}
		if option != nil {
			return at.move(option), nil
		}
	}
	return nil, nil
}

func (q *query) anyOptionOfPart(g game.Game, player graph.Player) (game.Game, error) {
	if h, ok := classify(g).(heap); ok {
		return h.optionWorth(q, big.NewInt(-1))
	}
	options, err := g.Options(q.ctx, player)
	if len(options) == 0 {
		return nil, err
	}
	return options[0], err
}
