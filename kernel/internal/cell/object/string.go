package object

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// This file has the methods of strings that are common, or that need Unicode's tables.

func toText(v Value) (string, error) {
	text, ok := Unwrap(v).(String)
	if !ok {
		return "", Want("a string", v)
	}
	return string(text), nil
}

// IsSpace is str.isspace for one character.
func IsSpace(r rune) bool {
	if r < utf8.RuneSelf {
		return '\t' <= r && r <= '\r' || 0x1C <= r && r <= ' '
	}
	return unicode.IsSpace(r)
}

// SwapCase is str.swapcase for one character.
func SwapCase(r rune) rune {
	if unicode.IsUpper(r) {
		return unicode.ToLower(r)
	}
	return unicode.ToUpper(r)
}

// isDigit also takes the superscripts and subscripts, which are not decimal.
func isDigit(r rune) bool {
	return unicode.IsDigit(r) || strings.ContainsRune("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉", r)
}

// classifier makes a method such as isalpha.
func classifier(holds func(rune) bool) *Method {
	return method(0, 0, func(_ *Thread, s String, _ Tuple) (Value, error) {
		return Bool(s != "" && strings.TrimLeftFunc(string(s), holds) == ""), nil
	})
}

// caseTest makes islower or isupper.
func caseTest(wanted, unwanted func(rune) bool) *Method {
	return method(0, 0, func(_ *Thread, s String, _ Tuple) (Value, error) {
		return Bool(strings.ContainsFunc(string(s), wanted) && !strings.ContainsFunc(string(s), unwanted)), nil
	})
}

// caseMapper makes a method such as upper. Beyond ASCII one character may become several.
func caseMapper(narrow func(string) string, wide func() cases.Caser) *Method {
	return method(0, 0, func(t *Thread, s String, _ Tuple) (Value, error) {
		if err := t.Reserve(len(s), 1); err != nil {
			return nil, err
		}
		if isASCII(s) {
			return t.Text(narrow(string(s))), nil
		}
		return String(wide().String(string(s))), nil
	})
}

// window reads the arguments of a method such as find. It returns the text between
// the bounds, which count code points, and where that starts: -1 if they have crossed.
func (t *Thread) window(s String, sought Value, bounds Tuple) (text, part string, from int, err error) {
	part, err = toText(sought)
	if len(bounds) == 0 || err != nil {
		return string(s), part, 0, err
	}
	wide := t.texts.wide(s)
	n := len(s)
	if start, ok := bounds[0].(Int); ok && len(bounds) == 1 && wide == nil && uint64(start) <= uint64(n) {
		return string(s[start:]), part, int(start), nil
	}
	if wide != nil {
		n, _ = t.Len(s) // it cannot fail
	}
	from, to, err := t.bounds(bounds, n)
	start, _ := t.bound(bounds[0], 0) // as bounds has tried
	if err != nil || from > to || start > n {
		return "", part, -1, err
	}
	if wide != nil {
		return string(s[wide.offset(from):wide.offset(to)]), part, from, nil
	}
	return string(s[from:to]), part, from, nil
}

func finder(find func(text, part string) int, insists bool) *Method {
	return method(1, 3, func(t *Thread, s String, args Tuple) (Value, error) {
		text, part, from, err := t.window(s, args[0], args[1:])
		if at := find(text, part); at >= 0 && from >= 0 {
			return MakeInt(from + utf8.RuneCountInString(text[:at])), err
		}
		if insists && err == nil {
			err = errors.New("substring not found")
		}
		return MakeInt(-1), err
	})
}

func matcher(matches func(text, part string) bool) *Method {
	return method(1, 3, func(t *Thread, s String, args Tuple) (Value, error) {
		part, isText := args[0].(String)
		if isText && len(args) == 1 {
			return Bool(matches(string(s), string(part))), nil
		}
		start, isInt := args[len(args)-1].(Int)
		if isText && isInt && len(args) == 2 && uint64(start) <= uint64(min(len(s), 64)) && isASCII(s[:start]) {
			return Bool(matches(string(s[start:]), string(part))), nil
		}
		choices, ok := args[0].(Tuple)
		if !ok {
			choices = args[:1]
		}
		for _, choice := range choices {
			text, part, from, err := t.window(s, choice, args[1:])
			if err != nil || from >= 0 && matches(text, part) {
				return True, err
			}
		}
		return False, nil
	})
}

