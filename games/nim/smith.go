package nim

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/internal/bitset"
	"hypergame/games/internal/parallel"
	"hypergame/games/internal/retrograde"
	"hypergame/games/job"
)

// ErrPartizan is the error for a game in which the players' moves may differ.
var ErrPartizan = errors.New("nim values are for impartial games, and this one is partizan")

const unmarked = -1

// Values holds the nim value of every position of a graph.
type Values struct {
	graph *graph.Graph
	marks []int32 // or unmarked, for an infinite value
	ends  bool
}

// OfGraph returns the nim values of an impartial graph with m moves, in time
// O(m√m), or O(m) if it has no cycle.
func OfGraph(ctx context.Context, g *graph.Graph) (*Values, error) {
	vs, err := newValues(ctx, g)
	if err != nil {
		return nil, err
	}
	order, ends, err := g.Postorder(ctx)
	switch {
	case err != nil:
	case ends:
		vs.ends = true
		err = vs.markByMex(ctx, order)
	default:
		err = vs.markBySmith(ctx, nil)
	}
	if err != nil {
		return nil, err
	}
	return vs, nil
}

// Restore returns the values of g if they have the given [Values.Marks]. It works them out
// again to see that, as the marks alone do not show that their marking is well founded.
func Restore(ctx context.Context, g *graph.Graph, marks []int32) (*Values, error) {
	vs, err := OfGraph(ctx, g)
	if err == nil && !slices.Equal(vs.marks, marks) {
		return nil, errors.New("the nim values do not follow from the moves")
	}
	return vs, err
}

func newValues(ctx context.Context, g *graph.Graph) (*Values, error) {
	if !g.Impartial() {
		return nil, ErrPartizan
	}
	if err := job.Reserve(ctx, g.Len(), 4); err != nil {
		return nil, err
	}
	return &Values{graph: g, marks: make([]int32, g.Len())}, nil
}

func (vs *Values) options(v graph.Node) []graph.Node { return vs.graph.Relation(graph.Left).From(v) }

// markByMex gives each node of a graph with no cycle the mex of its options' values.
func (vs *Values) markByMex(ctx context.Context, postorder []graph.Node) error {
	meter := job.Start(ctx, "marking", "positions")
	seenBy := []graph.Node{graph.NoNode} // the last node to have an option of each value
	for _, v := range postorder {
		for _, w := range vs.options(v) {
			seenBy[vs.marks[w]] = v
		}
		for seenBy[vs.marks[v]] == v {
			vs.marks[v]++
		}
		if int(vs.marks[v]) == len(seenBy)-1 {
			seenBy = append(seenBy, graph.NoNode)
		}
		if err := meter.Work(1, len(vs.options(v))); err != nil {
			return err
		}
	}
	return nil
}

// markBySmith is Smith's marking, with a pass for each of the values 0, 1, …. A
// candidate for k is an unmarked position that has options marked 0..k-1.
//
// A candidate gets k once no option has k and each unmarked option has an option marked k.
// That is the same as being lost in a game on the unmarked positions, in which those that are no
// candidates cannot lose. So a pass is one retrograde analysis, in linear time. A position of
// value k needs k²/2 moves below it, so with m moves there are O(√m) passes.
//
// If depths is not nil, it gets the depth of each mark within its pass.
func (vs *Values) markBySmith(ctx context.Context, depths []int32) error {
	game := retrograde.Game{Relation: vs.graph.Relation(graph.Left)}
	var nodes []graph.Node // of the graph, for each of game; nil while they are the same
	for k := int32(0); game.Len() > 0; k++ {
		depth, err := retrograde.Depths(ctx, game)
		if err != nil {
			return err
		}
		candidates, marked := bitset.New(game.Len()), bitset.New(game.Len())
		err = parallel.For(ctx, game.Len(), 1<<12, func(lo, hi int) {
			for i := lo; i < hi; i++ {
				v := graph.Node(i)
				odd := depth[i] & 1
				if nodes != nil {
					v = nodes[i]
				}
				// This has no branches, as they could not be predicted. A lost node has an even
				// depth, and gets k. A won one stays a candidate. A draw's depth is -1.
				vs.marks[v] = k | -odd
				if depths != nil {
					depths[v] = depth[i]
				}
				marked[i/64] |= uint64(1-odd) << (i & 63)
				candidates[i/64] |= uint64(odd&^(depth[i]>>31)) << (i & 63)
			}
		})
		if err != nil {
			return err
		}
		var kept []graph.Node
		if game, kept, err = nextPass(ctx, game, candidates, marked); err != nil {
			return err
		}
		if nodes != nil {
			for i, v := range kept {
				kept[i] = nodes[v]
			}
		}
		nodes = kept
	}
	return nil
}

