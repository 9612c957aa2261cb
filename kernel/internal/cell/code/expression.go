package code

import (
	"slices"

	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
)

var (
	binaryOps = map[string]Op{
		"+": Add, "-": Sub, "*": Mul, "/": Div, "//": FloorDiv, "%": Mod, "**": Pow, "&": And, "|": Or, "^": Xor, "<<": Shl, ">>": Shr, "@": MatMul,
	}
	unaryOps = map[string]Op{"-": Neg, "+": Plus, "~": Invert}
	tests    = map[string]Instr{
		"==": {Op: Eq}, "!=": {Op: Eq, Mode: Negate | Unequal}, "<": {Op: Lt}, "<=": {Op: Le}, ">": {Op: Gt}, ">=": {Op: Ge},
		"in": {Op: In}, "not in": {Op: In, Mode: Negate}, "is": {Op: Is}, "is not": {Op: Is, Mode: Negate},
	}
)

// expr returns the register of an expression's value, which takes at most one temp.
func (c *compiler) expr(e syntax.Node) Reg {
	if v := c.known(e); v != nil {
		return c.constant(v)
	}
	mark := c.live
	at := e.At()
	var in Instr
	switch e := e.(type) {
	case *syntax.Ident:
		return c.read(e)
	case *syntax.Unary:
		in = Instr{Op: unaryOps[e.Op], B: c.expr(e.X)}
		if e.Op == "not" {
			in.Op = True
			in.Mode = Negate | Keep
		}
	case *syntax.Binary:
		if e.Op == "and" || e.Op == "or" {
			return c.logical(e)
		}
		in = Instr{Op: binaryOps[e.Op], B: c.expr(e.X), C: c.expr(e.Y)}
		c.passOn(e.X, in.B)
		c.passOn(e.Y, in.C)
	case *syntax.Compare:
		if len(e.Links) > 1 {
			return c.choose(e, &syntax.Const{Value: object.True}, &syntax.Const{Value: object.False})
		}
		in = tests[e.Links[0].Op]
		in.Mode |= Keep
		in.B = c.expr(e.X)
		in.C = c.expr(c.searched(e, e.Links[0]))
		c.passOn(e.X, in.B)
		c.passOn(e.Links[0].Y, in.C)
	case *syntax.Cond:
		return c.choose(e.Test, e.True, e.False)
	case *syntax.Display:
		return c.display(e)
	case *syntax.Comprehension:
		if e.Func == nil {
			return c.collect(e, e.Shape)
		}
		in = Instr{Op: Call, B: c.expr(e.Func), K: c.site(Site{Regs: c.exprs(e.Clauses[0].X)})}
	case *syntax.Index:
		in = Instr{Op: Index, B: c.expr(e.X), C: c.expr(e.Key)}
		c.passOn(e.Key, in.C)
	case *syntax.Slice:
		in = Instr{Op: Slice, B: c.expr(e.X), K: c.site(Site{Regs: c.exprs(e.Bounds[:]...)})}
	case *syntax.Attr:
		in = Instr{Op: Attr, B: c.expr(e.X), K: c.site(Site{Name: e.Name})}
	case *syntax.Call:
		return c.call(e)
	case *syntax.Func:
		in = c.function(e)
	case *syntax.Text:
		in = Instr{Op: Concat, K: c.site(Site{Regs: c.exprs(e.Parts...)})}
	case *syntax.Field:
		in = Instr{Op: Format, Mode: e.Conversion, B: c.expr(e.X), C: c.expr(e.Spec)}
	case *syntax.Import:
		in = Instr{Op: Import, K: c.site(Site{Import: e})}
	case *syntax.Walrus:
		r := c.hold(c.expr(e.X))
		c.assign(e.Target, r)
		return r
	case *syntax.Yield:
		if e.From {
			in = Instr{Op: YieldFrom, B: c.expr(e.X)}
			break
		}
		c.yield(e)
		in = Instr{Op: Sent}
	case *syntax.Bind:
		c.assign(e.Target, c.hold(c.expr(e.X)))
		c.live = mark
		return c.constant(object.True)
	case *syntax.Intrinsic:
		in = Instr{Op: Intrinsic, Mode: uint8(e.Kind), K: c.site(Site{Regs: c.exprs(e.Args...)})}
	}
	return c.produce(mark, at, in)
}

func (c *compiler) exprs(nodes ...syntax.Node) []Reg {
	regs := make([]Reg, len(nodes))
	for i, e := range nodes {
		regs[i] = c.expr(e)
	}
	return regs
}

