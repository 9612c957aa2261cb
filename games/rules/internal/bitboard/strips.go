package bitboard

import (
	"context"
	"math/bits"

	"hypergame/games/graph"
	"hypergame/games/search"
)

// This file bounds a position of Domineering by cutting it into strips.
//
// A cut between two rows takes moves from Left alone. So the board is at least the sum of
// its strips, if it is cut into strips of one or two rows, and their values are cheap. The
// best cuts are found by dynamic programming, with two look-ups for each row. For Right the
// board is transposed. The idea is from Lachmann, Moore and Rapaport, Who Wins Domineering
// on Rectangular Boards?

var _ search.Bounder = (*Rules)(nil)

// strips knows Left's floors of boards with two rows.
type strips struct {
	values *search.Values
	floors []search.Floor
	narrow [1 << 16]uint16      // for two rows of 8, an index of floors plus 1, or 0
	wide   map[[2]uint64]uint16 // likewise
	index  map[search.Floor]uint16
}

// maxStrip is the length of the longest strip whose value is worked out.
const maxStrip = 12

// Floors implements [search.Bounder].
func (r *Rules) Floors(ctx context.Context, part []byte) (floors [2]search.Floor, err error) {
	g, p := decode(part)
	switch g {
	case Cram, Clobber: // both players can move or neither can
		return [2]search.Floor{search.InfinitesimalFloor, search.InfinitesimalFloor}, nil
	case Amazons, NoGo:
		return [2]search.Floor{search.NoFloor, search.NoFloor}, nil
	}
	if r.strips == nil {
		r.strips = &strips{values: search.NewValues(New(maxStrip+1, false)), wide: map[[2]uint64]uint16{}, index: map[search.Floor]uint16{}}
	}
	for player := range floors {
		// A domino that the opponent can never touch is a free move, wherever the cuts are.
		step, crossStep := r.step(graph.Player(player)), r.step(graph.Player(player).Opponent())
		free := disjoint(dominoes(p.left.without(p.left.around(crossStep)), step), step)
		var lines [64]uint64
		n := r.lines(&lines, p.left.without(free.or(free.up(step))), graph.Player(player))
		floors[player], err = r.strips.cut(ctx, lines[:n])
		if err != nil {
			return floors, err
		}
		floors[player] = floors[player].Add(search.NumberFloor(int64(free.count()) * search.Unit))
	}
	return floors, nil
}

// lines writes the rows of s for Left, and its columns for Right. It returns their number.
func (r *Rules) lines(lines *[64]uint64, s set, player graph.Player) (n int) {
	for row := 0; !s.isEmpty(); row++ {
		squares := r.row(s)
		s = s.down(r.width)
		if player == graph.Left {
			lines[row&63] = squares
			n = row + 1
			continue
		}
		n = max(n, bits.Len64(squares))
		for ; squares != 0; squares &= squares - 1 {
			lines[bits.TrailingZeros64(squares)&63] |= 1 << (row & 63)
		}
	}
	return n
}

// cut returns Left's floor of some rows, for the cuts that give the greatest mean.
func (s *strips) cut(ctx context.Context, rows []uint64) (search.Floor, error) {
	// The best floors for the rows before this one, and before the last.
	last := search.NumberFloor(0)
	before := search.NoFloor
	above := uint64(0)
	for _, row := range rows {
		best := last.Add(search.NumberFloor(-pairsIn(row) * search.Unit))
		if above&row != 0 {
			strip, err := s.floor(ctx, above, row)
			if err != nil {
				return best, err
			}
			if both := before.Add(strip); both.Mean > best.Mean {
				best = both
			}
		}
		last, before, above = best, last, row
	}
	return last, nil
}

// pairsIn returns how many dominoes fit in a row.
func pairsIn(row uint64) (n int64) {
	for row &= row >> 1; row != 0; n++ {
		row &^= 3 * (row & -row)
	}
	return n
}

// floor returns Left's floor of two rows.
func (s *strips) floor(ctx context.Context, above, below uint64) (search.Floor, error) {
	margin := bits.TrailingZeros64(above|below) & 63
	above, below = above>>margin, below>>margin
	length := bits.Len64(above | below)
	var known uint16
	switch {
	case length <= 8:
		known = s.narrow[uint16(above<<8|below)]
	case length <= maxStrip:
		known = s.wide[[2]uint64{above, below}]
	default:
		return search.NoFloor, nil
	}
	if known > 0 {
		return s.floors[known-1], nil
	}
	f, err := s.values.Floor(ctx, appendCode(nil, Domineering, position{left: set{low: above | below<<(maxStrip+1)}}))
	if err != nil {
		return f, err
	}
	if s.index[f] == 0 {
		s.floors = append(s.floors, f)
		s.index[f] = uint16(len(s.floors))
	}
	if length <= 8 {
		s.narrow[uint16(above<<8|below)] = s.index[f]
	} else {
		s.wide[[2]uint64{above, below}] = s.index[f]
	}
	return f, nil
}
