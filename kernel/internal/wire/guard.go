package wire

import (
	"bufio"
	"encoding/binary"
	"fmt"
)

// What a peer may send, in bytes.
const (
	maxHandshake = 64 << 10
	maxMessage   = 64 << 20
	frameCost    = 64 // charged for each frame, since empty ones take memory too
)

var errTooLarge = fmt.Errorf("it sent a message of more than %d MiB", maxMessage>>20)

// The layout of a ZMTP 3 stream: a greeting, then frames, each with a byte of
// flags and a length of one byte or eight.
const (
	greetingSize = 64
	flagMore     = 1
	flagLong     = 2
)

// A sizeGuard passes a ZMTP stream through, but fails at the header of a frame
// that takes a message past the limit. zmq4 allocates whatever a header says.
type sizeGuard struct {
	in      *bufio.Reader
	limit   uint64
	cleared uint64 // bytes before the next header
	message uint64 // cost of the current message's earlier frames
}

func newSizeGuard(in *bufio.Reader) sizeGuard {
	return sizeGuard{in: in, limit: maxHandshake, cleared: greetingSize}
}

func (g *sizeGuard) Read(b []byte) (int, error) {
	if g.cleared == 0 {
		if err := g.clearFrame(); err != nil {
			return 0, err
		}
	}
	n, err := g.in.Read(b[:min(uint64(len(b)), g.cleared)])
	g.cleared -= uint64(n)
	return n, err
}

func (g *sizeGuard) clearFrame() error {
	header, err := g.in.Peek(2)
	if err != nil {
		return err
	}
	size := uint64(header[1])
	if header[0]&flagLong != 0 {
		if header, err = g.in.Peek(9); err != nil {
			return err
		}
		size = binary.BigEndian.Uint64(header[1:])
	}
	if size > g.limit || g.message+frameCost+size > g.limit {
		return errTooLarge
	}
	g.message += frameCost + size
	if header[0]&flagMore == 0 {
		g.message = 0
	}
	g.cleared = uint64(len(header)) + size
	return nil
}
