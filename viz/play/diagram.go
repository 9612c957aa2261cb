package play

import (
	"context"
	"encoding/base64"
	"fmt"
	"html"
	"strings"
	"unicode/utf8"

	"gonum.org/v1/plot/vg"

	"hypergame/games/graph"
	"hypergame/viz/internal/layout"
)

// maxDiagram bounds the vertices and edges of a graph that is drawn.
const maxDiagram = 300

// diagramStyles colour each vertex or edge by its letter. They stand in the
// picture itself, which has its own background, so it looks the same in any theme.
const diagramStyles = `
.hg-graph text { font: 11px monospace; text-anchor: middle; dominant-baseline: central; fill: #222; stroke: none; }
.hg-graph rect { fill: #fff; stroke: #222; stroke-width: 1.2; }
.hg-graph path { fill: none; stroke: #222; stroke-width: 1.2; }
.hg-graph .hg-paper { fill: #faf6ec; stroke: #9a9384; stroke-width: 1; }
.hg-graph .hg-ground { stroke: #55595f; stroke-width: 3; }
.hg-graph .hg-faded, .hg-vertex[data-piece="#"] rect { stroke: #d5d0c4; }
.hg-vertex[data-piece="#"] rect { fill: #ebe7dc; }
.hg-vertex[data-piece="#"] text { fill: #9a9384; }
.hg-vertex[data-piece="x"] rect { fill: #0072b2; }
.hg-vertex[data-piece="o"] rect { fill: #f2a36b; }
.hg-vertex[data-piece="x"] text { fill: #fff; }
.hg-graph .hg-edge path { stroke: #009e73; stroke-width: 5.5; }
.hg-graph .hg-edge[data-piece="x"] path { stroke: #0072b2; }
.hg-graph .hg-edge[data-piece="o"] path { stroke: #d55e00; }
.hg-edge[data-piece="#"] { visibility: hidden; }
`

// legend says what the colours of a diagram mean.
func legend(d *graph.Diagram) string {
	if d.Grounded {
		return "Blue edges are Left's, orange ones Right's, and green ones either player's."
	}
	return "A white vertex is open to both players, a blue one only to Left, an orange one only to Right, and a grey one to neither."
}

func drawable(d *graph.Diagram) bool {
	return len(d.Labels)+len(d.Edges) <= maxDiagram
}

// A drawing is a diagram that has been laid out.
type drawing struct {
	layout.Graph
	layout.Layout
	labels   []string // of the nodes
	feet     []int    // the nodes on the ground
	grounded bool
}

// margin is the room around a drawing, in its own units.
const margin = 10

// arrange lays out a diagram. Each edge at the ground gets a foot of its own.
func arrange(ctx context.Context, d *graph.Diagram) (*drawing, error) {
	w := &drawing{grounded: d.Grounded}
	for v, label := range d.Labels {
		if v > 0 || !d.Grounded {
			w.addNode(label)
		}
	}
	for _, e := range d.Edges {
		if d.Grounded {
			e = w.standOnFoot(e)
		}
		w.Edges = append(w.Edges, e)
	}
	var err error
	switch {
	case len(w.Nodes) == 0:
		w.Size = vg.Point{X: 20, Y: 20}
	case d.Grounded:
		w.Layout, err = layout.Standing(ctx, w.Graph, w.feet)
	default:
		w.Layout, err = layout.Undirected(ctx, w.Graph, vg.Point{X: 480, Y: 280})
	}
	return w, err
}

