// Package dot is the language of Graphviz. It has its own parser because
// gonum's refuses parts of the language, keeps no line numbers, and cannot be
// interrupted.
package dot

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"hypergame/games/format/internal/codec"
	"hypergame/games/format/internal/label"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/internal/textfile"
)

func init() { codec.Register(codec.Text(read, write), "dot", "gv") }

const (
	maxDepth      = 1000 // of subgraphs
	maxAttributes = 1000 // of an edge
)

// A parser follows the statements of a file as Graphviz would, by recursive descent.
type parser struct {
	scanner
	*codec.Collector
	directed bool
	names    map[graph.Position]string    // as the file spells each
	owners   map[[2]graph.Position]string // the player of each edge, if the graph is strict
}

// A scope is the graph or one of its subgraphs.
type scope struct {
	parent    *scope
	depth     int
	defaults  []codec.Attribute // for edges
	nodes     []graph.Position
	has       map[graph.Position]bool
	subgraphs map[string]*scope // a name opens the same one again
}

func read(c *codec.Collector, text string) (*graph.Graph, error) {
	if c.Columns != nil && (c.Columns[0] != 0 || c.Columns[1] != 1) {
		return nil, errors.New(`DOT has no columns, but columns=(0, 1, "label") names the attribute that holds the player`)
	}
	p := parser{scanner: scanner{rest: text, line: 1}, Collector: c, names: map[graph.Position]string{}}
	p.advance()
	if p.accept("strict") {
		p.owners = map[[2]graph.Position]string{}
	}
	line := p.line
	p.directed = p.accept("digraph")
	if !p.directed {
		if !p.accept("graph") {
			return nil, textfile.AtLine(line, "a DOT file has the form digraph { a -> b }")
		}
		p.check(p.Unoriented(line, "the graph is undirected"))
	}
	if p.token != "{" {
		p.id()
	}
	p.block(&scope{subgraphs: map[string]*scope{}})
	if p.token != "" {
		return nil, textfile.AtLine(p.line, "something follows the graph: a file can hold only one")
	}
	if p.err != nil {
		return nil, p.err
	}
	return p.Graph()
}

// block reads statements in braces.
func (p *parser) block(s *scope) {
	p.expect("{")
	for p.err == nil && !p.accept("}") {
		switch {
		case p.accept("node"):
			p.attributes(nil)
		case p.accept("edge"):
			s.defaults = p.attributes(s.defaults)
		case p.accept("graph"):
			p.graphAttributes(p.attributes(nil))
		case p.assigns():
			p.graphAttributes([]codec.Attribute{p.attribute()})
		default:
			p.chain(s)
		}
		p.accept(";")
		p.check(p.Meter.Step(0))
	}
}

// assigns looks ahead for the = of a statement such as rankdir=LR.
func (p *parser) assigns() bool {
	ahead := p.scanner
	ahead.advance()
	return ahead.token == "=" && p.token != "{"
}

// graphAttributes applies attributes of the whole graph.
func (p *parser) graphAttributes(list []codec.Attribute) {
	p.Partizan = p.Partizan || strings.EqualFold(codec.Value(list, "partizan"), "true")
}

func (p *parser) attribute() codec.Attribute {
	key := p.id()
	p.expect("=")
	return codec.Attribute{Key: key, Value: p.id()}
}

// attributes reads any lists in brackets, which override those given.
func (p *parser) attributes(list []codec.Attribute) []codec.Attribute {
	for p.accept("[") {
		for p.err == nil && !p.accept("]") {
			list = set(list, p.attribute())
			if len(list) > maxAttributes {
				p.check(textfile.AtLine(p.line, "there can be at most %d attributes", maxAttributes))
			}
			if !p.accept(",") {
				p.accept(";")
			}
			p.check(p.Meter.Step(0))
		}
	}
	return list
}

// set replaces or adds attributes, in place.
func set(list []codec.Attribute, newer ...codec.Attribute) []codec.Attribute {
	for _, a := range newer {
		list = append(slices.DeleteFunc(list, func(b codec.Attribute) bool { return a.Key == b.Key }), a)
	}
	return list
}

// edgeDefaults returns a new list of the attributes that an edge inherits in s.
func (s *scope) edgeDefaults() []codec.Attribute {
	if s == nil {
		return nil
	}
	return set(s.parent.edgeDefaults(), s.defaults...)
}

