package lts

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The limits of a formula. Its size counts the operators once regular expressions
// are written out, and so bounds the work of a step.
const (
	maxNesting     = 20_000
	maxSize        = 1_000_000
	maxFixedPoints = 1000
)

// A term is a formula as it is written: of states, of actions, or a regular one.
type term struct {
	op          string // the operator as it is spelt, "<" and "[" for the modalities, or one of those below
	at          int    // its offset in the text
	name        string // of an action or a variable
	left, right *term  // a modality has its regular formula on the left; other prefixes have nothing there
}

const (
	named = "name"
	plus  = "R+"
)

// A SyntaxError says where a formula is malformed. Its text shows the place with a caret.
type SyntaxError struct {
	Text    string
	Offset  int // in bytes
	Message string
}

func (e *SyntaxError) Error() string {
	const context = 50 // characters on either side
	start := strings.LastIndexByte(e.Text[:e.Offset], '\n') + 1
	rest, _, _ := strings.Cut(e.Text[e.Offset:], "\n")
	before, after := []rune(e.Text[start:e.Offset]), []rune(rest)
	place := fmt.Sprintf("column %d", len(before)+1)
	if strings.Contains(strings.TrimRight(e.Text, "\n"), "\n") {
		place = fmt.Sprintf("line %d, %s", 1+strings.Count(e.Text[:start], "\n"), place)
	}
	before = before[max(len(before)-context, 0):]
	after = after[:min(len(after), context)]
	line := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, string(before)+string(after))
	return fmt.Sprintf("%s: %s\n    %s\n    %*s", place, e.Message, line, len(before)+1, "^")
}

// A parser reads text by recursive descent. Its failures are panics of a
// *SyntaxError, which [Parse] recovers.
type parser struct {
	text      string
	at, depth int
}

func (p *parser) failAt(at int, format string, args ...any) {
	panic(&SyntaxError{p.text, at, fmt.Sprintf(format, args...)})
}

func (p *parser) expected(what string) {
	found := "the end"
	if r, size := utf8.DecodeRuneInString(p.rest()); size > 0 {
		found = strconv.QuoteRune(r)
	}
	p.failAt(p.at, "expected %s, found %s", what, found)
}

// rest skips spaces and comments, and returns what is left.
func (p *parser) rest() string {
	for {
		rest := strings.TrimLeftFunc(p.text[p.at:], unicode.IsSpace)
		p.at = len(p.text) - len(rest)
		if !strings.HasPrefix(rest, "%") {
			return rest
		}
		end := strings.IndexAny(rest, "\r\n")
		if end < 0 {
			end = len(rest)
		}
		p.at += end
	}
}

// accept reads a sign if it comes next, and returns a term for it.
func (p *parser) accept(sign string) *term {
	if !strings.HasPrefix(p.rest(), sign) {
		return nil
	}
	p.at += len(sign)
	return &term{op: sign, at: p.at - len(sign)}
}

func (p *parser) require(sign string) {
	if p.accept(sign) == nil {
		p.expected("'" + sign + "'")
	}
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '\'' }

// nextWord returns the word that comes next, or "", and does not read it.
func (p *parser) nextWord() string {
	rest := p.rest()
	return rest[:len(rest)-len(strings.TrimLeftFunc(rest, inWord))]
}

// word reads a name or a constant.
func (p *parser) word(what string) *term {
	name := p.nextWord()
	t := &term{op: named, at: p.at, name: name}
	switch t.name {
	case "":
		p.expected(what)
	case "true", "false":
		t.op = t.name
	case "forall", "exists", "val":
		p.failAt(t.at, "formulas have no data, and so no %s", t.name)
	}
	p.at += len(t.name)
	return t
}

// descend counts a level of nesting, until ascend is called.
func (p *parser) descend() {
	p.depth++
	if p.depth > maxNesting {
		p.failAt(p.at, "a formula can nest at most %d deep", maxNesting)
	}
}

func (p *parser) ascend() { p.depth-- }

func (p *parser) nested(read func() *term) *term {
	p.descend()
	defer p.ascend()
	return read()
}

// infix reads operands between signs, which are listed from the loosest, and group
// to the right.
func (p *parser) infix(operand func() *term, signs ...string) *term {
	if len(signs) == 0 {
		return operand()
	}
	left := p.infix(operand, signs[1:]...)
	t := p.accept(signs[0])
	if t == nil {
		return left
	}
	t.left = left
	t.right = p.nested(func() *term { return p.infix(operand, signs...) })
	return t
}

// specification reads the whole text: a formula, or "form f;" among declarations.
func (p *parser) specification() *term {
	declared := p.skipDeclarations()
	if p.nextWord() != "form" {
		if declared {
			p.expected("'form'")
		}
		t := p.formula()
		if p.rest() != "" {
			p.expected("'&&', '||', '=>' or the end")
		}
		return t
	}
	p.require("form")
	t := p.formula()
	p.require(";")
	p.skipDeclarations()
	if p.rest() != "" {
		p.expected("a declaration or the end")
	}
	return t
}

// skipDeclarations skips those of sorts, constructors and actions, which do not change
// what a formula means, and reports whether there were any.
func (p *parser) skipDeclarations() (declared bool) {
	for {
		switch word := p.nextWord(); word {
		case "map", "var", "eqn":
			p.failAt(p.at, "formulas have no data, and so no %s", word)
		case "sort", "cons", "act":
			declared = true
		case "form", "":
			return declared
		}
		if !declared {
			return false
		}
		for p.accept(";") == nil {
			word := p.nextWord()
			if word == "form" || p.rest() == "" {
				p.expected("';'")
			}
			_, size := utf8.DecodeRuneInString(p.rest())
			p.at += max(len(word), size)
		}
	}
}

func (p *parser) formula() *term { return p.infix(p.prefixed, "=>", "||", "&&") }

// prefixed reads a formula with no infix operator outside brackets.
func (p *parser) prefixed() *term {
	for _, pair := range [][2]string{{"!"}, {"<", ">"}, {"[", "]"}} {
		if t := p.accept(pair[0]); t != nil {
			if pair[1] != "" {
				t.left = p.regular()
				p.require(pair[1])
			}
			t.right = p.nested(p.prefixed)
			return t
		}
	}
	if p.accept("(") != nil {
		t := p.nested(p.formula)
		p.require(")")
		return t
	}
	t := p.word("a formula")
	if t.name == "mu" || t.name == "nu" {
		variable := p.word("a variable")
		if variable.op != named || variable.name == "mu" || variable.name == "nu" {
			p.failAt(variable.at, "%s cannot be a variable", variable.name)
		}
		p.require(".")
		t.op = t.name
		t.name = variable.name
		t.right = p.nested(p.formula)
	}
	return t
}

func (p *parser) regular() *term { return p.infix(p.repeated, "+", ".") }

// repeated reads an action formula with any * and + that follow it. A + that an operand follows is
// a choice instead, and is left to the caller.
func (p *parser) repeated() *term {
	t := p.infix(p.action, "=>", "||", "&&")
	for count := 0; ; count++ {
		outer := p.accept("*")
		if outer == nil {
			outer = p.accept("+")
			if outer == nil {
				return t
			}
			if rest := p.rest(); rest != "" && !strings.ContainsAny(rest[:1], ">]).*+") { // it is a choice
				p.at = outer.at
				return t
			}
			outer.op = plus
		}
		if count == maxFixedPoints {
			p.failAt(outer.at, "a formula can have at most %d fixed points", maxFixedPoints)
		}
		outer.right = t
		t = outer
	}
}
