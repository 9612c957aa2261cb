package syntax

import (
	"strings"

	"hypergame/kernel/internal/cell/object"
)

// block reads the statements that stand at a column.
func (p *parser) block(column int) (body []Node) {
	for {
		switch indent := p.indent(); {
		case indent < column:
			return body
		case indent > column:
			fail(p.pos(), "this line's indentation matches no block above it")
		}
		body = append(body, p.statement(column)...)
	}
}

// suite reads a colon and what it governs, for a statement at a column.
func (p *parser) suite(column int) []Node {
	p.expect(":")
	if !p.atLineEnd() {
		return p.line()
	}
	indent := p.indent()
	if indent <= column {
		fail(p.pos(), "want an indented block")
	}
	return p.block(indent)
}

// continues accepts a word such as else, if it starts a line at the column.
func (p *parser) continues(column int, word string) bool {
	return p.indent() == column && p.accept(word)
}

func (p *parser) optionalSuite(column int, word string) []Node {
	if p.continues(column, word) {
		return p.suite(column)
	}
	return nil
}

func (p *parser) statement(column int) []Node {
	at := p.pos()
	deeper(&p.depth, at)
	defer func() { p.depth-- }()
	switch {
	case p.accept("if"):
		return []Node{p.ifStatement(at, column)}
	case p.accept("while"):
		return []Node{&Loop{at, Clause{X: p.named()}, p.suite(column), p.optionalSuite(column, "else")}}
	case p.accept("for"):
		return []Node{&Loop{at, Clause{p.loopTarget(), p.tuple(p.item)}, p.suite(column), p.optionalSuite(column, "else")}}
	case p.accept("try"):
		return []Node{p.try(at, column)}
	case p.at("def", "class", "@"):
		name, x := p.definition(column)
		return []Node{&Assign{at, []Node{name}, x}}
	case p.accept("with"):
		return p.with(column)
	case p.atMatch():
		return p.match(column)
	case p.at("%") && p.peek(1) == "%":
		fail(at, "a cell magic such as %%%%go must come first in its cell: give it a cell of its own")
	}
	return p.line()
}

func (p *parser) ifStatement(at Pos, column int) Node {
	deeper(&p.depth, at)
	defer func() { p.depth-- }()
	s := &If{Pos: at, Test: p.named(), Body: p.suite(column)}
	if p.continues(column, "elif") {
		s.Else = []Node{p.ifStatement(p.pos(), column)}
	} else {
		s.Else = p.optionalSuite(column, "else")
	}
	return s
}

func (p *parser) try(at Pos, column int) Node {
	s := &Try{Pos: at, Body: p.suite(column)}
	for p.continues(column, "except") {
		var h Handler
		if !p.at(":") {
			h.Kinds = p.tuple(p.expression)
			if p.accept("as") {
				h.Name = p.name()
			}
		}
		h.Body = p.suite(column)
		s.Handlers = append(s.Handlers, h)
	}
	if s.Handlers != nil {
		s.Else = p.optionalSuite(column, "else")
	} else if p.indent() != column || !p.at("finally") {
		p.unexpected("except or finally")
	}
	s.Finally = p.optionalSuite(column, "finally")
	return s
}

// definition returns the name of a function or a class, and what makes it, within its decorators.
func (p *parser) definition(column int) (*Ident, Node) {
	at := p.pos()
	if p.at("class") {
		return p.class(column)
	}
	if !p.accept("@") {
		return p.def(column)
	}
	deeper(&p.depth, at)
	defer func() { p.depth-- }()
	decorator := p.named()
	if !p.atLineEnd() || p.indent() != column {
		p.unexpected("a def or a class on the next line")
	}
	name, x := p.definition(column)
	return name, &Call{at, decorator, []Node{x}}
}

func (p *parser) def(column int) (*Ident, Node) {
	fn := &Func{Pos: p.pos()}
	p.expect("def")
	fn.Name = p.peek(0)
	name := p.name()
	p.typeParameters()
	p.expect("(")
	p.parameters(fn, ")")
	if p.accept("->") {
		p.expression()
	}
	p.within(fn, fn.Name, func() { fn.Body = p.suite(column) })
	fn.Doc = docString(fn.Body)
	return name, fn
}

