package interp

import (
	"math"
	"slices"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
)

// A program is code whose names have been looked up.
type program struct {
	*code.Code
	unit  *Unit
	title string // for tracebacks
	entry *instr

	exact      int        // how many arguments need no binding, or -1
	yields     bool       // as in Code, but nearer at hand
	onlyYields bool       // whether it is a generator that neither delegates nor looks at what it is sent
	variables  []code.Reg // the registers that hold no constant
	spare      *frame     // the first of a list, or nil
	spares     int
	frameSize  int // registers, with those of windows
}

// An instr is a [code.Instr] with pointers in place of its indices.
type instr struct {
	code.Instr

	negates, keeps bool // as the Mode of a test says
	named          bool // whether it is a call with keywords
	appends        bool // whether it is x.append(y)
	adjacent       bool // whether regs follow each other
	operator       object.Op
	arity          int      // the arguments of a call that [Machine.run] may make itself, and otherwise noArity
	window         code.Reg // the first of regs, or else of the registers that they are copied to for a call

	next, target *instr
	do           operation
	variable     *Variable
	regs         []code.Reg // of the site; for an Index its key; for a Next those of the Unpack that alone reads its item

	callee   object.Value   // the built-in that a Call has last seen, or that an IsBuiltin asks for
	builtin  *bind.Function // that is callee, or its constructor
	measures bool           // whether that is len

	site     *code.Site
	selector *object.Selector
	key      *object.Selector // of an Index by a constant string
	field    object.FieldCache
	method   object.MethodCache
	receiver *object.Type // the built-in type of a Method's last receiver, whose method is in native
	native   *object.Method
	module   *Module // whose variable it has looked up, or nil
	program  *program
	handler  *instr   // a Catch, or nil
	handling code.Reg // as in [code.Place]
	pos      syntax.Pos
}

var specialGetItem = object.Select("__getitem__")

// noArity is a number of arguments that no function takes, even with one more.
const noArity = math.MinInt32

func (m *Machine) link(u *Unit, compiled *code.Code) *program {
	all := make([]instr, len(compiled.Instrs)+1)
	// A jump forwards is made here. One backwards must poll.
	at := func(i int) *instr {
		for i < len(compiled.Instrs) && compiled.Instrs[i].Op == code.Jump && int(compiled.Instrs[i].K) > i {
			i = int(compiled.Instrs[i].K)
		}
		return &all[i]
	}
	for i, source := range compiled.Instrs {
		place := compiled.Places[i]
		in := &all[i]
		*in = instr{Instr: source, next: at(i + 1), pos: place.Pos, handling: place.Handling}
		if place.Handler != 0 {
			in.handler = &all[place.Handler]
		}
		if in.Op.HasSite() {
			in.site = &compiled.Sites[in.K]
			in.regs = in.site.Regs
			in.named = in.site.Keywords != nil
		} else {
			in.target = at(int(in.K))
		}
		m.prepare(u, in, compiled.Instrs[min(i+1, len(compiled.Instrs)-1)], compiled.Frame) // after the top of a loop, for its Next
	}
	p := &program{Code: compiled, unit: u, title: titleOf(compiled.Func), entry: at(0), exact: -1, yields: compiled.Yields}
	if len(compiled.Params) == compiled.Positional {
		p.exact = compiled.Positional
	}
	p.onlyYields = p.yields && !slices.ContainsFunc(compiled.Instrs, func(in code.Instr) bool { return in.Op == code.YieldFrom || in.Op == code.Sent })
	p.frameSize = len(compiled.Frame)
	for i := range all {
		p.placeWindow(&all[i])
	}
	for i, value := range compiled.Frame {
		if value == nil {
			p.variables = append(p.variables, code.Reg(i))
		}
	}
	return p
}

// prepare works out what an instruction's operation would otherwise need each time.
func (m *Machine) prepare(u *Unit, in *instr, following code.Instr, constants []object.Value) {
	if int(in.Op) < len(Operators) {
		in.operator = Operators[in.Op]
	}
	in.do = operationOf(in.Instr)
	in.negates = in.Mode&code.Negate != 0
	in.keeps = in.Mode&code.Keep != 0
	switch in.Op {
	case code.Call:
		if in.Mode == code.Transient && following.Op == code.Iter {
			in.do = doRange
		}
	case code.Next:
		if in.Mode == 1 && in.target.Op == code.Unpack && in.target.C == 0 {
			in.regs = in.target.regs
		}
	case code.Global, code.SetGlobal:
		in.variable = u.Globals.Variable(in.site.Binding.Name)
	case code.Attr, code.SetAttr, code.Method:
		in.selector = object.Select(in.site.Name)
		in.appends = in.site.Name == "append" && len(in.regs) == 1 && !in.named
	case code.Index:
		in.selector = specialGetItem
		in.regs = []code.Reg{in.C}
		if key, ok := constants[in.C].(object.String); ok {
			in.key = object.Select(string(key))
		}
	case code.Func:
		in.program = m.link(u, in.site.Code)
	}
	isCall := in.Op == code.Call || in.Op == code.Method || in.Op == code.Apply
	if isCall && in.Mode == code.Borrowed {
		in.do = givingBack(in.do)
	}
	if isCall && in.handling != code.NoReg {
		in.do = whileHandling(in.do)
	}
	in.arity = len(in.regs)
	if in.named || in.handling != code.NoReg || in.Mode == code.Borrowed {
		in.arity = noArity
	}
}

// placeWindow gives an instruction registers in which its regs can stand side by side. Unless they
// do so already, those come after the program's own.
func (p *program) placeWindow(in *instr) {
	in.adjacent = true
	for i, reg := range in.regs {
		in.window = in.regs[0]
		in.adjacent = in.adjacent && reg == in.window+code.Reg(i)
	}
	if !in.adjacent && (in.Op == code.Call || in.Op == code.Method) {
		in.window = code.Reg(len(p.Frame))
		p.frameSize = max(p.frameSize, len(p.Frame)+len(in.regs))
	}
}
