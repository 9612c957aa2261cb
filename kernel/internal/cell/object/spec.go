package object

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"hypergame/games/job"
)

// A spec is a format specification of Python's:
// [[fill]align][sign][z][#][0][width][grouping][.precision][type].
type spec struct {
	fill, align, sign, grouping, verb string
	noMinusZero, alternate, zeros     bool
	width, precision                  int // precision is -1 if not given
	digits                            int // the least that an int has, which only % can ask for
}

const maxWidth = 1_000_000

// maxSpecs is how many a thread keeps, so that a loop parses each only once.
const maxSpecs = 64

var errTooWide = fmt.Errorf("a width or precision may be at most %s", job.Count(maxWidth))

// A formatReader takes the parts of a format off its start.
type formatReader string

const decimalDigits = "0123456789"

// oneOf takes the next byte if it is among some, and otherwise returns "".
func (r *formatReader) oneOf(bytes string) string {
	rest := string(*r)
	if rest == "" {
		return ""
	}
	for i := range len(bytes) {
		if bytes[i] == rest[0] {
			*r = formatReader(rest[1:])
			return rest[:1]
		}
	}
	return ""
}

// runOf takes bytes as long as they are among some.
func (r *formatReader) runOf(bytes string) string {
	rest := string(*r)
	n := 0
	for n < len(rest) && strings.IndexByte(bytes, rest[n]) >= 0 {
		n++
	}
	*r = formatReader(rest[n:])
	return rest[:n]
}

func parseSpec(text string) (s spec, err error) {
	r := formatReader(text)
	if _, size := utf8.DecodeRuneInString(text); size < len(text) && strings.IndexByte("<>=^", text[size]) >= 0 {
		s.fill = text[:size]
		r = r[size:]
	}
	s.align = r.oneOf("<>=^")
	s.sign = r.oneOf("-+ ")
	s.noMinusZero = r.oneOf("z") != ""
	s.alternate = r.oneOf("#") != ""
	zero := r.oneOf("0")
	width := r.runOf(decimalDigits)
	s.grouping = r.oneOf(",_")
	precision := "-1"
	if r.oneOf(".") != "" {
		precision = r.runOf(decimalDigits)
	}
	s.verb = r.oneOf("dfsbceEFgGnoxX%")
	if r != "" || precision == "" {
		return s, fmt.Errorf(`%.40q is not a format specification, such as "5d", ".2f" or ">8"`, text)
	}
	s.zeros = zero != ""
	s.fill = cmp.Or(s.fill, zero, " ")
	s.width, _ = strconv.Atoi(cmp.Or(width, "0")) // the largest int when out of range
	s.precision, _ = strconv.Atoi(precision)
	if max(s.width, s.precision) > maxWidth {
		return s, errTooWide
	}
	return s, nil
}

// Format is format(v, text).
func (t *Thread) Format(v Value, text string) (string, error) {
	if Special(v, specialFormat) != nil {
		result, err := t.CallSpecial(v, specialFormat, String(text))
		if err != nil {
			return "", err
		}
		return textFrom(specialFormat, result)
	}
	if text == "" {
		return t.Str(v)
	}
	s, ok := t.specs[text]
	if !ok {
		var err error
		s, err = parseSpec(text)
		if err != nil {
			return "", err
		}
		if t.specs == nil || len(t.specs) == maxSpecs {
			t.specs = map[string]spec{}
		}
		t.specs[text] = s
	}
	return s.format(t, v)
}

