package fast

import (
	"math"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
	"hypergame/kernel/internal/cell/x86"
)

// A program is some pinned functions with all that they can reach. It does not change while it runs.
type program struct {
	instrs    []*instr
	functions []*function
	builtins  []builtin
	selectors []*selector

	image     []word
	constants []object.Value // the boxed ones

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
	interpreter *interp.Machine
	pending     []func()
	words       map[object.Value]word  // of containers and functions
	arrays      map[*object.Value]word // of tuples, by their first item
}

// build returns the program for some functions, and those as words. It must be
// called under their pin. It bails out if the image needs more room than it is given.
func build(interpreter *interp.Machine, room int, roots []object.Callable) (*program, []word) {
	p := new(program)
	b := &builder{machine: &machine{program: p, fuel: math.MaxInt}, interpreter: interpreter}
	b.words, b.arrays = map[object.Value]word{}, map[*object.Value]word{}
	b.reset(room)
	words := make([]word, len(roots))
	for i, root := range roots {
		words[i] = b.constant(root)
	}
	for i := 0; i < len(b.pending); i++ {
		b.pending[i]()
	}
	p.image, p.constants = append([]word(nil), b.heap[:b.top]...), b.boxed
	return p, words
}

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
	later := func(f func()) { b.pending = append(b.pending, f) }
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
			later(fill)
		}
		return w
	case *interp.Function:
		source, unit := v.Source()
		compiled, _ := code.Compile(source, facts{b, v}) // it has compiled before
		if len(compiled.Cells) > 0 {                     // it captures what is not yet bound
			break
		}
		w, defaults := b.array(functionKind, source.Named)
		later(func() {
			for i := range defaults {
				defaults[i] = b.constant(v.Default(i))
			}
		})
		return ref(functionKind, w.offset(), b.function(compiled, unit))
	case *interp.Cached:
		w := b.pack(cachedKind, unbound, b.newTable(dictKind, 0))
		later(func() { b.items(w)[0] = b.constant(v.Function) })
		return w
	case *object.Type:
		if f, ok := v.Constructor().(*bind.Function); ok {
			return b.constant(f)
		}
	case *object.Bound:
		if _, ok := v.Function.(*object.Method); !ok {
			break
		}
		w := b.pack(methodKind, unbound)
		later(func() { b.items(w)[0] = b.constant(v.Receiver) })
		return ref(methodKind, w.offset(), b.selector(v.Name()))
	case *bind.Function:
		b.builtins = append(b.builtins, builtin{v, natives()[v.Name()]})
		return ref(builtinKind, len(b.builtins)-1, 0)
	}
	return b.convert(v, b.constant)
}

func (b *builder) selector(name string) int {
	b.selectors = append(b.selectors, newSelector(name))
	return len(b.selectors) - 1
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
	switch x.(type) {
	case *interp.Module, *bind.Function, *interp.Function:
		v, _ := f.interpreter.Thread.Attr(x, object.Select(name)) // nil if it has none
		return v
	}
	return nil
}

func (facts) Builtin(x object.Value) string {
	if typ, ok := x.(*object.Type); ok {
		x = typ.Constructor()
	}
	if f, ok := x.(*bind.Function); ok && f.Builtin.Pure {
		return f.Name()
	}
	if f, ok := x.(*interp.Function); ok && f.Name() == "map" {
		if _, unit := f.Source(); unit.Hidden {
			return f.Name()
		}
	}
	return ""
}
