// Package nodelink is JSON as NetworkX writes it: a list of nodes and a list of edges.
package nodelink

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"hypergame/games/format/internal/codec"
	"hypergame/games/format/internal/label"
	"hypergame/games/graph"
	"hypergame/internal/textfile"
)

func init() { codec.Register(codec.Text(read, write), "json") }

const form = `{"directed": true, "nodes": [{"id": 1}, {"id": 0}], "edges": [{"source": 1, "target": 0}]}`

// A reader goes over the file once for the nodes, which give the order wherever
// they stand, and then over the edges.
type reader struct {
	*codec.Collector
	*decoder
	lists   map[string]int // the offsets of "nodes" and "edges"
	nodes   int            // how many are listed
	unnamed int            // how many of them have no id
	keys    []string       // of the source and the target, once the first edge has shown them
}

func read(c *codec.Collector, text string) (*graph.Graph, error) {
	text, err := withoutNaN(c.Ctx, text)
	if err != nil {
		return nil, err
	}
	r := reader{Collector: c, decoder: decodeFrom(c.Ctx, text, 0), lists: map[string]int{}}
	if strings.HasPrefix(strings.TrimSpace(text), "[") {
		err = eachItem(r.decoder, r.edge)
	} else {
		err = r.within('{', r.member)
	}
	if err != nil {
		return nil, r.explain(err)
	}
	line := r.here()
	if r.offset < len(text) {
		return nil, textfile.AtLine(line, "something follows the graph")
	}
	if start := r.lists["edges"]; start > 0 {
		err = eachItem(decodeFrom(c.Ctx, text, start), r.edge)
	} else if strings.HasSuffix(strings.TrimSpace(text), "}") {
		err = errors.New(`there is no list of "edges" or "links": node-link data has the form ` + form)
	}
	if err != nil {
		return nil, err
	}
	if r.unnamed > 0 {
		r.Notef(`the nodes have no "id", so the positions are their places in the list, from 0`)
	}
	return r.Graph()
}

// member reads a member of the outer object.
func (r *reader) member() error {
	token, err := r.Token()
	if err != nil {
		return err
	}
	key := strings.ToLower(fmt.Sprint(token))
	line := r.here()
	if key == "links" {
		key = "edges"
	}
	if key == "nodes" || key == "edges" {
		if r.lists[key] > 0 {
			return textfile.AtLine(line, "there is a second list of %s: join the two", key)
		}
		r.lists[key] = r.offset
		if key == "nodes" {
			return eachItem(r.decoder, r.node)
		}
		return eachItem(r.decoder, func(int, json.RawMessage) error { return nil })
	}
	var value any
	if err := r.Decode(&value); err != nil {
		return err
	}
	if key == "directed" && value != true {
		return r.Unoriented(line, "the graph is undirected")
	}
	partizan, _ := lookUp(value, "partizan")
	r.Partizan = r.Partizan || key == "graph" && partizan == true
	return nil
}

func (r *reader) node(line int, node any) error {
	id, named := lookUp(node, "id")
	if _, isObject := node.(map[string]any); !isObject {
		id, named = node, true
	}
	if named && r.unnamed > 0 || !named && r.unnamed < r.nodes {
		return textfile.AtLine(line, `some nodes have an "id", and some have none`)
	}
	if !named { // NetworkX numbers them too
		id = json.Number(strconv.Itoa(r.unnamed))
		r.unnamed++
	}
	_, v, err := r.add(line, id)
	r.nodes = max(r.nodes, int(v)+1)
	return err
}

// endKeys returns the keys under which an edge has its source and its target. The columns
// (0, 1) stand for the usual names, so that a third can name the player.
func (r *reader) endKeys(members map[string]any) []string {
	names := slices.Sorted(maps.Keys(members))
	source, target := codec.FindEnds(names)
	switch {
	case r.Columns != nil && (source < 0 || r.Columns[0] != 0 || r.Columns[1] != 1):
		return []string{fmt.Sprint(r.Columns[0]), fmt.Sprint(r.Columns[1])}
	case source < 0:
		return []string{"source", "target"}
	}
	return []string{names[source], names[target]}
}

// edge reads an edge, which is an object or a list.
func (r *reader) edge(line int, edge any) error {
	members, _ := edge.(map[string]any)
	if items, isList := edge.([]any); isList {
		members = map[string]any{}
		for i, item := range items {
			members[strconv.Itoa(i)] = item
		}
	}
	if r.keys == nil {
		r.keys = r.endKeys(members)
	}
	var ends [2]graph.Position
	for i, name := range r.keys {
		key, ok := keyOf(members, name)
		if !ok {
			return textfile.AtLine(line, `an edge has no %.60q: say where its ends are, as in columns=("from", "to"), or columns=(0, 1) in a list`, key)
		}
		if members[key] == nil && r.lists["edges"] == 0 {
			return textfile.AtLine(line, `null may mean that there is no move: remove the item if so, or put the list in {"edges": ...} if it is None`)
		}
		p, v, err := r.add(line, members[key])
		if err != nil {
			return err
		}
		if r.nodes > 0 && int(v) >= r.nodes { // some programs give places in the list of nodes
			return textfile.AtLine(line, "the %s %.60v is not the id of a node: add the node, or correct the edge", key, p)
		}
		ends[i] = p
		delete(members, key)
	}
	if len(members) == 0 {
		return r.Move(line, ends[0], ends[1], nil)
	}
	var attributes []codec.Attribute
	for _, key := range slices.Sorted(maps.Keys(members)) {
		if value := members[key]; value != nil { // an empty object is what withoutNaN leaves
			attributes = append(attributes, codec.Attribute{Key: key, Value: strings.ReplaceAll(fmt.Sprint(value), "map[]", "NaN")})
		}
	}
	return r.Move(line, ends[0], ends[1], attributes)
}

// add adds the position that a JSON value stands for.
func (r *reader) add(line int, value any) (graph.Position, graph.Node, error) {
	p, err := position(value, 0)
	if err != nil {
		return p, graph.NoNode, textfile.AtLine(line, "%w", err)
	}
	v, err := r.Position(p)
	return p, v, err
}

func position(value any, depth int) (p graph.Position, err error) {
	if depth > graph.MaxNesting {
		return p, label.ErrNesting
	}
	switch value := value.(type) {
	case nil:
		return p, nil
	case bool:
		return graph.Bool(value), nil
	case string:
		return graph.String(value), nil
	case json.Number:
		return label.Number(string(value))
	case []any:
		items := make([]graph.Position, len(value))
		for i := range items {
			if items[i], err = position(value[i], depth+1); err != nil {
				return p, err
			}
		}
		return graph.Tuple(items...), nil
	case map[string]any:
		if list, ok := value[setKey].([]any); ok && len(value) == 1 {
			p, err = position(list, depth)
			members, _ := p.Items()
			return graph.Set(members...), err
		}
	}
	return p, errors.New(`a position cannot be an object, NaN or Infinity, only null, a bool, an int, a string, a list or {"frozenset": list}`)
}
