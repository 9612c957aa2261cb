// Package payoff solves zero-sum games with scores and chance.
//
// Each position of a [Game] has an [Owner]. Left moves to maximise and Right to
// minimise, chance moves by weights, and an end pays Left a number. A move is worth
// what it pays, plus the discount times the value that it leads to. The values are
// thus a fixed point of a monotone map, as outcomes are, with numbers for truth values.
// Where play can go on for ever there may be many, between the least, μ, and the
// greatest, ν.
//
// [Explore] makes a game from rules. [Solve] takes its strong components from the
// ends back, in fractions or in floats with proved bounds. [Iterate] applies the map
// itself, and predicts how fast that converges.
package payoff

import (
	"math/big"
	"slices"

	"hypergame/games/graph"
)

// An Owner says what happens at a position.
type Owner uint8

// The owners. The first two have the numbers of the players of package graph.
const (
	Left   Owner = iota // chooses a move, to maximise
	Right               // chooses a move, to minimise
	Chance              // draws a move
	End                 // the game is over
)

// String returns "L", "R", "chance" or "end".
func (o Owner) String() string { return [...]string{"L", "R", "chance", "end"}[o] }

// Start is the node at which a game starts.
const Start graph.Node = 0

// A Game is a finite game with scores and chance. It is immutable.
type Game struct {
	graph    *graph.Graph
	moves    graph.Relation
	owners   []Owner
	discount Number

	// The amounts of v are those of indices from firstAmount[v] up to firstAmount[v+1].
	// An end has one, its payoff. Any other position has one for each move, or none if
	// its moves pay nothing or are equally likely.
	firstAmount []uint32
	indices     indexList // into numbers
	numbers     []Number  // each once

	// The strong components, each after all those that it leads to. Each is in the order in which a depth-first
	// search left its nodes. Few moves then lead to a later node, so one pass carries news a long way.
	components graph.Relation

	levels       graph.Relation // of components, each of which leads only to those of earlier levels
	cyclicLevels int            // how many have a component with a cycle

	least, greatest Number // of the ends' payoffs, if the game has cycles and no discount
}

// Graph returns the positions and their moves, whoever makes them.
func (g *Game) Graph() *graph.Graph { return g.graph }

// Owner returns the owner of v.
func (g *Game) Owner(v graph.Node) Owner { return g.owners[v] }

// Discount returns the factor by which each move shrinks all that follows it.
func (g *Game) Discount() Number { return g.discount }

// HasCycles reports whether a position can occur twice in a play.
func (g *Game) HasCycles() bool { return g.cyclicLevels > 0 }

// Payoff returns what an end pays.
func (g *Game) Payoff(v graph.Node) Number { return g.amount(v, 0) }

// Payment returns what the k-th move of a player's position pays.
func (g *Game) Payment(v graph.Node, k int) Number {
	if !g.hasAmounts(v) {
		return zero
	}
	return g.amount(v, k)
}

// Probabilities returns those of the moves from a position of chance.
func (g *Game) Probabilities(v graph.Node) []*big.Rat {
	probabilities := make([]*big.Rat, len(g.moves.From(v)))
	if !g.hasAmounts(v) {
		return slices.Repeat([]*big.Rat{big.NewRat(1, int64(len(probabilities)))}, len(probabilities))
	}
	total := new(big.Rat)
	for k := range probabilities {
		total.Add(total, g.amount(v, k).Rat())
	}
	for k := range probabilities {
		probabilities[k] = new(big.Rat).Quo(g.amount(v, k).Rat(), total)
	}
	return probabilities
}

func (g *Game) hasAmounts(v graph.Node) bool { return g.firstAmount[v] != g.firstAmount[v+1] }

func (g *Game) amount(v graph.Node, k int) Number {
	return g.numbers[g.indices.at(int(g.firstAmount[v])+k)]
}

func (g *Game) isDiscounted() bool {
	return g.discount.float != 1 || g.discount.rat != nil && !g.discount.rat.IsInt()
}

// hasFloats reports whether any number of the game was given as a float.
func (g *Game) hasFloats() bool {
	return g.discount.IsFloat() || slices.ContainsFunc(g.numbers, Number.IsFloat)
}

// pays reports whether some move from v pays.
func (g *Game) pays(v graph.Node) bool { return g.owners[v] < Chance && g.hasAmounts(v) }

// appendFloats appends a float for each move from v: what it pays, or for chance its
// probability times the discount. With k moves, a probability has been rounded at most
// k + 4 times.
func (g *Game) appendFloats(floats []float64, v graph.Node) []float64 {
	count := len(g.moves.From(v))
	if !g.hasAmounts(v) {
		each := 0.0
		if g.owners[v] == Chance {
			each = g.discount.float / float64(count)
		}
		for range count {
			floats = append(floats, each)
		}
		return floats
	}
	total := 0.0
	for k := range count {
		x := g.amount(v, k).float
		floats = append(floats, x)
		total += x
	}
	if g.owners[v] != Chance {
		return floats
	}
	weights := floats[len(floats)-count:]
	if total > maxFloat || total < 1/maxFloat { // the weights may have overflowed or underflowed
		total = 1
		for k, p := range g.Probabilities(v) {
			weights[k], _ = p.Float64()
		}
	}
	for k, weight := range weights {
		weights[k] = weight / total * g.discount.float
	}
	return floats
}