func (s *spec) format(t *Thread, v Value) (string, error) {
	isInt := IsInt(BoolAsInt(v))
	isFloat := is[Float](v)
	q, isFraction := v.(Fraction)
	hasRealVerb := s.verb != "" && strings.Contains("eEfFgG%", s.verb)
	switch {
	case isInt && strings.Contains("bcdnoxX", s.verb):
		return s.integer(t, BoolAsInt(v))
	case isFraction && hasRealVerb:
		return s.fractionInDecimals(q.Rat), nil
	case isFraction && s.verb == "" && s.precision < 0:
		return s.ratio(q.Rat), nil
	case isFloat && (s.verb == "" || s.verb == "n") || hasRealVerb:
		f, err := ToFloat(t.ctx, v)
		if err != nil {
			return "", err
		}
		return s.float(f)
	case isFraction && s.verb == "":
		return "", errors.New(`a precision needs a type for a fraction, as in ".2f"`)
	case isInt || isFloat || isFraction || s.verb != "" && s.verb != "s":
		return "", fmt.Errorf("the type %s does not suit a value of type %s", s.verb, v.Type())
	case s.sign != "" || s.grouping != "" || s.align == "=" || s.alternate || s.noMinusZero:
		return "", fmt.Errorf("a sign, a grouping, = or # is for numbers, not for a value of type %s", v.Type())
	}
	text, err := t.Str(v)
	if s.precision >= 0 {
		text = fmt.Sprintf("%.*s", s.precision, text)
	}
	return s.pad("", text, cmp.Or(s.align, "<")), err
}

func (s *spec) pad(prefix, body, align string) string {
	missing := max(s.width-len(prefix)-utf8.RuneCountInString(body), 0)
	if missing == 0 {
		return prefix + body
	}
	fill := func(n int) string { return strings.Repeat(s.fill, n) }
	switch align {
	case "<":
		return prefix + body + fill(missing)
	case "^":
		return fill(missing/2) + prefix + body + fill(missing-missing/2)
	case "=":
		return prefix + fill(missing) + body
	}
	return fill(missing) + prefix + body
}

// number lays out the parts of a number, grouping its digits by so many.
func (s spec) number(negative bool, base, digits, rest string, group int) string {
	prefix := base
	if negative {
		prefix = "-" + base
	} else if s.sign != "-" {
		prefix = s.sign + base
	}
	if s.digits > len(digits) {
		digits = strings.Repeat("0", s.digits-len(digits)) + digits
	}
	if s.zeros && s.align == "" {
		s.align = "="
	}
	if s.grouping != "" && digits != "" {
		room := s.width - len(prefix) - len(rest)
		if s.fill == "0" && s.align == "=" { // these zeros are grouped too
			digits = strings.Repeat("0", max(room-(room-1)/(group+1)-len(digits), 0)) + digits
		}
		var grouped strings.Builder
		for i := range len(digits) {
			if i > 0 && (len(digits)-i)%group == 0 {
				grouped.WriteString(s.grouping)
			}
			grouped.WriteByte(digits[i])
		}
		digits = grouped.String()
	}
	return s.pad(prefix, digits+rest, s.align)
}

// integer writes an int of any size.
func (s *spec) integer(t *Thread, n Value) (digits string, err error) {
	base := 10
	switch s.verb {
	case "b":
		base = 2
	case "o":
		base = 8
	case "x", "X":
		base = 16
	}
	small, isSmall := n.(Int)
	switch {
	case s.precision >= 0 || s.noMinusZero:
		return "", errors.New(`an int takes no precision or z: add a type, as in ".2f"`)
	case s.grouping == "," && base != 10 || s.grouping != "" && (s.verb == "c" || s.verb == "n"):
		return "", fmt.Errorf("%s does not go with the type %s", s.grouping, s.verb)
	case s.verb == "c" && (s.sign != "" || s.alternate || !isSmall || small < 0 || small > utf8.MaxRune):
		return "", errors.New("the type c takes a code point, and no sign or #")
	case s.verb == "c":
		return s.number(false, "", "", string(rune(small)), 0), nil
	case isSmall:
		digits = strconv.FormatInt(int64(small), base)
	case base == 10:
		digits, err = t.Str(n)
	default:
		digits = ToBig(n).Text(base)
	}
	digits, negative := strings.CutPrefix(digits, "-")
	if base == 10 {
		return s.number(negative, "", digits, "", 3), err
	}
	prefix := ""
	if s.alternate {
		prefix = "0" + s.verb
	}
	if s.verb == "X" {
		digits = strings.ToUpper(digits)
	}
	return s.number(negative, prefix, digits, "", 4), nil
}

