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
	result := new(object.Dict)
	for i := 0; err == nil && i < len(values); i++ {
		err = object.From(ctx).Put(result, core.FromPosition(keys[i]), core.NewValue(values[i]))
	}
	return result, err
}

// entrySize is roughly the bytes that a position takes on its way into the dict.
const entrySize = 400

// gamesAt returns some positions as they were given, or else all, and their games.
func gamesAt(ctx context.Context, what, positions object.Value) (keys []graph.Position, games []game.Game, err error) {
	var whole core.WholeGraph
	rules, isRuleset := what.(*core.Ruleset)
	if !isRuleset {
		if whole, err = core.InNormalPlay[core.WholeGraph](ctx, what); err != nil {
			return nil, nil, err
		}
	}
	if positions == object.None {
		if isRuleset {
			return nil, nil, object.Errorf("TypeError", "a ruleset does not list its positions: write values(R, positions)")
		}
		err = job.Reserve(ctx, whole.Len(), entrySize)
		for v := graph.Node(0); err == nil && int(v) < whole.Len(); v++ {
			keys = append(keys, whole.Position(v))
			games = append(games, game.Vertex{Graph: whole.Graph, Node: v})
		}
		return keys, games, err
	}
	switch object.Unwrap(positions).(type) {
	case object.Tuple, object.Int, *object.BigInt, object.String:
		return nil, nil, object.Errorf("TypeError", "positions: want a list of them: for one write [%s]", object.Brief(positions))
	}
	args, err := core.Argument[[]core.PositionArg](ctx, "positions", positions)
	if err != nil {
		return nil, nil, err
	}
	keys = core.PositionsOf(args)
	games = make([]game.Game, len(args))
	err = job.Reserve(ctx, len(keys), entrySize)
	for i := 0; err == nil && i < len(keys); i++ {
		if isRuleset {
			games[i], err = game.At(ctx, rules.Rules, keys[i])
		} else {
			v := game.Vertex{Graph: whole.Graph}
			v.Node, err = core.NodeOf(ctx, whole.Graph, core.FromPosition(keys[i]))
			games[i] = v
		}
	}
	return keys, games, err
}
