package nodelink_test

import (
	"testing"

	"hypergame/games/format/internal/formattest"
)

var jsonFiles = [][2]string{
	{`[{"source": 2, "target": 1}, {"source": 1, "target": 0}]`, formattest.Chain},
	{`{"edges": [{"to": 1, "from": 2}, {"from": 1, "to": 0}]}`, formattest.Chain},
	{`[{"SrcId": "a", "DstId": "b", "player": "L"}, {"SrcId": "b", "DstId": "a", "player": "both"}]`, formattest.Sides},
	{`[{"from": 2, "to": 1}, {"u": 1, "v": 0}]`, `line 1: an edge has no "from"`},
	{`{"nodes": [{"name": "a"}, {"name": "b"}], "links": [{"source": 0, "target": 1, "w": -Infinity}]}`, `0{1} 1{}`},
	{`[{"source": "\"NaN", "target": "Infinity", "w": NaN}]`, `"\"NaN"{"Infinity"} "Infinity"{}`},
	{`{"links": [{"source": 1, "target": 0.0}, {"source": 2, "target": 1}], "nodes": [2, {"id": 1}, 0]}`, formattest.Chain},
	{`{"Edges": [{"Source": "a", "Target": "b", "player": null}, {"source": "b", "target": "c"}]}`, formattest.ABC},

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

func TestRead(t *testing.T) { formattest.CheckRead(t, ".json", jsonFiles) }

func FuzzJSON(f *testing.F) { formattest.Fuzz(f, ".json", jsonFiles) }
