package code

import (
	"slices"

	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
)

func (c *compiler) fixed(b *syntax.Binding) object.Value {
	if c.facts == nil {
		return nil
	}
	return c.facts.Value(b)
}

// known returns the value of an expression if that is sure, or else nil.
func (c *compiler) known(e syntax.Node) object.Value {
	switch e := e.(type) {
	case *syntax.Const:
		return e.Value
	case *syntax.Ident:
		if e.Namespace == nil {
			return c.fixed(e.Binding)
		}
	case *syntax.Attr:
		if c.facts != nil {
			if x := c.known(e.X); x != nil {
				return c.facts.Attr(x, e.Name)
			}
		}
	case *syntax.Display:
		if e.Shape != syntax.Tuple {
			return nil
		}
		var items object.Tuple
		for _, item := range e.Items {
			v := c.known(item)
			if v == nil {
				return nil
			}
			items = append(items, v)
		}
		return items
	}
	return nil
}

// builtin returns the name of the built-in that a call surely calls, or "".
func (c *compiler) builtin(e *syntax.Call) string {
	if slices.ContainsFunc(e.Args, isStar) {
		return ""
	}
	if method, ok := e.Fn.(*syntax.Attr); ok && method.Name == "join" {
		if _, ok := c.known(method.X).(object.String); ok {
			return "join"
		}
	}
	if fn := c.known(e.Fn); fn != nil && c.facts != nil {
		return c.facts.Builtin(fn)
	}
	return ""
}

// consumes reports whether a call, if there is one, is of a built-in that uses up its
// first argument at once, so that a loop can stand for a generator.
func (c *compiler) consumes(call *syntax.Call) bool {
	if call == nil {
		return false
	}
	rest := call.Args[1:]
	switch c.builtin(call) {
	case "any", "all", "sum", "min", "max", "tuple", "list", "set", "frozenset", "join":
		return len(rest) == 0
	case "next":
		return len(rest) == 0 || len(rest) == 1 && c.known(rest[0]) != nil
	case "sorted": // its keywords are computed first, which only a lambda or a constant cannot tell
		return !slices.ContainsFunc(rest, func(arg syntax.Node) bool {
			keyword, ok := arg.(*syntax.Keyword)
			return !ok || !is[*syntax.Func](keyword.X) && c.known(keyword.X) == nil
		})
	}
	return false
}

// consumed returns the loop that can stand for an argument of a call, or nil. That is
// a generator expression, or map on a known function.
func (c *compiler) consumed(call *syntax.Call, arg syntax.Node) *syntax.Comprehension {
	if arg != call.Args[0] || !c.consumes(call) {
		return nil
	}
	switch arg := arg.(type) {
	case *syntax.Comprehension:
		if arg.Func != nil {
			return arg
		}
	case *syntax.Call:
		if c.builtin(arg) == "map" && len(arg.Args) == 2 && c.known(arg.Args[0]) != nil && !is[*syntax.Keyword](arg.Args[1]) {
			return mapLoop(arg.Pos, arg.Args[0], arg.Args[1])
		}
	}
	return nil
}

func is[T any](e syntax.Node) bool {
	_, ok := e.(T)
	return ok
}

func (c *compiler) argument(call *syntax.Call, arg syntax.Node) Reg {
	if g := c.consumed(call, arg); g != nil {
		return c.collect(g, syntax.List)
	}
	return c.expr(arg)
}

// callBuiltin compiles those calls of built-ins that need not be calls.
func (c *compiler) callBuiltin(e *syntax.Call) (result Reg, ok bool) {
	name := c.builtin(e)
	mark := c.live
	if name == "" || len(e.Args) == 0 {
		return 0, false
	}
	if is[*syntax.Keyword](e.Args[len(e.Args)-1]) {
		return 0, false
	}
	extreme := map[string]Op{"min": Least, "max": Greatest}[name]
	g := c.consumed(e, e.Args[0])
	switch one := len(e.Args) == 1; {
	case name == "len" && one:
		return c.produce(mark, e.Pos, Instr{Op: Len, B: c.expr(e.Args[0])}), true
	case extreme != 0 && len(e.Args) == 2:
		return c.produce(mark, e.Pos, Instr{Op: extreme, B: c.expr(e.Args[0]), C: c.expr(e.Args[1])}), true
	case name == "tuple" && one && (g != nil || c.isNewList(e.Args[0])):
		return c.produce(mark, e.Pos, Instr{Op: Seal, B: c.argument(e, e.Args[0])}), true
	case g == nil:
		return 0, false
	case name == "list":
		return c.collect(g, syntax.List), true
	case name == "set":
		return c.collect(g, syntax.Set), true
	case name == "any" || name == "all":
		return c.quantify(g, name == "any"), true
	case extreme != 0 || name == "next":
		return c.pick(e, g, extreme), true
	}
	return 0, false
}

// enumerated turns "for i, x in enumerate(xs)" into "for x in xs" and i. Any other
// clause stays as it is, with no index.
func (c *compiler) enumerated(clause syntax.Clause) (_ syntax.Clause, index syntax.Node) {
	call, isCall := clause.X.(*syntax.Call)
	pair, isPair := clause.Target.(*syntax.Display)
	if !isCall || !isPair || c.builtin(call) != "enumerate" || len(call.Args) != 1 || len(pair.Items) != 2 || isStar(pair.Items[1]) {
		return clause, nil
	}
	i, isName := pair.Items[0].(*syntax.Ident)
	x, _ := pair.Items[1].(*syntax.Ident)
	if is[*syntax.Keyword](call.Args[0]) || !isName || x != nil && x.Binding == i.Binding {
		return clause, nil
	}
	return syntax.Clause{Target: pair.Items[1], X: call.Args[0]}, i
}

func (c *compiler) isNewList(e syntax.Node) bool {
	switch e := e.(type) {
	case *syntax.Comprehension:
		return e.Shape == syntax.List
	case *syntax.Call:
		return c.builtin(e) == "sorted"
	}
	return false
}

func (c *compiler) quantify(g *syntax.Comprehension, decisive bool) Reg {
	r := c.temp()
	done := c.label()
	c.move(r, c.constant(object.Bool(decisive)))
	c.inline(g, func() { c.branch(g.Item, decisive, done) })
	c.move(r, c.constant(object.Bool(!decisive)))
	c.place(done)
	return r
}

// pick finds the least or the greatest item, or for no operation the first.
func (c *compiler) pick(e *syntax.Call, g *syntax.Comprehension, op Op) Reg {
	r := c.temp()
	done := c.label()
	c.emit(Instr{Op: Clear, K: c.site(Site{Regs: []Reg{r}})})
	c.inline(g, func() {
		item := c.expr(g.Item)
		if op != 0 {
			c.emit(Instr{Op: op, A: r, B: r, C: item})
		} else {
			c.move(r, item)
			c.jump(Instr{Op: Jump}, done)
		}
	})
	if len(e.Args) > 1 {
		c.move(r, c.expr(e.Args[1]))
	}
	c.pos = e.Pos
	c.emit(Instr{Op: Check, A: r, K: c.site(Site{})})
	c.place(done)
	return r
}
