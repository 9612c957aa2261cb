package box

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/job"
)

// This file checks the unmoves that [backward] trusts.
//
// Each visit compares a node's mark with its options, which costs nothing more. That finds an
// unmove whose lack would change an outcome. But a won node is never visited, so samples of
// those are audited, for as long as a [job.Allowance] lasts. A node that fails is only a
// suspect: the unmoves are refused once a move has been found on which they and the rules differ.

// A hintError shows a move that the rules have and the unmoves lack, or the other way round.
type hintError struct {
	from, to graph.Position
	mover    string // "" in an impartial game
	lacking  bool
}

func (e *hintError) Error() string {
	has := "there is"
	if e.mover != "" {
		has = e.mover + " has"
	}
	if e.lacking {
		return fmt.Sprintf("the hint unmoves is wrong: %s a move from %v to %v, but the unmoves of %[3]v lack %[2]v", has, e.from, e.to)
	}
	return fmt.Sprintf("the hint unmoves is wrong: %s no move from %v to %v, but the unmoves of %[3]v have %[2]v", has, e.from, e.to)
}

// auditSample checks the invariant at a few nodes, if there is time: some that choose gives,
// and one from the whole box.
func (b *backward) auditSample(ctx context.Context, choose func() []graph.Node) error {
	suspect := graph.NoNode
	err := b.allowance.Spend(ctx, func(ctx context.Context) error {
		b.allowance.Step(1)
		sample := append(choose(), b.random.Int32N(graph.Node(b.rules.Len())))
		options, err := b.options(ctx, sample...)
		if err != nil {
			return err
		}
		for i, v := range sample {
			row := options.From(graph.Node(i))
			if !b.keepsInvariant(v, row, b.byOptions(row)) {
				suspect = v
			}
		}
		return nil
	})
	if suspect == graph.NoNode {
		return err
	}
	return b.blame(ctx, suspect)
}

// nearLoser chooses a loser of the latest batch, and returns a few of the nodes that are
// likeliest to show a mistake in its unmoves.
func (b *backward) nearLoser(batch []graph.Node, options, predecessors graph.Relation) (sample []graph.Node) {
	if len(b.losers) == 0 {
		return nil
	}
	i := b.random.IntN(len(b.losers))
	lost := b.losers[i]
	regular, irregular := b.markedBy(lost, predecessors.From(graph.Node(i)))
	missed := b.missedBy(lost, options.From(graph.Node(slices.Index(batch, lost))))
	for _, nodes := range [][]graph.Node{regular, irregular, irregular, missed} {
		if len(nodes) > 0 {
			sample = append(sample, nodes[b.random.IntN(len(nodes))])
		}
	}
	return sample
}

// markedBy returns the predecessors of a lost node that may owe it their depth, in two lists.
// Unmoves mostly come in long arithmetic progressions, such as the squares of a row, and a
// mistake in a whole progression is hard to miss. The irregular ones are the rest: the ends
// of the progressions, and the unmoves that are in none.
func (b *backward) markedBy(lost graph.Node, predecessors []graph.Node) (regular, irregular []graph.Node) {
	mark := b.at(lost) + 1
	for i, depth := range b.gather(predecessors) {
		u := predecessors[i]
		switch {
		case depth != mark:
		case 0 < i && i+1 < len(predecessors) && u-predecessors[i-1] == predecessors[i+1]-u:
			regular = append(regular, u)
		default:
			irregular = append(irregular, u)
		}
	}
	return regular, irregular
}

// missedBy guesses at predecessors that a lost node has failed to mark. In most games on
// heaps, a move from p to p − d goes with one from p + d to p.
func (b *backward) missedBy(lost graph.Node, options []graph.Node) (missed []graph.Node) {
	for u := range b.rules.reflections(lost, options) {
		if depth := b.at(u); !b.isWon(depth) || depth > b.at(lost)+1 {
			missed = append(missed, u)
		}
	}
	return missed
}

