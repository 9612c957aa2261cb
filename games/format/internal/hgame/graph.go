package hgame

import (
	"context"
	"fmt"

	"hypergame/games/format/internal/codec"
	"hypergame/games/format/internal/label"
	"hypergame/games/graph"
	"hypergame/games/nim"
	"hypergame/games/solve"
)

// The body of a graph is its labels, each player's rows of moves, and perhaps an answer for
// each position, as they lie in memory on a little-endian machine.

func writeGraph(ctx context.Context, s *stream, c codec.Contents) error {
	g := c.Graph
	h := header{Positions: uint64(g.Len())}
	h.set(flagPartizan, !g.Impartial())
	h.set(flagNumbered, g.Labels().IsNumbered())
	var answers []int32
	switch {
	case c.Solution != nil:
		h.set(flagSolved, true)
		h.set(flagMisere, c.Solution.Misere())
		answers = c.Solution.Depths()
	case c.NimValues != nil:
		h.set(flagNimValues, true)
		answers = c.NimValues.Marks()
	}
	for _, player := range h.players() {
		h.Moves[player] = uint64(len(g.Relation(player).To))
	}
	if err := packLabels(ctx, g, func(block []byte) { h.LabelBytes += uint64(len(block)) }); err != nil {
		return err
	}
	h.write(s, g.Labels().HasSets())
	if err := packLabels(ctx, g, s.bytes); err != nil {
		return err
	}
	for _, player := range h.players() {
		writeWords(s, g.Relation(player).First)
		writeWords(s, g.Relation(player).To)
	}
	writeWords(s, answers)
	return nil
}

// packLabels hands on the codes of g's labels in blocks.
func packLabels(ctx context.Context, g *graph.Graph, take func(block []byte)) error {
	if g.Labels().IsNumbered() {
		return nil
	}
	var block []byte
	err := codec.EachPosition(ctx, g, func(e codec.Entry) error {
		start := len(block)
		block, _ = g.Position(e.From).AppendBinary(block)
		if code := block[start:]; len(code) > 2*graph.MaxNesting { // never write what cannot be read
			if _, err := graph.UnpackLabels(ctx, code, 1); err != nil {
				return label.ErrNesting
			}
		}
		if len(block) >= blockSize {
			take(block)
			block = block[:0]
		}
		return nil
	})
	take(block)
	return err
}

func readGraph(ctx context.Context, s *stream, h header) (c codec.Contents, err error) {
	codes := make([]byte, h.LabelBytes)
	s.bytes(codes)
	var moves []graph.Relation
	for _, player := range h.players() {
		first := readWords[uint32](s, h.Positions+1)
		moves = append(moves, graph.Relation{First: first, To: readWords[graph.Node](s, h.Moves[player])})
	}
	var answers []int32
	if h.has(flagSolved | flagNimValues) {
		answers = readWords[int32](s, h.Positions)
	}
	if err := s.endBody(); err != nil {
		return c, err
	}
	c.Graph, err = newGraph(ctx, h, codes, moves)
	switch {
	case err != nil:
	case h.has(flagSolved):
		c.Solution, err = solve.Restore(ctx, c.Graph, h.has(flagMisere), answers)
	case h.has(flagNimValues):
		c.NimValues, err = nim.Restore(ctx, c.Graph, answers)
	}
	return c, corrupt(ctx, err)
}

func newGraph(ctx context.Context, h header, codes []byte, moves []graph.Relation) (*graph.Graph, error) {
	if h.has(flagNumbered) {
		return graph.New(ctx, graph.Numbered(int(h.Positions)), moves...)
	}
	labels, err := graph.UnpackLabels(ctx, codes, int(h.Positions))
	if err != nil {
		return nil, err
	}
	if labels.HasInstances() || h.Version == firstVersion && labels.HasSets() {
		return nil, fmt.Errorf("a position is of a kind that version %d does not have", h.Version)
	}
	return graph.New(ctx, labels, moves...)
}
