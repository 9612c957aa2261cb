package convenience

import (
	"cmp"
	"context"
	"fmt"
	"html"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cpython"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/repl"
)

// How much of a table is displayed.
const (
	shownRows    = 100
	shownColumns = 40
	shownChars   = 80
)

// A table holds values, most of which become text only when it is saved.
type table struct {
	bind.Members
	header  []object.Value   // nil if there is none
	rows    [][]object.Value // a row may lack its last cells
	numeric []bool           // for each column, whether it holds only numbers and None
	shown   excerpt
}

func newTable(ctx context.Context, rows object.Value, header *[]object.Value) (*table, error) {
	rows, err := cpython.Convert(ctx, rows, cpython.Rows)
	if err != nil {
		return nil, fmt.Errorf("rows: %w", err)
	}
	t := new(table)
	t.Members = bind.Members{{Signature: "save(path)", Doc: "Writes the whole table as `.csv`, or as `.tex` to `\\input`.", Impl: t.save}}
	if header != nil {
		t.header = *header
	}
	if err := job.Reserve(ctx, max(object.KnownLen(rows), 0), 64); err != nil {
		return nil, err
	}
	err = bind.Each(ctx, rows, func(item object.Value) error {
		row, err := t.row(ctx, rows, item)
		for i, v := range row {
			if i == len(t.numeric) {
				t.numeric = append(t.numeric, true)
			}
			t.numeric[i] = t.numeric[i] && (isNumber(v) || v == object.None)
		}
		t.rows = append(t.rows, row)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("rows: %w", err)
	}
	if header != nil && len(t.header) < len(t.numeric) {
		return nil, fmt.Errorf("the header names %d columns, but a row has %d", len(t.header), len(t.numeric))
	}
	t.numeric = append(t.numeric, make([]bool, max(len(t.header)-len(t.numeric), 0))...)
	t.shown, err = t.excerpt(ctx) // now, so that tables within tables are not written by recursion
	return t, err
}

// Export implements [cpython.Exporter]. A table goes as a list of its rows, which are dicts if it has a header.
func (t *table) Export(ctx context.Context) (object.Value, error) {
	rows := make([]object.Value, len(t.rows))
	for i, cells := range t.rows {
		if t.header == nil {
			rows[i] = object.Tuple(cells)
			continue
		}
		byColumn := new(object.Dict)
		for j, cell := range cells {
			if err := object.From(ctx).Put(byColumn, t.header[j], cell); err != nil {
				return nil, err
			}
		}
		if byColumn.Len() < len(cells) {
			return nil, object.Errorf("ValueError", "a table cannot go to a library if two of its columns have the same name")
		}
		rows[i] = byColumn
	}
	return object.NewList(rows), nil
}

// row returns the cells for an item of rows: a key of a mapping, a dict by
// column, a sequence of cells, or one cell.
func (t *table) row(ctx context.Context, rows, item object.Value) ([]object.Value, error) {
	if core.IsMapping(rows) {
		value, err := object.From(ctx).Index(rows, item)
		return []object.Value{item, value}, err
	}
	if byColumn, ok := item.(*object.Dict); ok {
		return t.rowOfDict(ctx, byColumn)
	}
	if _, isText := object.AsString(item); !isText && bind.HasItems(item) {
		return bind.Collect(ctx, item)
	}
	return []object.Value{item}, nil
}

// rowOfDict takes the header from the first row, if none was given.
func (t *table) rowOfDict(ctx context.Context, byColumn *object.Dict) (row []object.Value, err error) {
	if len(t.rows) == 0 && t.header == nil {
		t.header = byColumn.Keys()
	}
	for _, name := range t.header {
		value, err := object.From(ctx).Get(byColumn, name)
		if err != nil {
			return nil, err
		}
		if value != nil {
			row = append(row, value)
		}
	}
	if len(row) != len(t.header) || len(row) != byColumn.Len() {
		return nil, fmt.Errorf("the keys of %s are not the columns %s", object.Brief(byColumn), object.Brief(object.Tuple(t.header)))
	}
	return row, nil
}

func isNumber(v object.Value) bool {
	_, ok := object.AsFloat(v)
	return ok
}

var tableType = object.NewType("table")

func (*table) Type() *object.Type { return tableType }

func (t *table) String() string { return t.shown.text() }

func (t *table) Display(context.Context) (*repl.Bundle, error) {
	text := t.shown.text()
	return &repl.Bundle{Data: map[string]string{"text/plain": text, "text/html": repl.HTML(t.shown.html(), text)}}, nil
}

// An excerpt is the text of the part of a table that is displayed.
type excerpt struct {
	lines     [][]string        // the header first, if there is one
	formulas  map[[2]int]string // by line and column, for the cells that are typeset on screen
	hasHeader bool
	right     []bool // for each column, whether it is aligned to the right
	note      string
}

// shownIndices returns 0..n-1, or if those are more than most, the first and last few with -1 between them.
func shownIndices(n, most int) []int {
	var indices []int
	for i := 0; i < n; i++ {
		if n > most && i == most/4 {
			indices = append(indices, -1)
			i = n - most/4
		}
		indices = append(indices, i)
	}
	return indices
}

func (t *table) excerpt(ctx context.Context) (e excerpt, err error) {
	e = excerpt{hasHeader: t.header != nil, formulas: map[[2]int]string{}}
	columns := shownIndices(len(t.numeric), shownColumns)
	for _, j := range columns {
		e.right = append(e.right, j >= 0 && t.numeric[j])
	}
	add := func(row []object.Value, isGap bool) {
		line := make([]string, len(columns))
		for k, j := range columns {
			if isGap || j < 0 {
				line[k] = "…"
			} else if j < len(row) {
				text, failure := shorten(ctx, row[j])
				line[k] = text
				err = cmp.Or(err, failure)
				if texer, ok := row[j].(object.Texer); ok && !strings.HasSuffix(line[k], "…") {
					e.formulas[[2]int{len(e.lines), k}] = texer.TeX()
				}
			}
		}
		e.lines = append(e.lines, line)
	}
	if e.hasHeader {
		add(t.header, false)
	}
	for _, i := range shownIndices(len(t.rows), shownRows) {
		add(t.rows[max(i, 0)], i < 0)
	}
	if len(t.rows) == 0 || len(t.rows) > shownRows || len(t.numeric) > shownColumns {
		e.note = fmt.Sprintf("%s rows × %s columns", job.Count(len(t.rows)), job.Count(len(t.numeric)))
	}
	return e, err
}

// shorten returns a cell's text for one line.
func shorten(ctx context.Context, v object.Value) (string, error) {
	text, err := core.Caption(ctx, v)
	if start := fmt.Sprintf("%.*s", shownChars, text); start != text {
		text = start + "…"
	}
	return strings.Map(blankControl, text), err
}

func blankControl(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}

// displayWidth returns how many columns of a terminal the text takes.
func displayWidth(text string) int {
	n := 0
	for _, r := range text {
		kind := width.LookupRune(r).Kind()
		switch {
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		case !unicode.Is(unicode.Mn, r):
			n++
		}
	}
	return n
}

func (e excerpt) text() string {
	widths := make([]int, len(e.right))
	rule := make([]string, len(e.right))
	for j := range widths {
		for _, line := range e.lines {
			widths[j] = max(widths[j], displayWidth(line[j]))
		}
		rule[j] = strings.Repeat("-", widths[j])
	}
	lines := e.lines
	if e.hasHeader {
		lines = slices.Insert(slices.Clone(lines), 1, rule)
	}
	var out []string
	for _, line := range lines {
		cells := make([]string, len(line))
		for j, text := range line {
			gap := strings.Repeat(" ", widths[j]-displayWidth(text))
			cells[j] = text + gap
			if e.right[j] {
				cells[j] = gap + text
			}
		}
		out = append(out, strings.TrimRight(strings.Join(cells, "  "), " "))
	}
	if e.note != "" {
		out = append(out, e.note)
	}
	return strings.Join(out, "\n")
}

func (e excerpt) html() string {
	var b strings.Builder
	// The classes keep MathJax, old and new, from reading dollar signs but in formulas.
	b.WriteString(`<table class="tex2jax_ignore mathjax_ignore">` + "\n")
	for i, line := range e.lines {
		opening, tag, closing := "<tr>", "td", "</tr>\n"
		if i == 0 && e.hasHeader {
			opening = "<thead><tr>"
			tag = "th"
			closing = "</tr></thead>\n"
		}
		b.WriteString(opening)
		for j, text := range line {
			align := "left"
			if e.right[j] {
				align = "right"
			} else if j > 0 && e.right[j-1] {
				align += ";padding-left:2em" // or it would run on from the number before it
			}
			text = html.EscapeString(text)
			if e.formulas[[2]int{i, j}] != "" {
				text = `<span class="tex2jax_process mathjax_process">` + html.EscapeString(e.formulas[[2]int{i, j}]) + "</span>"
			}
			fmt.Fprintf(&b, `<%s style="text-align:%s">%s</%[1]s>`, tag, align, text)
		}
		b.WriteString(closing)
	}
	b.WriteString("</table>")
	if e.note != "" {
		b.WriteString("\n<p>" + e.note + "</p>")
	}
	return b.String()
}

// Compare implements [object.Comparer].
func (t *table) Compare(_ context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	return core.Refuse(t, op, other, "compare the rows that it was made from")
}
