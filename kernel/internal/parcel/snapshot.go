package parcel

import (
	"cmp"
	"slices"

	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/stdlib"
)

// A Snapshot detects changes to the state that outlasts a call of some functions: the variables
// and containers that they can reach other than through a ruleset, and whatever their memos come
// to hold. A memo is a plain dict that only gains keys, or the cache of a function with @cache.
//
// It works by copy on write: an observer on each container saves its items just before the
// first write. So [Snapshot.Compare] takes time for each variable and for each container that
// was written to, and none for the rest of the data.
type Snapshot struct {
	machine *interp.Machine
	guard   *stdlib.SeedGuard

	variables  []variable
	observers  map[containerLabel]*interp.Observer
	containers map[object.Mutable]*containerState // those that were ever written to
	written    []*containerState                  // those written to since the last comparison
	changes    Changes

	lazy   map[object.Value]bool // the names of attributes that are stored on first use, as by cached_property
	seen   map[object.Value]bool // the functions, modules and variables that have been traversed
	tuples map[tupleID]bool      // the tuples that have been traversed
}

// Changes says what calls have changed. Each field is the name of one example, or "".
type Changes struct {
	Grown    string // a dict that has gained keys, as a memo does
	Changed  string // what has changed in any other way
	Stateful string // a memo that holds an iterator or a random generator
}

// A variable is a variable of a function, with the value that it had at the snapshot.
type variable struct {
	*interp.Variable
	value object.Value
}

// A tupleID identifies a tuple by its memory.
type tupleID struct {
	first  *object.Value
	length int
}

// maxTuples bounds how many tuples a snapshot keeps alive from one call to the next.
const maxTuples = 1 << 16

// Snapshot takes a snapshot of the functions and classes that root is or holds. root must have just
// been decoded into the scope.
//
// The containers and instances that root holds directly belong to it, and are allowed to change. So
// the scope forgets those instances, and a result that refers to one gets a copy.
func (scope *Scope) Snapshot(m *interp.Machine, guard *stdlib.SeedGuard, root object.Value) *Snapshot {
	s := &Snapshot{
		machine: m, guard: guard, observers: map[containerLabel]*interp.Observer{}, containers: map[object.Mutable]*containerState{},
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
			delete(scope.numbers, pinnedObject{x, everyPin})
		}
	}
	return s
}

// add starts to watch all that can be reached from value. name is what a message calls a change
// there, until the traversal passes a variable or a class with a name of its own.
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
				push(x.Name(), append(x.Held(), itemsOf(&x.Attributes)...)...)
			}
		case *object.Instance:
			if s.watchAttributes(next.Name, &x.Attributes) {
				push(next.Name, append(x.Held(), itemsOf(&x.Attributes)...)...)
			}
		case object.Tuple:
			if s.isNewTuple(x) {
				push(next.Name, x...)
			}
		case object.Mutable:
			if !interp.Observed(x) {
				s.observer(containerLabel{name: next.Name}).Watch(x)
				push(next.Name, itemsOf(x)...)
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
				push(next.Name, itemsOf(own)...)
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

// watchAttributes starts to watch the attributes of an object, and reports whether they were not
// watched before.
func (s *Snapshot) watchAttributes(name string, attributes *object.Dict) bool {
	if interp.Observed(attributes) {
		return false
	}
	s.observer(containerLabel{name, true}).Watch(attributes)
	return true
}

// noteLazy records the names of the descriptors of a class, which may store an attribute of that
// name on an instance.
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

// isNewTuple reports whether a tuple still has to be traversed, and marks it as done. Without the
// marks, tuples that share their parts could take exponential time.
func (s *Snapshot) isNewTuple(t object.Tuple) bool {
	if len(t) <= 64 && !slices.ContainsFunc(t, func(v object.Value) bool { return !isScalar(v) }) {
		return false
	}
	id := tupleID{&t[0], len(t)}
	isNew := !s.tuples[id]
	s.tuples[id] = true
	return isNew
}

// watchResults makes the snapshot watch each new result of a cached function, before its caller
// gets it.
func (s *Snapshot) watchResults(cached *interp.Cached) {
	if cached.Intercept != nil { // another snapshot is watching it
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
