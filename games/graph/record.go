package graph

import (
	"fmt"
	"slices"
	"strings"

	"hypergame/internal/packed"
)

// Record returns an instance of a class, which is the same only as another of that class
// with the same content. That is the tuple of its fields, or for a member of an enum its name.
//
// A class is known by its label: its name, and "#" and a number if another class has that name too.
func Record(class string, content Position) Position { return labelled(packed.Record, class, content) }

// Alias returns an instance of a class that is the same as its content, which is a tuple, an
// integer or a string. Named tuples and the members of an IntEnum are such.
func Alias(class string, content Position) Position { return labelled(packed.Alias, class, content) }

func labelled(tag byte, class string, content Position) Position {
	code := packed.AppendHead(make([]byte, 0, 64), tag, len(class))
	code = append(code, class...)
	return Position{string(content.appendTo(code))}
}

// Instance is the inverse of [Record] and [Alias].
func (p Position) Instance() (class string, content Position, ok bool) {
	if kind := p.Kind(); kind != RecordKind && kind != AliasKind {
		return "", p, false
	}
	length, at := packed.ReadHead(p.code)
	end := at + int(length)
	return p.code[at:end], Position{p.code[end:]}, true
}

// A Class describes the class with some label, for printing and ordering its instances.
type Class struct {
	Fields  []string
	Members []EnumMember // of an enum, in order
}

// An EnumMember has a name, and the content of its position.
type EnumMember struct {
	Name    string
	Content Position
}

// DescribeClass returns the class with a label, or the zero value if it is unknown. The
// program that gives out labels sets it, in an init function.
var DescribeClass = func(string) Class { return Class{} }

func className(label string) string {
	name, _, _ := strings.Cut(label, "#")
	return name
}

// memberIndex returns the place of the member with some content, or -1.
func (c Class) memberIndex(content Position) int {
	return slices.IndexFunc(c.Members, func(m EnumMember) bool { return m.Content == content })
}

// isRedefinition reports whether two different labels are of classes with the same name
// and the same fields, as they are when a definition has been run again.
func isRedefinition(a, b string) bool {
	return a != b && className(a) == className(b) && slices.Equal(DescribeClass(a).Fields, DescribeClass(b).Fields)
}

// Flat returns p as a file holds it, with each record and alias replaced by its content.
// It fails if that would merge two members of a set.
func (p Position) Flat() (Position, error) {
	return p.Relabel(func(string) string { return "" })
}

// Relabel returns p with other labels for its classes. Where the new label is "", an instance
// is replaced by its content. It fails if that would merge two members of a set.
func (p Position) Relabel(relabel func(class string) string) (Position, error) {
	code, _, err := appendRelabelled(make([]byte, 0, len(p.code)), p.bytes(), relabel)
	if err != nil {
		return p, err
	}
	return FromBinary(code), nil
}

// appendRelabelled appends the first position in code, relabelled, and returns the rest of code.
func appendRelabelled(to []byte, code string, relabel func(string) string) (_ []byte, rest string, err error) {
	tag := code[0]
	size, inner := packed.Token(code)
	switch tag {
	case packed.Set:
		size = packed.Size(code)
		set, err := Position{code[:size]}.relabelSet(relabel)
		return set.appendTo(to), code[size:], err
	case packed.Record, packed.Alias:
		_, start := packed.ReadHead(code)
		if class := relabel(code[start:size]); class != "" {
			to = append(packed.AppendHead(to, tag, len(class)), class...)
		}
	default:
		to = append(to, code[:size]...)
	}
	rest = code[size:]
	for ; inner > 0 && err == nil; inner-- {
		to, rest, err = appendRelabelled(to, rest, relabel)
	}
	return to, rest, err
}

// relabelSet is [Position.Relabel] for a set, whose members must be sorted again.
func (p Position) relabelSet(relabel func(string) string) (_ Position, err error) {
	members := p.inner()
	for i, member := range members {
		members[i], err = member.Relabel(relabel)
		if err != nil {
			return p, err
		}
	}
	set := Set(members...)
	if count, _ := packed.ReadHead(set.code); int(count) < len(members) {
		return p, fmt.Errorf("two members of %.200v differ only in their classes", p)
	}
	return set, nil
}

// Classes returns the labels of the records and aliases within p, each once.
func (p Position) Classes() []string { return classesIn(p.code, packed.Record, packed.Alias) }

// classesIn returns the labels that follow some tags in any number of codes, each once.
func classesIn(codes string, tags ...byte) (classes []string) {
	for token := range packed.Tokens(codes, tags...) {
		_, start := packed.ReadHead(token)
		if !slices.Contains(classes, token[start:]) {
			classes = append(classes, token[start:])
		}
	}
	return classes
}
