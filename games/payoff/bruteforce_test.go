package payoff

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"hypergame/games/graph"
	"hypergame/games/job"
)

// An oracle has the payoff of every pair of positional strategies. It reads the table of steps,
// and shares no code with the solver.
type oracle struct {
	steps    table
	discount *big.Rat
	endless  *big.Rat // nil with a discount
	payoffs  map[string][]*big.Rat
}

// strategies returns all of one player's, each as the index of an option by position.
func (o *oracle) strategies(player Owner) [][]int {
	all := [][]int{make([]int, len(o.steps))}
	for v, s := range o.steps {
		if s.Owner != player {
			continue
		}
		for _, strategy := range all {
			for k := 1; k < len(s.Options); k++ {
				other := slices.Clone(strategy)
				other[v] = k
				all = append(all, other)
			}
		}
	}
	return all
}

// payoff returns what each position pays under two strategies, by Gauss–Jordan elimination.
func (o *oracle) payoff(left, right []int) []*big.Rat {
	key := fmt.Sprint(left, right)
	if known := o.payoffs[key]; known != nil {
		return known
	}
	n := len(o.steps)
	rows := o.equations(left, right)
	for c := range n {
		pivot := c + slices.IndexFunc(rows[c:], func(row []big.Rat) bool { return row[c].Sign() != 0 })
		rows[c], rows[pivot] = rows[pivot], rows[c]
		for r := range n {
			if r == c || rows[r][c].Sign() == 0 {
				continue
			}
			factor := new(big.Rat).Quo(&rows[r][c], &rows[c][c])
			for k := c; k <= n; k++ {
				rows[r][k].Sub(&rows[r][k], new(big.Rat).Mul(factor, &rows[c][k]))
			}
		}
	}
	for v := range n {
		o.payoffs[key] = append(o.payoffs[key], new(big.Rat).Quo(&rows[v][n], &rows[v][v]))
	}
	return o.payoffs[key]
}

// equations returns the rows (I − P | b) of the Markov chain of two strategies.
func (o *oracle) equations(left, right []int) [][]big.Rat {
	n := len(o.steps)
	rows := make([][]big.Rat, n)
	ends := make([]bool, n) // whether an end can be reached
	for v, s := range o.steps {
		row := make([]big.Rat, n+1)
		weights := make([]big.Rat, len(s.Options))
		switch s.Owner {
		case End:
			row[n].Set(s.Amounts[0].Rat())
			ends[v] = true
		case Chance:
			for k := range weights {
				weights[k].SetInt64(1)
				if s.Amounts != nil {
					weights[k].Set(s.Amounts[k].Rat())
				}
			}
		default:
			k := left[v] + right[v]
			weights[k].SetInt64(1)
			if s.Amounts != nil {
				row[n].Set(s.Amounts[k].Rat())
			}
		}
		total := new(big.Rat)
		for k := range weights {
			total.Add(total, &weights[k])
		}
		for k, option := range s.Options {
			p := new(big.Rat).Quo(&weights[k], total)
			row[index(option)].Sub(&row[index(option)], p.Mul(p, o.discount))
		}
		rows[v] = row
	}
	for range n {
		for v, row := range rows {
			for w := range n {
				ends[v] = ends[v] || ends[w] && row[w].Sign() != 0
			}
		}
	}
	for v, row := range rows {
		if !ends[v] && o.endless != nil {
			clear(row)
			row[n].Set(o.endless)
		}
		row[v].Add(&row[v], big.NewRat(1, 1))
	}
	return rows
}

// guarantee returns what a player's strategy makes sure of at a position.
func (o *oracle) guarantee(player Owner, strategy []int, v int) *big.Rat {
	var payoffs []*big.Rat
	for _, reply := range o.strategies(Left + Right - player) {
		if player == Left {
			payoffs = append(payoffs, o.payoff(strategy, reply)[v])
		} else {
			payoffs = append(payoffs, o.payoff(reply, strategy)[v])
		}
	}
	if player == Left {
		return slices.MinFunc(payoffs, (*big.Rat).Cmp)
	}
	return slices.MaxFunc(payoffs, (*big.Rat).Cmp)
}

func (o *oracle) value(v int) *big.Rat {
	var guarantees []*big.Rat
	for _, strategy := range o.strategies(Left) {
		guarantees = append(guarantees, o.guarantee(Left, strategy, v))
	}
	return slices.MaxFunc(guarantees, (*big.Rat).Cmp)
}

// strategyOf returns a player's moves in a solution.
func (o *oracle) strategyOf(s *Solution, player Owner) []int {
	positions := s.Game().Graph()
	strategy := make([]int, len(o.steps))
	for v := range graph.Node(positions.Len()) {
		if i := index(positions.Position(v)); o.steps[i].Owner == player {
			strategy[i] = slices.Index(o.steps[i].Options, positions.Position(s.Move(v)))
		}
	}
	return strategy
}

// check holds the values of a solution against the oracle, and the moves of some players too.
func (o *oracle) check(t *testing.T, name string, s *Solution, players ...Owner) {
	t.Helper()
	if s.Error() > 1e-9 && o.discount.Cmp(big.NewRat(999, 1000)) != 1 || s.IsExact() && s.Error() != 0 {
		t.Errorf("%s: the error is %v", name, s.Error())
	}
	positions := s.Game().Graph()
	for v := range graph.Node(positions.Len()) {
		i := index(positions.Position(v))
		want := o.value(i)
		if s.HasValue(v) && !isWithin(s.Value(v), want, s.Error()) {
			t.Fatalf("%s: position %d is worth %v ± %v, want %v, in %v", name, i, s.Value(v), s.Error(), want, o.steps)
		}
		for _, player := range players {
			slack := max(s.Lower().Error(), s.Upper().Error())
			if got := o.guarantee(player, o.strategyOf(s, player), i); !isWithin(Fraction(got), want, slack) {
				t.Fatalf("%s: at %d the moves of %v make sure of %v, want %v, in %v", name, i, player, got, want, o.steps)
			}
		}
	}
}

