package edgelist

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"hypergame/games/format/internal/label"
	"hypergame/games/graph"
	"hypergame/internal/textfile"
)

// guessLayout takes the separator that splits the most rows, if only one of
// those that do makes sense of them.
func guessLayout(samples []sample, preferred splitter) (layout, error) {
	if len(samples[0].rows) == 0 {
		return layout{}, errors.New("the file has no moves, and no header")
	}
	most := 0
	for _, s := range samples {
		most = max(most, s.splitRows())
	}
	first := samples[0].rows[0]
	if most == 0 {
		return layout{}, textfile.AtLine(first.line, "%.60q is one column, but a move needs a source and a target, "+
			"with a comma, a semicolon, a tab or a space between them", first.text)
	}
	var found []layout
	var firstErr error
	for _, s := range samples {
		if s.splitRows() < most || s.separator == spaces && s.onlyPads(found) {
			continue
		}
		if l, err := s.guessColumns(); err == nil && s.separator == preferred {
			return l, nil
		} else if err == nil {
			found = append(found, l)
		} else if firstErr == nil {
			firstErr = err
		}
	}
	switch {
	case len(found) > 1:
		return layout{}, textfile.AtLine(first.line, "either %q or %q could separate the columns: "+
			`give format="csv" for commas, "tsv" for tabs or "txt" for spaces, or %s`, found[0].separator, found[1].separator, addHeader)
	case len(found) == 1:
		return found[0], nil
	case firstErr == nil:
		firstErr = textfile.AtLine(first.line, "cannot tell what separates the columns: %s", addHeader)
	}
	return layout{}, firstErr
}

func (s sample) splitRows() (n int) {
	for _, r := range s.rows {
		if len(r.fields) > 1 && r.err == nil {
			n++
		}
	}
	return n
}

// onlyPads reports whether the blanks at which s is split belong to another
// separator, as in "a, b".
func (s sample) onlyPads(others []layout) bool {
	return len(others) > 0 && others[0].separator == '\t' || !slices.ContainsFunc(s.rows, func(r row) bool {
		return len(r.fields) > 1 && !strings.ContainsAny(r.fields[0][max(len(r.fields[0])-1, 0):], ",;") &&
			!slices.Contains([]string{",", ";"}, r.fields[1])
	})
}

// guessColumns finds the source and the target beside a player, and an index or a weight.
func (s sample) guessColumns() (layout, error) {
	example := widest(s.rows)
	l := layout{separator: s.separator, width: max(example.width(), 2), player: -1}
	var columns []int
	for i := l.width - 1; i >= 0; i-- {
		if l.width > 2 && l.player < 0 && holdsPlayers(s.rows, i) {
			l.player = i
		} else {
			columns = append(columns, i)
		}
	}
	slices.Reverse(columns)
	switch {
	case s.columns != nil:
		err := l.choose(s.columns)
		first := s.rows[0]
		below := (sample{rows: s.rows[1:]})
		if len(below.rows) > 0 &&
			isString(first.field(l.source)) && isString(first.field(l.target)) && !below.some(l.source, isString) {
			l.header = s.rows[0] // words above numbers or tuples
		}
		return l, err
	case len(columns) == 2, len(columns) == 3 && s.isWeighted(columns):
		l.source, l.target = columns[0], columns[1]
	case len(columns) == 3 && s.isIndexed(columns):
		l.source, l.target = columns[1], columns[2]
	default:
		return l, textfile.AtLine(example.line, "cannot tell which of the %d columns of %.60q are the source and the target: %s",
			l.width, example.text, giveColumns)
	}
	return l, nil
}

func isString(text string) bool {
	p, _ := label.Parse(text)
	return p.Kind() == graph.StringKind
}

func isNumber(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil
}

// some reports whether a field of a column is not blank, and passes a test.
func (s sample) some(column int, test func(string) bool) bool {
	return slices.ContainsFunc(s.rows, func(r row) bool { return r.field(column) != "" && test(r.field(column)) })
}

// counts reports whether a column numbers the rows from 0 or 1.
func (s sample) counts(column int) bool {
	first, _ := strconv.Atoi(s.rows[0].field(column))
	for i, r := range s.rows {
		if first > 1 || r.field(column) != strconv.Itoa(first+i) {
			return false
		}
	}
	return true
}

// isWeighted reports whether the last of three columns holds numbers that
// cannot be positions. Three ints might as well be an index and a move, or a
// position and two options.
func (s sample) isWeighted(columns []int) bool {
	isFraction := func(text string) bool { x, _ := strconv.ParseFloat(text, 64); return x != math.Trunc(x) }
	pointed := !s.some(columns[2], func(text string) bool { return !strings.Contains(text, ".") })
	named := !s.some(columns[0], isNumber) && !s.some(columns[1], isNumber)
	return !s.some(columns[2], func(text string) bool { return !isNumber(text) }) &&
		(named || s.some(columns[2], isFraction) || pointed && (s.separator == spaces || !s.counts(columns[0])))
}

// isIndexed reports whether the first of three columns numbers the rows, and
// the others hold names, some of them the same.
func (s sample) isIndexed(columns []int) bool {
	return s.counts(columns[0]) && !s.some(columns[1], isNumber) && s.some(columns[1], func(source string) bool {
		return s.some(columns[2], func(target string) bool { return source == target })
	})
}
