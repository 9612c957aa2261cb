package sheet

import (
	"math"

	"gonum.org/v1/plot/vg"
)

// These functions build the parts of a formula that are more than a row of glyphs.
// Each takes the size of the type, as em.

const (
	ruleWidth = 0.055 // in ems
	mathAxis  = 0.29  // the height of a fraction's bar, in ems
)

func pt(x, y vg.Length) vg.Point { return vg.Point{X: x, Y: y} }

// sampled returns points along a curve, as t goes from -1 to 1.
func sampled(curve func(t vg.Length) vg.Point) (points []vg.Point) {
	const steps = 5
	for i := -steps; i <= steps; i++ {
		points = append(points, curve(vg.Length(i)/steps))
	}
	return points
}

// padded returns a box with some space on either side.
func padded(inner box, space vg.Length) (b box) {
	b.put(inner, space, 0)
	b.width += space
	return b
}

// stacked centres one box above the axis and another below it.
func stacked(over, under box, em vg.Length) (b box) {
	const clearance = 0.11
	width := max(over.width, under.width) + 0.3*em
	b.put(over, (width-over.width)/2, (mathAxis+clearance)*em+over.below)
	b.put(under, (width-under.width)/2, (mathAxis-clearance)*em-under.above)
	b.width = width
	return b
}

func fraction(over, under box, em vg.Length) box {
	b := stacked(over, under, em)
	b.rule(em, pt(0.08*em, mathAxis*em), pt(b.width-0.08*em, mathAxis*em))
	return b
}

func binomial(over, under box, em vg.Length) box {
	b := padded(stacked(over, under, em), 0.22*em)
	reach := max(b.above-mathAxis*em, b.below+mathAxis*em) + 0.04*em
	inset := func(t vg.Length) vg.Length { return (0.1 + 0.2*t*t) * em }
	b.rule(em, sampled(func(t vg.Length) vg.Point { return pt(inset(t), mathAxis*em+t*reach) })...)
	b.rule(em, sampled(func(t vg.Length) vg.Point { return pt(b.width-inset(t), mathAxis*em+t*reach) })...)
	return b
}

// annotated centres a note over or under a base.
func annotated(note, base box, over bool, em vg.Length) (b box) {
	width := max(note.width, base.width)
	y := -base.below - 0.12*em - note.above
	if over {
		y = base.above + 0.12*em + note.below
	}
	b.put(base, (width-base.width)/2, 0)
	b.put(note, (width-note.width)/2, y)
	return b
}

func root(index, of box, em vg.Length) (b box) {
	top := max(of.above, 0.6*em) + 0.14*em
	bottom := -of.below - 0.05*em
	x := max(index.width-0.25*em, 0)
	knee := bottom + 0.45*em
	b.put(index, 0, knee+0.12*em)
	b.put(of, x+0.62*em, 0)
	b.width += 0.08 * em
	b.rule(em, pt(x+0.04*em, knee-0.06*em), pt(x+0.14*em, knee), pt(x+0.3*em, bottom), pt(x+0.55*em, top), pt(b.width, top))
	return b
}

// modulus sets "mod n" after some space, in brackets or not.
func modulus(n box, brackets bool, f Font) (b box) {
	before, after := "mod ", ""
	if brackets {
		before, after = "(mod ", ")"
	}
	b.width = 0.45 * f.Size
	b.append(f.typeset(before))
	b.append(n)
	b.append(f.typeset(after))
	return b
}

// slashed draws a slash through a relation.
func slashed(b box, em vg.Length) box {
	b.rule(em, pt(b.width/2-0.17*em, -0.12*em), pt(b.width/2+0.17*em, 0.74*em))
	return b
}

// accents put a mark over or under a box.
var accents = map[string]func(b box, em vg.Length) box{
	"hat":       curveAccent(0.15, peak),
	"check":     curveAccent(0.15, func(t vg.Length) vg.Length { return 0.08 - peak(t) }),
	"breve":     curveAccent(0.15, func(t vg.Length) vg.Length { return 0.13*t*t - 0.02 }),
	"tilde":     curveAccent(0.19, wave),
	"widehat":   func(b box, em vg.Length) box { return curveAccent(max(0.15, 0.42*b.width/em), peak)(b, em) },
	"widetilde": func(b box, em vg.Length) box { return curveAccent(max(0.19, 0.42*b.width/em), wave)(b, em) },
	"dot":       dotAccent(0),
	"ddot":      dotAccent(-0.1, 0.1),
	"vec": func(b box, em vg.Length) box {
		tip := accentPlace(b, em).Add(pt(0.2*em, 0.07*em))
		b.rule(em, tip.Sub(pt(0.4*em, 0)), tip)
		b.rule(em, tip.Add(pt(-0.11*em, -0.08*em)), tip, tip.Add(pt(-0.11*em, 0.08*em)))
		return b
	},
	"overline": func(b box, em vg.Length) box {
		y := accentPlace(b, em).Y
		b.rule(em, pt(0.08*em, y), pt(b.width, y))
		return b
	},
	"underline": func(b box, em vg.Length) box {
		y := -b.below - 0.12*em
		b.rule(em, pt(0, y), pt(b.width, y))
		return b
	},
}

// accentPlace is over the middle of a box, and a little to the right, as letters lean.
func accentPlace(b box, em vg.Length) vg.Point { return pt(b.width/2+0.06*em, b.above+0.12*em) }

func peak(t vg.Length) vg.Length { return 0.11 - 0.14*max(t, -t) }
func wave(t vg.Length) vg.Length { return 0.04 - 0.05*vg.Length(math.Sin(math.Pi*float64(t))) }

// curveAccent returns the accent that is the graph of a function on [-1, 1]. Its heights
// and half its width are in ems.
func curveAccent(halfWidth vg.Length, height func(t vg.Length) vg.Length) func(box, vg.Length) box {
	return func(b box, em vg.Length) box {
		at := accentPlace(b, em)
		b.rule(em, sampled(func(t vg.Length) vg.Point { return at.Add(pt(halfWidth*t, height(t)).Scale(em)) })...)
		return b
	}
}

// dotAccent returns the accent that has a dot at each offset, in ems.
func dotAccent(offsets ...vg.Length) func(box, vg.Length) box {
	return func(b box, em vg.Length) box {
		var dot box
		dot.add(run{face: regular, text: ".", size: em})
		at := accentPlace(b, em)
		for _, offset := range offsets {
			b.put(dot, at.X+offset*em-dot.width/2, at.Y)
		}
		return b
	}
}
