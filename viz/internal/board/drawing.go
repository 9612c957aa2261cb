package board

import (
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"gonum.org/v1/plot/vg"

	"hypergame/games/graph"
	"hypergame/viz/internal/layout"
)

// A Drawing is a diagram that has been laid out. Its edges are those of the diagram, in
// order, and so are its nodes unless it is grounded.
type Drawing struct {
	layout.Graph
	layout.Layout
	Names    []string // of the nodes
	Feet     []int    // the nodes on the ground
	Grounded bool
}

// Arrange lays out a diagram. Each edge at the ground gets a foot of its own.
func Arrange(ctx context.Context, diagram *graph.Diagram) (*Drawing, error) {
	d := &Drawing{Grounded: diagram.Grounded}
	for v, name := range diagram.Labels {
		if v > 0 || !d.Grounded {
			d.addNode(name)
		}
	}
	for _, e := range diagram.Edges {
		if d.Grounded {
			e = d.standOnFoot(e)
		}
		d.Edges = append(d.Edges, e)
	}
	var err error
	switch {
	case len(d.Nodes) == 0:
		d.Size = vg.Point{X: 20, Y: 20}
	case d.Grounded:
		d.Layout, err = layout.Standing(ctx, d.Graph, d.Feet)
	default:
		d.Layout, err = layout.Undirected(ctx, d.Graph, vg.Point{X: 480, Y: 280})
	}
	return d, err
}

// addNode adds a node that is wide enough for its name in a monospaced font.
func (d *Drawing) addNode(name string) {
	const longest, letterWidth = 24, 6.7
	name = strings.Map(printable, name)
	if utf8.RuneCountInString(name) > longest {
		name = fmt.Sprintf("%.*s…", longest-1, name)
	}
	height := vg.Length(24)
	if d.Grounded {
		height = 16 // the edges matter more
	}
	width := max(height, vg.Length(utf8.RuneCountInString(name))*letterWidth+9)
	d.Nodes = append(d.Nodes, layout.Node{Size: vg.Point{X: width, Y: height}, Radius: height / 2})
	d.Names = append(d.Names, name)
}

// printable replaces the characters that XML forbids, any one of which would blank
// the whole picture.
func printable(r rune) rune {
	if r < ' ' || r == 0xFFFE || r == 0xFFFF {
		return utf8.RuneError
	}
	return r
}

// standOnFoot renumbers an edge of a grounded diagram, whose vertex 0 has no node.
// If the edge ends there, it gets a new foot.
func (d *Drawing) standOnFoot(e [2]int) [2]int {
	foot := len(d.Nodes)
	if e[0] == 0 || e[1] == 0 {
		d.Nodes = append(d.Nodes, layout.Node{Size: vg.Point{X: 2, Y: 2}, Radius: 1})
		d.Names = append(d.Names, "")
		d.Feet = append(d.Feet, foot)
	}
	for end, v := range e {
		e[end] = v - 1
		if v == 0 {
			e[end] = foot
		}
	}
	return e
}
