package object

import (
	"math"
	"runtime"
	"strconv"
	"testing"
)

// The collector must see every pointer in a box that Go did not make.
func TestBoxesOutliveCollections(t *testing.T) {
	thread := newThread(t)
	var kept []Value
	for i := range 3000 {
		tuple, items := MakeTuple(3 + i%30)
		items[0] = thread.Int(Int(i * i))
		items[1] = thread.Float(Float(i) / 8)
		for k := 2; k < len(items); k++ {
			items[k] = joinStrings(String(strconv.Itoa(i)), "!")
		}
		kept = append(kept, tuple)
		if i%1000 == 999 {
			runtime.GC()
		}
	}
	for i, tuple := range kept {
		items := tuple.(Tuple)
		if items[0] != Int(i*i) || items[1] != Float(i)/8 || items[len(items)-1] != String(strconv.Itoa(i)+"!") {
			t.Fatalf("tuple %d is %s", i, Brief(tuple))
		}
		if cap(items) != len(items) {
			t.Fatalf("an append would change the room of a tuple of %d", len(items))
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

func TestASmallTupleTakesOneAllocation(t *testing.T) {
	var kept Value
	if n := testing.AllocsPerRun(100, func() { kept = CopyTuple(True, None, False) }); n != 1 {
		t.Errorf("%s took %v", Brief(kept), n)
	}
}
