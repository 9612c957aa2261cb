package codec

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"hypergame/internal/textfile"
)

// A Scanner reads numbers and punctuation, with any space between them. It keeps its
// first error, and from then on is at the end of the text, so a parser checks Err only once.
type Scanner struct {
	Text string
	Err  error
	at   int
}

// Failf makes an error about the present line.
func (s *Scanner) Failf(format string, args ...any) {
	if s.Err == nil {
		s.Err = textfile.AtLine(textfile.LineAt(s.Text, s.at), format, args...)
		s.at = len(s.Text)
	}
}

// Expected fails, and says what was found instead. If a line ends too early, the error
// names that line and not the next.
func (s *Scanner) Expected(what string) {
	if s.Peek() == 0 {
		s.at = len(strings.TrimRightFunc(s.Text, unicode.IsSpace))
		s.Failf("expected %s, but the file ends: it may be cut short", what)
		return
	}
	before := strings.TrimRightFunc(s.Text[:s.at], unicode.IsSpace)
	if strings.Contains(s.Text[len(before):s.at], "\n") && before != "" && !strings.ContainsAny(before[len(before)-1:], ";)") {
		s.at = len(before)
		s.Failf("expected %s at the end of the line", what)
		return
	}
	s.Failf("expected %s, found %.30q", what, s.Line())
}

// Peek skips space and returns the next byte, or 0 at the end.
func (s *Scanner) Peek() byte {
	for s.at < len(s.Text) {
		c := s.Text[s.at]
		if c == ' ' || c == '\n' {
			s.at++
			continue
		}
		if c > ' ' && c < utf8.RuneSelf {
			return c
		}
		const dosEndOfFile = '\x1a'
		r, size := utf8.DecodeRuneInString(s.Text[s.at:])
		if !unicode.IsSpace(r) && string(r) != textfile.ByteOrderMark && r != dosEndOfFile {
			return c
		}
		s.at += size
	}
	return 0
}

// More reports whether anything but space is left.
func (s *Scanner) More() bool { return s.Peek() != 0 }

// Accept reads a sign if it comes next.
func (s *Scanner) Accept(sign byte) bool {
	if s.Peek() != sign {
		return false
	}
	s.at++
	return true
}

// AcceptWord reads a word, in any letter case, if it comes next.
func (s *Scanner) AcceptWord(word string) bool {
	s.Peek()
	if !strings.EqualFold(s.Text[s.at:min(s.at+len(word), len(s.Text))], word) {
		return false
	}
	s.at += len(word)
	return true
}

// Require reads a sign, which must come next.
func (s *Scanner) Require(sign byte) {
	if !s.Accept(sign) {
		s.Expected("'" + string(sign) + "'")
	}
}

// Number reads a whole number from 0 to most.
func (s *Scanner) Number(what string, most int32) int32 {
	text, at := s.Text, s.at
	if at+1 < len(text) && text[at] == ' ' { // the usual case, without a call
		at++
	}
	if at == len(text) || text[at]-'0' > 9 {
		if s.Peek()-'0' > 9 {
			s.Expected(what)
			return 0
		}
		at = s.at
	}
	start := at
	n := int64(0)
	for ; at < len(text) && text[at]-'0' <= 9 && n <= int64(most); at++ {
		n = 10*n + int64(text[at]-'0')
	}
	if n > int64(most) {
		s.at = start
		digits := text[start : len(text)-len(strings.TrimLeft(text[start:], "0123456789"))]
		s.Failf("%s must be from 0 to %d, not %.30s", what, most, digits)
		return 0
	}
	s.at = at
	return int32(n)
}

// Rest returns what has not been read.
func (s *Scanner) Rest() string { return s.Text[s.at:] }

// Split divides the rest among scanners. Each has at least size bytes and ends in
// a separator, except the last.
func (s *Scanner) Split(separator string, size int) (pieces []Scanner) {
	for at := s.at; at < len(s.Text); {
		end := len(s.Text)
		if i := strings.Index(s.Text[min(at+size, end):], separator); i >= 0 {
			end = at + size + i + len(separator)
		}
		pieces = append(pieces, Scanner{Text: s.Text[:end], at: at})
		at = end
	}
	return pieces
}

// Line returns the rest of the line, without reading it.
func (s *Scanner) Line() string {
	line, _, _ := strings.Cut(s.Text[s.at:], "\n")
	return line
}

// Skip reads n bytes of the line.
func (s *Scanner) Skip(n int) { s.at = min(s.at+n, len(s.Text)) }

// Until reads past a closing sign in this line, and returns what stands before it.
func (s *Scanner) Until(sign byte) string {
	text, _, closed := strings.Cut(s.Text[s.at:], string(sign))
	if !closed || strings.Contains(text, "\n") {
		s.Failf("a quote is not closed")
	}
	s.Skip(len(text) + 1)
	return text
}
