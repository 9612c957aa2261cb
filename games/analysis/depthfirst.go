package analysis

import (
	"errors"
	"math"
	"math/big"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/search"
	"hypergame/games/solve"
)

// depthFirst is in the table only for its name. It never applies as a row, but takes turns with
// the others: see [query.race].
var depthFirst = theorem{
	name:    "depth-first search",
	source:  "Knuth and Moore, An Analysis of Alpha-Beta Pruning",
	applies: func(*question) bool { return false },
}

// A depthFirstSearch drives package search for one question, a few positions at a time.
//
// An impartial sum takes several steps (Lemoine and Viennot, Nimbers are inevitable). The nim
// value of a part is the n for which the part plus *n is lost, so it is found by one search for
// each of n = 0, 1, …. That is done for all parts but the largest. One last search then gives
// the outcome of that part beside their total. Any other game takes only the last step.
type depthFirstSearch struct {
	*encoding
	first    graph.Player
	decisive bool // whether a draw is of no use, and so an error

	unvalued []game.Game // the parts whose nim values are still needed
	trying   int         // the n that is being tried for the first of those
	total    int         // the nim sum of the parts that have their values
	last     game.Game   // whose outcome is wanted beside that; nil if only the total is

	started bool  // whether the searcher has begun the current step
	earlier int64 // positions visited in earlier steps
	outcome solve.Outcome
	done    bool
	err     error // why it has given up
}

var errDrawn = errors.New("a draw says nothing of the value")

func star(n int) game.Canonical { return game.Heap(big.NewInt(int64(n))) }

// newDepthFirst returns the search for the outcome of g. The journal may be nil.
func (q *query) newDepthFirst(g game.Game, play Play, journal *search.Journal) *depthFirstSearch {
	d := &depthFirstSearch{first: play.First, last: g}
	d.encoding, d.err = q.encodingFor(g, play.Misere, false)
	if d.err == nil && journal != nil {
		d.err = d.UseJournal(q.ctx, journal, d.name)
	}
	if d.err == nil && d.ends && g.Impartial() && !play.Misere {
		var parts []game.Game
		parts, d.err = q.oddParts(g)
		if len(parts) > 1 {
			d.last = parts[0]
			d.unvalued = parts[1:]
		}
	}
	return d
}

// newDepthFirstForValue returns the search for the nim value of an impartial game that is no sum.
func (q *query) newDepthFirstForValue(g game.Game) *depthFirstSearch {
	d := &depthFirstSearch{unvalued: []game.Game{g}}
	d.encoding, d.err = q.encodingFor(g, false, true)
	return d
}

// oddParts returns the parts that occur in g an odd number of times, as the others cancel. The
// one with most options comes first, unless it is a heap, whose value is known at once.
func (q *query) oddParts(g game.Game) (parts []game.Game, err error) {
	summands, err := q.summands(g)
	most := 0.0
	for _, s := range summands {
		if s.count.Bit(0) == 0 {
			continue
		}
		options, err := estimateOptions(q.ctx, s.game, graph.Left)
		if err != nil {
			return nil, err
		}
		parts = append(parts, s.game)
		_, isHeap := s.part.(heap)
		if options > most && !isHeap {
			most = options
			parts[0], parts[len(parts)-1] = s.game, parts[0]
		}
	}
	return parts, err
}

// release gives up the search, and keeps its table for the next question. d may be nil.
func (d *depthFirstSearch) release(q *query) {
	if d != nil && d.encoding != nil {
		d.encoding.release(q.ctx)
	}
}

// visited returns the number of positions whose options were needed.
func (d *depthFirstSearch) visited() int64 {
	if d.started {
		return d.earlier + d.Visited()
	}
	return d.earlier
}

// promising reports whether d may well be the first to answer. d may be nil.
func (d *depthFirstSearch) promising() bool {
	return d != nil && d.err == nil && (d.ends || !d.started || !d.Struggling())
}

// advance visits at most so many more positions.
func (d *depthFirstSearch) advance(q *query, positions int64) {
	limit := d.visited() + min(positions, math.MaxInt32)
	for !d.done && d.err == nil && d.visited() < limit {
		if !d.started {
			d.err = d.startStep(q)
			d.started = true
			continue
		}
		var o solve.Outcome
		o, d.err = d.Outcome(q.ctx, limit-d.visited())
		if o != solve.Unknown {
			d.earlier = d.visited()
			d.started = false
			d.endStep(o)
		}
	}
}

// startStep starts the searcher on the next unvalued part plus the nimber to try, or else on
// the last part plus the total.
func (d *depthFirstSearch) startStep(q *query) error {
	if len(d.unvalued) > 0 {
		return d.start(q, d.unvalued[0], d.trying, graph.Left)
	}
	return d.start(q, d.last, d.total, d.first)
}

// endStep takes the outcome of the current step.
func (d *depthFirstSearch) endStep(o solve.Outcome) {
	switch {
	case o == solve.Draw && (d.decisive || len(d.unvalued) > 0):
		d.err = errDrawn
	case len(d.unvalued) == 0:
		d.outcome = o
		d.done = true
	case o == solve.Win: // so the part's value is another
		d.trying++
	default:
		d.total ^= d.trying
		d.unvalued = d.unvalued[1:]
		d.trying = 0
		d.done = len(d.unvalued) == 0 && d.last == nil
	}
}
