package syntax

import (
	"strings"

	"hypergame/kernel/internal/cell/object"
)

// precedence ranks the operators that associate to the left, from | up.
var precedence = map[string]int{"|": 1, "^": 2, "&": 3, "<<": 4, ">>": 4, "+": 5, "-": 5, "*": 6, "/": 6, "//": 6, "%": 6, "@": 6}

func (p *parser) atExpressionEnd() bool {
	return p.atStatementEnd() || p.at(")", "]", "}", "=", ":", "in", "!")
}

// tuple reads one item, or several as a tuple without brackets.
func (p *parser) tuple(item func() Node) Node {
	at := p.pos()
	first := item()
	if !p.at(",") {
		return first
	}
	items := []Node{first}
	for p.accept(",") && !p.atExpressionEnd() {
		items = append(items, item())
	}
	return &Display{at, Tuple, items}
}

func (p *parser) optionalTuple() Node {
	if p.atExpressionEnd() {
		return none(p.pos())
	}
	return p.tuple(p.item)
}

func (p *parser) yieldOrTuple() Node {
	switch at := p.pos(); {
	case !p.accept("yield"):
		return p.tuple(p.item)
	case p.accept("from"):
		return &Yield{at, p.expression(), true}
	default:
		return &Yield{at, p.optionalTuple(), false}
	}
}

func (p *parser) starred(plain func() Node) Node {
	at := p.pos()
	if p.accept("*") {
		return &Star{Pos: at, X: p.operand()}
	}
	return plain()
}

func (p *parser) item() Node { return p.starred(p.named) }

// named reads an expression, which may be name := value.
func (p *parser) named() Node {
	if p.peek(1) != ":=" {
		return p.expression()
	}
	name := p.name()
	p.next()
	return &Walrus{name.Pos, name, p.expression()}
}

func (p *parser) expression() Node {
	at := p.pos()
	deeper(&p.depth, at)
	defer func() { p.depth-- }()
	if p.accept("lambda") {
		fn := &Func{Pos: at, Name: "lambda"}
		p.parameters(fn, ":")
		p.within(fn, "<lambda>", func() { fn.Body = []Node{&Return{p.pos(), p.expression()}} })
		return fn
	}
	x := p.disjunction()
	at = p.pos()
	if !p.accept("if") {
		return x
	}
	test := p.disjunction()
	p.expect("else")
	return &Cond{at, test, x, p.expression()}
}

func (p *parser) disjunction() Node {
	return p.logical("or", func() Node { return p.logical("and", p.negation) })
}

func (p *parser) logical(op string, operand func() Node) Node {
	x := operand()
	for p.at(op) {
		x = &Binary{p.pos(), p.next().Text, x, operand()}
	}
	return x
}

func (p *parser) negation() Node {
	at := p.pos()
	if p.accept("not") {
		deeper(&p.depth, at)
		defer func() { p.depth-- }()
		return &Unary{at, "not", p.negation()}
	}
	x := p.operand()
	var links []Binary
	for p.at("<", "<=", ">", ">=", "==", "!=", "in", "is") || p.at("not") && p.peek(1) == "in" {
		link := Binary{Pos: p.pos(), Op: p.next().Text}
		if link.Op == "not" || link.Op == "is" && p.at("not") {
			link.Op += " " + p.next().Text
		}
		link.Y = p.operand()
		links = append(links, link)
	}
	if links == nil {
		return x
	}
	return &Compare{links[0].Pos, x, links}
}

// operand reads what can stand on one side of a comparison.
func (p *parser) operand() Node { return p.arithmetic(1) }

func (p *parser) arithmetic(least int) Node {
	x := p.factor()
	for rank := precedence[p.peek(0)]; rank >= least; rank = precedence[p.peek(0)] {
		x = &Binary{p.pos(), p.next().Text, x, p.arithmetic(rank + 1)}
	}
	return x
}

func (p *parser) factor() Node {
	at := p.pos()
	deeper(&p.depth, at)
	defer func() { p.depth-- }()
	if !p.at("+", "-", "~") {
		x := p.primary()
		if p.at("**") {
			return &Binary{p.pos(), p.next().Text, x, p.factor()}
		}
		return x
	}
	op := p.next().Text
	x := p.factor()
	if literal, ok := x.(*Const); ok && op == "-" {
		if n, ok := literal.Value.(object.Int); ok && n >= 0 {
			return &Const{at, object.MakeInt(-n)}
		}
	}
	return &Unary{at, op, x}
}

func (p *parser) primary() Node {
	for x := p.atom(); ; {
		switch at := p.pos(); {
		case p.accept("."):
			name := p.name()
			x = &Attr{name.Pos, x, name.Name}
		case p.accept("("):
			x = p.call(at, x)
		case p.accept("["):
			x = p.subscript(at, x)
			p.expect("]")
		default:
			return x
		}
	}
}

