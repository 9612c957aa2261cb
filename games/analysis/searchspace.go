package analysis

import (
	"context"
	"errors"
	"math"
	"slices"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/internal/memo"
)

// A searchSpace is an impartial ruleset in which a whole game is one position, as a
// breadth-first search or a fold needs it. For a partizan game a position is a turn:
// the game with a player to move.
type searchSpace struct {
	rules    graph.Ruleset
	store    *memo.Store // of what is known about the positions
	partizan bool
	sums     *multisets // what numbers the games; nil if a game's own position serves
}

// searchSpaceOf returns a space that holds g and all that it can reach.
func searchSpaceOf(g game.Game, t *terms) searchSpace {
	if a, ok := classify(g).searchSpace(); ok {
		return a
	}
	sums := &multisets{terms: t, impartial: g.Impartial(), allowed: math.Inf(1)}
	if !sums.impartial {
		return searchSpace{graph.Turns(sums), &t.memo, true, sums}
	}
	return searchSpace{sums, &t.memo, false, sums}
}

// position returns the position that stands for g with a player to move.
func (a searchSpace) position(ctx context.Context, g game.Game, toMove graph.Player) (p graph.Position, err error) {
	if a.sums == nil {
		p = g.Position()
	} else {
		var numbers []int64
		numbers, err = a.sums.number(ctx, g)
		p = graph.Ints(numbers...)
	}
	if a.partizan {
		p = graph.TurnPosition(p, toMove)
	}
	return p, err
}

// multisets is the ruleset of sums without regard to the order of their parts,
// which is far smaller than the product when parts are alike. A position is a
// sorted tuple of the numbers of terms.
type multisets struct {
	*terms
	impartial bool

	// Work is counted in the parts of the options listed. Beyond what is allowed,
	// Moves fails with errTooMuchWork.
	work, allowed float64
}

func (m *multisets) Impartial() bool { return m.impartial }

func (m *multisets) Moves(ctx context.Context, player graph.Player, from []graph.Position, out *graph.Options) error {
	var numbers, next []int64
	for _, p := range from {
		numbers, _ = p.AppendInts(numbers[:0])
		for i, n := range numbers {
			if i > 0 && n == numbers[i-1] { // equal parts have the same moves
				continue
			}
			options, err := m.chargedOptions(ctx, n, player, len(numbers))
			if err != nil {
				return err
			}
			for _, option := range options {
				next = append(next[:0], numbers[:i]...)
				next = append(next, option...)
				next = append(next, numbers[i+1:]...)
				slices.Sort(next)
				out.AddInts(next...)
			}
		}
		out.Next()
	}
	m.size += len(from)
	return nil
}

// chargedOptions returns the options of term n within a sum of so many parts, and counts the
// work. It estimates that first, as one term can have too many options to list.
func (m *multisets) chargedOptions(ctx context.Context, n int64, player graph.Player, parts int) ([][]int64, error) {
	t := m.games[n]
	if t.options[player] == nil && !math.IsInf(m.allowed, 1) {
		count, err := estimateOptions(ctx, t.game, player)
		if err != nil {
			return nil, err
		}
		if err := m.charge(count * float64(len(game.Parts(t.game)))); err != nil {
			return nil, err
		}
	}
	options, err := m.options(ctx, n, player)
	if err != nil {
		return nil, err
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return options, m.charge(float64(len(options) * parts))
}

var errTooMuchWork = errors.New("the search needs more work than it is allowed")

func (m *multisets) charge(work float64) error {
	if m.work+work > m.allowed {
		return errTooMuchWork
	}
	m.work += work
	return nil
}

// estimateOptions returns a rough upper bound on the number of g's options, without listing
// those of a heap or a compound.
func estimateOptions(ctx context.Context, g game.Game, player graph.Player) (float64, error) {
	compound, isCompound := g.(*game.Compound)
	_, isSum := g.(*game.Sum)
	if isSum || isCompound {
		inOnePart, inAnyParts := 0.0, 1.0
		for _, part := range game.Parts(g) {
			n, err := estimateOptions(ctx, part, player)
			if err != nil {
				return 0, err
			}
			inOnePart += n
			inAnyParts *= n + 1
		}
		if isCompound {
			if move, _ := compound.Rule(); move != game.One {
				return inAnyParts, nil
			}
		}
		return inOnePart, nil
	}
	if h, ok := classify(g).(heap); ok {
		return h.totalSize(), context.Cause(ctx)
	}
	options, err := g.Options(ctx, player)
	return float64(len(options)), err
}
