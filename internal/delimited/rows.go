// Package delimited splits text into rows of fields, with encoding/csv. It is the one reader
// under edge lists, adjacency lists and tables of results, which give the fields their meaning.
//
// [Samples] splits the first rows of a text at each usual separator, to see which makes the best
// table, and [Dialect.Rows] then reads the whole text.
package delimited

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"

	"hypergame/games/job"
	"hypergame/internal/textfile"
)

// Spaces is the separator that stands for any run of spaces and tabs.
const Spaces = ' '

// A Field is the text of a cell: without its double quotes, or else without the space around it.
type Field struct {
	Text   string
	Quoted bool
}

// A Row is the fields of a line, or of more lines if a quoted field spans them.
type Row struct {
	Line    int    // where it starts, from 1
	Text    string // as the file has it
	Fields  []Field
	Comment bool  // it starts as a comment does, but may be data: see [Dialect.MayBeData]
	Err     error // why the fields are incomplete, which does not matter in a title or a comment

	suspect bool // a quote or a bracket is out of place, as if the separator were wrong
}

// At returns a field, which is blank if the row has no such column.
func (r Row) At(column int) Field {
	if column < 0 || column >= len(r.Fields) {
		return Field{}
	}
	return r.Fields[column]
}

// Width counts the fields up to the last that is not blank. A quoted field is never blank.
func (r Row) Width() int {
	n := len(r.Fields)
	for n > 0 && r.Fields[n-1] == (Field{}) {
		n--
	}
	return n
}

// Clone returns a copy that the next row will not overwrite.
func (r Row) Clone() Row {
	r.Fields = slices.Clone(r.Fields)
	return r
}

// Texts returns the texts of the fields, up to the row's width.
func (r Row) Texts() (texts []string) {
	for _, f := range r.Fields[:r.Width()] {
		texts = append(texts, f.Text)
	}
	return texts
}

// A Dialect says how to split rows.
type Dialect struct {
	Separator rune

	// Literal, if set, returns the length of a literal that starts a text, or 0. A literal
	// such as (1, 2) is one field even without quotes.
	Literal func(text string) int
}

// separatorHint matches the first line by which Excel is told the separator.
var separatorHint = regexp.MustCompile(`^sep=([ -!#-~\t])\n`)

// IsComment reports whether a line starts as a comment does.
func IsComment(line string) bool {
	return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "%%") || strings.HasPrefix(line, "% ") ||
		strings.HasPrefix(line, "// ") || line == "%" || line == "//"
}

// MayBeData reports whether a comment would also do as a row of a table with so many columns.
func (d Dialect) MayBeData(r Row, columns int) bool {
	if d.Separator == Spaces && strings.Trim(r.At(0).Text, "#%/") == "" {
		return false
	}
	return r.Err == nil && len(r.Fields) == columns
}

// Rows yields the rows that are not blank, until an error. Each reuses the Fields of the last.
func (d Dialect) Rows(ctx context.Context, text string) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		const bytesPerField = 64
		pending := 0 // bytes read for the present row, each of which may start a field
		records := d.newReader(text, func(n int) error {
			pending += n
			return cmp.Or(context.Cause(ctx), job.Reserve(ctx, pending, bytesPerField))
		})
		hasHint := separatorHint.MatchString(text)
		var row Row
		for {
			pending = 0
			err := d.read(records, text, &row)
			isBlank := err == nil && row.Err == nil && (row.Width() == 0 || row.Line == 1 && hasHint)
			if errors.Is(err, io.EOF) || !isBlank && !yield(row, err) || err != nil {
				return
			}
		}
	}
}

// newReader returns a reader that tells check the size of each piece of text that it takes.
func (d Dialect) newReader(text string, check func(n int) error) *csv.Reader {
	var source io.Reader = strings.NewReader(text)
	if d.Separator == Spaces {
		source = tabsAsSpaces{source}
	}
	r := csv.NewReader(textfile.Watched{Reader: source, Check: check})
	r.Comma = d.Separator
	r.FieldsPerRecord = -1
	r.TrimLeadingSpace = d.Separator != '\t'
	r.ReuseRecord = true
	return r
}

type tabsAsSpaces struct{ io.Reader }

func (r tabsAsSpaces) Read(b []byte) (int, error) {
	n, err := r.Reader.Read(b)
	copy(b, bytes.ReplaceAll(b[:n], []byte("\t"), []byte(" ")))
	return n, err
}

// read sets row to the next record of r, which reads text.
func (d Dialect) read(r *csv.Reader, text string, row *Row) error {
	start := r.InputOffset()
	record, err := r.Read()
	raw := strings.Trim(text[start:r.InputOffset()], "\n")
	*row = Row{Text: trim(raw), Fields: row.Fields[:0]}
	row.Comment = IsComment(row.Text)
	if err == nil {
		row.Line, _ = r.FieldPos(0)
		d.addFields(row, r, record, raw)
		return nil
	}
	syntax, ok := errors.AsType[*csv.ParseError](err)
	if !ok {
		return err
	}
	row.Line = syntax.StartLine
	row.Err = textfile.AtLine(row.Line, `a quote (") is not closed at the end of its field`)
	row.suspect = true
	if strings.Contains(raw, "\n") {
		return row.Err // it has swallowed the lines that follow
	}
	// Forgive two slips: a quote within a field, as in 5" nail, and space after the last field.
	r = d.newReader(strings.TrimRight(raw, " \t"), func(int) error { return nil })
	r.LazyQuotes = errors.Is(err, csv.ErrBareQuote)
	if record, err := r.Read(); err == nil {
		d.addFields(row, r, record, raw)
		row.Err = nil
	}
	return nil
}

// addFields looks up each field of a record in raw, the text that r read it from, to see
// whether it was quoted or is part of a literal.
func (d Dialect) addFields(row *Row, r *csv.Reader, record []string, raw string) {
	line, _ := r.FieldPos(0) // the line that raw starts with
	literalStart, literalEnd := 0, 0
	for i, text := range record {
		fieldLine, column := r.FieldPos(i)
		for ; line < fieldLine; line++ {
			_, raw, _ = strings.Cut(raw, "\n")
			literalEnd = 0
		}
		start := min(column-1, len(raw))
		switch {
		case start < literalEnd:
			row.Fields[len(row.Fields)-1].Text = trim(raw[literalStart:min(start+len(text), len(raw))])
			row.suspect = row.suspect || start+len(strings.TrimSpace(text)) > literalEnd+1
		case strings.HasPrefix(raw[start:], `"`):
			row.Fields = append(row.Fields, Field{Text: text, Quoted: true})
		case d.Separator == Spaces && (text == "" || text == "#" && len(row.Fields) >= 2):
			return // the rest is space, or a remark
		default:
			row.Fields = append(row.Fields, Field{Text: trim(text)})
			if d.Literal != nil {
				literalStart, literalEnd = start, start+d.Literal(raw[start:])
				closes := strings.HasSuffix(text, ")") || strings.HasSuffix(text, "}")
				row.suspect = row.suspect || closes && !strings.ContainsAny(text, "({")
			}
		}
	}
}

func trim(text string) string {
	return strings.TrimPrefix(strings.TrimSpace(text), textfile.ByteOrderMark)
}
