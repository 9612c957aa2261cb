package gorules

import (
	"context"

	"hypergame/games/analysis"
	"hypergame/games/graph"
	"hypergame/kernel/internal/gorules/child"
)

var _ analysis.Hinted = (*Rules)(nil)

// HintCheck implements [analysis.Hinted].
func (r *Rules) HintCheck() *analysis.HintCheck { return r.check }

// newHintCheck returns the check of a cell's Canonical and Parts, or nil if it has neither.
func newHintCheck(r *Rules, shape child.Shape) *analysis.HintCheck {
	switch {
	case r.symmetric:
		return analysis.NewHintCheck("Canonical", r, bareRules{r})
	case r.hasParts && shape.Fits[child.Canonical]:
		return analysis.NewHintCheck("Parts or Canonical", r.Ruleset(), bareRules{r})
	case r.hasParts:
		return analysis.NewHintCheck("Parts", r.Ruleset(), bareRules{r})
	}
	return nil
}

// bareRules are a cell's moves without its hints, Canonical and Parts. The hints are checked
// against them.
type bareRules struct{ rules *Rules }

func (b bareRules) Impartial() bool { return b.rules.impartial }

func (b bareRules) Moves(ctx context.Context, player graph.Player, from []graph.Position, out *graph.Options) error {
	head := b.rules.movesOf(player)
	head.Bare = 1
	return b.rules.callAll(ctx, head, from, out)
}
