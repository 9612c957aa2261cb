package stdlib

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"unicode/utf8"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

// shortcuts has the commonest cases of the commonest built-ins. A whole call of one
// costs several times as much as the work in it.
var shortcuts = map[string]bind.Shortcut{
	"len": {Unary: quickLen}, "type": {Unary: quickType}, "isinstance": {Binary: quickIsInstance},
	"any": firstBool(true), "all": firstBool(false), "min": quickExtreme(false), "max": quickExtreme(true), "sum": {Unary: quickSum},
	"tuple": {Unary: quickTuple}, "list": {Unary: quickList}, "sorted": {Unary: quickSorted},
	"range": {Unary: quickRangeTo, Binary: quickRange},
	"abs":   {Unary: quickAbs}, "divmod": {Binary: quickDivMod}, "gcd": {Binary: quickGCD}, "isqrt": {Unary: quickSqrt}, "comb": {Binary: quickComb},
	"factorial": {Unary: quickFactorial},
	"str":       {Unary: quickStr}, "bin": {Unary: quickBin}, "int": {Unary: quickInt, Binary: quickParseInt}, "float": {Unary: quickFloat},
	"log":   {Unary: quickLog},
	"floor": rounded(math.Floor), "ceil": rounded(math.Ceil), "round": {Unary: rounded(math.RoundToEven).Unary, Binary: quickRound},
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
	if items := object.ItemsAt(x); items != nil {
		return *items, true
	}
	return nil, false
}

// short is itemsOf for items that are too few to count against the budget.
func short(x object.Value) (items []object.Value, ok bool) {
	items, ok = itemsOf(x)
	return items, ok && len(items) <= 256
}

