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

// depthFirst takes turns with the other rows: see [query.race].
var depthFirst = theorem{
	name:    "depth-first search",
	source:  "Knuth and Moore, An Analysis of Alpha-Beta Pruning",
	applies: func(*question) bool { return false },
}

// A descent is the depth-first search for one question, which can be run a little at a time.
//
// The nim value of a part is the n for which the part plus *n is lost. In an impartial sum
// that is found for all parts but one, and then only the outcome of the last beside their
// total is needed (Lemoine and Viennot, Nimbers are inevitable).
type descent struct {
	*layout
	first    graph.Player
	decisive bool // whether a draw is of no use

	unvalued []game.Game // the parts whose nim values are still needed
	trying   int         // as the value of the first of those
	total    int         // of those that are done
	last     game.Game   // whose outcome is wanted beside that; nil if only the total is

	started bool  // whether the searcher is on the step in hand
	earlier int64 // positions visited in other steps
	outcome solve.Outcome
	done    bool
	err     error // why it has given up
}

var errDrawn = errors.New("a draw says nothing of the value")

func star(n int) game.Canonical { return game.Heap(big.NewInt(int64(n))) }

// descend returns the search for the outcome of g. The journal may be nil.
func (q *query) descend(g game.Game, play Play, journal *search.Journal) *descent {
	d := &descent{first: play.First, last: g}
	d.layout, d.err = q.layoutFor(g, play.Misere, false)
	if d.err == nil && journal != nil {
		d.err = d.Keep(q.ctx, journal, d.name)
	}
	if d.err == nil && d.ends && g.Impartial() && !play.Misere {
		var parts []game.Game
		parts, d.err = q.oddParts(g)
		if len(parts) > 1 {
			d.last, d.unvalued = parts[0], parts[1:]
		}
	}
	return d
}

// descendForValue returns the search for the nim value of an impartial game that is no sum.
func (q *query) descendForValue(g game.Game) *descent {
	d := &descent{unvalued: []game.Game{g}}
	d.layout, d.err = q.layoutFor(g, false, true)
	return d
}

// oddParts returns the parts that occur in g an odd number of times, with the one first that has most options.
func (q *query) oddParts(g game.Game) (parts []game.Game, err error) {
	summands, err := q.summands(g)
	most := 0.0
	for _, s := range summands {
		if s.count.Bit(0) == 0 {
			continue
		}
		options, err := breadth(q.ctx, s.game, graph.Left)
		if err != nil {
			return nil, err
		}
		parts = append(parts, s.game)
		if _, isHeap := s.part.(heap); options > most && !isHeap {
			most = options
			parts[0], parts[len(parts)-1] = s.game, parts[0]
		}
	}
	return parts, err
}

func (d *descent) release(q *query) {
	if d != nil && d.layout != nil {
		d.layout.release(q.ctx)
	}
}

// visited returns the number of positions whose options were needed.
func (d *descent) visited() int64 {
	if d.started {
		return d.earlier + d.Visited()
	}
	return d.earlier
}

// promising reports whether d may well be the first to answer.
func (d *descent) promising() bool {
	return d != nil && d.err == nil && (d.ends || !d.started || !d.Struggling())
}

// advance visits at most so many more positions.
func (d *descent) advance(q *query, positions int64) {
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

func (d *descent) startStep(q *query) error {
	if len(d.unvalued) > 0 {
		return d.start(q, d.unvalued[0], d.trying, graph.Left)
	}
	return d.start(q, d.last, d.total, d.first)
}

func (d *descent) endStep(o solve.Outcome) {
	switch {
	case o == solve.Draw && (d.decisive || len(d.unvalued) > 0):
		d.err = errDrawn
	case len(d.unvalued) == 0:
		d.outcome, d.done = o, true
	case o == solve.Win:
		d.trying++
	default:
		d.total ^= d.trying
		d.unvalued, d.trying = d.unvalued[1:], 0
		d.done = len(d.unvalued) == 0 && d.last == nil
	}
}
