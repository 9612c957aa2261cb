package notation

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxNesting is the deepest that braces, bars and brackets may nest.
const MaxNesting = 20_000

// A parser builds terms by recursive descent:
//
//	game    = sum ["&" sum]
//	sum     = signed {("+" | "-" | "+-") signed}
//	signed  = {"-"} (["+-"] primary | "+-" "{" list "}")
//	primary = atom | name | [name] "{" list {bars list} "}" | "(" game ")"
type parser struct {
	scanner
	depth    int
	declared map[string]bool // names that win over a reading as downs, such as v
}

// nest counts a level of recursion against the limit, until the function that it returns is
// called. Meanwhile a new line is only space.
func (p *parser) nest() (unnest func()) {
	p.depth++
	if p.depth > MaxNesting {
		p.failAt(p.at, "the notation nests deeper than the limit of %d", MaxNesting)
	}
	lines := p.lines
	p.lines = false
	return func() {
		p.depth--
		p.lines = lines
	}
}

func (p *parser) game() *term {
	t := p.sum()
	at := p.at
	if p.accept("&") {
		return &term{kind: sided, at: at, terms: []*term{t, p.sum()}}
	}
	return t
}

func (p *parser) sum() *term {
	terms := []*term{p.signed()}
	for {
		p.space()
		switch {
		case strings.HasPrefix(p.rest(), "+-") || strings.HasPrefix(p.rest(), "±") || p.adjacent("+"):
			terms = append(terms, p.signed())
		case p.adjacent("-", "−"):
			terms = append(terms, negate(p.signed()))
		case len(terms) == 1:
			return terms[0]
		default:
			return &term{kind: sum, at: terms[0].at, terms: terms}
		}
	}
}

func negate(t *term) *term { return &term{kind: negative, at: t.at, terms: []*term{t}} }

func (p *parser) signed() *term {
	p.space()
	at := p.at
	switch {
	case p.adjacent("+-", "±"):
		defer p.nest()()
		if p.accept("{") {
			return p.plusMinus(at)
		}
		return &term{kind: plusMinus, at: at, terms: []*term{p.signed()}}
	case p.adjacent("-", "−"):
		if r, _ := utf8.DecodeRuneInString(p.rest()); unicode.IsNumber(r) {
			return p.atom(at, true) // -1^ is -1 + ^
		}
		lines := p.lines
		defer p.nest()()
		p.lines = lines
		return negate(p.signed())
	}
	return p.primary()
}

// plusMinus reads what follows "+-{": Left's options, or a whole game.
func (p *parser) plusMinus(at int) *term {
	lists, bars := p.lists()
	if len(bars) > 0 {
		return &term{kind: plusMinus, at: at, terms: p.divide(at, lists, bars)}
	}
	return &term{kind: plusMinus, at: at, terms: lists[0]}
}

// downs matches the names that are read as atoms, such as vv, v3 and vTiny.
var downs = regexp.MustCompile(`^v+[0-9]*(Tiny|Miny)?$`)

func (p *parser) primary() *term {
	p.space()
	at := p.at
	name := p.peekName()
	if p.adjacent("(") {
		defer p.nest()()
		t := p.game()
		p.require(")")
		return t
	}
	if p.adjacent(name + "{") {
		return p.braces(at, name)
	}
	if name == "" || !p.declared[name] && (downs.MatchString(name) || slices.Contains(suffixes, name)) {
		return p.atom(at, false)
	}
	p.at += len(name)
	if words[name] != nil && p.adjacent("*") { // as in upon*
		return &term{kind: joined, at: at, terms: []*term{{kind: reference, at: at, name: name}, p.nimber(at)}}
	}
	return &term{kind: reference, at: at, name: name}
}

func (p *parser) braces(at int, name string) *term {
	defer p.nest()()
	if name != "" && !p.declared[name] {
		p.declared[name] = true
		defer delete(p.declared, name)
	}
	lists, bars := p.lists()
	if len(bars) == 0 {
		p.at--
		p.expected("',' or '|'")
	}
	t := p.divide(at, lists, bars)[0]
	t.name = name
	return t
}

// A bar is a run of vertical bars.
type bar struct{ length, at int }

// lists reads lists of games, with the bars between them, up to the closing brace.
func (p *parser) lists() (lists [][]*term, bars []bar) {
	for {
		lists = append(lists, p.list())
		if p.accept("}") {
			return lists, bars
		}
		at := p.at
		run := p.span(func(r rune) bool { return r == '|' || r == '‖' })
		length := strings.Count(run, "|") + 2*strings.Count(run, "‖")
		if length == 0 {
			p.expected("',', '|' or '}'")
		}
		bars = append(bars, bar{length, at})
	}
}

// list reads games with commas between them. An empty list may be written ∅, or as a dot.
func (p *parser) list() []*term {
	p.space()
	next, _ := utf8.DecodeRuneInString(p.rest())
	if strings.ContainsRune("|‖}", next) || p.adjacent("∅", "⌀", "·", "⋅") {
		return nil
	}
	list := []*term{p.game()}
	for p.accept(",") {
		list = append(list, p.game())
	}
	return list
}

// divide groups lists at the longest bar, and so on within each side.
func (p *parser) divide(at int, lists [][]*term, bars []bar) []*term {
	if len(bars) == 0 {
		return lists[0]
	}
	longest := 0
	for i, b := range bars {
		if b.length > bars[longest].length {
			longest = i
		}
	}
	for _, b := range bars[longest+1:] {
		if b.length == bars[longest].length {
			p.failAt(b.at, "expected a longer or shorter run of bars, or braces: with two runs of the same length it is unclear which divides Left from Right")
		}
	}
	if len(bars) > 1 {
		defer p.nest()()
	}
	return []*term{{
		kind: braces, at: at,
		terms: p.divide(at, lists[:longest+1], bars[:longest]),
		right: p.divide(at, lists[longest+1:], bars[longest+1:]),
	}}
}

// An equation gives a name to a game.
type equation struct {
	name string
	at   int
	term *term
}

var equationName = regexp.MustCompile(`(?m)(?:^|;)\s*([\pL_][\pL\pN_']*)\s*=`)

func (p *parser) equations() []equation {
	for _, match := range equationName.FindAllStringSubmatch(p.text, -1) {
		p.declared[match[1]] = true
	}
	var all []equation
	p.lines = true
	for {
		for p.accept(";", "\n") {
			continue
		}
		if p.rest() == "" {
			return all
		}
		e := equation{name: p.peekName(), at: p.at}
		if e.name == "" {
			p.expected("a name")
		}
		p.at += len(e.name)
		p.require("=")
		e.term = p.game()
		all = append(all, e)
		if !p.accept(";", "\n") && p.rest() != "" {
			p.expected("';' or a new line")
		}
	}
}
