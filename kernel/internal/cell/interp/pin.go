package interp

import (
	"cmp"
	"slices"
	"weak"

	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/object"
)

// A Pinned is some functions as they stood at one moment: the values of all
// variables that they can reach.
type Pinned struct {
	m             *Machine
	id            int
	roots         []object.Callable
	values        map[*Variable]object.Value // nil until the first use of a name that was unbound
	reached       map[object.Value]bool      // functions, classes and modules
	code          map[*code.Code]bool        // of the functions
	mentioned     map[string]bool            // the attributes that the code names
	modules       []*Module
	instances     map[*object.Dict]*object.Instance // that a variable holds or a method is bound to, by their attributes
	additions     []addition
	surveys       []*survey
	own           map[*survey]bool // those that it has written to, as to a memo
	memos         map[*Cached]*memo
	original      state // of what they have written to
	dependencies  []dependency
	externals     externals
	version       int
	changedResult string
	err           error // see Err
}

// Pin records the functions as they now stand. It takes time in proportion to
// the data that they can reach, unless that was pinned before and is unchanged.
func (m *Machine) Pin(fns ...object.Callable) *Pinned {
	p := &Pinned{m: m, roots: slices.Clone(fns)}
	p.Retake()
	return p
}

// Retake pins the functions anew, for when what they reach was still being built. They must not have run.
func (p *Pinned) Retake() {
	m := p.m
	*p = Pinned{
		m: m, id: m.newView(), roots: p.roots, mentioned: map[string]bool{}, instances: map[*object.Dict]*object.Instance{},
		values: map[*Variable]object.Value{}, reached: map[object.Value]bool{}, code: map[*code.Code]bool{},
		own: map[*survey]bool{}, memos: map[*Cached]*memo{}, original: newState(),
	}
	for _, fn := range p.roots {
		if fn != nil {
			p.take(Reference{rootName(fn), fn}, m.Load)
		}
	}
}

// rootName returns what messages call the data that a pinned function holds.
func rootName(fn object.Callable) string {
	if method, ok := fn.(*object.Bound); ok {
		return "the " + method.Receiver.Type().Name() + " that has the method " + fn.Name()
	}
	return fn.Name()
}

// Run calls f, within which every function sees the pinned variables. It fails
// as [Pinned.Err] does. Run takes little time, and may nest.
func (p *Pinned) Run(f func() error) error {
	if err := p.Err(); err != nil {
		return err
	}
	outer := p.m.view
	defer func() { p.m.view = outer }()
	p.m.view = view{id: p.id, pin: p}
	if err := f(); err != nil {
		return err
	}
	return p.checkExternals()
}

// Machine returns the machine that the functions run on.
func (p *Pinned) Machine() *Machine { return p.m }

// Classes returns the classes that the pinned variables hold, in no order.
func (p *Pinned) Classes() (classes []*object.Type) {
	for _, v := range p.values {
		if class, ok := v.(*object.Type); ok {
			classes = append(classes, class)
		}
	}
	return classes
}

// Version changes whenever the functions have written to what they can reach.
func (p *Pinned) Version() int { return p.version }

// ChangedResult names a cached function whose result the functions have changed in
// place, or returns "".
func (p *Pinned) ChangedResult() string { return p.changedResult }

func (p *Pinned) watchResult(result object.Value, name string) {
	if tuple, ok := result.(object.Tuple); ok && !isFlat(tuple) || is[object.Mutable](result) || is[*object.Instance](result) {
		found := surveyOf(result)
		found.watchers = append(found.watchers, watcher{weak.Make(p), name, true})
	}
}

// read returns the pinned value of v, or nil.
func (p *Pinned) read(v *Variable) object.Value {
	value, reached := p.values[v]
	switch {
	case value != nil:
		return value
	case !reached && !v.global && v.born >= p.id:
		return v.value // of a call made within Run
	}
	delete(p.values, v)
	p.take(Reference{v.name, v}, p.m.latest)
	return p.values[v]
}

// A Reference is a value or a [Variable], with the name that leads to it.
type Reference struct {
	Name  string
	Value object.Value
}

