package parcel

import (
	"cmp"
	"slices"

	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/stdlib"
)

// A Snapshot is the state that outlasts a call of some functions: the variables and
// containers that they can reach, other than through a ruleset, and what their memos
// come to hold. What a copy of a function changes there, the original never sees.
//
// A container is copied only just before it changes. So a comparison costs time for
// each variable and for what was written to, and none for the rest of the data.
type Snapshot struct {
	machine *interp.Machine
	guard   *stdlib.SeedGuard

	variables  []variable
	observers  map[subject]*interp.Observer
	containers map[object.Mutable]*watched
	written    []*watched // since the last comparison
	changes    Changes

	lazy   map[object.Value]bool // the names of attributes that are stored at their first use, as by cached_property
	seen   map[object.Value]bool // functions, modules and variables
	tuples map[tupleID]bool      // that need not be searched again
}

// Changes says what calls have left behind. Each field is a name, or "".
type Changes struct {
	Grown    string // a dict that has gained keys, as a memo does
	Changed  string // what has changed in any other way
	Stateful string // a memo that holds an iterator or a random generator
}

type variable struct {
	*interp.Variable
	value object.Value
}

type tupleID struct {
	first  *object.Value
	length int
}

// maxTuples bounds how many tuples a snapshot keeps alive from one call to the next.
const maxTuples = 1 << 16

// Snapshot takes a snapshot of the functions and classes that root is or holds, which has just been
// decoded into the scope. The containers and instances around them are root's own, and may
// change. So the scope forgets those, and a result that holds one has a copy.
func (scope *Scope) Snapshot(m *interp.Machine, guard *stdlib.SeedGuard, root object.Value) *Snapshot {
	s := &Snapshot{
		machine: m, guard: guard, observers: map[subject]*interp.Observer{}, containers: map[object.Mutable]*watched{},
		seen: map[object.Value]bool{}, tuples: map[tupleID]bool{}, lazy: map[object.Value]bool{},
	}
	var own []*object.Instance
	interp.Walk([]object.Value{root}, nil, func(v object.Value) bool {
		switch x := v.(type) {
		case *object.Instance:
			_, isOuter := scope.outer.find(x, nil)
			if isOuter || object.IsCallable(x) {
				s.add(x.Name(), x)
				return false
			}
			own = append(own, x)
		case object.Callable:
			s.add(x.Name(), x)
			return false
		case *interp.Module:
			s.add(x.Name, x)
			return false
		case object.Mutable:
			return !interp.Observed(x)
		}
		return true
	})
	for _, x := range own {
		if !interp.Observed(&x.Attributes) {
			delete(scope.numbers, identity{x, everyPin})
		}
	}
	return s
}

// add takes in all that can be reached from a value, which goes by a name.
func (s *Snapshot) add(name string, value object.Value) {
	var todo []interp.Reference
	push := func(name string, values ...object.Value) {
		for _, v := range values {
			if !isScalar(v) {
				todo = append(todo, interp.Reference{Name: name, Value: v})
			}
		}
	}
	push(name, value)
	for len(todo) > 0 {
		next := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if isBuiltin(s.machine.Thread.Context(), next.Value) {
			continue
		}
		switch x := next.Value.(type) {
		case *object.Type:
			if x.IsClass() && s.watchAttributes(x.Name(), &x.Attributes) {
				s.noteLazy(x)
				push(x.Name(), append(x.Held(), Items(&x.Attributes)...)...)
			}
		case *object.Instance:
			if s.watchAttributes(next.Name, &x.Attributes) {
				push(next.Name, append(x.Held(), Items(&x.Attributes)...)...)
			}
		case object.Tuple:
			if s.isNewTuple(x) {
				push(next.Name, x...)
			}
		case object.Mutable:
			if !interp.Observed(x) {
				s.observer(subject{name: next.Name}).Watch(x)
				push(next.Name, Items(x)...)
			}
		case *interp.Variable:
			if !s.seen[x] {
				s.seen[x] = true
				s.variables = append(s.variables, variable{x, s.machine.Peek(x)})
				push(x.String(), s.machine.Peek(x))
			}
		case *interp.Function, *interp.Cached, *interp.Module:
			if s.seen[x] {
				continue
			}
			s.seen[x] = true
			if cached, ok := x.(*interp.Cached); ok {
				s.watchResults(cached)
			}
			if own := functionDict(x); own != nil && s.watchAttributes(next.Name, own) {
				push(next.Name, Items(own)...)
			}
			for _, ref := range interp.References(x) {
				push(cmp.Or(ref.Name, next.Name), ref.Value)
			}
		default:
			if _, isIterator := x.(object.Iterator); isIterator || isGenerator(x) {
				s.changes.Stateful = next.Name
			} else if holder, ok := x.(object.Holder); ok {
				push(next.Name, holder.Held()...)
			}
		}
	}
}

