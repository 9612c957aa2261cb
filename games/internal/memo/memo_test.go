package memo_test

import (
	"errors"
	"testing"

	"hypergame/games/internal/memo"
)

func TestGetKeepsResultsButNoFailures(t *testing.T) {
	type key struct{}
	var s memo.Store
	calls := 0
	compute := func() (int, error) {
		calls++
		if calls == 1 {
			return 0, errors.New("interrupted")
		}
		return calls, nil
	}
	for _, want := range []int{0, 2, 2} {
		if got, err := memo.Get(&s, key{}, compute); got != want || (err != nil) != (want == 0) {
			t.Errorf("got %d, %v, want %d", got, err, want)
		}
	}
}

func TestIDsAreFixedAndDistinct(t *testing.T) {
	var a, b memo.Store
	if first := a.ID(); first == b.ID() || first != a.ID() {
		t.Errorf("got %d, %d and %d", first, b.ID(), a.ID())
	}
}
