// Package verify is the verifier of solutions to parity games. It shares no code with
// the solver, so that a fault in one is not hidden by the same fault in the other.
//
// A solution is right exactly when play cannot leave a player's region while they
// keep to their strategy, and every cycle that is then left in it has a greatest
// priority of their parity.
package verify

import (
	"context"
	"fmt"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/job"
)

// A Claim is a parity game and a supposed solution. Each slice has an item for
// each node. Left is the player Even.
type Claim struct {
	Graph    *graph.Graph
	Owner    []graph.Player
	Priority []int32
	Winner   []graph.Player
	Move     []graph.Node // read only where the owner is the winner
}

// A Flaw is where a claim is wrong.
type Flaw struct {
	Position graph.Position
	Reason   string
}

func (f *Flaw) Error() string { return fmt.Sprintf("at position %v, %s", f.Position, f.Reason) }

// Check returns a [*Flaw] if a claim is wrong. With m moves and priorities up to
// d, it takes time O(m log d).
func Check(ctx context.Context, c Claim) error {
	moves := c.Graph.Relation(graph.Left)
	if err := job.Reserve(ctx, moves.Len()+len(moves.To), 48); err != nil {
		return err
	}
	k := checker{c, job.Start(ctx, "verifying", "moves")}
	edges := make([]edge, 0, len(moves.To))
	for v := range graph.Node(moves.Len()) {
		options := moves.From(v)
		if c.Owner[v] == c.Winner[v] {
			if !slices.Contains(options, c.Move[v]) {
				return k.flaw(v, "the winner's strategy has no legal move")
			}
			options = c.Move[v : v+1]
		}
		for _, w := range options {
			if c.Winner[w] != c.Winner[v] {
				return k.flaw(v, "play can leave the winner's region")
			}
			edges = append(edges, edge{v, w, v, c.Priority[v]})
		}
		if err := k.meter.Work(len(options), 1); err != nil {
			return err
		}
	}
	return k.cycles(edges, moves.Len(), -1)
}

// An edge is a move that the strategies allow, between nodes that may each stand
// for several positions. It has the priority of the position that it leaves.
type edge struct {
	from, to int32
	source   graph.Node
	priority int32
}

type checker struct {
	Claim
	meter *job.Meter
}

func (k checker) flaw(v graph.Node, reason string) error { return &Flaw{k.Graph.Position(v), reason} }

// cycles looks, among edges on n nodes, for one that favours the loser and is the
// greatest on some cycle. It halves the range of priorities, as King, Kupferman and
// Vardi do ("On the complexity of parity word automata", 2001): such a cycle lies
// within a strong component of the lower edges, or else has a higher edge, and then
// each of those components can be shrunk to a node. Priorities up to floor have
// been seen to.
func (k checker) cycles(edges []edge, n int, floor int32) error {
	least, greatest := int32(-1), int32(-1) // of the priorities that favour the loser
	for _, e := range edges {
		if e.priority > floor && graph.Player(e.priority%2) != k.Winner[e.source] {
			greatest = max(greatest, e.priority)
			if least < 0 || e.priority < least {
				least = e.priority
			}
		}
	}
	if least < 0 {
		return nil
	}
	middle := least + (greatest-least)/2
	component, err := kosaraju(k.meter, edges, n, middle)
	if err != nil {
		return err
	}
	inner := 0
	for i, e := range edges {
		if e.priority > middle || component[e.from] != component[e.to] {
			edges[i].from = component[e.from]
			edges[i].to = component[e.to]
			continue
		}
		if e.priority == middle && graph.Player(middle%2) != k.Winner[e.source] {
			return k.flaw(e.source, fmt.Sprintf("the loser can keep to a cycle whose greatest priority is %d", middle))
		}
		edges[i], edges[inner] = edges[inner], e
		inner++
	}
	if least == greatest {
		return nil
	}
	lower, upper := edges[:inner], edges[inner:]
	if err := k.cycles(lower, renumber(lower, n), floor); err != nil {
		return err
	}
	return k.cycles(upper, renumber(upper, n), middle)
}

// renumber numbers the ends of some edges from 0, and returns how many they are.
func renumber(edges []edge, n int) (count int) {
	number := make([]int32, n) // plus 1
	for i := range edges {
		for _, end := range [...]*int32{&edges[i].from, &edges[i].to} {
			if number[*end] == 0 {
				count++
				number[*end] = int32(count)
			}
			*end = number[*end] - 1
		}
	}
	return count
}
