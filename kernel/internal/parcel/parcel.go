package parcel

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"hypergame/kernel/internal/repl"
)

// A Parcel is one encoded value.
type Parcel struct {
	Value json.RawMessage   `json:"value"`
	Later []json.RawMessage `json:"later,omitempty"` // the contents of the objects that were written empty

	// The source text of the functions, which is not part of the digest.
	Cells  []Cell  `json:"cells,omitempty"`
	Places []Place `json:"places,omitempty"` // one for each piece of code, in the order of encoding

	// What the encoder saw on the way. These are not stored.
	mentions   map[builtinName]bool // the built-ins that the value can reach
	attributes map[string]bool      // the attribute names that occur in its code
}

// A builtinName names a built-in function (no module), a module (no name) or a module's member.
type builtinName struct{ module, name string }

// A Cell is the source text that holds some code.
type Cell struct {
	repl.Cell
	Hidden bool `json:",omitempty"` // whether it is the program's own code, which tracebacks leave out
}

// A Place locates a piece of code: an index into [Parcel.Cells], and a byte offset in that cell.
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

// Mentions reports whether the value is, or can reach, the built-in function of this name.
// It works only on a parcel that [Scope.Encode] has returned.
func (p *Parcel) Mentions(builtin string) bool {
	if p.mentions[builtinName{"", builtin}] {
		return true
	}
	// These modules have built-in functions among their members.
	for _, module := range []string{"builtins", "io"} {
		if p.mentions[builtinName{module, builtin}] {
			return true
		}
		hasModule := p.mentions[builtinName{module, ""}] || p.mentions[builtinName{"", module}]
		if hasModule && p.attributes[builtin] {
			return true
		}
	}
	return false
}

// ReadsClock reports whether the value can reach clock, or anything in the module time
// other than sleep. It works only on a parcel that [Scope.Encode] has returned.
func (p *Parcel) ReadsClock() bool {
	for used := range p.mentions {
		if used.module == "time" && used.name != "sleep" {
			return true
		}
	}
	return p.Mentions("clock")
}

func (p *Parcel) addMention(module, name string) {
	if p.mentions == nil {
		p.mentions = map[builtinName]bool{}
	}
	p.mentions[builtinName{module, name}] = true
}

// A deferred is an object that was written empty, and whose contents come later.
type deferred struct {
	pinnedObject
	kind *Kind
}
