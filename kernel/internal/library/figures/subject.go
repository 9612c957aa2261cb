package figures

import (
	"cmp"
	"context"
	"fmt"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cpython"
)

// A subject is something to plot, with its name in the legend if it has one.
type subject struct {
	name       string
	key, value object.Value // the key is nil unless it came from a dict
}

// reusable returns a value that can be read more than once: a tuple of the items of an
// iterator, a dict's view or a named tuple, and any other value as it is.
func reusable(ctx context.Context, v object.Value) (object.Value, error) {
	v, err := cpython.Convert(ctx, v, cpython.Values)
	if err != nil {
		return nil, err
	}
	if _, isView := v.(*object.View); !isView && !object.IsIterator(v) {
		return object.Unwrap(v), nil
	}
	items, err := bind.Collect(ctx, v)
	return object.Tuple(items), err
}

// subjects lists the things to plot among some arguments. A dict or a list counts as several,
// unless isDatum accepts its first item: then it is itself one thing, such as a list of numbers.
func subjects(ctx context.Context, args []object.Value, isDatum func(object.Value) bool) ([]subject, error) {
	var all []subject
	for _, arg := range args {
		arg, err := reusable(ctx, arg)
		if err != nil {
			return nil, err
		}
		inner, err := openSubjects(ctx, arg, isDatum)
		if err != nil {
			return nil, err
		}
		if inner == nil {
			inner = []subject{{value: arg}}
		}
		all = append(all, inner...)
	}
	if len(all) == 0 {
		return nil, object.Errorf("TypeError", "there is nothing to plot")
	}
	return all, nil
}

// openSubjects returns a subject for each item of a dict or list. It returns nil for any other
// value, and if isDatum accepts the first item.
func openSubjects(ctx context.Context, arg object.Value, isDatum func(object.Value) bool) (inner []subject, err error) {
	switch arg := arg.(type) {
	case *object.Dict:
		for key, v := range arg.Entries {
			if inner == nil && isDatum(v) {
				return nil, nil
			}
			name, err := bind.Unpack[label](ctx, key)
			if err != nil {
				return nil, err
			}
			inner = append(inner, subject{string(name), key, v})
		}
	case *object.List, object.Tuple:
		items := arg.(object.Sequence)
		for i := range items.Len() {
			v := items.Index(i)
			if inner == nil && isDatum(v) {
				return nil, nil
			}
			inner = append(inner, subject{value: v})
		}
	}
	return inner, nil
}

// noData is the isDatum of a figure for which every list is several subjects.
func noData(object.Value) bool { return false }

// subjectName returns the name of the i-th subject. If there are several, one without a name
// gets the noun and its number.
func subjectName(all []subject, i int, noun string) string {
	if len(all) == 1 {
		return all[0].name
	}
	return cmp.Or(all[i].name, fmt.Sprint(noun, " ", i+1))
}
