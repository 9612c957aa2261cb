package nim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/internal/bitset"
	"hypergame/games/internal/components"
	"hypergame/games/internal/retrograde"
	"hypergame/games/job"
)

// Heaps finds and remembers the nim values of a ruleset that splits. It calls
// the positions heaps, though they need not be numbers. It keeps a heap's
// options only until its value is known, as there may be quadratically many.
//
// Moves may go round a cycle, but not one that passes through a real split.
// It is not safe for concurrent use.
type Heaps struct {
	// Known, if set, gives the values of heaps that are not to be looked into.
	Known func(graph.Position) (v Value, ok bool, err error)

	rules  graph.Ruleset
	marks  map[graph.Position]Entry
	cycles int
	busy   bool
}

// An Entry is what is known about a heap.
type Entry struct {
	Value Value

	// Heaps that can reach each other share a Cycle above 0, and have a Counter
	// like [Marking.Counter] for the moves between them.
	Cycle, Counter int
}

// NewHeaps returns an evaluator for an impartial [graph.Splitter].
func NewHeaps(rules graph.Ruleset) *Heaps {
	return &Heaps{rules: rules, marks: map[graph.Position]Entry{}}
}

// A heap waits for the values of its options' parts.
type heap struct {
	at      graph.Position
	options [][]graph.Position
}

// Mark returns the value of p. Having to look at more than limit new heaps is a
// [*graph.LimitError].
func (h *Heaps) Mark(ctx context.Context, p graph.Position, limit int) (Entry, error) {
	if m, ok := h.marks[p]; ok {
		return m, nil
	}
	if h.busy {
		return Entry{}, errors.New("a rule cannot ask about games of its own ruleset")
	}
	h.busy = true
	defer func() { h.busy = false }()

	meter := job.Start(ctx, "marking", "heaps")
	waiting := map[graph.Position]*heap{}
	var looping []*heap // those that can reach a cycle
	for stack, met := []graph.Position{p}, 0; len(stack) > 0; {
		top := stack[len(stack)-1]
		_, marked := h.marks[top]
		switch w := waiting[top]; {
		case marked:
		case w == nil:
			if met++; met > limit {
				return Entry{}, &graph.LimitError{Limit: limit}
			}
			w, err := h.expand(ctx, top)
			if err == nil {
				err = meter.Step(1)
			}
			if err != nil {
				return Entry{}, meter.Explain(err)
			}
			if w != nil {
				waiting[top] = w
				stack = append(stack, h.unmet(w, waiting)...)
				continue
			}
		case len(h.unmet(w, nil)) == 0:
			h.marks[top] = Entry{Value: OfOptions(h.values(w.options))}
			delete(waiting, top)
		default:
			looping = append(looping, w)
		}
		stack = stack[:len(stack)-1]
	}
	if err := h.markLooping(ctx, looping); err != nil {
		return Entry{}, err
	}
	return h.marks[p], nil
}

// expand returns p with its options, or marks it and returns nil if it is Known.
func (h *Heaps) expand(ctx context.Context, p graph.Position) (*heap, error) {
	if h.Known != nil {
		v, ok, err := h.Known(p)
		if err != nil {
			return nil, err
		}
		if ok {
			h.marks[p] = Entry{Value: v}
			return nil, nil
		}
	}
	sums, err := graph.OptionsOf(ctx, h.rules, graph.Left, p)
	w := &heap{p, make([][]graph.Position, len(sums))}
	for i, sum := range sums {
		w.options[i], _ = sum.Items()
	}
	return w, err
}

// unmet returns the parts of w's options that are neither marked nor waiting,
// with the smallest number last. Taking that first, few heaps wait at once.
func (h *Heaps) unmet(w *heap, waiting map[graph.Position]*heap) []graph.Position {
	var parts []graph.Position
	for _, sum := range w.options {
		for _, p := range sum {
			if _, marked := h.marks[p]; !marked && waiting[p] == nil {
				parts = append(parts, p)
			}
		}
	}
	slices.SortStableFunc(parts, func(p, q graph.Position) int {
		a, _ := p.Int()
		b, _ := q.Int()
		return cmp.Compare(b, a)
	})
	return parts
}

// values returns the value of each sum of marked heaps.
func (h *Heaps) values(sums [][]graph.Position) []Value {
	values := make([]Value, len(sums))
	for i, sum := range sums {
		for k, p := range sum {
			if k == 0 {
				values[i] = h.marks[p].Value
			} else {
				values[i] = values[i].Xor(h.marks[p].Value)
			}
		}
	}
	return values
}

