// Package bitboard holds the games on a grid in sets of bits, for a search.
//
// The square in row r and column c is bit r·width + c. The last column is never used, so
// a step sideways cannot reach the next row.
package bitboard

import (
	"context"
	"math/bits"

	"hypergame/games/graph"
	"hypergame/games/rules/internal/board"
	"hypergame/games/search"
)

// A Game is one that this package knows.
type Game uint8

// The games.
const (
	Domineering Game = iota
	Cram
	Clobber
	Amazons
	NoGo
)

// A position has what stands on the squares, in two planes. A square in both is empty, in
// one it has Left's or Right's piece, and in neither it is blocked. The games with dominoes
// have no pieces, and use only the first plane.
type position struct{ left, right set }

func (p position) squares() set   { return p.left.or(p.right) }
func (p position) empty() set     { return p.left.and(p.right) }
func (p position) swap() position { return position{p.right, p.left} }

func (p position) within(s set) position { return position{p.left.and(s), p.right.and(s)} }

func (p position) less(q position) bool {
	return p.left.less(q.left) || p.left == q.left && p.right.less(q.right)
}

// A game holds what sets one game apart from another. With two planes its functions are for Left,
// and Right's moves are Left's in the negative. With one plane they take the player.
type game struct {
	planes int
	small  int // the most squares of a part whose value is cheap

	// moves calls add with each option and its rank.
	moves func(r *Rules, p position, player graph.Player)

	// group returns the squares that are in one part with a seed.
	group func(r *Rules, p position, seed set) set

	// seeds returns some squares, of which each part with a move has one.
	seeds func(r *Rules, p position) set

	// score is how good a position looks for a player who has just moved, in ranks.
	// Its weights were fitted on random boards, and can change only the time that a search takes.
	score func(r *Rules, p position, player graph.Player) int
}

var games [NoGo + 1]game

// The games' functions refer to the table, so it cannot be the variable's initial value.
func init() {
	games = [...]game{Domineering: domineering, Cram: cram, Clobber: clobber, Amazons: amazons, NoGo: nogo}
}

// Rules are the [search.Rules] of all the games, on boards of one width. A code is the
// game, and then each plane in as few bytes as the longer needs.
type Rules struct {
	width     uint
	impartial bool
	strips    *strips // for Domineering, once it is needed

	// Of the call of Moves under way.
	game    Game
	out     *search.List
	swapped bool
}

var _ search.Rules = (*Rules)(nil)

// Fits reports whether a board can be held with a width, which must leave a column free.
func Fits(b board.Board, width int) bool {
	return b.Cols < width && width < 63 && (b.Rows-1)*width+b.Cols <= 128
}

// New returns the rules for boards that fit a width. If they are impartial, all boards must be of Cram.
func New(width int, impartial bool) *Rules { return &Rules{width: uint(width), impartial: impartial} }

// Code returns that of a board.
func (r *Rules) Code(g Game, b board.Board) []byte {
	var p position
	for i, letter := range b.Squares {
		s := square(i/b.Cols*int(r.width) + i%b.Cols)
		empty := letter == board.Empty && g != Clobber // in Clobber an empty square is as good as blocked
		if empty || letter == 'x' {
			p.left = p.left.or(s)
		}
		if empty && games[g].planes == 2 || letter == 'o' {
			p.right = p.right.or(s)
		}
	}
	return appendCode(nil, g, p)
}

func appendCode(code []byte, g Game, p position) []byte {
	size := (p.squares().end() + 7) / 8
	code = p.left.appendTo(append(code, byte(g)), size)
	if g > Cram {
		code = p.right.appendTo(code, size)
	}
	return code
}

func decode(code []byte) (Game, position) {
	g := Game(code[0])
	if g <= Cram {
		return g, position{left: readSet(code[1:])}
	}
	middle := 1 + len(code)/2
	return g, position{readSet(code[1:middle]), readSet(code[middle:])}
}

// Impartial implements [search.Rules].
func (r *Rules) Impartial() bool { return r.impartial }

// Ends implements [search.Rules].
func (*Rules) Ends() bool { return true }

// Portable implements [search.Rules].
func (*Rules) Portable([]byte) bool { return true }

