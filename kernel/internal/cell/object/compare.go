package object

import (
	"cmp"
	"context"
	"errors"
	"math"
	"strings"

	"hypergame/games/job"
)

// MaxDepth is how deeply a value may be nested to be compared, hashed or written.
const MaxDepth = 10_000

// TooDeep returns the error for a value that is nested past [MaxDepth].
func TooDeep() error {
	return Errorf("RecursionError", "the value contains itself or is nested more than %s deep", job.Count(MaxDepth))
}

// Holds reports whether a comparison holds of two values whose difference has a sign.
func (op Op) Holds(sign int) bool {
	switch op {
	case Eq:
		return sign == 0
	case Ne:
		return sign != 0
	case Lt:
		return sign < 0
	case Le:
		return sign <= 0
	case Gt:
		return sign > 0
	}
	return sign >= 0
}

var mirror = [...]Op{Eq: Eq, Ne: Ne, Lt: Gt, Gt: Lt, Le: Ge, Ge: Le}

// Compare reports whether x op y holds.
func (t *Thread) Compare(op Op, x, y Value) (bool, error) {
	if is[*Instance](x) {
		return t.compareByMethods(op, x, y, 0)
	}
	if holds, known := holdsOfSimple(op, x, y); known {
		return holds, nil
	}
	return t.compare(op, x, y, 0)
}

func holdsOfSimple(op Op, x, y Value) (holds, known bool) {
	if op <= Ne {
		equal, known := EqualSimple(x, y)
		return equal == (op == Eq), known
	}
	sign, known := CompareSimple(x, y)
	return op.Holds(sign), known
}

// EqualSimple is x == y for two ints, floats, strings or tuples of such, and for some sets.
// For anything else nothing is known.
func EqualSimple(x, y Value) (equal, known bool) {
	switch a := x.(type) {
	case Int:
		b, ok := y.(Int)
		return a == b, ok
	case Float:
		b, ok := y.(Float)
		return a == b, ok && !math.IsNaN(float64(a)) // which as an item equals itself
	case String:
		b, ok := y.(String)
		return a == b, ok
	case Tuple:
		if b, ok := y.(Tuple); ok {
			return equalItems(a, b, simpleDepth)
		}
	case *Set:
		if b, ok := y.(*Set); ok {
			return equalMembers(a, b)
		}
	}
	return false, false
}

// These bound the work on simple tuples, during which there is no poll.
const (
	simpleLength = 1024 // items
	simpleWidth  = 64   // items of one that holds tuples
	simpleDepth  = 3    // of those
)

// equalMembers is EqualSimple for two sets, if the same boxes make them equal.
func equalMembers(a, b *Set) (equal, known bool) {
	if a.live != b.live || len(a.entries) > simpleWidth {
		return false, a.live != b.live
	}
	for i := range a.entries {
		if e := &a.entries[i]; e.key != nil {
			j, _ := b.candidate(e.hash, 0)
			if j < 0 || !SameBox(b.entries[j].key, e.key) {
				return false, j < 0
			}
		}
	}
	return true, true
}

// equalItems is EqualSimple for two tuples, whose items may also be any identical values.
func equalItems(a, b Tuple, depth int) (equal, known bool) {
	if len(a) != len(b) || len(a) > simpleLength {
		return false, len(a) != len(b)
	}
	for i, x := range a {
		if SameBox(x, b[i]) {
			continue
		}
		m, isInt := x.(Int)
		if n, both := b[i].(Int); isInt && both {
			if m != n {
				return false, true
			}
			continue
		}
		p, isTuple := x.(Tuple)
		q, both := b[i].(Tuple)
		switch {
		case !isTuple:
			equal, known = EqualSimple(x, b[i])
		case !both || depth == 0 || len(a) > simpleWidth:
			return false, false
		default:
			equal, known = equalItems(p, q, depth-1)
		}
		if !equal || !known {
			return false, known
		}
	}
	return true, true
}

// CompareSimple is the quick way to order two ints, floats, strings or tuples of such. For
// anything else, and for NaN, ok is false.
func CompareSimple(x, y Value) (sign int, ok bool) {
	switch a := x.(type) {
	case Int:
		b, ok := y.(Int)
		return count(a > b) - count(a < b), ok
	case Float:
		b, ok := y.(Float)
		return count(a > b) - count(a < b), ok && (a <= b || a > b)
	case String:
		b, ok := y.(String)
		if a != "" && b != "" && a[0] != b[0] {
			return count(a[0] > b[0]) - count(a[0] < b[0]), true
		}
		return strings.Compare(string(a), string(b)), ok
	case Tuple:
		if b, ok := y.(Tuple); ok {
			return compareItems(a, b, simpleDepth)
		}
	}
	return 0, false
}

