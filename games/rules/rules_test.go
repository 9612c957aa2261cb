package rules_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/rules"
)

type builtIn interface {
	graph.Ruleset
	graph.Canonicalizer
	graph.Namer
}

type impartial interface {
	builtIn
	graph.NimValuer
}

func must[T any](x T, err error) T {
	if err != nil {
		panic(err)
	}
	return x
}

func errorOf[T any](_ T, err error) error { return err }

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want one with %q", err, want)
	}
}

func power(exponent int64) *big.Int {
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(exponent), nil)
}

// A fuse is a context that ends when it has been looked at often enough.
type fuse struct {
	context.Context
	cancel context.CancelFunc
	looks  int
}

func after(t *testing.T, looks int) context.Context {
	ctx, cancel := context.WithCancel(t.Context())
	return &fuse{ctx, cancel, looks}
}

func (f *fuse) Err() error {
	f.looks--
	if f.looks < 0 {
		f.cancel()
	}
	return f.Context.Err()
}

func optionValue(t *testing.T, game impartial, option graph.Position) (value int64) {
	parts := []graph.Position{option}
	if graph.Splits(game) {
		parts, _ = option.Items()
	}
	for _, part := range parts {
		value ^= must(game.NimValue(t.Context(), part)).Int64()
	}
	return value
}

// checkNimValuer holds NimValue and OptionWorth at p against Moves.
func checkNimValuer(t *testing.T, game impartial, p graph.Position) {
	t.Helper()
	options := must(graph.OptionsOf(t.Context(), game, graph.Left, p))
	worth := map[int64][]graph.Position{-1: options}
	for _, option := range options {
		value := optionValue(t, game, option)
		worth[value] = append(worth[value], option)
	}
	mex := int64(0)
	for worth[mex] != nil {
		mex++
	}
	if got := must(game.NimValue(t.Context(), p)); got.Int64() != mex {
		t.Errorf("%s has value %v, want %d", game.Name(p), got, mex)
	}
	for value := int64(-1); value < mex+5; value++ {
		got, ok, err := game.OptionWorth(t.Context(), p, big.NewInt(value))
		if err != nil || ok != (len(worth[value]) > 0) || ok && !slices.Contains(worth[value], got) {
			t.Errorf("%s to value %d: %v, %v, %v; want one of %v", game.Name(p), value, got, ok, err, worth[value])
		}
	}
}

func TestNamesAndMoves(t *testing.T) {
	for _, c := range []struct {
		game              builtIn
		p                 graph.Position
		name, left, right string
	}{
		{rules.Nim, graph.Int(3), "nim(3)", "[0 1 2]", ""},
		{must(rules.Octal(".770")), graph.Int(5), `octal("0.77")(5)`, "[(4,) (1, 3) (2, 2) (3,) (1, 2)]", ""},
		{must(rules.Octal("0.77")), graph.Int(2), `octal("0.77")(2)`, "[(1,) (0,)]", ""},
		{must(rules.Octal("4.")), graph.Int(4), `octal("4")(4)`, "[(1, 3) (2, 2)]", ""},
		{must(rules.Octal("0.123")), graph.Int(3), `octal("0.123")(3)`, "[1 0]", ""},
		{must(rules.Subtraction([]int{4, 1, 2, 1})), graph.Int(4), "subtraction([1, 2, 4])(4)", "[3 2 0]", ""},
		{rules.GrundysGame(), graph.Int(6), "grundys_game(6)", "[(1, 5) (2, 4)]", ""},
		{rules.Wythoff(), graph.Ints(1, 2), "wythoff(1, 2)", "[(0, 2) (1, 1) (1, 0) (0, 1)]", ""},
		{rules.Domineering(), must(rules.EmptyBoard(1, 3)), "domineering(1, 3)", "[]", `["##." ".##"]`},
		{rules.Domineering(), graph.String("..|#."), `domineering("..|#.")`, `[".#|##"]`, `["##|#."]`},
		{rules.Clobber(), graph.String(" XO | o# "), `clobber("xo|o#")`, `[".x|o#" ".o|x#"]`, `["o.|o#" "oo|.#"]`},
		{rules.ToadsAndFrogs(false), graph.String(".tf.t"), `toads_and_frogs(".tf.t")`, `["..ftt"]`, `["ft..t"]`},
		{rules.ToadsAndFrogs(false), graph.String("t#.t|.#f."), `toads_and_frogs("t#.t|.#f.")`, "[]", "[]"},
		{
			rules.ToadsAndFrogs(true), graph.String(".tf."), `toads_and_frogs(".tf.", backsliding=True)`,
			`["..ft" "t.f."]`, `["ft.." ".t.f"]`,
		},
	} {
		if got := c.game.Name(c.p); got != c.name {
			t.Errorf("name %s, want %s", got, c.name)
		}
		for _, player := range graph.Players(c.game.Impartial()) {
			got := fmt.Sprint(must(graph.OptionsOf(t.Context(), c.game, player, c.p)))
			if want := []string{c.left, c.right}[player]; got != want {
				t.Errorf("%s: options for %v are %s, want %s", c.name, player, got, want)
			}
		}
	}
}

