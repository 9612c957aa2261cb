package cell

import (
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"hypergame/games/job"
)

// A filter is an operation on one value: f << x gives f(x).
type filter func(x starlark.Value) (starlark.Value, error)

func (f filter) Binary(_ syntax.Token, x starlark.Value, _ starlark.Side) (starlark.Value, error) {
	return f(x)
}

func (filter) String() string        { return hidden{}.String() }
func (filter) Type() string          { return hidden{}.Type() }
func (filter) Freeze()               {}
func (filter) Truth() starlark.Bool  { return true }
func (filter) Hash() (uint32, error) { return hidden{}.Hash() }

type operation func(x, y starlark.Value) (starlark.Value, error)

// An operator is an operation on two values: o << x gives an operand.
type operator struct {
	hidden
	s     *Session
	apply operation
}

func (o *operator) Binary(_ syntax.Token, x starlark.Value, _ starlark.Side) (starlark.Value, error) {
	held := o.s.spare
	if held == nil {
		held = new(operand)
	}
	o.s.spare = held.next
	held.operator, held.x = o, x
	return held, nil
}

// An operand is an operator that holds its first value while the second is
// computed. Once used it goes on the session's list of spares, so that an
// operation allocates nothing; one that an error strands is simply dropped.
type operand struct {
	hidden
	operator *operator
	x        starlark.Value
	next     *operand
}

func (o *operand) release() starlark.Value {
	s, x := o.operator.s, o.x
	o.x, o.next, s.spare = nil, s.spare, o
	return x
}

func (o *operand) Binary(_ syntax.Token, y starlark.Value, _ starlark.Side) (starlark.Value, error) {
	return o.operator.apply(o.release(), y)
}

// Get reads x[key] for an augmented assignment.
func (o *operand) Get(key starlark.Value) (starlark.Value, bool, error) {
	item, err := o.operator.s.index(o.x, key)
	if err != nil {
		return nil, false, err
	}
	held, err := o.operator.Binary(syntax.LTLT, item, starlark.Left)
	return held, true, err
}

func (o *operand) SetKey(key, value starlark.Value) error {
	return o.operator.s.store(o.release(), key, value)
}

// operation returns our meaning of an operator, with LBRACK for indexing.
func (s *Session) operation(op syntax.Token, inPlace bool) operation {
	switch op {
	case syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE:
		holds := [3]starlark.Value{}
		for sign := range holds {
			holds[sign] = starlark.Bool(satisfies(op, sign-1))
		}
		return func(x, y starlark.Value) (starlark.Value, error) {
			if a, ok := x.(starlark.Int); ok && is[starlark.Int](y) {
				sign, _ := a.Cmp(y, 1)
				return holds[sign+1], nil
			}
			result, err := s.compare(op, x, y, 0)
			return starlark.Bool(result), err
		}
	case syntax.IN, syntax.NOT_IN:
		return func(x, y starlark.Value) (starlark.Value, error) {
			found, err := s.contains(y, x)
			return starlark.Bool(found == (op == syntax.IN)), err
		}
	case syntax.LBRACK:
		return s.index
	case syntax.PLUS:
		return func(x, y starlark.Value) (starlark.Value, error) {
			if a, ok := x.(starlark.Int); ok {
				if b, ok := y.(starlark.Int); ok {
					return a.Add(b), nil
				}
			}
			return s.add(x, y, inPlace)
		}
	case syntax.STAR:
		return func(x, y starlark.Value) (starlark.Value, error) { return s.multiply(x, y, inPlace) }
	case syntax.SLASH:
		return divide
	case syntax.SLASHSLASH:
		return floorDivide
	case syntax.LTLT:
		return shift
	case syntax.PERCENT:
		return func(x, y starlark.Value) (starlark.Value, error) {
			if format, ok := x.(starlark.String); ok {
				return s.interpolate(format, y)
			}
			return starlark.Binary(op, x, y)
		}
	}
	if inPlace {
		return func(x, y starlark.Value) (starlark.Value, error) { return s.combine(op, x, y) }
	}
	return func(x, y starlark.Value) (starlark.Value, error) { return starlark.Binary(op, x, y) }
}

// A tally keeps one comprehension within the budget: t >> items starts it, and
// t << item counts an item.
type tally struct {
	hidden
	s      *Session
	isDict bool
	count  int
}

func (t *tally) Binary(op syntax.Token, x starlark.Value, _ starlark.Side) (starlark.Value, error) {
	if op == syntax.GTGT {
		t.count = 0
		return x, nil
	}
	if t.count++; t.count < large {
		return x, nil
	}
	return x, t.s.roomToGrow(t.count, t.isDict)
}

const (
	large     = 1 << 14 // items, below which a container's size is no concern
	valueSize = 16      // bytes
)

// roomToGrow returns an error if a list, or else a hash table, of n items is
// about to move to a larger array that would pass the budget.
func (s *Session) roomToGrow(n int, hashed bool) error {
	var err error
	switch buckets := n / 13; {
	case n < large:
	case !hashed && n%large == 0:
		err = job.Reserve(s.ctx, n+n/4, valueSize)
	case hashed && n%13 == 0 && buckets&(buckets-1) == 0: // a table doubles at 6.5 items a bucket
		err = job.Reserve(s.ctx, n, 140)
	}
	if err != nil {
		return fmt.Errorf("stopped after %s items: %w", job.Count(n), err)
	}
	return nil
}

// spread prepares the x of f(*x), which Starlark would copy unchecked.
func (s *Session) spread(x starlark.Value) (starlark.Value, error) {
	if n := starlark.Len(x); 0 <= n && n < large || !is[starlark.Iterable](x) {
		return x, nil
	}
	items, err := Collect(s.ctx, x)
	if err != nil {
		return nil, err
	}
	return starlark.Tuple(items), job.Reserve(s.ctx, len(items), 3*valueSize)
}
