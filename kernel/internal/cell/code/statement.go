package code

import (
	"slices"

	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
)

// An exit is a loop or a try that a break, continue or return may leave.
type exit struct {
	again, done label // of a loop
	finally     []syntax.Node
	handler     label // the one around the try
	caught      []Reg // the exceptions that are being handled around it
}

func (c *compiler) block(body []syntax.Node) {
	for _, s := range body {
		mark := c.live
		c.pos = s.At()
		c.touched = mark
		c.statement(s)
		// A cell's temps would keep a graph alive after its variable has let go.
		c.live = mark
		if c.Name == "" && c.touched > mark {
			c.emit(Instr{Op: Clear, K: c.site(Site{Regs: slices.Clone(c.temps[mark:c.touched])})})
			c.touched = mark
		}
	}
}

func (c *compiler) statement(s syntax.Node) {
	switch s := s.(type) {
	case *syntax.Const:
	case *syntax.Assign:
		c.assignment(s)
	case *syntax.Update:
		c.update(s)
	case *syntax.Delete:
		c.delete(s.Target)
	case *syntax.If:
		var otherwise func()
		if s.Else != nil {
			otherwise = func() { c.block(s.Else) }
		}
		c.either(s.Test, func() { c.block(s.Body) }, otherwise)
	case *syntax.Loop:
		c.loop(s)
	case *syntax.Branch:
		i := len(c.exits) - 1
		for c.exits[i].done == 0 {
			i--
		}
		c.leave(i + 1)
		if s.Break {
			c.jump(Instr{Op: Jump}, c.exits[i].done)
		} else {
			c.jump(Instr{Op: Jump}, c.exits[i].again)
		}
	case *syntax.Return:
		r := c.expr(s.X)
		if slices.ContainsFunc(c.exits, func(e exit) bool { return e.finally != nil }) {
			r = c.hold(r)
			c.leave(0)
		}
		c.emit(Instr{Op: Return, B: r})
	case *syntax.Raise:
		c.raise(s)
	case *syntax.Yield:
		c.yield(s)
	case *syntax.Try:
		c.try(s)
	case *syntax.Declare:
	default:
		c.expr(s)
	}
}

func (c *compiler) raise(s *syntax.Raise) {
	in := Instr{Op: Raise, B: c.constant(object.None)}
	if s.X != nil {
		in.B = c.expr(s.X)
	}
	switch {
	case s.Assertion && s.X == nil:
		in.Mode = BareAssertion
	case s.Assertion:
		in.Mode = Assertion
	case s.X == nil:
		in.Mode = Again
		if c.handling() != NoReg {
			in.B = c.handling()
		}
	case s.Cause != nil:
		in.Mode = From
		in.C = c.expr(s.Cause)
	}
	c.pos = s.Pos
	c.emit(in)
}

// member returns a name in the body of a class as an item of its namespace.
func member(id *syntax.Ident) *syntax.Index {
	namespace := &syntax.Ident{Pos: id.Pos, Binding: id.Namespace}
	return &syntax.Index{Pos: id.Pos, X: namespace, Key: &syntax.Const{Pos: id.Pos, Value: object.String(id.Name)}}
}

func (c *compiler) assignment(s *syntax.Assign) {
	targets, many := s.Targets[0].(*syntax.Display)
	values, listed := s.X.(*syntax.Display)
	if many && listed && len(s.Targets) == 1 && values.Shape <= syntax.List && len(targets.Items) == len(values.Items) &&
		!slices.ContainsFunc(slices.Concat(targets.Items, values.Items), isStar) {
		var held []Reg // a, b = b, a needs no tuple
		for _, x := range values.Items {
			held = append(held, c.hold(c.expr(x)))
		}
		for i, target := range targets.Items {
			c.assign(target, held[i])
		}
		return
	}
	r := c.expr(s.X)
	if len(s.Targets) > 1 {
		r = c.hold(r)
	}
	for _, target := range s.Targets {
		c.assign(target, r)
	}
}

