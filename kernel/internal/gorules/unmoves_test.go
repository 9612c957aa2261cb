package gorules

import (
	"fmt"
	"strings"
	"testing"

	"hypergame/games/box"
	"hypergame/games/graph"
	"hypergame/kernel/internal/gorules/child"
)

// Left takes 1 or 2, and Right 1 or 3. His unmove of 40 is false, but outside a box of 40.
func TestUnmoves(t *testing.T) {
	r := compile(t, `type Position int
func take(p Position, yield func(Position), sizes ...Position) {
	for _, k := range sizes {
		if p >= k { yield(p - k) }
	}
}
func Left(p Position, yield func(Position))  { take(p, yield, 1, 2) }
func Right(p Position, yield func(Position)) { take(p, yield, 1, 3) }
func LeftUnmoves(p Position, yield func(Position))  { yield(p + 1); yield(p + 2) }
func RightUnmoves(p Position, yield func(Position)) { yield(p + 1); yield(p + 3); yield(p + 40) }
`)
	for _, misere := range []bool{false, true} {
		got := must(box.Solve(t.Context(), r, graph.Int(40), misere))
		want := must(box.Solve(t.Context(), bareRules{r}, graph.Int(40), misere))
		for i := range want.Len() {
			if must(got.DepthAt(i)) != must(want.DepthAt(i)) {
				t.Errorf("%v has another depth with unmoves", must(want.PositionAt(i)))
			}
		}
	}
	_, err := box.Solve(t.Context(), r, graph.Int(50), false)
	if !strings.Contains(fmt.Sprint(err), "Right has no move from 40 to 0") {
		t.Errorf("got %v", err)
	}
}

func TestUnmovesMustSuitThePlayers(t *testing.T) {
	type fits = [child.Functions]bool
	s := must(parse(cellOf("type Position int\nfunc Unmoves(); func LeftUnmoves(); func RightUnmoves()")))
	for _, fits := range []fits{
		{child.Left: true, child.Right: true, child.Unmoves: true},
		{child.Left: true, child.Right: true, child.RightUnmoves: true},
		{child.Moves: true, child.LeftUnmoves: true, child.RightUnmoves: true},
	} {
		expect(t, describe(s.check(child.Shape{Width: 8, Fits: fits})), "declare Unmoves with Moves")
	}
}
