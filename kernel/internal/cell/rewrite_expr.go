package cell

import (
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// expr rewrites an expression that is read. It passes nil through.
func (r *rewriter) expr(e syntax.Expr) syntax.Expr {
	s := r.s
	switch e := e.(type) {
	case *syntax.Ident:
		if value, ok := constants[e.Name]; ok {
			return r.share(e.Name, value, e.NamePos)
		}
		if v := r.variable(e); v != nil {
			return &syntax.UnaryExpr{Op: syntax.PLUS, OpPos: e.NamePos, X: v}
		}
	case *syntax.ParenExpr:
		e.X = r.expr(e.X)
	case *syntax.UnaryExpr:
		e.X = r.expr(e.X)
	case *syntax.BinaryExpr:
		return r.binary(e, false)
	case *syntax.CondExpr:
		e.Cond, e.True, e.False = r.expr(e.Cond), r.expr(e.True), r.expr(e.False)
	case *syntax.ListExpr:
		replace(e.List, r.expr)
	case *syntax.TupleExpr:
		replace(e.List, r.expr)
	case *syntax.DictExpr:
		replace(e.List, r.expr)
	case *syntax.DictEntry:
		if e.Key, e.Value = r.expr(e.Key), r.expr(e.Value); !is[*syntax.Literal](e.Key) {
			key := filter(func(k starlark.Value) (starlark.Value, error) { return k, s.checkKey(k) })
			e.Key = feed(r.share("key", key, e.Colon), e.Key, e.Colon)
		}
	case *syntax.IndexExpr:
		return r.operate(syntax.LBRACK, false, e.X, e.Y, e.Lbrack)
	case *syntax.SliceExpr:
		e.X = feed(r.share("slice", filter(s.sliceable), e.Lbrack), r.expr(e.X), e.Lbrack)
		e.Lo, e.Hi, e.Step = r.expr(e.Lo), r.expr(e.Hi), r.expr(e.Step)
	case *syntax.DotExpr:
		return feed(r.share("."+e.Name.Name, s.attribute(e.Name.Name), e.Dot), r.expr(e.X), e.Name.NamePos)
	case *syntax.CallExpr:
		e.Fn = r.expr(e.Fn)
		replace(e.Args, r.argument)
	case *syntax.LambdaExpr:
		r.function(e.Function.(*resolve.Function), func(params []*resolve.Binding) {
			for _, param := range params {
				r.plain[param.First] = true
			}
			e.Body = r.expr(e.Body)
		})
	case *syntax.Comprehension:
		r.comprehension(e)
	}
	return e
}

func (r *rewriter) argument(arg syntax.Expr) syntax.Expr {
	switch arg := arg.(type) {
	case *syntax.BinaryExpr:
		if arg.Op == syntax.EQ {
			arg.Y = r.expr(arg.Y)
			return arg
		}
	case *syntax.UnaryExpr:
		if arg.Op == syntax.STAR {
			arg.X = feed(r.share("spread", filter(r.s.spread), arg.OpPos), r.expr(arg.X), arg.OpPos)
			return arg
		}
	}
	return r.expr(arg)
}

func (r *rewriter) comprehension(e *syntax.Comprehension) {
	at := e.Lbrack
	once := func(target, value syntax.Expr) syntax.Node {
		return &syntax.ForClause{For: at, Vars: target, X: &syntax.TupleExpr{Lparen: at, List: []syntax.Expr{value}}}
	}
	var boxes []syntax.Node
	for _, clause := range e.Clauses {
		switch clause := clause.(type) {
		case *syntax.IfClause:
			clause.Cond = r.expr(clause.Cond)
		case *syntax.ForClause:
			for _, id := range bound(clause.Vars) {
				if binding := id.Binding.(*resolve.Binding); binding.Scope == resolve.Cell && !r.placed[binding.First] {
					r.placed[binding.First] = true
					boxes = append(boxes, once(r.box(binding.First, at), r.newBox(binding.First, false)))
				}
			}
			clause.Vars, clause.X = r.target(clause.Vars), r.expr(clause.X)
		}
	}
	e.Body = r.expr(e.Body)

	first := e.Clauses[0].(*syntax.ForClause)
	count := r.hide(&tally{s: r.s, isDict: e.Curly}, at)
	first.X = &syntax.BinaryExpr{X: count, Op: syntax.GTGT, OpPos: at, Y: first.X}
	if entry, ok := e.Body.(*syntax.DictEntry); ok {
		entry.Value = feed(ident(count.Name, at), entry.Value, at)
	} else {
		e.Body = feed(ident(count.Name, at), e.Body, at)
	}
	if boxes != nil {
		// Only the first clause is evaluated outside the comprehension's scope.
		outer := once(ident("$items", at), first.X)
		first.X = ident("$items", at)
		e.Clauses = append(append([]syntax.Node{outer}, boxes...), e.Clauses...)
	}
}

// bound lists the names that an assignment to target binds.
func bound(target syntax.Expr) []*syntax.Ident {
	var parts []syntax.Expr
	switch target := unparen(target).(type) {
	case *syntax.Ident:
		return []*syntax.Ident{target}
	case *syntax.TupleExpr:
		parts = target.List
	case *syntax.ListExpr:
		parts = target.List
	}
	var names []*syntax.Ident
	for _, part := range parts {
		names = append(names, bound(part)...)
	}
	return names
}

// binary rewrites x op y, or the right side of x op= y.
func (r *rewriter) binary(e *syntax.BinaryExpr, inPlace bool) syntax.Expr {
	native := false
	switch e.Op {
	case syntax.AND, syntax.OR, syntax.GTGT:
		native = true
	case syntax.PLUS:
		native = isNumber(e.Y) || !inPlace && (isNoSequence(e.X) || isNoSequence(e.Y))
	case syntax.PERCENT:
		native = is[starlark.Int](literal(e.Y)) && literal(e.X) == nil || isNoSequence(e.X)
	case syntax.MINUS, syntax.AMP, syntax.PIPE, syntax.CIRCUMFLEX:
		native = !inPlace || isNumber(e.Y)
	}
	if native {
		e.X, e.Y = r.expr(e.X), r.expr(e.Y)
		return e
	}
	return r.operate(e.Op, inPlace, e.X, e.Y, e.OpPos)
}

// operate returns an expression that does an operation in our way. A literal
// operand is folded into the operator, which then adds no instruction.
func (r *rewriter) operate(op syntax.Token, inPlace bool, x, y syntax.Expr, at syntax.Position) syntax.Expr {
	apply, rewrite := r.s.operation(op, inPlace), r.expr
	if op == syntax.LT || op == syntax.LE || op == syntax.GT || op == syntax.GE {
		rewrite = r.passing
	}
	if right := literal(y); right != nil {
		return r.through(func(x starlark.Value) (starlark.Value, error) { return apply(x, right) }, rewrite(x), at)
	}
	if left := literal(x); left != nil {
		return r.through(func(y starlark.Value) (starlark.Value, error) { return apply(left, y) }, rewrite(y), at)
	}
	type kind struct {
		op      syntax.Token
		inPlace bool
	}
	return feed(feed(r.share(kind{op, inPlace}, &operator{s: r.s, apply: apply}, at), rewrite(x), at), rewrite(y), at)
}

// passing rewrites an expression whose value is dropped at once. A sum there
// cannot feed a doubling, so the test of a bound, a + x < n, needs no guard.
func (r *rewriter) passing(e syntax.Expr) syntax.Expr {
	if sum, ok := unparen(e).(*syntax.BinaryExpr); ok && sum.Op == syntax.PLUS {
		sum.X, sum.Y = r.expr(sum.X), r.expr(sum.Y)
		return sum
	}
	return r.expr(e)
}

// literal returns the value of a small number, a string, None or a bool as
// written, and otherwise nil.
func literal(e syntax.Expr) starlark.Value {
	switch e := unparen(e).(type) {
	case *syntax.Ident:
		return constants[e.Name]
	case *syntax.UnaryExpr:
		if n, ok := literal(e.X).(starlark.Int); ok && e.Op == syntax.MINUS {
			return starlark.MakeInt(0).Sub(n)
		}
	case *syntax.Literal:
		switch value := e.Value.(type) {
		case int64:
			return starlark.MakeInt64(value)
		case float64:
			return starlark.Float(value)
		case string:
			if e.Token == syntax.STRING {
				return starlark.String(value)
			}
		}
	}
	return nil
}

func isNumber(e syntax.Expr) bool {
	value := literal(e)
	return is[starlark.Int](value) || is[starlark.Float](value)
}

// isNoSequence reports whether the syntax shows that e is no list, tuple or
// string.
func isNoSequence(e syntax.Expr) bool {
	switch e := unparen(e).(type) {
	case *syntax.UnaryExpr:
		return true
	case *syntax.BinaryExpr:
		switch e.Op {
		case syntax.PLUS:
			return isNumber(e.X) || isNumber(e.Y)
		case syntax.STAR, syntax.PERCENT, syntax.AND, syntax.OR:
			return false
		}
		return true
	}
	return isNumber(e)
}
