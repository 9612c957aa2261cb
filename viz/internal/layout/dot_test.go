//go:build jupyter

package layout

import (
	"testing"

	"gonum.org/v1/plot/vg"
)

func TestGraphviz(t *testing.T) {
	for _, g := range samples() {
		drawn := tryDot(t.Context(), g, len(g.Nodes)%2 == 0, func(l Layout, _ vg.Length) bool {
			if l.Centres == nil {
				t.Fatal("dot's answer was not understood")
			}
			l.finish(g)
			check(t, g, l)
			return true
		})
		if !drawn {
			t.Fatal("this test needs Graphviz's dot on PATH")
		}
	}
}
