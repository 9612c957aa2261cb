package rules

import (
	"bytes"
	"cmp"
	"fmt"
	"iter"

	"hypergame/games/conway"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/rules/internal/board"
	"hypergame/games/rules/internal/region"
)

// maxBlocks bounds the empty 2×2 blocks of a region. The positions that it can
// reach grow exponentially with them, and are in the billions well before this.
const maxBlocks = 48

// Domineering returns the game in which a move covers two adjacent empty squares
// with '#': vertically for Left and horizontally for Right.
//
// Value refuses a region with more than 48 empty blocks of 2×2, overlapping ones
// included: that is 8×8, 2×50 and larger boards.
func Domineering() BoardGame { return &boardGame{rules: domineering{}} }

// EmptyBoard returns a board of empty squares.
func EmptyBoard(rows, cols int) (graph.Position, error) {
	if err := board.CheckSize(rows, cols); err != nil {
		return graph.Position{}, err
	}
	return graph.String(board.New(rows, cols, board.Empty).String()), nil
}

type domineering struct{}

func (domineering) name(b board.Board) string {
	if len(b.Squares) > 0 && bytes.IndexByte(b.Squares, board.Blocked) < 0 {
		return fmt.Sprintf("domineering(%d, %d)", b.Rows, b.Cols)
	}
	return fmt.Sprintf("domineering(%q)", b)
}

func (domineering) moves(b board.Board, player graph.Player) iter.Seq[move] {
	step := [...]board.Step{graph.Left: board.Down, graph.Right: board.Right}[player]
	return func(yield func(move) bool) {
		for i, letter := range b.Squares {
			if letter != board.Empty {
				continue
			}
			if j, next := b.Next(i, step); next == board.Empty && !yield(move{i, j, board.Blocked, board.Blocked}) {
				return
			}
		}
	}
}

func (domineering) parts(b board.Board) []board.Board { return b.Groups(string(board.Empty)) }

func (domineering) images(part board.Board) (same, negative board.Board) {
	return part.LeastReflection(), part.Transpose().LeastReflection()
}

func (domineering) shortcut(a *appraisal, part board.Board) (*conway.Value, bool, error) {
	if part.Rows == 1 || part.Cols == 1 {
		return conway.Integer(int64(part.Rows/2 - part.Cols/2)), true, nil
	}
	if blocks := emptyBlocks(part); blocks > maxBlocks {
		return nil, false, fmt.Errorf("the value of this board is out of reach: a region of %d by %d holds %s empty blocks of 2 by 2, and the limit is %d",
			part.Rows, part.Cols, job.Count(blocks), maxBlocks)
	}
	r, ok := region.Of(part)
	if !ok {
		return nil, false, nil
	}
	v, err := a.regionSum(r)
	return v, true, err
}

func emptyBlocks(b board.Board) (count int) {
	for row := 1; row < b.Rows; row++ {
		above, below := b.Row(row-1), b.Row(row)
		for col := 1; col < b.Cols; col++ {
			if string(above[col-1:col+1]) == ".." && string(below[col-1:col+1]) == ".." {
				count++
			}
		}
	}
	return count
}

// regionSum is [appraisal.board] on a bitboard.
func (a *appraisal) regionSum(r region.Region) (*conway.Value, error) {
	var sum *conway.Value
	for part := range r.Parts() {
		image, transposed := part.Representative()
		v, err := a.region(image)
		if err != nil {
			return nil, err
		}
		if sum, err = a.add(sum, negateIf(transposed, v)); err != nil {
			return nil, err
		}
	}
	return cmp.Or(sum, zero), nil
}

// region returns the value of a connected region that is its own representative.
func (a *appraisal) region(r region.Region) (*conway.Value, error) {
	if v, ok := a.regions[r]; ok {
		return v, nil
	}
	if err := a.count(0); err != nil {
		return nil, err
	}
	options := [2][]*conway.Value{make([]*conway.Value, 0, 32), make([]*conway.Value, 0, 32)}
	for _, player := range graph.Players(false) {
		for option := range r.Options(player) {
			v, err := a.regionSum(option)
			if err != nil {
				return nil, err
			}
			options[player] = append(options[player], v)
		}
	}
	v, err := a.c.Make(a.ctx, options[graph.Left], options[graph.Right])
	if err == nil {
		a.regions[r] = v
	}
	return v, err
}
