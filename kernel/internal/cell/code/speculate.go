package code

import (
	"slices"
	"strings"

	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
)

// A generator costs several times as much as the loop in it. Without facts it is not known
// whether sum(x for x in xs) calls the built-in, so both ways are compiled, and a test
// chooses between them each time.

// MaxGathered is how many items may be gathered for a built-in that would not keep them all.
const MaxGathered = 1 << 12

// maxSpeculation bounds the nesting of such calls, as each doubles the code within it.
const maxSpeculation = 2

// joinMethod stands for the name of the function in "".join(…).
const joinMethod = ".join"

// speculate compiles a call whose one argument is a generator expression or a map, if the function
// has the name of a built-in that uses that up at once.
func (c *compiler) speculate(e *syntax.Call) (result Reg, ok bool) {
	name := globalName(e.Fn)
	if c.builtin(e) == "join" {
		name = joinMethod
	}
	if c.facts != nil || len(e.Args) != 1 || c.speculating >= maxSpeculation {
		return 0, false
	}
	bounded := false
	switch name {
	case "any", "all", "list", "tuple", "set", "sorted", joinMethod:
	case "sum", "min", "max", "frozenset":
		bounded = true
	default:
		return 0, false
	}
	g, isComprehension := e.Args[0].(*syntax.Comprehension)
	mapping, isCall := e.Args[0].(*syntax.Call)
	isGenerator := isComprehension && g.Func != nil && name != joinMethod && (!bounded || !hasInnerLoop(g))
	isMap := isCall && isPlainMap(mapping)
	if !isGenerator && !isMap {
		return 0, false
	}
	c.speculating++
	defer func() { c.speculating-- }()

	result = c.temp()
	mark := c.live
	otherwise, done := c.label(), c.label()
	call := Instr{Op: Call}
	if method, ok := e.Fn.(*syntax.Attr); ok { // of a constant string
		call = Instr{Op: Method, B: c.expr(method.X)}
	} else {
		call.B = c.hold(c.expr(e.Fn))
	}
	var loop syntax.Comprehension
	var items Reg
	var iterator func() Instr // makes the argument as it is written
	if isMap {
		maker := c.hold(c.expr(mapping.Fn))
		var args []Reg
		for _, arg := range mapping.Args {
			args = append(args, c.hold(c.expr(arg)))
		}
		c.jump(Instr{Op: IsBuiltin, Mode: Negate, A: c.constant(object.String("map")), B: maker, C: maker}, otherwise)
		items = args[1]
		var operands []syntax.Node
		for _, arg := range args {
			operands = append(operands, c.standIn(arg, mapping.Pos))
		}
		loop = *mapLoop(mapping.Pos, operands[0], operands[1:]...)
		iterator = func() Instr { return Instr{Op: Call, B: maker, K: c.site(Site{Regs: args})} }
	} else {
		items = c.hold(c.expr(g.Clauses[0].X))
		loop = *g
		loop.Clauses = append([]syntax.Clause{{Target: g.Clauses[0].Target, X: c.standIn(items, g.Clauses[0].X.At())}}, g.Clauses[1:]...)
		iterator = func() Instr { return Instr{Op: Call, B: c.expr(g.Func), K: c.site(Site{Regs: []Reg{items}})} }
	}
	if call.Op == Call {
		test := Instr{Op: IsBuiltin, Mode: Negate, A: c.constant(object.String(name)), B: call.B, C: call.B}
		if bounded {
			test.C = items
		}
		c.jump(test, otherwise)
	}
	callWith := func(argument Reg, mode uint8) Reg {
		call.Mode = mode
		call.K = c.site(Site{Name: strings.TrimPrefix(name, "."), Regs: []Reg{argument}})
		return c.produce(c.live, e.Pos, call)
	}
	c.perhaps(func() {
		switch name {
		case "any", "all":
			c.move(result, c.quantify(&loop, name == "any"))
		case "list":
			c.move(result, c.collect(&loop, syntax.List))
		case "set":
			c.move(result, c.collect(&loop, syntax.Set))
		case "sum":
			c.move(result, callWith(c.borrow(&loop, Summand), Borrowed))
		default:
			c.move(result, callWith(c.borrow(&loop, 0), Borrowed))
		}
	})
	c.jump(Instr{Op: Jump}, done)
	c.place(otherwise)
	c.perhaps(func() { c.move(result, callWith(c.produce(c.live, loop.Pos, iterator()), 0)) })
	c.place(done)
	c.live = mark
	return result, true
}

// globalName returns the name of an expression that is a global variable, and otherwise "".
func globalName(e syntax.Node) string {
	if id, ok := e.(*syntax.Ident); ok && id.Binding.Global {
		return id.Name
	}
	return ""
}

// isPlainMap reports whether a call is written as map(f, xs, …), without stars or keywords.
func isPlainMap(e *syntax.Call) bool {
	return globalName(e.Fn) == "map" && len(e.Args) >= 2 && !slices.ContainsFunc(e.Args, isStar) && !is[*syntax.Keyword](e.Args[len(e.Args)-1])
}

// mapLoop returns map(f, *iterables) as a comprehension.
func mapLoop(at syntax.Pos, f syntax.Node, iterables ...syntax.Node) *syntax.Comprehension {
	items := make([]syntax.Node, len(iterables))
	for i := range items {
		items[i] = &syntax.Ident{Pos: at, Binding: new(syntax.Binding)}
	}
	clause := syntax.Clause{Target: items[0], X: iterables[0]}
	if len(iterables) > 1 {
		clause.Target = &syntax.Display{Pos: at, Shape: syntax.Tuple, Items: items}
		clause.X = &syntax.Call{Pos: at, Fn: &syntax.Const{Pos: at, Value: object.ZipType}, Args: iterables}
	}
	return &syntax.Comprehension{Pos: at, Item: &syntax.Call{Pos: at, Fn: f, Args: items}, Clauses: []syntax.Clause{clause}}
}

func hasInnerLoop(e *syntax.Comprehension) bool {
	return slices.ContainsFunc(e.Clauses[1:], func(clause syntax.Clause) bool { return clause.Target != nil })
}

// standIn returns an expression whose value is in a register already.
func (c *compiler) standIn(r Reg, at syntax.Pos) syntax.Node {
	id := &syntax.Ident{Pos: at, Binding: new(syntax.Binding)}
	c.variables[id.Binding] = r
	c.bound[id.Binding] = true
	return id
}
