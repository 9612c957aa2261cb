package graph

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"hypergame/games/job"
)

// A LimitError says that more positions can be reached than were allowed.
type LimitError struct{ Limit int }

func (e *LimitError) Error() string {
	return fmt.Sprintf("the game has more than the limit of %s positions", job.Count(e.Limit))
}

// Explore returns all that can be reached from the starts, breadth first. The
// starts must be canonical. More than limit positions are a [*LimitError];
// [MaxNodes] leaves it to the memory budget.
func (e *Explorer) Explore(ctx context.Context, starts []Position, limit int) (*Graph, error) {
	return e.walk(ctx, starts, bounds{expand: MaxNodes, see: limit})
}

// Search is like [Explorer.Explore] but stops after finding the options of n
// positions. Any node from n on is the frontier: it has no moves in the graph,
// whatever it has in the game.
func (e *Explorer) Search(ctx context.Context, starts []Position, n int) (*Graph, error) {
	return e.walk(ctx, starts, bounds{expand: n, see: MaxNodes})
}

// Reachable returns the part of g that can be reached from the starts, breadth
// first, or a [*LimitError].
func (g *Graph) Reachable(ctx context.Context, starts []Node, limit int) (*Graph, error) {
	part, err := copyReachable(ctx, whole{g}, starts, bounds{expand: MaxNodes, see: limit}, new([]Node), new(walkProgress))
	if err != nil {
		return nil, err
	}
	part.canonical = g.canonical
	return part, nil
}

// bounds end a walk: quietly after expanding so many positions, or with an
// error on seeing more than so many.
type bounds struct{ expand, see int }

func (e *Explorer) walk(ctx context.Context, starts []Position, b bounds) (g *Graph, err error) {
	if e.Splits() {
		return nil, errors.New("the options of these rules are sums, not positions: explore a game of them")
	}
	if err := e.enter(starts); err != nil {
		return nil, err
	}
	defer e.leave(ctx, &err)
	if !slices.Equal(starts, e.stopped.starts) {
		e.stopped = walkProgress{}
	}
	if g, err = e.walkFrom(ctx, starts, b); errors.Is(err, errOutgrown) {
		e.explored = explored{}
		g, err = e.walkFrom(ctx, starts, b)
	}
	e.stopped.starts = nil
	if err != nil {
		if ctx.Err() != nil {
			e.stopped.starts = slices.Clone(starts)
		}
		return nil, err
	}
	g.canonical, _ = e.rules.(Canonicalizer)
	return g, nil
}

func (e *Explorer) walkFrom(ctx context.Context, starts []Position, b bounds) (*Graph, error) {
	if err := e.record(ctx); err != nil {
		return nil, err
	}
	if e.areRoots(starts) {
		return e.walkOn(ctx, b)
	}
	known := e.positions.len()
	nodes, err := e.add(ctx, starts)
	switch _, walks := e.rules.(Walker); {
	case err != nil:
		return nil, err
	case e.numberRoots(nodes):
		return e.walkOn(ctx, b)
	case walks:
		return copyReachable(ctx, outgrowing{e, 2*known + maxBatch}, nodes, b, &e.numbers, &e.stopped)
	}
	return copyReachable(ctx, e, nodes, b, &e.numbers, &e.stopped)
}

// areRoots reports whether what was explored is the walk from these starts. It needs no
// index.
func (a *explored) areRoots(starts []Position) bool {
	for v, p := range starts[:min(len(starts), a.roots)] {
		if a.positions.at(Node(v)) != p {
			return false
		}
	}
	return len(starts) == a.roots && a.roots > 0
}

// numberRoots is areRoots for the nodes of starts, which may repeat.
func (a *explored) numberRoots(nodes []Node) bool {
	next := Node(0)
	for _, v := range nodes {
		if v > next {
			return false
		}
		next = max(next, v+1)
	}
	return int(next) == a.roots && a.roots > 0
}

// A walker is much the fastest, but only on the first walk of an explorer. So when a
// later walk outgrows what was known, and that cost little, we begin again.
type outgrowing struct {
	*Explorer
	size int
}

const cheapToRedo = time.Second

var errOutgrown = errors.New("outgrown")

func (o outgrowing) expandFrom(ctx context.Context, queue []Node) error {
	if o.positions.len() > o.size && o.spent < cheapToRedo {
		return errOutgrown
	}
	return o.Explorer.expandFrom(ctx, queue)
}

