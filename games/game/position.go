package game

import (
	"context"
	"encoding/binary"

	"hypergame/games/graph"
	"hypergame/games/job"
)

// A Vertex is the game that starts at a node of a graph.
type Vertex struct {
	Graph *graph.Graph
	Node  graph.Node
}

// Options implements [Game].
func (g Vertex) Options(_ context.Context, player graph.Player) ([]Game, error) {
	return each(g.Graph.Relation(player).From(g.Node), func(w graph.Node) Game { return Vertex{g.Graph, w} }), nil
}

// Impartial implements [Game].
func (g Vertex) Impartial() bool { return g.Graph.Impartial() }

// Position implements [Game].
func (g Vertex) Position() graph.Position { return g.Graph.Position(g.Node) }

// Key implements [Game].
func (g Vertex) Key() string {
	return key('v', g.Graph.Memo().ID(), binary.AppendUvarint(nil, uint64(g.Node)))
}

func (g Vertex) write(p *printer) { p.position(g.Position()) }

// A Ruled game starts at a canonical position of a ruleset. Games that share an
// explorer share what it has found.
type Ruled struct {
	Rules *graph.Explorer
	At    graph.Position
}

// At returns the game at the representative of p.
func At(ctx context.Context, rules *graph.Explorer, p graph.Position) (Ruled, error) {
	p, err := rules.Canonical(ctx, p)
	return Ruled{rules, p}, err
}

// An Embedder is a ruleset in which some positions stand for games from elsewhere.
// They have the same moves, so it is right to ignore this, though it may be slow.
type Embedder interface {
	// Embedded returns the game that p stands for, or nil.
	Embedded(p graph.Position) Game
}

// Embedded returns the game that g stands for under an [Embedder], or nil.
func (g Ruled) Embedded() Game {
	if e, ok := g.Rules.Rules().(Embedder); ok {
		return e.Embedded(g.At)
	}
	return nil
}

// Splits reports whether g's rules write each option as a sum: see [graph.Splitter].
func (g Ruled) Splits() bool { return g.Rules.Splits() }

// Options implements [Game].
func (g Ruled) Options(ctx context.Context, player graph.Player) ([]Game, error) {
	positions, err := graph.OptionsOf(ctx, g.Rules, player, g.At)
	if err != nil {
		return nil, err
	}
	if err := job.Reserve(ctx, len(positions), 128); err != nil {
		return nil, err
	}
	return each(positions, g.Option), nil
}

// Option returns the game that p stands for, where p is an option as g's rules write it.
func (g Ruled) Option(p graph.Position) Game {
	if !g.Splits() {
		return Ruled{g.Rules, p}
	}
	heaps, _ := p.Items()
	parts := each(heaps, func(heap graph.Position) Game { return Ruled{g.Rules, heap} })
	if len(parts) == 1 {
		return parts[0]
	}
	return &Sum{parts: parts}
}

// Impartial implements [Game].
func (g Ruled) Impartial() bool { return g.Rules.Impartial() }

// Position implements [Game].
func (g Ruled) Position() graph.Position { return g.At }

// Key implements [Game].
func (g Ruled) Key() string {
	at := g.At
	if !g.Rules.Exact() {
		at = at.Plain()
	}
	code, _ := at.AppendBinary(nil)
	return key('r', g.Rules.Memo().ID(), code)
}

func (g Ruled) write(p *printer) {
	if embedded := g.Embedded(); embedded != nil {
		p.operand(embedded)
		return
	}
	if namer, ok := g.Rules.Rules().(graph.Namer); ok {
		p.name(namer.Name(g.At))
		return
	}
	p.position(g.At)
}

// Boards returns a board for each part of g, or nil unless all have one.
func Boards(g Game) [][]string {
	var boards [][]string
	for _, part := range Parts(g) {
		ruled, ok := part.(Ruled)
		if !ok {
			return nil
		}
		boarder, ok := ruled.Rules.Rules().(graph.Boarder)
		if !ok {
			return nil
		}
		board := boarder.Board(ruled.At)
		if board == nil {
			return nil
		}
		boards = append(boards, board)
	}
	return boards
}

// Diagrams returns, for each part of g, the graph that it is played on, or nil for
// a part that has none.
func Diagrams(g Game) []*graph.Diagram {
	return each(Parts(g), func(part Game) *graph.Diagram {
		if ruled, ok := part.(Ruled); ok {
			if diagrammer, ok := ruled.Rules.Rules().(graph.Diagrammer); ok {
				return diagrammer.Diagram()
			}
		}
		return nil
	})
}
