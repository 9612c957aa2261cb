package interp

import (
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

	exact     int        // how many arguments need no binding, or -1
	yields    bool       // as in Code, but nearer at hand
	variables []code.Reg // the registers that hold no constant
	spare     []*frame
}

// An instr is a [code.Instr] with pointers in place of its indices.
type instr struct {
	code.Instr
	next, target *instr
	regs         []code.Reg // of the site
	variable     *Variable

	// A comparison of numbers holds in these cases.
	ifLess, ifEqual, ifGreater bool

	branches bool // whether its slow path gives a truth value
	appends  bool // whether it is x.append(y)
	named    bool // whether it is a call with keywords
	operator object.Op

	site     *code.Site
	selector *object.Selector
	builtin  object.Value // that an IsBuiltin has looked up
	receiver *object.Type // the built-in type of a Method's last receiver, whose method is in native
	native   *object.Method
	module   *Module // whose variable it has looked up, or nil
	program  *program
	handler  *instr   // a Catch, or nil
	handling code.Reg // as in [code.Place]
	pos      syntax.Pos
}

// callInHandler is the operation of a call that is made while an exception is being handled.
// Its target is the call itself.
const callInHandler = code.Greatest + 1

// written returns the operator of a comparison as it stands in the text.
func (in *instr) written() object.Op {
	if in.Mode&code.Unequal != 0 {
		return object.Ne
	}
	return in.operator
}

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
		m.prepare(u, in)
	}
	p := &program{Code: compiled, unit: u, title: titleOf(compiled.Func), entry: at(0), exact: -1, yields: compiled.Yields}
	if len(compiled.Params) == compiled.Positional {
		p.exact = compiled.Positional
	}
	for i, value := range compiled.Frame {
		if value == nil {
			p.variables = append(p.variables, code.Reg(i))
		}
	}
	return p
}

// prepare works out what an instruction's operation would otherwise need each time.
func (m *Machine) prepare(u *Unit, in *instr) {
	if int(in.Op) < len(Operators) {
		in.operator = Operators[in.Op]
	}
	switch in.Op {
	case code.Matches, code.Jump, code.Next:
		in.branches = true
	case code.Eq, code.Lt, code.Le, code.Gt, code.Ge:
		in.ifLess = in.operator.Holds(-1)
		in.ifEqual = in.operator.Holds(0)
		in.ifGreater = in.operator.Holds(1)
		in.branches = in.Mode&code.Keep == 0 // or else a class may give any value
	case code.Global, code.SetGlobal:
		in.variable = u.Globals.Variable(in.site.Binding.Name)
	case code.Attr, code.SetAttr, code.Method:
		in.selector = object.Select(in.site.Name)
		in.appends = in.site.Name == "append" && len(in.regs) == 1 && !in.named
	case code.Func:
		in.program = m.link(u, in.site.Code)
	}
	isCall := in.Op == code.Call || in.Op == code.Method || in.Op == code.Apply
	if isCall && in.handling != code.NoReg {
		in.target = new(*in)
		in.Op = callInHandler
	}
}
