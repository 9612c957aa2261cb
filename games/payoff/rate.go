package payoff

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"hypergame/games/graph"
	"hypergame/games/internal/components"
	"hypergame/games/job"
)

// Rate returns the ratio by which the error shrinks at each step, in the long run. It is 0 if the
// limit is reached in a finite number of steps. A special start may do better.
//
// Near the limit the players make only optimal moves, so the error is multiplied by the matrix of
// their strategies and of chance, with the discount. The rate is its spectral radius, on the
// positions from which play does not go on for ever at no cost.
func (it *Iteration) Rate(ctx context.Context) (float64, error) {
	if !it.HasLimit() {
		return 0, errors.New("an iteration without a limit has no rate")
	}
	if !it.game.HasCycles() {
		return 0, nil
	}
	chain, err := it.optimalChain(ctx)
	if err != nil {
		return 0, err
	}
	members, of, err := components.Strong(ctx, chain.Relation)
	if err != nil {
		return 0, err
	}
	places := make([]graph.Node, chain.Len()) // in their components
	meter := job.Start(ctx, "finding the rate", "moves")
	rate := 0.0
	for c := range graph.Node(members.Len()) {
		component := members.From(c)
		for i, v := range component {
			places[v] = graph.Node(i)
		}
		block := sparseMatrix{Relation: graph.Relation{First: []uint32{0}}}
		closed := true
		for _, v := range component {
			for k := chain.First[v]; k < chain.First[v+1]; k++ {
				if w := chain.To[k]; of[w] == c {
					block.add(places[w], chain.entries[k])
				} else {
					closed = false
				}
			}
			block.endRow()
		}
		if closed && !it.game.isDiscounted() {
			continue
		}
		if rate, err = block.perronRoot(ctx, meter, rate); err != nil {
			return 0, err
		}
	}
	return rate, nil
}

// optimalChain returns the matrix of chance and of optimal strategies.
func (it *Iteration) optimalChain(ctx context.Context) (chain sparseMatrix, err error) {
	g := it.game
	if err := job.Reserve(ctx, len(g.moves.To)+2*len(it.limit), 24); err != nil {
		return chain, err
	}
	last, err := it.blendLastSteps(ctx)
	if err != nil {
		return chain, err
	}
	limit := make([]float64, len(last))
	tie := it.Near / 1000
	for v, b := range it.limit {
		limit[v] = b.middle()
		tie = max(tie, 2*b.width())
	}
	chain.First = []uint32{0}
	for v := range graph.Node(len(last)) {
		switch g.owners[v] {
		case Chance:
			for k := g.moves.First[v]; k < g.moves.First[v+1]; k++ {
				chain.add(g.moves.To[k], it.amounts[k])
			}
		case Left, Right:
			chain.add(g.moves.To[it.optimalMove(v, limit, last, tie)], g.discount.float)
		}
		chain.endRow()
	}
	return chain, nil
}

// blendLastSteps returns a mean of the last steps, weighted so that the error of each counts
// alike. One step is not enough to compare two moves, as the errors may go round a cycle.
func (it *Iteration) blendLastSteps(ctx context.Context) ([]float64, error) {
	const steps = 12
	blend := make([]float64, len(it.limit))
	total := 0.0
	for k := max(it.Len()/2, it.Len()-steps); k < it.Len(); k++ {
		step, err := it.Step(ctx, k)
		if err != nil {
			return nil, err
		}
		above, below := it.distances(step)
		weight := it.Near / max(above, below, it.Near)
		floats.AddScaled(blend, weight, step)
		total += weight
	}
	floats.Scale(1/total, blend)
	return blend, nil
}

