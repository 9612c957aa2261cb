package viz

import (
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"hypergame/games/job"
)

// A key is an entry of a legend. Its sample is drawn in a box.
type key struct {
	name   string
	sample func(p *page, r vg.Rectangle)
}

const swatchWidth = 13

// swatch is the key of an area of one colour.
func swatch(name string, c color.RGBA) key {
	return key{name: name, sample: func(p *page, r vg.Rectangle) {
		r.Min.X = r.Max.X - swatchWidth
		p.fill(c, r.Path())
		p.stroke(stroke{color: mix(c, ink, 0.3), width: 0.4}, r.Path())
	}}
}

// thumbnail is the key that gonum's plotters draw for themselves.
func thumbnail(name string, plotters ...plot.Thumbnailer) key {
	return key{name: name, sample: func(p *page, r vg.Rectangle) {
		for _, t := range plotters {
			t.Thumbnail(new(p.canvas(r)))
		}
	}}
}

func lineKey(name string, s stroke) key { return thumbnail(name, &plotter.Line{LineStyle: s.style()}) }

const maxKeys = 24

// legend sets keys in centred rows at the top of the room, where no data can be.
func (p *page) legend(keys []key) {
	const sample, gap = 20, 11 // the width of a sample, and the space between two keys
	keys = slices.DeleteFunc(slices.Clone(keys), func(k key) bool { return k.name == "" })
	if len(keys) > maxKeys {
		more := fmt.Sprintf("and %s more", job.Count(len(keys)-maxKeys+1))
		keys = append(keys[:maxKeys-1], key{name: more, sample: func(*page, vg.Rectangle) {}})
	}
	room := p.room.Size().X
	name := func(k key) string { return smallFont.Wrap(k.name, room-sample-4, 3) }
	width := func(k key) vg.Length { return sample + 4 + smallFont.Width(name(k)) }
	for len(keys) > 0 {
		n := 1 // how many keys fit in this row
		total := width(keys[0])
		for ; n < len(keys) && total+gap+width(keys[n]) <= room; n++ {
			total += gap + width(keys[n])
		}
		var leading vg.Length
		for _, k := range keys[:n] {
			leading = max(leading, smallFont.Height(name(k))+2.2)
		}
		x := middle(p.room).X - total/2
		y := p.room.Max.Y - leading/2
		for _, k := range keys[:n] {
			k.sample(p, box(x, y-4, x+sample, y+4))
			p.write(name(k), smallFont, ink, xy(x+sample+4, y), text.XLeft, text.YCenter)
			x += width(k) + gap
		}
		p.room.Max.Y -= leading
		keys = keys[n:]
		if len(keys) == 0 {
			p.room.Max.Y -= 5
		}
	}
}
