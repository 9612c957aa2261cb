package conway_test

import (
	"context"
	"fmt"

	"hypergame/games/conway"
	"hypergame/games/graph"
)

func ExampleCalculator() {
	ctx := context.Background()
	var c conway.Calculator
	g, _ := c.Make(ctx, []*conway.Value{conway.Integer(3)}, []*conway.Value{conway.Integer(0), conway.Integer(1)})
	twice, _ := c.Add(ctx, g, g)
	temperature, _ := c.Temperature(ctx, g)
	fmt.Println(g, twice, twice == conway.Integer(3), temperature)
	// Output: {3|0} 3 true 3/2
}

func ExampleCalculator_Simplify() {
	// Left moves from 0 to 1, and Right moves back. This is the game tis.
	ctx := context.Background()
	g, _ := graph.New(ctx, graph.Numbered(2),
		graph.Relation{First: []uint32{0, 1, 1}, To: []graph.Node{1}},
		graph.Relation{First: []uint32{0, 0, 1}, To: []graph.Node{0}})
	var c conway.Calculator
	tis, _ := c.Simplify(ctx, g, 0, nil)
	sum, _ := c.AddSides(ctx, tis, conway.Sides{On: conway.Over(), Off: conway.Over()})
	fmt.Println(tis)
	fmt.Println(sum)
	// Output:
	// 1 & 0
	// 1over & over
}
