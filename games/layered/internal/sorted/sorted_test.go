package sorted

import (
	"context"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/layered/internal/pagefile"
)

var ctx = context.Background()

// draw returns the code of a position. Its kinds give short keys, long common prefixes and long keys.
func draw(rng *rand.Rand, spread int) string {
	n := int64(rng.IntN(spread))
	switch rng.IntN(20) {
	case 0:
		return graph.Int(n).Code()
	case 1:
		return graph.Tuple(graph.String(strings.Repeat("x", 200)), graph.Int(n%300)).Code()
	case 2:
		return graph.String(strings.Repeat("\x00", int(n%150))).Code()
	}
	return graph.Ints(n%7, n/7%1000, n*7919).Code()
}

func drawRun(rng *rand.Rand, count, spread int) (*Run, map[string]bool) {
	var b Batch
	set := map[string]bool{}
	for range count {
		code := draw(rng, spread)
		set[code] = true
		b.AddCode([]byte(code))
	}
	b.Sort()
	return b.Distinct(), set
}

func expect(t *testing.T, r *Run, set map[string]bool) {
	t.Helper()
	var got []string
	c := r.Cursor()
	for c.Next() {
		got = append(got, string(c.AppendCode(nil)))
	}
	if want := slices.Sorted(maps.Keys(set)); !slices.Equal(got, want) || r.Len() != len(want) || c.Err() != nil {
		t.Fatalf("the run has %d positions, and the set %d; %v", len(got), len(want), c.Err())
	}
}

func TestSetOperationsAgreeWithMaps(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, count := range []int{0, 1, 40, 3000, 60_000} {
		var set Set
		union := map[string]bool{}
		for range 5 {
			r, members := drawRun(rng, count, 3*count+1)
			expect(t, r, members)
			fresh := maps.Clone(members)
			maps.DeleteFunc(fresh, func(code string, _ bool) bool { return union[code] })
			expect(t, gametest.Must(Difference(ctx, r, set.Runs()...)), fresh)

			maps.Copy(union, members)
			if err := set.Add(ctx, r, 3); err != nil {
				t.Fatal(err)
			}
		}
		expect(t, gametest.Must(set.Run(ctx)), union)
	}
}

func TestJoinFindsEachIndexInAFile(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	inMemory, members := drawRun(rng, 30_000, 50_000)
	path := filepath.Join(t.TempDir(), "run")
	gametest.Must(inMemory.Write(ctx, path, nil))
	r := FromFile(gametest.Must(pagefile.Open(path, new(any))), nil)
	expect(t, r, members)

	keys := slices.Sorted(maps.Keys(members))
	for _, count := range []int{1, 30, 100_000} {
		var b Batch
		want := make([]int, count)
		for i := range want {
			code := draw(rng, 50_000)
			b.AddCode([]byte(code))
			if index, ok := slices.BinarySearch(keys, code); ok {
				want[i] = index + 1
			}
		}
		b.Sort()
		got := make([]int, count)
		if err := b.Join(r, func(number, index int) { got[number] = index + 1 }); err != nil || !slices.Equal(got, want) {
			t.Errorf("a join of %d positions is wrong; %v", count, err)
		}
	}

	c := r.Cursor()
	for range 300 {
		if i := rng.IntN(len(keys)); !c.MoveTo(i) || string(c.Key) != keys[i] {
			t.Fatalf("position %d is %x", i, c.Key)
		}
	}
}

func TestSpellingsAreOnePosition(t *testing.T) {
	plain := graph.Ints(1, 0)
	named := graph.Alias("P", graph.Tuple(graph.Bool(true), graph.Int(0)))
	for _, spellings := range [][]graph.Position{{plain, named}, {named, plain}} {
		var b Batch
		for _, p := range spellings {
			b.AddCode([]byte(p.Code()))
		}
		b.Sort()
		r := b.Distinct()
		expect(t, r, map[string]bool{named.Code(): true})
		if !r.Cursor().Seek([]byte(plain.Code())) {
			t.Error("the plain spelling does not find the position")
		}
	}
}
