package lts

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// This file reads actions and their arguments.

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
	number := numeral.FindString(rest)
	switch {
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
