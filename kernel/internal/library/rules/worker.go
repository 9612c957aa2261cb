package rules

import (
	"context"
	"runtime/debug"
	"slices"

	"hypergame/games/graph"
	"hypergame/internal/packed"
	"hypergame/kernel/internal/cell/arena"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/object"
)

// A worker answers positions on one goroutine. Each of its methods but work runs within
// [arena.Machine.Run], and may bail out.
type worker struct {
	*arena.Machine
	classes   *classCodes
	shape     Shape
	canonical word.Word // or Unbound
	batch     *batch

	current, end int // the indices of the position in hand, and of the end of its block

	// The answers in this batch. The spans share three buffers, whose offsets count from the start of each span.
	spans     []span
	open      span // the one in hand, whose slices are set when it is closed
	openAt    struct{ code, end, row int }
	codes     []byte
	ends      []int
	rows      []int
	codeLimit int            // for the option in hand
	bailout   *arena.Bailout // the last, or nil

	symmetry symmetryCache
	members  []codedMember // a stack, for the sets that are being encoded
	scratch  []byte
}

// A span is the answers for some consecutive positions, as [graph.Options.AddBinaryRows] takes them.
type span struct {
	first      int // the index of the first position in the batch
	codes      []byte
	ends, rows []int
	none       NoneUse
}

// maxCodes is how many bytes of options a worker collects before it takes no more blocks.
const maxCodes = 1 << 26

func newWorker(m *arena.Machine, classes *classCodes, shape Shape, b *batch) *worker {
	w := &worker{Machine: m, classes: classes, shape: shape, canonical: word.Unbound, batch: b}
	if len(m.Roots) > 1 {
		w.canonical = m.Roots[1]
	}
	m.Abandon = func() bool { return b.firstBailout.Load() < int64(w.current) }
	return w
}

// work answers blocks of the batch until none is left.
func (w *worker) work(ctx context.Context) {
	b := w.batch
	defer func() {
		if p := recover(); p != nil {
			b.fault.Store(&object.Panic{Value: p, Stack: debug.Stack()})
		}
	}()
	w.spans, w.codes, w.ends, w.rows = w.spans[:0], w.codes[:0], w.ends[:0], w.rows[:0]
	w.bailout = nil
	w.DeepMisses = 0
	for ctx.Err() == nil && len(w.codes) < maxCodes && !b.exhausted.Load() {
		w.current, w.end = b.take()
		for w.current < w.end && !b.exhausted.Load() {
			w.answerSpan(ctx)
		}
		if w.end == len(b.from) {
			return
		}
	}
}

// answerSpan answers the positions of the block up to its end or a bailout, which it skips.
func (w *worker) answerSpan(ctx context.Context) {
	w.open = span{first: w.current}
	w.openAt.code, w.openAt.end, w.openAt.row = len(w.codes), len(w.ends), len(w.rows)
	bailout := w.Run(ctx, w.answerBlock)
	if bailout != nil {
		w.dropUnfinished()
		w.bailout = bailout
		w.batch.noteBailout(w.current)
		if bailout.Exhausted {
			w.batch.exhausted.Store(true)
		}
		w.current++
	}
	if len(w.rows) > w.openAt.row {
		w.open.codes, w.open.ends, w.open.rows = w.codes[w.openAt.code:], w.ends[w.openAt.end:], w.rows[w.openAt.row:]
		w.spans = append(w.spans, w.open)
	}
}

// dropUnfinished drops the options of a position that was not answered to its end.
func (w *worker) dropUnfinished() {
	options, size := 0, 0
	if len(w.rows) > w.openAt.row {
		options = w.rows[len(w.rows)-1]
	}
	if options > 0 {
		size = w.ends[w.openAt.end+options-1]
	}
	w.ends = w.ends[:w.openAt.end+options]
	w.codes = w.codes[:w.openAt.code+size]
	w.members = w.members[:0]
}

// answerBlock goes on from the position in hand. It is called again after the machine has grown.
func (w *worker) answerBlock() {
	w.dropUnfinished()
	w.codes, w.ends = packed.GrowAhead(w.codes), packed.GrowAhead(w.ends)
	for ; w.current < w.end; w.current++ {
		w.Reset()
		w.answer(w.batch.from[w.current].Code())
		w.rows = append(w.rows, len(w.ends)-w.openAt.end)
	}
}

