package board

import (
	"slices"
	"strings"
	"testing"

	"hypergame/games/graph"
)

func TestSquares(t *testing.T) {
	// Four squares; a heap of 3 with its number; and a large heap, cut to 40 sticks.
	boards := [][]string{{"x─", "♔."}, {"|||"}, {strings.Repeat("|", 900)}}
	if got := Squares(boards); got != 4+4+41 {
		t.Errorf("there are %d squares", got)
	}
}

func TestDiagramMustFitItsBoard(t *testing.T) {
	path := graph.Diagram{Labels: []string{"a", "b", "c"}, Edges: [][2]int{{0, 1}, {1, 2}}}
	for _, c := range []struct {
		rows           []string
		grounded, fits bool
	}{
		{rows: []string{"x.#"}, fits: true},
		{rows: []string{"xo"}, grounded: true, fits: true},
		{rows: []string{"xo"}},
		{rows: []string{"x.#"}, grounded: true},
		{rows: []string{`x"o`}},
		{rows: []string{"x.#", "..."}},
	} {
		path.Grounded = c.grounded
		if fits := DiagramOf([][]string{c.rows}, []*graph.Diagram{&path}, 0) != nil; fits != c.fits {
			t.Errorf("%+v: got %v", c, fits)
		}
	}
}

func TestEachEdgeAtTheGroundHasAFoot(t *testing.T) {
	arch := &graph.Diagram{Labels: []string{"0", "top\x00"}, Edges: [][2]int{{0, 1}, {1, 0}, {0, 0}}, Grounded: true}
	d, err := Arrange(t.Context(), arch)
	if err != nil {
		t.Fatal(err)
	}
	if want := [][2]int{{1, 0}, {0, 2}, {3, 3}}; !slices.Equal(d.Edges, want) || !slices.Equal(d.Feet, []int{1, 2, 3}) {
		t.Errorf("the edges are %v and the feet %v", d.Edges, d.Feet)
	}
	if d.Names[0] != "top\uFFFD" {
		t.Errorf("the name is %q", d.Names[0])
	}
}
