package viz

import (
	"cmp"
	"context"
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"hypergame/games/job"
	"hypergame/viz/internal/layout"
	"hypergame/viz/internal/sheet"
)

var (
	valueFont = sheet.Font{Size: 9.5, Bold: true}
	capFont   = sheet.Font{Size: 6.5, Bold: true}
)

const (
	capWidth = 10  // of the ends of a node that show a class for each side
	ringGap  = 2.4 // between the two outlines of the start
)

// A graphView draws the frames of a drawing. All have one layout and one legend, so
// that nothing moves between them.
type graphView struct {
	Drawing
	layout.Layout
	nodes          []node
	notes          map[string]string // the wrapped form of each note
	keys           []key
	longestCaption string // the longest caption of any frame
	twoSided       bool   // whether nodes have a class for each side
	partizan       bool
}

type node struct {
	label      string
	noteHeight vg.Length
	outline    layout.Node
}

func newGraphView(ctx context.Context, d Drawing) (*graphView, error) {
	v := &graphView{Drawing: d, notes: map[string]string{}, nodes: make([]node, len(d.Labels))}
	var present [classes]bool
	removals := false
	widths := map[string]vg.Length{}
	noteWidths := make([]vg.Length, len(d.Labels))
	meter := job.Start(ctx, "plotting", "positions")
	for _, f := range d.Frames {
		if len(f.Caption) > len(v.longestCaption) {
			v.longestCaption = f.Caption
		}
		v.twoSided = v.twoSided || len(f.RightClasses) > 0
		removals = removals || slices.Contains(f.Removed, true)
		for i := range d.Labels {
			present[entry(f.Classes, i)] = true
			present[entry(f.RightClasses, i)] = true
			note := entry(f.Notes, i)
			if _, known := v.notes[note]; !known {
				v.notes[note] = valueFont.Wrap(note, 90, 3)
				widths[note] = valueFont.Width(v.notes[note])
			}
			noteWidths[i] = max(noteWidths[i], widths[note])
			v.nodes[i].noteHeight = max(v.nodes[i].noteHeight, valueFont.Height(v.notes[note]))
		}
		if err := meter.Add(1 + len(d.Labels)); err != nil {
			return nil, err
		}
	}
	for i := range v.nodes {
		v.measure(i, noteWidths[i])
	}
	for i, label := range v.EdgeLabels {
		v.EdgeLabels[i] = smallFont.Wrap(label, 80, 3)
	}
	v.partizan = slices.ContainsFunc(d.Edges, func(e Edge) bool { return e.Mover != Either })
	v.makeLegend(present, removals)
	v.Labels, v.ShapeNames = nil, nil // they were not cloned, and belong to the caller
	return v, nil
}

// measure fits a node's outline to its text.
func (v *graphView) measure(i int, noteWidth vg.Length) {
	n := &v.nodes[i]
	n.label = labelFont.Wrap(v.Labels[i], 105, 8)
	if labelFont.Height(n.label) > 4*labelFont.Leading() {
		n.label = labelFont.Wrap(v.Labels[i], 150, 8)
	}
	w := max(labelFont.Width(n.label), noteWidth)
	h := max(labelFont.Height(n.label), labelFont.Leading()) + n.noteHeight
	diameter := max(23, vg.Length(math.Hypot(float64(w), float64(h)))+4)
	shape := entry(v.Shapes, i)
	switch {
	case shape == Square:
		n.outline = layout.Node{Size: xy(max(w+10, h+8, 21), max(h+8, 21))}
	case !v.twoSided && (w <= 17 && h <= 24 || shape == Circle && w <= 1.5*h):
		n.outline = layout.Node{Size: xy(diameter, diameter), Radius: diameter / 2}
	case shape == Circle:
		n.outline = layout.Node{Size: xy(w+h+4, h+8), Radius: min(w+h+4, h+8) / 2}
	default:
		n.outline = layout.Node{Size: xy(max(w+10, 18), h+8), Radius: 6}
	}
	if v.twoSided {
		n.outline.Size.X += 2*capWidth - 3
	}
	if v.HasStart && v.Start == i {
		n.outline = layout.Node{Size: n.outline.Size.Add(xy(2*ringGap, 2*ringGap)), Radius: n.outline.Radius + ringGap}
	}
}

