package fast

import (
	"slices"

	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/x86"
)

// A machine runs a program on one goroutine.
type machine struct {
	*program
	heap  []word // which never moves during a call
	top   int
	stack []word
	sp    int
	pc    int // the index of the instruction to blame
	entry int // the pc at which the user's code last called the prelude
	fuel  int
	depth int // of an operation on nested values

	heapMemory, stackMemory *x86.Memory[word]

	// Below the floor lie the image and the memos of cached functions. It rises
	// after a call that has added to one.
	floor, boxedFloor, floorLimit int
	remembered                    bool

	boxed      []object.Value
	selections []selection
	exported   map[object.Value]word // the containers that are across the bridge
	crossing   []object.Value        // the operands that are
	thread     object.Thread
	leave      func() // ends the thread's context, if it has one
	worker
}

const (
	frameSize = 256 // registers that an instruction can name, and so the slack of the heap and the stack
	maxDepth  = 200 // of nested values; deeper ones are the interpreter's, whose limit is higher
	refill    = 1 << 16
)

// remap replaces some memory, and returns the new words. After them lies the slack, and then a guard page.
func remap(memory **x86.Memory[word], size int) []word {
	if *memory != nil {
		(*memory).Release()
	}
	*memory = x86.NewMemory[word](size + frameSize)
	return (*memory).Words[:size]
}

// reset forgets all memos, and gives the heap a size.
func (m *machine) reset(size int) {
	if len(m.heap) != size {
		m.heap = remap(&m.heapMemory, size)
	}
	m.floor = copy(m.heap, m.image)
	m.floorLimit = 0
	m.boxed = slices.Clip(m.constants)
	m.boxedFloor = len(m.constants)
	m.remembered = false
	m.sweep()
}

// sweep drops what the last call made.
func (m *machine) sweep() {
	if m.remembered {
		// Garbage is kept with the memos, so they are dropped now and then. The limit
		// leaves room for a first call that fills them deeply.
		if m.floorLimit == 0 {
			m.floorLimit = len(m.image) + max(1<<19, 4*(m.top-m.floor))
		}
		m.floor = m.top
		m.boxedFloor = len(m.boxed)
		m.remembered = false
		if m.floor > m.floorLimit {
			m.reset(len(m.heap))
		}
	}
	m.top, m.sp, m.depth = m.floor, 0, 0
	clear(m.exported)
	m.boxed = m.boxed[:m.boxedFloor]
	m.selections = m.selections[:0]
	m.crossing = m.crossing[:0]
}

// alloc returns the offset of n words, which hold rubbish.
func (m *machine) alloc(n int) int {
	at := m.top
	m.top += n
	if m.top > len(m.heap) {
		m.top = at
		bail(heapFull)
	}
	return at
}

// array returns a new array, and its items to fill in.
func (m *machine) array(k kind, n int) (word, []word) {
	if n > maxLength {
		bail(tooLarge)
	}
	at := m.alloc(n)
	return ref(k, at, n), m.heap[at : at+n]
}

func (m *machine) items(array word) []word {
	return m.heap[array.offset() : array.offset()+array.length()]
}

// pack returns a new array of the items.
func (m *machine) pack(k kind, items ...word) word {
	w, to := m.array(k, len(items))
	copyFew(to, items)
	return w
}

// copyFew is copy for slices that are mostly too short to repay its call.
func copyFew(to, from []word) {
	for i, item := range from { //nolint:staticcheck // as the comment says
		to[i] = item
	}
}

// tuple returns a new tuple in its one form.
func (m *machine) tuple(items ...word) word { return m.finish(m.pack(tupleKind, items...)) }

// push returns n words of the stack, which the caller gives back through sp.
func (m *machine) push(n int) []word {
	m.sp += n
	if m.sp > len(m.stack) {
		bail(stackFull)
	}
	return m.stack[m.sp-n : m.sp]
}

// spend counts work, and now and then asks whether to go on.
func (m *machine) spend(n int) {
	m.fuel -= n
	if m.fuel < 0 {
		m.refuel()
	}
}

// descend counts a level of a nested value. The caller lowers depth again.
func (m *machine) descend(items int) {
	m.depth++
	if m.depth > maxDepth {
		bail(tooDeep)
	}
	m.spend(items)
}

// attempt calls f, and returns why it bailed out if it did.
func attempt(f func()) (why reason, bailed bool) {
	defer func() {
		if p := recover(); p != nil {
			why, bailed = p.(reason)
			if !bailed {
				panic(p)
			}
		}
	}()
	f()
	return "", false
}
