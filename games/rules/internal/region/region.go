// Package region holds the small regions of a Domineering board as bitboards.
package region

import (
	"iter"
	"math/bits"

	"hypergame/games/graph"
	"hypergame/games/rules/internal/board"
)

// A Region is a set of empty squares in a box of at most 64. The square in row r
// and column c is bit r·cols+c.
type Region struct {
	squares    uint64
	rows, cols uint8
}

// Of returns the empty squares of b, if it is small enough.
func Of(b board.Board) (Region, bool) {
	if len(b.Squares) > 64 {
		return Region{}, false
	}
	r := Region{rows: uint8(b.Rows), cols: uint8(b.Cols)}
	for i, letter := range b.Squares {
		if letter == board.Empty {
			r.squares |= 1 << i
		}
	}
	return r, true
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
func (r Region) dominoes(player graph.Player) (first uint64, step uint8) {
	if player == graph.Left {
		return r.squares & (r.squares >> r.cols), r.cols
	}
	return r.squares & (r.squares &^ firstColumn[r.cols] >> 1), 1
}

// Options yields what a player's moves leave, but for some dominated ones.
//
// Let a line of empty squares in the player's direction end in a, b, c, where the
// opponent can never cover a. Covering b and c then leaves the player every domino
// that covering a and b does, and the opponent none more. So ab is left out, unless
// bc is on the same grounds.
func (r Region) Options(player graph.Player) iter.Seq[Region] {
	return func(yield func(Region) bool) {
		own, step := r.dominoes(player)
		theirs, across := r.dominoes(player.Opponent())
		safe := ^(theirs | theirs<<across)
		first, last := own&^(own<<step), own&^(own>>step) // dominoes of their lines
		own &^= own & safe & (last >> step)
		own &^= own & (safe >> step) & ((first & own) << step)
		for ; own != 0; own &= own - 1 {
			option, square := r, own&-own
			option.squares &^= square | square<<step
			if !yield(option) {
				return
			}
		}
	}
}

// Parts yields the connected parts of r with two or more squares, each in the
// least box that holds it.
func (r Region) Parts() iter.Seq[Region] {
	return func(yield func(Region) bool) {
		down, _ := r.dominoes(graph.Left)
		right, _ := r.dominoes(graph.Right)
		for seeds := down | right; seeds != 0; {
			part, before := seeds&-seeds, uint64(0)
			for part != before {
				before = part
				part |= part&down<<r.cols | part>>r.cols&down | part&right<<1 | part>>1&right
			}
			seeds &^= part
			if !yield(r.crop(part)) {
				return
			}
		}
	}
}

// crop returns some connected squares of r in a box of their own.
func (r Region) crop(squares uint64) Region {
	squares >>= uint8(bits.TrailingZeros64(squares)) / r.cols * r.cols
	var part Region
	var shadow uint64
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

func (r Region) rowMask() uint64 { return 1<<r.cols - 1 }

// Representative returns the same image for all eight turns and reflections of r,
// and whether it exchanges rows with columns.
func (r Region) Representative() (image Region, transposed bool) {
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

func (r Region) leastReflection() Region {
	var flipped uint64
	for row := range r.rows {
		flipped = flipped<<r.cols | r.squares>>(row*r.cols)&r.rowMask()
	}
	spare := 64 - r.rows*r.cols
	r.squares = min(r.squares, flipped, bits.Reverse64(r.squares)>>spare, bits.Reverse64(flipped)>>spare)
	return r
}

func (r Region) transpose() Region {
	t := Region{rows: r.cols, cols: r.rows}
	for row := range r.rows {
		for rest := r.squares >> (row * r.cols) & r.rowMask(); rest != 0; rest &= rest - 1 {
			t.squares |= 1 << (uint8(bits.TrailingZeros64(rest))*t.cols + row)
		}
	}
	return t
}
