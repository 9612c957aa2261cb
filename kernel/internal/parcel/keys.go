package parcel

import (
	"errors"
	"slices"

	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/repl"
)

// This file fills the decoded dicts and sets. That means hashing their keys, and the hash of an
// instance may need attributes, methods and variables that have not been decoded yet.

// A table is an empty dict or set, with the items to put into it. For a dict those are keys and
// values alternately.
type table struct {
	container object.Mutable
	items     []object.Value
}

// width returns the number of items in one entry.
func (t table) width() int {
	if _, isDict := t.container.(*object.Dict); isDict {
		return 2
	}
	return 1
}

// hasAllEntries reports whether the container has an entry for each key, so that no two were equal.
func (t table) hasAllEntries() bool {
	return t.container.(object.Sized).Len()*t.width() == len(t.items)
}

func (t table) insertAll(thread *object.Thread) error {
	if d, ok := t.container.(*object.Dict); ok {
		return putPairs(thread, d, t.items)
	}
	return thread.InsertAll(t.container.(*object.Set), object.Tuple(t.items))
}

// putPairs puts alternating keys and values into d.
func putPairs(t *object.Thread, d *object.Dict, items []object.Value) error {
	for entry := range slices.Chunk(items, 2) {
		if err := t.Put(d, entry[0], entry[1]); err != nil {
			return err
		}
	}
	return nil
}

// fillTable fills a table now, or leaves it to [Decoder.fillWaiting] if a key holds an instance. It
// returns the container, or the substitute that [Decoder.asList] makes.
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
	if t.hasAllEntries() {
		return t.container, nil
	}
	return d.asList(t), nil
}

// mustWait reports whether a key cannot be hashed until the whole parcel has been read.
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

// asList returns the entries of a table as a list, or as a tuple for a frozenset. It is for a table
// from edition 1 that would lose entries, because True and 1 were then different keys.
func (d *Decoder) asList(t table) object.Value {
	if !d.scope.shared.notedKeys {
		d.scope.shared.notedKeys = true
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

// fillWaiting fills the tables that had to wait.
//
// The hash of a key may depend on another waiting table, so this iterates to a fixed point: each
// round refills the tables that cannot find all their keys. Frozensets go first, since they can be
// keys themselves, and otherwise the order is the reverse of that of reading. Then one round to
// fill and one to check are usually enough.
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
			if t.findsAllKeys(thread) {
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

// findsAllKeys reports whether every key can be looked up in the container.
func (t table) findsAllKeys(thread *object.Thread) bool {
	if !t.hasAllEntries() {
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
