// Package boolmat does Boolean algebra on gonum's dense matrices of 0 and 1.
package boolmat

import (
	"context"
	"fmt"

	"gonum.org/v1/gonum/mat"

	"hypergame/games/graph"
	"hypergame/games/job"
)

// maxEntries stands in for a budget where there is none: it is 32 GB.
const maxEntries int64 = 1 << 32

// New returns a matrix of zeros, or an error if it cannot fit. Neither size
// may be 0.
func New(ctx context.Context, rows, cols int) (*mat.Dense, error) {
	err := job.Reserve(ctx, rows, 8*cols)
	if err == nil && int64(rows)*int64(cols) > maxEntries {
		err = fmt.Errorf("the limit is %s entries", job.Count(maxEntries))
	}
	if err != nil {
		return nil, fmt.Errorf("a dense %s × %s matrix does not fit: %w", job.Count(rows), job.Count(cols), err)
	}
	return mat.NewDense(rows, cols, nil), nil
}

// Moves returns the matrix with a 1 at (v, w) for each move from v to w.
func Moves(ctx context.Context, r graph.Relation) (*mat.Dense, error) {
	m, err := New(ctx, r.Len(), r.Len())
	if err != nil {
		return nil, err
	}
	for v := range r.Len() {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		for _, w := range r.From(graph.Node(v)) {
			m.Set(v, int(w), 1)
		}
	}
	return m, nil
}

// Mul sets product to a·b, whose positive entries are the Boolean product. It
// takes a few rows at a time, as one call to gonum cannot be interrupted.
func Mul(ctx context.Context, product, a, b *mat.Dense) error {
	rows, inner := a.Dims()
	_, cols := b.Dims()
	step := max(1, 1<<24/(inner*cols))
	for i := 0; i < rows; i += step {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		end := min(i+step, rows)
		product.Slice(i, end, 0, cols).(*mat.Dense).Mul(a.Slice(i, end, 0, inner), b)
	}
	return nil
}
