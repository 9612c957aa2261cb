package syntax

import "hypergame/kernel/internal/cell/object"

// temporary returns a variable of the present function that no name can refer to.
func temporary(at Pos) *Ident { return &Ident{Pos: at, Binding: new(Binding)} }

func assign(target, x Node) Node { return &Assign{x.At(), []Node{target}, x} }

// with reads the rest of a with statement.
func (p *parser) with(column int) []Node {
	type item struct{ manager, target Node }
	var items []item
	next := func() {
		it := item{manager: p.expression()}
		if p.accept("as") {
			it.target = target(p.operand())
		}
		items = append(items, it)
	}
	if p.at("(") && p.afterBrackets() == ":" {
		p.next()
		p.list(")", next)
	} else {
		for next(); p.accept(","); {
			next()
		}
	}
	body := p.suite(column)
	for i := len(items) - 1; i >= 0; i-- {
		body = managed(items[i].manager, items[i].target, body)
	}
	return body
}

// afterBrackets returns the word that follows the bracket at hand and its partner.
func (p *parser) afterBrackets() string {
	i := 1
	for i < len(p.tokens) && p.tokens[i].Depth > p.tokens[0].Depth {
		i++
	}
	return p.peek(i + 1)
}

// managed returns what "with manager as target: body" means by PEP 343. The target may be nil.
func managed(manager, target Node, body []Node) []Node {
	at := manager.At()
	context := temporary(at)
	exit := temporary(at)
	entered := temporary(at)
	failed := temporary(at)
	exception := temporary(at)
	if target != nil {
		body = append([]Node{assign(target, entered)}, body...)
	}
	handler := Handler{Name: exception, Body: []Node{
		assign(failed, &Const{at, object.True}),
		&If{Pos: at, Test: &Intrinsic{at, ExitWith, []Node{exit, exception}}, Else: []Node{&Raise{Pos: at}}},
	}}
	return []Node{
		assign(context, manager),
		assign(exit, &Intrinsic{at, ExitMethod, []Node{context}}),
		assign(entered, &Intrinsic{at, Enter, []Node{context}}),
		assign(failed, &Const{at, object.False}),
		&Try{Pos: at, Body: body, Handlers: []Handler{handler}, Finally: []Node{
			&If{Pos: at, Test: failed, Else: []Node{&Call{at, exit, []Node{none(at), none(at), none(at)}}}},
		}},
	}
}
