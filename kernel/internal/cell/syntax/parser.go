package syntax

import (
	"fmt"
	"slices"
	"strings"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/object"
)

// maxDepth bounds the height of a tree, as all that reads one recurses.
const maxDepth = 5000

// Parse returns a cell as a function without parameters whose variables are
// global, or an [*Error]. If the cell ends in an expression without a semicolon,
// the function returns that.
func Parse(text string) (cell *Func, err error) {
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *Error:
			cell, err = nil, failure
		default:
			panic(failure)
		}
	}()
	p := &parser{text: text, tokens: append(Code(text), Token{Kind: Newline, Offset: len(text)})}
	cell = &Func{Body: p.block(0)}
	resolve(cell)
	if n := len(cell.Body); n > 0 && !p.semicolon && isExpression(cell.Body[n-1]) {
		cell.Body[n-1] = &Return{cell.Body[n-1].At(), cell.Body[n-1]}
	}
	return cell, nil
}

func isExpression(n Node) bool {
	switch n.(type) {
	case *Assign, *Update, *Delete, *If, *Loop, *Branch, *Return, *Raise, *Try, *Declare:
		return false
	}
	return true
}

// A parser descends recursively, and panics with the first [*Error].
type parser struct {
	text   string
	tokens []Token // those left; the last is an empty Newline, which stays
	end    Pos     // of the last token taken, other than a Newline
	depth  int
	enclosure
	semicolon bool // whether the last line ended in one

	annotationsAreText bool           // by from __future__ import annotations
	classes            map[string]Pos // for lastClassNamed
}

func fail(at Pos, format string, args ...any) {
	panic(&Error{at, fmt.Sprintf(format, args...)})
}

func deeper(depth *int, at Pos) {
	*depth++
	if *depth > maxDepth {
		fail(at, "this is nested or chained more than %s deep: use a list and a loop, or sum", job.Count(maxDepth))
	}
}

func (p *parser) pos() Pos { return Pos(p.tokens[0].Offset) }

func (p *parser) peek(i int) string { return p.tokens[min(i, len(p.tokens)-1)].Text }

func (p *parser) at(words ...string) bool { return slices.Contains(words, p.tokens[0].Text) }

func (p *parser) atLineEnd() bool { return p.tokens[0].Kind == Newline }

func (p *parser) next() Token {
	t := p.tokens[0]
	if len(p.tokens) > 1 {
		p.tokens = p.tokens[1:]
	}
	if t.Kind != Newline {
		p.end = Pos(t.End())
	}
	return t
}

func (p *parser) accept(word string) bool {
	found := p.at(word)
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(word string) {
	if !p.accept(word) {
		p.unexpected("'" + word + "'")
	}
}

// advice is for the words that can stand nowhere.
var advice = map[string]string{
	"async": "there is no async: write a plain def",
	"await": "there is no await: call the function",
	"&&":    "write a and b",
	"||":    "write a or b",
	"!":     "write not x",
}

// Reserved reports whether a cell cannot use a word as a variable.
func Reserved(word string) bool {
	return slices.Contains(Keywords, word) || advice[word] != "" || constants[word] != nil
}

var constants = map[string]object.Value{"None": object.None, "True": object.True, "False": object.False}

func (p *parser) unexpected(want string) {
	switch t := p.tokens[0]; {
	case advice[t.Text] != "":
		fail(p.pos(), "%s", advice[t.Text])
	case t.Kind == OpenString:
		fail(p.pos(), "this string is never closed")
	case t.Text == "=" && want == "':'":
		fail(p.pos(), "= assigns: write a == b to compare")
	case t.Text == "":
		fail(p.pos(), "got the end of the cell, want %s", want)
	case t.Kind == Newline:
		fail(p.pos(), "got the end of the line, want %s", want)
	default:
		fail(p.pos(), "got %.40q, want %s", t.Text, want)
	}
}

func (p *parser) name() *Ident {
	if p.tokens[0].Kind != Name || Reserved(p.peek(0)) {
		p.unexpected("a name")
	}
	return &Ident{Pos: p.pos(), Name: object.Mangle(p.className, p.next().Text)}
}

// list calls item for each of a list that may end in a comma, up to a closing word.
func (p *parser) list(closing string, item func()) {
	for !p.at(closing) {
		item()
		if !p.accept(",") {
			break
		}
	}
	p.expect(closing)
}

func none(at Pos) Node { return &Const{at, object.None} }

// indent skips empty lines and returns the column of the next, or -1 at the end.
func (p *parser) indent() int {
	for p.atLineEnd() {
		if p.next().Text == "" {
			return -1
		}
	}
	before := p.text[:p.pos()]
	column := 0
	for _, c := range before[strings.LastIndexByte(before, '\n')+1:] {
		column++
		if c == '\t' {
			column += -column & 7
		}
	}
	return column
}
