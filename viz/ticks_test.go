package viz

import (
	"strings"
	"testing"
)

func TestTicks(t *testing.T) {
	for _, c := range []struct {
		values      []float64
		log, dyadic bool
		want        string
	}{
		{values: []float64{0, 2}, want: "0 1 2"},
		{values: []float64{7}, want: "6 7 8"},
		{values: []float64{0, 0.3}, want: "0 0.1 0.2 0.3"},
		{values: []float64{-2000, 2000}, want: "−2,000 −1,000 0 1,000 2,000"},
		{values: []float64{0, 999_999}, want: "0 500,000 1,000,000"},
		{values: []float64{0, 4e9}, want: "0 10⁹ 2×10⁹ 3×10⁹ 4×10⁹"},
		{values: []float64{1e12, 1e12 + 1}, want: "1,000,000,000,000 1,000,000,000,001"},
		{values: []float64{1, 1000}, log: true, want: "1 10 100 1,000"},
		{values: []float64{1, 20}, log: true, want: "1 2 5 10 20"},
		{values: []float64{1e-9, 1e-7}, log: true, want: "10⁻⁹ 2×10⁻⁹ 5×10⁻⁹ 10⁻⁸ 2×10⁻⁸ 5×10⁻⁸ 10⁻⁷"},
		{values: []float64{-0.25, 0.75}, dyadic: true, want: "−1/4 0 1/4 1/2 3/4"},
	} {
		a := newAxis("", c.log, Limits{})
		a.dyadic = c.dyadic
		for _, v := range c.values {
			a.include(v)
		}
		a.finalize()
		var labels []string
		for _, tick := range a.ticks(125, false) {
			if !tick.IsMinor() {
				labels = append(labels, tick.Label)
			}
		}
		if got := strings.Join(labels, " "); got != c.want {
			t.Errorf("%v gives %s, want %s", c.values, got, c.want)
		}
	}
}
