package object

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func newThread(t *testing.T) *Thread {
	thread := new(Thread)
	t.Cleanup(thread.Enter(t.Context()))
	return thread
}

// must returns a result that cannot have failed.
func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

func powerOfTwo(n uint) Value { return MakeBigInt(new(big.Int).Lsh(big.NewInt(1), n)) }

func TestHashesAreCPythons(t *testing.T) {
	thread := newThread(t)
	for _, c := range []struct {
		x    Value
		want int64
	}{
		{Int(-1), -2},
		{True, 1},
		{Int(math.MaxInt64), 3},
		{Int(math.MinInt64), -4},
		{powerOfTwo(61), 1},
		{powerOfTwo(100), 549755813888},
		{Float(0.1), 230584300921369408},
		{Float(-1), -2},
		{Float(5e-324), 16777216},
		{Float(math.Inf(-1)), -314159},
		{Fraction{big.NewRat(-2, 3)}, -768614336404564651},
		{Fraction{big.NewRat(1, hashModulus)}, 314159},
		{Tuple{}, 5740354900026072187},
		{Tuple{Int(1), Tuple{Float(2.5), False}}, 3876351765224071424},
	} {
		if got := must(thread.Hash(c.x)); got != c.want {
			t.Errorf("hash(%s) is %d, want %d", Brief(c.x), got, c.want)
		}
	}
}

func TestEqualNumbersHashAlike(t *testing.T) {
	thread, random := newThread(t), rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		x := Float(math.Ldexp(float64(random.Int64N(1<<53)-1<<52), random.IntN(300)-150))
		q := ToRat(x)
		equals := []Value{Fraction{q}}
		if q.IsInt() {
			equals = append(equals, MakeBigInt(q.Num()))
		}
		for _, y := range equals {
			if must(thread.Hash(x)) != must(thread.Hash(y)) {
				t.Fatalf("%s and %s differ in their hashes", Brief(x), Brief(y))
			}
		}
	}
}

func TestSetOrderDoesNotDependOnInsertion(t *testing.T) {
	thread, random := newThread(t), rand.New(rand.NewPCG(1, 2))
	frozen := must(thread.NewSet(Tuple{Int(2), Int(1)}))
	frozen.Frozen = true
	want := Tuple{
		None, Int(-3), False, Fraction{big.NewRat(1, 3)}, Float(0.5), Int(1), powerOfTwo(70), String(""), String("a"), Bytes("a"),
		Tuple{}, Tuple{Int(1)}, Tuple{Int(1), String("a")}, Tuple{String("a")}, frozen,
	}
	for range 50 {
		members := slices.Clone(want)
		random.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
		if got := must(thread.NewSet(members)).Keys(); !slices.EqualFunc(got, want, Identical) {
			t.Fatalf("got %s", Excerpt(Tuple(got), 1000))
		}
	}
}

func TestSetPopsTheLeastAmidChanges(t *testing.T) {
	thread, random := newThread(t), rand.New(rand.NewPCG(1, 2))
	s, model := new(Set), []Value(nil)
	for step := range 20_000 {
		x := MakeInt(random.IntN(300))
		i, found := slices.BinarySearchFunc(model, x, CompareMembers)
		switch choice := random.IntN(100); {
		case choice < 55:
			must(thread.CallMethod(s, Select("add"), Tuple{x}, nil))
			if !found {
				model = slices.Insert(model, i, x)
			}
		case choice < 75:
			must(thread.CallMethod(s, Select("discard"), Tuple{x}, nil))
			if found {
				model = slices.Delete(model, i, i+1)
			}
		case choice < 99 && len(model) > 0:
			if got := must(thread.CallMethod(s, Select("pop"), nil, nil)); got != model[0] {
				t.Fatalf("step %d: popped %v, want %v", step, got, model[0])
			}
			model = model[1:]
		case !slices.Equal(s.Keys(), model):
			t.Fatalf("step %d: got %v, want %v", step, s.Keys(), model)
		}
	}
}

func TestDictKeepsOrderAmidChanges(t *testing.T) {
	thread, random := newThread(t), rand.New(rand.NewPCG(1, 2))
	for _, size := range []int{3, 9, 200} {
		d, order, values := new(Dict), []Value(nil), map[Value]Value{}
		for step := range 5000 {
			key := MakeInt(int64(random.IntN(size)) + int64(random.IntN(2))*hashModulus) // two keys to each hash
			switch choice := random.IntN(10); {
			case choice < 6:
				if values[key] == nil {
					order = append(order, key)
				}
				values[key] = MakeInt(step)
				must(key, thread.Put(d, key, values[key]))
			case choice < 9 || len(order) == 0:
				if got := must(thread.Pop(d, key)); got != values[key] {
					t.Fatalf("popped %v for %v, want %v", got, key, values[key])
				}
				order = slices.DeleteFunc(order, func(k Value) bool { return k == key })
				delete(values, key)
			default:
				must(popItem(d, true))
				delete(values, order[len(order)-1])
				order = order[:len(order)-1]
			}
			if !slices.Equal(d.Keys(), order) || d.Len() != len(order) || must(thread.Get(d, key)) != values[key] {
				t.Fatalf("size %d, step %d: got %s, want the keys %v", size, step, Brief(d), order)
			}
		}
	}
}

func TestAKeyThatComesAgainTakesItsOldSlot(t *testing.T) {
	thread, d := newThread(t), MakeDict(1000)
	for i := range 500 {
		must(d, thread.Put(d, MakeInt(i/400*i), None))
		must(thread.Pop(d, MakeInt(0)))
	}
	if d.Len() != 100 || d.filled != 101 {
		t.Errorf("%d keys have filled %d slots", d.Len(), d.filled)
	}
}

func TestTrueAndOneAreOneKey(t *testing.T) {
	thread, d := newThread(t), new(Dict)
	for i, key := range []Value{True, Int(1), Float(1), Fraction{big.NewRat(1, 1)}} {
		must(key, thread.Put(d, key, MakeInt(i)))
	}
	if got := Brief(d); got != "{True: 3}" {
		t.Errorf("got %s", got)
	}
}

// Each class is a letter, followed by those of its bases. The orders are CPython's.
func TestLinearization(t *testing.T) {
	for hierarchy, want := range map[string]string{
		"A BA CA DBC":                  "DBCA",
		"A B C D E KABC LDBE MDA ZKLM": "ZKLMDABCE",
		"F E D CDF BED ABC":            "ABECDF",
		"X Y AXY BYX ZAB":              "",
		"A BA CAB":                     "",
		"A BAA":                        "",
	} {
		classes, got := map[rune]*Type{}, ""
		for definition := range strings.FieldsSeq(hierarchy) {
			var bases []*Type
			for _, letter := range definition[1:] {
				bases = append(bases, classes[letter])
			}
			class, err := NewClass(TypeType, definition[:1], bases)
			classes[rune(definition[0])], got = class, ""
			if err != nil {
				break
			}
			for _, ancestor := range class.mro[:len(class.mro)-1] {
				got += ancestor.name
			}
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", hierarchy, got, want)
		}
	}
}
