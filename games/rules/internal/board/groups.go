package board

import (
	"slices"
	"strings"
)

// Groups returns the connected groups of two or more squares with the given
// letters. Each is on the least board that holds it, with all else Blocked.
func (b Board) Groups(letters string) []Board { return b.GroupsBy(Steps[:], letters) }

// GroupsBy is Groups for squares that are joined by the given steps.
func (b Board) GroupsBy(steps []Step, letters string) []Board {
	var groups []Board
	pending := make([]bool, len(b.Squares))
	for i, letter := range b.Squares {
		pending[i] = strings.IndexByte(letters, letter) >= 0
	}
	members := make([]int, 0, len(b.Squares))
	for first := range b.Squares {
		if !pending[first] {
			continue
		}
		members = append(members[:0], first)
		pending[first] = false
		for k := 0; k < len(members); k++ {
			for _, step := range steps {
				if j, _ := b.Next(members[k], step); j >= 0 && pending[j] {
					members = append(members, j)
					pending[j] = false
				}
			}
		}
		if len(members) > 1 {
			groups = append(groups, b.crop(members))
		}
	}
	return groups
}

// Split returns the connected groups of squares that are not Blocked, each on a board of b's size
// with all else Blocked. links calls join with each neighbour of square i, and must be symmetric.
func (b Board) Split(links func(i int, join func(j int))) (groups []Board) {
	pending := slices.Clone(b.Squares)
	var group Board
	var members []int
	join := func(j int) {
		if pending[j] != Blocked {
			group.Squares[j] = pending[j]
			pending[j] = Blocked
			members = append(members, j)
		}
	}
	for first := range pending {
		if pending[first] == Blocked {
			continue
		}
		group = New(b.Rows, b.Cols, Blocked)
		members = members[:0]
		join(first)
		for k := 0; k < len(members); k++ {
			links(members[k], join)
		}
		groups = append(groups, group)
	}
	return groups
}

// Cropped returns the least board that holds the squares of b that are not Blocked. There must be one.
func (b Board) Cropped() Board {
	var members []int
	for i, letter := range b.Squares {
		if letter != Blocked {
			members = append(members, i)
		}
	}
	return b.crop(members)
}

// crop returns the least board that holds the given squares and no others.
func (b Board) crop(members []int) Board {
	top := slices.Min(members) / b.Cols
	bottom := slices.Max(members) / b.Cols
	left, right := b.Cols, 0
	for _, i := range members {
		left = min(left, i%b.Cols)
		right = max(right, i%b.Cols)
	}
	group := New(bottom-top+1, right-left+1, Blocked)
	for _, i := range members {
		group.Row(i/b.Cols - top)[i%b.Cols-left] = b.Squares[i]
	}
	return group
}
