package edgelist

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hypergame/games/format/internal/codec"
	"hypergame/internal/delimited"
	"hypergame/internal/textfile"
)

// What errors advise.
const (
	addHeader     = "put a header such as source,target or source,target,player above the moves, with a name for each column"
	giveColumns   = `say where the source and the target are, as in columns=(0, 1), or columns=("from", "to") under a header`
	giveAdjacency = `give format="adjlist" if a row lists a position and all its options`
)

// A layout says where the rows of an edge list have their moves.
type layout struct {
	delimited.Dialect
	header                 delimited.Row   // its Line is 0 if there is none
	named                  bool            // the header names the source and the target
	below                  []delimited.Row // the first rows of data
	width                  int
	source, target, player int // columns, or -1
}

// findLayout returns the layout of the best sample. Where two are as good, it takes the one
// that has a header, or else the one that has a layout at all.
func findLayout(samples []delimited.Sample, o codec.Options) (layout, error) {
	l, err := layoutOf(samples[0], o)
	if len(samples) == 1 || samples[1].Misfits > samples[0].Misfits || l.named {
		return l, err
	}
	rival, rivalErr := layoutOf(samples[1], o)
	if rivalErr != nil {
		return l, err
	}
	if rival.named || err != nil {
		return rival, nil //nolint:nilerr // the error was that of the wrong separator
	}
	return l, textfile.AtLine(samples[0].Rows[0].Line, "either %q or %q could separate the columns: "+
		`give format="csv" for commas, "tsv" for tabs or "txt" for spaces, or %s`, l.Separator, rival.Separator, addHeader)
}

func layoutOf(s delimited.Sample, o codec.Options) (l layout, err error) {
	l = findHeader(s, o)
	rows := s.Rows[s.Titles:]
	switch {
	case isMatrix(rows) && o.Columns == nil:
		return l, textfile.AtLine(rows[0].Line, "this looks like an adjacency matrix, and not a list of moves: "+
			"write it with nx.to_pandas_edgelist(G).to_csv(path), or give columns=(0, 1) if it is such a list")
	case l.named:
	case hasNames(o.Columns):
		return l, fmt.Errorf("no header has the columns %#v and %#v", o.Columns[0], o.Columns[1])
	case len(rows) == 0:
		return l, errors.New("the file has no moves, and no header")
	case s.Misfits == delimited.NoTable:
		return l, textfile.AtLine(rows[0].Line, "%.60q is one column, but a move needs a source and a target, "+
			"with a comma, a semicolon, a tab or a space between them", rows[0].Text)
	case o.Header != nil && *o.Header, o.Header == nil && o.Columns != nil && wordsAboveNumbers(rows):
		l = newLayout(s.Dialect, rows[0], rows[1:])
	default:
		l = newLayout(s.Dialect, delimited.Row{}, s.Rows)
	}
	switch {
	case o.Columns != nil:
		err = l.choose(o.Columns)
	case l.named:
		err = l.checkHeader()
	default:
		err = l.takeFirstTwo()
	}
	return l, err
}

// newLayout returns a layout that lacks the source and the target. The player's column has that
// name, or else is the last of three or more in which most fields are players.
func newLayout(d delimited.Dialect, header delimited.Row, below []delimited.Row) layout {
	l := layout{Dialect: d, header: header, below: below, width: max(width(header), 2), source: -1, target: -1, player: -1}
	if header.Line == 0 {
		l.width = max(width(widest(below)), 2)
	}
	if l.width == 2 {
		return l
	}
	l.player = slices.IndexFunc(header.Texts(), func(name string) bool { return codec.ColumnName(name) == codec.PlayerKey })
	for i := l.width - 1; i >= 0 && l.player < 0; i-- {
		if mostly(below, i, isPlayer) {
			l.player = i
		}
	}
	return l
}

// findHeader returns the layout under one of the first rows that names the source and the target.
// Failing that, a comment above the rows may name them.
func findHeader(s delimited.Sample, o codec.Options) layout {
	const maxTitles = 49
	for i, r := range s.Rows[:min(len(s.Rows), maxTitles+1)] {
		l := newLayout(s.Dialect, r, s.Rows[i+1:])
		if (o.Header == nil || *o.Header) && l.findEnds(o.Columns) {
			return l
		}
	}
	for _, r := range slices.Backward(s.Comments) {
		if r.Err != nil || len(s.Rows) > 0 && r.Line > s.Rows[0].Line {
			continue
		}
		r.Fields[0].Text = strings.TrimLeft(r.Fields[0].Text, "#%/ ")
		if r.Fields[0].Text == "" && s.Separator == delimited.Spaces {
			r.Fields = r.Fields[1:]
		}
		l := newLayout(s.Dialect, r, s.Rows)
		if l.findEnds(o.Columns) {
			return l
		}
	}
	return layout{}
}

