package core

import (
	"context"

	"hypergame/kernel/internal/cell/object"
)

var keysMethod = object.Select("keys")

// IsMapping reports whether v is looked up by keys: a dict, one of the library's
// mappings, or an instance of a class that has the method keys.
func IsMapping(v object.Value) bool {
	switch v := v.(type) {
	case *object.Dict, object.Mapping:
		return true
	case *object.Instance:
		return v.Type().Lookup(keysMethod) != nil
	}
	return false
}

// Get returns what a mapping has for a key, or nil. A defaultdict gains no entry.
func Get(ctx context.Context, mapping, key object.Value) (object.Value, error) {
	t := object.From(ctx)
	switch mapping := mapping.(type) {
	case *object.Dict:
		return t.Get(mapping, key)
	case object.Mapping:
		value, _, err := mapping.Get(ctx, key)
		return value, err
	}
	value, err := t.Index(mapping, key)
	if err != nil && object.Is(err, "KeyError") {
		return nil, nil
	}
	return value, err
}
