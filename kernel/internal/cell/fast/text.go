package fast

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"hypergame/kernel/internal/cell/object"
)

// finish returns a new tuple or string in its one form.
func (m *machine) finish(array word) word {
	switch uint32(array) {
	case uint32(textKind) | 1<<8:
		return m.heap[array.offset()]
	case pair:
		if w, ok := point(m.heap[array.offset()], m.heap[array.offset()+1]); ok {
			return w
		}
	}
	return array
}

func (m *machine) newText(s string) word {
	w, chars := m.array(textKind, utf8.RuneCountInString(s))
	i := 0
	for _, r := range s {
		chars[i], i = char(r), i+1
	}
	return m.finish(w)
}

func (m *machine) string(w word) string {
	var s strings.Builder
	for _, c := range m.view(w) {
		s.WriteRune(rune(c.offset()))
	}
	return s.String()
}

// chars returns the characters of what must be a string.
func (m *machine) chars(w word) []word {
	require(w.isText())
	return m.view(w)
}

func (m *machine) numeral(n int) word {
	var room [24]byte
	digits := strconv.AppendInt(room[:0], int64(n), 10)
	w, chars := m.array(textKind, len(digits))
	for i, c := range digits {
		chars[i] = char(rune(c))
	}
	return m.finish(w)
}

// format writes a field of an f-string.
func (m *machine) format(x word, conversion byte, spec word) word {
	switch bare := spec.is(textKind) && spec.length() == 0; {
	case bare && x&1 == 0:
		return m.numeral(x.int())
	case bare && x.isText() && (conversion == 0 || conversion == 's'):
		return x
	case x.hasClass() && m.classOf(x).IsClass():
		return m.formatInstance(x, conversion, spec)
	}
	return m.across([]word{x}, func(t *object.Thread, v object.Tuple) (object.Value, error) {
		text, err := t.Field(v[0], conversion, m.string(spec))
		return object.String(text), err
	})
}

func (m *machine) join(separator, parts []word) word {
	n := 0
	for _, part := range parts {
		require(part.isText())
		n += m.length(part) + len(separator)
	}
	w, chars := m.array(textKind, max(n-len(separator), 0))
	for i, part := range parts {
		if i > 0 && len(separator) > 0 {
			chars = chars[copy(chars, separator):]
		}
		if part.is(charKind) {
			chars[0], chars = part, chars[1:]
		} else {
			chars = chars[copy(chars, m.items(part)):]
		}
	}
	return m.finish(w)
}

