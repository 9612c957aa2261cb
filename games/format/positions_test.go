package format

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"hypergame/games/analysis"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/hyper"
	"hypergame/games/internal/gametest"
	"hypergame/games/parity"
	"hypergame/games/solve"
)

// pathThrough returns the graph with a move from each position to the next.
func pathThrough(positions ...graph.Position) *graph.Graph {
	rows := make([][]graph.Node, len(positions))
	for v := range len(positions) - 1 {
		rows[v] = []graph.Node{graph.Node(v + 1)}
	}
	return relabel(gametest.Rows(rows), positions)
}

func throughFile(t *testing.T, ext string, g *graph.Graph) (*graph.Graph, error) {
	path := t.TempDir() + "/a" + ext
	var err error
	if ext == ".pg" {
		err = WriteParity(background, path, &parity.Game{Graph: g, Owner: make([]graph.Player, g.Len()), Priority: make([]int32, g.Len())})
	} else {
		err = Write(background, path, g)
	}
	if err != nil {
		return nil, err
	}
	back, _, err := Read(background, path)
	return back, err
}

func TestTrueAndOneInAFileStayApart(t *testing.T) {
	for _, ext := range append(extensions, ".pg") {
		g := must(throughFile(t, ext, pathThrough(graph.Int(2), graph.Bool(true), graph.Int(1), graph.Int(0))))
		if show(g) != "2{True} True{1} 1{0} 0{}" || must(g.Find(background, graph.Bool(true))) != 1 || must(g.Find(background, graph.Int(1))) != 2 {
			t.Fatalf("%s holds %s", ext, show(g))
		}
		start := game.Vertex{Graph: g}
		for name, made := range map[string]*graph.Graph{
			"part":     must(game.Explore(background, start, graph.MaxNodes)),
			"negative": must(game.Explore(background, game.Negative{Of: start}, graph.MaxNodes)),
			"sum":      must(game.Explore(background, must(game.Add(start)), graph.MaxNodes)),
			"quotient": must(hyper.Minimize(background, g)),
		} {
			if made.Len() != 4 {
				t.Errorf("%s: the %s is %s", ext, name, show(made))
			}
		}
		if turns := must(game.Turns(background, start, graph.MaxNodes)); turns.Len() != 8 {
			t.Errorf("%s: the turns are %s", ext, show(turns))
		}
		var a analysis.Analyzer
		if line, _, err := a.Line(background, start, analysis.Play{Misere: true}, 100); len(line) != 4 || err != nil {
			t.Errorf("%s: a play has %d positions; %v", ext, len(line), err)
		}
	}
}

func TestSetsRoundTrip(t *testing.T) {
	set := graph.Set(graph.Int(2), graph.Int(-1), graph.String("a, b"))
	g := pathThrough(set, graph.Set(), graph.Set(graph.Bool(true)), graph.Tuple(set), graph.Set(set), graph.Set(graph.Ints(1, 2)), graph.Tuple(set, set),
		graph.String("frozenset({1, 2})"), graph.String("frozenset((1, 2))"), graph.String("(frozenset((1, 2)))"), graph.String("{1, 2}"))
	for _, ext := range append(extensions, ".pg") {
		if back := must(throughFile(t, ext, g)); show(back) != show(g) {
			t.Errorf("%s: %s came back as %s", ext, show(g), show(back))
		}
	}
	old := must(decode(".tsv", "source\ttarget\nfrozenset({1})\t(frozenset({1}), 2)\n"))
	if want := `"frozenset({1})"{"(frozenset({1}), 2)"} "(frozenset({1}), 2)"{}`; show(old) != want {
		t.Errorf("got %s, want %s", show(old), want)
	}
}

func TestVersion2IsOnlyForSets(t *testing.T) {
	const versionAt = len(hgameMagic)
	if data := must(encode(hgame, pathThrough(graph.String("\xF8"), graph.Int(124+1<<20)), nil)); data[versionAt] != 1 {
		t.Errorf("a file without sets has version %d", data[versionAt])
	}
	data := []byte(must(encode(hgame, pathThrough(graph.Int(1), graph.Tuple(graph.Set(graph.Int(1)))), nil)))
	if data[versionAt] != 2 {
		t.Errorf("a file with a set has version %d", data[versionAt])
	}
	data[versionAt] = 1
	withRecord := must(encode(hgame, pathThrough(graph.Record("A", graph.Tuple())), nil))
	for _, bad := range []string{reseal(data), withRecord} {
		if _, err := decode(hgame, bad); !strings.Contains(fmt.Sprint(err), "version 1 does not have") {
			t.Errorf("got %v", err)
		}
	}
}

func TestRecordsAreWrittenFlat(t *testing.T) {
	red := graph.Record("Colour", graph.String("RED"))
	state := graph.Record("State", graph.Tuple(graph.Alias("Pair", graph.Ints(1, 2)), red))
	g := pathThrough(state, red, graph.Alias("Level", graph.Int(3)))
	for _, ext := range append(extensions, ".pg") {
		back := must(throughFile(t, ext, g))
		if show(back) != `((1, 2), "RED"){"RED"} "RED"{3} 3{}` || must(back.Find(background, state)) != 0 {
			t.Errorf("%s holds %s", ext, show(back))
		}
		_, err := throughFile(t, ext, pathThrough(red, graph.Record("Wine", graph.String("RED"))))
		if !strings.Contains(fmt.Sprint(err), `Colour.RED and Wine.RED would both be "RED"`) {
			t.Errorf("%s: got %v", ext, err)
		}
	}
	path := t.TempDir() + "/a" + hgame
	err := WriteSolution(background, path, must(solve.Graph(background, pathThrough(graph.Set(red, graph.String("RED"))), false)))
	if _, missing := os.Stat(path); missing == nil || !strings.Contains(fmt.Sprint(err), "differ only in their classes") {
		t.Errorf("got %v", err)
	}
}
