package syntax

import "slices"

// A scope is a function or a comprehension.
type scope struct {
	outer    *scope
	fn       *Func // that holds it, or that it is
	locals   *[]*Binding
	names    map[string]*Binding
	declared map[string]*Declare
	inline   bool // whether it is a comprehension, whose := binds outside it

	// members are the names that the body of a class binds. No function within it sees those.
	members map[string]bool
}

// A resolver first finds what each scope binds, and then what each name means.
type resolver struct {
	scope   *scope
	uses    []use
	later   []func() // what must wait until the names are resolved
	globals map[string]*Binding
	listed  map[listing]bool
	depth   int
	loops   int // around the statement in hand, within its function
}

type use struct {
	*Ident
	in *scope
}

type listing struct {
	fn *Func
	*Binding
}

func resolve(cell *Func) {
	r := &resolver{scope: &scope{fn: cell}, globals: map[string]*Binding{}, listed: map[listing]bool{}}
	r.statements(cell.Body)
	for _, u := range r.uses {
		u.Binding = r.lookUp(u)
		if u.in.members[u.Name] {
			u.Namespace = u.in.names["<namespace>"]
		}
	}
	for _, f := range r.later {
		f()
	}
}

func (r *resolver) lookUp(u use) *Binding {
	home := u.in
	for ; home.outer != nil && home.names[u.Name] == nil; home = home.outer {
		if d := home.declared[u.Name]; d != nil && d.Global || u.in.members[u.Name] {
			break
		}
	}
	b := home.names[u.Name]
	if b == nil {
		b = r.globals[u.Name]
		if b == nil {
			b = &Binding{Name: u.Name, Global: true}
			r.globals[u.Name] = b
		}
	}
	for s := u.in; s != nil && (b.Global || s.fn != home.fn); s = s.outer {
		if r.listed[listing{s.fn, b}] {
			continue
		}
		r.listed[listing{s.fn, b}] = true
		if b.Global {
			s.fn.Globals = append(s.fn.Globals, b)
		} else {
			s.fn.Free = append(s.fn.Free, b)
			b.Captors = append(b.Captors, s.fn)
		}
	}
	return b
}

// bind notes that a name is assigned in a scope.
func (r *resolver) bind(id *Ident, s *scope) {
	switch {
	case id.Name == "": // a temporary, which has its binding
		return
	case s.outer == nil || s.declared[id.Name] != nil:
	case s.names[id.Name] != nil:
		s.names[id.Name].Rebound = true
	case s.members != nil && id.Name != "__class__":
		s.members[id.Name] = true
	default:
		s.names[id.Name] = &Binding{Name: id.Name}
		*s.locals = append(*s.locals, s.names[id.Name])
	}
	r.uses = append(r.uses, use{id, r.scope})
}

func (r *resolver) within(fn *Func, locals *[]*Binding, inline bool, body func()) {
	loops := r.loops
	r.scope = &scope{r.scope, fn, locals, map[string]*Binding{}, map[string]*Declare{}, inline, nil}
	r.loops = 0
	body()
	r.scope = r.scope.outer
	r.loops = loops
}

func (r *resolver) target(n Node, deleted bool) {
	switch n := n.(type) {
	case *Ident:
		r.bind(n, r.scope)
		if deleted {
			r.later = append(r.later, func() { n.Binding.Deleted = true })
		}
	case *Display:
		for _, item := range n.Items {
			if star, ok := item.(*Star); ok && !deleted {
				item = star.X
			}
			r.target(item, deleted)
		}
	default:
		r.expressions(n)
	}
}

func (r *resolver) statements(bodies ...[]Node) {
	for _, n := range slices.Concat(bodies...) {
		r.statement(n)
	}
}

func (r *resolver) statement(n Node) {
	switch n := n.(type) {
	case *Assign:
		r.expressions(n.X)
		for _, t := range n.Targets {
			r.target(t, false)
		}
	case *Update:
		r.target(n.X, false)
		r.expressions(n.Y)
	case *Delete:
		r.target(n.Target, true)
	case *If:
		r.expressions(n.Test)
		r.statements(n.Body, n.Else)
	case *Loop:
		r.target(n.Target, false)
		r.expressions(n.X)
		r.loops++
		r.statements(n.Body)
		r.loops--
		r.statements(n.Else)
	case *Branch:
		if r.loops == 0 {
			fail(n.Pos, "break and continue belong in a loop")
		}
	case *Return:
		r.expressions(n.X)
		if id, _ := n.X.(*Ident); r.scope.outer == nil || r.scope.members != nil && (id == nil || id.Name != "__class__") {
			fail(n.Pos, "return belongs in a function")
		}
	case *Raise:
		r.expressions(n.X, n.Cause)
	case *Try:
		r.statements(n.Body, n.Else, n.Finally)
		for _, h := range n.Handlers {
			r.expressions(h.Kinds)
			if h.Name != nil {
				r.target(h.Name, true)
			}
			r.statements(h.Body)
		}
	case *Declare:
		r.declare(n)
	case *Import:
		if r.scope.outer != nil && n.Name == "*" {
			fail(n.Pos, "import * belongs outside functions")
		}
	default:
		r.expressions(n)
	}
}

