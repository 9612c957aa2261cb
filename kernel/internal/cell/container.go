package cell

import (
	"math"
	"slices"

	"go.starlark.net/starlark"

	"hypergame/games/job"
)

// This file has the methods of lists, tuples, dicts and sets.

func isContainer(x starlark.Value) bool {
	switch x.(type) {
	case *starlark.List, starlark.Tuple, *starlark.Dict, *starlark.Set:
		return true
	}
	return false
}

func appendItem(m *method, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if err := m.takes(args, kwargs, 1, 1); err != nil {
		return nil, err
	}
	return starlark.None, m.s.push(m.receiver.(*starlark.List), args[0])
}

func extendList(m *method, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if err := m.takes(args, kwargs, 1, 1); err != nil {
		return nil, err
	}
	return starlark.None, m.s.extend(m.receiver.(*starlark.List), args[0])
}

func removeItem(m *method, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if err := m.takes(args, kwargs, 1, 1); err != nil {
		return nil, err
	}
	i, err := indexOf(m, args, nil)
	if err != nil {
		return nil, err
	}
	_, err = (&method{s: m.s, receiver: m.receiver, name: "pop"}).native(starlark.Tuple{i}, nil)
	return starlark.None, err
}

func countOf(m *method, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if err := m.takes(args, kwargs, 1, 1); err != nil {
		return nil, err
	}
	for count, from := 0, 0; ; count++ {
		i, err := m.s.search(m.receiver.(starlark.Indexable), args[0], from, math.MaxInt)
		if i < 0 || err != nil {
			return starlark.MakeInt(count), err
		}
		from = i + 1
	}
}

func reverseList(m *method, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if err := m.takes(args, kwargs, 0, 0); err != nil {
		return nil, err
	}
	items, err := Collect(m.s.ctx, m.receiver)
	if err != nil {
		return nil, err
	}
	slices.Reverse(items)
	return starlark.None, overwrite(m.receiver.(*starlark.List), items)
}

func sortList(m *method, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var key starlark.Value = starlark.None
	reverse := false
	if err := starlark.UnpackArgs(m.name, args, kwargs, "key?", &key, "reverse?", &reverse); err != nil {
		return nil, err
	}
	items, err := m.s.sorted(m.receiver, key, reverse)
	if err != nil {
		return nil, err
	}
	return starlark.None, overwrite(m.receiver.(*starlark.List), items)
}

func overwrite(list *starlark.List, items []starlark.Value) error {
	if list.Len() != len(items) {
		return Errorf("ValueError", "the list changed while it was sorted")
	}
	for i, item := range items {
		if err := list.SetIndex(i, item); err != nil {
			return err
		}
	}
	return nil
}

func copyOf(m *method, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if err := m.takes(args, kwargs, 0, 0); err != nil {
		return nil, err
	}
	switch m.receiver.(type) {
	case *starlark.List:
		return list(m.s.ctx, m.receiver)
	case *starlark.Set:
		return set(m.s.ctx, m.receiver)
	}
	dict := new(starlark.Dict)
	return dict, m.s.update(dict, m.receiver, nil)
}

// keyed runs a native method whose first argument is a key to look up.
func keyed(m *method, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if len(args) > 0 {
		if _, _, err := m.s.lookup(m.receiver, args[0]); err != nil {
			return nil, err
		}
	}
	return m.native(args, kwargs)
}

// get returns the value for the key args[0], or else args[1] or None.
func (m *method) get(args starlark.Tuple, kwargs []starlark.Tuple) (value starlark.Value, found bool, err error) {
	if err := m.takes(args, kwargs, 1, 2); err != nil {
		return nil, false, err
	}
	if value, found, err = m.s.lookup(m.receiver, args[0]); found || err != nil {
		return value, found, err
	}
	if len(args) == 2 {
		return args[1], false, nil
	}
	return starlark.None, false, nil
}

func getItem(m *method, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	value, _, err := m.get(args, kwargs)
	return value, err
}

func setDefault(m *method, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	value, found, err := m.get(args, kwargs)
	if found || err != nil {
		return value, err
	}
	return value, m.s.store(m.receiver, args[0], value)
}

// listing runs a native method that takes so many bytes for each item.
func listing(size int) methodFunc {
	return func(m *method, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		if err := job.Reserve(m.s.ctx, starlark.Len(m.receiver), size); err != nil {
			return nil, err
		}
		return m.native(args, kwargs)
	}
}

func updateDict(m *method, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var from starlark.Value
	if err := starlark.UnpackPositionalArgs(m.name, args, nil, 0, &from); err != nil {
		return nil, err
	}
	return starlark.None, m.s.update(m.receiver.(*starlark.Dict), from, kwargs)
}

func addMember(m *method, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if err := m.takes(args, kwargs, 1, 1); err != nil {
		return nil, err
	}
	return starlark.None, m.s.insert(m.receiver.(*starlark.Set), args[0])
}

func updateSet(m *method, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if err := m.takes(args, kwargs, 0, math.MaxInt); err != nil {
		return nil, err
	}
	members := m.receiver.(*starlark.Set)
	for _, arg := range args {
		if arg == m.receiver {
			continue
		}
		if err := Each(m.s.ctx, arg, func(x starlark.Value) error { return m.s.insert(members, x) }); err != nil {
			return nil, err
		}
	}
	return starlark.None, nil
}

// withSets runs a native method of a set after making sets of its arguments,
// which may be endless, unsafe to hash or full of repeats.
func withSets(m *method, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	for i, arg := range args {
		if !is[*starlark.Set](arg) {
			var err error
			if args[i], err = set(m.s.ctx, arg); err != nil {
				return nil, err
			}
		}
	}
	return m.native(args, kwargs)
}
