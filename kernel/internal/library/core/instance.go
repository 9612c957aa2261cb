package core

import (
	"context"
	"slices"
	"sync"

	"hypergame/games/graph"
	"hypergame/kernel/internal/cell/object"
)

// This file converts the positions that are instances of classes: named tuples, frozen
// dataclasses and members of enums. Package graph knows a class only by its label.

func init() { graph.DescribeClass = describeClass }

// describeClass tells package graph the fields or the members of the class with a label, so that it
// can print positions.
func describeClass(label string) (described graph.Class) {
	class := object.ClassOf(label)
	if class == nil {
		return described
	}
	kind, parts := class.Record()
	for _, part := range parts {
		if kind != object.Enum {
			described.Fields = append(described.Fields, string(part.(object.String)))
			continue
		}
		member := part.(*object.Instance)
		content, _ := ToPosition(memberContent(member)) // a member that cannot be converted never occurs in a position
		name, _ := object.AsString(member.Attributes.Named(memberName))
		described.Members = append(described.Members, graph.EnumMember{Name: name, Content: content})
	}
	return described
}

var memberName = object.Select("_name_")

// memberContent returns the value that a member of an enum equals, or else its name.
func memberContent(member *object.Instance) object.Value {
	if member.Base != nil {
		return member.Base
	}
	if name := member.Attributes.Named(memberName); name != nil {
		return name
	}
	return object.None
}

// contentOf returns what a position stores of an instance: the tuple of its fields, or the
// [memberContent] of a member of an enum. It returns nil if the instance could not be rebuilt from
// that.
func contentOf(x *object.Instance) object.Value {
	kind, parts := x.Type().Record()
	switch kind {
	case object.NoRecord:
		return nil
	case object.Enum:
		if !slices.Contains(parts, object.Value(x)) {
			return nil
		}
		return memberContent(x)
	}
	fields, ok := x.Fields()
	if !ok || strayAttribute(x) != "" {
		return nil
	}
	return fields
}

// strayAttribute returns the name of an attribute of a record that is not a field, or "". What a
// cached_property has stored does not count, since it can be computed again.
func strayAttribute(x *object.Instance) string {
	_, fields := x.Type().Record()
	n := x.Attributes.Len()
	if n == 0 || (n == len(fields) && x.Base == nil) {
		return ""
	}
	for key := range x.Attributes.Entries {
		name, _ := object.AsString(key)
		inClass := x.Type().Lookup(object.Select(name))
		cached := inClass != nil && inClass.Type().Name() == "cached_property"
		if !cached && !slices.Contains(fields, key) {
			return name
		}
	}
	return ""
}

var (
	dataclassFields = object.Select("__dataclass_fields__")
	equality        = object.Select("__eq__")
	hashing         = object.Select("__hash__")
)

// instanceAdvice says why an instance cannot be a position, and what to write instead.
func instanceAdvice(x *object.Instance) string {
	class := x.Type()
	isOwn := func(name *object.Selector) bool {
		method := class.Lookup(name)
		_, builtin := method.(*object.Method)
		return !builtin && method != object.None
	}
	kind, _ := class.Record()
	switch {
	case object.IsForeign(x):
		return "it is a library's object, so turn it into plain data, as with tuple(a.tolist()) or frozenset(G.edges)"
	case kind == object.Enum || x.Attributes.Named(memberName) != nil: // a combination of flags has a name too
		return "its class does not list all that its instances can be: write its .value"
	case kind != object.NoRecord && strayAttribute(x) != "":
		return "its attribute " + strayAttribute(x) + " would be lost: make that a field or a property"
	case kind != object.NoRecord:
		return "one of its fields has no value"
	case isOwn(equality) || isOwn(hashing):
		return "positions are compared by all their fields, and its class has its own __eq__ or __hash__: " +
			"write a @dataclass(frozen=True) without those, and give the ruleset canonical= to identify positions"
	case class.Lookup(dataclassFields) != nil:
		return "write @dataclass(frozen=True), and let it compare all its fields"
	}
	return "make its class a @dataclass(frozen=True), a named tuple or an enum"
}

// newInstance is the inverse of [contentOf]. It returns the content itself if this process has no
// matching class.
func newInstance(label string, content object.Value) object.Value {
	class := object.ClassOf(label)
	if class == nil {
		return content
	}
	kind, parts := class.Record()
	if kind == object.Enum {
		return memberWith(parts, content)
	}
	fields, ok := content.(object.Tuple)
	if !ok || kind == object.NoRecord || len(fields) != len(parts) {
		return content
	}
	return object.NewRecord(class, fields)
}

// memberWith returns the member of an enum that has the given content, or the content itself if
// there is none.
func memberWith(members object.Tuple, content object.Value) object.Value {
	t := spareThreads.Get().(*object.Thread)
	defer spareThreads.Put(t)
	for _, member := range members {
		if same, _ := t.Compare(object.Eq, memberContent(member.(*object.Instance)), content); same {
			return member
		}
	}
	return content
}

// spareThreads are threads for hashing and comparing positions. That runs no Python code and cannot
// fail, so it needs no session.
var spareThreads = sync.Pool{New: func() any {
	t := new(object.Thread)
	t.Enter(context.Background())
	return t
}}

// newFrozenSet returns the frozenset of some positions.
func newFrozenSet(members object.Tuple) *object.Set {
	t := spareThreads.Get().(*object.Thread)
	defer spareThreads.Put(t)
	set, _ := t.NewSet(members)
	set.Frozen = true
	return set
}

// CheckClasses returns an error if p holds an instance of a class that has the same name as one of
// the classes that some rules use, but is another class. That happens when a cell defines the class
// again. The rules would take p for none of their own positions.
func CheckClasses(p graph.Position, used func() []*object.Type) error {
	for _, label := range p.Classes() {
		class := object.ClassOf(label)
		classes := used()
		if class == nil || slices.Contains(classes, class) {
			continue
		}
		if slices.ContainsFunc(classes, func(other *object.Type) bool { return other.Name() == class.Name() }) {
			return object.Errorf("TypeError", "the class %s has been defined again, and %s is not of the one that these rules use: "+
				"make the ruleset and the position again", class.Name(), Shorten(p.String()))
		}
	}
	return nil
}
