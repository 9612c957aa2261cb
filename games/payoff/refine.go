package payoff

import (
	"context"
	"math"
	"math/big"

	"gonum.org/v1/gonum/mat"

	"hypergame/games/job"
)

// maxDense is the most nodes for which a dense matrix is factorised.
const maxDense = 4096

// factorCost returns the effort of factorising a dense matrix with n rows.
func factorCost(n int) float64 { return math.Pow(float64(n), 3) / 12 }

// refine solves a system until no equation is off by more than a residual. It is iterative
// refinement: the residuals are worked out exactly, and gonum's LU factorisation corrects for
// them in floats. Each round gains about 53 bits, less those of the condition number. The error is
// [errGaveUp] if that leaves none.
func refine(e *effort, system []equation, residual *big.Rat) ([]*big.Rat, error) {
	n := len(system)
	if err := e.spend(factorCost(n)); err != nil {
		return nil, err
	}
	lu, err := factorize(e.ctx, n, func(matrix *mat.Dense) {
		for v, eq := range system {
			matrix.Set(v, v, 1)
			for _, t := range eq.terms {
				coefficient, _ := t.coefficient.Float64()
				matrix.Set(v, int(t.node), matrix.At(v, int(t.node))-coefficient)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	values := make([]*big.Rat, n)
	for v := range values {
		values[v] = new(big.Rat)
	}
	goal, _ := residual.Float64()
	residuals := mat.NewVecDense(n, nil)
	corrections := mat.NewVecDense(n, nil)
	for last := math.Inf(1); ; {
		if err := setResiduals(e, residuals, system, values); err != nil {
			return nil, err
		}
		if mat.Norm(residuals, math.Inf(1)) <= goal/2 { // the half is for rounding them
			return values, nil
		}
		if lu.SolveVecTo(corrections, false, residuals) != nil {
			return nil, errGaveUp
		}
		size := mat.Norm(corrections, 1)
		if !(size < last/2) {
			return nil, errGaveUp
		}
		last = size
		for v, value := range values {
			value.Add(value, Float(corrections.AtVec(v)).Rat())
		}
	}
}

// setResiduals works out how far each value is from its equation, and rounds that.
func setResiduals(e *effort, residuals *mat.VecDense, system []equation, values []*big.Rat) error {
	for v, eq := range system {
		sum := new(big.Rat).Sub(eq.constant, values[v])
		for _, t := range eq.terms {
			sum = addProduct(sum, t.coefficient, values[t.node])
			if err := e.made(sum); err != nil {
				return err
			}
		}
		rounded, _ := sum.Float64()
		residuals.SetVec(v, rounded)
	}
	return nil
}

// factorize returns the LU factorisation of the square matrix that fill sets. gonum cannot be
// interrupted, so after an interrupt it is left to finish by itself.
func factorize(ctx context.Context, n int, fill func(*mat.Dense)) (*mat.LU, error) {
	if err := job.Reserve(ctx, n*n, 16); err != nil {
		return nil, err
	}
	matrix := mat.NewDense(n, n, nil)
	fill(matrix)
	done := make(chan *mat.LU, 1)
	go func() {
		lu := new(mat.LU)
		lu.Factorize(matrix)
		done <- lu
	}()
	select {
	case lu := <-done:
		return lu, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}
