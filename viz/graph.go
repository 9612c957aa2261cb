package viz

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"gonum.org/v1/plot/vg"

	"hypergame/games/job"
	"hypergame/viz/internal/layout"
)

// Limits on a graph that can be drawn legibly.
const (
	MaxNodes = 300
	MaxEdges = 3000
)

// A Drawing is a graph, and what to show on it in each frame.
type Drawing struct {
	Labels   []string // one for each node; long ones are wrapped, and cut after 8 lines
	Edges    []Edge
	HasStart bool
	Start    int
	Frames   []Frame          // none means one plain frame
	Legend   map[Class]string // other names for classes, such as "holds" for Marked

	Shapes      []Shape          // nil, or one for each node
	ShapeNames  map[Shape]string // for the legend, such as who moves there
	EdgeLabels  []string         // nil, or one for each edge
	RemovedName string           // for the legend, in place of "removed"
}

// A Shape is the outline of a node.
type Shape uint8

// The shapes. A long label stretches a circle or a square.
const (
	Rounded Shape = iota // a circle if the label is short, and else a box with round corners
	Circle
	Square
)

// An Edge is a move between two nodes.
type Edge struct {
	From, To int
	Mover    Mover
}

// A Mover says who may make a move.
type Mover uint8

// The movers.
const (
	Either Mover = iota
	Left
	Right
)

// A Frame is one view of a graph. Each list is nil, or has an entry for every node
// or edge.
type Frame struct {
	Caption      string
	Classes      []Class
	RightClasses []Class  // if set, these are for Right to move, and Classes for Left
	Notes        []string // written under the labels, such as nim values
	Removed      []bool   // by edge
}

// Graph draws a graph, at a default size that grows with it.
//
// Distances on the page follow distances in the graph. A part without cycles is drawn
// in layers, with all its moves pointing one way, if that leaves the labels readable.
func Graph(ctx context.Context, d Drawing, o Options) (*Figure, error) {
	if err := cmp.Or(o.checkNoAxes("a graph"), d.check()); err != nil {
		return nil, err
	}
	d, err := d.clone(ctx)
	if err != nil {
		return nil, err
	}
	v, err := newGraphView(ctx, d)
	if err != nil {
		return nil, err
	}
	var g layout.Graph
	for _, n := range v.nodes {
		g.Nodes = append(g.Nodes, n.outline)
	}
	for _, e := range d.Edges {
		g.Edges = append(g.Edges, [2]int{e.From, e.To})
	}
	for _, label := range v.EdgeLabels {
		g.Labels = append(g.Labels, xy(smallFont.Width(label), smallFont.Height(label)))
	}
	// A notebook is about nine inches wide, and is easier to scroll down than across.
	room := xy(cmp.Or(vg.Length(o.Width), 9.5), cmp.Or(vg.Length(o.Height), 11)).Scale(vg.Inch)
	v.Layout, err = layout.Arrange(ctx, g, room)
	if err != nil {
		return nil, err
	}
	size := v.pageSize(ctx, o)
	description := fmt.Sprintf("a graph of %s and %s", count(len(d.Labels), "position"), count(len(d.Edges), "move"))
	if len(d.Frames) > 1 {
		description += ", in " + count(len(d.Frames), "frame")
	}
	frame := func(i int) scene {
		return scene{Options: o, size: size, noAxes: "a graph", fill: func(p *page, _ scene) error { return v.draw(p, v.Frames[i]) }}
	}
	f, err := newFigure(ctx, frame(len(d.Frames)-1), "%s", description)
	if err != nil {
		return nil, err
	}
	f.frames = len(d.Frames)
	f.frame = frame
	return f, nil
}

func (d Drawing) check() error {
	n := len(d.Labels)
	if n > MaxNodes {
		return fmt.Errorf("a graph of %s is too large to draw: the limit is %d", count(n, "position"), MaxNodes)
	}
	if len(d.Edges) > MaxEdges {
		return fmt.Errorf("a graph of %s is too large to draw: the limit is %s", count(len(d.Edges), "move"), job.Count(MaxEdges))
	}
	if d.HasStart && (d.Start < 0 || d.Start >= n) {
		return fmt.Errorf("the start, %d, is not one of the %s", d.Start, count(n, "node"))
	}
	for _, e := range d.Edges {
		if min(e.From, e.To) < 0 || max(e.From, e.To) >= n || e.Mover > Right {
			return fmt.Errorf("the edge %v is not a move between two of the %s", e, count(n, "node"))
		}
	}
	complete := func(length, want int) bool { return length == 0 || length == want }
	if !complete(len(d.Shapes), n) || !complete(len(d.EdgeLabels), len(d.Edges)) {
		return errors.New("the shapes and edge labels must have one entry for each node or edge")
	}
	if i := slices.IndexFunc(d.Shapes, func(s Shape) bool { return s > Square }); i >= 0 {
		return fmt.Errorf("%d is not a shape", d.Shapes[i])
	}
	for i, f := range d.Frames {
		if !complete(len(f.Classes), n) || !complete(len(f.RightClasses), n) || !complete(len(f.Notes), n) || !complete(len(f.Removed), len(d.Edges)) {
			return fmt.Errorf("frame %d does not have one entry for each node or edge", i)
		}
		for _, c := range slices.Concat(f.Classes, f.RightClasses) {
			if err := c.check(); err != nil {
				return err
			}
		}
	}
	return nil
}

// clone copies what frames are drawn from later.
func (d Drawing) clone(ctx context.Context) (Drawing, error) {
	if err := job.Reserve(ctx, len(d.Frames), 18*len(d.Labels)+len(d.Edges)); err != nil {
		return d, err
	}
	d.Edges = slices.Clone(d.Edges)
	d.Legend = maps.Clone(d.Legend)
	d.Frames = slices.Clone(d.Frames)
	d.Shapes = slices.Clone(d.Shapes)
	d.EdgeLabels = slices.Clone(d.EdgeLabels)
	for i, f := range d.Frames {
		d.Frames[i] = Frame{
			Caption:      f.Caption,
			Classes:      slices.Clone(f.Classes),
			RightClasses: slices.Clone(f.RightClasses),
			Notes:        slices.Clone(f.Notes),
			Removed:      slices.Clone(f.Removed),
		}
	}
	if len(d.Frames) == 0 {
		d.Frames = []Frame{{}}
	}
	return d, nil
}

// entry returns list[i], or the zero value if the list is empty.
func entry[T any](list []T, i int) (value T) {
	if len(list) > 0 {
		value = list[i]
	}
	return value
}
