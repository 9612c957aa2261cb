package delimited

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Separators are those that a text is tried with. Where two do as well, the earlier is likelier.
const Separators = "\t;,| "

// NoTable is the Misfits of a sample whose separator makes no columns.
const NoTable = math.MaxInt

// The most that a sample holds.
const (
	sampleRows   = 1000
	sampleFields = 100_000
)

// A Sample is the first rows of a text, as one dialect splits them.
type Sample struct {
	Dialect
	Rows, Comments []Row

	// Titles counts the rows above the table. A title is narrower than the table, and has
	// only one field or is set apart by a blank line.
	Titles int

	// Misfits counts the titles, and the rows that are unlike the first row of the table.
	Misfits int
}

// Samples returns a sample for each separator that a text may have, those with the fewest misfits
// first. There is only one if d has a separator, or if the text starts with a line such as "sep=;".
func Samples(ctx context.Context, text string, d Dialect) (samples []Sample) {
	separators := Separators
	if d.Separator != 0 {
		separators = string(d.Separator)
	} else if hint := separatorHint.FindStringSubmatch(text); hint != nil {
		separators = hint[1]
	}
	for _, d.Separator = range separators {
		var rows, comments []Row
		fields := 0
		for row := range d.Rows(ctx, text) { // an error will come again if this dialect is chosen
			if !row.Comment {
				rows = append(rows, row.Clone())
				fields += len(row.Fields)
			} else if len(comments) < sampleRows {
				comments = append(comments, row.Clone())
			}
			if len(rows) == sampleRows || fields > sampleFields {
				break
			}
		}
		s := d.Measure(rows)
		s.Comments = comments
		samples = append(samples, s)
	}
	slices.SortStableFunc(samples, func(a, b Sample) int { return cmp.Compare(a.Misfits, b.Misfits) })
	return samples
}

// Measure makes a sample of the first of some rows. If they have names that the header has no
// column for, it gives the header one, with the name "".
func (d Dialect) Measure(rows []Row) Sample {
	s := Sample{Dialect: d, Rows: rows[:min(len(rows), sampleRows)], Misfits: NoTable}
	if len(rows) == 0 {
		return s
	}
	byWidth := slices.SortedFunc(slices.Values(s.Rows), func(a, b Row) int { return a.Width() - b.Width() })
	tableWidth := byWidth[len(byWidth)*3/4].Width() // a few rows may be too long
	for i := 0; rows[i].Width() < tableWidth && !s.hasRowNames(i); i++ {
		if rows[i+1].Line > rows[i].Line+1 || s.Titles == i && rows[i].Width() <= 1 {
			s.Titles = i + 1
		}
	}
	body := s.Rows[s.Titles:]
	if s.hasRowNames(s.Titles) {
		body[0].Fields = slices.Insert(body[0].Fields, 0, Field{})
	}
	if len(body[0].Fields) < 2 || byWidth[len(byWidth)-1].Width() < 2 || s.isPadding() {
		return s
	}
	s.Misfits = s.Titles
	for _, r := range body {
		if r.suspect || len(r.Fields) != len(body[0].Fields) && r.Width() != body[0].Width() {
			s.Misfits++
		}
	}
	return s
}

// isPadding reports whether s is split at spaces that are mostly tabs, or padding as in "a, b".
func (s Sample) isPadding() bool {
	balance := 0
	for _, r := range s.Rows {
		first := r.At(0).Text
		if strings.Contains(r.Text, "\t") || len(r.Fields) > 1 && strings.TrimRight(first, ",;") != first {
			balance++
		} else if len(r.Fields) > 1 {
			balance--
		}
	}
	return s.Separator == Spaces && balance > 0
}

// hasRowNames reports whether the rows below Rows[header] each start with a name that has no
// column in the header, as R writes them: in quotes, or counting from 1. Before a comma the
// count could be half of a decimal, so there it needs quotes.
func (s Sample) hasRowNames(header int) bool {
	width := s.Rows[header].Width()
	for i, r := range s.Rows[header+1:] {
		name := r.At(0)
		counts := name.Text == strconv.Itoa(i+1) && (name.Quoted || s.Separator != ',')
		quoted := name.Quoted && s.Rows[header].At(0).Quoted && width > 1
		if r.Width() != width+1 || !counts && !quoted {
			return false
		}
	}
	// A row with a number is data, even if it is short.
	return header+1 < len(s.Rows) && !strings.ContainsAny(s.Rows[header].Text[:1], "0123456789")
}
