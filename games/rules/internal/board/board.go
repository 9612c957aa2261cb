// Package board holds rectangular boards with a letter on each square: their
// text, their connected groups and their symmetries.
package board

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"hypergame/games/job"
)

// MaxSquares is the size of the largest board.
const MaxSquares = 10_000

// The letters that every board may have.
const (
	Empty   = '.'
	Blocked = '#'
)

// A Board has its squares row by row. Copies share them.
type Board struct {
	Rows, Cols int
	Squares    []byte
}

// New returns a board with the same letter on every square.
func New(rows, cols int, letter byte) Board {
	return Board{rows, cols, bytes.Repeat([]byte{letter}, rows*cols)}
}

// CheckSize returns an error unless a board can have this shape.
func CheckSize(rows, cols int) error {
	if rows < 0 || cols < 0 {
		return fmt.Errorf("a board cannot have %d rows and %d columns", rows, cols)
	}
	if rows > MaxSquares || cols > MaxSquares || rows*cols > MaxSquares {
		return fmt.Errorf("a board of %s by %s is past the limit of %s squares", job.Count(rows), job.Count(cols), job.Count(MaxSquares))
	}
	return nil
}

// typeset replaces the signs that a printed board has for an empty square and for a bar.
var typeset = strings.NewReplacer("□", ".", "◻", ".", "☐", ".", "·", ".", "⋅", ".", "∣", "|")

// Parse reads rows joined by "|". They may have space around them, and pieces
// in upper case.
func Parse(text, pieces string) (Board, error) {
	if utf8.RuneCountInString(text) < len(text) { // rarely, as every position is parsed
		text = typeset.Replace(text)
	}
	letters := pieces + string([]byte{Empty, Blocked})
	b := Board{Rows: strings.Count(text, "|") + 1}
	number := 0
	for row := range strings.SplitSeq(text, "|") {
		row = strings.TrimSpace(row)
		number++
		if number == 1 {
			b.Cols = len(row)
			if err := CheckSize(b.Rows, b.Cols); err != nil {
				return Board{}, err
			}
			b.Squares = make([]byte, 0, b.Rows*b.Cols)
		}
		for col, r := range row {
			letter := r
			if 'A' <= r && r <= 'Z' {
				letter += 'a' - 'A'
			}
			if letter != Empty && letter != Blocked && !strings.ContainsRune(pieces, letter) {
				return Board{}, fmt.Errorf("unknown letter %q in row %d, column %d: a square is one of %q, and \"|\" parts the rows", r, number, col+1, letters)
			}
			b.Squares = append(b.Squares, byte(letter))
		}
		if len(row) != b.Cols {
			return Board{}, fmt.Errorf("the board is ragged: row %d has length %d, but row 1 has length %d", number, len(row), b.Cols)
		}
	}
	return b, nil
}

// String returns the rows joined by "|".
func (b Board) String() string {
	var text strings.Builder
	text.Grow(len(b.Squares) + b.Rows)
	for row := range b.Rows {
		if row > 0 {
			text.WriteByte('|')
		}
		text.Write(b.Row(row))
	}
	return text.String()
}

// Row returns the squares of one row.
func (b Board) Row(row int) []byte { return b.Squares[row*b.Cols : (row+1)*b.Cols] }

// A Step leads from a square to a neighbour.
type Step struct{ Rows, Cols int }

// The four steps.
var (
	Up    = Step{-1, 0}
	Left  = Step{0, -1}
	Right = Step{0, 1}
	Down  = Step{1, 0}
	Steps = [...]Step{Up, Left, Right, Down}
)

// KingSteps are the four steps and the four diagonal ones.
var KingSteps = [...]Step{{-1, -1}, Up, {-1, 1}, Left, Right, {1, -1}, Down, {1, 1}}

// Holding yields the squares with a letter.
func (b Board) Holding(letter byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, own := range b.Squares {
			if own == letter && !yield(i) {
				return
			}
		}
	}
}

// Next returns the square one step from square i, and its letter. All beyond the
// edge is Blocked.
func (b Board) Next(i int, step Step) (j int, letter byte) {
	row := i/b.Cols + step.Rows
	col := i%b.Cols + step.Cols
	if row < 0 || row >= b.Rows || col < 0 || col >= b.Cols {
		return -1, Blocked
	}
	j = row*b.Cols + col
	return j, b.Squares[j]
}

// With returns a copy of b with a letter on some squares.
func (b Board) With(letter byte, squares ...int) Board {
	b.Squares = slices.Clone(b.Squares)
	for _, i := range squares {
		b.Squares[i] = letter
	}
	return b
}

// Slide returns a copy of b in which a piece has gone to another square.
func (b Board) Slide(from, to int) Board {
	after := b.With(Empty, from)
	after.Squares[to] = b.Squares[from]
	return after
}
