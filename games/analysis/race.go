package analysis

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/rules"
	"hypergame/games/search"
)

// Nothing tells in advance whether a question is quicker by a depth-first search or by its
// rivals, which list positions. So they take turns, and the first to finish answers.

// A contest is a question that can be answered in both ways.
type contest struct {
	// rival reports whether it has found the answer within q's limit, which grows with the round.
	// It returns errExhausted if a higher limit would not help.
	rival func(round int) (done bool, err error)

	// descend begins the search. It is nil if there is to be none, and returns nil if not yet.
	descend func() *descent

	firstRound int
	limit      int  // on the positions of either
	frugal     bool // whether the rivals are to leave most of the memory in any case
	weakRival  bool // whether that is only the breadth-first search, which needs a cycle or a near end to win
}

var errExhausted = errors.New("no theorem settles the question")

const (
	// firstDescent is the round after which the search joins in.
	firstDescent = 256

	// lastHope is the round after which the rivals are no longer expected to get round an
	// error that the search has met in the rules.
	lastHope = 1 << 20
)

// race runs a contest. It returns the search if that has answered.
func (q *query) race(c contest) (winner *descent, err error) {
	defer func(outer graph.Limit) { q.limit = outer }(q.limit)
	var d *descent
	defer func() { d.release(q) }()
	for round := c.firstRound; ; round = min(4*round, graph.MaxNodes) {
		q.limit = graph.Limit{Positions: min(round, c.limit)}
		began := time.Now()
		sparing := d.promising()
		done, err := q.rivalTurn(c, round, d)
		stuck := errors.Is(err, errExhausted) || errors.Is(err, rules.ErrOutOfReach) || job.OverBudget(err)
		if done || err != nil && (!stuck || c.descend == nil || q.ctx.Err() != nil) {
			return nil, err
		}
		if d == nil && c.descend != nil && (round >= firstDescent || stuck) {
			d = c.descend()
		}
		switch {
		case d == nil && stuck:
			return nil, err
		case d == nil:
		case !stuck:
			q.descentTurn(c, d, round, time.Since(began))
		case errors.Is(err, rules.ErrOutOfReach) && (d.err != nil || d.grids == nil):
			return nil, err
		default:
			q.run(d, c.limit, d.promising)
		}
		switch {
		case d != nil && d.done:
			return d, nil
		case d != nil && (q.ctx.Err() != nil || d.mustReport(round, stuck)):
			return nil, cmp.Or(d.err, context.Cause(q.ctx))
		case c.limit < graph.MaxNodes && (round >= c.limit || stuck && d.visited() >= int64(c.limit)):
			return nil, nil
		case stuck && (!sparing || !job.OverBudget(err)): // or else they try again with all the memory
			return nil, err
		}
	}
}

// finished reads the error of a rival that either answers or runs into q's limit.
func finished(q *query, err error) (bool, error) {
	if overLimit(err) && q.limit != unlimited {
		return false, nil
	}
	return err == nil, err
}

// rivalTurn gives the rivals a round. They leave most of the memory to a search that is promising.
func (q *query) rivalTurn(c contest, round int, d *descent) (done bool, err error) {
	if c.descend != nil && round < c.limit && (d == nil || d.err == nil) { // few positions can have huge values
		const stepsEach = 64
		defer q.calculator.Allow(stepsEach * int64(round))()
	}
	if budget := job.Budget(q.ctx); (d.promising() || c.frugal) && budget < math.MaxInt64 {
		defer func(outer context.Context) { q.ctx = outer }(q.ctx)
		inUse := min(job.InUse(), budget)
		q.ctx = job.WithBudget(q.ctx, inUse+(budget-inUse)/4)
	}
	return c.rival(round)
}

// descentTurn gives the search its share of a round, in which the rivals took some time.
// Where the same one must always win, the share is a number of positions instead.
func (q *query) descentTurn(c contest, d *descent, round int, rivals time.Duration) {
	const positionsPerShare = 8
	if q.private != nil {
		q.run(d, c.limit, func() bool { return float64(d.visited()) < c.share(d, 0)*float64(round)*positionsPerShare })
		return
	}
	began := time.Now()
	q.run(d, c.limit, func() bool { return time.Since(began).Seconds() < c.share(d, rivals)*rivals.Seconds() })
}

// share returns how many times its rivals' time the search gets.
func (c contest) share(d *descent, rivals time.Duration) float64 {
	const most = 12
	switch {
	case !d.promising():
		return 1.0 / most
	case c.weakRival:
		return most
	case d.grids != nil: // a value that takes long will most likely take far longer
		return min(3+most*rivals.Seconds(), most)
	}
	return 1
}

// run advances a search for as long as a condition holds, up to a limit of positions.
func (q *query) run(d *descent, limit int, more func() bool) {
	most := int64(limit)
	if limit == graph.MaxNodes {
		most = math.MaxInt64
	}
	for !d.done && d.err == nil && d.visited() < most && more() {
		stride := min(1+d.visited()/16, 32) // short at first, in case a position takes long
		d.advance(q, min(stride, most-d.visited()))
	}
	if d.err == nil && !d.done {
		d.err = context.Cause(q.ctx)
	}
}

// mustReport says whether the search's error ends the question. The rivals may not
// need the position at which the rules failed, so they get some time to show that.
func (d *descent) mustReport(round int, stuck bool) bool {
	if _, ok := errors.AsType[*search.JournalError](d.err); ok || errors.Is(d.err, search.ErrOrder) {
		return true
	}
	gaveUp := errors.Is(d.err, search.ErrDeep) || errors.Is(d.err, errNoLayout) || errors.Is(d.err, errDrawn) || job.OverBudget(d.err)
	return d.err != nil && !gaveUp && (stuck || round >= lastHope)
}
