// Package misereplay has the cell functions and types for misère play, where the last player to
// move loses: the genus, the misère canonical form, and the misère quotient with its elements.
package misereplay

import (
	"context"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/library/core"
)

// Topic returns the functions of this subject.
func Topic() bind.Topic {
	return bind.Topic{Name: "Misère play", Builtins: []bind.Builtin{{
		Signature: "genus(g)",
		Doc: "The genus of an impartial game that ends. Its `.base` is the nim value, and its `.exponents` are the misère " +
			"nim values of g, g + \\*2, g + \\*2 + \\*2, …, of which the last two repeat for ever. Genera can be compared " +
			"with `==`, also with their text, and be dict keys.",
		Example: `[genus(octal("0.77")(n)) for n in [0, 1, 2, 5]]
# => [0^120, 1^031, 2^20, 4^146]`,
		Makes: genusType,
		Impl: func(ctx context.Context, g core.GameArg) (*Genus, error) {
			genus, err := core.Analyzer(ctx).Genus(ctx, g.Game)
			return &Genus{genus}, err
		},
	}, {
		Signature: "misere_form(g, universe=None)",
		Doc: "The misère canonical form of an impartial game that ends: the simplest game with the same misère outcome " +
			"beside every other. It displays as a set of options. To ask whether two games have the same one, write " +
			"`compare(g, h, misere=True)`, since `==` is about normal play.\n\nWith a `universe` of `compare` it is the canonical form " +
			"there, of a partizan game too. Two forms of one universe can be compared with `==`, and be dict keys.",
		Example: `[misere_form(g) for g in [octal("0.77")(6), nim(1, 1), nim(2, 2)]]
# => [*3, 0, {*2,*3|*2,*3}]`,
		Impl: misereForm,
	}, {
		Signature: "misere_quotient(R, heaps)",
		Doc: "The misère quotient of the sums of heaps of at most this size, and of all that those can move to. It is " +
			"proved for all such sums. `Q.of(*heaps)` is the element of a sum, and elements have `*` and `**`. `len(Q)` " +
			"counts them, `for` goes through them, and `Q.lost` lists those that the player to move loses. " +
			"`Q.generators` are the elements of the positions that are no products of earlier ones, `Q.relations` are pairs " +
			"of equal words in those, and `Q.pretending` lists each heap's element. On an infinite quotient it runs until " +
			"it is interrupted, and then says up to which heap the quotient is known.",
		Example: `Q = misere_quotient(octal("0.77"), 4)
(len(Q), Q.relations, Q.of(2, 3), Q.of(2, 2) in Q.lost)
# => (6, [('a^2', '1'), ('b^3', 'b')], ab^2, True)`,
		Impl: func(ctx context.Context, r *core.Ruleset, heaps int) (*quotientValue, error) {
			q, err := core.Analyzer(ctx).MisereQuotient(ctx, r.Rules, heaps)
			return &quotientValue{q, r.Name()}, err
		},
	}}}
}

func misereForm(ctx context.Context, g core.GameArg, universe *core.UniverseArg) (*core.Game, error) {
	if universe == nil {
		form, err := core.Analyzer(ctx).MisereForm(ctx, g.Game)
		return core.NewMisereForm(form), err
	}
	_, forms, err := universe.Forms(ctx, g.Game)
	if err != nil {
		return nil, err
	}
	games, err := universe.Wrap(ctx, forms...)
	if err != nil {
		return nil, err
	}
	return games[0], nil
}