// auditCorner checks the finished table against the rules with their symmetry, outwards from the
// corner where games end. Each depth must follow from those of the options, which only the true
// depths do. The steps that an allowance guarantees cover a small box whole.
func (b *backward) auditCorner(ctx context.Context) error {
	const (
		batchSize   = 32
		workPerStep = 1 << 12 // nodes and options
	)
	suspect := graph.NoNode
	var allowance job.Allowance
	err := allowance.Spend(ctx, func(ctx context.Context) error {
		work := 0
		for batch := range chunks(b.rules.outwards(), batchSize) {
			if b.rising {
				b.mirror(batch)
			}
			options, err := b.rules.options(ctx, batch...)
			if err != nil {
				return err
			}
			for i, v := range batch {
				if b.at(v) != b.byOptions(options.From(graph.Node(i))) {
					suspect = v
					return nil
				}
			}
			work += len(batch) + len(options.To)
			if !allowance.Step(work / workPerStep) {
				break
			}
			work %= workPerStep
		}
		return nil
	})
	if suspect == graph.NoNode {
		return err
	}
	return b.blame(ctx, suspect)
}

// mirror replaces each node by the one opposite it in the box.
func (b *backward) mirror(nodes []graph.Node) {
	for i, v := range nodes {
		nodes[i] = graph.Node(b.rules.Len()-1) - v
	}
}

// chunks yields some nodes in slices of a size, each valid until the next.
func chunks(nodes iter.Seq[graph.Node], size int) iter.Seq[[]graph.Node] {
	return func(yield func([]graph.Node) bool) {
		var chunk []graph.Node
		for v := range nodes {
			if len(chunk) == size {
				if !yield(chunk) {
					return
				}
				chunk = chunk[:0]
			}
			chunk = append(chunk, v)
		}
		yield(chunk)
	}
}

// blame returns the error for a node whose mark does not fit its options: a [*hintError] if
// it finds the unmove at fault, and otherwise errUnfit.
func (b *backward) blame(ctx context.Context, u graph.Node) error {
	options, err := b.options(ctx, u)
	if err != nil {
		return err
	}
	mark := b.at(u)
	for _, v := range options.To {
		if v != b.none && b.isLost(b.at(v)) && (!b.isWon(mark) || b.at(v)+1 < mark) {
			return b.blameFor(ctx, u, slices.Values([]graph.Node{v})) // which should have marked it
		}
	}
	// The mark is too good, and nothing says which node made it but its depth.
	return b.blameFor(ctx, u, func(yield func(graph.Node) bool) {
		for v := graph.Node(0); v < b.none && b.isWon(mark); v++ {
			if b.at(v) == mark-1 && b.rules.player(v) == b.rules.opponent(b.rules.player(u)) && !yield(v) {
				return
			}
		}
	})
}

// blameFor is blame, given the lost nodes whose unmoves may be wrong about u.
func (b *backward) blameFor(ctx context.Context, u graph.Node, lost iter.Seq[graph.Node]) error {
	options, err := b.options(ctx, u)
	if err != nil {
		return err
	}
	meter := job.Start(ctx, "checking unmoves", "positions")
	for v := range lost {
		if err := meter.Step(1); err != nil {
			return err
		}
		predecessors, err := b.unmoves.options(ctx, v)
		if err != nil {
			return err
		}
		isMove := slices.Contains(options.To, v)
		if isMove == slices.Contains(predecessors.To, u) {
			continue
		}
		// Under a symmetry, either function may give another member of a class.
		listed, missing := options.To, v
		if isMove {
			listed, missing = predecessors.To, u
		}
		excused, err := b.hasEquivalent(ctx, listed, missing)
		if err != nil {
			return err
		}
		if !excused {
			return b.newHintError(u, v, isMove)
		}
	}
	return errUnfit
}

// hasEquivalent reports whether one of some nodes has the same representative as v.
func (b *backward) hasEquivalent(ctx context.Context, nodes []graph.Node, v graph.Node) (bool, error) {
	positions := []graph.Position{b.rules.tuple(v)}
	for _, w := range nodes {
		if w != b.none {
			positions = append(positions, b.rules.tuple(w))
		}
	}
	err := b.rules.canonical(ctx, positions)
	return slices.ContainsFunc(positions[1:], positions[0].Same), err
}

func (b *backward) newHintError(from, to graph.Node, lacking bool) *hintError {
	e := &hintError{from: b.rules.tuple(from), to: b.rules.tuple(to), lacking: lacking}
	if b.rules.players == 2 {
		e.mover = [...]string{graph.Left: "Left", graph.Right: "Right"}[b.rules.player(from)]
	}
	return e
}
