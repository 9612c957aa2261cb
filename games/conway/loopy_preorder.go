package conway

import (
	"cmp"
	"fmt"
	"slices"

	"hypergame/games/conway/internal/dyadic"
	"hypergame/games/graph"
	"hypergame/games/internal/attractor"
	"hypergame/games/internal/bitset"
	"hypergame/games/job"
)

// maxCompared is the most positions that are compared all with all to find the
// sides of a loopy game: those that lead to each other, with the followers of
// the values that they lead to. Many larger games never need that.
const maxCompared = 30_000

var errManyToCompare = fmt.Errorf("the loopy part of the game, with the values it leads to, has more than the limit of %s positions",
	job.Count(maxCompared))

// A preorder is the order among the onsides of a system's unknowns and of all the values that
// they lead to. It is a matrix of bits, so it takes memory quadratic in the nodes.
type preorder struct {
	c *Calculator

	// The nodes are the values, mostly options first, and then the unknowns.
	values []*Value
	index  map[*Value]graph.Node
	known  graph.Node // how many values there are
	moves  []moves

	// Row x has the y with x ≥ y, counted from p.firstColumn(x). It has no bit for a
	// pair of two values, which the calculator compares.
	rows []bitset.Set

	// While a row is pruned:
	accepting *attractor.Attractor
	open      []graph.Node // the turns that take part in it
	asked     bitset.Set   // the y in which Right's turn has been looked at
}

// newPreorder orders the terms of s, and any extra ones.
func (c *Calculator) newPreorder(s system, extra ...term) *preorder {
	p := &preorder{c: c, index: map[*Value]graph.Node{}}
	for _, e := range slices.Concat(system{{extra}}, s) {
		for t := range all(e) {
			p.gather(t.value)
		}
	}
	integers, previous := p.integers(len(s))
	p.values = append(integers, slices.DeleteFunc(p.values, (*Value).isInteger)...)
	p.known = graph.Node(len(p.values))
	if len(p.values)+len(s) > maxCompared {
		fail(errManyToCompare)
	}
	for x, v := range p.values {
		p.index[v] = graph.Node(x)
	}
	for _, v := range p.values {
		node := func(w *Value) graph.Node { return p.index[cmp.Or(previous[v], w)] } // an integer may skip a gap
		p.moves = append(p.moves, mapped(c.bothOptions(v), node))
	}
	for _, e := range s {
		p.moves = append(p.moves, mapped(e, p.node))
	}
	p.fill()
	return p
}

func (p *preorder) node(t term) graph.Node {
	if t.value != nil {
		return p.index[t.value]
	}
	return p.known + graph.Node(t.unknown)
}

// gather lists a value and its followers, but not those of integers.
func (p *preorder) gather(v *Value) {
	p.c.tick(1)
	if _, met := p.index[v]; met || v == nil {
		return
	}
	p.index[v] = graph.NoNode
	if len(p.index) > maxCompared || v.atom != nil && v.atom.star.Cmp(dyadic.Int(maxCompared)) > 0 {
		fail(errManyToCompare)
	}
	if !v.isInteger() {
		for w := range all(p.c.bothOptions(v)) {
			p.gather(w)
		}
	}
	p.values = append(p.values, v)
}

// integers returns the integers that were gathered and enough between them, with the one option
// of each in previous. An unknown can be at most one further from 0 than its options, so n
// unknowns cannot cross a gap of more than n. A longer gap is therefore cut short, and a huge
// integer costs no more than a small one.
func (p *preorder) integers(n int) (list []*Value, previous map[*Value]*Value) {
	met := slices.DeleteFunc(slices.Clone(p.values), func(v *Value) bool { return !v.isInteger() || v == zero })
	slices.SortFunc(met, func(a, b *Value) int { return a.atom.x.Abs().Cmp(b.atom.x.Abs()) })
	list = []*Value{zero}
	previous = map[*Value]*Value{}
	latest := map[int]*Value{-1: zero, 1: zero}
	for _, goal := range met {
		sign := goal.atom.x.Sign()
		for step := 0; latest[sign] != goal; step++ {
			next := goal
			if step <= n {
				next = number(latest[sign].atom.x.Add(dyadic.Int(int64(sign))))
			}
			list = append(list, next)
			if len(list) > maxCompared {
				fail(errManyToCompare)
			}
			previous[next] = latest[sign]
			latest[sign] = next
		}
	}
	return list, previous
}

func (p *preorder) len() graph.Node { return graph.Node(len(p.moves)) }

