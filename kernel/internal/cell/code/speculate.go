package code

import (
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
)

// A generator costs several times as much as the loop in it. Without facts it is not known
// whether sum(x for x in xs) calls the built-in, so both ways are compiled, and a test
// chooses between them each time.

// MaxGathered is how many items may be gathered for a built-in that would only add them up
// or compare them.
const MaxGathered = 1 << 12

// maxSpeculation bounds the nesting of such calls, as each doubles the code within it.
const maxSpeculation = 2

// speculate compiles a call whose one argument is a generator expression, if the function
// has the name of a built-in that uses that up at once.
func (c *compiler) speculate(e *syntax.Call) (result Reg, ok bool) {
	name, isName := e.Fn.(*syntax.Ident)
	if c.facts != nil || !isName || !name.Binding.Global || len(e.Args) != 1 || c.speculating >= maxSpeculation {
		return 0, false
	}
	g, ok := e.Args[0].(*syntax.Comprehension)
	if !ok || g.Func == nil {
		return 0, false
	}
	bounded := false
	switch name.Name {
	case "any", "all", "list", "tuple", "set", "frozenset", "sorted":
	case "sum", "min", "max":
		bounded = true
	default:
		return 0, false
	}
	for _, clause := range g.Clauses[1:] {
		if bounded && clause.Target != nil {
			return 0, false
		}
	}
	c.speculating++
	defer func() { c.speculating-- }()

	result = c.temp()
	mark := c.live
	function := c.hold(c.expr(e.Fn))
	items := c.hold(c.expr(g.Clauses[0].X))
	test := Instr{Op: IsBuiltin, Mode: Negate, A: c.constant(object.String(name.Name)), B: function, C: function}
	if bounded {
		test.C = items
	}
	callWith := func(argument Reg, mode uint8) Reg {
		return c.produce(c.live, e.Pos, Instr{Op: Call, Mode: mode, B: function, K: c.site(Site{Regs: []Reg{argument}})})
	}
	otherwise, done := c.label(), c.label()
	c.jump(test, otherwise)
	c.perhaps(func() {
		loop := *g
		loop.Clauses = append([]syntax.Clause{{Target: g.Clauses[0].Target, X: c.standIn(items, g.Clauses[0].X.At())}}, g.Clauses[1:]...)
		switch name.Name {
		case "any", "all":
			c.move(result, c.quantify(&loop, name.Name == "any"))
		case "list":
			c.move(result, c.collect(&loop, syntax.List))
		default:
			c.move(result, callWith(c.borrow(&loop), Borrowed))
		}
	})
	c.jump(Instr{Op: Jump}, done)
	c.place(otherwise)
	c.perhaps(func() {
		generator := c.produce(c.live, g.Pos, Instr{Op: Call, B: c.expr(g.Func), K: c.site(Site{Regs: []Reg{items}})})
		c.move(result, callWith(generator, 0))
	})
	c.place(done)
	c.live = mark
	return result, true
}

// standIn returns an expression whose value is in a register already.
func (c *compiler) standIn(r Reg, at syntax.Pos) syntax.Node {
	id := &syntax.Ident{Pos: at, Binding: new(syntax.Binding)}
	c.variables[id.Binding] = r
	c.bound[id.Binding] = true
	return id
}