func TestMalformedPositions(t *testing.T) {
	for _, c := range []struct {
		game builtIn
		p    graph.Position
		want string
	}{
		{rules.Nim, graph.Int(-1), "negative: -1"},
		{rules.Nim, graph.Set(graph.Int(1)), "an int, not frozenset({1})"},
		{rules.GrundysGame(), graph.BigInt(new(big.Int).Neg(power(500))), "000…"},
		{rules.GrundysGame(), graph.Ints(1, 2), "an int, not (1, 2)"},
		{rules.Wythoff(), graph.Int(3), "a pair of heaps, not 3"},
		{rules.Wythoff(), graph.Tuple(graph.Int(1), graph.String("2")), `an int, not "2"`},
		{rules.Domineering(), graph.Ints(2, 2), `a string of rows joined by "|", not (2, 2)`},
		{rules.Domineering(), graph.String("..|..|."), "ragged: row 3 has length 1, but row 1 has length 2"},
		{rules.Domineering(), graph.String("..|.x"), "unknown letter 'x' in row 2, column 2"},
		{rules.Clobber(), graph.String("x o"), "unknown letter ' '"},
		{rules.Clobber(), graph.String("xo|x○"), "unknown letter '○'"},
		{rules.ToadsAndFrogs(false), graph.String(strings.Repeat(".", 10_001)), "limit of 10,000 squares"},
	} {
		wantError(t, errorOf(c.game.Canonical(t.Context(), c.p)), c.want)
		wantError(t, errorOf(graph.OptionsOf(t.Context(), c.game, graph.Left, c.p)), c.want)
	}
}

func TestMovesKeepWithinBounds(t *testing.T) {
	heap := func(n *big.Int) graph.Position { return graph.BigInt(n) }
	pair := func(n *big.Int) graph.Position { return graph.Tuple(graph.Int(1), heap(n)) }
	for game, at := range map[builtIn]func(*big.Int) graph.Position{
		rules.Nim: heap, must(rules.Octal("0.07")): heap, rules.GrundysGame(): heap, rules.Wythoff(): pair,
	} {
		moves := func(ctx context.Context, exponent int64) error {
			return errorOf(graph.OptionsOf(ctx, game, graph.Left, at(power(exponent))))
		}
		wantError(t, moves(t.Context(), 12), "more than 10,000,000 options")
		wantError(t, moves(t.Context(), 30), "more than 10,000,000 options")
		wantError(t, moves(job.WithBudget(t.Context(), 1<<20), 6), "memory budget")
		if err := moves(after(t, 3), 6); !errors.Is(err, context.Canceled) {
			t.Errorf("%T: an interrupt gave %v", game, err)
		}
	}
}
