package cell

import (
	"context"
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"hypergame/games/job"
)

// MaxDepth is how deeply a value may be nested to be compared, hashed or written.
const MaxDepth = 10_000

func init() {
	starlark.CompareLimit = MaxDepth + 2 // or a dict would not find a deep tuple
}

// TooDeep returns the error for a value that is nested past [MaxDepth].
func TooDeep() error {
	return Errorf("RecursionError", "the value contains itself or is nested more than %s deep", job.Count(MaxDepth))
}

// Compare reports whether x op y holds, as it would in a cell.
func Compare(ctx context.Context, op syntax.Token, x, y starlark.Value) (bool, error) {
	return From(ctx).compare(op, x, y, 0)
}

// satisfies reports whether op holds of two values whose difference has a sign.
func satisfies(op syntax.Token, sign int) bool {
	switch op {
	case syntax.EQL:
		return sign == 0
	case syntax.NEQ:
		return sign != 0
	case syntax.LT:
		return sign < 0
	case syntax.LE:
		return sign <= 0
	case syntax.GT:
		return sign > 0
	}
	return sign >= 0
}

var mirror = map[syntax.Token]syntax.Token{
	syntax.EQL: syntax.EQL, syntax.NEQ: syntax.NEQ,
	syntax.LT: syntax.GT, syntax.GT: syntax.LT, syntax.LE: syntax.GE, syntax.GE: syntax.LE,
}

func (s *Session) compare(op syntax.Token, x, y starlark.Value, depth int) (bool, error) {
	equality := op == syntax.EQL || op == syntax.NEQ
	switch a := x.(type) {
	case starlark.Int:
		if is[starlark.Int](y) {
			sign, err := a.Cmp(y, 1)
			return satisfies(op, sign), err
		}
	case starlark.String:
		if is[starlark.String](y) {
			return a.CompareSameType(op, y, 1)
		}
	case starlark.Tuple:
		if is[starlark.Tuple](y) {
			return s.compareSequences(op, x.(starlark.Indexable), y.(starlark.Indexable), depth)
		}
	case *starlark.List:
		if b, ok := y.(*starlark.List); ok {
			if a == b {
				return satisfies(op, 0), nil
			}
			return s.compareSequences(op, a, b, depth)
		}
	case *starlark.Dict:
		if b, ok := y.(*starlark.Dict); ok && equality {
			equal, err := s.equalDicts(a, b, depth)
			return equal == (op == syntax.EQL), err
		}
	case *starlark.Set:
		if b, ok := y.(*starlark.Set); ok {
			return s.compareSets(op, a, b)
		}
	case Comparer:
		if result, handled, err := a.Compare(s.ctx, op, y); handled || err != nil {
			return result, err
		}
	}
	if b, ok := y.(Comparer); ok {
		if result, handled, err := b.Compare(s.ctx, mirror[op], x); handled || err != nil {
			return result, err
		}
	}
	if namesType(x, y) || namesType(y, x) {
		return false, Errorf("TypeError", `type(x) gives a string: write type(x) == "int", "string", "list" and so on`)
	}
	a, b := BoolAsInt(x), BoolAsInt(y)
	if isNaN(a) && isNumeric(b) || isNumeric(a) && isNaN(b) {
		return op == syntax.NEQ, nil
	}
	if !isNumeric(a) || !isNumeric(b) {
		a, b = x, y
	}
	return starlark.Compare(op, a, b)
}

// namesType reports whether x and y are the two sides of type(v) == int.
func namesType(x, y starlark.Value) bool {
	f, ok := y.(*function)
	if !ok || !is[starlark.String](x) {
		return false
	}
	switch f.name {
	case "bool", "bytes", "dict", "float", "int", "list", "range", "set", "str", "tuple":
		return true
	}
	return false
}

// BoolAsInt returns 0 and 1 for False and True, and any other value as it is.
func BoolAsInt(x starlark.Value) starlark.Value {
	switch x {
	case starlark.False:
		return starlark.MakeInt(0)
	case starlark.True:
		return starlark.MakeInt(1)
	}
	return x
}

func isNumeric(x starlark.Value) bool { return is[starlark.Int](x) || is[starlark.Float](x) }

func isNaN(x starlark.Value) bool {
	f, ok := x.(starlark.Float)
	return ok && math.IsNaN(float64(f))
}

