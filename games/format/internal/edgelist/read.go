// Package edgelist reads and writes tables of moves, one to a row.
//
// The first rows give the layout: the separator, the header, and the columns of the source, the
// target and the player. All other rows must fit it. Some misreadings show only in the whole
// graph, such as a title taken for a move, and doubts.go looks for those at the end.
package edgelist

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hypergame/games/format/internal/codec"
	"hypergame/games/format/internal/label"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/internal/delimited"
	"hypergame/internal/textfile"
)

// A separator is the one that an extension is written with.
type separator rune

func init() {
	for name, s := range map[string]separator{"csv": ',', "tsv": '\t', "txt": delimited.Spaces, "edgelist": delimited.Spaces} {
		codec.Register(codec.Text(s.read, s.write), name)
	}
}

// A reader hands the rows of a file to a collector.
type reader struct {
	layout
	*codec.Collector
	attributes []codec.Attribute // reused for each row
	from       graph.Position    // the last source

	// What may show, at the end, that a row was misread. A row has Line 0 until one is found.
	rows, strings int           // how many rows are data, and how many labels are strings
	first         delimited.Row // of data
	firstEnds     [2]string     // its labels
	mentions      [2]int        // how often each of those occurs
	last          delimited.Row // the last source, as the Text
	list          delimited.Row // the first target such as [1, 2], as the Text
	listSource    bool          // a source looks like a list too
	skipped       delimited.Row // the first comment that would do as a move
	hashLine      int           // of the first move that starts with #
	hasHash       bool          // a position holds a #
}

// read takes any separator, but prefers s if the user named the format.
func (s separator) read(c *codec.Collector, text string) (*graph.Graph, error) {
	if strings.Contains(text, "\u00a0") { // no-break spaces, as in text copied from a page
		if err := job.Reserve(c.Ctx, len(text), 1); err != nil {
			return nil, err
		}
		text = strings.ReplaceAll(text, "\u00a0", " ")
	}
	d := delimited.Dialect{Literal: literalSize}
	if strings.HasPrefix(text, "# source target") { // as write has it, so even a move from u to v is no header
		d.Separator = delimited.Spaces
		c.Header = new(false)
	}
	samples := delimited.Samples(c.Ctx, text, d)
	own := slices.IndexFunc(samples, func(sample delimited.Sample) bool { return sample.Separator == rune(s) })
	if c.Format != "" && own >= 0 && samples[own].Misfits == samples[0].Misfits {
		samples = samples[own : own+1]
	}
	l, err := findLayout(samples, c.Options)
	if err := cmp.Or(context.Cause(c.Ctx), err); err != nil {
		return nil, err
	}
	c.Partizan = c.Partizan || l.player >= 0
	e := reader{layout: l, Collector: c}
	for row, err := range l.Rows(c.Ctx, text) {
		if err == nil {
			err = e.readRow(row)
		}
		if err != nil {
			return nil, err
		}
	}
	g, err := c.Graph()
	if err != nil {
		return nil, err
	}
	return g, cmp.Or(e.checkFirstRow(g), e.checkLabels(g))
}

// NetworkX ends a row with a Python dict of the edge's attributes, and puts no quotes around it.
var dictItem = regexp.MustCompile(`'([^']*)': (?:np\.str_\()?'?([^',}]*)`)

func isDict(text string) bool {
	return text == "{}" || strings.HasPrefix(text, "{'") && strings.HasSuffix(text, "}")
}

func hasDict(r delimited.Row) bool {
	return len(r.Fields) > 2 && isDict(r.Fields[len(r.Fields)-1].Text)
}

// width counts the columns of a row, without a dict and the empty fields at its end.
func width(r delimited.Row) int {
	n := len(r.Fields)
	for n > 0 && (r.Fields[n-1].Text == "" || n > 2 && isDict(r.Fields[n-1].Text)) {
		n--
	}
	return n
}

// literalSize returns the length of the dict, the tuple or the string that starts the rest of a row, or 0.
func literalSize(rest string) int {
	if strings.HasPrefix(rest, "{'") && isDict(strings.TrimSpace(rest)) {
		return len(strings.TrimSpace(rest))
	}
	return label.Size(rest)
}

// ends returns the labels of the source and the target. Between spaces, a lone field is a source.
func (e *reader) ends(r delimited.Row) (source, target string) {
	if e.Separator == delimited.Spaces && len(r.Fields) == 1 {
		return r.Fields[0].Text, ""
	}
	return r.At(e.source).Text, r.At(e.target).Text
}

// readRow reads a move, a position alone, a title or a comment. A row that starts with # is a
// move if it fits the columns and other positions hold a #, as boards do.
func (e *reader) readRow(r delimited.Row) error {
	source, target := e.ends(r)
	isComment := r.Comment && !slices.Contains(label.SheetErrors, r.At(0).Text) ||
		strings.HasPrefix(r.Text, `"# `) && width(r) == 1 // a spreadsheet may quote one
	fits := source != "" && target != "" && width(r) <= e.width
	switch {
	case r.Line == e.header.Line:
		return nil
	case r.Line > e.header.Line && !isComment:
		return e.readMove(r, source, target)
	case r.Line > e.header.Line && fits && r.Text[0] == '#' && e.MayBeData(r, len(r.Fields)):
		e.hasHash = e.hasHash || strings.Contains(r.At(max(e.source, e.target)).Text, "#")
		if e.hasHash && (e.Columns != nil || len(source) == len(target)) {
			e.hashLine = cmp.Or(e.hashLine, r.Line)
			return e.readMove(r, source, target)
		}
		if e.skipped.Line == 0 {
			e.skipped = r.Clone()
		}
	case fits && !isComment && !hasNames(e.Columns):
		from, to := e.ends(e.header)
		return e.doubt(false, r, "looks like a move, but is above the header",
			fmt.Sprintf("give columns=(%.60q, %.60q) if line %d is the header, or header=False if there is none", from, to, e.header.Line))
	}
	return e.Remark(r.Line, r.Text)
}

