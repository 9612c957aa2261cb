package parcel

import "hypergame/kernel/internal/cell/object"

// containers has the constructor of each kind of container, by its name.
var containers = map[string]func() object.Mutable{
	"list":         func() object.Mutable { return new(object.List) },
	"view":         func() object.Mutable { return new(object.List) }, // as edition 1 stored a dict's keys
	"deque":        func() object.Mutable { return &object.List{Deque: new(object.Deque)} },
	"set":          func() object.Mutable { return new(object.Set) },
	"frozenset":    func() object.Mutable { return &object.Set{Frozen: true} },
	"dict":         func() object.Mutable { return new(object.Dict) },
	"mappingproxy": func() object.Mutable { return &object.Dict{Kind: object.MappingProxyType} },
	"Counter":      func() object.Mutable { return &object.Dict{Kind: object.CounterType} },
	"OrderedDict":  func() object.Mutable { return &object.Dict{Kind: object.OrderedDictType} },
	"defaultdict":  func() object.Mutable { return &object.Dict{Kind: object.DefaultDictType, Factory: object.None} },
}

// container returns the kind for one of the [containers].
func container(name string) Kind {
	return Kind{Name: name, Identity: PerPin, Split: func(_ *Encoder, x any) ([]any, error) {
		c, ok := x.(object.Mutable)
		if !ok || c.Type().Name() != name {
			return nil, nil
		}
		return Of(itemsOf(c)), nil
	}}
}

// itemsOf lists the contents of a container. For a dict those are the default factory, if any, and
// then keys and values alternately. A deque starts with its maximum length.
func itemsOf(c object.Mutable) (items []object.Value) {
	switch c := c.(type) {
	case *object.List:
		if c.Deque != nil {
			items = append(items, object.MakeInt(c.Deque.Max))
		}
		return append(items, c.Items...)
	case *object.Set:
		return c.Keys()
	case *object.Dict:
		if c.Factory != nil {
			items = append(items, c.Factory)
		}
		for key, value := range c.Entries {
			items = append(items, key, value)
		}
	}
	return items
}

// fill gives an empty container its [itemsOf]. It returns the container, or the substitute that
// [Decoder.asList] makes.
func (d *Decoder) fill(container object.Mutable, parts Parts) (object.Value, error) {
	items := As[object.Value](parts)
	switch c := container.(type) {
	case *object.List:
		c.Items = items
		if c.Deque != nil {
			c.Deque.Max = parts.Int(0)
			c.Items = items[1:]
		}
		return c, nil
	case *object.Dict:
		if c.Factory != nil {
			c.Factory, items = items[0], items[1:]
		}
	}
	return d.fillTable(table{container, items})
}
