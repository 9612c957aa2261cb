package parcel

import (
	"slices"

	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
)

// This file is the half of a [Snapshot] that records writes and compares.

// A containerState is what a snapshot knows of a container that has been written to.
type containerState struct {
	containerLabel
	container object.Mutable
	memo      *object.Dict // the same container if it is allowed to gain keys, or else nil
	original  int          // the length of memo when the snapshot was taken

	// These are valid from the first write after a comparison until the next comparison.
	written bool
	length  int            // of memo, without the keys that it has gained since that comparison
	before  []object.Value // the items before the write, or nil if it has only gained keys
}

// A containerLabel says how to report a change to a container.
type containerLabel struct {
	name          string
	areAttributes bool // whether the container holds the attributes of an object
}

// observer returns the one observer for all the containers with a label.
func (s *Snapshot) observer(label containerLabel) *interp.Observer {
	if s.observers[label] == nil {
		s.observers[label] = interp.NewObserver(func(container object.Mutable, onlyAdds bool) {
			s.noteWrite(label, container).save(onlyAdds)
		})
	}
	return s.observers[label]
}

// noteWrite marks a container for the next comparison, and returns its state.
func (s *Snapshot) noteWrite(label containerLabel, container object.Mutable) *containerState {
	w := s.containers[container]
	if w == nil {
		w = &containerState{containerLabel: label, container: container}
		// Only a plain dict can be a memo. A Counter or a defaultdict is used for tallies.
		if d, ok := container.(*object.Dict); ok && d.Kind == nil {
			w.memo = d
			w.original = d.Len()
			w.length = d.Len()
		}
		s.containers[container] = w
	}
	if !w.written {
		w.written = true
		s.written = append(s.written, w)
	}
	return w
}

// save copies the items before a write that could destroy some.
func (w *containerState) save(onlyAdds bool) {
	if w.memo != nil && w.memo.Len() <= w.original {
		w.length = w.original // it was cleared, so nothing of earlier calls is left
	}
	if w.before == nil && (w.memo == nil || !onlyAdds) {
		w.before = append([]object.Value{}, itemsOf(w.container)...)
	}
}

// Compare returns what has changed since the snapshot was taken. The entries that a memo has gained
// are watched from then on.
func (s *Snapshot) Compare() Changes {
	for _, v := range s.variables {
		if !object.Identical(v.value, s.machine.Peek(v.Variable)) {
			s.changes.Changed = v.String()
		}
	}
	for _, w := range s.written {
		switch {
		case w.memo != nil:
			s.compareMemo(w)
		case !slices.EqualFunc(w.before, itemsOf(w.container), object.Identical):
			s.changes.Changed = w.name
		}
		w.written, w.before = false, nil
	}
	s.written = nil
	if len(s.tuples) > maxTuples {
		s.tuples = map[tupleID]bool{}
	}
	return s.changes
}

// compareMemo is the part of [Snapshot.Compare] for a dict that is allowed to gain keys.
func (s *Snapshot) compareMemo(w *containerState) {
	fresh := w.memo.Len() - w.length // how many of the last entries may be new
	if w.before != nil {
		fresh = w.memo.Len()
		if !s.keepsEntries(w) {
			s.changes.Changed = w.name
		}
	}
	for key, value := range w.memo.Backward {
		if fresh <= 0 {
			break
		}
		fresh--
		s.add(w.name, key)
		s.add(w.name, value)
	}
	if w.areAttributes && w.memo.Len() > w.original {
		if slices.ContainsFunc(w.memo.Keys()[w.original:], func(name object.Value) bool { return !s.lazy[name] }) {
			s.changes.Changed = w.name
		}
	}
	w.length = w.memo.Len()
	if w.length > w.original && !w.areAttributes {
		s.changes.Grown = w.name
	}
}

// keepsEntries reports whether a memo still starts with its original entries, and has given no new
// value to a key that an earlier call added. It is allowed to drop such a key.
func (s *Snapshot) keepsEntries(w *containerState) bool {
	now := itemsOf(w.memo)
	original := 2 * w.original
	if min(len(now), len(w.before)) < original || !slices.EqualFunc(w.before[:original], now[:original], s.equal) {
		return false
	}
	earlier := w.before[original:min(2*w.length, len(w.before))] // checking that a rule keeps no state may have removed some
	for entry := range slices.Chunk(earlier, 2) {
		value, _ := s.machine.Thread.Get(w.memo, entry[0]) // it has been a key, so it has a hash
		if value != nil && !s.equal(value, entry[1]) {
			return false
		}
	}
	return true
}

// equal reports whether x and y are equal and of the same type.
func (s *Snapshot) equal(x, y object.Value) bool {
	if object.Identical(x, y) {
		return true
	}
	equal, err := s.machine.Thread.Compare(object.Eq, x, y)
	return err == nil && equal && x.Type() == y.Type()
}
