package viz_test

import (
	"context"
	"fmt"
	"log"

	"hypergame/viz"
)

func ExampleLines() {
	squares := viz.Series{Name: "n²", Y: []float64{0, 1, 4, 9}}
	figure, err := viz.Lines(context.Background(), []viz.Series{squares}, viz.Options{Width: 4, Height: 3})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(figure)
	fmt.Println(figure.Size())
	// Output:
	// <figure: 1 series, 4 points>
	// 384 288
}

func ExampleGraph() {
	figure, err := viz.Graph(context.Background(), viz.Drawing{
		Labels: []string{"a", "b"},
		Edges:  []viz.Edge{{From: 0, To: 0}, {From: 0, To: 1}},
		Frames: []viz.Frame{
			{Caption: "dead ends", Classes: []viz.Class{viz.None, viz.Lose}},
			{Caption: "solved", Classes: []viz.Class{viz.Win, viz.Lose}},
		},
	}, viz.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(figure)
	// Output: <figure: a graph of 2 positions and 2 moves, in 2 frames>
}
