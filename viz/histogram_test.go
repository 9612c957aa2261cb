package viz

import (
	"math"
	"testing"
)

func TestFrequencies(t *testing.T) {
	t.Parallel()
	// A bin has its lower edge, and the last its upper edge too: 2 and 3 values.
	values := []float64{0, 1.5, 2, 3, 4, 4.5, math.NaN()}
	f := must(t)(Frequencies(t.Context(), []Sample{{Values: values}}, Bins{Edges: []float64{0, 2, 4}}, Options{YLim: Limits{0, 4}}))
	wantText(t, f, "2 values in no bin")
	img, fill := decodePNG(t, f), tint(blue)
	for _, c := range []struct {
		x, y   string
		filled bool
	}{{"1.0", "1", true}, {"1.0", "3", false}, {"3.0", "2", true}, {"3.0", "4", false}} {
		if got := colorAt(t, f, img, c.x, c.y); (got == fill) != c.filled {
			t.Errorf("(%s, %s) is %v", c.x, c.y, got)
		}
	}
	dice := must(t)(Frequencies(t.Context(), []Sample{{Values: tabulate(600, func(i int) float64 { return float64(1 + i%6) })}}, Bins{}, Options{}))
	if want := "<figure: 1 histogram of 600 values in 6 bins>"; dice.String() != want {
		t.Errorf("got %v, want %s", dice, want)
	}
}
