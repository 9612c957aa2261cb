package graph

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"hypergame/games/job"
	"hypergame/internal/resume"
)

// A Fold works out the values of positions from their options and parts, and
// remembers them. It must always be given the same rules and algebra. The zero
// value is ready. It is not safe for concurrent use.
//
// It asks the rules breadth first, in batches, and evaluates in the order of
// Tarjan's algorithm for strong components. It keeps options only until they have
// served, and turns to depth first when it holds many. An interrupt loses nothing
// until memory is short, and it forgets all when it runs out of memory itself.
type Fold[V any] struct {
	positions table
	states    []state
	values    []V
	rows      []row // of positions that were asked about and are not finished
	evaluated int
	work      int // in bytes
	busy      bool
	failed    bool // the rules have given an error
}

// A Limit bounds a [Fold], which fails with a [*LimitError] beyond it.
type Limit struct {
	// Positions bounds those that one call has to evaluate.
	Positions int

	// Work, unless it is 0, bounds all that the fold has ever asked of its rules:
	// 16 for a position, and 1 for an option and for each 64 bytes of them.
	Work int
}

// A state above 0 is Tarjan's low link, of a position that is being visited.
type state int32

const (
	unmet state = -iota
	queued
	expanded
	finished
	loopy
)

const (
	maxHeld         = 1 << 22 // words, while the walk is breadth first
	maxFoldBatch    = 1 << 12
	maxFoldOptions  = 1 << 13 // in a batch
	sortedFromWidth = 64
)

// Len returns the number of positions that f has evaluated from their options.
func (f *Fold[V]) Len() int { return f.evaluated }

// Value returns the value of p. Each position is asked about once.
func (f *Fold[V]) Value(ctx context.Context, rules Ruleset, a Algebra[V], p Position, limit Limit) (v V, err error) {
	if f.busy {
		return v, ErrOwnRuleset
	}
	w := folding[V]{Fold: f, Algebra: a, ctx: ctx, rules: rules, limit: limit, meter: job.Start(ctx, "evaluating", "positions"), batchSize: 1}
	resume.Unpark(f)
	if f.failed && f.positions.spellsOtherwise(p) { // see [Explorer.enter]
		*f = Fold[V]{}
	}
	f.positions.exact = Exact(rules)
	before := f.evaluated
	w.meter.Detail = func() string { return job.Count(f.evaluated-before) + " have their values" }
	if a.Add != nil {
		w.decomposer = DecomposerOf(rules)
	}
	f.busy = true
	defer w.end(&err)
	w.answers[Left].Add(AsOption(rules, p))
	w.answers[Left].Next()
	if err := w.decompose(Left); err != nil {
		return v, err
	}
	parts := w.appendOptions(nil, Left, 0)
	if err := w.meet(parts); err != nil {
		return v, err
	}
	if err := w.visit(parts); err != nil {
		return v, err
	}
	return w.sum(parts[:len(parts)-1])
}

// A folding is one call of Value.
type folding[V any] struct {
	*Fold[V]
	Algebra[V]
	ctx        context.Context
	meter      *job.Meter
	rules      Ruleset
	decomposer Decomposer // may be nil
	limit      Limit

	queue     []Node // all that this call has met and had no value
	next      int    // in queue
	todo      []Node // the options yet to visit, of each position on the path in turn
	held      int    // words in rows, and in the codes of the queue
	batchSize int

	from         []Position
	answers      [2]Options
	sums         [2]Sums  // the parts of the distinct answers
	sumOf        [2][]int // for each option, its row of sums
	distinct     map[Position]int
	optionValues [2][]V
}

