package box

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/internal/pace"
	"hypergame/games/job"
)

// backward is the method for depths that also has the unmoves. It is the value iteration of
// [forward] as a sieve, like that of Eratosthenes: when a node is found lost, or lost sooner
// than was known, its predecessors are marked as won in one move more. A pass asks for the
// options only of the nodes that are not marked as won.
//
// The invariant is that a node is marked as won exactly if it has an option marked as lost,
// and its depth is then 1 more than the least of theirs. The exceptions are the nodes that are
// won without a lost option in the box: dead ends in misère play, and nodes whose only option is
// None. No unmove marks those, so a pass does as it comes to them. So a won node always has the depth that a visit would give it, and needs none.
//
// If all moves lead one way, one pass is enough. It costs a look at each entry of the table,
// the options of the lost and drawn nodes, and the unmoves of the lost ones.
type backward struct {
	*depthTable
	rules   *source // as the user made them, with any symmetry, to check against
	moves   *source // without the symmetry, as the passes ask them
	unmoves *source
	rising  bool // most moves lead to greater nodes

	// In this pass:
	changed bool
	stale   bool // a node was judged by an option that may have changed since

	// For audit.go.
	allowance job.Allowance
	random    *rand.Rand

	// Scratch space for a batch.
	losers   []graph.Node
	previous []uint64
}

// errUnfit says that some rules must be solved by their moves alone, although their unmoves
// are not known to be wrong. It may be that a move leaves the box, to which only the
// symmetry brings it back.
var errUnfit = errors.New("the unmoves do not suffice for these rules")

// solveBackward is [Solve] for some rules and what [Reversible.BothWays] gives for them.
func solveBackward(ctx context.Context, t task, rules *source, moves, unmoves graph.Ruleset, misere bool) (*Solution, error) {
	depths, err := newDepthTable(ctx, rules.shape, misere)
	if err != nil {
		return nil, err
	}
	b := &backward{
		depthTable: depths,
		rules:      rules,
		moves:      &source{shape: rules.shape, rules: moves},
		unmoves:    &source{shape: rules.shape, rules: unmoves, reversed: true},
		random:     rand.New(rand.NewPCG(0, 0)),
	}
	if err := b.survey(ctx); err != nil {
		return nil, err
	}
	fresh := run[*backward]{method: b, nodes: rules.Len(), pass: pass{descending: b.rising}}
	return complete(ctx, t, fresh, func(b *backward) (*Solution, error) {
		if err := b.auditCorner(ctx); err != nil {
			return nil, err
		}
		return newSolution(ctx, rules.shape, b.table, misere, rules.rules)
	})
}

// survey asks about some nodes, most of them on the sides of the box. That finds out which
// way the moves lead, and is likely to meet a move out of the box if there is any.
func (b *backward) survey(ctx context.Context) error {
	const samples = 64
	s := b.rules.shape
	x := make([]int64, len(s.sides))
	balance := 0 // of moves to greater nodes, over those to lesser ones
	for range min(samples, 2*s.Len()) {
		for k, side := range s.sides {
			x[k] = [...]int64{0, side - 1, b.random.Int64N(side)}[b.random.IntN(3)]
		}
		v := s.node(x, graph.Player(b.random.IntN(s.players)))
		if _, err := b.rules.options(ctx, v); err != nil {
			return err
		}
		options, err := b.options(ctx, v)
		if err != nil {
			return err
		}
		for _, w := range options.To {
			if w < v {
				balance--
			} else if w > v && w != b.none {
				balance++
			}
		}
	}
	b.rising = balance > 0
	return nil
}

// options returns those of some nodes without the symmetry, as [source.options] does. If only
// the lack of the symmetry makes that fail, the error is errUnfit. So it is for a node that has None
// beside other options: it is won at once, but an unmove could mark it first with a greater depth.
func (b *backward) options(ctx context.Context, nodes ...graph.Node) (graph.Relation, error) {
	options, err := b.moves.options(ctx, nodes...)
	for i := 0; i < len(nodes) && err == nil; i++ {
		if row := options.From(graph.Node(i)); len(row) > 1 && slices.Contains(row, b.none) {
			return options, errUnfit
		}
	}
	if err == nil || ctx.Err() != nil || job.OverBudget(err) {
		return options, err
	}
	if _, err := b.rules.options(ctx, nodes...); err != nil {
		return options, err
	}
	return options, errUnfit
}

func (b *backward) settled(v graph.Node, p pass) bool {
	depth := b.at(v)
	return b.isWon(depth) || exactAfter(depth, p.number)
}

