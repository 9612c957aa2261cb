package codec

import (
	"bufio"
	"context"

	"hypergame/games/graph"
	"hypergame/games/job"
)

// An Entry is a move to write, or a position alone if To is graph.NoNode.
type Entry struct {
	From, To graph.Node
	Player   graph.Player
}

// EachPosition visits the positions of g in order.
func EachPosition(ctx context.Context, g *graph.Graph, visit func(Entry) error) error {
	meter := job.Start(ctx, "writing", "positions")
	for v := range graph.Node(g.Len()) {
		if err := visit(Entry{From: v, To: graph.NoNode}); err != nil {
			return err
		}
		if err := meter.Add(1); err != nil {
			return err
		}
	}
	return nil
}

// EachMove visits the moves of g by source, and then by player.
func EachMove(ctx context.Context, g *graph.Graph, visit func(Entry) error) error {
	meter := job.Start(ctx, "writing", "moves")
	players := graph.Players(g.Impartial())
	for v := range graph.Node(g.Len()) {
		for _, player := range players {
			for _, w := range g.Relation(player).From(v) {
				if err := visit(Entry{v, w, player}); err != nil {
					return err
				}
				if err := meter.Add(1); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// Numbering numbers the positions of g from 0, for a format that has no names. If they are the
// ints 0..n-1, in whatever order, each is its own number. Otherwise each has its place in g.
func Numbering(g *graph.Graph) func(graph.Node) int {
	for v := range graph.Node(g.Len()) {
		p := g.Position(v)
		n, ok := p.Int()
		if !ok || p.Kind() == graph.BoolKind || n < 0 || n >= int64(g.Len()) {
			return func(v graph.Node) int { return int(v) }
		}
	}
	return func(v graph.Node) int {
		n, _ := g.Position(v).Int()
		return int(n)
	}
}

// ByFirstMention visits the moves of g so that each position's options, and
// the positions as first mentioned, are in g's order. A position comes alone
// only where no move can bring it in. Time and memory are linear.
func ByFirstMention(ctx context.Context, g *graph.Graph, visit func(Entry) error) error {
	next := graph.Node(0)
	inOrder := true
	err := EachMove(ctx, g, func(e Entry) error {
		for _, v := range [...]graph.Node{e.From, e.To} {
			inOrder = inOrder && v <= next
			next = max(next, v+1)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if inOrder && int(next) == g.Len() {
		return EachMove(ctx, g, visit)
	}
	return interleave(ctx, g, visit)
}

// interleave takes the positions v in order. For each it visits the moves that have become
// possible: those that mention no position beyond v. A row of options that reaches a later
// position stops there, and waits in that position's list.
func interleave(ctx context.Context, g *graph.Graph, visit func(Entry) error) error {
	players := graph.Players(g.Impartial())
	if err := job.Reserve(ctx, g.Len(), 4+8*len(players)); err != nil {
		return err
	}
	// Row r belongs to position r/len(players). The lists are linked through rows by r+1, and end in 0.
	waiting := make([]uint32, g.Len())
	rows := make([]struct{ visited, link uint32 }, g.Len()*len(players))
	wait := func(r int, v graph.Node) {
		rows[r].link = waiting[v]
		waiting[v] = uint32(r + 1)
	}
	meter := job.Start(ctx, "writing", "moves")
	mentioned := graph.NoNode
	advance := func(r int, limit graph.Node) error {
		from := graph.Node(r / len(players))
		player := players[r%len(players)]
		for _, to := range g.Relation(player).From(from)[rows[r].visited:] {
			if to > limit && (to > limit+1 || mentioned >= limit) { // one move may bring in both its ends
				wait(r, to)
				break
			}
			rows[r].visited++
			mentioned = max(mentioned, from, to)
			if err := visit(Entry{from, to, player}); err != nil {
				return err
			}
			if err := meter.Add(1); err != nil {
				return err
			}
			limit = max(limit, mentioned)
		}
		return nil
	}
	for v := range graph.Node(g.Len()) {
		for r := int(waiting[v]) - 1; r >= 0; {
			following := int(rows[r].link) - 1
			if err := advance(r, v); err != nil {
				return err
			}
			r = following
		}
		for r := int(v) * len(players); r < int(v+1)*len(players); r++ {
			if err := advance(r, v); err != nil {
				return err
			}
		}
		if mentioned < v {
			mentioned = v
			if err := visit(Entry{From: v, To: graph.NoNode}); err != nil {
				return err
			}
		}
		if err := meter.Work(0, 1); err != nil {
			return err
		}
	}
	return nil
}

// A Printer writes the entries of a graph, with a function that appends a label.
type Printer struct {
	*bufio.Writer
	Graph *graph.Graph
	Spell func([]byte, graph.Position) ([]byte, error)
}

// Print writes a template with S, T and P replaced by the source, the target
// and the player of an entry.
func (p Printer) Print(template string, e Entry) (err error) {
	b := p.AvailableBuffer()
	for i := 0; i < len(template) && err == nil; i++ {
		switch template[i] {
		case 'S':
			b, err = p.Spell(b, p.Graph.Position(e.From))
		case 'T':
			b, err = p.Spell(b, p.Graph.Position(e.To))
		case 'P':
			b = append(b, e.Player.String()...)
		default:
			b = append(b, template[i])
		}
	}
	if err == nil {
		_, err = p.Write(b)
	}
	return err
}