// optimalMove returns the index of an optimal move from v. Among those that tie in the limit it takes
// the best in the last steps, as the iteration will: they may converge at different rates.
func (it *Iteration) optimalMove(v graph.Node, limit, last []float64, tie float64) uint32 {
	g := it.game
	first := g.moves.First[v]
	move := it.Solution.Move(v)
	if it.Limit != nil {
		move = it.Limit.Move(v)
	}
	best := first + uint32(slices.Index(g.moves.From(v), move))
	sign := 1 - 2*float64(g.owners[v])
	for k := first; k < g.moves.First[v+1]; k++ {
		isOptimal := math.Abs(it.worth(k, limit)-limit[v]) <= tie
		if isOptimal && sign*(it.worth(k, last)-it.worth(best, last)) > it.Near/1e5 {
			best = k
		}
	}
	return best
}

// A sparseMatrix has a positive entry for each move of a relation.
type sparseMatrix struct {
	graph.Relation
	entries []float64
}

func (m *sparseMatrix) add(column graph.Node, entry float64) {
	if entry > 0 {
		m.To = append(m.To, column)
		m.entries = append(m.entries, entry)
	}
}

func (m *sparseMatrix) endRow() { m.First = append(m.First, uint32(len(m.To))) }

// maxPerronEffort bounds the work on one component that mixes slowly.
const maxPerronEffort = 1 << 33

// perronRoot returns the greater of atLeast and the spectral radius of an irreducible matrix,
// which is below or at 1. It changes the matrix to a similar one.
//
// The radius lies between the least and the greatest sum of a row (Collatz and Wielandt). Scaling
// the rows and columns by a guess at the eigenvector brings those together. A guess is a step of
// the power method on M + I. Whenever those have cost as much as a factorisation, one is a step of
// inverse iteration by gonum instead, which converges however slowly the matrix mixes.
func (m *sparseMatrix) perronRoot(ctx context.Context, meter *job.Meter, atLeast float64) (float64, error) {
	n := m.Len()
	guess := make([]float64, n)
	nextInverse := factorCost(n)
	for spent := 0.0; ; spent += 4 * float64(len(m.To)) {
		for v := range guess {
			guess[v] = floats.Sum(m.entries[m.First[v]:m.First[v+1]])
		}
		low, high := floats.Min(guess), floats.Max(guess)
		if high <= atLeast || high-low <= max(1e-9*(1-low), 1e-14) {
			return min(max(atLeast, (low+high)/2), 1), nil
		}
		if spent > maxPerronEffort {
			return 0, fmt.Errorf("the rate converges too slowly: that of one component lies between %.11g and %.11g", low, high)
		}
		floats.AddConst(high, guess)
		if spent >= nextInverse && n <= maxDense {
			spent += factorCost(n)
			nextInverse = spent + factorCost(n)
			if err := m.inverseStep(ctx, high*(1+1e-14), guess); err != nil {
				return 0, err
			}
		}
		for v, own := range guess {
			for k := m.First[v]; k < m.First[v+1]; k++ {
				m.entries[k] *= guess[m.To[k]] / own
			}
		}
		if err := meter.Add(len(m.To)); err != nil {
			return 0, err
		}
	}
}

// inverseStep replaces a guess by the solution x of (shift·I − M)x = 1, for a shift above the
// spectral radius. That is positive, and it is left out if rounding has made it otherwise.
func (m *sparseMatrix) inverseStep(ctx context.Context, shift float64, guess []float64) error {
	n := m.Len()
	lu, err := factorize(ctx, n, func(matrix *mat.Dense) {
		for v := range n {
			matrix.Set(v, v, shift)
			for k := m.First[v]; k < m.First[v+1]; k++ {
				w := int(m.To[k])
				matrix.Set(v, w, matrix.At(v, w)-m.entries[k])
			}
		}
	})
	if err != nil {
		return err
	}
	x := slices.Repeat([]float64{1}, n)
	vector := mat.NewVecDense(n, x)
	_ = lu.SolveVecTo(vector, false, vector) // the matrix is meant to be nearly singular
	if !slices.ContainsFunc(x, func(entry float64) bool { return !(entry > 0 && entry < maxFloat) }) {
		copy(guess, x)
	}
	return nil
}