// compareItems is CompareSimple for two tuples.
func compareItems(a, b Tuple, depth int) (sign int, ok bool) {
	if len(a) > simpleLength {
		return 0, false
	}
	for i, x := range a[:min(len(a), len(b))] {
		m, isInt := x.(Int)
		n, both := b[i].(Int)
		if isInt && both {
			if m != n {
				return count(m > n) - count(m < n), true
			}
			continue
		}
		p, isTuple := x.(Tuple)
		q, both := b[i].(Tuple)
		switch {
		case !isTuple:
			sign, ok = CompareSimple(x, b[i])
		case !both || depth == 0 || len(a) > simpleWidth:
			return 0, false
		default:
			sign, ok = compareItems(p, q, depth-1)
		}
		if sign != 0 || !ok {
			return sign, ok
		}
	}
	return cmp.Compare(len(a), len(b)), true
}

// RichCompare is x op y as a value, which for an instance need not be a bool.
func (t *Thread) RichCompare(op Op, x, y Value) (Value, error) {
	if holds, known := holdsOfSimple(op, x, y); known {
		return Bool(holds), nil
	}
	holds, handled, err := t.compareBuiltin(op, x, y, 0)
	if !handled && err == nil {
		holds, handled, err = t.compareRecords(op, x, y, t.depth)
	}
	if handled || err != nil {
		return Bool(holds), err
	}
	return t.compareOthers(op, x, y)
}

func (t *Thread) compare(op Op, x, y Value, depth int) (bool, error) {
	holds, handled, err := t.compareBuiltin(op, x, y, depth)
	if handled || err != nil {
		return holds, err
	}
	return t.compareByMethods(op, x, y, depth)
}

// compareByMethods carries the depth of a container through the special methods of its items.
func (t *Thread) compareByMethods(op Op, x, y Value, depth int) (bool, error) {
	if holds, handled, err := t.compareRecords(op, x, y, max(t.depth, depth)); handled {
		return holds, err
	}
	outer := t.depth
	defer func() { t.depth = outer }()
	t.depth = max(t.depth, depth) + 1
	if t.depth > MaxDepth {
		return false, TooDeep()
	}
	result, err := t.compareOthers(op, x, y)
	if err != nil {
		return false, err
	}
	return t.Truth(result)
}

// compareBuiltin compares two values of this package, if they are of sorts that go together.
func (t *Thread) compareBuiltin(op Op, x, y Value, depth int) (holds, handled bool, err error) {
	switch a := x.(type) {
	case Int:
		if b, ok := y.(Int); ok {
			return op.Holds(cmp.Compare(a, b)), true, nil
		}
	case Float:
		if sign, ok := CompareSimple(x, y); ok {
			return op.Holds(sign), true, nil
		}
	case String:
		b, ok := y.(String)
		return ok && op.Holds(cmp.Compare(a, b)), ok, nil
	case Bytes:
		b, ok := y.(Bytes)
		return ok && op.Holds(cmp.Compare(a, b)), ok, nil
	case Tuple:
		b, ok := y.(Tuple)
		if ok {
			holds, err = t.compareSequences(op, a, b, depth)
		}
		return holds, ok, err
	case *List:
		b, ok := y.(*List)
		if !ok || a.Type() != b.Type() {
			return false, false, nil
		}
		holds, err = t.compareSequences(op, a.Items, b.Items, depth)
		return holds, true, err
	case *Dict:
		if b, ok := y.(*Dict); ok {
			return t.compareDicts(op, a, b, depth)
		}
	case *Set, *View:
		return t.compareSetsOrViews(op, x, y)
	case *Instance:
		return false, false, nil
	case *Range:
		b, ok := y.(*Range)
		return ok && a.equals(b) == (op == Eq), ok && op <= Ne, nil
	}
	a, b := BoolAsInt(x), BoolAsInt(y)
	if !isNumber(a) || !isNumber(b) {
		return false, false, nil
	}
	sign, ordered := compareNumbers(a, b)
	if !ordered {
		t.partial = true
		return op == Ne, true, nil
	}
	return op.Holds(sign), true, nil
}

// compareOthers asks the values themselves.
func (t *Thread) compareOthers(op Op, x, y Value) (Value, error) {
	result, err := t.askBothSides(op, x, y, operators[mirror[op]].method)
	if result != nil || err != nil {
		return result, err
	}
	if op == Ne {
		equal, err := t.askComparers(Eq, x, y)
		return Bool(!equal), err
	}
	holds, err := t.askComparers(op, x, y)
	return Bool(holds), err
}

func (t *Thread) askComparers(op Op, x, y Value) (bool, error) {
	if op == Eq && (x == None || y == None) {
		return Identical(x, y), nil
	}
	t.partial = t.partial || is[Comparer](x) || is[Comparer](y)
	if a, ok := x.(Comparer); ok {
		if holds, handled, err := a.Compare(t.ctx, op, Unwrap(y)); handled || err != nil {
			return holds, err
		}
	}
	if b, ok := y.(Comparer); ok {
		if holds, handled, err := b.Compare(t.ctx, mirror[op], Unwrap(x)); handled || err != nil {
			return holds, err
		}
	}
	if op != Eq {
		return false, Errorf("TypeError", "%s %s %s is not defined", x.Type(), op, y.Type())
	}
	if Identical(x, y) {
		return true, nil
	}
	if x.Type() == y.Type() && is[Hasher](x) && !is[Comparer](x) {
		// It does not go by its identity, so to say no would be a claim about the contents.
		advice := "write x is y to ask whether they are one object"
		if own, ok := x.(Attributer); ok && len(own.AttrNames()) > 0 {
			advice = "compare their attributes (" + strings.Join(own.AttrNames(), ", ") + "), or " + advice
		}
		return false, Errorf("TypeError", "== is not defined for two values of type %s: %s", x.Type(), advice)
	}
	return false, nil
}