func (c *compiler) read(id *syntax.Ident) Reg {
	b := id.Binding
	switch {
	case id.Namespace != nil:
		own := member(id)
		isBound := &syntax.Compare{Pos: id.Pos, X: own.Key, Links: []syntax.Binary{{Pos: id.Pos, Op: "in", Y: own.X}}}
		return c.choose(isBound, own, &syntax.Ident{Pos: id.Pos, Name: id.Name, Binding: b})
	case b.Global:
		return c.produce(c.live, id.Pos, Instr{Op: Global, K: c.site(Site{Binding: b})})
	case c.boxed(b):
		return c.produce(c.live, id.Pos, Instr{Op: Load, B: c.variable(b)})
	case !c.bound[b]:
		c.pos = id.Pos
		c.emit(Instr{Op: Check, A: c.variable(b), K: c.site(Site{Name: b.Name})})
		c.assigned(b)
	}
	if b.Walrus {
		return c.hold(c.variable(b))
	}
	return c.variable(b)
}

// branch jumps if the truth of e is as wanted.
func (c *compiler) branch(e syntax.Node, want bool, to label) {
	defer func(mark int) { c.live = mark }(c.live)
	switch e := e.(type) {
	case *syntax.Const:
		holds, err := new(object.Thread).Truth(e.Value)
		if holds == want && err == nil {
			c.jump(Instr{Op: Jump}, to)
		}
		return
	case *syntax.Bind:
		c.assign(e.Target, c.hold(c.expr(e.X)))
		c.branch(&syntax.Const{Value: object.True}, want, to)
		return
	case *syntax.Unary:
		if e.Op == "not" {
			c.branch(e.X, !want, to)
			return
		}
	case *syntax.Binary:
		if decisive := e.Op == "or"; decisive || e.Op == "and" {
			past := c.label()
			if decisive == want {
				c.branch(e.X, want, to)
			} else {
				c.branch(e.X, decisive, past)
			}
			c.perhaps(func() { c.branch(e.Y, want, to) })
			c.place(past)
			return
		}
	case *syntax.Compare:
		x := c.expr(e.X)
		c.perhaps(func() { c.chain(e, x, want, to) })
		return
	}
	in := Instr{Op: True, Mode: mode(!want), B: c.expr(e)}
	c.pos = e.At()
	c.jump(in, to)
}

// chain is branch for a comparison whose first operand is in x.
func (c *compiler) chain(e *syntax.Compare, x Reg, want bool, to label) {
	links := e.Links
	past := c.label()
	for i, link := range links {
		in := tests[link.Op]
		in.B = x
		in.C = c.expr(c.searched(e, link))
		if len(links) == 1 {
			c.passOn(e.X, in.B)
			c.passOn(link.Y, in.C)
		}
		x = in.C
		c.pos = link.Pos
		if want && i < len(links)-1 {
			in.Mode ^= Negate
			c.jump(in, past)
		} else {
			in.Mode ^= mode(!want)
			c.jump(in, to)
		}
	}
	c.place(past)
}

func (c *compiler) logical(e *syntax.Binary) Reg {
	r := c.temp()
	done := c.label()
	mark := c.live
	c.move(r, c.expr(e.X))
	c.live = mark
	c.pos = e.Pos
	c.jump(Instr{Op: True, Mode: mode(e.Op == "and"), B: r}, done)
	c.perhaps(func() { c.move(r, c.expr(e.Y)) })
	c.place(done)
	return r
}

func (c *compiler) choose(test, yes, no syntax.Node) Reg {
	r := c.temp()
	c.either(test, func() { c.move(r, c.expr(yes)) }, func() { c.move(r, c.expr(no)) })
	return r
}

func (c *compiler) either(test syntax.Node, yes, no func()) {
	otherwise, done := c.label(), c.label()
	c.branch(test, false, otherwise)
	c.perhaps(yes)
	if no != nil {
		c.jump(Instr{Op: Jump}, done)
	}
	c.place(otherwise)
	if no != nil {
		c.perhaps(no)
	}
	c.place(done)
}

func isStar(e syntax.Node) bool { return is[*syntax.Star](e) }

// MaxOperands is the most items that are computed before a display is begun.
const MaxOperands = 32

// likelyStarred is a guess at the number of items in *xs.
const likelyStarred = 9

func (c *compiler) display(e *syntax.Display) Reg {
	mark := c.live
	if e.Shape <= syntax.List && len(e.Items) <= MaxOperands && !slices.ContainsFunc(e.Items, isStar) {
		return c.produce(mark, e.Pos, Instr{Op: Tuple + Op(e.Shape), K: c.site(Site{Regs: c.exprs(e.Items...)})})
	}
	r := c.empty(max(e.Shape, syntax.List), 0, e.Pos)
	c.Sites[len(c.Sites)-1].Room = len(e.Items)
	if slices.ContainsFunc(e.Items, isStar) {
		c.Sites[len(c.Sites)-1].Room += likelyStarred
	}
	if e.Shape == syntax.Tuple && c.facts == nil {
		c.Instrs[len(c.Instrs)-1].Mode = Borrowed
	}
	for _, item := range e.Items {
		c.add(r, item)
	}
	if e.Shape == syntax.Tuple {
		return c.produce(mark, e.Pos, Instr{Op: Seal, B: r})
	}
	return r
}

