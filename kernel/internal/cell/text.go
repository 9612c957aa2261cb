package cell

import (
	"slices"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"hypergame/games/job"
)

// A wideText is a string beyond ASCII, indexed by code points as in Python and
// not by bytes as in Starlark.
type wideText struct {
	hidden
	text string
	// marks holds the offset of every markEvery-th code point.
	marks  []int
	length int
}

const markEvery = 32

func (w *wideText) Len() int { return w.length }

// offset returns where code point i starts, or the end for the length.
func (w *wideText) offset(i int) int {
	if i >= w.length {
		return len(w.text)
	}
	at := w.marks[i/markEvery]
	for range i % markEvery {
		_, size := utf8.DecodeRuneInString(w.text[at:])
		at += size
	}
	return at
}

func (w *wideText) Index(i int) starlark.Value { return w.Slice(i, i+1, 1) }

func (w *wideText) Slice(start, end, step int) starlark.Value {
	if step == 1 {
		return starlark.String(w.text[w.offset(start):w.offset(end)])
	}
	var out strings.Builder
	for i := start; (end-i)*step > 0; i += step {
		out.WriteString(w.text[w.offset(i):w.offset(i+1)])
	}
	return starlark.String(out.String())
}

// A textCache remembers the last few long strings that were indexed, so that a
// loop over one is not quadratic.
type textCache struct {
	recent [8]struct {
		text starlark.String
		wide *wideText
	}
	next int
}

// wide returns the code points of text, or nil if they are its bytes.
func (c *textCache) wide(text starlark.String) *wideText {
	if len(text) <= 64 && isASCII(text) {
		return nil
	}
	for i := range c.recent {
		if c.recent[i].text == text {
			return c.recent[i].wide
		}
	}
	var w *wideText
	if !isASCII(text) {
		w = &wideText{text: string(text)}
		for at := range w.text {
			if w.length%markEvery == 0 {
				w.marks = append(w.marks, at)
			}
			w.length++
		}
	}
	c.next = (c.next + 1) % len(c.recent)
	c.recent[c.next].text, c.recent[c.next].wide = text, w
	return w
}

func isASCII(text starlark.String) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// sliceable prepares the x of x[i:j].
func (s *Session) sliceable(x starlark.Value) (starlark.Value, error) {
	s.guard.wait(s.ctx) // a few slices can take much memory
	if text, ok := x.(starlark.String); ok {
		if wide := s.texts.wide(text); wide != nil {
			return wide, nil
		}
	}
	return x, nil
}

// searchText runs a method such as find, whose optional bounds, and whose
// result if it is an offset, count code points.
func searchText(givesOffset bool) methodFunc {
	return func(m *method, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		wide := m.s.texts.wide(m.receiver.(starlark.String))
		for i := 1; wide != nil && i < len(args); i++ {
			if n, err := starlark.AsInt32(args[i]); err == nil {
				args[i] = starlark.MakeInt(wide.offset(clamp(n, wide.length)))
			}
		}
		result, err := m.native(args, kwargs)
		if wide == nil || !givesOffset || err != nil {
			return result, err
		}
		if at, _ := starlark.AsInt32(result); at > 0 {
			result = starlark.MakeInt(utf8.RuneCountInString(wide.text[:at]))
		}
		return result, nil
	}
}

// clamp returns what a bound of a slice means in a sequence of length n.
func clamp(bound, n int) int {
	if bound < 0 {
		bound += n
	}
	return min(max(bound, 0), n)
}

// A written is a value that has been turned into text already, so that
// Starlark's formatting need not walk it.
type written struct {
	hidden
	text, kind string
}

func (w written) String() string { return w.text }
func (w written) Type() string   { return w.kind }

