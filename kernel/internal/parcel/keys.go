package parcel

import (
	"errors"
	"slices"

	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/repl"
)

// This file fills the dicts and sets of a parcel.

// A table is a dict or a set, with the items that it is to have. For a dict those are keys and
// values in turn.
type table struct {
	container object.Mutable
	items     []object.Value
}

// width returns the number of items to an entry.
func (t table) width() int {
	if _, isDict := t.container.(*object.Dict); isDict {
		return 2
	}
	return 1
}

func (t table) isWhole() bool { return t.container.(object.Sized).Len()*t.width() == len(t.items) }

func (t table) insertAll(thread *object.Thread) error {
	if d, ok := t.container.(*object.Dict); ok {
		return put(thread, d, t.items)
	}
	return thread.InsertAll(t.container.(*object.Set), object.Tuple(t.items))
}

func put(t *object.Thread, d *object.Dict, items []object.Value) error {
	for entry := range slices.Chunk(items, 2) {
		if err := t.Put(d, entry[0], entry[1]); err != nil {
			return err
		}
	}
	return nil
}

// fillTable returns the container, or what stands for it. One whose keys hold instances is left
// to [Decoder.fillWaiting], as their hashes may need attributes and variables that come later.
func (d *Decoder) fillTable(t table) (object.Value, error) {
	for entry := range slices.Chunk(t.items, t.width()) {
		if d.mustWait(entry[0]) {
			d.waiting = append(d.waiting, t)
			d.isWaiting[t.container] = true
			return t.container, nil
		}
	}
	if err := t.insertAll(object.From(d)); err != nil {
		return nil, err
	}
	if t.isWhole() {
		return t.container, nil
	}
	return d.asList(t), nil
}

func (d *Decoder) mustWait(key object.Value) bool {
	switch key := key.(type) {
	case *object.Instance:
		return true
	case *object.Set:
		return d.isWaiting[key]
	case object.Tuple:
		return slices.ContainsFunc(key, d.mustWait)
	}
	return false
}

// asList keeps all entries of a table from edition 1, in which True and 1 were different keys.
func (d *Decoder) asList(t table) object.Value {
	if !d.scope.common.notedKeys {
		d.scope.common.notedKeys = true
		(*object.Local[repl.Frontend](object.From(d))).Print("note: a stored dict or set has keys that now count as one, " +
			"such as True and 1. So that none is lost, it comes as a list of its pairs or members, and a frozenset as a tuple\n")
	}
	if set, ok := t.container.(*object.Set); ok {
		if set.Frozen {
			return object.Tuple(t.items)
		}
		return object.NewList(t.items)
	}
	pairs := new(object.List)
	for entry := range slices.Chunk(t.items, 2) {
		pairs.Items = append(pairs.Items, object.Tuple(entry))
	}
	return pairs
}

// fillWaiting fills the tables that have waited. The hash of a key may depend on another of
// them, so it goes round until each finds all its keys. That mostly takes one round to fill and
// one to check, as frozensets come first and inner ones were met later.
func (d *Decoder) fillWaiting() error {
	const maxRounds = 100
	slices.Reverse(d.waiting)
	rank := func(t table) int {
		if t.container.Type() == object.FrozenSetType {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(d.waiting, func(a, b table) int { return rank(a) - rank(b) })
	thread := object.From(d)
	var failure error
	for range maxRounds {
		settled := true
		for _, t := range d.waiting {
			if t.findsAll(thread) {
				continue
			}
			settled = false
			object.SwapContents(t.container, containers[t.container.Type().Name()]())
			if err := t.insertAll(thread); err != nil {
				failure = err
			}
		}
		if settled {
			return nil
		}
		if err := thread.Poll(); err != nil {
			return err
		}
	}
	if failure != nil {
		return failure
	}
	return errors.New("a dict or a set has keys that are equal, or whose hashes change: one may have been changed after it was put there")
}

func (t table) findsAll(thread *object.Thread) bool {
	if !t.isWhole() {
		return false
	}
	for entry := range slices.Chunk(t.items, t.width()) {
		found, err := thread.Contains(t.container, entry[0])
		if !found || err != nil {
			return false
		}
	}
	return true
}
