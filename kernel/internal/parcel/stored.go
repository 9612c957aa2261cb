package parcel

import (
	"context"
	"fmt"
	"sync"
)

// Stored returns an inner scope with the objects of a stored parcel, which may be of any edition.
// At first it only counts them. The parcel is decoded when another parcel refers to one of them, so
// plain results can be read even if their function can no longer be rebuilt.
func (s *Scope) Stored(ctx context.Context, p *Parcel) (*Scope, error) {
	outer := s.inner()
	outer.anyEdition = true
	d := &Decoder{Context: ctx, scope: outer}
	tree, err := d.parse(p.Value)
	if err != nil {
		return nil, err
	}
	count, err := d.count(tree)
	if err != nil {
		return nil, err
	}
	for _, text := range p.Later {
		tree, err := d.parse(text)
		if err != nil {
			return nil, err
		}
		n, err := d.countParts(tree)
		if err != nil {
			return nil, err
		}
		count += n
	}
	stored := outer.inner()
	stored.objects = make([]any, count)
	stored.load = sync.OnceValue(func() error {
		_, decoded, err := outer.Decode(ctx, p, "")
		if err == nil {
			copy(stored.objects, decoded.objects)
		}
		return err
	})
	return stored, nil
}

// count returns how many objects [Decoder.read] would number in a tree.
func (d *Decoder) count(tree any) (int, error) {
	name, parts := "list", tree
	switch tree := tree.(type) {
	case []any:
	case map[string]any:
		for key, value := range tree { // it has one entry
			name, parts = key, value
		}
	default:
		return 0, nil
	}
	if name == "same" {
		return 0, nil
	}
	kind, err := d.kind(name)
	if err != nil {
		return 0, err
	}
	count, err := d.countParts(parts)
	if kind.Identity != Copied {
		count++
	}
	return count, err
}

func (d *Decoder) countParts(tree any) (int, error) {
	parts, ok := tree.([]any)
	if !ok {
		return 0, fmt.Errorf("the data is damaged: want a list, got a %T", tree)
	}
	total := 0
	for _, part := range parts {
		count, err := d.count(part)
		if err != nil {
			return 0, err
		}
		total += count
	}
	return total, nil
}