// answer adds the options of a position, as the caller's [Interpreter] would.
func (w *worker) answer(code string) {
	p, _ := w.decode(code, 0)
	arena.Require(p != word.None) // which may be the end after "win"
	switch result := w.Call(w.Roots[0], p); {
	case w.shape == Single:
		single, items := w.NewArray(word.TupleKind, 1)
		items[0] = result
		w.addOptions(single)
	case w.shape == Step:
		w.addStep(p, result)
	case result.IsText():
		w.addVerdict(result, code)
	case w.shape == Sums:
		w.requireOptions(p, result)
		w.Each(result, w.addSum)
	case result.Is(word.ListKind):
		w.addOptions(w.Array(result))
	default:
		w.requireOptions(p, result)
		w.addOptions(w.Array(result))
	}
}

// requireOptions bails out if what should list the options of p looks like one of them, or is a mapping.
func (w *worker) requireOptions(p, options word.Word) {
	isFrozenSet := func(x word.Word) bool { return x.Is(word.FrozenSetKind) }
	switch {
	case options.IsTuple():
		arena.Require(w.Len(options) == 0 || w.nesting(w.View(options)[0]) >= w.nesting(p))
	case isFrozenSet(options) && isFrozenSet(p):
		arena.Require(w.Len(options) == 0 || slices.ContainsFunc(w.Items(w.Members(options)), isFrozenSet))
	default:
		arena.Require(!options.Is(word.DictKind) && !options.HasClass())
	}
}

// nesting counts the tuples around the first item of x.
func (w *worker) nesting(x word.Word) (depth int) {
	for x = w.Unwrap(x); x.IsTuple(); x = w.Unwrap(w.View(x)[0]) {
		depth++
		if w.Len(x) == 0 {
			break
		}
	}
	return depth
}

// addVerdict adds the move that a verdict stands for at a position: none for "lose", one to
// the position itself for "draw", and one to the dead end None for "win".
func (w *worker) addVerdict(verdict word.Word, position string) {
	arena.Require(w.shape != List && verdict.Is(word.TextKind))
	says := func(text string) bool {
		chars := w.Items(verdict)
		return slices.EqualFunc(chars, []byte(text), func(c word.Word, b byte) bool { return c == word.Char(rune(b)) })
	}
	switch {
	case says("lose"):
		return
	case says("win"):
		w.open.none.Ends = true
		position = graph.Position{}.Code()
	default:
		arena.Require(says("draw"))
	}
	if w.shape == Sums {
		w.codes = appendHead(w.codes, packed.Tuple, 1)
	}
	w.codes = append(w.codes, position...)
	w.endOption()
}

// addOptions adds the items of an array.
func (w *worker) addOptions(options word.Word) {
	done := 0
	if w.canonical == word.Unbound {
		done = w.addCommonOptions(options)
	}
	for _, option := range w.Items(options)[done:] {
		w.beginOption()
		w.codes = w.encodeRepresentative(w.codes, option)
		w.endOption()
	}
}

// addCommonOptions adds the first options of an array by [encodeCommon], and returns how many.
func (w *worker) addCommonOptions(options word.Word) int {
	const likelySize = 1 << 12
	w.beginOption()
	size, count := len(w.codes), len(w.ends)
	if cap(w.codes)-size < likelySize || cap(w.ends)-count < options.Length() {
		w.codes = slices.Grow(w.codes, likelySize)
		w.ends = slices.Grow(w.ends, options.Length())
	}
	start := w.openAt.code
	done := encodeCommon(w.Heap, options, w.codes[start:min(cap(w.codes), w.codeLimit)], size-start, w.ends[count:cap(w.ends)])
	if done > 0 {
		w.ends = w.ends[:count+done]
		w.codes = w.codes[:start+w.ends[count+done-1]]
	}
	return done
}

// addSum adds an option that is a list of parts, as their tuple.
func (w *worker) addSum(option word.Word) bool {
	arena.Require(option.IsTuple() || option.IsList())
	w.beginOption()
	w.codes = appendHead(w.codes, packed.Tuple, w.Len(option))
	for _, part := range w.View(option) {
		w.codes = w.encodeRepresentative(w.codes, part)
	}
	w.endOption()
	return true
}

// beginOption sets the limit on the code of an option that is about to be appended.
func (w *worker) beginOption() {
	if len(w.codes) > 2*maxCodes {
		arena.Bail(arena.TooLarge)
	}
	w.codeLimit = len(w.codes) + maxCode
}

func (w *worker) endOption() { w.ends = append(w.ends, len(w.codes)-w.openAt.code) }
