package object

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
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
	size := 0
	for _, part := range parts {
		text, ok := Unwrap(part).(String)
		if !ok {
			return nil, Want("strings to join", part)
		}
		size += len(text) + len(separator)
	}
	if err := t.Reserve(size, 1); err != nil {
		return nil, err
	}
	var out strings.Builder
	out.Grow(size)
	for i, part := range parts {
		if i > 0 {
			out.WriteString(separator)
		}
		out.WriteString(string(Unwrap(part).(String)))
	}
	return String(out.String()), nil
}

// pieces gathers a text. Join sees to the budget, as a piece may be a long string many times over.
type pieces []Value

func (p *pieces) add(text string) { *p = append(*p, String(text)) }

var conversionPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)^%(\([^)]*\))?([-+ #0]*)(\*|\d*)(?:(\.)(\*|\d*))?[hlL]?(.?)`)
})

// interpolate is format % x.
func (t *Thread) interpolate(format string, x Value) (Value, error) {
	args, ok := Unwrap(x).(Tuple)
	if !ok {
		args = Tuple{x}
	}
	take := func() (v Value, err error) {
		if len(args) == 0 {
			return nil, Errorf("TypeError", "not enough arguments for the format")
		}
		v, args = args[0], args[1:]
		return v, nil
	}
	var out pieces
	for at := strings.IndexByte(format, '%'); at >= 0; at = strings.IndexByte(format, '%') {
		m := conversionPattern().FindStringSubmatch(format[at:])
		out.add(format[:at])
		format = format[at+len(m[0]):]
		if m[6] == "%" {
			out.add("%")
			continue
		}
		s, err := t.conversionSpec(m, take)
		var v Value
		if key := m[1]; err == nil && key != "" {
			v, err = t.Index(x, String(key[1:len(key)-1]))
			args = nil // the mapping is used up
		} else if err == nil {
			v, err = take()
		}
		text := ""
		if err == nil {
			text, err = t.conversion(s, v)
		}
		if err = errors.Join(err, t.Poll()); err != nil {
			return nil, err
		}
		out.add(text)
	}
	if len(args) > 0 && !is[*Dict](x) && !is[Mapping](x) && !is[*List](x) && (ok || Special(x, specialGetItem) == nil) {
		return nil, Errorf("TypeError", "too many arguments for the format")
	}
	out.add(format)
	return t.Join("", out)
}

// conversionSpec translates a match of conversionPattern.
func (t *Thread) conversionSpec(m []string, take func() (Value, error)) (s spec, err error) {
	size := func(text string) (n int) {
		n, _ = strconv.Atoi(text)
		if text == "*" && err == nil {
			var v Value
			if v, err = take(); err == nil {
				n, err = t.integer(v)
			}
		}
		if max(n, -n) > maxWidth {
			err = errTooWide
		}
		return n
	}
	flag := func(c string) bool { return strings.Contains(m[2], c) }
	s = spec{fill: " ", verb: m[6], alternate: flag("#"), width: size(m[3]), precision: -1}
	if m[4] != "" {
		s.precision = max(size(m[5]), 0)
	}
	if flag("-") || s.width < 0 {
		s.align = "<"
		s.width = max(s.width, -s.width)
	} else if s.zeros = flag("0") && !strings.Contains("srac", s.verb); s.zeros {
		s.fill = "0"
	}
	if flag("+") {
		s.sign = "+"
	} else if flag(" ") {
		s.sign = " "
	}
	return s, err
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
	q := ToRat(BoolAsInt(Unwrap(v)))
	if q == nil || !IsInt(BoolAsInt(v)) && strings.Contains("oxX", s.verb) {
		return "", Want("a finite number for %"+s.verb, v)
	}
	s.digits, s.precision = s.precision, -1
	if strings.Contains("iu", s.verb) {
		s.verb = "d"
	}
	return s.integer(t.ctx, Truncate(q))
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
		if err = errors.Join(err, f.Poll()); err != nil {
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
		if field[0] == '.' {
			v, err = f.Attr(v, Select(name))
		} else if notInt == nil {
			v, err = f.Index(v, MakeInt(n))
		} else {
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
