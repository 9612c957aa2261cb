package adjlist_test

import (
	"fmt"
	"strings"
	"testing"

	"hypergame/games/format/internal/formattest"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
)

func TestAdjacencyLists(t *testing.T) {
	const heaps = `3{2,1} 2{1,0} 1{0} 0{}`
	formattest.CheckRead(t, ".adjlist", [][2]string{
		{"#save.py\n# GMT Thu\n# \n3 2 1\n2 1 0\n1 0\n0\n", heaps},
		{"3\t2\t1\n2\t1\t0 # why\n1\t0\t\n0 # lost", heaps},
		{"3,2,1\n2,1,0\n1,0,\n0,,", heaps},
		{"3, 2, 1\n2, 1, 0\n1, 0", heaps},
		{"3 2\n2 1 0\n3 1 2\n1 0", heaps},
		{"0 2\n1 0\n2", `0{2} 1{0} 2{}`},
		{"(1, 1) (0, 1) ('a b', 0)\n(0, 1)", `(1, 1){(0, 1),("a b", 0)} (0, 1){} ("a b", 0){}`},
		{"1,2 1,1 x|o\n1,1", `"1,2"{"1,1","x|o"} "1,1"{} "x|o"{}`},

		{"2: 1 0", `line 1: "2:" may be no position`},
		{"2 -> 1 0", `line 1: "->" may be no position`},
		{"1 1\n0 {}", `line 2: "{}" may be no position`},
		{".. .# #.", `line 1: ".#" may be no position`},
		{"2,1,0\n1,0,NA", "line 2: NA may mean"},
		{"2,1\n,0", "line 2: the position is blank"},
		{"# undirected\n0 1\n1", "line 1: the file says that the graph is undirected"},
	})
}

func TestAdjacencyListRoundTrip(t *testing.T) {
	labels := formattest.AwkwardLabels()
	for g, rng := range (gametest.Shape{Size: 9}).Graphs(100) {
		rng.Shuffle(len(labels), func(i, j int) { labels[i], labels[j] = labels[j], labels[i] })
		formattest.CheckRoundTrip(t, ".adjlist", formattest.Relabel(g, labels))
	}
	formattest.CheckRoundTrip(t, ".adjlist", gametest.Rows(nil))
	for _, p := range labels {
		formattest.CheckRoundTrip(t, ".adjlist", formattest.Relabel(gametest.Rows([][]graph.Node{{0}}), []graph.Position{p}))
		formattest.CheckRoundTrip(t, ".adjlist", formattest.Relabel(gametest.Rows([][]graph.Node{{}}), []graph.Position{p}))
	}
	if _, err := formattest.Encode(".adjlist", formattest.AwkwardPath(), nil); !strings.Contains(fmt.Sprint(err), "partizan") {
		t.Errorf("a partizan graph gave %v", err)
	}
}
