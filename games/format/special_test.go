package format

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hypergame/games/format/internal/codec"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/job"
	"hypergame/games/lts"
	"hypergame/games/parity"
)

const (
	twoVertices = `0{1} 1{0,1} [3 2] [R L] from 0`
	twoStates   = `0-a-1 1-b(1, 2)-0 from 0 of 2`
)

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

var systemFiles = [][2]string{
	{"des (0,2,2)      \n(0,\"a\",1)\n(1,\"b(1, 2)\",0)\n", twoStates},
	{"DES(0, 3, 2)\r\n( 0, a, 1 )\r\n\r\n(1, b(1, 2), 0)\r\n(0, a, 1)", twoStates},
	{"des (2,2,4)\n(2, \"PUT !\"x\"\", 0)\n(2, \"\", 0)", `2--0 2-PUT !"x"-0 from 2 of 4`},
	{"des (0,0,1)", ` from 0 of 1`},
	{"(0,a,1)", "line 1: expected a header"},
	{"des (0,3,2)\n(0,a,1)", "line 1: the header promises 3 transitions, but there are 1"},
	{"des (0,1,2)\n(0,a,2)", "line 2: a state must be from 0 to 1, not 2"},
	{"des (2,0,2)", "line 1: the initial state is 2"},
	{"des (0,0,2000000000)", "line 1: 2,000,000,000 states are too many"},
	{"des (0,1,2)\n(0,1)", "line 2: a transition needs an action"},
	{"des (0,1,2)\n(0,\"a,1)", "line 2: the action must end in a quote"},
	{"des (0,2,2)\n(0,a,1\n(1,a,0)", "line 2: expected ')' at the end of the line"},
	{"des (0,1,2)\n(0,\"a\",1) (1,\"a\",0)", "line 2: each transition needs a line"},
	{"des (0,1,2)\n(0,\"a\",1 1/2 0)", "line 2: this is a probabilistic system"},
}

func describe(c codec.Contents) string {
	if g := c.Parity; g != nil {
		text := fmt.Sprintf("%s %v %v", show(g.Graph), g.Priority, g.Owner)
		if g.Graph.Len() > 0 {
			text += fmt.Sprint(" from ", g.Graph.Position(g.Start))
		}
		if slices.ContainsFunc(g.Names, func(name string) bool { return name != "" }) {
			text += fmt.Sprintf(" %q", g.Names)
		}
		return text
	}
	s, name := c.System, c.System.Graph().Position
	var transitions []string
	for v := range graph.Node(s.Graph().Len()) {
		for _, step := range s.From(v) {
			transitions = append(transitions, fmt.Sprintf("%v-%s-%v", name(v), s.Actions()[step.Action], name(step.To)))
		}
	}
	slices.Sort(transitions)
	return fmt.Sprintf("%s from %v of %d", strings.Join(transitions, " "), name(s.Initial()), s.Graph().Len())
}

func readContents(ctx context.Context, name, data string, o codec.Options) (codec.Contents, error) {
	f, _ := codec.Lookup(name)
	return f.Read(ctx, strings.NewReader(data), int64(len(data)), o)
}

func checkComesBack(t *testing.T, name string, c codec.Contents) {
	t.Helper()
	var b strings.Builder
	f, _ := codec.Lookup(name)
	must(0, f.Write(background, &b, c))
	if back, err := readContents(background, name, b.String(), codec.Options{}); err != nil || describe(back) != describe(c) {
		t.Fatalf("%s did not come back from\n%s%v", describe(c), b.String(), err)
	}
}

func TestReadSpecial(t *testing.T) {
	for name, cases := range map[string][][2]string{"pg": parityFiles, "aut": systemFiles} {
		for _, c := range cases {
			notes := ""
			got, err := readContents(background, name, c[0], codec.Options{Note: func(text string) { notes += ", noting " + text }})
			if err == nil && describe(got)+notes != c[1] {
				t.Errorf("%q\n got %s\nwant %s", c[0], describe(got)+notes, c[1])
			} else if err != nil && !strings.HasPrefix(err.Error(), c[1]) {
				t.Errorf("%q\n got %v\nwant %s", c[0], err, c[1])
			}
		}
	}
}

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
	g := must(readContents(background, "pg", text.String(), codec.Options{})).Parity
	for v := range graph.Node(n) {
		options, name := []graph.Node{n - 1 - v}, ""
		if v%50_000 == 7 {
			options, name = nil, fmt.Sprint(v, ";,;")
		}
		if g.Priority[v] != v || (g.Owner[v] == parity.Odd) != (name != "") || g.Names[v] != name || !slices.Equal(g.Graph.Relation(graph.Left).From(v), options) {
			t.Fatalf("vertex %d is wrong", v)
		}
	}
	if _, err := readContents(background, "pg", text.String()+"0 0 x;\n"+text.String()+"?", codec.Options{}); !strings.HasPrefix(fmt.Sprint(err), "line 150001: ") {
		t.Errorf("got %v", err)
	}
}

