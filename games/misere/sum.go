package misere

import (
	"context"
	"iter"
	"math/big"
	"slices"
)

// A part is a form that is no sum, and how often it occurs in one.
type part struct {
	form   *Form
	copies int
}

// Heap returns the nim heap *n.
func (c *Calculator) Heap(n *big.Int) (*Form, error) {
	if n.Cmp(big.NewInt(maxBirthday)) > 0 {
		return nil, ErrDeep
	}
	return c.heap(int(n.Int64())), nil
}

// Add returns the sum of some forms.
func (c *Calculator) Add(ctx context.Context, forms ...*Form) (*Form, error) {
	var parts []part
	for _, f := range forms {
		parts = c.appendParts(parts, f)
	}
	total := c.sum(parts)
	if total.birthday > maxBirthday {
		return nil, ErrDeep
	}
	return total, c.spend(ctx, 1)
}

// Times returns the sum of n copies of f, for n ≥ 0.
func (c *Calculator) Times(n *big.Int, f *Form) (*Form, error) {
	if f.birthday <= 1 { // 0 or *
		return c.heap(f.birthday & int(n.Bit(0))), nil
	}
	if n.Cmp(big.NewInt(int64(maxBirthday/f.birthday))) > 0 {
		return nil, ErrDeep
	}
	parts := c.appendParts(nil, f)
	for i := range parts {
		parts[i].copies *= int(n.Int64())
	}
	return c.sum(parts), nil
}

// appendParts appends the parts of f. An odd heap *(2k+1) is * + *2k, as in normal play.
func (c *Calculator) appendParts(parts []part, f *Form) []part {
	switch {
	case f.parts != nil:
		return append(parts, f.parts...)
	case f.birthday == 0:
		return parts
	case f.isHeap && f.birthday > 1 && f.birthday%2 == 1:
		return append(parts, part{c.heaps[1], 1}, part{c.heaps[f.birthday-1], 1})
	}
	return append(parts, part{f, 1})
}

// sum returns the form with these parts, which it overwrites. It merges equal parts. Only * + *
// cancels in misère play.
func (c *Calculator) sum(parts []part) *Form {
	slices.SortFunc(parts, func(p, q part) int { return compareForms(p.form, q.form) })
	merged := parts[:0]
	birthday := 0
	for i := 0; i < len(parts); {
		p := part{form: parts[i].form}
		for ; i < len(parts) && parts[i].form == p.form; i++ {
			p.copies += parts[i].copies
		}
		if p.form.birthday == 1 {
			p.copies %= 2
		}
		if p.copies > 0 {
			merged = append(merged, p)
			birthday += p.copies * p.form.birthday
		}
	}
	if len(merged) == 0 {
		return c.heap(0)
	}
	last := merged[len(merged)-1].form
	switch {
	case last.birthday == birthday: // the only part
		return last
	case last.birthday == birthday-1 && last.isHeap: // * + *2k
		return c.heap(birthday)
	}
	return c.intern(birthday, nil, merged)
}

// options yields the options of f. A sum's are made as they are needed, and may repeat.
func (c *Calculator) options(f *Form) iter.Seq[*Form] {
	if f.parts == nil {
		return slices.Values(f.options)
	}
	return func(yield func(*Form) bool) {
		var rest []part
		for i, p := range slices.Backward(f.parts) {
			for _, option := range p.form.options {
				rest = append(rest[:0], f.parts...)
				rest[i].copies--
				rest = c.appendParts(rest, option)
				if !yield(c.sum(rest)) {
					return
				}
			}
		}
	}
}

// nim returns the nim sum of f's heaps and whether one is above 1, if f is a
// position of Nim.
func (f *Form) nim() (sum int, large, ok bool) {
	if f.parts == nil {
		return f.birthday, f.birthday > 1, f.isHeap
	}
	for _, p := range f.parts {
		if !p.form.isHeap {
			return 0, false, false
		}
		sum ^= p.copies % 2 * p.form.birthday
	}
	return sum, true, true
}

// Lost reports whether the player to move in f loses. It searches the sums of
// simplified parts, as far as positions of Nim.
func (c *Calculator) Lost(ctx context.Context, f *Form) (bool, error) {
	if sum, large, ok := f.nim(); ok {
		return large && sum == 0 || !large && sum == 1, nil
	}
	if !f.decided {
		won, err := c.anyLost(ctx, c.options(f))
		if err != nil {
			return false, err
		}
		f.decided = true
		f.lost = !won
	}
	return f.lost, nil
}

func (c *Calculator) anyLost(ctx context.Context, forms iter.Seq[*Form]) (bool, error) {
	for f := range forms {
		if err := c.spend(ctx, 1); err != nil {
			return false, err
		}
		if lost, err := c.Lost(ctx, f); lost || err != nil {
			return lost, err
		}
	}
	return false, nil
}