// prepare replaces by their text the values that are unsafe to leave to
// Starlark, and the floats if asked. It checks that a format with so many
// fields fits the budget.
func (s *Session) prepare(values []starlark.Value, fields int, floats bool) error {
	longest, total := 0, 0
	for i, v := range values {
		length := starlark.Len(v)
		if n, ok := v.(starlark.Int); ok {
			length = bitLen(n)
		} else if isContainer(v) || floats && is[starlark.Float](v) {
			text, err := Repr(s.ctx, v)
			if err != nil {
				return err
			}
			values[i], length = written{text: text, kind: v.Type()}, len(text)
		}
		longest, total = max(longest, length), total+max(length, 0)
	}
	return job.Reserve(s.ctx, total+max(fields-len(values), 0)*longest, 2)
}

// interpolate is format % x.
func (s *Session) interpolate(format starlark.String, x starlark.Value) (starlark.Value, error) {
	fields := strings.Count(string(format), "%")
	floats := fields == strings.Count(string(format), "%s")+strings.Count(string(format), "%r")
	if dict, ok := x.(*starlark.Dict); ok && strings.Contains(string(format), "%(") {
		named := new(starlark.Dict)
		for key, value := range dict.Entries() {
			one := []starlark.Value{value}
			if err := s.prepare(one, fields, floats); err != nil {
				return nil, err
			}
			if err := named.SetKey(key, one[0]); err != nil {
				return nil, err
			}
		}
		return starlark.Binary(syntax.PERCENT, format, named)
	}
	values := starlark.Tuple{x}
	if tuple, ok := x.(starlark.Tuple); ok {
		values = slices.Clone(tuple)
	}
	if err := s.prepare(values, fields, floats); err != nil {
		return nil, err
	}
	return starlark.Binary(syntax.PERCENT, format, values)
}

func formatText(m *method, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	fields := strings.Count(string(m.receiver.(starlark.String)), "{")
	if err := m.s.prepare(args, fields, true); err != nil {
		return nil, err
	}
	for _, pair := range kwargs {
		if err := m.s.prepare(pair[1:], fields, true); err != nil {
			return nil, err
		}
	}
	return m.native(args, kwargs)
}

func joinText(m *method, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if len(args) == 1 && !is[starlark.String](args[0]) {
		items, err := Collect(m.s.ctx, args[0])
		if err != nil {
			return nil, err
		}
		size := 0
		for _, item := range items {
			length, _ := extent(item)
			size += length + starlark.Len(m.receiver)
		}
		if err := job.Reserve(m.s.ctx, size, 2); err != nil {
			return nil, err
		}
		args[0] = starlark.Tuple(items)
	}
	return m.native(args, kwargs)
}

func replaceText(m *method, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var old, replacement string
	limit := -1
	if err := starlark.UnpackPositionalArgs(m.name, args, kwargs, 2, &old, &replacement, &limit); err != nil {
		return nil, err
	}
	text := string(m.receiver.(starlark.String))
	count := strings.Count(text, old)
	if limit >= 0 {
		count = min(count, limit)
	}
	if err := job.Reserve(m.s.ctx, len(text)+count*(len(replacement)-len(old)), 1); err != nil {
		return nil, err
	}
	return starlark.String(strings.Replace(text, old, replacement, limit)), nil
}

func splitText(m *method, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	text := string(m.receiver.(starlark.String))
	separators := []string{" ", "\t", "\n"}
	if len(args) > 0 {
		if separator, ok := starlark.AsString(args[0]); ok {
			separators = []string{separator}
		}
	}
	pieces := 0
	for _, separator := range separators {
		pieces += strings.Count(text, separator)
	}
	if err := job.Reserve(m.s.ctx, pieces, 3*valueSize); err != nil {
		return nil, err
	}
	return m.native(args, kwargs)
}

// characters runs elems or elem_ords, by code points.
func characters(wideName string) methodFunc {
	return func(m *method, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		if isASCII(m.receiver.(starlark.String)) {
			return m.native(args, kwargs)
		}
		points, err := (&method{s: m.s, receiver: m.receiver, name: wideName}).native(args, kwargs)
		if err != nil {
			return nil, err
		}
		return list(m.s.ctx, points)
	}
}
