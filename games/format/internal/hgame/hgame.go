// Package hgame is the binary format: a header and a body, each followed by its
// CRC-32C. The body is a graph, perhaps with its solution or its nim values, or
// either of those for a box. See docs/formats.md.
package hgame

import (
	"context"
	"errors"
	"fmt"
	"io"

	"hypergame/games/format/internal/codec"
	"hypergame/games/job"
)

func init() { codec.Register(codec.Format{Read: read, Write: write, Solutions: true}, "hgame") }

func write(ctx context.Context, w io.Writer, c codec.Contents) error {
	s := &stream{transfer: w.Write, meter: job.Start(ctx, "writing", "bytes")}
	switch {
	case c.BoxSolution != nil:
		writeBox(s, c.BoxSolution.Encode(), c.BoxSolution.Len(), flagSolved)
	case c.BoxValues != nil:
		writeBox(s, c.BoxValues.Encode(), c.BoxValues.Positions().Len(), flagNimValues)
	default:
		if err := writeGraph(ctx, s, c); err != nil {
			return err
		}
	}
	s.seal()
	return s.err
}

func read(ctx context.Context, r io.Reader, size int64, o codec.Options) (c codec.Contents, err error) {
	if o.Columns != nil || o.Action != "" || o.Undirected != nil && *o.Undirected {
		return c, errors.New("a .hgame file holds its moves as they are: leave out columns and undirected")
	}
	s := &stream{transfer: func(b []byte) (int, error) { return io.ReadFull(r, b) }, meter: job.Start(ctx, "reading", "bytes")}
	h, err := readHeader(s, size)
	if err != nil {
		return c, err
	}
	if err := job.Reserve(ctx, int(h.bodySize()), 1); err != nil {
		return c, err
	}
	if h.has(flagBox) {
		return readBox(ctx, s, h)
	}
	return readGraph(ctx, s, h)
}

// corrupt puts an error down to the file, unless it is nil or comes from the context.
func corrupt(ctx context.Context, err error) error {
	if err == nil || ctx.Err() != nil || job.OverBudget(err) {
		return err
	}
	return fmt.Errorf("the file is corrupt: %w", err)
}
