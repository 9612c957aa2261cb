// Package edgelist is tables of moves, one to a row. The first rows show the
// layout, the rest must fit it, and at the end the reader checks its doubts.
package edgelist

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hypergame/games/format/internal/codec"
	"hypergame/games/format/internal/label"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/internal/textfile"
)

func init() {
	for name, s := range map[string]splitter{"csv": ',', "tsv": '\t', "txt": spaces, "edgelist": spaces} {
		codec.Register(codec.Text(s.read, s.write), name)
	}
}

const noBreakSpace = "\u00a0"

// An item of a Python dict.
var dictItem = regexp.MustCompile(`'([^']*)': (?:np\.str_\()?'?([^',}]*)`)

// A reader reads the rows of a file. As it goes it gathers what may show, at
// the end, that a row was taken for the wrong thing.
type reader struct {
	layout
	*codec.Collector
	attributes []codec.Attribute

	first, last row                    // of data
	rows        int                    // of data
	mentions    map[graph.Position]int // of the labels in titles, the header and the first row
	strings     int                    // mentions of strings
	ints        bool                   // a label is an int
	typeset     row                    // the first label that may be meant as one
	hashed      bool                   // a position holds a '#', as boards often do
	hashRow     row                    // the first row that starts with '#' and would do as a move
	list        row                    // the first target that may be a list of options
	listSource  bool                   // a source looks like one too
}

// read takes any separator, but prefers its own if the options name the format.
func (s splitter) read(c *codec.Collector, text string) (*graph.Graph, error) {
	if c.Format == "" {
		s = 0
	}
	if strings.Contains(text, noBreakSpace) { // as in text copied from a page
		if err := job.Reserve(c.Ctx, len(text), 1); err != nil {
			return nil, err
		}
		text = strings.ReplaceAll(text, noBreakSpace, " ")
	}
	l, err := findLayout(text, c.Columns, s)
	if err != nil {
		return nil, err
	}
	e := reader{layout: l, Collector: c, mentions: map[graph.Position]int{}}
	e.Partizan = e.Partizan || l.player >= 0
	for _, r := range append(slices.Clip(l.titles), l.header) {
		e.watch(r)
	}
	e.hashed = e.findsHash(text)
	for r := range l.separator.rows(text) {
		if r.line > l.header.line && !r.comment {
			err = e.read(r)
		} else {
			err = e.readRemark(r)
		}
		if err != nil {
			return nil, err
		}
	}
	g, err := e.Graph()
	if err == nil {
		err = cmp.Or(e.checkRoles(g), e.checkLabels(g))
	}
	return g, err
}

// asMove returns a comment as a row of data, if it would do as one.
func (e *reader) asMove(comment row) (row, bool) {
	r := e.separator.asData(comment)
	return r, r.line > e.header.line && r.text[0] == '#' && r.err == nil && r.width() <= e.width &&
		r.field(e.source) != "" && r.field(e.target) != "" && (e.separator != spaces || r.width() == e.width && r.fields[0] != "#")
}

// findsHash looks for a '#' in a position, other than one that starts a line.
func (e *reader) findsHash(text string) bool {
	last := strings.Count(text[:strings.LastIndexByte(text, '#')+1], "\n") + 1
	for r := range e.separator.rows(text) {
		isMove := r.line > e.header.line
		if r.line > last || e.Ctx.Err() != nil {
			break
		} else if r.comment {
			r, isMove = e.asMove(r)
			r.fields[0] = ""
		}
		if isMove && strings.Contains(r.field(e.source)+r.field(e.target), "#") {
			return true
		}
	}
	return false
}

// readRemark reads a title, the header, or what looks like a comment.
func (e *reader) readRemark(remark row) error {
	r, isMove := e.asMove(remark)
	if isMove && e.hashRow.line == 0 {
		e.hashRow = r
	}
	switch {
	case isMove && e.hashed && (e.Columns != nil || len(r.field(e.source)) == len(r.field(e.target))):
		return e.read(r)
	case isMove && e.hashed:
		return textfile.AtLine(r.line, "%.60q may be a comment or a move, as other positions hold a #: "+
			"start a comment with //, or give columns=(%d, %d) if such rows are moves", r.text, e.source, e.target)
	case r.line != e.header.line && strings.Contains(strings.ToLower(r.text), "undirected"):
		return e.Unoriented(r.line, "the file says that the graph is undirected")
	}
	return e.Meter.Step(0)
}

// ends returns the source and the target of a row that need not be data. They
// are the empty string if blank.
func (e *reader) ends(r row) (from, to graph.Position) {
	from, _ = label.Parse(r.field(e.source))
	to, _ = label.Parse(r.field(e.target))
	return from, to
}

func (e *reader) watch(r row) {
	from, to := e.ends(r)
	e.mentions[from], e.mentions[to] = 0, 0
}

