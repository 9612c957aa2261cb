package viz

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"hypergame/games/job"
)

// A Histogram says how often each nim value occurs in a game.
type Histogram struct {
	Name     string
	Finite   map[int]int // counts by value
	Infinite []Group     // in the order in which to show them, if it is alone
}

// A Group counts the infinite values that have one set.
type Group struct {
	Label string // such as "∞{1,2}"
	Count int
}

// Distribution draws histograms with the infinite values set apart. Their bars
// stand side by side while there is room, and otherwise each histogram has a row.
// If there are more groups than fit, the rarest share one bar.
func Distribution(ctx context.Context, histograms []Histogram, o Options) (*Figure, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	if len(histograms) == 0 || len(histograms) > maxRows {
		return nil, fmt.Errorf("one figure can show from 1 to %d distributions, not %s", maxRows, job.Count(len(histograms)))
	}
	d, err := newDistribution(ctx, histograms, o)
	if err != nil {
		return nil, err
	}
	width := defaultWidth
	if len(d.groups) > 0 {
		width += 0.5 * vg.Inch
	}
	size := xy(o.width(width), 0)
	plan := d.plan(size.X-2*margin, o)
	size.Y = max(0.88*chartHeight(size.X), vg.Length(plan.rows)*1.9*vg.Inch) + vg.Length(plan.rows*(plan.lines-1))*smallFont.Leading()
	s := scene{Options: o, size: size, fill: d.fill}
	for _, h := range histograms {
		s.reserve(nil, h.Name)
	}
	return newFigure(ctx, s, "%s of nim values", count(len(histograms), "distribution"))
}

// A distribution is a figure with a panel for finite values, and beside it one for infinite values.
type distribution struct {
	finite   []Curve          // the bars of each histogram
	infinite []map[string]int // the counts of each histogram, by label
	values   axis             // the range of the finite ones
	groups   []string         // the labels of the infinite ones
	totals   map[string]int   // their counts over all histograms
	hidden   int              // how many values a logarithmic axis leaves out
}

func newDistribution(ctx context.Context, histograms []Histogram, o Options) (*distribution, error) {
	d := &distribution{values: newAxis("", o.LogX, Limits{}), totals: map[string]int{}}
	meter := job.Start(ctx, "plotting", "values")
	for _, h := range histograms {
		bars := Curve{Series: Series{Name: h.Name, X: []float64{}}, Style: BarStyle}
		counts := map[string]int{}
		for _, v := range slices.Sorted(maps.Keys(h.Finite)) {
			n := h.Finite[v]
			if err := cmp.Or(checkCount(n), meter.Add(1)); err != nil {
				return nil, err
			}
			if !d.values.shows(float64(v)) {
				d.hidden += n
			} else if n > 0 {
				d.values.include(float64(v))
				bars.X = append(bars.X, float64(v))
				bars.Y = append(bars.Y, float64(n))
			}
		}
		for _, g := range h.Infinite {
			if err := cmp.Or(checkCount(g.Count), meter.Add(1)); err != nil {
				return nil, err
			}
			if d.totals[g.Label] == 0 && g.Count > 0 {
				d.groups = append(d.groups, g.Label)
			}
			d.totals[g.Label] += g.Count
			counts[g.Label] += g.Count
		}
		d.finite = append(d.finite, bars)
		d.infinite = append(d.infinite, counts)
	}
	if len(histograms) > 1 { // their own orders do not settle a common one
		slices.SortStableFunc(d.groups, compareInfinite)
	}
	return d, nil
}

// compareInfinite orders labels such as ∞{1,2} by the size of the set, and then by its members.
func compareInfinite(a, b string) int {
	compareNumerals := func(m, n string) int { return cmp.Or(cmp.Compare(len(m), len(n)), cmp.Compare(m, n)) }
	first, second := setMembers(a), setMembers(b)
	return cmp.Or(cmp.Compare(len(first), len(second)), slices.CompareFunc(first, second, compareNumerals))
}

func checkCount(n int) error {
	if n < 0 {
		return errors.New("a count cannot be negative")
	}
	return nil
}

// setMembers returns the set in a label such as ∞{1,2}.
func setMembers(label string) []string {
	set, ok := strings.CutPrefix(label, "∞{")
	if !ok {
		return nil
	}
	return strings.Split(strings.TrimSuffix(set, "}"), ",")
}

// stackLabel writes a label such as ∞{1,2} as a column. On its side, ∞ would read as 8.
func stackLabel(label string) string {
	if set := setMembers(label); set != nil {
		label = "∞\n" + strings.Join(set, "\n")
	}
	return smallFont.Wrap(label, 60, 9)
}

// A plan says how a distribution fits a given width.
type plan struct {
	groups []string  // the infinite values with a bar of their own
	ticks  []string  // their labels, and that of the bar for the rest if there is one
	label  string    // of their axis
	lines  int       // of the tallest of those ticks
	rows   int       // 1, or one for each histogram
	share  vg.Length // of the width, for the infinite values
}

