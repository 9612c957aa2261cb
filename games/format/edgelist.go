package format

import (
	"bufio"
	"bytes"
	"context"
	"regexp"
	"slices"
	"strings"

	"hypergame/games/graph"
	"hypergame/games/job"
)

const noBreakSpace = "\u00a0"

var (
	// An item of a Python dict.
	dictItem = regexp.MustCompile(`'([^']*)': (?:np\.str_\()?'?([^',}]*)`)

	totalName = regexp.MustCompile(`(?i)^((grand |sub)?totals?|sum|count)\b`)
)

// An edgeList reads the rows of a file. As it goes it gathers what may show, at
// the end, that a row was taken for the wrong thing.
type edgeList struct {
	layout
	*collector
	attributes []attribute

	first, last row                    // of data
	rows        int                    // of data
	mentions    map[graph.Position]int // of the labels in titles, the header and the first row
	strings     int                    // mentions of strings
	ints        bool                   // a label is an int
	typeset     row                    // the first label that may be meant as one
	hashed      bool                   // a label holds a '#'
	disabled    row                    // the first comment that would do as a move
}

func readEdgeList(ctx context.Context, text string) (*graph.Graph, error) {
	if strings.Contains(text, noBreakSpace) { // as in text copied from a page
		if err := job.Reserve(ctx, len(text), 1); err != nil {
			return nil, err
		}
		text = strings.ReplaceAll(text, noBreakSpace, " ")
	}
	l, err := findLayout(text)
	if err != nil {
		return nil, err
	}
	e := edgeList{layout: l, collector: newCollector(ctx), mentions: map[graph.Position]int{}}
	e.partizan = l.player >= 0
	for _, r := range append(slices.Clip(l.titles), l.header) {
		e.watch(r)
	}
	scanner := rowScanner{rest: text, separator: l.separator}
	for r, ok := scanner.next(); ok; r, ok = scanner.next() {
		switch {
		case r.line <= l.header.line:
		case !r.comment:
			err = e.read(r)
		case e.disabled.line == 0 && r.width() == l.width && !strings.HasPrefix(r.text[1:], " "):
			e.disabled = r
		}
		if err != nil {
			return nil, err
		}
	}
	if err := e.checkRoles(); err != nil {
		return nil, err
	}
	return e.graph()
}

// ends returns the source and the target of a row that need not be data. They
// are the empty string if blank.
func (e *edgeList) ends(r row) (from, to graph.Position) {
	from, _ = parseLabel(r.field(e.source))
	to, _ = parseLabel(r.field(e.target))
	return from, to
}

func (e *edgeList) watch(r row) {
	from, to := e.ends(r)
	e.mentions[from], e.mentions[to] = 0, 0
}

func (e *edgeList) read(r row) error {
	source, target := r.field(e.source), r.field(e.target)
	if e.separator == spaces && len(r.fields) == 1 {
		source, target = r.fields[0], ""
	}
	if err := e.checkShape(r, source, target); err != nil {
		return err
	}
	if e.rows++; e.rows == 1 {
		e.first, e.first.fields = r, slices.Clone(r.fields)
		if e.header.line == 0 {
			e.watch(r)
		}
	}
	e.last = row{line: r.line, text: source}
	from, err := e.label(r, source)
	if err != nil {
		return err
	} else if target == "" {
		return e.position(from)
	}
	to, err := e.label(r, target)
	if err != nil {
		return err
	}
	e.attributes = e.attributes[:0]
	if player := r.field(e.player); !isDict(player) {
		e.attributes = append(e.attributes, attribute{playerKey, player})
	}
	if dict := r.dict(); dict != "" && len(r.fields)-1 > max(e.source, e.target) {
		for _, item := range dictItem.FindAllStringSubmatch(dict, -1) {
			e.attributes = append(e.attributes, attribute{item[1], item[2]})
		}
	}
	return e.move(r.line, from, to, e.attributes)
}

func (e *edgeList) checkShape(r row, source, target string) error {
	short := len(r.fields) <= max(e.source, e.target)
	if e.separator == spaces { // a position may stand alone, but no column can be blank
		alone := len(r.fields) == 1 && (!strings.ContainsAny(source, ",;") || strings.ContainsAny(source[:1], "('"))
		short = !alone && (short || len(r.fields) < e.width && e.source+e.target > 1)
	}
	switch {
	case r.err != nil:
		return atLine(r.line, "%w", r.err)
	case short:
		return atLine(r.line, "%.60q has too few columns, of %d separated by %q: for a position without moves leave the target blank, "+
			"and start a remark with #", r.text, e.width, e.separator)
	case r.width() > e.width:
		return atLine(r.line, "%.60q has %d columns, not %d: %s", r.text, r.width(), e.width, addHeader)
	case e.separator == spaces && e.header.line == 0 && len(r.fields) == 2 && target == "{}":
		return atLine(r.line, "%.60q has attributes but no target, as in an adjacency list: write the file with nx.write_edgelist", r.text)
	case source == "":
		return atLine(r.line, "the source is blank: fill it in, or start a remark with #")
	case e.header.line > 0 && source != "0" && source == e.header.field(e.source) && target == e.header.field(e.target):
		return atLine(r.line, "the header comes again: remove it, or write '%s' if this is a move", source)
	}
	return nil
}

