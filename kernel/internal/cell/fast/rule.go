package fast

import (
	"context"
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"
	"sync"
	"time"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
)

// The environment variables that turn compiling off, and only machine code.
const (
	Variable         = "HYPERGAME_INTERPRET"
	PortableVariable = "HYPERGAME_PORTABLE"
)

func isSet(variable string) bool { return os.Getenv(variable) != "" && os.Getenv(variable) != "0" }

// A Rule is a pinned function from a position to its options, which is compiled
// once it is hot. Its methods belong to the interpreter's goroutine.
type Rule struct {
	pinned  *interp.Pinned
	roots   []object.Callable // the function, and perhaps the one for symmetry
	classes []*object.Type    // that positions have had, though the functions do not name them
	shape   Shape
	off     bool
	asking  bool // whether Ask is under way

	machines []*machine // nil while there is no program
	words    []word     // for roots
	version  int        // of the pin, when the program was built
	batch    batch      // in hand
	batches  int
	answers  []answer
	cost     time.Duration // of a position, lately

	spent, translateAt time.Duration // in the program

	// Work is counted in the interpreter's steps. After a setback the interpreter does
	// twice as much as the last time before this tier is tried again.
	steps, tryAt, pause int64

	fast, slow int // positions, with the older counting for less
	why        string
	gaveNone   bool
}

// hot is how many steps show that compiling will repay its few hundred microseconds.
const hot = 1000

// A Shape is what a function returns.
type Shape int

// The shapes.
const (
	Options Shape = iota // a list of positions, or a verdict
	Sums                 // the same, but each option is a list of positions
	Single               // one value that could be a position, which counts as its only option
)

// NewRule returns a rule whose options are replaced by their representatives, unless
// canonical is nil.
func NewRule(pinned *interp.Pinned, rule, canonical object.Callable, shape Shape) *Rule {
	r := &Rule{pinned: pinned, roots: []object.Callable{rule}, shape: shape, tryAt: hot, pause: hot, translateAt: math.MaxInt64}
	if canonical != nil {
		r.roots = append(r.roots, canonical)
	}
	if !isSet(PortableVariable) {
		r.translateAt = time.Millisecond // which is about what that takes
	}
	if isSet(Variable) {
		r.off, r.why = true, Variable+" is set"
	}
	return r
}

// State reports whether this tier has answered most positions lately. If many are
// left to the interpreter, it says why.
func (r *Rule) State() (compiled bool, whySlow string) {
	if r.slow*8 >= r.fast {
		whySlow = r.why
	}
	return r.fast > r.slow, whySlow
}

// GaveNone reports whether this tier has given None as an option or a part.
func (r *Rule) GaveNone() bool { return r.gaveNone }

// An Interpreter adds the options of one position. It calls the rule unless it is
// given what that returns.
type Interpreter func(p graph.Position, result object.Value) error

// Ask adds the options of each position to out, in order, with the interpreter's
// help for those that it cannot do. It must be called within the pin's Run.
func (r *Rule) Ask(ctx context.Context, from []graph.Position, out *graph.Options, interpret Interpreter) error {
	if r.asking {
		return graph.ErrOwnRuleset
	}
	r.asking = true
	defer func() { r.asking = false }()
	for len(from) > 0 {
		answers := r.answer(ctx, from)
		if len(answers) == 0 {
			answers = []answer{{}}
		}
		for _, a := range answers {
			if err := r.add(ctx, from[0], a, out, interpret); err != nil {
				return err
			}
			from = from[1:]
			if r.machines != nil && r.pinned.Version() != r.version { // the constants are stale, and the answers with them
				r.machines = nil
				r.setback()
				break
			}
		}
	}
	if r.fast+r.slow > 1<<12 {
		r.fast, r.slow = r.fast/2, r.slow/2
	}
	if _, why := r.State(); why != "" {
		r.pinned.Machine().Remark("the rule is interpreted: " + why)
	}
	return nil
}

func (r *Rule) add(ctx context.Context, p graph.Position, a answer, out *graph.Options, interpret Interpreter) (err error) {
	switch m := a.by; {
	case m == nil && ctx.Err() != nil:
		err = context.Cause(ctx)
	case m == nil:
		t := &r.pinned.Machine().Thread
		before := t.Steps
		err = interpret(p, nil)
		r.steps += t.Steps - before + 10
		if r.why != "" {
			r.slow++
		}
	case a.verdict != 0:
		r.fast++
		err = interpret(p, verdicts[a.verdict])
	default:
		r.fast++
		r.gaveNone = r.gaveNone || m.gaveNone
		out.AddBinary(m.codes[a.codes[0]:a.codes[1]], m.ends[a.ends[0]:a.ends[1]])
	}
	out.Next()
	return err
}

func (r *Rule) setback() {
	r.pause = min(2*r.pause, 1<<40)
	r.tryAt = r.steps + r.pause
}

