package cpython

import (
	"context"
	"slices"
	"strings"

	"hypergame/kernel/internal/cell/object"
)

// A Form is a way to read a library's object as plain data. Each is an operation in data.py.
type Form string

// The forms. A missing value of pandas is None.
const (
	Values     Form = "values"     // an array or a series as a list, and a frame as a dict of its columns
	Labels     Form = "labels"     // the index of a series or a frame, as a list
	Rows       Form = "rows"       // a frame or a series as a list of dicts, and an array as a list
	Neighbours Form = "neighbours" // a NetworkX graph as a dict of lists
)

// Convert returns a value in a form, or as it is if the form does not apply to it.
func Convert(ctx context.Context, v object.Value, form Form) (object.Value, error) {
	if !IsProxy(v) {
		return v, nil
	}
	return askAbout(object.From(ctx), string(form), v)
}

// scalarMethods are those of NumPy's scalars that our numbers borrow, since the scalars arrive as ours.
var scalarMethods = strings.Fields("all any astype item round tolist")

// scalarMethod is an [object.ScalarMethods].
func (c *child) scalarMethod(t *object.Thread, number object.Value, name string) (object.Value, error) {
	if isAlive := c.err == nil; !isAlive || !slices.Contains(scalarMethods, name) {
		return nil, nil
	}
	method, err := c.ask(t, "scalar_method", number, object.String(name))
	if err != nil || method == object.None {
		return nil, err
	}
	return method, nil
}
