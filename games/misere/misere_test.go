package misere_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/misere"
)

var ctx = context.Background()

// A sum is some nodes of a graph that ends.
type sum []graph.Node

// A referee knows misère nim values from their definition, with no simplification.
type referee struct {
	moves  graph.Relation
	values map[string]int
}

// value returns the misère nim value of a sum plus some heaps of Nim.
func (r referee) value(s sum, heaps ...int) int {
	s = slices.Sorted(slices.Values(s))
	heaps = slices.Sorted(slices.Values(heaps))
	key := fmt.Sprint(s, heaps)
	if value, ok := r.values[key]; ok {
		return value
	}
	taken := map[int]bool{}
	for i, v := range s {
		for _, w := range r.moves.From(v) {
			taken[r.value(slices.Concat(s[:i], sum{w}, s[i+1:]), heaps...)] = true
		}
	}
	for i, size := range heaps {
		for smaller := range size {
			taken[r.value(s, slices.Concat(heaps[:i], []int{smaller}, heaps[i+1:])...)] = true
		}
	}
	value := 0
	if len(taken) == 0 {
		value = 1
	}
	for taken[value] {
		value++
	}
	r.values[key] = value
	return value
}

// A sample is a random graph that ends, with the form of each node.
type sample struct {
	referee
	calculator *misere.Calculator
	forms      []*misere.Form
	rng        *rand.Rand
}

func samples(count int) iter.Seq[sample] {
	return func(yield func(sample) bool) {
		for g, rng := range (gametest.Shape{Size: 9, Ends: true}).Graphs(count) {
			s := sample{referee: referee{g.Relation(graph.Left), map[string]int{}}, calculator: new(misere.Calculator), rng: rng}
			for v := range graph.Node(g.Len()) {
				var options []*misere.Form
				for _, w := range s.moves.From(v) {
					options = append(options, s.forms[w])
				}
				s.forms = append(s.forms, gametest.Must(s.calculator.Algebra().Make(ctx, options, options)))
			}
			if !yield(s) {
				return
			}
		}
	}
}

// draw returns a random sum of at most so many nodes, and its form.
func (s sample) draw(most int) (sum, *misere.Form) {
	nodes := make(sum, 1+s.rng.IntN(most))
	forms := make([]*misere.Form, len(nodes))
	for i := range nodes {
		nodes[i] = graph.Node(s.rng.IntN(len(s.forms)))
		forms[i] = s.forms[nodes[i]]
	}
	return nodes, gametest.Must(s.calculator.Add(ctx, forms...))
}

func TestSumsOfFormsHaveTheOutcomesOfTheGames(t *testing.T) {
	for s := range samples(100) {
		for range 10 {
			nodes, form := s.draw(4)
			if lost := gametest.Must(s.calculator.Lost(ctx, form)); lost != (s.value(nodes) == 0) {
				t.Fatalf("%v in %v: lost is %v", nodes, s.moves, lost)
			}
		}
	}
}

func TestExponentsAreTheValuesBesideHeapsOfTwo(t *testing.T) {
	for s := range samples(100) {
		nodes, form := s.draw(2)
		exponents := gametest.Must(s.calculator.Genus(ctx, form)).Exponents
		for k, got := range slices.Concat(exponents, exponents[len(exponents)-2:]) {
			if want := s.value(nodes, slices.Repeat([]int{2}, k)...); got.Int64() != int64(want) {
				t.Fatalf("%v in %v: exponent %d is %v, want %d", nodes, s.moves, k, got, want)
			}
		}
	}
}

func TestEqualFormsAreAlikeInSums(t *testing.T) {
	equal := 0
	for s := range samples(300) {
		g, f := s.draw(2)
		h, e := s.draw(2)
		if !gametest.Must(s.calculator.Equal(ctx, f, e)) {
			continue
		}
		equal++
		for v := range graph.Node(len(s.forms)) {
			if s.value(append(g, v), 2) != s.value(append(h, v), 2) {
				t.Fatalf("in %v, node %d tells %v from %v", s.moves, v, g, h)
			}
		}
	}
	if equal < 30 {
		t.Errorf("only %d pairs were equal", equal)
	}
}

func TestAQuotientGivesTheOutcomesOfSums(t *testing.T) {
	for s := range samples(40) {
		heap := func(h int) ([]*misere.Form, error) { return s.forms[h : h+1], nil }
		q := gametest.Must(s.calculator.Quotient(ctx, min(len(s.forms), 6)-1, heap))
		for range 20 {
			nodes := make(sum, s.rng.IntN(6))
			x := 0
			for i := range nodes {
				nodes[i] = graph.Node(s.rng.IntN(len(q.Heaps())))
				x = q.Mul(x, q.Heaps()[nodes[i]])
			}
			if q.Lost(x) != (s.value(nodes) == 0) {
				t.Fatalf("%v in %v is %s, which has the wrong outcome", nodes, s.moves, q.Name(x))
			}
		}
	}
}

func TestFormsKeepToTheirLimits(t *testing.T) {
	var c misere.Calculator
	if _, err := c.Heap(big.NewInt(1e6)); !errors.Is(err, misere.ErrDeep) {
		t.Errorf("a huge heap: got %v", err)
	}
	two := gametest.Must(c.Heap(big.NewInt(2)))
	if _, err := c.Times(big.NewInt(1e6), two); !errors.Is(err, misere.ErrDeep) {
		t.Errorf("a huge multiple: got %v", err)
	}
	twoSharp := gametest.Must(c.Algebra().Make(ctx, []*misere.Form{two}, nil))
	c.Limit = c.Work() + 10
	_, err := c.Genus(ctx, gametest.Must(c.Times(big.NewInt(50), twoSharp)))
	if _, ok := errors.AsType[*graph.LimitError](err); !ok {
		t.Errorf("past the limit on work: got %v", err)
	}
}
