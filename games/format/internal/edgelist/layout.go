package edgelist

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hypergame/games/format/internal/codec"
	"hypergame/internal/textfile"
)

// The layout is judged from the start of a file. Every later row must fit it.
const (
	sampleRows = 1000
	maxTitles  = 50 // rows above the header
)

const (
	separators  = "\t;, |"
	addHeader   = "put a header such as source,target or source,target,player above the moves, with a name for each column"
	giveColumns = `say where the source and the target are, as in columns=(0, 1), or columns=("from", "to") under a header`
)

// The names of the two ends of a move, as columnName leaves them. Where a
// header has several pairs, the first here counts.
var endNames = [][2]string{
	{"source", "target"}, {"from", "to"}, {"source", "destination"}, {"source", "dest"},
	{"src", "dst"}, {"src", "dest"}, {"src", "tgt"}, {"src", "target"}, {"srcn", "dstn"}, {"origin", "destination"},
	{"parent", "child"}, {"tail", "head"}, {"position", "option"}, {"position", "next"}, {"state", "next"},
	{"position", "successor"}, {"start", "end"}, {"u", "v"}, {"node1", "node2"}, {"v1", "v2"},
}

var (
	otherNames = []string{codec.PlayerKey, "weight", "key", "index", "id"}
	nameNoise  = regexp.MustCompile(`[^\pL\pN]+`)
	nameSuffix = regexp.MustCompile(`\B(node|vertex|position|pos|state)?(id)?$`)
)

// columnName reduces such names as "FromNodeId" and "next_position" to a word.
func columnName(field string) string {
	if len(field) > 40 {
		return ""
	}
	return nameSuffix.ReplaceAllString(nameNoise.ReplaceAllString(strings.ToLower(field), ""), "")
}

// A layout says how to read the rows of an edge list.
type layout struct {
	separator              splitter
	width                  int
	source, target, player int   // columns; player is -1 if there is none
	header                 row   // its line is 0 if there is none
	titles                 []row // above the header
}

// A sample is the first rows of a file, as one separator splits them.
type sample struct {
	columns   []any // as in Options
	separator splitter
	comments  []row // the last few above the first row
	rows      []row
}

func takeSample(text string, separator splitter, columns []any) sample {
	s := sample{separator: separator, columns: columns}
	for r := range separator.rows(text) {
		if len(s.rows) == sampleRows {
			break
		}
		r.fields = slices.Clone(r.fields)
		if !r.comment {
			s.rows = append(s.rows, r)
		} else if s.rows == nil {
			s.comments = append(s.comments[max(len(s.comments)-maxTitles, 0):], r)
		}
	}
	return s
}

// findLayout takes the earliest header that any separator shows, or else one in
// a comment, and failing that goes by what the columns hold.
func findLayout(text string, columns []any, preferred splitter) (layout, error) {
	var samples []sample
	var headed, commented []layout
	for _, separator := range []splitter(separators) {
		s := takeSample(text, separator, columns)
		if r, ok := s.matrixHeader(); ok && columns == nil {
			return layout{}, textfile.AtLine(r.line, "this looks like an adjacency matrix, and not a list of moves: "+
				"write it with nx.to_pandas_edgelist(G).to_csv(path), or give columns=(0, 1) if it is such a list")
		}
		samples = append(samples, s)
		for i, r := range s.rows[:min(len(s.rows), maxTitles)] {
			if l, ok := s.headed(r, s.rows[i+1:]); ok {
				l.titles = s.rows[:i]
				headed = append(headed, l)
			}
		}
		for _, r := range slices.Backward(s.comments) {
			if l, ok := s.headed(r, s.rows); ok {
				commented = append(commented, l)
			}
		}
	}
	// Our own comment outranks what follows, which may be a move from u to v.
	if len(commented) > 0 && (headed == nil || commented[0].header.line == 1 && strings.HasPrefix(text, "# source target")) {
		headed = commented[:1]
	}
	if headed == nil && hasNames(columns) {
		first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
		return layout{}, fmt.Errorf("no header has the columns %#v and %#v: the file starts with %.100q", columns[0], columns[1], first)
	} else if headed == nil {
		return guessLayout(samples, preferred)
	}
	l := slices.MinFunc(headed, func(a, b layout) int { return a.header.line - b.header.line })
	if columns != nil {
		err := l.choose(columns)
		return l, err
	}
	return l, l.checkHeader()
}

