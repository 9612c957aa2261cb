package game

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"sync"

	"hypergame/games/graph"
	"hypergame/games/job"
)

// MaxParts is the most parts that a sum can list. A larger [Multiple] can be
// valued and compared, but not played.
const MaxParts = 1 << 20

// ErrManyParts is the error for passing [MaxParts].
var ErrManyParts = fmt.Errorf("a sum can list at most %s parts", job.Count(MaxParts))

// A Sum is the disjunctive sum of its parts: a move is a move in one of them. On
// hypergames that is the coalgebraic sum. It is flat, and keeps its parts in order,
// the ended ones too.
type Sum struct {
	parts       []Game
	lastOperand int  // the index in parts at which the last argument of Add begins
	added       bool // whether Add had several arguments

	// These are worked out when they are first needed.
	measured, hashed sync.Once
	shape            shape
	key              string
}

// Add returns the sum of the games, with the parts of those that are sums.
func Add(games ...Game) (*Sum, error) {
	var parts []Game
	lastOperand := 0
	for _, g := range games {
		lastOperand = len(parts)
		if s, ok := g.(*Sum); ok {
			parts = append(parts, s.parts...)
		} else {
			parts = append(parts, g)
		}
		if len(parts) > MaxParts {
			return nil, ErrManyParts
		}
	}
	return &Sum{parts: parts, lastOperand: lastOperand, added: len(games) > 1}, nil
}

// Operands returns g and h if s was made as g + h.
func (s *Sum) Operands() (g, h *Sum, ok bool) {
	return &Sum{parts: s.parts[:s.lastOperand]}, &Sum{parts: s.parts[s.lastOperand:]}, s.added
}

// Parts returns the parts of a sum or a compound, or else g alone. The caller
// must not change them.
func Parts(g Game) []Game {
	switch g := g.(type) {
	case *Sum:
		return g.parts
	case *Compound:
		return g.parts
	}
	return []Game{g}
}

// Leaves yields the games that g is put together from by sums, negatives, multiples and
// compounds. As terms share their parts, it stops after the first thousand.
func Leaves(g Game) iter.Seq[Game] {
	return func(yield func(Game) bool) {
		const most = 1000
		todo := []Game{g}
		for i := 0; i < len(todo) && i < most; i++ {
			switch g := todo[i].(type) {
			case *Sum, *Compound:
				parts := Parts(g)
				todo = append(todo, parts[:min(len(parts), max(most-len(todo), 0))]...)
			case Negative:
				todo = append(todo, g.Of)
			case Multiple:
				todo = append(todo, g.Of)
			default:
				if !yield(g) {
					return
				}
			}
		}
	}
}

// With returns the sum in which the i-th part has moved to an option.
func (s *Sum) With(i int, option Game) *Sum {
	in := []Game{option}
	if inner, ok := option.(*Sum); ok {
		in = inner.parts
	}
	return &Sum{parts: slices.Concat(s.parts[:i], in, s.parts[i+1:])}
}

// Options implements [Game].
func (s *Sum) Options(ctx context.Context, player graph.Player) ([]Game, error) {
	return s.list(ctx, lister{}, player)
}

func (s *Sum) list(ctx context.Context, l lister, player graph.Player) ([]Game, error) {
	byPart, err := l.byPart(ctx, s.parts, player)
	if err != nil {
		return nil, err
	}
	count := 0
	for _, options := range byPart {
		count += len(options)
	}
	if err := job.Reserve(ctx, count, 16*len(s.parts)+64); err != nil {
		return nil, err
	}
	sums := make([]Game, 0, count)
	for i, options := range byPart {
		for _, option := range options {
			if ctx.Err() != nil {
				return nil, context.Cause(ctx)
			}
			sums = append(sums, s.With(i, option))
		}
	}
	return distinct(ctx, sums)
}

// Impartial implements [Game].
func (s *Sum) Impartial() bool { return allImpartial(s.parts) }

// Position implements [Game]. It is the tuple of the parts' positions, or the
// notation if s fails [Check].
func (s *Sum) Position() graph.Position { return positionOfParts(s) }

// positionOfParts returns the position of a sum or a compound.
func positionOfParts(g Game) graph.Position {
	if Check(g) != nil {
		return label(g)
	}
	return graph.Tuple(each(Parts(g), Game.Position)...)
}

// Key implements [Game].
func (s *Sum) Key() string {
	s.hashed.Do(func() { s.key = digest('s', keys(s.parts)) })
	return s.key
}

// namer returns the ruleset of all the parts, if they share one and it names sums.
func (s *Sum) namer() (namer graph.SumNamer, ok bool) {
	for _, part := range s.parts {
		ruled, isRuled := part.(Ruled)
		if !isRuled {
			return nil, false
		}
		own, namesSums := ruled.Rules.Rules().(graph.SumNamer)
		if !namesSums || namer != nil && own != namer {
			return nil, false
		}
		namer = own
	}
	return namer, namer != nil
}

func (s *Sum) write(p *printer) {
	if namer, ok := s.namer(); ok {
		p.name(namer.NameSum(each(s.parts[:min(len(s.parts), p.room()+1)], Game.Position)))
		return
	}
	if len(s.parts) == 0 {
		p.text("0")
	}
	for i, part := range s.parts {
		if p.full() {
			return
		}
		if negative, ok := part.(Negative); ok && i > 0 {
			p.text(" - ")
			part = negative.Of
		} else if i > 0 {
			p.text(" + ")
		}
		p.operand(part)
	}
}
