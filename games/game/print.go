package game

import (
	"strings"

	"hypergame/games/graph"
)

// maxLabel bounds the notation that serves as a position.
const maxLabel = 80

// Brief returns g as it was made, cut off with "…" after about limit bytes. It
// takes time in proportion to the limit, however large g is.
func Brief(g Game, limit int) string {
	p := printer{limit: limit}
	p.game(g)
	return p.String()
}

// TeX returns g as mathematics, without dollar signs, if that takes at most limit
// bytes and g has no name that is only text.
func TeX(g Game, limit int) (string, bool) {
	p := printer{limit: limit, tex: true}
	p.game(g)
	return p.out.String(), !p.cut
}

// label returns the notation of g as a position, with named forms by name alone.
func label(g Game) graph.Position {
	p := printer{limit: maxLabel, byName: true}
	p.game(g)
	return graph.String(p.String())
}

type printer struct {
	out    strings.Builder
	limit  int
	cut    bool
	byName bool
	tex    bool
	open   []*Form // those being written, to which a name refers
}

func (p *printer) full() bool { return p.cut }

func (p *printer) room() int { return p.limit - p.out.Len() }

var texSymbols = strings.NewReplacer(
	"{", `\{`, "}", `\}`, "|", ` \mid `, "&", `\mathbin{\&}`, " * ", ` \cdot `, "*", `{\ast}`, "∞", `\infty`, "⟨", `\langle `, "⟩", `\rangle `)

// text writes symbols and numbers.
func (p *printer) text(s string) {
	if p.tex {
		s = texSymbols.Replace(s)
	}
	p.raw(s)
}

// name writes a word, which may be the user's.
func (p *printer) name(s string) {
	switch {
	case !p.tex || s == "":
		p.raw(s)
	case strings.Trim(s, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789(), ") == "":
		p.raw(`\mathrm{` + s + "}")
	default:
		p.cut = true
	}
}

func (p *printer) raw(s string) {
	if p.cut {
		return
	}
	if len(s) > p.room() {
		s, p.cut = strings.ToValidUTF8(s[:p.room()], ""), true
	}
	p.out.WriteString(s)
}

func (p *printer) position(at graph.Position) {
	p.text("⟨")
	p.name(at.Label())
	p.text("⟩")
}

// A printable is a value or a pair of sides.
type printable interface {
	Brief(limit int) (text string, whole bool)
	TeX(limit int) (text string, whole bool)
}

func (p *printer) value(v printable) {
	write := v.Brief
	if p.tex {
		write = v.TeX
	}
	text, whole := write(p.room())
	p.raw(strings.TrimSuffix(text, "…"))
	p.cut = p.cut || !whole
}

func (p *printer) game(g Game) {
	if !p.cut {
		g.write(p)
	}
}

// operand writes g in brackets if it has an operator of its own.
func (p *printer) operand(g Game) {
	switch g := g.(type) {
	case *Sum, Multiple:
	case Sided:
		if g.form == Dud {
			p.game(g)
			return
		}
	default:
		p.game(g)
		return
	}
	p.text("(")
	p.game(g)
	p.text(")")
}

func (p *printer) String() string {
	if p.cut {
		return p.out.String() + "…"
	}
	return p.out.String()
}
