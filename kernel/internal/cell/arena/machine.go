package arena

import (
	"context"
	"slices"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/arena/ir"
	"hypergame/kernel/internal/cell/arena/jit"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/object"
)

// A Machine runs a program on one goroutine at a time. The methods that compute with words
// may bail out, and so must be called within [Machine.Run].
type Machine struct {
	jit.State
	*Program

	// Abandon, if set, is asked now and then about a call that has run for long. It can
	// keep a call that never ends from hiding an error that another machine has met.
	Abandon func() bool

	// Remembered is how many results the memos of cached functions hold. DeepMisses counts the
	// results that were computed deep within the computing of others; the caller may reset it.
	Remembered, DeepMisses int

	heapMemory, stackMemory *jit.Memory[word.Word]

	pc        int // the index of the instruction to blame
	depth     int // of an operation on nested values
	refuels   int // since the last reset
	missDepth int // of the cached calls under way that have missed their memos

	indexTop int // the end of the last index that a look-up has given to a table

	// Below the floor of the heap lie the image and the memos of cached functions.
	boxedFloor int  // the same, for boxed values
	floorLimit int  // beyond which the memos are dropped; 0 until the floor first rises
	memoGrew   bool // whether a memo points above the floor, which must then rise

	boxed           []object.Value
	boxedContainers map[object.Value]word.Word // the originals of those that were boxed
	boxedOperands   []object.Value             // a stack, for the boxed operations under way
	selections      []selection

	ctx         context.Context // during Run
	done        <-chan struct{} // of ctx, which is slower to ask
	thread      object.Thread   // for boxed operations
	leaveThread func()          // ends the thread's context, if it has one
}

const (
	firstHeap  = 1 << 12 // words above the image
	maxHeap    = 1 << 25
	firstStack = 1 << 9
	maxStack   = 1 << 16 // too little for calls as deep as the interpreter refuses
	maxDepth   = 200     // of nested values; deeper ones are the interpreter's, whose limit is higher
	deepMiss   = 32      // cached calls within each other
	longCall   = 1 << 10 // refuels, after which Abandon is asked
)

// NewMachine returns a machine for a program.
func NewMachine(p *Program) *Machine {
	m := &Machine{Program: p}
	m.Fuel = jit.FuelQuantum
	m.resizeStack(firstStack)
	m.resizeHeap(len(p.image) + firstHeap)
	m.clearMemos()
	return m
}

// Clone returns another machine, which starts with what the cached functions of m have remembered.
func (m *Machine) Clone() *Machine {
	m.Reset()
	clone := NewMachine(m.Program)
	clone.resizeHeap(m.Floor + firstHeap)
	clone.Floor = copy(clone.Heap, m.Heap[:m.Floor])
	clone.floorLimit = m.floorLimit
	clone.Remembered = m.Remembered
	clone.boxed = slices.Clone(m.boxed)
	clone.boxedFloor = m.boxedFloor
	clone.Reset()
	return clone
}

// Size returns the number of words in the heap that are in use.
func (m *Machine) Size() int { return m.Top }

// resizeHeap moves the heap to new memory, and keeps what lies below the floor if that fits.
func (m *Machine) resizeHeap(size int) {
	memory := jit.NewMemory[word.Word](size + ir.MaxRegisters)
	copy(memory.Words, m.Heap[:m.Floor])
	m.heapMemory.Release()
	m.heapMemory, m.Heap = memory, memory.Words[:size]
}

func (m *Machine) resizeStack(size int) {
	m.stackMemory.Release()
	m.stackMemory = jit.NewMemory[word.Word](size + ir.MaxRegisters)
	m.Stack = m.stackMemory.Words[:size]
}

// clearMemos puts the heap back as the program was built.
func (m *Machine) clearMemos() {
	m.Floor = copy(m.Heap, m.image)
	m.floorLimit = 0
	m.Remembered = 0
	m.boxed = slices.Clip(m.constants)
	m.boxedFloor = len(m.constants)
	m.memoGrew = false
	m.Reset()
}

