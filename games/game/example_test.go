package game_test

import (
	"context"
	"fmt"
	"log"
	"math/big"

	"hypergame/games/game"
	"hypergame/games/graph"
)

// A sum keeps its parts, and becomes their product only when it is explored.
func ExampleAdd() {
	sum, err := game.Add(game.Heap(big.NewInt(1)), game.Neg(game.Dud))
	if err != nil {
		log.Fatal(err)
	}
	product, err := game.Explore(context.Background(), sum, graph.MaxNodes)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Brief(sum, 80), "has", len(game.Parts(sum)), "parts and", product.Len(), "positions")
	// Output: * + dud has 2 parts and 2 positions
}
