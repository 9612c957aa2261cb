package viz

import (
	"math"
	"strings"
	"testing"
)

// geometricRun returns a run whose distance shrinks at one rate, with a prediction of another.
func geometricRun(steps int, observed, predicted float64) Run {
	r := Run{Name: "from 0", Rate: predicted, Above: make([]float64, steps)}
	for k := range steps {
		r.Below = append(r.Below, math.Pow(observed, float64(k)))
		r.Values = append(r.Values, 1-r.Below[k])
	}
	return r
}

func TestFunnelsSayWhatHappened(t *testing.T) {
	for want, r := range map[string]Run{
		"observed rate 0.8000":     geometricRun(100, 0.8, 0.75),
		"predicted rate 0.7500":    geometricRun(100, 0.8, 0.75),
		"it needs 2.1×10":          geometricRun(1000, 1-1e-7, 1-1e-7),
		"a finite number of steps": geometricRun(2, 0, 0),
		"from 0 shows no limit":    {Name: "from 0", Values: []float64{0, 1, 0}, Rate: math.NaN()},
		", not to scale":           geometricRun(100, 0.8, 0.8),
	} {
		for _, o := range []Options{{}, {LogX: true}, {XLim: Limits{0, 10}, YLim: Limits{0.5, 1}}} {
			f, err := Funnels(t.Context(), []Approach{{Position: "p", Mu: 1, Nu: 2, Near: 1e-9, Runs: []Run{r}}}, o)
			if err != nil {
				t.Fatalf("%s, with %+v: %v", want, o, err)
			}
			if svg, err := f.Render(t.Context(), "svg"); err != nil || !strings.Contains(string(svg), want) {
				t.Errorf("with %+v the figure does not say %q (%v)", o, want, err)
			}
		}
	}
}

func TestFunnelTicksNameTheirDistances(t *testing.T) {
	f := funnel{floor: -9}
	for distance, want := range map[float64]string{1e-9: "−10⁻⁹", 1e-3: "−10⁻³", 1: "−1", 100: "−10²"} {
		if got := f.tickName(-int(math.Round(f.height(distance)))); got != want {
			t.Errorf("%v is drawn at the tick %s", distance, got)
		}
	}
}
