package format_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"hypergame/games/analysis"
	"hypergame/games/format"
	"hypergame/games/format/internal/formattest"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/hyper"
	"hypergame/games/internal/gametest"
	"hypergame/games/parity"
	"hypergame/games/solve"
)

func throughFile(t *testing.T, ext string, g *graph.Graph) (*graph.Graph, error) {
	path := t.TempDir() + "/a" + ext
	var err error
	if ext == ".pg" {
		err = format.WriteParity(context.Background(), path, &parity.Game{Graph: g, Owner: make([]graph.Player, g.Len()), Priority: make([]int32, g.Len())})
	} else {
		err = format.Write(context.Background(), path, g)
	}
	if err != nil {
		return nil, err
	}
	back, _, err := format.Read(context.Background(), path)
	return back, err
}

func TestTrueAndOneInAFileStayApart(t *testing.T) {
	for _, ext := range append(formattest.Extensions, ".pg") {
		g := gametest.Must(throughFile(t, ext, formattest.PathThrough(graph.Int(2), graph.Bool(true), graph.Int(1), graph.Int(0))))
		if formattest.Show(g) != "2{True} True{1} 1{0} 0{}" || gametest.Must(g.Find(context.Background(), graph.Bool(true))) != 1 || gametest.Must(g.Find(context.Background(), graph.Int(1))) != 2 {
			t.Fatalf("%s holds %s", ext, formattest.Show(g))
		}
		start := game.Vertex{Graph: g}
		for name, made := range map[string]*graph.Graph{
			"part":     gametest.Must(game.Explore(context.Background(), start, graph.MaxNodes)),
			"negative": gametest.Must(game.Explore(context.Background(), game.Negative{Of: start}, graph.MaxNodes)),
			"sum":      gametest.Must(game.Explore(context.Background(), gametest.Must(game.Add(start)), graph.MaxNodes)),
			"quotient": gametest.Must(hyper.Minimize(context.Background(), g)),
		} {
			if made.Len() != 4 {
				t.Errorf("%s: the %s is %s", ext, name, formattest.Show(made))
			}
		}
		if turns := gametest.Must(game.Turns(context.Background(), start, graph.MaxNodes)); turns.Len() != 8 {
			t.Errorf("%s: the turns are %s", ext, formattest.Show(turns))
		}
		var a analysis.Analyzer
		if line, _, err := a.Line(context.Background(), start, analysis.Play{Misere: true}, 100); len(line) != 4 || err != nil {
			t.Errorf("%s: a play has %d positions; %v", ext, len(line), err)
		}
	}
}

func TestSetsRoundTrip(t *testing.T) {
	set := graph.Set(graph.Int(2), graph.Int(-1), graph.String("a, b"))
	g := formattest.PathThrough(set, graph.Set(), graph.Set(graph.Bool(true)), graph.Tuple(set), graph.Set(set), graph.Set(graph.Ints(1, 2)), graph.Tuple(set, set),
		graph.String("frozenset({1, 2})"), graph.String("frozenset((1, 2))"), graph.String("(frozenset((1, 2)))"), graph.String("{1, 2}"))
	for _, ext := range append(formattest.Extensions, ".pg") {
		if back := gametest.Must(throughFile(t, ext, g)); formattest.Show(back) != formattest.Show(g) {
			t.Errorf("%s: %s came back as %s", ext, formattest.Show(g), formattest.Show(back))
		}
	}
	old := gametest.Must(formattest.Decode(".tsv", "source\ttarget\nfrozenset({1})\t(frozenset({1}), 2)\n"))
	if want := `"frozenset({1})"{"(frozenset({1}), 2)"} "(frozenset({1}), 2)"{}`; formattest.Show(old) != want {
		t.Errorf("got %s, want %s", formattest.Show(old), want)
	}
}

func TestRecordsAreWrittenFlat(t *testing.T) {
	red := graph.Record("Colour", graph.String("RED"))
	state := graph.Record("State", graph.Tuple(graph.Alias("Pair", graph.Ints(1, 2)), red))
	g := formattest.PathThrough(state, red, graph.Alias("Level", graph.Int(3)))
	for _, ext := range append(formattest.Extensions, ".pg") {
		back := gametest.Must(throughFile(t, ext, g))
		if formattest.Show(back) != `((1, 2), "RED"){"RED"} "RED"{3} 3{}` || gametest.Must(back.Find(context.Background(), state)) != 0 {
			t.Errorf("%s holds %s", ext, formattest.Show(back))
		}
		_, err := throughFile(t, ext, formattest.PathThrough(red, graph.Record("Wine", graph.String("RED"))))
		if !strings.Contains(fmt.Sprint(err), `Colour.RED and Wine.RED would both be "RED"`) {
			t.Errorf("%s: got %v", ext, err)
		}
	}
	path := t.TempDir() + "/a.hgame"
	err := format.WriteSolution(context.Background(), path, gametest.Must(solve.Graph(context.Background(), formattest.PathThrough(graph.Set(red, graph.String("RED"))), false)))
	if _, missing := os.Stat(path); missing == nil || !strings.Contains(fmt.Sprint(err), "differ only in their classes") {
		t.Errorf("got %v", err)
	}
}