// cutField takes the first or the last field off a text. An empty separator stands for white
// space, of which the text has none at that end.
func cutField(text, separator string, fromEnd bool) (field, rest string, found bool) {
	switch {
	case separator != "" && !fromEnd:
		return strings.Cut(text, separator)
	case separator != "":
		if at := strings.LastIndex(text, separator); at >= 0 {
			return text[at+len(separator):], text[:at], true
		}
		return text, "", false
	case fromEnd:
		rest = strings.TrimRightFunc(text, func(r rune) bool { return !IsSpace(r) })
		field = text[len(rest):]
		rest = strings.TrimRightFunc(rest, IsSpace)
	default:
		rest = skip(text, false)
		field = text[:len(text)-len(rest)]
		rest = skip(rest, true)
	}
	return field, rest, rest != ""
}

// skip returns a text without its first characters that are white space, or that are not.
func skip(text string, space bool) string {
	for i, r := range text {
		if IsSpace(r) != space {
			return text[i:]
		}
	}
	return ""
}

func splitter(fromEnd bool) *Method {
	return method(0, 2, func(t *Thread, s String, args Tuple) (Value, error) {
		cuts, err := t.integer(argument(args, 1, MakeInt(-1)))
		text := string(s)
		separator := ""
		switch given := argument(args, 0, None); {
		case err != nil:
		case isNone(given) && !fromEnd:
			text = skip(text, true)
		case isNone(given):
			text = strings.TrimRightFunc(text, IsSpace)
		case given == String(""):
			err = errors.New("the separator is empty")
		default:
			separator, err = toText(given)
		}
		fields := MakeList(6)
		fields.Items = fields.Items[:0]
		for more := text != "" || separator != ""; more && err == nil; cuts-- {
			field := text
			more = false
			if cuts != 0 {
				field, text, more = cutField(text, separator, fromEnd)
			}
			if item := t.Text(field); !fields.Push(item) {
				err = t.Append(fields, item)
			}
		}
		if fromEnd {
			slices.Reverse(fields.Items)
		}
		return fields, err
	}).named("sep", "maxsplit")
}

func stripper(trim func(string, func(rune) bool) string) *Method {
	return method(0, 1, func(t *Thread, s String, args Tuple) (Value, error) {
		if isNone(argument(args, 0, None)) {
			return t.Text(trim(string(s), IsSpace)), nil
		}
		unwanted, err := toText(args[0])
		return String(trim(string(s), func(r rune) bool { return strings.ContainsRune(unwanted, r) })), err
	})
}

// padder makes a method such as ljust, for an alignment of a format.
func padder(align string) *Method {
	return method(1, 2-count(align == "="), func(t *Thread, s String, args Tuple) (Value, error) {
		width, err := t.integer(args[0])
		fill, _ := toText(argument(args, 1, String(" ")))
		if err == nil && utf8.RuneCountInString(fill) != 1 {
			err = Errorf("TypeError", "want one character to fill with")
		}
		if err == nil {
			err = t.Reserve(width, 4)
		}
		if err != nil {
			return nil, err
		}
		sign := ""
		text := string(s)
		switch n := utf8.RuneCountInString(text); {
		case align == "=":
			fill = "0"
			if strings.HasPrefix(text, "-") || strings.HasPrefix(text, "+") {
				sign, text = text[:1], text[1:]
			}
		case align == "^" && width > n && width%2 == 1 && n%2 == 0: // unlike format, it leans right
			text = fill + text
		}
		layout := spec{fill: fill, width: width}
		return t.Text(layout.pad(sign, text, align)), nil
	})
}

func replace(t *Thread, s String, args Tuple) (Value, error) {
	old, errOld := toText(args[0])
	replacement, errNew := toText(args[1])
	limit, errLimit := t.integer(argument(args, 2, MakeInt(-1)))
	if errOld != nil || errNew != nil || errLimit != nil {
		return nil, errors.Join(errOld, errNew, errLimit)
	}
	size := len(s)
	if len(replacement) > len(old) {
		times := strings.Count(string(s), old)
		if limit >= 0 {
			times = min(times, limit)
		}
		size += times * (len(replacement) - len(old))
	}
	if err := t.Reserve(size, 1); err != nil {
		return nil, err
	}
	if len(old) != 1 || len(replacement) != 1 || limit >= 0 {
		return t.Text(strings.Replace(string(s), old, replacement, limit)), nil
	}
	text, bytes := t.makeString(len(s))
	for i := range bytes {
		bytes[i] = s[i]
		if s[i] == old[0] {
			bytes[i] = replacement[0]
		}
	}
	return text, nil
}

