package syntax

import (
	"maps"
	"slices"

	"hypergame/kernel/internal/cell/object"
)

// A match statement (PEP 634) becomes a chain of ifs. Each pattern becomes a condition,
// which takes its subject apart into temporaries as it goes.

// A pattern returns the condition under which a subject fits it.
type pattern func(subject Node) Node

// A caseParser reads the pattern of one case.
type caseParser struct {
	*parser
	captured map[string]*Ident // the temporary of each name, which is bound once the whole pattern fits
	bound    map[string]bool   // the names in the alternative at hand
}

// atMatch reports whether the line is the start of a match, which is no reserved word.
func (p *parser) atMatch() bool {
	end := slices.IndexFunc(p.tokens, func(t Token) bool { return t.Kind == Newline })
	return p.at("match") && end > 2 && p.peek(end-1) == ":"
}

func (p *parser) match(column int) []Node {
	p.expect("match")
	subject := temporary(p.pos())
	start := assign(subject, p.tuple(p.item))
	p.expect(":")
	inner := p.indent()
	if inner <= column || !p.at("case") {
		p.unexpected("an indented case")
	}
	var first []Node
	for rest := &first; p.continues(inner, "case"); {
		s := &If{Pos: p.pos(), Test: p.caseCondition(subject), Body: p.suite(inner)}
		*rest = []Node{s}
		rest = &s.Else
	}
	return append([]Node{start}, first...)
}

func (p *parser) caseCondition(subject Node) Node {
	at := p.pos()
	c := caseParser{p, map[string]*Ident{}, map[string]bool{}}
	conditions := []Node{c.openSequence()(subject)}
	for _, name := range slices.Sorted(maps.Keys(c.captured)) {
		conditions = append(conditions, &Bind{at, &Ident{Pos: at, Name: name}, c.captured[name]})
	}
	if p.accept("if") {
		conditions = append(conditions, p.named())
	}
	return allOf(at, conditions...)
}

func allOf(at Pos, conditions ...Node) Node {
	all := Node(&Const{at, object.True})
	for _, condition := range conditions {
		all = &Binary{at, "and", all, condition}
	}
	return all
}

func anything(subject Node) Node { return allOf(subject.At()) }

// openSequence reads one pattern, or several with commas and without brackets.
func (c *caseParser) openSequence() pattern {
	at := c.pos()
	first, star := c.starred()
	if !star && !c.at(",") {
		return first
	}
	s := sequencePattern{at: at}
	s.add(first, star)
	for c.accept(",") && !c.at(":", "if", ")") {
		s.add(c.starred())
	}
	return s.condition
}

func (c *caseParser) starred() (_ pattern, star bool) {
	if c.accept("*") {
		return c.capture(), true
	}
	return c.pattern(), false
}

func (c *caseParser) pattern() pattern {
	at := c.pos()
	deeper(&c.depth, at)
	defer func() { c.depth-- }()
	before := maps.Clone(c.bound)
	alternatives := []pattern{c.closed()}
	for c.accept("|") {
		names := c.bound
		c.bound = maps.Clone(before)
		alternatives = append(alternatives, c.closed())
		if !maps.Equal(names, c.bound) {
			fail(at, "the alternatives of a pattern must bind the same names")
		}
	}
	alias := pattern(anything)
	if c.accept("as") {
		alias = c.capture()
	}
	return func(subject Node) Node {
		either := alternatives[0](subject)
		for _, alternative := range alternatives[1:] {
			either = &Binary{at, "or", either, alternative(subject)}
		}
		return allOf(at, either, alias(subject))
	}
}

// capture reads a name, or _.
func (c *caseParser) capture() pattern {
	id := c.name()
	if id.Name == "_" {
		return anything
	}
	if c.bound[id.Name] {
		fail(id.Pos, "%s is bound twice in this pattern", id.Name)
	}
	c.bound[id.Name] = true
	if c.captured[id.Name] == nil {
		c.captured[id.Name] = temporary(id.Pos)
	}
	return func(subject Node) Node { return &Bind{id.Pos, c.captured[id.Name], subject} }
}