// chain reads a statement of nodes and subgraphs, with any edges between them.
func (p *parser) chain(s *scope) {
	line := p.line
	ends := [][]graph.Position{p.end(s)}
	for p.accept("->") || !p.directed && p.accept("--") {
		ends = append(ends, p.end(s))
	}
	if p.token == "--" {
		p.check(textfile.AtLine(p.line, "-- does not say which way a move goes: write ->"))
	}
	attributes := p.attributes(s.edgeDefaults())
	dir := codec.Value(attributes, "dir")
	if len(ends) == 1 || p.hides(line, attributes) {
		return
	}
	if dir != "" && dir != "forward" {
		p.check(p.Unoriented(line, fmt.Sprintf("dir=%.60s leaves in doubt which way a move goes", dir)))
	}
	if dir == "back" {
		slices.Reverse(ends)
	}
	for i, targets := range ends[1:] {
		for _, from := range ends[i] {
			for _, to := range targets {
				p.check(p.edge(line, from, to, attributes))
				if p.err != nil {
					return
				}
			}
		}
	}
}

// hides reports whether an edge is invisible, and so no move.
func (p *parser) hides(line int, attributes []codec.Attribute) bool {
	invisible := strings.Contains(codec.Value(attributes, "style"), "invis")
	if invisible && p.Invisible == nil {
		p.check(textfile.AtLine(line, "an invisible edge may be a move or only shape the drawing: "+
			"give invisible=True to keep such edges, or invisible=False to leave them out"))
	}
	return invisible && (p.Invisible == nil || !*p.Invisible)
}

// end reads a subgraph or a list of nodes, and returns its positions.
func (p *parser) end(s *scope) (nodes []graph.Position) {
	name := ""
	isSubgraph := p.accept("subgraph")
	if !isSubgraph && p.token != "{" {
		nodes = append(nodes, p.node(s))
		for p.accept(",") {
			nodes = append(nodes, p.node(s))
		}
		return nodes
	}
	if p.token != "{" {
		name = p.id()
	}
	inner := s.subgraphs[name]
	if inner == nil || name == "" {
		inner = &scope{parent: s, depth: s.depth + 1, has: map[graph.Position]bool{}, subgraphs: map[string]*scope{}}
		remember(p, s.subgraphs, name, inner)
	}
	if inner.depth > maxDepth {
		p.check(textfile.AtLine(p.line, "subgraphs can nest at most %d deep", maxDepth))
	}
	p.block(inner)
	return inner.nodes
}

// node reads a node, and adds it to the subgraphs that it stands in.
func (p *parser) node(s *scope) graph.Position {
	line := p.line
	name := p.id()
	for p.accept(":") { // a port
		p.id()
	}
	v, err := label.Parse(name)
	other, ok := p.names[v]
	if err != nil {
		p.check(textfile.AtLine(line, "%w", err))
	} else if !ok {
		remember(p, p.names, v, name)
	} else if other != name {
		p.check(textfile.AtLine(line, "%.60q and %.60q are two nodes but one position: spell them alike, or rename one", other, name))
	}
	for ; s.parent != nil && !s.has[v]; s = s.parent {
		remember(p, s.has, v, true)
		s.nodes = append(s.nodes, v)
	}
	_, err = p.Position(v)
	p.check(err)
	return v
}

// remember adds to a map within the budget.
func remember[K comparable, V any](p *parser, m map[K]V, key K, value V) {
	const step, entrySize = 1 << 12, 128
	m[key] = value
	if len(m)%step == 0 {
		p.check(job.Reserve(p.Ctx, step, entrySize))
	}
}

// edge adds a move. In a strict graph an edge that comes again is the same edge.
func (p *parser) edge(line int, from, to graph.Position, attributes []codec.Attribute) error {
	if p.owners != nil {
		ends := [2]graph.Position{from, to}
		player := codec.Value(attributes, p.Player)
		earlier, repeated := p.owners[ends]
		switch {
		case !repeated:
			remember(p, p.owners, ends, player)
		case player == "" || slices.Equal(codec.Players(player), codec.Players(earlier)):
			return p.Meter.Step(0)
		default:
			return textfile.AtLine(line, "a strict graph has one edge from %.60v to %.60v, but this gives it another player: "+
				"remove strict, or write player=both", from, to)
		}
	}
	return p.Move(line, from, to, attributes)
}
