package winning

import (
	"context"
	"fmt"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/solve"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// A positionSet is the positions of a solution that have one outcome, or all of them. It reads
// them as they are asked for, and stands in for a predicate where they are too many for one.
type positionSet struct {
	solution *outcomes
	outcome  solve.Outcome // Unknown for all
}

var positionSetType = object.NewType("positions")

func (*positionSet) Type() *object.Type { return positionSetType }

func (s *positionSet) String() string {
	return fmt.Sprintf("<%s of a %s>", core.Plural(s.Len(), "position"), s.solution.kind)
}

func (s *positionSet) Len() int {
	if s.outcome == solve.Unknown {
		return s.solution.Len()
	}
	return s.solution.table.Census().Of(s.outcome)
}

func (s *positionSet) holds(i int) (bool, error) {
	if s.outcome == solve.Unknown {
		return true, nil
	}
	outcome, err := s.solution.outcomeAt(i)
	return outcome == s.outcome && err == nil, err
}

func (s *positionSet) Has(ctx context.Context, position object.Value) (bool, error) {
	i, err := s.solution.find(ctx, position)
	if i < 0 || err != nil {
		return false, err
	}
	return s.holds(i)
}

// from returns the first member whose number is at least i, and that number. After the last
// member it is the number of positions.
func (s *positionSet) from(ctx context.Context, i int) (p graph.Position, number int, err error) {
	meter := job.Start(ctx, "looking through the solution", "positions")
	for ; i < s.solution.Len(); i++ {
		holds, err := s.holds(i)
		if holds {
			p, err = s.solution.table.PositionAt(i)
			return p, i, err
		}
		if err == nil {
			err = meter.Add(1)
		}
		if err != nil {
			return p, i, err
		}
	}
	return p, i, nil
}

func (s *positionSet) Iterate() object.Iterator {
	next := 0
	return object.NewIterator(func(t *object.Thread) (object.Value, error) {
		p, number, err := s.from(t.Context(), next)
		if number == s.solution.Len() || err != nil {
			return nil, err
		}
		next = number + 1
		return core.FromPosition(p), nil
	})
}

func (s *positionSet) Compare(_ context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	return core.Refuse(s, op, other, "they are too many: compare their len, or ask about each with in")
}

// Export implements [cpython.Exporter].
func (s *positionSet) Export(ctx context.Context) (object.Value, error) {
	return object.From(ctx).NewList(s)
}
