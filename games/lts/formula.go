package lts

import (
	"math/big"
	"slices"
)

// A Formula is one of the modal μ-calculus, with no free variable.
type Formula struct {
	root    *node
	actions []*term // that it names
}

// Parse reads a formula in mCRL2's spelling. From the loosest to the tightest:
//
//	states:   mu X. f   nu X. f   f => g   f || g   f && g   <R>f   [R]f   !f   true   false   X
//	regular:  R + S   R . S   R*   R+   an action formula
//	actions:  a => b   a || b   a && b   !a   true   false   send(d1, 2)   a|b   "any text"
//
// A % starts a comment. The formula may stand in "form f;", among declarations of
// sorts, constructors and actions, which are ignored. If the text is malformed, or has
// a variable that is unbound or negated, or an argument that would have to be evaluated,
// the error is a [*SyntaxError].
func Parse(text string) (f *Formula, err error) {
	defer func() {
		switch p := recover().(type) {
		case nil:
		case *SyntaxError:
			f, err = nil, p
		default:
			panic(p)
		}
	}()
	n := normalizer{parser: parser{text: text}}
	root := n.state(n.specification(), false)
	return &Formula{root, n.actions}, nil
}

// Missing returns the actions that f names and s lacks, which may be typing mistakes.
func (f *Formula) Missing(s *System) (names []string) {
	m := newMatcher(s)
	seen := map[string]bool{}
	for _, t := range f.actions {
		if _, known := m.find(t.name); !known && !seen[t.name] {
			seen[t.name] = true
			names = append(names, t.name)
		}
	}
	return names
}

// A node is a formula in positive normal form: it has no negation, but each
// operator has a dual.
type node struct {
	kind        kind
	dual        bool    // true, &&, [a] and nu, in place of false, ||, <a> and mu
	left, right *node   // a modality and a fixed point have only the right one
	actions     *term   // of a modality
	variable    int     // the number of a fixed point, there and in its variables
	free        big.Int // a bit for each of its free variables
	size        int     // how many operators it has
}

type kind uint8

const (
	constant kind = iota
	junction
	modality
	fixedPoint
	variable
)

// A normalizer turns terms into nodes.
type normalizer struct {
	parser
	scope       []binding
	fixedPoints int
	actions     []*term
}

// A binding is a variable in scope, with whether its fixed point stands under a negation.
type binding struct {
	name     string
	variable *node
	negated  bool
}

// state returns the normal form of t or of its negation.
func (n *normalizer) state(t *term, negated bool) *node {
	switch t.op {
	case "true", "false":
		return n.finish(t, &node{kind: constant, dual: (t.op == "true") != negated})
	case "!":
		return n.state(t.right, !negated)
	case "=>", "||", "&&":
		return n.join(t, (t.op == "&&") != negated, n.state(t.left, negated != (t.op == "=>")), n.state(t.right, negated))
	case "<", "[":
		return n.modal(t.left, (t.op == "[") != negated, n.state(t.right, negated))
	case "mu", "nu":
		return n.fix(t, (t.op == "nu") != negated, func(x *node) *node {
			n.scope = append(n.scope, binding{t.name, x, negated})
			defer func() { n.scope = n.scope[:len(n.scope)-1] }()
			return n.state(t.right, negated)
		})
	}
	for _, b := range slices.Backward(n.scope) {
		if b.name != t.name {
			continue
		}
		if b.negated != negated {
			n.failAt(t.at, "%s is negated within its fixed point, which then need not exist", t.name)
		}
		return b.variable
	}
	n.failAt(t.at, "%s is not bound by a mu or a nu; if it is an action, write <%[1]s>true", t.name)
	return nil
}

// modal returns <r>f, or its dual, with the regular formula r written out.
func (n *normalizer) modal(r *term, dual bool, f *node) *node {
	switch r.op {
	case ".":
		return n.modal(r.left, dual, n.modal(r.right, dual, f))
	case "*":
		return n.fix(r, dual, func(x *node) *node { return n.join(r, dual, f, n.modal(r.right, dual, x)) })
	case plus:
		return n.fix(r, dual, func(x *node) *node { return n.modal(r.right, dual, n.join(r, dual, f, x)) })
	case "+":
		if !isOneStep(r) {
			return n.join(r, dual, n.modal(r.left, dual, f), n.modal(r.right, dual, f))
		}
	}
	n.checkActions(r)
	return n.finish(r, &node{kind: modality, dual: dual, right: f, actions: r})
}

// isOneStep reports whether a regular formula is only a set of actions.
func isOneStep(r *term) bool {
	return r.op != "." && r.op != "*" && r.op != plus && (r.op != "+" || isOneStep(r.left) && isOneStep(r.right))
}

// checkActions refuses a regular formula where a set of actions must stand.
func (n *normalizer) checkActions(t *term) {
	switch {
	case t == nil:
	case t.op == "." || t.op == "*" || t.op == plus:
		n.failAt(t.at, "!, &&, || and => join sets of actions, but this is a sequence")
	case t.op == named:
		n.actions = append(n.actions, t)
	default:
		n.checkActions(t.left)
		n.checkActions(t.right)
	}
}

func (n *normalizer) join(t *term, dual bool, f, g *node) *node {
	return n.finish(t, &node{kind: junction, dual: dual, left: f, right: g})
}

// fix returns a new fixed point, whose body is made from its variable. It is nu if dual, and else mu.
func (n *normalizer) fix(t *term, dual bool, body func(x *node) *node) *node {
	if n.fixedPoints == maxFixedPoints {
		n.failAt(t.at, "a formula can have at most %d fixed points", maxFixedPoints)
	}
	x := &node{kind: variable, variable: n.fixedPoints, size: 1}
	x.free.SetBit(&x.free, x.variable, 1)
	n.fixedPoints++
	f := n.finish(t, &node{kind: fixedPoint, dual: dual, variable: x.variable, right: body(x)})
	f.free.SetBit(&f.free, x.variable, 0)
	return f
}

// finish gives f the size and the free variables of its operands.
func (n *normalizer) finish(t *term, f *node) *node {
	for _, g := range []*node{f.left, f.right} {
		if g != nil {
			f.size += g.size
			f.free.Or(&f.free, &g.free)
		}
	}
	f.size++
	if f.size > maxSize {
		n.failAt(t.at, "a formula can have at most %d operators, once its regular expressions are written out", maxSize)
	}
	return f
}
