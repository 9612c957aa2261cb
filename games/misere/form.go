// Package misere holds the theory of impartial games that end, when the player who
// cannot move wins: forms, the genus and quotients.
//
// # Forms
//
// Misère games hardly simplify, and the canonical form of a sum is far larger than
// its parts. So a [Form] is either a set of options, with the reversible ones
// removed, or a sum that is left as its parts (sum.go). A [Calculator] interns them. The
// outcome, the genus (genus.go) and the canonical form (canonical.go) are each a memoised
// recursion over forms.
//
// # Quotients
//
// A [Quotient] takes the forms that are no sums as its heaps, and numbers them as levels 1, 2, …,
// each after the parts of its options. A sum is then a vector of how many copies it has of each.
// The quotient is found in three steps:
//
//   - A set of sums is stored by its slices along the last heap, which are sets of the level below,
//     and must be periodic from some point on (periodic.go).
//   - The set of all lost sums is found by induction on the levels (solver.go).
//   - Two sums are the same element exactly if the lost set looks the same from both. So the
//     elements are the shifts of that set (quotient.go, presentation.go).
package misere

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/job"
)

// maxBirthday bounds the depth of every recursion here.
const maxBirthday = 100_000

// ErrDeep is the error for a game that lasts too long, even when it is simplified.
var ErrDeep = fmt.Errorf("a misère form can last at most %s moves", job.Count(maxBirthday))

// A Form is a game, up to replacing it by one that is equal in misère play. It
// belongs to the [Calculator] that made it.
type Form struct {
	id       uint32
	hash     uint64 // of the structure, so that no order depends on what was made before
	birthday int    // above that of each option
	options  []*Form
	parts    []part // nil unless it is a sum, which lists no options
	isHeap   bool   // whether it is *birthday

	// What has been worked out about it.
	decided, lost bool
	canonical     *Form
	genus         *genus
}

// compareForms is a total order in which older forms come first.
func compareForms(f, g *Form) int {
	return cmp.Or(f.birthday-g.birthday, cmp.Compare(f.hash, g.hash), cmp.Compare(f.id, g.id))
}

// A Calculator makes forms and remembers what it has found of them, also after an
// error. The zero value is ready. It is not safe for concurrent use.
type Calculator struct {
	// Limit, unless it is 0, is the [Calculator.Work] beyond which all but quotients
	// fail with a [*graph.LimitError].
	Limit int

	forms    map[string]*Form // all but the heaps, by the IDs of their options or parts
	heaps    []*Form          // by size
	work     int
	key      []byte  // scratch
	quotient *solver // the latest
}

// Work returns the number of options that c has ever looked at. If c has answered a question, a
// new calculator can answer it with no more work than that.
func (c *Calculator) Work() int { return c.work }

// Size returns roughly how many things c remembers.
func (c *Calculator) Size() int {
	if c.quotient == nil {
		return len(c.forms) + len(c.heaps)
	}
	return len(c.forms) + len(c.heaps) + c.quotient.size
}

// spend counts work, and now and then looks at the context and the memory.
func (c *Calculator) spend(ctx context.Context, work int) error {
	const block = 1 << 12
	before := c.work
	c.work += work
	switch {
	case c.Limit > 0 && c.work > c.Limit:
		return &graph.LimitError{Limit: c.Limit}
	case before/block == c.work/block:
		return nil
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return job.Reserve(ctx, block, 256)
}

// Algebra returns forms as the algebra of a [graph.Fold].
func (c *Calculator) Algebra() graph.Algebra[*Form] {
	return graph.Algebra[*Form]{
		Make: func(ctx context.Context, options, _ []*Form) (*Form, error) {
			return c.simplify(ctx, slices.Clone(options))
		},
		Add: func(ctx context.Context, f, g *Form) (*Form, error) { return c.Add(ctx, f, g) },
	}
}

// heap returns *n. All heaps share one list of options.
func (c *Calculator) heap(n int) *Form {
	for k := len(c.heaps); k <= n; k++ {
		f := &Form{id: c.nextID(), hash: uint64(k), birthday: k, options: c.heaps[:k:k], isHeap: true}
		f.canonical = f
		c.heaps = append(c.heaps, f)
	}
	return c.heaps[n]
}

func (c *Calculator) nextID() uint32 { return uint32(len(c.forms) + len(c.heaps)) }

// intern returns the one form with these options, or with these parts. It copies them.
func (c *Calculator) intern(birthday int, options []*Form, parts []part) *Form {
	// encode lists the options and parts in c.key, each by some number of it.
	encode := func(number func(*Form) uint64) {
		c.key = binary.AppendUvarint(c.key[:0], uint64(len(options)))
		for _, option := range options {
			c.key = binary.AppendUvarint(c.key, number(option))
		}
		for _, p := range parts {
			c.key = binary.AppendUvarint(c.key, number(p.form))
			c.key = binary.AppendUvarint(c.key, uint64(p.copies))
		}
	}
	encode(func(f *Form) uint64 { return uint64(f.id) })
	if f := c.forms[string(c.key)]; f != nil {
		return f
	}
	if c.forms == nil {
		c.forms = map[string]*Form{}
	}
	f := &Form{id: c.nextID(), birthday: birthday, options: slices.Clone(options), parts: slices.Clone(parts)}
	c.forms[string(c.key)] = f

	encode(func(f *Form) uint64 { return f.hash })
	h := fnv.New64a()
	h.Write(c.key)
	f.hash = h.Sum64()
	return f
}
