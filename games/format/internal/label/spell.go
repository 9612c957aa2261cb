package label

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hypergame/games/graph"
)

// A Spelling is a way to write positions.
type Spelling struct {
	Open, Comma, Close string
	Single             string                       // follows the item of a tuple of one
	OpenSet, CloseSet  string                       // stand around the tuple of a set's members
	Words              map[graph.Position]string    // where they are not Python's
	Quote              func(string) (string, error) // a string as a literal
}

// Literal appends a flat position as a literal.
func (s *Spelling) Literal(b []byte, p graph.Position) ([]byte, error) { return s.append(b, p, 0) }

func (s *Spelling) append(b []byte, p graph.Position, depth int) (_ []byte, err error) {
	if kind := p.Kind(); kind == graph.NoneKind || kind == graph.BoolKind {
		return append(b, cmp.Or(s.Words[p], p.String())...), nil
	}
	if n, ok := p.Int(); ok {
		return strconv.AppendInt(b, n, 10), nil
	}
	if text, ok := p.Text(); ok {
		text, err = s.Quote(text)
		return append(b, text...), err
	}
	if n, ok := p.BigInt(); ok {
		if n.BitLen() > 4*MaxDigits || len(strings.TrimPrefix(n.String(), "-")) > MaxDigits {
			return b, errLongInt
		}
		return n.Append(b, 10), nil
	}
	if members, ok := p.Members(); ok {
		b, err = s.appendItems(append(b, s.OpenSet...), members, depth)
		return append(b, s.CloseSet...), err
	}
	items, _ := p.Items()
	return s.appendItems(b, items, depth)
}

func (s *Spelling) appendItems(b []byte, items []graph.Position, depth int) (_ []byte, err error) {
	if len(items) > 0 && depth >= graph.MaxNesting {
		return b, ErrNesting
	}
	b = append(b, s.Open...)
	for i, item := range items {
		if i > 0 {
			b = append(b, s.Comma...)
		}
		if b, err = s.append(b, item, depth+1); err != nil {
			return b, err
		}
	}
	if len(items) == 1 {
		b = append(b, s.Single...)
	}
	return append(b, s.Close...), nil
}

// A Speller writes the labels that [Parse] reads: a string bare where that is
// safe, and all else as in Python.
type Speller struct {
	Spelling
	avoid   string
	enclose func(label []byte) bool
}

// NewSpeller returns a speller that separates items by comma and escapes the characters in
// avoid. If enclose is not nil, the labels that it picks are put in double quotes. That is safe,
// as no label holds a double quote or ends in a backslash.
func NewSpeller(comma, avoid string, enclose func(label []byte) bool) *Speller {
	s := &Speller{Spelling{Open: "(", Comma: comma, Close: ")", Single: ",", OpenSet: setOpening, CloseSet: ")"}, avoid + `"`, enclose}
	s.Quote = s.quote
	return s
}

// Literal is like [Spelling.Literal], but puts a set that stands alone in brackets. Without
// them it would be a string that is written bare.
func (s *Speller) Literal(b []byte, p graph.Position) (_ []byte, err error) {
	if p.Kind() != graph.SetKind {
		return s.append(b, p, 0)
	}
	b, err = s.append(append(b, '('), p, 1)
	return append(b, ')'), err
}

// What starts a formula in a spreadsheet. A leading apostrophe prevents that.
const formulaStarts = "=+-@"

// A spreadsheet that splits at another separator would find a formula here.
var innerFormula = regexp.MustCompile(`[,;] *[=+@-]`)

// Labels that a table may not mean as strings, and that are so never written bare.
var (
	// What people and programs write for a value that is missing.
	SheetErrors   = []string{"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!"}
	missingValues = append([]string{"NA", "N/A", "n/a", "<NA>", "NaN", "nan", "null", "NULL", "-", "–", "—"}, SheetErrors...)

	// An int in thousands, with a true minus, or in other digits.
	typesetInt = regexp.MustCompile(`^([-−]?[1-9]\d{0,2}([,.’' ]\d{3})+|[−+]\d+|[^\P{Nd}0-9]+)$`)

	// The name of a last row that sums up the others.
	TotalName = regexp.MustCompile(`(?i)^((grand |sub)?totals?|sum|count)\b`)
)

// Label appends the label of p.
func (s *Speller) Label(b []byte, p graph.Position) (_ []byte, err error) {
	start := len(b)
	if text, ok := p.Text(); ok && s.isPlain(text) {
		b = append(b, text...)
	} else {
		b, err = s.Literal(b, p)
	}
	if err == nil && s.enclose != nil && s.enclose(b[start:]) {
		b = append(slices.Insert(b, start, '"'), '"')
	}
	return b, err
}

// isPlain reports whether a string can be written without quotes: every reader, ours or a
// spreadsheet, will then take it for that string.
func (s *Speller) isPlain(text string) bool {
	if text == "" || text == "source" || strings.HasPrefix(text, "sep=") || slices.Contains(missingValues, text) ||
		isTypesetInt(text) || TotalName.MatchString(text) ||
		text != strings.TrimSpace(text) || strings.ContainsAny(text[:1], formulaStarts+"(%/") {
		return false
	}
	if _, err := strconv.ParseFloat(text, 64); !errors.Is(err, strconv.ErrSyntax) {
		return false // pandas or a spreadsheet would make a number of it
	}
	p, err := Parse(text)
	quoted, _ := s.quote(text)
	return err == nil && p == graph.String(text) && len(quoted) == len(text)+2
}

// quote returns a string as a Python literal in single quotes.
func (s *Speller) quote(text string) (string, error) {
	escapeSigns := strings.ContainsAny(text, ",;") && innerFormula.MatchString(text)
	b := []byte{'\''}
	for i, r := range text {
		c := text[i]
		switch {
		case r == '\uFFFD' && strings.HasPrefix(text[i:], "\uFFFD"):
			b = append(b, `\ufffd`...)
		case r == '\uFFFD': // a byte that is not UTF-8
			b = fmt.Appendf(b, `\%o`, c)
		case strings.ContainsRune(s.avoid, r), escapeSigns && strings.ContainsRune(formulaStarts, r):
			b = fmt.Appendf(b, `\x%02x`, c)
		default:
			quoted := strconv.AppendQuoteRune(make([]byte, 0, 16), r)
			b = append(b, quoted[1:len(quoted)-1]...)
		}
	}
	return string(append(b, '\'')), nil
}
