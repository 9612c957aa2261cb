package logic

import (
	"context"
	"fmt"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/parity"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// A ParityGame is the cell value for a parity game.
type ParityGame struct {
	core.Positioned
	Game     *parity.Game
	solution *ParitySolution // once it is asked for
}

// NewParityGame wraps a game.
func NewParityGame(g *parity.Game) *ParityGame {
	return &ParityGame{Positioned: core.Positioned{Graph: g.Graph}, Game: g}
}

func makeParityGame(ctx context.Context, moves *graph.Graph, owner byPosition, priority func(graph.Node) (int32, error)) (*ParityGame, error) {
	if err := job.Reserve(ctx, moves.Len(), 5); err != nil {
		return nil, err
	}
	g := &parity.Game{Graph: moves, Owner: make([]graph.Player, moves.Len()), Priority: make([]int32, moves.Len())}
	meter := job.Start(ctx, "finding owners and priorities", "positions")
	for v := range graph.Node(moves.Len()) {
		player, err := lookUp[playerArg](ctx, owner, "owner", moves.Position(v))
		if err != nil {
			return nil, meter.Explain(err)
		}
		g.Owner[v] = graph.Player(player)
		g.Priority[v], err = priority(v)
		if err != nil {
			return nil, meter.Explain(err)
		}
		if err := meter.Add(1); err != nil {
			return nil, meter.Explain(err)
		}
	}
	return NewParityGame(g), nil
}

var parityGameType = object.NewType("parity game")

// Type implements [object.Value].
func (*ParityGame) Type() *object.Type { return parityGameType }

// Moves implements [core.Structured].
func (p *ParityGame) Moves() *graph.Graph { return p.Graph }

// CacheKey implements [object.Keyer].
func (p *ParityGame) CacheKey() string { return fmt.Sprintf("%p", p.Game) }

func (p *ParityGame) String() string {
	text := fmt.Sprintf("<parity game: %s, %s", core.Plural(p.Len(), "position"), core.Plural(p.Graph.MoveCount(), "move"))
	if p.Len() > 0 {
		text += fmt.Sprintf(", priorities %d to %d", slices.Min(p.Game.Priority), slices.Max(p.Game.Priority))
	}
	return text + ">"
}

// AttrNames implements [object.Attributer].
func (p *ParityGame) AttrNames() []string {
	return []string{"graph", "move_count", "moves", "name", "owner", "positions", "priority", "start"}
}

// Attr implements [object.Attributer].
func (p *ParityGame) Attr(ctx context.Context, name string) (object.Value, error) {
	g := p.Game
	switch name {
	case "graph":
		return core.NewGraph(p.Graph), nil
	case "move_count", "moves", "positions":
		return core.NewGraph(p.Graph).Attr(ctx, name)
	case "owner":
		return p.Method("owner(p)", "Who moves at `p`: 0 for Even, or 1 for Odd.", func(v graph.Node) object.Value { return object.MakeInt(int(g.Owner[v])) }), nil
	case "priority":
		return p.Method("priority(p)", "The priority of `p`.", func(v graph.Node) object.Value { return object.MakeInt(int(g.Priority[v])) }), nil
	case "name":
		return p.Method("name(p)", "The name that a file gives to `p`, or None.", func(v graph.Node) object.Value {
			if g.Names == nil || g.Names[v] == "" {
				return object.None
			}
			return object.String(g.Names[v])
		}), nil
	case "start":
		if p.Len() == 0 {
			return object.None, nil
		}
		return p.Position(g.Start), nil
	}
	return nil, nil
}

// Compare implements [object.Comparer]. Parity games are equal if they have the same
// positions, moves, owners and priorities, in any order.
func (p *ParityGame) Compare(ctx context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	q, ok := other.(*ParityGame)
	if !ok || op != object.Eq {
		return core.Refuse(p, op, other, "to see who wins, write solve(P).even")
	}
	same, err := graph.Equal(ctx, p.Graph, q.Graph)
	if err != nil || !same {
		return false, true, err
	}
	for v := range graph.Node(p.Len()) {
		w, err := q.Graph.Labels().Find(ctx, p.Graph.Position(v))
		if err != nil {
			return false, true, err
		}
		if p.Game.Owner[v] != q.Game.Owner[w] || p.Game.Priority[v] != q.Game.Priority[w] {
			return false, true, nil
		}
	}
	return true, true, nil
}

// Solve returns the game's solution, which it computes only once.
func (p *ParityGame) Solve(ctx context.Context) (*ParitySolution, error) {
	if p.solution == nil {
		s, err := parity.Solve(ctx, p.Game)
		if err != nil {
			return nil, err
		}
		p.solution = &ParitySolution{p, s}
	}
	return p.solution, nil
}
