package payoff

import (
	"context"
	"math"
	"math/big"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/internal/hugepage"
)

// exactValues hold a fraction for each node, as a machine int wherever they can.
type exactValues struct {
	ints      []int64
	fractions []*big.Rat // where ints has notSmall; nil until one has
}

// A small int is one below 2⁶² in magnitude, so that two can be added.
const (
	smallLimit = 1 << 62
	notSmall   = math.MinInt64
)

// smallInt returns x if it is a small int, and else notSmall.
func smallInt(x *big.Rat) int64 {
	if !x.IsInt() || x.Num().BitLen() > 62 {
		return notSmall
	}
	return x.Num().Int64()
}

func (x *exactValues) at(v graph.Node) *big.Rat {
	if x.ints[v] == notSmall {
		return x.fractions[v]
	}
	return new(big.Rat).SetInt64(x.ints[v])
}

func (x *exactValues) set(e *effort, v graph.Node, value *big.Rat) error {
	x.ints[v] = smallInt(value)
	if x.ints[v] != notSmall {
		return nil
	}
	if x.fractions == nil {
		if err := job.Reserve(e.ctx, len(x.ints), 8); err != nil {
			return err
		}
		x.fractions = make([]*big.Rat, len(x.ints))
	}
	x.fractions[v] = value
	return e.made(value)
}

// An exactSolver finds a fixed point in fractions. A node on no cycle takes one look at its
// options, and a component with cycles is left to strategy improvement.
type exactSolver struct {
	*fixedPoint
	*effort
	game     *Game
	discount *big.Rat // nil if it is 1
	amounts  []int64  // the game's numbers as from smallInt
	sub      *subgame // nil if the game has no cycles
}

func solveExactly(ctx context.Context, g *Game, winner side) (*fixedPoint, error) {
	n := len(g.owners)
	if err := job.Reserve(ctx, n, 16); err != nil {
		return nil, err
	}
	meter := job.Start(ctx, "solving", "positions")
	s := exactSolver{
		fixedPoint: &fixedPoint{exact: &exactValues{ints: hugepage.Make[int64](n)}, moves: make([]graph.Node, n)},
		effort:     &effort{ctx: ctx, meter: meter, allowance: math.Inf(1)},
		game:       g,
	}
	if g.isDiscounted() {
		s.discount = g.discount.Rat()
	}
	for _, number := range g.numbers {
		s.amounts = append(s.amounts, smallInt(number.Rat()))
	}
	if g.HasCycles() {
		s.sub = newSubgame(g, winner, make([]graph.Node, n))
	}
	return s.fixedPoint, g.eachComponent(meter, s.solveComponent)
}

// eachComponent calls solve on the strong components, from the ends back.
func (g *Game) eachComponent(meter *job.Meter, solve func(component []graph.Node) error) error {
	for c := range graph.Node(g.components.Len()) {
		component := g.components.From(c)
		if err := solve(component); err != nil {
			return meter.Explain(err)
		}
		if err := meter.Work(len(component), 8); err != nil {
			return err
		}
	}
	return nil
}

func (s *exactSolver) solveComponent(component []graph.Node) error {
	g := s.game
	v := component[0]
	switch {
	case g.HasCycles() && g.isCyclic(component):
		return s.solveCycles(component)
	case g.owners[v] == End:
		return s.exact.set(s.effort, v, g.Payoff(v).Rat())
	case g.owners[v] == Chance:
		return s.exact.set(s.effort, v, s.average(v))
	case s.discount == nil && s.chooseAmongInts(v):
		return nil
	}
	return s.exact.set(s.effort, v, s.choose(v))
}

// discounted returns x times the discount.
func (s *exactSolver) discounted(x *big.Rat) *big.Rat {
	if s.discount == nil {
		return x
	}
	return new(big.Rat).Mul(s.discount, x)
}

// average returns the value of a node of chance.
func (s *exactSolver) average(v graph.Node) *big.Rat {
	var sum *big.Rat
	for k, probability := range s.game.Probabilities(v) {
		sum = addProduct(sum, probability, s.exact.at(s.game.moves.From(v)[k]))
	}
	return s.discounted(sum)
}

// choose sets the move at a player's node, and returns its worth.
func (s *exactSolver) choose(v graph.Node) (best *big.Rat) {
	g := s.game
	better := 1
	if g.owners[v] == Right {
		better = -1
	}
	for k, w := range g.moves.From(v) {
		worth := s.discounted(s.exact.at(w))
		if g.pays(v) {
			worth = new(big.Rat).Add(worth, g.amount(v, k).Rat())
		}
		if best == nil || worth.Cmp(best) == better {
			best = worth
			s.moves[v] = w
		}
	}
	return best
}

// chooseAmongInts sets the move and the value of a player's node, if all the numbers
// that this takes are small ints. It reports whether they are.
func (s *exactSolver) chooseAmongInts(v graph.Node) bool {
	g := s.game
	sign := int64(1)
	if g.owners[v] == Right {
		sign = -1
	}
	pays := g.pays(v)
	first := int(g.firstAmount[v])
	best := int64(math.MinInt64)
	move := graph.NoNode
	for k, w := range g.moves.From(v) {
		value := s.exact.ints[w]
		payment := int64(0)
		if pays {
			payment = s.amounts[g.indices.at(first+k)]
		}
		if value == notSmall || payment == notSmall {
			return false
		}
		if worth := sign * (payment + value); worth > best {
			best = worth
			move = w
		}
	}
	if best <= -smallLimit || best >= smallLimit {
		return false
	}
	s.exact.ints[v] = sign * best
	s.moves[v] = move
	return true
}

// solveCycles solves a component with cycles. A short iteration in floats gives the strategies
// to start from, which are often optimal already. Nothing else depends on those floats.
func (s *exactSolver) solveCycles(component []graph.Node) error {
	sub := s.sub
	err := sub.load(s.ctx, s.meter, component, func(w graph.Node) interval { return Fraction(s.exact.at(w)).enclosure() })
	if err != nil {
		return err
	}
	all := sub.start()
	it := intervalIteration{subgame: sub, margin: 1e-13 * all.width()}
	if all.width() < maxFloat {
		if err := it.run(s.ctx, s.meter, firstPasses, 1e-12*all.width()); err != nil {
			return err
		}
	}
	p, err := newImprover(sub, s.effort)
	if err != nil {
		return err
	}
	for w := sub.size(); w < len(sub.nodes); w++ {
		p.values[w] = sub.reflectRat(s.exact.at(sub.nodes[w]))
	}
	if err := p.run(sub.floor.Rat()); err != nil {
		return err
	}
	for i, v := range sub.nodes[:sub.size()] {
		if err := s.exact.set(s.effort, v, sub.reflectRat(p.values[i])); err != nil {
			return err
		}
	}
	copy(sub.choices, p.choices)
	sub.storeMoves(s.moves)
	s.endless = s.endless || sub.endless
	return nil
}
