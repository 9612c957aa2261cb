package conway

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"hypergame/games/conway/internal/dyadic"
)

// A run of this many bars is always enclosed in braces.
const maxBars = 4

// A printer turns values into phrases until it runs out of room. As CGSuite does, it writes
// {a|{b|c}} as {a||b|c}: more bars stand for outer braces.
type printer struct {
	*style
	c       Calculator
	system  system           // of the game being written, if it has no canonical form
	room    int              // the bytes that are left
	cut     bool             // whether something has been left out
	phrases map[term]*phrase // of finished values, if they use no name
	names   map[term]string  // of the positions being written; "" until a cycle needs one
	named   int              // how many names have been given
	used    int              // and how often they were used
}

func (p *printer) print(ctx context.Context, s Sides) (text *phrase, err error) {
	defer p.c.end(p.c.begin(ctx), &err)
	limit := p.room
	switch {
	case s.form != nil:
		p.system = s.form.system
		text = p.braced(s.form.start)
	case s.On == nil || s.Off == nil:
		return nil, errNoSides
	case s.On == s.Off:
		text = p.braced(known(s.On))
	case s.On == on && s.Off == on.neg:
		text = word(p.word("dud"))
	default:
		text = concat(p.braced(known(s.On)), word(p.and), p.braced(known(s.Off)))
	}
	p.cut = p.cut || text.size > limit
	return text, nil
}

func (p *printer) word(keyword string) string { return fmt.Sprintf(p.keyword, keyword) }

func (p *printer) giveUp() *phrase {
	p.cut = true
	return gap
}

// braced writes t with no bar outside braces.
func (p *printer) braced(t term) *phrase {
	text := p.value(t)
	if text.bars == 0 {
		return text
	}
	return enclosed(p.open, text, p.close)
}

// value writes t, without its outer braces if more bars can stand for them.
func (p *printer) value(t term) *phrase {
	if p.cut || p.room <= 0 {
		return p.giveUp()
	}
	room, used := p.room, p.used
	text := p.phrases[t]
	if text == nil || text.size > room {
		p.c.descend()
		p.room-- // so that depth uses up room too
		text = p.byName(t)
		if text == nil {
			text = p.byOptions(t)
		}
		p.c.nesting--
		if p.used == used {
			remember(&p.phrases, t, text)
		}
	}
	p.room = room - text.size
	return text
}

// byName writes t as a name, such as "on" or "1/2*", or as the name that a cycle gives to a
// position being written. It returns nil if t must be written by its options.
func (p *printer) byName(t term) *phrase {
	if name, open := p.names[t]; open {
		if name == "" {
			name = fmt.Sprintf(p.name, nthName(p.named))
			p.names[t] = name
			p.named++
		}
		p.used++
		return word(name)
	}
	v := t.value
	switch {
	case v == nil:
		return nil
	case v.atom != nil:
		return p.atom(v.atom.closedForm)
	case v.uptimal != nil:
		return p.uptimal(v.uptimal)
	case v == on:
		return word(p.word("on"))
	case v == on.neg:
		return word(p.word("off"))
	case v == v.neg && v.cycle == nil:
		return p.plusOrMinus(t)
	}
	if text := p.infinitesimal(v, 0); text != nil {
		return text
	}
	return p.infinitesimal(v.neg, 1)
}

// nthName returns a to z, leaving out v, which is down, and then N1, N2, ...
func nthName(n int) string {
	const letters = "abcdefghijklmnopqrstuwxyz"
	if n < len(letters) {
		return letters[n : n+1]
	}
	return "N" + strconv.Itoa(n-len(letters)+1)
}

// infinitesimal writes v, or -v if negated is 1, as a number plus over or a
// tiny. It returns nil if it is neither.
func (p *printer) infinitesimal(v *Value, negated int) *phrase {
	base := func(x dyadic.Number) *phrase { return p.offset([...]dyadic.Number{x, x.Neg()}[negated]) }
	if x := asOver(v); x != nil {
		return concat(base(x.atom.x), word(p.word([...]string{"over", "under"}[negated])))
	}
	if x, threat := asTiny(v); x != nil {
		number := base(x.atom.x)
		p.room -= number.size + len(p.tiny[negated])
		return concat(number, enclosed(p.tiny[negated], p.braced(known(p.c.add(x, threat.neg))), p.endTiny))
	}
	return nil
}

