package play

import (
	"encoding/base64"
	"fmt"
	"html"
	"strings"

	"gonum.org/v1/plot/vg"

	"hypergame/games/graph"
	"hypergame/viz/internal/board"
)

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

// A drawing writes a diagram that has been laid out as SVG.
type drawing struct{ *board.Drawing }

// margin is the room around a drawing, in its own units.
const margin = 10

// svg draws the board with the given letters. Each vertex or edge that has a letter
// is an element with the attribute data-piece, in the order of the letters, and the
// script shows another board by changing those.
func (d drawing) svg(letters string) string {
	var b strings.Builder
	width := d.Size.X + 2*margin
	height := d.Size.Y + 2*margin
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" class="hg-graph" viewBox="0 0 %.1f %.1f" style="width:%s">`, width, height, d.width())
	fmt.Fprintf(&b, `<style>%s</style>`, diagramStyles)
	fmt.Fprintf(&b, `<rect class="hg-paper" x=".5" y=".5" width="%.1f" height="%.1f" rx="4"/>`, width-1, height-1)
	if d.Grounded {
		d.writeEdges(&b, letters)
	} else {
		d.writeVertices(&b, letters)
	}
	return b.String() + "</svg>"
}

// width is that of the picture in CSS. A large graph gets a smaller scale.
func (d drawing) width() string {
	const fontSize = 17 // of a board, in pixels
	scale := max(0.9, min(1.5, 660/d.Size.X, 340/d.Size.Y))
	return fmt.Sprintf("%.1fem", scale*(d.Size.X+2*margin)/fontSize)
}

// writeVertices draws a game in which one plays on the vertices.
func (d drawing) writeVertices(b *strings.Builder, letters string) {
	for i, e := range d.Edges {
		class := ""
		if letters[e[0]] == '#' || letters[e[1]] == '#' {
			class = "hg-faded"
		}
		fmt.Fprintf(b, `<path class="%s" data-ends="%d %d" d="%s"/>`, class, e[0], e[1], d.path(i))
	}
	for v := range d.Nodes {
		fmt.Fprintf(b, `<g class="hg-vertex" data-piece="%c">%s</g>`, letters[v], d.node(v))
	}
}

// writeEdges draws a game in which one plays on the edges. Each edge has its own
// copy of its ends, so that a vertex goes with the last edge at it.
func (d drawing) writeEdges(b *strings.Builder, letters string) {
	for i, e := range d.Edges {
		fmt.Fprintf(b, `<g class="hg-edge" data-piece="%c"><path d="%s"/>%s%s</g>`, letters[i], d.path(i), d.node(e[0]), d.node(e[1]))
	}
	if len(d.Feet) > 0 {
		_, y := d.point(d.Centres[d.Feet[0]])
		fmt.Fprintf(b, `<path class="hg-ground" d="M4 %.1fh%.1f"/>`, y, d.Size.X+2*margin-8)
	}
}

// point converts to the coordinates of SVG, where y grows downwards.
func (d drawing) point(p vg.Point) (x, y vg.Length) {
	return margin + p.X, margin + d.Size.Y - p.Y
}

func (d drawing) path(edge int) string {
	var points []string
	for _, p := range d.Curves[edge] {
		x, y := d.point(p)
		points = append(points, fmt.Sprintf("%.1f %.1f", x, y))
	}
	return "M" + points[0] + "C" + strings.Join(points[1:], " ")
}

func (d drawing) node(v int) string {
	n := d.Nodes[v]
	x, y := d.point(d.Centres[v])
	return fmt.Sprintf(`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="%.1f"/><text x="%.1f" y="%.1f">%s</text>`,
		x-n.Size.X/2, y-n.Size.Y/2, n.Size.X, n.Size.Y, n.Radius, x, y, html.EscapeString(d.Names[v]))
}

// image is [drawing.svg] as an image, which is all that JupyterLab shows of SVG in
// a notebook that is not trusted.
func (d drawing) image(letters string) string {
	return fmt.Sprintf(`<img src="data:image/svg+xml;base64,%s" alt="a graph" style="width:%s;max-width:100%%;margin:0.2em;vertical-align:middle">`,
		base64.StdEncoding.EncodeToString([]byte(d.svg(letters))), d.width())
}
