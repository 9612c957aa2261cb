package arena

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/object"
)

// NewText returns a string, which must be valid UTF-8.
func (m *Machine) NewText(s string) word.Word {
	w, chars := m.NewArray(word.TextKind, utf8.RuneCountInString(s))
	i := 0
	for _, r := range s {
		chars[i], i = word.Char(r), i+1
	}
	return m.Normalize(w)
}

// Text is the inverse of [Machine.NewText].
func (m *Machine) Text(w word.Word) string {
	var s strings.Builder
	for _, c := range m.View(w) {
		s.WriteRune(rune(c.Offset()))
	}
	return s.String()
}

// chars returns the characters of what must be a string.
func (m *Machine) chars(w word.Word) []word.Word {
	Require(w.IsText())
	return m.View(w)
}

func (m *Machine) numeral(n int) word.Word {
	var room [24]byte
	digits := strconv.AppendInt(room[:0], int64(n), 10)
	w, chars := m.NewArray(word.TextKind, len(digits))
	for i, c := range digits {
		chars[i] = word.Char(rune(c))
	}
	return m.Normalize(w)
}

// format writes a field of an f-string.
func (m *Machine) format(x word.Word, conversion byte, spec word.Word) word.Word {
	switch bare := spec.Is(word.TextKind) && spec.Length() == 0; {
	case bare && x&1 == 0:
		return m.numeral(x.Int())
	case bare && x.IsText() && (conversion == 0 || conversion == 's'):
		return x
	case x.HasClass() && m.ClassOf(x).IsClass():
		return m.formatInstance(x, conversion, spec)
	}
	return m.runBoxed([]word.Word{x}, func(t *object.Thread, v object.Tuple) (object.Value, error) {
		text, err := t.Field(v[0], conversion, m.Text(spec))
		return object.String(text), err
	})
}

func (m *Machine) join(separator, parts []word.Word) word.Word {
	n := 0
	for _, part := range parts {
		Require(part.IsText())
		n += m.Len(part) + len(separator)
	}
	w, chars := m.NewArray(word.TextKind, max(n-len(separator), 0))
	for i, part := range parts {
		if i > 0 && len(separator) > 0 {
			chars = chars[copy(chars, separator):]
		}
		if part.Is(word.CharKind) {
			chars[0], chars = part, chars[1:]
		} else {
			chars = chars[copy(chars, m.Items(part)):]
		}
	}
	return m.Normalize(w)
}

// locate returns the first index of part in text from an index on, or -1.
func (m *Machine) locate(text, part []word.Word, from int) int {
	if len(part) > longPart {
		return m.locateLong(text, part, from)
	}
	for i := from; i+len(part) <= len(text); i++ {
		if len(part) == 0 || text[i] == part[0] && slices.Equal(text[i+1:i+len(part)], part[1:]) {
			return i
		}
	}
	return -1
}

// A part longer than this is too slow to compare at every place.
const longPart = 32

// locateLong is locate by the algorithm of Knuth, Morris and Pratt, in linear time.
func (m *Machine) locateLong(text, part []word.Word, from int) int {
	// borders[i] is the length of the longest proper prefix of part that part[:i+1] ends in.
	borders := make([]int, len(part))
	extend := func(matched int, c word.Word) int {
		for matched > 0 && part[matched] != c {
			matched = borders[matched-1]
		}
		if part[matched] == c {
			matched++
		}
		return matched
	}
	for i := 1; i < len(part); i++ {
		borders[i] = extend(borders[i-1], part[i])
	}
	m.spend(len(part))
	for i, matched := from, 0; i < len(text); i++ {
		matched = extend(matched, text[i])
		if matched == len(part) {
			return i + 1 - len(part)
		}
	}
	return -1
}

// searchMethod makes a method that takes a string to look for, and perhaps bounds.
func searchMethod(f func(m *Machine, text, part []word.Word, from int) word.Word) *native {
	return fixed(2, 4, func(m *Machine, args []word.Word) word.Word {
		text := m.View(args[0])
		start := sliceBound(optional(args, 2, word.None), 0)
		from := clamp(start, len(text))
		to := clamp(sliceBound(optional(args, 3, word.None), len(text)), len(text))
		if !args[1].IsText() || args[1].Length() == 0 && args[1].Is(word.TextKind) {
			return word.Unbound
		}
		m.spend(len(text) >> 2)
		return f(m, text[:max(from, to)], m.View(args[1]), from)
	})
}

// charMapMethod makes a method that changes each character, if all are ASCII.
func charMapMethod(f func(rune) rune) *native {
	return fixed(1, 1, func(m *Machine, args []word.Word) word.Word {
		w := m.pack(word.TextKind, m.View(args[0])...)
		for i, c := range m.Items(w) {
			if c.Offset() >= utf8.RuneSelf {
				return word.Unbound
			}
			m.Items(w)[i] = word.Char(f(rune(c.Offset())))
		}
		return m.Normalize(w)
	})
}

