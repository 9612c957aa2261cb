package job_test

import (
	"context"
	"errors"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"hypergame/games/job"
	"hypergame/internal/resume"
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
	outer.Resume(6000)
	if err = outer.Explain(err); err.Error() != "stopped playing after 6,000 moves: context canceled" {
		t.Errorf("from the larger job: got %v", err)
	}
	if other := errors.New("other"); outer.Explain(other).Error() != "other" {
		t.Error("an unrelated error was changed")
	}
}

// lines returns the progress that is reported while work runs on a fake clock.
func lines(t *testing.T, work func(context.Context)) (all []string) {
	synctest.Test(t, func(t *testing.T) {
		work(job.WithProgress(t.Context(), func(p job.Progress) { all = append(all, p.String()) }))
	})
	return all
}

func TestProgressOfResumedWork(t *testing.T) {
	got := lines(t, func(ctx context.Context) {
		meter := job.Start(ctx, "exploring", "positions")
		meter.Resume(1_000_000)
		for range 2 {
			_ = meter.Add(5000)
			time.Sleep(time.Second)
		}
	})
	if want := []string{"exploring: 1,010,000 positions, 10,000 a second, resumed at 1,000,000"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestProgressOfShortCalls(t *testing.T) {
	short := func(ctx context.Context) {
		time.Sleep(time.Millisecond)
		_ = job.Start(ctx, "solving", "moves").Add(1)
	}
	got := lines(t, func(ctx context.Context) {
		for range 1150 {
			short(ctx)
		}
	})
	want := []string{"working: 1,000 short computations, 1,000 a second", "working: 1,100 short computations, 1,000 a second"}
	if !slices.Equal(got, want) {
		t.Errorf("alone: got %q", got)
	}
	got = lines(t, func(ctx context.Context) {
		long := job.Start(ctx, "exploring", "positions")
		for range 3000 {
			short(ctx)
			_ = long.Step(1)
		}
	})
	if all := strings.Join(got, "\n"); len(got) < 20 || strings.Contains(all, "short") {
		t.Errorf("within a long call: got\n%s", all)
	}
}

func TestInterruptedWorkGivesWay(t *testing.T) {
	runtime.GC()
	ctx := job.WithBudget(t.Context(), job.InUse()+60<<20)
	stopped, cancel := context.WithCancel(ctx)
	cancel()
	held := func() int {
		n, _ := resume.Do(stopped, t, func(block *[]byte) (int, error) {
			n := len(*block)
			*block = make([]byte, 40<<20)
			return n, stopped.Err()
		})
		return n
	}
	held()
	if err := job.Reserve(ctx, 1<<40, 1); err == nil || held() == 0 {
		t.Errorf("a hopeless request cost the work: %v", err)
	}
	if err := job.Reserve(ctx, 40<<20, 1); err != nil || resume.Forget() {
		t.Errorf("the work did not give way: %v", err)
	}
}

func TestTinyJobsLeaveTheExplaining(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	meter := job.Start(ctx, "listing", "moves")
	few, many := meter.Add(3), meter.Add(5000)
	if few != nil || many == nil {
		t.Errorf("after 3 moves: %v; after 5,003: %v", few, many)
	}
}
