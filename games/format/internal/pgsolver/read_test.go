package pgsolver_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"hypergame/games/format/internal/codec"
	"hypergame/games/format/internal/formattest"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/parity"
)

const twoVertices = `0{1} 1{0,1} [3 2] [R L] from 0`

// Each has a file, and then what it holds or the start of the error.
var parityFiles = [][2]string{
	{"parity 1;\n0 3 1 1;\n1 2 0 0,1;\n", twoVertices},
	{"parity 2;\r0 3 1 1;\r1 2 0 0,1;", twoVertices},
	{"\uFEFF0\t3 1 1,1 ;\r\n\r\n 1 2 0 0 , 1;", twoVertices},
	{"0 3 1 1; 1 2 0 0,\n1;", twoVertices},
	{"parity 1;\nstart 0;\n0 3 1 1;\n1 2 0 0,1 \"a; b, c\";", twoVertices + ` ["" "a; b, c"]`},
	{"parity 2;\n0 3 1 1 \"1\";\n1 2 0 0,1\"1\";", twoVertices + ` ["1" "1"]`},
	{"parity 9;\nstart 2;\n9 0 0 2;\n2 2147483647 1;", `9{2} 2{} [0 2147483647] [L R] from 2`},
	{"parity 2;\n2 0 0 1;\n1 0 0 2;", `2{1} 1{2} [0 0] [L L] from 2`},
	{"1 0 0 0;\n0 0 0 1;", `1{0} 0{1} [0 0] [L L] from 0`},
	{`0 0 0 1 "position (1, 'a')"; 1 0 0 "position 0";`, `(1, "a"){0} 0{} [0 0] [L L] from (1, "a")`},
	{"parity 7;\n0 0 0 0;", `0{0} [0] [L] from 0, noting the header says 7, but the greatest vertex is 0: the file may be cut short`},
	{"parity 0;", ` [] []`},
	{"parity 1;\n0 3 1 1\n1 2 0 0;", "line 2: expected ';' at the end of the line"},
	{"parity 1;\n0 3 1 1;\n1 2 0 0\n", "line 3: expected ';', but the file ends"},
	{"parity 1;\n0 3 1 1 0;", `line 2: expected ';', found "0;"`},
	{"parity 1;\n0 3 1 0,;", `line 2: expected a successor, found ";"`},
	{"parity 1;\n0 3 1 1;\n1 2 2 0;", "line 3: an owner must be from 0 to 1, not 2"},
	{"0 -1 0 0;", `line 1: expected a priority, found "-1 0 0;"`},
	{"0 99999999999999999999 0 0;", "line 1: a priority must be from 0 to 2147483647, not 99999999999999999999"},
	{"0 0 0 0;\n\n1 0 0 2;", "line 3: the successor 2 is not defined"},
	{"5 0 0 5;\n7 0 0 6;", "line 2: the successor 6 is not defined"},
	{"0 0 0 0;\n1 0 0 0;\n0 1 1 1;", "line 3: vertex 0 is defined twice"},
	{"parity 1;\n0 0 0 0;\n1 0 0 0;\n2 0 0 0;", "line 4: vertex 2 is beyond the 1 of the header"},
	{"0 0 0 0 \"a;\n1 0 0 0 \"b\";", "line 1: a quote is not closed"},
	{"start 1;\n0 0 0 0;", "the start, 1, is not a vertex"},
	{"paritysol 1;\n0 0 0;", `line 1: expected a number, found "sol 1;"`},
	{"source,target\n0,1", "line 1: expected the number of a vertex"},
}

func TestRead(t *testing.T) { formattest.CheckContents(t, "pg", parityFiles) }

func TestALongParityFileIsReadInPieces(t *testing.T) {
	const n = 150_000
	var text strings.Builder
	for v := range n {
		if v%50_000 == 7 {
			fmt.Fprintf(&text, "%d %d 1 \"%[1]d;,;\";\n", v, v)
		} else {
			fmt.Fprintf(&text, "%d %[1]d 0 %d,%d;\n", v, n-1-v, n-1-v)
		}
	}
	g := gametest.Must(formattest.ReadContents(context.Background(), "pg", text.String(), codec.Options{})).Parity
	for v := range graph.Node(n) {
		options, name := []graph.Node{n - 1 - v}, ""
		if v%50_000 == 7 {
			options, name = nil, fmt.Sprint(v, ";,;")
		}
		if g.Priority[v] != v || (g.Owner[v] == parity.Odd) != (name != "") || g.Names[v] != name || !slices.Equal(g.Graph.Relation(graph.Left).From(v), options) {
			t.Fatalf("vertex %d is wrong", v)
		}
	}
	if _, err := formattest.ReadContents(context.Background(), "pg", text.String()+"0 0 x;\n"+text.String()+"?", codec.Options{}); !strings.HasPrefix(fmt.Sprint(err), "line 150001: ") {
		t.Errorf("got %v", err)
	}
}

func TestAParityGameKeepsItsPositions(t *testing.T) {
	labels := formattest.AwkwardLabels()
	for g, rng := range (gametest.Shape{Size: 9}).Graphs(200) {
		rng.Shuffle(len(labels), func(i, j int) { labels[i], labels[j] = labels[j], labels[i] })
		p := &parity.Game{Graph: formattest.Relabel(g, labels), Start: rng.Int32N(int32(g.Len()))}
		for range g.Len() {
			p.Owner, p.Priority = append(p.Owner, graph.Player(rng.IntN(2))), append(p.Priority, rng.Int32())
		}
		formattest.CheckComesBack(t, "pg", codec.Contents{Parity: p})
	}
}

func FuzzParity(f *testing.F) { formattest.FuzzContents(f, "pg", parityFiles) }
