package sheet

import (
	"context"
	"encoding/base64"
	"fmt"
	"html"
	"math"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/plot/vg"
)

// SVG returns the sheet as an SVG document. Its text is real text, so a viewer
// can show characters that the embedded fonts lack.
func (s *Sheet) SVG(ctx context.Context) ([]byte, error) {
	parts, err := s.SVGParts(ctx)
	return []byte(strings.Join(parts, "\n")), err
}

// SVGParts returns the document in pieces, one for each mark, so that similar
// sheets can share them.
func (s *Sheet) SVGParts(ctx context.Context) ([]string, error) {
	parts := []string{fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]spt" height="%[2]spt" viewBox="0 0 %[1]s %[2]s" `+
		`font-family="Liberation Sans,Arial,Helvetica,sans-serif" stroke-linejoin="round">`+
		`<rect width="%[1]s" height="%[2]s" fill="#fff"/>`, decimal(s.W), decimal(s.H))}
	for _, m := range s.marks {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		switch m := m.(type) {
		case shape:
			parts = append(parts, s.svgShape(m))
		case label:
			parts = append(parts, s.svgLabel(m))
		case raster:
			data, err := m.png(ctx)
			if err != nil {
				return nil, err
			}
			parts = append(parts, fmt.Sprintf(`<image x="%s" y="%s" width="%s" height="%s" preserveAspectRatio="none" href="data:image/png;base64,%s"/>`,
				decimal(m.Min.X), decimal(s.H-m.Max.Y), decimal(m.Size().X), decimal(m.Size().Y), base64.StdEncoding.EncodeToString(data)))
		}
	}
	return append(parts, "</svg>\n"), nil
}

func (s *Sheet) svgPoint(p vg.Point) string { return decimal(p.X) + " " + decimal(s.H-p.Y) }

func (s *Sheet) svgShape(m shape) string {
	var d strings.Builder
	for _, c := range m.path {
		switch c.Type {
		case vg.MoveComp:
			d.WriteString("M" + s.svgPoint(c.Pos))
		case vg.LineComp:
			d.WriteString("L" + s.svgPoint(c.Pos))
		case vg.CurveComp:
			d.WriteString("C" + s.svgPoint(c.Control[0]) + " " + s.svgPoint(c.Control[1]) + " " + s.svgPoint(c.Pos))
		case vg.CloseComp:
			d.WriteString("Z")
		}
	}
	if m.width == 0 {
		return fmt.Sprintf(`<path d="%s" fill="#%s"/>`, &d, hex(m.color))
	}
	dash := ""
	if len(m.dash) > 0 {
		dash = fmt.Sprintf(` stroke-dasharray="%s"`, m.pattern(" "))
	}
	return fmt.Sprintf(`<path d="%s" fill="none" stroke="#%s" stroke-width="%s"%s/>`, &d, hex(m.color), decimal(m.width), dash)
}

func (s *Sheet) svgLabel(m label) string {
	var b strings.Builder
	fmt.Fprintf(&b, `<text transform="translate(%s)`, s.svgPoint(m.at))
	if m.angle != 0 {
		fmt.Fprintf(&b, " rotate(%s)", decimal(-m.angle*180/math.Pi))
	}
	// Plain text flows, and so suits whatever font the viewer has. In a line with a
	// formula each run has its own place.
	set := m.typeset()
	anchor := [...]string{"start", "middle", "end"}[int(2*m.anchor)]
	placed := slices.ContainsFunc(set.runs, func(r run) bool { return !r.flows })
	if placed {
		anchor = "start"
	}
	fmt.Fprintf(&b, `" font-size="%s" fill="#%s" text-anchor="%s" xml:space="preserve">`,
		decimal(m.font.Size), hex(m.color), anchor)
	var rise vg.Length
	for _, r := range set.runs {
		if unicode.IsGraphic(r.standsFor) {
			r.text = string(r.standsFor)
			r.size = m.font.Size
		}
		style := r.css
		if r.size != m.font.Size {
			style += fmt.Sprintf(` font-size="%s"`, decimal(r.size))
		}
		if placed {
			style += fmt.Sprintf(` x="%s"`, decimal(r.x))
		}
		if r.rise != rise {
			style += fmt.Sprintf(` dy="%s"`, decimal(rise-r.rise))
		}
		rise = r.rise
		if style == "" {
			b.WriteString(html.EscapeString(r.text))
		} else {
			fmt.Fprintf(&b, "<tspan%s>%s</tspan>", style, html.EscapeString(r.text))
		}
	}
	b.WriteString("</text>")
	if set.shapes != nil {
		b.WriteString(s.svgShape(m.filled(set.shapes)))
	}
	return b.String()
}
