package winning

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"hypergame/games/analysis"
	"hypergame/games/fixpoint"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/solve"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/fixedpoints"
	"hypergame/kernel/internal/repl"
)

// outcomes is what the solutions of a graph, a box and a folder have in common.
type outcomes struct {
	table      solve.Table
	kind       string       // "graph", "box" or "folder"
	positions  *graph.Graph // numbered as in the table; nil if they are too many for a graph
	predicates map[solve.Outcome]*fixedpoints.Predicate
	rules      any // whose hints the depths rest on; may be nil
}

func newOutcomes(table solve.Table, kind string, positions *graph.Graph, rules *graph.Explorer) outcomes {
	s := outcomes{table: table, kind: kind, positions: positions, predicates: map[solve.Outcome]*fixedpoints.Predicate{}}
	if rules != nil {
		s.rules = rules.Rules()
	}
	return s
}

// Table returns the outcomes by number.
func (s *outcomes) Table() solve.Table { return s.table }

// Misere reports whether a player who cannot move wins.
func (s *outcomes) Misere() bool { return s.table.Misere() }

// Len implements [object.Sized].
func (s *outcomes) Len() int { return s.table.Len() }

// Iterate implements [object.Iterable].
func (s *outcomes) Iterate() object.Iterator { return (&positionSet{s, solve.Unknown}).Iterate() }

func (s *outcomes) heading() string {
	if s.table.Misere() {
		return "misère solution of " + core.Plural(s.Len(), "position")
	}
	return "solution of " + core.Plural(s.Len(), "position")
}

func (s *outcomes) String() string {
	c := s.table.Census()
	return fmt.Sprintf("<%s: %s won, %s lost, %s drawn>", s.heading(), job.Count(c.Win), job.Count(c.Lose), job.Count(c.Draw))
}