// equal is == for the items of a container at some depth.
func (s *Session) equal(x, y starlark.Value, depth int) (bool, error) {
	if depth >= MaxDepth {
		return false, TooDeep()
	}
	if err := s.poll(); err != nil {
		return false, err
	}
	return s.compare(syntax.EQL, x, y, depth+1)
}

// mismatch returns the first index at which two sequences differ, or -1 if one
// starts with the other.
func (s *Session) mismatch(x, y starlark.Indexable, depth int) (int, error) {
	for i := 0; i < x.Len() && i < y.Len(); i++ {
		if equal, err := s.equal(x.Index(i), y.Index(i), depth); !equal || err != nil {
			return i, err
		}
	}
	return -1, nil
}

func (s *Session) compareSequences(op syntax.Token, x, y starlark.Indexable, depth int) (bool, error) {
	equality := op == syntax.EQL || op == syntax.NEQ
	if equality && x.Len() != y.Len() {
		return op == syntax.NEQ, nil
	}
	switch i, err := s.mismatch(x, y, depth); {
	case err != nil:
		return false, err
	case i < 0:
		return satisfies(op, x.Len()-y.Len()), nil
	case equality:
		return op == syntax.NEQ, nil
	default:
		return s.compare(op, x.Index(i), y.Index(i), depth+1)
	}
}

func (s *Session) equalDicts(x, y *starlark.Dict, depth int) (bool, error) {
	if x == y || x.Len() != y.Len() {
		return x == y, nil
	}
	for key, a := range x.Entries() {
		b, found, err := s.lookup(y, key)
		if !found || err != nil {
			return false, err
		}
		if equal, err := s.equal(a, b, depth); !equal || err != nil {
			return false, err
		}
	}
	return true, nil
}

func (s *Session) compareSets(op syntax.Token, x, y *starlark.Set) (bool, error) {
	if op == syntax.NEQ {
		equal, err := s.compareSets(syntax.EQL, x, y)
		return !equal, err
	}
	if !satisfies(op, x.Len()-y.Len()) {
		return false, nil
	}
	if x.Len() > y.Len() {
		x, y = y, x
	}
	for member := range x.Elements() {
		if err := s.poll(); err != nil {
			return false, err
		}
		if _, found, err := s.lookup(y, member); !found || err != nil {
			return false, err
		}
	}
	return true, nil
}

// contains is x in container.
func (s *Session) contains(container, x starlark.Value) (bool, error) {
	switch c := container.(type) {
	case *starlark.Dict, *starlark.Set:
		_, found, err := s.lookup(c, x)
		return found, err
	case *starlark.List, starlark.Tuple:
		i, err := s.search(container.(starlark.Indexable), x, 0, math.MaxInt)
		return i >= 0, err
	case starlark.Container:
		if c.Type() == "range" {
			return s.inRange(c.(starlark.Indexable), x)
		}
		return c.Has(x)
	case starlark.Mapping:
		_, found, err := c.Get(x)
		return found, err
	case starlark.Iterable:
		for item := range starlark.Elements(c) {
			if equal, err := s.equal(item, x, 0); equal || err != nil {
				return equal, err
			}
		}
		return false, context.Cause(s.ctx)
	}
	found, err := starlark.Binary(syntax.IN, x, container)
	return err == nil && bool(found.Truth()), err
}

// search returns the first index in [from, to) of an item equal to x, or -1.
func (s *Session) search(items starlark.Indexable, x starlark.Value, from, to int) (int, error) {
	for i := from; i < to && i < items.Len(); i++ {
		if equal, err := s.equal(items.Index(i), x, 0); equal || err != nil {
			return i, err
		}
	}
	return -1, nil
}

// inRange replaces Starlark's test, which finds 2.5 in range(3) and no int
// beyond 32 bits.
func (s *Session) inRange(r starlark.Indexable, x starlark.Value) (bool, error) {
	if is[Comparer](x) || r.Len() < 2 {
		i, err := s.search(r, x, 0, math.MaxInt)
		return i >= 0, err
	}
	x = BoolAsInt(x)
	if f, ok := x.(starlark.Float); ok && math.Mod(float64(f), 1) == 0 {
		x, _ = starlark.NumberToInt(f)
	}
	n, ok := x.(starlark.Int)
	if !ok {
		return false, nil
	}
	start := r.Index(0).(starlark.Int)
	step, offset := r.Index(1).(starlark.Int).Sub(start), n.Sub(start)
	i, ok := offset.Div(step).Int64()
	return ok && 0 <= i && i < int64(r.Len()) && offset.Mod(step).Sign() == 0, nil
}
