package rules

import (
	"hypergame/games/graph"
	"hypergame/games/rules/internal/bitboard"
	"hypergame/games/rules/internal/board"
	"hypergame/games/search"
)

// Grids are the rules by which a search plays [Domineering], [Cram], [Clobber], [Amazons]
// and [NoGo] in sets of bits. They serve the boards that fit one width.
type Grids struct {
	*bitboard.Rules
	width int
}

// NewGrids returns the rules for a width. If they are impartial, all boards must be of Cram.
func NewGrids(width int, impartial bool) Grids { return Grids{bitboard.New(width, impartial), width} }

// A grid is a board, or a part of one, lying on its long side.
type grid struct {
	game  bitboard.Game
	board board.Board
	sign  search.Sign
}

// gridsOf returns a position as one grid, or if that is too large as several.
func gridsOf(rules graph.Ruleset, p graph.Position) (grids []grid, ok bool) {
	g, ok := rules.(*boardGame)
	if !ok || g.bits == nil {
		return nil, false
	}
	whole, err := g.read(p)
	if err != nil {
		return nil, false
	}
	// A transposed board has the same value, but in Domineering, where it has the negative.
	lay := func(b board.Board) grid {
		if b.Rows <= b.Cols {
			return grid{*g.bits, b, search.Plus}
		}
		if *g.bits == bitboard.Domineering {
			return grid{*g.bits, b.Transpose(), search.Minus}
		}
		return grid{*g.bits, b.Transpose(), search.Plus}
	}
	if one := lay(whole); bitboard.Fits(one.board, one.board.Cols+1) {
		return []grid{one}, true
	}
	for _, part := range g.parts(whole) {
		grids = append(grids, lay(part))
	}
	return grids, true
}

// GridWidth returns the least width that a position needs, if its game is one of [Grids].
func GridWidth(rules graph.Ruleset, p graph.Position) (width int, ok bool) {
	grids, ok := gridsOf(rules, p)
	width = 2
	for _, g := range grids {
		width = max(width, g.board.Cols+1)
	}
	return width, ok
}

// Summands returns a position as a search takes it, if it fits.
func (r Grids) Summands(rules graph.Ruleset, p graph.Position) (summands []search.Summand, ok bool) {
	grids, ok := gridsOf(rules, p)
	for _, g := range grids {
		if !bitboard.Fits(g.board, r.width) {
			return nil, false
		}
		summands = append(summands, search.Summand{Code: r.Code(g.game, g.board), Sign: g.sign})
	}
	return summands, ok
}
