package conway

import (
	"context"
	"fmt"
	"strings"

	"hypergame/games/conway/internal/dyadic"
)

// Uptimal returns v in uptimal notation, or "" if it is no sum of a number, a nimber
// and multiples of ^, ^<2>, ^<3>, ... Those multiples are the digits after the point,
// in brackets unless they are from 0 to 9: "1/2 + 0.2(-1)*" is 1/2 + ^^ - ^<2> + *.
func (c *Calculator) Uptimal(ctx context.Context, v *Value) (text string, err error) {
	defer c.end(c.begin(ctx), &err)
	if v.loopy || !v.isNumberish() {
		return "", nil
	}
	x := number(v.floor.X)
	digits, nimber := c.uptimalDigits(c.add(v, x.neg))
	if digits == nil {
		return "", nil
	}
	var out strings.Builder
	if x != zero {
		fmt.Fprintf(&out, "%s + ", x.atom.x.Rat().RatString())
	}
	out.WriteString("0.")
	for _, digit := range digits {
		if d, ok := digit.Small(9); ok {
			fmt.Fprint(&out, d)
		} else {
			fmt.Fprintf(&out, "(%v)", digit.Scaled(0))
		}
	}
	if nimber != zero {
		out.WriteString(checked(nimber.Text(ctx)))
	}
	return out.String(), nil
}

// uptimalDigits returns the digits and the nimber of an infinitesimal, or nil if it is no uptimal.
//
// The first digit is the atomic weight. Each power of up exceeds all multiples of the next, so
// what is left is confused with every nimber but its own. The other digits come by rounding.
// Neither they nor their count can outgrow the birthday.
func (c *Calculator) uptimalDigits(v *Value) (digits []dyadic.Number, nimber *Value) {
	if !c.isAllSmall(v) {
		return nil, nil
	}
	weight := c.atomicWeight(v)
	if !weight.isInteger() {
		return nil, nil
	}
	digits = append(digits, weight.atom.x)
	rest := c.add(v, closedForm{ups: weight.atom.x}.value().neg)
	nimber = c.comparableNimber(rest)
	if nimber == nil {
		return nil, nil
	}
	limit := c.birthday(rest).Add(dyadic.One)
	rest = c.add(rest, nimber)
	for rest != zero {
		if dyadic.Int(int64(len(digits))).Cmp(limit) > 0 {
			return nil, nil
		}
		power := c.upPower(len(digits) + 1)
		step := dyadic.One
		digit := dyadic.Number{}
		player := left
		if c.atLeast(zero, rest) {
			power = power.neg
			step = step.Neg()
			player = right
		}
		for c.prefers(player, rest, zero) {
			less := c.add(rest, power.neg)
			if c.prefers(player, less.neg, rest) { // rest is nearer to 0
				break
			}
			rest = less
			digit = digit.Add(step)
			if digit.Abs().Cmp(limit) > 0 {
				return nil, nil
			}
		}
		digits = append(digits, digit)
		if !c.atLeast(rest, zero) && !c.atLeast(zero, rest) {
			return nil, nil
		}
	}
	return digits, nimber
}

// comparableNimber returns the least nimber near v that is not confused with it, or nil.
func (c *Calculator) comparableNimber(v *Value) *Value {
	for _, k := range c.followersOf(v).nimbers {
		nimber := closedForm{star: k}.value()
		if c.atLeast(v, nimber) || c.atLeast(nimber, v) {
			return nimber
		}
	}
	return nil
}