func (c *compiler) assign(target syntax.Node, value Reg) {
	defer func(mark int) { c.live = mark }(c.live)
	var in Instr
	switch t := target.(type) {
	case *syntax.Ident:
		if t.Namespace != nil {
			c.assign(member(t), value)
			return
		}
		if r, ok := c.plain(t); ok {
			c.move(r, value)
			c.assigned(t.Binding)
			return
		}
		in = c.store(t.Binding)
		in.B = value
	case *syntax.Display:
		c.unpack(t, value)
		return
	case *syntax.Index:
		in = Instr{Op: SetIndex, A: c.expr(t.X), B: c.expr(t.Key), C: value}
	case *syntax.Slice:
		in = Instr{Op: SetSlice, A: c.expr(t.X), B: value, K: c.site(Site{Regs: c.exprs(t.Bounds[:]...)})}
	case *syntax.Attr:
		in = Instr{Op: SetAttr, A: c.expr(t.X), B: value, K: c.site(Site{Name: t.Name})}
	}
	c.pos = target.At()
	c.emit(in)
}

// store begins an instruction that writes to a variable outside the registers.
func (c *compiler) store(b *syntax.Binding) Instr {
	if b.Global || c.fixed(b) != nil {
		return Instr{Op: SetGlobal, K: c.site(Site{Binding: b})}
	}
	return Instr{Op: Store, A: c.variable(b)}
}

func (c *compiler) unpack(t *syntax.Display, value Reg) {
	in := Instr{Op: Unpack, B: value}
	targets := slices.Clone(t.Items)
	regs := make([]Reg, len(t.Items))
	direct := true // only the leading variables, as a later target may read one
	for i := range targets {
		if star, ok := targets[i].(*syntax.Star); ok {
			targets[i] = star.X
			in.C = Reg(i + 1)
		}
		r, ok := c.plain(targets[i])
		direct = direct && ok
		if !direct {
			r = c.temp()
		}
		regs[i] = r
	}
	in.K = c.site(Site{Regs: regs})
	c.pos = t.Pos
	c.emit(in)
	for i, target := range targets {
		c.assign(target, regs[i])
	}
}

func (c *compiler) update(s *syntax.Update) {
	// The parts of the target are computed once, and then stand for themselves.
	once := func(e syntax.Node) syntax.Node { return c.standIn(c.expr(e), e.At()) }
	target := s.X
	switch t := target.(type) {
	case *syntax.Index:
		target = &syntax.Index{Pos: t.Pos, X: once(t.X), Key: once(t.Key)}
	case *syntax.Slice:
		target = &syntax.Slice{Pos: t.Pos, X: once(t.X), Bounds: [3]syntax.Node{once(t.Bounds[0]), once(t.Bounds[1]), once(t.Bounds[2])}}
	case *syntax.Attr:
		target = &syntax.Attr{Pos: t.Pos, X: once(t.X), Name: t.Name}
	}
	mark := c.live
	c.assign(target, c.produce(mark, s.Pos, Instr{Op: binaryOps[s.Op], Mode: 1, B: c.expr(target), C: c.expr(s.Y)}))
}

func (c *compiler) delete(target syntax.Node) {
	var in Instr
	switch t := target.(type) {
	case *syntax.Display:
		for _, item := range t.Items {
			c.delete(item)
		}
		return
	case *syntax.Ident:
		if t.Namespace != nil {
			c.delete(member(t))
			return
		}
		c.expr(t) // which fails if it is unbound
		if r, ok := c.plain(t); ok {
			in = Instr{Op: Clear, K: c.site(Site{Regs: []Reg{r}})}
		} else {
			in = c.store(t.Binding)
			in.Mode = 1
		}
	case *syntax.Index:
		in = Instr{Op: DelIndex, A: c.expr(t.X), B: c.expr(t.Key)}
	case *syntax.Slice:
		in = Instr{Op: DelSlice, A: c.expr(t.X), K: c.site(Site{Regs: c.exprs(t.Bounds[:]...)})}
	case *syntax.Attr:
		in = Instr{Op: SetAttr, Mode: 1, A: c.expr(t.X), K: c.site(Site{Name: t.Name})}
	}
	c.pos = target.At()
	c.emit(in)
}

