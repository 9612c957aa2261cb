package conway

import (
	"cmp"
	"context"
	"fmt"

	"hypergame/games/conway/internal/dyadic"
	"hypergame/games/job"
)

// UpSum returns ^[n], the sum of the first n powers of up.
func (c *Calculator) UpSum(ctx context.Context, n int) (sum *Value, err error) {
	defer c.end(c.begin(ctx), &err)
	checkExponent(n, 0)
	sum = zero
	for range n {
		c.tick(1)
		sum = c.intern(options{{sum}, {star}})
	}
	return sum, nil
}

// UpPower returns ^<n>, the n-th power of up.
func (c *Calculator) UpPower(ctx context.Context, n int) (power *Value, err error) {
	defer c.end(c.begin(ctx), &err)
	return c.upPower(n), nil
}

func (c *Calculator) upPower(n int) *Value {
	checkExponent(n, 1)
	starred := star // ^[k]*
	for range n - 1 {
		c.tick(1)
		starred = c.intern(options{{zero, starred}, {zero}})
	}
	return c.intern(options{{zero}, {starred.neg}})
}

func checkExponent(n, least int) {
	if n < least || n > MaxDepth {
		fail(fmt.Errorf("the exponent of ^ must be from %d to %s, not %d", least, job.Count(MaxDepth), n))
	}
}

// An uptimal is a value that prints with a power of up: x ± ^[n] + *k or x ± ^<n> + *k.
type uptimal struct {
	closedForm      // x and k
	sign       int  // 1 or -1
	n          int  // may be endless
	power      bool // whether it is ^<n>, and not the sum ^[n]
}

const endless = -1 // the exponent on

// nameUptimal notes in a new value and its negative whether they are uptimals.
func nameUptimal(v *Value) {
	for _, v := range [...]*Value{v, v.neg} {
		u, ok := asUpSum(v)
		if !ok {
			u, ok = asUpPower(v)
		}
		if ok {
			v.uptimal = new(u)
			v.neg.uptimal = &uptimal{u.neg(), -1, u.n, u.power}
			return
		}
	}
}

// namedUpSum returns the name of a finished value if it is x + ^[n] + *k.
func namedUpSum(v *Value) (uptimal, bool) {
	if a := v.atom; a != nil {
		return uptimal{closedForm{x: a.x, star: a.star}, 1, 1, false}, a.ups == dyadic.One
	}
	if u := v.uptimal; u != nil {
		return *u, u.sign > 0 && !u.power
	}
	return uptimal{}, false
}

// asUpSum recognizes x + ^[n] + *k, which is {p | x*(k^1)} or, if k is 1,
// {x, p | x}, where p is x + ^[n-1] + *k.
func asUpSum(v *Value) (u uptimal, ok bool) {
	lefts := v.options[left]
	rights := v.options[right]
	if len(rights) != 1 || !rights[0].isHeap() || len(lefts) == 0 {
		return u, false
	}
	if rights[0].isNumber() {
		if lefts[0] != rights[0] {
			return u, false
		}
		lefts = lefts[1:]
	}
	if len(lefts) != 1 {
		return u, false
	}
	base := rights[0].atom.add(closedForm{star: dyadic.One})
	if lefts[0] == v {
		return uptimal{base, 1, endless, false}, true
	}
	u, ok = namedUpSum(lefts[0])
	return uptimal{base, 1, u.n + 1, false}, ok && u.n != endless && u.cmp(&base) == 0
}

// asUpPower recognizes x + ^<n> + *k, which is {x, ..., x*k | x - ^[n-1] + *(k^1)}.
func asUpPower(v *Value) (u uptimal, ok bool) {
	lefts := v.options[left]
	rights := v.options[right]
	if len(rights) != 1 {
		return u, false
	}
	if u, ok = namedUpSum(rights[0].neg); !ok {
		return u, false
	}
	u.closedForm = u.neg().add(closedForm{star: dyadic.One})
	u.power = true
	if u.n != endless {
		u.n++
	}
	return u, u.star == dyadic.Int(int64(len(lefts)-1)) && isHeapRun(lefts) && lefts[0].atom.x.Cmp(u.x) == 0
}

// compareUptimals orders atoms and uptimals that end by their numbers, then by
// their multiples of ^, ^<2>, ^<3>, ..., and then by their nimbers.
func compareUptimals(a, b *Value) int {
	p, pRest := expansion(a)
	q, qRest := expansion(b)
	return cmp.Or(p.x.Cmp(q.x), p.ups.Cmp(q.ups), pRest-qRest, p.star.Cmp(q.star))
}

// expansion returns the atom in v, and a number that orders the rest: its higher powers of up.
func expansion(v *Value) (a closedForm, rest int) {
	switch u := v.uptimal; {
	case u == nil:
		return v.atom.closedForm, 0
	case u.power:
		return u.closedForm, u.sign * (2*MaxDepth - u.n)
	default:
		return closedForm{u.x, dyadic.Int(int64(u.sign)), u.star}, u.sign * u.n
	}
}
