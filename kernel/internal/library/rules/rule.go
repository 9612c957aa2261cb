// Package rules asks a cell's function about batches of positions, as fast as it can.
//
// A [Rule] starts in the interpreter. Once it is hot it is compiled by package arena, and each
// core has a worker, which decodes a position into its machine's heap, calls the function, and
// encodes the options. A position at which a machine bails out is left to the interpreter, which
// alone reports errors. So the answers and their order are the interpreter's, whoever finds them.
package rules

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"hypergame/games/graph"
	"hypergame/kernel/internal/cell/arena"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
)

// The environment variables that turn off compiling, and only machine code.
const (
	InterpretVariable = "HYPERGAME_INTERPRET"
	PortableVariable  = "HYPERGAME_PORTABLE"
)

func isSet(variable string) bool { return os.Getenv(variable) != "" && os.Getenv(variable) != "0" }

// A Shape is what a function returns.
type Shape int

// The shapes. A verdict is "win", "lose" or "draw".
const (
	Options Shape = iota // a list of positions, or a verdict
	Sums                 // the same, but each option is a list of positions
	List                 // a list of positions
	Single               // one value that could be a position, which counts as its only option
	Step                 // a number, or a pair of who moves and the options, as [payoff.Step.AddTo] writes them
)

// A Spec says what to ask.
type Spec struct {
	Function  object.Callable
	Shape     Shape
	Canonical object.Callable // if set, it replaces each position in an answer by its representative
	None      *NoneUse        // if set, compiled answers are noted in it
}

// A NoneUse says what None has been to some rules. The verdict "win" is a move to None as
// a dead end, so rules that give it cannot also have None as a position with moves.
type NoneUse struct {
	Ends  bool // a rule has answered "win"
	Given bool // None has been a start, an option or a part
}

// A Rule is a pinned function of a position, which is compiled once it is hot. Its methods
// belong to the interpreter's goroutine.
type Rule struct {
	spec     Spec
	pinned   *interp.Pinned
	types    []*object.Type // that positions have had, though the functions do not name them
	disabled bool
	asking   bool // whether Ask is under way

	workers []*worker // nil while there is no program
	version int       // of the pin, when the program was built
	batch   batch     // in hand
	batches int
	spans   []span        // of that batch, in order
	cost    time.Duration // of a position, lately

	wantsMachineCode bool          // and the program has none yet
	spent            time.Duration // in the program
	soloUntil        time.Duration // one worker answers alone until so much is spent

	// The interpreter's work is counted in its steps. The program is not tried before retryAt.
	steps, retryAt, backoff int64

	compiled, interpreted int // positions, with the older counting for less
	whySlow               string
}

const (
	// hot is how many steps show that compiling will repay its few hundred microseconds.
	hot = 1000

	// translateAfter is about as long as it takes to write machine code.
	translateAfter = time.Millisecond

	// exhaustionCost is about how many steps the interpreter takes while a machine fills its stack.
	exhaustionCost = 1 << 20
)

// New returns the rule for some functions, which must be among those pinned.
func New(pinned *interp.Pinned, spec Spec) *Rule {
	r := &Rule{spec: spec, pinned: pinned, retryAt: hot, backoff: hot}
	if isSet(InterpretVariable) {
		r.disable(InterpretVariable + " is set")
	}
	return r
}

func (r *Rule) disable(why string) {
	r.disabled = true
	r.compiled = 0
	r.whySlow = why
}

// State reports whether most positions have lately been answered by compiled code. If many
// are left to the interpreter, it says why.
func (r *Rule) State() (compiled bool, whySlow string) {
	if r.interpreted*8 >= r.compiled {
		whySlow = r.whySlow
	}
	if r.whySlow == "" && r.compiled == 0 && r.steps > 0 && r.pinned.CallsOut() { // it has not run long enough to name a line
		whySlow = string(usesLibrary)
	}
	return r.compiled > r.interpreted, whySlow
}

// An Interpreter calls the function on one position, and adds the options.
type Interpreter func(p graph.Position) error

// Ask adds the options of each position to out, in order. It has interpret add those that
// are not found by compiled code. It must be called within the pin's Run.
func (r *Rule) Ask(ctx context.Context, from []graph.Position, out *graph.Options, interpret Interpreter) error {
	if r.asking {
		return graph.ErrOwnRuleset
	}
	r.asking = true
	defer func() { r.asking = false }()
	for len(from) > 0 {
		tried := max(r.runCompiled(ctx, from), 1)
		answered, err := r.collect(ctx, from[:tried], out, interpret)
		if err != nil {
			return err
		}
		from = from[answered:]
	}
	if r.compiled+r.interpreted > 1<<12 {
		r.compiled /= 2
		r.interpreted /= 2
	}
	if _, why := r.State(); why != "" {
		r.pinned.Machine().Remark("the rule is interpreted: " + why)
	}
	return nil
}

// collect adds the spans to out, and interprets the positions between them. It returns how many
// positions it has answered, which is not all if the interpreter has changed a constant.
func (r *Rule) collect(ctx context.Context, from []graph.Position, out *graph.Options, interpret Interpreter) (int, error) {
	spans := r.spans
	for i := 0; i < len(from); {
		if len(spans) > 0 && spans[0].first == i {
			r.addSpan(&spans[0], out)
			i += len(spans[0].rows)
			spans = spans[1:]
			continue
		}
		if err := r.interpret(ctx, from[i], interpret); err != nil {
			return i, err
		}
		out.Next()
		i++
		if r.workers != nil && r.pinned.Version() != r.version { // the other spans are stale
			r.workers = nil
			r.backOff(0)
			return i, nil
		}
	}
	return len(from), nil
}