func (r *resolver) declare(n *Declare) {
	for _, id := range n.Names {
		if r.scope.names[id.Name] != nil {
			fail(id.Pos, "%s is a parameter, or is assigned before this declaration", id.Name)
		}
		if r.scope.outer != nil {
			r.scope.declared[id.Name] = n
		}
		r.expressions(id)
		r.later = append(r.later, func() {
			if id.Binding.Global && !n.Global {
				fail(id.Pos, "no enclosing function has a variable %s: for one of the notebook's, write global %[1]s", id.Name)
			}
		})
	}
}

func (r *resolver) yield(n *Yield) {
	if r.scope.outer == nil || r.scope.inline || r.scope.members != nil {
		fail(n.Pos, "yield belongs in a function, outside comprehensions")
	}
	r.scope.fn.Yields = true
	r.expressions(n.X)
}

func (r *resolver) expressions(nodes ...Node) {
	for _, n := range nodes {
		if n != nil {
			deeper(&r.depth, n.At())
			r.expression(n)
			r.depth--
		}
	}
}

// items is expressions for those that may be starred.
func (r *resolver) items(nodes []Node) {
	for _, n := range nodes {
		if star, ok := n.(*Star); ok {
			n = star.X
		}
		r.expressions(n)
	}
}

func (r *resolver) expression(n Node) {
	switch n := n.(type) {
	case *Ident:
		if n.Name != "" {
			r.uses = append(r.uses, use{n, r.scope})
		}
	case *Bind:
		r.expressions(n.X)
		r.target(n.Target, false)
	case *Intrinsic:
		r.expressions(n.Args...)
	case *Text:
		r.expressions(n.Parts...)
	case *Field:
		r.expressions(n.X, n.Spec)
	case *Unary:
		r.expressions(n.X)
	case *Binary:
		r.expressions(n.X, n.Y)
	case *Compare:
		r.expressions(n.X)
		for _, link := range n.Links {
			r.expressions(link.Y)
		}
	case *Cond:
		r.expressions(n.Test, n.True, n.False)
	case *Display:
		r.items(n.Items)
	case *Pair:
		r.expressions(n.Key, n.Value)
	case *Star:
		fail(n.Pos, "a * unpacks only in a call, a list, a tuple or a set")
	case *Index:
		r.expressions(n.X, n.Key)
	case *Slice:
		r.expressions(n.X, n.Bounds[0], n.Bounds[1], n.Bounds[2])
	case *Attr:
		r.expressions(n.X)
	case *Call:
		r.expressions(n.Fn)
		r.items(n.Args)
	case *Keyword:
		r.expressions(n.X)
	case *Walrus:
		r.walrus(n)
	case *Yield:
		r.yield(n)
	case *Comprehension:
		r.comprehension(n)
	case *Func:
		for _, param := range n.Params {
			r.expressions(param.Default)
		}
		r.function(n, func() { r.statements(n.Body) })
	}
}

func (r *resolver) walrus(n *Walrus) {
	r.expressions(n.X)
	home := r.scope
	for ; home.inline; home = home.outer {
		if home.names[n.Target.Name] != nil {
			fail(n.Pos, ":= cannot assign to %s, the variable of a comprehension", n.Target.Name)
		}
	}
	r.bind(n.Target, home)
	r.later = append(r.later, func() { n.Target.Binding.Walrus = true })
}

func (r *resolver) function(fn *Func, body func()) {
	r.within(fn, &fn.Locals, fn.Comprehension != nil, func() {
		for _, param := range fn.Params {
			if r.scope.names[param.Name] != nil {
				fail(param.Pos, "the parameter %s is named twice", param.Name)
			}
			r.bind(param.Ident, r.scope)
		}
		if fn.IsClass {
			r.scope.members = map[string]bool{}
		}
		body()
	})
}

func (r *resolver) comprehension(c *Comprehension) {
	r.expressions(c.Clauses[0].X) // the only part that lies outside
	body := func() {
		r.within(r.scope.fn, &c.Locals, true, func() {
			for i, clause := range c.Clauses {
				r.target(clause.Target, false)
				if i > 0 {
					r.expressions(clause.X)
				}
			}
			r.expressions(c.Item)
		})
	}
	if c.Func != nil {
		r.function(c.Func, body)
	} else {
		body()
	}
}