// firstColumn returns the first node that has a bit in row x.
func (p *preorder) firstColumn(x graph.Node) graph.Node {
	if x < p.known {
		return p.known
	}
	return 0
}

// atLeast reports whether the onside of x is at least that of y.
func (p *preorder) atLeast(x, y graph.Node) bool {
	y -= p.firstColumn(x)
	if y >= 0 {
		return p.rows[x].Has(y)
	}
	return p.c.atLeast(p.values[x], p.values[y+p.known])
}

// anyAtLeast reports whether one of xs is at least y.
func (p *preorder) anyAtLeast(xs []graph.Node, y graph.Node) bool {
	for _, x := range xs {
		if p.atLeast(x, y) {
			return true
		}
	}
	return false
}

// atLeastAny reports whether x is at least one of ys.
func (p *preorder) atLeastAny(x graph.Node, ys []graph.Node) bool {
	for _, y := range ys {
		if p.atLeast(x, y) {
			return true
		}
	}
	return false
}

// fill finds the rows, as a greatest fixed point: all pairs stand until prune removes them.
//
// The onside of x is at least that of y if Left, moving second in x - y, always has a reply, and
// play does not stay in y for ever. That is the Büchi game that hyper.AtLeast solves from one
// start, in which the moves in x are the accepting ones. For all pairs its graph would take
// hundreds of times the room of the rows. So we take the attractor of the accepting moves row by
// row, on the turns of y alone.
func (p *preorder) fill() {
	p.c.reserve(len(p.moves), int(p.len()-p.known)/4)
	p.rows = make([]bitset.Set, p.len())
	for x := range p.len() {
		p.rows[x] = bitset.Full(int(p.len() - p.firstColumn(x)))
		p.c.tick(len(p.rows[x]) / 16)
	}
	p.accepting = attractor.New(checked(p.c.turns(p.moves).Reverse(p.c.ctx)))
	p.asked = bitset.New(len(p.moves))
	for struck := true; struck; {
		struck = false
		for x := range p.len() {
			struck = p.prune(x) || struck
		}
	}
}

// prune removes from row x the y for which x ≥ y fails even if the other rows stand, and reports
// whether there were any.
//
// Left's turn in y is Right's in x - y. Only the turns that a move in x does not settle at once
// take part in the attractor. If Left's turn in y is not attracted, play can stay in y for ever.
func (p *preorder) prune(x graph.Node) (struck bool) {
	row := p.rows[x]
	first := p.firstColumn(x)
	p.open = p.open[:0]
	clear(p.asked)
	for i := range row.All() {
		y := i + first
		idle := 0 // how many of Left's options in y no move in x answers
		p.c.tick(1 + len(p.moves[y][left])/16)
		if !p.answersMovesIn(x, y) {
			row.Remove(i)
			struck = true
			continue
		}
		for _, yl := range p.moves[y][left] {
			if !p.asked.Has(yl) && !p.anyAtLeast(p.moves[x][left], yl) {
				p.await(graph.TurnNode(yl, right), 1)
			}
			p.asked.Add(yl)
			idle += p.accepting.Missing(graph.TurnNode(yl, right))
		}
		p.await(graph.TurnNode(y, left), idle)
	}
	settled := func(z graph.Node) bool { return p.accepting.Missing(graph.TurnNode(z, left)) == 0 && p.atLeast(x, z) }
	for _, turn := range p.open {
		if graph.Player(turn%2) == right && slices.ContainsFunc(p.moves[turn/2][right], settled) {
			p.accepting.Await(turn, 0)
		}
	}
	checked(p.accepting.Grow(p.c.startedMeter()))
	for _, turn := range p.open {
		if graph.Player(turn%2) == left && p.accepting.Missing(turn) > 0 {
			row.Remove(turn/2 - first)
			struck = true
		}
		p.accepting.Drop(turn)
	}
	return struck
}

// await has a turn take part in the attractor, unless it needs no option to be attracted.
func (p *preorder) await(turn graph.Node, n int) {
	if n > 0 {
		p.accepting.Await(turn, n)
		p.open = append(p.open, turn)
	}
}

// answersMovesIn reports whether Left has a reply in x - y to each move in x.
func (p *preorder) answersMovesIn(x, y graph.Node) bool {
	for _, xr := range p.moves[x][right] {
		p.c.tick(len(p.moves[y][right]) / 16)
		if !p.anyAtLeast(p.moves[xr][left], y) && !p.atLeastAny(xr, p.moves[y][right]) {
			return false
		}
	}
	return true
}
