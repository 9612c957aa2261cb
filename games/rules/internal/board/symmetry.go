package board

import (
	"bytes"
	"slices"
)

// Transpose returns b with rows for columns.
func (b Board) Transpose() Board {
	t := New(b.Cols, b.Rows, Blocked)
	for row := range b.Rows {
		for col, letter := range b.Row(row) {
			t.Squares[col*t.Cols+row] = letter
		}
	}
	return t
}

// Mirror returns b with left for right.
func (b Board) Mirror() Board {
	b.Squares = slices.Clone(b.Squares)
	for row := range b.Rows {
		slices.Reverse(b.Row(row))
	}
	return b
}

// Swap returns b with the letters x and y exchanged.
func (b Board) Swap(x, y byte) Board {
	b.Squares = slices.Clone(b.Squares)
	for i, letter := range b.Squares {
		if letter == x || letter == y {
			b.Squares[i] ^= x ^ y
		}
	}
	return b
}

// LeastReflection returns the least of b, its two mirror images and its half turn.
func (b Board) LeastReflection() Board {
	halfTurn := func(b Board) Board {
		b.Squares = slices.Clone(b.Squares)
		slices.Reverse(b.Squares)
		return b
	}
	mirror := b.Mirror()
	return least(b, mirror, halfTurn(b), halfTurn(mirror))
}

// LeastImage returns the least of all eight turns and reflections of b.
func (b Board) LeastImage() Board {
	switch {
	case b.Rows < b.Cols:
		return b.LeastReflection()
	case b.Rows > b.Cols:
		return b.Transpose().LeastReflection()
	}
	return least(b.LeastReflection(), b.Transpose().LeastReflection())
}

func least(boards ...Board) Board { return slices.MinFunc(boards, Compare) }

// Compare is a total order on boards, in which fewer rows come first.
func Compare(a, b Board) int {
	if a.Rows != b.Rows {
		return a.Rows - b.Rows
	}
	return bytes.Compare(a.Squares, b.Squares)
}
