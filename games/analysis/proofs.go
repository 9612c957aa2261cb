package analysis

import (
	"context"

	"hypergame/games/graph"
	"hypergame/games/solve"
)

// proofs are the outcomes that searches of one arena have proved: all those of the
// latest, and others that were added a few at a time. So a loop over ever larger
// positions takes linear time.
type proofs struct {
	latest *solve.Partial
	added  map[graph.Position]solve.Outcome
}

type proofsKey struct{ misere bool }

// node returns p as a position of an [abridged] game.
func (k *proofs) node(ctx context.Context, p graph.Position) (graph.Position, error) {
	outcome := k.added[p]
	v, err := k.latest.Graph().Labels().Find(ctx, p)
	if v != graph.NoNode {
		outcome = max(outcome, k.latest.Outcome(v))
	}
	if outcome == solve.Unknown {
		return graph.Tuple(p), err
	}
	return graph.Int(int64(outcome)), err
}

// extend returns the outcome of p, if at most n more positions prove it.
func (k *proofs) extend(ctx context.Context, rules graph.Ruleset, p graph.Position, n int, misere bool) (solve.Outcome, error) {
	if k.latest == nil || n > increment(k.latest.Known()+len(k.added)) {
		return solve.Unknown, nil
	}
	start, err := k.node(ctx, p)
	if outcome, known := start.Int(); known || err != nil {
		return solve.Outcome(outcome), err
	}
	proof, err := prove(ctx, graph.NewExplorer(abridged{rules, k, outcomeAtDepth(0, misere)}), start, n, misere)
	if err != nil {
		return solve.Unknown, err
	}
	if k.added == nil {
		k.added = map[graph.Position]solve.Outcome{}
	}
	for v := range graph.Node(proof.Known()) {
		if items, ok := proof.Graph().Position(v).Items(); ok && proof.Outcome(v) != solve.Unknown {
			k.added[items[0]] = proof.Outcome(v)
		}
	}
	return proof.Outcome(0), nil
}

// An abridged game has the position (p,) for a p whose outcome is unknown, and for
// all others just three: the outcomes themselves.
type abridged struct {
	graph.Ruleset
	known   *proofs
	deadEnd solve.Outcome
}

// Exact implements [graph.Exacter].
func (a abridged) Exact() bool { return graph.Exact(a.Ruleset) }

func (a abridged) Moves(ctx context.Context, player graph.Player, from []graph.Position, out *graph.Options) error {
	for _, node := range from {
		switch outcome, known := node.Int(); {
		case !known:
			items, _ := node.Items()
			options, err := graph.OptionsOf(ctx, a.Ruleset, player, items[0])
			for i := 0; err == nil && i < len(options); i++ {
				node, err = a.known.node(ctx, options[i])
				out.Add(node)
			}
			if err != nil {
				return err
			}
		case solve.Outcome(outcome) == solve.Draw:
			out.Add(node)
		case solve.Outcome(outcome) != a.deadEnd:
			out.AddInt(int64(a.deadEnd))
		}
		out.Next()
	}
	return nil
}