// hasNames reports whether an end of a move is given by name.
func hasNames(columns []any) bool {
	return slices.ContainsFunc(columns[:min(len(columns), 2)], func(column any) bool { _, ok := column.(string); return ok })
}

// place returns where a column of the options is under a header, or -1.
func (r row) place(column any) int {
	name, ok := column.(string)
	if !ok {
		return column.(int)
	} else if i := slices.Index(r.fields, name); i >= 0 {
		return i
	}
	return slices.IndexFunc(r.fields, func(field string) bool { return strings.EqualFold(field, name) })
}

// choose takes the columns of the options.
func (l *layout) choose(columns []any) error {
	places := []*int{&l.source, &l.target, &l.player}
	for i, column := range columns {
		at := l.header.place(column)
		*places[i] = at
		if at >= l.width {
			return fmt.Errorf("there is no column %d: the file has %d, counted from 0", at, l.width)
		} else if name, ok := column.(string); ok && slices.Contains(l.header.fields[at+1:], name) {
			return textfile.AtLine(l.header.line, "there are two columns named %q: give their places, as in columns=(0, 1)", name)
		}
	}
	if l.player == l.source || l.player == l.target {
		l.player = -1
	}
	return nil
}

// matrixHeader returns a row that names, after a corner, the rows below it, if
// those hold only numbers.
func (s sample) matrixHeader() (row, bool) {
	for i, header := range s.rows[:min(len(s.rows), maxTitles)] {
		below := s.rows[i+1:]
		n := header.width() - 1
		ok := !isNumber(header.field(0)) && n >= 2 && len(below) == min(n, sampleRows-i-1)
		for k := 0; ok && k < len(below); k++ {
			ok = isNumber(below[k].field(n)) && below[k].field(0) == header.field(k+1)
		}
		if ok {
			return header, true
		}
	}
	return row{}, false
}

// headed returns the layout that a row gives to those below, if it is a header.
func (s sample) headed(header row, below []row) (l layout, ok bool) {
	var names []string
	for _, field := range header.fields[:header.width()] {
		names = append(names, columnName(field))
	}
	l = layout{separator: s.separator, width: len(names), header: header, player: slices.Index(names, codec.PlayerKey)}
	pairs := endNames
	if len(names) > 2 && header.field(0) == "" { // pandas numbers the columns that have no name
		pairs = append(slices.Clip(pairs), [2]string{"0", "1"})
	}
	for _, pair := range pairs {
		l.source, l.target = slices.Index(names, pair[0]), slices.Index(names, pair[1])
		if ok = l.source >= 0 && l.target >= 0; ok {
			break
		}
	}
	named := hasNames(s.columns)
	if named {
		l.source, l.target = header.place(s.columns[0]), header.place(s.columns[1])
		ok = l.source >= 0 && l.target >= 0 && l.source != l.target
	}
	if !ok || header.dict() != "" || !named && slices.Contains([]string{"L", "R", "both"}, header.field(2)) { // a move from start to end
		return l, false
	}
	known := true
	for i, name := range names {
		if i != l.source && i != l.target {
			known = known && slices.Contains(otherNames, name)
			if l.player < 0 && holdsPlayers(below, i) {
				l.player = i
			}
		}
	}
	if s.separator == spaces && header.comment { // it may be prose, such as "from left to right"
		return l, known || widest(below).width() == l.width && l.source+l.target == 1
	}
	return l, known || widest(below).width() == l.width || s.separator != spaces && !header.comment
}

// checkHeader refuses a second column like one that counts, such as target2.
func (l layout) checkHeader() error {
	stem := func(i int) string { return strings.TrimRight(columnName(l.header.field(i)), "0123456789") }
	used := []int{l.source, l.target, l.player}
	for i, field := range l.header.fields {
		for _, column := range used {
			if column >= 0 && !slices.Contains(used, i) && columnName(field) != "" && stem(i) == stem(column) {
				return textfile.AtLine(l.header.line, "there are two columns like %.60q, but a row is one move: "+
					"give each move a row of its own, or %s", l.header.field(column), giveColumns)
			}
		}
	}
	return nil
}

func widest(rows []row) (w row) {
	for _, r := range rows {
		if r.width() > w.width() {
			w = r
		}
	}
	return w
}

// holdsPlayers goes by the majority, so that a slip is reported at its own line.
func holdsPlayers(rows []row, column int) bool {
	balance := 0
	for _, r := range rows {
		if codec.Players(r.field(column)) != nil {
			balance++
		} else if r.field(column) != "" {
			balance--
		}
	}
	return balance > 0
}
