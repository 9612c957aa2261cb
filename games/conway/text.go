package conway

import (
	"context"
	"fmt"
	"strings"

	"hypergame/games/job"
)

// maxText is the length in bytes past which notation is refused. A form with
// few positions can take exponentially long to write out.
const maxText = 10_000_000

const stringLimit = 1000

// Text returns the whole notation of v, as CGSuite prints it.
func (v *Value) Text(ctx context.Context) (string, error) { return v.sides().Text(ctx) }

// Brief returns the notation of v if it is whole within limit bytes, and
// otherwise about that much of its start and "…". It takes time in proportion
// to the limit.
func (v *Value) Brief(limit int) (text string, whole bool) { return v.sides().Brief(limit) }

// String is Brief with room for all but long values.
func (v *Value) String() string { return v.sides().String() }

// TeX returns v for TeX's math mode, or false if that takes more than limit bytes.
func (v *Value) TeX(limit int) (string, bool) { return v.sides().TeX(limit) }

func (v *Value) sides() Sides { return Sides{On: v, Off: v} }

// Text returns a stopper, "dud", "On & Off", or else the game that s holds,
// with names for the positions that play comes back to.
func (s Sides) Text(ctx context.Context) (string, error) {
	p := printer{style: &plain, room: maxText}
	text, err := p.print(ctx, s)
	if err != nil {
		return "", err
	}
	if p.cut {
		return "", fmt.Errorf("the value is too long to write out: the limit is %s characters", job.Count(maxText))
	}
	return text.prefix(maxText), nil
}

// Brief is like [Value.Brief].
func (s Sides) Brief(limit int) (text string, whole bool) {
	text, whole = s.brief(&plain, limit)
	if !whole {
		text += "…"
	}
	return text, whole
}

// String is like [Value.String].
func (s Sides) String() string {
	text, _ := s.Brief(stringLimit)
	return text
}

// TeX is like [Value.TeX].
func (s Sides) TeX(limit int) (string, bool) {
	if text, whole := s.brief(&tex, limit); whole {
		return text, true
	}
	return "", false
}

func (s Sides) brief(style *style, limit int) (string, bool) {
	limit = min(max(limit, 0), maxText)
	p := printer{style: style, room: limit}
	p.c.Allow(128*int64(limit) + pollSteps)
	text, err := p.print(context.Background(), s)
	if err != nil {
		return "", false
	}
	return text.prefix(limit), !p.cut
}

// A phrase is a piece of notation, held as a rope: a text followed by other phrases. Phrases
// share their parts, so the length of a text is known before it is written.
type phrase struct {
	text  string
	parts []*phrase
	size  int
	bars  int // the length of the longest run of "|" that is outside all braces
}

// gap ends a phrase that ran out of room.
var gap = new(phrase)

func word(text string) *phrase { return &phrase{text: text, size: len(text)} }

func concat(parts ...*phrase) *phrase {
	p := &phrase{parts: parts}
	for _, part := range parts {
		p.size += part.size
		p.bars = max(p.bars, part.bars)
	}
	return p
}

// enclosed puts p between two words.
func enclosed(before string, p *phrase, after string) *phrase {
	p = concat(word(before), p, word(after))
	p.bars = 0
	return p
}

// prefix returns the text up to the limit or the first gap.
func (p *phrase) prefix(limit int) string {
	var out strings.Builder
	out.Grow(min(p.size, limit))
	var write func(p *phrase) bool
	write = func(p *phrase) bool {
		out.WriteString(p.text[:min(len(p.text), limit-out.Len())])
		for _, part := range p.parts {
			if !write(part) {
				return false
			}
		}
		return p != gap && out.Len() < limit
	}
	write(p)
	return out.String()
}

// A style is the vocabulary of a notation. The strings with a % are formats.
type style struct {
	open, close, plusMinus, and string
	bars, fraction, keyword     string
	star, starTimes, name       string
	arrows                      [2]arrows // up and down
	tiny                        [2]string // tiny and miny, up to the subscript
	endTiny                     string
}

type arrows struct{ one, two, many, sum, power string }

var plain = style{
	open: "{", close: "}", plusMinus: "+-", and: " & ",
	bars: "%s", fraction: "%d/%d", keyword: "%s",
	star: "*", starTimes: "*%s", name: "%s",
	arrows: [2]arrows{
		{"^", "^^", "^%s", "^[%s]", "^<%s>"},
		{"v", "vv", "v%s", "v[%s]", "v<%s>"},
	},
	tiny: [2]string{"Tiny(", "Miny("}, endTiny: ")",
}

var tex = style{
	open: `\{`, close: `\}`, plusMinus: `{\pm}`, and: `\mathbin{\&}`,
	bars: `\mathrel{%s}`, fraction: `\frac{%d}{%d}`, keyword: `\mathbf{%s}`,
	star: `{\ast}`, starTimes: `{\ast}%s`, name: `\mathit{%s}`,
	arrows: [2]arrows{
		{`{\uparrow}`, `{\Uparrow}`, `{\uparrow}%s`, `{\uparrow}^{[%s]}`, `{\uparrow}^{%s}`},
		{`{\downarrow}`, `{\Downarrow}`, `{\downarrow}%s`, `{\downarrow}_{[%s]}`, `{\downarrow}_{%s}`},
	},
	tiny: [2]string{`{\mathbf{+}}_{`, `{\mathbf{-}}_{`}, endTiny: `}`,
}