// makeLegend makes the legend.
func (v *graphView) makeLegend(present [classes]bool, removals bool) {
	for c := range classes {
		if name, named := v.Legend[c]; present[c] && (c != None || named) {
			v.keys = append(v.keys, swatch(cmp.Or(name, c.String()), c.color()))
		}
	}
	for shape, radius := range []vg.Length{Rounded: 2.5, Circle: 4.5, Square: 0} {
		if name := v.ShapeNames[Shape(shape)]; name != "" {
			v.keys = append(v.keys, key{name: name, sample: func(p *page, r vg.Rectangle) {
				p.stroke(stroke{color: ink, width: 0.7}, rounded(box(r.Max.X-9, r.Min.Y-0.5, r.Max.X, r.Max.Y+0.5), radius))
			}})
		}
	}
	arrowKey := func(name string, m Mover, removed bool) {
		v.keys = append(v.keys, key{name: name, sample: func(p *page, r vg.Rectangle) {
			v.drawArrow(p, layout.Line(xy(r.Min.X, middle(r).Y), xy(r.Max.X, middle(r).Y)), m, removed)
		}})
	}
	for _, m := range []Mover{Left, Right, Either} {
		if v.partizan && slices.ContainsFunc(v.Edges, func(e Edge) bool { return e.Mover == m }) {
			arrowKey([...]string{Either: "both", Left: "Left", Right: "Right"}[m], m, false)
		}
	}
	if removals {
		arrowKey(cmp.Or(v.RemovedName, "removed"), Either, true)
	}
	if v.HasStart {
		v.keys = append(v.keys, key{name: "start", sample: func(p *page, r vg.Rectangle) {
			for _, radius := range []vg.Length{3.4, 5.2} {
				draw.RingGlyph{}.DrawGlyph(new(p.canvas(r)), draw.GlyphStyle{Color: ink, Radius: radius}, xy(r.Max.X-6, middle(r).Y))
			}
		}})
	}
}

// writeMargins writes what stands around the graph, and leaves the same room whatever
// the caption.
func (v *graphView) writeMargins(p *page, caption string) {
	p.legend(v.keys)
	if v.twoSided {
		p.footnote("The ends L and R are for Left and for Right to move.")
	}
	if v.Crowded {
		p.footnote("Some labels of moves overlap: draw a smaller part.")
	}
	if longest := labelFont.Wrap(v.longestCaption, p.room.Size().X, 3); longest != "" {
		top := p.room.Max.Y
		p.heading(labelFont.Wrap(caption, p.room.Size().X, 1+strings.Count(longest, "\n")), labelFont)
		p.room.Max.Y = top - labelFont.Height(longest) - 5
	}
}

func (v *graphView) picture() picture { return picture{size: v.Size, maxScale: 1.6} }

// pageSize returns the default size: the graph's own, as far as a page can hold it.
func (v *graphView) pageSize(ctx context.Context, o Options) vg.Point {
	width := max(2.2*vg.Inch, minPageWidth(o.Title, v.keys))
	if v.twoSided {
		width = max(width, 2.8*vg.Inch)
	}
	for _, f := range v.Frames[:min(len(v.Frames), maxSliderFrames)] {
		width = max(width, labelFont.Width(labelFont.Wrap(f.Caption, 7*vg.Inch, 1)))
	}
	return v.picture().pageSize(ctx, o, width, func(p *page) { v.writeMargins(p, "") })
}

func (v *graphView) draw(p *page, f Frame) error {
	v.writeMargins(p, f.Caption)
	if len(v.nodes) == 0 {
		p.Text("no positions", labelFont.Style(slate), middle(p.room))
	}
	return v.picture().draw(p, func() { v.paint(p, f) })
}

