package core

import (
	"context"

	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/slurm"
)

// SlurmArg is an argument that is a dict of sbatch's options.
type SlurmArg struct{ *slurm.Array }

// Unpack implements [bind.Unpacker].
func (a *SlurmArg) Unpack(_ context.Context, v object.Value) error {
	options, ok := v.(*object.Dict)
	if !ok {
		return object.Want(`a dict of sbatch's options, such as {"time": "1:00:00"}`, v)
	}
	a.Array = new(slurm.Array)
	for key, value := range options.Entries {
		name, ok := object.AsString(key)
		if !ok {
			return object.Want("the name of an option", key)
		}
		var err error
		switch value := value.(type) {
		case object.String:
			err = a.Set(name, string(value))
		case object.Int:
			err = a.Set(name, value.String())
		case object.Bool, object.Constant:
			if value == object.True {
				err = a.Set(name)
			}
		default:
			err = object.Want("a string, an int or a bool for "+name, value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
