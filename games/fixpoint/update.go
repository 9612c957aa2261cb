package fixpoint

import (
	"context"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/internal/bitset"
	"hypergame/games/job"
)

// An update keeps a transformer's image up to date: it is told where the argument
// changes, and returns where the image does. That costs only the moves into what
// changed, so a monotone run is linear however many steps it has.
type update func(flips []graph.Node) ([]graph.Node, error)

// An updater makes updates.
type updater struct {
	ctx      context.Context
	meter    *job.Meter
	reversed map[*graph.Graph]graph.Relation
}

// follow returns f.p, and the update that starts from there. f must not be opaque.
func (u *updater) follow(f Transformer, p Predicate) (_ Predicate, _ update, err error) {
	var updates []update
	for _, s := range f.stages {
		var next update
		switch {
		case s.some != nil:
			p, next, err = u.followSome(s.some, p)
		case s.either != nil:
			p, next, err = u.followEither(s.either, p)
		case s.constant != nil:
			p = *s.constant
			next = func([]graph.Node) ([]graph.Node, error) { return nil, nil }
		default:
			p = p.Not()
			continue // a negation changes where its argument does
		}
		if err != nil {
			return p, nil, err
		}
		updates = append(updates, next)
	}
	return p, func(flips []graph.Node) (_ []graph.Node, err error) {
		for _, next := range updates {
			if flips, err = next(flips); err != nil {
				break
			}
		}
		return flips, err
	}, nil
}

// followSome is follow for Some. It keeps count of each node's options in the argument.
func (u *updater) followSome(g *graph.Graph, p Predicate) (_ Predicate, _ update, err error) {
	into, ok := u.reversed[g]
	if !ok {
		if into, err = g.Relation(graph.Left).Reverse(u.ctx); err != nil {
			return p, nil, err
		}
		u.reversed[g] = into
	}
	if err := job.Reserve(u.ctx, g.Len(), 13); err != nil {
		return p, nil, err
	}
	in, out := bitset.New(g.Len()), bitset.New(g.Len())
	hits := make([]int32, g.Len()) // how many options of each node are in
	next := func(flips []graph.Node) ([]graph.Node, error) {
		var crossed []graph.Node // whose count has risen from 0 or fallen to it, perhaps more than once
		for _, w := range flips {
			in.Flip(w)
			entered := int32(in.Bit(w))
			for _, v := range into.From(w) {
				hits[v] += 2*entered - 1
				if hits[v] == entered {
					crossed = append(crossed, v)
				}
			}
			if err := u.meter.Work(0, 1+len(into.From(w))); err != nil {
				return nil, err
			}
		}
		return correct(out, crossed, func(v graph.Node) bool { return hits[v] > 0 }), nil
	}
	_, err = next(slices.Collect(p.Nodes()))
	return Predicate{p.graph, slices.Clone(out)}, next, err
}

// followEither is follow for the union of two transformers.
func (u *updater) followEither(fs *[2]Transformer, p Predicate) (Predicate, update, error) {
	var images [2]bitset.Set
	var updates [2]update
	for i, f := range fs {
		image, next, err := u.follow(f, p)
		if err != nil {
			return p, nil, err
		}
		images[i] = slices.Clone(image.nodes)
		updates[i] = next
	}
	either := Predicate{p.graph, images[0]}.Or(Predicate{p.graph, images[1]})
	out := slices.Clone(either.nodes)
	return either, func(flips []graph.Node) ([]graph.Node, error) {
		var touched []graph.Node
		for i, next := range updates {
			changed, err := next(flips)
			if err != nil {
				return nil, err
			}
			for _, v := range changed {
				images[i].Flip(v)
			}
			touched = append(touched, changed...)
		}
		return correct(out, touched, func(v graph.Node) bool { return images[0].Has(v) || images[1].Has(v) }), nil
	}, u.meter.Step(0)
}

// correct makes a set agree with a test at some nodes, and returns those that it changes, in place.
func correct(set bitset.Set, nodes []graph.Node, holds func(graph.Node) bool) []graph.Node {
	changed := nodes[:0]
	for _, v := range nodes {
		if set.Has(v) != holds(v) {
			set.Flip(v)
			changed = append(changed, v)
		}
	}
	return changed
}