func (c *compiler) loop(s *syntax.Loop) {
	done := c.label()
	body := func(again label) {
		c.exits = append(c.exits, exit{again: again, done: done})
		c.block(s.Body)
		c.exits = c.exits[:len(c.exits)-1]
	}
	if s.Target != nil {
		c.forEach(s.Clause, body)
	} else {
		again, ended := c.label(), c.label()
		c.place(again)
		c.branch(s.X, false, ended)
		c.perhaps(func() { body(again) })
		c.pos = s.Pos
		c.jump(Instr{Op: Jump}, again)
		c.place(ended)
	}
	c.perhaps(func() { c.block(s.Else) })
	c.place(done)
}

// leave runs the finally clauses of all but the outermost n exits.
func (c *compiler) leave(n int) {
	exits := c.exits
	handler := c.handler
	caught := c.caught
	for i := len(exits) - 1; i >= n; i-- {
		if exits[i].finally != nil {
			c.exits = slices.Clip(exits[:i])
			c.handler = exits[i].handler
			c.caught = exits[i].caught
			c.finally(exits[i].finally)
		}
	}
	c.exits = exits
	c.handler = handler
	c.caught = caught
}

func (c *compiler) finally(body []syntax.Node) {
	*c.copies++
	if *c.copies > maxCopies {
		panic(&syntax.Error{Pos: body[0].At(), Message: "too many finally clauses are nested here"})
	}
	c.perhaps(func() { c.block(body) })
}

// guard compiles body with a handler, and what follows if it does not fail.
// Unless the handler jumps to done, the exception goes on.
func (c *compiler) guard(body, success func(), handle func(exception Reg, done label)) {
	outer := c.handler
	catch := c.label()
	done := c.label()
	c.perhaps(func() {
		c.handler = catch
		body()
		c.handler = outer
		success()
	})
	c.jump(Instr{Op: Jump}, done)
	c.place(catch)
	exception := c.temp()
	c.emit(Instr{Op: Catch, A: exception})
	c.caught = append(c.caught, exception)
	handle(exception, done)
	c.caught = c.caught[:len(c.caught)-1]
	c.emit(Instr{Op: Raise, Mode: Again, B: exception})
	c.place(done)
}

func (c *compiler) try(s *syntax.Try) {
	switch {
	case s.Finally != nil:
		c.exits = append(c.exits, exit{finally: s.Finally, handler: c.handler, caught: slices.Clip(c.caught)})
		c.guard(func() {
			c.try(&syntax.Try{Body: s.Body, Handlers: s.Handlers, Else: s.Else})
			c.exits = c.exits[:len(c.exits)-1]
		}, func() { c.finally(s.Finally) }, func(Reg, label) { c.finally(s.Finally) })
	case s.Handlers != nil:
		c.guard(func() { c.block(s.Body) }, func() { c.block(s.Else) }, func(exception Reg, done label) {
			for _, h := range s.Handlers {
				c.perhaps(func() { c.except(h, exception, done) })
			}
		})
	default:
		c.block(s.Body)
	}
}

func (c *compiler) except(h syntax.Handler, exception Reg, done label) {
	next := c.label()
	if h.Kinds != nil {
		in := Instr{Op: Matches, Mode: Negate, B: exception, C: c.expr(h.Kinds)}
		c.pos = h.Kinds.At()
		c.jump(in, next)
	}
	if h.Name != nil {
		c.assign(h.Name, exception)
	}
	c.block(h.Body)
	if h.Name != nil { // which the body may have deleted already
		c.assign(h.Name, exception)
		c.delete(h.Name)
	}
	c.jump(Instr{Op: Jump}, done)
	c.place(next)
}
