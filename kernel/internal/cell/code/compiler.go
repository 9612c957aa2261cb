package code

import (
	"slices"

	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
)

// Compile compiles a function, and all within it. The facts may be nil.
func Compile(fn *syntax.Func, facts Facts) (code *Code, err error) {
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *syntax.Error:
			err = failure
		default:
			panic(failure)
		}
	}()
	return compile(fn, facts, new(int)), nil
}

const (
	// maxCopies bounds how often finally clauses are compiled, which is once for
	// each way out of their try, and so can be exponential.
	maxCopies = 10_000

	// Each call copies the constants that have registers, so they are few.
	maxConstants = 48
)

type compiler struct {
	*Code
	facts  Facts
	copies *int
	pos    syntax.Pos

	variables map[*syntax.Binding]Reg
	finalFrom map[*syntax.Binding]syntax.Pos // see finalPlaces
	constants map[object.Value]Reg
	loaded    int   // how many constants have asked for a register
	temps     []Reg // the first live of them are in use, and the first touched have been
	live      int
	touched   int
	produced  int // 1 + the index of the last instruction, if its A may be changed

	// The variables that are surely bound here, and the order in which they became so.
	bound map[*syntax.Binding]bool
	trail []*syntax.Binding

	labels  []int32 // by label, an index of Instrs
	jumps   []int   // the instructions whose K is still a label
	handler label
	exits   []exit
	caught  []Reg // the exceptions being handled
	loops   int

	speculating int // how many calls around this point are compiled both ways
}

// A label names an instruction before its index is known. The label 0 is none.
type label int32

func compile(fn *syntax.Func, facts Facts, copies *int) *Code {
	c := &compiler{
		Code: &Code{Func: fn}, facts: facts, copies: copies, pos: fn.Pos, labels: []int32{0}, finalFrom: finalPlaces(fn),
		variables: map[*syntax.Binding]Reg{}, constants: map[object.Value]Reg{}, bound: map[*syntax.Binding]bool{},
	}
	for _, param := range fn.Params {
		c.variable(param.Binding)
		c.assigned(param.Binding)
	}
	for _, b := range c.captures(fn) {
		c.Cells = append(c.Cells, c.variable(b))
	}
	c.newCells(fn.Locals, len(fn.Params))
	if g := fn.Comprehension; g != nil {
		c.comprehend(g, &syntax.Ident{Pos: g.Clauses[0].X.At(), Binding: fn.Params[0].Binding}, func() { c.emit(Instr{Op: Yield, B: c.expr(g.Item)}) })
	}
	c.block(fn.Body)
	c.emit(Instr{Op: Return, B: c.constant(object.None)})
	for _, i := range c.jumps {
		c.Instrs[i].K = c.labels[c.Instrs[i].K]
	}
	for i := range c.Places {
		c.Places[i].Handler = c.labels[c.Places[i].Handler]
	}
	return c.Code
}

func (c *compiler) emit(in Instr) {
	c.Instrs = append(c.Instrs, in)
	c.Places = append(c.Places, Place{c.pos, int32(c.handler), c.handling()})
}

// handling returns the register of the innermost exception that is being handled, or NoReg.
func (c *compiler) handling() Reg {
	if len(c.caught) == 0 {
		return NoReg
	}
	return c.caught[len(c.caught)-1]
}

func (c *compiler) site(s Site) int32 {
	c.Sites = append(c.Sites, s)
	return int32(len(c.Sites) - 1)
}

func (c *compiler) label() label {
	c.labels = append(c.labels, 0)
	return label(len(c.labels) - 1)
}

func (c *compiler) place(l label) {
	c.labels[l] = int32(len(c.Instrs))
	c.produced = 0
}

func (c *compiler) jump(in Instr, to label) {
	in.K = int32(to)
	c.jumps = append(c.jumps, len(c.Instrs))
	c.emit(in)
}

func (c *compiler) register(initial object.Value) Reg {
	c.Frame = append(c.Frame, initial)
	return Reg(len(c.Frame) - 1)
}

// temp returns a register that is free until live is set back.
func (c *compiler) temp() Reg {
	if c.live == len(c.temps) {
		c.temps = append(c.temps, c.register(nil))
	}
	c.live++
	c.touched = max(c.touched, c.live)
	return c.temps[c.live-1]
}

// produce emits an instruction whose operands took the temps from mark on, and
// returns its result.
func (c *compiler) produce(mark int, at syntax.Pos, in Instr) Reg {
	c.live = mark
	c.pos = at
	in.A = c.temp()
	c.emit(in)
	c.produced = len(c.Instrs)
	return in.A
}

// move sets a register to a result that is not needed again.
func (c *compiler) move(to, result Reg) {
	if last := len(c.Instrs) - 1; last >= 0 && c.produced == last+1 && c.Instrs[last].A == result {
		c.Instrs[last].A = to
	} else if to != result {
		c.emit(Instr{Op: Move, A: to, B: result})
	}
	c.produced = 0
}

