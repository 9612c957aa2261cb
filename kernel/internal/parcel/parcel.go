// Package parcel carries a cell's values to another process, as JSON. A function
// goes with all that it reads.
//
// None, bools, ints, finite floats, strings and lists are JSON's own. All else is
// {"kind": [part, …]}. Objects that have an identity are numbered as they are
// met, and are {"same": [number]} from then on. What can lie on a cycle, such as a
// variable, is first written empty, and gets its contents later.
//
// The encoding is canonical: it depends on what a function does and reads, and not
// on its comments or its place in a notebook. So its digest can be a key. Every name
// in it is spelt out in a [Kind], and code counts by its tokens, so no key depends on
// Go's types or on how cells are compiled. docs/running.md specifies it. A change to it
// needs a new edition (see package edition), and what earlier editions stored must
// still be decoded.
//
// The package knows no games. The library adds a [Kind] for each of its types.
package parcel

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"

	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/repl"
)

// A Parcel is one value, encoded.
type Parcel struct {
	Value json.RawMessage   `json:"value"`
	Later []json.RawMessage `json:"later,omitempty"` // the contents of what was written empty

	// These are no part of the digest.
	Cells  []Cell  `json:"cells,omitempty"`
	Places []Place `json:"places,omitempty"`
}

// A Cell is the text in which some code stands.
type Cell struct {
	repl.Cell
	Hidden bool `json:",omitempty"`
}

// A Place is where the next piece of code in a parcel stands.
type Place struct{ Cell, Offset int }

// Digest returns a hash that equal values share.
func (p *Parcel) Digest() string {
	h := sha256.New()
	h.Write(p.Value)
	for _, contents := range p.Later {
		h.Write(contents)
	}
	return hex.EncodeToString(h.Sum(nil)[:16])
}

// Mentions reports whether the value is or can reach a built-in function.
func (p *Parcel) Mentions(builtin string) bool {
	mention := []byte(`{"built-in":["","` + builtin + `"]}`) // within a string the quotes would be escaped
	return bytes.Contains(p.Value, mention) ||
		slices.ContainsFunc(p.Later, func(text json.RawMessage) bool { return bytes.Contains(text, mention) })
}

// A Kind is how one type of object travels.
//
// A part is nil, a bool, an int, a string, a []byte, a *big.Int, or an object of
// some kind. It arrives as the cell's value where there is one: see [Parts].
type Kind struct {
	Name     string
	Identity Identity

	// Split returns the parts of x, or nil if x is of another kind.
	Split func(e *Encoder, x any) ([]any, error)

	// Join is its inverse. It may panic on parts that Split cannot have made.
	Join func(d *Decoder, parts Parts) (any, error)

	// Contents and Fill, if set, do the same for the parts that come later. A
	// container has Fill in place of Join.
	Contents func(e *Encoder, x any) ([]any, error)
	Fill     func(d *Decoder, x any, parts Parts) error
}

// An Identity says when two mentions of an object arrive as one.
type Identity uint8

// The identities.
const (
	Copied Identity = iota // never
	Shared                 // always
	Viewed                 // if they are seen through the same pin
)

// A Scope is the objects of the parcels that both sides have already. A parcel
// within it refers to them by number, so that a game which comes back from a
// worker has the notebook's own ruleset. Containers and variables that were
// decoded may have changed since, and are written anew.
type Scope struct {
	kinds   []Kind
	outer   *Scope
	first   int // the number of objects[0]
	objects []any
	numbers map[identity]int

	anyEdition bool         // whether digests of code may have been made in another way
	load       func() error // fills in the objects, for [Scope.Stored]
}

// An identity is an object as it is seen through a pin.
type identity struct {
	x   any
	pin *interp.Pinned
}

// NewScope returns an empty scope, for the language's kinds and some more.
func NewScope(kinds ...Kind) *Scope { return &Scope{kinds: slices.Concat(languageKinds(), kinds)} }

func (s *Scope) inner() *Scope {
	return &Scope{kinds: s.kinds, outer: s, first: s.first + len(s.objects), anyEdition: s.anyEdition}
}

// reserve returns the index for an object whose parts are still to come.
func (s *Scope) reserve() int {
	s.objects = append(s.objects, nil)
	return len(s.objects) - 1
}

func (s *Scope) number(o identity, index int) {
	if s.numbers == nil {
		s.numbers = map[identity]int{}
	}
	s.numbers[o] = s.first + index
}

// at returns the object that has a number, or nil while its parts are still to come.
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

// pending is an object whose contents come later.
type pending struct {
	identity
	kind *Kind
}