// paint draws the edges, then their labels, and the nodes on top.
func (v *graphView) paint(p *page, f Frame) {
	for _, removed := range []bool{true, false} { // the removed lie beneath
		for i, e := range v.Edges {
			if entry(f.Removed, i) == removed {
				v.drawArrow(p, v.Curves[i], e.Mover, removed)
			}
		}
	}
	for i, label := range v.EdgeLabels {
		at := v.LabelCentres[i]
		half := xy(smallFont.Width(label)/2+1, smallFont.Height(label)/2)
		if label != "" {
			p.fill(white, rounded(vg.Rectangle{Min: at.Sub(half), Max: at.Add(half)}, 2))
			p.Text(label, smallFont.Style(ink), at)
		}
	}
	for i := range v.nodes {
		v.drawNode(p, i, f)
	}
}

var moveStrokes = [...]stroke{
	Either: {color: mix(ink, slate, 0.5), width: 0.8},
	Left:   {color: blue, width: 1},
	Right:  {color: vermilion, width: 1, dash: []vg.Length{3, 1.6}},
}

// drawArrow draws a move. Left's has a solid line and head, Right's a dashed line and a
// hollow head, and a move of both has the two heads.
func (v *graphView) drawArrow(p *page, c layout.Curve, m Mover, removed bool) {
	s := moveStrokes[m]
	if len(v.Edges) > 60 && len(v.Edges) > 3*len(v.nodes) { // lighter, so that the nodes stand out
		s.color = mix(s.color, white, 0.3)
		s.width = 0.6
	}
	if removed {
		s = stroke{color: mix(slate, white, 0.5), width: 0.7, dash: dotted}
	}
	hollow := []bool{m == Right} // for each head, from the tip back
	if m == Either && v.partizan {
		hollow = append(hollow, true)
	}
	const length, halfWidth = 6, 2.3
	var heads []vg.Path
	for range hollow {
		tip := c.End()
		c = c.Shorten(length)
		back := c.End().Sub(tip).Scale(halfWidth / length)
		heads = append(heads, polygon(tip, c.End().Add(xy(back.Y, -back.X)), c.End().Add(xy(-back.Y, back.X))))
	}
	p.stroke(s, c.Path())
	for i, head := range heads {
		if hollow[i] {
			p.fill(white, head)
			p.stroke(stroke{color: s.color, width: 0.7}, head)
		} else {
			p.fill(s.color, head)
		}
	}
}

// drawNode draws the i-th node. If it has a class for each side, those colour its two ends.
func (v *graphView) drawNode(p *page, i int, f Frame) {
	n, at := v.nodes[i], v.Centres[i]
	half := n.outline.Size.Scale(0.5)
	radius := n.outline.Radius
	border := stroke{color: ink, width: 0.7}
	if v.HasStart && v.Start == i {
		ring := rounded(centred(at, n.outline.Size), radius)
		p.fill(white, ring)
		p.stroke(border, ring)
		half = half.Sub(xy(ringGap, ringGap))
		radius -= ringGap
	}
	r := vg.Rectangle{Min: at.Sub(half), Max: at.Add(half)}
	ground := entry(f.Classes, i).color()
	p.fill(ground, rounded(r, radius))
	if len(f.RightClasses) > 0 {
		right := f.RightClasses[i].color()
		p.fill(right, rounded(box(r.Max.X-capWidth-radius, r.Min.Y, r.Max.X, r.Max.Y), radius))
		inner := box(r.Min.X+capWidth, r.Min.Y, r.Max.X-capWidth, r.Max.Y).Path()
		p.fill(white, inner)
		p.stroke(stroke{color: ink, width: 0.4}, inner)
		letter := func(s string, x vg.Length, c color.RGBA) { p.Text(s, capFont.Style(textColorOn(c)), xy(x, at.Y)) }
		letter("L", r.Min.X+capWidth/2+0.3, ground)
		letter("R", r.Max.X-capWidth/2-0.3, right)
		ground = white
	}
	p.stroke(border, rounded(r, radius))
	note := v.notes[entry(f.Notes, i)]
	top := at.Y + (labelFont.Height(n.label)+valueFont.Height(note))/2
	p.write(n.label, labelFont, textColorOn(ground), xy(at.X, top), text.XCenter, text.YTop)
	p.write(note, valueFont, textColorOn(ground), xy(at.X, top-labelFont.Height(n.label)), text.XCenter, text.YTop)
}
