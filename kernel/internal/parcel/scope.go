package parcel

import (
	"reflect"
	"slices"

	"hypergame/kernel/internal/cell/interp"
)

// A Scope holds the numbered objects of the parcels that both sides already have. A parcel that
// is encoded in the scope refers to them by number. The exceptions are containers and variables
// that were decoded: they may have changed since, so they are written in full again.
//
// Scopes form a chain, and an inner scope continues the numbering of its outer one.
type Scope struct {
	kinds   []Kind
	outer   *Scope
	first   int                        // the number of objects[0]
	objects []any                      // nil for an object whose parts are still being processed
	numbers map[pinnedObject]numbering // the inverse of objects
	shared  *sharedState

	anyEdition bool         // whether digests of code may be those of an earlier edition
	load       func() error // if set, fills in objects on first use; see [Scope.Stored]
}

// sharedState is common to all the scopes that descend from one [NewScope].
type sharedState struct {
	compared  map[comparedPins]bool // what checkSameVariables has accepted
	notedKeys bool                  // whether asList has printed its note
}

// A numbering is the number of an object, and the pin through which it was first written.
type numbering struct {
	number int
	pin    *interp.Pinned
}

// A pinnedObject is an object together with the pin through which it was reached, or nil.
type pinnedObject struct {
	x   any
	pin *interp.Pinned
}

// NewScope returns an empty scope that knows the kinds of the language and the given ones.
func NewScope(kinds ...Kind) *Scope {
	return &Scope{kinds: slices.Concat(languageKinds(), kinds), shared: &sharedState{compared: map[comparedPins]bool{}}}
}

// inner returns an empty scope within s.
func (s *Scope) inner() *Scope {
	return &Scope{kinds: s.kinds, outer: s, first: s.first + len(s.objects), shared: s.shared, anyEdition: s.anyEdition}
}

// reserve takes the next number for an object whose parts are still to come, and returns its index
// in s.objects.
func (s *Scope) reserve() int {
	s.objects = append(s.objects, nil)
	return len(s.objects) - 1
}

// number records that x, when reached through pin, is the object at an index that [Scope.reserve]
// gave.
func (s *Scope) number(kind *Kind, x any, pin *interp.Pinned, index int) {
	if s.numbers == nil {
		s.numbers = map[pinnedObject]numbering{}
	}
	s.numbers[kind.key(x, pin)] = numbering{s.first + index, pin}
}

// at returns the object with a number, or nil if its parts are still being processed.
func (s *Scope) at(number int) (any, error) {
	for number < s.first {
		s = s.outer
	}
	if s.load != nil {
		if err := s.load(); err != nil {
			return nil, err
		}
	}
	return s.objects[number-s.first], nil
}

// find returns the numbering of an object that s or an outer scope already has.
// Only a pointer has an identity.
func (s *Scope) find(x any, pin *interp.Pinned) (numbering, bool) {
	if reflect.TypeOf(x).Kind() != reflect.Pointer {
		return numbering{}, false
	}
	for ; s != nil; s = s.outer {
		if found, ok := s.numbers[pinnedObject{x, everyPin}]; ok {
			return found, true
		}
		if found, ok := s.numbers[pinnedObject{x, pin}]; ok {
			return found, true
		}
	}
	return numbering{}, false
}

// everyPin stands for the pin in the key of a [Shared] object, which has one number for all pins.
var everyPin = new(interp.Pinned)

// key returns the key of an object of this kind in [Scope.numbers].
func (k *Kind) key(x any, pin *interp.Pinned) pinnedObject {
	if k.Identity == Shared {
		pin = everyPin
	}
	return pinnedObject{x, pin}
}