func (w *drawing) addNode(label string) {
	const longest, letterWidth = 24, 6.7
	label = strings.Map(printable, label)
	if utf8.RuneCountInString(label) > longest {
		label = fmt.Sprintf("%.*s…", longest-1, label)
	}
	height := vg.Length(24)
	if w.grounded {
		height = 16 // the edges matter more
	}
	width := max(height, vg.Length(utf8.RuneCountInString(label))*letterWidth+9)
	w.Nodes = append(w.Nodes, layout.Node{Size: vg.Point{X: width, Y: height}, Radius: height / 2})
	w.labels = append(w.labels, label)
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
func (w *drawing) standOnFoot(e [2]int) [2]int {
	foot := len(w.Nodes)
	if e[0] == 0 || e[1] == 0 {
		w.Nodes = append(w.Nodes, layout.Node{Size: vg.Point{X: 2, Y: 2}, Radius: 1})
		w.labels = append(w.labels, "")
		w.feet = append(w.feet, foot)
	}
	for end, v := range e {
		e[end] = v - 1
		if v == 0 {
			e[end] = foot
		}
	}
	return e
}

// svg draws the board with the given letters. Each vertex or edge that has a letter
// is an element with the attribute data-piece, in the order of the letters, and the
// script shows another board by changing those.
func (w *drawing) svg(letters string) string {
	var b strings.Builder
	width := w.Size.X + 2*margin
	height := w.Size.Y + 2*margin
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" class="hg-graph" viewBox="0 0 %.1f %.1f" style="width:%s">`, width, height, w.width())
	fmt.Fprintf(&b, `<style>%s</style>`, diagramStyles)
	fmt.Fprintf(&b, `<rect class="hg-paper" x=".5" y=".5" width="%.1f" height="%.1f" rx="4"/>`, width-1, height-1)
	if w.grounded {
		w.writeEdges(&b, letters)
	} else {
		w.writeVertices(&b, letters)
	}
	return b.String() + "</svg>"
}

// width is that of the picture in CSS. A large graph gets a smaller scale.
func (w *drawing) width() string {
	const fontSize = 17 // of a board, in pixels
	scale := max(0.9, min(1.5, 660/w.Size.X, 340/w.Size.Y))
	return fmt.Sprintf("%.1fem", scale*(w.Size.X+2*margin)/fontSize)
}

// writeVertices draws a game in which one plays on the vertices.
func (w *drawing) writeVertices(b *strings.Builder, letters string) {
	for i, e := range w.Edges {
		class := ""
		if letters[e[0]] == '#' || letters[e[1]] == '#' {
			class = "hg-faded"
		}
		fmt.Fprintf(b, `<path class="%s" data-ends="%d %d" d="%s"/>`, class, e[0], e[1], w.path(i))
	}
	for v := range w.Nodes {
		fmt.Fprintf(b, `<g class="hg-vertex" data-piece="%c">%s</g>`, letters[v], w.node(v))
	}
}

// writeEdges draws a game in which one plays on the edges. Each edge has its own
// copy of its ends, so that a vertex goes with the last edge at it.
func (w *drawing) writeEdges(b *strings.Builder, letters string) {
	for i, e := range w.Edges {
		fmt.Fprintf(b, `<g class="hg-edge" data-piece="%c"><path d="%s"/>%s%s</g>`, letters[i], w.path(i), w.node(e[0]), w.node(e[1]))
	}
	if len(w.feet) > 0 {
		_, y := w.point(w.Centres[w.feet[0]])
		fmt.Fprintf(b, `<path class="hg-ground" d="M4 %.1fh%.1f"/>`, y, w.Size.X+2*margin-8)
	}
}

// point converts to the coordinates of SVG, where y grows downwards.
func (w *drawing) point(p vg.Point) (x, y vg.Length) {
	return margin + p.X, margin + w.Size.Y - p.Y
}

func (w *drawing) path(edge int) string {
	var points []string
	for _, p := range w.Curves[edge] {
		x, y := w.point(p)
		points = append(points, fmt.Sprintf("%.1f %.1f", x, y))
	}
	return "M" + points[0] + "C" + strings.Join(points[1:], " ")
}

func (w *drawing) node(v int) string {
	n := w.Nodes[v]
	x, y := w.point(w.Centres[v])
	return fmt.Sprintf(`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="%.1f"/><text x="%.1f" y="%.1f">%s</text>`,
		x-n.Size.X/2, y-n.Size.Y/2, n.Size.X, n.Size.Y, n.Radius, x, y, html.EscapeString(w.labels[v]))
}

// image is [drawing.svg] as an image, which is all that JupyterLab shows of SVG in
// a notebook that is not trusted.
func (w *drawing) image(letters string) string {
	return fmt.Sprintf(`<img src="data:image/svg+xml;base64,%s" alt="a graph" style="width:%s;max-width:100%%;margin:0.2em;vertical-align:middle">`,
		base64.StdEncoding.EncodeToString([]byte(w.svg(letters))), w.width())
}

// places returns the number of letters in a board of a diagram.
func places(d *graph.Diagram) int {
	if d.Grounded {
		return len(d.Edges)
	}
	return len(d.Labels)
}

// diagramOf returns the diagram of the i-th of some boards, or nil if it has none
// or the board is not a row of letters that fits it.
func diagramOf(boards [][]string, diagrams []*graph.Diagram, i int) *graph.Diagram {
	if i >= len(diagrams) || diagrams[i] == nil || len(boards[i]) != 1 {
		return nil
	}
	if row := boards[i][0]; len(row) != places(diagrams[i]) || strings.Trim(row, ".xo#") != "" {
		return nil
	}
	return diagrams[i]
}
