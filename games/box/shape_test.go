package box

import (
	"fmt"
	"iter"
	"testing"

	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
)

func show(s shape, nodes iter.Seq[graph.Node]) (text string) {
	for v := range nodes {
		text += fmt.Sprint(s.tuple(v), s.player(v), ";")
	}
	return text
}

func TestOutwards(t *testing.T) {
	s := gametest.Must(newShape(graph.Ints(2, 5), true))
	const want = "(0, 0) L;(0, 1) L;(1, 0) L;(1, 1) L;(0, 2) L;(0, 3) L;(1, 2) L;(1, 3) L;(0, 4) L;(1, 4) L;"
	if got := show(s, s.outwards()); got != want {
		t.Errorf("got %s", got)
	}
}

func TestReflections(t *testing.T) {
	s := gametest.Must(newShape(graph.Ints(9, 6), false))
	at := func(a, b int64) graph.Node { return s.node([]int64{a, b}, graph.Right) }
	nodes := []graph.Node{at(2, 3), at(3, 2), s.none(), at(7, 4), at(0, 4)}
	if got := show(s, s.reflections(s.node([]int64{3, 4}, graph.Left), nodes)); got != "(4, 5) R;(6, 4) R;" {
		t.Errorf("got %s", got)
	}
}
