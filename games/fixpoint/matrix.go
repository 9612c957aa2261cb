package fixpoint

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/mat"

	"hypergame/games/graph"
	"hypergame/games/internal/components"
	"hypergame/games/job"
)

// A Matrix is a move relation as a sparse matrix of 0 and 1, on the graph's own
// arrays. It is a [mat.Matrix] and a [mat.NonZeroDoer].
type Matrix struct{ moves graph.Relation }

// Dims returns the number of positions, twice.
func (m Matrix) Dims() (r, c int) { return m.moves.Len(), m.moves.Len() }

// At returns 1 if there is a move from i to j, and 0 otherwise.
func (m Matrix) At(i, j int) float64 {
	if n := uint(m.moves.Len()); uint(i) >= n || uint(j) >= n {
		panic(mat.ErrIndexOutOfRange)
	}
	if slices.Contains(m.moves.From(graph.Node(i)), graph.Node(j)) {
		return 1
	}
	return 0
}

// T returns the transpose.
func (m Matrix) T() mat.Matrix { return mat.Transpose{Matrix: m} }

// DoNonZero calls fn for each move.
func (m Matrix) DoNonZero(fn func(i, j int, v float64)) {
	for i := range m.moves.Len() {
		for _, j := range m.moves.From(graph.Node(i)) {
			fn(i, int(j), 1)
		}
	}
}

// SpectralRadius returns the greatest modulus of an eigenvalue, to 11
// significant digits: the rate at which the number of plays grows with their
// length. It is 0 exactly when every play ends.
//
// A general eigenvalue routine is far off on the nilpotent parts of a move
// matrix, so this takes each strongly connected component by itself.
func (m Matrix) SpectralRadius(ctx context.Context) (float64, error) {
	members, of, err := components.Strong(ctx, m.moves)
	if err != nil {
		return 0, err
	}
	inner, err := m.moves.Filter(ctx, func(from, to graph.Node) bool { return of[from] == of[to] })
	if err != nil {
		return 0, err
	}
	if err := job.Reserve(ctx, inner.Len(), 24); err != nil {
		return 0, err
	}
	p := perron{moves: inner, x: make([]scaled, inner.Len()), ratio: make([]float64, inner.Len())}
	meter := job.Start(ctx, "finding the spectral radius", "moves")
	radius := 0.0
	for c := range graph.Node(members.Len()) {
		if radius, err = p.root(meter, members.From(c), radius); err != nil {
			return 0, err
		}
	}
	return strconv.ParseFloat(strconv.FormatFloat(radius, 'g', 11, 64), 64)
}

// A scaled number is fraction·2^exponent. Along a long path, the entries of an
// eigenvector fall below any float64.
type scaled struct {
	fraction float64
	exponent int
}

// perron holds the state of the power iteration, for all components.
type perron struct {
	moves graph.Relation
	x     []scaled
	ratio []float64 // (M·x)/x
}

// maxPerronWork bounds the moves visited on a component that mixes slowly.
const maxPerronWork = 1 << 32

// root returns the greater of atLeast and a component's Perron root. It is the power iteration on
// M + I, which converges even if M is periodic. It stops when the Collatz–Wielandt bounds, the
// least and the greatest ratio, meet.
func (p *perron) root(meter *job.Meter, nodes []graph.Node, atLeast float64) (float64, error) {
	for _, v := range nodes {
		p.x[v] = scaled{1, 0}
	}
	work := int64(0)
	for {
		low := math.Inf(1)
		high := 0.0
		for _, v := range nodes {
			sum := 0.0
			for _, w := range p.moves.From(v) {
				sum += math.Ldexp(p.x[w].fraction, p.x[w].exponent-p.x[v].exponent)
			}
			p.ratio[v] = sum / p.x[v].fraction
			low = min(low, p.ratio[v])
			high = max(high, p.ratio[v])
			work += int64(len(p.moves.From(v)))
			if err := meter.Work(len(p.moves.From(v)), 1); err != nil {
				return 0, err
			}
		}
		if high <= atLeast || high-low <= 1e-12*high {
			return max(atLeast, (low+high)/2), nil
		}
		if work > maxPerronWork {
			return 0, fmt.Errorf("the spectral radius converges too slowly: that of one component lies between %.11g and %.11g", low, high)
		}
		for _, v := range nodes {
			fraction, exponent := math.Frexp(p.x[v].fraction * (1 + p.ratio[v]))
			p.x[v] = scaled{fraction, p.x[v].exponent + exponent}
		}
	}
}
