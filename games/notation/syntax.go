package notation

import (
	"fmt"
	"math/big"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A term is a node of the syntax tree.
type term struct {
	kind  kind
	at    int     // offset in the text
	terms []*term // operands, or Left's options
	right []*term // Right's options
	name  string  // of braces, or referred to; a word; an uptimal's brackets

	number, ups, star *big.Rat // of an atom; any may be nil
	exits             []*big.Int
}

type kind uint8

const (
	atom      kind = iota // number + ups + star
	infinity              // *∞{exits}
	uptimal               // ^[n] or ^<n>, with n in ups; nil for on
	tiny                  // Tiny(terms[0])
	reference             // to a name, a word such as on, or pass
	braces                // name{terms | right}
	plusMinus             // {terms | their negatives}
	negative              // -terms[0]
	sum                   // of the terms, as written
	joined                // the value of the sum of the terms, as in 1Tiny(2)
	sided                 // terms[0] & terms[1]
)

// A SyntaxError says where notation is malformed.
type SyntaxError struct {
	Line, Column int // from 1, in characters
	Message      string
	Multiline    bool // whether the text has more than one line
}

func (e *SyntaxError) Error() string {
	if e.Multiline {
		return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Message)
	}
	return fmt.Sprintf("column %d: %s", e.Column, e.Message)
}

// A scanner reads text. Its failures are panics of a *SyntaxError, which the
// package's entry points recover.
type scanner struct {
	text  string
	at    int
	lines bool // whether a new line ends an equation here
}

// fromTypeset maps a character of a typeset page to the one that the parser knows, or to -1 if it
// is invisible. One character stays one, so an error has the right column. Superscripts are left
// alone, since ↑² is not ↑2.
func fromTypeset(r rune) rune {
	switch r {
	case '∗', '⋆', '⁎', '✱':
		return '*'
	case '∣', '│', '⏐':
		return '|'
	case '∥':
		return '‖'
	case '‐', '‑', '‒', '–', '－':
		return '−' // not the hyphen, as 2+−1 is a sum and 2+-1 a switch
	case '⁄', '∕':
		return '/'
	}
	switch {
	case unicode.Is(unicode.Cf, r):
		return -1
	case '！' <= r && r <= '～': // the full-width forms of ASCII
		return r - '！' + '!'
	}
	return r
}

func (s *scanner) failAt(at int, format string, args ...any) {
	before := s.text[:at]
	panic(&SyntaxError{
		Line:      1 + strings.Count(before, "\n"),
		Column:    1 + utf8.RuneCountInString(before[strings.LastIndex(before, "\n")+1:]),
		Message:   fmt.Sprintf(format, args...),
		Multiline: strings.Contains(strings.TrimRight(s.text, "\n"), "\n"),
	})
}

func (s *scanner) expected(what string) {
	found := "the end"
	if r, size := utf8.DecodeRuneInString(s.rest()); size > 0 {
		found = fmt.Sprintf("%q", r)
	}
	s.failAt(s.at, "expected %s, found %s", what, found)
}

func (s *scanner) rest() string { return s.text[s.at:] }

// span reads as far as the characters pass a test.
func (s *scanner) span(test func(rune) bool) string {
	start := s.at
	s.at = len(s.text) - len(strings.TrimLeftFunc(s.rest(), test))
	return s.text[start:s.at]
}

func (s *scanner) space() {
	s.span(func(r rune) bool { return unicode.IsSpace(r) && (r != '\n' || !s.lines) })
}

// adjacent reads one of the spellings, if it stands right here.
func (s *scanner) adjacent(spellings ...string) bool {
	for _, spelling := range spellings {
		if strings.HasPrefix(s.rest(), spelling) {
			s.at += len(spelling)
			return true
		}
	}
	return false
}

// accept reads one of the spellings, if it comes next after any space.
func (s *scanner) accept(spellings ...string) bool {
	s.space()
	return s.adjacent(spellings...)
}

func (s *scanner) require(spelling string) {
	if !s.accept(spelling) {
		s.expected("'" + spelling + "'")
	}
}

// maxDigits keeps conversion to binary, which is quadratic, instant.
const maxDigits = 100_000

// natural reads the digits that stand right here, or returns nil.
func (s *scanner) natural() *big.Int {
	start := s.at
	digits := s.span(func(r rune) bool { return '0' <= r && r <= '9' })
	if len(digits) > maxDigits {
		s.failAt(start, "a number can have at most %d digits", maxDigits)
	}
	n, _ := new(big.Int).SetString(digits, 10)
	return n
}

// peekName returns the name that stands right here, or "".
func (s *scanner) peekName() string {
	if r, _ := utf8.DecodeRuneInString(s.rest()); !unicode.IsLetter(r) && r != '_' {
		return ""
	}
	ahead := *s
	return ahead.span(func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '\'' })
}
