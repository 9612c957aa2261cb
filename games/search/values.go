package search

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"hypergame/games/conway"
	"hypergame/games/graph"
	"hypergame/games/job"
)

// Values finds the canonical forms of small parts, and numbers them, so that a search can
// put a number in a key where the part was.
type Values struct {
	rules      Rules
	calculator conway.Calculator
	fold       graph.Fold[valueID]

	all    []value
	ids    map[*conway.Value]valueID
	ofPart map[string]valueID // with noValue for one that was not cheap after all
	sums   map[[2]valueID]valueID

	failures int // how many parts have noValue
}

// A valueID is an index of Values.all. The first are the nimbers, by their size.
type valueID int32

const (
	noValue valueID = -1
	zero    valueID = 0
	nimbers         = 64
)

// A value is a canonical form with a number.
type value struct {
	form     *conway.Value
	negative valueID
	atom     bool // whether it is a number, ups and a nimber

	// Only those that a search meets get these.
	floor   *Floor
	options []valueID // Left's
}

// The most work on a part that the rules call small, beyond what is known already.
const (
	maxSmall = 1 << 12 // positions
	maxSteps = 1 << 14 // of the calculator
)

// NewValues returns the values of the parts under some rules.
func NewValues(rules Rules) *Values {
	v := &Values{rules: rules, ids: map[*conway.Value]valueID{}, ofPart: map[string]valueID{}, sums: map[[2]valueID]valueID{}}
	for n := range int64(nimbers) {
		form, _ := conway.Atom(nil, nil, big.NewInt(n)) // it is not negative
		v.id(form)
	}
	return v
}

// id returns the number of a form, and numbers it and its negative if they are new.
func (v *Values) id(form *conway.Value) valueID {
	if id, ok := v.ids[form]; ok {
		return id
	}
	id := valueID(len(v.all))
	_, _, _, atom := form.Atom()
	v.ids[form] = id
	v.all = append(v.all, value{form: form, atom: atom})
	negative := v.id(form.Neg())
	v.all[id].negative = negative
	return id
}

func (v *Values) signed(id valueID, sign Sign) valueID {
	if sign == Minus {
		return v.all[id].negative
	}
	return id
}

func (v *Values) add(ctx context.Context, a, b valueID) (valueID, error) {
	switch {
	case a < nimbers && b < nimbers:
		return a ^ b, nil
	case a == zero || b == zero:
		return a + b, nil
	}
	pair := [2]valueID{min(a, b), max(a, b)}
	if sum, ok := v.sums[pair]; ok {
		return sum, nil
	}
	form, err := v.calculator.Add(ctx, v.all[a].form, v.all[b].form)
	if err != nil {
		return noValue, err
	}
	v.sums[pair] = v.id(form)
	return v.sums[pair], nil
}

// make returns the value with some options.
func (v *Values) make(ctx context.Context, left, right []valueID) (valueID, error) {
	if mex, ok := mexOf(left); ok && v.rules.Impartial() {
		return mex, nil
	}
	forms := make([]*conway.Value, 0, len(left)+len(right))
	for _, options := range [][]valueID{left, right} {
		for _, id := range options {
			forms = append(forms, v.all[id].form)
		}
	}
	form, err := v.calculator.Make(ctx, forms[:len(left)], forms[len(left):])
	if err != nil {
		return noValue, err
	}
	return v.id(form), nil
}

// mexOf returns the least nimber that is missing among some values. It reports false unless they
// and the result are all among the first nimbers, whose ids are their sizes.
func mexOf(ids []valueID) (mex valueID, ok bool) {
	var met uint64
	for _, id := range ids {
		if id >= nimbers {
			return noValue, false
		}
		met |= 1 << id
	}
	for met>>mex&1 == 1 {
		mex++
	}
	return mex, mex < nimbers
}

// of returns the value of a small part, or noValue if it need not end, is not small after
// all, or there is no room for more values.
func (v *Values) of(ctx context.Context, part []byte, steps int64) (valueID, error) {
	if id, ok := v.ofPart[string(part)]; ok {
		return id, nil
	}
	if v.failures > 16+len(v.ofPart)/16 { // too many parts that the rules called small were not
		return noValue, nil
	}
	const bytesEach = 512 // for a value, with the sums and comparisons that it takes
	if int64(v.fold.Len()+len(v.ofPart)+v.calculator.Size()/4) > job.Budget(ctx)/8/bytesEach {
		return noValue, nil
	}
	lift := v.calculator.Allow(steps)
	defer lift()
	algebra := graph.Algebra[valueID]{Make: v.make, Add: v.add, Neg: func(id valueID) valueID { return v.all[id].negative }}
	id, err := v.fold.Value(ctx, &codeRules{Rules: v.rules}, algebra, graph.String(string(part)), graph.Limit{Positions: maxSmall})
	_, tooLarge := errors.AsType[*graph.LimitError](err)
	if tooLarge || errors.Is(err, conway.ErrOutOfSteps) || errors.Is(err, graph.ErrLoopy) || job.OverBudget(err) {
		id = noValue
		err = nil
		v.failures++
	}
	if err == nil {
		v.ofPart[string(part)] = id
	}
	return id, err
}

// Floor returns Left's floor of a position, or one that says nothing if it has no value.
func (v *Values) Floor(ctx context.Context, position []byte) (Floor, error) {
	id, err := v.of(ctx, position, 256*maxSteps)
	if id == noValue || err != nil {
		return NoFloor, err
	}
	return v.floor(ctx, id)
}

func (v *Values) floor(ctx context.Context, id valueID) (Floor, error) {
	if v.all[id].floor == nil {
		f, err := floorOf(ctx, &v.calculator, v.all[id].form)
		if err != nil {
			return f, err
		}
		v.all[id].floor = &f
	}
	return *v.all[id].floor, nil
}

// options returns Left's options in a value.
func (v *Values) options(ctx context.Context, id valueID) ([]valueID, error) {
	if v.all[id].options == nil {
		forms, err := v.all[id].form.Options(ctx, graph.Left)
		if err != nil {
			return nil, err
		}
		options := make([]valueID, len(forms))
		for i, form := range forms {
			options[i] = v.id(form)
		}
		v.all[id].options = slices.Clip(options)
	}
	return v.all[id].options, nil
}

// codeRules are [Rules] as a fold wants them, with each code as a string.
type codeRules struct {
	Rules
	list List
}

var _ graph.Decomposer = (*codeRules)(nil)

func (r *codeRules) Moves(ctx context.Context, player graph.Player, from []graph.Position, out *graph.Options) error {
	for _, p := range from {
		code, _ := p.Text()
		r.list.Reset()
		if err := r.Rules.Moves(ctx, []byte(code), player, &r.list); err != nil {
			return err
		}
		for i := range r.list.Len() {
			_, option := r.list.At(i)
			out.AddString(string(option))
		}
		out.Next()
	}
	return nil
}

func (r *codeRules) Parts(ctx context.Context, from []graph.Position, out *graph.Sums) error {
	for _, p := range from {
		code, _ := p.Text()
		r.list.Reset()
		if err := r.Split(ctx, []byte(code), &r.list); err != nil {
			return err
		}
		for i := range r.list.Len() {
			item, part := r.list.At(i)
			out.AddString(string(part))
			if item.Sign == Minus {
				out.Negate()
			}
		}
		out.Next()
	}
	return nil
}
