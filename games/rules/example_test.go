package rules_test

import (
	"context"
	"fmt"

	"hypergame/games/conway"
	"hypergame/games/graph"
	"hypergame/games/rules"
)

func ExampleOctal() {
	ctx := context.Background()
	kayles, _ := rules.Octal("0.77")
	fmt.Println(kayles.Values(ctx, 12))
	fmt.Println(kayles.Period(ctx, 1000))
	fmt.Println(kayles.NimValue(ctx, graph.Int(1e18)))
	// Output:
	// [0 1 2 3 1 4 3 2 1 4 2 6] <nil>
	// {71 12} true <nil>
	// 1 <nil>
}

func ExampleWythoff() {
	wythoff := rules.Wythoff()
	fmt.Println(wythoff.Lost(graph.Ints(3, 5)))
	fmt.Println(wythoff.WinningMove(graph.Ints(10, 12)))
	// Output:
	// true <nil>
	// (3, 5) true <nil>
}

func ExampleDomineering() {
	ctx := context.Background()
	domineering := rules.Domineering()
	board, _ := rules.EmptyBoard(2, 2)
	fmt.Println(graph.OptionsOf(ctx, domineering, graph.Left, board))

	board, _ = rules.EmptyBoard(3, 4)
	value, _, _ := domineering.Value(ctx, new(conway.Calculator), board)
	fmt.Println(value)
	// Output:
	// ["#.|#." ".#|.#"] <nil>
	// -3/2
}
