package formattest

import (
	"context"
	"math/big"

	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
)

// Three small graphs, as [Show] writes them.
const (
	ABC   = `"a"{"b"} "b"{"c"} "c"{}`
	Chain = `2{1} 1{0} 0{}`
	Sides = `"a"{"b"|} "b"{"a"|"a"}`
)

// Relabel returns a graph with the moves of g, on the first of some labels.
func Relabel(g *graph.Graph, labels []graph.Position) *graph.Graph {
	var codes []byte
	for _, p := range labels[:g.Len()] {
		codes = gametest.Must(p.AppendBinary(codes))
	}
	var moves []graph.Relation
	for _, player := range graph.Players(g.Impartial()) {
		moves = append(moves, g.Relation(player))
	}
	return gametest.Must(graph.New(context.Background(), gametest.Must(graph.UnpackLabels(context.Background(), codes, g.Len())), moves...))
}

// AwkwardLabels returns positions that a text format could misread.
func AwkwardLabels() []graph.Position {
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

// AwkwardPath is a partizan path through the awkward labels.
func AwkwardPath() *graph.Graph {
	labels := AwkwardLabels()
	left, right := make([][]graph.Node, len(labels)), make([][]graph.Node, len(labels))
	for v := range len(labels) - 1 {
		[][][]graph.Node{left, right}[v%2][v] = []graph.Node{graph.Node(v + 1)}
	}
	return Relabel(gametest.Rows(left, right), labels)
}

// PathThrough returns the graph with a move from each position to the next.
func PathThrough(positions ...graph.Position) *graph.Graph {
	rows := make([][]graph.Node, len(positions))
	for v := range len(positions) - 1 {
		rows[v] = []graph.Node{graph.Node(v + 1)}
	}
	return Relabel(gametest.Rows(rows), positions)
}
