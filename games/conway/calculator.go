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
	order     map[pair]bool // whether the first is at least the second
	sums      map[pair]*Value
	followers map[uint64]*followers // by the value's ID

	stack    []*Value // the options of the forms being made, so that those need no allocation
	draft    draft    // the form being simplified
	seen     []bool   // scratch for mex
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
	base     int        // the height of the stack when it began
	nesting  int        // the depth of its recursion: see descend
	nextPoll int64      // the value of steps at which to poll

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

// Allow limits c to about so many more steps, which are comparisons. The limit holds until lift
// is called.
func (c *Calculator) Allow(steps int64) (lift func()) {
	outer := c.maxSteps
	c.maxSteps = c.steps + steps
	return func() { c.maxSteps = outer }
}

// A failure is the value of a panic that carries an error up through the recursions to the
// exported method, so that they can read like their definitions. The caches hold finished
// results only, and so stay valid.
type failure struct{ error }

// fail abandons the current exported method, which returns err.
func fail(err error) { panic(failure{err}) }

// check fails if err is not nil.
func check(err error) {
	if err != nil {
		fail(err)
	}
}

// checked returns the result of a call that may have failed.
func checked[T any](result T, err error) T {
	check(err)
	return result
}

// begin starts an exported method, and returns the state of any call that is under way already.
// Every such method begins with:
//
//	defer c.end(c.begin(ctx), &err)
func (c *Calculator) begin(ctx context.Context) (outer call) {
	outer = c.call
	c.call = call{ctx: ctx, base: len(c.stack), nextPoll: outer.nextPoll}
	return outer
}

// end restores the outer call, and turns a failure into the method's error. It must be deferred.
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

// pop takes the stack back to a height.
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

// poll fails if the steps, the context or the memory budget have run out.
func (c *Calculator) poll() {
	if c.maxSteps > 0 && c.steps > c.maxSteps {
		fail(ErrOutOfSteps)
	}
	check(c.startedMeter().Step(int(c.steps - c.nextPoll + pollSteps)))
	check(c.meter.Explain(job.Reserve(c.ctx, pollSteps, valueSize/4)))
	c.nextPoll = c.steps + pollSteps
}

// startedMeter returns the call's meter, which it starts if need be.
func (c *Calculator) startedMeter() *job.Meter {
	if c.meter == nil {
		c.meter = job.Start(c.ctx, "simplifying", "steps")
	}
	return c.meter
}

func (c *Calculator) reserve(count, size int) { check(job.Reserve(c.ctx, count, size)) }

// descend counts a level of a recursion that may run through the options of atoms or round
// cycles, which MaxDepth does not bound. The caller lowers c.nesting again.
func (c *Calculator) descend() {
	c.tick(1)
	c.nesting++
	if c.nesting > 10*MaxDepth {
		fail(errTooDeep)
	}
}

// recursive returns the memoised function on values that a rule defines in terms of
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
