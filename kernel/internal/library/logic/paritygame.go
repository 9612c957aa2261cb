package logic

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/parity"
	"hypergame/games/parity/verify"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/fixedpoints"
)

// A ParityGame is a parity game in a cell.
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
		g.Owner[v] = graph.Player(player)
		if err == nil {
			g.Priority[v], err = priority(v)
		}
		if err == nil {
			err = meter.Add(1)
		}
		if err != nil {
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

// Compare holds games equal if they have the same positions, moves, owners and
// priorities, in any order.
func (p *ParityGame) Compare(ctx context.Context, op object.Op, other object.Value) (same, handled bool, err error) {
	q, ok := other.(*ParityGame)
	if !ok || op != object.Eq {
		return core.Refuse(p, op, other, "to see who wins, write solve(P).even")
	}
	same, err = graph.Equal(ctx, p.Graph, q.Graph)
	for v := graph.Node(0); same && int(v) < p.Len(); v++ {
		var w graph.Node
		w, err = q.Graph.Labels().Find(ctx, p.Graph.Position(v))
		same = err == nil && p.Game.Owner[v] == q.Game.Owner[w] && p.Game.Priority[v] == q.Game.Priority[w]
	}
	return same, true, err
}

// Solve returns the game's solution.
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

// A ParitySolution says who wins a parity game where.
type ParitySolution struct {
	Game     *ParityGame
	Solution *parity.Solution
}

var paritySolutionType = object.NewType("parity solution")

// Type implements [object.Value].
func (*ParitySolution) Type() *object.Type { return paritySolutionType }

// Moves implements [core.Structured].
func (s *ParitySolution) Moves() *graph.Graph { return s.Game.Graph }

func (s *ParitySolution) String() string {
	return fmt.Sprintf("<solution of a parity game: Even wins %s, and Odd %s>",
		core.Plural(s.Solution.Region(parity.Even).Len(), "position"), job.Count(s.Solution.Region(parity.Odd).Len()))
}

// AttrNames implements [object.Attributer].
func (s *ParitySolution) AttrNames() []string {
	return []string{"even", "game", "graph", "move", "odd", "winner"}
}

// Attr implements [object.Attributer].
func (s *ParitySolution) Attr(ctx context.Context, name string) (object.Value, error) {
	switch name {
	case "even":
		return fixedpoints.NewPredicate(s.Solution.Region(parity.Even)), nil
	case "odd":
		return fixedpoints.NewPredicate(s.Solution.Region(parity.Odd)), nil
	case "game":
		return s.Game, nil
	case "graph":
		return s.Game.Attr(ctx, name)
	case "winner":
		return s.Game.Method("winner(p)", "Who wins from `p`: 0 for Even, or 1 for Odd.", func(v graph.Node) object.Value {
			return object.MakeInt(int(s.Solution.Winner(v)))
		}), nil
	case "move":
		return s.Game.Method("move(p)", "Where the owner of `p` moves to win, or None if they lose there.", func(v graph.Node) object.Value {
			return s.Game.Position(s.Solution.Move(v))
		}), nil
	}
	return nil, nil
}

var errRegions = object.Errorf("TypeError", "a parity solution has a region for each player: ask one, as in p in s.even")

// IsTrue implements [object.Truther].
func (*ParitySolution) IsTrue(context.Context) (bool, error) { return false, errRegions }

// Has implements [object.Container].
func (*ParitySolution) Has(context.Context, object.Value) (bool, error) { return false, errRegions }

// Get implements [object.Mapping].
func (*ParitySolution) Get(context.Context, object.Value) (object.Value, bool, error) {
	return nil, false, errRegions
}

// Compare implements [object.Comparer].
func (s *ParitySolution) Compare(_ context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	return core.Refuse(s, op, other, "compare its regions, as in s.even == t.even")
}

// Verify returns the verdict on both strategies.
func (s *ParitySolution) Verify(ctx context.Context) (*core.Record, error) {
	err := s.Solution.Verify(ctx)
	if flaw, ok := errors.AsType[*verify.Flaw](err); ok {
		return core.NewVerdict("losing", flaw.Error()), nil
	}
	return core.NewVerdict("winning", "each player's strategy wins throughout their region"), err
}