// locate returns the first index of part in text from an index on, or -1.
func (m *machine) locate(text, part []word, from int) int {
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
func (m *machine) locateLong(text, part []word, from int) int {
	// borders[i] is the length of the longest proper prefix of part that part[:i+1] ends in.
	borders := make([]int, len(part))
	extend := func(matched int, c word) int {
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

// searching makes a method that takes a string to look for, and perhaps bounds.
func searching(f func(m *machine, text, part []word, from int) word) *native {
	return fixed(2, 4, func(m *machine, args []word) word {
		text := m.view(args[0])
		start := bound(optional(args, 2, none), 0)
		from := clamp(start, len(text))
		to := clamp(bound(optional(args, 3, none), len(text)), len(text))
		if !args[1].isText() || args[1].length() == 0 && args[1].is(textKind) {
			return unbound
		}
		m.spend(len(text) >> 2)
		return f(m, text[:max(from, to)], m.view(args[1]), from)
	})
}

// mapping makes a method that changes each character, if all are ASCII.
func mapping(f func(rune) rune) *native {
	return fixed(1, 1, func(m *machine, args []word) word {
		w := m.pack(textKind, m.view(args[0])...)
		for i, c := range m.items(w) {
			if c.offset() >= utf8.RuneSelf {
				return unbound
			}
			m.items(w)[i] = char(f(rune(c.offset())))
		}
		return m.finish(w)
	})
}

func stripping(left, right bool) *native {
	return fixed(2, 2, func(m *machine, args []word) word {
		if !args[1].isText() {
			return unbound
		}
		w := m.snapshot(args[0]).as(textKind)
		unwanted := m.view(args[1])
		text := m.items(w)
		from := 0
		to := w.length()
		for left && from < to && slices.Contains(unwanted, text[from]) {
			from++
		}
		for right && from < to && slices.Contains(unwanted, text[to-1]) {
			to--
		}
		return m.finish(w.slice(from, to))
	})
}

// split returns the list of the pieces between at most so many separators.
func (m *machine) split(x word, separator []word, most int) word {
	w := m.snapshot(x).as(textKind)
	pieces := m.newList(listKind, nil, 8)
	from := 0
	for ; most != 0; most-- {
		at := m.locate(m.items(w), separator, from)
		if at < 0 {
			break
		}
		m.add(pieces, m.finish(w.slice(from, at)))
		from = at + len(separator)
	}
	m.add(pieces, m.finish(w.slice(from, w.length())))
	return pieces
}

func textMethods() map[string]*native {
	return map[string]*native{
		"find": searching(func(m *machine, text, part []word, from int) word { return integer(m.locate(text, part, from)) }),
		"index": searching(func(m *machine, text, part []word, from int) word {
			at := m.locate(text, part, from)
			require(at >= 0)
			return integer(at)
		}),
		"rfind": searching(func(_ *machine, text, part []word, from int) word {
			if len(part) > longPart {
				return unbound
			}
			at := len(text) - len(part)
			for at >= from && !slices.Equal(text[at:at+len(part)], part) {
				at--
			}
			if at < from {
				at = -1
			}
			return integer(at)
		}),
		"count": searching(func(m *machine, text, part []word, from int) word {
			n := 0
			if len(part) == 1 {
				for _, c := range text[from:] {
					if c == part[0] {
						n++
					}
				}
				return integer(n)
			}
			for at := m.locate(text, part, from); at >= 0; at = m.locate(text, part, at+len(part)) {
				n++
			}
			return integer(n)
		}),
		"startswith": searching(func(_ *machine, text, part []word, from int) word {
			return boolean(from+len(part) <= len(text) && slices.Equal(text[from:from+len(part)], part))
		}),
		"endswith": searching(func(_ *machine, text, part []word, from int) word {
			return boolean(from+len(part) <= len(text) && slices.Equal(text[len(text)-len(part):], part))
		}),
		"join": fixed(2, 2, func(m *machine, args []word) word { return m.join(m.view(args[0]), m.view(args[1])) }),
		"split": fixed(2, 3, func(m *machine, args []word) word {
			if !args[1].isText() || m.length(args[1]) == 0 {
				return unbound
			}
			most := optional(args, 2, integer(-1))
			require(most&1 == 0 && word(int32(most)) == most)
			return m.split(args[0], m.view(args[1]), most.int())
		}),
		"replace": fixed(3, 4, func(m *machine, args []word) word {
			if len(m.chars(args[1])) == 0 {
				return unbound
			}
			return m.join(m.chars(args[2]), m.listed(m.split(args[0], m.view(args[1]), bound(optional(args, 3, none), -1))))
		}),
		"translate": fixed(2, 2, func(m *machine, args []word) word {
			require(args[1].is(dictKind))
			w := m.pack(textKind, m.view(args[0])...)
			for i, c := range m.items(w) {
				switch to := m.get(args[1], integer(c.offset()), c); {
				case to.is(charKind):
					m.items(w)[i] = to
				case to&1 == 0 && 0 <= to && to.int() < 0xD800:
					m.items(w)[i] = char(rune(to.int()))
				default:
					return unbound
				}
			}
			return m.finish(w)
		}),
		"strip": stripping(true, true), "lstrip": stripping(true, false), "rstrip": stripping(false, true),
		"upper": mapping(unicode.ToUpper), "lower": mapping(unicode.ToLower), "swapcase": mapping(object.SwapCase),
	}
}
