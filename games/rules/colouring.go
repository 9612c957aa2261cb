package rules

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"hypergame/games/graph"
	"hypergame/games/rules/internal/board"
)

// Snort returns the game on a graph in which a move colours a vertex, and
// neighbours may not have different colours. The direction of edges is ignored.
//
// A position is a board of one row, with a letter for each node that says who may
// still colour it: '.' for both, 'x' for Left, 'o' for Right and '#' for neither.
func Snort(g *graph.Graph) (BoardGame, error) {
	return newColouring("snort", g, [2]players{mayRight, mayLeft})
}

// Col is like [Snort], but neighbours may not have the same colour.
func Col(g *graph.Graph) (BoardGame, error) {
	return newColouring("col", g, [2]players{mayLeft, mayRight})
}

// NodeKayles is like [Snort], but impartial: no two neighbours may both be coloured.
func NodeKayles(g *graph.Graph) (BoardGame, error) {
	return newColouring("node_kayles", g, [2]players{mayBoth, mayBoth})
}

// players are a set of those who may move somewhere.
type players uint8

const (
	mayLeft players = 1 << iota
	mayRight
	mayBoth = mayLeft | mayRight
)

// A tint is the letter of a vertex or an edge, which says who may play there.
const tints = "#xo." // by set of players

// playersOf returns the players who may play where there is a tint.
func playersOf(tint byte) players { return players(strings.IndexByte(tints, tint)) }

// withColoursSwapped is the symmetry of a game on one row that has no other.
func withColoursSwapped(part board.Board) (same, negative board.Board) {
	return part, part.Swap(stones[graph.Left], stones[graph.Right])
}

// checkRow refuses a board that is not one row of n letters.
func checkRow(b board.Board, n int) error {
	if b.Rows != 1 || b.Cols != n {
		return fmt.Errorf("a position of this game is one row of %d letters, not %d of %d", n, b.Rows, b.Cols)
	}
	return nil
}

// A colouring is a game in which a move colours a vertex, and bars some players from its neighbours.
type colouring struct {
	call       string
	barred     [2]players // from the neighbours of a vertex, by who colours it
	labels     []graph.Position
	edges      [][2]int
	neighbours [][]int
}

func newColouring(call string, g *graph.Graph, barred [2]players) (BoardGame, error) {
	if g.Len() > board.MaxSquares {
		return nil, fmt.Errorf("a graph of %d vertices is past the limit of %d", g.Len(), board.MaxSquares)
	}
	c := &colouring{call: call, barred: barred, neighbours: make([][]int, g.Len())}
	var labels []string
	for v := range graph.Node(g.Len()) {
		c.labels = append(c.labels, g.Position(v))
		labels = append(labels, g.Position(v).Label())
		for _, w := range slices.Concat(g.Relation(graph.Left).From(v), g.Relation(graph.Right).From(v)) {
			if v == w {
				return nil, fmt.Errorf("the vertex %s is its own neighbour, which this game has no rule for", brief(g.Position(v)))
			}
			c.edges = append(c.edges, [2]int{int(min(v, w)), int(max(v, w))})
		}
	}
	slices.SortFunc(c.edges, func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
	c.edges = slices.Compact(c.edges)
	for _, e := range c.edges {
		c.neighbours[e[0]] = append(c.neighbours[e[0]], e[1])
		c.neighbours[e[1]] = append(c.neighbours[e[1]], e[0])
	}
	game := &boardGame{
		impartial: barred[graph.Left] == mayBoth,
		pieces:    stones,
		valid:     func(b board.Board) error { return checkRow(b, len(labels)) },
		name:      c.name,
		moves:     c.moves,
		parts:     c.parts,
		images:    withColoursSwapped,
		diagram:   &graph.Diagram{Labels: labels, Edges: c.edges},
		clicks:    vertexClicks,
	}
	if game.impartial {
		game.pieces = ""
	}
	return game, nil
}

func (c *colouring) moves(b board.Board, player graph.Player) iter.Seq[board.Board] {
	return func(yield func(board.Board) bool) {
		for v, tint := range b.Squares {
			if playersOf(tint)&(mayLeft<<player) == 0 {
				continue
			}
			after := b.With(board.Blocked, v)
			for _, w := range c.neighbours[v] {
				after.Squares[w] = tints[playersOf(b.Squares[w])&^c.barred[player]]
			}
			if !yield(after) {
				return
			}
		}
	}
}

// parts returns the connected components. It leaves out an edge if no move at one end can change
// the other.
func (c *colouring) parts(b board.Board) []board.Board {
	return b.Split(func(v int, join func(int)) {
		for _, w := range c.neighbours[v] {
			for player, barred := range c.barred {
				if playersOf(b.Squares[v])&(mayLeft<<player) != 0 && playersOf(b.Squares[w])&barred != 0 {
					join(w)
				}
			}
		}
	})
}

// name returns the call that makes b. That lists the edges that remain, or the neighbours of each
// vertex if some vertex has none.
func (c *colouring) name(b board.Board) string {
	var pairs, entries []string
	var lonely bool
	byTint := map[byte][]string{}
	for v, tint := range b.Squares {
		if tint == board.Blocked {
			continue
		}
		var later []string
		for _, w := range c.neighbours[v] {
			if w > v && b.Squares[w] != board.Blocked {
				pairs = append(pairs, graph.Tuple(c.labels[v], c.labels[w]).String())
				later = append(later, c.labels[w].String())
			}
		}
		lonely = lonely || !slices.ContainsFunc(c.neighbours[v], func(w int) bool { return b.Squares[w] != board.Blocked })
		entries = append(entries, c.labels[v].String()+": "+bracketed(later))
		byTint[tint] = append(byTint[tint], c.labels[v].String())
	}
	arguments := bracketed(pairs)
	if lonely {
		arguments = "{" + strings.Join(entries, ", ") + "}"
	}
	for player, keyword := range []string{", left=", ", right="} {
		if reserved := byTint[stones[player]]; reserved != nil {
			arguments += keyword + bracketed(reserved)
		}
	}
	return c.call + "(" + arguments + ")"
}

func bracketed(items []string) string { return "[" + strings.Join(items, ", ") + "]" }
