package conway

import (
	"iter"
	"slices"
)

// mapped returns Left's and Right's options with f applied to each.
func mapped[S, T any](o [2][]S, f func(S) T) (images [2][]T) {
	for player, list := range o {
		images[player] = make([]T, len(list))
		for i, option := range list {
			images[player][i] = f(option)
		}
	}
	return images
}

// all yields Left's options and then Right's.
func all[T any](o [2][]T) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, list := range o {
			for _, option := range list {
				if !yield(option) {
					return
				}
			}
		}
	}
}

// distinct keeps the first of each item, in place.
func distinct[T comparable](items []T) []T {
	met := map[T]bool{}
	return slices.DeleteFunc(items, func(item T) bool {
		repeat := met[item]
		met[item] = true
		return repeat
	})
}

// reachable returns the items of a list and all that they lead to, each once, breadth first.
// It calls visit on each, which calls add with the items that it leads to.
func reachable[T comparable](c *Calculator, list []T, visit func(item T, add func(...T))) (found []T) {
	met := map[T]bool{}
	add := func(more ...T) {
		c.tick(len(more) + 1)
		for _, item := range more {
			if !met[item] {
				found = append(found, item)
				met[item] = true
			}
		}
	}
	add(list...)
	for i := 0; i < len(found); i++ {
		visit(found[i], add)
	}
	return found
}
