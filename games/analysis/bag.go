package analysis

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"hypergame/games/game"
	"hypergame/games/graph"
)

// A bag is the arena of sums without regard to the order of their parts, which
// is far smaller than the product when parts are alike. It numbers the parts,
// and a position is a sorted tuple of numbers.
type bag struct {
	impartial bool
	numbers   map[string]int64
	pieces    []piece

	work, allowed float64 // in parts of the options listed
}

var errLaborious = errors.New("the search needs more work than it is allowed")

func (b *bag) charge(work float64) error {
	if b.work+work > b.allowed {
		return errLaborious
	}
	b.work += work
	return nil
}

// breadth bounds the number of g's options, roughly, without listing those of a
// heap or a compound.
func breadth(ctx context.Context, g game.Game, player graph.Player) (float64, error) {
	compound, isCompound := g.(*game.Compound)
	if _, isSum := g.(*game.Sum); isSum || isCompound {
		sum, product := 0.0, 1.0
		for _, part := range game.Parts(g) {
			n, err := breadth(ctx, part, player)
			if err != nil {
				return 0, err
			}
			sum, product = sum+n, product*(n+1)
		}
		if isCompound {
			if move, _ := compound.Rule(); move != game.One {
				return product, nil
			}
		}
		return sum, nil
	}
	if isClosed(g) {
		return heapSize(g), nil
	}
	options, err := g.Options(ctx, player)
	return float64(len(options)), err
}

// heapSize returns the counters in a game that isClosed.
func heapSize(g game.Game) (size float64) {
	if c, ok := g.(game.Canonical); ok {
		n, _ := c.Value.Nimber()
		size, _ = n.Float64()
		return size
	}
	heaps, ok := g.Position().Items()
	if !ok {
		heaps = []graph.Position{g.Position()}
	}
	for _, heap := range heaps {
		if n, ok := heap.BigInt(); ok {
			x, _ := n.Float64()
			size += x
		}
	}
	return size
}

type piece struct {
	game     game.Game
	options  [2][][]int64
	expanded [2]bool
}

func (b *bag) Impartial() bool { return b.impartial }

func (b *bag) number(g game.Game) []int64 {
	var numbers []int64
	for _, part := range leaves(g) {
		key := part.Key()
		n, ok := b.numbers[key]
		if !ok {
			n = int64(len(b.pieces))
			b.numbers[key], b.pieces = n, append(b.pieces, piece{game: part})
		}
		numbers = append(numbers, n)
	}
	slices.Sort(numbers)
	return numbers
}

func (b *bag) locate(g game.Game) graph.Position { return graph.Ints(b.number(g)...) }

func (b *bag) parts(p graph.Position) []game.Game {
	numbers, _ := p.AppendInts(nil)
	parts := make([]game.Game, len(numbers))
	for i, n := range numbers {
		parts[i] = b.pieces[n].game
	}
	return parts
}

func (b *bag) options(ctx context.Context, n int64, player graph.Player) ([][]int64, error) {
	if !b.pieces[n].expanded[player] {
		if !math.IsInf(b.allowed, 1) {
			count, err := breadth(ctx, b.pieces[n].game, player)
			if err = cmp.Or(err, b.charge(count*float64(len(game.Parts(b.pieces[n].game))))); err != nil {
				return nil, err
			}
		}
		options, err := b.pieces[n].game.Options(ctx, player)
		if err != nil {
			return nil, err
		}
		numbered := make([][]int64, len(options))
		for i, option := range options {
			if ctx.Err() != nil {
				return nil, context.Cause(ctx)
			}
			numbered[i] = b.number(option)
		}
		b.pieces[n].options[player], b.pieces[n].expanded[player] = numbered, true
	}
	return b.pieces[n].options[player], nil
}

func (b *bag) Moves(ctx context.Context, player graph.Player, from []graph.Position, out *graph.Options) error {
	var numbers, next []int64
	for _, p := range from {
		numbers, _ = p.AppendInts(numbers[:0])
		for i, n := range numbers {
			if i > 0 && n == numbers[i-1] {
				continue
			}
			options, err := b.options(ctx, n, player)
			if err == nil {
				err = cmp.Or(context.Cause(ctx), b.charge(float64(len(options)*len(numbers))))
			}
			if err != nil {
				return err
			}
			for _, option := range options {
				next = append(append(append(next[:0], numbers[:i]...), option...), numbers[i+1:]...)
				slices.Sort(next)
				out.AddInts(next...)
			}
		}
		out.Next()
	}
	return nil
}
