package rules

import (
	"bytes"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"hypergame/games/conway"
	"hypergame/games/graph"
	"hypergame/games/rules/internal/board"
)

const goose, fox = 'x', 'o'

// FoxAndGeese returns the game of Winning Ways, and its board with the
// geese and the fox on the given squares. A square is a row and a column, from 1,
// with an even sum; row 1 is the last of the board.
//
// Every move is one diagonal step onto an empty square: for Left's geese, 'x',
// towards row 1, and for Right's fox, 'o', either way. Once no goose is in a higher
// row than the fox, the game is off: Right can pass, and Left cannot move.
func FoxAndGeese(geese [][2]int, at [2]int, width int) (BoardGame, graph.Position, error) {
	rows := 0
	squares := append(slices.Clip(geese), at)
	if width < 2 {
		return nil, graph.Position{}, fmt.Errorf("the board must be at least 2 wide, not %d", width)
	}
	for _, s := range squares {
		rows = max(rows, s[0])
		if s[0] < 1 || s[1] < 1 || s[1] > width || (s[0]+s[1])%2 != 0 {
			return nil, graph.Position{}, fmt.Errorf("there is no square (%d, %d): rows run from 1 and columns from 1 to %d, and their sum must be even", s[0], s[1], width)
		}
	}
	if err := board.CheckSize(rows, width); err != nil {
		return nil, graph.Position{}, err
	}
	b := board.New(rows, width, board.Empty)
	for i := range b.Squares {
		if (rows-i/width+i%width)%2 == 0 {
			b.Squares[i] = board.Blocked
		}
	}
	for i, s := range squares {
		square := &b.Row(rows - s[0])[s[1]-1]
		if *square != board.Empty {
			return nil, graph.Position{}, fmt.Errorf("two pieces are on the square (%d, %d)", s[0], s[1])
		}
		*square = goose
		if i == len(geese) {
			*square = fox
		}
	}
	game := &foxAndGeese{boardGame{pieces: stones, valid: checkFox, name: foxName, moves: foxMoves, clicks: foxClicks}}
	return game, graph.String(b.String()), nil
}

func checkFox(b board.Board) error {
	if foxes := bytes.Count(b.Squares, []byte{fox}); foxes != 1 {
		return fmt.Errorf("a board has one fox, not %d", foxes)
	}
	return nil
}

func foxName(b board.Board) string {
	squares := func(piece byte) (list []string) {
		for i := range b.Holding(piece) {
			list = append(list, fmt.Sprintf("(%d, %d)", b.Rows-i/b.Cols, i%b.Cols+1))
		}
		return list
	}
	name := fmt.Sprintf("fox_and_geese([%s], %s", strings.Join(squares(goose), ", "), strings.Join(squares(fox), ", "))
	if b.Cols != 8 {
		name += fmt.Sprint(", width=", b.Cols)
	}
	return name + ")"
}

var diagonals = []board.Step{{Rows: 1, Cols: -1}, {Rows: 1, Cols: 1}, {Rows: -1, Cols: -1}, {Rows: -1, Cols: 1}}

func foxMoves(b board.Board, player graph.Player) iter.Seq[board.Board] {
	return func(yield func(board.Board) bool) {
		if isPast(b, bytes.IndexByte(b.Squares, fox)) {
			if player == graph.Right {
				yield(b)
			}
			return
		}
		for from := range b.Holding(stones[player]) {
			for _, step := range diagonals[:2+2*int(player)] { // the geese have only the first two
				if to, letter := b.Next(from, step); letter == board.Empty && !yield(b.Slide(from, to)) {
					return
				}
			}
		}
	}
}

// isPast reports whether no goose is in a higher row than a square.
func isPast(b board.Board, square int) bool {
	return bytes.IndexByte(b.Squares[:square/b.Cols*b.Cols], goose) < 0
}

type foxAndGeese struct{ boardGame }

var _ conway.StopperValuer = (*foxAndGeese)(nil)

// Value gives no value. It only returns [graph.ErrLoopy] if the fox can move, as it can then move back.
func (g *foxAndGeese) Value(_ context.Context, _ *conway.Calculator, p graph.Position) (*conway.Value, bool, error) {
	b, err := g.read(p)
	if err == nil {
		for range foxMoves(b, graph.Right) {
			err = graph.ErrLoopy
		}
	}
	return nil, false, err
}

// Stopper returns the value of p. It does not look into a position with the fox past the geese,
// or one step from that: no goose can get in its way any more, so the value is off.
func (g *foxAndGeese) Stopper(ctx context.Context, c *conway.Calculator, p graph.Position) (*conway.Value, error) {
	algebra := c.Onsides()
	algebra.Known = func(_ context.Context, p graph.Position) (*conway.Value, bool, error) {
		b, err := g.read(p)
		if err != nil {
			return nil, false, err
		}
		at := bytes.IndexByte(b.Squares, fox)
		return conway.Off(), isPast(b, at) || slices.ContainsFunc(diagonals, func(step board.Step) bool {
			to, letter := b.Next(at, step)
			return letter == board.Empty && isPast(b, to)
		}), nil
	}
	return g.values.Value(ctx, g, algebra, p, unlimited)
}
