package format

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hypergame/games/format/internal/codec"
	"hypergame/games/format/internal/label"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/job"
	"hypergame/games/solve"
)

var (
	background = context.Background()
	extensions = []string{".csv", ".tsv", ".txt", ".dot", ".json", hgame}
)

const hgame = ".hgame"

func must[T any](v T, err error) T { return gametest.Must(v, err) }

// rowsOf lists each position with its options, Left's and Right's apart.
func rowsOf(g *graph.Graph) (rows []string) {
	for v := range graph.Node(g.Len()) {
		var sides []string
		for _, player := range graph.Players(g.Impartial()) {
			var options []string
			for _, w := range g.Relation(player).From(v) {
				options = append(options, g.Position(w).String())
			}
			sides = append(sides, strings.Join(options, ","))
		}
		rows = append(rows, fmt.Sprintf("%v{%s}", g.Position(v), strings.Join(sides, "|")))
	}
	return rows
}

func show(g *graph.Graph) string { return strings.Join(rowsOf(g), " ") }

func read(ctx context.Context, ext, data string) (*graph.Graph, error) {
	f, _ := codec.Lookup(ext[1:])
	c, err := f.Read(ctx, strings.NewReader(data), int64(len(data)), codec.Options{})
	return c.Graph, err
}

func write(ctx context.Context, ext string, g *graph.Graph, s *solve.Solution) (string, error) {
	var b strings.Builder
	f, _ := codec.Lookup(ext[1:])
	err := f.Write(ctx, &b, codec.Contents{Graph: g, Solution: s})
	return b.String(), err
}

func decode(ext, data string) (*graph.Graph, error) { return read(background, ext, data) }

func encode(ext string, g *graph.Graph, s *solve.Solution) (string, error) {
	return write(background, ext, g, s)
}

func checkRoundTrip(t *testing.T, ext string, g *graph.Graph) {
	t.Helper()
	data := must(encode(ext, g, nil))
	back, err := decode(ext, data)
	if err != nil {
		t.Fatalf("%s: %v, reading\n%.2000s", ext, err, data)
	}
	if show(back) != show(g) || back.Impartial() != g.Impartial() {
		t.Fatalf("%s: %.2000s came back as %.2000s from\n%.2000s", ext, show(g), show(back), data)
	}
}

func relabel(g *graph.Graph, labels []graph.Position) *graph.Graph {
	var codes []byte
	for _, p := range labels[:g.Len()] {
		codes = must(p.AppendBinary(codes))
	}
	var moves []graph.Relation
	for _, player := range graph.Players(g.Impartial()) {
		moves = append(moves, g.Relation(player))
	}
	return must(graph.New(background, must(graph.UnpackLabels(background, codes, g.Len())), moves...))
}

func awkwardLabels() []graph.Position {
	huge := new(big.Int).Lsh(big.NewInt(-3), 200)
	labels := []graph.Position{
		{}, graph.Bool(true), graph.Bool(false), graph.Int(0), graph.Int(1), graph.Int(-7), graph.BigInt(huge),
		graph.Tuple(), graph.Ints(1), graph.Ints(1, -2), graph.Tuple(graph.Tuple(), graph.Position{}, graph.Ints(0)),
	}
	for _, p := range labels {
		labels = append(labels, graph.String(p.String()))
	}
	for _, s := range []string{
		"", " ", " a", "a b", "a,b", "a;b", "a\tb", "a|b", "a\nb", "a\r", "\x00", `"`, `'`, `'a'`, `\`, `a\`, `\"`, `\n`,
		"=1+1", "+a", "-a", "@a", "a;=1", "a, -b", "#", "#a", "a # b", "% a", "// a", "/*", "# .", ". # .", "# a, b", "[0, 1]", "sep=;", "1.0", "1.5", "007", "1e+16", "2a", "a.b",
		"NA", "nan", "null", "source", "target", "from", "to", "u", "v", "a;from;to;b", "L", "R", "both", "Total", "node", "Graph",
		"{}", "{'player': 'L'}", "{0|*}", "(", "(a)", "[1]", "<b>", "&lt;", "a:b", "->", "é∞", "e\u0301", "1,200", "-", "#REF!", "\uFEFF", "\uFFFD", "\u00a0", "\u0085", "😀",
	} {
		labels = append(labels, graph.String(s), graph.Tuple(graph.String(s), graph.Int(-1)))
	}
	return labels
}

