package parity

import (
	"context"
	"math"
	"slices"

	"hypergame/games/fixpoint"
	"hypergame/games/graph"
	"hypergame/games/job"
)

// Solve solves a game. It starts with Zielonka's algorithm, which is close to linear
// on most games. If that takes long, tangle learning takes turns with it until either
// has finished. Both are exponential at worst, but mostly on different games.
func Solve(ctx context.Context, g *Game) (*Solution, error) {
	return solve(ctx, g, usual)
}

// A schedule says after how much work Zielonka's algorithm gets each kind of help,
// which would cost more than the whole of an easy game. It counts passes over the
// game, and not time, so that a game always gets the same strategies.
type schedule struct {
	whole int64 // until it starts again by strong components
	alone int64 // until tangle learning joins in
}

// usual leaves all but a few random games in a thousand to Zielonka's algorithm alone.
var usual = schedule{whole: 16, alone: 128}

func solve(ctx context.Context, g *Game, s schedule) (*Solution, error) {
	if err := g.Check(); err != nil {
		return nil, err
	}
	into, err := g.moves().Reverse(ctx)
	if err != nil {
		return nil, err
	}
	meter := job.Start(ctx, "solving", "moves")
	a, err := newArena(ctx, g, into, meter)
	if err != nil {
		return nil, err
	}
	a, err = s.run(&zielonka{arena: a, ctx: ctx})
	if err != nil {
		return nil, meter.Explain(err)
	}
	return a.solution(), nil
}

// run returns the arena of the algorithm that finishes first.
func (s schedule) run(z *zielonka) (*arena, error) {
	pass := int64(z.Graph.Len() + len(z.moves.To))
	if err := z.start(); err != nil {
		return nil, err
	}
	if solved, err := z.run(s.whole * pass); solved || err != nil {
		return z.arena, err
	}
	z.split = true
	if err := z.start(); err != nil {
		return nil, err
	}
	if solved, err := z.run(s.alone * pass); solved || err != nil {
		return z.arena, err
	}
	a, err := takeTurns(z)
	if !job.OverBudget(err) {
		return a, err
	}
	// Tangles pile up, whereas Zielonka's algorithm needs only linear memory.
	if err := z.start(); err != nil {
		return nil, err
	}
	_, err = z.run(math.MaxInt64)
	return z.arena, err
}

// takeTurns gives tangle learning as much work as z does from now on, and returns the
// arena of the one that finishes first.
func takeTurns(z *zielonka) (*arena, error) {
	a, err := newArena(z.ctx, z.Game, z.into, z.meter)
	if err != nil {
		return nil, err
	}
	l, err := newTangleLearner(z.ctx, a)
	if err != nil {
		return nil, err
	}
	headStart := z.work
	for {
		if solved, err := l.run(z.work - headStart); solved || err != nil {
			return l.arena, err
		}
		if solved, err := z.run(l.work + headStart); solved || err != nil {
			return z.arena, err
		}
	}
}

// solution returns what an arena has decided, which must be everything.
func (a *arena) solution() *Solution {
	s := &Solution{game: a.Game, winner: make([]graph.Player, a.Graph.Len()), move: a.spare}
	for v := range graph.Node(a.Graph.Len()) {
		s.winner[v] = graph.Player(a.won[Odd].Bit(v))
		s.move[v] = graph.NoNode
	}
	for player, decisions := range a.decisions {
		for _, d := range decisions {
			if a.odds.Bit(d.node) == uint64(player) {
				s.move[d.node] = d.move
			}
		}
	}
	s.regions[Even] = fixpoint.Of(a.Graph, slices.AppendSeq(a.pending[:0], a.won[Even].All())...)
	s.regions[Odd] = s.regions[Even].Not()
	return s
}
