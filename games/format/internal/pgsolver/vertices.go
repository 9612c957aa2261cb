package pgsolver

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"hypergame/games/format/internal/codec"
	"hypergame/games/graph"
	"hypergame/games/internal/parallel"
	"hypergame/games/job"
	"hypergame/games/parity"
	"hypergame/internal/hugepage"
)

// vertices are a run of the vertices of a file, whose moves still lead to numbers.
type vertices struct {
	parity.Game
	numbers []graph.Node
	moves   graph.Relation
}

// read adds a vertex. The names may stay shorter than the other lists.
func (f *vertices) read(s *codec.Scanner) {
	f.numbers = append(f.numbers, s.Number("the number of a vertex", graph.MaxNodes))
	f.Priority = append(f.Priority, s.Number("a priority", parity.MaxPriority))
	f.Owner = append(f.Owner, graph.Player(s.Number("an owner", 1)))
	for more := s.Peek() != ';' && s.Peek() != '"'; more; more = s.Accept(',') {
		f.moves.To = append(f.moves.To, s.Number("a successor", graph.MaxNodes))
	}
	f.moves.First = append(f.moves.First, uint32(len(f.moves.To)))
	if s.Accept('"') {
		f.Names = append(padded(f.Names, len(f.numbers)-1), s.Until('"'))
	}
	s.Require(';')
}

func padded(names []string, n int) []string { return append(names, make([]string, n-len(names))...) }

const pieceSize = 1 << 20 // bytes

// readVertices reads the rest of a file in pieces, on all cores. Counting semicolons and commas
// bounds the vertices and the moves of a piece, so each is read straight into its own part of
// the arrays. The gaps between the parts are then closed.
func readVertices(ctx context.Context, s codec.Scanner) (all vertices, err error) {
	scanners := s.Split(";\n", pieceSize)
	firstVertex := make([]int, len(scanners)+1) // of each piece
	firstMove := make([]int, len(scanners)+1)
	for i, s := range scanners {
		n := strings.Count(s.Rest(), ";")
		firstVertex[i+1] = firstVertex[i] + n
		firstMove[i+1] = firstMove[i] + n + strings.Count(s.Rest(), ",")
	}
	n := firstVertex[len(scanners)]
	m := firstMove[len(scanners)]
	if int64(m) > graph.MaxMoves || n > graph.MaxNodes {
		return all, &graph.LimitError{Limit: graph.MaxNodes}
	}
	if err := job.Reserve(ctx, 12*n+m, 4); err != nil {
		return all, err
	}
	all.numbers = make([]graph.Node, 0, n)
	all.Priority = make([]int32, 0, n)
	all.Owner = make([]graph.Player, 0, n)
	all.moves = graph.Relation{First: make([]uint32, 1, n+1), To: hugepage.Make[graph.Node](m)[:0]}
	pieces := make([]vertices, len(scanners))
	err = parallel.For(ctx, len(pieces), 1, func(i, _ int) {
		p := vertices{}
		s := scanners[i]
		lo, hi := firstVertex[i], firstVertex[i+1]
		p.numbers = all.numbers[lo:lo:hi]
		p.Priority = all.Priority[lo:lo:hi]
		p.Owner = all.Owner[lo:lo:hi]
		p.moves.First = all.moves.First[lo+1 : lo+1 : hi+1]
		p.moves.To = all.moves.To[firstMove[i]:firstMove[i]:firstMove[i+1]]
		for s.More() {
			p.read(&s)
		}
		pieces[i], scanners[i] = p, s
	})
	for i, p := range pieces {
		if err = cmp.Or(err, s.Err, scanners[i].Err); err != nil {
			return all, err
		}
		if p.Names != nil {
			all.Names = append(padded(slices.Grow(all.Names, n-len(all.Names)), len(all.numbers)), p.Names...)
		}
		for _, end := range p.moves.First {
			all.moves.First = append(all.moves.First, uint32(len(all.moves.To))+end)
		}
		all.numbers = append(all.numbers, p.numbers...)
		all.moves.To = append(all.moves.To, p.moves.To...)
		all.Priority = append(all.Priority, p.Priority...)
		all.Owner = append(all.Owner, p.Owner...)
	}
	if all.Names != nil {
		all.Names = padded(all.Names, len(all.numbers))
	}
	return all, cmp.Or(err, s.Err)
}
