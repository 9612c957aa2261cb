package stdlib

import (
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

// A compiled rule runs _groupby in python/itertools.py in place of this: see [InPython].
var groupbyBuiltin = bind.Builtin{
	Signature: "groupby(iterable, key=None)",
	Doc:       "For each run of items with equal keys, the key and an iterator that serves until the next run.",
	Impl: bind.Direct(func(t *object.Thread, args bind.Args) (object.Value, error) {
		g := &grouping{function: args.At(1)}
		return g, g.items.Start(t, args.At(0))
	}),
}

// A grouping is the iterator of groupby.
type grouping struct {
	items    object.Cursor
	function object.Value // that gives an item's key, or None

	item, key object.Value // an item that has been read but not given, or nil; and the last key
	current   *group       // nil before the first
}

// A group is the iterator of one run.
type group struct {
	of  *grouping
	key object.Value
}

var (
	groupingType = object.NewIteratorType("itertools.groupby")
	groupType    = object.NewIteratorType("itertools._grouper")
)

func (*grouping) Type() *object.Type { return groupingType }
func (*group) Type() *object.Type    { return groupType }

func (g *grouping) Next(t *object.Thread) (object.Value, error) { return t.NextRow(g) }

// Width implements [object.RowIterator].
func (*grouping) Width() int { return 2 }

// Fill implements [object.RowIterator]. It passes over what is left of the current run.
func (g *grouping) Fill(t *object.Thread, row object.Tuple) (bool, error) {
	for {
		item, err := g.takeIfIn(t, g.current)
		if err == nil {
			err = t.Poll()
		}
		if err != nil {
			return false, err
		}
		if item == nil {
			break
		}
	}
	if g.item == nil {
		return false, nil
	}
	g.current = &group{g, g.key}
	row[0] = g.key
	row[1] = g.current
	return true, nil
}

func (run *group) Next(t *object.Thread) (object.Value, error) {
	if run.of.current != run {
		return nil, nil
	}
	return run.of.takeIfIn(t, run)
}

// takeIfIn reads an item unless there is one already, and gives it if it belongs to a run, which may be nil.
func (g *grouping) takeIfIn(t *object.Thread, run *group) (object.Value, error) {
	if g.item == nil {
		item, err := g.items.Next(t)
		key := item
		if item != nil && g.function != object.None {
			key, err = t.Call(g.function, item)
		}
		if item == nil || err != nil {
			return nil, err
		}
		g.item = item
		g.key = key
	}
	if run == nil {
		return nil, nil
	}
	belongs, err := t.Equal(run.key, g.key)
	if !belongs || err != nil {
		return nil, err
	}
	item := g.item
	g.item = nil
	return item, nil
}
