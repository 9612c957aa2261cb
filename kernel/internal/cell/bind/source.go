package bind

import (
	"context"

	"hypergame/kernel/internal/cell/object"
)

// A Source is a [Path] that will be read.
type Source Path

// OnRead is told of each [Source] beforehand, if it is a thread's [object.Local].
type OnRead func(path string)

// Unpack implements [Unpacker].
func (s *Source) Unpack(ctx context.Context, v object.Value) error {
	err := (*Path)(s).Unpack(ctx, v)
	if tell := *object.Local[OnRead](object.From(ctx)); tell != nil && err == nil {
		tell(string(*s))
	}
	return err
}
