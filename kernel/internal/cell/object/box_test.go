package object

import (
	"math"
	"math/big"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// Nothing in a block may point to the heap, since the collector would free it.
func TestBoxesOutliveCollections(t *testing.T) {
	thread := newThread(t)
	power := func(i int) *big.Int { return new(big.Int).Lsh(big.NewInt(int64(-i-1)), uint(64+i)) }
	itemsFor := func(i int) Tuple {
		items := Tuple{Int(i * i), Float(i) / 8, Int(i), String("x"), String(strconv.Itoa(i) + "!"), MakeBigInt(power(i)), None}
		return slices.Repeat(items[:1+i%7], 1+i%5*i%3*9)
	}
	var tuples, texts, ints []Value
	for i := range 3000 {
		thread.SaveMemory(i%500 > 400)
		items := itemsFor(i)
		tuples = append(tuples, thread.JoinTuples(items[:i%2], items[i%2:]))
		texts = append(texts, thread.joinStrings(String(strconv.Itoa(i)), String(strings.Repeat("!", i%300))))
		ints = append(ints, thread.copyBig(power(i).Bits(), true))
		if i%500 == 499 {
			runtime.GC()
		}
	}
	for i, tuple := range tuples {
		items := tuple.(Tuple)
		if !slices.EqualFunc(items, itemsFor(i), Identical) {
			t.Fatalf("tuple %d is %s", i, Brief(tuple))
		}
		if cap(items) != len(items) {
			t.Fatalf("an append would change the room of a tuple of %d", len(items))
		}
		if texts[i] != String(strconv.Itoa(i)+strings.Repeat("!", i%300)) || ToBig(ints[i]).Cmp(power(i)) != 0 {
			t.Fatalf("values %d are %s and %s", i, Brief(texts[i]), Brief(ints[i]))
		}
	}
}

func TestBoxedIntsAreOrdinaryValues(t *testing.T) {
	thread := newThread(t)
	for _, n := range []Int{math.MinInt64, -belowZero - 1, -belowZero, 0, commonInts - belowZero - 1, commonInts - belowZero, math.MaxInt64} {
		if known := map[Value]bool{n: true}; !known[thread.Int(n)] || !known[MakeInt(n)] {
			t.Errorf("%d has become %v and %v", n, thread.Int(n), MakeInt(n))
		}
	}
}

func TestSmallTuplesShareAnAllocationUnlessMemoryIsSaved(t *testing.T) {
	thread := newThread(t)
	var kept Value
	eightPairs := func() {
		for i := range 8 {
			kept = thread.CopyTuple(MakeInt(i), MakeInt(-i))
		}
	}
	if n := testing.AllocsPerRun(100, eightPairs); n > 1 {
		t.Errorf("eight such as %s took %v", Brief(kept), n)
	}
	thread = newThread(t)
	thread.SaveMemory(true)
	if n := testing.AllocsPerRun(100, eightPairs); n != 8 {
		t.Errorf("to save memory, eight such as %s took %v", Brief(kept), n)
	}
}