func (c *caseParser) closed() pattern {
	at := c.pos()
	switch {
	case c.at("(") && c.peek(1) != ")":
		c.next()
		inner := c.openSequence()
		c.expect(")")
		return inner
	case c.at("(", "["):
		s := sequencePattern{at: at}
		c.list(map[string]string{"(": ")", "[": "]"}[c.next().Text], func() { s.add(c.starred()) })
		return s.condition
	case c.accept("{"):
		return c.mapping(at)
	case c.tokens[0].Kind == Name && constants[c.peek(0)] == nil && c.peek(1) != "." && c.peek(1) != "(":
		return c.capture()
	}
	op := "=="
	if constants[c.peek(0)] != nil {
		op = "is"
	}
	x := c.value()
	if c.accept("(") {
		return c.classPattern(at, x)
	}
	return func(subject Node) Node { return &Compare{at, subject, []Binary{{Pos: at, Op: op, Y: x}}} }
}

// value reads a literal or a dotted name.
func (c *caseParser) value() Node {
	at := c.pos()
	if c.accept("-") {
		return &Unary{at, "-", c.atom()}
	}
	x := c.atom()
	for c.accept(".") {
		name := c.name()
		x = &Attr{name.Pos, x, name.Name}
	}
	return x
}

// takeApart returns the condition that the items of a sequence fit some patterns. The one at
// star − 1 gets a list.
func takeApart(at Pos, sequence Node, patterns []pattern, star int) Node {
	targets := &Display{Pos: at, Shape: Tuple}
	conditions := []Node{&Bind{at, targets, sequence}}
	for i, p := range patterns {
		part := temporary(at)
		targets.Items = append(targets.Items, part)
		if i == star-1 {
			targets.Items[i] = &Star{Pos: at, X: part}
		}
		conditions = append(conditions, p(part))
	}
	return allOf(at, conditions...)
}

// takeApartIfAny is takeApart for an intrinsic that gives a tuple, or None if the subject does not fit.
func takeApartIfAny(parts *Intrinsic, patterns []pattern) Node {
	at := parts.Pos
	found := temporary(parts.Pos)
	return allOf(at, &Bind{at, found, parts}, &Compare{at, found, []Binary{{Pos: at, Op: "is not", Y: none(at)}}}, takeApart(at, found, patterns, 0))
}

type sequencePattern struct {
	at    Pos
	items []pattern
	star  int // the index of the one with a star, plus 1
}

func (s *sequencePattern) add(item pattern, star bool) {
	s.items = append(s.items, item)
	if star && s.star > 0 {
		fail(s.at, "a pattern may have only one *")
	}
	if star {
		s.star = len(s.items)
	}
}

func (s *sequencePattern) condition(subject Node) Node {
	length := len(s.items) - min(s.star, 1)
	fits := &Intrinsic{s.at, MatchSequence, []Node{subject, &Const{s.at, object.MakeInt(length)}, &Const{s.at, object.Bool(s.star > 0)}}}
	return allOf(s.at, fits, takeApart(s.at, subject, s.items, s.star))
}

func (c *caseParser) mapping(at Pos) pattern {
	keys := &Display{Pos: at, Shape: Tuple}
	var values []pattern
	hasRest := false
	c.list("}", func() {
		if hasRest {
			fail(c.pos(), "the ** of a pattern must come last")
		}
		hasRest = c.accept("**")
		if hasRest {
			values = append(values, c.capture())
			return
		}
		keys.Items = append(keys.Items, c.value())
		c.expect(":")
		values = append(values, c.pattern())
	})
	return func(subject Node) Node {
		return takeApartIfAny(&Intrinsic{at, MatchMapping, []Node{subject, keys, &Const{at, object.Bool(hasRest)}}}, values)
	}
}

func (c *caseParser) classPattern(at Pos, class Node) pattern {
	var fields []pattern
	var names object.Tuple
	c.list(")", func() {
		if c.peek(1) == "=" {
			names = append(names, object.String(c.name().Name))
			c.next()
		} else if names != nil {
			fail(c.pos(), "a pattern without a keyword cannot follow one that has one")
		}
		fields = append(fields, c.pattern())
	})
	positional := &Const{at, object.MakeInt(len(fields) - len(names))}
	return func(subject Node) Node {
		return takeApartIfAny(&Intrinsic{at, MatchClass, []Node{subject, class, positional, &Const{at, names}}}, fields)
	}
}
