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

	mentions   map[[2]string]bool // the built-ins, by module and name
	attributes map[string]bool    // that its code names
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

// Mentions reports whether a value that has just been encoded is or can reach a built-in function.
func (p *Parcel) Mentions(builtin string) bool {
	if p.mentions[[2]string{"", builtin}] {
		return true
	}
	// These modules have built-ins among their members.
	for _, module := range []string{"builtins", "io"} {
		isWhole := p.mentions[[2]string{module, ""}] || p.mentions[[2]string{"", module}]
		if p.mentions[[2]string{module, builtin}] || isWhole && p.attributes[builtin] {
			return true
		}
	}
	return false
}

// ReadsClock reports whether such a value can reach clock, or the module time for more than sleep.
func (p *Parcel) ReadsClock() bool {
	for mention := range p.mentions {
		if mention[0] == "time" && mention[1] != "sleep" {
			return true
		}
	}
	return p.Mentions("clock")
}

func (p *Parcel) mention(module, name string) {
	if p.mentions == nil {
		p.mentions = map[[2]string]bool{}
	}
	p.mentions[[2]string{module, name}] = true
}

// A Kind is how one type of object travels.
//
// A part is nil, a bool, an int, a string, a []byte, a *big.Int, or an object of
// some kind. It arrives as the cell's value where there is one: see [Parts].
type Kind struct {
	Name     string
	Identity Identity

	// Split returns the parts of x, or nil if x is of another kind. A kind that is no longer
	// written has none.
	Split func(e *Encoder, x any) ([]any, error)

	// Join is its inverse. It may panic on parts that Split cannot have made.
	Join func(d *Decoder, parts Parts) (any, error)

	// Contents and Fill, if set, do the same for the parts that come later. A container
	// has neither, and no Join.
	Contents func(e *Encoder, x any) ([]any, error)
	Fill     func(d *Decoder, x any, parts Parts) error
}

// An Identity says when two mentions of an object arrive as one.
type Identity uint8

// The identities.
const (
	Copied Identity = iota // never
	Shared                 // always
	PerPin                 // if they are seen through the same pin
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
	numbers map[identity]numbered
	common  *common

	anyEdition bool         // whether digests of code may have been made in another way
	load       func() error // fills in the objects, for [Scope.Stored]
}

// common is what all scopes within one share.
type common struct {
	compared  map[comparedView]bool
	notedKeys bool // whether the user has been told of keys that now count as one
}

// A numbered is how an object was written.
type numbered struct {
	number int
	pin    *interp.Pinned
}

// An identity is an object as it is seen through a pin.
type identity struct {
	x   any
	pin *interp.Pinned
}

// NewScope returns an empty scope, for the language's kinds and some more.
func NewScope(kinds ...Kind) *Scope {
	return &Scope{kinds: slices.Concat(languageKinds(), kinds), common: &common{compared: map[comparedView]bool{}}}
}

func (s *Scope) inner() *Scope {
	return &Scope{kinds: s.kinds, outer: s, first: s.first + len(s.objects), common: s.common, anyEdition: s.anyEdition}
}

// reserve returns the index for an object whose parts are still to come.
func (s *Scope) reserve() int {
	s.objects = append(s.objects, nil)
	return len(s.objects) - 1
}

// number records an object that is seen through a pin, or nil.
func (s *Scope) number(kind *Kind, x any, pin *interp.Pinned, index int) {
	if s.numbers == nil {
		s.numbers = map[identity]numbered{}
	}
	s.numbers[kind.key(x, pin)] = numbered{s.first + index, pin}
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
