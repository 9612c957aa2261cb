package format_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hypergame/games/format"
	"hypergame/games/format/internal/codec"
	"hypergame/games/format/internal/formattest"
	"hypergame/games/format/internal/label"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/job"
	"hypergame/games/lts"
	"hypergame/games/parity"
	"hypergame/games/solve"
)

// The first release wrote these files, which must be readable for ever.
func TestWhatTheReleaseWrote(t *testing.T) {
	for _, ext := range formattest.Extensions[:5] {
		if g, _, err := format.Read(context.Background(), "testdata/released/awkward"+ext); err != nil || formattest.Show(g) != formattest.Show(formattest.AwkwardPath()) {
			t.Errorf("%s is read differently: %v", ext, err)
		}
	}
}

func TestHashesAreWrittenAsTheyAre(t *testing.T) {
	g := formattest.Relabel(gametest.Rows([][]graph.Node{{1}, {}}), []graph.Position{graph.String("# ."), graph.String(".#")})
	for ext, want := range map[string]string{".csv": `"# .",".#"`, ".tsv": "\"# .\"\t\".#\"", ".dot": `"# ." -> ".#"`} {
		if text := gametest.Must(formattest.Encode(ext, g, nil)); !strings.Contains(text, want) {
			t.Errorf("%s: got %s", ext, text)
		}
	}
}

func TestGzip(t *testing.T) {
	g, folder := formattest.AwkwardPath(), t.TempDir()
	for _, ext := range formattest.Extensions[:5] {
		path := filepath.Join(folder, "a"+ext+".GZ")
		if err := format.Write(context.Background(), path, g); err != nil {
			t.Fatal(err)
		}
		packed := gametest.Must(os.ReadFile(path))
		if text := gametest.Must(io.ReadAll(gametest.Must(gzip.NewReader(bytes.NewReader(packed))))); string(text) != gametest.Must(formattest.Encode(ext, g, nil)) {
			t.Errorf("%s unpacks to %.100s", ext, text)
		}
		if back, _, err := format.Read(context.Background(), path); err != nil || formattest.Show(back) != formattest.Show(g) {
			t.Errorf("%s came back differently: %v", ext, err)
		}
		if _, err := formattest.Decode(ext, string(packed[:len(packed)-1])); !strings.Contains(fmt.Sprint(err), "cut short") {
			t.Errorf("%s, cut short, gave %v", ext, err)
		}
	}
	var member bytes.Buffer
	z := gzip.NewWriter(&member)
	gametest.Must(z.Write(bytes.Repeat([]byte{'\n'}, 1<<20)))
	z.Close()
	if _, err := formattest.Decode(".csv", strings.Repeat(member.String(), 1000)); !strings.Contains(fmt.Sprint(err), "500 times") {
		t.Errorf("a gigabyte of blank lines gave %v", err)
	}
}

func TestRoundTrip(t *testing.T) {
	labels := formattest.AwkwardLabels()
	for _, name := range codec.Names(codec.Graphs) {
		if slices.Contains([]string{"adjlist", "g6", "d6"}, name) {
			continue // these cannot hold every graph, and have tests of their own
		}
		ext := "." + name
		for _, partizan := range []bool{false, true} {
			for g, rng := range (gametest.Shape{Size: 9, Partizan: partizan}).Graphs(50) {
				rng.Shuffle(len(labels), func(i, j int) { labels[i], labels[j] = labels[j], labels[i] })
				formattest.CheckRoundTrip(t, ext, g)
				formattest.CheckRoundTrip(t, ext, formattest.Relabel(g, labels))
			}
		}
		loop, none := [][]graph.Node{{0}}, [][]graph.Node{{}}
		for _, g := range []*graph.Graph{gametest.Rows(nil), gametest.Rows(nil, nil), gametest.Rows(none, none), gametest.Rows(loop, loop)} {
			formattest.CheckRoundTrip(t, ext, g)
		}
		for _, p := range labels {
			formattest.CheckRoundTrip(t, ext, formattest.Relabel(gametest.Rows(loop), []graph.Position{p}))
			formattest.CheckRoundTrip(t, ext, formattest.Relabel(gametest.Rows(none), []graph.Position{p}))
		}
		formattest.CheckRoundTrip(t, ext, formattest.Relabel(gametest.Rows([][]graph.Node{{1}, {}}), []graph.Position{graph.String("u"), graph.String("v")}))
	}
}

func TestLimitsAreTheSameBothWays(t *testing.T) {
	single := func(p graph.Position) *graph.Graph {
		var b graph.Builder
		gametest.Must(b.Add(context.Background(), p))
		return gametest.Must(b.Graph(context.Background(), true))
	}
	deep := graph.Int(0)
	for range graph.MaxNesting {
		deep = graph.Tuple(deep)
	}
	long := graph.BigInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(label.MaxDigits), nil))
	for _, ext := range formattest.Extensions {
		formattest.CheckRoundTrip(t, ext, single(deep))
		for p, refused := range map[graph.Position]bool{graph.Tuple(deep): true, long: ext != ".hgame", graph.String("\xa0"): ext == ".json"} {
			if _, err := formattest.Encode(ext, single(p), nil); (err != nil) != refused {
				t.Errorf("%s: writing %.20v gave %v", ext, p, err)
			} else if !refused {
				formattest.CheckRoundTrip(t, ext, single(p))
			}
		}
	}
}

