package viz

import "testing"

func TestDecimationKeepsASpike(t *testing.T) {
	t.Parallel()
	y := make([]float64, 200_001)
	y[100_000] = 10
	y[150_000] = -10
	f := must(t)(Lines(t.Context(), []Series{{Y: y}}, Options{}))
	img := decodePNG(t, f)
	for _, at := range [][2]string{{"100,000", "5"}, {"150,000", "−5"}} {
		if got := colorAt(t, f, img, at[0], at[1]); got.R > 100 {
			t.Errorf("the spike at %v is %v", at, got)
		}
	}
	for _, format := range formats {
		if size := len(render(t, f, format)); size > 60_000 {
			t.Errorf("the %s takes %d bytes", format, size)
		}
	}
}
