package graph6_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"hypergame/games/format/internal/codec"
	"hypergame/games/format/internal/formattest"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
)

// The graphs of the examples in nauty's formats.txt.
const (
	undirectedExample = `0{2,4} 1{3} 2{0} 3{1,4} 4{0,3}`
	directedExample   = `0{2,4} 1{} 2{} 3{1,4} 4{}`
)

func TestGraph6(t *testing.T) {
	for text, want := range map[string]string{
		"DQc\n":                   undirectedExample,
		">>graph6<<DQc":           undirectedExample,
		">>digraph6<<&DI?AO?\n":   directedExample,
		"@\r\n\r\nA_ \r\n&@_\r\n": `0{}; 0{1} 1{0}; 0{0}`,

		"@\nDQ":      "line 2: the edges of 5 vertices take 2 characters, but there are 1",
		"~B?x":       "line 1: the edges of 12,345 vertices",
		"~~?ZZZZZ":   "line 1: the edges of 460,175,067 vertices",
		"~~~~~~~~":   "line 1: 68,719,476,735 vertices are too many",
		"&":          "line 1: the number of vertices is cut short",
		"D Qc":       "line 1: ' ' cannot occur",
		":Fa@x^":     "line 1: this is sparse6",
		">>graph6<<": "the file has no graph",
	} {
		c, err := formattest.ReadContents(context.Background(), "g6", text, codec.Options{})
		if err != nil {
			if !strings.HasPrefix(err.Error(), want) {
				t.Errorf("%q: got %v, want %s", text, err, want)
			}
			continue
		}
		var shown []string
		for _, g := range c.Graphs {
			shown = append(shown, formattest.Show(g))
		}
		if c.Graph != nil {
			shown = append(shown, formattest.Show(c.Graph))
		}
		if got := strings.Join(shown, "; "); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
	if _, err := formattest.ReadContents(context.Background(), "g6", "DQc", codec.Options{Undirected: new(false)}); err == nil {
		t.Error("undirected=False was ignored")
	}
}

func TestWriteGraph6(t *testing.T) {
	for ext, text := range map[string]string{".g6": "DQc\n", ".d6": "&DI?AO?\n"} {
		if got := gametest.Must(formattest.Encode(ext, gametest.Must(formattest.Decode(ext, text)), nil)); got != text {
			t.Errorf("got %q, want %q", got, text)
		}
	}
	if got := gametest.Must(formattest.Encode(".d6", gametest.Must(formattest.Decode(".txt", "3 4\n3 1\n0 4\n0 2")), nil)); got != "&DI?AO?\n" {
		t.Errorf("positions out of order gave %q", got)
	}
	for _, rows := range [][][]graph.Node{{{0}}, {{1}, {}}} {
		if _, err := formattest.Encode(".g6", gametest.Rows(rows), nil); !strings.Contains(fmt.Sprint(err), "use .d6") {
			t.Errorf("%v gave %v", rows, err)
		}
	}
	rng := rand.New(rand.NewPCG(6, 6))
	for _, n := range []int{0, 1, 2, 3, 4, 7, 62, 63, 64, 130} {
		directed := make([][]graph.Node, n)
		undirected := make([][]graph.Node, n)
		for v := range graph.Node(n) {
			for w := range graph.Node(n) {
				if rng.IntN(3) > 0 {
					continue
				}
				directed[v] = append(directed[v], w)
				if v < w {
					undirected[v] = append(undirected[v], w)
					undirected[w] = append(undirected[w], v)
				}
			}
		}
		formattest.CheckRoundTrip(t, ".d6", gametest.Rows(directed))
		formattest.CheckRoundTrip(t, ".g6", gametest.Rows(undirected))
	}
}