// Moves implements [search.Rules].
func (r *Rules) Moves(_ context.Context, part []byte, player graph.Player, out *search.List) error {
	g, p := decode(part)
	r.game = g
	r.out = out
	r.swapped = player == graph.Right && games[g].planes == 2
	if r.swapped {
		p = p.swap()
		player = graph.Left
	}
	games[g].moves(r, p, player)
	return nil
}

// add gives an option, for Moves.
func (r *Rules) add(option position, rank int) {
	if r.swapped {
		option = option.swap()
	}
	r.out.Codes = appendCode(r.out.Codes, r.game, option)
	r.out.Add(search.Item{Rank: int32(rank)})
}

// Score says how good a position looks for a player who has just moved there.
func (r *Rules) Score(code []byte, player graph.Player) int {
	g, p := decode(code)
	if player == graph.Right && games[g].planes == 2 {
		p = p.swap()
		player = graph.Left
	}
	return games[g].score(r, p, player)
}

// Split implements [search.Rules].
func (r *Rules) Split(_ context.Context, code []byte, out *search.List) error {
	g, p := decode(code)
	rules := &games[g]
	for seeds := rules.seeds(r, p); !seeds.isEmpty(); {
		group := rules.group(r, p, seeds.first())
		seeds = seeds.without(group)
		part, sign := r.representative(g, p.within(group))
		out.Codes = appendCode(out.Codes, g, part)
		out.Add(search.Item{Sign: sign, Small: group.count() <= rules.small})
	}
	return nil
}

// neighbours returns the squares that are one step along a row or a column from one of s.
func (r *Rules) neighbours(s set) set { return s.around(1).or(s.around(r.width)) }

// connected returns the squares that a seed is joined to within some.
func (r *Rules) connected(seed, within set) set {
	for {
		grown := seed.or(r.neighbours(seed).and(within))
		if grown == seed {
			return seed
		}
		seed = grown
	}
}

// row returns the first row of s.
func (r *Rules) row(s set) uint64 { return s.low & (1<<(r.width&63) - 1) }

// representative moves a part to the corner, and returns the least of its reflections and
// of those of its negative, with the sign that this has.
func (r *Rules) representative(g Game, p position) (position, search.Sign) {
	squares := p.squares()
	top := uint(uint32(squares.start())/uint32(r.width)) * r.width
	rows := uint(0)
	shadow := uint64(0) // the columns in which there is a square
	for rest := squares.lower(top); !rest.isEmpty(); rest = rest.down(r.width) {
		shadow |= r.row(rest)
		rows++
	}
	margin := uint(bits.TrailingZeros64(shadow))
	cols := uint(bits.Len64(shadow)) - margin
	size := int((rows-1)*r.width + cols)

	left := r.reflections(p.left.lower(top+margin), rows, size)
	if games[g].planes == 1 {
		least := left[0]
		for _, image := range left[1:] {
			if image.less(least) {
				least = image
			}
		}
		if g == Cram {
			return position{left: least}, search.Either
		}
		return position{left: least}, search.Plus
	}
	right := r.reflections(p.right.lower(top+margin), rows, size)
	same := position{left[0], right[0]}
	negative := position{right[0], left[0]}
	for i := 1; i < len(left); i++ {
		image := position{left[i], right[i]}
		if image.less(same) {
			same = image
		}
		if image.swap().less(negative) {
			negative = image.swap()
		}
	}
	switch {
	case same == negative:
		return same, search.Either
	case same.less(negative):
		return same, search.Plus
	}
	return negative, search.Minus
}

// reflections returns the four images of some squares in a box at the corner. The box has so
// many rows, and its last square is bit size−1.
func (r *Rules) reflections(s set, rows uint, size int) [4]set {
	turned := s.reverse(size)
	if rows == 1 {
		return [4]set{s, turned, s, turned}
	}
	var flipped set
	for rest := s; rows > 0; rows-- {
		flipped = flipped.up(r.width)
		flipped.low |= r.row(rest)
		rest = rest.down(r.width)
	}
	return [4]set{s, turned, flipped, flipped.reverse(size)}
}
