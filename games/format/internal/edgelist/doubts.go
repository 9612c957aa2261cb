package edgelist

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hypergame/games/format/internal/label"
	"hypergame/games/graph"
	"hypergame/internal/delimited"
	"hypergame/internal/textfile"
)

// listSigns are what a list of options may be written with.
const listSigns = "[]{}(),;| "

// doubt refuses a row that may have been misread, and says how to settle the matter. If the
// user has settled it there is only a note.
func (e *reader) doubt(settled bool, r delimited.Row, what, cure string) error {
	if !settled {
		return textfile.AtLine(r.Line, "%.60q %s: %s", r.Text, what, cure)
	}
	e.Notef("line %d: %.60q %s", r.Line, r.Text, what)
	return nil
}

// checkFirstRow refuses a header that may be a move, and a first move that may be none.
func (e *reader) checkFirstRow(g *graph.Graph) error {
	const cure = "give header=True to pass over the row, or header=False if it is a move"
	if e.Header != nil || e.header.Comment || hasNames(e.Columns) {
		return nil
	}
	if e.header.Line > 0 {
		from, to := e.ends(e.header)
		if isString(from) && !e.hasPlainHeader() && (e.occurs(g, from) || e.occurs(g, to)) {
			return e.doubt(false, e.header, "may be a header or a move", cure)
		}
		return nil
	}
	first := e.first
	from, to := e.ends(first)
	count, _ := strconv.Atoi(from)
	// A title or a header has labels that occur nowhere else, or the only strings of the file.
	isolated := e.mentions[0] == 1 && e.mentions[1] <= 1
	newStrings := 0
	for i, end := range e.firstEnds {
		if isString(end) && e.mentions[i] == 1 {
			newStrings++
		}
	}
	switch {
	case e.rows < 2, hasDict(first), isPlayer(first.At(e.player).Text):
		return nil
	case first.Line == 1 && e.Separator != delimited.Spaces && slices.Equal(first.Texts(), []string{"0", "1", "2"}[:min(e.width, 3)]):
		return e.doubt(false, first, "may be a title, such as pandas gives to columns without names, or a move", cure)
	case e.rows > 2 && count >= g.Len()-1 && first.At(width(first)-1).Text == strconv.Itoa(e.rows-1):
		// If the row only adds a position that nothing leads to, as in the path 4 3, 3 2, …, a note will do.
		harmless := e.Separator != delimited.Spaces || e.rows == 3 || e.mentions[0] == 1 && e.mentions[1] > 1
		return e.doubt(harmless || e.Columns != nil, first, "is taken for a move, but may count the positions and moves", cure)
	case isolated && (newStrings > 0 || to == ""), newStrings > 0 && newStrings == e.strings:
		return e.doubt(e.Columns != nil, first, "may be a title, a header or a move, and is taken for a move", cure)
	}
	return nil
}

// checkLabels refuses a label that, seen among the rest, may not be meant as a position.
func (e *reader) checkLabels(g *graph.Graph) error {
	if e.hashLine > 0 {
		e.Notef("line %d: rows that start with # are taken for moves and not comments, as positions hold a #", e.hashLine)
	}
	items := strings.FieldsFunc(e.list.Text, func(r rune) bool { return strings.ContainsRune(listSigns, r) })
	switch {
	case e.skipped.Line > 0 && e.hasHash:
		return e.doubt(false, e.skipped, "may be a comment or a move, as other positions hold a #", fmt.Sprintf("start a comment with //, "+
			"or give columns=(%d, %d) if such rows are moves, and put the first in double quotes", e.source, e.target))
	case e.strings == 1 && e.rows > 2 && label.TotalName.MatchString(e.last.Text):
		return e.doubt(false, e.last, "seems to sum up the table", "remove the row, or write it in single quotes if it is a position")
	case !e.listSource && slices.ContainsFunc(items, func(item string) bool { return e.occurs(g, item) }):
		return e.doubt(e.Columns != nil || e.hasPlainHeader() && e.width <= 3, e.list, "is taken for one position, but looks like a list of options",
			fmt.Sprintf("give each move a row of its own, as pandas's explode does, or columns=(%d, %d) if it is a position", e.source, e.target))
	case e.skipped.Line > 0 && (e.rows == 0 || e.occurs(g, e.skipped.At(e.target).Text)):
		return e.doubt(true, e.skipped, "is taken for a comment: if it is a move, put quotes round the position", "")
	}
	return nil
}

// hasPlainHeader reports whether the header has the name source, which write never uses for a position.
func (e *reader) hasPlainHeader() bool {
	return strings.EqualFold(e.header.At(e.source).Text, "source")
}

// occurs reports whether a label is a position of g.
func (e *reader) occurs(g *graph.Graph, text string) bool {
	p, _ := label.Parse(text)
	_, err := g.Node(e.Ctx, p)
	return text != "" && err == nil
}

func isString(text string) bool {
	p, _ := label.Parse(text)
	return text != "" && p.Kind() == graph.StringKind
}