// Reset drops all that the last call made, but for the memos of cached functions.
func (m *Machine) Reset() {
	if m.memoGrew {
		m.raiseFloor()
	}
	m.Top, m.SP = m.Floor, 0
	m.pc, m.refuels, m.indexTop = 0, 0, 0
	m.depth, m.missDepth = 0, 0
	if len(m.boxedContainers) > 0 {
		clear(m.boxedContainers)
	}
	m.boxed = m.boxed[:m.boxedFloor]
	m.boxedOperands = m.boxedOperands[:0]
	m.selections = m.selections[:0]
}

// raiseFloor keeps all that the last call made. Most of that is garbage, so the memos are
// dropped now and then. The limit leaves room for a first call that fills them deeply.
func (m *Machine) raiseFloor() {
	if m.floorLimit == 0 {
		m.floorLimit = len(m.image) + max(1<<19, 4*(m.Top-m.Floor))
	}
	m.Floor = m.Top
	m.boxedFloor = len(m.boxed)
	m.memoGrew = false
	if m.Floor > m.floorLimit {
		m.clearMemos()
	}
}

// Run calls work, and returns nil unless that bails out, as it does if the context ends.
// If work fills the stack or the heap, Run makes that larger and calls work again. Words do
// not outlast this, so work must start with [Machine.Reset].
func (m *Machine) Run(ctx context.Context, work func()) *Bailout {
	m.ctx, m.done = ctx, ctx.Done()
	defer m.leave()
	for {
		switch why := try(work); why {
		case "":
			return nil
		case stackFull:
			if len(m.Stack) == maxStack {
				return m.bailout(tooDeep, true)
			}
			m.resizeStack(2 * len(m.Stack))
		case heapFull:
			if bailout := m.growHeap(); bailout != nil {
				return bailout
			}
		default:
			return m.bailout(why, false)
		}
	}
}

// growHeap doubles the heap. If it cannot, it gives the memory back, which the interpreter will need.
func (m *Machine) growHeap() *Bailout {
	size := 2 * len(m.Heap)
	if size-len(m.image) <= maxHeap && job.Reserve(m.ctx, size, 8) == nil {
		m.Reset()
		m.resizeHeap(size)
		return nil
	}
	bailout := m.bailout(TooLarge, true)
	m.clearMemos()
	m.resizeHeap(len(m.image) + firstHeap)
	return bailout
}

func (m *Machine) leave() {
	if m.leaveThread != nil {
		m.leaveThread()
	}
	m.leaveThread, m.ctx = nil, nil
}

func (m *Machine) bailout(why Reason, exhausted bool) *Bailout {
	place := m.instrs[m.pc].Place
	if place.Unit.Hidden {
		place = m.instrs[m.LastUserCall].Place
	}
	return &Bailout{why, place, exhausted}
}

// checkInterrupt bails out if the context has ended.
func (m *Machine) checkInterrupt() {
	select {
	case <-m.done:
		Bail(Unsupported)
	default:
	}
}

// spend counts work, and now and then asks whether to go on.
func (m *Machine) spend(n int) {
	m.Fuel -= n
	if m.Fuel < 0 {
		m.refuel()
	}
}

func (m *Machine) refuel() {
	m.Fuel = jit.FuelQuantum
	m.refuels++
	m.checkInterrupt()
	Require(m.refuels <= longCall || m.Abandon == nil || !m.Abandon())
}

// A Mark is a moment within a call.
type Mark struct{ top, fuel int }

// Mark returns the present moment.
func (m *Machine) Mark() Mark { return Mark{m.Top, m.Fuel - m.refuels*jit.FuelQuantum} }

// WorkSince returns about how many steps have been taken and words made since a mark.
func (m *Machine) WorkSince(mark Mark) int {
	now := m.Mark()
	return now.top - mark.top + mark.fuel - now.fuel
}

// Release drops the words made since a mark. Since then no older value may have been changed,
// though a memo may have grown and a table may have got an index.
func (m *Machine) Release(mark Mark) {
	if !m.memoGrew {
		m.Top = max(mark.top, m.indexTop)
	}
}
