package format

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	abc   = `"a"{"b"} "b"{"c"} "c"{}`
	chain = `2{1} 1{0} 0{}`
	sides = `"a"{"b"|} "b"{"a"|"a"}`
)

// What each text reads as: a graph, or an error that starts so.
var edgeLists = [][2]string{
	{"a,b\nb,c", abc},
	{"a;b\r\n\r\n;\r\nb;c\r\n", abc},
	{"a\tb\rb\tc\r", abc},
	{"a | b\nb | c", abc},
	{"a, b\nb, c", abc},
	{"  a   b # a remark\n% another\nb\tc\n", abc},
	{"\uFEFFSOURCE;Target\n\"a\";\"b\"\nb;c", abc},
	{"\xff\xfea\x00,\x00b\x00\n\x00b\x00,\x00c\x00", abc},
	{"\xfe\xff\x00a\x00,\x00b\x00\n\x00b\x00,\x00c", abc},
	{"sep=;\na;b\nb;c", abc},
	{"Moves from A to B\n\"Nim\", mostly,\nto,note,from\nb,\"x,\ny\",a\n#c,,a\nc,,b", abc},
	{"Moves from A to B\nsource target\na b\nb c", abc},
	{"# moves from left to right\na b\nb c", abc},
	{"# ToNodeId\tFromNodeId\nb\ta\nc\tb", abc},
	{"a b 5\nb c 7", abc},
	{"a b\t\nb c\t", abc},
	{"\"from\" \"to\"\n\"1\" 2 1\n\"2\" 1 0", chain},
	{"from to\n1 2 1\n2 1 0", chain},
	{"2 1 {'a': 1, 'b': 2}\n1 0 {'a': 1, 'b': 2}", chain},
	{"# the \"best\", so far\n2 1\n1 0", chain},
	{"2 1 0.5\n1 0 1", chain},
	{",next_position,position\n7,1.0,2\n9,0.0,1\n11,,0", chain},
	{"a,b,left\nb,a,Both", sides},
	{"L a b\nLR b a", sides},
	{"from,to,side\na,b,L\nb,a,both", sides},
	{"a b {'w': 1, 'player': 'L'}\nb a {'player': 'both'}", sides},
	{"caf\xe9,b\nb,caf\xe9", `"café"{"b"} "b"{"café"}`},
	{"e\u0301\u00a0é", `"é"{"é"}`},
	{"a start {}\nstart end {}", `"a"{"start"} "start"{"end"} "end"{}`},
	{"011,11\n11,1e+05\n11,(1,2)\n( 1, 2 ),\"\"\"1\"\"\"", `"011"{11} 11{100000,(1, 2)} 100000{} (1, 2){"1"} "1"{}`},
	{"x|o,o|x\no|x,{}", `"x|o"{"o|x"} "o|x"{"{}"} "{}"{}`},
	{"source,target\n. .,# .\n. .,. #\n# .,# #\n. #,# #", `". ."{"# .",". #"} "# ."{"# #"} ". #"{"# #"} "# #"{}`},
	{"source,target\n#..,#.#\n# a remark\n#.#,###", `"#.."{"#.#"} "#.#"{"###"} "###"{}`},
	{".. #.\n# remark\n#. ##", `".."{"#."} "#."{"##"} "##"{}`},
	{"\"# Nim, mostly\",\n2,1\n1,0", chain},
	{"# SrcNId\tDstNId\tCapacity\n2\t1\t7\n1\t0\t9", chain},
	{"New York,Rome\nRome,Rome", `"New York"{"Rome"} "Rome"{"Rome"}`},

	{" \n", "the file is empty"},
	{"# nothing", "the file has no moves"},
	{"PK\x03\x04\x14\x00", "this is not a text file"},
	{"é,a\n\xe9,a", "line 2: this is not UTF-8"},
	{"(1, 2)\n(2, 3)", `line 1: "(1, 2)" is one column`},
	{"heap,after\n2,1\n1,0", `line 1: "heap,after" may be a title, a header or a move`},
	{"Game 1\n2 1\n1 0", `line 1: "Game 1" may be a title`},
	{"3\n2 1\n1 0", `line 1: "3" may be a title`},
	{"4 3\n0 1\n1 2\n0 2", `line 1: "4 3" is taken for a move, but may count`},
	{"4 3\n2 1\n3 2\n1 4", `line 1: "4 3" is taken for a move, but may count`},
	{"# Undirected graph: a path\n0\t1\n1\t2", "line 1: the file says that the graph is undirected: give undirected="},
	{"Source,Target,Type\n0,1,Directed\n1,2,Undirected", "line 3: the edge is marked undirected: give undirected="},
	{"position,next\n3,\"[2, 1]\"\n2,\"[1, 0]\"\n1,[0]\n0,[]", `line 2: "[2, 1]" is taken for one position, but looks like a list`},
	{"from,to\n1,0\n2,1;0", `line 3: "1;0" is taken for one position`},
	{"source,target,target2\n3,2,1\n2,1,0\n1,0,", `line 1: there are two columns like "target"`},
	{"0,1\na,b\nb,c", `line 1: "0,1" may be a title`},
	{"u,v\nv,w", `line 1: "u,v" may be a header or a move`},
	{"a,b\nsource,target\nb,c", `line 1: "a,b" looks like a move`},
	{"a,b\nc,d\nstart,end", `line 1: "a,b" looks like a move`},
	{"a,source\nsource,target", `line 1: "a,source" looks like a move`},
	{"source,target\n2,-", "line 2: - may mean"},
	{"source,target\n#REF!,1", "line 2: #REF! may mean"},
	{"source;target\n1,200;3", `line 2: "1,200" may be meant as an int`},
	{"source,target\n0,1\n1,−1", `line 3: "−1" may be meant as an int`},
	{"from,to\na,b\nfrom,to", "line 3: the header comes again"},
	{"source,target,Target\n1,2,3", "line 1: there are two columns"},
	{"0,2,1\n1,1,0", "line 1: cannot tell which of the 3 columns"},
	{"0 1\n1 2 3\n2", "line 2: cannot tell which of the 3 columns"},
	{"0 -> 1\n1 -> 2", "line 1: cannot tell which of the 3 columns"},
	{"a b,c\nc a,b", "line 1: either ',' or ' '"},
	{"source,target\n0,2,1", `line 2: "0,2,1" has 3 columns, not 2`},
	{"source,target\n2,1\n1 0", `line 3: "1 0" has too few columns`},
	{"source target\n2,1", `line 2: "2,1" has too few columns`},
	{"source,target\n2,1\n,0", "line 3: the source is blank"},
	{"source,target\n2,\"1\n1,0", "line 2: a quote"},
	{"source,target\n2,NA", "line 2: NA may mean"},
	{"source,target\n2,1.5", "line 2: 1.5 is a fraction"},
	{"source,target\n2,9007199254740992.0", "line 2: 9007199254740992.0 may have been rounded"},
	{"source,target\n2,1.23457E+11", "line 2: 1.23457E+11 may have been rounded"},
	{"source,target\n2,1 # why", `line 2: "1 # why" may end in a remark`},
	{"source,target\n..,#.\n# boards, 1 by 2", `line 3: "# boards, 1 by 2" may be a comment or a move`},
	{"source,target\n2,1\n1,0\nTotal,1", `line 4: "Total" seems to sum up`},
	{",0,1,2\n0,0,1,1\n1,0,0,1\n2,0,0,0", "line 1: this looks like an adjacency matrix"},
	{"Moves\n\ta\tb\na\t0.0\t1.0\nb\t0.0\t0.0", "line 2: this looks like an adjacency matrix"},
	{",0,1,2\n0,5,6,7\n1,6,7,8", "line 1: there are two columns like \"0\""},
	{"source;target\n10;2\n3;4.000", "line 3: 4.000 may be in thousands"},
	{"5 2\n6 {}\n7 {}\n6 1\n7 {}\n7 0", `line 2: "6 {}" has attributes but no target`},
	{"5 1\n6 {'weight': 2}\n6 0", `line 2: "6 {'weight': 2}" has attributes but no target`},
	{"a b 5\nb c", `line 2: "b c" has 2 columns, not 3`},
	{"1,a,b\n2,b,c", "line 1: cannot tell which of the 3 columns"},
	{"0,1\n2,1\n1,0", `line 1: "0,1" may be a title, such as pandas gives to columns without names, or a move: give header=True`},
	{",0,1\n0,0,1\n1,1,0", "line 1: this looks like an adjacency matrix"},
	{strings.Repeat("..,o.\n", 1000) + "#.,o.\n..,.#", `line 1001: "#.,o." may be a comment or a move`},
	{"a,b,L\nb,c,R\nc,a,X", `line 3: the player is "X"`},
	{"a,b\nb,c,R", "line 1: a move has no player"},
	{"a b {'side': 'L'}", `line 1: "side" seems to say whose`},
	{"source,target\n1," + strings.Repeat("(", 2000), "line 2: a position in a file can nest"},
}

