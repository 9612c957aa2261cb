// Package box solves a ruleset on all tuples of small integers, such as every pair
// of heaps below 1,000, and stores no move.
//
// A position's number follows from its coordinates, so all that is kept is its
// answer, in as few bits as that takes. The rules are asked about the positions in
// lexicographic order. If every move leads to an earlier position, one such sweep is
// enough. Otherwise sweeps go back and forth until one changes nothing, as in
// Backhouse and Michaelis's iteration, and each asks the rules again.
//
// A move out of the box is an error, unless it is to None and that has no moves.
// Under a symmetry, a position has the options of its representative.
package box

import (
	"context"
	"fmt"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/internal/packed"
)

const maxSides = 100 // so that a tuple's count is one byte

// A Symmetry is a [graph.Canonicalizer] that is quicker for many positions at once.
type Symmetry interface {
	// CanonicalAll replaces each position by its representative.
	CanonicalAll(ctx context.Context, positions []graph.Position) error
}

// A shape numbers the positions of a box. It is a [graph.Numbering].
type shape struct {
	sides   []int64
	tuples  bool // or else plain integers
	size    int  // the product of the sides
	players int  // 2 if a node is a turn, numbered by graph.TurnNode; else 1
}

// newShape reads a box, which is an integer or a tuple of them.
func newShape(box graph.Position, impartial bool) (shape, error) {
	s := shape{size: 1, players: len(graph.Players(impartial))}
	s.sides, s.tuples = box.AppendInts(nil)
	if !s.tuples {
		if side, ok := box.Int(); ok {
			s.sides = []int64{side}
		}
	}
	if len(s.sides) == 0 || len(s.sides) > maxSides || slices.Min(s.sides) < 1 {
		return s, fmt.Errorf("a box is a size, or a tuple of up to %d sizes, each at least 1, and not %.60v", maxSides, box)
	}
	for _, side := range s.sides {
		if side > int64(graph.MaxNodes/s.players/s.size) {
			return s, fmt.Errorf("a box can have at most %s positions, or half as many if the game is partizan", job.Count(graph.MaxNodes))
		}
		s.size *= int(side)
	}
	return s, nil
}

func (s shape) String() string {
	if s.tuples {
		return graph.Ints(s.sides...).String()
	}
	return graph.Int(s.sides[0]).String()
}

func (s shape) Len() int { return s.size * s.players }

// none is the node, past the box, of the dead end None.
func (s shape) none() graph.Node { return graph.Node(s.Len()) }

func (s shape) At(v graph.Node) graph.Position {
	var p graph.Position
	x := s.coordinates(make([]int64, len(s.sides)), int(v)/s.players)
	if s.tuples {
		p = graph.Ints(x...)
	} else {
		p = graph.Int(x[0])
	}
	if s.players == 2 {
		return graph.TurnPosition(p, graph.Player(v%2))
	}
	return p
}

// coordinates returns, in x, those of the i-th position.
func (s shape) coordinates(x []int64, i int) []int64 {
	for k := len(s.sides) - 1; k > 0; k-- {
		side := uint32(s.sides[k])
		x[k], i = int64(uint32(i)%side), int(uint32(i)/side)
	}
	x[0] = int64(i)
	return x
}

func (s shape) Find(_ context.Context, p graph.Position) (graph.Node, error) {
	player, ok := graph.Left, true
	if s.players == 2 {
		p, player, ok = graph.SplitTurn(p)
	}
	code, _ := p.AppendBinary(make([]byte, 0, 32)) // it cannot fail
	i, size := s.read(code)
	if !ok || size == 0 {
		return graph.NoNode, nil
	}
	return graph.Node(i*s.players + int(player)), nil
}

// appendCode appends the packed position with some coordinates.
func (s shape) appendCode(code []byte, x []int64) []byte {
	if s.tuples {
		code = append(code, packed.Tuple, byte(len(x)))
	}
	for _, n := range x {
		code = packed.AppendInt(code, n)
	}
	return code
}

// read returns the index of the packed position that starts code, and its size in
// bytes. That is 0 if it is not in the box.
func (s *shape) read(code []byte) (index, size int) {
	if s.tuples {
		if code[0] == packed.Alias {
			size, _ = packed.Token(code)
		}
		if code[size] != packed.Tuple || int(code[size+1]) != len(s.sides) {
			return 0, 0
		}
		size += 2
	}
	for _, side := range s.sides {
		x := int64(code[size])
		length := 1
		if x >= packed.None {
			x, length = packed.ReadInt(code[size:])
			if length == 0 {
				x, length = packed.ReadIntLike(code[size:])
			}
		}
		if length == 0 || uint64(x) >= uint64(side) {
			return 0, 0
		}
		index = index*int(side) + int(x)
		size = size + length
	}
	return index, size
}
