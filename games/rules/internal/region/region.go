// Package region is Domineering on small boards, held as bitboards.
package region

import (
	"context"
	"encoding/binary"
	"math/bits"

	"hypergame/games/graph"
	"hypergame/games/rules/internal/board"
)

// Rules is a ruleset with the values of Domineering. It leaves out some dominated moves.
type Rules struct{}

var _ graph.Decomposer = Rules{}

// A region is a set of empty squares in a box of at most 64. The square in row r
// and column c is bit r·cols+c. Its position is the string of its ten bytes.
type region struct {
	squares    uint64
	rows, cols uint8
}

// Of returns the position with the empty squares of b, if b is small enough.
func Of(b board.Board) (graph.Position, bool) {
	r := region{rows: uint8(b.Rows), cols: uint8(b.Cols)}
	for i, letter := range b.Squares {
		if letter == board.Empty {
			r.squares |= 1 << i
		}
	}
	var out graph.Options
	r.addTo(&out)
	out.Next()
	return out.Of(0)[0], len(b.Squares) <= 64
}

func at(p graph.Position) region {
	text, _ := p.Text()
	return region{binary.LittleEndian.Uint64([]byte(text[2:])), text[0], text[1]}
}

func (r region) addTo(out *graph.Options) {
	text := [10]byte{r.rows, r.cols}
	binary.LittleEndian.PutUint64(text[2:], r.squares)
	out.AddString(string(text[:]))
}

// firstColumn has, for each width, the squares of column 0.
var firstColumn = func() (masks [65]uint64) {
	for cols := 1; cols < len(masks); cols++ {
		for i := 0; i < 64; i += cols {
			masks[cols] |= 1 << i
		}
	}
	return masks
}()

// dominoes returns the first square of each domino that a player can lay, and
// how many bits on the second is.
func (r region) dominoes(player graph.Player) (first uint64, step uint8) {
	if player == graph.Left {
		return r.squares & (r.squares >> r.cols), r.cols
	}
	return r.squares & (r.squares &^ firstColumn[r.cols] >> 1), 1
}

// Impartial implements [graph.Ruleset].
func (Rules) Impartial() bool { return false }

// Moves implements [graph.Ruleset].
//
// Let a line of empty squares in the player's direction end in a, b, c, where the
// opponent can never cover a. Covering b and c then leaves the player every domino
// that covering a and b does, and the opponent none more. So ab is left out, unless
// bc is on the same grounds.
func (Rules) Moves(_ context.Context, player graph.Player, from []graph.Position, out *graph.Options) error {
	for _, p := range from {
		r := at(p)
		own, step := r.dominoes(player)
		theirs, crossStep := r.dominoes(player.Opponent())
		safe := ^(theirs | theirs<<crossStep)
		first, last := own&^(own<<step), own&^(own>>step) // dominoes of their lines
		own &^= own & safe & (last >> step)
		own &^= own & (safe >> step) & ((first & own) << step)
		for ; own != 0; own &= own - 1 {
			square := own & -own
			region{r.squares &^ (square | square<<step), r.rows, r.cols}.addTo(out)
		}
		out.Next()
	}
	return nil
}

// Parts gives the connected parts with two or more squares.
func (Rules) Parts(_ context.Context, from []graph.Position, out *graph.Sums) error {
	for _, p := range from {
		r := at(p)
		down, _ := r.dominoes(graph.Left)
		right, _ := r.dominoes(graph.Right)
		for seeds := down | right; seeds != 0; {
			part := seeds & -seeds
			before := uint64(0)
			for part != before { // a flood fill, along the dominoes in all four directions
				before = part
				part |= part&down<<r.cols | part>>r.cols&down | part&right<<1 | part>>1&right
			}
			seeds &^= part
			image, transposed := r.crop(part).representative()
			image.addTo(&out.Options)
			if transposed {
				out.Negate()
			}
		}
		out.Next()
	}
	return nil
}

// crop returns some connected squares of r in a box of their own.
func (r region) crop(squares uint64) region {
	squares >>= uint8(bits.TrailingZeros64(squares)) / r.cols * r.cols
	var part region
	var shadow uint64 // the columns in which there is a square
	for rest := squares; rest != 0; rest >>= r.cols {
		shadow |= rest & r.rowMask()
		part.rows++
	}
	part.cols = uint8(bits.OnesCount64(shadow))
	squares >>= bits.TrailingZeros64(shadow)
	for row := range part.rows {
		part.squares |= squares >> (row * r.cols) & part.rowMask() << (row * part.cols)
	}
	return part
}

func (r region) rowMask() uint64 { return 1<<r.cols - 1 }

// representative returns the same image for all eight turns and reflections of r,
// and whether it exchanges rows with columns.
func (r region) representative() (image region, transposed bool) {
	if r.rows > r.cols {
		return r.transpose().leastReflection(), true
	}
	image = r.leastReflection()
	if r.rows == r.cols {
		if other := r.transpose().leastReflection(); other.squares < image.squares {
			return other, true
		}
	}
	return image, false
}

func (r region) leastReflection() region {
	var flipped uint64
	for row := range r.rows {
		flipped = flipped<<r.cols | r.squares>>(row*r.cols)&r.rowMask()
	}
	spare := 64 - r.rows*r.cols
	r.squares = min(r.squares, flipped, bits.Reverse64(r.squares)>>spare, bits.Reverse64(flipped)>>spare)
	return r
}

func (r region) transpose() region {
	t := region{rows: r.cols, cols: r.rows}
	for row := range r.rows {
		for rest := r.squares >> (row * r.cols) & r.rowMask(); rest != 0; rest &= rest - 1 {
			t.squares |= 1 << (uint8(bits.TrailingZeros64(rest))*t.cols + row)
		}
	}
	return t
}
