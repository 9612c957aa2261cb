package stdlib

import (
	"math"
	"strconv"
	"unicode/utf8"

	"hypergame/kernel/internal/cell/object"
)

type shortcut = func(x, y object.Value) object.Value

// shortcuts has the commonest cases of the commonest built-ins. A whole call of one
// costs several times as much as the work in it.
var shortcuts = map[string]shortcut{
	"len": quickLen, "type": quickType, "isinstance": quickIsInstance,
	"any": ofShort(firstBool(true)), "all": ofShort(firstBool(false)),
	"min": extremeOfNumbers(false), "max": extremeOfNumbers(true),
	"tuple": quickTuple, "list": ofShort(listOf), "sorted": ofShort(quickSorted), "range": quickRange,
	"abs": quickAbs, "divmod": quickDivMod, "gcd": quickGCD, "isqrt": quickSqrt, "comb": quickComb,
	"str": quickStr, "bin": quickBin, "float": quickFloat, "sqrt": quickFloatSqrt,
	"int": quickInt, "floor": rounded(math.Floor), "ceil": rounded(math.Ceil), "round": rounded(math.RoundToEven),
}

// small returns an int of 32 bits, with which the shortcuts cannot overflow.
func small(x object.Value) (n int64, ok bool) {
	i, ok := x.(object.Int)
	return int64(i), ok && object.Int(int32(i)) == i
}

// natural returns an int of 64 bits that is not negative.
func natural(x object.Value) (n int64, ok bool) {
	i, ok := x.(object.Int)
	return int64(i), ok && i >= 0
}

// exactFloat returns a float, or a small int as one.
func exactFloat(x object.Value) (_ float64, ok bool) {
	if f, ok := x.(object.Float); ok {
		return float64(f), true
	}
	n, ok := small(x)
	return float64(n), ok
}

// itemsOf returns those of a list or a tuple.
func itemsOf(x object.Value) (items []object.Value, ok bool) {
	if l, ok := x.(*object.List); ok {
		return l.Items, true
	}
	items, ok = x.(object.Tuple)
	return items, ok
}

