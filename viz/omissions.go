package viz

import (
	"fmt"
	"strings"

	"hypergame/games/job"
)

// A tally counts the data of a panel, and what of it cannot be seen.
type tally struct {
	shown        int  // points that the axes have a place for
	notFinite    int  // points left out as NaN or infinite
	notPositive  int  // points left out by a logarithmic axis
	noError      int  // shown points that lack an error, in a curve with errors
	outside      int  // shown points that the limits hide
	rulesOutside int  // rules that the limits hide
	unbinned     int  // values of histograms that are in no bin
	hasContent   bool // whether there is something to show besides points
}

func (t tally) empty() bool { return t.shown == 0 && !t.hasContent }

// omissions returns the note that says what cannot be seen.
func (t tally) omissions() string {
	var sentences []string
	say := func(n int, noun, format string) {
		if n > 0 {
			sentences = append(sentences, fmt.Sprintf(format, count(n, noun)))
		}
	}
	say(t.notFinite, "point", "Not shown: %s with no finite value.")
	say(t.noError, "point", "No error is known for %s.")
	say(t.notPositive, "point", offLogAxis)
	say(t.outside, "point", "Not shown: %s outside the axes.")
	say(t.rulesOutside, "line", "Not shown: %s outside the axes.")
	say(t.unbinned, "value", "Not shown: %s in no bin.")
	return strings.Join(sentences, " ")
}

const offLogAxis = "Not shown on the logarithmic axis: %s at or below 0."

// leftOut is the part of a figure's description that counts data without a place.
func leftOut(n int) string {
	if n == 0 {
		return ""
	}
	return " (" + job.Count(n) + " left out)"
}

// countOutside counts the points that the ends of the axes hide without a trace: a
// curve that is wholly beyond one end, and markers and bars that would leave a gap. A
// line that runs off the edge speaks for itself, and so do horizontal limits, which
// choose the part to look at.
func (n *panel) countOutside(c *Curve) {
	if !n.x.bounded() && !n.y.bounded() {
		return
	}
	var points, gaps int
	var right, above int // how many points are beyond that end, less those beyond the opposite one
	for i := range c.Y {
		x, y := c.point(i)
		if !n.x.shows(x) || !n.y.shows(y) {
			continue
		}
		sideX, sideY := n.x.side(x), n.y.side(y)
		if c.Style == BarStyle && sideY != n.y.side(0) { // the bar reaches into sight
			sideY = 0
		}
		points++
		right += sideX
		above += sideY
		if sideX == 0 && sideY != 0 || sideX != 0 && n.x.fixed {
			gaps++
		}
	}
	switch {
	case max(right, -right, above, -above) == points:
		n.outside += points
	case c.Style == PointStyle || c.Style == BarStyle:
		n.outside += gaps
	}
}
