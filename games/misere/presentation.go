package misere

import (
	"slices"
	"strconv"
	"strings"
)

// A word is a product of generators, in increasing order.
type word []int

// String names the generators a to z, and then a' to z', and so on.
func (w word) String() string {
	if len(w) == 0 {
		return "1"
	}
	var text strings.Builder
	for len(w) > 0 {
		power, _ := slices.BinarySearch(w, w[0]+1)
		text.WriteString(string(rune('a'+w[0]%26)) + strings.Repeat("'", w[0]/26))
		w = w[power:]
		if power > 1 {
			text.WriteString("^" + strconv.Itoa(power))
		}
	}
	return text.String()
}

// Name returns the first of the shortest words for an element, such as "ab^2".
func (q *Quotient) Name(x int) string { return q.words[x].String() }

// Generators returns the elements a, b, c, ….
func (q *Quotient) Generators() []int { return slices.Clone(q.times[0]) }

// Relations returns pairs of equal words that present q as a commutative monoid.
// Replacing the first of a pair by the second, while one can, turns any word into the
// name of its element.
func (q *Quotient) Relations() (relations [][2]string) {
	for x, name := range q.words {
		for g, product := range q.times[x] {
			if len(name) > 0 && g < name[len(name)-1] {
				continue
			}
			// A relation is needed for each word that is no name, though all its divisors are.
			w := append(slices.Clone(name), g)
			needed := !q.isName(w)
			for i := 0; needed && i < len(name); i++ {
				needed = q.isName(slices.Concat(w[:i], w[i+1:]))
			}
			if needed {
				relations = append(relations, [2]string{w.String(), q.Name(product)})
			}
		}
	}
	return relations
}

// isName reports whether w is the name of its element.
func (q *Quotient) isName(w word) bool {
	x := 0
	for _, generator := range w {
		x = q.times[x][generator]
	}
	return slices.Equal(w, q.words[x])
}
