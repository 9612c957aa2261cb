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
	in        *bufio.Reader
	limit     uint64
	remaining uint64 // the bytes that may pass before the next header must be checked
	message   uint64 // cost of the current message's earlier frames
}

func newSizeGuard(in *bufio.Reader) sizeGuard {
	return sizeGuard{in: in, limit: maxHandshake, remaining: greetingSize}
}

func (g *sizeGuard) Read(b []byte) (int, error) {
	if g.remaining == 0 {
		if err := g.checkFrame(); err != nil {
			return 0, err
		}
	}
	n, err := g.in.Read(b[:min(uint64(len(b)), g.remaining)])
	g.remaining -= uint64(n)
	return n, err
}

// checkFrame looks at the next header, and lets its frame pass if the message stays within the
// limit.
func (g *sizeGuard) checkFrame() error {
	header, err := g.in.Peek(2)
	if err != nil {
		return err
	}
	size := uint64(header[1])
	if header[0]&flagLong != 0 {
		header, err = g.in.Peek(9)
		if err != nil {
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
	g.remaining = uint64(len(header)) + size
	return nil
}