func TestWhatOthersWrite(t *testing.T) {
	want := map[string]string{
		"ints":     `0{} 1{0,3} 2{1} 3{2,1}`,
		"tuples":   `("x y", (0,)){(-1, 0)} (-1, 0){(1, 2)} (1, 2){("x y", (0,))}`,
		"partizan": `"a"{"b"|"b"} "b"{|"c"} "c"{"a"|"a"}`,
	}
	for _, file := range gametest.Must(os.ReadDir("testdata/written")) {
		name, _, _ := strings.Cut(file.Name(), "-")
		if g, _, err := format.Read(context.Background(), filepath.Join("testdata/written", file.Name())); err != nil {
			t.Error(err)
		} else if got := strings.Join(slices.Sorted(slices.Values(formattest.Rows(g))), " "); got != want[name] {
			t.Errorf("%s: got %s", file.Name(), got)
		}
	}
}

func TestPaths(t *testing.T) {
	g, folder := gametest.Rows([][]graph.Node{{0}}), t.TempDir()
	path := filepath.Join(folder, "a.CSV")
	if err := format.Write(context.Background(), path, g); err != nil {
		t.Fatal(err)
	}
	for want, err := range map[string]error{
		"must end in .adjlist, .aut, .csv": format.Write(context.Background(), path+".zip", g),
		"only a text format":               format.Write(context.Background(), filepath.Join(folder, "b.hgame.gz"), g),
		"only a .hgame":                    format.WriteSolution(context.Background(), path, gametest.Must(solve.Graph(context.Background(), g, false))),
		"is not Unicode":                   format.Write(context.Background(), filepath.Join(folder, "b.json"), formattest.Relabel(g, []graph.Position{graph.String("\xff")})),
		"a.dot":                            format.Write(context.Background(), filepath.Join(folder, "missing", "a.dot"), g),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if back, _, err := format.Read(context.Background(), path); err != nil || formattest.Show(back) != "0{0}" || len(gametest.Must(os.ReadDir(folder))) != 1 {
		t.Errorf("the failures left their mark: %v", err)
	}
}

func TestInterruptAndBudget(t *testing.T) {
	g := gametest.Must(graph.Random(context.Background(), 30000, 2, 1))
	stopped, cancel := context.WithCancel(context.Background())
	cancel()
	for _, ext := range formattest.Extensions {
		data := gametest.Must(formattest.Encode(ext, g, nil))
		if _, err := formattest.Read(stopped, ext, data); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: reading gave %v", ext, err)
		}
		if _, err := formattest.Read(job.WithBudget(context.Background(), 1), ext, data); !job.OverBudget(err) {
			t.Errorf("%s: reading gave %v", ext, err)
		}
		if _, err := formattest.Write(stopped, ext, g, nil); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: writing gave %v", ext, err)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	g := gametest.Must(graph.Random(context.Background(), 250_000, 4, 1))
	for _, ext := range formattest.Extensions {
		b.Run(ext[1:], func(b *testing.B) {
			data := gametest.Must(formattest.Encode(ext, g, nil))
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				gametest.Must(formattest.Decode(ext, data))
			}
		})
	}
}

func TestSpecialFiles(t *testing.T) {
	folder, g := t.TempDir(), gametest.Must(graph.Random(context.Background(), 30000, 2, 1))
	game := &parity.Game{Graph: g, Owner: make([]graph.Player, g.Len()), Priority: make([]int32, g.Len())}
	var b lts.Builder
	for v, w := range g.Relation(graph.Left).To {
		gametest.Must(0, b.Add(context.Background(), graph.Node(v%g.Len()), fmt.Sprint(v%7), w))
	}
	system := gametest.Must(b.System(context.Background(), g.Labels(), 5))
	gametest.Must(0, format.WriteParity(context.Background(), filepath.Join(folder, "a.gm.gz"), game))
	gametest.Must(0, format.WriteSystem(context.Background(), filepath.Join(folder, "a.aut.gz"), system))
	stopped, cancel := context.WithCancel(context.Background())
	cancel()
	for name, want := range map[string]codec.Contents{"a.gm.gz": {Parity: game}, "a.aut.gz": {System: system}} {
		path := filepath.Join(folder, name)
		if formattest.Describe(codec.Contents(gametest.Must(format.Options{}.ReadContents(context.Background(), path)))) != formattest.Describe(want) {
			t.Errorf("%s came back differently", name)
		}
		if _, err := (format.Options{}).ReadContents(stopped, path); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: reading gave %v", name, err)
		}
		if _, err := (format.Options{}).ReadContents(job.WithBudget(context.Background(), 1), path); !job.OverBudget(err) {
			t.Errorf("%s: reading gave %v", name, err)
		}
	}
	for want, err := range map[string]error{
		"for a parity game the name must end in .gm, .pg":   format.WriteParity(context.Background(), filepath.Join(folder, "b.csv"), game),
		"for a transition system the name must end in .aut": format.WriteSystem(context.Background(), filepath.Join(folder, "b.pg"), system),
		"for a graph the name must end in .adjlist, .csv":   format.Write(context.Background(), filepath.Join(folder, "b.aut"), g),
	} {
		if !strings.Contains(fmt.Sprint(err), want) || len(gametest.Must(os.ReadDir(folder))) != 2 {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
