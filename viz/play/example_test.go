package play_test

import (
	"context"
	"fmt"
	"strings"

	"hypergame/viz/play"
)

func ExampleHTML() {
	// Nim with a single stick.
	page, err := play.HTML(context.Background(), play.Game{States: []play.State{
		{Label: "1", Boards: [][]string{{"|"}}, Left: play.Turn{Options: []int{1}, Outcome: play.Win, Depth: 1, Best: 1}},
		{Label: "0", Boards: [][]string{{""}}, Left: play.Turn{Outcome: play.Lose}},
	}})
	fmt.Println(strings.Contains(page, "win in 1"), err)
	// Output: true <nil>
}
