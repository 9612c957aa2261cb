package figures

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/combin"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// A polynomial is a least-squares fit. It is solved, and evaluated, in the variable
// t = (x − centre)/radius, whose powers stay apart where those of x would not.
type polynomial struct {
	centre, radius       float64
	inT                  []float64 // the coefficients in t, from the constant up
	coefficients, errors []float64 // in x
}

const maxDegree = 20

// fit finds the polynomial of least squares by a Householder QR factorisation, in O(n·degree²).
func fit(ctx context.Context, xs, ys numbers, degree int, yerr object.Value) (*polynomial, error) {
	n := len(xs)
	terms := degree + 1
	sigmas, _, err := toErrors(ctx, yerr, nil, n)
	switch {
	case err != nil:
		return nil, fmt.Errorf("yerr: %w", err)
	case len(ys) != n:
		return nil, object.Errorf("ValueError", "there are %s but %s", core.Plural(n, "x value"), core.Plural(len(ys), "y value"))
	case degree < 0 || degree > maxDegree:
		return nil, object.Errorf("ValueError", "the degree must be from 0 to %d", maxDegree)
	case slices.ContainsFunc(slices.Concat(xs, ys, sigmas), func(v float64) bool { return !object.IsFinite(v) }):
		return nil, object.Errorf("ValueError", "all values must be finite")
	case slices.ContainsFunc(sigmas, func(s float64) bool { return s <= 0 }):
		return nil, object.Errorf("ValueError", "each yerr must be positive")
	case len(slices.Compact(slices.Sorted(slices.Values(xs)))) < terms:
		return nil, object.Errorf("ValueError", "a fit of degree %d needs at least %s", degree, core.Plural(terms, "different x value"))
	}
	if err := job.Reserve(ctx, n, 3*8*(terms+1)); err != nil {
		return nil, err
	}
	lo := slices.Min(xs)
	hi := slices.Max(xs)
	p := &polynomial{centre: lo/2 + hi/2, radius: hi/2 - lo/2}
	if p.radius == 0 {
		p.radius = 1
	}

	// The QR factors of [A | y] hold all that is needed: R, Qᵀy, and in the corner the
	// norm of the residuals. A row of zeros makes room for that when the fit is exact.
	system := mat.NewDense(n+1, terms+1, nil)
	for i, x := range xs {
		row := system.RawRowView(i)
		for k := range terms {
			row[k] = math.Pow((x-p.centre)/p.radius, float64(k))
		}
		row[terms] = ys[i]
		if sigmas != nil {
			floats.Scale(1/sigmas[i], row)
		}
	}
	r := triangular(system)
	var inverse mat.Dense
	if err := inverse.Inverse(r.Slice(0, terms, 0, terms)); err != nil {
		return nil, object.Errorf("ValueError", "the x values lie too close together for a fit of degree %d", degree)
	}
	var inT mat.VecDense
	inT.MulVec(&inverse, r.Slice(0, terms, 0, terms+1).(*mat.Dense).ColView(terms))
	p.inT = inT.RawVector().Data

	scatter := 1.0 // the standard deviation of the residuals, which yerr scales to 1
	if sigmas == nil && n == terms {
		scatter = math.NaN()
	} else if sigmas == nil {
		scatter = math.Abs(r.At(terms, terms)) / math.Sqrt(float64(n-terms))
	}
	p.expand(&inverse, scatter)
	return p, nil
}

// triangular returns the factor R of a tall matrix, which it overwrites. mat.QR would
// also form Q, in memory quadratic in the rows.
func triangular(a *mat.Dense) *mat.Dense {
	_, cols := a.Dims()
	lapack64.Geqrf(a.RawMatrix(), make([]float64, cols), make([]float64, cols), cols)
	r := mat.NewDense(cols, cols, nil)
	for i := range cols {
		copy(r.RawRowView(i)[i:], a.RawRowView(i)[i:])
	}
	return r
}

// expand finds the coefficients in x by the binomial theorem, and their errors from
// the covariance scatter²·R⁻¹R⁻ᵀ of those in t.
func (p *polynomial) expand(inverse *mat.Dense, scatter float64) {
	terms := len(p.inT)
	for j := range terms {
		weights := make([]float64, terms)
		for k := j; k < terms; k++ {
			weights[k] = float64(combin.Binomial(k, j)) * math.Pow(-p.centre/p.radius, float64(k-j)) / math.Pow(p.radius, float64(j))
		}
		var spread mat.VecDense
		spread.MulVec(inverse.T(), mat.NewVecDense(terms, weights))
		p.coefficients = append(p.coefficients, floats.Dot(weights, p.inT))
		p.errors = append(p.errors, scatter*spread.Norm(2))
	}
}

var fitType = object.NewType("fit")

func (*polynomial) Type() *object.Type { return fitType }
func (p *polynomial) Name() string     { return "fit" }

func (p *polynomial) String() string {
	terms := make([]string, len(p.coefficients))
	for k, c := range p.coefficients {
		terms[k] = fmt.Sprintf("(%.6g ± %.2g)", c, p.errors[k])
		if k >= 1 {
			terms[k] += " x"
		}
		if k >= 2 {
			terms[k] += fmt.Sprint("^", k)
		}
	}
	return "<fit: " + strings.Join(terms, " + ") + ">"
}

func (p *polynomial) Call(t *object.Thread, args object.Tuple, kwargs []object.Keyword) (object.Value, error) {
	if len(args) != 1 || len(kwargs) > 0 {
		return nil, object.Errorf("TypeError", "a fit takes one number")
	}
	x, err := bind.Unpack[float64](t.Context(), args[0])
	y := 0.0
	for _, c := range slices.Backward(p.inT) {
		y = y*(x-p.centre)/p.radius + c
	}
	return object.Float(y), err
}

func (p *polynomial) AttrNames() []string { return []string{"coefficients", "errors"} }

func (p *polynomial) Attr(_ context.Context, name string) (object.Value, error) {
	list, ok := map[string][]float64{"coefficients": p.coefficients, "errors": p.errors}[name]
	if !ok {
		return nil, nil
	}
	return object.NewList(core.Map(list, func(x float64) object.Value { return object.Float(x) })), nil
}

func (p *polynomial) Compare(_ context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	return core.Refuse(p, op, other, "compare its .coefficients")
}
