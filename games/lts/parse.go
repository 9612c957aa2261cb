package lts

import (
	"fmt"
	"regexp"
	"slices"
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
	t.left, t.right = left, p.nested(func() *term { return p.infix(operand, signs...) })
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
		t.op, t.name, t.right = t.name, variable.name, p.nested(p.formula)
	}
	return t
}

func (p *parser) regular() *term { return p.infix(p.repeated, "+", ".") }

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
		outer.right, t = t, outer
	}
}

// action reads an action such as send(d1, 2)|tick, or a regular formula in brackets.
func (p *parser) action() *term {
	if t := p.accept("!"); t != nil {
		t.right = p.nested(p.action)
		return t
	}
	if p.accept("(") != nil {
		t := p.nested(p.regular)
		p.require(")")
		return t
	}
	if rest := p.rest(); strings.HasPrefix(rest, `"`) {
		literal, err := strconv.QuotedPrefix(rest)
		if err != nil {
			p.failAt(p.at, "this quote is not closed, or holds a bad escape")
		}
		t := &term{op: named, at: p.at}
		t.name, _ = strconv.Unquote(literal)
		p.at += len(literal)
		return t
	}
	t := p.word("an action")
	if t.op != named {
		return t
	}
	var name strings.Builder
	for part := t; ; part = p.word("an action") {
		if part.op != named {
			p.failAt(part.at, "%s cannot be part of a multi-action: for a choice, write ||", part.name)
		}
		name.WriteString(part.name)
		p.values(&name, "(", ")")
		if strings.HasPrefix(p.rest(), "||") || p.accept("|") == nil {
			t.name = name.String()
			return t
		}
		name.WriteString("|")
	}
}

// values copies a list of values in brackets, if one comes next, and returns its length.
func (p *parser) values(to *strings.Builder, opening, closing string) (count int) {
	bracket := p.accept(opening)
	if bracket == nil {
		return 0
	}
	p.descend()
	defer p.ascend()
	to.WriteString(opening)
	for p.accept(closing) == nil {
		switch {
		case count == 0:
		case p.accept(",") != nil:
			to.WriteString(", ")
		case !strings.Contains(p.rest(), closing):
			p.failAt(bracket.at, "this bracket is not closed")
		default:
			p.notAValue(p.at)
		}
		p.value(to)
		count++
	}
	to.WriteString(closing)
	return count
}

// numeral matches a number that has no simpler spelling.
var numeral = regexp.MustCompile(`^(-?(0|[1-9][0-9]*)\.[0-9]+|-?[1-9][0-9]*|0)\b`)

// standardFunctions are those that mCRL2 defines. Any other is taken for a constructor.
var standardFunctions = strings.Fields(`if min max abs succ pred exp sqrt floor ceil round head tail rhead rtail count pick
	Pos2Nat Pos2Int Pos2Real Nat2Pos Nat2Int Nat2Real Int2Pos Int2Nat Int2Real Real2Pos Real2Nat Real2Int Set2Bag Bag2Set`)

// value copies an argument of an action. Actions are compared as text, so it must need
// no evaluation: it is a number, a name, or a list, tuple or constructor of values.
func (p *parser) value(to *strings.Builder) {
	rest := p.rest()
	start := p.at
	word := p.nextWord()
	switch number := numeral.FindString(rest); {
	case number != "":
		to.WriteString(p.read(number))
	case strings.HasPrefix(rest, "["):
		p.values(to, "[", "]")
	case strings.HasPrefix(rest, "("):
		if p.values(to, "(", ")") == 1 {
			p.notAValue(start)
		}
	case word == "" || strings.Trim(word, "0123456789") == "":
		p.notAValue(start)
	default:
		to.WriteString(p.read(word))
		if p.values(to, "(", ")") > 0 && slices.Contains(standardFunctions, word) {
			p.notAValue(start)
		}
	}
}

// read moves past a text that is known to come next, and returns it.
func (p *parser) read(text string) string {
	p.at += len(text)
	return text
}

func (p *parser) notAValue(at int) {
	p.failAt(at, "arguments are not evaluated: write the value, as in send(2), or put the whole action in quotes as the system spells it")
}
