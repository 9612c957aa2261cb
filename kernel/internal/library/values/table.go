package values

import (
	"context"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

var table = bind.Builtin{
	Signature: "values(G, positions=None)",
	Doc: "A dict from each position of a graph to its value, or from each of some `positions` of a graph or a ruleset. " +
		"They are found in one pass, loopy ones too, which takes little longer than the hardest of them alone.",
	Example: `values(equations("a = {a | b}; b = {|}"))
# => {'a': under, 'b': 0}`,
	Impl: valuesOf,
}

func valuesOf(ctx context.Context, what, positions object.Value) (*object.Dict, error) {
	keys, games, err := gamesAt(ctx, what, positions)
	if err != nil {
		return nil, err
	}
	values, err := core.Analyzer(ctx).Values(ctx, games)
	if err != nil {
		return nil, err
	}
	result := new(object.Dict)
	for i, value := range values {
		if err := object.From(ctx).Put(result, core.FromPosition(keys[i]), core.NewValue(value)); err != nil {
			return nil, err
		}
	}
	return result, nil
}

// entrySize is roughly the memory that values needs for each position, in bytes.
const entrySize = 400

// gamesAt returns the given positions of a ruleset or a graph, and the game at each.
// For a graph, None stands for all its positions.
func gamesAt(ctx context.Context, what, positions object.Value) ([]graph.Position, []game.Game, error) {
	if rules, ok := what.(*core.Ruleset); ok {
		if positions == object.None {
			return nil, nil, object.Errorf("TypeError", "a ruleset does not list its positions: write values(R, positions)")
		}
		return listedGames(ctx, positions, func(p graph.Position) (game.Game, error) { return game.At(ctx, rules.Rules, p) })
	}
	g, err := core.InNormalPlay[core.WholeGraph](ctx, what)
	if err != nil {
		return nil, nil, err
	}
	if positions == object.None {
		return allGames(ctx, g.Graph)
	}
	return listedGames(ctx, positions, func(p graph.Position) (game.Game, error) {
		v, err := core.NodeOf(ctx, g.Graph, core.FromPosition(p))
		return game.Vertex{Graph: g.Graph, Node: v}, err
	})
}

func allGames(ctx context.Context, g *graph.Graph) (keys []graph.Position, games []game.Game, err error) {
	if err := job.Reserve(ctx, g.Len(), entrySize); err != nil {
		return nil, nil, err
	}
	for v := range graph.Node(g.Len()) {
		keys = append(keys, g.Position(v))
		games = append(games, game.Vertex{Graph: g, Node: v})
	}
	return keys, games, nil
}

func listedGames(ctx context.Context, positions object.Value, at func(graph.Position) (game.Game, error)) ([]graph.Position, []game.Game, error) {
	switch object.Unwrap(positions).(type) {
	case object.Tuple, object.Int, *object.BigInt, object.String:
		return nil, nil, object.Errorf("TypeError", "positions: want a list of them: for one write [%s]", object.Brief(positions))
	}
	args, err := core.Argument[[]core.PositionArg](ctx, "positions", positions)
	if err != nil {
		return nil, nil, err
	}
	if err := job.Reserve(ctx, len(args), entrySize); err != nil {
		return nil, nil, err
	}
	keys := core.PositionsOf(args)
	games := make([]game.Game, len(keys))
	for i, p := range keys {
		games[i], err = at(p)
		if err != nil {
			return nil, nil, err
		}
	}
	return keys, games, nil
}
