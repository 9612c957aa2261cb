package gorules

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"slices"

	"hypergame/games/graph"
	"hypergame/kernel/internal/gorules/child"
)

// A codec converts between positions and the bytes of a cell's Position type, which is an integer
// or an array of integers. Only a uint64 beyond the range of int64 costs an allocation.
type codec struct {
	width     int // of an integer, in bytes
	count     int // of integers
	tuple     bool
	low, high int64 // the range of an integer, as far as int64 goes
	wide      bool  // it is a uint64, which goes further
}

func newCodec(s child.Shape) codec {
	c := codec{width: int(s.Width), count: max(int(s.Length), 1), tuple: s.Length > 0}
	spareBits := 64 - 8*c.width
	switch {
	case s.Signed:
		c.low = math.MinInt64 >> spareBits
		c.high = math.MaxInt64 >> spareBits
	case spareBits == 0:
		c.high = math.MaxInt64
		c.wide = true
	default:
		c.high = math.MaxInt64 >> (spareBits - 1)
	}
	return c
}

func (c codec) size() int { return c.count * c.width }

// String says which positions fit.
func (c codec) String() string {
	high := uint64(c.high)
	if c.wide {
		high = math.MaxUint64
	}
	switch {
	case !c.tuple:
		return fmt.Sprintf("an int from %d to %d", c.low, high)
	case c.count == 1:
		return fmt.Sprintf("a tuple (n,) of one int from %d to %d", c.low, high)
	}
	return fmt.Sprintf("a tuple of %d ints from %d to %d", c.count, c.low, high)
}

// encode appends positions to b until it meets one that does not fit the type, and returns how many
// it has appended.
func (c codec) encode(b []byte, positions []graph.Position) ([]byte, int) {
	items := make([]int64, c.count)
	for i, p := range positions {
		if !c.readSmall(p, items) && !c.readLarge(p, items) {
			return b, i
		}
		for _, n := range items {
			switch c.width {
			case 1:
				b = append(b, byte(n))
			case 2:
				b = binary.NativeEndian.AppendUint16(b, uint16(n))
			case 4:
				b = binary.NativeEndian.AppendUint32(b, uint32(n))
			default:
				b = binary.NativeEndian.AppendUint64(b, uint64(n))
			}
		}
	}
	return b, len(positions)
}

// readSmall fills items with the integers of p, and reports whether p fits the type and they are
// all int64s.
func (c codec) readSmall(p graph.Position, items []int64) (ok bool) {
	if c.tuple {
		items, ok = p.AppendInts(items[:0])
	} else {
		items[0], ok = p.Int()
	}
	return ok && len(items) == c.count && c.low <= slices.Min(items) && slices.Max(items) <= c.high
}

// readLarge is like [codec.readSmall] for a type of uint64s. It stores their bits in items.
func (c codec) readLarge(p graph.Position, items []int64) bool {
	parts := []graph.Position{p}
	if c.tuple {
		parts, _ = p.Items()
	}
	if !c.wide || len(parts) != c.count {
		return false
	}
	for i, part := range parts {
		n, ok := part.BigInt()
		if !ok || !n.IsUint64() {
			return false
		}
		items[i] = int64(n.Uint64())
	}
	return true
}

// decode adds the options in one part of an answer to out.
func (c codec) decode(b []byte, out *graph.Options) error {
	items := make([]int64, c.count)
	size := c.size()
	mask := int64(-1) // undoes the sign extension of readInt for an unsigned type
	if c.low == 0 && !c.wide {
		mask = c.high
	}
	for at := 0; at < len(b); {
		tag := b[at]
		at++
		if tag == child.End {
			out.Next()
			continue
		}
		if tag != child.Option || at+size > len(b) {
			return errGarbled
		}
		for i := range items {
			items[i] = readInt(b[at:], c.width) & mask
			at += c.width
		}
		switch {
		case c.wide && slices.Min(items) < 0:
			out.Add(c.bigPosition(items))
		case c.tuple:
			out.AddInts(items...)
		default:
			out.AddInt(items[0])
		}
	}
	return nil
}

// readInt reads a signed integer of width bytes.
func readInt(b []byte, width int) int64 {
	switch width {
	case 1:
		return int64(int8(b[0]))
	case 2:
		return int64(int16(binary.NativeEndian.Uint16(b)))
	case 4:
		return int64(int32(binary.NativeEndian.Uint32(b)))
	}
	return int64(binary.NativeEndian.Uint64(b))
}

// bigPosition is the inverse of [codec.readLarge].
func (c codec) bigPosition(items []int64) graph.Position {
	parts := make([]graph.Position, 0, 8)
	for _, n := range items {
		parts = append(parts, graph.BigInt(new(big.Int).SetUint64(uint64(n))))
	}
	if c.tuple {
		return graph.Tuple(parts...)
	}
	return parts[0]
}