// passOn marks the last instruction as [Transient] if it has computed an operand of the next,
// which is a tuple or a call as it is written.
func (c *compiler) passOn(operand syntax.Node, r Reg) {
	if c.facts != nil || c.produced == 0 || c.produced != len(c.Instrs) {
		return
	}
	last := &c.Instrs[c.produced-1]
	if last.A == r && last.Mode == 0 && (last.Op == Tuple && is[*syntax.Display](operand) || last.Op == Call && is[*syntax.Call](operand)) {
		last.Mode = Transient
	}
}

// hold returns a register that keeps the present value of another.
func (c *compiler) hold(r Reg) Reg {
	c.produced = 0
	if c.Frame[r] != nil || slices.Contains(c.temps[:c.live], r) {
		return r
	}
	held := c.temp()
	c.emit(Instr{Op: Move, A: held, B: r})
	return held
}

func (c *compiler) constant(v object.Value) Reg {
	shared := false
	switch v.(type) {
	case object.Int, object.String, object.Bool, object.Constant:
		if r, ok := c.constants[v]; ok {
			return r
		}
		shared = true
	}
	c.loaded++
	if c.loaded > maxConstants {
		return c.produce(c.live, c.pos, Instr{Op: Const, K: c.site(Site{Value: v})})
	}
	r := c.register(v)
	if shared {
		c.constants[v] = r
	}
	return r
}

func (c *compiler) variable(b *syntax.Binding) Reg {
	r, ok := c.variables[b]
	if !ok {
		r = c.register(nil)
		c.variables[b] = r
	}
	return r
}

// boxed reports whether a variable lives in a cell, for a function to capture.
//
// A generator expression is mostly run as a loop (see speculate.go). So a variable that only those
// capture, and only after it has got its last value, stays in its register and is copied if need be.
func (c *compiler) boxed(b *syntax.Binding) bool {
	from, isFinal := c.finalFrom[b]
	return slices.ContainsFunc(b.Captors, func(fn *syntax.Func) bool {
		mayCopy := c.facts == nil && fn.Comprehension != nil && isFinal && !b.Rebound && !b.Deleted && from <= fn.Pos
		return !c.consumes(fn.Consumer) && !mayCopy
	})
}

// finalPlaces returns, for the parameters and for what a statement outside any block assigns to,
// a place in the text from which the variable has that value.
func finalPlaces(fn *syntax.Func) map[*syntax.Binding]syntax.Pos {
	places := map[*syntax.Binding]syntax.Pos{}
	for i := 1; i < len(fn.Body); i++ {
		assignment, ok := fn.Body[i-1].(*syntax.Assign)
		if !ok {
			continue
		}
		targets := assignment.Targets
		if display, ok := targets[0].(*syntax.Display); ok {
			targets = display.Items
		}
		for _, target := range targets {
			if id, ok := target.(*syntax.Ident); ok && slices.Contains(fn.Locals, id.Binding) {
				places[id.Binding] = fn.Body[i].At()
			}
		}
	}
	for _, param := range fn.Params {
		places[param.Binding] = 0
	}
	return places
}

// cell returns the register of a variable's cell, or of a new one with its value.
func (c *compiler) cell(b *syntax.Binding) Reg {
	if c.boxed(b) {
		return c.variable(b)
	}
	return c.produce(c.live, c.pos, Instr{Op: NewCell, Mode: 1, B: c.variable(b), K: c.site(Site{Name: b.Name})})
}

// plain returns the register of a target that is an ordinary local.
func (c *compiler) plain(target syntax.Node) (r Reg, ok bool) {
	id, ok := target.(*syntax.Ident)
	if !ok || id.Binding.Global || c.boxed(id.Binding) {
		return 0, false
	}
	return c.variable(id.Binding), true
}

// captures lists the cells that a function needs from the one around it.
func (c *compiler) captures(fn *syntax.Func) []*syntax.Binding {
	return slices.DeleteFunc(slices.Clone(fn.Free), func(b *syntax.Binding) bool { return c.fixed(b) != nil })
}

func (c *compiler) newCells(locals []*syntax.Binding, params int) {
	for i, b := range locals {
		r := c.variable(b)
		if c.boxed(b) {
			c.emit(Instr{Op: NewCell, Mode: mode(i < params), A: r, B: r, K: c.site(Site{Name: b.Name})})
		}
	}
}

func mode(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}

func (c *compiler) assigned(b *syntax.Binding) {
	if !c.bound[b] && !b.Deleted {
		c.bound[b] = true
		c.trail = append(c.trail, b)
	}
}

// perhaps compiles code that may not run, so that what it binds is not counted on.
func (c *compiler) perhaps(body func()) {
	before := len(c.trail)
	mark := c.live
	body()
	for _, b := range c.trail[before:] {
		delete(c.bound, b)
	}
	c.trail = c.trail[:before]
	c.live = mark
}