// findEnds sets the source and the target by their names, and reports whether the header is one.
func (l *layout) findEnds(columns []any) bool {
	switch {
	case hasNames(columns):
		l.source, l.target = l.place(columns[0]), l.place(columns[1])
	case slices.Contains([]string{"L", "R", "both"}, l.header.At(2).Text), hasDict(l.header):
		return false // a move, as from start to end
	case l.header.At(0).Text == "" && l.header.At(1).Text == "0": // pandas's index, and columns without names
		l.source, l.target = 1, l.place("1")
	default:
		l.source, l.target = codec.FindEnds(l.header.Texts())
	}
	if l.player == l.source || l.player == l.target {
		l.player = -1
	}
	mayBeProse := l.header.Comment || l.Separator == delimited.Spaces // such as "moves from left to right"
	fits := !mayBeProse || l.source+l.target == 1 || width(widest(l.below)) == l.width
	l.named = l.source >= 0 && l.target >= 0 && l.source != l.target && fits
	return l.named
}

// hasNames reports whether the source or the target is given by name.
func hasNames(columns []any) bool {
	return slices.ContainsFunc(columns[:min(len(columns), 2)], func(column any) bool {
		_, isName := column.(string)
		return isName
	})
}

// place returns the index of a column that is given by name or by place, or -1.
func (l *layout) place(column any) int {
	name, isName := column.(string)
	if !isName {
		return column.(int)
	}
	if i := slices.Index(l.header.Texts(), name); i >= 0 {
		return i
	}
	return slices.IndexFunc(l.header.Texts(), func(other string) bool { return strings.EqualFold(other, name) })
}

// choose takes the columns that the user gave.
func (l *layout) choose(columns []any) error {
	for i, field := range []*int{&l.source, &l.target, &l.player}[:len(columns)] {
		*field = l.place(columns[i])
		if *field >= l.width {
			return fmt.Errorf("there is no column %d: the file has %d, counted from 0", *field, l.width)
		}
		if name, isName := columns[i].(string); isName && slices.Contains(l.header.Texts()[*field+1:], name) {
			return textfile.AtLine(l.header.Line, "there are two columns named %q: give their places, as in columns=(0, 1)", name)
		}
	}
	if l.player == l.source || l.player == l.target {
		l.player = -1
	}
	return nil
}

// takeFirstTwo takes the first two columns that are not the player's. A third must be a weight
// that cannot be a position: three ints might be an index and a move, or a position and two options.
func (l *layout) takeFirstTwo() error {
	columns := slices.DeleteFunc([]int{0, 1, 2, 3, 4}[:min(l.width, 5)], func(i int) bool { return i == l.player })
	l.source, l.target = columns[0], columns[1]
	hasNoPoint := func(text string) bool { return !strings.Contains(text, ".") }
	hasWeight := len(columns) == 3 && mostly(l.below, columns[2], isNumber) &&
		(mostly(l.below, l.source, isString) || !mostly(l.below, columns[2], hasNoPoint) && mostly(l.below, l.target, hasNoPoint))
	if len(columns) == 2 || hasWeight {
		return nil
	}
	r := widest(slices.Concat(l.below, []delimited.Row{l.header}))
	return textfile.AtLine(r.Line, "cannot tell which of the %d columns of %.60q are the source and the target: %s, or %s",
		l.width, r.Text, giveAdjacency, giveColumns)
}

// checkHeader refuses a second column like one that is used, such as target2.
func (l *layout) checkHeader() error {
	stem := func(i int) string { return strings.TrimRight(codec.ColumnName(l.header.At(i).Text), "0123456789") }
	used := []int{l.source, l.target, l.player}
	for i, name := range l.header.Texts() {
		for _, column := range used {
			if column >= 0 && !slices.Contains(used, i) && codec.ColumnName(name) != "" && stem(i) == stem(column) {
				return textfile.AtLine(l.header.Line, "there are two columns like %.60q, but a row is one move: "+
					"give each move a row of its own, or %s", l.header.At(column).Text, giveColumns)
			}
		}
	}
	return nil
}

// isMatrix reports whether rows are a square of numbers, whose first rows and columns have the same names.
func isMatrix(rows []delimited.Row) bool {
	return len(rows) > 2 && len(rows) == rows[0].Width() && !isNumber(rows[0].At(0).Text) && isNumber(rows[1].At(2).Text) &&
		rows[1].At(0) == rows[0].At(1) && rows[2].At(0) == rows[0].At(2)
}

// wordsAboveNumbers reports whether the first row has only strings, and no other row has any.
func wordsAboveNumbers(rows []delimited.Row) bool {
	hasString := func(r delimited.Row) bool { return isString(r.At(0).Text) || isString(r.At(1).Text) }
	return len(rows) > 1 && isString(rows[0].At(0).Text) && isString(rows[0].At(1).Text) && !slices.ContainsFunc(rows[1:], hasString)
}

// mostly reports whether most fields of a column that are not blank pass a test. So a slip is
// reported at its own line, and does not change the layout.
func mostly(rows []delimited.Row, column int, test func(string) bool) bool {
	balance := 0
	for _, r := range rows {
		if text := r.At(column).Text; text != "" && test(text) {
			balance++
		} else if text != "" {
			balance--
		}
	}
	return balance > 0
}

func widest(rows []delimited.Row) delimited.Row {
	return slices.MaxFunc(slices.Concat([]delimited.Row{{}}, rows), func(a, b delimited.Row) int { return width(a) - width(b) })
}

func isPlayer(text string) bool { return codec.Players(text) != nil }

func isNumber(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil
}
