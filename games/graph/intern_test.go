package graph

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// randomOption returns one of some thousands of positions, of many lengths. From some batch on they have several spellings.
func randomOption(random *rand.Rand, spelt bool) Position {
	n := random.Int64N(20_000)
	last := Int(n % 2)
	if spelt && random.IntN(2) == 0 {
		last = Bool(n%2 == 1)
	}
	p := Tuple(String(strings.Repeat("x", int(n%23))), Int(n), last)
	switch {
	case n%7 == 0:
		return Int(n / 7)
	case spelt && random.IntN(3) == 0:
		return Alias("Triple", p)
	}
	return p
}

func TestInternerNumbersInOrderOfFirstMention(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 2, 8} {
		runtime.GOMAXPROCS(cores)
		for _, exact := range []bool{false, true} {
			checkInterner(t, exact)
		}
	}
}

// checkInterner holds an interner against a map.
func checkInterner(t *testing.T, exact bool) {
	random := rand.New(rand.NewPCG(1, 2))
	positions := table{spelling: spelling{exact: exact}}
	if _, err := positions.add(t.Context(), Position{}); err != nil {
		t.Fatal(err)
	}
	numbers := map[Position]Node{{}: 0}
	spellings := []Position{{}}
	var in interner
	for batch, size := range []int{0, 1, 5, 200, 9000, 1, 9000, 30_000, 129} {
		var options Options
		var want []Node
		for range size {
			p := randomOption(random, batch > 5)
			options.Add(p)
			key := p
			if !exact {
				key = p.Plain()
			}
			if _, known := numbers[key]; !known {
				numbers[key] = Node(len(spellings))
				spellings = append(spellings, p)
			}
			want = append(want, numbers[key])
		}
		if err := positions.reserve(t.Context(), size, options.Size()+padding); err != nil {
			t.Fatal(err)
		}
		in.lookUp(&positions, &options)
		got := in.number(in.number(nil, 0, size/2), size/2, size)
		in.commit()
		if !slices.Equal(got, want) {
			t.Fatalf("exact %v, batch %d: the numbers differ", exact, batch)
		}
	}
	if positions.len() != len(spellings) {
		t.Fatalf("exact %v: got %d positions, want %d", exact, positions.len(), len(spellings))
	}
	for v, p := range spellings {
		if positions.at(Node(v)) != p || positions.find(p.bytes()) != Node(v) {
			t.Fatalf("exact %v: node %d is %v, want %v", exact, v, positions.at(Node(v)), p)
		}
	}
}

func TestDifferenceSeesEachByteAndNoOther(t *testing.T) {
	for size := 1; size < 26; size++ {
		for changed := range size + padding {
			codes, others := make([]byte, 3+size+padding), make([]byte, 5+size+padding)
			others[5+changed] = 1
			if differs := difference(codes, 3, 3+size, others, 5) != 0; differs != (changed < size) {
				t.Errorf("byte %d of %d: got %v", changed, size, differs)
			}
		}
	}
}