// ratio writes a fraction as its two terms.
func (s spec) ratio(q *big.Rat) string {
	below := ""
	if !q.IsInt() || s.alternate {
		below = "/" + spec{grouping: s.grouping}.number(false, "", q.Denom().String(), "", 3)
	}
	return s.number(q.Sign() < 0, "", new(big.Int).Abs(q.Num()).String(), below, 3)
}

// A digitWriter writes a number that is not negative, as [strconv.FormatFloat] does for 'e' and 'f'.
type digitWriter func(form byte, precision int) string

// fractionInDecimals is exact, to any number of places.
func (s spec) fractionInDecimals(q *big.Rat) string {
	size := new(big.Rat).Abs(q)
	if s.verb == "%" {
		size.Mul(size, big.NewRat(100, 1))
	}
	return s.real(q.Sign() < 0, s.magnitude(func(form byte, precision int) string {
		if form == 'f' {
			return RoundTo(size, precision).FloatString(precision)
		}
		return scientific(size, precision)
	}))
}

// scientific writes a fraction that is not negative with one digit before the point.
func scientific(q *big.Rat, precision int) string {
	// The lengths of the terms give the exponent or one too many, and rounding up can add one.
	exponent := len(q.Num().String()) - len(q.Denom().String()) - count(q.Sign() != 0)
	for ; ; exponent++ {
		text := RoundTo(new(big.Rat).Mul(q, powerOfTen(-exponent)), precision).FloatString(precision)
		if whole, _, _ := strings.Cut(text, "."); len(whole) == 1 {
			return fmt.Sprintf("%se%+03d", text, exponent)
		}
	}
}

func (s spec) float(f float64) (string, error) {
	if s.verb == "n" && s.grouping != "" {
		return "", fmt.Errorf("%s does not go with the type n", s.grouping)
	}
	if s.verb == "%" {
		f *= 100
	}
	negative := math.Signbit(f) && !math.IsNaN(f)
	f = math.Abs(f)
	if !IsFinite(f) {
		s.alternate = false
	}
	if !IsFinite(f) || s.verb == "" && s.precision < 0 {
		return s.real(negative, floatRepr(f)), nil
	}
	return s.real(negative, s.magnitude(func(form byte, precision int) string { return strconv.FormatFloat(f, form, precision, 64) })), nil
}

// real lays out a number whose magnitude has been written.
func (s *spec) real(negative bool, text string) string {
	mantissa, _, _ := strings.Cut(text, "e")
	if s.alternate && !strings.Contains(mantissa, ".") {
		text = mantissa + "." + text[len(mantissa):]
	}
	switch s.verb {
	case "E", "F", "G":
		text = strings.ToUpper(text)
	case "%":
		text += "%"
	}
	if s.noMinusZero && strings.Trim(mantissa, "0.") == "" {
		negative = false
	}
	rest := formatReader(text)
	digits := rest.runOf(decimalDigits)
	return s.number(negative, "", digits, string(rest), 3)
}

// magnitude writes a finite number that is not negative, in lower case.
func (s *spec) magnitude(write digitWriter) string {
	precision := s.precision
	if precision < 0 {
		precision = 6
	}
	switch s.verb {
	case "e", "E":
		return write('e', precision)
	case "f", "F", "%":
		return write('f', precision)
	}
	// The general form has so many significant digits. With no type it needs one
	// of them after the point.
	precision = max(precision, 1)
	text, power, _ := strings.Cut(write('e', precision-1), "e")
	exponent, _ := strconv.Atoi(power)
	power = "e" + power
	if -4 <= exponent && (exponent < precision-1 || exponent < precision && s.verb != "") {
		text = write('f', precision-1-exponent)
		power = ""
	}
	if !s.alternate && strings.Contains(text, ".") {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	if s.verb == "" && power == "" && !strings.Contains(text, ".") {
		text += ".0"
	}
	return text + power
}
