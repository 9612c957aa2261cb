package analysis

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/solve"
)

// A finite part of a game proves its outcome, if that is the same whatever lies beyond: see
// [solve.Part]. Each step looks at four times as many positions, so all the steps together
// take time linear in the last.
var searching = theorem{
	name:    "search",
	source:  backhouseMichaelis + ", section 3",
	applies: func(*question) bool { return true },
	settle:  (*query).bySearch,
}

// A breadthFirst search explores alternating play from one game, ever further.
type breadthFirst struct {
	searchSpace
	game     game.Game
	explorer *graph.Explorer
	size     int          // how many positions its next step looks at
	known    *proofs      // of earlier searches; nil if it is not to use them
	latest   *graph.Graph // what its last step has seen
}

// newBreadthFirst returns a search that answers x by way of g, which is x's game or an equal one.
func (q *query) newBreadthFirst(g game.Game, x *question) *breadthFirst {
	s := &breadthFirst{game: g, size: firstLimit}
	shared := q.privateStores == nil && x.moves == 0
	if shared {
		s.searchSpace = searchSpaceOf(g, &q.terms)
		s.known = cached[proofs](q, s.store, proofsKey{x.play.Misere})
	} else { // the numbers of terms set the order of the search, so it must number them itself
		s.searchSpace = searchSpaceOf(g, new(terms))
	}
	s.explorer, _ = s.rules.(*graph.Explorer)
	if s.explorer == nil {
		s.explorer = graph.NewExplorer(s.rules)
	}
	return s
}

// bySearch takes the steps of x's search that fit in the round.
func (q *query) bySearch(x *question) (v verdict, err error) {
	if x.search == nil {
		x.search = q.newBreadthFirst(x.game, x)
	}
	s := x.search
	// A theorem is the likelier to succeed, and one position of a sum can have countless
	// options. So until the theorems are ruled out, the search gets only as much work as they do.
	s.allow(math.Inf(1))
	if x.theoryPending {
		s.allow(16 * float64(x.round))
	}
	start, err := s.position(q.ctx, s.game, x.play.First)
	for err == nil && v.outcome == solve.Unknown && s.size <= x.round {
		v, err = q.step(x, start, min(s.size, q.limit.Positions))
		if errors.Is(err, errTooMuchWork) { // the next round takes the same step again
			return verdict{}, nil
		}
		s.size *= 4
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

// allow limits the total work of listing the options of sums.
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
	} else if x.moves > 0 && q.privateStores == nil && !x.theoryPending {
		v, err = q.byDepths(x, n)
	}
	// Those shortcuts may ask about positions that the search would not, so their errors are ignored.
	if err == nil && v.outcome != solve.Unknown || q.ctx.Err() != nil {
		return v, context.Cause(q.ctx)
	}
	proof, err := prove(q.ctx, s.explorer, start, n, x.play.Misere)
	if err != nil {
		return verdict{}, err
	}
	s.latest = proof.Graph()
	v = verdict{outcome: proof.Outcome(0), explored: proof.Known()}
	switch {
	case v.outcome == solve.Unknown:
	case x.moves > 0:
		return q.byBestPlay(x, proof, n)
	case s.known != nil:
		s.known.latest = proof
	}
	return v, nil
}

// prove solves the first n positions that start leads to, as far as they settle anything.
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
	move := func() (game.Game, error) { return m.option(x.game, x.play.First, max(depth-1, endless)) }
	return verdict{outcome: outcomeAtDepth(depth, x.play.Misere), move: move}, err
}

// byBestPlay searches on from a proof of the outcome, until no more positions can
// change the line of play, or it cannot go further.
func (q *query) byBestPlay(x *question, proof *solve.Partial, n int) (verdict, error) {
	s := x.search
	s.allow(math.Inf(1))
	for {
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

// follow returns the best line in a proof, and whether that is final: whether no further
// search could change it.
func (s *breadthFirst) follow(ctx context.Context, x *question, proof *solve.Partial) (v verdict, final bool, err error) {
	at := graph.Node(0)
	v.outcome = proof.Outcome(0)
	final = true
	line, err := follow(ctx, s.game, x.play, x.moves, func(g game.Game, play Play) (game.Game, error) {
		options, err := g.Options(ctx, play.First)
		if err != nil {
			return nil, err
		}
		nodes, err := s.nodesOf(ctx, proof.Graph(), at, g, options, play.First.Opponent())
		if err != nil {
			return nil, err
		}
		i, best, first := proof.Best(at, nodes)
		if i < 0 {
			return nil, nil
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

// nodesOf returns the node in seen of each option of g, whose own node is at.
func (s *breadthFirst) nodesOf(
	ctx context.Context, seen *graph.Graph, at graph.Node, g game.Game, options []game.Game, toMove graph.Player,
) ([]graph.Node, error) {
	key := graph.Position.Plain // the search may have met another spelling first
	if seen.Exact() {
		key = func(p graph.Position) graph.Position { return p }
	}
	nodeAt := map[graph.Position]graph.Node{}
	for _, w := range seen.Relation(graph.Left).From(at) {
		nodeAt[key(seen.Position(w))] = w
	}
	nodes := make([]graph.Node, len(options))
	for i, option := range options {
		p, err := s.position(ctx, option, toMove)
		if err != nil {
			return nil, err
		}
		node, ok := nodeAt[key(p)]
		if !ok {
			return nil, fmt.Errorf("the options of %s have changed", game.Brief(g, 60))
		}
		nodes[i] = node
	}
	return nodes, nil
}
