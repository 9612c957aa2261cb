package hyper

import (
	"context"

	"hypergame/games/graph"
	"hypergame/games/internal/attractor"
	"hypergame/games/internal/bitset"
	"hypergame/games/job"
)

// A buchiGame is a difference in which Left needs endlessly many moves in one
// part. Those are the accepting moves, and the others are idle.
//
// It is solved by the classical algorithm: what lies outside Left's attractor of
// the accepting moves is a trap, Right's attractor of that is lost, and so on in
// the rest. But a new trap can hold only states that reach a newly lost one by
// idle moves and one more, so only those candidates are looked at again.
type buchiGame struct {
	meter       *job.Meter
	moves, into [2]graph.Relation // by part; into is reversed
	leftToMove  bitset.Set
	idle        int // the part

	lost, accepting *attractor.Attractor // Right's and Left's
	candidates      []graph.Node
	isCandidate     bitset.Set
}

// leftSurvives reports whether Left wins the Büchi games for both parts of a
// [difference], from node 0.
func leftSurvives(ctx context.Context, meter *job.Meter, arena *graph.Graph) (survives bool, err error) {
	b := buchiGame{meter: meter, leftToMove: bitset.New(arena.Len())}
	for v := range graph.Node(arena.Len()) {
		if stateOf(arena.Position(v)).mover == graph.Left {
			b.leftToMove.Add(v)
		}
		if err := meter.Add(1); err != nil {
			return false, err
		}
	}
	b.moves = [2]graph.Relation{arena.Relation(0), arena.Relation(1)}
	for part, moves := range b.moves {
		if b.into[part], err = moves.Reverse(ctx); err != nil {
			return false, err
		}
	}
	survives, err = b.solve(ctx, 1)
	if !survives || err != nil {
		return false, err
	}
	return b.solve(ctx, 0)
}

// solve reports whether Left wins from node 0, if the moves in one part are idle.
func (b *buchiGame) solve(ctx context.Context, idle int) (survives bool, err error) {
	n := b.moves[0].Len()
	if err := job.Reserve(ctx, n, 4+2*attractor.NodeSize); err != nil {
		return false, err
	}
	b.idle = idle
	b.lost = attractor.New(b.into[:]...)
	b.accepting = attractor.New(b.into[idle])
	b.candidates = make([]graph.Node, 0, n)
	b.isCandidate = bitset.New(n)
	for v := range graph.Node(n) {
		if b.leftToMove.Has(v) {
			b.lost.Await(v, len(b.moves[0].From(v))+len(b.moves[1].From(v)))
		} else {
			b.lost.Await(v, 1)
		}
	}
	if _, err := b.lost.Grow(b.meter); err != nil {
		return false, err
	}
	for v := range graph.Node(n) {
		b.addCandidate(v)
	}
	for len(b.candidates) > 0 && b.lost.Missing(0) > 0 {
		if err := b.findTrap(); err != nil {
			return false, err
		}
		if err := b.removeTrap(); err != nil {
			return false, err
		}
	}
	return b.lost.Missing(0) > 0, nil
}

func (b *buchiGame) addCandidate(v graph.Node) {
	if !b.isCandidate.Has(v) && b.lost.Missing(v) > 0 {
		b.isCandidate.Add(v)
		b.candidates = append(b.candidates, v)
	}
}

// findTrap attracts the candidates from which Left can force an accepting move,
// or a move to a state that is neither a candidate nor lost.
func (b *buchiGame) findTrap() error {
	for _, v := range b.candidates {
		idle := b.moves[b.idle].From(v)
		inside := 0
		for _, w := range idle {
			inside += int(b.isCandidate.Bit(w))
		}
		switch {
		case !b.leftToMove.Has(v):
			b.accepting.Await(v, inside)
		case b.lost.Missing(v) > inside:
			b.accepting.Await(v, 0)
		default:
			b.accepting.Await(v, 1)
		}
		if err := b.meter.Add(len(idle) + 1); err != nil {
			return err
		}
	}
	_, err := b.accepting.Grow(b.meter)
	return err
}

// removeTrap gives Right the other candidates and his attractor of them, and
// lists the next candidates.
func (b *buchiGame) removeTrap() error {
	for _, v := range b.candidates {
		b.isCandidate.Remove(v)
		if b.accepting.Missing(v) > 0 {
			b.accepting.Drop(v)
			b.lost.Await(v, 0)
		}
	}
	b.candidates = b.candidates[:0]
	lost, err := b.lost.Grow(b.meter)
	if err != nil {
		return err
	}
	for _, v := range lost {
		if err := b.addParents(v, b.into[:]...); err != nil {
			return err
		}
	}
	for i := 0; i < len(b.candidates); i++ { // which grow meanwhile
		if err := b.addParents(b.candidates[i], b.into[b.idle]); err != nil {
			return err
		}
	}
	return nil
}

// addParents makes candidates of the nodes with a move to w in some reversed relations.
func (b *buchiGame) addParents(w graph.Node, into ...graph.Relation) error {
	count := 1
	for _, r := range into {
		for _, v := range r.From(w) {
			b.addCandidate(v)
			count++
		}
	}
	return b.meter.Add(count)
}
