package graph

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// String returns p as it is written in a cell.
func (p Position) String() string {
	switch p.Kind() {
	case NoneKind:
		return "None"
	case BoolKind:
		if p == Bool(true) {
			return "True"
		}
		return "False"
	case IntKind:
		n, _ := p.BigInt()
		return n.String()
	case StringKind:
		text, _ := p.Text()
		return strconv.Quote(text)
	case TupleKind:
		items := p.inner()
		if len(items) == 1 {
			return "(" + items[0].String() + ",)"
		}
		return "(" + list(items, nil) + ")"
	case SetKind:
		members, _ := p.Members()
		if len(members) == 0 {
			return "frozenset()"
		}
		return "frozenset({" + list(members, nil) + "})"
	}
	return p.instanceString()
}

func (p Position) instanceString() string {
	label, content, _ := p.Instance()
	name := className(label)
	class := DescribeClass(label)
	if i := class.memberIndex(content); i >= 0 {
		return name + "." + class.Members[i].Name
	}
	if member, ok := content.Text(); ok && p.Kind() == RecordKind {
		return name + "." + member
	}
	fields, ok := content.Items()
	if !ok {
		fields = []Position{content}
	}
	return name + "(" + list(fields, class.Fields) + ")"
}

// list joins some items with commas, and gives each its name if it has one.
func list(items []Position, names []string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = item.String()
		if i < len(names) {
			words[i] = names[i] + "=" + words[i]
		}
	}
	return strings.Join(words, ", ")
}

// Label is like [Position.String], but leaves a plain string unquoted.
func (p Position) Label() string {
	if text, ok := p.Text(); ok {
		return text
	}
	return p.String()
}

// Compare is the order in which a set shows its members: None, integers, strings, tuples,
// sets, records and members of enums, each sort in its own order. It is 0 exactly for
// positions that are the [Position.Same].
func Compare(p, q Position) int {
	p, q = p.unalias(), q.unalias()
	if order := cmp.Compare(p.rank(), q.rank()); order != 0 {
		return order
	}
	switch p.Kind() {
	case NoneKind:
		return 0
	case BoolKind, IntKind:
		a, _ := p.BigInt()
		b, _ := q.BigInt()
		return a.Cmp(b)
	case StringKind:
		return strings.Compare(p.Label(), q.Label())
	case TupleKind:
		return slices.CompareFunc(p.inner(), q.inner(), Compare)
	case SetKind:
		a, _ := p.Members()
		b, _ := q.Members()
		return slices.CompareFunc(a, b, Compare)
	}
	classOfP, a, _ := p.Instance()
	classOfQ, b, _ := q.Instance()
	if classOfP != classOfQ {
		return strings.Compare(classOfP, classOfQ)
	}
	class := DescribeClass(classOfP)
	return cmp.Or(class.memberIndex(a)-class.memberIndex(b), Compare(a, b))
}

// rank returns the place of p's sort in the order of [Compare].
func (p Position) rank() int {
	if p.Kind() == BoolKind {
		return int(IntKind)
	}
	if _, content, ok := p.Instance(); ok && content.Kind() == StringKind {
		return int(RecordKind) + 1
	}
	return int(p.Kind())
}
