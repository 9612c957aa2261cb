package analysis

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/parity"
	"hypergame/games/solve"
)

// parityCondition comes after the table, and settles what that calls a draw. A game
// that one side can win in finitely many moves is theirs under any condition.
var parityCondition = theorem{
	name:   "the positional determinacy of parity games",
	source: "Emerson and Jutla, Tree Automata, Mu-Calculus and Determinacy",
	settle: (*query).byParity,
}

// A Parity condition gives endless play to Left if the greatest priority that is
// met endlessly often is even, and otherwise to Right.
type Parity struct {
	Priority func(context.Context, game.Game) (int32, error)
}

// decideEndless asks the table, and for a draw goes on to the parity condition.
func (q *query) decideEndless(x *question, limit int) (verdict, error) {
	v, err := q.decide(x.game, Play{First: x.play.First, Misere: x.play.Misere}, limit)
	if err != nil || v.outcome != solve.Draw {
		return v, err
	}
	whole := *q
	whole.limit = graph.Limit{Positions: limit}
	return whole.apply(&parityCondition, x)
}

func (q *query) byParity(x *question) (v verdict, err error) {
	catalog := game.NewCatalog(x.game.Impartial())
	start := graph.TurnPosition(catalog.Label(x.game), x.play.First)
	turns, err := graph.NewExplorer(graph.Turns(catalog)).Explore(q.ctx, []graph.Position{start}, q.limit.Positions)
	if overLimit(err) {
		return verdict{explored: q.limit.Positions}, nil
	} else if err != nil {
		return v, err
	}
	s, err := solve.Graph(q.ctx, turns, x.play.Misere)
	if err != nil {
		return v, err
	}
	outcomes, moves, err := x.play.Parity.Solve(q.ctx, s, catalog)
	if err != nil {
		return v, err
	}
	at := graph.Node(0)
	v.outcome, v.explored = outcomes[at], turns.Len()
	v.line, err = follow(q.ctx, x.game, x.play, x.moves, func(game.Game, Play) (game.Game, error) {
		at = moves[at] // no drawn turn is a dead end
		p, _, _ := graph.SplitTurn(turns.Position(at))
		return catalog.Game(p), nil
	})
	return v, err
}

// Solve returns the outcome and a best move of each node, given the solution of a
// graph of turns whose games are in a catalog. Where s has a draw, the winner's move
// wins the endless play, and the loser's at least keeps it going.
func (c *Parity) Solve(ctx context.Context, s *solve.Solution, catalog *game.Catalog) ([]solve.Outcome, []graph.Node, error) {
	turns := s.Graph()
	if err := job.Reserve(ctx, turns.Len()+turns.MoveCount()/16, 64); err != nil {
		return nil, nil, err
	}
	type turn struct {
		node     graph.Node
		key      string
		toMove   graph.Player
		priority int32
	}
	var drawn []turn
	outcomes := make([]solve.Outcome, turns.Len())
	moves := make([]graph.Node, turns.Len())
	meter := job.Start(ctx, "finding priorities", "positions")
	for v := range graph.Node(turns.Len()) {
		outcomes[v], moves[v] = s.Outcome(v), s.Move(v)
		if outcomes[v] == solve.Draw {
			p, toMove, _ := graph.SplitTurn(turns.Position(v))
			priority, err := c.Priority(ctx, catalog.Game(p))
			if err = cmp.Or(err, meter.Step(1)); err != nil {
				return nil, nil, err
			}
			drawn = append(drawn, turn{v, catalog.Game(p).Key(), toMove, priority})
		}
	}
	// Taking each move from another winning strategy can lose. With the turns in a
	// fixed order, all those of a strong component get the same one, wherever one starts.
	slices.SortFunc(drawn, func(a, b turn) int { return cmp.Or(strings.Compare(a.key, b.key), cmp.Compare(a.toMove, b.toMove)) })
	index := make([]graph.Node, turns.Len())
	for i, t := range drawn {
		index[t.node] = graph.Node(i)
	}
	g := new(parity.Game)
	rows := graph.Relation{First: []uint32{0}}
	for _, t := range drawn {
		for _, w := range turns.Relation(graph.Left).From(t.node) {
			if outcomes[w] == solve.Draw {
				rows.To = append(rows.To, index[w])
			}
		}
		rows.First = append(rows.First, uint32(len(rows.To)))
		g.Owner = append(g.Owner, t.toMove)
		g.Priority = append(g.Priority, t.priority)
	}
	var err error
	if g.Graph, err = graph.New(ctx, graph.Numbered(len(drawn)), rows); err != nil {
		return nil, nil, err
	}
	solved, err := parity.Solve(ctx, g)
	if err != nil {
		return nil, nil, err
	}
	for i, t := range drawn {
		outcomes[t.node] = solve.Lose
		if solved.Winner(graph.Node(i)) == t.toMove {
			outcomes[t.node], moves[t.node] = solve.Win, drawn[solved.Move(graph.Node(i))].node
		}
	}
	return outcomes, moves, nil
}
