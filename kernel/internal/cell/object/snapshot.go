package object

import "slices"

// ShallowCopy returns a container of the same kind with the same items, which nothing watches.
func ShallowCopy(c Mutable) Mutable {
	switch c := c.(type) {
	case *Dict:
		return &Dict{table: c.cloneTable(), Kind: c.Kind, Factory: c.Factory}
	case *Set:
		return &Set{table: c.cloneTable(), Frozen: c.Frozen}
	}
	list := c.(*List)
	return list.like(slices.Clone(list.Items))
}

// SwapContents exchanges the items of two containers of one kind, and tells no watcher.
func SwapContents(a, b Mutable) {
	switch a := a.(type) {
	case *Dict:
		b := b.(*Dict)
		layoutEpoch.Add(1) // either may be the attributes of a class
		a.table, b.table = b.table, a.table
	case *Set:
		b := b.(*Set)
		a.table, b.table = b.table, a.table
		a.order, b.order = b.order, a.order
	case *List:
		b := b.(*List)
		a.Items, b.Items = b.Items, a.Items
		a.Deque, b.Deque = b.Deque, a.Deque
	}
}
