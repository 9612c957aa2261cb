package core

import (
	"context"
	"math/big"
	"slices"
	"strings"

	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/notation"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/parcel"
)

// maxCaption bounds the notation that is the first part of an encoded game. The decoder ignores it:
// it is for people who read a sweep's folder with another program.
const maxCaption = 1000

// gameKinds returns the kinds that encode games. A game is encoded as the term that it is: a sum by
// its parts, a position by its rules, and so on.
func gameKinds() []parcel.Kind {
	return []parcel.Kind{
		parcel.For("game", parcel.Copied,
			func(_ *parcel.Encoder, g *Game) ([]any, error) {
				parts := []any{game.Brief(g.Game, maxCaption), g.Game, g.isValue, g.isNumber, g.isMisere}
				if g.universe != "" { // other games keep the digests that they are stored under
					parts = append(parts, g.universe)
				}
				return parts, nil
			},
			func(_ *parcel.Decoder, p parcel.Parts) (any, error) {
				g := &Game{Game: p[1].(game.Game), isValue: p.Bool(2), isNumber: p.Bool(3), isMisere: p.Bool(4)}
				if len(p) > 5 {
					g.universe = p.Text(5)
				}
				return g, nil
			}),
		parcel.Plain("canonical", parcel.Copied,
			func(g game.Canonical) []any { return []any{g.Value} },
			func(p parcel.Parts) any { return game.Canonical{Value: p[0].(*conway.Value)} }),
		parcel.For("value", parcel.Shared, splitValue, joinValue),
		parcel.For("sided", parcel.Copied,
			func(e *parcel.Encoder, g game.Sided) ([]any, error) {
				text, err := g.Sides().Text(e)
				return []any{text}, err
			},
			func(d *parcel.Decoder, p parcel.Parts) (any, error) {
				sides, err := parseSides(d, p.Text(0))
				if err != nil {
					return nil, err
				}
				return game.OfSides(d, sides)
			}),
		parcel.Plain("vertex", parcel.Copied,
			func(g game.Vertex) []any { return []any{g.Graph, int(g.Node)} },
			func(p parcel.Parts) any { return game.Vertex{Graph: p[0].(*graph.Graph), Node: graph.Node(p.Int(1))} }),
		// A game that a rule returned as an option has a position that only these rules can read.
		parcel.Plain("embedded", parcel.Copied,
			func(g game.Ruled) []any {
				if known := g.Embedded(); known != nil {
					return []any{known}
				}
				return nil
			},
			func(p parcel.Parts) any { return p[0] }),
		parcel.For("position", parcel.Copied, splitRuled, joinRuled),
		parcel.Plain("negative", parcel.Copied,
			func(g game.Negative) []any { return []any{g.Of} },
			func(p parcel.Parts) any { return game.Negative{Of: p[0].(game.Game)} }),
		parcel.Plain("multiple", parcel.Copied,
			func(g game.Multiple) []any { return []any{g.N, g.Of} },
			func(p parcel.Parts) any { return game.Multiple{N: p.BigInt(0), Of: p[1].(game.Game)} }),
		parcel.For("sum", parcel.Shared, splitSum, joinSum),
		parcel.Plain("compound", parcel.Shared,
			func(g *game.Compound) []any {
				move, ending := g.Rule()
				return parcel.Of(game.Parts(g), int(move), int(ending))
			},
			func(p parcel.Parts) any {
				return game.Combine(parcel.As[game.Game](p[2:]), game.Move(p.Int(0)), game.Ending(p.Int(1)))
			}),
		parcel.Plain("ordinal sum", parcel.Shared,
			func(g interface{ Operands() (_, _ game.Game) }) []any {
				base, branch := g.Operands()
				return []any{base, branch}
			},
			func(p parcel.Parts) any { return game.OrdinalSum(p[0].(game.Game), p[1].(game.Game)) }),
		parcel.For("word", parcel.Copied, splitWord, func(d *parcel.Decoder, p parcel.Parts) (any, error) { return notation.Parse(d, p.Text(0)) }),
		declaredKind(),
		parcel.For("braces", parcel.Shared,
			func(e *parcel.Encoder, f *game.Form) ([]any, error) { return splitOptions(e, f.Options) },
			func(d *parcel.Decoder, p parcel.Parts) (any, error) {
				left, right := joinOptions[game.Game](p)
				return game.Braces(d, left, right)
			}),
	}
}

// splitOptions returns the number of Left's options, then Left's options, then Right's.
func splitOptions[T any](ctx context.Context, options func(context.Context, graph.Player) ([]T, error)) ([]any, error) {
	left, err := options(ctx, graph.Left)
	if err != nil {
		return nil, err
	}
	right, err := options(ctx, graph.Right)
	return parcel.Of(slices.Concat(left, right), len(left)), err
}

