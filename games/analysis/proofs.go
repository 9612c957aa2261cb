package analysis

import (
	"context"

	"hypergame/games/graph"
	"hypergame/games/solve"
)

// proofs are the outcomes that breadth-first searches of one space have proved: all those of the
// latest search, and others that were added a few at a time. A new question first searches only
// as far as these. So a loop over ever larger positions takes linear time.
type proofs struct {
	latest *solve.Partial
	added  map[graph.Position]solve.Outcome
}

type proofsKey struct{ misere bool }

// node returns p as a position of the [abridged] game.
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

// extend returns the outcome of p, if at most n positions beyond the known ones prove it.
func (k *proofs) extend(ctx context.Context, rules graph.Ruleset, p graph.Position, n int, misere bool) (solve.Outcome, error) {
	if k.latest == nil || n > maxIncrement(k.latest.Known()+len(k.added)) {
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

// An abridged game is a ruleset cut short at the positions whose outcome is known. A position p
// whose outcome is unknown becomes the tuple (p,). All others become one of three integers, the
// outcomes themselves, each with the fewest moves that give it that outcome.
type abridged struct {
	graph.Ruleset
	known   *proofs
	deadEnd solve.Outcome // the outcome of a position with no move
}

// Exact implements [graph.Exacter].
func (a abridged) Exact() bool { return graph.Exact(a.Ruleset) }

func (a abridged) Moves(ctx context.Context, player graph.Player, from []graph.Position, out *graph.Options) error {
	for _, node := range from {
		outcome, known := node.Int()
		switch {
		case !known:
			items, _ := node.Items()
			if err := a.addOptions(ctx, player, items[0], out); err != nil {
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

// addOptions adds the options of a position of the full game, abridged.
func (a abridged) addOptions(ctx context.Context, player graph.Player, p graph.Position, out *graph.Options) error {
	options, err := graph.OptionsOf(ctx, a.Ruleset, player, p)
	if err != nil {
		return err
	}
	for _, option := range options {
		node, err := a.known.node(ctx, option)
		if err != nil {
			return err
		}
		out.Add(node)
	}
	return nil
}
