package layout

import (
	"context"
	"fmt"
	"math"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"gonum.org/v1/plot/vg"
)

const (
	dotDeadline = 10 * time.Second
	// Past this dot is slow and its drawings sprawl. A count, unlike the deadline,
	// gives the same figure on every machine.
	maxDotEdges = 450
)

// tryDot offers dot's drawings to consider, first in the direction that is likely
// to suit, and reports whether one was good enough.
func tryDot(ctx context.Context, g Graph, across bool, consider func(Layout, vg.Length) bool) bool {
	if len(g.Edges) > maxDotEdges {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, dotDeadline)
	defer cancel()
	var tall Layout
	for i, across := range []bool{across, !across} {
		cmd := exec.CommandContext(ctx, "dot", "-Tplain")
		cmd.Stdin = strings.NewReader(g.dot(across))
		cmd.WaitDelay = 50 * time.Millisecond
		plain, err := cmd.Output()
		if err != nil {
			break // Graphviz is optional
		}
		l := g.parsePlain(string(plain))
		if l.Centres == nil {
			continue
		}
		isTall := l.isTall()
		l.finish(g)
		if i == 0 && isTall {
			tall = l
		} else if consider(l, 1.2) {
			return true
		}
	}
	return consider(tall, 1.2)
}

// isTall reports whether a drawing is a long column, which may read better across the page.
func (l Layout) isTall() bool {
	var extent vg.Point // dot starts at the origin
	for _, p := range l.Centres {
		extent = vg.Point{X: max(extent.X, p.X), Y: max(extent.Y, p.Y)}
	}
	return extent.Y > max(5*vg.Inch, 2*extent.X)
}

// dot writes the graph with numbers for names and no labels.
func (g Graph) dot(across bool) string {
	var b strings.Builder
	gap := 0.24
	if g.bundled() {
		gap = 0.5 // dot spreads a bundle into the gap, and would graze the nodes beside it
	}
	if g.hasDoubleLoop() {
		gap = min(gap, 0.28) // each loop reaches a gap further, and the second would touch the next node
	}
	fmt.Fprintf(&b, "digraph {\nnodesep=%g; ranksep=0.4; nslimit=8; nslimit1=8;\nnode [label=\"\", fixedsize=true]; edge [dir=none];\n", gap)
	if across {
		b.WriteString("rankdir=LR;\n")
	}
	// Cycles are broken by a search from the first node.
	if g.Start >= 0 {
		fmt.Fprintf(&b, "%d;\n", g.Start)
	}
	for i, n := range g.Nodes {
		shape := "box"
		if 2*n.Radius >= n.Size.X {
			shape = "circle"
		}
		// A little smaller, so that curves reach the rounded outline.
		fmt.Fprintf(&b, "%d [shape=%s, width=%.3f, height=%.3f];\n", i, shape, (n.Size.X-2)/vg.Inch, (n.Size.Y-2)/vg.Inch)
	}
	for i, e := range g.Edges {
		label := ""
		if g.Labels != nil { // a stand-in of about the same width, to keep the room
			label = fmt.Sprintf(" [fontsize=10, label=%q]", strings.Repeat("x", int(g.Labels[i].X/5)))
		}
		fmt.Fprintf(&b, "%d -> %d%s;\n", e[0], e[1], label)
	}
	return b.String() + "}\n"
}

// bundled reports whether many of the edges run beside another.
func (g Graph) bundled() bool {
	pairs := map[[2]int]bool{}
	for _, e := range g.Edges {
		pairs[unordered(e)] = true
	}
	return 3*len(pairs) <= 2*len(g.Edges)
}

func (g Graph) hasDoubleLoop() bool {
	loops := map[int]int{}
	for _, e := range g.Edges {
		if e[0] == e[1] {
			loops[e[0]]++
			if loops[e[0]] > 1 {
				return true
			}
		}
	}
	return false
}

// parsePlain reads Graphviz's plain format. It returns no centres unless every node
// and edge is there.
func (g Graph) parsePlain(plain string) Layout {
	centres := map[int]vg.Point{}
	curves := map[[2]int][]Curve{}
	for line := range strings.Lines(strings.NewReplacer("\\\r\n", "", "\\\n", "").Replace(plain)) {
		kind, rest, _ := strings.Cut(line, " ")
		var v []float64
		for word := range strings.FieldsSeq(rest) {
			x, err := strconv.ParseFloat(word, 64)
			if err != nil || !(math.Abs(x) < 1e6) {
				break
			}
			v = append(v, x)
		}
		point := func(i int) vg.Point { return vg.Point{X: vg.Length(v[i]), Y: vg.Length(v[i+1])}.Scale(vg.Inch) }
		switch {
		case kind == "node" && len(v) >= 3:
			centres[int(v[0])] = point(1)
		case kind == "edge" && len(v) >= 11 && len(v)%6 == 5:
			var c Curve
			for i := 3; i < len(v); i += 2 {
				c = append(c, point(i))
			}
			e := [2]int{int(v[0]), int(v[1])}
			curves[e] = append(curves[e], c)
		}
	}
	var l Layout
	for i := range g.Nodes {
		centre, ok := centres[i]
		if !ok {
			return Layout{}
		}
		l.Centres = append(l.Centres, centre)
	}
	for _, e := range g.Edges {
		if len(curves[e]) == 0 {
			return Layout{}
		}
		c := curves[e][0]
		// Which way an arrow points is too important to take on trust.
		outside := func(v int, p vg.Point) vg.Length { return g.Nodes[v].distance(p.Sub(l.Centres[v])) }
		if outside(e[0], c[0])+outside(e[1], c.End()) > outside(e[1], c[0])+outside(e[0], c.End()) {
			c = c.reversed()
		}
		l.Curves = append(l.Curves, c)
		curves[e] = curves[e][1:]
	}
	return l
}