// visit asks for the options of the whole batch at once, and then for the unmoves of all that
// will be lost. Only then does it change the table, so an interrupt leaves the invariant true.
func (b *backward) visit(ctx context.Context, batch []graph.Node, p pass) (load, error) {
	options, err := b.options(ctx, batch...)
	if err != nil {
		return load{}, err
	}
	losers, err := b.foresee(ctx, batch, options)
	if err != nil {
		return load{}, err
	}
	predecessors, err := b.unmoves.options(ctx, losers...)
	if err != nil {
		return load{}, err
	}
	next := 0 // among the losers
	for i, v := range batch {
		row := options.From(graph.Node(i))
		depth := b.byOptions(row)
		if !b.keepsInvariant(v, row, depth) {
			return load{}, b.blame(ctx, v)
		}
		b.stale = b.stale || b.leadsAhead(v, row, p)
		switch {
		case next < len(losers) && losers[next] == v:
			err = b.markLost(ctx, v, depth, predecessors.From(graph.Node(next)), p)
			next++
		case b.isLost(depth): // by a mark made in this batch, so its unmoves must wait for the next pass
			b.stale = true
		default:
			err = b.improve(ctx, v, depth)
		}
		if err != nil {
			return load{}, err
		}
	}
	l := load{len(options.To) + len(predecessors.To), b.maxBatch(batch, len(options.To))}
	return l, b.auditSample(ctx, func() []graph.Node { return b.nearLoser(batch, options, predecessors) })
}

// foresee returns the nodes of a batch that their options make lost, if they are taken in
// order. It leaves the table as it was.
func (b *backward) foresee(ctx context.Context, batch []graph.Node, options graph.Relation) (losers []graph.Node, err error) {
	b.losers = b.losers[:0]
	b.previous = b.previous[:0]
	for i := 0; i < len(batch) && err == nil; i++ {
		v := batch[i]
		depth := b.byOptions(options.From(graph.Node(i)))
		if b.isLost(depth) {
			b.losers = append(b.losers, v)
		}
		b.previous = append(b.previous, b.get(v))
		err = b.setDepth(ctx, v, depth)
	}
	for i, entry := range b.previous {
		b.put(batch[i], entry)
	}
	return b.losers, err
}

// keepsInvariant reports whether the mark of v fits the depth that its options give it.
func (b *backward) keepsInvariant(v graph.Node, options []graph.Node, depth int32) bool {
	if b.isWon(b.at(v)) {
		return depth == b.at(v)
	}
	return !b.isWon(depth) || !slices.ContainsFunc(options, func(w graph.Node) bool { return w != b.none })
}

// improve gives v a depth, if that is less than the one it has or it has none.
func (b *backward) improve(ctx context.Context, v graph.Node, depth int32) error {
	if !isSooner(depth, b.at(v)) {
		return nil
	}
	b.changed = true
	return b.setDepth(ctx, v, depth)
}

// isSooner compares two depths. As an unsigned number, a draw outlasts any other.
func isSooner(depth, than int32) bool { return uint32(depth) < uint32(than) }

// markLost gives a lost node its depth, and marks its predecessors as won.
func (b *backward) markLost(ctx context.Context, v graph.Node, depth int32, predecessors []graph.Node, p pass) error {
	if err := b.improve(ctx, v, depth); err != nil {
		return err
	}
	for i, known := range b.gather(predecessors) {
		u := predecessors[i]
		if b.isLost(known) { // all its options are won, so v is none of them
			return b.blameFor(ctx, u, slices.Values([]graph.Node{v}))
		}
		if !isSooner(depth+1, known) {
			continue
		}
		b.changed = true
		b.stale = b.stale || p.before(u, v)
		if err := b.setDepth(ctx, u, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// maxBatch returns the most nodes that should follow a batch with so many options. A node
// that another of its batch marks as won was asked about in vain. That matters unless the
// options are few.
func (b *backward) maxBatch(batch []graph.Node, options int) int {
	const fewOptions = 16
	switch {
	case options <= fewOptions*len(batch) || len(b.losers) == 0:
		return pace.MaxBatch
	case slices.ContainsFunc(batch, func(v graph.Node) bool { return b.isWon(b.at(v)) }):
		return max(len(batch)/2, 1)
	}
	return len(batch)
}

func (b *backward) endPass() (again bool) {
	again = b.stale && b.changed
	b.stale = false
	b.changed = false
	return again
}
