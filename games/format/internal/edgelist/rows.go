package edgelist

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"hypergame/games/format/internal/label"
	"hypergame/internal/textfile"
)

// spaces is the separator that stands for any run of spaces and tabs.
const spaces = ' '

const maxColumns = 1000

var (
	errQuote   = errors.New(`a quote (") is not closed at the end of its field`)
	errColumns = fmt.Errorf("a row can have at most %d columns", maxColumns)
)

// A row is the fields of a line, or of more if a quoted field spans them.
type row struct {
	line    int
	text    string // its first line
	fields  []string
	comment bool  // then the fields are what follows the sign
	err     error // matters only if the row is data
}

func (r row) field(i int) string {
	if i < 0 || i >= len(r.fields) {
		return ""
	}
	return r.fields[i]
}

// width counts the fields up to the last that is neither blank nor NetworkX's
// dict of attributes.
func (r row) width() int {
	n := len(r.fields)
	for n > 0 && (r.fields[n-1] == "" || n > 2 && isDict(r.fields[n-1])) {
		n--
	}
	return n
}

// dict returns NetworkX's dict of attributes, if the row ends in one.
func (r row) dict() string {
	if last := len(r.fields) - 1; last >= 2 && isDict(r.fields[last]) {
		return r.fields[last]
	}
	return ""
}

func isDict(text string) bool {
	return text == "{}" || strings.HasPrefix(text, "{'") && strings.HasSuffix(text, "}")
}

// A splitter is the separator at which it splits rows. Unlike encoding/csv it
// keeps a bare tuple or dict in one field, as NetworkX writes them without quotes.
type splitter byte

func trim(text string) string {
	return strings.TrimPrefix(strings.TrimSpace(text), textfile.ByteOrderMark)
}

// rows yields the rows that are not blank. Each reuses the fields of the last.
func (s splitter) rows(text string) iter.Seq[row] {
	return func(yield func(row) bool) {
		var r row
		for line := 1; text != ""; line++ {
			first, after, _ := strings.Cut(text, "\n")
			r = row{line: line, text: trim(first), fields: r.fields[:0]}
			r.comment = isComment(r.text) || strings.HasPrefix(r.text, `"# `) && s.asData(r).width() == 1 // a spreadsheet may quote one
			if r.comment {
				s.split(&r, strings.TrimLeft(r.text, `"#%/`))
			} else {
				rest := s.split(&r, text)
				line += strings.Count(text[:len(text)-len(rest)], "\n")
				after = strings.TrimPrefix(rest, "\n")
			}
			text = after
			if (r.comment || r.width() > 0) && !yield(r) {
				return
			}
		}
	}
}

// asData splits the first line of a row as if it were no comment.
func (s splitter) asData(r row) row {
	r = row{line: r.line, text: r.text}
	s.split(&r, r.text)
	return r
}

var commentSigns = []string{"#", "% ", "%%", "// "}

func isComment(text string) bool {
	starts := func(prefix string) bool { return strings.HasPrefix(text, prefix) }
	return text == "%" || text == "//" || len(text) <= len("sep=;") && starts("sep=") || // Excel's hint
		slices.ContainsFunc(commentSigns, starts) && !slices.ContainsFunc(label.SheetErrors, starts)
}

// split reads a row from the start of text, and returns text from its end on.
func (s splitter) split(r *row, text string) string {
	line, _, _ := strings.Cut(text, "\n") // always a prefix of text
	skip := func(n int) {
		text = text[n:]
		if n <= len(line) {
			line = line[n:]
		} else {
			line, _, _ = strings.Cut(text, "\n")
		}
	}
	for {
		skip(s.padding(line))
		remark := len(r.fields) >= 2 && strings.HasPrefix(line, "#") && (len(line) == 1 || line[1] == ' ')
		if s == spaces && (line == "" || remark) {
			break
		}
		if len(r.fields) == maxColumns {
			r.err = errColumns
			break
		}
		field, size := s.cutField(r, line, text)
		r.fields = append(r.fields, field)
		skip(size)
		if line == "" {
			break
		}
		skip(1) // the separator
	}
	return text[len(line):]
}

// padding counts the blanks that start text and separate nothing by themselves.
func (s splitter) padding(text string) (n int) {
	for n < len(text) && (text[n] == ' ' || text[n] == '\t' && s != '\t') {
		n++
	}
	return n
}

// end returns where the separator or the line's end is, if a field can stop at n.
func (s splitter) end(text string, n int) (int, bool) {
	end := n + s.padding(text[n:])
	if s == spaces && end > n {
		return n, true
	}
	return end, end == len(text) || text[end] == '\n' || text[end] == byte(s)
}

// cutField returns the field that starts text, and its size there.
func (s splitter) cutField(r *row, line, text string) (field string, size int) {
	switch {
	case line == "":
		return "", 0
	case line[0] == '"':
		if n := quotedSize(text); n > 0 {
			if end, ok := s.end(text, n); ok {
				return strings.ReplaceAll(text[1:n-1], `""`, `"`), end
			}
		}
		r.err = errQuote
	case line[0] == '(' || line[0] == '\'':
		if n := label.Size(line); n > 0 {
			if end, ok := s.end(line, n); ok {
				return trim(line[:end]), end
			}
		}
	case len(r.fields) >= 2 && isDict(trim(line)):
		return trim(line), len(line)
	}
	for size < len(line) && line[size] != byte(s) && (s != spaces || line[size] != '\t') {
		size++
	}
	return trim(line[:size]), size
}

// quotedSize returns the size of the quoted field that starts text, or 0.
func quotedSize(text string) int {
	for at := 1; ; at++ {
		n := strings.IndexByte(text[at:], '"')
		if n < 0 {
			return 0
		}
		at += n + 1
		if at == len(text) || text[at] != '"' {
			return at
		}
	}
}