func fuzzSpecial(f *testing.F, name string, seeds [][2]string) {
	for _, seed := range seeds {
		f.Add(seed[0])
	}
	f.Fuzz(func(t *testing.T, data string) {
		if c, err := readContents(background, name, data, codec.Options{}); err == nil && c.Graph.Len() < 10_000 {
			checkComesBack(t, name, c)
		}
	})
}

func FuzzParity(f *testing.F) { fuzzSpecial(f, "pg", parityFiles) }
func FuzzSystem(f *testing.F) { fuzzSpecial(f, "aut", systemFiles) }

func TestAParityGameKeepsItsPositions(t *testing.T) {
	labels := awkwardLabels()
	for g, rng := range (gametest.Shape{Size: 9}).Graphs(200) {
		rng.Shuffle(len(labels), func(i, j int) { labels[i], labels[j] = labels[j], labels[i] })
		p := &parity.Game{Graph: relabel(g, labels), Start: rng.Int32N(int32(g.Len()))}
		for range g.Len() {
			p.Owner, p.Priority = append(p.Owner, graph.Player(rng.IntN(2))), append(p.Priority, rng.Int32())
		}
		checkComesBack(t, "pg", codec.Contents{Parity: p})
	}
}

func TestActionsInTables(t *testing.T) {
	const want = `0-L-1 0-R-1 1-L-0 from 0 of 2`
	for _, c := range []struct {
		name, text string
		options    codec.Options
		want       string
	}{
		{"csv", "source,label,target\n0,L,1\n0,R,1\n1,L,0", codec.Options{Action: "label"}, want},
		{"csv", "p;q;Player\n0;1;L\n0;1;R\n1;0;L", codec.Options{Action: "player", Columns: []any{"p", "q"}}, want},
		{"txt", "0 L 1\n0 R 1\n1 L 0", codec.Options{Action: "1", Columns: []any{0, 2}}, want},
		{"dot", "digraph { 0 -> 1 [label=L]; 0 -> 1 [label=R]; 1 -> 0 [label=L] }", codec.Options{Action: "label"}, want},
		{"json", `[{"source": "a", "target": "b", "key": 7}]`, codec.Options{Action: "key"}, `"a"-7-"b" from "a" of 2`},
		{"csv", "source,label,target\n0,a,1", codec.Options{Action: "action"}, `line 2: this move has no action under "action": its other columns or attributes are ["label"]`},
		{"aut", "des (0,0,1)", codec.Options{Action: "a"}, "this format holds a transition system as it is: columns, action and undirected do not apply"},
	} {
		c.options.Note = func(text string) { t.Errorf("%q: noted %s", c.text, text) }
		if got, err := readContents(background, c.name, c.text, c.options); err != nil && err.Error() != c.want {
			t.Errorf("%q gave %v", c.text, err)
		} else if err == nil && describe(got) != c.want {
			t.Errorf("%q gave %s", c.text, describe(got))
		}
	}
}

func TestSpecialFiles(t *testing.T) {
	folder, g := t.TempDir(), must(graph.Random(background, 30000, 2, 1))
	game := &parity.Game{Graph: g, Owner: make([]graph.Player, g.Len()), Priority: make([]int32, g.Len())}
	var b lts.Builder
	for v, w := range g.Relation(graph.Left).To {
		must(0, b.Add(background, graph.Node(v%g.Len()), fmt.Sprint(v%7), w))
	}
	system := must(b.System(background, g.Labels(), 5))
	must(0, WriteParity(background, filepath.Join(folder, "a.gm.gz"), game))
	must(0, WriteSystem(background, filepath.Join(folder, "a.aut.gz"), system))
	stopped, cancel := context.WithCancel(background)
	cancel()
	for name, want := range map[string]codec.Contents{"a.gm.gz": {Parity: game}, "a.aut.gz": {System: system}} {
		path := filepath.Join(folder, name)
		if describe(codec.Contents(must(Options{}.ReadContents(background, path)))) != describe(want) {
			t.Errorf("%s came back differently", name)
		}
		if _, err := (Options{}).ReadContents(stopped, path); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: reading gave %v", name, err)
		}
		if _, err := (Options{}).ReadContents(job.WithBudget(background, 1), path); !job.OverBudget(err) {
			t.Errorf("%s: reading gave %v", name, err)
		}
	}
	for want, err := range map[string]error{
		"for a parity game the name must end in .gm, .pg":   WriteParity(background, filepath.Join(folder, "b.csv"), game),
		"for a transition system the name must end in .aut": WriteSystem(background, filepath.Join(folder, "b.pg"), system),
		"for a graph the name must end in .adjlist, .csv":   Write(background, filepath.Join(folder, "b.aut"), g),
	} {
		if !strings.Contains(fmt.Sprint(err), want) || len(must(os.ReadDir(folder))) != 2 {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
