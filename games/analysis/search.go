package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/solve"
)

var searching = theorem{
	name:    "search",
	source:  backhouseMichaelis + ", section 3",
	applies: func(*question) bool { return true },
	settle:  (*query).bySearch,
}

// A breadthFirst search explores alternating play from one game, ever further.
type breadthFirst struct {
	arena
	game     game.Game
	explorer *graph.Explorer
	size     int          // of its next step
	known    *proofs      // nil if it is not to use them
	latest   *graph.Graph // what its last step has seen
}

func (q *query) newSearch(g game.Game, x *question) *breadthFirst {
	s := &breadthFirst{game: g, size: firstLimit}
	shared := q.private == nil && x.moves == 0
	if shared {
		s.arena = arenaOf(g, &q.terms)
		s.known = kept[proofs](q, s.store, proofsKey{x.play.Misere})
	} else { // the numbers of terms set the order of the search
		s.arena = arenaOf(g, new(terms))
	}
	s.explorer, _ = s.rules.(*graph.Explorer)
	if s.explorer == nil {
		s.explorer = graph.NewExplorer(s.rules)
	}
	return s
}

func (q *query) bySearch(x *question) (v verdict, err error) {
	if x.search == nil {
		x.search = q.newSearch(x.game, x)
	}
	s := x.search
	// Theory is the likelier to succeed, and one position of a sum can have countless
	// options. So until it is ruled out, the search gets only as much work.
	s.allow(math.Inf(1))
	if x.rivals {
		s.allow(16 * float64(x.round))
	}
	start, err := s.position(q.ctx, s.game, x.play.First)
	for ; err == nil && v.outcome == solve.Unknown && s.size <= x.round; s.size *= 4 {
		if v, err = q.step(x, start, min(s.size, q.limit.Positions)); errors.Is(err, errLaborious) {
			return verdict{}, nil
		}
	}
	return v, err
}

// hasMet reports whether s has met more than so many positions.
func (s *breadthFirst) hasMet(positions int) bool {
	return s.latest != nil && s.latest.Len() > positions
}

// returnsToStart reports whether s has seen a play come back to its game.
func (s *breadthFirst) returnsToStart() bool {
	moves := s.latest.Relation(graph.Left)
	return slices.Contains(moves.To[len(moves.From(0)):], 0)
}

func (s *breadthFirst) allow(work float64) {
	if s.sums != nil {
		s.sums.allowed = work
	}
}

// step looks at the options of n positions, unless what is known already will do.
func (q *query) step(x *question, start graph.Position, n int) (v verdict, err error) {
	s := x.search
	if s.known != nil {
		v.outcome, err = s.known.extend(q.ctx, s.explorer, start, n, x.play.Misere)
	} else if x.moves > 0 && q.private == nil && !x.rivals {
		v, err = q.byDepths(x, n)
	}
	// Those may go where a search would not, so their errors are left for it to meet.
	if err == nil && v.outcome != solve.Unknown || q.ctx.Err() != nil {
		return v, context.Cause(q.ctx)
	}
	proof, err := prove(q.ctx, s.explorer, start, n, x.play.Misere)
	if err != nil {
		return verdict{}, err
	}
	s.latest = proof.Graph()
	v = (verdict{outcome: proof.Outcome(0), explored: proof.Known()})
	switch {
	case v.outcome == solve.Unknown:
	case x.moves > 0:
		return q.byBestPlay(x, proof, n)
	case s.known != nil:
		s.known.latest = proof
	}
	return v, nil
}

func prove(ctx context.Context, e *graph.Explorer, start graph.Position, n int, misere bool) (*solve.Partial, error) {
	part, err := e.Search(ctx, []graph.Position{start}, n)
	if err != nil {
		return nil, err
	}
	return solve.Part(ctx, part, n, misere)
}

// byDepths settles x by the fold of depths, if that needs at most n more positions.
// Within [moveLimit] a search would see the whole game too, and choose alike.
func (q *query) byDepths(x *question, n int) (verdict, error) {
	inner := *q
	inner.limit = graph.Limit{Positions: n, Work: moveLimit.Work}
	m := inner.measuring(x.game, remoteness(x.play.Misere))
	depth, err := m.of(x.game, x.play.First)
	return verdict{outcome: outcomeAtDepth(depth, x.play.Misere), move: func() (game.Game, error) {
		return m.option(x.game, x.play.First, max(depth-1, endless))
	}}, err
}

// byBestPlay searches on from a proof of the outcome, until no more positions can
// change the line of play, or it cannot go further.
func (q *query) byBestPlay(x *question, proof *solve.Partial, n int) (verdict, error) {
	s := x.search
	for s.allow(math.Inf(1)); ; {
		v, final, err := s.follow(q.ctx, x, proof)
		if final || err != nil || n >= moveLimit.Positions || proof.Graph().MoveCount() >= moveLimit.Work {
			return v, err
		}
		n = min(4*n, moveLimit.Positions)
		further, err := prove(q.ctx, s.explorer, proof.Graph().Position(0), n, x.play.Misere)
		if err != nil {
			return v, context.Cause(q.ctx)
		}
		proof = further
	}
}

// follow returns the best line in a proof, and whether that is final.
func (s *breadthFirst) follow(ctx context.Context, x *question, proof *solve.Partial) (v verdict, final bool, err error) {
	part := proof.Graph()
	at := graph.Node(0)
	v.outcome = proof.Outcome(0)
	final = true
	line, err := follow(ctx, s.game, x.play, x.moves, func(g game.Game, play Play) (game.Game, error) {
		nodeAt := map[graph.Position]graph.Node{}
		key := graph.Position.Plain // the proof may have met another spelling first
		if part.Exact() {
			key = func(p graph.Position) graph.Position { return p }
		}
		for _, w := range part.Relation(graph.Left).From(at) {
			nodeAt[key(part.Position(w))] = w
		}
		options, err := g.Options(ctx, play.First)
		nodes := make([]graph.Node, len(options))
		for i, option := range options {
			p, err := s.position(ctx, option, play.First.Opponent())
			var ok bool
			if nodes[i], ok = nodeAt[key(p)]; !ok {
				return nil, cmp.Or(err, fmt.Errorf("the options of %s have changed", game.Brief(g, 60)))
			}
		}
		i, best, first := proof.Best(at, nodes)
		if i < 0 {
			return nil, err
		}
		at = nodes[i]
		v.unproved = v.unproved || !best
		final = final && first
		return options[i], nil
	})
	if err == nil {
		v.line = line[1:]
	}
	return v, final, err
}