// plan gives a bar to as many infinite values as fit, the commonest first. It stacks their
// labels if those are too wide, and gives each histogram a row if the bars would be too thin.
func (d *distribution) plan(width vg.Length, o Options) plan {
	width -= 60                                  // for the axis of counts
	slots := max(d.values.max-d.values.min+1, 0) // for finite values
	most := vg.Length(1)                         // the greatest share of the width for infinite values
	room := vg.Length(15)                        // the width that each of those needs
	if slots > 0 {
		most = 0.62
	}
	ranked := slices.SortedStableFunc(slices.Values(d.groups), func(a, b string) int { return cmp.Compare(d.totals[b], d.totals[a]) })
	for i, g := range ranked {
		room = max(room, smallFont.Width(stackLabel(g))+4)
		if i > 1 && vg.Length(i+1)*room > most*width {
			ranked = ranked[:i-1]
			break
		}
	}
	p := plan{label: "infinite value", lines: 1, rows: 1}
	p.groups = slices.DeleteFunc(slices.Clone(d.groups), func(g string) bool { return !slices.Contains(ranked, g) })
	p.ticks = slices.Clone(p.groups)
	if len(p.groups) < len(d.groups) {
		p.ticks = append(p.ticks, "rest")
	}
	bars := vg.Length(len(p.ticks))
	p.share = most
	if slots > 0 {
		p.share = min(most, max((bars+1)/(bars+vg.Length(slots)+2), min(0.5, (25+28*bars)/width), bars*room/width))
	}
	tooWide := func(label string) bool { return (smallFont.Width(smallFont.Wrap(label, 80, 1))+4)*bars > p.share*width }
	if slices.ContainsFunc(p.ticks, tooWide) {
		for i, g := range p.ticks {
			p.ticks[i] = stackLabel(g)
			p.lines = max(p.lines, 1+strings.Count(p.ticks[i], "\n"))
		}
	}
	for i, g := range p.ticks {
		p.ticks[i] = smallFont.Wrap(g, 80, p.lines)
	}
	if p.lines > 1 {
		p.label = "∞, with its set below"
	}
	n := len(d.finite)
	tooThin := vg.Length(n)*(vg.Length(slots)+bars) > width/3
	if o.LogX || tooThin || n > 4 { // more than four would be alike in grey
		p.rows = n
	}
	return p
}

// layer returns the bars of the i-th histogram for its infinite values.
func (p plan) layer(d *distribution, i int) layer {
	c := Curve{Series: Series{Name: d.finite[i].Name, X: []float64{}}, Style: BarStyle}
	heights := make([]float64, len(p.ticks))
	for label, n := range d.infinite[i] {
		if at := slices.Index(p.groups, label); at >= 0 {
			heights[at] += float64(n)
		} else if n > 0 {
			heights[len(p.groups)] += float64(n)
		}
	}
	for at, h := range heights {
		if h > 0 {
			c.X = append(c.X, float64(at))
			c.Y = append(c.Y, h)
		}
	}
	return c.unitBars
}

// row returns the one or two panels that show the histograms from first up to end.
func (d *distribution) row(p *page, s scene, plan plan, first, end int) (panels []*panel, err error) {
	var finite, infinite []layer
	for i := first; i < end; i++ {
		finite = append(finite, d.finite[i].unitBars)
		infinite = append(infinite, plan.layer(d, i))
	}
	hasFinite := d.values.min <= d.values.max
	if hasFinite || len(d.groups) == 0 {
		n := newPanel(p, s)
		n.name("nim value", "positions")
		n.x.padLow, n.x.padHigh = 0.01, 0.01
		if hasFinite { // the same in every row
			n.x.min = d.values.min - 0.5
			n.x.max = d.values.max + 0.5
		}
		if err := n.gather(slices.Concat(finite, s.layers)...); err != nil {
			return nil, err
		}
		panels = append(panels, n)
	}
	if len(d.groups) > 0 {
		n := newPanel(p, s)
		n.x = cellAxis(plan.label, 0, len(plan.ticks))
		n.x.tickAll = true
		n.x.tickLabel = func(i int) string { return plan.ticks[i] }
		n.name("", "positions")
		if !hasFinite { // so this panel takes the user's label and overlays
			n.x.label = cmp.Or(s.XLabel, plan.label)
			infinite = append(infinite, s.layers...)
		}
		if err := n.gather(infinite...); err != nil {
			return nil, err
		}
		panels = append(panels, n)
	}
	return panels, nil
}

func (d *distribution) fill(p *page, s scene) error {
	plan := d.plan(p.room.Size().X, s.Options)
	perRow := len(d.finite) / plan.rows
	rows := make([][]*panel, plan.rows)
	headings := make([]string, plan.rows)
	for r := range rows {
		var err error
		rows[r], err = d.row(p, s, plan, r*perRow, (r+1)*perRow)
		if err != nil {
			return err
		}
		if plan.rows > 1 {
			headings[r] = d.finite[r].Name
		}
	}
	all := slices.Concat(rows...)
	first := rows[0][0]
	for _, n := range all { // one scale for all counts
		n.hasContent = !all[0].empty() || len(all) > 1
		for _, other := range all {
			n.y.min = min(n.y.min, other.y.min)
			n.y.max = max(n.y.max, other.y.max)
		}
		n.y.hasBars = true
	}
	notes := append(first.notes, first.omissions())
	if d.hidden > 0 {
		notes = append(notes, fmt.Sprintf(offLogAxis, count(d.hidden, "value")))
	}
	if len(plan.groups) < len(d.groups) {
		notes = append(notes, fmt.Sprintf("The rest are the %s rarest infinite values.", job.Count(len(d.groups)-len(plan.groups))))
	}
	p.footnote(notes...)
	if plan.rows > 1 { // the heading has the name
		first.keys = first.keys[1:]
	}
	p.legend(first.keys)
	if len(rows[0]) == 1 {
		return p.stack(headings, rows, 1)
	}
	return p.stack(headings, rows, 1-plan.share, plan.share)
}
