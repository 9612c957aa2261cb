package cell

import (
	"iter"
	"maps"
	"math"
	"reflect"
	"strings"
	"weak"

	"go.starlark.net/starlark"
)

// A survey lists the lists, dicts, sets and functions within a container.
type survey struct {
	containers []starlark.Value // the root first, unless it is a tuple
	functions  []starlark.Value
	ofTuple    bool
	stale      bool // whether any has been written to since
	watchers   []watcher
}

// A watcher is a pin that depends on a survey, through a variable's name.
type watcher struct {
	pinned weak.Pointer[Pinned]
	name   string
}

// newSurvey walks root without recursion, and stops after about limit items.
func newSurvey(root starlark.Value, limit int) *survey {
	type slice struct {
		first  *starlark.Value
		length int
	}
	found := &survey{ofTuple: is[starlark.Tuple](root)}
	seen := map[any]bool{}
	var todo []starlark.Value
	visit := func(x starlark.Value) bool {
		var identity any = x
		limit--
		switch x := x.(type) {
		case starlark.Tuple:
			if isFlat(x) {
				return limit > 0
			}
			identity = slice{&x[0], len(x)}
		case *starlark.List, *starlark.Dict, *starlark.Set, *starlark.Function, *cached, *method:
		default:
			return limit > 0
		}
		if !seen[identity] {
			seen[identity] = true
			todo = append(todo, x)
		}
		return limit > 0
	}
	for visit(root); len(todo) > 0; {
		next := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		switch x := next.(type) {
		case starlark.Tuple:
			x.Elements()(visit)
		case *starlark.Dict:
			found.containers = append(found.containers, x)
			x.Entries()(func(key, value starlark.Value) bool { return visit(key) && visit(value) })
		case starlark.Iterable:
			found.containers = append(found.containers, x)
			starlark.Elements(x)(visit)
		default:
			found.functions = append(found.functions, x)
		}
	}
	return found
}

// isFlat reports whether a tuple is short and of ints and strings, as most are.
func isFlat(t starlark.Tuple) bool {
	if len(t) > 64 {
		return false
	}
	for _, item := range t {
		if !is[starlark.Int](item) && !is[starlark.String](item) {
			return false
		}
	}
	return true
}

// A watchlist finds the surveys that hold a container. It keeps nothing alive:
// pins hold surveys, and surveys their containers, so the address of a
// container is not reused while a link for it leads anywhere.
type watchlist struct {
	links map[uintptr]*link
	swept int // how many links the last sweep left
}

type link struct {
	survey weak.Pointer[survey]
	next   *link
}

func address(container starlark.Value) uintptr {
	if v := reflect.ValueOf(container); v.Kind() == reflect.Pointer {
		return v.Pointer()
	}
	return 0
}

func (w *watchlist) surveys(container starlark.Value) iter.Seq[*survey] {
	return func(yield func(*survey) bool) {
		for l := w.links[address(container)]; l != nil; l = l.next {
			if found := l.survey.Value(); found != nil && !yield(found) {
				return
			}
		}
	}
}

// watch returns an up-to-date survey of root that is on the list.
func (w *watchlist) watch(root starlark.Value) *survey {
	for found := range w.surveys(root) {
		if !found.stale && !found.ofTuple && found.containers[0] == root {
			return found
		}
	}
	if w.links == nil {
		w.links = map[uintptr]*link{}
	}
	if len(w.links) > 2*w.swept {
		maps.DeleteFunc(w.links, func(_ uintptr, l *link) bool { return l.alive() == nil })
		w.swept = len(w.links)
	}
	found := newSurvey(root, math.MaxInt)
	only := &link{survey: weak.Make(found)}
	for _, container := range found.containers {
		l := only
		if next := w.links[address(container)].alive(); next != nil {
			l = &link{only.survey, next}
		}
		w.links[address(container)] = l
	}
	return found
}

// alive returns the first link of a chain that still matters, or nil.
func (l *link) alive() *link {
	for ; l != nil; l = l.next {
		if found := l.survey.Value(); found != nil && len(found.watchers) > 0 {
			break
		}
	}
	return l
}

// identical reports whether x and y are surely the same to any function.
func identical(x, y starlark.Value) bool {
	switch a := x.(type) {
	case nil:
		return y == nil
	case starlark.Int:
		b, ok := y.(starlark.Int)
		return ok && (a == b || a.Sub(b).Sign() == 0)
	case starlark.Float:
		b, ok := y.(starlark.Float)
		return ok && math.Float64bits(float64(a)) == math.Float64bits(float64(b))
	case starlark.Tuple:
		b, ok := y.(starlark.Tuple)
		return ok && len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0])
	}
	return reflect.ValueOf(x).Comparable() && x == y
}

// unlock mends a fault of Starlark's: after "a, b = xs" has failed with too
// many values, xs counts as being iterated over, and could never change again.
// No iteration outlasts a cell, so any container that is locked is such a one.
func (s *Session) unlock(err error) {
	if !strings.Contains(err.Error(), "too many values to unpack") {
		return
	}
	seen := map[starlark.Value]bool{}
	var todo starlark.Tuple
	for _, v := range s.globals {
		todo = append(todo, v.value)
	}
	for len(todo) > 0 {
		found := newSurvey(todo, math.MaxInt)
		todo = nil
		for _, container := range found.containers {
			if isLocked(container) {
				iterator := starlark.Iterate(container)
				iterator.Done()
				iterator.Done()
			}
		}
		for _, fn := range found.functions {
			if seen[fn] {
				continue
			}
			seen[fn] = true
			for _, ref := range s.references(fn) {
				if v, ok := ref.value.(*variable); ok {
					ref.value = v.value
				}
				todo = append(todo, ref.value)
			}
		}
	}
}

// isLocked tries a write that changes nothing.
func isLocked(container starlark.Value) bool {
	var err error
	switch c := container.(type) {
	case *starlark.List:
		if c.Len() > 0 {
			err = c.SetIndex(0, c.Index(0))
		}
	case *starlark.Dict:
		_, _, err = c.Delete(hidden{})
	case *starlark.Set:
		_, err = c.Delete(hidden{})
	}
	return err != nil && strings.Contains(err.Error(), "during iteration")
}