// Equal is == as containers apply it to their items, of which each equals itself.
func (t *Thread) Equal(x, y Value) (bool, error) { return t.equal(x, y, 0) }

// equal is == for the items of a container at some depth. As in Python, an item equals itself.
func (t *Thread) equal(x, y Value, depth int) (bool, error) {
	switch a := x.(type) {
	case Int:
		if b, ok := y.(Int); ok {
			return a == b, nil
		}
	case String:
		if b, ok := y.(String); ok {
			return a == b, nil
		}
	}
	if Identical(x, y) {
		return true, nil
	}
	if depth >= MaxDepth {
		return false, TooDeep()
	}
	if err := t.Poll(); err != nil {
		return false, err
	}
	if is[*Instance](x) {
		return t.compareByMethods(Eq, x, y, depth+1)
	}
	return t.compare(Eq, x, y, depth+1)
}

func (t *Thread) compareSequences(op Op, x, y []Value, depth int) (bool, error) {
	if op <= Ne && len(x) != len(y) {
		return op == Ne, nil
	}
	for i := range min(len(x), len(y)) {
		a, isInt := x[i].(Int)
		b, both := y[i].(Int)
		if isInt && both {
			if a != b {
				return op.Holds(cmp.Compare(a, b)), nil
			}
			continue
		}
		equal, err := t.equal(x[i], y[i], depth)
		switch {
		case err != nil:
			return false, err
		case !equal && op <= Ne:
			return op == Ne, nil
		case !equal:
			return t.compare(op, x[i], y[i], depth+1)
		}
	}
	return op.Holds(len(x) - len(y)), nil
}

// Contains is x in container.
func (t *Thread) Contains(container, x Value) (bool, error) {
	switch c := container.(type) {
	case *Set:
		if !is[*Set](x) { // which spares the call of findMember
			i, _, err := c.locate(t, x)
			return i >= 0, err
		}
		i, err := t.findMember(c, x)
		return i >= 0, err
	case *Dict:
		i, _, err := c.locate(t, x)
		return i >= 0, err
	case *List:
		i, err := t.search(c.Items, x)
		return i >= 0, err
	case Tuple:
		i, err := t.search(c, x)
		return i >= 0, err
	case String:
		part, ok := Unwrap(x).(String)
		if !ok {
			return false, Want("a string to look for in a string", x)
		}
		return strings.Contains(string(c), string(part)), nil
	case Bytes:
		return t.bytesContain(c, x)
	case *Range:
		if n, ok := BoolAsInt(x).(Int); ok {
			return c.Holds(int(n)), nil
		}
	case *View:
		if c.kind != ValuesType {
			return t.viewContains(c, x)
		}
	case Container:
		return c.Has(t.ctx, x)
	case Mapping:
		_, found, err := c.Get(t.ctx, x)
		return found, err
	}
	answer, err := t.CallSpecial(container, specialContains, x)
	if err != nil {
		return false, err
	}
	if answer != nil {
		return t.Truth(answer)
	}
	return t.searchIterable(container, x)
}

func (t *Thread) searchIterable(container, x Value) (bool, error) {
	if !IsIterable(container) {
		advice := ""
		if v, ok := container.(Attributer); ok && len(v.AttrNames()) > 0 {
			advice = ": it has ." + strings.Join(v.AttrNames(), ", .")
		}
		return false, Errorf("TypeError", "a value of type %s has no items for in to look among%s", container.Type(), advice)
	}
	err := t.Each(container, func(item Value) error {
		found, err := t.equal(item, x, 0)
		if found && err == nil {
			return ErrEnough
		}
		return err
	})
	if errors.Is(err, ErrEnough) {
		return true, context.Cause(t.ctx)
	}
	return false, err
}

// search returns the first index of an item equal to x, or -1.
func (t *Thread) search(items []Value, x Value) (int, error) {
	a, isInt := x.(Int)
	text, isText := x.(String)
	for i, item := range items {
		if other, both := item.(String); isText && both {
			if text == other {
				return i, nil
			}
			continue
		}
		if b, both := item.(Int); isInt && both {
			if a == b {
				return i, nil
			}
			continue
		}
		equal, known := EqualSimple(item, x)
		err := t.Poll()
		if !known && err == nil {
			equal, err = t.equal(item, x, 0)
		}
		if equal || err != nil {
			return i, err
		}
	}
	return -1, nil
}
