package sheet

import (
	"cmp"
	"math/cmplx"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
)

// AllowCollisions hides the text drawn from now on from [Sheet.Collision], until the
// next [Sheet.Pop].
func (s *Sheet) AllowCollisions() { s.mayCollide = true }

// Collision returns two lines of text whose ink overlaps, or one that passes the edge
// of the sheet, or none. It sweeps from left to right, so only lines in one column are
// compared.
func (s *Sheet) Collision() (first, second string) {
	type inked struct {
		vg.Rectangle
		text string
	}
	var lines []inked
	for _, m := range s.marks {
		if l, ok := m.(label); ok && !l.mayCollide && strings.TrimSpace(l.text) != "" {
			lines = append(lines, inked{l.bounds(), l.text})
		}
	}
	slices.SortStableFunc(lines, func(a, b inked) int { return cmp.Compare(a.Min.X, b.Min.X) })
	const slack = 0.5 // a glyph does not fill its box
	for i, a := range lines {
		if min(a.Min.X, a.Min.Y, s.W-a.Max.X, s.H-a.Max.Y) < -slack {
			return a.text, ""
		}
		for _, b := range lines[i+1:] {
			if b.Min.X >= a.Max.X-slack {
				break
			}
			if min(a.Max.Y, b.Max.Y)-max(a.Min.Y, b.Min.Y) > slack {
				return a.text, b.text
			}
		}
	}
	return "", ""
}

// bounds returns the box around a label that is level or turned by a right angle.
func (l label) bounds() vg.Rectangle {
	b := l.font.typeset(l.text)
	left := -vg.Length(l.anchor) * b.width
	turned := pen{origin: complex(float64(l.at.X), float64(l.at.Y)), unit: cmplx.Rect(1, l.angle)}
	p := turned.point(pt(left, -b.below))
	q := turned.point(pt(left+b.width, b.above))
	return vg.Rectangle{Min: pt(min(p.X, q.X), min(p.Y, q.Y)), Max: pt(max(p.X, q.X), max(p.Y, q.Y))}
}
