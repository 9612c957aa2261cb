package sheet

import "testing"

func TestDecimal(t *testing.T) {
	for x, want := range map[float64]string{-0.001: "0", 1e-9: "0", -0.05: "-0.05", 2.5: "2.5", 12.999: "13", -100.107: "-100.11"} {
		if got := decimal(x); got != want {
			t.Errorf("%v is written %s, want %s", x, got, want)
		}
	}
}
