package arena

import (
	"slices"

	"hypergame/kernel/internal/cell/arena/ir"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
)

// slowIntrinsic does those of [interp.Intrinsic] that a match is lowered to.
func slowIntrinsic(m *Machine, r *ir.Registers, in *ir.Instr) *ir.Instr {
	sp := m.SP
	args := m.operands(r, in, 0)
	switch syntax.IntrinsicKind(in.Mode) {
	case syntax.MatchSequence:
		r[in.A] = word.Bool(m.matchSequence(args[0], args[1].Int(), args[2] == word.True))
	case syntax.MatchMapping:
		r[in.A] = m.matchMapping(args[0], m.View(args[1]), args[2] == word.True)
	case syntax.MatchClass:
		Require(len(in.Selectors) == m.Len(args[3]))
		r[in.A] = m.matchClass(args[0], args[1], args[2].Int(), in.Selectors)
	default:
		Bail(Reason("has a class or a with statement, or a slice within a tuple"))
	}
	m.SP = sp
	return in.Next
}

func (m *Machine) matchSequence(subject word.Word, length int, mayBeLonger bool) bool {
	x := m.Unwrap(subject)
	if x.Is(word.OpaqueKind) {
		Bail(NotPlainData)
	}
	if !x.IsTuple() && !x.IsList() && !x.Is(word.RangeKind) {
		return false
	}
	n := m.Len(subject)
	return n == length || mayBeLonger && n > length
}

func (m *Machine) matchMapping(subject word.Word, keys []word.Word, withRest bool) word.Word {
	if subject.Is(word.OpaqueKind) {
		Bail(NotPlainData)
	}
	if !subject.Is(word.DictKind) {
		return word.None
	}
	values := m.newList(word.ListKind, nil, len(keys)+1)
	for _, key := range keys {
		value := m.get(subject, key, word.Unbound)
		if value == word.Unbound {
			return word.None
		}
		m.add(values, value)
	}
	if withRest {
		rest := m.newDict(word.Unbound, subject)
		for _, key := range keys {
			m.pop(rest, key, word.None)
		}
		m.add(values, rest)
	}
	return values
}

// selfMatching are the types whose one positional pattern is for the subject itself, as in int(n).
var selfMatching = []*object.Type{
	object.IntType, object.FloatType, object.StringType, object.TupleType, object.ListType, object.DictType, object.SetType, object.FrozenSetType,
}

// matchClass returns the fields that a pattern names, or None. The keywords are selectors.
func (m *Machine) matchClass(subject, typ word.Word, positional int, keywords []int) word.Word {
	Require(typ.Is(word.ObjectKind))
	if !m.isInstance(subject, typ) {
		return word.None
	}
	c := m.ClassOf(typ)
	all, fields := m.NewArray(word.TupleKind, positional+len(keywords))
	if positional == 1 && c.MatchArgs == nil && slices.ContainsFunc(selfMatching, c.Subject.(*object.Type).IsSubtype) {
		fields[0] = subject
	} else {
		Require(positional <= len(c.MatchArgs))
		for i, selector := range c.MatchArgs[:positional] {
			fields[i] = m.attribute(subject, selector)
		}
	}
	for i, selector := range keywords {
		fields[positional+i] = m.attribute(subject, selector)
	}
	return m.Normalize(all)
}
