package core

import (
	"context"
	"fmt"
	"slices"
	"sort"
	"strings"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/repl"
)

// Positioned is the part of a value that is looked up by the positions of a graph.
type Positioned struct {
	Graph *graph.Graph
}

// Len implements [object.Sized].
func (p Positioned) Len() int { return p.Graph.Len() }

// Iterate implements [object.Iterable].
func (p Positioned) Iterate() object.Iterator { return p.positions().Iterate() }

// Has implements [object.Container].
func (p Positioned) Has(ctx context.Context, position object.Value) (bool, error) {
	v, err := FindNode(ctx, p.Graph, position)
	return v != graph.NoNode, err
}

// Position returns that of a node, or None for [graph.NoNode].
func (p Positioned) Position(v graph.Node) object.Value {
	if v == graph.NoNode {
		return object.None
	}
	return FromPosition(p.Graph.Position(v))
}

func (p Positioned) positions() *Sequence {
	s := p.ByNode(p.Position)
	s.has = func(ctx context.Context, at graph.Position) (bool, error) {
		v, err := p.Graph.Labels().Find(ctx, at)
		return v != graph.NoNode, err
	}
	return s
}

// ByNode returns the sequence with an item for each node.
func (p Positioned) ByNode(item func(graph.Node) object.Value) *Sequence {
	return &Sequence{n: p.Graph.Len(), at: func(i int) object.Value { return item(graph.Node(i)) }}
}

// Lookup implements [object.Mapping] with the value of each node.
func (p Positioned) Lookup(ctx context.Context, position object.Value, value func(graph.Node) object.Value) (object.Value, bool, error) {
	v, err := NodeOf(ctx, p.Graph, position)
	if err != nil {
		return nil, false, err
	}
	return value(v), true, nil
}

// Method returns a function for an attribute, which takes a position and gives the
// value of its node.
func (p Positioned) Method(signature, doc string, value func(graph.Node) object.Value) object.Value {
	return Method(signature, doc, func(ctx context.Context, position object.Value) (object.Value, error) {
		v, _, err := p.Lookup(ctx, position, value)
		return v, err
	})
}

// A Graph is a finite graph in a cell.
type Graph struct{ Positioned }

// NewGraph wraps a graph.
func NewGraph(g *graph.Graph) *Graph {
	return &Graph{Positioned{g}}
}

// GraphResult wraps what a function of the games packages returns.
func GraphResult(g *graph.Graph, err error) (*Graph, error) {
	return NewGraph(g), err
}

// GraphType is the type of a [Graph] in a cell.
var GraphType = object.NewType("graph")

// Type implements [object.Value].
func (*Graph) Type() *object.Type { return GraphType }

// CacheKey implements [object.Keyer].
func (g *Graph) CacheKey() string { return fmt.Sprintf("%p", g.Graph) }

func (g *Graph) String() string {
	return fmt.Sprintf("<%s graph: %s, %s>", kindOf(g.Graph.Impartial()), Plural(g.Len(), "position"), Plural(g.Graph.MoveCount(), "move"))
}

// Display implements [object.Displayer].
func (g *Graph) Display(context.Context) (*repl.Bundle, error) {
	lines := []string{strings.Trim(g.String(), "<>")}
	for v := range graph.Node(min(g.Len(), SummaryRows)) {
		var sides []string
		for _, player := range graph.Players(g.Graph.Impartial()) {
			options := g.Graph.Relation(player).From(v)
			labels := Map(options[:min(len(options), SummaryOptions)], g.label)
			if len(options) > SummaryOptions {
				labels = append(labels, "…")
			}
			sides = append(sides, strings.Join(labels, ", "))
		}
		switch {
		case !g.Graph.Impartial():
			lines = append(lines, fmt.Sprintf("  %s = {%s}", g.label(v), strings.Join(sides, " | ")))
		case sides[0] == "":
			lines = append(lines, fmt.Sprintf("  %s (no moves)", g.label(v)))
		default:
			lines = append(lines, fmt.Sprintf("  %s → %s", g.label(v), sides[0]))
		}
	}
	if g.Len() > SummaryRows {
		lines = append(lines, "  … "+job.Count(g.Len()-SummaryRows)+" more")
	}
	return repl.Text(strings.Join(lines, "\n")), nil
}

func (g *Graph) label(v graph.Node) string { return Shorten(g.Graph.Position(v).String()) }

// Get implements [object.Mapping].
func (g *Graph) Get(ctx context.Context, position object.Value) (object.Value, bool, error) {
	return g.Lookup(ctx, position, func(v graph.Node) object.Value {
		return NewGame(game.Vertex{Graph: g.Graph, Node: v})
	})
}

// Sample tells completion what G[p] is.
func (g *Graph) Sample() object.Value { return new(Game) }

// AttrNames implements [object.Attributer].
func (g *Graph) AttrNames() []string {
	return []string{"impartial", "move_count", "moves", "positions"}
}

// Attr implements [object.Attributer].
func (g *Graph) Attr(_ context.Context, name string) (object.Value, error) {
	switch name {
	case "impartial":
		return object.Bool(g.Graph.Impartial()), nil
	case "move_count":
		return object.MakeInt(g.Graph.MoveCount()), nil
	case "moves":
		moves := NewSequence(g.Graph.MoveCount(), g.move)
		moves.has = g.hasMove
		return moves, nil
	case "positions":
		return g.positions(), nil
	}
	return nil, nil
}

// hasMove reports whether a tuple is one that move gives.
func (g *Graph) hasMove(ctx context.Context, move graph.Position) (bool, error) {
	items, _ := move.Items()
	for _, player := range graph.Players(g.Graph.Impartial()) {
		if g.Graph.Impartial() && len(items) == 2 || !g.Graph.Impartial() && len(items) == 3 && items[2] == graph.String(player.String()) {
			v, err := g.Graph.Labels().Find(ctx, items[0])
			if v == graph.NoNode {
				return false, err
			}
			w, err := g.Graph.Labels().Find(ctx, items[1])
			return slices.Contains(g.Graph.Relation(player).From(v), w), err
		}
	}
	return false, nil
}

// move returns the i-th move, by position and then with Left's first.
func (g *Graph) move(i int) object.Value {
	players := graph.Players(g.Graph.Impartial())
	before := func(v int) (moves int) {
		for _, player := range players {
			moves += int(g.Graph.Relation(player).First[v])
		}
		return moves
	}
	v := sort.Search(g.Len(), func(v int) bool { return before(v+1) > i })
	i -= before(v)
	player := graph.Left
	options := g.Graph.Relation(graph.Left).From(graph.Node(v))
	if i >= len(options) {
		i = i - len(options)
		player = graph.Right
		options = g.Graph.Relation(graph.Right).From(graph.Node(v))
	}
	move := object.Tuple{g.Position(graph.Node(v)), g.Position(options[i]), object.String(player.String())}
	return slices.Clip(move[:1+len(players)])
}

// Compare holds graphs equal if they have the same positions and moves, in any order.
func (g *Graph) Compare(ctx context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	switch h := other.(type) {
	case *Graph:
		if op == object.Eq {
			same, err := graph.Equal(ctx, g.Graph, h.Graph)
			return same, true, err
		}
	case *object.Dict, *object.List, *object.Set, *object.View, *Sequence:
		return Refuse(g, op, other, "write G == graph(...), or compare G.moves or G.positions")
	}
	return false, false, nil
}
