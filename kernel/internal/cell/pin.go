package cell

import (
	"cmp"
	"slices"
	"weak"

	"go.starlark.net/starlark"
)

// pins is a session's record of pinned functions.
type pins struct {
	running   *Pinned
	runningID int // 0 outside any Run
	made      int
	ran       bool // whether a Run took place in this cell
	watchlist watchlist
}

// A Pinned is some functions as they stood at one moment: the values of all
// variables that they can reach.
type Pinned struct {
	s         *Session
	id        int
	roots     []starlark.Callable
	values    map[*variable]starlark.Value // nil until the first use of a name that was unbound
	functions map[starlark.Value]bool      // those reached
	surveys   []*survey
	memos     map[*cached]memo
	err       error // set once a container has been changed from outside
}

// Pin records the functions as they now stand. It takes time in proportion to
// the data that they can reach, unless that was pinned before and is unchanged.
func (s *Session) Pin(fns ...starlark.Callable) *Pinned {
	s.pins.made++
	p := &Pinned{
		s: s, id: s.pins.made, roots: slices.Clone(fns),
		values: map[*variable]starlark.Value{}, functions: map[starlark.Value]bool{}, memos: map[*cached]memo{},
	}
	for _, fn := range fns {
		if fn != nil {
			p.take(reference{fn.Name(), fn}, s.pins.running)
		}
	}
	return p
}

// Run calls f, within which every function sees the pinned variables. It fails
// if a list, dict or set that they reach has been changed in place, other than
// by pinned functions. Run takes constant time, and may nest.
func (p *Pinned) Run(f func() error) error {
	if p.err != nil {
		return p.err
	}
	pins := &p.s.pins
	outer, outerID := pins.running, pins.runningID
	defer func() { pins.running, pins.runningID = outer, outerID }()
	pins.running, pins.runningID, pins.ran = p, p.id, true
	return f()
}

// read returns the pinned value of v, or nil.
func (p *Pinned) read(v *variable) starlark.Value {
	value, reached := p.values[v]
	switch {
	case value != nil:
		return value
	case !reached && v.home == nil:
		return v.value // of a call made within Run
	}
	delete(p.values, v)
	p.take(reference{v.name, v}, nil)
	return p.values[v]
}

// A reference is a value or a variable, with the name that leads to it.
type reference struct {
	name  string
	value starlark.Value
}

// take pins all that can be reached from start, as outer sees it if not nil.
func (p *Pinned) take(start reference, outer *Pinned) {
	for todo := []reference{start}; len(todo) > 0; {
		next := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		switch x := next.value.(type) {
		case *variable:
			if _, done := p.values[x]; done {
				continue
			}
			value := x.latest()
			if outer != nil {
				value = outer.read(x)
			}
			p.values[x] = value
			todo = append(todo, reference{x.name, value})
		case *starlark.Function, *cached, *method:
			if !p.functions[x] {
				p.functions[x] = true
				for _, ref := range p.s.references(x) {
					todo = append(todo, reference{cmp.Or(ref.name, next.name), ref.value})
				}
			}
		case *starlark.List, starlark.Tuple, *starlark.Dict, *starlark.Set:
			found := p.s.pins.watchlist.watch(x)
			found.watchers = append(found.watchers, watcher{weak.Make(p), next.name})
			p.surveys = append(p.surveys, found)
			for _, fn := range found.functions {
				todo = append(todo, reference{next.name, fn})
			}
		}
	}
}

// references lists what a function holds or names directly.
func (s *Session) references(fn starlark.Value) []reference {
	var refs []reference
	switch fn := fn.(type) {
	case *cached:
		refs = append(refs, reference{value: fn.fn})
	case *method:
		refs = append(refs, reference{value: fn.receiver})
	case *starlark.Function:
		for _, v := range s.definition(fn).globals {
			refs = append(refs, reference{v.name, v})
		}
		for i := range fn.NumFreeVars() {
			binding, value := fn.FreeVar(i)
			refs = append(refs, reference{binding.Name, value})
		}
		for i := range fn.NumParams() {
			name, _ := fn.Param(i)
			refs = append(refs, reference{name, fn.ParamDefault(i)})
		}
	}
	return refs
}

// WillChange must be called by a built-in that changes a list, dict or set.
func (s *Session) WillChange(container starlark.Value) { s.changing(container, false) }

// changing notes a write to a container, which may only add to it.
func (s *Session) changing(container starlark.Value, onlyAdds bool) {
	if len(s.pins.watchlist.links) == 0 {
		return
	}
	for found := range s.pins.watchlist.surveys(container) {
		found.stale = true
		if s.pins.running != nil {
			continue
		}
		found.watchers = slices.DeleteFunc(found.watchers, func(w watcher) bool {
			p := w.pinned.Value()
			if p != nil && p.err == nil && !p.writesItself(container, onlyAdds) {
				p.err = Errorf("RuntimeError", "%s was changed in place after the rules that use it were fixed: "+
					"make the ruleset again, or give it a copy of its own", w.name)
			}
			return p == nil || p.err != nil
		})
	}
}

// writesItself reports whether a write outside Run is one that Run might have
// made: the user has called a pinned function, or a helper that adds to a memo
// which it names itself, and no variable has changed since.
func (p *Pinned) writesItself(container starlark.Value, onlyAdds bool) bool {
	for v, value := range p.values {
		if value != nil && !identical(value, v.latest()) {
			return false
		}
	}
	thread := p.s.thread
	innermost := true
	for depth := range thread.CallStackDepth() {
		fn, ok := thread.DebugFrame(depth).Callable().(*starlark.Function)
		if !ok {
			continue
		}
		if slices.Contains(p.roots, starlark.Callable(fn)) {
			return true
		}
		if innermost && onlyAdds && p.functions[fn] && slices.ContainsFunc(p.s.references(fn), func(ref reference) bool {
			if v, ok := ref.value.(*variable); ok {
				return v.value == container
			}
			return ref.value == container
		}) {
			return true
		}
		innermost = false
	}
	return false
}
