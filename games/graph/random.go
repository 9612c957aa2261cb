package graph

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"

	"hypergame/games/job"
)

// Random returns an impartial graph on 0..n-1 in which each position draws a
// Poisson number of targets, uniformly and independently. The same arguments
// give the same graph in every release.
func Random(ctx context.Context, n int, meanMoves float64, seed uint64) (*Graph, error) {
	if n < 0 || n > MaxNodes {
		return nil, fmt.Errorf("the number of positions must be from 0 to %s, not %d", job.Count(MaxNodes), n)
	}
	expected := float64(n) * meanMoves
	if !(meanMoves >= 0) || math.IsInf(meanMoves, 0) {
		return nil, fmt.Errorf("the mean number of moves must be finite and at least 0, not %g", meanMoves)
	}
	var rows rowWriter
	if err := rows.reserve(ctx, n, int(min(expected+8*math.Sqrt(expected), MaxMoves+1))); err != nil {
		return nil, err
	}
	source := rand.NewPCG(seed, 0)
	degrees, targets := distuv.Poisson{Lambda: meanMoves, Src: source}, rand.New(source)
	meter := job.Start(ctx, "drawing", "moves")
	for range n {
		degree := int(degrees.Rand())
		if err := rows.reserve(ctx, 1, degree); err != nil {
			return nil, meter.Explain(err)
		}
		for range degree {
			rows.To = append(rows.To, Node(targets.Uint64N(uint64(n))))
			if err := meter.Add(1); err != nil {
				return nil, err
			}
		}
		rows.endDistinctRow()
		if err := meter.Work(0, 1); err != nil {
			return nil, err
		}
	}
	return &Graph{labels: Numbered(n), moves: []Relation{rows.Relation}}, nil
}
