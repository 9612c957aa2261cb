package interp

import (
	"hypergame/kernel/internal/cell/object"
)

// Pinned functions may write to what they can reach, as to a memo. Their results must
// not depend on that, and this file lets a caller test whether they do.

// A state is the contents of some containers and variables.
type state struct {
	containers map[object.Mutable]object.Mutable // each with a copy that holds the contents
	variables  map[*Variable]binding
}

// A binding is a variable's value within a pin, and outside it.
type binding struct{ pinned, latest object.Value }

func newState() state { return state{map[object.Mutable]object.Mutable{}, map[*Variable]binding{}} }

// KeepsState reports whether the functions have written to anything that they can reach.
func (p *Pinned) KeepsState() bool {
	return len(p.original.containers)+len(p.original.variables) > 0 || p.changedResult != ""
}

// saveContainer comes before the functions write to a container.
func (p *Pinned) saveContainer(c object.Mutable) {
	if p.original.containers[c] == nil {
		p.original.containers[c] = object.ShallowCopy(c)
	}
}

// saveVariable comes before the functions bind a variable.
func (p *Pinned) saveVariable(v *Variable) {
	if _, saved := p.original.variables[v]; !saved {
		p.original.variables[v] = binding{p.values[v], v.value}
	}
}

// RunAfresh is [Pinned.Run] with all that the functions have written undone, as for
// their first call. Afterwards it is all back, and what f wrote is gone.
func (p *Pinned) RunAfresh(f func() error) error {
	current := newState()
	defer func(version int, outer *Pinned) { p.version, p.m.afresh = version, outer }(p.version, p.m.afresh)
	p.m.afresh = p
	if p.changedResult != "" { // so the results that cached functions remember are state too
		defer func(memos map[*Cached]*memo) { p.memos = memos }(p.memos)
		p.memos = map[*Cached]*memo{}
	}
	for c, original := range p.original.containers {
		current.containers[c] = object.ShallowCopy(original)
		object.SwapContents(c, current.containers[c])
	}
	for v, original := range p.original.variables {
		current.variables[v] = binding{p.values[v], v.value}
		p.rebind(v, original)
	}
	defer func() {
		// What f was the first to write to goes back to the original.
		for c, original := range p.original.containers {
			if current.containers[c] == nil {
				current.containers[c] = object.ShallowCopy(original)
			}
			object.SwapContents(c, current.containers[c])
		}
		for v, original := range p.original.variables {
			if b, ok := current.variables[v]; ok {
				original = b
			}
			p.rebind(v, original)
		}
	}()
	return p.Run(f)
}

func (p *Pinned) rebind(v *Variable, b binding) {
	p.values[v] = b.pinned
	v.value = b.latest
	v.seen = nil
	p.m.epoch++
}
