package graph

import (
	"context"

	"hypergame/games/job"
)

// A Builder makes a graph from moves given in any order. Positions are
// numbered in order of first mention. The zero value is ready.
type Builder struct {
	// Exact keeps the spellings of a position apart. See [Exacter].
	Exact bool

	positions table
	moves     [2][]move
}

type move struct{ from, to Node }

// Add returns the node of p, which is new if p has not been mentioned before.
func (b *Builder) Add(ctx context.Context, p Position) (Node, error) {
	b.positions.exact = b.Exact
	return b.positions.add(ctx, p)
}

// Move adds a move for a player. An impartial graph's moves are given as Left's.
func (b *Builder) Move(ctx context.Context, player Player, from, to Position) error {
	v, err := b.Add(ctx, from)
	if err != nil {
		return err
	}
	w, err := b.Add(ctx, to)
	if err != nil {
		return err
	}
	if b.moves[player], err = job.Grow(ctx, b.moves[player], 1); err != nil {
		return err
	}
	b.moves[player] = append(b.moves[player], move{v, w})
	return nil
}

// Graph returns the graph so far.
func (b *Builder) Graph(ctx context.Context, impartial bool) (*Graph, error) {
	g := &Graph{labels: b.positions.labels(b.positions.len())}
	for _, player := range Players(impartial) {
		r, err := sortMoves(ctx, g.Len(), b.moves[player])
		if err != nil {
			return nil, err
		}
		g.moves = append(g.moves, r)
	}
	return g, nil
}

// FromRows returns the impartial graph with some rows of options, in which an option may
// be repeated. It checks the rows, drops the repeats in place, and keeps them.
func FromRows(ctx context.Context, labels *Labels, r Relation) (*Graph, error) {
	if err := r.checkRange(labels.Len()); err != nil {
		return nil, err
	}
	meter := job.Start(ctx, "checking", "moves")
	rows := rowWriter{Relation: Relation{r.First[:1], r.To[:0]}}
	start := uint32(0)
	for _, end := range r.First[1:] {
		rows.To = append(rows.To, rows.distinct(r.To[start:end])...)
		rows.endRow()
		if err := meter.Work(int(end-start), 1); err != nil {
			return nil, err
		}
		start = end
	}
	return &Graph{labels: labels, moves: []Relation{rows.Relation}}, nil
}

// sortMoves returns some moves among n nodes as a relation, without repeats. It is a stable
// counting sort by origin, in linear time.
func sortMoves(ctx context.Context, n int, moves []move) (Relation, error) {
	var rows rowWriter
	if err := rows.reserve(ctx, n, len(moves)); err != nil {
		return Relation{}, err
	}
	if err := job.Reserve(ctx, n, 4); err != nil {
		return Relation{}, err
	}
	meter := job.Start(ctx, "sorting", "moves")
	ends := make([]uint32, n+1) // in turn the sizes, the starts and the ends of the rows
	sorted := rows.To[:len(moves)]
	for _, m := range moves {
		ends[m.from+1]++
	}
	for v := range n {
		ends[v+1] += ends[v]
	}
	for _, m := range moves {
		sorted[ends[m.from]] = m.to
		ends[m.from]++
		if err := meter.Add(1); err != nil {
			return Relation{}, err
		}
	}
	start := uint32(0)
	for _, end := range ends[:n] {
		rows.To = append(rows.To, sorted[start:end]...) // in place: rows only shrink
		rows.endDistinctRow()
		if err := meter.Add(int(end - start)); err != nil {
			return Relation{}, err
		}
		start = end
	}
	return rows.Relation, nil
}
