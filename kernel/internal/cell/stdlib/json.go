package stdlib

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

func jsonPrimitives() bind.Members {
	return bind.Members{
		{Signature: "loads(text, fail, finish, parse_int, parse_float, parse_constant)", Doc: "The value that a JSON text stands for.", Impl: readJSON},
		{Signature: "quote(text, ascii)", Doc: "The JSON text of a string.", Impl: bind.Direct(quoteJSON)},
		{Signature: "indent(text, prefix, indent)", Doc: "A JSON text with an item on each line.", Impl: indentJSON},
		{Signature: "is_lazy_list(x)", Doc: "Whether `x` is one of the library's sequences.",
			Impl: func(_ context.Context, x object.Value) (bool, error) {
				own := is[object.Tuple](x) || is[*object.List](x) || is[*object.Range](x) || is[object.Bytes](x)
				return is[object.Sequence](x) && !own, nil
			}},
	}
}

// jsonHooks are Python functions. All but Fail may be None.
type jsonHooks struct {
	Fail                                object.Value // raises an error for a message and an index
	Finish                              object.Value // makes a value of an object's list of pairs
	ParseInt, ParseFloat, ParseConstant object.Value
}

// A jsonReader descends recursively. Unlike Go's, it keeps the order of keys and takes NaN.
type jsonReader struct {
	jsonHooks
	t         *object.Thread
	text      string
	at, depth int
}

func readJSON(ctx context.Context, text string, hooks jsonHooks) (object.Value, error) {
	r := &jsonReader{jsonHooks: hooks, t: object.From(ctx), text: text}
	x, err := r.value()
	if err == nil && r.rest() != "" {
		err = r.fail("Extra data")
	}
	return x, err
}

func (r *jsonReader) fail(message string) error {
	_, err := r.t.Call(r.Fail, object.String(message), object.MakeInt(utf8.RuneCountInString(r.text[:r.at])))
	return err
}

// rest skips white space, and returns what is left.
func (r *jsonReader) rest() string {
	rest := strings.TrimLeft(r.text[r.at:], " \t\r\n")
	r.at = len(r.text) - len(rest)
	return rest
}

func (r *jsonReader) accept(word string) bool {
	found := strings.HasPrefix(r.rest(), word)
	if found {
		r.at += len(word)
	}
	return found
}

func (r *jsonReader) value() (object.Value, error) {
	switch {
	case r.accept("["):
		return r.items("]", r.value)
	case r.accept("{"):
		return r.object()
	case r.accept(`"`):
		return r.string()
	case r.accept("null"):
		return object.None, nil
	case r.accept("true"):
		return object.True, nil
	case r.accept("false"):
		return object.False, nil
	}
	return r.number()
}

// items reads what stands between commas, up to a closing bracket.
func (r *jsonReader) items(closing string, item func() (object.Value, error)) (*object.List, error) {
	r.depth++
	defer func() { r.depth-- }()
	if r.depth > object.MaxDepth {
		return nil, object.TooDeep()
	}
	all := new(object.List)
	for !r.accept(closing) {
		if all.Len() > 0 && !r.accept(",") {
			return nil, r.fail("Expecting ',' delimiter")
		}
		x, err := item()
		if err == nil {
			err = r.t.Append(all, x)
		}
		if err == nil {
			err = r.t.Poll()
		}
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (r *jsonReader) object() (object.Value, error) {
	pairs, err := r.items("}", r.pair)
	if err != nil {
		return nil, err
	}
	if r.Finish != object.None {
		return r.t.Call(r.Finish, pairs)
	}
	d := new(object.Dict)
	return d, r.t.Update(d, pairs, nil)
}

func (r *jsonReader) pair() (object.Value, error) {
	if !r.accept(`"`) {
		return nil, r.fail("Expecting property name enclosed in double quotes")
	}
	key, err := r.string()
	if err != nil {
		return nil, err
	}
	if !r.accept(":") {
		return nil, r.fail("Expecting ':' delimiter")
	}
	value, err := r.value()
	return object.Tuple{key, value}, err
}

// string reads what follows an opening quote.
func (r *jsonReader) string() (object.Value, error) {
	start := r.at - 1
	plain := true
	for end := r.at; end < len(r.text); end++ {
		switch c := r.text[end]; {
		case c == '\\':
			plain = false
			end++
		case c < ' ':
			r.at = end
			return nil, r.fail("Invalid control character at")
		case c == '"':
			text := r.text[start+1 : end]
			if !plain && json.Unmarshal([]byte(r.text[start:end+1]), &text) != nil {
				return nil, r.fail("Invalid \\escape")
			}
			r.at = end + 1
			return object.String(strings.Clone(text)), nil
		}
	}
	r.at = start
	return nil, r.fail("Unterminated string starting at")
}

var jsonNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:NaN|-?Infinity|-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?)`)
})

func (r *jsonReader) number() (object.Value, error) {
	text := r.rest()
	if end := strings.IndexAny(text, ",]} \n"); end >= 0 {
		text = text[:end]
	}
	n, err := strconv.Atoi(text)
	if err == nil && r.ParseInt == object.None && strconv.Itoa(n) == text {
		r.at += len(text)
		return object.MakeInt(n), nil
	}
	text = jsonNumber().FindString(text)
	if text == "" {
		return nil, r.fail("Expecting value")
	}
	r.at += len(text)
	hook, convert := r.ParseInt, object.IntType
	if strings.ContainsAny(text, "NI") {
		hook, convert = r.ParseConstant, object.FloatType
	} else if strings.ContainsAny(text, ".eE") {
		hook, convert = r.ParseFloat, object.FloatType
	}
	if hook == object.None {
		hook = convert
	}
	return r.t.Call(hook, object.String(text))
}

func quoteJSON(t *object.Thread, args bind.Args) (object.Value, error) {
	text, _ := object.AsString(args.At(0))
	if err := t.Reserve(len(text), 6); err != nil {
		return nil, err
	}
	onlyASCII := args.At(1) == object.True
	out := append(make([]byte, 0, len(text)+2), '"')
	for _, c := range text {
		switch short := strings.IndexRune("\"\\\b\f\n\r\t", c); {
		case short >= 0:
			out = append(out, '\\', `"\bfnrt`[short])
		case c < ' ' || c > '~' && onlyASCII:
			for _, unit := range utf16.AppendRune(nil, c) {
				out = fmt.Appendf(out, `\u%04x`, unit)
			}
		default:
			out = utf8.AppendRune(out, c)
		}
	}
	return object.String(append(out, '"')), nil
}

func indentJSON(ctx context.Context, text, prefix, unit string) (string, error) {
	size := len(text) // a bound, as it also counts what stands within strings
	depth := 0
	for _, c := range []byte(text) {
		switch c {
		case '[', '{':
			depth = min(depth+1, object.MaxDepth)
		case ']', '}':
			depth = max(depth-1, 0)
		case ',':
		default:
			continue
		}
		size += 2 + len(prefix) + depth*len(unit)
	}
	if err := job.Reserve(ctx, size, 3); err != nil {
		return "", err
	}
	var out bytes.Buffer
	err := json.Indent(&out, []byte(text), prefix, unit)
	return out.String(), err
}
