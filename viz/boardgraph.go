package viz

import (
	"context"
	"fmt"
	"image/color"
	"strings"

	"gonum.org/v1/plot/vg"

	"hypergame/games/graph"
	"hypergame/viz/internal/board"
	"hypergame/viz/internal/layout"
)

// vertexFills are the colours of vertices, by the letter that says who may play there.
var vertexFills = map[byte]color.RGBA{'.': white, 'x': blue, 'o': mix(vermilion, white, 0.4), '#': mist}

// diagramPart returns the board of a game on a graph, given the letters of its position.
func diagramPart(ctx context.Context, diagram *graph.Diagram, letters string) (boardPart, error) {
	if !board.Drawable(diagram) {
		return boardPart{}, fmt.Errorf("a graph of %d vertices and edges is too large to draw: the limit is %d",
			len(diagram.Labels)+len(diagram.Edges), board.MaxDiagram)
	}
	d, err := board.Arrange(ctx, diagram)
	if err != nil {
		return boardPart{}, err
	}
	if !d.Grounded {
		return boardPart{size: d.Size, draw: func(p *page) { p.drawVertexGame(d, letters) }}, nil
	}
	const overhang = 8 // of the ground, on each side
	return boardPart{size: d.Size.Add(xy(2*overhang, 0)), draw: func(p *page) {
		p.Translate(xy(overhang, 0))
		p.drawEdgeGame(d, letters)
		var y vg.Length
		if len(d.Feet) > 0 {
			y = d.Centres[d.Feet[0]].Y
		}
		p.stroke(stroke{color: ink, width: 2.5}, layout.Line(xy(-overhang, y), xy(d.Size.X+overhang, y)).Path())
	}}, nil
}

// drawVertexGame draws a game that is played on the vertices. One where nobody may play
// is faded, and so are its edges.
func (p *page) drawVertexGame(d *board.Drawing, letters string) {
	faded := mix(slate, white, 0.55)
	for i, e := range d.Edges {
		line := stroke{color: ink, width: 0.9}
		if letters[e[0]] == '#' || letters[e[1]] == '#' {
			line.color = faded
		}
		p.stroke(line, d.Curves[i].Path())
	}
	for v := range d.Nodes {
		outline := ink
		if letters[v] == '#' {
			outline = faded
		}
		p.drawVertex(d, v, vertexFills[letters[v]], outline)
	}
}

// drawEdgeGame draws the edges that remain in a game of Hackenbush, and the vertices at their ends.
func (p *page) drawEdgeGame(d *board.Drawing, letters string) {
	remains := make([]bool, len(d.Nodes))
	for i, e := range d.Edges {
		if letters[i] != '#' {
			p.drawEdge(d.Curves[i], letters[i])
			remains[e[0]] = true
			remains[e[1]] = true
		}
	}
	for v := range d.Nodes {
		if remains[v] {
			p.drawVertex(d, v, white, ink)
		}
	}
}

func (p *page) drawVertex(d *board.Drawing, v int, fill, outline color.RGBA) {
	node := d.Nodes[v]
	path := rounded(centred(d.Centres[v], node.Size), node.Radius)
	p.fill(fill, path)
	p.stroke(stroke{color: outline, width: 0.8}, path)
	p.Text(d.Names[v], shrunk(labelFont, d.Names[v], node.Size.X-4).Style(textColorOn(fill)), d.Centres[v])
}

// drawEdge draws an edge of Hackenbush. So that they differ in grey, Left's is solid,
// Right's hollow, and one that both may cut is striped.
func (p *page) drawEdge(curve layout.Curve, letter byte) {
	const width = 4.4
	path := curve.Path()
	switch letter {
	case 'x':
		p.stroke(stroke{color: blue, width: width}, path)
	case 'o':
		p.stroke(stroke{color: vermilion, width: width}, path)
		p.stroke(stroke{color: white, width: 1.6}, path)
	default:
		p.stroke(stroke{color: green, width: width, dash: []vg.Length{2.6, 1}}, path)
	}
}

// diagramKeys returns the legend for the letters that occur in a position on a graph.
func diagramKeys(d *graph.Diagram, letters string) (keys []key) {
	if d.Grounded {
		for i, name := range []string{"Left", "Right", "either"} {
			letter := "xo."[i]
			if strings.IndexByte(letters, letter) >= 0 {
				keys = append(keys, key{name: name, sample: func(p *page, r vg.Rectangle) {
					p.drawEdge(layout.Line(xy(r.Min.X, middle(r).Y), xy(r.Max.X, middle(r).Y)), letter)
				}})
			}
		}
		return keys
	}
	if strings.Trim(letters, ".") == "" { // a plain graph needs no legend
		return nil
	}
	for i, name := range []string{"open", "Left only", "Right only", "closed"} {
		letter := ".xo#"[i]
		if strings.IndexByte(letters, letter) >= 0 {
			keys = append(keys, swatch(name, vertexFills[letter]))
		}
	}
	return keys
}
