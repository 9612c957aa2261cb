package viz

import (
	"image/color"
	"slices"
	"strings"
	"testing"

	"hypergame/games/graph"
)

// TestBoardHasEachPieceInItsPlace finds the squares by the letters along two edges.
func TestBoardHasEachPieceInItsPlace(t *testing.T) {
	f := must(t)(Board(t.Context(), [][]string{{"1x.#", "2.ox", " ABC"}}, nil, Options{}))
	img := decodePNG(t, f)
	for square, want := range map[string]color.RGBA{"A1": blue, "B1": parchment, "C1": slate, "A2": parchment, "B2": white, "C2": blue} {
		if got := colorAt(t, f, img, square[:1], square[1:]); got != want {
			t.Errorf("%s is %v, want %v", square, got, want)
		}
	}
}

func TestLongSumOfBoardsIsBroken(t *testing.T) {
	f := must(t)(Board(t.Context(), slices.Repeat([][]string{{"ab"}}, 12), nil, Options{Width: 3.4}))
	if got, want := strings.Join(svgTexts(t, f), ""), "ab"+strings.Repeat("+ab", 11); got != want {
		t.Errorf("the sum reads %s, want %s", got, want)
	}
	places := svgPlaces(t, f)
	if first, last := places[0], places[len(places)-1]; last.y-first.y < 2*squareSide {
		t.Errorf("the sum runs from %v to %v", first, last)
	}
}

func TestHeapsAreCounted(t *testing.T) {
	f := must(t)(Board(t.Context(), [][]string{{"|||"}, {""}, {strings.Repeat("|", 100)}}, nil, Options{}))
	wantText(t, f, " 3\n+\n 0\n+\n… 100")
	if sticks := strings.Count(string(render(t, f, "svg")), `fill="#C98A2B"`); sticks != 3+40 {
		t.Errorf("there are %d sticks", sticks)
	}
}

func TestBoardsOnGraphs(t *testing.T) {
	path := graph.Diagram{Labels: []string{"a", "b", "c", "d"}, Edges: [][2]int{{0, 1}, {1, 2}, {2, 3}}}
	f := must(t)(Board(t.Context(), [][]string{{"x.o#"}}, []*graph.Diagram{&path}, Options{}))
	wantText(t, f, "Left only", "closed")
	img := decodePNG(t, f)
	wants := map[string]color.RGBA{"a": blue, "b": white, "c": vertexFills['o'], "d": mist}
	for _, p := range svgPlaces(t, f) {
		const perPoint = 192.0 / 72
		got := opaque(img.At(int((p.x+7)*perPoint), int((p.y-3)*perPoint))) // beside the name
		if want, ok := wants[p.text]; ok && got != want {
			t.Errorf("the vertex %s is %v, want %v", p.text, got, want)
		}
	}

	// The same path as a stalk of Hackenbush, whose top edge has been cut.
	path.Grounded = true
	f = must(t)(Board(t.Context(), [][]string{{"ox#"}}, []*graph.Diagram{&path}, Options{}))
	if got, want := svgTexts(t, f), []string{"Left", "Right", "b", "c"}; !slices.Equal(got, want) {
		t.Errorf("the stalk shows %q, want %q", got, want)
	}
	svg := string(render(t, f, "svg"))
	if lower, upper := strings.LastIndex(svg, `stroke="#D55E00"`), strings.LastIndex(svg, `stroke="#0072B2"`); lower > upper {
		t.Error("Right's edge is not the first")
	}
}

func TestBoardErrors(t *testing.T) {
	large := &graph.Diagram{Labels: make([]string, 301)}
	for want, c := range map[string]struct {
		boards   [][]string
		diagrams []*graph.Diagram
		options  Options
	}{
		"no board":               {},
		"2,501 squares":          {boards: [][]string{{strings.Repeat(".", 2500)}, {"x"}}},
		"301 vertices and edges": {boards: [][]string{{strings.Repeat(".", 301)}}, diagrams: []*graph.Diagram{large}},
		"no axes":                {boards: [][]string{{"x"}}, options: Options{XLim: Limits{0, 1}}},
	} {
		if _, err := Board(t.Context(), c.boards, c.diagrams, c.options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
