package game

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"hypergame/games/graph"
	"hypergame/games/job"
)

const (
	maxLabel   = 80 // bytes of the notation that serves as a position
	maxText    = 1 << 24
	maxNesting = 100_000
)

// Text returns all of g as it was made. It is an error if that takes more than 2²⁴
// bytes, or nests more than 100,000 deep.
func Text(ctx context.Context, g Game) (string, error) {
	p := printer{ctx: ctx, limit: maxText}
	p.game(g)
	if p.cut {
		return "", cmp.Or(p.err, fmt.Errorf("the game is too long to write out: the limit is %s characters", job.Count(maxText)))
	}
	return p.out.String(), nil
}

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

// A printer writes the notation of a game, up to a limit in bytes.
type printer struct {
	out    strings.Builder
	limit  int
	cut    bool // whether it has stopped before the end
	byName bool // whether a named form is written as its name alone
	tex    bool
	depth  int

	open  map[*Form]string // the named forms being written, with the names that they go by
	taken map[string]bool  // those names
	spans map[Game][2]int  // where in out a game has been written already

	ctx context.Context // nil unless the whole text is wanted
	err error           // why it was cut, if not for its length
}

func (p *printer) full() bool { return p.cut }

func (p *printer) room() int { return p.limit - p.out.Len() }

var texSymbols = strings.NewReplacer(
	"{", `\{`, "}", `\}`, "|", ` \mid `, "&", `\mathbin{\&}`,
	" * ", ` \cdot `, "*", `{\ast}`, "∞", `\infty`, "⟨", `\langle `, "⟩", `\rangle `,
)

// text writes symbols and numbers.
func (p *printer) text(s string) {
	if p.tex {
		s = texSymbols.Replace(s)
	}
	p.raw(s)
}

// name writes a word, which may be the user's. In TeX it stops at any word that would need escaping.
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

// raw writes as much of s as there is room for.
func (p *printer) raw(s string) {
	if p.cut {
		return
	}
	if len(s) > p.room() {
		s = strings.ToValidUTF8(s[:p.room()], "")
		p.cut = true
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
	Text(ctx context.Context) (string, error)
	Brief(limit int) (text string, whole bool)
	TeX(limit int) (text string, whole bool)
}

func (p *printer) value(v printable) {
	if p.ctx != nil {
		text, err := v.Text(p.ctx)
		p.stopAt(err)
		p.raw(text)
		return
	}
	write := v.Brief
	if p.tex {
		write = v.TeX
	}
	text, whole := write(p.room())
	p.raw(strings.TrimSuffix(text, "…"))
	p.cut = p.cut || !whole
}

// stopAt stops the printer if err is not nil.
func (p *printer) stopAt(err error) {
	if err != nil && !p.cut {
		p.cut = true
		p.err = err
	}
}

// game writes g. If g was written before it copies that text, so that a term whose parts are
// shared takes time in proportion to its text. Within a named form the same game may read
// differently, so nothing is copied there.
func (p *printer) game(g Game) {
	if p.ctx != nil {
		p.stopAt(context.Cause(p.ctx))
	}
	if p.depth > maxNesting {
		p.stopAt(fmt.Errorf("the game is too deep to write out: the limit is %s levels", job.Count(maxNesting)))
	}
	if p.cut {
		return
	}
	mayCopy := len(p.open) == 0 && p.out.Len() > maxLabel // a short text is not worth the map
	if span, ok := p.spans[g]; ok && mayCopy {
		p.raw(p.out.String()[span[0]:span[1]])
		return
	}
	start := p.out.Len()
	p.depth++
	g.write(p)
	p.depth--
	if mayCopy {
		p.spans = with(p.spans, g, [2]int{start, p.out.Len()})
	}
}

// with adds to a map that may be nil.
func with[K comparable, V any](m map[K]V, key K, value V) map[K]V {
	if m == nil {
		m = map[K]V{}
	}
	m[key] = value
	return m
}

// operand writes g, in brackets if it has an operator of its own.
func (p *printer) operand(g Game) {
	if !hasOperator(g) {
		p.game(g)
		return
	}
	p.text("(")
	p.game(g)
	p.text(")")
}

// hasOperator reports whether g is written with +, * or &.
func hasOperator(g Game) bool {
	switch g := g.(type) {
	case *Sum, Multiple:
		return true
	case Sided:
		return g.form != Dud
	}
	return false
}

func (p *printer) String() string {
	if p.cut {
		return p.out.String() + "…"
	}
	return p.out.String()
}
