package viz

import (
	"image/color"
	"testing"
)

func TestOutcomesDifferInGrey(t *testing.T) {
	last := -100
	for _, c := range []Class{Win, Lose, Draw, None} {
		grey := int(color.GrayModel.Convert(c.color()).(color.Gray).Y)
		if grey-last < 30 {
			t.Errorf("%v is grey %d, after %d", c, grey, last)
		}
		last = grey
	}
}