// walkOn continues the breadth-first walk that is all that was explored.
func (e *Explorer) walkOn(ctx context.Context, b bounds) (*Graph, error) {
	if err := e.expandInOrder(ctx, b); err != nil {
		return nil, err
	}
	if e.positions.len() > b.see {
		return nil, &LimitError{b.see}
	}
	// An earlier walk may have gone further. Leave that out, so that the
	// result does not depend on it.
	expanded := min(e.inOrder, b.expand)
	n := e.roots
	var moves []Relation
	for _, player := range Players(e.Impartial()) {
		r := Relation{First: []uint32{0}}
		rows := e.moves[player]
		if expanded > 0 {
			r = Relation{slices.Clip(rows.First[:expanded+1]), slices.Clip(rows.To[:rows.First[expanded]])}
		}
		if expanded == e.inOrder {
			n = e.positions.len()
		} else if len(r.To) > 0 {
			n = max(n, int(slices.Max(r.To))+1)
		}
		moves = append(moves, r)
	}
	return withFrontier(ctx, e.positions.labels(n), moves)
}

// withFrontier returns the graph in which nodes that lack a row have no moves.
func withFrontier(ctx context.Context, labels *Labels, moves []Relation) (*Graph, error) {
	for i, r := range moves {
		rows := rowWriter{Relation: r}
		if err := rows.reserve(ctx, labels.Len()-r.Len(), 0); err != nil {
			return nil, err
		}
		for rows.Len() < labels.Len() {
			rows.endRow()
		}
		moves[i] = rows.Relation
	}
	return &Graph{labels: labels, moves: moves}, nil
}

// A source is numbered positions that a walk can copy a part of.
type source interface {
	Impartial() bool
	expandFrom(ctx context.Context, queue []Node) error
	options(player Player, v Node) []Node
	position(v Node) Position
	spelling() spelling
}

func (a *explored) position(v Node) Position { return a.positions.at(v) }
func (a *explored) spelling() spelling       { return a.positions.spelling }

// whole is a graph as a source.
type whole struct{ *Graph }

func (whole) expandFrom(context.Context, []Node) error { return nil }
func (g whole) options(player Player, v Node) []Node   { return g.moves[player].From(v) }
func (g whole) position(v Node) Position               { return g.Position(v) }
func (g whole) spelling() spelling                     { return g.labels.spelling() }

// A copier numbers the nodes of a source afresh, in the order they are met.
type copier struct {
	source
	order     []Node
	numbers   []Node // the inverse of order, plus 1
	positions table
}

func (c *copier) number(ctx context.Context, v Node) (n Node, err error) {
	if c.numbers, err = extend(ctx, c.numbers, int(v)+1); err != nil {
		return NoNode, err
	}
	if c.numbers[v] == 0 {
		code := c.position(v).bytes()
		if err := c.positions.grow(ctx, 1, len(code)); err != nil {
			return NoNode, err
		}
		if c.order, err = job.Grow(ctx, c.order, 1); err != nil {
			return NoNode, err
		}
		c.order, c.numbers[v] = append(c.order, v), c.positions.push(code)+1
	}
	return c.numbers[v] - 1, nil
}

func (c *copier) copyRow(ctx context.Context, rows *rowWriter, options []Node) error {
	if err := rows.reserve(ctx, 1, len(options)); err != nil {
		return err
	}
	for _, w := range options {
		n, err := c.number(ctx, w)
		if err != nil {
			return err
		}
		rows.To = append(rows.To, n)
	}
	rows.endRow()
	return nil
}

// copyReachable walks breadth first. It leaves scratch all zero, so that a
// small walk in a large source can reuse it and cost little.
func copyReachable(ctx context.Context, t source, starts []Node, b bounds, scratch *[]Node, mark *walkProgress) (*Graph, error) {
	c := copier{source: t, numbers: *scratch}
	defer func() {
		for _, v := range c.order {
			c.numbers[v] = 0
		}
		*scratch = c.numbers
	}()
	for _, v := range starts {
		if _, err := c.number(ctx, v); err != nil {
			return nil, err
		}
	}
	meter := job.Start(ctx, "exploring", "positions")
	meter.Resume(mark.passed)
	rows := make([]rowWriter, len(Players(t.Impartial())))
	for i := 0; i < min(len(c.order), b.expand) && len(c.order) <= b.see; i++ {
		if err := t.expandFrom(ctx, c.order[i:min(len(c.order), b.expand)]); err != nil {
			return nil, meter.Explain(err)
		}
		for player := range rows {
			if err := c.copyRow(ctx, &rows[player], t.options(Player(player), c.order[i])); err != nil {
				return nil, meter.Explain(err)
			}
		}
		fresh := max(i+1-mark.passed, 0)
		mark.passed += fresh
		if err := meter.Step(fresh); err != nil {
			return nil, err
		}
	}
	if len(c.order) > b.see {
		return nil, &LimitError{b.see}
	}
	moves := make([]Relation, len(rows))
	for player := range rows {
		moves[player] = rows[player].Relation
	}
	c.positions.spelling = t.spelling()
	return withFrontier(ctx, c.positions.labels(len(c.order)), moves)
}
