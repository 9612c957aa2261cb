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

// decideEndless settles a question with a parity condition. It asks the table of theorems, and
// only for a draw goes on to the condition.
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
	}
	if err != nil {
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
	v = verdict{outcome: outcomes[at], explored: turns.Len()}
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
	drawn, err := c.drawnTurns(ctx, s, catalog)
	if err != nil {
		return nil, nil, err
	}
	g, err := parityGame(ctx, s, drawn)
	if err != nil {
		return nil, nil, err
	}
	solved, err := parity.Solve(ctx, g)
	if err != nil {
		return nil, nil, err
	}

	outcomes := make([]solve.Outcome, turns.Len())
	moves := make([]graph.Node, turns.Len())
	for v := range graph.Node(turns.Len()) {
		outcomes[v] = s.Outcome(v)
		moves[v] = s.Move(v)
	}
	for i, t := range drawn {
		outcomes[t.node] = solve.Lose
		if solved.Winner(graph.Node(i)) == t.toMove {
			outcomes[t.node] = solve.Win
			moves[t.node] = drawn[solved.Move(graph.Node(i))].node
		}
	}
	return outcomes, moves, nil
}

// A drawnTurn is a node of a graph of turns that neither player wins in finitely many moves.
type drawnTurn struct {
	node     graph.Node
	key      string // of the game
	toMove   graph.Player
	priority int32
}

// drawnTurns returns those of s, in an order that does not depend on the start.
//
// A line must follow one winning strategy, as taking each move from another can lose. With the
// turns in a fixed order, all those of a strong component get the same one, wherever one starts.
func (c *Parity) drawnTurns(ctx context.Context, s *solve.Solution, catalog *game.Catalog) ([]drawnTurn, error) {
	var drawn []drawnTurn
	meter := job.Start(ctx, "finding priorities", "positions")
	for v := range graph.Node(s.Graph().Len()) {
		if s.Outcome(v) != solve.Draw {
			continue
		}
		p, toMove, _ := graph.SplitTurn(s.Graph().Position(v))
		g := catalog.Game(p)
		priority, err := c.Priority(ctx, g)
		if err != nil {
			return nil, err
		}
		if err := meter.Step(1); err != nil {
			return nil, err
		}
		drawn = append(drawn, drawnTurn{v, g.Key(), toMove, priority})
	}
	slices.SortFunc(drawn, func(a, b drawnTurn) int {
		return cmp.Or(strings.Compare(a.key, b.key), cmp.Compare(a.toMove, b.toMove))
	})
	return drawn, nil
}

// parityGame returns the game whose node i is drawn[i], with the moves that keep the draw.
func parityGame(ctx context.Context, s *solve.Solution, drawn []drawnTurn) (*parity.Game, error) {
	index := make([]graph.Node, s.Graph().Len())
	for i, t := range drawn {
		index[t.node] = graph.Node(i)
	}
	g := new(parity.Game)
	rows := graph.Relation{First: []uint32{0}}
	for _, t := range drawn {
		for _, w := range s.Graph().Relation(graph.Left).From(t.node) {
			if s.Outcome(w) == solve.Draw {
				rows.To = append(rows.To, index[w])
			}
		}
		rows.First = append(rows.First, uint32(len(rows.To)))
		g.Owner = append(g.Owner, t.toMove)
		g.Priority = append(g.Priority, t.priority)
	}
	var err error
	g.Graph, err = graph.New(ctx, graph.Numbered(len(drawn)), rows)
	return g, err
}
