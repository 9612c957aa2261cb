package parcel

import (
	"encoding/base64"
	"math/big"
	"slices"
	"strconv"

	"hypergame/kernel/internal/cell/object"
)

// For returns the kind of all objects of one type. Split returns nil for those
// that are of another kind after all.
func For[T any](name string, identity Identity, split func(*Encoder, T) ([]any, error), join func(*Decoder, Parts) (any, error)) Kind {
	return Kind{Name: name, Identity: identity, Join: join, Split: func(e *Encoder, x any) ([]any, error) {
		if x, ok := x.(T); ok {
			return split(e, x)
		}
		return nil, nil
	}}
}

// Plain is [For] where neither way can fail.
func Plain[T any](name string, identity Identity, split func(T) []any, join func(Parts) any) Kind {
	return For(name, identity,
		func(_ *Encoder, x T) ([]any, error) { return split(x), nil },
		func(_ *Decoder, p Parts) (any, error) { return join(p), nil })
}

func languageKinds() []Kind {
	return slices.Concat(builtinKinds(), []Kind{
		Plain("tuple", Copied,
			func(t object.Tuple) []any { return Of(t) },
			func(p Parts) any { return object.Tuple(As[object.Value](p)) }),
		container("list"), container("dict"), container("set"), container("frozenset"),
		container("Counter"), container("defaultdict"), container("deque"), container("OrderedDict"), container("mappingproxy"), container("view"),
		Plain("dict view", Copied,
			func(v *object.View) []any { return []any{v.Type(), v.Dict} },
			func(p Parts) any { return object.NewView(p[1].(*object.Dict), p[0].(*object.Type)) }),
		Plain("slice", Copied,
			func(s *object.Slice) []any { return []any{s.Start, s.Stop, s.Step} },
			func(p Parts) any { return &object.Slice{Start: p.Value(0), Stop: p.Value(1), Step: p.Value(2)} }),
		For("float", Copied,
			func(_ *Encoder, f object.Float) ([]any, error) {
				return []any{strconv.FormatFloat(float64(f), 'g', -1, 64)}, nil
			},
			func(_ *Decoder, p Parts) (any, error) {
				f, err := strconv.ParseFloat(p.Text(0), 64)
				return object.Float(f), err
			}),
		binary[object.Bytes]("bytes"), binary[object.String]("str"),
		Plain("Fraction", Copied,
			func(q object.Fraction) []any { return []any{q.Rat.Num(), q.Rat.Denom()} },
			func(p Parts) any { return object.Fraction{Rat: new(big.Rat).SetFrac(p.BigInt(0), p.BigInt(1))} }),
		Plain("range", Copied,
			func(r *object.Range) []any { return []any{r.Start, r.Stop, r.Step} },
			func(p Parts) any { return &object.Range{Start: p.Int(0), Stop: p.Int(1), Step: p.Int(2)} }),
	}, functionKinds(), classKinds())
}

func binary[T ~string](name string) Kind {
	return For(name, Copied,
		func(_ *Encoder, b T) ([]any, error) { return []any{base64.StdEncoding.EncodeToString([]byte(b))}, nil },
		func(_ *Decoder, p Parts) (any, error) {
			b, err := base64.StdEncoding.DecodeString(p.Text(0))
			return T(b), err
		})
}

// containers makes an empty one of each kind.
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

func container(name string) Kind {
	return Kind{Name: name, Identity: PerPin, Split: func(_ *Encoder, x any) ([]any, error) {
		c, ok := x.(object.Mutable)
		if !ok || c.Type().Name() != name {
			return nil, nil
		}
		return Of(Items(c)), nil
	}}
}

// Items lists all that a container holds: for a dict keys and values in turn, after
// any factory, and for a deque its greatest length first.
func Items(c object.Mutable) (items []object.Value) {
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

// fill gives a new container its [Items], and returns it or what stands for it.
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
