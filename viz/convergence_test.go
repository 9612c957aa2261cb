package viz

import "testing"

func TestConvergenceColors(t *testing.T) {
	t.Parallel()
	// Of 100 positions 30 are won and 30 lost from step 1 on.
	f := must(t)(Convergence(t.Context(), []Bounds{{"g", 100, []int{0, 30}, []int{0, 30, 30, 30}}}, nil, nil, Options{}))
	wantText(t, f, "g: 30 won, 30 lost, 40 drawn")
	img := decodePNG(t, f)
	for y, want := range map[string]Class{"20": Win, "60": Draw, "80": Lose} {
		if got := colorAt(t, f, img, "1", y); got != want.color() {
			t.Errorf("Some•All at %s is %v, want the colour of %v", y, got, want)
		}
	}
}

func TestCyclesAreMarked(t *testing.T) {
	ctx, must := t.Context(), must(t)
	wantText(t, must(Convergence(ctx, nil, []Series{{Name: "f", Y: []float64{2, 2}}}, []int{2}, Options{})), "f: no limit, period 2")
	wantText(t, must(Iteration(ctx, nil, 2, 5, 3, func(_, _ int) bool { return true }, Options{Width: 6})), "step 5 is step 2 again")
}
