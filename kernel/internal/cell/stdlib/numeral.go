package stdlib

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

// This file has int, float and Fraction, which also read numerals.

var (
	intName   = object.Select("__int__")
	indexName = object.Select("__index__")
)

// numeralOf returns a string or bytes in lower case, without the space around it, and with
// ASCII's digits for those of other scripts.
func numeralOf(x object.Value) (text string, ok bool) {
	if b, isBytes := x.(object.Bytes); isBytes {
		return strings.ToLower(strings.Trim(string(b), " \t\n\v\f\r")), true
	}
	text, ok = object.AsString(x)
	return strings.Map(func(r rune) rune {
		if r <= unicode.MaxASCII {
			return unicode.ToLower(r)
		}
		before := rune(0) // each script's digits stand in a row, from 0
		for unicode.IsDigit(r - before) {
			before++
		}
		if before == 0 {
			return r
		}
		return '0' + (before-1)%10
	}, strings.TrimSpace(text)), ok
}

// cutSign returns a numeral without its sign.
func cutSign(text string) (rest string, negative bool) {
	rest, negative = strings.CutPrefix(text, "-")
	if negative {
		return rest, true
	}
	return strings.TrimPrefix(text, "+"), false
}

func notNumeral(x object.Value) error { return fmt.Errorf("%s is not a numeral", object.Brief(x)) }

const (
	digitsPattern  = `\d+(?:_\d+)*`
	decimalPattern = `(?:` + digitsPattern + `(?:\.(?:` + digitsPattern + `)?)?|\.` + digitsPattern + `)(?:e([-+]?` + digitsPattern + `))?`
)

var floatPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:` + decimalPattern + `|inf|infinity|nan)$`)
})

func toFloat(t *object.Thread, x object.Value) (object.Value, error) {
	if text, ok := x.(object.String); ok && strings.Trim(string(text), "0123456789.-") == "" {
		if f, err := strconv.ParseFloat(string(text), 64); err == nil {
			return t.Float(object.Float(f)), nil
		}
	}
	text, isText := numeralOf(x)
	if !isText {
		f, err := object.ToFloat(t.Context(), x)
		return object.Float(f), err
	}
	text, negative := cutSign(text)
	if !floatPattern().MatchString(text) {
		return nil, notNumeral(x)
	}
	f, _ := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64) // one that is too large is infinite
	if negative {
		f = math.Copysign(f, -1)
	}
	return object.Float(f), nil
}

func toInt(t *object.Thread, args bind.Args) (_ object.Value, err error) {
	x := args.At(0)
	base := 10
	text, isText := numeralOf(x)
	switch {
	case args.At(1) == nil && (!isText || object.Special(x, intName) != nil):
		return truncate(t, x)
	case !isText:
		return nil, object.Want("a string beside a base", x)
	case args.At(1) != nil:
		base, err = toShortInt(t, args.At(1))
	}
	if err != nil {
		return nil, err
	}
	if base < 0 || base == 1 || base > 36 {
		return nil, errors.New("the base must be from 2 to 36, or 0")
	}
	if n, err := strconv.Atoi(text); err == nil && base == 10 {
		return object.MakeInt(n), nil
	}
	n, err := object.Compute(t.Context(), float64(len(text))*math.Log2(float64(max(base, 2))), func() *big.Int { return parseInt(text, base) })
	if n == nil && err == nil {
		err = notNumeral(x)
	}
	if err != nil {
		return nil, err
	}
	return object.MakeBigInt(n), nil
}

// parseInt returns nil for a text that is no numeral. For the base 0 its prefix decides.
func parseInt(text string, base int) *big.Int {
	text, negative := cutSign(text)
	prefixed := 0
	if len(text) > 2 && text[0] == '0' {
		prefixed = map[byte]int{'b': 2, 'o': 8, 'x': 16}[text[1]]
	}
	switch {
	case prefixed != 0 && (base == 0 || base == prefixed):
		text = strings.TrimPrefix(text[2:], "_")
		base = prefixed
	case base == 0 && strings.HasPrefix(text, "0") && strings.Trim(text, "0_") != "":
		return nil
	case base == 0:
		base = 10
	}
	if strings.Contains("_"+text+"_", "__") || strings.ContainsAny(text, "+-") {
		return nil
	}
	n, _ := new(big.Int).SetString(strings.ReplaceAll(text, "_", ""), base)
	if n != nil && negative {
		n.Neg(n)
	}
	return n
}

// truncate is int for what is no numeral.
func truncate(t *object.Thread, x object.Value) (object.Value, error) {
	if n := object.BoolAsInt(x); object.IsInt(n) {
		return n, nil
	}
	own, err := t.CallSpecial(x, intName)
	switch {
	case err != nil:
		return nil, err
	case own != nil && !own.Type().IsSubtype(object.IntType):
		return nil, object.Want("an int from __int__", own)
	case own != nil:
		return object.BoolAsInt(object.Unwrap(own)), nil
	case object.Special(x, indexName) != nil || is[*object.Instance](object.Unwrap(x)):
		return t.AsIndex(x)
	}
	q, err := exactly(t.Context(), x)
	if err != nil {
		return nil, err
	}
	return object.MakeBigInt(object.Truncate(q)), nil
}

func fractionsPrimitives(context.Context) bind.Members {
	return bind.Members{maker(object.FractionType, pure("Fraction(numerator=0, denominator=None)",
		"An exact rational number: from two ints, a number, a numeral or a game that is a number.", "", bind.Direct(newFraction)))}
}

func newFraction(t *object.Thread, args bind.Args) (object.Value, error) {
	above, below := object.Unwrap(args.At(0)), object.Unwrap(args.At(1))
	if object.IsInt(above) && object.IsInt(below) {
		return t.MakeFraction(above, below)
	}
	if is[object.String](above) && below == object.None {
		return parseFraction(t, above)
	}
	if is[*object.Instance](above) && below == object.None {
		return fractionOfRatio(t, above)
	}
	if below != object.None && (is[object.Float](above) || is[object.Float](below) || is[*object.Instance](above) || is[*object.Instance](below)) {
		return nil, object.Errorf("TypeError", "the numerator and the denominator must be ints or fractions")
	}
	p, err := exactly(t.Context(), above)
	if err != nil || below == object.None {
		return object.Fraction{Rat: p}, err
	}
	return t.Binary(object.Div, object.Fraction{Rat: p}, below)
}

var ratioName = object.Select("as_integer_ratio")

// fractionOfRatio is Fraction(x) for an instance that has as_integer_ratio, as a Decimal does.
func fractionOfRatio(t *object.Thread, x object.Value) (object.Value, error) {
	method, err := t.OptionalAttr(x, ratioName)
	if err != nil {
		return nil, err
	}
	if method == nil {
		return nil, object.Want("a number or a numeral", x)
	}
	ratio, err := t.Call(method)
	if err != nil {
		return nil, err
	}
	pair, _ := ratio.(object.Tuple)
	if len(pair) != 2 || !object.IsInt(object.Unwrap(pair[0])) || !object.IsInt(object.Unwrap(pair[1])) {
		return nil, object.Want("two ints from as_integer_ratio", ratio)
	}
	return t.MakeFraction(object.Unwrap(pair[0]), object.Unwrap(pair[1]))
}

var fractionPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[-+]?(?:` + digitsPattern + `\s*/\s*` + digitsPattern + `|` + decimalPattern + `)$`)
})

func parseFraction(t *object.Thread, x object.Value) (object.Value, error) {
	const maxLength, maxExponentLength = 10_000, 5
	text, _ := numeralOf(x)
	match := fractionPattern().FindStringSubmatch(text)
	if match == nil {
		return nil, fmt.Errorf(`want a numeral such as "3/4" or "0.75", got %s`, object.Brief(x))
	}
	if len(text) > maxLength || len(match[1]) > maxExponentLength {
		return nil, object.Errorf("OverflowError", "the numeral %s has too many digits", object.Brief(x))
	}
	above, below, found := strings.Cut(strings.Join(strings.Fields(text), ""), "/")
	if found {
		return t.Binary(object.Div, object.Fraction{Rat: new(big.Rat).SetInt(parseInt(above, 10))}, object.MakeBigInt(parseInt(below, 10)))
	}
	q, _ := new(big.Rat).SetString(strings.ReplaceAll(above, "_", "")) // the pattern has checked it
	return object.Fraction{Rat: q}, nil
}
