package cell

import (
	"slices"
	"strconv"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A rewriter turns a resolved syntax tree into one with notebook semantics.
// With $ for a hidden Starlark global that holds a value of ours:
//
//	x             +$x                  a global or a captured local
//	x = y         $x.value = y
//	x < y         $less << x << y      likewise x[y], x += y and the like
//	x < 5         $lessThan5 << x      likewise x.name
//	x[i] = y      ($store << x)[i] = y
//
// Of the binary operators, << is the quickest to reach a foreign operand.
type rewriter struct {
	s       *Session
	unit    *unit
	globals namespace
	hidden  starlark.StringDict
	shared  map[any]string // the names of hidden values that are made once
	err     error

	within []*definition            // the functions around the node in hand
	boxes  map[*syntax.Ident]string // by its first mention, the name of a captured local's variable
	placed map[*syntax.Ident]bool   // the captured locals that need no prologue
	plain  map[*syntax.Ident]bool   // those that cannot change, and stay as they are
}

func newRewriter(s *Session, u *unit, globals namespace) *rewriter {
	return &rewriter{
		s: s, unit: u, globals: globals, hidden: starlark.StringDict{}, shared: map[any]string{},
		boxes: map[*syntax.Ident]string{}, placed: map[*syntax.Ident]bool{}, plain: map[*syntax.Ident]bool{},
	}
}

// hide returns a name for v that no cell can spell.
func (r *rewriter) hide(v starlark.Value, at syntax.Position) *syntax.Ident {
	name := "$" + strconv.Itoa(len(r.hidden))
	r.hidden[name] = v
	return ident(name, at)
}

// share is like hide, but keeps the first value given for each key.
func (r *rewriter) share(key any, v starlark.Value, at syntax.Position) *syntax.Ident {
	if _, ok := r.shared[key]; !ok {
		r.shared[key] = r.hide(v, at).Name
	}
	return ident(r.shared[key], at)
}

func ident(name string, at syntax.Position) *syntax.Ident {
	return &syntax.Ident{Name: name, NamePos: at}
}

func field(variable *syntax.Ident) syntax.Expr {
	return &syntax.DotExpr{X: variable, Dot: variable.NamePos, Name: ident("value", variable.NamePos)}
}

func assign(target, value syntax.Expr, at syntax.Position) syntax.Stmt {
	return &syntax.AssignStmt{LHS: target, Op: syntax.EQ, OpPos: at, RHS: value}
}

func feed(operator, x syntax.Expr, at syntax.Position) syntax.Expr {
	return &syntax.BinaryExpr{X: operator, Op: syntax.LTLT, OpPos: at, Y: x}
}

// through returns an expression for f(x).
func (r *rewriter) through(f filter, x syntax.Expr, at syntax.Position) syntax.Expr {
	return feed(r.hide(f, at), x, at)
}

var constants = starlark.StringDict{"None": starlark.None, "True": starlark.True, "False": starlark.False}

// variable returns the name of the variable object for id, or nil if id is an
// ordinary local.
func (r *rewriter) variable(id *syntax.Ident) *syntax.Ident {
	switch binding := id.Binding.(*resolve.Binding); binding.Scope {
	case resolve.Local:
		return nil
	case resolve.Cell, resolve.Free:
		if r.plain[binding.First] {
			return nil
		}
		return r.box(binding.First, id.NamePos)
	}
	v := r.s.variable(r.globals, id.Name)
	for _, d := range r.within {
		if !slices.Contains(d.globals, v) {
			d.globals = append(d.globals, v)
		}
	}
	return r.share(v, v, id.NamePos)
}

func (r *rewriter) box(first *syntax.Ident, at syntax.Position) *syntax.Ident {
	if _, ok := r.boxes[first]; !ok {
		r.boxes[first] = "$box" + strconv.Itoa(len(r.boxes))
	}
	return ident(r.boxes[first], at)
}

// newBox returns an expression that makes the variable for a captured local.
func (r *rewriter) newBox(first *syntax.Ident, isParam bool) syntax.Expr {
	s, name, at := r.s, first.Name, first.NamePos
	if isParam {
		return r.through(func(x starlark.Value) (starlark.Value, error) {
			return &variable{s: s, name: name, value: x}, nil
		}, ident(name, at), at)
	}
	return r.through(func(starlark.Value) (starlark.Value, error) {
		return &variable{s: s, name: name}, nil
	}, &syntax.TupleExpr{Lparen: at, Rparen: at}, at)
}

func (r *rewriter) statements(list []syntax.Stmt) []syntax.Stmt {
	var out []syntax.Stmt
	for _, stmt := range list {
		out = append(out, r.statement(stmt)...)
	}
	return out
}

func (r *rewriter) statement(stmt syntax.Stmt) []syntax.Stmt {
	switch stmt := stmt.(type) {
	case *syntax.ExprStmt:
		stmt.X = r.expr(stmt.X)
	case *syntax.ReturnStmt:
		stmt.Result = r.expr(stmt.Result)
	case *syntax.IfStmt:
		stmt.Cond, stmt.True, stmt.False = r.expr(stmt.Cond), r.statements(stmt.True), r.statements(stmt.False)
	case *syntax.WhileStmt:
		stmt.Cond, stmt.Body = r.expr(stmt.Cond), r.statements(stmt.Body)
	case *syntax.ForStmt:
		stmt.Vars, stmt.X, stmt.Body = r.target(stmt.Vars), r.expr(stmt.X), r.statements(stmt.Body)
	case *syntax.AssignStmt:
		r.assignment(stmt)
	case *syntax.DefStmt:
		return r.def(stmt)
	case *syntax.LoadStmt:
		return r.load(stmt)
	}
	return []syntax.Stmt{stmt}
}

func (r *rewriter) assignment(stmt *syntax.AssignStmt) {
	if stmt.Op != syntax.EQ {
		op := stmt.Op - syntax.PLUS_EQ + syntax.PLUS
		switch target := unparen(stmt.LHS).(type) {
		case *syntax.Ident:
			stmt.Op = syntax.EQ
			stmt.RHS = r.binary(&syntax.BinaryExpr{X: target, Op: op, OpPos: stmt.OpPos, Y: stmt.RHS}, true)
			stmt.LHS = r.target(target)
			return
		case *syntax.IndexExpr:
			// The item that is read comes as an operand, which does the operation.
			target.X = feed(r.hide(&operator{s: r.s, apply: r.s.operation(op, true)}, target.Lbrack), r.expr(target.X), target.Lbrack)
			target.Y, stmt.RHS = r.expr(target.Y), r.expr(stmt.RHS)
			return
		}
	}
	stmt.LHS, stmt.RHS = r.target(stmt.LHS), r.expr(stmt.RHS)
}

// target rewrites what is assigned to.
func (r *rewriter) target(e syntax.Expr) syntax.Expr {
	switch e := e.(type) {
	case *syntax.Ident:
		if constants.Has(e.Name) {
			r.err = syntax.Error{Pos: e.NamePos, Msg: "cannot assign to " + e.Name}
		}
		if v := r.variable(e); v != nil {
			return field(v)
		}
	case *syntax.ParenExpr:
		e.X = r.target(e.X)
	case *syntax.TupleExpr:
		replace(e.List, r.target)
	case *syntax.ListExpr:
		replace(e.List, r.target)
	case *syntax.IndexExpr:
		e.X, e.Y = feed(r.share("store", &operator{s: r.s}, e.Lbrack), r.expr(e.X), e.Lbrack), r.expr(e.Y)
	case *syntax.DotExpr:
		e.X = r.expr(e.X)
	}
	return e
}

func replace(list []syntax.Expr, f func(syntax.Expr) syntax.Expr) {
	for i, e := range list {
		list[i] = f(e)
	}
}

// function rewrites the defaults of a def or lambda, and calls body in its scope.
func (r *rewriter) function(fn *resolve.Function, body func(params []*resolve.Binding)) {
	d := &definition{name: fn.Name}
	count := len(fn.Params)
	for _, param := range fn.Params {
		switch param := param.(type) {
		case *syntax.BinaryExpr:
			param.Y = r.expr(param.Y)
		case *syntax.UnaryExpr:
			if param.X == nil {
				count-- // a bare *
			}
		}
	}
	for _, param := range fn.Locals[:count] {
		d.params = append(d.params, param.First.Name)
	}
	r.unit.functions[placeOf(fn.Pos)] = d
	r.within = append(r.within, d)
	body(fn.Locals[:count])
	r.within = r.within[:len(r.within)-1]
}

func (r *rewriter) def(stmt *syntax.DefStmt) []syntax.Stmt {
	fn := stmt.Function.(*resolve.Function)
	r.function(fn, func(params []*resolve.Binding) {
		stmt.Body = r.statements(stmt.Body)
		var prologue []syntax.Stmt
		for i, local := range fn.Locals {
			if first := local.First; local.Scope == resolve.Cell && !r.placed[first] {
				prologue = append(prologue, assign(r.box(first, first.NamePos), r.newBox(first, i < len(params)), first.NamePos))
			}
		}
		start := 0
		if doc, ok := stmt.Body[0].(*syntax.ExprStmt); ok && is[*syntax.Literal](doc.X) {
			start = 1
		}
		stmt.Body = slices.Insert(stmt.Body, start, prologue...)
	})
	// A def must bind its own name, which is also the function's.
	if target := r.target(stmt.Name); target != stmt.Name {
		return []syntax.Stmt{stmt, assign(target, ident(stmt.Name.Name, stmt.Def), stmt.Def)}
	}
	return []syntax.Stmt{stmt}
}

func (r *rewriter) load(stmt *syntax.LoadStmt) []syntax.Stmt {
	s, from, path := r.s, r.unit.Name, stmt.ModuleName()
	var names []string
	for _, id := range stmt.From {
		names = append(names, id.Name)
	}
	targets := &syntax.ListExpr{Lbrack: stmt.Load}
	for _, id := range stmt.To {
		targets.List = append(targets.List, r.target(id))
	}
	values := r.through(func(starlark.Value) (starlark.Value, error) { return s.load(from, path, names) }, stmt.Module, stmt.Load)
	return []syntax.Stmt{assign(targets, values, stmt.Load)}
}

func is[T any](x any) bool {
	_, ok := x.(T)
	return ok
}

func unparen(e syntax.Expr) syntax.Expr {
	for {
		paren, ok := e.(*syntax.ParenExpr)
		if !ok {
			return e
		}
		e = paren.X
	}
}