// References lists what a function or a module holds or names directly.
func References(fn object.Value) []Reference {
	var refs []Reference
	switch fn := fn.(type) {
	case *Cached:
		refs = append(fn.references(), Reference{Value: fn.Function})
	case *Module:
		if fn.Hidden {
			return nil
		}
		for _, name := range fn.Globals.Names() {
			refs = append(refs, Reference{fn.Name + "." + name, fn.Globals[name]})
		}
	case *Function:
		refs = fn.references()
		for _, b := range slices.Concat(fn.Globals, fn.Free) {
			refs = append(refs, Reference{b.Name, fn.Variable(b)})
		}
		for i, value := range fn.defaults {
			refs = append(refs, Reference{fn.Params[i].Name, value})
		}
	}
	return refs
}

// take pins all that can be reached from start.
func (p *Pinned) take(start Reference, load func(*Variable) object.Value) {
	for todo := []Reference{start}; len(todo) > 0; {
		next := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		switch x := next.Value.(type) {
		case *Variable:
			if _, done := p.values[x]; !done {
				p.values[x] = load(x)
				p.dependOn(x)
				todo = append(todo, Reference{x.name, p.values[x]})
			}
		case *Module:
			if !p.reached[x] && !x.Hidden {
				p.reached[x] = true
				p.modules = append(p.modules, x)
			}
		case *Function, *Cached:
			if p.reached[x] {
				break
			}
			p.reached[x] = true
			if f, ok := x.(*Function); ok && !p.code[f.Code] {
				p.code[f.Code] = true
				p.noteAttributes(f.Code)
			}
			for _, ref := range References(x) {
				todo = append(todo, Reference{cmp.Or(ref.Name, next.Name), ref.Value})
			}
		case object.External:
			p.takeExternal(x, next.Name)
		case object.Iterator:
			p.err = object.Errorf("RuntimeError", "the rules would use up the iterator in %s, and then see it empty: make a list of it first", next.Name)
		case object.Mutable, object.Tuple, object.Holder:
			found := surveyOf(x)
			found.watchers = append(found.watchers, watcher{weak.Make(p), next.Name, false})
			p.surveys = append(p.surveys, found)
			for _, fn := range found.functions {
				todo = append(todo, Reference{next.Name, fn})
			}
			for _, class := range found.classes {
				p.reached[class] = true
			}
			p.noteInstance(x)
		}
		if len(todo) == 0 {
			todo = p.mentionedMembers()
		}
	}
}

// noteAttributes adds the attributes that some code names.
func (p *Pinned) noteAttributes(c *code.Code) {
	for _, site := range c.Sites {
		p.mentioned[site.Name] = true
		if site.Code != nil {
			p.noteAttributes(site.Code)
		}
	}
}

// mentionedMembers lists the variables of modules that the code may read, and that are not yet
// pinned. So rules do not depend on the rest of a module. What only getattr reads is pinned
// at its first use.
func (p *Pinned) mentionedMembers() (members []Reference) {
	for _, module := range p.modules {
		for name, v := range module.Globals {
			if _, done := p.values[v]; !done && p.mentioned[name] {
				members = append(members, Reference{name, v})
			}
		}
	}
	return members
}

// allows reports whether a write to something that p can reach is one that its
// functions might have made themselves, to a memo.
func (p *Pinned) allows(container object.Value, within *survey, onlyAdds bool) bool {
	m := p.m
	if m.pin == p {
		p.own[within] = true
		return true
	}
	if d, ok := container.(*object.Dict); m.pin != nil && (onlyAdds && p.own[within] || ok && d.Defaulting) {
		return true
	}
	if m.pin == nil { // the user has called a function, which must see what p does
		for v, value := range p.values {
			if value != nil && !object.Identical(value, m.latest(v)) {
				return false
			}
		}
		if slices.ContainsFunc(m.calls, func(f *Function) bool { return slices.Contains(p.roots, object.Callable(f)) }) {
			return true
		}
	}
	// Otherwise the writer must be one of p's functions, and name the memo itself.
	writer := m.calls[max(len(m.calls)-1, 0):]
	return len(writer) > 0 && (onlyAdds || m.pin != nil) && p.code[writer[0].Code] &&
		slices.ContainsFunc(References(writer[0]), func(ref Reference) bool {
			if v, ok := ref.Value.(*Variable); ok {
				ref.Value = m.Peek(v)
			}
			return within.isOf(ref.Value)
		})
}