// answer runs the program on the first of some positions, or returns nil if it is
// not the time for that.
func (r *Rule) answer(ctx context.Context, from []graph.Position) []answer {
	if name := r.pinned.ChangedResult(); name != "" && !r.off { // a machine's own memo would not have the change
		r.off = true
		r.fast = 0
		r.why = "it changes a result of the cached function " + name
	}
	if r.off || r.steps < r.tryAt || !r.ready(ctx) {
		return nil
	}
	if p := r.machines[0].program; r.spent >= r.translateAt && p.code == nil && !p.translate() {
		r.translateAt = math.MaxInt64
	}
	// Few are tried while most bail out, and while it is not known what they cost.
	from = from[:min(len(from), max(16, 2*(r.fast-r.slow)))]
	r.answers = append(r.answers[:0], make([]answer, len(from))...)
	b := &r.batch
	*b = batch{ctx: ctx, done: ctx.Done(), rule: r.words[0], canonical: optional(r.words, 1, unbound), shape: r.shape, from: from, answers: r.answers}
	defer func() { *b = batch{} }() // the positions may lie in a large table
	b.firstBail.Store(math.MaxInt64)
	cores := r.run(ctx, b)
	if fault := b.fault.Load(); fault != nil {
		panic(fmt.Sprintf("%v\n%s", fault.Value, fault.Stack))
	}
	if r.learn(b.unknownClass.Load()) {
		return nil
	}
	answers := r.answers[:min(len(from), int(b.taken.Load()))]
	if b.firstBail.Load() < int64(len(from)) && ctx.Err() == nil {
		r.review(answers, r.machines[:cores], b.outgrown.Load())
	}
	return answers
}

// learn has the program built again with a class, unless that is nil, and reports whether it will be.
func (r *Rule) learn(class *object.Type) bool {
	const most = 32
	if class == nil || len(r.classes) == most || slices.Contains(r.classes, class) {
		return false
	}
	r.pinned.Include(class)
	r.classes = append(r.classes, class)
	r.machines = nil
	return true
}

// run has some machines answer a batch, and returns how many.
func (r *Rule) run(ctx context.Context, b *batch) (cores int) {
	const (
		share      = 20 * time.Microsecond // waking another core takes about as long as this much work
		timedEvery = 16                    // of small batches, for which the clock is costly
	)
	expected := r.cost * time.Duration(len(b.from))
	r.batches++
	if r.cost > 0 && expected < share && r.batches%timedEvery != 0 {
		b.run = len(b.from)
		r.machines[0].work(b)
		r.spent += expected
		return 1
	}
	cores = r.hire(ctx, min(runtime.GOMAXPROCS(0), len(b.from), 1+int(expected/(2*share))))
	b.run = max(1, min(len(b.from)/(4*cores), int(share/(r.cost+1))))
	began := time.Now()
	var others sync.WaitGroup
	for _, m := range r.machines[1:cores] {
		others.Go(func() { m.work(b) })
	}
	r.machines[0].work(b)
	others.Wait()
	took := time.Since(began) * time.Duration(cores)
	r.cost = took / time.Duration(len(b.from))
	r.spent = r.spent + took
	return cores
}

// review takes note of a batch in which some positions were left undone.
func (r *Rule) review(answers []answer, machines []*machine, outgrown bool) {
	for _, m := range machines {
		if m.why != "" {
			r.why, m.why = fmt.Sprintf("%s: %s", m.blame, m.why), ""
		}
	}
	done := 0
	for _, a := range answers {
		if a.by != nil {
			done++
		}
	}
	if outgrown || 8*done < len(answers) && r.slow >= r.fast {
		r.setback()
	}
}

// ready builds the program if there is none. Its image may be only so large as the
// work done so far repays, so a huge table does not slow a short job.
func (r *Rule) ready(ctx context.Context) bool {
	if r.machines != nil && r.pinned.Version() == r.version {
		return true
	}
	r.machines, r.version = nil, r.pinned.Version()
	for room := 1 << 12; int64(room) <= min(64*r.steps, 1<<30) && job.Reserve(ctx, room, 32) == nil; room *= 4 {
		var p *program
		why, bailed := attempt(func() { p, r.words = build(r.pinned.Machine(), room, r.roots, r.classes) })
		if !bailed && len(p.instrs) > 0 {
			r.machines = []*machine{newMachine(p)}
			r.spent = 0
			return true
		}
		r.why = "it is no function of a cell"
		if bailed {
			r.why = "the code or the data that it reads is too large"
		}
		if !bailed || why != heapFull {
			break
		}
	}
	r.setback()
	return false
}

// hire returns how many machines there are for a batch, which is at most n.
func (r *Rule) hire(ctx context.Context, n int) int {
	for p := r.machines[0].program; len(r.machines) < n && job.Reserve(ctx, len(p.image), 32) == nil; {
		r.machines = append(r.machines, newMachine(p))
	}
	return min(n, len(r.machines))
}

func newMachine(p *program) *machine {
	m := &machine{program: p, fuel: refill}
	m.stack = remap(&m.stackMemory, 1<<9)
	m.reset(len(p.image) + firstRoom)
	return m
}