// within reads the body of a function.
func (p *parser) within(fn *Func, name string, body func()) {
	outer := p.enclosure
	fn.QualifiedName = outer.path + name
	p.enclosure = enclosure{path: fn.QualifiedName + ".<locals>.", className: outer.className, function: fn}
	body()
	fn.End = p.end
	p.enclosure = outer
}

func (p *parser) parameters(fn *Func, closing string) {
	var starred []Param
	afterStar := false
	param := func() Param {
		name := p.name()
		if closing == ")" && p.accept(":") {
			p.expression()
		}
		return Param{Ident: name}
	}
	p.list(closing, func() {
		switch {
		case fn.HasKeywords:
			fail(p.pos(), "no parameter may follow the one with **")
		case !afterStar && p.accept("/"):
			fn.NeedPlace = fn.Positional
		case p.accept("**"):
			starred = append(starred, param())
			fn.HasKeywords = true
		case !afterStar && p.accept("*"):
			afterStar = true
			if !p.at(",") {
				starred = append(starred, param())
				fn.HasArgs = true
			}
		default:
			next := param()
			if p.accept("=") {
				next.Default = p.expression()
			} else if n := len(fn.Params); !afterStar && n > 0 && fn.Params[n-1].Default != nil {
				fail(next.Pos, "a parameter without a default cannot follow one that has one")
			}
			fn.Params = append(fn.Params, next)
			if !afterStar {
				fn.Positional++
			}
		}
	})
	fn.Named = len(fn.Params)
	fn.Params = append(fn.Params, starred...)
}

// line reads simple statements up to the end of a line.
func (p *parser) line() (body []Node) {
	for {
		body = append(body, p.simple()...)
		p.semicolon = p.accept(";")
		if p.atLineEnd() {
			return body
		}
		if !p.semicolon {
			p.unexpected("the end of the line")
		}
	}
}

func (p *parser) atStatementEnd() bool { return p.atLineEnd() || p.at(";") }

func (p *parser) simple() []Node {
	at := p.pos()
	switch {
	case p.accept("pass"):
		return []Node{none(at)}
	case p.at("break", "continue"):
		return []Node{&Branch{at, p.next().Text == "break"}}
	case p.accept("return"):
		return []Node{&Return{at, p.optionalTuple()}}
	case p.accept("raise"):
		s := &Raise{Pos: at}
		if !p.atStatementEnd() {
			s.X = p.expression()
			if p.accept("from") {
				s.Cause = p.expression()
			}
		}
		return []Node{s}
	case p.accept("assert"):
		return []Node{p.assertion(at)}
	case p.accept("del"):
		return []Node{&Delete{at, target(p.tuple(p.operand))}}
	case p.at("global", "nonlocal"):
		s := &Declare{at, p.next().Text == "global", []*Ident{p.name()}}
		for p.accept(",") {
			s.Names = append(s.Names, p.name())
		}
		return []Node{s}
	case p.accept("import"):
		return p.imports("")
	case p.accept("from"):
		module := ""
		for p.at(".", "...") {
			module += p.next().Text
		}
		if module == "" || !p.at("import") {
			module += p.dotted()
		}
		p.expect("import")
		if p.accept("*") {
			return []Node{&Import{Pos: at, From: module, Name: "*"}}
		}
		bracketed := p.accept("(")
		body := p.imports(module)
		if bracketed {
			p.expect(")")
		}
		return body
	case p.at("load") && p.peek(1) == "(" && len(p.tokens) > 3 && p.tokens[2].Kind == String && p.peek(3) == ",":
		p.next()
		return p.load(at)
	case p.at("type") && p.tokens[1].Kind == Name && (p.peek(2) == "=" || p.peek(2) == "["):
		return []Node{p.typeAlias()}
	}
	return p.assignment()
}

// typeAlias reads "type Name = …". Only annotations can use that, so its value is just the name.
func (p *parser) typeAlias() Node {
	p.next()
	name := p.name()
	p.typeParameters()
	p.expect("=")
	p.expression()
	return assign(name, text(name.Pos, name.Name))
}

