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
// rivals: the theorems and the breadth-first search, which all list positions. So they take
// turns, and the first to finish answers. Each round's limit is four times the last, so the
// rounds that a rival spends in vain cost a fraction of the one in which it succeeds.

// A contest is a question that both the depth-first search and its rivals can answer.
type contest struct {
	// rival runs the rivals for a round, which is named by its limit on positions. It reports
	// whether they have found the answer, and returns errExhausted if no higher limit would help.
	rival func(round int) (done bool, err error)

	// newDepthFirst begins the search. It is nil if there is to be none, and returns nil if it
	// is too early.
	newDepthFirst func() *depthFirstSearch

	firstRound int
	limit      int  // on the positions of either side
	saveMemory bool // whether the rivals are to leave most of the memory even with no search
	weakRival  bool // whether the only rival is the breadth-first search, which needs a cycle or a near end
}

var errExhausted = errors.New("no theorem settles the question")

const (
	// firstDepthFirstRound is the round after which the search joins in.
	firstDepthFirstRound = 256

	// reportErrorsRound is the round after which the rivals are no longer expected to get round
	// an error that the search has met in the rules.
	reportErrorsRound = 1 << 20
)

// race runs a contest. It returns the search if that has answered, and nil if the rivals have
// or the contest's limit is reached.
func (q *query) race(c contest) (winner *depthFirstSearch, err error) {
	defer func(outer graph.Limit) { q.limit = outer }(q.limit)
	var d *depthFirstSearch // nil until it joins in
	defer func() { d.release(q) }()
	for round := c.firstRound; ; round = min(4*round, graph.MaxNodes) {
		// The rivals' turn. They are stuck if a higher limit would not help.
		q.limit = graph.Limit{Positions: min(round, c.limit)}
		began := time.Now()
		sharedMemory := d.promising()
		done, err := q.rivalTurn(c, round, d)
		outOfReach := errors.Is(err, rules.ErrOutOfReach)
		stuck := errors.Is(err, errExhausted) || outOfReach || job.OverBudget(err)
		searchMayHelp := stuck && c.newDepthFirst != nil && q.ctx.Err() == nil
		if done || err != nil && !searchMayHelp {
			return nil, err
		}

		// The search's turn.
		if d == nil && c.newDepthFirst != nil && (round >= firstDepthFirstRound || stuck) {
			d = c.newDepthFirst()
		}
		switch {
		case d == nil && stuck:
			return nil, err
		case d == nil:
		case !stuck:
			q.depthFirstTurn(c, d, round, time.Since(began))
		case outOfReach && (d.err != nil || d.grids == nil): // such a board needs the search on bits
			return nil, err
		default:
			q.run(d, c.limit, d.promising)
		}

		// Is there to be another round?
		mayTryAllMemory := sharedMemory && job.OverBudget(err)
		switch {
		case d != nil && d.done:
			return d, nil
		case d != nil && (q.ctx.Err() != nil || d.mustReport(round, stuck)):
			return nil, cmp.Or(d.err, context.Cause(q.ctx))
		case c.limit < graph.MaxNodes && (round >= c.limit || stuck && d.visited() >= int64(c.limit)):
			return nil, nil
		case stuck && !mayTryAllMemory:
			return nil, err
		}
	}
}

// rivalResult returns what [contest.rival] must, for work that has ended with err. To run
// into the round's limit is no error.
func rivalResult(q *query, err error) (bool, error) {
	if overLimit(err) && q.limit != unlimited {
		return false, nil
	}
	return err == nil, err
}

// rivalTurn gives the rivals a round. If the search is promising, they get only a quarter of the
// free memory.
func (q *query) rivalTurn(c contest, round int, d *depthFirstSearch) (done bool, err error) {
	searchIsOn := c.newDepthFirst != nil && (d == nil || d.err == nil)
	if searchIsOn && round < c.limit { // few positions can have huge values, so limit the calculator too
		const stepsEach = 64
		lift := q.calculator.Allow(stepsEach * int64(round))
		defer lift()
	}
	budget := job.Budget(q.ctx)
	if (d.promising() || c.saveMemory) && budget < math.MaxInt64 {
		defer func(outer context.Context) { q.ctx = outer }(q.ctx)
		inUse := min(job.InUse(), budget)
		q.ctx = job.WithBudget(q.ctx, inUse+(budget-inUse)/4)
	}
	return c.rival(round)
}

// depthFirstTurn gives the search its share of a round in which the rivals took some time.
// In a query without caches the same side must always win, so the share is a number of
// positions instead.
func (q *query) depthFirstTurn(c contest, d *depthFirstSearch, round int, rivals time.Duration) {
	const positionsPerShare = 8
	if q.privateStores != nil {
		q.run(d, c.limit, func() bool { return float64(d.visited()) < c.share(d, 0)*float64(round)*positionsPerShare })
		return
	}
	began := time.Now()
	q.run(d, c.limit, func() bool { return time.Since(began).Seconds() < c.share(d, rivals)*rivals.Seconds() })
}

// share returns how many times its rivals' time the search gets.
func (c contest) share(d *depthFirstSearch, rivals time.Duration) float64 {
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
func (q *query) run(d *depthFirstSearch, limit int, more func() bool) {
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
func (d *depthFirstSearch) mustReport(round int, stuck bool) bool {
	_, journalFailed := errors.AsType[*search.JournalError](d.err)
	switch {
	case d.err == nil:
		return false
	case journalFailed, errors.Is(d.err, search.ErrOrder):
		return true
	case errors.Is(d.err, search.ErrDeep), errors.Is(d.err, errNoEncoding), errors.Is(d.err, errDrawn), job.OverBudget(d.err):
		return false // the search has only given up
	}
	return stuck || round >= reportErrorsRound
}