func (p *parser) call(at Pos, fn Node) *Call {
	call := &Call{Pos: at, Fn: fn}
	keywords := map[string]bool{}
	p.list(")", func() {
		var arg Node
		switch at := p.pos(); {
		case p.accept("*"):
			arg = &Star{Pos: at, X: p.expression()}
		case p.accept("**"):
			arg = &Star{at, p.expression(), true}
			keywords["**"] = true
		case p.peek(1) == "=":
			name := p.peek(0) // which is not mangled
			p.name()
			p.next()
			if keywords[name] {
				fail(at, "the keyword argument %s is given twice", name)
			}
			arg = &Keyword{at, name, p.expression()}
			keywords[name] = true
		case len(keywords) > 0:
			fail(at, "an argument without a keyword cannot follow one that has one")
		default:
			arg = p.named()
			if p.at("for") {
				arg = p.comprehension(at, Generator, arg)
				if len(call.Args) > 0 || !p.at(")") {
					fail(at, "a generator expression needs parentheses of its own beside other arguments")
				}
			}
		}
		call.Args = append(call.Args, arg)
	})
	p.completeSuper(call)
	if len(call.Args) > 0 {
		if first, ok := call.Args[0].(*Comprehension); ok && first.Func != nil {
			first.Func.Consumer = call
		}
	}
	return call
}

func (p *parser) subscript(at Pos, x Node) Node {
	items := []Node{p.sliceOrItem()}
	if slice, ok := items[0].(*Intrinsic); ok && !p.at(",") {
		return &Slice{at, x, [3]Node(slice.Args)}
	}
	if !p.at(",") {
		return &Index{at, x, items[0]}
	}
	for p.accept(",") && !p.at("]") {
		items = append(items, p.sliceOrItem())
	}
	return &Index{at, x, &Display{at, Tuple, items}}
}

func (p *parser) sliceOrItem() Node {
	at := p.pos()
	bounds := []Node{none(at), none(at), none(at)}
	if !p.at(":") {
		bounds[0] = p.item()
	}
	if !p.at(":") {
		return bounds[0]
	}
	for i := 1; i < 3 && p.accept(":"); i++ {
		if !p.at(":", "]", ",") {
			bounds[i] = p.expression()
		}
	}
	return &Intrinsic{at, MakeSlice, bounds}
}

func (p *parser) atom() Node {
	at := p.pos()
	switch t := p.tokens[0]; {
	case t.Kind == Number:
		if strings.EqualFold(p.peek(1), "j") && p.tokens[1].Offset == t.End() {
			fail(at, "there are no complex numbers")
		}
		return &Const{at, number(p.next())}
	case t.Kind == String:
		return p.strings()
	case constants[t.Text] != nil:
		return &Const{at, constants[p.next().Text]}
	case p.accept("..."):
		return &Const{at, object.Ellipsis}
	case p.accept("("):
		if !p.at("yield") {
			return p.display(at, Tuple, ")")
		}
		x := p.yieldOrTuple()
		p.expect(")")
		return x
	case p.accept("["):
		return p.display(at, List, "]")
	case p.accept("{"):
		return p.display(at, Dict, "}")
	case t.Kind != Name || Reserved(t.Text):
		p.unexpected("an expression")
	}
	return p.variable()
}

// display reads all that may stand in brackets, which in braces is a dict unless
// the first item shows it to be a set.
func (p *parser) display(at Pos, shape Shape, closing string) Node {
	var items []Node
	var single Node
	p.list(closing, func() {
		var x Node
		x, shape = p.displayItem(shape, items == nil)
		switch {
		case items != nil:
		case p.at("for"):
			if shape == Tuple {
				shape = Generator
			}
			single = p.comprehension(at, shape, x)
			if !p.at(closing) {
				p.unexpected("'" + closing + "'")
			}
		case shape == Tuple && !p.at(","):
			single = x
		}
		items = append(items, x)
	})
	if star, ok := single.(*Star); ok {
		fail(star.Pos, "a * needs a tuple or a list around it, as in (*xs,)")
	}
	if single != nil {
		return single
	}
	return &Display{at, shape, items}
}

// displayItem reads an item of a display, and returns the shape that the display now has.
func (p *parser) displayItem(shape Shape, isFirst bool) (Node, Shape) {
	at := p.pos()
	if shape == Dict && p.accept("**") {
		return &Star{at, p.operand(), true}, Dict
	}
	x := p.item()
	switch {
	case shape != Dict:
		return x, shape
	case isFirst && !p.at(":"):
		return x, Set
	}
	at = p.pos()
	p.expect(":")
	return &Pair{at, x, p.expression()}, Dict
}

func (p *parser) comprehension(at Pos, shape Shape, item Node) Node {
	c := &Comprehension{Pos: at, Shape: shape, Item: item}
	for depth := p.depth; p.at("for", "if"); {
		deeper(&depth, p.pos())
		var clause Clause
		if p.next().Text == "for" {
			clause.Target = p.loopTarget()
		}
		clause.X = p.disjunction()
		c.Clauses = append(c.Clauses, clause)
	}
	if shape == Generator {
		first := Param{Ident: &Ident{Pos: at, Name: "<items>"}}
		c.Func = &Func{Pos: at, Name: "<generator>", QualifiedName: p.path + "<genexpr>", Params: []Param{first}, Positional: 1, Named: 1, Yields: true, Comprehension: c}
	}
	return c
}