func quickLen(_ *object.Thread, x object.Value) object.Value {
	if items, ok := itemsOf(x); ok {
		return object.MakeInt(len(items))
	}
	switch x := x.(type) {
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

func quickType(_ *object.Thread, x object.Value) object.Value { return object.TypeOf(x) }

func quickIsInstance(_ *object.Thread, x, y object.Value) object.Value {
	classes, ok := y.(object.Tuple)
	if !ok {
		classes = object.Tuple{y}
	}
	for _, item := range classes {
		class, ok := item.(*object.Type)
		if !ok || class.Type() != object.TypeType || object.IsForeign(x) {
			return nil
		}
		if x.Type().IsSubtype(class) {
			return object.True
		}
	}
	return object.False
}

func firstBool(decisive object.Bool) bind.Shortcut {
	return bind.Shortcut{Unary: func(_ *object.Thread, x object.Value) object.Value {
		items, ok := short(x)
		if !ok {
			return nil
		}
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
	}}
}

func quickExtreme(greatest bool) bind.Shortcut {
	ofItems := func(_ *object.Thread, x object.Value) object.Value {
		if items, ok := short(x); ok {
			return object.SimpleExtreme(items, greatest)
		}
		return nil
	}
	ofTwo := func(_ *object.Thread, x, y object.Value) object.Value {
		a, ok := exactFloat(x)
		b, both := exactFloat(y)
		switch {
		case !ok || !both:
			return object.SimpleExtreme([]object.Value{x, y}, greatest)
		case greatest && b > a || !greatest && b < a:
			return y
		}
		return x
	}
	return bind.Shortcut{Unary: ofItems, Binary: ofTwo}
}

func quickSum(t *object.Thread, x object.Value) object.Value {
	items, ok := short(x)
	s := summation{total: object.MakeInt(0)}
	if !ok || len(s.addPlain(t, items)) > 0 {
		return nil
	}
	return s.total
}

func quickTuple(t *object.Thread, x object.Value) object.Value {
	if is[object.Tuple](x) {
		return x
	}
	if items, ok := short(x); ok {
		return t.CopyTuple(items...)
	}
	return nil
}

func quickList(_ *object.Thread, x object.Value) object.Value {
	items, ok := short(x)
	if !ok {
		return nil
	}
	l := object.MakeList(len(items))
	copy(l.Items, items)
	return l
}

func quickSorted(t *object.Thread, x object.Value) object.Value {
	if l, ok := quickList(t, x).(*object.List); ok && object.SortFlat(l.Items, false) {
		return l
	}
	return nil
}

func quickRangeTo(t *object.Thread, x object.Value) object.Value {
	return quickRange(t, object.MakeInt(0), x)
}

func quickRange(t *object.Thread, x, y object.Value) object.Value {
	start, ok := small(x)
	stop, both := small(y)
	if !ok || !both {
		return nil
	}
	return t.Range(object.Range{Start: int(start), Stop: int(stop), Step: 1})
}

func quickAbs(t *object.Thread, x object.Value) object.Value {
	if n, ok := x.(object.Int); ok && n > math.MinInt64 {
		return t.Int(max(n, -n))
	}
	if f, ok := x.(object.Float); ok {
		return t.Float(object.Float(math.Abs(float64(f))))
	}
	return nil
}

func quickDivMod(t *object.Thread, x, y object.Value) object.Value {
	a, ok := natural(x)
	b, both := natural(y)
	if !ok || !both || b == 0 {
		return nil
	}
	return t.CopyTuple(t.Int(object.Int(a/b)), t.Int(object.Int(a%b)))
}

func quickGCD(_ *object.Thread, x, y object.Value) object.Value {
	a, ok := x.(object.Int)
	b, both := y.(object.Int)
	if !ok || !both || min(a, b) == math.MinInt64 {
		return nil
	}
	return object.MakeInt(object.GCD(int64(a), int64(b)))
}

// quickSqrt keeps to ints whose roots a float cannot round up to the next int.
func quickSqrt(_ *object.Thread, x object.Value) object.Value {
	if n, ok := natural(x); ok && n < 1<<52 {
		return object.MakeInt(int64(math.Sqrt(float64(n))))
	}
	return nil
}

// quickComb goes along a diagonal of Pascal's triangle, and so overflows within 64 steps.
func quickComb(_ *object.Thread, x, y object.Value) object.Value {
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

func quickInt(t *object.Thread, x object.Value) object.Value {
	switch v := x.(type) {
	case object.Int, object.Bool:
		return object.BoolAsInt(x)
	case object.String:
		if len(v) == 1 && v[0]-'0' < 10 {
			return object.MakeInt(int(v[0] - '0'))
		}
		if n, err := strconv.Atoi(string(v)); err == nil {
			return t.Int(object.Int(n))
		}
	case object.Float:
		if math.Abs(float64(v)) < 1<<62 {
			return t.Int(object.Int(v))
		}
	}
	return nil
}

func quickParseInt(t *object.Thread, x, y object.Value) object.Value {
	text, ok := x.(object.String)
	base, both := small(y)
	if !ok || !both || base < 2 {
		return nil
	}
	if n, err := strconv.ParseInt(string(text), int(base), 64); err == nil {
		return t.Int(object.Int(n))
	}
	return nil
}

// quickRound goes by way of decimal digits, which are rounded correctly in both directions.
func quickRound(t *object.Thread, x, y object.Value) object.Value {
	f, ok := x.(object.Float)
	places, both := natural(y)
	if !ok || !both || places > 20 || !(math.Abs(float64(f)) < 1e20) {
		return nil
	}
	var room [48]byte
	rounded, _ := strconv.ParseFloat(string(strconv.AppendFloat(room[:0], float64(f), 'f', int(places), 64)), 64)
	return t.Float(object.Float(rounded))
}

func quickFactorial(t *object.Thread, x object.Value) object.Value {
	n, ok := natural(x)
	if !ok || n > 20 { // as 21! has more than 63 bits
		return nil
	}
	product := int64(1)
	for ; n > 1; n-- {
		product *= n
	}
	return t.Int(object.Int(product))
}

func quickStr(t *object.Thread, x object.Value) object.Value {
	if n, ok := x.(object.Int); ok {
		return t.Numeral(n)
	}
	return nil
}

func quickBin(t *object.Thread, x object.Value) object.Value {
	var room [2 + 256]byte
	if n, ok := natural(x); ok {
		length := max(bits.Len64(uint64(n)), 1)
		return binaryNumeral(t, appendBits(room[:2], uint64(n), (length+7)/8), length)
	}
	n, ok := x.(*object.BigInt)
	if !ok || n.Big().Sign() < 0 || n.Big().BitLen() > len(room)-2 {
		return nil
	}
	text := room[:2]
	for _, word := range slices.Backward(n.Big().Bits()) {
		text = appendBits(text, uint64(word), strconv.IntSize/8)
	}
	return binaryNumeral(t, text, n.Big().BitLen())
}

// appendBits appends the binary digits of the lowest bytes of a word. A multiplication spreads the
// bits of each over eight bytes.
func appendBits(text []byte, word uint64, bytes int) []byte {
	const ones = 0x0101010101010101
	for i := bytes - 1; i >= 0; i-- {
		spread := uint64(byte(word>>(8*i))) * 0x8040201008040201 >> 7 & ones
		text = binary.LittleEndian.AppendUint64(text, spread+'0'*ones)
	}
	return text
}

// binaryNumeral returns the last n of some digits, after 0b. There must be two more before them.
func binaryNumeral(t *object.Thread, digits []byte, n int) object.Value {
	text := digits[len(digits)-n-2:]
	copy(text, "0b")
	return t.CopyString(text)
}

func quickFloat(t *object.Thread, x object.Value) object.Value {
	if f, ok := exactFloat(x); ok {
		return t.Float(object.Float(f))
	}
	return nil
}

func quickLog(t *object.Thread, x object.Value) object.Value {
	if f, ok := exactFloat(x); ok && f > 0 && object.IsFinite(f) {
		return t.Float(object.Float(object.Log(f, 0)))
	}
	return nil
}

// finite makes the shortcut of a function of a float, for where its result is finite.
func finite(f func(float64) float64) bind.Shortcut {
	return bind.Shortcut{Unary: func(t *object.Thread, x object.Value) object.Value {
		if x, ok := exactFloat(x); ok {
			if y := f(x); object.IsFinite(y) {
				return t.Float(object.Float(y))
			}
		}
		return nil
	}}
}

func rounded(f func(float64) float64) bind.Shortcut {
	return bind.Shortcut{Unary: func(t *object.Thread, x object.Value) object.Value {
		if x, ok := x.(object.Float); ok && math.Abs(float64(x)) < 1<<62 {
			return t.Int(object.Int(f(float64(x))))
		}
		return nil
	}}
}
