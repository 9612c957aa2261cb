package conway

import "strings"

// String returns the notation of v.
func (v *Value) String() string {
	if a := v.atom; a != nil {
		s := a.x.rat().RatString()
		if !a.ups.isZero() {
			s += map[bool]string{true: "^", false: "v"}[a.ups.sign() > 0] + a.ups.abs().rat().RatString()
		}
		if !a.star.isZero() {
			s += "*" + a.star.rat().RatString()
		}
		return s
	}
	var sides [2][]string
	for player, list := range v.options {
		for _, w := range list {
			sides[player] = append(sides[player], w.String())
		}
	}
	return "{" + strings.Join(sides[left], ",") + "|" + strings.Join(sides[right], ",") + "}"
}
