package dot_test

import (
	"strings"
	"testing"

	"hypergame/games/format/internal/formattest"
)

var dotFiles = [][2]string{
	{"\uFEFF/* a **/ DIGRAPH \"G\" {\r\n a:n -> <b> -> \"c\" } // end", formattest.ABC},
	{"digraph { rankdir=LR node [shape=box]\na\n->\nb [label=\"x;}\"]\n# c -> a\nb -> c; subgraph\nx { c } }", formattest.ABC},
	{"digraph { {a b} -> {c; d -> a} }", `"a"{"c","d","a"} "b"{"c","d","a"} "c"{} "d"{"a"}`},
	{`digraph { a -> b [label="two " + "parts"]; b -> c; {a b} [color=red] }`, formattest.ABC},
	{`digraph { "a" + "b" -> {c} [player=L] }`, `"ab"{"c"|} "c"{|}`},
	{"digraph { a, b -> \"c\\\nd\":p:n [x=-1.5; y=<<b>z</b>>][] }", `"a"{"cd"} "b"{"cd"} "cd"{}`},
	{"digraph { subgraph s { 2 } 1; subgraph s {} -> 1 -> 0 }", formattest.Chain},
	{"digraph { edge [player=L] { edge [player=both] a; b -> a } a -> b }", formattest.Sides},
	{"strict digraph { a -> b [player=L]; a -> b [color=red]; b -> a [player=R, player=both] }", formattest.Sides},

	{"a -> b", "line 1: a DOT file has the form"},
	{"\ngraph { a -- b }", "line 2: the graph is undirected"},
	{"digraph {\na -- b }", "line 2: -- does not say"},
	{"digraph {\na -> b [dir=both] }", "line 2: dir=both"},
	{"digraph { edge [style=invis]\na -> b }", "line 2: an invisible edge"},
	{"digraph {\na -> b\n\nb ->\n-> c }", `line 5: this is not valid DOT: unexpected "->"`},
	{"digraph {\na -> 2b }", "line 2: Graphviz would read 2b as two names"},
	{"digraph {\na -> b", "line 2: the file ends"},
	{"digraph { }\ndigraph { }", "line 2: something follows"},
	{"digraph { 1 -> 1.0 }", `line 1: "1" and "1.0" are two nodes`},
	{"digraph { a -> b [label=L] }", `line 1: "label" seems to say whose`},
	{"digraph { a -> b\nb -> a [player=L] }", "line 1: a move has no player"},
	{"strict digraph { a -> b [player=L]\na -> b [player=R] }", "line 2: a strict graph has one edge"},
	{"digraph " + strings.Repeat("{", 2000), "line 1: subgraphs can nest"},
}

func TestRead(t *testing.T) { formattest.CheckRead(t, ".dot", dotFiles) }

func FuzzDOT(f *testing.F) { formattest.Fuzz(f, ".dot", dotFiles) }
