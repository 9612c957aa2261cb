package notation

import (
	"math/big"
	"strings"
)

// suffixes are the words that can be joined to a number.
var suffixes = []string{"Tiny", "Miny", "over", "under"}

// atom reads a number, ups and a nimber, or what else can be joined to them.
func (p *parser) atom(at int, minus bool) *term {
	start := p.at
	t := &term{kind: atom, at: at, number: p.number(minus)}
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

func (p *parser) number(minus bool) *big.Rat {
	n := p.natural()
	if n == nil {
		return nil
	}
	if minus {
		n.Neg(n)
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

func (p *parser) ups() *big.Rat {
	for i, arrows := range [][]string{{"^", "↑"}, {"v", "↓"}} {
		sign, count := int64(1-2*i), int64(0)
		for p.adjacent(arrows...) {
			count++
		}
		if count == 1 {
			if n := p.natural(); n != nil {
				return new(big.Rat).SetInt(n.Mul(n, big.NewInt(sign)))
			}
		}
		if count > 0 {
			return big.NewRat(sign*count, 1)
		}
	}
	return nil
}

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

func (p *parser) infinity(at int) *term {
	t := &term{kind: infinity, at: at}
	if !p.adjacent("{") || p.accept("}") {
		return t
	}
	for more := true; more; more = p.accept(",") {
		p.space()
		k := p.natural()
		if k == nil {
			p.expected("a whole number")
		}
		t.exits = append(t.exits, k)
	}
	p.require("}")
	return t
}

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
