package interp

import (
	"hypergame/kernel/internal/cell/object"
)

// An Observer watches single containers, for as long as they live. Unless a pin watches
// one too, that takes no memory.
type Observer struct{ alone watch }

// NewObserver returns an observer that calls changing as if it were a [object.Watcher].
func NewObserver(changing func(container object.Mutable, onlyAdds bool)) *Observer {
	return &Observer{watch{survey: &survey{observer: changing}}}
}

// Watch adds a container, but not those within it.
func (o *Observer) Watch(container object.Mutable) { o.alone.extendTo(container) }

// Observed reports whether a container has an [Observer].
func Observed(container object.Mutable) bool {
	for w := watchOf(container); w != nil; w = w.next {
		if w.observer != nil && !w.passive {
			return true
		}
	}
	return false
}

// ResultChanged reports whether a result that c remembers has been changed in place, so
// that a copy of c with an empty memo would answer otherwise. It is for use outside rules.
func (c *Cached) ResultChanged() bool {
	watcher := c.current().watcher
	return watcher != nil && watcher.stale
}

// maxTupleDepth bounds the search of tuples within tuples. They cannot be marked, so those
// that results share would be searched again for each.
const maxTupleDepth = 3

// watchResult has the memo notice a change to any container in a result.
func (memo *memo) watchResult(result object.Value) {
	if is[object.Int](result) || is[object.Bool](result) {
		return
	}
	var room [8]object.Mutable
	todo := memo.watchNew(room[:0], maxTupleDepth, result)
	for len(todo) > 0 {
		next := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		switch x := next.(type) {
		case *object.List:
			todo = memo.watchNew(todo, maxTupleDepth, x.Items...)
		case *object.Dict:
			for _, value := range x.Entries {
				todo = memo.watchNew(todo, maxTupleDepth, value)
			}
		}
	}
}

// watchNew watches the containers among some values that are new to the memo, and
// appends them to found.
func (memo *memo) watchNew(found []object.Mutable, tupleDepth int, values ...object.Value) []object.Mutable {
	for _, value := range values {
		switch x := value.(type) {
		case object.Tuple:
			if tupleDepth > 0 {
				found = memo.watchNew(found, tupleDepth-1, x...)
			}
		case *object.Instance:
			found = memo.watchNew(found, tupleDepth, x.Base, &x.Attributes)
		case object.Mutable:
			if memo.watcher == nil {
				memo.watcher = &watch{survey: &survey{ofMemo: true}}
			}
			if !memo.watcher.stale && !watchOf(x).has(memo.watcher.survey) {
				memo.watcher.extendTo(x)
				found = append(found, x)
			}
		}
	}
	return found
}

// has reports whether a survey is in the chain, which may be nil.
func (w *watch) has(s *survey) bool {
	for w != nil && w.survey != s {
		w = w.next
	}
	return w != nil
}

// extendTo adds a container to the survey of w, which is a chain of one.
func (w *watch) extendTo(container object.Mutable) {
	if rest := watchOf(container); rest != nil {
		w = &watch{w.survey, rest}
	}
	*container.Watched() = w
}
