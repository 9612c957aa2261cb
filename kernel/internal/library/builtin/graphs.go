package builtin

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"hypergame/games/graph"
	"hypergame/games/rules"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/graphs"
)

var snort = bind.Builtin{
	Signature: "snort(edges, left=(), right=())",
	Doc: "Snort, on a list of pairs, a dict of neighbours or a graph, ours or NetworkX's; direction is ignored. A move colours a vertex, and " +
		"neighbours may not differ. `left` and `right` list the vertices that only that player may still colour, which " +
		"the board shows in blue and orange.",
	Example: `value(snort([(1, 2), (2, 3)]))
# => +-2`,
	Impl: colouring(rules.Snort),
}

var col = bind.Builtin{
	Signature: "col(edges, left=(), right=())",
	Doc:       "Col, which is like `snort`, but neighbours may not have the same colour.",
	Example: `value(col([(1, 2)], left=[1]))
# => 1/2`,
	Impl: colouring(rules.Col),
}

var nodeKayles = bind.Builtin{
	Signature: "node_kayles(edges)",
	Doc:       "Node Kayles, on a graph as for `snort`. A move removes a vertex and its neighbours.",
	Example: `nim_value(node_kayles([(v, v + 1) for v in range(4)]))
# => 3`,
	Impl: func(ctx context.Context, g graphs.EdgesArg) (*core.Game, error) {
		return colouring(rules.NodeKayles)(ctx, g, nil, nil)
	},
}

// colouring returns the Impl of a built-in for a colouring game on a graph. A position has a letter
// for each vertex: "x" or "o" if only Left or only Right may colour it, and "." if both may.
func colouring(newGame func(*graph.Graph) (rules.BoardGame, error)) func(context.Context, graphs.EdgesArg, []object.Value, []object.Value) (*core.Game, error) {
	return func(ctx context.Context, g graphs.EdgesArg, left, right []object.Value) (*core.Game, error) {
		game, err := newGame(g.Graph)
		if err != nil {
			return nil, err
		}
		tints := bytes.Repeat([]byte{'.'}, g.Len())
		name, _, _ := strings.Cut(game.Name(graph.String(string(tints))), "(")
		for player, reserved := range [][]object.Value{left, right} {
			for _, vertex := range reserved {
				v, err := core.NodeOf(ctx, g.Graph, vertex)
				if err != nil {
					return nil, err
				}
				if tints[v] == "ox"[player] {
					return nil, object.Errorf("ValueError", "the vertex %s is in both left and right", object.Brief(vertex))
				}
				tints[v] = "xo"[player]
			}
		}
		return boardGame(ctx, name+"("+neighbours(g.Graph)+")", game, graph.String(string(tints)))
	}
}

// neighbours writes a graph as a dict that lists each edge at its later end. That preserves the
// order of the vertices, which matters because a position has a letter for each.
func neighbours(g *graph.Graph) string {
	earlier := make([][]graph.Node, g.Len())
	for v := range graph.Node(g.Len()) {
		for _, w := range slices.Concat(g.Relation(graph.Left).From(v), g.Relation(graph.Right).From(v)) {
			earlier[max(v, w)] = append(earlier[max(v, w)], min(v, w))
		}
	}
	entries := make([]string, g.Len())
	for v, nodes := range earlier {
		slices.Sort(nodes)
		labels := core.Map(slices.Compact(nodes), func(w graph.Node) string { return g.Position(w).String() })
		entries[v] = fmt.Sprintf("%v: [%s]", g.Position(graph.Node(v)), strings.Join(labels, ", "))
	}
	return "{" + strings.Join(entries, ", ") + "}"
}

var hackenbush = bind.Builtin{
	Signature: "hackenbush(edges)",
	Doc: "Hackenbush, on triples `(u, v, who)`, where `\"L\"`, `\"R\"` or `\"both\"` may cut that edge; the board shows " +
		"it in blue, orange or green. The vertex 0 is the ground, and whatever no longer reaches it falls.",
	Example: `value(hackenbush([(0, 1, "L"), (1, 2, "R"), (2, 3, "L")]))
# => 3/4`,
	Impl: func(ctx context.Context, edges []edgeArg) (*core.Game, error) {
		game, start, err := rules.Hackenbush(core.Map(edges, func(e edgeArg) rules.Edge { return rules.Edge(e) }))
		if err != nil {
			return nil, err
		}
		return boardGame(ctx, game.Name(start), game, start)
	},
}

// edgeArg is an argument that is an edge of Hackenbush: (u, v, who).
type edgeArg rules.Edge

func (e *edgeArg) Unpack(_ context.Context, v object.Value) (err error) {
	triple, ok := core.SequenceOfLength(v, 3)
	if !ok {
		return object.Errorf("TypeError", `want an edge such as (0, 1, "L"), got %s`, object.Brief(v))
	}
	for i, end := range []*graph.Position{&e.From, &e.To} {
		*end, err = core.ToPosition(triple.Index(i))
		if err != nil {
			return err
		}
	}
	name, ok := object.AsString(triple.Index(2))
	if !ok {
		name = object.Brief(triple.Index(2))
	}
	_, err = core.Choose("who may cut", name, "L", "R", "both")
	e.Left = name != "R"
	e.Right = name != "L"
	return err
}