// markLooping marks heaps that wait only for each other, a strongly connected
// component at a time. A heap may be listed twice.
func (h *Heaps) markLooping(ctx context.Context, listed []*heap) error {
	var heaps []*heap
	index := map[graph.Position]graph.Node{}
	for _, w := range listed {
		if _, ok := index[w.at]; !ok {
			index[w.at], heaps = graph.Node(len(heaps)), append(heaps, w)
		}
	}
	needs := graph.Relation{First: []uint32{0}}
	for _, w := range heaps {
		for _, p := range h.unmet(w, nil) {
			needs.To = append(needs.To, index[p])
		}
		needs.First = append(needs.First, uint32(len(needs.To)))
	}
	members, _, err := components.Strong(ctx, needs)
	for c := graph.Node(0); err == nil && int(c) < members.Len(); c++ {
		var component []*heap
		for _, v := range members.From(c) {
			component = append(component, heaps[v])
		}
		err = h.markComponent(ctx, component)
	}
	return err
}

// markComponent is Smith's marking on heaps whose moves lead to each other or
// to sums of marked heaps.
func (h *Heaps) markComponent(ctx context.Context, heaps []*heap) error {
	inner, outer, err := h.separate(heaps)
	if err != nil {
		return err
	}
	h.cycles++
	marks := make([]Entry, len(heaps))
	marked, stuck := bitset.New(len(heaps)), bitset.New(len(heaps))
	for k := 0; marked.Count()+stuck.Count() < len(heaps); k++ {
		depth, err := retrograde.Depths(ctx, pass(k, inner, outer, marked, stuck))
		if err != nil {
			return err
		}
		for v := range graph.Node(len(heaps)) {
			switch {
			case marked.Has(v):
			case depth[v] == retrograde.Draw:
				stuck.Add(v)
			case depth[v]%2 == 0:
				marked.Add(v)
				marks[v] = Entry{Int(k), h.cycles, int(depth[v])}
			}
		}
	}
	for v := range stuck.All() {
		options := outer[v]
		for _, w := range inner[v] {
			if marked.Has(w) {
				options = append(options, marks[w].Value)
			}
		}
		marks[v] = Entry{Value: infinityOver(options), Cycle: h.cycles}
	}
	for v, w := range heaps {
		h.marks[w.at] = marks[v]
	}
	return nil
}

// separate returns the options of each heap that stay in its component, and
// the values of the others.
func (h *Heaps) separate(heaps []*heap) (inner [][]graph.Node, outer [][]Value, err error) {
	index := map[graph.Position]graph.Node{}
	for v, w := range heaps {
		index[w.at] = graph.Node(v)
	}
	inside := func(p graph.Position) bool { _, ok := index[p]; return ok }
	inner, outer = make([][]graph.Node, len(heaps)), make([][]Value, len(heaps))
	for v, w := range heaps {
		var leaving [][]graph.Position
		for _, sum := range w.options {
			switch {
			case !slices.ContainsFunc(sum, inside):
				leaving = append(leaving, sum)
			case len(sum) == 1:
				inner[v] = append(inner[v], index[sum[0]])
			default:
				return nil, nil, fmt.Errorf("a cycle passes through a split: %v splits into %v, which can lead back to it", w.at, graph.Tuple(sum...))
			}
		}
		outer[v] = h.values(leaving)
	}
	return inner, outer, nil
}

// pass returns the game whose lost positions get the value k. One more node, a
// dead end, stands for all the outer options that have it.
func pass(k int, inner [][]graph.Node, outer [][]Value, marked, stuck bitset.Set) retrograde.Game {
	n, value := graph.Node(len(inner)), Int(k)
	game := retrograde.Game{Relation: graph.Relation{First: []uint32{0}}, Safe: bitset.New(len(inner) + 1)}
	for v := range n {
		for _, w := range inner[v] {
			if !marked.Has(w) {
				game.To = append(game.To, w)
			}
		}
		if slices.ContainsFunc(outer[v], value.Equal) {
			game.To = append(game.To, n)
		}
		escapes := slices.ContainsFunc(outer[v], func(o Value) bool { return o.infinite && !o.hasExit(value.n) })
		if escapes || stuck.Has(v) || marked.Has(v) {
			game.Safe.Add(v)
		}
		game.First = append(game.First, uint32(len(game.To)))
	}
	game.First = append(game.First, uint32(len(game.To)))
	return game
}