var dotFiles = [][2]string{
	{"\uFEFF/* a **/ DIGRAPH \"G\" {\r\n a:n -> <b> -> \"c\" } // end", abc},
	{"digraph { rankdir=LR node [shape=box]\na\n->\nb [label=\"x;}\"]\n# c -> a\nb -> c; subgraph\nx { c } }", abc},
	{"digraph { {a b} -> {c; d -> a} }", `"a"{"c","d","a"} "b"{"c","d","a"} "c"{} "d"{"a"}`},
	{`digraph { a -> b [label="two " + "parts"]; b -> c; {a b} [color=red] }`, abc},
	{`digraph { "a" + "b" -> {c} [player=L] }`, `"ab"{"c"|} "c"{|}`},
	{"digraph { a, b -> \"c\\\nd\":p:n [x=-1.5; y=<<b>z</b>>][] }", `"a"{"cd"} "b"{"cd"} "cd"{}`},
	{"digraph { subgraph s { 2 } 1; subgraph s {} -> 1 -> 0 }", chain},
	{"digraph { edge [player=L] { edge [player=both] a; b -> a } a -> b }", sides},
	{"strict digraph { a -> b [player=L]; a -> b [color=red]; b -> a [player=R, player=both] }", sides},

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

var jsonFiles = [][2]string{
	{`[{"source": 2, "target": 1}, {"source": 1, "target": 0}]`, chain},
	{`{"edges": [{"to": 1, "from": 2}, {"from": 1, "to": 0}]}`, chain},
	{`[{"SrcId": "a", "DstId": "b", "player": "L"}, {"SrcId": "b", "DstId": "a", "player": "both"}]`, sides},
	{`[{"from": 2, "to": 1}, {"u": 1, "v": 0}]`, `line 1: an edge has no "from"`},
	{`{"nodes": [{"name": "a"}, {"name": "b"}], "links": [{"source": 0, "target": 1, "w": -Infinity}]}`, `0{1} 1{}`},
	{`[{"source": "\"NaN", "target": "Infinity", "w": NaN}]`, `"\"NaN"{"Infinity"} "Infinity"{}`},
	{`{"links": [{"source": 1, "target": 0.0}, {"source": 2, "target": 1}], "nodes": [2, {"id": 1}, 0]}`, chain},
	{`{"Edges": [{"Source": "a", "Target": "b", "player": null}, {"source": "b", "target": "c"}]}`, abc},

	{`1`, "line 1: expected {"},
	{`[{"source": 1, "target": null}]`, "line 1: null may mean"},
	{`{"nodes": [{}, {"id": 0}], "links": []}`, `line 1: some nodes have an "id"`},
	{`{"nodes": []}`, "there is no list"},
	{`{"edges": [`, "the JSON is cut short"},
	{`{"edges": []} {}`, "line 1: something follows"},
	{`{"edges": [], "links": []}`, "line 1: there is a second list"},
	{"{\"edges\": [],\n\"directed\": false}", "line 2: the graph is undirected"},
	{"{\"edges\": [\n{\"source\": NaN}]}", "line 2: a position cannot be an object, NaN"},
	{"{\"edges\": [\n{\"source\": nan}]}", "line 2: this is not valid JSON"},
	{"{\"edges\": [\n[1, 2]]}", `line 2: an edge has no "source"`},
	{`{"edges": [{"source": 1.5, "target": 1}]}`, "line 1: 1.5 is a fraction"},
	{`{"edges": [{"source": {}, "target": 1}]}`, "line 1: a position cannot be an object"},
	{`{"edges": [{"source": 1, "target": 1, "player": 0}]}`, `line 1: the player is "0"`},
	{`{"nodes": ["a", "b"], "links": [{"source": 0, "target": 1}]}`, "line 1: the source 0 is not the id"},
}

func TestRead(t *testing.T) {
	for ext, cases := range map[string][][2]string{".csv": edgeLists, ".dot": dotFiles, ".json": jsonFiles} {
		for _, c := range cases {
			if g, err := decode(ext, c[0]); err == nil && show(g) != c[1] {
				t.Errorf("%.80q\n got %s\nwant %s", c[0], show(g), c[1])
			} else if err != nil && !strings.HasPrefix(fmt.Sprint(err), c[1]) {
				t.Errorf("%.80q\n got %v\nwant %s", c[0], err, c[1])
			}
		}
	}
}

func TestOptions(t *testing.T) {
	yes, no := true, false
	columns := func(c ...any) Options { return Options{Columns: c} }
	const path = `2{1} 1{2,0} 0{1}`
	for _, c := range []struct {
		ext, text string
		options   Options
		want      string // the graph, or part of the error
		note      string // part of the notes; "" if there are none
	}{
		{".edgelist", "2 1\n1 0", Options{}, chain, ""},
		{".dat", "2 1\n1 0", Options{}, `format="csv"`, ""},
		{".dat", "2;1\n1;0", Options{Format: "CSV"}, chain, ""},
		{".csv", "digraph { 2 -> 1 -> 0 }", Options{Format: "dot"}, chain, ""},
		{".csv", "2,1", Options{Format: "xlsx"}, "format must be", ""},
		{".txt", "a b,c\nc,a b", Options{Format: "csv"}, `"a b"{"c"} "c"{"a b"}`, ""},

		{".csv", "Nim\nafter,n,Heap\n1,7,2\n0,7,1", columns("heap", "after"), chain, ""},
		{".csv", "heap,after\n2,1\n1,0", columns(0, 1), chain, ""},
		{".csv", "source,target\n1,2\n0,1", columns(1, 0), chain, ""},
		{".csv", "0,1\n2,1\n1,0", columns("0", "1"), chain, ""},
		{".csv", "0,1\n2,1\n1,0", Options{Header: &yes}, chain, ""},
		{".csv", "0,1\n2,1\n1,0", Options{Header: &no}, `0{1} 1{0} 2{1}`, ""},
		{".csv", "0,1\n2,1\n1,0", columns(0, 1), "give header=True", ""},
		{".csv", "Nim\nheap,after\n2,1\n1,0", Options{Header: &yes}, chain, ""},
		{".csv", "Nim moves\n2, 1\n1, 0", Options{}, `line 1: "Nim moves" has too few columns`, ""},
		{".csv", "player,after\n2,1\n1,0", Options{Header: &yes}, chain, ""},
		{".csv", "u,v\nv,w", Options{Header: &no}, `"u"{"v"} "v"{"w"} "w"{}`, ""},
		{".csv", "u,v\nv,w", Options{Header: &yes}, `"v"{"w"} "w"{}`, ""},
		{".txt", "3 2\n2 1\n1 0", Options{Header: &yes}, chain, ""},
		{".txt", "\"from\" \"to\"\n\"1\" 2 1\n\"2\" 1 0", columns(1, 2), chain, ""},
		{".txt", "\"p\" \"q\"\n\"1\" 2 1\n\"2\" 1 0", columns("p", "q"), chain, ""},
		{".txt", "3 2 1\n2 1 0\n1 0\n0", columns(0, 1), `line 3: "1 0" has 2 columns, not 3: give format="adjlist"`, ""},
		{".txt", "2 1 0\n1\n0", columns(0, 1), `line 2: "1" has 1 columns, not 3: give format="adjlist"`, ""},
		{".csv", "2,1,0\n1,0,\n0,,", columns(0, 1), `line 2: "1,0," has 2 columns, not 3`, ""},
		{".txt", strings.Repeat("1 0\n", 1000) + "2 1 0", columns(0, 1), `line 1001: "2 1 0" has 3 columns, not 2`, ""},
		{".txt", "heap options\n2 1\n1 0\n0", Options{Format: "adjlist", Header: &yes}, chain, ""},
		{".json", `[{"from": "a", "to": "b", "side": "L"}, {"from": "b", "to": "a", "side": "both"}]`, columns(0, 1, "side"), sides, ""},
		{".csv", "u,v\nv,w", columns("u", "v"), `"v"{"w"} "w"{}`, ""},
		{".txt", "7 2 1\n9 1 0", columns(1, 2), chain, ""},
		{".csv", "a,b\nc,d", columns(0, 1), `"a"{"b"} "b"{} "c"{"d"} "d"{}`, "is taken for a move"},
		{".txt", "4 3\n2 1\n3 2\n1 4", columns(0, 1), `4{3} 3{2} 2{1} 1{4}`, "may count"},
		{".csv", "source,target,target2\n2,1,0\n1,0,", columns("source", "target"), chain, ""},
		{".csv", "from,to\n.#,##\n##,#", Options{}, "give columns=(0, 1) if such rows are moves", ""},
		{".csv", "from,to\n.#,##\n##,#", columns(0, 1), `".#"{"##"} "##"{"#"} "#"{}`, "are taken for moves"},
		{".csv", "p,q,who\na,b,L\nb,a,both", columns("p", "q"), sides, ""},
		{".csv", "p,q,who\na,b,white", columns("p", "q", "who"), `the player is "white"`, ""},
		{".csv", "p,q\na,b", columns("p", "q", "who"), "a move has no player", ""},
		{".txt", "a b {'side': 'L'}\nb a {'side': 'both'}", columns(0, 1, "side"), sides, ""},
		{".dot", "digraph { a -> b [label=L]; b -> a [label=both] }", columns(0, 1, "label"), sides, ""},
		{".dot", "digraph { 2 -> 1 -> 0 [label=L] }", columns(0, 1), chain, `"label"`},
		{".json", `[{"from": 2, "to": 1}, {"from": 1, "to": 0}]`, columns("from", "to"), chain, ""},
		{".json", `[["a", "b", "L"], ["b", "a", "both"]]`, columns(0, 1, 2), sides, ""},
		{".csv", "p,q\n2,1", columns("p", "r"), `no header has the columns "p" and "r"`, ""},
		{".csv", "p,q,q\n2,1,0", columns("p", "q"), `two columns named "q"`, ""},
		{".csv", "2,1", columns(0, 2), "there is no column 2", ""},
		{".csv", "2,1", columns(0, 0), "columns must be", ""},
		{".csv", "2,1", columns(-1, 0), "columns must be", ""},
		{".csv", "2,1", columns(0), "columns must be", ""},
		{".dot", "digraph {}", columns(1, 0), "DOT has no columns", ""},
		{".hgame", "", Options{Undirected: &yes}, "as they are", ""},

		{".txt", "# Undirected\n2 1\n1 0", Options{Undirected: &yes}, path, ""},
		{".csv", "Source,Target,Type\n2,1,Undirected\n1,0,Directed", Options{Undirected: &no}, chain, ""},
		{".json", `{"directed": false, "links": [{"source": 2, "target": 1}, {"source": 1, "target": 0}]}`, Options{Undirected: &yes}, path, ""},
		{".dot", "graph { 2 -- 1 -- 0 }", Options{Undirected: &yes}, path, ""},
		{".dot", "digraph { 2 -> 1 [dir=none]; 0 -> 1 [dir=back] }", Options{Undirected: &no}, chain, ""},
		{".dot", "digraph { 2 -> 1; 1 -> 0 [style=invis] }", Options{Invisible: &yes}, chain, ""},
		{".dot", "digraph { 2 -> 1; 1 -> 0 [style=invis, dir=none] }", Options{Invisible: &no}, `2{1} 1{} 0{}`, ""},

		{".csv", "source,label,target\n2,coffee,1\n2,tea,1\n1,tea,0", Options{}, chain, `"coffee", was left out; moves with the same ends were merged, which leaves 2 of 3`},
		{".csv", "from,to,side\n2,1,white\n1,0,black", Options{}, chain, "both players have every move"},
		{".csv", "2,1,white\n1,0,black", columns(0, 1), chain, "both players have every move"},
		{".csv", ",from,to,weight\n0,2,1,3\n1,1,0,4", Options{}, chain, ""},
		{".csv", "from,to\n2,1\n#2,0\n1,0", Options{}, chain, `line 3: "#2,0" is taken for a comment`},
		{".txt", "4 3\n3 2\n2 1\n1 0", Options{}, "4{3} 3{2} " + chain, "may count"},
		{".csv", "source,target\n1,[1]", Options{}, `1{"[1]"} "[1]"{}`, "looks like a list"}, // as Write has it
	} {
		name := filepath.Join(t.TempDir(), "a"+c.ext)
		if err := os.WriteFile(name, []byte(c.text), 0o600); err != nil {
			t.Fatal(err)
		}
		var notes []string
		c.options.Note = func(text string) { notes = append(notes, text) }
		if g, _, err := c.options.Read(background, name); err != nil {
			if !strings.Contains(err.Error(), c.want) {
				t.Errorf("%q\n got %v\nwant %s", c.text, err, c.want)
			}
		} else if all := strings.Join(notes, "; "); show(g) != c.want || !strings.Contains(all, c.note) || c.note == "" && all != "" {
			t.Errorf("%q\n got %s, noting %q\nwant %s, noting %q", c.text, show(g), all, c.want, c.note)
		}
	}
}

// fuzz checks that a reader never panics, and that what it reads survives every format.
func fuzz(f *testing.F, ext string, seeds [][2]string) {
	for _, seed := range seeds {
		f.Add(seed[0])
	}
	f.Fuzz(func(t *testing.T, data string) {
		g, err := decode(ext, data)
		if err != nil {
			return
		}
		for _, other := range extensions {
			if _, err := encode(other, g, nil); !strings.Contains(fmt.Sprint(err), "is not Unicode") {
				checkRoundTrip(t, other, g)
			}
		}
	})
}

func FuzzEdgeList(f *testing.F)      { fuzz(f, ".csv", edgeLists) }
func FuzzAdjacencyList(f *testing.F) { fuzz(f, ".adjlist", edgeLists) }
func FuzzDOT(f *testing.F)           { fuzz(f, ".dot", dotFiles) }
func FuzzJSON(f *testing.F)          { fuzz(f, ".json", jsonFiles) }
