package notation

import (
	"cmp"
	"math/big"
	"strings"
	"unicode/utf8"
)

// suffixes are the words that can be joined to a number.
var suffixes = []string{"Tiny", "Miny", "over", "under"}

// atom reads a number, ups and a nimber, or what else can be joined to them.
func (p *parser) atom(at int, minus bool) *term {
	start := p.at
	t := &term{kind: atom, at: at, number: p.number()}
	if minus && t.number != nil {
		t.number.Neg(t.number)
	}
	parts := []*term{t}
	if u := p.uptimal(); u != nil {
		parts = append(parts, u)
	} else {
		t.ups = p.ups()
	}
	if p.adjacent("*∞", "*inf") {
		if p.at-start > len("*inf") {
			p.failAt(start, "expected '+' between this and *∞")
		}
		return p.infinity(at)
	}
	if p.adjacent("*") {
		t.star = p.nimber(at).star
	}
	for _, word := range suffixes {
		if p.adjacent(word) {
			parts = append(parts, p.suffix(word))
			break
		}
	}
	if p.at == start {
		p.expected("a game")
	}
	if len(parts) == 1 {
		return t
	}
	return &term{kind: joined, at: at, terms: parts}
}

// fractions are the characters that are dyadic fractions, in eighths.
var fractions = map[string]int64{"⅛": 1, "¼": 2, "⅜": 3, "½": 4, "⅝": 5, "¾": 6, "⅞": 7}

// number reads a number such as 3, 3/4, ¾ or 1½, or returns nil.
func (p *parser) number() *big.Rat {
	n := p.natural()
	for fraction, eighths := range fractions {
		if p.adjacent(fraction) {
			whole := new(big.Rat).SetInt(cmp.Or(n, new(big.Int)))
			return whole.Add(whole, big.NewRat(eighths, 8))
		}
	}
	if n == nil {
		return nil
	}
	if strings.HasPrefix(p.rest(), ".") {
		p.expected("a fraction such as 3/4 in place of a decimal point")
	}
	if !p.adjacent("/") {
		return new(big.Rat).SetInt(n)
	}
	at := p.at
	d := p.natural()
	if d == nil {
		p.expected("a denominator")
	}
	if d.Sign() == 0 {
		p.failAt(at, "expected a power of 2 as the denominator, found 0")
	}
	x := new(big.Rat).SetFrac(n, d)
	if x.Denom().BitLen() != int(x.Denom().TrailingZeroBits())+1 {
		p.failAt(at, "expected a power of 2 as the denominator, found %v", d)
	}
	return x
}

// ups reads a run of up or down arrows, or one arrow and a count. It returns nil if there is none.
func (p *parser) ups() *big.Rat {
	if n := p.arrows("^↑", "⇑", "⤊"); n != nil {
		return n
	}
	if n := p.arrows("v↓", "⇓", "⤋"); n != nil {
		return n.Neg(n)
	}
	return nil
}

// arrows counts the arrows of one direction.
func (p *parser) arrows(single, double, triple string) *big.Rat {
	all := single + double + triple
	run := p.span(func(r rune) bool { return strings.ContainsRune(all, r) })
	count := utf8.RuneCountInString(run) + strings.Count(run, double) + 2*strings.Count(run, triple)
	if count == 0 {
		return nil
	}
	if count == 1 {
		if n := p.natural(); n != nil {
			return new(big.Rat).SetInt(n)
		}
	}
	return big.NewRat(int64(count), 1)
}

// uptimal reads a term such as ^[2] or v<on>, or returns nil.
func (p *parser) uptimal() *term {
	at := p.at
	down := p.adjacent("v", "↓")
	if !down && !p.adjacent("^", "↑") {
		return nil
	}
	t := &term{kind: uptimal, at: at}
	switch {
	case p.adjacent("["):
		t.name = "[]"
	case p.adjacent("<"):
		t.name = "<>"
	default:
		p.at = at
		return nil
	}
	if !p.accept("on") {
		n := p.natural()
		if n == nil {
			p.expected("a whole number or 'on'")
		}
		t.ups = new(big.Rat).SetInt(n)
	}
	p.require(t.name[1:])
	if down {
		return negate(t)
	}
	return t
}

// nimber reads what follows a star.
func (p *parser) nimber(at int) *term {
	t := &term{kind: atom, at: at, star: big.NewRat(1, 1)}
	if n := p.natural(); n != nil {
		t.star.SetInt(n)
	}
	return t
}

// infinity reads what follows *∞.
func (p *parser) infinity(at int) *term {
	t := &term{kind: infinity, at: at}
	if !p.adjacent("{") || p.accept("}") {
		return t
	}
	for {
		p.space()
		k := p.natural()
		if k == nil {
			p.expected("a whole number")
		}
		t.exits = append(t.exits, k)
		if !p.accept(",") {
			break
		}
	}
	p.require("}")
	return t
}

// suffix reads what follows one of the suffixes.
func (p *parser) suffix(word string) *term {
	at := p.at - len(word)
	if word == "over" || word == "under" {
		return &term{kind: reference, at: at, name: word}
	}
	t := &term{kind: tiny, at: at, terms: []*term{{kind: atom, number: big.NewRat(1, 1)}}}
	if p.adjacent("(") {
		defer p.nest()()
		t.terms[0] = p.game()
		p.require(")")
	}
	if word == "Miny" {
		return negate(t)
	}
	return t
}
