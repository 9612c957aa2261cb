package object

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"hypergame/games/job"
)

// Repr returns repr(v).
func (t *Thread) Repr(v Value) (string, error) {
	text, _, err := t.write(v, math.MaxInt, true)
	return text, err
}

// Str returns str(v).
func (t *Thread) Str(v Value) (string, error) {
	switch v := v.(type) {
	case String:
		return string(v), nil
	case Int:
		return v.String(), nil
	case Float:
		return floatRepr(float64(v)), nil
	case Fraction:
		return v.Rat.RatString(), nil
	}
	text, err := t.CallSpecial(v, specialStr)
	if err != nil {
		return "", err
	}
	if text == nil {
		return t.Repr(v)
	}
	return textFrom(specialStr, text)
}

// textFrom returns the result of a special method that must give a string.
func textFrom(special *Selector, result Value) (string, error) {
	text, ok := Unwrap(result).(String)
	if !ok {
		return "", Want("a string from "+special.Name, result)
	}
	return string(text), nil
}

// Brief returns the start of repr(v), for a message. It runs no Python code, so an instance
// is shown by its attributes.
func Brief(v Value) string { return Excerpt(v, 80) }

// Excerpt is [Brief] with a limit in bytes.
func Excerpt(v Value, limit int) string {
	t := Thread{ctx: context.Background()}
	text, whole, _ := t.write(v, limit, false) // so little cannot fail
	if !whole {
		text += "…"
	}
	return text
}

// write returns at most limit bytes of repr(v).
func (t *Thread) write(v Value, limit int, runsCode bool) (text string, whole bool, err error) {
	w := writer{Thread: t, limit: limit, runsCode: runsCode}
	w.value(v)
	if errors.Is(w.err, errFull) {
		return strings.ToValidUTF8(string(w.out[:limit]), ""), false, nil
	}
	if w.err == nil {
		w.err = t.Reserve(len(w.out), 1)
	}
	if w.err != nil {
		return "", false, w.err
	}
	return string(w.out), true, nil
}

var errFull = errors.New("the text has reached its limit")

// A writer stops at its first error.
type writer struct {
	*Thread
	limit    int
	runsCode bool // whether it may call __repr__
	out      []byte
	err      error
}

func (w *writer) text(s string) {
	if w.err == nil {
		w.out, w.err = grow(w.Thread, w.out, len(s))
	}
	if w.err != nil {
		return
	}
	w.out = append(w.out, s...)
	if len(w.out) > w.limit {
		w.err = errFull
	} else {
		w.err = w.Poll()
	}
}

// result writes a text, unless finding it has failed.
func (w *writer) result(s string, err error) {
	if w.err == nil {
		w.err = err
	}
	w.text(s)
}

func (w *writer) value(v Value) {
	if w.err != nil {
		return
	}
	if w.depth > MaxDepth {
		w.err = TooDeep()
		return
	}
	w.depth++
	defer func() { w.depth-- }()
	switch v := v.(type) {
	case Bool:
		w.text([...]string{"False", "True"}[count(bool(v))])
	case Float:
		w.text(floatRepr(float64(v)))
	case String:
		w.result("", w.Reserve(min(len(v), w.limit), 4))
		w.text(quote(string(v[:min(len(v), w.limit)]), false))
	case Bytes:
		w.result("b", w.Reserve(min(len(v), w.limit), 4))
		w.text(quote(string(v[:min(len(v), w.limit)]), true))
	case *BigInt:
		w.result(Compute(w.ctx, float64(min(v.Big().BitLen(), MaxIntBits)), v.String))
	case Tuple:
		w.tuple(v)
	case *List:
		w.list(v)
	case *Set:
		w.set(v)
	case *Dict:
		w.dict(v)
	case *View:
		w.container(v, v.kind.name+"([", "])", func() { w.each(v) })
	case *Slice:
		w.text("slice")
		w.tuple(v.Held())
	case *Instance, *Type:
		w.instance(v)
	default:
		w.other(v)
	}
}

func (w *writer) other(v Value) {
	if whole, ok := v.(Reprer); ok && w.limit == math.MaxInt {
		w.result(whole.Repr(w.ctx))
	} else if own, ok := v.(fmt.Stringer); ok {
		w.text(own.String())
	} else {
		w.text(objectRepr(v))
	}
}

func (w *writer) instance(v Value) {
	x, isInstance := v.(*Instance)
	switch {
	case w.runsCode && Special(v, specialRepr) != nil:
		text, err := w.CallSpecial(v, specialRepr)
		if err != nil {
			w.err = err
			return
		}
		w.result(textFrom(specialRepr, text))
	case !isInstance:
		w.text(v.(*Type).repr())
	case IsException(x):
		w.text(x.class.name)
		w.tuple(stateOf(x).args)
	case IsForeign(x):
		w.text("<" + x.class.name + ">")
	default:
		w.attributes(x)
	}
}

// attributes writes an instance as its class would if that were a dataclass or an enum.
func (w *writer) attributes(x *Instance) {
	kind, names := x.class.Record()
	if name, ok := x.Attributes.Named(Select("_name_")).(String); ok && kind == Enum {
		w.text(x.class.name + "." + string(name))
		return
	}
	values, isRecord := x.Fields()
	if !isRecord {
		names, values = nil, nil
		for name, value := range x.Attributes.Entries {
			names = append(names, name)
			values = append(values, value)
		}
	}
	w.container(x, x.class.name+"(", ")", func() {
		for i := range min(len(names), len(values)) {
			name, _ := names[i].(String)
			w.separate(i)
			w.text(string(name) + "=")
			w.value(values[i])
		}
	})
}

