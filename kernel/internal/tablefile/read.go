// Package tablefile reads and writes tables of text and numbers as CSV.
//
// [Read] takes a table as people and programs save it. What could be meant in two ways is an
// error, until an option settles it. What [Write] has written is read back as it was, by the
// two conventions that R has for quotes:
//
//   - A field in quotes is a string, whatever it looks like.
//   - Under a name in quotes, NA is None, and no field changes the type of another.
//
// In a file that quotes every field, quotes mean nothing.
package tablefile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"hypergame/games/job"
	"hypergame/internal/delimited"
	"hypergame/internal/textfile"
	"hypergame/kernel/internal/cell/object"
)

// Options say what a file leaves open. All but Note may be zero.
type Options struct {
	Separator rune
	Decimal   byte     // '.' or ','
	Header    *bool    // whether the first row is one
	Names     []string // of the columns, for a file without a header

	// Types has a type, or a function of a string, for a column's name or else its place.
	Types *object.Dict

	Note func(text string)
}

// A table is a file that has been split into fields.
type table struct {
	Options
	header delimited.Row // its Line is 0 if there is none
	rows   []delimited.Row
}

// Read returns the rows of a table: dicts, or tuples if the columns have no names.
func Read(ctx context.Context, text string, o Options) ([]object.Value, error) {
	t := table{Options: o}
	t.Separator = t.chooseSeparator(delimited.Samples(ctx, text, delimited.Dialect{Separator: o.Separator}))
	if err := t.split(ctx, text); err != nil {
		return nil, err
	}
	if err := t.takeHeader(); err != nil {
		return nil, err
	}
	if len(t.rows) == 0 {
		return nil, nil
	}
	width := cmp.Or(len(t.Names), len(t.rows[0].Fields))
	if i := slices.IndexFunc(t.rows, func(r delimited.Row) bool { return r.Err != nil || r.Width() > width }); i >= 0 {
		r := t.rows[i]
		return nil, cmp.Or(r.Err, textfile.AtLine(r.Line, "there are %d fields, but %d columns: put text that has a %q in quotes", r.Width(), width, t.Separator))
	}
	if i := slices.IndexFunc(t.rows, func(r delimited.Row) bool { return len(r.Fields) < width }); i >= 0 {
		t.Note(fmt.Sprintf("line %d is short of fields, and has None for them", t.rows[i].Line))
	}
	return t.values(ctx, width)
}

// chooseSeparator returns the best separator, or a comma for a table of one column. Bars and
// spaces are common within a field, so bars never separate unasked, and spaces only between numbers.
func (t *table) chooseSeparator(samples []delimited.Sample) rune {
	if len(samples) == 1 {
		return samples[0].Separator
	}
	if slices.ContainsFunc(samples, hasHashHeader) {
		return ','
	}
	for _, s := range samples {
		if s.Misfits == delimited.NoTable || 2*(s.Misfits-s.Titles) >= len(s.Rows)-s.Titles {
			continue
		}
		hasNumbers := s.Misfits == s.Titles && slices.ContainsFunc(s.Rows[len(s.Rows)-1].Texts(), isNumeral)
		if s.Separator != '|' && (s.Separator != delimited.Spaces || hasNumbers) {
			return s.Separator
		}
	}
	if s := samples[0]; s.Misfits != delimited.NoTable && s.Separator != ',' && len(s.Rows[0].Fields) > 1 && len(s.Rows[len(s.Rows)-1].Fields) > 1 {
		t.Note(fmt.Sprintf("commas are taken to separate the columns: if they do not, give separator=%q", string(s.Separator)))
	}
	return ','
}

// hasHashHeader reports whether a sample is split at commas, and starts with a header such as "#,n" that
// fits all its rows. Another separator would make a comment of that.
func hasHashHeader(s delimited.Sample) bool {
	if s.Separator != ',' || len(s.Comments) != 1 || s.Comments[0].Line != 1 || strings.HasPrefix(s.Comments[0].Text, "# ") {
		return false
	}
	header := s.Comments[0]
	differs := func(r delimited.Row) bool { return len(r.Fields) != len(header.Fields) }
	return len(header.Fields) > 1 && !slices.ContainsFunc(s.Rows, differs)
}

