package builtin

import (
	"cmp"
	"context"
	"slices"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/parcel"
	"hypergame/kernel/internal/repl"
)

// calls has a call that leads to each [Shared] ruleset whose name is not one.
var calls = map[string]string{
	"nim": "nim(0)", "wythoff": "wythoff(0, 0)", "domineering": `domineering(".")`, "clobber": `clobber(".")`,
	"toads false": `toads_and_frogs(".")`, "toads true": `toads_and_frogs(".", True)`,
	"cram": `cram(".")`, "amazons": `amazons(".")`, "nogo": `nogo(".")`, "konane": `konane(".")`, "fox and geese": "fox_and_geese([(3, 1)], (1, 1))",
}

// Kind says how a built-in ruleset travels to the workers of a sweep: as a call.
func Kind() parcel.Kind {
	return parcel.For("built-in rules", parcel.Shared,
		func(e *parcel.Encoder, rules *graph.Explorer) ([]any, error) {
			for name, known := range *cell.Local[explorers](cell.From(e)) {
				if known.Value() == rules {
					call := cmp.Or(calls[name], name)
					if again, err := explorerOf(e, call); again != rules {
						return nil, cmp.Or(err, object.Errorf("TypeError", "the rules of %s cannot travel", core.Shorten(name)))
					}
					return []any{call}, nil
				}
			}
			return nil, nil
		},
		func(d *parcel.Decoder, p parcel.Parts) (any, error) { return explorerOf(d, p.Text(0)) })
}

// explorerOf makes a call. It may come from a file, so it can name only our functions.
func explorerOf(ctx context.Context, call string) (*graph.Explorer, error) {
	tokens := syntax.Code(call)
	ours := Topic().Builtins
	for _, t := range tokens {
		if t.Kind == syntax.Name && !slices.Contains([]string{"True", "False", "None", "left", "right"}, t.Text) &&
			!slices.ContainsFunc(ours, func(b bind.Builtin) bool { return b.Name() == t.Text }) || t.Kind == syntax.String && t.Text[0] != '"' {
			return nil, object.Errorf("ValueError", "%s is no built-in game", core.Shorten(call))
		}
	}
	v, err := interp.From(ctx).Exec(&interp.Unit{Cell: repl.Cell{Code: call}, Globals: interp.Namespace{}, Hidden: true})
	if err != nil {
		return nil, err
	}
	if r, ok := v.(*core.Ruleset); ok {
		return r.Rules, nil
	}
	return game.Parts(v.(*core.Game).Game)[0].(game.Ruled).Rules, nil
}
