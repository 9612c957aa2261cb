package viz

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"testing"
)

func TestUnknownAndMissingCellsDifferInGrey(t *testing.T) {
	cells := Cells{
		Cols: 5, Rows: 1, Values: []float64{0, 1, 2, 2, math.NaN()}, Unknown: func(i int) bool { return i == 3 },
		Kinds: []Kind{{"lose", color.Black}, {"draw", color.Gray{192}}, {"win", color.White}},
	}
	f := must(t)(Grid(t.Context(), cells, Options{Width: 6, Height: 2}))
	wantText(t, f, "unknown", "no value")
	var y float64
	xs := map[string]float64{}
	for _, p := range svgPlaces(t, f) {
		if p.text == "y" {
			y = p.y
		}
		xs[p.text] = max(xs[p.text], p.x)
	}
	img, ranges := decodePNG(t, f), map[[2]uint8]bool{}
	for i := range 5 { // the range of the greys across each cell
		const perPoint = 192.0 / 72
		greys := tabulate(30, func(dx int) uint8 {
			return grey(opaque(img.At(int(xs[fmt.Sprint(i)]*perPoint)+dx, int(y*perPoint))))
		})
		darkest, lightest := slices.Min(greys), slices.Max(greys)
		if hatched := lightest-darkest > 30; hatched != (i >= 3) || ranges[[2]uint8{darkest / 32, lightest / 32}] {
			t.Errorf("cell %d has the greys %d to %d", i, darkest, lightest)
		}
		ranges[[2]uint8{darkest / 32, lightest / 32}] = true
	}
}
