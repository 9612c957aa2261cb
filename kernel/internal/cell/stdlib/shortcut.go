package stdlib

import (
	"math"

	"hypergame/kernel/internal/cell/object"
)

type shortcut = func(x, y object.Value) object.Value

// shortcuts has the commonest cases of the commonest built-ins. A whole call of one
// costs several times as much as the work in it.
var shortcuts = map[string]shortcut{
	"len": ofShort(func(items []object.Value) object.Value { return object.MakeInt(len(items)) }),
	"any": ofShort(firstBool(true)), "all": ofShort(firstBool(false)),
	"min": extremeOfNumbers(false), "max": extremeOfNumbers(true),
	"tuple": func(x, y object.Value) object.Value {
		from, ok := short(x)
		if !ok || y != nil || is[object.Tuple](x) {
			return nil
		}
		tuple, items := makeTuple(len(from))
		copy(items, from)
		return tuple
	},
	"list": ofShort(func(items []object.Value) object.Value { return listOf(items) }),
	"sorted": ofShort(func(items []object.Value) object.Value {
		if l := listOf(items); object.SortFlat(l.Items, false) {
			return l
		}
		return nil
	}),
	"sum": ofShort(func(items []object.Value) object.Value {
		var total int64
		for i, item := range items {
			n, ok := small(item)
			total += n
			if !ok {
				return sumOfFloats(float64(total-n), items[i:])
			}
		}
		return object.MakeInt(total)
	}),
	"abs": func(x, y object.Value) object.Value {
		if n, ok := small(x); ok && y == nil {
			return object.MakeInt(max(n, -n))
		}
		if f, ok := x.(object.Float); ok && y == nil {
			return object.Float(math.Abs(float64(f)))
		}
		return nil
	},
	"isqrt": func(x, y object.Value) object.Value {
		if n, ok := small(x); ok && y == nil && n >= 0 {
			return object.MakeInt(int(math.Sqrt(float64(n))))
		}
		return nil
	},
	"gcd": func(x, y object.Value) object.Value {
		a, ok := small(x)
		b, both := small(y)
		if !ok || !both {
			return nil
		}
		for b != 0 {
			a, b = b, a%b
		}
		return object.MakeInt(max(a, -a))
	},
	"int": func(x, y object.Value) object.Value {
		if text, ok := x.(object.String); ok && y == nil && len(text) == 1 && text[0]-'0' < 10 {
			return object.MakeInt(int(text[0] - '0'))
		}
		return rounded(math.Trunc)(x, y)
	},
	"floor": rounded(math.Floor), "ceil": rounded(math.Ceil), "round": rounded(math.RoundToEven),
	"divmod": func(x, y object.Value) object.Value {
		a, ok := small(x)
		if b, both := small(y); ok && both && a >= 0 && b > 0 {
			return pairOf(object.MakeInt(a/b), object.MakeInt(a%b))
		}
		return nil
	},
	"range": func(x, y object.Value) object.Value {
		a, ok := small(x)
		if b, both := small(y); ok && both {
			return &object.Range{Start: int(a), Stop: int(b), Step: 1}
		} else if ok && y == nil {
			return &object.Range{Stop: int(a), Step: 1}
		}
		return nil
	},
}

// short returns the items of a list or a tuple, if they are too few to count against the budget.
func short(x object.Value) (items []object.Value, ok bool) {
	if items, ok = x.(object.Tuple); !ok {
		if l, isList := x.(*object.List); isList {
			items, ok = l.Items, true
		}
	}
	return items, ok && len(items) <= 256
}

func ofShort(f func(items []object.Value) object.Value) shortcut {
	return func(x, y object.Value) object.Value {
		if items, ok := short(x); ok && y == nil {
			return f(items)
		}
		return nil
	}
}

func listOf(items []object.Value) *object.List {
	l := object.MakeList(len(items))
	copy(l.Items, items)
	return l
}

func pairOf(x, y object.Value) object.Value {
	pair, items := makeTuple(2)
	items[0], items[1] = x, y
	return pair
}

func rounded(f func(float64) float64) shortcut {
	return func(x, y object.Value) object.Value {
		if x, ok := x.(object.Float); ok && y == nil && math.Abs(float64(x)) < 1<<62 {
			return object.MakeInt(int64(f(float64(x))))
		}
		return nil
	}
}

func firstBool(decisive object.Bool) func(items []object.Value) object.Value {
	return func(items []object.Value) object.Value {
		for _, item := range items {
			if holds, ok := item.(object.Bool); !ok {
				return nil
			} else if holds == decisive {
				return item
			}
		}
		return !decisive
	}
}

func extremeOfNumbers(greatest bool) shortcut {
	return func(x, y object.Value) (best object.Value) {
		items := []object.Value{x, y}
		if y == nil {
			var ok bool
			if items, ok = short(x); !ok {
				return nil
			}
		}
		var record float64
		for _, item := range items {
			f, ok := exactFloat(item)
			if !ok {
				return nil
			}
			if best == nil || greatest && f > record || !greatest && f < record {
				best, record = item, f
			}
		}
		return best
	}
}

// exactFloat returns a float, or a small int as one.
func exactFloat(x object.Value) (_ float64, ok bool) {
	if f, ok := x.(object.Float); ok {
		return float64(f), true
	}
	n, ok := small(x)
	return float64(n), ok
}

// sumOfFloats goes on with a sum from its first item that is no small int, or returns nil
// unless that is a float and the others are floats or small ints. It adds as a [summation] does.
func sumOfFloats(total float64, items []object.Value) object.Value {
	first, ok := items[0].(object.Float)
	if !ok {
		return nil
	}
	total += float64(first)
	lost := 0.0
	for _, item := range items[1:] {
		f, ok := exactFloat(item)
		if !ok {
			return nil
		}
		lost += roundingError(total, f)
		total += f
	}
	if lost != 0 && object.IsFinite(lost) {
		total += lost
	}
	return object.Float(total)
}

// roundingError returns what a + b loses as a float.
func roundingError(a, b float64) float64 {
	if math.Abs(a) < math.Abs(b) {
		a, b = b, a
	}
	return a - (a + b) + b
}

// small returns an int of 32 bits, with which the shortcuts cannot overflow.
func small(x object.Value) (n int64, ok bool) {
	i, ok := x.(object.Int)
	return int64(i), ok && object.Int(int32(i)) == i
}

// makeTuple returns a tuple, and its n items to fill in.
func makeTuple(n int) (tuple object.Value, items []object.Value) {
	all := make(object.Tuple, n)
	return all, all
}
