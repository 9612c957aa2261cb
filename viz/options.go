package viz

import (
	"cmp"
	"fmt"
	"math"

	"gonum.org/v1/plot/vg"
)

// Options adjust a figure. The zero value gives good defaults.
type Options struct {
	Title          string
	XLabel, YLabel string  // for figures with axes
	Width, Height  float64 // in inches, from 1 to 30; 0 leaves the choice to the figure
	LogX, LogY     bool    // an error where a logarithmic axis has no meaning
	XLim, YLim     Limits
	Note           string // in small type, at the foot
}

// Limits are the ends of an axis. One that is infinite is left to the data, and so
// are both if they are zero. If From is the greater, the axis is reversed.
type Limits struct{ From, To float64 }

// sorted returns the lower limit and the upper.
func (l Limits) sorted() (lo, hi float64) {
	if l == (Limits{}) {
		return math.Inf(-1), math.Inf(1)
	}
	return min(l.From, l.To), max(l.From, l.To)
}

func (l Limits) check(log bool) error {
	lo, hi := l.sorted()
	switch {
	case !(lo < hi):
		return fmt.Errorf("the limits of an axis must be two different numbers, not %v and %v", l.From, l.To)
	case log && (hi <= 0 || lo <= 0 && !math.IsInf(lo, 0)):
		return fmt.Errorf("the limits of a logarithmic axis must be positive, not %v and %v", l.From, l.To)
	}
	return nil
}

const minInches, maxInches = 1, 30

func (o Options) check() error {
	return cmp.Or(checkSide("width", o.Width), checkSide("height", o.Height), o.XLim.check(o.LogX), o.YLim.check(o.LogY))
}

func checkSide(name string, inches float64) error {
	if inches != 0 && !(minInches <= inches && inches <= maxInches) {
		return fmt.Errorf("a figure's %s must be from %d to %d inches, not %v", name, minInches, maxInches, inches)
	}
	return nil
}

// checkLinear is check for a kind of figure that has no logarithmic axes.
func (o Options) checkLinear(kind string) error {
	if o.LogX || o.LogY {
		return errLinear(kind)
	}
	return o.check()
}

// checkNoAxes is check for a kind of figure that has no axes.
func (o Options) checkNoAxes(kind string) error {
	if o.XLim != (Limits{}) || o.YLim != (Limits{}) {
		return fmt.Errorf("%s has no axes to limit", kind)
	}
	return o.checkLinear(kind)
}

func errLinear(kind string) error { return fmt.Errorf("%s cannot have a logarithmic axis", kind) }

// width returns the figure's width, given a default or 0.
func (o Options) width(otherwise vg.Length) vg.Length {
	return cmp.Or(vg.Length(o.Width)*vg.Inch, min(cmp.Or(otherwise, defaultWidth), maxInches*vg.Inch))
}

// pageSize returns the figure's width and height, given a default or 0 for each.
func (o Options) pageSize(otherwise vg.Point) (w, h vg.Length) {
	w = o.width(otherwise.X)
	return w, cmp.Or(vg.Length(o.Height)*vg.Inch, min(cmp.Or(otherwise.Y, chartHeight(w)), maxInches*vg.Inch))
}
