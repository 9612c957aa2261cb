package object

import "fmt"

// A Range is the ints from Start up to but without Stop. All three fields lie
// within ±2⁶², so that no sum of two overflows.
type Range struct{ Start, Stop, Step int }

// RangeType is the type of a range.
var RangeType = NewType("range")

const maxBound = 1 << 62

// NewRange returns range(start, stop, step).
func (t *Thread) NewRange(start, stop, step Value) (*Range, error) {
	a, startIsInt := start.(Int)
	b, stopIsInt := stop.(Int)
	c, stepIsInt := step.(Int)
	if startIsInt && stopIsInt && stepIsInt && c != 0 && min(a, b, c) > -maxBound && max(a, b, c) < maxBound {
		return t.Range(Range{int(a), int(b), int(c)}), nil
	}
	var fields [3]int
	for i, v := range [3]Value{start, stop, step} {
		n, err := t.integer(v)
		if err != nil {
			return nil, err
		}
		if n == maxBound || n == -maxBound {
			return nil, Errorf("OverflowError", "%s is too large for a range: use a while loop", Brief(v))
		}
		fields[i] = n
	}
	if fields[2] == 0 {
		return nil, Errorf("ValueError", "the step must not be zero")
	}
	return &Range{fields[0], fields[1], fields[2]}, nil
}

func (r *Range) String() string {
	if r.Step != 1 {
		return fmt.Sprintf("range(%d, %d, %d)", r.Start, r.Stop, r.Step)
	}
	return fmt.Sprintf("range(%d, %d)", r.Start, r.Stop)
}

// Type implements [Value].
func (*Range) Type() *Type { return RangeType }

// Len implements [Sequence].
func (r *Range) Len() int {
	switch {
	case r.Step == 1:
		return max(r.Stop-r.Start, 0)
	case r.Step == -1:
		return max(r.Start-r.Stop, 0)
	case r.Step > 0 && r.Stop > r.Start:
		return (r.Stop-r.Start-1)/r.Step + 1
	case r.Step < 0 && r.Stop < r.Start:
		return (r.Start-r.Stop-1)/-r.Step + 1
	}
	return 0
}

// At returns the i-th int.
func (r *Range) At(i int) int { return r.Start + i*r.Step }

// Index implements [Sequence].
func (r *Range) Index(i int) Value { return MakeInt(r.At(i)) }

// Slice implements [Slicer].
func (r *Range) Slice(indices Range) Value {
	return &Range{r.At(indices.Start), r.At(indices.Stop), indices.Step * r.Step}
}

// Holds reports whether n is in the range.
func (r *Range) Holds(n int) bool {
	between := r.Step > 0 && r.Start <= n && n < r.Stop || r.Step < 0 && r.Stop < n && n <= r.Start
	return between && (n-r.Start)%r.Step == 0
}

// Within returns the indices that r selects as a slice of a sequence of length n.
func (r Range) Within(n int) Range {
	least := 0
	if r.Step < 0 {
		least = -1 // which stands before the first item
	}
	within := func(end int) int { return min(max(end+n*count(end < 0), least), n+least) }
	r.Start = within(r.Start)
	r.Stop = within(r.Stop)
	r.Step = min(max(r.Step, -n-1<<20), n+1<<20) // no larger step selects anything else
	return r
}

func (r *Range) equals(s *Range) bool {
	n := r.Len()
	return n == s.Len() && (n < 1 || r.Start == s.Start) && (n < 2 || r.Step == s.Step)
}

func init() {
	RangeType.define(members{
		"start": getter(func(r *Range) Value { return MakeInt(r.Start) }),
		"stop":  getter(func(r *Range) Value { return MakeInt(r.Stop) }),
		"step":  getter(func(r *Range) Value { return MakeInt(r.Step) }),
	})
}
