package cpython

import (
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
)

// A link is a value of ours that the child has a copy of, or a stand-in for.
type link struct {
	number    int64
	value     object.Value
	container object.Mutable // the value, if it is one
	unwatch   func()         // nil until the container is watched
	changed   bool           // whether it has changed since the child was last told
	released  bool
}

// A linkTable has the links that the child has not released.
type linkTable struct {
	linksByNumber map[int64]*link
	linksByValue  map[object.Value]*link
	lastLink      int64

	unwatched []*link // most are released by the reply, and so never need watching
	changed   []*link
	updating  *link // that is being given the child's items

	// A frame may still name the links that it releases, and its reading may take requests.
	reading int
	retired []*link
}

func (lt *linkTable) addLinks(links []*link) {
	for _, l := range links {
		lt.linksByNumber[l.number] = l
		lt.linksByValue[l.value] = l
		if l.container != nil {
			lt.unwatched = append(lt.unwatched, l)
		}
	}
	lt.lastLink += int64(len(links))
}

// watchLinks must be called before a cell's code runs again.
func (lt *linkTable) watchLinks(t *object.Thread) {
	for _, l := range lt.unwatched {
		if l.released {
			continue
		}
		m := interp.From(t.Context())
		l.unwatch = interp.Notify(l.container, func() {
			if !l.changed && l != lt.updating {
				l.changed = true
				lt.changed = append(lt.changed, l)
				m.NoteExternalCall() // what holds it in the child is about to change too
			}
		})
	}
	lt.unwatched = nil
}

func (lt *linkTable) release(l *link) {
	if l.unwatch != nil {
		l.unwatch()
	}
	l.released = true
	delete(lt.linksByValue, l.value)
	lt.retired = append(lt.retired, l)
}

func (lt *linkTable) forgetRetired() {
	for _, l := range lt.retired {
		delete(lt.linksByNumber, l.number)
	}
	lt.retired = nil
}

func (lt *linkTable) dropLinks() {
	for _, l := range lt.linksByNumber {
		lt.release(l)
	}
	lt.forgetRetired()
}

// update gives a link's container the items that its copy has now.
func (lt *linkTable) update(t *object.Thread, l *link, items object.Tuple) error {
	switch {
	case l.container == nil:
		return object.Errorf("TypeError", "a library has changed its copy of a %s, which cannot be changed here: give it list(...) or dict(...) of that", l.value.Type())
	case l.changed:
		return object.Errorf("RuntimeError", "a %s was changed both here and by a library that had been interrupted: give the library a copy", l.value.Type())
	}
	var fresh object.Mutable
	var err error
	switch old := l.container.(type) {
	case *object.List:
		list := object.NewList(items)
		if old.Deque != nil {
			list.Deque = &object.Deque{Max: old.Deque.Max}
		}
		fresh = list
	case *object.Set:
		fresh, err = t.NewSet(items)
	case *object.Dict:
		dict := new(object.Dict)
		fresh = dict
		err = putPairs(t, dict, items)
	}
	if err != nil {
		return err
	}
	if watcher := *l.container.Watched(); watcher != nil {
		lt.updating = l
		watcher.Changing(l.container, false)
		lt.updating = nil
	}
	object.SwapContents(l.container, fresh)
	return nil
}

// contents returns the items of a container: for a dict its keys and values in turn.
func contents(container object.Mutable) object.Tuple {
	if _, isDict := container.(*object.Dict); isDict {
		return interp.Parts(container)[1:] // after its factory
	}
	return interp.Parts(container)
}

// putPairs is the inverse of [contents] for a dict.
func putPairs(t *object.Thread, d *object.Dict, items []object.Value) error {
	for i := 0; i < len(items); i += 2 {
		if err := t.Put(d, items[i], items[i+1]); err != nil {
			return err
		}
	}
	return nil
}
