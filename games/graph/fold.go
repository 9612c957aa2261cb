package graph

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"hypergame/games/job"
	"hypergame/internal/resume"
)

// A Fold works out the values of positions from their options and parts, and
// remembers them. It must always be given the same rules and algebra. The zero
// value is ready. It is not safe for concurrent use.
//
// It evaluates in the order of Tarjan's algorithm for strongly connected components, so each
// component comes after all that it leads to. It has its own stack, and takes time linear in
// the parts of the options. Asking the rules is a separate matter: that goes breadth first,
// because rules are far quicker on large batches, and runs ahead of the evaluation. A position's
// options are held only until it has its value. If too many are held, the asking follows the
// depth-first order instead.
//
// An interrupt loses nothing until memory is short. If the fold itself runs out of memory,
// it forgets everything.
type Fold[V any] struct {
	positions table

	// These are by node.
	states []state
	values []V
	rows   []row // of positions that were asked about and are not finished

	evaluated int
	work      int  // as [Limit.Work] counts it, times 64
	busy      bool // whether a call of Value is under way
	failed    bool // whether the rules have given an error
}

// A Limit bounds a [Fold], which fails with a [*LimitError] beyond it.
type Limit struct {
	// Positions bounds those that one call has to evaluate.
	Positions int

	// Work, unless it is 0, bounds all that the fold has ever asked of its rules:
	// 16 for a position, and 1 for an option and for each 64 bytes of them.
	Work int
}

// A state says how far the work on a position has come. A state above 0 means that it is on
// Tarjan's stack, and is its low link: the least place on that stack that it is known to reach.
type state int32

const (
	unseen   state = -iota
	queued         // waiting for the rules to be asked
	expanded       // it has its row
	finished       // it has its value
	loopy          // it has no value: see [ErrLoopy]
)

const (
	maxHeld        = 1 << 22 // words in rows, while the asking is breadth first
	maxFoldBatch   = 1 << 12 // positions
	maxFoldOptions = 1 << 13 // in a batch
	minSortedRow   = 64      // parts: see pushTodo
)

// Len returns the number of positions that f has evaluated from their options.
func (f *Fold[V]) Len() int { return f.evaluated }

// Value returns the value of p. Each position is asked about once.
func (f *Fold[V]) Value(ctx context.Context, rules Ruleset, a Algebra[V], p Position, limit Limit) (v V, err error) {
	if f.busy {
		return v, ErrOwnRuleset
	}
	resume.Unpark(f)
	// The rules may have failed on a tuple where they need a named one. They must not get it again.
	if f.failed && f.positions.spellsOtherwise(p) {
		*f = Fold[V]{}
	}
	f.positions.exact = Exact(rules)

	w := folding[V]{Fold: f, Algebra: a, ctx: ctx, rules: rules, limit: limit, batchSize: 1}
	before := f.evaluated
	w.meter = job.Start(ctx, "evaluating", "positions")
	w.meter.Detail = func() string { return job.Count(f.evaluated-before) + " have their values" }
	if a.Add != nil {
		w.decomposer = DecomposerOf(rules)
	}
	f.busy = true
	defer w.end(&err)

	// The start has parts like any option, so it is taken as the only option of some position.
	w.answers[Left].Add(AsOption(rules, p))
	w.answers[Left].Next()
	if err := w.decompose(Left); err != nil {
		return v, err
	}
	start := w.appendOptions(nil, Left, 0)
	if err := w.enqueue(start); err != nil {
		return v, err
	}
	if err := w.visit(start); err != nil {
		return v, err
	}
	return w.sum(start[:len(start)-1]) // without its endOption
}

// A folding is the state of one call of [Fold.Value].
type folding[V any] struct {
	*Fold[V]
	Algebra[V]
	ctx        context.Context
	meter      *job.Meter
	rules      Ruleset
	decomposer Decomposer // may be nil
	limit      Limit

	queue     []Node // all that this call has seen and that had no value, breadth first
	next      int    // the index in queue of the first that has not been in a batch
	todo      []Node // a stack of the parts yet to visit, of each position on the path in turn
	held      int    // words in rows, and in the codes of the queue
	batchSize int

	// Scratch for one batch, mostly by player.
	from         []Position
	answers      [2]Options
	sums         [2]Sums  // the parts of the distinct options
	sumOf        [2][]int // for each option, its row of sums
	distinct     map[Position]int
	optionValues [2][]V
}

// end tidies up after a call, so that the next can go on from what this one has finished.
func (w *folding[V]) end(err *error) {
	w.busy = false
	*err = w.meter.Explain(*err)
	interrupted := w.ctx.Err() != nil
	for _, v := range w.queue {
		if w.states[v] > 0 && errors.Is(*err, ErrLoopy) { // all on the stack lead to the cycle
			w.states[v] = loopy
		} else if w.states[v] != finished {
			w.states[v] = unseen
		}
		if !interrupted {
			w.rows[v] = nil
		}
	}
	if job.OverBudget(*err) {
		*w.Fold = Fold[V]{}
	} else if interrupted && w.positions.len() > worthParking {
		resume.Park(w.ctx, w.Fold)
	}
}