func (p *printer) uptimal(u *uptimal) *phrase {
	arrows := p.arrows[max(0, -u.sign)]
	exponent := strconv.Itoa(u.n)
	format := arrows.sum
	if u.power {
		format = arrows.power
	}
	if u.n == endless {
		exponent = p.word("on")
	}
	return concat(p.offset(u.x), word(fmt.Sprintf(format, exponent)), p.nimber(u.star))
}

func (p *printer) atom(a closedForm) *phrase {
	if a.isNumber() {
		return p.number(a.x)
	}
	arrows := p.arrows[max(0, -a.ups.Sign())]
	var ups *phrase
	if n, few := a.ups.Abs().Small(2); few {
		ups = word([...]string{"", arrows.one, arrows.two}[n])
	} else {
		ups = p.counted(arrows.many, a.ups.Abs())
	}
	return concat(p.offset(a.x), ups, p.nimber(a.star))
}

func (p *printer) nimber(star dyadic.Number) *phrase {
	if n, few := star.Small(1); few {
		return word([...]string{"", p.star}[n])
	}
	return p.counted(p.starTimes, star)
}

// counted writes a format with a whole number in it.
func (p *printer) counted(format string, n dyadic.Number) *phrase {
	digits := p.number(n)
	if digits == gap {
		return gap
	}
	return word(fmt.Sprintf(format, digits.text))
}

// offset writes the number that something is added to, unless it is 0.
func (p *printer) offset(x dyadic.Number) *phrase {
	if x.IsZero() {
		return word("")
	}
	return p.number(x)
}

func (p *printer) number(x dyadic.Number) *phrase {
	// Do not work out digits of which only a small part could be shown.
	if x.Size() > max(4*p.room+1024, 0) {
		return p.giveUp()
	}
	num := x.Scaled(x.Exp())
	if x.Exp() == 0 {
		return word(num.String())
	}
	sign := strings.Repeat("-", max(0, -x.Sign()))
	return word(sign + fmt.Sprintf(p.fraction, num.Abs(num), new(big.Int).Lsh(big.NewInt(1), uint(x.Exp()))))
}

// plusOrMinus writes a game that is its own negative by Left's options.
func (p *printer) plusOrMinus(t term) *phrase {
	lefts := p.c.expand(nil, t)[left]
	if len(lefts) > 1 {
		return enclosed(p.plusMinus+p.open, p.list(t, lefts), p.close)
	}
	text := p.braced(lefts[0])
	if lefts[0].value.isNumber() || lefts[0].value == on || text.startsWith(p.open) {
		return enclosed(p.plusMinus, text, "")
	}
	return enclosed(p.plusMinus+"(", text, ")")
}

func (p *phrase) startsWith(text string) bool {
	for len(p.parts) > 0 {
		p = p.parts[0]
	}
	return p.text == text
}

// byOptions writes t as its options, with as few braces as can be.
func (p *printer) byOptions(t term) *phrase {
	remember(&p.names, t, "")
	e := p.c.expand(p.system, t)
	lefts, rights := p.list(t, e[left]), p.list(t, e[right])
	name := p.names[t]
	delete(p.names, t)
	bars := max(lefts.bars, rights.bars) + 1
	text := concat(lefts, word(fmt.Sprintf(p.bars, strings.Repeat("|", bars))), rights)
	text.bars = bars
	if name != "" || bars == maxBars || len(e[left]) == 0 || len(e[right]) == 0 {
		return enclosed(name+p.open, text, p.close)
	}
	return text
}

// list writes one player's options in a position, with a pass last.
func (p *printer) list(position term, list []term) *phrase {
	write := p.braced
	comma := word(",")
	if len(list) == 1 {
		write = p.value
	}
	var parts []*phrase
	for _, t := range list {
		if t != position {
			parts = append(parts, comma, write(t))
		}
		if p.cut {
			return concat(append(parts, comma, gap)[1:]...)
		}
	}
	if slices.Contains(list, position) {
		parts = append(parts, comma, word(p.word("pass")))
	}
	return concat(parts[min(1, len(parts)):]...)
}
