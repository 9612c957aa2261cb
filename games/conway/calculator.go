package conway

import (
	"context"
	"errors"

	"hypergame/games/job"
)

// A Calculator works with values and remembers its sums and comparisons, also
// after an interrupt. The zero value is ready. It is not safe for concurrent
// use, but any number of calculators may share values.
type Calculator struct {
	order     map[pair]bool
	sums      map[pair]*Value
	followers map[uint64]*followers

	stack    []*Value // the options of the forms being made
	draft    draft    // the form being simplified
	seen     []bool   // for mex
	steps    int64    // work done so far, in comparisons
	maxSteps int64    // if not 0, work fails past this
	call
}

// A pair is the IDs of two values.
type pair [2]uint64

// A call is the state of one call of an exported method.
type call struct {
	ctx      context.Context
	meter    *job.Meter // nil until the call has run for a while
	base     int        // of the stack
	nesting  int
	nextPoll int64

	inIncentives bool // whether worthwhileOptions is at work
}

const (
	pollSteps = 1 << 11
	valueCost = 8   // steps that a new value counts for
	valueSize = 512 // bytes, roughly, with its negative and their entries
)

// Size returns the number of results that c remembers. Each takes some tens of
// bytes and may keep a value alive; dropping c frees them.
func (c *Calculator) Size() int { return len(c.order) + len(c.sums) + len(c.followers) }

// ErrOutOfSteps is the error for work beyond what [Calculator.Allow] has allowed.
var ErrOutOfSteps = errors.New("out of steps")

// Allow limits c to about so many more steps, which are comparisons, until the result is called.
func (c *Calculator) Allow(steps int64) (lift func()) {
	outer := c.maxSteps
	c.maxSteps = c.steps + steps
	return func() { c.maxSteps = outer }
}

// A failure carries an error up through the recursions to the exported method,
// so that they can read like their definitions. Caches hold finished results
// only, and stay valid.
type failure struct{ error }

func fail(err error) { panic(failure{err}) }

func check(err error) {
	if err != nil {
		fail(err)
	}
}

func checked[T any](result T, err error) T {
	check(err)
	return result
}

// begin starts an exported method, as in: defer c.end(c.begin(ctx), &err).
func (c *Calculator) begin(ctx context.Context) (outer call) {
	outer = c.call
	c.call = call{ctx: ctx, base: len(c.stack), nextPoll: outer.nextPoll}
	return outer
}

func (c *Calculator) end(outer call, err *error) {
	c.pop(c.base)
	outer.nextPoll = c.nextPoll
	c.call = outer
	switch r := recover().(type) {
	case nil:
	case failure:
		*err = r.error
	default:
		panic(r)
	}
}

func (c *Calculator) pop(base int) {
	clear(c.stack[base:])
	c.stack = c.stack[:base]
}

// tick counts n steps of work, and now and then looks at the context and the
// memory budget.
func (c *Calculator) tick(n int) {
	c.steps += int64(n)
	if c.steps >= c.nextPoll {
		c.poll()
	}
}

func (c *Calculator) poll() {
	if c.maxSteps > 0 && c.steps > c.maxSteps {
		fail(ErrOutOfSteps)
	}
	check(c.startedMeter().Step(int(c.steps - c.nextPoll + pollSteps)))
	check(c.meter.Explain(job.Reserve(c.ctx, pollSteps, valueSize/4)))
	c.nextPoll = c.steps + pollSteps
}

func (c *Calculator) startedMeter() *job.Meter {
	if c.meter == nil {
		c.meter = job.Start(c.ctx, "simplifying", "steps")
	}
	return c.meter
}

func (c *Calculator) reserve(count, size int) { check(job.Reserve(c.ctx, count, size)) }

// descend guards a recursion that may run through the options of atoms or round
// cycles, which MaxDepth does not bound. The caller lowers c.nesting again.
func (c *Calculator) descend() {
	c.tick(1)
	c.nesting++
	if c.nesting > 10*MaxDepth {
		fail(errTooDeep)
	}
}

// recursive returns the function on values that a rule defines in terms of
// itself, such as cooling or heating. It applies the rule once to each value.
func recursive[T any](c *Calculator, rule func(self func(*Value) T, v *Value) T) (self func(*Value) T) {
	results := map[*Value]T{}
	self = func(v *Value) T {
		c.descend()
		result, ok := results[v]
		if !ok {
			result = rule(self, v)
			results[v] = result
		}
		c.nesting--
		return result
	}
	return self
}

// remember stores a result in a map that may be nil, and returns it.
func remember[K comparable, V any](cache *map[K]V, key K, result V) V {
	if *cache == nil {
		*cache = map[K]V{}
	}
	(*cache)[key] = result
	return result
}
