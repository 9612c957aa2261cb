package box

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/internal/packed"
)

const maxSides = 100 // so that a tuple's count is one byte

// A shape numbers the positions of a box in lexicographic order. It is a [graph.Numbering].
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

// box is the inverse of newShape.
func (s shape) box() graph.Position { return s.position(s.sides) }

func (s shape) Len() int { return s.size * s.players }

// none is the node, past the box, of the dead end None.
func (s shape) none() graph.Node { return graph.Node(s.Len()) }

// player returns who is to move at v. In an impartial game that is Left.
func (s shape) player(v graph.Node) graph.Player { return graph.Player(int(v) & (s.players - 1)) }

// tuple returns the position of v without the player to move.
func (s shape) tuple(v graph.Node) graph.Position {
	return s.position(s.coordinates(make([]int64, len(s.sides)), int(v)/s.players))
}

// position returns the position with some coordinates.
func (s shape) position(x []int64) graph.Position {
	if s.tuples {
		return graph.Ints(x...)
	}
	return graph.Int(x[0])
}

func (s shape) At(v graph.Node) graph.Position {
	if s.players == 2 {
		return graph.TurnPosition(s.tuple(v), s.player(v))
	}
	return s.tuple(v)
}

// node returns the node with some coordinates and a player to move.
func (s shape) node(x []int64, player graph.Player) graph.Node {
	index := int64(0)
	for k, side := range s.sides {
		index = index*side + x[k]
	}
	return graph.Node(index)*graph.Node(s.players) + graph.Node(player)
}

// coordinates returns, in x, those of the i-th position.
func (s shape) coordinates(x []int64, i int) []int64 {
	for k := len(s.sides) - 1; k > 0; k-- {
		side := uint32(s.sides[k])
		x[k] = int64(uint32(i) % side) // division is quicker in 32 bits
		i = int(uint32(i) / side)
	}
	x[0] = int64(i)
	return x
}

func (s shape) Find(_ context.Context, p graph.Position) (graph.Node, error) {
	player := graph.Left
	ok := true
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
		x := int64(code[size]) // a small int is its own code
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
		size += length
	}
	return index, size
}

// outwards yields each node once, in ever larger corners of the box: first those whose
// coordinates are all below 1, then below 2, 4, 8 and so on.
func (s shape) outwards() iter.Seq[graph.Node] {
	return func(yield func(graph.Node) bool) {
		x := make([]int64, len(s.sides))
		for done := int64(0); done < slices.Max(s.sides); done = max(1, 2*done) {
			corner := s.corner(max(1, 2*done))
			for i := range corner.size {
				if slices.Max(corner.coordinates(x, i)) < done {
					continue
				}
				for player := range graph.Player(s.players) {
					if !yield(s.node(x, player)) {
						return
					}
				}
			}
		}
	}
}

// corner returns the part of the box in which every coordinate is below a limit.
func (s shape) corner(limit int64) shape {
	corner := shape{tuples: s.tuples, size: 1, players: s.players}
	for _, side := range s.sides {
		corner.sides = append(corner.sides, min(side, limit))
		corner.size *= int(min(side, limit))
	}
	return corner
}

// reflections yields, for each of some nodes, the one that lies as far beyond a centre on
// the other side, if that is in the box. The player to move stays the same.
func (s shape) reflections(centre graph.Node, nodes []graph.Node) iter.Seq[graph.Node] {
	return func(yield func(graph.Node) bool) {
		c := s.coordinates(make([]int64, len(s.sides)), int(centre)/s.players)
		x := make([]int64, len(s.sides))
		for _, v := range nodes {
			inside := v != s.none()
			for k, n := range s.coordinates(x, int(v)/s.players) {
				x[k] = 2*c[k] - n
				inside = inside && 0 <= x[k] && x[k] < s.sides[k]
			}
			if inside && !yield(s.node(x, s.player(v))) {
				return
			}
		}
	}
}
