package fast

import (
	"slices"

	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
)

// intrinsic does those of [interp.Intrinsic] that a match is lowered to.
func intrinsic(m *machine, r *registers, in *instr) *instr {
	sp := m.sp
	args := m.operands(r, in, 0)
	switch syntax.IntrinsicKind(in.mode) {
	case syntax.MatchSequence:
		r[in.a] = boolean(m.matchSequence(args[0], args[1].int(), args[2] == trueWord))
	case syntax.MatchMapping:
		r[in.a] = m.matchMapping(args[0], m.view(args[1]), args[2] == trueWord)
	case syntax.MatchClass:
		require(len(in.names) == m.length(args[3]))
		r[in.a] = m.matchClass(args[0], args[1], args[2].int(), in.names)
	default:
		bail(reason("has a class or a with statement, or a slice within a tuple"))
	}
	m.sp = sp
	return in.next
}

func (m *machine) matchSequence(subject word, length int, mayBeLonger bool) bool {
	x := m.unwrap(subject)
	if x.is(opaqueKind) {
		bail(anObject)
	}
	if !x.isTuple() && !x.isList() && !x.is(rangeKind) {
		return false
	}
	n := m.length(subject)
	return n == length || mayBeLonger && n > length
}

func (m *machine) matchMapping(subject word, keys []word, withRest bool) word {
	if subject.is(opaqueKind) {
		bail(anObject)
	}
	if !subject.is(dictKind) {
		return none
	}
	values := m.newList(listKind, nil, len(keys)+1)
	for _, key := range keys {
		value := m.get(subject, key, unbound)
		if value == unbound {
			return none
		}
		m.add(values, value)
	}
	if withRest {
		rest := m.newDict(unbound, subject)
		for _, key := range keys {
			m.pop(rest, key, none)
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
func (m *machine) matchClass(subject, typ word, positional int, keywords []int) word {
	require(typ.is(objectKind))
	if !m.isInstance(subject, typ) {
		return none
	}
	c := m.classOf(typ)
	all, fields := m.array(tupleKind, positional+len(keywords))
	if positional == 1 && c.matchArgs == nil && slices.ContainsFunc(selfMatching, c.subject.(*object.Type).IsSubtype) {
		fields[0] = subject
	} else {
		require(positional <= len(c.matchArgs))
		for i, selector := range c.matchArgs[:positional] {
			fields[i] = m.attribute(subject, selector)
		}
	}
	for i, selector := range keywords {
		fields[positional+i] = m.attribute(subject, selector)
	}
	return m.finish(all)
}
