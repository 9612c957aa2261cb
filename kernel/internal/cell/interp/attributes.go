package interp

import (
	"context"

	"hypergame/kernel/internal/cell/object"
)

// Attributes are those that a cell has given to a function, as in f.calls = 0.
type Attributes struct {
	Own *object.Dict // nil while there are none
}

// AttrNames implements [object.Attributer].
func (a *Attributes) AttrNames() (names []string) {
	if a.Own == nil {
		return nil
	}
	for key := range a.Own.Entries {
		if name, ok := key.(object.String); ok {
			names = append(names, string(name))
		}
	}
	return names
}

// Attr implements [object.Attributer].
func (a *Attributes) Attr(_ context.Context, name string) (object.Value, error) {
	if name == "__dict__" {
		return a.dict(), nil
	}
	if a.Own == nil {
		return nil, nil
	}
	return a.Own.Named(object.Select(name)), nil
}

// SetAttr implements [object.AttrSetter].
func (a *Attributes) SetAttr(ctx context.Context, name string, value object.Value) error {
	t := object.From(ctx)
	if name == "__defaults__" || name == "__code__" {
		return object.Errorf("NotImplementedError", "%s cannot be changed here", name)
	}
	if value != nil {
		return t.Put(a.dict(), object.String(name), value)
	}
	old, err := t.Pop(a.dict(), object.String(name))
	if old == nil && err == nil {
		err = object.Errorf("AttributeError", "the function has no attribute %s", name)
	}
	return err
}

func (a *Attributes) dict() *object.Dict {
	if a.Own == nil {
		a.Own = new(object.Dict)
	}
	return a.Own
}

// references lists the dict, if there is one.
func (a *Attributes) references() []Reference {
	if a.Own == nil {
		return nil
	}
	return []Reference{{Value: a.Own}}
}
