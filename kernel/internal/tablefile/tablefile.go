// Package tablefile reads a table of text and numbers as people save it. What could
// be meant in two ways is an error, until an option settles it.
package tablefile

import (
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"hypergame/games/job"
	"hypergame/internal/textfile"
	"hypergame/kernel/internal/cell/object"
)

// Options say what a file leaves open. The zero value says nothing.
type Options struct {
	Separator rune
	Decimal   byte     // '.' or ','
	HasHeader bool     // even if it looks like data
	Names     []string // of the columns, for a file without a header
	Note      func(text string)
}

// A row is a record that is not blank.
type row struct {
	line   int
	fields []string
	width  int  // up to the last field that is not blank
	apart  bool // whether a blank line comes before it
}

// sample is the number of rows that decide the separator.
const sample = 200

// Read returns the names of the columns, and their values.
func Read(ctx context.Context, text string, o Options) (names []string, columns [][]object.Value, err error) {
	if hint, rest, _ := strings.Cut(text, "\n"); len(hint) == len("sep=;") && strings.HasPrefix(hint, "sep=") { // Excel's
		text = "\n" + rest
		o.Separator = cmp.Or(o.Separator, rune(hint[4]))
	}
	if o.Separator == 0 {
		o.Separator = guessSeparator(ctx, text)
	}
	rows, err := split(ctx, text, o.Separator, -1)
	if err != nil || len(rows) == 0 {
		return nil, nil, err
	}
	names = o.Names
	if names == nil {
		at := headerOf(rows)
		if names, err = o.header(rows[at:]); err != nil {
			return nil, nil, err
		}
		if at > 0 {
			o.Note(fmt.Sprintf("line %d is the header, and what is above it is left out", rows[at].line))
		}
		rows = rows[at+1:]
	}
	rows = slices.DeleteFunc(rows, func(r row) bool { return r.isComment() && len(r.fields) != len(names) })
	if i := slices.IndexFunc(rows, func(r row) bool { return r.width > len(names) }); i >= 0 {
		return nil, nil, textfile.AtLine(rows[i].line, "there are %d fields, but %d columns: put text that has a %q in quotes", rows[i].width, len(names), o.Separator)
	}
	if i := slices.IndexFunc(rows, func(r row) bool { return len(r.fields) < len(names) }); i >= 0 {
		o.Note(fmt.Sprintf("line %d is short of fields, and has None for them", rows[i].line))
	}
	if err := job.Reserve(ctx, len(rows)*len(names), 32); err != nil {
		return nil, nil, err
	}
	columns, err = o.convert(ctx, rows, len(names))
	return names, columns, err
}

func (r row) field(i int) string {
	if i < len(r.fields) {
		return r.fields[i]
	}
	return ""
}

func (r row) isComment() bool { return strings.HasPrefix(r.fields[0], "# ") }

// split returns at most limit rows, or all if that is negative.
func split(ctx context.Context, text string, separator rune, limit int) (rows []row, err error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.TrimLeadingSpace = separator != '\t'
	reader.LazyQuotes = true
	meter := job.Start(ctx, "reading", "rows")
	for end, apart := 0, false; len(rows) != limit; {
		fields, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return rows, err
		}
		raw := text[end:reader.InputOffset()]
		end += len(raw)
		r := row{fields: fields, apart: apart || raw[0] == '\n'}
		r.line, _ = reader.FieldPos(0)
		// A lazy reader lets an open quote swallow the lines that follow.
		if strings.Contains(strings.Trim(raw, "\n"), "\n") || end == len(text) && strings.HasSuffix(fields[len(fields)-1], "\n") {
			strict := csv.NewReader(strings.NewReader(raw))
			strict.Comma = separator
			strict.TrimLeadingSpace = reader.TrimLeadingSpace
			if _, err := strict.Read(); err != nil {
				return rows, textfile.AtLine(r.line, `a quote (") is not closed at the end of its field`)
			}
		}
		for i, field := range fields {
			if bare := strings.TrimPrefix(strings.TrimSpace(field), textfile.ByteOrderMark); bare != field && !strings.Contains(raw, `"`+strings.ReplaceAll(field, `"`, `""`)+`"`) {
				fields[i] = bare
			}
			if fields[i] != "" {
				r.width = i + 1
			}
		}
		apart = r.width == 0
		if !apart {
			if rows, err = job.Grow(ctx, rows, 1); err != nil {
				return nil, err
			}
			rows = append(rows, r)
		}
		if err := meter.Add(1); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

// headerOf returns the first row that is no title or comment. A title is narrower
// than what follows, and is one field or stands apart.
func headerOf(rows []row) int {
	rows = rows[:min(len(rows), sample)]
	widest := 0
	for _, r := range rows {
		if !r.isComment() {
			widest = max(widest, r.width)
		}
	}
	at := 0
	for i, r := range rows[:len(rows)-1] {
		if r.width >= widest && (!r.isComment() || r.width == widest && slices.ContainsFunc(rows[i+1].fields, isNumeral)) {
			break
		}
		if rows[i+1].apart || at == i && (r.width == 1 || r.isComment()) {
			at = i + 1
		}
	}
	return at
}

// guessSeparator returns the one that gives most rows the width of the header.
func guessSeparator(ctx context.Context, text string) rune {
	best, most := ',', 0
	for _, separator := range "\t;, " {
		rows, _ := split(ctx, text, separator, sample) // an error comes again, if this is the one
		if len(rows) == 0 {
			continue
		}
		rows = rows[headerOf(rows):]
		score := 0
		for _, r := range rows {
			if len(r.fields) == len(rows[0].fields) || r.width == rows[0].width {
				score++
			} else if !r.isComment() {
				score--
			}
		}
		// Spaces separate only if nothing else does, and numbers stand between them.
		if separator == ' ' && (most > 0 || score < len(rows) || !slices.ContainsFunc(rows[len(rows)-1].fields, isNumeral)) {
			continue
		}
		if rows[0].width > 1 && score > most {
			best, most = separator, score
		}
	}
	return best
}

// header returns the names in the first row.
func (o Options) header(rows []row) ([]string, error) {
	first := rows[0]
	names := slices.Clone(first.fields[:first.width])
	likeData := slices.ContainsFunc(names, isNumeral)
	for i, name := range names {
		likeData = likeData && (len(rows) == 1 || isNumeral(name) == isNumeral(rows[1].field(i)))
		names[i] = unmarked(name)
	}
	if likeData && !o.HasHeader {
		return nil, textfile.AtLine(first.line, `this looks like data: name the columns, as in header=["n", "value"], or if this line does, give header=True`)
	}
	seen := map[string]bool{}
	for _, name := range names {
		if seen[name] {
			return nil, textfile.AtLine(first.line, "two columns have the name %q", name)
		}
		seen[name] = true
	}
	return names, nil
}

// unmarked drops the apostrophe that keeps a spreadsheet from running a formula.
func unmarked(field string) string {
	if rest, ok := strings.CutPrefix(field, "'"); ok && strings.IndexAny(strings.TrimLeft(rest, " \n"), "=+-@\t") == 0 {
		return rest
	}
	return field
}