// split reads the rows, and leaves out the comments that cannot be data.
func (t *table) split(ctx context.Context, text string) error {
	d := delimited.Dialect{Separator: t.Separator}
	meter := job.Start(ctx, "reading", "rows")
	columns := 0 // in the last row that is no comment, or else the first
	for row, err := range d.Rows(ctx, text) {
		if err == nil {
			t.rows, err = job.Grow(ctx, t.rows, 1)
		}
		if err := cmp.Or(err, meter.Add(1)); err != nil {
			return err
		}
		t.rows = append(t.rows, row.Clone())
		if !row.Comment || len(t.rows) == 1 {
			columns = len(row.Fields)
		}
	}
	t.rows = slices.DeleteFunc(t.rows, func(r delimited.Row) bool { return r.Comment && !d.MayBeData(r, columns) })
	if len(t.rows) == 0 {
		return errors.New("the file is empty")
	}
	return nil
}

// takeHeader takes the titles and the header off the rows.
func (t *table) takeHeader() error {
	isBlank := t.rows[0].Err == nil && strings.Join(t.rows[0].Texts(), "") == "" // Write's sign of no header
	if t.Names != nil || t.Header != nil && !*t.Header {
		if isBlank {
			t.header, t.rows = t.rows[0], t.rows[1:]
		}
		t.dropNeedlessQuotes()
		return nil
	}
	s := delimited.Dialect{Separator: t.Separator}.Measure(t.rows)
	at := s.Titles
	// A row such as "# n,value" is the header only if numbers follow it.
	for at+1 < len(s.Rows) && strings.HasPrefix(s.Rows[at].Text, "# ") && !slices.ContainsFunc(s.Rows[at+1].Texts(), isNumeral) {
		at++
	}
	t.header, t.rows = t.rows[at], t.rows[at+1:]
	if at > 0 {
		t.Note(fmt.Sprintf("line %d is the header, and what is above it is left out", t.header.Line))
	}
	allQuoted := t.dropNeedlessQuotes()
	if t.Header == nil && (isBlank && at == 0 || looksLikeData(t.header, t.rows, allQuoted)) {
		return textfile.AtLine(t.header.Line, `this looks like data, and not a header: name the columns, as in header=["n", "value"], `+
			"or give header=False for tuples, or header=True if it is one")
	}
	for _, name := range t.header.Texts() {
		t.Names = append(t.Names, unmark(name))
	}
	sorted := slices.Sorted(slices.Values(t.Names))
	for i := 1; i < len(sorted); i++ {
		if sorted[i] == sorted[i-1] {
			return textfile.AtLine(t.header.Line, "two columns have the name %q", sorted[i])
		}
	}
	return t.header.Err
}

// looksLikeData reports whether the first row has a number, and has numbers where the next has.
func looksLikeData(first delimited.Row, below []delimited.Row, ignoreQuotes bool) bool {
	isNumber := func(f delimited.Field) bool { return isNumeral(f.Text) && (ignoreQuotes || !f.Quoted) }
	for j, field := range first.Fields[:first.Width()] {
		if len(below) > 0 && isNumber(field) != isNumeral(below[0].At(j).Text) {
			return false
		}
	}
	return slices.ContainsFunc(first.Fields, isNumber)
}

// dropNeedlessQuotes reports whether every field is quoted. If so, and unless Write would have
// quoted the header too, the quotes mean nothing, and it forgets them.
func (t *table) dropNeedlessQuotes() (allQuoted bool) {
	all := append(t.rows, t.header)
	isBare := func(f delimited.Field) bool { return f.Text != "" && !f.Quoted }
	if slices.ContainsFunc(all, func(r delimited.Row) bool { return slices.ContainsFunc(r.Fields, isBare) }) {
		return false
	}
	needless := t.header.Line == 0
	for j, name := range t.header.Fields {
		hasList := slices.ContainsFunc(t.rows, func(r delimited.Row) bool { return isCommaNumeral(r.At(j).Text) })
		needless = needless || !needsQuotes(name.Text, len(t.header.Fields)) && !hasList
	}
	for _, r := range all {
		for j := range r.Fields {
			r.Fields[j].Quoted = r.Fields[j].Quoted && !needless
		}
	}
	t.rows = slices.DeleteFunc(t.rows, func(r delimited.Row) bool { return r.Width() == 0 && r.Err == nil })
	return true
}
