package arena

import (
	"context"
	"errors"
	"math"
	"slices"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/arena/ir"
	"hypergame/kernel/internal/cell/arena/jit"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/stdlib"
	"hypergame/kernel/internal/cell/syntax"
)

// A Program is some pinned functions with all that they can reach. It does not change while it runs.
type Program struct {
	Roots []word.Word // the functions, in the order in which Compile was given them

	instrs    []*ir.Instr
	functions []*ir.Function
	builtins  []builtin
	selectors []*selector
	classes   []*ir.Class
	drain     *ir.Function // see addDrain

	image     []word.Word
	constants []object.Value             // the boxed ones
	words     map[object.Value]word.Word // of the constants that have an identity

	code *jit.Code // nil until it is translated
}

// Compile returns the program for some functions, which may also meet instances of some
// types that they do not name. It must be called under their pin. The image may take up to
// maxWords. An error is worded as a reason why the functions are interpreted.
func Compile(ctx context.Context, interpreter *interp.Machine, roots []object.Callable, types []*object.Type, maxWords int) (*Program, error) {
	why := heapFull
	var p *Program
	for room := firstHeap; why == heapFull && room <= maxWords && job.Reserve(ctx, room, 32) == nil; room *= 4 {
		why = try(func() { p = build(interpreter, room, roots, types) })
	}
	switch {
	case why != "":
		return nil, errors.New("the code or the data that it reads is too large")
	case len(p.instrs) == 0:
		return nil, errors.New("it is no function of a cell")
	}
	return p, nil
}

// Classes returns the classes of the program, by their indices.
func (p *Program) Classes() []*ir.Class { return p.classes }

// Translate gives the program machine code, and reports whether it could. No machine may be running.
func (p *Program) Translate() bool {
	source := ir.Program{Instrs: p.instrs, Functions: p.functions, Classes: p.classes}
	for _, s := range p.selectors {
		source.Members = append(source.Members, s.members)
	}
	p.code, _ = jit.Translate(source) // without it the program is only slower
	return p.code != nil
}

// A builder lays a program out, in the heap of a machine of its own.
type builder struct {
	*Machine
	interpreter     *interp.Machine
	pending         []func()
	classesByKey    map[classKey]*ir.Class
	selectorsByName map[string]int
	arrays          map[*object.Value]word.Word // of tuples, by their first item
}

// build lays a program out. It bails out if the image needs more room than it is given.
func build(interpreter *interp.Machine, room int, roots []object.Callable, types []*object.Type) *Program {
	p := &Program{words: map[object.Value]word.Word{}}
	b := &builder{
		Machine:         &Machine{Program: p},
		interpreter:     interpreter,
		arrays:          map[*object.Value]word.Word{},
		classesByKey:    map[classKey]*ir.Class{},
		selectorsByName: map[string]int{},
	}
	b.Heap = make([]word.Word, room+ir.MaxRegisters)[:room]
	b.Fuel = math.MaxInt
	_, naturals := b.NewArray(word.TupleKind, word.Naturals)
	for i := range naturals {
		naturals[i] = word.Int(i)
	}
	for _, root := range roots {
		p.Roots = append(p.Roots, b.constant(root))
	}
	for _, typ := range types {
		b.constant(typ)
	}
	for done := 0; done < len(b.pending); {
		for ; done < len(b.pending); done++ {
			b.pending[done]()
		}
		b.resolveMembers()
	}
	if slices.ContainsFunc(p.functions, func(f *ir.Function) bool { return f.Yields }) {
		b.addDrain()
	}
	p.image = slices.Clone(b.Heap[:b.Top])
	p.constants = b.boxed
	return p
}

// enqueue defers some work until the value in hand has its word, so that cyclic data can be laid out.
func (b *builder) enqueue(f func()) { b.pending = append(b.pending, f) }

// constant lays a value out in the image, once if it has an identity.
func (b *builder) constant(v object.Value) word.Word {
	if v == nil {
		return word.Unbound
	}
	if tuple, ok := v.(object.Tuple); ok && len(tuple) > 0 {
		w, known := b.arrays[&tuple[0]]
		if !known || b.Len(w) != len(tuple) {
			w = b.convert(v, b.constant)
			b.arrays[&tuple[0]] = w
		}
		return w
	}
	if object.Address(v) == 0 {
		return b.convert(v, b.constant)
	}
	if w, known := b.words[v]; known {
		return w
	}
	w := b.object(v)
	b.words[v] = w
	return w
}

