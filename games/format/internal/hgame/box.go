package hgame

import (
	"context"
	"errors"

	"hypergame/games/box"
	"hypergame/games/format/internal/codec"
	"hypergame/games/graph"
)

// The body of a box is one label, which gives its sides, and the table of its answers. The
// header has the size of that in place of Left's moves.

// writeBox writes so many answers, of the kind that a flag names.
func writeBox(s *stream, e box.Encoding, positions int, kind uint32) {
	sides := []byte(e.Box.Code())
	h := header{Flags: flagBox | kind, Positions: uint64(positions), LabelBytes: uint64(len(sides))}
	h.set(flagPartizan, e.Partizan)
	h.set(flagMisere, e.Misere)
	for _, piece := range e.Table {
		h.Moves[0] += uint64(len(piece))
	}
	h.write(s, false)
	s.bytes(sides)
	for _, piece := range e.Table {
		s.bytes(piece)
	}
}

func readBox(ctx context.Context, s *stream, h header) (codec.Contents, error) {
	body := make([]byte, h.LabelBytes+h.Moves[0])
	s.bytes(body)
	if err := s.endBody(); err != nil {
		return codec.Contents{}, err
	}
	c, err := decodeBox(ctx, h, body[:h.LabelBytes], body[h.LabelBytes:])
	return c, corrupt(ctx, err)
}

func decodeBox(ctx context.Context, h header, sides, table []byte) (c codec.Contents, err error) {
	labels, err := graph.UnpackLabels(ctx, sides, 1)
	if err != nil {
		return c, err
	}
	e := box.Encoding{Box: labels.At(0), Partizan: h.has(flagPartizan), Misere: h.has(flagMisere), Table: [][]byte{table}}
	var answers interface{ Positions() *graph.Graph }
	if h.has(flagSolved) {
		c.BoxSolution, err = e.Solution(ctx)
		answers = c.BoxSolution
	} else {
		c.BoxValues, err = e.Values(ctx)
		answers = c.BoxValues
	}
	if err == nil && uint64(answers.Positions().Len()) != h.Positions {
		err = errors.New("the box has another number of positions than the header says")
	}
	return c, err
}
