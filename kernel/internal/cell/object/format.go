package object

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Field writes a value for a field of an f-string, after the conversion r, s or a
// if one is given.
func (t *Thread) Field(x Value, conversion byte, spec string) (string, error) {
	if conversion == 0 {
		return t.Format(x, spec)
	}
	convert := t.Repr
	switch conversion {
	case 's':
		convert = t.Str
	case 'a':
		convert = t.ASCII
	}
	text, err := convert(x)
	if err != nil {
		return "", err
	}
	return t.Format(String(text), spec)
}

// Join joins strings within the budget.
func (t *Thread) Join(separator string, parts []Value) (Value, error) {
	if len(parts) == 1 && is[String](parts[0]) {
		return parts[0], nil
	}
	size := len(separator) * max(len(parts)-1, 0)
	for _, part := range parts {
		text, ok := Unwrap(part).(String)
		if !ok {
			return nil, Want("strings to join", part)
		}
		size += len(text)
	}
	if err := t.Reserve(size, 1); err != nil {
		return nil, err
	}
	joined, rest := t.makeString(size)
	for i, part := range parts {
		if i > 0 && separator != "" {
			rest = rest[copy(rest, separator):]
		}
		if text := Unwrap(part).(String); len(text) == 1 { // which is not worth the call of copy
			rest[0] = text[0]
			rest = rest[1:]
		} else {
			rest = rest[copy(rest, text):]
		}
	}
	return joined, nil
}

// pieces gathers a text. Join sees to the budget, as a piece may be a long string many times over.
type pieces []Value

func (p *pieces) add(text string) {
	if text != "" {
		*p = append(*p, String(text))
	}
}

// An interpolation fills in the fields of format % x.
type interpolation struct {
	*Thread
	rest    formatReader
	operand Value
	args    Tuple // those that are left
}

// interpolate is format % x.
func (t *Thread) interpolate(format string, x Value) (Value, error) {
	args, isTuple := Unwrap(x).(Tuple)
	if !isTuple {
		args = Tuple{x}
	}
	in := interpolation{t, formatReader(format), x, args}
	out := make(pieces, 0, 8)
	for {
		before, after, found := strings.Cut(string(in.rest), "%")
		out.add(before)
		if !found {
			break
		}
		in.rest = formatReader(after)
		text, err := in.field()
		if err == nil {
			err = t.Poll()
		}
		if err != nil {
			return nil, err
		}
		out.add(text)
	}
	mayBeUnused := is[*Dict](x) || is[*List](x) || is[Mapping](x) || !isTuple && Special(x, specialGetItem) != nil
	if len(in.args) > 0 && !mayBeUnused {
		return nil, Errorf("TypeError", "too many arguments for the format")
	}
	return t.Join("", out)
}

// field writes what follows a %: (key), flags, width, .precision and a verb.
func (in *interpolation) field() (string, error) {
	if len(in.args) > 0 && (in.rest.oneOf("s") != "" || is[Int](in.args[0]) && in.rest.oneOf("d") != "") {
		v, _ := in.take()
		return in.Str(v)
	}
	key, after, hasKey := strings.Cut(string(in.rest), ")")
	hasKey = hasKey && strings.HasPrefix(key, "(")
	if hasKey {
		in.rest = formatReader(after)
	}
	s, err := in.spec()
	if err != nil || s.verb == "%" {
		return "%", err
	}
	var v Value
	if hasKey {
		v, err = in.Index(in.operand, String(key[1:]))
		in.args = nil // the mapping is used up
	} else {
		v, err = in.take()
	}
	if err != nil {
		return "", err
	}
	return in.conversion(s, v)
}

func (in *interpolation) take() (Value, error) {
	if len(in.args) == 0 {
		return nil, Errorf("TypeError", "not enough arguments for the format")
	}
	v := in.args[0]
	in.args = in.args[1:]
	return v, nil
}

func (in *interpolation) spec() (s spec, err error) {
	flags := in.rest.runOf("-+ #0")
	s = spec{fill: " ", alternate: strings.Contains(flags, "#"), precision: -1}
	s.width, err = in.size()
	if err == nil && in.rest.oneOf(".") != "" {
		s.precision, err = in.size()
		s.precision = max(s.precision, 0)
	}
	in.rest.oneOf("hlL") // which mean nothing
	_, size := utf8.DecodeRuneInString(string(in.rest))
	s.verb = string(in.rest[:size])
	in.rest = in.rest[size:]
	switch {
	case strings.Contains(flags, "-") || s.width < 0:
		s.align = "<"
		s.width = max(s.width, -s.width)
	case strings.Contains(flags, "0") && !strings.Contains("srac", s.verb):
		s.zeros = true
		s.fill = "0"
	}
	switch {
	case strings.Contains(flags, "+"):
		s.sign = "+"
	case strings.Contains(flags, " "):
		s.sign = " "
	}
	return s, err
}