func (e *reader) read(r row) error {
	source, target := r.field(e.source), r.field(e.target)
	if e.separator == spaces && len(r.fields) == 1 {
		source, target = r.fields[0], ""
	}
	if err := e.checkShape(r, source, target); err != nil {
		return err
	}
	e.rows++
	if e.rows == 1 {
		e.first, e.first.fields = r, slices.Clone(r.fields)
		if e.header.line == 0 {
			e.watch(r)
		}
	}
	e.last = row{line: r.line, text: source}
	from, err := e.position(r, source)
	if err != nil {
		return err
	} else if target == "" {
		_, err = e.Position(from)
		return err
	}
	to, err := e.position(r, target)
	if err != nil {
		return err
	}
	e.listSource = e.listSource || mayBeList(source)
	if e.list.line == 0 && !e.listSource && mayBeList(target) {
		e.list = row{line: r.line, text: target}
	}
	e.attributes = e.attributes[:0]
	for i, field := range r.fields {
		if i != e.source && i != e.target && !isDict(field) {
			e.attributes = append(e.attributes, codec.Attribute{Key: e.key(i), Value: field})
		}
	}
	if dict := r.dict(); dict != "" && len(r.fields)-1 > max(e.source, e.target) {
		for _, item := range dictItem.FindAllStringSubmatch(dict, -1) {
			e.attributes = append(e.attributes, codec.Attribute{Key: item[1], Value: item[2]})
		}
	}
	return e.Move(r.line, from, to, e.attributes)
}

// key names a column beside the ends of a move. It is blank for an index or a weight.
func (e *reader) key(column int) string {
	switch {
	case column == e.player && e.Action == "":
		return e.Player
	case e.header.line == 0 && e.Columns != nil:
		return strconv.Itoa(column)
	}
	return e.header.field(column)
}

const listSigns = "[]{}(),;| "

func mayBeList(text string) bool { return strings.ContainsAny(text, listSigns) }

func (e *reader) checkShape(r row, source, target string) error {
	short := len(r.fields) <= max(e.source, e.target)
	if e.separator == spaces { // a position may stand alone, but no column can be blank
		alone := len(r.fields) == 1 && (!strings.ContainsAny(source, ",;") || strings.ContainsAny(source[:1], "('"))
		short = !alone && (short || len(r.fields) < e.width && e.source+e.target > 1)
	}
	switch {
	case r.err != nil:
		return textfile.AtLine(r.line, "%w", r.err)
	case short:
		return textfile.AtLine(r.line, "%.60q has too few columns, of %d separated by %q: for a position without moves leave the target blank, "+
			"and start a remark with #", r.text, e.width, e.separator)
	case r.width() > e.width && (e.Columns == nil || e.header.line > 0):
		return textfile.AtLine(r.line, "%.60q has %d columns, not %d: %s", r.text, r.width(), e.width, addHeader)
	case e.separator == spaces && e.header.line == 0 && len(r.fields) == 2 && target == "{}":
		return textfile.AtLine(r.line, "%.60q has attributes but no target, as in an adjacency list: write the file with nx.write_edgelist", r.text)
	case source == "":
		return textfile.AtLine(r.line, "the source is blank: fill it in, or start a remark with #")
	case e.header.line > 0 && source != "0" && source == e.header.field(e.source) && target == e.header.field(e.target):
		return textfile.AtLine(r.line, "the header comes again: remove it, or write '%s' if this is a move", source)
	}
	return nil
}

func (e *reader) position(r row, text string) (graph.Position, error) {
	p, err := label.Parse(text)
	if err != nil {
		return p, textfile.AtLine(r.line, "%w", err)
	}
	if _, watched := e.mentions[p]; watched {
		e.mentions[p]++
	}
	if p.Kind() == graph.IntKind && strings.HasSuffix(text, ".000") && label.TypesetInt.MatchString(text) {
		return p, textfile.AtLine(r.line, "%s may be in thousands: write it in plain digits", text)
	}
	e.ints = e.ints || p.Kind() == graph.IntKind
	if p.Kind() != graph.StringKind {
		return p, nil
	}
	if e.typeset.line == 0 && label.TypesetInt.MatchString(text) {
		e.typeset = row{line: r.line, text: text}
	}
	e.strings++
	switch {
	case slices.Contains(label.MissingValues, text):
		return p, textfile.AtLine(r.line, "%s may mean that there is no move: leave the field blank if so, or write '%[1]s' if it is a position", text)
	case strings.Contains(text, " # ") && text[0] != '\'' && text[0] != '(' && !strings.Contains(r.text, `"`+text+`"`):
		return p, textfile.AtLine(r.line, "%.60q may end in a remark: put that on a line of its own, or write the position in single quotes", text)
	}
	return p, nil
}
