package format_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hypergame/games/format"
	"hypergame/games/format/internal/codec"
	"hypergame/games/format/internal/formattest"
)

func TestOptions(t *testing.T) {
	yes, no := true, false
	columns := func(c ...any) format.Options { return format.Options{Columns: c} }
	const path = `2{1} 1{2,0} 0{1}`
	for _, c := range []struct {
		ext, text string
		options   format.Options
		want      string // the graph, or part of the error
		note      string // part of the notes; "" if there are none
	}{
		{".edgelist", "2 1\n1 0", format.Options{}, formattest.Chain, ""},
		{".dat", "2 1\n1 0", format.Options{}, `format="csv"`, ""},
		{".dat", "2;1\n1;0", format.Options{Format: "CSV"}, formattest.Chain, ""},
		{".csv", "digraph { 2 -> 1 -> 0 }", format.Options{Format: "dot"}, formattest.Chain, ""},
		{".csv", "2,1", format.Options{Format: "xlsx"}, "format must be", ""},
		{".txt", "a b,c\nc,a b", format.Options{Format: "csv"}, `"a b"{"c"} "c"{"a b"}`, ""},

		{".csv", "Nim\nafter,n,Heap\n1,7,2\n0,7,1", columns("heap", "after"), formattest.Chain, ""},
		{".csv", "heap,after\n2,1\n1,0", columns(0, 1), formattest.Chain, ""},
		{".csv", "source,target\n1,2\n0,1", columns(1, 0), formattest.Chain, ""},
		{".csv", "0,1\n2,1\n1,0", columns("0", "1"), formattest.Chain, ""},
		{".csv", "0,1\n2,1\n1,0", format.Options{Header: &yes}, formattest.Chain, ""},
		{".csv", "0,1\n2,1\n1,0", format.Options{Header: &no}, `0{1} 1{0} 2{1}`, ""},
		{".csv", "0,1\n2,1\n1,0", columns(0, 1), "give header=True", ""},
		{".csv", "Nim\nheap,after\n2,1\n1,0", format.Options{Header: &yes}, formattest.Chain, ""},
		{".csv", "Nim moves\n2, 1\n1, 0", format.Options{}, `line 1: "Nim moves" has too few columns`, ""},
		{".csv", "player,after\n2,1\n1,0", format.Options{Header: &yes}, formattest.Chain, ""},
		{".csv", "u,v\nv,w", format.Options{Header: &no}, `"u"{"v"} "v"{"w"} "w"{}`, ""},
		{".csv", "u,v\nv,w", format.Options{Header: &yes}, `"v"{"w"} "w"{}`, ""},
		{".txt", "3 2\n2 1\n1 0", format.Options{Header: &yes}, formattest.Chain, ""},
		{".txt", "\"from\" \"to\"\n\"1\" 2 1\n\"2\" 1 0", columns(1, 2), formattest.Chain, ""},
		{".txt", "\"p\" \"q\"\n\"1\" 2 1\n\"2\" 1 0", columns("p", "q"), formattest.Chain, ""},
		{".txt", "3 2 1\n2 1 0\n1 0\n0", columns(0, 1), `line 3: "1 0" has 2 columns, not 3: give format="adjlist"`, ""},
		{".txt", "2 1 0\n1\n0", columns(0, 1), `line 2: "1" has 1 columns, not 3: give format="adjlist"`, ""},
		{".csv", "2,1,0\n1,0,\n0,,", columns(0, 1), `line 2: "1,0," has 2 columns, not 3`, ""},
		{".txt", strings.Repeat("1 0\n", 1000) + "2 1 0", columns(0, 1), `line 1001: "2 1 0" has 3 columns, not 2`, ""},
		{".txt", "heap options\n2 1\n1 0\n0", format.Options{Format: "adjlist", Header: &yes}, formattest.Chain, ""},
		{".json", `[{"from": "a", "to": "b", "side": "L"}, {"from": "b", "to": "a", "side": "both"}]`, columns(0, 1, "side"), formattest.Sides, ""},
		{".csv", "u,v\nv,w", columns("u", "v"), `"v"{"w"} "w"{}`, ""},
		{".txt", "7 2 1\n9 1 0", columns(1, 2), formattest.Chain, ""},
		{".csv", "a,b\nc,d", columns(0, 1), `"a"{"b"} "b"{} "c"{"d"} "d"{}`, "is taken for a move"},
		{".txt", "4 3\n2 1\n3 2\n1 4", columns(0, 1), `4{3} 3{2} 2{1} 1{4}`, "may count"},
		{".csv", "source,target,target2\n2,1,0\n1,0,", columns("source", "target"), formattest.Chain, ""},
		{".csv", "from,to\n.#,##\n##,#", format.Options{}, "give columns=(0, 1) if such rows are moves", ""},
		{".csv", "from,to\n.#,##\n##,#", columns(0, 1), `".#"{"##"} "##"{"#"} "#"{}`, "are taken for moves"},
		{".csv", "p,q,who\na,b,L\nb,a,both", columns("p", "q"), formattest.Sides, ""},
		{".csv", "p,q,who\na,b,white", columns("p", "q", "who"), `the player is "white"`, ""},
		{".csv", "p,q\na,b", columns("p", "q", "who"), "a move has no player", ""},
		{".txt", "a b {'side': 'L'}\nb a {'side': 'both'}", columns(0, 1, "side"), formattest.Sides, ""},
		{".dot", "digraph { a -> b [label=L]; b -> a [label=both] }", columns(0, 1, "label"), formattest.Sides, ""},
		{".dot", "digraph { 2 -> 1 -> 0 [label=L] }", columns(0, 1), formattest.Chain, `"label"`},
		{".json", `[{"from": 2, "to": 1}, {"from": 1, "to": 0}]`, columns("from", "to"), formattest.Chain, ""},
		{".json", `[["a", "b", "L"], ["b", "a", "both"]]`, columns(0, 1, 2), formattest.Sides, ""},
		{".csv", "p,q\n2,1", columns("p", "r"), `no header has the columns "p" and "r"`, ""},
		{".csv", "p,q,q\n2,1,0", columns("p", "q"), `two columns named "q"`, ""},
		{".csv", "2,1", columns(0, 2), "there is no column 2", ""},
		{".csv", "2,1", columns(0, 0), "columns must be", ""},
		{".csv", "2,1", columns(-1, 0), "columns must be", ""},
		{".csv", "2,1", columns(0), "columns must be", ""},
		{".dot", "digraph {}", columns(1, 0), "DOT has no columns", ""},
		{".hgame", "", format.Options{Undirected: &yes}, "as they are", ""},

		{".txt", "# Undirected\n2 1\n1 0", format.Options{Undirected: &yes}, path, ""},
		{".csv", "Source,Target,Type\n2,1,Undirected\n1,0,Directed", format.Options{Undirected: &no}, formattest.Chain, ""},
		{".json", `{"directed": false, "links": [{"source": 2, "target": 1}, {"source": 1, "target": 0}]}`, format.Options{Undirected: &yes}, path, ""},
		{".dot", "graph { 2 -- 1 -- 0 }", format.Options{Undirected: &yes}, path, ""},
		{".dot", "digraph { 2 -> 1 [dir=none]; 0 -> 1 [dir=back] }", format.Options{Undirected: &no}, formattest.Chain, ""},
		{".dot", "digraph { 2 -> 1; 1 -> 0 [style=invis] }", format.Options{Invisible: &yes}, formattest.Chain, ""},
		{".dot", "digraph { 2 -> 1; 1 -> 0 [style=invis, dir=none] }", format.Options{Invisible: &no}, `2{1} 1{} 0{}`, ""},

		{".csv", "source,label,target\n2,coffee,1\n2,tea,1\n1,tea,0", format.Options{}, formattest.Chain, `"coffee", was left out; moves with the same ends were merged, which leaves 2 of 3`},
		{".csv", "from,to,side\n2,1,white\n1,0,black", format.Options{}, formattest.Chain, "both players have every move"},
		{".csv", "2,1,white\n1,0,black", columns(0, 1), formattest.Chain, "both players have every move"},
		{".csv", ",from,to,weight\n0,2,1,3\n1,1,0,4", format.Options{}, formattest.Chain, ""},
		{".csv", "from,to\n2,1\n#2,0\n1,0", format.Options{}, formattest.Chain, `line 3: "#2,0" is taken for a comment`},
		{".txt", "4 3\n3 2\n2 1\n1 0", format.Options{}, "4{3} 3{2} " + formattest.Chain, "may count"},
		{".csv", "source,target\n1,[1]", format.Options{}, `1{"[1]"} "[1]"{}`, "looks like a list"}, // as Write has it
	} {
		name := filepath.Join(t.TempDir(), "a"+c.ext)
		if err := os.WriteFile(name, []byte(c.text), 0o600); err != nil {
			t.Fatal(err)
		}
		var notes []string
		c.options.Note = func(text string) { notes = append(notes, text) }
		if g, _, err := c.options.Read(context.Background(), name); err != nil {
			if !strings.Contains(err.Error(), c.want) {
				t.Errorf("%q\n got %v\nwant %s", c.text, err, c.want)
			}
		} else if all := strings.Join(notes, "; "); formattest.Show(g) != c.want || !strings.Contains(all, c.note) || c.note == "" && all != "" {
			t.Errorf("%q\n got %s, noting %q\nwant %s, noting %q", c.text, formattest.Show(g), all, c.want, c.note)
		}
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
		if got, err := formattest.ReadContents(context.Background(), c.name, c.text, c.options); err != nil && err.Error() != c.want {
			t.Errorf("%q gave %v", c.text, err)
		} else if err == nil && formattest.Describe(got) != c.want {
			t.Errorf("%q gave %s", c.text, formattest.Describe(got))
		}
	}
}
