package hyper

import (
	"context"
	"fmt"

	"hypergame/games/graph"
	"hypergame/games/job"
)

// AtLeast reports whether the position x of g is at least the position y of h
// in the order that holds in every sum: whatever is added to both, Left does at
// least as well with x as with y.
//
// That is so when Left, moving second in x - y, survives twice: once where an
// endless play needs endlessly many moves in g, which compares the onsides, and
// once where it needs them in h, which compares the offsides. Both are Büchi
// games on the pairs of positions that alternating play reaches. Memory is
// linear in those pairs and their moves; so is time, but for rare games in
// which it is at worst quadratic.
func AtLeast(ctx context.Context, g *graph.Graph, x graph.Node, h *graph.Graph, y graph.Node) (bool, error) {
	if x < 0 || int(x) >= g.Len() || y < 0 || int(y) >= h.Len() {
		return false, fmt.Errorf("graphs of %d and %d positions do not have the nodes %d and %d", g.Len(), h.Len(), x, y)
	}
	start := graph.Int(state{[2]graph.Node{x, y}, graph.Right}.code())
	arena, err := graph.NewExplorer(difference{g, h}).Explore(ctx, []graph.Position{start}, graph.MaxNodes)
	if err != nil {
		return false, err
	}
	meter := job.Start(ctx, "comparing", "moves")
	survives, err := leftSurvives(ctx, meter, arena)
	return survives, meter.Explain(err)
}

// A difference is the ruleset of alternating play in x - y. Its two relations are
// not the players' moves but those in x and those in y.
type difference [2]*graph.Graph

// A state is a position of a difference, which holds it as one integer.
type state struct {
	at    [2]graph.Node
	mover graph.Player
}

func (s state) code() int64 { return int64(s.at[0])<<32 | int64(s.at[1])<<1 | int64(s.mover) }

func stateOf(p graph.Position) state {
	code, _ := p.Int()
	return state{[2]graph.Node{graph.Node(code >> 32), graph.Node(uint32(code) >> 1)}, graph.Player(code & 1)}
}

func (difference) Impartial() bool { return false }

func (d difference) Moves(_ context.Context, part graph.Player, from []graph.Position, out *graph.Options) error {
	for _, p := range from {
		s := stateOf(p)
		options := d[part].Relation(s.mover ^ part).From(s.at[part]) // in -y the players swap
		if s.mover == graph.Right && d[0] == d[1] && s.at[0] == s.at[1] {
			options = nil // Left survives by copying
		}
		s.mover = s.mover.Opponent()
		for _, option := range options {
			s.at[part] = option
			out.AddInt(s.code())
		}
		out.Next()
	}
	return nil
}
