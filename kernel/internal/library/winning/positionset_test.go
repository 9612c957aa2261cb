package winning

import (
	"context"
	"testing"

	"hypergame/games/graph"
	"hypergame/games/solve"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/celltest"
)

// countdown is the solution of taking one counter at a time, from more heaps than a graph can number.
type countdown struct{}

const heaps = 6_000_000_000

func (countdown) Len() int                                 { return heaps }
func (countdown) Misere() bool                             { return false }
func (countdown) Census() solve.Census                     { return solve.Census{Win: heaps / 2, Lose: heaps / 2} }
func (countdown) PositionAt(i int) (graph.Position, error) { return graph.Int(int64(i)), nil }
func (countdown) DepthAt(i int) (int, error)               { return i, nil }
func (countdown) Rules() graph.Ruleset                     { return nil }

func (countdown) Find(_ context.Context, p graph.Position) (int, error) {
	if n, ok := p.Int(); ok && 0 <= n && n < heaps {
		return int(n), nil
	}
	return -1, nil
}

func TestASolutionTooLargeForPredicates(t *testing.T) {
	s := cell.NewSession()
	defer s.Close()
	s.Set("s", &TableSolution{outcomes: newOutcomes(countdown{}, "folder", nil, nil)})
	for question, want := range map[string]string{
		`len(s), len(s.positions), len(s.win), len(s.draw)`:         "(6000000000, 6000000000, 3000000000, 0)",
		`s[5_000_000_001], s.depth(5_000_000_001)`:                  "('win', 5000000001)",
		`[p in s.lose for p in (5_000_000_000, 5_000_000_001, -2)]`: "[True, False, False]",
		`[p for p, _ in zip(s.win, range(3))], next(iter(s))`:       "([1, 3, 5], 0)",
		`bool(s.win), bool(s.draw)`:                                 "(True, False)",
		"try:\n s.win == []\nexcept TypeError:\n r = 'refused'\nr":  "'refused'",
	} {
		if got := celltest.Run(t, s, question); got != want {
			t.Errorf("%s gives %s, want %s", question, got, want)
		}
	}
}