// awkwardPath is a partizan path through the awkward labels.
func awkwardPath() *graph.Graph {
	labels := awkwardLabels()
	left, right := make([][]graph.Node, len(labels)), make([][]graph.Node, len(labels))
	for v := range len(labels) - 1 {
		[][][]graph.Node{left, right}[v%2][v] = []graph.Node{graph.Node(v + 1)}
	}
	return relabel(gametest.Rows(left, right), labels)
}

// The first release wrote these files, which must be readable for ever.
func TestWhatTheReleaseWrote(t *testing.T) {
	for _, ext := range extensions[:5] {
		if g, _, err := Read(background, "testdata/released/awkward"+ext); err != nil || show(g) != show(awkwardPath()) {
			t.Errorf("%s is read differently: %v", ext, err)
		}
	}
}

func TestHashesAreWrittenAsTheyAre(t *testing.T) {
	g := relabel(gametest.Rows([][]graph.Node{{1}, {}}), []graph.Position{graph.String("# ."), graph.String(".#")})
	for ext, want := range map[string]string{".csv": `"# .",".#"`, ".tsv": "\"# .\"\t\".#\"", ".dot": `"# ." -> ".#"`} {
		if text := must(encode(ext, g, nil)); !strings.Contains(text, want) {
			t.Errorf("%s: got %s", ext, text)
		}
	}
}

func TestGzip(t *testing.T) {
	g, folder := awkwardPath(), t.TempDir()
	for _, ext := range extensions[:5] {
		path := filepath.Join(folder, "a"+ext+".GZ")
		if err := Write(background, path, g); err != nil {
			t.Fatal(err)
		}
		packed := must(os.ReadFile(path))
		if text := must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(packed))))); string(text) != must(encode(ext, g, nil)) {
			t.Errorf("%s unpacks to %.100s", ext, text)
		}
		if back, _, err := Read(background, path); err != nil || show(back) != show(g) {
			t.Errorf("%s came back differently: %v", ext, err)
		}
		if _, err := decode(ext, string(packed[:len(packed)-1])); !strings.Contains(fmt.Sprint(err), "cut short") {
			t.Errorf("%s, cut short, gave %v", ext, err)
		}
	}
	var member bytes.Buffer
	z := gzip.NewWriter(&member)
	must(z.Write(bytes.Repeat([]byte{'\n'}, 1<<20)))
	z.Close()
	if _, err := decode(".csv", strings.Repeat(member.String(), 1000)); !strings.Contains(fmt.Sprint(err), "500 times") {
		t.Errorf("a gigabyte of blank lines gave %v", err)
	}
}

func TestRoundTrip(t *testing.T) {
	labels := awkwardLabels()
	for _, name := range codec.Names(codec.Graphs) {
		if slices.Contains([]string{"adjlist", "g6", "d6"}, name) {
			continue // these cannot hold every graph, and have tests of their own
		}
		ext := "." + name
		for _, partizan := range []bool{false, true} {
			for g, rng := range (gametest.Shape{Size: 9, Partizan: partizan}).Graphs(50) {
				rng.Shuffle(len(labels), func(i, j int) { labels[i], labels[j] = labels[j], labels[i] })
				checkRoundTrip(t, ext, g)
				checkRoundTrip(t, ext, relabel(g, labels))
			}
		}
		loop, none := [][]graph.Node{{0}}, [][]graph.Node{{}}
		for _, g := range []*graph.Graph{gametest.Rows(nil), gametest.Rows(nil, nil), gametest.Rows(none, none), gametest.Rows(loop, loop)} {
			checkRoundTrip(t, ext, g)
		}
		for _, p := range labels {
			checkRoundTrip(t, ext, relabel(gametest.Rows(loop), []graph.Position{p}))
			checkRoundTrip(t, ext, relabel(gametest.Rows(none), []graph.Position{p}))
		}
		checkRoundTrip(t, ext, relabel(gametest.Rows([][]graph.Node{{1}, {}}), []graph.Position{graph.String("u"), graph.String("v")}))
	}
}