func joinOptions[T any](p parcel.Parts) (left, right []T) {
	return parcel.As[T](p[1 : 1+p.Int(0)]), parcel.As[T](p[1+p.Int(0):])
}

// splitValue encodes a canonical form as a number plus ups and a nimber, as text if it is loopy, or
// else by its options.
func splitValue(e *parcel.Encoder, v *conway.Value) ([]any, error) {
	if x, ups, star, ok := v.Atom(); ok {
		return []any{"atom", x.Num(), x.Denom(), ups, star}, nil
	}
	if !v.Ends() {
		text, err := v.Text(e)
		return []any{"loopy", text}, err
	}
	options, err := splitOptions(e, v.Options)
	return parcel.Of(options, "short"), err
}

func joinValue(d *parcel.Decoder, p parcel.Parts) (any, error) {
	switch p.Text(0) {
	case "atom":
		return conway.Atom(new(big.Rat).SetFrac(p.BigInt(1), p.BigInt(2)), p.BigInt(3), p.BigInt(4))
	case "loopy":
		sides, err := parseSides(d, p.Text(1))
		return sides.On, err
	}
	left, right := joinOptions[*conway.Value](p[1:])
	return new(conway.Calculator).Make(d, left, right)
}

func parseSides(ctx context.Context, text string) (conway.Sides, error) {
	g, err := notation.Parse(ctx, text)
	if err != nil {
		return conway.Sides{}, err
	}
	return Analyzer(ctx).Sides(ctx, g)
}

// splitRuled gives the rules, the position, and whether that is None and known to be a dead end.
func splitRuled(_ *parcel.Encoder, g game.Ruled) ([]any, error) {
	tracker, ok := g.Rules.Rules().(DeadEndTracker)
	isDeadEnd := ok && g.At == graph.Position{} && *tracker.NoneEnds()
	return []any{g.Rules, positionPart(g.At), isDeadEnd}, nil
}

func joinRuled(_ *parcel.Decoder, p parcel.Parts) (any, error) {
	rules := p[0].(*graph.Explorer)
	if p.Bool(2) {
		*rules.Rules().(DeadEndTracker).NoneEnds() = true
	}
	at, err := positionFrom(p[1])
	return game.Ruled{Rules: rules, At: at}, err
}

// splitSum gives the index at which the second operand begins, or nil if the sum was not made by
// adding two games, and then all its parts.
func splitSum(_ *parcel.Encoder, s *game.Sum) ([]any, error) {
	if g, _, added := s.Operands(); added {
		return parcel.Of(game.Parts(s), len(game.Parts(g))), nil
	}
	return parcel.Of(game.Parts(s), nil), nil
}

func joinSum(_ *parcel.Decoder, p parcel.Parts) (any, error) {
	parts := parcel.As[game.Game](p[1:])
	operands := [][]game.Game{parts}
	if p[0] != object.None {
		operands = [][]game.Game{parts[:p.Int(0)], parts[p.Int(0):]}
	}
	sums := Map(operands, func(parts []game.Game) game.Game {
		sum, _ := game.Add(parts...) // it cannot fail, as they were parts of one sum
		return sum
	})
	return game.Add(sums...)
}

// splitWord encodes the games that notation has a word for: dud, and those of infinite nim values.
func splitWord(_ *parcel.Encoder, f *game.Form) ([]any, error) {
	if _, word, _, _ := f.Declaration(); word == "dud" || strings.HasPrefix(word, "*") {
		return []any{word}, nil
	}
	return nil, nil
}

// declaredKind returns the kind of named forms. Every cycle in a game passes through one, so their
// options are written later.
func declaredKind() parcel.Kind {
	kind := parcel.Plain("declared", parcel.Shared,
		func(f *game.Form) []any {
			if name, word, _, declared := f.Declaration(); declared {
				return []any{name, word, f.Impartial()}
			}
			return nil
		},
		func(p parcel.Parts) any {
			f := game.Declare(p.Text(0))
			f.Abbreviate(p.Text(1))
			if p.Bool(2) {
				game.Tie(f) // it has no options yet, so this marks it as impartial for good
			}
			return f
		})
	kind.Contents = func(e *parcel.Encoder, x any) ([]any, error) {
		if _, _, alias, _ := x.(*game.Form).Declaration(); alias != nil {
			return []any{alias}, nil
		}
		return splitOptions(e, x.(*game.Form).Options)
	}
	kind.Fill = func(d *parcel.Decoder, x any, p parcel.Parts) error {
		if alias, ok := p[0].(game.Game); ok {
			x.(*game.Form).Alias(alias)
			return nil
		}
		left, right := joinOptions[game.Game](p)
		return x.(*game.Form).Define(d, left, right)
	}
	return kind
}