func (w *folding[V]) end(err *error) {
	w.busy, *err = false, w.meter.Explain(*err)
	interrupted := w.ctx.Err() != nil
	for _, v := range w.queue {
		if w.states[v] > 0 && errors.Is(*err, ErrLoopy) {
			w.states[v] = loopy
		} else if w.states[v] != finished {
			w.states[v] = unmet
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

// meet queues the parts in a row that are new and not known.
func (w *folding[V]) meet(r row) (err error) {
	for _, word := range r {
		v := partOf(word)
		if v == NoNode || w.states[v] != unmet {
			continue
		}
		if w.Known != nil {
			value, ok, err := w.Known(w.ctx, w.positions.at(v))
			err = cmp.Or(err, w.meter.Step(0))
			switch {
			case errors.Is(err, ErrLoopy):
				w.states[v] = loopy
				continue
			case err != nil:
				return err
			case ok:
				w.values[v], w.states[v] = value, finished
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

// visit finishes the parts in a row.
func (w *folding[V]) visit(start row) (err error) {
	type frame struct {
		v      Node
		place  state // in waiting, from 1
		todo   int   // where its options begin
		cyclic bool
	}
	var path []frame
	var waiting []Node // visited, and in no component yet
	for w.plan(start); err == nil && len(path)+len(w.todo) > 0; {
		top := &frame{}
		if len(path) > 0 {
			top = &path[len(path)-1]
		}
		if len(w.todo) == top.todo {
			path = path[:len(path)-1]
			if w.states[top.v] != top.place {
				continue
			}
			if top.cyclic {
				err = w.evaluateCycle(waiting[top.place-1:])
			} else {
				err = w.evaluate(top.v)
			}
			waiting = waiting[:top.place-1]
			err = cmp.Or(err, w.meter.Step(0))
			continue
		}
		switch v := w.todo[len(w.todo)-1]; {
		case w.states[v] == loopy || w.states[v] > 0 && w.Cycle == nil:
			return ErrLoopy
		case w.states[v] == queued:
			err = w.expand(w.nextBatch())
		case w.states[v] == expanded: // it stays in todo, to pass on its low link
			waiting = append(waiting, v)
			w.states[v] = state(len(waiting))
			path = append(path, frame{v: v, place: w.states[v], todo: len(w.todo)})
			w.plan(w.rows[v])
		case w.states[v] > 0:
			w.states[top.v], top.cyclic = min(w.states[top.v], w.states[v]), true
			fallthrough
		default:
			w.todo = w.todo[:len(w.todo)-1]
		}
	}
	return err
}

// plan puts the unfinished parts in a row on todo. Of many, the least number is
// to come first: then few of the long rows of a heap game are held at once.
func (w *folding[V]) plan(r row) {
	base := len(w.todo)
	for _, word := range slices.Backward(r) {
		if v := partOf(word); v != NoNode && w.states[v] != finished {
			w.todo = append(w.todo, v)
		}
	}
	if len(w.todo)-base >= sortedFromWidth {
		number := func(v Node) int64 { n, _ := w.positions.at(v).Int(); return n }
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
			w.states[v], batch = expanded, append(batch, v)
		}
	}
	return batch
}

// expand sees that each of a batch has its row, and meets what is in them.
func (w *folding[V]) expand(batch []Node) error {
	// An interrupted call may have left some.
	if fresh := slices.DeleteFunc(slices.Clone(batch), func(v Node) bool { return w.rows[v] != nil }); len(fresh) > 0 {
		if err := w.ask(fresh); err != nil {
			return err
		}
	}
	for _, v := range batch {
		w.held += len(w.rows[v])
		if err := w.meet(w.rows[v]); err != nil {
			return err
		}
	}
	return w.meter.Step(len(batch))
}

// ask makes the rows of a batch from the rules.
func (w *folding[V]) ask(batch []Node) error {
	from := make([]Position, len(batch))
	for i, v := range batch {
		from[i] = w.positions.at(v)
	}
	options := 0
	bytes := 0
	words := len(batch)
	for _, player := range Players(w.rules.Impartial()) {
		out := &w.answers[player]
		out.Reset()
		if err := w.rules.Moves(w.ctx, player, from, out); err != nil {
			w.failed = w.failed || w.ctx.Err() == nil
			return err
		}
		if out.Len() != len(batch) {
			return fmt.Errorf("the rules gave %d answers for %d positions", out.Len(), len(batch))
		}
		if err := w.decompose(player); err != nil {
			return err
		}
		options = options + len(out.ends)
		bytes = bytes + len(out.codes)
		words = words + len(out.ends) + w.countParts(player)
	}
	w.work += 64*(16*len(batch)+options) + bytes
	w.batchSize = min(2*w.batchSize, maxFoldBatch, 1+len(batch)*maxFoldOptions/(options+1))
	all, err := job.Grow(w.ctx, row(nil), words)
	for i := 0; err == nil && i < len(batch); i++ {
		r := append(w.appendOptions(all, Left, i), endLeft)
		if !w.rules.Impartial() {
			r = w.appendOptions(r, Right, i)
		}
		w.rows[batch[i]], all = r, r[len(r):]
	}
	return err
}

// parts returns the parts of all of a player's answers.
func (w *folding[V]) parts(player Player) *Options {
	if w.decomposer == nil {
		return &w.answers[player]
	}
	return &w.sums[player].Options
}

// countParts returns how many parts a player's answers have, with repeats.
func (w *folding[V]) countParts(player Player) (n int) {
	if w.decomposer == nil {
		return len(w.answers[player].ends)
	}
	for _, i := range w.sumOf[player] {
		first, end := span(w.sums[player].rows, i)
		n += end - first
	}
	return n
}

// decompose finds the parts of a player's answers, and makes room to number them.
func (w *folding[V]) decompose(player Player) error {
	if sums := &w.sums[player]; w.decomposer != nil {
		from := w.toDecompose(player)
		sums.Reset()
		if err := w.decomposer.Parts(w.ctx, from, sums); err != nil {
			return err
		}
		if sums.Len() != len(from) {
			return fmt.Errorf("the rules gave the parts of %d positions for %d", sums.Len(), len(from))
		}
		if _, areItems := w.decomposer.(tupleItems); !areItems { // an item is never its whole tuple
			if err := sums.check(from); err != nil {
				return err
			}
		}
	}
	count := len(w.parts(Left).ends) + len(w.parts(Right).ends)
	size := len(w.parts(Left).codes) + len(w.parts(Right).codes)
	var errs [3]error
	w.states, errs[0] = job.Grow(w.ctx, w.states, count)
	w.values, errs[1] = job.Grow(w.ctx, w.values, count)
	w.rows, errs[2] = job.Grow(w.ctx, w.rows, count)
	return cmp.Or(errs[0], errs[1], errs[2], w.positions.reserve(w.ctx, count, size))
}

// toDecompose returns a player's options, and sets sumOf. Moves made in either order
// lead to one position, so it lists each once, unless finding parts costs nothing.
func (w *folding[V]) toDecompose(player Player) []Position {
	options := &w.answers[player]
	_, free := w.decomposer.(tupleItems)
	clear(w.distinct)
	if w.distinct == nil && !free && len(options.ends) > 1 {
		w.distinct = map[Position]int{}
	}
	codes := string(options.codes)
	start := 0
	w.from = w.from[:0]
	w.sumOf[player] = w.sumOf[player][:0]
	for _, end := range options.ends {
		p := fromCode(codes[start:end])
		i, met := w.distinct[p]
		if !met {
			i = len(w.from)
			w.from = append(w.from, p)
			if w.distinct != nil {
				w.distinct[p] = i
			}
		}
		w.sumOf[player], start = append(w.sumOf[player], i), end
	}
	return w.from
}

// appendOptions numbers the options in a player's i-th answer, and adds them to r.
func (w *folding[V]) appendOptions(r row, player Player, i int) row {
	parts := w.parts(player)
	negative := w.sums[player].negative
	for option, last := span(w.answers[player].rows, i); option < last; option++ {
		k, end := option, option+1
		if w.decomposer != nil {
			k, end = span(parts.rows, w.sumOf[player][option])
		}
		for ; k < end; k++ {
			code := parts.code(k)
			v := w.positions.intern(code, w.positions.likelyHash(code))
			if k < len(negative) && negative[k] {
				v = ^v
			}
			r = append(r, v)
		}
		r = append(r, endOption)
	}
	n := w.positions.len()
	w.states = w.states[:n]
	w.values = w.values[:n]
	w.rows = w.rows[:n]
	return r
}