// translateASCII is translate for a short text whose characters, and their images, are in ASCII.
// Otherwise it returns nil.
func (t *Thread) translateASCII(s String, table *Dict) Value {
	var room [128]byte
	if len(s) > len(room) || !isASCII(s) {
		return nil
	}
	out := append(room[:0], s...)
	for i, c := range out {
		if !table.mayHave(int64(c)) {
			continue
		}
		image, err := t.Get(table, MakeInt(int(c)))
		point, isPoint := image.(Int)
		text, _ := image.(String)
		switch {
		case isPoint && uint64(point) < utf8.RuneSelf:
			out[i] = byte(point)
		case len(text) == 1:
			out[i] = text[0]
		case image != nil || err != nil:
			return nil
		}
	}
	return t.CopyString(out)
}

func translate(t *Thread, s String, args Tuple) (Value, error) {
	if table, ok := args[0].(*Dict); ok && table.Kind == nil {
		if text := t.translateASCII(s, table); text != nil {
			return text, nil
		}
	}
	var out pieces
	for _, r := range s {
		image, err := t.Index(args[0], MakeInt(r))
		if Is(err, "LookupError") {
			image = MakeInt(r)
			err = nil
		}
		if err := errors.Join(err, t.Poll()); err != nil {
			return nil, err
		}
		point, isPoint := BoolAsInt(image).(Int)
		switch {
		case isPoint && (point != Int(rune(point)) || !utf8.ValidRune(rune(point))):
			return nil, fmt.Errorf("%d is not a code point that a string can hold", point)
		case isPoint:
			out.add(string(rune(point)))
		case image != None:
			out = append(out, image)
		}
	}
	return t.Join("", out)
}

func init() {
	StringType.define(members{
		"find": finder(strings.Index, false), "index": finder(strings.Index, true),
		"rfind": finder(strings.LastIndex, false), "rindex": finder(strings.LastIndex, true),
		"startswith": matcher(strings.HasPrefix), "endswith": matcher(strings.HasSuffix),
		"split": splitter(false), "rsplit": splitter(true),
		"strip": stripper(strings.TrimFunc), "lstrip": stripper(strings.TrimLeftFunc), "rstrip": stripper(strings.TrimRightFunc),
		"ljust": padder("<"), "rjust": padder(">"), "center": padder("^"), "zfill": padder("="),

		"isalpha": classifier(unicode.IsLetter), "isspace": classifier(IsSpace),
		"isdecimal": classifier(unicode.IsDigit), "isdigit": classifier(isDigit), "isnumeric": classifier(unicode.IsNumber),
		"isalnum": classifier(func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }),
		"islower": caseTest(unicode.IsLower, unicode.IsUpper), "isupper": caseTest(unicode.IsUpper, unicode.IsLower),
		"isascii": method(0, 0, func(_ *Thread, s String, _ Tuple) (Value, error) { return Bool(isASCII(s)), nil }),
		"isprintable": method(0, 0, func(_ *Thread, s String, _ Tuple) (Value, error) {
			return Bool(strings.TrimLeftFunc(string(s), unicode.IsPrint) == ""), nil
		}),

		"lower":    caseMapper(strings.ToLower, func() cases.Caser { return cases.Lower(language.Und) }),
		"upper":    caseMapper(strings.ToUpper, func() cases.Caser { return cases.Upper(language.Und) }),
		"casefold": caseMapper(strings.ToLower, func() cases.Caser { return cases.Fold() }),
		"swapcase": method(0, 0, func(_ *Thread, s String, _ Tuple) (Value, error) {
			return String(strings.Map(SwapCase, string(s))), nil
		}),

		"format":    variadic(formatText),
		"replace":   method(2, 3, replace).named("old", "new", "count"),
		"translate": method(1, 1, translate),
		"join": method(1, 1, func(t *Thread, s String, args Tuple) (Value, error) {
			parts, err := t.Items(args[0])
			if err != nil {
				return nil, err
			}
			return t.Join(string(s), parts)
		}),
		"count": method(1, 3, func(t *Thread, s String, args Tuple) (Value, error) {
			text, part, from, err := t.window(s, args[0], args[1:])
			if from < 0 {
				return Int(0), err
			}
			return MakeInt(strings.Count(text, part)), err
		}),
	})
}

// AsString returns the text of a string, or of an instance that is one.
func AsString(v Value) (text string, ok bool) {
	s, ok := Unwrap(v).(String)
	return string(s), ok
}