// functionDict returns the attributes of a function, or nil for a module.
func functionDict(f object.Value) *object.Dict {
	var attributes *interp.Attributes
	switch f := f.(type) {
	case *interp.Function:
		attributes = &f.Attributes
	case *interp.Cached:
		attributes = &f.Attributes
	default:
		return nil
	}
	if attributes.Own == nil {
		attributes.Own = new(object.Dict)
	}
	return attributes.Own
}

// watchAttributes reports whether they were not watched before.
func (s *Snapshot) watchAttributes(name string, attributes *object.Dict) bool {
	if interp.Observed(attributes) {
		return false
	}
	s.observer(subject{name, true}).Watch(attributes)
	return true
}

// noteLazy finds the descriptors of a class.
func (s *Snapshot) noteLazy(class *object.Type) {
	for name, member := range class.Attributes.Entries {
		if _, ok := member.(*object.Instance); ok && member.Type().Lookup(object.Select("__get__")) != nil {
			s.lazy[name] = true
		}
	}
}

func isScalar(v object.Value) bool {
	switch v.(type) {
	case nil, object.Constant, object.Bool, object.Int, *object.BigInt, object.Float, object.String:
		return true
	}
	return false
}

func isGenerator(v object.Value) bool { return v.Type().FullName() == "random.Random" }

// isNewTuple reports whether a tuple has yet to be searched. Tuples that share their
// parts can be far larger than the memory that they take.
func (s *Snapshot) isNewTuple(t object.Tuple) bool {
	if len(t) <= 64 && !slices.ContainsFunc(t, func(v object.Value) bool { return !isScalar(v) }) {
		return false
	}
	id := tupleID{&t[0], len(t)}
	isNew := !s.tuples[id]
	s.tuples[id] = true
	return isNew
}

// watchResults adds each result of a cached function, before its caller gets it.
func (s *Snapshot) watchResults(cached *interp.Cached) {
	if cached.Intercept != nil { // another snapshot has it
		return
	}
	name := "the cache of " + cached.Name()
	cached.Intercept = func(call func() (object.Value, error)) (object.Value, error) {
		result, err := s.guard.Isolate(call)
		if err == nil {
			s.add(name, result)
		}
		return result, err
	}
}

// A watched is a container that has been written to.
type watched struct {
	subject
	container object.Mutable
	memo      *object.Dict // the container, if it may gain keys
	original  int          // the length that such a dict had at first

	// These hold from the first write after a comparison until the next.
	written bool
	length  int            // of the dict, without the keys that it has gained since
	before  []object.Value // the items, or nil if it has only gained keys
}

// A subject is what some containers are to the user.
type subject struct {
	name          string
	areAttributes bool
}

func (s *Snapshot) observer(of subject) *interp.Observer {
	if s.observers[of] == nil {
		s.observers[of] = interp.NewObserver(func(container object.Mutable, onlyAdds bool) {
			s.noteWrite(of, container).save(onlyAdds)
		})
	}
	return s.observers[of]
}

func (s *Snapshot) noteWrite(of subject, container object.Mutable) *watched {
	w := s.containers[container]
	if w == nil {
		w = &watched{subject: of, container: container}
		if d, ok := container.(*object.Dict); ok && d.Kind == nil { // a Counter or a defaultdict is for tallies
			w.memo, w.original, w.length = d, d.Len(), d.Len()
		}
		s.containers[container] = w
	}
	if !w.written {
		w.written = true
		s.written = append(s.written, w)
	}
	return w
}

// save keeps what a write is about to destroy.
func (w *watched) save(onlyAdds bool) {
	if w.memo != nil && w.memo.Len() <= w.original {
		w.length = w.original // it was cleared, so nothing of earlier calls is left
	}
	if w.before == nil && (w.memo == nil || !onlyAdds) {
		w.before = append([]object.Value{}, Items(w.container)...)
	}
}

// Compare returns what has changed since the snapshot was taken. What a dict has
// gained is part of the snapshot from then on.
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
		case !slices.EqualFunc(w.before, Items(w.container), object.Identical):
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

func (s *Snapshot) compareMemo(w *watched) {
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

// keepsEntries reports whether a dict starts as it did at first, and has given no new
// value to a key of an earlier call. It may have dropped such a key.
func (s *Snapshot) keepsEntries(w *watched) bool {
	now := Items(w.memo)
	original := 2 * w.original
	if min(len(now), len(w.before)) < original || !slices.EqualFunc(w.before[:original], now[:original], s.equal) {
		return false
	}
	earlier := w.before[original:min(2*w.length, len(w.before))] // the check of a rule may have undone some
	for entry := range slices.Chunk(earlier, 2) {
		value, _ := s.machine.Thread.Get(w.memo, entry[0]) // it has been a key, so it has a hash
		if value != nil && !s.equal(value, entry[1]) {
			return false
		}
	}
	return true
}

func (s *Snapshot) equal(x, y object.Value) bool {
	if object.Identical(x, y) {
		return true
	}
	equal, err := s.machine.Thread.Compare(object.Eq, x, y)
	return err == nil && equal && x.Type() == y.Type()
}