func TestLimitsAreTheSameBothWays(t *testing.T) {
	single := func(p graph.Position) *graph.Graph {
		var b graph.Builder
		must(b.Add(background, p))
		return must(b.Graph(background, true))
	}
	deep := graph.Int(0)
	for range graph.MaxNesting {
		deep = graph.Tuple(deep)
	}
	long := graph.BigInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(label.MaxDigits), nil))
	for _, ext := range extensions {
		checkRoundTrip(t, ext, single(deep))
		for p, refused := range map[graph.Position]bool{graph.Tuple(deep): true, long: ext != hgame, graph.String("\xa0"): ext == ".json"} {
			if _, err := encode(ext, single(p), nil); (err != nil) != refused {
				t.Errorf("%s: writing %.20v gave %v", ext, p, err)
			} else if !refused {
				checkRoundTrip(t, ext, single(p))
			}
		}
	}
}

func TestAnEdgeListNeedsNoLonePositions(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range 300 {
		var b graph.Builder
		for range 1 + rng.IntN(12) {
			if err := b.Move(background, graph.Player(rng.IntN(1+i%2)), graph.Int(rng.Int64N(9)), graph.Int(rng.Int64N(9))); err != nil {
				t.Fatal(err)
			}
		}
		g := must(b.Graph(background, i%2 == 0))
		checkRoundTrip(t, ".csv", g)
		if text := must(encode(".csv", g, nil)); strings.Count(text, "\n") != 1+g.MoveCount() {
			t.Fatalf("%s is written as\n%s", show(g), text)
		}
	}
}

func TestNoFormulas(t *testing.T) {
	labels := awkwardLabels()
	g := relabel(gametest.Rows(make([][]graph.Node, len(labels))), labels)
	for _, ext := range extensions[:3] {
		text := must(encode(ext, g, nil))
		for _, cell := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",;\t\n\"", r) }) {
			cell = strings.TrimSpace(cell)
			if strings.IndexAny(cell, "=+-@") == 0 && strings.Trim(cell[1:], "0123456789)") != "" {
				t.Errorf("%s has the cell %s", ext, cell)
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
	for _, file := range must(os.ReadDir("testdata/written")) {
		name, _, _ := strings.Cut(file.Name(), "-")
		if g, _, err := Read(background, filepath.Join("testdata/written", file.Name())); err != nil {
			t.Error(err)
		} else if got := strings.Join(slices.Sorted(slices.Values(rowsOf(g))), " "); got != want[name] {
			t.Errorf("%s: got %s", file.Name(), got)
		}
	}
}

func TestPaths(t *testing.T) {
	g, folder := gametest.Rows([][]graph.Node{{0}}), t.TempDir()
	path := filepath.Join(folder, "a.CSV")
	if err := Write(background, path, g); err != nil {
		t.Fatal(err)
	}
	for want, err := range map[string]error{
		"must end in .adjlist, .aut, .csv": Write(background, path+".zip", g),
		"only a text format":               Write(background, filepath.Join(folder, "b.hgame.gz"), g),
		"only a .hgame":                    WriteSolution(background, path, must(solve.Graph(background, g, false))),
		"is not Unicode":                   Write(background, filepath.Join(folder, "b.json"), relabel(g, []graph.Position{graph.String("\xff")})),
		"a.dot":                            Write(background, filepath.Join(folder, "missing", "a.dot"), g),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if back, _, err := Read(background, path); err != nil || show(back) != "0{0}" || len(must(os.ReadDir(folder))) != 1 {
		t.Errorf("the failures left their mark: %v", err)
	}
}

func TestInterruptAndBudget(t *testing.T) {
	g := must(graph.Random(background, 30000, 2, 1))
	stopped, cancel := context.WithCancel(background)
	cancel()
	for _, ext := range extensions {
		data := must(encode(ext, g, nil))
		if _, err := read(stopped, ext, data); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: reading gave %v", ext, err)
		}
		if _, err := read(job.WithBudget(background, 1), ext, data); !job.OverBudget(err) {
			t.Errorf("%s: reading gave %v", ext, err)
		}
		if _, err := write(stopped, ext, g, nil); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: writing gave %v", ext, err)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	g := must(graph.Random(background, 250_000, 4, 1))
	for _, ext := range extensions {
		b.Run(ext[1:], func(b *testing.B) {
			data := must(encode(ext, g, nil))
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				must(decode(ext, data))
			}
		})
	}
}
