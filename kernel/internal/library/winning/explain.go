package winning

import (
	"cmp"
	"context"
	"fmt"
	"math/big"

	"hypergame/games/analysis"
	"hypergame/games/game"
	"hypergame/games/nim"
	"hypergame/games/solve"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/nimvalues"
)

func explain(ctx context.Context, g game.Game, play analysis.Play) (*core.Record, error) {
	e, err := analysis.Explain(ctx, g, play)
	if err != nil {
		return nil, err
	}
	values := core.NewSequence(len(e.Parts), func(i int) object.Value {
		return object.Tuple{core.NewGame(e.Parts[i].Part), fromPartValue(e.Parts[i].Value)}
	})
	copies := core.NewSequence(len(e.Parts), func(i int) object.Value {
		return object.MakeBigInt(cmp.Or(e.Parts[i].Copies, big.NewInt(1)))
	})
	r := core.NewRecord("explanation", core.Constant("outcome", object.String(e.Outcome.String())),
		core.Constant("theorem", object.String(e.Theorem)), core.Constant("source", object.String(e.Source)),
		core.Constant("values", values), core.Constant("copies", copies), core.Constant("explored", object.MakeInt(e.Explored)))
	r.Text = func() string {
		text := fmt.Sprintf("%v, by %s (%s)", e.Outcome, e.Theorem, e.Source)
		for _, p := range e.Parts[:min(len(e.Parts), core.SummaryRows)] {
			text += fmt.Sprintf("\n  %s: %s", game.Brief(p.Part, 60), core.Shorten(core.Text(fromPartValue(p.Value))))
			if p.Copies != nil && p.Copies.BitLen() > 1 {
				text += ", " + core.Shorten(p.Copies.String()) + " times"
			}
		}
		if more := len(e.Parts) - core.SummaryRows; more > 0 {
			text += "\n  … " + core.Plural(more, "more part")
		}
		if e.Explored > 0 {
			text += "\n  " + core.Plural(e.Explored, "position") + " explored"
		}
		return text
	}
	return r, nil
}

// fromPartValue converts what a theorem has computed for one part of a sum.
func fromPartValue(v any) object.Value {
	switch v := v.(type) {
	case nim.Value:
		return nimvalues.FromNim(v)
	case game.Game:
		return core.NewValue(v)
	case solve.Outcome:
		return object.String(v.String())
	case int:
		return object.MakeInt(v)
	}
	return object.None
}
