package parcel

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
)

// A Decoder reads one parcel.
type Decoder struct {
	context.Context

	// Programs is the folder that has what was attached, or "".
	Programs string

	scope  *Scope
	parcel *Parcel
	places []Place
	later  []pending

	// What must wait until all objects have their contents.
	classes   []unfinishedClass
	waiting   []table
	isWaiting map[object.Mutable]bool
	pins      []*interp.Pinned
}

// treeCost is the bytes that encoding/json's tree takes for one of text, or so.
const treeCost = 16

// Decode returns the value in a parcel that was encoded in a scope like s, and the
// scope that has its objects too.
func (s *Scope) Decode(ctx context.Context, p *Parcel, programs string) (v object.Value, _ *Scope, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the data is damaged, or comes from another version: %v", fault)
		}
	}()
	d := &Decoder{Context: ctx, Programs: programs, scope: s.inner(), parcel: p, places: p.Places, isWaiting: map[object.Mutable]bool{}}
	tree, err := d.parse(p.Value)
	if err != nil {
		return nil, nil, err
	}
	x, err := d.read(tree)
	for i := 0; i < len(d.later) && err == nil; i++ {
		var parts Parts
		if tree, err = d.parse(p.Later[i]); err == nil {
			parts, err = d.parts(tree)
		}
		next := d.later[i]
		if err == nil {
			err = next.kind.Fill(d, next.x, parts)
		}
	}
	if err == nil {
		err = d.finish()
	}
	if err != nil {
		return nil, nil, err
	}
	return x.(object.Value), d.scope, nil
}

func (d *Decoder) finish() error {
	for _, class := range d.classes {
		if err := class.finish(object.From(d)); err != nil {
			return err
		}
	}
	if err := d.fillWaiting(); err != nil {
		return err
	}
	for _, pin := range d.pins {
		pin.Retake()
	}
	return nil
}

// Repin has a pin that a Join has made taken again, when all that it reaches is complete.
func (d *Decoder) Repin(pin *interp.Pinned) { d.pins = append(d.pins, pin) }

// Place returns what the matching [Encoder.Place] was given. So that the order is
// the same, it is only for kinds that have no code among their parts.
func (d *Decoder) Place() (c Cell, offset int) {
	next := d.places[0]
	d.places = d.places[1:]
	return d.parcel.Cells[next.Cell], next.Offset
}

func (d *Decoder) parse(text []byte) (tree any, err error) {
	if err := job.Reserve(d, len(text), treeCost); err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	err = decoder.Decode(&tree)
	return tree, err
}

func (d *Decoder) read(tree any) (any, error) {
	if err := object.From(d).Poll(); err != nil {
		return nil, err
	}
	switch tree := tree.(type) {
	case bool:
		return object.Bool(tree), nil
	case string:
		return object.String(tree), nil
	case json.Number:
		if strings.Contains(string(tree), "e") {
			f, err := tree.Float64()
			return object.Float(f), err
		} else if n, err := tree.Int64(); err == nil {
			return object.MakeInt(n), nil
		}
		n, _ := new(big.Int).SetString(string(tree), 10)
		return object.MakeBigInt(n), nil
	case []any:
		return d.object("list", tree)
	case map[string]any:
		for name, parts := range tree {
			return d.object(name, parts)
		}
	}
	return object.None, nil
}

func (d *Decoder) parts(tree any) (parts Parts, err error) {
	parts = tree.([]any)
	for i := 0; i < len(parts) && err == nil; i++ {
		parts[i], err = d.read(parts[i])
	}
	return parts, err
}

func (d *Decoder) kind(name string) (*Kind, error) {
	i := slices.IndexFunc(d.scope.kinds, func(k Kind) bool { return k.Name == name })
	if i < 0 {
		return nil, fmt.Errorf("this version of hypergame cannot read a %.40q", name)
	}
	return &d.scope.kinds[i], nil
}

func (d *Decoder) object(name string, tree any) (x any, err error) {
	if name == "same" {
		parts, err := d.parts(tree)
		if err != nil {
			return nil, err
		}
		return d.scope.at(parts.Int(0))
	}
	kind, err := d.kind(name)
	if err != nil {
		return nil, err
	}
	index := 0
	if kind.Identity != Copied {
		index = d.scope.reserve()
	}
	if kind.Join == nil { // a container, which its items may mention
		x = containers[name]()
		d.scope.objects[index] = x
	}
	turn := len(d.later)
	if kind.Fill != nil {
		d.later = append(d.later, pending{kind: kind})
	}
	parts, err := d.parts(tree)
	if err != nil {
		return nil, err
	}
	if kind.Join == nil {
		x, err = d.fill(x.(object.Mutable), parts)
		d.scope.objects[index] = x
		return x, err
	}
	if x, err = kind.Join(d, parts); err != nil {
		return nil, err
	}
	if kind.Fill != nil {
		d.later[turn].x = x
	}
	if kind.Identity != Copied {
		d.scope.objects[index] = x
		if _, mayChange := x.(*interp.Variable); !mayChange {
			d.scope.number(kind, x, nil, index)
		}
	}
	return x, nil
}

// Parts are those of an object, as they arrive.
type Parts []any

// Value returns the i-th part, which is one.
func (p Parts) Value(i int) object.Value { return p[i].(object.Value) }

// Bool returns the i-th part, which is one.
func (p Parts) Bool(i int) bool { return bool(p[i].(object.Bool)) }

// Text returns the i-th part, which is a string.
func (p Parts) Text(i int) string { return string(p[i].(object.String)) }

// Bytes returns the i-th part, which was a []byte.
func (p Parts) Bytes(i int) []byte { return []byte(p[i].(object.Bytes)) }

// BigInt returns the i-th part, which is an int.
func (p Parts) BigInt(i int) *big.Int { return new(big.Int).Set(object.ToBig(p[i].(object.Value))) }

// Int returns the i-th part, which was one.
func (p Parts) Int(i int) int { return int(p[i].(object.Int)) }

// As returns parts that are all of one type, with zero for None if it is not one.
func As[T any](parts Parts) []T {
	items := make([]T, len(parts))
	for i, part := range parts {
		if item, ok := part.(T); ok || part != object.None {
			items[i] = item
			if !ok {
				panic(fmt.Sprintf("a part is a %T", part))
			}
		}
	}
	return items
}

// Of returns some items as parts, after those that are given first. It is never nil.
func Of[T any](items []T, first ...any) []any {
	parts := append(make([]any, 0, len(first)+len(items)), first...)
	for _, item := range items {
		parts = append(parts, item)
	}
	return parts
}