// size reads a width or a precision, which is an argument if it is written as a star.
func (in *interpolation) size() (n int, err error) {
	if in.rest.oneOf("*") == "" {
		n, _ = strconv.Atoi(cmp.Or(in.rest.runOf(decimalDigits), "0")) // the largest int when out of range
	} else {
		var v Value
		v, err = in.take()
		if err == nil {
			n, err = in.integer(v)
		}
	}
	if max(n, -n) > maxWidth {
		err = errTooWide
	}
	return n, err
}

func (t *Thread) conversion(s spec, v Value) (string, error) {
	switch verb := s.verb; {
	case verb == "":
		return "", errors.New("the format ends in a %: write %% for a per cent sign")
	case verb == "c" && !is[String](v):
		return s.format(t, v)
	case strings.Contains("srac", verb):
		text, err := t.Field(v, strings.ReplaceAll(verb, "c", "s")[0], "")
		if s.precision >= 0 {
			text = fmt.Sprintf("%.*s", s.precision, text)
		}
		return s.pad("", text, s.align), err
	case strings.Contains("eEfFgG", verb):
		f, err := ToFloat(t.ctx, v)
		if err != nil {
			return "", err
		}
		return s.float(f)
	case !strings.Contains("diuoxX", verb):
		return "", fmt.Errorf("unknown conversion %%%s: write %%%% for a per cent sign", verb)
	}
	if is[*Instance](v) && !is[Float](Unwrap(v)) {
		var err error
		if Special(v, specialInt) != nil && strings.Contains("diu", s.verb) {
			v, err = t.Call(IntType, v)
		} else {
			v, err = t.AsIndex(v)
		}
		if err != nil {
			return "", err
		}
	}
	n := BoolAsInt(Unwrap(v))
	if !IsInt(n) {
		q := ToRat(n)
		if q == nil || strings.Contains("oxX", s.verb) {
			return "", Want("a finite number for %"+s.verb, v)
		}
		n = MakeBigInt(Truncate(q))
	}
	s.digits = s.precision
	s.precision = -1
	if strings.Contains("iu", s.verb) {
		s.verb = "d"
	}
	return s.integer(t, n)
}

// A formatter fills in the fields of str.format.
type formatter struct {
	*Thread
	args   Tuple
	kwargs []Keyword
	next   int // the argument for {}, or -1 once one is numbered
}

func formatText(t *Thread, format String, args Tuple, kwargs []Keyword) (Value, error) {
	return (&formatter{t, args, kwargs, 0}).fill(string(format), 0)
}

func (f *formatter) fill(format string, depth int) (Value, error) {
	var out pieces
	for at := strings.IndexAny(format, "{}"); at >= 0; at = strings.IndexAny(format, "{}") {
		out.add(format[:at])
		format = format[at:]
		if len(format) > 1 && format[1] == format[0] {
			out.add(format[:1])
			format = format[2:]
			continue
		}
		open := 0
		end := strings.IndexFunc(format, func(r rune) bool {
			open += count(r == '{') - count(r == '}')
			return open <= 0
		})
		if end <= 0 || depth > 1 {
			return nil, errors.New("a brace has no partner, or is nested too deep: write {{ or }} for the brace itself")
		}
		text, err := f.field(format[1:end], depth)
		if err == nil {
			err = f.Poll()
		}
		if err != nil {
			return nil, err
		}
		out.add(text)
		format = format[end+1:]
	}
	out.add(format)
	return f.Join("", out)
}

// field writes name.attribute[key]!conversion:spec.
func (f *formatter) field(field string, depth int) (string, error) {
	field, spec, _ := strings.Cut(field, ":")
	field, conversion, converts := strings.Cut(field, "!")
	if converts && (len(conversion) != 1 || !strings.Contains("rsa", conversion)) {
		return "", fmt.Errorf("unknown conversion !%s", conversion)
	}
	end := func(text string) int { return strings.IndexAny(text+".", ".[") }
	v, err := f.argument(field[:end(field)])
	for field = field[end(field):]; field != "" && err == nil; field = field[1+end(field[1:]):] {
		name := strings.TrimSuffix(field[1:1+end(field[1:])], "]")
		n, notInt := strconv.Atoi(name)
		switch {
		case field[0] == '.':
			v, err = f.Attr(v, Select(name))
		case notInt == nil:
			v, err = f.Index(v, MakeInt(n))
		default:
			v, err = f.Index(v, String(name))
		}
	}
	if err != nil {
		return "", err
	}
	filled, err := f.fill(spec, depth+1)
	if err != nil {
		return "", err
	}
	return f.Field(v, (conversion + "\x00")[0], string(filled.(String)))
}

func (f *formatter) argument(name string) (Value, error) {
	i, notInt := strconv.ParseUint(name, 10, 31)
	switch {
	case name == "" && f.next < 0, notInt == nil && f.next > 0:
		return nil, errors.New("number all the fields, or none")
	case name == "":
		i = uint64(f.next)
		f.next++
	case notInt == nil:
		f.next = math.MinInt
	default:
		for _, k := range f.kwargs {
			if k.Name == name {
				return k.Value, nil
			}
		}
		return nil, Errorf("KeyError", "no argument is named %s", name)
	}
	if i >= uint64(len(f.args)) {
		return nil, Errorf("IndexError", "not enough arguments for the format")
	}
	return f.args[i], nil
}
