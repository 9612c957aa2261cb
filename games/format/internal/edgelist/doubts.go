package edgelist

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hypergame/games/format/internal/codec"
	"hypergame/games/format/internal/label"
	"hypergame/games/graph"
	"hypergame/internal/textfile"
)

// doubt refuses what may have been misread, and says how to settle it. Once it
// is settled there is only a note.
func (e *reader) doubt(settled bool, r row, what, cure string) error {
	if !settled {
		return textfile.AtLine(r.line, "%.60q %s: %s", r.text, what, cure)
	}
	e.Notef("line %d: %.60q %s", r.line, r.text, what)
	return nil
}

// plainHeader reports whether the header has the names that are written here.
// Others may well be positions.
func (e *reader) plainHeader() bool { return columnName(e.header.field(e.source)) == "source" }

// checkRoles refuses a file in which a title or the header may be a move, or
// the first move may be none.
func (e *reader) checkRoles(g *graph.Graph) error {
	from, to := e.ends(e.header)
	named := hasNames(e.Columns)
	giveNames := func(r row) string {
		return fmt.Sprintf("give columns=(%.60q, %.60q) if line %d is the header", r.field(e.source), r.field(e.target), r.line)
	}
	for _, r := range e.titles {
		p, q := e.ends(r)
		recurs := e.mentions[p] > 0 || e.mentions[q] > 0 && p.Kind() == q.Kind() || p == from || q == from || q == to
		if r.field(e.source) != "" && r.field(e.target) != "" && r.width() <= e.width && (recurs || !e.plainHeader() && !named) {
			return e.doubt(named, r, "looks like a move, but is above the header", giveNames(e.header)+", or "+addHeader)
		}
	}
	if e.header.line > 0 {
		if !named && !e.header.comment && from.Kind() == graph.StringKind && !e.plainHeader() && e.mentions[from]+e.mentions[to] > 0 {
			return e.doubt(false, e.header, "may be a header or a move", giveNames(e.header)+", or "+addHeader)
		}
		return nil
	}
	from, to = e.ends(e.first)
	if n, ok := from.Int(); ok && from.Kind() == graph.IntKind && n > 0 && e.rows > 2 && e.first.field(e.first.width()-1) == strconv.Itoa(e.rows-1) {
		// Where it only adds a position that nothing leads to, as it would in the path 4 3, 3 2, ..., a note will do.
		matters := e.separator == spaces && e.rows > 3 && e.first.width() == 2 && (e.mentions[to] == 1 || e.mentions[from] > 1 && int(n) >= g.Len())
		if matters || int(n) >= g.Len()-1 {
			return e.doubt(!matters || e.Columns != nil, e.first, "is taken for a move, but may count the positions and moves",
				"start the line with # if it does, or give columns=(0, 1) if it is a move")
		}
	}
	if e.rows > 1 && e.firstIsDoubtful() {
		return e.doubt(e.Columns != nil, e.first, "may be a title, a header or a move, and is taken for a move",
			fmt.Sprintf("start a title with #, %s, or columns=(%d, %d) if it is a move", giveNames(e.first), e.source, e.target))
	}
	return nil
}

// checkLabels refuses a label that, seen among the rest, may not be a position.
func (e *reader) checkLabels(g *graph.Graph) error {
	isPosition := func(text string) bool {
		p, _ := label.Parse(text)
		_, err := g.Node(e.Ctx, p)
		return err == nil
	}
	if e.hashRow.line > 0 && e.hashed {
		e.Notef("line %d: rows such as %.60q are taken for moves and not comments, as positions hold a #", e.hashRow.line, e.hashRow.text)
	} else if e.hashRow.line > 0 && (e.rows == 0 || isPosition(e.hashRow.field(e.target))) {
		e.Notef("line %d: %.60q is taken for a comment: if it is a move, put quotes round the position", e.hashRow.line, e.hashRow.text)
	}
	items := strings.FieldsFunc(e.list.text, func(r rune) bool { return strings.ContainsRune(listSigns, r) })
	switch {
	case e.ints && e.typeset.line > 0:
		return e.doubt(false, e.typeset, "may be meant as an int", "write it in plain digits, or in single quotes if it is a name")
	case e.strings == 1 && e.rows > 2 && label.TotalName.MatchString(e.last.text):
		return e.doubt(false, e.last, "seems to sum up the table", "remove the row, or write it in single quotes if it is a position")
	case !e.listSource && slices.ContainsFunc(items, isPosition):
		return e.doubt(e.Columns != nil || e.plainHeader() && e.width <= 3, e.list, "is taken for one position, but looks like a list of options",
			fmt.Sprintf("give each move a row of its own, as pandas's explode does, or columns=(%d, %d) if it is a position", e.source, e.target))
	}
	return nil
}

// firstIsDoubtful reports whether the first row of a file without a header
// stands apart from the rest as a title or a header would.
func (e *reader) firstIsDoubtful() bool {
	from, to := e.ends(e.first)
	newStrings := 0
	for _, p := range []graph.Position{from, to} {
		if p.Kind() == graph.StringKind && e.mentions[p] == 1 {
			newStrings++
		}
	}
	apart := e.mentions[from] == 1 && e.mentions[to] <= 1
	switch {
	case e.first.dict() != "", codec.Players(e.first.field(e.player)) != nil:
		return false
	case e.first.field(e.target) == "":
		return e.mentions[from] == 1
	case newStrings > 0:
		return apart || newStrings == e.strings
	}
	return apart && e.separator != spaces && from == graph.Int(0) && to == graph.Int(1) // what pandas calls columns that have no name
}
