// Package sweeps has the cell functions that run one function on many items, and that read tables
// and stored results. Its [Scope] lists every type that can be sent to a worker.
package sweeps

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"hypergame/games/misere"
	"hypergame/games/nim"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/builtin"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/graphs"
	"hypergame/kernel/internal/library/misereplay"
	"hypergame/kernel/internal/library/nimvalues"
	"hypergame/kernel/internal/library/winning"
	"hypergame/kernel/internal/parcel"
	"hypergame/kernel/internal/sweep"
)

// Topic returns the functions of this subject.
func Topic() bind.Topic {
	return bind.Topic{Name: "Sweeps and tables", Builtins: []bind.Builtin{sweepBuiltin, readTable, readText}}
}

var sweepBuiltin = bind.Builtin{
	Signature: "sweep(f, items, folder=None, slurm=None)",
	Doc: "`[f(x) for x in items]`, on all cores. With `folder`, each result is kept there as it comes, and is not computed " +
		"again until `f` or what it reads has changed. With `slurm={\"partition\": …, \"time\": …}`, which are options of " +
		"`sbatch`, the work runs as a job array. `f` must not change variables outside it.",
	Example: `sweep(lambda n: value(domineering(2, n)), [1, 2, 3])
# => [1, +-1, {2|-1/2}]`,
	Impl: func(ctx context.Context, f object.Callable, iterable object.Value, folder *core.FolderArg, slurm *core.SlurmArg) ([]object.Value, error) {
		if slurm != nil && folder == nil {
			return nil, object.Errorf("ValueError", `with slurm= give a folder that the nodes can see, as in folder="results"`)
		}
		items, err := bind.Collect(ctx, iterable)
		if err != nil {
			return nil, fmt.Errorf("items: %w", err)
		}
		return sweep.Run(ctx, Scope(), f, items, sweep.Options{Folder: string(core.OrZero(folder)), Slurm: core.OrZero(slurm).Array})
	},
}

// Scope returns an empty scope that knows how to encode all the types of the library.
func Scope() *parcel.Scope {
	infinity := parcel.For("infinity", parcel.Copied,
		func(_ *parcel.Encoder, v *nimvalues.Infinity) ([]any, error) {
			value, err := nimvalues.ToNim(v)
			return parcel.Of(value.Exits()), err
		},
		func(_ *parcel.Decoder, p parcel.Parts) (any, error) {
			return nimvalues.FromNim(nim.Infinity(bigInts(p)...)), nil
		})
	genus := parcel.For("genus", parcel.Copied,
		func(_ *parcel.Encoder, g *misereplay.Genus) ([]any, error) {
			return parcel.Of(g.Exponents, g.Normal), nil
		},
		func(_ *parcel.Decoder, p parcel.Parts) (any, error) {
			return &misereplay.Genus{Genus: misere.Genus{Normal: p.BigInt(0), Exponents: bigInts(p[1:])}}, nil
		})
	return parcel.NewScope(slices.Concat([]parcel.Kind{builtin.Kind(), winning.Kind(), infinity, genus}, core.Kinds(), graphs.Kinds())...)
}

func bigInts(p parcel.Parts) []*big.Int {
	return core.Map(parcel.As[object.Value](p), object.ToBig)
}
