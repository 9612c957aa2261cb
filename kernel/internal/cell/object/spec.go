package object

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"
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

var errTooWide = fmt.Errorf("a width or precision may be at most %s", job.Count(maxWidth))

var specPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)^(?:(.)?([<>=^]))?([-+ ])?(z)?(#)?(0)?(\d+)?([,_])?(?:\.(\d+))?([bcdeEfFgGnosxX%])?$`)
})

func parseSpec(text string) (spec, error) {
	m := specPattern().FindStringSubmatch(text)
	if m == nil {
		return spec{}, fmt.Errorf(`%.40q is not a format specification, such as "5d", ".2f" or ">8"`, text)
	}
	s := spec{fill: m[1], align: m[2], sign: m[3], noMinusZero: m[4] != "", alternate: m[5] != "", zeros: m[6] != "", grouping: m[8], verb: m[10]}
	s.width, _ = strconv.Atoi(cmp.Or(m[7], "0")) // the largest int when out of range
	s.precision, _ = strconv.Atoi(cmp.Or(m[9], "-1"))
	if max(s.width, s.precision) > maxWidth {
		return spec{}, errTooWide
	}
	if s.fill == "" {
		s.fill = cmp.Or(m[6], " ")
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
	s, err := parseSpec(text)
	if err != nil {
		return "", err
	}
	return s.format(t, v)
}

func (s spec) format(t *Thread, v Value) (string, error) {
	ctx := t.ctx
	isInt := IsInt(BoolAsInt(v))
	_, isFloat := v.(Float)
	switch q, isFraction := v.(Fraction); {
	case isFraction && (s.verb == "f" || s.verb == "F"): // exactly, to any number of places
		if s.precision < 0 {
			s.precision = 6
		}
		whole, rest, _ := strings.Cut(RoundTo(new(big.Rat).Abs(q.Rat), s.precision).FloatString(s.precision), ".")
		return s.number(q.Rat.Sign() < 0, "", whole, strings.TrimSuffix("."+rest, "."), 3), nil
	case isInt && strings.Contains("bcdnoxX", s.verb):
		return s.integer(ctx, ToBig(BoolAsInt(v)))
	case isFloat && (s.verb == "" || s.verb == "n") || s.verb != "" && strings.Contains("eEfFgG%", s.verb):
		f, err := ToFloat(ctx, v)
		if err != nil {
			return "", err
		}
		return s.float(f)
	case isInt || isFloat || s.verb != "" && s.verb != "s":
		return "", fmt.Errorf("the type %s does not suit a value of type %s", s.verb, v.Type())
	case s.sign != "" || s.grouping != "" || s.align == "=" || s.alternate || s.noMinusZero:
		return "", fmt.Errorf("a sign, a grouping, = or # is for numbers, not for a value of type %s", v.Type())
	}
	text, err := t.Str(v)
	if s.precision >= 0 {
		text = fmt.Sprintf("%.*s", s.precision, text)
	}
	if is[Fraction](v) {
		return s.pad("", text, s.align), err
	}
	return s.pad("", text, cmp.Or(s.align, "<")), err
}

func (s spec) pad(prefix, body, align string) string {
	missing := max(s.width-len(prefix)-utf8.RuneCountInString(body), 0)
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
	prefix := strings.Trim(s.sign, "-") + base
	if negative {
		prefix = "-" + base
	}
	digits = strings.Repeat("0", max(s.digits-len(digits), 0)) + digits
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

func (s spec) integer(ctx context.Context, n *big.Int) (string, error) {
	base := map[string]int{"b": 2, "o": 8, "x": 16, "X": 16}[s.verb]
	group := 4
	switch {
	case s.precision >= 0 || s.noMinusZero:
		return "", errors.New(`an int takes no precision or z: add a type, as in ".2f"`)
	case s.grouping == "," && base != 0 || s.grouping != "" && (s.verb == "c" || s.verb == "n"):
		return "", fmt.Errorf("%s does not go with the type %s", s.grouping, s.verb)
	case s.verb == "c":
		if s.sign != "" || s.alternate || !n.IsUint64() || n.Uint64() > utf8.MaxRune {
			return "", errors.New("the type c takes a code point, and no sign or #")
		}
		return s.number(false, "", "", string(rune(n.Uint64())), group), nil
	case base == 0:
		digits, err := Str(ctx, MakeBigInt(new(big.Int).Abs(n)))
		return s.number(n.Sign() < 0, "", digits, "", 3), err
	}
	prefix := ""
	digits := new(big.Int).Abs(n).Text(base)
	if s.alternate {
		prefix = "0" + s.verb
	}
	if s.verb == "X" {
		digits = strings.ToUpper(digits)
	}
	return s.number(n.Sign() < 0, prefix, digits, "", group), nil
}

func (s spec) float(f float64) (string, error) {
	if s.verb == "n" && s.grouping != "" {
		return "", fmt.Errorf("%s does not go with the type n", s.grouping)
	}
	suffix := ""
	if s.verb == "%" {
		f, suffix = 100*f, "%"
	}
	text := s.magnitude(math.Abs(f))
	mantissa, exponent, scientific := strings.Cut(text, "e")
	if s.alternate && IsFinite(f) && !strings.Contains(mantissa, ".") {
		text = mantissa + "."
		if scientific {
			text += "e" + exponent
		}
	}
	if s.verb == "E" || s.verb == "F" || s.verb == "G" {
		text = strings.ToUpper(text)
	}
	negative := math.Signbit(f) && !math.IsNaN(f) && (!s.noMinusZero || strings.Trim(mantissa, "0.") != "")
	rest := strings.TrimLeft(text, "0123456789")
	return s.number(negative, "", strings.TrimSuffix(text, rest), rest+suffix, 3), nil
}

// magnitude writes a float that is not negative, in lower case.
func (s spec) magnitude(f float64) string {
	precision := s.precision
	if !IsFinite(f) || s.verb == "" && precision < 0 {
		return Brief(Float(f))
	}
	if precision < 0 {
		precision = 6
	}
	switch s.verb {
	case "e", "E":
		return strconv.FormatFloat(f, 'e', precision, 64)
	case "f", "F", "%":
		return strconv.FormatFloat(f, 'f', precision, 64)
	}
	// The general form has so many significant digits. With no type it needs one
	// of them after the point.
	precision = max(precision, 1)
	text, power, _ := strings.Cut(strconv.FormatFloat(f, 'e', precision-1, 64), "e")
	exponent, _ := strconv.Atoi(power)
	power = "e" + power
	if -4 <= exponent && (exponent < precision-1 || exponent < precision && s.verb != "") {
		text = strconv.FormatFloat(f, 'f', precision-1-exponent, 64)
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
