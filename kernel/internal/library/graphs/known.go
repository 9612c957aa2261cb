package graphs

import (
	"context"
	"slices"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/kernel/internal/cell/object"
)

// A game that a rule gives in place of a position gets the position ("<game>", label),
// and keeps its own moves. So whatever knows only positions plays it correctly.
var gameTag = graph.String("<game>")

var _ game.Embedder = (*cellRules)(nil)

// embed returns the position that stands for g.
func (r *cellRules) embed(g game.Game) (graph.Position, error) {
	if r.Impartial() && !g.Impartial() {
		return graph.Position{}, object.Errorf("TypeError", "the game %s is partizan and the rules are impartial: "+
			"write star(n) for a nim value, or give left= and right=", game.Brief(g, 60))
	}
	if r.games == nil {
		r.games = game.NewCatalog(r.Impartial())
	}
	return graph.Tuple(gameTag, r.games.Label(g)), nil
}

// Embedded implements [game.Embedder].
func (d *definition) Embedded(p graph.Position) game.Game {
	if d.games != nil {
		if items, _ := p.Items(); len(items) == 2 && items[0] == gameTag {
			return d.games.Game(items[1])
		}
	}
	return nil
}

// inRuns hands the user's own positions to ask, in runs, and has the games between
// them answered by other.
func (d *definition) inRuns(from []graph.Position, ask func([]graph.Position) error, other func(graph.Position) error) error {
	for len(from) > 0 {
		n := slices.IndexFunc(from, func(p graph.Position) bool { return d.Embedded(p) != nil })
		if n < 0 {
			return ask(from)
		}
		if err := ask(from[:n]); err != nil {
			return err
		}
		if err := other(from[n]); err != nil {
			return err
		}
		from = from[n+1:]
	}
	return nil
}

// movesOfGame answers for a position that stands for a game.
func (r *cellRules) movesOfGame(ctx context.Context, player graph.Player, p graph.Position, out *graph.Options) error {
	options, err := r.Embedded(p).Options(ctx, player)
	for i := 0; err == nil && i < len(options); i++ {
		p, err = r.embed(options[i])
		if r.splits {
			p = graph.Tuple(p)
		}
		out.Add(p)
	}
	out.Next()
	return err
}
