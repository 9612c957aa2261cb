package conway

import (
	"context"
	"math/big"
	"slices"

	"hypergame/games/conway/internal/dyadic"
)

// Birthday returns the length of the longest play of the canonical form.
func (c *Calculator) Birthday(ctx context.Context, v *Value) (day *big.Int, err error) {
	defer c.end(c.begin(ctx), &err)
	mustEnd("the birthday", v)
	return c.birthday(v).Scaled(0), nil
}

func (c *Calculator) birthday(v *Value) dyadic.Number {
	return recursive(c, func(birthday func(*Value) dyadic.Number, v *Value) dyadic.Number {
		if v.atom != nil {
			return v.atom.birthday()
		}
		days := mapped(v.options, birthday)
		return slices.MaxFunc(slices.Concat(days[:]...), dyadic.Number.Cmp).Add(dyadic.One)
	})(v)
}

func (a *closedForm) birthday() dyadic.Number {
	day := a.x.Abs().RoundDown(0)
	ups := a.ups.Abs()
	star := a.star
	if exp := a.x.Exp(); exp > 0 {
		day = day.Add(dyadic.Int(int64(exp) + 1))
	}
	// Each up takes a move and adds *. The last of them is ^* if no star is left.
	if ups.Half().Exp() > 0 {
		star = star.Xor(dyadic.One)
	}
	if star.IsZero() && !ups.IsZero() {
		star = dyadic.One
	}
	return day.Add(ups).Add(star)
}
