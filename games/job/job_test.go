package job_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"hypergame/games/job"
)

func TestNumbersForPeople(t *testing.T) {
	for _, c := range [][2]string{
		{job.Count(0), "0"}, {job.Count(999), "999"}, {job.Count(1000), "1,000"}, {job.Count(-123456), "-123,456"},
		{job.Bytes(12), "12 bytes"}, {job.Bytes(999_700), "1 MB"}, {job.Bytes(1_500_000_000), "1.5 GB"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestReserve(t *testing.T) {
	ctx := job.WithBudget(t.Context(), job.InUse()+50<<20)
	if err := job.Reserve(ctx, 1<<20, 8); err != nil {
		t.Errorf("8 MB of 50: %v", err)
	}
	for _, count := range []int{100 << 20, math.MaxInt} { // the second overflows
		if err := job.Reserve(ctx, count, 8); !job.OverBudget(err) {
			t.Errorf("%d words: %v", count, err)
		}
	}
}

func TestGrowKeepsItems(t *testing.T) {
	ctx := job.WithBudget(t.Context(), job.InUse()+50<<20)
	s, err := job.Grow(ctx, []int{1, 2}, 1000)
	if err != nil || cap(s) < 1002 || !slices.Equal(s, []int{1, 2}) {
		t.Errorf("got %v with room for %d, %v", s, cap(s), err)
	}
	if s, err = job.Grow(ctx, s, 1<<30); !job.OverBudget(err) || !slices.Equal(s, []int{1, 2}) {
		t.Errorf("got %v, %v", s, err)
	}
}

func TestLargeGrowthKeepsItemsAndStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s, err := job.Grow(ctx, []byte("ab"), 1<<24)
	if err != nil || cap(s) < 1<<24 || string(s) != "ab" {
		t.Errorf("got %q with room for %d, %v", s, cap(s), err)
	}
	cancel()
	if s, err = job.Grow(ctx, s, 1<<26); !errors.Is(err, context.Canceled) || string(s) != "ab" {
		t.Errorf("got %q, %v", s, err)
	}
}

func TestMeterSaysHowFarOnce(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	inner, outer := job.Start(ctx, "solving", "moves"), job.Start(ctx, "playing", "moves")
	if err := inner.Add(5000); err != nil {
		t.Fatal(err)
	}
	cancel()
	err := outer.Explain(inner.Step(1))
	if !errors.Is(err, context.Canceled) || !strings.HasPrefix(err.Error(), "stopped solving after 5,001 moves") {
		t.Errorf("got %v", err)
	}
	if other := errors.New("other"); outer.Explain(other).Error() != "other" {
		t.Error("an unrelated error was changed")
	}
}
