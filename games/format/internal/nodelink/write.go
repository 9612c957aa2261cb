package nodelink

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"hypergame/games/format/internal/codec"
	"hypergame/games/format/internal/label"
	"hypergame/games/graph"
)

// setKey is the only key of an object that stands for a set, and has the list of its members.
const setKey = "frozenset"

var spelling = label.Spelling{
	Open: "[", Comma: ", ", Close: "]",
	OpenSet: `{"` + setKey + `": `, CloseSet: "}",
	Words: map[graph.Position]string{{}: "null", graph.Bool(false): "false", graph.Bool(true): "true"},
	Quote: func(text string) (string, error) {
		if !utf8.ValidString(text) {
			return "", fmt.Errorf("%.60q is not Unicode, so JSON cannot hold it: use another format", text)
		}
		quoted, err := json.Marshal(text)
		return string(quoted), err
	},
}

func write(ctx context.Context, w *bufio.Writer, g *graph.Graph) error {
	kind := `"multigraph": false, "graph": {}`
	move := `{"source": S, "target": T}`
	if !g.Impartial() { // both players may have the same move
		kind = `"multigraph": true, "graph": {"partizan": true}`
		move = `{"source": S, "target": T, "player": "P"}`
	}
	p := codec.Printer{Writer: w, Graph: g, Spell: spelling.Literal}
	items := func(template string) func(codec.Entry) error {
		before := "\n  "
		return func(e codec.Entry) error {
			_, _ = w.WriteString(before)
			before = ",\n  "
			return p.Print(template, e)
		}
	}
	_, _ = w.WriteString(`{"directed": true, ` + kind + ",\n \"nodes\": [")
	if err := codec.EachPosition(ctx, g, items(`{"id": S}`)); err != nil {
		return err
	}
	_, _ = w.WriteString("],\n \"edges\": [")
	err := codec.EachMove(ctx, g, items(move))
	_, _ = w.WriteString("]}\n")
	return err
}