func (w *writer) separate(i int) {
	if i > 0 {
		w.text(", ")
	}
}

func (w *writer) items(items []Value) {
	for i := 0; i < len(items) && w.err == nil; i++ {
		w.separate(i)
		w.value(items[i])
	}
}

func (w *writer) each(iterable Value) {
	i := 0
	w.result("", w.Each(iterable, func(item Value) error {
		w.separate(i)
		w.value(item)
		i++
		return w.err
	}))
}

// container writes something that may hold itself, which is then shown by dots.
func (w *writer) container(v Value, opening, closing string, contents func()) {
	w.text(opening)
	if w.writing[v] {
		w.text("...")
	} else {
		if w.writing == nil {
			w.writing = map[Value]bool{}
		}
		w.writing[v] = true
		defer delete(w.writing, v)
		contents()
	}
	w.text(closing)
}

func (w *writer) tuple(items Tuple) {
	w.text("(")
	w.items(items)
	if len(items) == 1 {
		w.text(",")
	}
	w.text(")")
}

func (w *writer) list(l *List) {
	opening, closing := "[", "]"
	if l.Deque != nil {
		opening, closing = "deque([", "])"
	}
	if l.Deque != nil && l.Deque.Max >= 0 {
		closing = "], maxlen=" + strconv.Itoa(l.Deque.Max) + ")"
	}
	w.container(l, opening, closing, func() { w.items(l.Items) })
}

func (w *writer) set(s *Set) {
	switch {
	case s.live == 0:
		w.text(s.Type().name + "()")
	case s.Frozen:
		w.container(s, "frozenset({", "})", func() { w.each(s) })
	default:
		w.container(s, "{", "}", func() { w.each(s) })
	}
}

func (w *writer) dict(d *Dict) {
	opening, closing := "{", "}"
	switch {
	case d.Kind == DefaultDictType:
		w.text("defaultdict(")
		w.value(orNone(d.Factory))
		opening, closing = ", {", "})"
	case d.live == 0 && (d.Kind == CounterType || d.Kind == OrderedDictType):
		opening, closing = d.Kind.name+"(", ")"
	case d.Kind != nil:
		opening, closing = d.Kind.name+"({", "})"
	}
	entries := d.entries
	if d.Kind == CounterType { // the most common first, if the counts are numbers
		entries = slices.Clone(entries)
		slices.SortStableFunc(entries, func(a, b dictEntry) int {
			m, _ := AsFloat(a.value)
			n, _ := AsFloat(b.value)
			return count(n > m) - count(n < m)
		})
	}
	w.container(d, opening, closing, func() {
		written := 0
		for _, e := range entries {
			if e.key != nil && w.err == nil {
				w.separate(written)
				w.value(e.key)
				w.text(": ")
				w.value(e.value)
				written++
			}
		}
	})
}

// quote writes a string or bytes as Python does.
func quote(s string, isBytes bool) string {
	mark := '\''
	if strings.Contains(s, "'") && !strings.Contains(s, `"`) {
		mark = '"'
	}
	out := append(make([]byte, 0, len(s)+2), byte(mark))
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		isByte := isBytes || r == utf8.RuneError && size == 1
		if isByte {
			r = rune(s[0])
			size = 1
		}
		s = s[size:]
		switch short := strings.IndexRune("\n\r\t\\", r); {
		case short >= 0:
			out = append(out, '\\', `nrt\`[short])
		case r == mark:
			out = append(out, '\\', byte(mark))
		case unicode.IsPrint(r) && (!isByte || r < utf8.RuneSelf):
			out = utf8.AppendRune(out, r)
		default:
			out = appendEscape(out, r)
		}
	}
	return string(append(out, byte(mark)))
}

func appendEscape(out []byte, r rune) []byte {
	switch {
	case r < 0x100:
		return fmt.Appendf(out, `\x%02x`, r)
	case r < 0x10000:
		return fmt.Appendf(out, `\u%04x`, r)
	}
	return fmt.Appendf(out, `\U%08x`, r)
}

// ASCII is ascii(v).
func (t *Thread) ASCII(v Value) (string, error) {
	text, err := t.Repr(v)
	var out []byte
	for _, r := range text {
		if r < utf8.RuneSelf {
			out = append(out, byte(r))
		} else {
			out = appendEscape(out, r)
		}
	}
	return string(out), err
}

// floatRepr writes a float as Python does.
func floatRepr(f float64) string {
	size := math.Abs(f)
	switch {
	case math.IsNaN(f) || math.IsInf(f, 0):
		return strings.ToLower(strings.TrimPrefix(strconv.FormatFloat(f, 'g', -1, 64), "+"))
	case size != 0 && (size < 1e-4 || size >= 1e16):
		return strconv.FormatFloat(f, 'e', -1, 64)
	case f == math.Trunc(f):
		return strconv.FormatFloat(f, 'f', 1, 64)
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}

// cutShort returns the note for a value of which only the start is shown.
func cutShort(v Value) string {
	size := ""
	if is[Mutable](v) || is[Tuple](v) {
		size = fmt.Sprintf(" from a %s of length %s", v.Type(), job.Count(KnownLen(v)))
	}
	return "…\n(cut short" + size + "; print shows all of it)"
}
