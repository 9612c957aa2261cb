package hgame

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"hypergame/games/graph"
	"hypergame/games/job"
)

const magic = "\x89HGAME\r\n"

// A file has the first version that can hold it, so that older programs read all that they can.
const (
	firstVersion = 1
	lastVersion  = 2 // which adds frozensets, boxes and nim values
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
	flagNimValues
	flagBox
	flagsEnd

	newFlags = flagNimValues | flagBox // that the first version lacks
)

// has reports whether any of some flags is set.
func (h *header) has(flags uint32) bool { return h.Flags&flags != 0 }

func (h *header) set(flag uint32, on bool) {
	if on {
		h.Flags |= flag
	}
}

func (h *header) players() []graph.Player { return graph.Players(!h.has(flagPartizan)) }

// write fills in the magic and the version, and writes h with its checksum.
func (h *header) write(s *stream, hasSets bool) {
	copy(h.Magic[:], magic)
	h.Version = firstVersion
	if hasSets || h.has(newFlags) {
		h.Version = lastVersion
	}
	head, _ := binary.Append(nil, le, h) // h has a fixed size
	s.bytes(head)
	s.seal()
}

// valid reports whether any file has this header. If so, the size of its body cannot overflow.
func (h *header) valid() bool {
	const maxBytes = 1 << 60
	switch {
	case h.Version == 0 || h.Flags >= flagsEnd || h.Version == firstVersion && h.has(newFlags):
		return false
	case h.Positions > graph.MaxNodes || h.LabelBytes > maxBytes:
		return false
	case h.has(flagNimValues) && h.has(flagSolved|flagMisere|flagPartizan):
		return false
	case h.has(flagBox):
		return h.has(flagSolved|flagNimValues) && !h.has(flagNumbered) && h.Moves[0] <= maxBytes && h.Moves[1] == 0
	}
	return max(h.Moves[0], h.Moves[1]) <= graph.MaxMoves
}

// bodySize returns the bytes in the body of a valid header.
func (h *header) bodySize() int64 {
	if h.has(flagBox) {
		return int64(h.LabelBytes + h.Moves[0])
	}
	words := uint64(0)
	for _, player := range h.players() {
		words += h.Positions + 1 + h.Moves[player]
	}
	if h.has(flagSolved | flagNimValues) {
		words += h.Positions
	}
	return int64(h.LabelBytes + 4*words)
}

// readHeader returns a valid header that fits the size of the file.
func readHeader(s *stream, size int64) (h header, err error) {
	head := make([]byte, binary.Size(h))
	s.bytes(head[:min(size, int64(len(head)))])
	_, _ = binary.Decode(head, le, &h) // head has its size
	frame := int64(len(head) + 4 + 4)  // with both checksums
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
	if !s.seal() || !h.valid() {
		return h, errors.New("the file is corrupt: its header is damaged")
	}
	switch want := frame + h.bodySize(); {
	case size < want:
		return h, fmt.Errorf("the file is cut short: it has %s of %s bytes", job.Count(size), job.Count(want))
	case size > want:
		return h, fmt.Errorf("the file is corrupt: it has %s bytes, not %s", job.Count(size), job.Count(want))
	}
	return h, nil
}