func (r *Rule) addSpan(s *span, out *graph.Options) {
	out.AddBinaryRows(s.codes, s.ends, s.rows)
	r.compiled += len(s.rows)
	if use := r.spec.None; use != nil {
		use.Ends = use.Ends || s.none.Ends
		use.Given = use.Given || s.none.Given
	}
}

func (r *Rule) interpret(ctx context.Context, p graph.Position, interpret Interpreter) error {
	const stepsOfACall = 10
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	t := &r.pinned.Machine().Thread
	before := t.Steps
	err := interpret(p)
	r.steps += t.Steps - before + stepsOfACall
	if r.whySlow != "" {
		r.interpreted++
	}
	return err
}

// backOff has the interpreter work alone for twice as long as the last time, and at least for
// some steps. So attempts that fail take a share of the time that tends to nothing.
func (r *Rule) backOff(least int64) {
	r.backoff = min(max(2*r.backoff, least), 1<<40)
	r.retryAt = r.steps + r.backoff
}

// runCompiled has the workers try the first of some positions, and returns how many. What they
// have answered is then in r.spans. It returns 0 if the interpreter is to go on for now.
func (r *Rule) runCompiled(ctx context.Context, from []graph.Position) int {
	r.spans = r.spans[:0]
	if name := r.pinned.ChangedResult(); name != "" && !r.disabled { // a machine's own memo would not have the change
		r.disable("it changes a result of the cached function " + name)
	}
	if r.disabled || r.steps < r.retryAt || !r.compile(ctx) {
		return 0
	}
	if r.wantsMachineCode && r.spent >= translateAfter {
		r.workers[0].Translate()
		r.wantsMachineCode = false
	}
	// Few are tried while most bail out, and while it is not known what they cost.
	from = from[:min(len(from), max(16, 2*(r.compiled-r.interpreted)))]
	b := &r.batch
	b.start(from)
	defer b.finish()
	workers := r.runBatch(ctx, b)
	if r.goSolo(workers, len(from)) && b.exhausted.Load() && b.fault.Load() == nil {
		b.start(from)
		workers = r.runBatch(ctx, b)
	}
	if fault := b.fault.Load(); fault != nil {
		panic(fmt.Sprintf("%v\n%s", fault.Value, fault.Stack))
	}
	if r.learn(b.unknownType.Load()) {
		return 0
	}
	for _, w := range workers {
		r.spans = append(r.spans, w.spans...)
	}
	if len(workers) > 1 {
		slices.SortFunc(r.spans, func(a, b span) int { return a.first - b.first })
	}
	tried := min(len(from), int(b.taken.Load()))
	if b.firstBailout.Load() < int64(len(from)) && ctx.Err() == nil {
		r.review(workers, tried)
	}
	return tried
}

// learn has the program built again with a type, unless that is nil, and reports whether it will be.
func (r *Rule) learn(typ *object.Type) bool {
	const most = 32
	if typ == nil || len(r.types) == most || slices.Contains(r.types, typ) {
		return false
	}
	r.pinned.Include(typ)
	r.types = append(r.types, typ)
	r.workers = nil
	return true
}

const usesLibrary arena.Reason = "uses a library in CPython: get plain data from it before you make the ruleset"

// review takes note of a batch in which some of the positions tried were left unanswered.
func (r *Rule) review(workers []*worker, tried int) {
	for _, w := range workers {
		if w.bailout == nil {
			continue
		}
		bailout := *w.bailout
		if r.pinned.CallsOut() && (bailout.Reason == arena.NotPlainData || bailout.Reason == arena.Unsupported) {
			bailout.Reason = usesLibrary
		}
		r.whySlow = bailout.String()
	}
	answered := 0
	for _, s := range r.spans {
		answered += len(s.rows)
	}
	switch {
	case r.batch.exhausted.Load():
		r.backOff(exhaustionCost)
	case 8*answered < tried && r.interpreted >= r.compiled:
		r.backOff(0)
	}
}

// compile builds the program if there is none, and reports whether there now is. Its image may be
// only so large as the work done so far repays, so a huge table does not slow a short job.
func (r *Rule) compile(ctx context.Context) bool {
	if r.workers != nil && r.pinned.Version() == r.version {
		return true
	}
	r.workers, r.version = nil, r.pinned.Version()
	roots := []object.Callable{r.spec.Function}
	if r.spec.Canonical != nil {
		roots = append(roots, r.spec.Canonical)
	}
	program, err := arena.Compile(ctx, r.pinned.Machine(), roots, r.types, int(min(64*r.steps, 1<<30)))
	if err != nil {
		r.whySlow = err.Error()
		r.backOff(0)
		return false
	}
	r.workers = []*worker{newWorker(arena.NewMachine(program), newClassCodes(program), r.spec.Shape, &r.batch)}
	r.spent, r.soloUntil = 0, 0
	r.wantsMachineCode = !isSet(PortableVariable)
	return true
}
