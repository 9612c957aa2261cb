package object

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"
)

// Python indexes a string by code points, and Go by bytes. These two give a string as a
// [Sequence], for the length of one operation.

// An asciiText is a string whose code points are its bytes.
type asciiText String

func (asciiText) Type() *Type         { return StringType }
func (a asciiText) Len() int          { return len(a) }
func (a asciiText) Index(i int) Value { return character(a[i]) }

// A wideText is any other string.
type wideText struct {
	text   string
	marks  []int // the offset of every markEvery-th code point
	length int
}

const markEvery = 32

func (*wideText) Type() *Type { return StringType }
func (w *wideText) Len() int  { return w.length }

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

func (w *wideText) Index(i int) Value { return String(w.text[w.offset(i):w.offset(i+1)]) }

func (w *wideText) Slice(indices Range) Value {
	if indices.Step == 1 {
		return String(w.text[w.offset(indices.Start):w.offset(max(indices.Start, indices.Stop))])
	}
	var out strings.Builder
	for i := range indices.Len() {
		out.WriteString(string(w.Index(indices.At(i)).(String)))
	}
	return String(out.String())
}

// A textCache remembers the last few long strings that were indexed, so that a
// loop over one is not quadratic.
type textCache struct {
	recent [8]struct {
		text String
		wide *wideText
	}
	next  int
	plain String // the last one that was ASCII
}

// wide returns the code points of text, or nil if they are its bytes.
func (c *textCache) wide(text String) *wideText {
	if len(text) <= 32 && isASCII(text) || text == c.plain {
		return nil
	}
	for i := range c.recent {
		if c.recent[i].text == text {
			return c.recent[i].wide
		}
	}
	var w *wideText
	if isASCII(text) {
		c.plain = text
	} else {
		w = newWideText(string(text))
	}
	c.next = (c.next + 1) % len(c.recent)
	c.recent[c.next].text = text
	c.recent[c.next].wide = w
	return w
}

func newWideText(text string) *wideText {
	w := &wideText{text: text}
	for at := range text {
		if w.length%markEvery == 0 {
			w.marks = append(w.marks, at)
		}
		w.length++
	}
	return w
}

func isASCII(text String) bool {
	var all uint64
	for ; len(text) > 8; text = text[8:] {
		all |= binary.LittleEndian.Uint64([]byte(text[:8]))
	}
	return (all|firstBytes(string(text)))&0x8080808080808080 == 0
}

// Text returns a string as a value, more quickly than a conversion does.
func (t *Thread) Text(text string) Value { return t.substring(String(text), 0, len(text)) }

// substring is text[from:to] in bytes. A short one is copied, and so lets go of the text.
func (t *Thread) substring(text String, from, to int) Value {
	const short = 48
	switch n := to - from; {
	case n == 1 && text[from] < utf8.RuneSelf:
		return character(text[from])
	case n > short:
		return text[from:to]
	}
	part, bytes := t.makeString(to - from)
	copy(bytes, text[from:to])
	return part
}