// object lays out a value that has an identity. Its contents are enqueued, as they may lead back to it.
func (b *builder) object(v object.Value) word.Word {
	if object.IsForeign(v) {
		return b.keepBoxed(word.OpaqueKind, v)
	}
	switch v := v.(type) {
	case object.Mutable:
		w := b.emptyLike(v)
		fill := func() {
			b.fill(w, v, b.constant)
			if !w.IsList() && b.table(w)[word.Slots] == 0 {
				b.addIndex(b.table(w))
			}
			b.header(w)[word.Capacity] = word.ReadOnly
		}
		if w.Is(word.FrozenSetKind) { // it may be a key, and so be hashed at once
			fill()
		} else if !w.Is(word.OpaqueKind) {
			b.enqueue(fill)
		}
		return w
	case *interp.Function:
		source, unit := v.Source()
		compiled, _ := code.Compile(source, facts{b, v}) // the interpreter has compiled the same source without an error
		if len(compiled.Cells) > 0 {                     // it captures what is not yet bound
			break
		}
		w, defaults := b.NewArray(word.FunctionKind, source.Named)
		b.enqueue(func() {
			for i := range defaults {
				defaults[i] = b.constant(v.Default(i))
			}
		})
		return word.Ref(word.FunctionKind, w.Offset(), b.function(compiled, unit))
	case *interp.Cached:
		w := b.pack(word.CachedKind, word.Unbound, b.newTable(word.DictKind, 0))
		b.enqueue(func() { b.Items(w)[0] = b.constant(v.Function) })
		return w
	case *object.Type, *interp.Module:
		return b.namespace(v)
	case *object.Instance:
		return b.instance(v)
	case *object.View:
		if dict := b.constant(v.Dict); dict.Is(word.DictKind) {
			return dict.As(word.Kind(slices.Index(builtinTypes[:], v.Type())))
		}
	case *object.Method:
		if owner := v.Owner(); owner != nil && lookUp(owner, v.Name()) == v {
			return word.Ref(word.MethodKind, b.pack(word.MethodKind, word.Unbound, b.constant(owner)).Offset(), b.selector(v.Name()))
		}
	case *object.Bound:
		return b.bound(v)
	case *bind.Function:
		if v.Name() == "replace" && b.imported("dataclasses", "replace") == v {
			return word.Ref(word.MethodKind, b.pack(word.MethodKind, word.Unbound, word.None).Offset(), b.selector(replaceName))
		}
		if twin := stdlib.InPython(b.interpreter.Thread.Context(), v); twin != nil {
			return b.constant(twin)
		}
		name := b.builtinName(v)
		b.builtins = append(b.builtins, builtin{v, natives()[name], name})
		return word.Ref(word.BuiltinKind, len(b.builtins)-1, 0)
	}
	return b.convert(v, b.constant)
}

func (b *builder) bound(v *object.Bound) word.Word {
	if !is[*object.Method](v.Function) {
		w := b.pack(word.BoundKind, word.Unbound, word.Unbound)
		b.enqueue(func() { copy(b.Items(w), []word.Word{b.constant(v.Function), b.constant(v.Receiver)}) })
		return w
	}
	if lookUp(v.Receiver.Type(), v.Name()) != v.Function {
		return b.keepBoxed(word.OpaqueKind, v)
	}
	w := b.pack(word.MethodKind, word.Unbound)
	b.enqueue(func() { b.Items(w)[0] = b.constant(v.Receiver) })
	return word.Ref(word.MethodKind, w.Offset(), b.selector(v.Name()))
}

// builtinName returns the name by which a cell reaches a function, such as "len" or
// "math.sqrt", or "". Its own name will not do, since math.pow is not pow.
func (b *builder) builtinName(f *bind.Function) string {
	name := f.Name()
	switch {
	case f.Builtin.Makes != nil:
		return f.Builtin.Makes.FullName()
	case name == "fromkeys", natives()[name] != nil && b.interpreter.Host.Builtin(name) == f:
		return name
	}
	for _, module := range []string{"math", "itertools", "_primitives"} {
		if natives()[module+"."+name] != nil && b.imported(module, name) == f {
			return module + "." + name
		}
	}
	return ""
}

// imported returns a member of a built-in module, or nil.
func (b *builder) imported(module, name string) object.Value {
	found, _ := stdlib.Import(b.interpreter.Thread.Context(), module) // nil after an error
	if found == nil {
		return nil
	}
	return found.Globals.Value(name)
}

// selector returns the index of the selector for a name.
func (b *builder) selector(name string) int {
	if i, known := b.selectorsByName[name]; known {
		return i
	}
	s := newSelector(name)
	s.index = len(b.selectors)
	b.selectors = append(b.selectors, s)
	b.selectorsByName[name] = s.index
	b.enqueue(func() { b.findRareMethods(s) })
	return s.index
}

func (b *builder) findRareMethods(s *selector) {
	rareMethods := b.interpreter.Thread.RareMethods
	if rareMethods == nil || slices.ContainsFunc(s.natives[:], func(n *native) bool { return n != nil }) {
		return
	}
	for k, typ := range builtinTypes {
		if typ == nil || word.Kind(k) == word.DictKind || typ.Lookup(s.Selector) != nil { // a dict may be of several types
			continue
		}
		if all := rareMethods(typ); all != nil && is[*interp.Function](all.Named(s.Selector)) {
			s.rare[k] = b.constant(all.Named(s.Selector))
		}
	}
}

// function returns the index of some code, which is lowered later.
func (b *builder) function(compiled *code.Code, unit *interp.Unit) int {
	f := &ir.Function{Func: compiled.Func, Arity: -1, Hidden: unit.Hidden}
	if len(f.Params) == f.Positional {
		f.Arity = f.Positional
	}
	f.Variadic = f.HasArgs && len(f.Params) == f.Positional+1
	b.functions, b.pending = append(b.functions, f), append(b.pending, func() { b.lower(f, compiled, unit) })
	return len(b.functions) - 1
}

// facts implements [code.Facts] for a pinned function.
type facts struct {
	*builder
	of *interp.Function
}

func (f facts) Value(b *syntax.Binding) object.Value {
	if v := f.of.Variable(b); v != nil {
		return f.interpreter.Peek(v)
	}
	return nil
}

func (f facts) Attr(x object.Value, name string) object.Value {
	return f.constantAttribute(x, object.Select(name))
}

func (f facts) Builtin(x object.Value) string {
	if typ, ok := x.(*object.Type); ok {
		x = typ.Constructor()
	}
	switch x := x.(type) {
	case *bind.Function:
		if x.Builtin.Pure {
			return f.builtinName(x)
		}
	case *interp.Function:
		if x.Name() == "map" && f.interpreter.Host.Builtin("map") == x {
			return "map"
		}
	}
	return ""
}
