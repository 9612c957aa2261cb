package builtin

import (
	"cmp"
	"context"
	"slices"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/parcel"
	"hypergame/kernel/internal/repl"
)

// calls has, for each built-in ruleset whose name is not itself a call, a call that leads to it.
// The calls are stored in sweeps, so they must not change.
var calls = map[string]string{
	"nim":           "nim(0)",
	"wythoff":       "wythoff(0, 0)",
	"domineering":   `domineering(".")`,
	"clobber":       `clobber(".")`,
	"toads false":   `toads_and_frogs(".")`,
	"toads true":    `toads_and_frogs(".", True)`,
	"cram":          `cram(".")`,
	"amazons":       `amazons(".")`,
	"nogo":          `nogo(".")`,
	"konane":        `konane(".")`,
	"fox and geese": "fox_and_geese([(3, 1)], (1, 1))",
}

// Kind returns the kind that encodes a built-in ruleset, as the text of a call that makes it.
func Kind() parcel.Kind {
	return parcel.For("built-in rules", parcel.Shared, splitRules,
		func(d *parcel.Decoder, p parcel.Parts) (any, error) { return explorerOf(d, p.Text(0)) })
}

// splitRules gives the call for an explorer from [sharedExplorer], after checking that it leads back to it.
func splitRules(e *parcel.Encoder, rules *graph.Explorer) ([]any, error) {
	for name, known := range *cell.Local[explorers](cell.From(e)) {
		if known.Value() != rules {
			continue
		}
		call := cmp.Or(calls[name], name)
		again, err := explorerOf(e, call)
		if err != nil {
			return nil, err
		}
		if again != rules {
			return nil, object.Errorf("TypeError", "the rules of %s cannot travel", core.Shorten(name))
		}
		return []any{call}, nil
	}
	return nil, nil
}

// explorerOf evaluates a call, and returns the explorer of the game or the ruleset that it gives.
func explorerOf(ctx context.Context, call string) (*graph.Explorer, error) {
	if !isSafeCall(call) {
		return nil, object.Errorf("ValueError", "%s is no built-in game", core.Shorten(call))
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

// isSafeCall reports whether code names only the functions of this package, and has no f-string
// or other prefixed string. The code may come from a file, and must not be able to do more.
func isSafeCall(code string) bool {
	allowed := []string{"True", "False", "None", "left", "right"}
	for _, b := range Topic().Builtins {
		allowed = append(allowed, b.Name())
	}
	for _, t := range syntax.Code(code) {
		if t.Kind == syntax.Name && !slices.Contains(allowed, t.Text) {
			return false
		}
		if t.Kind == syntax.String && t.Text[0] != '"' {
			return false
		}
	}
	return true
}