func (p *parser) assertion(at Pos) Node {
	test := p.expression()
	var message Node
	if p.accept(",") {
		message = p.expression()
	} else if pair, ok := test.(*Display); ok && pair.Shape == Tuple && len(pair.Items) > 0 {
		fail(test.At(), `a tuple is always true: write assert condition, "message" without the parentheses`)
	}
	return &If{Pos: at, Test: test, Else: []Node{&Raise{Pos: at, X: message, Assertion: true}}}
}

func (p *parser) assignment() []Node {
	x := p.yieldOrTuple()
	at := p.pos()
	if op, ok := strings.CutSuffix(p.peek(0), "="); ok && precedence[op] > 0 || op == "**" && ok {
		if _, many := x.(*Display); many {
			fail(at, "%s= takes one variable or item on its left", op)
		}
		p.next()
		return []Node{&Update{at, op, target(x), p.yieldOrTuple()}}
	}
	if p.accept(":") {
		p.annotation(x)
		if !p.at("=") {
			return []Node{none(target(x).At())}
		}
	}
	s := &Assign{Pos: at, X: x}
	for p.accept("=") {
		s.Targets, s.X = append(s.Targets, target(s.X)), p.yieldOrTuple()
	}
	if s.Targets == nil {
		return []Node{x}
	}
	return []Node{s}
}

// target returns x if it can be assigned to.
func target(x Node) Node {
	switch x := x.(type) {
	case *Ident, *Index, *Slice, *Attr:
		return x
	case *Const:
		fail(x.Pos, "cannot assign to %.40s", object.Brief(x.Value))
	case *Display:
		stars := 0
		for _, item := range x.Items {
			if star, ok := item.(*Star); ok {
				item = star.X
				stars++
			}
			target(item)
		}
		if x.Shape <= List && stars < 2 {
			return x
		}
	}
	fail(x.At(), "cannot assign to this: write a == b to compare")
	return nil
}

// loopTarget reads what stands between for and in, and the in.
func (p *parser) loopTarget() Node {
	x := p.tuple(func() Node { return p.starred(p.operand) })
	p.expect("in")
	return target(x)
}

func (p *parser) dotted() string {
	name := p.name().Name
	for p.accept(".") {
		name += "." + p.name().Name
	}
	return name
}

// imports reads the modules of an import, or the members if a module is given.
func (p *parser) imports(module string) (body []Node) {
	for {
		at := p.pos()
		name := p.dotted()
		value := &Import{Pos: at, From: module, Name: name}
		alias := &Ident{Pos: at, Name: name}
		if module == "" {
			value = &Import{Pos: at, From: name}
		}
		if module == "__future__" && name == "annotations" {
			p.annotationsAreText = true
		}
		top, _, dotted := strings.Cut(name, ".")
		if p.accept("as") {
			alias = p.name()
		} else if dotted && module == "" { // import a.b binds a
			body = append(body, value)
			alias.Name = top
			value = &Import{Pos: at, From: top}
		}
		body = append(body, &Assign{at, []Node{alias}, value})
		if !p.accept(",") || p.at(")") {
			return body
		}
	}
}

// load reads ("file", "name", alias="name", …).
func (p *parser) load(at Pos) []Node {
	literal := func() string {
		if p.tokens[0].Kind == String {
			if x, ok := p.strings().(*Const); ok {
				if text, ok := x.Value.(object.String); ok {
					return string(text)
				}
			}
		}
		fail(p.pos(), `load takes strings, as in load("file.py", "name", alias="other")`)
		return ""
	}
	p.expect("(")
	file := literal()
	p.expect(",")
	var body []Node
	p.list(")", func() {
		alias := &Ident{Pos: p.pos()}
		if p.peek(1) == "=" {
			alias = p.name()
			p.next()
		}
		name := literal()
		if alias.Name == "" {
			alias.Name = name
		}
		body = append(body, &Assign{at, []Node{alias}, &Import{at, file, name, true}})
	})
	return body
}