func (e *edgeList) label(r row, text string) (graph.Position, error) {
	p, err := parseLabel(text)
	if err != nil {
		return p, atLine(r.line, "%w", err)
	}
	if _, watched := e.mentions[p]; watched {
		e.mentions[p]++
	}
	if p.Kind() == graph.IntKind && strings.HasSuffix(text, ".000") && typesetInt.MatchString(text) {
		return p, atLine(r.line, "%s may be in thousands: write it in plain digits", text)
	}
	if e.ints = e.ints || p.Kind() == graph.IntKind; p.Kind() != graph.StringKind {
		return p, nil
	}
	if e.typeset.line == 0 && typesetInt.MatchString(text) {
		e.typeset = row{line: r.line, text: text}
	}
	e.strings++
	e.hashed = e.hashed || strings.Contains(text, "#")
	switch {
	case slices.Contains(missingValues, text):
		return p, atLine(r.line, "%s may mean that there is no move: leave the field blank if so, or write '%[1]s' if it is a position", text)
	case strings.Contains(text, " # ") && text[0] != '\'' && text[0] != '(':
		return p, atLine(r.line, "%.60q may end in a remark: put that on a line of its own, or write the position in single quotes", text)
	}
	return p, nil
}

// checkRoles refuses a file in which a title, the header or a comment may be a
// move, or the first or last move may be none.
func (e *edgeList) checkRoles() error {
	from, to := e.ends(e.header)
	plain := columnName(e.header.field(e.source)) == "source" // other names may well be positions
	for _, r := range e.titles {
		p, q := e.ends(r)
		recurs := e.mentions[p] > 0 || e.mentions[q] > 0 && p.Kind() == q.Kind() || p == from || q == from || q == to
		if r.field(e.source) != "" && r.field(e.target) != "" && r.width() <= e.width && (recurs || !plain) {
			return atLine(r.line, "%.60q looks like a move, but line %d looks like the header: %s", r.text, e.header.line, addHeader)
		}
	}
	switch {
	case e.header.line == 0 && e.rows > 1 && e.firstIsDoubtful():
		return atLine(e.first.line, "%.60q may be a title, a header or a move: %s", e.first.text, addHeader)
	case e.header.line > 0 && !e.header.comment && from.Kind() == graph.StringKind && !plain && e.mentions[from]+e.mentions[to] > 0:
		return atLine(e.header.line, "%.60q may be a header or a move: %s", e.header.text, addHeader)
	case e.hashed && e.disabled.line > 0:
		return atLine(e.disabled.line, "%.60q may be a comment or a move, as other positions hold a #: "+
			"put a space after the # of a comment, and quotes round a position", e.disabled.text)
	case e.ints && e.typeset.line > 0:
		return atLine(e.typeset.line, "%.60q may be meant as an int: write it in plain digits, or in single quotes if it is a name", e.typeset.text)
	case e.strings == 1 && e.rows > 2 && totalName.MatchString(e.last.text):
		return atLine(e.last.line, "%.60q seems to sum up the table: remove the row, or write '%.60[1]s' if it is a position", e.last.text)
	}
	return nil
}

// firstIsDoubtful reports whether the first row of a file without a header
// stands apart from the rest as a title or a header would.
func (e *edgeList) firstIsDoubtful() bool {
	from, to := e.ends(e.first)
	newStrings := 0
	for _, p := range []graph.Position{from, to} {
		if p.Kind() == graph.StringKind && e.mentions[p] == 1 {
			newStrings++
		}
	}
	apart := e.mentions[from] == 1 && e.mentions[to] <= 1
	switch {
	case e.first.dict() != "", playersOf(e.first.field(e.player)) != nil:
		return false
	case e.first.field(e.target) == "":
		return e.mentions[from] == 1
	case newStrings > 0:
		return apart || newStrings == e.strings
	case e.separator == spaces: // the numbers of positions and of moves
		n, ok := from.Int()
		return ok && n > 0 && e.rows > 3 && to == graph.Int(int64(e.rows-1)) && e.mentions[to] == 1
	}
	return apart && from == graph.Int(0) && to == graph.Int(1) // what pandas calls columns that have no name
}

// edgeListWriter writes a table for pandas, or with spaces an edge list for
// NetworkX, which takes no header and no quotes.
func edgeListWriter(separator byte) writer {
	return func(ctx context.Context, w *bufio.Writer, g *graph.Graph) error {
		header, speller, playerColumn := []string{"source", "target"}, newSpeller(", ", ""), [2]string{"L", "R"}
		if !g.Impartial() {
			header = append(header, playerKey)
		}
		if separator == spaces {
			speller, playerColumn = newSpeller(",", " ,;"), [2]string{"{'player': 'L'}", "{'player': 'R'}"}
			header[0] = "# " + header[0]
		}
		_, _ = w.WriteString(strings.Join(header, string(separator)) + "\n")
		field := func(b []byte, v graph.Node) (_ []byte, err error) {
			start := len(b)
			if b, err = speller.label(b, g.Position(v)); separator != spaces && bytes.ContainsAny(b[start:], ",;") {
				b = append(slices.Insert(b, start, '"'), '"') // a label has no quote to double
			}
			return b, err
		}
		return byFirstMention(ctx, g, func(e entry) error {
			b, err := field(w.AvailableBuffer(), e.from)
			if err != nil {
				return err
			}
			if e.to != graph.NoNode {
				if b, err = field(append(b, separator), e.to); err != nil {
					return err
				}
				if !g.Impartial() {
					b = append(append(b, separator), playerColumn[e.player]...)
				}
			} else if separator != spaces {
				b = append(b, bytes.Repeat([]byte{separator}, len(header)-1)...)
			}
			_, err = w.Write(append(b, '\n'))
			return err
		})
	}
}
