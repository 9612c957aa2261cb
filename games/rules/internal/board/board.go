// Package board holds rectangular boards with a letter on each square: their
// text, their connected groups and their symmetries.
package board

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"strings"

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

// Parse reads rows joined by "|". They may have space around them, and pieces
// in upper case.
func Parse(text, pieces string) (Board, error) {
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

// Groups returns the connected groups of two or more squares with the given
// letters. Each is on the least board that holds it, with all else Blocked.
func (b Board) Groups(letters string) []Board { return b.GroupsBy(Steps[:], letters) }

// GroupsBy is Groups for squares that are joined by the given steps.
func (b Board) GroupsBy(steps []Step, letters string) []Board {
	var groups []Board
	pending := make([]bool, len(b.Squares))
	for i, letter := range b.Squares {
		pending[i] = strings.IndexByte(letters, letter) >= 0
	}
	members := make([]int, 0, len(b.Squares))
	for first := range b.Squares {
		if !pending[first] {
			continue
		}
		members = append(members[:0], first)
		pending[first] = false
		for k := 0; k < len(members); k++ {
			for _, step := range steps {
				if j, _ := b.Next(members[k], step); j >= 0 && pending[j] {
					members = append(members, j)
					pending[j] = false
				}
			}
		}
		if len(members) > 1 {
			groups = append(groups, b.crop(members))
		}
	}
	return groups
}

// Split returns the groups of squares that are not Blocked, each on a board like b
// with all else Blocked. links calls join with each square that i is tied to, and
// must tie them back.
func (b Board) Split(links func(i int, join func(j int))) (groups []Board) {
	pending := slices.Clone(b.Squares)
	var group Board
	var members []int
	join := func(j int) {
		if pending[j] != Blocked {
			group.Squares[j], pending[j], members = pending[j], Blocked, append(members, j)
		}
	}
	for first := range pending {
		if pending[first] == Blocked {
			continue
		}
		group = New(b.Rows, b.Cols, Blocked)
		members = members[:0]
		join(first)
		for k := 0; k < len(members); k++ {
			links(members[k], join)
		}
		groups = append(groups, group)
	}
	return groups
}

// Cropped returns the least board that holds the squares of b that are not Blocked. There must be one.
func (b Board) Cropped() Board {
	var members []int
	for i, letter := range b.Squares {
		if letter != Blocked {
			members = append(members, i)
		}
	}
	return b.crop(members)
}

// crop returns the least board that holds the given squares and no others.
func (b Board) crop(members []int) Board {
	top := slices.Min(members) / b.Cols
	bottom := slices.Max(members) / b.Cols
	left, right := b.Cols, 0
	for _, i := range members {
		left = min(left, i%b.Cols)
		right = max(right, i%b.Cols)
	}
	group := New(bottom-top+1, right-left+1, Blocked)
	for _, i := range members {
		group.Row(i/b.Cols - top)[i%b.Cols-left] = b.Squares[i]
	}
	return group
}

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