// empty returns the register of a new container, which for a list has a mode.
func (c *compiler) empty(shape syntax.Shape, listMode uint8, at syntax.Pos) Reg {
	return c.hold(c.produce(c.live, at, Instr{Op: Tuple + Op(shape), Mode: listMode, K: c.site(Site{})}))
}

func (c *compiler) add(container Reg, item syntax.Node) {
	mark := c.live
	in := Instr{Op: Append, A: container}
	switch item := item.(type) {
	case *syntax.Star:
		in = Instr{Op: Extend, A: container, B: c.expr(item.X)}
	case *syntax.Pair:
		in = Instr{Op: SetIndex, A: container, B: c.expr(item.Key), C: c.expr(item.Value)}
	default:
		in.B = c.expr(item)
	}
	c.live = mark
	c.pos = item.At()
	c.emit(in)
}

// collect gathers a comprehension's items.
func (c *compiler) collect(e *syntax.Comprehension, shape syntax.Shape) Reg {
	if c.facts != nil || hasInnerLoop(e) {
		r := c.empty(shape, Growing, e.Pos)
		c.inline(e, func() { c.add(r, e.Item) })
		return r
	}
	r := c.temp()
	c.perhaps(func() {
		first := e.Clauses[0].X
		in := Instr{Op: Tuple + Op(shape), Mode: Mapped, A: r, B: c.expr(c.unchanging(first)), K: c.site(Site{})}
		if len(e.Clauses) > 1 {
			in.Mode = Filtered
		}
		c.emit(in)
		c.comprehend(e, c.standIn(in.B, first.At()), func() { c.add(r, e.Item) })
	})
	return r
}

// borrow gathers the items in a list that serves only as the argument of a built-in.
func (c *compiler) borrow(e *syntax.Comprehension, appendMode uint8) Reg {
	r := c.empty(syntax.List, Borrowed, e.Pos)
	c.inline(e, func() {
		c.add(r, e.Item)
		c.Instrs[len(c.Instrs)-1].Mode = appendMode
	})
	return r
}

// inline runs body for each item of a comprehension, within the present function.
func (c *compiler) inline(e *syntax.Comprehension, body func()) {
	c.perhaps(func() { c.comprehend(e, e.Clauses[0].X, body) })
}

func (c *compiler) comprehend(e *syntax.Comprehension, first syntax.Node, body func()) {
	c.newCells(e.Locals, 0)
	var from func(i int, again label)
	from = func(i int, again label) {
		switch {
		case i == len(e.Clauses):
			body()
		case e.Clauses[i].Target == nil:
			c.branch(e.Clauses[i].X, false, again)
			from(i+1, again)
		default:
			clause := e.Clauses[i]
			if i == 0 {
				clause.X = first
			}
			c.forEach(clause, func(again label) { from(i+1, again) })
		}
	}
	from(0, 0)
}

// unchanging turns a list display that is only gone through into a tuple, which may then be a constant.
func (c *compiler) unchanging(e syntax.Node) syntax.Node {
	if list, ok := e.(*syntax.Display); ok && list.Shape == syntax.List && c.facts == nil {
		return &syntax.Display{Pos: list.Pos, Shape: syntax.Tuple, Items: list.Items}
	}
	return e
}

// searched returns the right operand of a link in a comparison, as a constant if that is only searched.
func (c *compiler) searched(e *syntax.Compare, link syntax.Binary) syntax.Node {
	if tests[link.Op].Op != In || len(e.Links) > 1 || c.facts != nil {
		return link.Y
	}
	if set, ok := link.Y.(*syntax.Display); ok && set.Shape == syntax.Set {
		if members := c.known(&syntax.Display{Shape: syntax.Tuple, Items: set.Items}); members != nil {
			if constant, err := new(object.Thread).NewSet(members); err == nil {
				return &syntax.Const{Pos: set.Pos, Value: constant}
			}
		}
	}
	return c.unchanging(link.Y)
}