// short is itemsOf for items that are too few to count against the budget.
func short(x object.Value) (items []object.Value, ok bool) {
	items, ok = itemsOf(x)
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

func quickLen(x, y object.Value) object.Value {
	if y != nil {
		return nil
	}
	switch x := x.(type) {
	case object.Tuple:
		return object.MakeInt(len(x))
	case *object.List:
		return object.MakeInt(len(x.Items))
	case *object.Dict:
		return object.MakeInt(x.Len())
	case *object.Set:
		return object.MakeInt(x.Len())
	case object.String:
		if len(x) <= 32 {
			return object.MakeInt(utf8.RuneCountInString(string(x)))
		}
	}
	return nil
}

func quickType(x, y object.Value) object.Value {
	if y != nil {
		return nil
	}
	return object.TypeOf(x)
}

func quickIsInstance(x, y object.Value) object.Value {
	if class, ok := y.(*object.Type); ok && class.Type() == object.TypeType && !object.IsForeign(x) {
		return object.Bool(x.Type().IsSubtype(class))
	}
	return nil
}

func firstBool(decisive object.Bool) func(items []object.Value) object.Value {
	return func(items []object.Value) object.Value {
		for _, item := range items {
			holds, ok := item.(object.Bool)
			if !ok {
				return nil
			}
			if holds == decisive {
				return item
			}
		}
		return !decisive
	}
}

func extremeOfNumbers(greatest bool) shortcut {
	return func(x, y object.Value) (best object.Value) {
		items := []object.Value{x, y}
		ok := true
		if y == nil {
			items, ok = short(x)
		}
		var record float64
		for i := 0; i < len(items) && ok; i++ {
			var f float64
			f, ok = exactFloat(items[i])
			if i == 0 || greatest && f > record || !greatest && f < record {
				best = items[i]
				record = f
			}
		}
		if !ok {
			return nil
		}
		return best
	}
}

func quickTuple(x, y object.Value) object.Value {
	items, ok := short(x)
	if !ok || y != nil || is[object.Tuple](x) {
		return nil
	}
	return object.CopyTuple(items...)
}

func listOf(items []object.Value) object.Value {
	l := object.MakeList(len(items))
	copy(l.Items, items)
	return l
}

func quickSorted(items []object.Value) object.Value {
	l := listOf(items).(*object.List)
	if !object.SortFlat(l.Items, false) {
		return nil
	}
	return l
}

func quickRange(x, y object.Value) object.Value {
	if y == nil {
		x, y = object.Int(0), x
	}
	start, ok := small(x)
	stop, both := small(y)
	if !ok || !both {
		return nil
	}
	return &object.Range{Start: int(start), Stop: int(stop), Step: 1}
}

func quickAbs(x, y object.Value) object.Value {
	if n, ok := small(x); ok && y == nil {
		return object.MakeInt(max(n, -n))
	}
	if f, ok := x.(object.Float); ok && y == nil {
		return object.Float(math.Abs(float64(f)))
	}
	return nil
}

func quickDivMod(x, y object.Value) object.Value {
	a, ok := natural(x)
	b, both := natural(y)
	if !ok || !both || b == 0 {
		return nil
	}
	return object.CopyTuple(object.MakeInt(a/b), object.MakeInt(a%b))
}

func quickGCD(x, y object.Value) object.Value {
	a, ok := x.(object.Int)
	b, both := y.(object.Int)
	if !ok || !both || min(a, b) == math.MinInt64 {
		return nil
	}
	return object.MakeInt(object.GCD(int64(a), int64(b)))
}

// quickSqrt keeps to ints whose roots a float cannot round up to the next int.
func quickSqrt(x, y object.Value) object.Value {
	if n, ok := natural(x); ok && y == nil && n < 1<<52 {
		return object.MakeInt(int64(math.Sqrt(float64(n))))
	}
	return nil
}

// quickComb goes along a diagonal of Pascal's triangle, and so overflows within 64 steps.
func quickComb(x, y object.Value) object.Value {
	n, ok := natural(x)
	k, both := natural(y)
	if !ok || !both || k > n {
		return nil
	}
	k = min(k, n-k)
	ways := int64(1)
	for i := int64(1); i <= k; i++ {
		product, fits := object.IntArithmetic(object.Mul, ways, n-k+i)
		if !fits {
			return nil
		}
		ways = product / i
	}
	return object.MakeInt(ways)
}

func quickInt(x, y object.Value) object.Value {
	if y != nil {
		return nil
	}
	switch x := x.(type) {
	case object.String:
		if len(x) == 1 && x[0]-'0' < 10 {
			return object.MakeInt(int(x[0] - '0'))
		}
		if n, err := strconv.Atoi(string(x)); err == nil {
			return object.MakeInt(n)
		}
	case object.Float:
		if math.Abs(float64(x)) < 1<<62 {
			return object.MakeInt(int64(x))
		}
	}
	return nil
}

func quickStr(x, y object.Value) object.Value {
	if n, ok := x.(object.Int); ok && y == nil {
		return n.Numeral()
	}
	return nil
}

func quickBin(x, y object.Value) object.Value {
	if n, ok := natural(x); ok && y == nil {
		room := [2 + 63]byte{'0', 'b'}
		return object.CopyString(strconv.AppendInt(room[:2], n, 2))
	}
	return nil
}

func quickFloat(x, y object.Value) object.Value {
	if f, ok := exactFloat(x); ok && y == nil {
		return object.Float(f)
	}
	return nil
}

func quickFloatSqrt(x, y object.Value) object.Value {
	if f, ok := exactFloat(x); ok && y == nil && f >= 0 {
		return object.Float(math.Sqrt(f))
	}
	return nil
}

func rounded(f func(float64) float64) shortcut {
	return func(x, y object.Value) object.Value {
		if x, ok := x.(object.Float); ok && y == nil && math.Abs(float64(x)) < 1<<62 {
			return object.MakeInt(int64(f(float64(x))))
		}
		return nil
	}
}
