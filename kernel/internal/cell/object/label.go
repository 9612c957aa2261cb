package object

import (
	"fmt"
	"sync"
)

// A position is only bytes, so one that is a record names its class by a label. Positions
// outlive all variables, and so do the classes that have been given one.
var labels = struct {
	sync.Mutex
	ofClass map[*Type]string
	classes map[string]*Type
}{ofClass: map[*Type]string{}, classes: map[string]*Type{}}

// Label returns a text that no other class in this process has. It is the name, and if that
// is taken, "#" and a number after it.
func (typ *Type) Label() string {
	labels.Lock()
	defer labels.Unlock()
	label, known := labels.ofClass[typ]
	if known {
		return label
	}
	label = typ.name
	for n := 2; labels.classes[label] != nil; n++ {
		label = fmt.Sprint(typ.name, "#", n)
	}
	labels.ofClass[typ] = label
	labels.classes[label] = typ
	return label
}

// ClassOf is the inverse of [Type.Label]. It returns nil for a text that is no label.
func ClassOf(label string) *Type {
	labels.Lock()
	defer labels.Unlock()
	return labels.classes[label]
}
