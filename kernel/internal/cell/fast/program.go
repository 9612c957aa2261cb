package fast

import (
	"math"
	"slices"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/stdlib"
	"hypergame/kernel/internal/cell/syntax"
	"hypergame/kernel/internal/cell/x86"
)

// A program is some pinned functions with all that they can reach. It does not change while it runs.
type program struct {
	instrs    []*instr
	functions []*function
	builtins  []builtin
	selectors []*selector
	classes   []*class
	labelled  []*class // those whose instances can be positions

	image     []word
	constants []object.Value        // the boxed ones
	words     map[object.Value]word // of the constants that have an identity

	code *x86.Code // nil until it is translated
}

type function struct {
	*syntax.Func
	instrs    []*instr
	entry     *instr
	frame     []word // the variables, then the cursors and a link
	variables int
	cells     []uint8
	simple    int  // how many arguments need no binding, or -1
	variadic  bool // whether only *args keeps it from being simple
	hidden    bool // whether it is the prelude's
}

// A builder lays a program out, in the heap of a machine of its own.
type builder struct {
	*machine
	interpreter     *interp.Machine
	pending         []func()
	classesByKey    map[classKey]*class
	selectorsByName map[string]int
	arrays          map[*object.Value]word // of tuples, by their first item
}

// build returns the program for some functions, and those as words. It must be
// called under their pin. It bails out if the image needs more room than it is given.
func build(interpreter *interp.Machine, room int, roots []object.Callable, classes []*object.Type) (*program, []word) {
	p := &program{words: map[object.Value]word{}}
	b := &builder{
		machine: &machine{program: p, heap: make([]word, room+frameSize)[:room], fuel: math.MaxInt}, interpreter: interpreter,
		arrays: map[*object.Value]word{}, classesByKey: map[classKey]*class{}, selectorsByName: map[string]int{},
	}
	words := make([]word, len(roots))
	for i, root := range roots {
		words[i] = b.constant(root)
	}
	for _, typ := range classes {
		b.constant(typ)
	}
	for done := 0; done < len(b.pending); {
		for ; done < len(b.pending); done++ {
			b.pending[done]()
		}
		b.resolveMembers()
	}
	p.image = append([]word(nil), b.heap[:b.top]...)
	p.constants = b.boxed
	return p, words
}

// later puts off some work until the value in hand has its word.
func (b *builder) later(f func()) { b.pending = append(b.pending, f) }

// constant lays a value out in the image, once if it has an identity.
func (b *builder) constant(v object.Value) word {
	if v == nil {
		return unbound
	}
	if tuple, ok := v.(object.Tuple); ok && len(tuple) > 0 {
		w, known := b.arrays[&tuple[0]]
		if !known || b.length(w) != len(tuple) {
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

// object is constant for a pointer. What it holds waits, as that may lead back to it.
func (b *builder) object(v object.Value) word {
	switch v := v.(type) {
	case object.Mutable:
		w := b.emptyLike(v)
		fill := func() {
			b.fill(w, v, b.constant)
			b.header(w)[capacity] = readOnly
		}
		if w.is(frozenKind) { // it may be a key, and so be hashed at once
			fill()
		} else if !w.is(opaqueKind) {
			b.later(fill)
		}
		return w
	case *interp.Function:
		source, unit := v.Source()
		compiled, _ := code.Compile(source, facts{b, v}) // it has compiled before
		if len(compiled.Cells) > 0 {                     // it captures what is not yet bound
			break
		}
		w, defaults := b.array(functionKind, source.Named)
		b.later(func() {
			for i := range defaults {
				defaults[i] = b.constant(v.Default(i))
			}
		})
		return ref(functionKind, w.offset(), b.function(compiled, unit))
	case *interp.Cached:
		w := b.pack(cachedKind, unbound, b.newTable(dictKind, 0))
		b.later(func() { b.items(w)[0] = b.constant(v.Function) })
		return w
	case *object.Type, *interp.Module:
		return b.namespace(v)
	case *object.Instance:
		return b.instance(v)
	case *object.View:
		if dict := b.constant(v.Dict); dict.is(dictKind) {
			return dict.as(kind(slices.Index(builtinTypes[:], v.Type())))
		}
	case *object.Method:
		if owner := v.Owner(); owner != nil && lookUp(owner, v.Name()) == v {
			return ref(methodKind, b.pack(methodKind, unbound, b.constant(owner)).offset(), b.selector(v.Name()))
		}
	case *object.Bound:
		return b.bound(v)
	case *bind.Function:
		if v.Name() == "replace" && b.imported("dataclasses", "replace") == v {
			return ref(methodKind, b.pack(methodKind, unbound, none).offset(), b.selector(replaceName))
		}
		if twin := stdlib.InPython(b.interpreter.Thread.Context(), v); twin != nil {
			return b.constant(twin)
		}
		name := b.builtinName(v)
		b.builtins = append(b.builtins, builtin{v, natives()[name], name})
		return ref(builtinKind, len(b.builtins)-1, 0)
	}
	return b.convert(v, b.constant)
}

func (b *builder) bound(v *object.Bound) word {
	if !is[*object.Method](v.Function) {
		w := b.pack(boundKind, unbound, unbound)
		b.later(func() { copy(b.items(w), []word{b.constant(v.Function), b.constant(v.Receiver)}) })
		return w
	}
	if lookUp(v.Receiver.Type(), v.Name()) != v.Function {
		return b.box(opaqueKind, v)
	}
	w := b.pack(methodKind, unbound)
	b.later(func() { b.items(w)[0] = b.constant(v.Receiver) })
	return ref(methodKind, w.offset(), b.selector(v.Name()))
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
	b.later(func() { b.findRareMethods(s) })
	return s.index
}

func (b *builder) findRareMethods(s *selector) {
	rareMethods := b.interpreter.Thread.RareMethods
	if rareMethods == nil || slices.ContainsFunc(s.natives[:], func(n *native) bool { return n != nil }) {
		return
	}
	for k, typ := range builtinTypes {
		if typ == nil || kind(k) == dictKind || typ.Lookup(s.Selector) != nil { // a dict may be of several types
			continue
		}
		if all := rareMethods(typ); all != nil && is[*interp.Function](all.Named(s.Selector)) {
			s.rare[k] = b.constant(all.Named(s.Selector))
		}
	}
}

// function returns the index of some code, which is lowered later.
func (b *builder) function(compiled *code.Code, unit *interp.Unit) int {
	f := &function{Func: compiled.Func, simple: -1, hidden: unit.Hidden}
	if len(f.Params) == f.Positional {
		f.simple = f.Positional
	}
	f.variadic = f.HasArgs && len(f.Params) == f.Positional+1
	b.functions, b.pending = append(b.functions, f), append(b.pending, func() { b.lower(f, compiled, unit) })
	return len(b.functions) - 1
}

// facts are those of a pinned function.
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
	return f.lastingAttribute(x, object.Select(name))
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
