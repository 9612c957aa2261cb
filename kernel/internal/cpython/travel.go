package cpython

import (
	"context"

	"hypergame/kernel/internal/cell/object"
)

// Name returns plain data by which [Find] gives the same as a proxy in another process: its place
// in a module, the version of its package, and what cells have set on that, as with mp.dps = 50.
func Name(ctx context.Context, x object.Value) (object.Tuple, error) {
	name, err := handleOf(x).child.query(object.From(ctx), "name", x)
	if err != nil {
		return nil, err
	}
	if name == object.None {
		return nil, object.Errorf("TypeError", "a library's %s cannot travel between a notebook and its workers, nor name stored work: "+
			"make it within the function, or turn it into plain data, as with list(...), dict(...), int(...) or .tolist()", x.Type())
	}
	return name.(object.Tuple), nil
}

// Find is the inverse of [Name]. It fails if the package has another version here.
func Find(ctx context.Context, name object.Tuple) (object.Value, error) {
	t := object.From(ctx)
	c, err := running(t)
	if err != nil {
		return nil, err
	}
	return c.query(t, "find", name...)
}