// Display implements [object.Displayer].
func (s *outcomes) Display(ctx context.Context) (*repl.Bundle, error) {
	c := s.table.Census()
	lines := []string{s.heading()}
	if len(c.ByDepth) > 0 && analysis.DepthHintError(s.rules) == nil {
		lines[0] += ", greatest depth " + job.Count(len(c.ByDepth)-1)
	}
	for _, o := range []solve.Outcome{solve.Win, solve.Lose, solve.Draw} {
		examples, err := s.examples(ctx, o, c.Of(o))
		if err != nil {
			return nil, err
		}
		line := fmt.Sprintf("  %-4s %*s   %s", o, len(job.Count(s.Len())), job.Count(c.Of(o)), strings.Join(examples, ", "))
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return repl.Text(strings.Join(lines, "\n")), nil
}

// examples lists the first few of the count positions with an outcome.
func (s *outcomes) examples(ctx context.Context, o solve.Outcome, count int) (examples []string, err error) {
	set := positionSet{s, o}
	for next, size := 0, 0; len(examples) < count; next++ {
		if len(examples) == core.SummaryOptions || size > 50 {
			return append(examples, "…"), nil
		}
		var p graph.Position
		p, next, err = set.from(ctx, next)
		if err != nil {
			return nil, err
		}
		text := core.Shorten(p.String())
		examples = append(examples, text)
		size += len(text)
	}
	return examples, nil
}

func (s *outcomes) outcomeAt(i int) (solve.Outcome, error) {
	depth, err := s.table.DepthAt(i)
	return solve.OutcomeOf(depth, s.table.Misere()), err
}

// where returns the positions with an outcome.
func (s *outcomes) where(ctx context.Context, o solve.Outcome) (object.Value, error) {
	if s.positions == nil {
		return &positionSet{s, o}, nil
	}
	if s.predicates[o] == nil {
		p, err := fixpoint.Where(ctx, s.positions, func(v graph.Node) (bool, error) {
			outcome, err := s.outcomeAt(int(v))
			return outcome == o, err
		})
		if err != nil {
			return nil, err
		}
		s.predicates[o] = fixedpoints.NewPredicate(p)
	}
	return s.predicates[o], nil
}

// HasValues implements [bind.Valued].
func (*outcomes) HasValues() {}

// number returns that of a position, or a KeyError.
func (s *outcomes) number(ctx context.Context, position object.Value) (int, error) {
	p, err := core.ToPosition(position)
	if err != nil {
		return 0, err
	}
	i, err := s.table.Find(ctx, p)
	if i >= 0 || err != nil {
		return i, err
	}
	cure := ""
	if turn, ok := s.sampleTurn(); ok {
		cure = ": its positions are pairs such as " + turn.String()
	}
	return 0, object.Errorf("KeyError", "%s is not a position of this %s%s", object.Brief(position), s.kind, cure)
}

// sampleTurn returns the first position, and whether that is a pair with the player to move.
func (s *outcomes) sampleTurn() (turn graph.Position, ok bool) {
	if s.Len() > 0 {
		turn, _ = s.table.PositionAt(0) // it only serves a message
		_, _, ok = graph.SplitTurn(turn)
	}
	return turn, ok
}

// Get implements [object.Mapping].
func (s *outcomes) Get(ctx context.Context, position object.Value) (object.Value, bool, error) {
	i, err := s.number(ctx, position)
	if err != nil {
		return nil, false, err
	}
	outcome, err := s.outcomeAt(i)
	return object.String(outcome.String()), err == nil, err
}

// Has implements [object.Container].
func (s *outcomes) Has(ctx context.Context, position object.Value) (bool, error) {
	i, err := s.find(ctx, position)
	return i >= 0 && err == nil, err
}

// find returns the number of a position, or -1. In a partizan game, one that lacks its
// player is an error: "no" would pass for an answer about it.
func (s *outcomes) find(ctx context.Context, position object.Value) (int, error) {
	p, err := core.ToPosition(position)
	if err != nil {
		return -1, err
	}
	i, err := s.table.Find(ctx, p)
	if _, hasTurns := s.sampleTurn(); i >= 0 || err != nil || !hasTurns {
		return i, err
	}
	for _, player := range graph.Players(false) {
		// A ruleset's canonical function may reject what is no position at all.
		if i, err := s.table.Find(ctx, graph.TurnPosition(p, player)); i >= 0 && err == nil {
			return s.number(ctx, position)
		}
	}
	return -1, context.Cause(ctx)
}

func (s *outcomes) depth(ctx context.Context, position object.Value) (object.Value, error) {
	i, err := s.number(ctx, position)
	if err != nil {
		return nil, err
	}
	depth, err := s.table.DepthAt(i)
	if depth == solve.NoDepth {
		return object.None, err
	}
	return object.MakeInt(depth), err
}

func (s *outcomes) move(ctx context.Context, position object.Value) (object.Value, error) {
	i, err := s.number(ctx, position)
	if err != nil {
		return nil, err
	}
	option, _, err := solve.BestMove(ctx, s.table, i) // at a dead end it is None
	return core.FromPosition(option), err
}

const (
	moveDoc = "A best next position from `p`, or None at a dead end."
	playDoc = "The board of `play` from `p`, in misère play if the solution is."
)

// attr returns an attribute that every solution has, or nil.
func (s *outcomes) attr(ctx context.Context, name string) (object.Value, error) {
	switch name {
	case "win":
		return s.where(ctx, solve.Win)
	case "lose":
		return s.where(ctx, solve.Lose)
	case "draw":
		return s.where(ctx, solve.Draw)
	case "misere":
		return object.Bool(s.table.Misere()), nil
	case "by_depth":
		return core.IntSequence(s.table.Census().ByDepth), analysis.DepthHintError(s.rules)
	case "depth":
		return core.Method("depth(p)", "The number of moves from `p` to the end under best play, or None for a draw.", s.depth), analysis.DepthHintError(s.rules)
	case "move":
		return core.Method("move(p)", moveDoc, s.move), nil
	}
	return nil, nil
}

// Verify implements [core.Verifiable].
func (s *outcomes) Verify(ctx context.Context) (*core.Record, error) {
	err := solve.Verify(ctx, s.table)
	if flaw, ok := errors.AsType[*solve.Flaw](err); ok {
		return core.NewVerdict("losing", flaw.Reason), nil
	}
	return core.NewVerdict("winning", "every outcome and depth follows from those of the options"), err
}
