package graph

import (
	"fmt"
	"slices"
)

// This file applies the algebra of a [Fold] to positions whose rows are ready.

// sum returns the value of a sum of finished parts.
func (w *folding[V]) sum(parts row) (total V, err error) {
	if len(parts) == 0 {
		return w.Make(w.ctx, nil, nil)
	}
	for i, word := range parts {
		v := w.values[partOf(word)]
		if word < 0 && w.Neg != nil {
			v = w.Neg(v)
		}
		if i == 0 {
			total = v
			continue
		}
		total, err = w.Add(w.ctx, total, v)
		if err != nil {
			return total, err
		}
	}
	return total, nil
}

// evaluateComponent finishes a strongly connected component, all of whose other options are finished.
func (w *folding[V]) evaluateComponent(nodes []Node, cyclic bool) (err error) {
	if cyclic {
		err = w.evaluateCycle(nodes)
	} else {
		err = w.evaluate(nodes[0])
	}
	if err != nil {
		return err
	}
	return w.meter.Step(0)
}

// evaluate finishes a position that is on no cycle.
func (w *folding[V]) evaluate(v Node) error {
	options := &w.optionValues
	options[Left], options[Right] = options[Left][:0], options[Right][:0]
	err := w.rows[v].options(func(player Player, parts row) error {
		value, err := w.sum(parts)
		options[player] = append(options[player], value)
		return err
	})
	if err != nil {
		return err
	}
	right := options[Right]
	if w.rules.Impartial() {
		right = options[Left]
	}
	value, err := w.Make(w.ctx, options[Left], right)
	if err == nil {
		w.finish(v, value)
	}
	return err
}

// evaluateCycle finishes a component with a cycle. An option within it must be a single part.
func (w *folding[V]) evaluateCycle(nodes []Node) error {
	for i, v := range nodes { // the low links have served, and make way for the members' indices
		w.states[v] = state(i + 1)
	}
	inside := func(word Node) bool { return w.states[partOf(word)] > 0 }
	members := make([]Member[V], len(nodes))
	for i, v := range nodes {
		m := &members[i]
		err := w.rows[v].options(func(player Player, parts row) error {
			switch {
			case !slices.ContainsFunc(parts, inside):
				value, err := w.sum(parts)
				m.Outer[player] = append(m.Outer[player], value)
				return err
			case len(parts) == 1 && (parts[0] >= 0 || w.Neg == nil):
				m.Inner[player] = append(m.Inner[player], Node(w.states[partOf(parts[0])]-1))
				return w.meter.Work(0, 1)
			}
			var sum []Position
			for _, word := range parts {
				sum = append(sum, w.positions.at(partOf(word)))
			}
			return fmt.Errorf("a cycle passes through a split: %v splits into %v, which can lead back to it",
				w.positions.at(v), Tuple(sum...))
		})
		if err != nil {
			return err
		}
	}
	values, err := w.Cycle(w.ctx, members)
	if err != nil {
		return err
	}
	for i, v := range nodes {
		w.finish(v, values[i])
	}
	return nil
}

// finish gives v its value, and frees its row.
func (w *folding[V]) finish(v Node, value V) {
	w.held -= len(w.rows[v])
	w.rows[v] = nil
	w.values[v] = value
	w.states[v] = finished
	w.evaluated++
}