func stripMethod(left, right bool) *native {
	return fixed(2, 2, func(m *Machine, args []word.Word) word.Word {
		if !args[1].IsText() {
			return word.Unbound
		}
		w := m.snapshot(args[0]).As(word.TextKind)
		unwanted := m.View(args[1])
		text := m.Items(w)
		from := 0
		to := w.Length()
		for left && from < to && slices.Contains(unwanted, text[from]) {
			from++
		}
		for right && from < to && slices.Contains(unwanted, text[to-1]) {
			to--
		}
		return m.Normalize(w.Slice(from, to))
	})
}

// split returns the list of the pieces between at most so many separators.
func (m *Machine) split(x word.Word, separator []word.Word, most int) word.Word {
	w := m.snapshot(x).As(word.TextKind)
	pieces := m.newList(word.ListKind, nil, 8)
	from := 0
	for ; most != 0; most-- {
		at := m.locate(m.Items(w), separator, from)
		if at < 0 {
			break
		}
		m.add(pieces, m.Normalize(w.Slice(from, at)))
		from = at + len(separator)
	}
	m.add(pieces, m.Normalize(w.Slice(from, w.Length())))
	return pieces
}

func textMethods() map[string]*native {
	return map[string]*native{
		"find": searchMethod(func(m *Machine, text, part []word.Word, from int) word.Word {
			return word.Int(m.locate(text, part, from))
		}),
		"index": searchMethod(func(m *Machine, text, part []word.Word, from int) word.Word {
			at := m.locate(text, part, from)
			Require(at >= 0)
			return word.Int(at)
		}),
		"rfind": searchMethod(func(_ *Machine, text, part []word.Word, from int) word.Word {
			if len(part) > longPart {
				return word.Unbound
			}
			at := len(text) - len(part)
			for at >= from && !slices.Equal(text[at:at+len(part)], part) {
				at--
			}
			if at < from {
				at = -1
			}
			return word.Int(at)
		}),
		"count": searchMethod(func(m *Machine, text, part []word.Word, from int) word.Word {
			n := 0
			if len(part) == 1 {
				for _, c := range text[from:] {
					if c == part[0] {
						n++
					}
				}
				return word.Int(n)
			}
			for at := m.locate(text, part, from); at >= 0; at = m.locate(text, part, at+len(part)) {
				n++
			}
			return word.Int(n)
		}),
		"startswith": searchMethod(func(_ *Machine, text, part []word.Word, from int) word.Word {
			return word.Bool(from+len(part) <= len(text) && slices.Equal(text[from:from+len(part)], part))
		}),
		"endswith": searchMethod(func(_ *Machine, text, part []word.Word, from int) word.Word {
			return word.Bool(from+len(part) <= len(text) && slices.Equal(text[len(text)-len(part):], part))
		}),
		"join": fixed(2, 2, func(m *Machine, args []word.Word) word.Word { return m.join(m.View(args[0]), m.View(args[1])) }),
		"split": fixed(2, 3, func(m *Machine, args []word.Word) word.Word {
			if !args[1].IsText() || m.Len(args[1]) == 0 {
				return word.Unbound
			}
			most := optional(args, 2, word.Int(-1))
			Require(most&1 == 0 && word.Word(int32(most)) == most)
			return m.split(args[0], m.View(args[1]), most.Int())
		}),
		"replace": fixed(3, 4, func(m *Machine, args []word.Word) word.Word {
			if len(m.chars(args[1])) == 0 {
				return word.Unbound
			}
			return m.join(m.chars(args[2]), m.listed(m.split(args[0], m.View(args[1]), sliceBound(optional(args, 3, word.None), -1))))
		}),
		"translate": fixed(2, 2, func(m *Machine, args []word.Word) word.Word {
			Require(args[1].Is(word.DictKind))
			w := m.pack(word.TextKind, m.View(args[0])...)
			for i, c := range m.Items(w) {
				switch to := m.get(args[1], word.Int(c.Offset()), c); {
				case to.Is(word.CharKind):
					m.Items(w)[i] = to
				case to&1 == 0 && 0 <= to && to.Int() < 0xD800:
					m.Items(w)[i] = word.Char(rune(to.Int()))
				default:
					return word.Unbound
				}
			}
			return m.Normalize(w)
		}),
		"strip": stripMethod(true, true), "lstrip": stripMethod(true, false), "rstrip": stripMethod(false, true),
		"upper": charMapMethod(unicode.ToUpper), "lower": charMapMethod(unicode.ToLower), "swapcase": charMapMethod(object.SwapCase),
	}
}