// nextPass returns the game on the candidates that won the last pass and their
// unmarked options, which are all that can matter from now on.
func nextPass(ctx context.Context, game retrograde.Game, won, marked bitset.Set) (retrograde.Game, []graph.Node, error) {
	andNot := func(a, b uint64) uint64 { return a &^ b }
	candidates := won
	if game.Safe != nil {
		candidates = won.Zip(game.Safe, andNot)
	}
	game.Safe = candidates.Complement(game.Len())
	open := marked.Complement(game.Len())
	if 4*candidates.Count() > open.Count() {
		return retrograde.Restrict(ctx, game, open) // too few others could be dropped to repay looking for them
	}
	keep := slices.Clone(candidates)
	meter := job.Start(ctx, "marking", "positions")
	for v := range candidates.All() {
		for _, w := range game.From(v) {
			keep.Add(w)
		}
		if err := meter.Work(1, len(game.From(v))); err != nil {
			return game, nil, err
		}
	}
	return retrograde.Restrict(ctx, game, keep.Zip(marked, andNot))
}

// Graph returns the graph whose values these are.
func (vs *Values) Graph() *graph.Graph { return vs.graph }

// Marks returns the value of each node, with -1 for an infinite one. The caller must not change it.
func (vs *Values) Marks() []int32 { return vs.marks }

// Ends reports whether the graph is known to have no cycle.
func (vs *Values) Ends() bool { return vs.ends }

// At returns the value of v.
func (vs *Values) At(v graph.Node) Value {
	if vs.marks[v] != unmarked {
		return Int(int(vs.marks[v]))
	}
	var exits []*big.Int
	for _, w := range vs.options(v) {
		if vs.marks[w] != unmarked {
			exits = append(exits, big.NewInt(int64(vs.marks[w])))
		}
	}
	return Infinity(exits...)
}

// A Marking is the values of a graph with the order in which Smith's algorithm
// finds them.
type Marking struct {
	Values
	depths []int32
}

// Mark runs Smith's algorithm on an impartial graph, in time O(m√m).
func Mark(ctx context.Context, g *graph.Graph) (*Marking, error) {
	vs, err := newValues(ctx, g)
	if err != nil {
		return nil, err
	}
	m := &Marking{*vs, make([]int32, g.Len())}
	if err := m.markBySmith(ctx, m.depths); err != nil {
		return nil, err
	}
	return m, nil
}

// Counter says how late a position of finite value was marked among those with
// its value. After any move from it to a greater or an infinite value, there is
// a move back to the same value and a lower counter. It depends only on what
// the position can reach.
func (m *Marking) Counter(v graph.Node) int { return int(m.depths[v]) }

// Order returns the nodes in the order of marking, with the infinite ones last.
func (m *Marking) Order(ctx context.Context) ([]graph.Node, error) {
	if err := job.Reserve(ctx, len(m.marks), 4); err != nil {
		return nil, err
	}
	// This is a counting sort by stage, so only the distinct stages need comparing.
	type stage struct {
		mark  uint32 // unmarked is the greatest
		depth int32
	}
	stageOf := func(v int) stage {
		if m.marks[v] == unmarked {
			return stage{mark: uint32(m.marks[v])}
		}
		return stage{uint32(m.marks[v]), m.depths[v]}
	}
	meter := job.Start(ctx, "ordering", "positions")
	place := map[stage]int{}
	var stages []stage
	for v := range m.marks {
		place[stageOf(v)]++
		if len(place) > len(stages) {
			stages = append(stages, stageOf(v))
		}
		if err := meter.Work(0, 1); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(stages, func(a, b stage) int { return cmp.Or(cmp.Compare(a.mark, b.mark), cmp.Compare(a.depth, b.depth)) })
	next := 0
	for _, s := range stages {
		count := place[s]
		place[s] = next
		next += count
	}
	order := make([]graph.Node, len(m.marks))
	for v := range m.marks {
		order[place[stageOf(v)]] = graph.Node(v)
		place[stageOf(v)]++
		if err := meter.Add(1); err != nil {
			return nil, err
		}
	}
	return order, nil
}