// forEach compiles a loop. The test stands at its foot, which saves a jump a round.
func (c *compiler) forEach(clause syntax.Clause, body func(again label)) {
	clause, index := c.enumerated(clause)
	var counter Reg
	if index != nil {
		counter = c.temp()
		c.move(counter, c.constant(object.MakeInt(0)))
	}
	items := c.expr(c.unchanging(clause.X))
	c.passOn(clause.X, items)
	cursor := Reg(c.loops)
	top := c.label()
	again := c.label()
	_, unpacked := clause.Target.(*syntax.Display)
	c.loops++
	c.Loops = max(c.Loops, c.loops)
	c.pos = clause.X.At()
	c.emit(Instr{Op: Iter, A: cursor, B: items})
	c.jump(Instr{Op: Jump}, again)
	c.place(top)
	item, ok := c.plain(clause.Target)
	c.perhaps(func() {
		if !ok {
			item = c.temp()
		}
		if index != nil {
			c.assign(index, c.produce(c.live, c.pos, Instr{Op: Count, B: counter}))
		}
		c.assign(clause.Target, item)
		body(again)
	})
	c.place(again)
	c.pos = clause.X.At()
	c.jump(Instr{Op: Next, Mode: mode(unpacked && c.facts == nil), A: item, B: cursor}, top)
	c.loops--
}

// yield compiles one whose value is not needed.
func (c *compiler) yield(e *syntax.Yield) {
	if !e.From {
		in := Instr{Op: Yield, B: c.expr(e.X)}
		c.pos = e.Pos
		c.emit(in)
		return
	}
	if c.facts == nil {
		c.expr(e)
		return
	}
	// Nothing is sent to a generator in a compiled rule, so a loop will do.
	item := &syntax.Ident{Binding: new(syntax.Binding)}
	c.forEach(syntax.Clause{Target: item, X: e.X}, func(label) { c.emit(Instr{Op: Yield, B: c.read(item)}) })
}

func (c *compiler) function(fn *syntax.Func) Instr {
	s := Site{Code: compile(fn, c.facts, c.copies)}
	for _, b := range c.captures(fn) {
		s.Regs = append(s.Regs, c.cell(b))
	}
	for _, param := range fn.Params {
		if param.Default != nil {
			s.Regs = append(s.Regs, c.expr(param.Default))
		}
	}
	return Instr{Op: Func, K: c.site(s)}
}

func (c *compiler) call(e *syntax.Call) Reg {
	if r, ok := c.callBuiltin(e); ok {
		return r
	}
	if r, ok := c.speculate(e); ok {
		return r
	}
	if slices.ContainsFunc(e.Args, isStar) {
		return c.apply(e)
	}
	mark := c.live
	in := Instr{Op: Call}
	s := Site{}
	if method, ok := e.Fn.(*syntax.Attr); ok && c.known(method) == nil {
		in = Instr{Op: Method, B: c.expr(method.X)}
		s.Name = method.Name
	} else {
		in.B = c.expr(e.Fn)
	}
	for _, arg := range e.Args {
		if g := c.consumed(e, arg); g != nil && c.facts == nil {
			in.Mode = Borrowed
			s.Regs = append(s.Regs, c.borrow(g, 0))
			continue
		}
		if keyword, ok := arg.(*syntax.Keyword); ok {
			arg = keyword.X
			s.Keywords = append(s.Keywords, keyword.Name)
		}
		s.Regs = append(s.Regs, c.argument(e, arg))
	}
	in.K = c.site(s)
	return c.produce(mark, e.Pos, in)
}

// apply compiles a call with stars, by way of a list and a list of dicts.
func (c *compiler) apply(e *syntax.Call) Reg {
	mark := c.live
	fn := c.expr(e.Fn)
	if star, ok := e.Args[0].(*syntax.Star); ok && !star.Double && len(e.Args) == 1 && c.facts == nil {
		return c.produce(mark, e.Pos, Instr{Op: Apply, B: fn, K: c.site(Site{Regs: c.exprs(star.X)})})
	}
	var argsMode, keywordsMode uint8 = Borrowed, Borrowed
	if c.facts != nil {
		argsMode = Growing
		keywordsMode = 0
	}
	args := c.empty(syntax.List, argsMode, e.Pos)
	keywords := c.empty(syntax.List, keywordsMode, e.Pos)
	for _, arg := range e.Args {
		keyword, isKeyword := arg.(*syntax.Keyword)
		star, isStar := arg.(*syntax.Star)
		switch {
		case isKeyword:
			pair := &syntax.Pair{Pos: keyword.Pos, Key: &syntax.Const{Value: object.String(keyword.Name)}, Value: keyword.X}
			c.add(keywords, &syntax.Display{Pos: keyword.Pos, Shape: syntax.Dict, Items: []syntax.Node{pair}})
		case isStar && star.Double:
			c.add(keywords, star.X)
		default:
			c.add(args, arg)
		}
	}
	return c.produce(mark, e.Pos, Instr{Op: Apply, B: fn, K: c.site(Site{Regs: []Reg{args, keywords}})})
}
