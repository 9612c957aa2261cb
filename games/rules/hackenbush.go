package rules

import (
	"bytes"
	"context"
	"fmt"
	"iter"
	"slices"

	"hypergame/games/conway"
	"hypergame/games/graph"
	"hypergame/games/rules/internal/board"
)

// An Edge of a Hackenbush picture joins two vertices, and says who may cut it.
type Edge struct {
	From, To    graph.Position
	Left, Right bool
}

// Hackenbush returns the game in which a move cuts an edge, and all that no longer
// reaches the ground, which is the vertex 0, falls. It is impartial if both players
// may cut every edge. It also returns the whole picture as a position: a board of one
// row, with 'x', 'o' or '.' for an edge of Left, Right or both, and '#' once it is gone.
//
// Value takes polynomial time on trees.
func Hackenbush(edges []Edge) (BoardGame, graph.Position, error) {
	if len(edges) > maxEdges {
		return nil, graph.Position{}, fmt.Errorf("a picture of %d edges is past the limit of %d", len(edges), maxEdges)
	}
	labels := []graph.Position{graph.Int(ground)}
	ends := make([][2]int, len(edges))
	start := board.New(1, len(edges), board.Blocked)
	for i, e := range edges {
		for end, label := range []graph.Position{e.From, e.To} {
			ends[i][end] = slices.IndexFunc(labels, label.Same)
			if ends[i][end] < 0 {
				ends[i][end] = len(labels)
				labels = append(labels, label)
			}
		}
		switch {
		case e.Left && e.Right:
			start.Squares[i] = tints[mayBoth]
		case e.Left:
			start.Squares[i] = tints[mayLeft]
		case e.Right:
			start.Squares[i] = tints[mayRight]
		default:
			return nil, graph.Position{}, fmt.Errorf("nobody may cut the edge from %s to %s", brief(e.From), brief(e.To))
		}
	}
	p := newPicture(ends, len(labels))
	if i := bytes.IndexByte(p.standing(start).Squares, board.Blocked); i >= 0 {
		return nil, graph.Position{}, fmt.Errorf("the edge from %s to %s does not reach the ground, which is the vertex 0", brief(edges[i].From), brief(edges[i].To))
	}
	game := p.game()
	game.impartial = !slices.ContainsFunc(start.Squares, isStone)
	if game.impartial {
		game.pieces = ""
	}
	game.name = func(b board.Board) string {
		var triples []string
		for i, tint := range b.Squares {
			if owner := playersOf(tint); owner != 0 {
				who := graph.String([]string{"L", "R", "both"}[owner-1])
				triples = append(triples, graph.Tuple(edges[i].From, edges[i].To, who).String())
			}
		}
		return "hackenbush(" + bracketed(triples) + ")"
	}
	texts := make([]string, len(labels))
	for v, label := range labels {
		texts[v] = label.Label()
	}
	game.diagram = &graph.Diagram{Labels: texts, Edges: ends, Grounded: true}
	game.clicks = edgeClicks
	return game, graph.String(start.String()), nil
}

const (
	ground   = 0
	maxEdges = 1000
)

// A picture is the graph of a game of Hackenbush.
type picture struct {
	ends [][2]int // of each edge
	at   [][]int  // the edges at each vertex
}

func newPicture(ends [][2]int, vertices int) picture {
	p := picture{ends, make([][]int, vertices)}
	for i, e := range ends {
		p.at[e[0]] = append(p.at[e[0]], i)
		if e[1] != e[0] {
			p.at[e[1]] = append(p.at[e[1]], i)
		}
	}
	return p
}

func (p picture) game() *boardGame {
	return &boardGame{
		pieces: stones,
		valid: func(b board.Board) error {
			if err := checkRow(b, len(p.ends)); err != nil {
				return err
			}
			if !bytes.Equal(p.standing(b).Squares, b.Squares) {
				return fmt.Errorf("an edge of %q does not reach the ground", b)
			}
			return nil
		},
		moves:  p.moves,
		parts:  p.parts,
		images: withColoursSwapped,
		known:  p.byColonPrinciple,
	}
}

// standing returns b without the edges that no longer reach the ground. It searches breadth first.
func (p picture) standing(b board.Board) board.Board {
	kept := board.New(1, b.Cols, board.Blocked)
	for queue := []int{ground}; len(queue) > 0; queue = queue[1:] {
		v := queue[0]
		for _, i := range p.at[v] {
			if kept.Squares[i] != b.Squares[i] { // an edge that is there, and not yet kept
				kept.Squares[i] = b.Squares[i]
				queue = append(queue, p.ends[i][0]+p.ends[i][1]-v) // its other end
			}
		}
	}
	return kept
}

func (p picture) moves(b board.Board, player graph.Player) iter.Seq[board.Board] {
	return func(yield func(board.Board) bool) {
		for i, tint := range b.Squares {
			if playersOf(tint)&(mayLeft<<player) != 0 && !yield(p.standing(b.With(board.Blocked, i))) {
				return
			}
		}
	}
}

// parts returns the pieces of a picture that meet only at the ground.
func (p picture) parts(b board.Board) []board.Board {
	return b.Split(func(i int, join func(int)) {
		for _, v := range p.ends[i] {
			if v == ground {
				continue
			}
			for _, j := range p.at[v] {
				join(j)
			}
		}
	})
}

// byColonPrinciple values a part that stands on one edge as the ordinal sum of that
// edge and the rest, set on the ground. It returns nil for other parts.
func (p picture) byColonPrinciple(ctx context.Context, c *conway.Calculator, part board.Board, limit graph.Limit) (*conway.Value, error) {
	feet := slices.DeleteFunc(slices.Clone(p.at[ground]), func(i int) bool { return part.Squares[i] == board.Blocked })
	if len(feet) != 1 {
		return nil, nil
	}
	top := max(p.ends[feet[0]][0], p.ends[feet[0]][1])
	ends := slices.Clone(p.ends)
	for _, i := range p.at[top] {
		for end, v := range ends[i] {
			if v == top {
				ends[i][end] = ground
			}
		}
	}
	rest := graph.String(part.With(board.Blocked, feet[0]).String())
	branch, _, err := newPicture(ends, len(p.at)).game().ValueWithin(ctx, c, rest, limit)
	if err != nil {
		return nil, err
	}
	var cuts [2][]*conway.Value
	for player := range cuts {
		if playersOf(part.Squares[feet[0]])&(mayLeft<<player) != 0 {
			cuts[player] = []*conway.Value{conway.Integer(0)}
		}
	}
	base, err := c.Make(ctx, cuts[graph.Left], cuts[graph.Right])
	if err != nil {
		return nil, err
	}
	return c.OrdinalSum(ctx, base, branch)
}