func (e *reader) readMove(r delimited.Row, source, target string) error {
	if r.Err != nil || width(r) == 0 { // or it has only empty quotes
		return r.Err
	}
	if err := e.checkShape(r, source, target); err != nil {
		return err
	}
	if e.rows == 0 {
		e.first = r.Clone()
		e.firstEnds = [2]string{source, target}
	}
	e.rows++
	var err error
	if source != e.last.Text { // the moves of a position mostly come together
		if e.from, err = parse(r, e.source, source); err != nil {
			return err
		}
	}
	e.last.Line, e.last.Text = r.Line, source
	e.count(source, e.from)
	if target == "" {
		_, err = e.Position(e.from)
		return err
	}
	to, err := parse(r, e.target, target)
	if err != nil {
		return err
	}
	e.count(target, to)
	e.listSource = e.listSource || e.from.Kind() != graph.IntKind && strings.ContainsAny(source, listSigns)
	if e.list.Line == 0 && !e.listSource && to.Kind() != graph.IntKind && strings.ContainsAny(target, listSigns) {
		e.list = delimited.Row{Line: r.Line, Text: target}
	}
	e.attributes = e.attributes[:0]
	for i, field := range r.Fields {
		switch {
		case i == e.source, i == e.target:
		case isDict(field.Text):
			for _, item := range dictItem.FindAllStringSubmatch(field.Text, -1) {
				e.attributes = append(e.attributes, codec.Attribute{Key: item[1], Value: item[2]})
			}
		default:
			e.attributes = append(e.attributes, codec.Attribute{Key: e.key(i), Value: field.Text})
		}
	}
	return e.Move(r.Line, e.from, to, e.attributes)
}

// key names a column beside the ends of a move. It is blank for an index or a weight.
func (e *reader) key(column int) string {
	switch {
	case column == e.player && e.Action == "":
		return e.Player
	case e.header.Line == 0 && e.Columns != nil:
		return strconv.Itoa(column)
	}
	return e.header.At(column).Text
}

// checkShape refuses a row that does not fit the layout.
func (e *reader) checkShape(r delimited.Row, source, target string) error {
	hasHeader := e.header.Line > 0
	spaced := e.Separator == delimited.Spaces
	short := len(r.Fields) <= max(e.source, e.target)
	if spaced && len(r.Fields) == 1 { // a position alone, unless it is a row with another separator
		short = strings.ContainsAny(source, ",;") && label.Size(source) == 0
	} else if spaced && e.source+e.target > 1 { // it is not known which field is missing
		short = len(r.Fields) < e.width
	}
	hasOtherColumns := e.width > 3 || e.width == 3 && e.player < 0
	switch {
	case short:
		return textfile.AtLine(r.Line, "%.60q has too few columns, of %d separated by %q: for a position without moves leave the target blank, "+
			"and start a remark with #", r.Text, e.width, e.Separator)
	case width(r) > e.width, width(r) < e.width && hasOtherColumns && !hasHeader:
		return textfile.AtLine(r.Line, "%.60q has %d columns, not %d: %s, or %s", r.Text, width(r), e.width, giveAdjacency, addHeader)
	case spaced && !hasHeader && len(r.Fields) == 2 && isDict(target):
		return textfile.AtLine(r.Line, "%.60q has attributes but no target, as in a multiline adjacency list: write the file with nx.write_edgelist", r.Text)
	case source == "":
		return textfile.AtLine(r.Line, "the source is blank: fill it in, or start a remark with #")
	case hasHeader && source == e.header.At(e.source).Text && target == e.header.At(e.target).Text && !isNumber(source):
		return textfile.AtLine(r.Line, "the header comes again: remove it, or write '%s' if this is a move", source)
	}
	return nil
}

// parse returns the position with a label, which stands in a column of a row.
func parse(r delimited.Row, column int, text string) (graph.Position, error) {
	p, err := label.ParseCell(text)
	if err != nil {
		return p, textfile.AtLine(r.Line, "%w", err)
	}
	if p.Kind() == graph.StringKind && strings.Contains(text, " # ") && !r.At(column).Quoted && text[0] != '\'' {
		return p, textfile.AtLine(r.Line, "%.60q may end in a remark: put that on a line of its own, or write the position in single quotes", text)
	}
	return p, nil
}

// count records a mention of p, for the checks at the end.
func (e *reader) count(text string, p graph.Position) {
	for i, end := range e.firstEnds {
		if text == end {
			e.mentions[i]++
		}
	}
	if p.Kind() == graph.StringKind {
		e.strings++
		e.hasHash = e.hasHash || strings.Contains(text, "#")
	}
}
