package viz

import (
	"strings"
	"testing"
)

func TestACoveredBandKeepsItsEdges(t *testing.T) {
	band := func(reach float64) Curve {
		errs := []float64{reach, reach, reach}
		return Curve{Series: Series{Y: []float64{0, 0, 0}}, Style: BandStyle, Below: errs, Above: errs}
	}
	svg := string(render(t, must(t)(Plot(t.Context(), []Curve{band(1), band(3)}, Options{})), "svg"))
	if top := svg[strings.LastIndex(svg, `fill="#F5D7BF"`):]; strings.Count(top, `stroke="#0072B2" stroke-width="0.4"`) != 2 {
		t.Errorf("over the wide band there is only %s", top)
	}
}
