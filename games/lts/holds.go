package lts

import (
	"context"
	"fmt"
	"slices"

	"hypergame/games/fixpoint"
	"hypergame/games/graph"
)

// Holds returns the states where f holds, by iterating to each fixed point at each step
// of those around it that it depends on. That is linear if none depends on another.
//
// As in Emerson and Lei's algorithm (1986), a fixed point goes on from its last value
// unless one of the other kind has moved its variables the wrong way. So the steps are
// exponential only in how often mu and nu alternate.
func (f *Formula) Holds(ctx context.Context, s *System) (fixpoint.Predicate, error) {
	e := evaluator{
		matcher: newMatcher(s), system: s, graphOf: map[*term]*graph.Graph{},
		graphs: map[string]*graph.Graph{}, last: map[*node]approximation{}, values: map[int]fixpoint.Predicate{},
	}
	p, err := e.value(ctx, f.root)
	if err != nil {
		return p, err
	}
	return p.On(ctx, s.graph)
}

// An evaluator is one call of [Formula.Holds].
type evaluator struct {
	matcher
	system  *System
	graphs  map[string]*graph.Graph    // of each set of actions
	graphOf map[*term]*graph.Graph     // the same, by action formula
	last    map[*node]approximation    // of each fixed point
	values  map[int]fixpoint.Predicate // of the variables
}

// An approximation is the value that a fixed point had for some values of its free variables.
type approximation struct {
	value     fixpoint.Predicate
	variables []fixpoint.Predicate
}

// value returns where f holds, given the values of its free variables.
func (e *evaluator) value(ctx context.Context, f *node) (p fixpoint.Predicate, err error) {
	p = fixpoint.Constant(e.system.graph, f.dual)
	switch f.kind {
	case constant:
		return p, context.Cause(ctx)
	case variable:
		return e.values[f.variable], nil
	case fixedPoint:
		return e.fix(ctx, f)
	}
	t, err := e.operator(ctx, f, func(operand *node) (fixpoint.Transformer, error) {
		q, err := e.value(ctx, operand)
		return fixpoint.Always(q), err
	})
	if err != nil {
		return p, err
	}
	return t.Apply(ctx, p)
}

// fix returns the value of a fixed point. A formula in normal form is monotone in its
// variables. So if they have grown, the last value of a mu is below the new one, and if
// they have shrunk, that of a nu is above it.
func (e *evaluator) fix(ctx context.Context, f *node) (p fixpoint.Predicate, err error) {
	var variables []fixpoint.Predicate
	for x := range f.free.BitLen() {
		if f.free.Bit(x) == 1 {
			variables = append(variables, e.values[x])
		}
	}
	op := fixpoint.Mu
	precedes := fixpoint.Predicate.Implies
	if f.dual {
		op = fixpoint.Nu
		precedes = func(p, q fixpoint.Predicate) bool { return q.Implies(p) }
	}
	start := fixpoint.Constant(e.system.graph, f.dual)
	last, known := e.last[f]
	switch {
	case known && slices.EqualFunc(last.variables, variables, fixpoint.Predicate.Equal):
		return last.value, nil
	case known && slices.EqualFunc(last.variables, variables, precedes):
		start = last.value
	}
	body, err := e.transformer(ctx, f.right, f.variable)
	if err != nil {
		return p, err
	}
	if p, err = fixpoint.Approach(ctx, op, body, start); err != nil {
		return p, err
	}
	e.last[f] = approximation{p, variables}
	return p, nil
}

// transformer returns f as a function of one variable.
func (e *evaluator) transformer(ctx context.Context, f *node, x int) (fixpoint.Transformer, error) {
	switch {
	case f.free.Bit(x) == 0:
		p, err := e.value(ctx, f)
		return fixpoint.Always(p), err
	case f.kind == variable:
		return fixpoint.Identity(e.system.graph), nil
	case f.kind == fixedPoint:
		return fixpoint.Func(e.system.graph, func(ctx context.Context, p fixpoint.Predicate) (fixpoint.Predicate, error) {
			e.values[x] = p
			return e.fix(ctx, f)
		}), nil
	}
	return e.operator(ctx, f, func(operand *node) (fixpoint.Transformer, error) { return e.transformer(ctx, operand, x) })
}

// operator applies the junction or the modality at the top of f to what its operands give.
func (e *evaluator) operator(ctx context.Context, f *node, operand func(*node) (fixpoint.Transformer, error)) (t fixpoint.Transformer, err error) {
	if f.kind == junction {
		t, err = operand(f.left)
	} else {
		t, err = e.modality(ctx, f)
	}
	if err != nil {
		return t, err
	}
	right, err := operand(f.right)
	switch {
	case err != nil:
		return t, err
	case f.kind == modality:
		return t.Compose(ctx, right)
	case f.dual:
		return t.And(ctx, right)
	}
	return t.Or(ctx, right)
}

// modality returns Some or All on the transitions whose actions a modality allows.
func (e *evaluator) modality(ctx context.Context, f *node) (t fixpoint.Transformer, err error) {
	g := e.graphOf[f.actions]
	if g == nil {
		allowed := e.allowed(f.actions)
		key := fmt.Sprint(allowed)
		g = e.graphs[key]
		if g == nil {
			if g, err = e.system.restrict(ctx, e.system.graph.Labels(), allowed); err != nil {
				return t, err
			}
		}
		e.graphs[key] = g
		e.graphOf[f.actions] = g
	}
	if f.dual {
		return fixpoint.All(g), nil
	}
	return fixpoint.Some(g), nil
}
