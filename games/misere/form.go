// Package misere holds the theory of impartial games that end, when the player who
// cannot move wins: forms, the genus and quotients.
//
// Misère games hardly simplify, and the canonical form of a sum is far larger than
// its parts. So a [Form] is either a set of options, with the reversible ones
// removed, or a sum that is left as its parts. The outcome, the genus and the
// canonical form are each a memoised recursion over these, and a [Quotient] takes
// the forms that are no sums as its heaps.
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

	decided, lost bool
	canonical     *Form
	genus         *genus
}

func compareForms(f, g *Form) int {
	return cmp.Or(f.birthday-g.birthday, cmp.Compare(f.hash, g.hash), cmp.Compare(f.id, g.id))
}

// A Calculator makes forms and remembers what it has found of them, also after an
// error. The zero value is ready. It is not safe for concurrent use.
type Calculator struct {
	// Limit, unless it is 0, is the [Calculator.Work] beyond which all but quotients
	// fail with a [*graph.LimitError].
	Limit int

	forms    map[string]*Form // but for heaps
	heaps    []*Form
	work     int
	key      []byte
	quotient *solver // the latest
}

// Work returns the number of options that c has ever looked at. A question never
// takes a new calculator more than one that has answered it has done in all.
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
	return cmp.Or(context.Cause(ctx), job.Reserve(ctx, block, 256))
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

// intern returns the one form with these options, or these parts. It keeps neither.
func (c *Calculator) intern(birthday int, options []*Form, parts []part) *Form {
	encode := func(name func(*Form) uint64) []byte {
		c.key = binary.AppendUvarint(c.key[:0], uint64(len(options)))
		for _, option := range options {
			c.key = binary.AppendUvarint(c.key, name(option))
		}
		for _, p := range parts {
			c.key = binary.AppendUvarint(binary.AppendUvarint(c.key, name(p.form)), uint64(p.copies))
		}
		return c.key
	}
	if f := c.forms[string(encode(func(f *Form) uint64 { return uint64(f.id) }))]; f != nil {
		return f
	}
	if c.forms == nil {
		c.forms = map[string]*Form{}
	}
	f := &Form{id: c.nextID(), birthday: birthday, options: slices.Clone(options), parts: slices.Clone(parts)}
	c.forms[string(c.key)] = f
	h := fnv.New64a()
	h.Write(encode(func(f *Form) uint64 { return f.hash }))
	f.hash = h.Sum64()
	return f
}