// enqueue queues the unseen parts in a row, but for those whose value the algebra knows.
func (w *folding[V]) enqueue(r row) (err error) {
	for _, word := range r {
		v := partOf(word)
		if v == NoNode || w.states[v] != unseen {
			continue
		}
		if w.Known != nil {
			value, ok, err := w.Known(w.ctx, w.positions.at(v))
			if err == nil {
				err = w.meter.Step(0)
			}
			switch {
			case errors.Is(err, ErrLoopy):
				w.states[v] = loopy
				continue
			case err != nil:
				return err
			case ok:
				w.values[v] = value
				w.states[v] = finished
				continue
			}
		}
		if w.queue, err = job.Grow(w.ctx, w.queue, 1); err != nil {
			return err
		}
		w.queue = append(w.queue, v)
		w.states[v] = queued
		w.held += len(w.positions.code(v)) / 4
	}
	if len(w.queue) > w.limit.Positions || w.limit.Work > 0 && w.work/64 > w.limit.Work {
		return &LimitError{w.limit.Positions}
	}
	return nil
}

// visit finishes the parts in a row, by Tarjan's algorithm.
func (w *folding[V]) visit(start row) error {
	// A frame is a position on the depth-first path.
	type frame struct {
		v      Node
		place  state // on the stack, from 1
		todo   int   // where its parts begin in w.todo
		cyclic bool  // whether a move from it leads to the stack
	}
	var path []frame
	var stack []Node // Tarjan's: visited, and in no finished component yet
	w.pushTodo(start)
	for len(path)+len(w.todo) > 0 {
		top := &frame{} // which stands for the start
		if len(path) > 0 {
			top = &path[len(path)-1]
		}
		if len(w.todo) == top.todo { // all its parts have been visited
			path = path[:len(path)-1]
			if w.states[top.v] != top.place { // its component began earlier on the stack
				continue
			}
			if err := w.evaluateComponent(stack[top.place-1:], top.cyclic); err != nil {
				return err
			}
			stack = stack[:top.place-1]
			continue
		}

		v := w.todo[len(w.todo)-1]
		onStack := w.states[v] > 0
		switch {
		case w.states[v] == loopy || onStack && w.Cycle == nil:
			return ErrLoopy
		case w.states[v] == queued:
			if err := w.expand(w.nextBatch()); err != nil {
				return err
			}
		case w.states[v] == expanded: // it stays in todo, to pass on its low link afterwards
			stack = append(stack, v)
			w.states[v] = state(len(stack))
			path = append(path, frame{v: v, place: w.states[v], todo: len(w.todo)})
			w.pushTodo(w.rows[v])
		case onStack:
			w.states[top.v] = min(w.states[top.v], w.states[v])
			top.cyclic = true
			fallthrough
		default:
			w.todo = w.todo[:len(w.todo)-1]
		}
	}
	return nil
}

// pushTodo puts the unfinished parts in a row on todo. If they are many, the least integer is
// visited first: then few of the long rows of a heap game are held at once.
func (w *folding[V]) pushTodo(r row) {
	base := len(w.todo)
	for _, word := range slices.Backward(r) {
		if v := partOf(word); v != NoNode && w.states[v] != finished {
			w.todo = append(w.todo, v)
		}
	}
	if len(w.todo)-base >= minSortedRow {
		number := func(v Node) int64 {
			n, _ := w.positions.at(v).Int()
			return n
		}
		slices.SortFunc(w.todo[base:], func(u, v Node) int { return cmp.Compare(number(v), number(u)) })
	}
}

// nextBatch takes some queued positions: the oldest, or if many rows are held,
// those that are to be visited first.
func (w *folding[V]) nextBatch() (batch []Node) {
	var from []Node
	if w.held < maxHeld {
		from = w.queue[w.next:min(w.next+w.batchSize, len(w.queue))]
		w.next += len(from)
	} else {
		from = w.todo[max(0, len(w.todo)-w.batchSize):]
	}
	for _, v := range from {
		if w.states[v] == queued {
			w.states[v] = expanded
			batch = append(batch, v)
		}
	}
	return batch
}

// expand sees that each position of a batch has its row, and queues the parts in those.
func (w *folding[V]) expand(batch []Node) error {
	hasRow := func(v Node) bool { return w.rows[v] != nil } // as an interrupted call may have left it
	if fresh := slices.DeleteFunc(slices.Clone(batch), hasRow); len(fresh) > 0 {
		if err := w.ask(fresh); err != nil {
			return err
		}
	}
	for _, v := range batch {
		w.held += len(w.rows[v])
		if err := w.enqueue(w.rows[v]); err != nil {
			return err
		}
	}
	return w.meter.Step(len(batch))
}