// oracles returns those of μ and of ν.
func oracles(steps table, g *Game) (mu, nu *oracle) {
	mu = &oracle{steps: steps, discount: g.Discount().Rat(), payoffs: map[string][]*big.Rat{}}
	if mu.discount.Cmp(big.NewRat(1, 1)) < 0 {
		return mu, mu
	}
	var payoffs []*big.Rat
	for v := range graph.Node(g.Graph().Len()) {
		if s := steps[index(g.Graph().Position(v))]; s.Owner == End {
			payoffs = append(payoffs, s.Amounts[0].Rat())
		}
	}
	mu.endless = slices.MinFunc(payoffs, (*big.Rat).Cmp)
	return mu, &oracle{steps, mu.discount, slices.MaxFunc(payoffs, (*big.Rat).Cmp), map[string][]*big.Rat{}}
}

// eachRandomGame calls f on games with and without cycles, payments and a discount.
func eachRandomGame(t *testing.T, count int, f func(name string, g *Game, mu, nu *oracle)) {
	for seed := range count {
		random := rand.New(rand.NewPCG(uint64(seed), 27))
		discount := []Number{Int(1), Int(1), Int(1), Int(1), ratio(2, 3), Float(0.9), ratio(999_999, 1_000_000), Int(1)}[seed%8]
		steps := randomTable(random, seed%8 > 3, seed%8 == 7)
		g, err := steps.explore(t.Context(), discount)
		if err != nil { // no end can be reached
			continue
		}
		mu, nu := oracles(steps, g)
		f(fmt.Sprint("seed ", seed), g, mu, nu)
	}
}

func TestAgainstAllPositionalStrategies(t *testing.T) {
	games, gaps := 0, 0
	eachRandomGame(t, 800, func(name string, g *Game, mu, nu *oracle) {
		games++
		for _, arithmetic := range []Arithmetic{Exact, Floats} {
			s := mustSolve(t, g, arithmetic)
			mu.check(t, name+", μ", s.Lower(), Left, Right)
			nu.check(t, name+", ν", s.Upper(), Left, Right)
			mu.check(t, name+", left open", s, Left)
			nu.check(t, name+", left open", s, Right)
			for v := range graph.Node(g.Graph().Len()) {
				i := index(g.Graph().Position(v))
				if !s.HasValue(v) && mu.value(i).Cmp(nu.value(i)) == 0 {
					t.Fatalf("%s: position %d has a value, but none is given", name, i)
				}
			}
			if _, count := s.WidestGap(); count > 0 && arithmetic == Exact {
				gaps++
			}
		}
	})
	if games < 700 || gaps < 30 {
		t.Errorf("only %d games were tried, and μ and ν differ in %d", games, gaps)
	}
}

// Which method settles a component depends on their race, so here each is made to work alone.
func TestEachMethodAlone(t *testing.T) {
	ctx := t.Context()
	meter := job.Start(ctx, "solving", "positions")
	improve := func(bonus float64) func(*subgame, interval) error {
		return func(s *subgame, all interval) error {
			if s.endless {
				bonus = 0
			}
			return s.improveBounds(&effort{ctx: ctx, meter: meter, allowance: math.Inf(1)}, Float(bonus).Rat(), all)
		}
	}
	for _, method := range []string{"iteration", "gonum", "elimination"} {
		closed, tried := 0, 0
		eachRandomGame(t, 240, func(name string, g *Game, mu, _ *oracle) {
			f := &fixedPoint{bounds: make([]interval, len(g.owners)), moves: make([]graph.Node, len(g.owners))}
			s := newSubgame(g, side{Right, g.least}, make([]graph.Node, len(g.owners)))
			err := g.eachComponent(meter, func(component []graph.Node) (err error) {
				if v := component[0]; g.owners[v] == End {
					f.bounds[v] = g.Payoff(v).enclosure()
					return nil
				}
				if err := s.load(ctx, meter, component, func(v graph.Node) interval { return f.bounds[v] }); err != nil {
					return err
				}
				all := s.start()
				switch {
				case !s.cyclic:
					_, _, err = s.pass(meter)
				case method == "iteration":
					err = (&intervalIteration{subgame: s}).run(ctx, meter, 2000, 0)
				case method == "gonum":
					err = improve(1e-30)(s, all)
				default:
					err = improve(0)(s, all)
				}
				for i, v := range s.nodes[:s.size()] {
					f.bounds[v] = s.bounds[i]
				}
				s.storeMoves(f.moves)
				return err
			})
			tried++
			if err != nil {
				return
			}
			solution := newSolution(g, f, f, f, f)
			if solution.Error() < 1e-9 {
				closed++
			}
			for v, b := range f.bounds {
				i := index(g.graph.Position(graph.Node(v)))
				low := mu.guarantee(Left, mu.strategyOf(solution, Left), i)
				high := mu.guarantee(Right, mu.strategyOf(solution, Right), i)
				if low.Cmp(Float(b.low).Rat()) < 0 || high.Cmp(Float(b.high).Rat()) > 0 {
					t.Fatalf("%s, %s: the bounds at %d are %v, but the moves make sure of %v and %v", method, name, i, b, low, high)
				}
			}
		})
		if least := map[string]int{"iteration": 75, "gonum": 90, "elimination": 95}[method]; 100*closed < least*tried {
			t.Errorf("%s closes the bounds in only %d games of %d", method, closed, tried)
		}
	}
}
