package fast

import (
	"context"
	"runtime/debug"
	"slices"
	"sync/atomic"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/internal/packed"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
)

// A batch is some positions that machines answer together, a run at a time.
type batch struct {
	ctx             context.Context
	done            <-chan struct{} // of ctx, which is slower to ask
	rule, canonical word
	shape           Shape
	from            []graph.Position
	answers         []answer
	run             int          // positions that a machine takes at once
	taken           atomic.Int64 // positions
	firstBail       atomic.Int64
	unknownClass    atomic.Pointer[object.Type] // of a position, which the program has not laid out
	fault           atomic.Pointer[object.Panic]
	outgrown        atomic.Bool // once a position has filled the stack or the heap, which is slow to find out
}

// stopped reports whether the context has ended.
func (b *batch) stopped() bool {
	select {
	case <-b.done:
		return true
	default:
		return false
	}
}

// An answer lies in the buffers of the machine that found it.
type answer struct {
	by          *machine // nil if it bailed out
	codes, ends [2]int32
	verdict     int8 // an index of verdicts, in place of options
}

// A worker is what a machine needs for a batch.
type worker struct {
	*batch
	current   int // the index of the position in hand
	refuels   int // for that position
	position  []byte
	codes     []byte
	ends      []int // from the start of each position's codes
	codeLimit int
	coded     []codedMember // of the sets that are being encoded
	scratch   []byte
	symmetry  symmetry
	gaveNone  bool // as an option or a part

	// The last time that it bailed out.
	why   reason
	blame interp.Frame
}

const (
	firstRoom = 1 << 12 // words above the image
	maxHeap   = 1 << 24 // words
	maxStack  = 1 << 16 // too little for calls as deep as the interpreter refuses
	maxCodes  = 1 << 26 // bytes of options, for one machine in one batch

	// A position may never end, and must not hide an error in an earlier one.
	patience = 1 << 10 // refuels
)

func (m *machine) refuel() {
	m.fuel, m.refuels = refill, m.refuels+1
	if m.stopped() || m.refuels > patience && m.firstBail.Load() < int64(m.current) {
		bail(anError)
	}
}

// begin comes before a slow function. That can be any amount of work, so it looks for an interrupt.
func (m *machine) begin(in *instr) {
	m.pc = in.id
	require(!m.stopped())
}

// work answers positions until none is left.
func (m *machine) work(b *batch) {
	defer func() {
		if p := recover(); p != nil {
			b.fault.Store(&object.Panic{Value: p, Stack: debug.Stack()})
		}
		if m.leave != nil {
			m.leave()
		}
		m.leave, m.batch = nil, nil
	}()
	m.batch = b
	m.codes = m.codes[:0]
	m.ends = m.ends[:0]
	for !b.stopped() && len(m.codes) < maxCodes && !b.outgrown.Load() {
		end := int(b.taken.Add(int64(b.run)))
		m.current = end - b.run
		end = min(end, len(b.from))
		if m.current >= end {
			return
		}
		for m.current < end && !b.outgrown.Load() {
			why, bailed := attempt(func() {
				for ; m.current < end; m.current++ {
					m.answer()
				}
			})
			switch {
			case why == stackFull && !m.growStack():
				m.giveUp(tooDeep)
				b.outgrown.Store(true)
			case why == heapFull && !m.growHeap():
				m.reset(len(m.image) + firstRoom) // the interpreter will need the memory
				m.giveUp(tooLarge)
				b.outgrown.Store(true)
			case bailed && why != stackFull && why != heapFull:
				m.giveUp(why)
			}
		}
	}
}

func (m *machine) growStack() bool {
	size := 2 * len(m.stack)
	if size <= maxStack {
		m.stack = remap(&m.stackMemory, size)
	}
	return size <= maxStack
}

func (m *machine) growHeap() bool {
	size := 2 * len(m.heap)
	if size-len(m.image) > 2*maxHeap || job.Reserve(m.ctx, size, 8) != nil {
		return false
	}
	m.reset(size)
	return true
}

// giveUp leaves the position in hand to the interpreter.
func (m *machine) giveUp(why reason) {
	m.why, m.blame = why, m.instrs[m.pc].place
	if m.blame.Unit.Hidden {
		m.blame = m.instrs[m.entry].place
	}
	for first := m.firstBail.Load(); int64(m.current) < first && !m.firstBail.CompareAndSwap(first, int64(m.current)); {
		first = m.firstBail.Load()
	}
	m.current++
}

// answer finds the options of the position in hand, as the interpreter's caller would.
func (m *machine) answer() {
	m.sweep()
	m.codes, m.ends = packed.GrowAhead(m.codes), packed.GrowAhead(m.ends)
	m.pc, m.refuels, m.coded = 0, 0, m.coded[:0]
	m.position, _ = m.from[m.current].AppendBinary(m.position[:0]) // it cannot fail
	p, _ := m.decode(m.position)
	require(p != none)
	a := answer{by: m, ends: [2]int32{int32(len(m.ends))}}
	start := len(m.codes)
	switch result := m.callOn(m.rule, p); {
	case m.shape == Single:
		m.addOption(result, start)
	case result.isText():
		a.verdict = m.verdict(result)
	case result.is(listKind):
		for _, option := range m.listed(result) {
			m.addOption(option, start)
		}
	default:
		require(!result.is(dictKind) && !result.hasClass() && !m.isOnePosition(p, result))
		m.each(result, func(option word) bool {
			m.addOption(option, start)
			return true
		})
	}
	a.codes = [2]int32{int32(start), int32(len(m.codes))}
	a.ends[1] = int32(len(m.ends))
	m.answers[m.current] = a
}

var verdicts = []object.Value{nil, object.String("win"), object.String("lose"), object.String("draw")}

func (m *machine) verdict(w word) int8 {
	for i, v := range verdicts[1:] {
		if m.equal(w, m.newText(string(v.(object.String)))) {
			return int8(i + 1)
		}
	}
	bail(anError)
	return 0
}

// isOnePosition reports whether what should list the options of p looks like one of them.
func (m *machine) isOnePosition(p, options word) bool {
	switch {
	case options.isTuple():
		return m.length(options) > 0 && m.nesting(m.view(options)[0]) < m.nesting(p)
	case options.is(frozenKind) && p.is(frozenKind):
		return m.length(options) > 0 && !slices.ContainsFunc(m.listed(options), func(w word) bool { return w.is(frozenKind) })
	}
	return false
}

// nesting counts the tuples around the first item of w.
func (m *machine) nesting(w word) (depth int) {
	for w = m.unwrap(w); w.isTuple(); w = m.unwrap(m.view(w)[0]) {
		depth++
		if m.length(w) == 0 {
			break
		}
	}
	return depth
}

func (m *machine) addOption(option word, start int) {
	m.codeLimit = len(m.codes) + maxCode
	if m.codeLimit > 2*maxCodes {
		bail(tooLarge)
	}
	m.gaveNone = m.gaveNone || option == none
	switch {
	case m.shape != Sums && m.canonical == unbound:
		m.codes = m.encode(m.codes, option)
	case m.shape != Sums:
		m.codes = m.encodeCanonical(m.codes, option, m.canonical)
	default:
		require(option.isTuple() || option.isList())
		m.codes = packed.AppendHead(m.codes, packed.Tuple, m.length(option))
		for _, part := range m.view(option) {
			m.gaveNone = m.gaveNone || part == none
			m.codes = m.encodeCanonical(m.codes, part, m.canonical)
		}
	}
	m.ends = append(m.ends, len(m.codes)-start)
}
