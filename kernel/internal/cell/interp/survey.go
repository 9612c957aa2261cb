package interp

import (
	"slices"
	"weak"

	"hypergame/kernel/internal/cell/object"
)

// A survey watches the lists, dicts and sets within a container, for some pins.
// It holds neither, so a part that outlives them keeps little alive.
type survey struct {
	root      uintptr        // the container's address, or 0 for a tuple
	functions []object.Value // and modules, iterators and externals, within it
	classes   []*object.Type // within it
	stale     bool           // whether anything has been written to since
	watchers  []watcher
	observer  func(object.Mutable, bool) // in place of all those, for an [Observer]
	passive   bool                       // whether that is for [Notify]
	ofMemo    bool                       // whether it is of a memo's results, and so matters until it is stale
}

// A watcher is a pin that depends on a survey, through a variable's name, or as the
// result of a cached function.
type watcher struct {
	pinned weak.Pointer[Pinned]
	name   string
	result bool
}

// A watch is the chain of surveys that a container is in.
type watch struct {
	*survey
	next *watch
}

// watchOf returns a container's watch, from the first survey that still matters.
func watchOf(container object.Mutable) *watch {
	w, _ := (*container.Watched()).(*watch)
	for ; w != nil; w = w.next {
		if w.observer != nil || w.ofMemo && !w.stale {
			return w
		}
		for n := len(w.watchers); n > 0; n-- {
			if w.watchers[n-1].pinned.Value() != nil {
				return w
			}
			w.watchers = w.watchers[:n-1]
		}
	}
	return nil
}

// Changing implements [object.Watcher].
func (w *watch) Changing(container object.Value, onlyAdds bool) {
	for ; w != nil; w = w.next {
		if w.observer != nil {
			w.observer(container.(object.Mutable), onlyAdds)
		}
		w.stale = true
		w.watchers = slices.DeleteFunc(w.watchers, func(by watcher) bool {
			p := by.pinned.Value()
			if p == nil || p.err != nil {
				return true
			}
			if p.m.afresh != nil && p.m.afresh != p {
				return false
			}
			p.version++
			if by.result {
				p.changedResult = by.name
			} else if p.allows(container, w.survey, onlyAdds) {
				p.saveContainer(container.(object.Mutable))
			} else if !onlyAdds || !p.awaitAttribute(container, by.name) {
				p.err = changedInPlace(by.name)
			}
			return p.err != nil
		})
	}
	if mutable := container.(object.Mutable); watchOf(mutable) == nil {
		*mutable.Watched() = nil
	}
}

func changedInPlace(name string) error {
	return object.Errorf("RuntimeError", "%s was changed in place after the rules that use it were fixed: "+
		"make the ruleset again, or give it a copy of its own", name)
}

func (s *survey) isOf(x object.Value) bool { return s.root != 0 && s.root == object.Address(x) }

// surveyOf returns an up-to-date survey of root. It walks without recursion.
func surveyOf(root object.Value) *survey {
	if mutable, ok := root.(object.Mutable); ok {
		for w := watchOf(mutable); w != nil; w = w.next {
			if !w.stale && w.isOf(root) {
				return w.survey
			}
		}
	}
	type slice struct {
		first  *object.Value
		length int
	}
	found := &survey{root: object.Address(root)}
	alone := &watch{survey: found}
	seen := map[any]bool{}
	var todo []object.Value
	visit := func(items ...object.Value) {
		for _, x := range items {
			var identity any = x
			switch x := x.(type) {
			case object.Tuple:
				if isFlat(x) {
					continue
				}
				identity = slice{&x[0], len(x)}
			case *object.Type:
				if !x.IsClass() {
					continue
				}
			case object.Mutable, object.Holder, *Function, *Cached, *Module, object.Iterator, object.External:
			default:
				continue
			}
			if !seen[identity] {
				seen[identity] = true
				todo = append(todo, x)
			}
		}
	}
	visit(root)
	for len(todo) > 0 {
		next := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		switch x := next.(type) {
		case object.Tuple:
			visit(x...)
		case *object.List:
			visit(x.Items...)
		case *object.Set:
			visit(x.Keys()...)
		case *object.Dict:
			visit(x.Factory)
			for key, value := range x.Entries {
				visit(key, value)
			}
		case object.Holder:
			visit(x.Held()...)
		default:
			found.functions = append(found.functions, x)
		}
		if class, ok := next.(*object.Type); ok {
			found.classes = append(found.classes, class)
		}
		if mutable, ok := next.(object.Mutable); ok {
			w := alone
			if rest := watchOf(mutable); rest != nil {
				w = &watch{found, rest}
			}
			*mutable.Watched() = w
		}
	}
	return found
}

// isFlat reports whether a tuple is short and of ints and strings, as most are.
func isFlat(t object.Tuple) bool {
	return len(t) <= 64 && !slices.ContainsFunc(t, func(item object.Value) bool {
		switch item.(type) {
		case object.Int, object.String:
			return false
		}
		return true
	})
}
