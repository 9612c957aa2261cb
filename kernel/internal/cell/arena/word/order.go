package word

import "slices"

// Alike reports whether two values are of one kind, in which words compare as the values do.
func Alike(x, y Word) bool {
	return (x|y)&1 == 0 || Kind(x) == Kind(y) && Kind(x)-BoolKind <= CharKind-BoolKind
}

// AllAlike reports whether all pairs of the items are [Alike].
func AllAlike(items []Word) bool {
	var differences Word
	for _, item := range items {
		differences |= item ^ items[0]
	}
	return len(items) == 0 || Alike(items[0], items[0]^differences)
}

// Ascending reports whether each item is [Alike] the one before, and greater.
func Ascending(items []Word) bool {
	for i := 1; i < len(items); i++ {
		if !Alike(items[i-1], items[i]) || items[i-1] >= items[i] {
			return false
		}
	}
	return true
}

// SortNetworkSize is how many items are sorted without branches, which on so few would mostly be mispredicted.
const SortNetworkSize = 6

// Sort sorts words as numbers. Short slices, which are most, are sorted by insertion.
func Sort(items []Word) {
	switch {
	case len(items) <= SortNetworkSize:
		for i := 1; i < len(items); i++ {
			item := items[i]
			for j := i; j > 0; j-- {
				items[j], item = max(items[j-1], item), min(items[j-1], item)
			}
			items[0] = item
		}
	case len(items) <= 32:
		for i, item := range items {
			for ; i > 0 && items[i-1] > item; i-- {
				items[i] = items[i-1]
			}
			items[i] = item
		}
	default:
		slices.Sort(items)
	}
}
