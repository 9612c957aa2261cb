package fixpoint

import (
	"context"
	"slices"

	"hypergame/games/graph"
)

// A Transformer is a function from predicates to predicates on one graph.
type Transformer struct {
	graph  *graph.Graph
	stages []stage // in order of application
	opaque bool    // whether a [Func] is part of it, so that it cannot be followed by updates
}

// A stage has at most one of its fields set. With none it is negation.
type stage struct {
	some     *graph.Graph // Some, on its moves
	either   *[2]Transformer
	constant *Predicate
	own      func(context.Context, Predicate) (Predicate, error)
}

// Some returns the paper's Some (3), which holds where some move leads into a
// predicate. Of a partizan graph it takes Left's moves.
func Some(g *graph.Graph) Transformer { return Transformer{graph: g, stages: []stage{{some: g}}} }

// All returns the paper's All (4), which holds where every move does.
func All(g *graph.Graph) Transformer { return Some(g).Conjugate() }

// Identity returns the transformer that changes nothing.
func Identity(g *graph.Graph) Transformer { return Transformer{graph: g} }

// Always returns the transformer that gives p, whatever it is given.
func Always(p Predicate) Transformer {
	return Transformer{graph: p.graph, stages: []stage{{constant: &p}}}
}

// Func returns f as a transformer. It need not be monotone, but must give the
// same answer whenever it is asked the same.
func Func(g *graph.Graph, f func(context.Context, Predicate) (Predicate, error)) Transformer {
	return Transformer{g, []stage{{own: f}}, true}
}

// Graph returns the graph whose predicates f transforms.
func (f Transformer) Graph() *graph.Graph { return f.graph }

// Conjugate returns ¬•f•¬. For Some and All that is the paper's conjugacy (5).
func (f Transformer) Conjugate() Transformer {
	return Transformer{f.graph, slices.Concat([]stage{{}}, f.stages, []stage{{}}), f.opaque}
}

// Compose returns f•g, which applies g first.
func (f Transformer) Compose(ctx context.Context, g Transformer) (Transformer, error) {
	g, err := g.on(ctx, f.graph)
	return Transformer{f.graph, slices.Concat(g.stages, f.stages), f.opaque || g.opaque}, err
}

// Or returns p ↦ f.p ∨ g.p.
func (f Transformer) Or(ctx context.Context, g Transformer) (Transformer, error) {
	g, err := g.on(ctx, f.graph)
	return Transformer{f.graph, []stage{{either: &[2]Transformer{f, g}}}, f.opaque || g.opaque}, err
}

// And returns p ↦ f.p ∧ g.p.
func (f Transformer) And(ctx context.Context, g Transformer) (Transformer, error) {
	or, err := f.Conjugate().Or(ctx, g.Conjugate())
	return or.Conjugate(), err
}

// on returns f for a graph with the same positions.
func (f Transformer) on(ctx context.Context, g *graph.Graph) (Transformer, error) {
	if f.graph.Labels() == g.Labels() {
		return f, nil
	}
	_, err := Constant(f.graph, false).On(ctx, g)
	return Func(g, f.Apply), err // which renumbers on the way in and out
}

// Apply returns f.p.
func (f Transformer) Apply(ctx context.Context, p Predicate) (Predicate, error) {
	p, err := p.On(ctx, f.graph)
	if err != nil {
		return Predicate{}, err
	}
	ps := []Predicate{p}
	err = f.applyAll(ctx, sparseProduct, ps)
	return ps[0], err
}

// applyAll replaces each predicate by its image.
func (f Transformer) applyAll(ctx context.Context, times product, ps []Predicate) (err error) {
	for _, s := range f.stages {
		switch {
		case s.some != nil:
			err = times(ctx, s.some, ps)
		case s.either != nil:
			err = applyEither(ctx, s.either, times, ps)
		default:
			for i := 0; i < len(ps) && err == nil; i++ {
				ps[i], err = s.apply(ctx, f.graph, ps[i])
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func applyEither(ctx context.Context, fs *[2]Transformer, times product, ps []Predicate) error {
	qs := slices.Clone(ps)
	if err := fs[0].applyAll(ctx, times, ps); err != nil {
		return err
	}
	if err := fs[1].applyAll(ctx, times, qs); err != nil {
		return err
	}
	for i, q := range qs {
		ps[i] = ps[i].Or(q)
	}
	return context.Cause(ctx)
}

// apply is for the stages that gain nothing from taking many predicates at once.
func (s stage) apply(ctx context.Context, g *graph.Graph, p Predicate) (_ Predicate, err error) {
	switch {
	case s.constant != nil:
		p = *s.constant
	case s.own == nil:
		p = p.Not()
	default:
		if p, err = s.own(ctx, p); err != nil {
			return p, err
		}
	}
	return p.On(ctx, g)
}
