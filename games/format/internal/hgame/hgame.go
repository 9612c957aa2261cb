// Package hgame is the binary format: a header and a body, each followed by its
// CRC-32C. The body is the labels, each player's rows of moves, and the depths
// of a solution, as they lie in memory on a little-endian machine. See
// docs/formats.md.
package hgame

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strings"

	"hypergame/games/format/internal/codec"
	"hypergame/games/format/internal/label"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/solve"
)

func init() { codec.Register(codec.Format{Read: read, Write: write, Solutions: true}, "hgame") }

const (
	magic     = "\x89HGAME\r\n"
	blockSize = 1 << 20 // bytes between looks at the context
)

// A file has the first version that can hold it, so that older programs read all that they can.
const (
	firstVersion = 1
	setsVersion  = 2 // a position may hold a frozenset
	lastVersion  = setsVersion
)

type header struct {
	Magic      [len(magic)]byte
	Version    uint32
	Flags      uint32
	Positions  uint64
	LabelBytes uint64
	Moves      [2]uint64 // by player
}

const (
	flagPartizan = 1 << iota
	flagNumbered // the labels are 0..n-1, and left out
	flagSolved
	flagMisere
	flagsEnd
)

var (
	le         = binary.LittleEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

func (h *header) has(flag uint32) bool { return h.Flags&flag != 0 }

func (h *header) players() []graph.Player { return graph.Players(!h.has(flagPartizan)) }

// bodySize returns the bytes in the body, or false if no graph has this header.
func (h *header) bodySize() (size uint64, ok bool) {
	if h.Flags >= flagsEnd || h.Positions > graph.MaxNodes || h.LabelBytes > 1<<60 || max(h.Moves[0], h.Moves[1]) > graph.MaxMoves {
		return 0, false
	}
	words := uint64(0)
	for _, player := range h.players() {
		words += h.Positions + 1 + h.Moves[player]
	}
	if h.has(flagSolved) {
		words += h.Positions
	}
	return h.LabelBytes + 4*words, true
}

// A stream moves blocks between memory and a file, and sums them. After an
// error it does nothing.
type stream struct {
	transfer func([]byte) (int, error)
	meter    *job.Meter
	sum      uint32
	block    []byte
	err      error
}

func (s *stream) bytes(data []byte) {
	for block := range slices.Chunk(data, blockSize) {
		if s.err != nil {
			return
		}
		if _, s.err = s.transfer(block); s.err == nil {
			s.sum = crc32.Update(s.sum, castagnoli, block)
			s.err = s.meter.Add(len(block))
		}
	}
}

// seal writes or reads the checksum of all since the last, and reports whether
// it is right.
func (s *stream) seal() bool {
	sum := s.sum
	stored := le.AppendUint32(nil, sum)
	s.bytes(stored)
	s.sum = 0
	return le.Uint32(stored) == sum
}

func (s *stream) scratch(size int) []byte {
	s.block = slices.Grow(s.block[:0], size)[:size]
	return s.block
}

func writeWords[T int32 | uint32](s *stream, all []T) {
	for words := range slices.Chunk(all, blockSize/4) {
		block := s.scratch(4 * len(words))
		for i, word := range words {
			le.PutUint32(block[4*i:], uint32(word))
		}
		s.bytes(block)
		if s.err != nil {
			return
		}
	}
}

func readWords[T int32 | uint32](s *stream, count uint64) []T {
	all := make([]T, count)
	for words := range slices.Chunk(all, blockSize/4) {
		block := s.scratch(4 * len(words))
		s.bytes(block)
		if s.err != nil {
			break
		}
		for i := range words {
			words[i] = T(le.Uint32(block[4*i:]))
		}
	}
	return all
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

func write(ctx context.Context, w io.Writer, c codec.Contents) error {
	g, solution := c.Graph, c.Solution
	h := header{Magic: [8]byte([]byte(magic)), Version: firstVersion, Positions: uint64(g.Len())}
	if g.Labels().HasSets() {
		h.Version = setsVersion
	}
	for flag, set := range map[uint32]bool{
		flagPartizan: !g.Impartial(), flagNumbered: g.Labels().IsNumbered(),
		flagSolved: solution != nil, flagMisere: solution != nil && solution.Misere(),
	} {
		if set {
			h.Flags |= flag
		}
	}
	for _, player := range h.players() {
		h.Moves[player] = uint64(len(g.Relation(player).To))
	}
	if err := packLabels(ctx, g, func(block []byte) { h.LabelBytes += uint64(len(block)) }); err != nil {
		return err
	}
	s := &stream{transfer: w.Write, meter: job.Start(ctx, "writing", "bytes")}
	head, _ := binary.Append(nil, le, h) // h has a fixed size
	s.bytes(head)
	s.seal()
	if err := packLabels(ctx, g, s.bytes); err != nil {
		return err
	}
	for _, player := range h.players() {
		writeWords(s, g.Relation(player).First)
		writeWords(s, g.Relation(player).To)
	}
	if solution != nil {
		writeWords(s, solution.Depths())
	}
	s.seal()
	return s.err
}

// readHeader returns a header that fits the size of the file and the budget.
func readHeader(ctx context.Context, s *stream, size int64) (h header, err error) {
	head := make([]byte, binary.Size(h))
	s.bytes(head[:min(size, int64(len(head)))])
	_, _ = binary.Decode(head, le, &h) // head has its size
	frame := int64(len(head) + 4 + 4)
	switch {
	case s.err != nil:
		return h, s.err
	case !strings.HasPrefix(magic, string(h.Magic[:min(size, int64(len(h.Magic)))])):
		return h, errors.New("this is not a .hgame file")
	case h.Version > lastVersion:
		return h, fmt.Errorf("the file is of .hgame version %d, and this hypergame reads only up to %d: install a newer one", h.Version, lastVersion)
	case size < frame:
		return h, fmt.Errorf("the file is cut short: it has only %d bytes", size)
	}
	body, ok := h.bodySize()
	switch want := frame + int64(body); {
	case !s.seal() || !ok || h.Version == 0:
		return h, errors.New("the file is corrupt: its header is damaged")
	case size < want:
		return h, fmt.Errorf("the file is cut short: it has %s of %s bytes", job.Count(size), job.Count(want))
	case size > want:
		return h, fmt.Errorf("the file is corrupt: it has %s bytes, not %s", job.Count(size), job.Count(want))
	}
	return h, job.Reserve(ctx, int(body), 1)
}

func read(ctx context.Context, r io.Reader, size int64, o codec.Options) (c codec.Contents, err error) {
	if o.Columns != nil || o.Action != "" || o.Undirected != nil && *o.Undirected {
		return c, errors.New("a .hgame file holds its moves as they are: leave out columns and undirected")
	}
	s := &stream{transfer: func(b []byte) (int, error) { return io.ReadFull(r, b) }, meter: job.Start(ctx, "reading", "bytes")}
	h, err := readHeader(ctx, s, size)
	if err != nil {
		return c, err
	}
	codes := make([]byte, h.LabelBytes)
	s.bytes(codes)
	var moves []graph.Relation
	for _, player := range h.players() {
		first := readWords[uint32](s, h.Positions+1)
		moves = append(moves, graph.Relation{First: first, To: readWords[graph.Node](s, h.Moves[player])})
	}
	var depths []int32
	if h.has(flagSolved) {
		depths = readWords[int32](s, h.Positions)
	}
	intact := s.seal()
	if s.err != nil {
		return c, s.err
	} else if !intact {
		return c, errors.New("the file is corrupt: its checksum is wrong")
	}
	labels := graph.Numbered(int(h.Positions))
	if !h.has(flagNumbered) {
		labels, err = graph.UnpackLabels(ctx, codes, int(h.Positions))
	}
	if err == nil && (labels.HasInstances() || h.Version < setsVersion && labels.HasSets()) {
		err = fmt.Errorf("a position is of a kind that version %d does not have", h.Version)
	}
	if err == nil {
		c.Graph, err = graph.New(ctx, labels, moves...)
	}
	if err == nil && h.has(flagSolved) {
		c.Solution, err = solve.Restore(ctx, c.Graph, h.has(flagMisere), depths)
	}
	if err != nil && ctx.Err() == nil && !job.OverBudget(err) {
		err = fmt.Errorf("the file is corrupt: %w", err)
	}
	return c, err
}
