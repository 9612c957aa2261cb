package arena

import (
	"math"
	"slices"
	"sync"

	"hypergame/kernel/internal/cell/arena/ir"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/object"
)

// natives has the built-ins that need no boxing, by name. It is set by init, as
// they lead back to it.
var natives func() map[string]*native

func init() { natives = sync.OnceValue(allNatives) }

func allNatives() map[string]*native {
	empty := word.Word(word.TupleKind)
	// of makes a native that builds a container from an optional iterable.
	of := func(f func(m *Machine, iterable word.Word) word.Word) *native {
		return fixed(0, 1, func(m *Machine, args []word.Word) word.Word { return f(m, optional(args, 0, empty)) })
	}
	iterate := fixed(1, 1, func(m *Machine, args []word.Word) word.Word { return m.iterator(args[0]) })
	all := map[string]*native{
		"tuple":                   of(func(m *Machine, x word.Word) word.Word { return m.Normalize(m.snapshot(x)) }),
		"list":                    of(func(m *Machine, x word.Word) word.Word { return m.listOf(word.ListKind, m.copyItems(x)) }),
		"collections.deque":       of(func(m *Machine, x word.Word) word.Word { return m.listOf(word.DequeKind, m.copyItems(x)) }),
		"set":                     of(func(m *Machine, x word.Word) word.Word { return m.newSet(word.SetKind, x) }),
		"frozenset":               of(func(m *Machine, x word.Word) word.Word { return m.newSet(word.FrozenSetKind, x) }),
		"dict":                    of(func(m *Machine, x word.Word) word.Word { return m.newDict(word.Unbound, x) }),
		"collections.Counter":     of(func(m *Machine, x word.Word) word.Word { return m.newDict(word.CounterFactory, x) }),
		"collections.defaultdict": fixed(1, 2, newDefaultDict),
		"fromkeys":                fixed(1, 2, fromKeys),
		"bool":                    of(func(m *Machine, x word.Word) word.Word { return word.Bool(m.truth(x)) }),

		"len":  fixed(1, 1, func(m *Machine, args []word.Word) word.Word { return word.Int(m.Len(args[0])) }),
		"iter": iterate, "_primitives.loop_iterator": iterate,
		"zip": {0, ir.MaxRegisters, []string{"strict"}, func(m *Machine, args []word.Word, named keywordValues) word.Word {
			return m.zip(args, named[0] != word.Unbound && m.truth(named[0]))
		}},
		"any": quantifier(true), "all": quantifier(false), "min": extremum(false), "max": extremum(true),
		"next": fixed(1, 2, next), "range": fixed(1, 3, newRange), "sum": fixed(1, 2, sum), "int": fixed(0, 1, toInt),
		"enumerate": {1, 2, []string{"start"}, enumerate},
		"sorted": {1, 1, []string{"key", "reverse"}, func(m *Machine, args []word.Word, named keywordValues) word.Word {
			items := m.copyItems(args[0])
			m.sort(m.Items(items), named[0], named[1] != word.Unbound && m.truth(named[1]))
			return m.listOf(word.ListKind, items)
		}},
		"reversed": fixed(1, 1, reversed),
		"cache": fixed(1, 1, func(m *Machine, args []word.Word) word.Word {
			Require(args[0].Is(word.FunctionKind))
			return m.pack(word.CachedKind, args[0], m.newTable(word.DictKind, 0))
		}),
		"_primitives.new_tuple": fixed(1, ir.MaxRegisters, newNamedTuple),
		"super":                 fixed(2, 2, newSuper),
		"callable":              fixed(1, 1, callable),
		"isinstance":            fixed(2, 2, func(m *Machine, args []word.Word) word.Word { return word.Bool(m.isInstance(args[0], args[1])) }),
		"type":                  fixed(1, 1, func(m *Machine, args []word.Word) word.Word { return m.constantOf(m.typeOf(args[0])) }),

		"str": fixed(1, 1, func(m *Machine, args []word.Word) word.Word { return m.format(args[0], 's', word.Word(word.TextKind)) }),
		"ord": fixed(1, 1, func(_ *Machine, args []word.Word) word.Word {
			Require(args[0].Is(word.CharKind))
			return word.Int(args[0].Offset())
		}),
		"chr": ofInts(1, func(_ *Machine, n, _ int) word.Word { return resultIf(0 <= n && n < 0xD800, word.Char(rune(n))) }),
		"bin": fixed(1, 1, bin), "abs": fixed(1, 1, abs), "divmod": fixed(2, 2, divmod),
		"pow":   fixed(2, 2, func(m *Machine, args []word.Word) word.Word { return m.binary(code.Pow, args[0], args[1]) }),
		"round": roundingNative(math.RoundToEven), "math.floor": roundingNative(math.Floor), "math.ceil": roundingNative(math.Ceil), "math.trunc": roundingNative(math.Trunc),
		"float":      ofFloats(1, func(x, _ float64) float64 { return x }),
		"math.sqrt":  ofFloats(1, func(x, _ float64) float64 { return math.Sqrt(x) }),
		"math.hypot": ofFloats(2, func(x, y float64) float64 { return object.Hypot([]float64{x, y}) }),
		"isqrt": ofInts(1, func(_ *Machine, n, _ int) word.Word {
			return resultIf(0 <= n && n < 1<<52, word.Int(int(math.Sqrt(float64(n)))))
		}),
		"gcd": ofInts(2, func(_ *Machine, a, b int) word.Word {
			for b != 0 {
				a, b = b, a%b
			}
			return resultIf(word.Fits(int64(-a)), word.Int(max(a, -a)))
		}),
	}
	all["math.isqrt"], all["math.gcd"] = all["isqrt"], all["gcd"]
	for _, name := range selectionKinds {
		all[name], all["itertools."+name] = selectionNative(name), selectionNative(name)
	}
	return all
}

// resultIf leaves a case to a boxed operation unless a condition holds.
func resultIf(condition bool, result word.Word) word.Word {
	if condition {
		return result
	}
	return word.Unbound
}

// ofInts makes a native of one or two ints.
func ofInts(n int, f func(m *Machine, a, b int) word.Word) *native {
	return fixed(n, n, func(m *Machine, args []word.Word) word.Word {
		if a, b := args[0], args[n-1]; (a|b)&1 == 0 {
			return f(m, a.Int(), b.Int())
		}
		return word.Unbound
	})
}

func (m *Machine) newDict(maker, from word.Word) word.Word {
	if from.Is(word.DictKind) && maker != word.CounterFactory {
		dict := m.clone(word.DictKind, from)
		m.header(dict)[word.Factory] = maker
		return dict
	}
	dict := m.newTable(word.DictKind, 0)
	m.header(dict)[word.Factory] = maker
	if maker == word.CounterFactory {
		m.tally(dict, from)
	} else {
		m.update(dict, from)
	}
	return dict
}

func newDefaultDict(m *Machine, args []word.Word) word.Word {
	Require(callable(m, args) == word.True)
	return m.newDict(args[0], optional(args, 1, word.Word(word.TupleKind)))
}

func fromKeys(m *Machine, args []word.Word) word.Word {
	dict := m.newTable(word.DictKind, 0)
	m.Each(args[0], func(key word.Word) bool {
		m.put(dict, key, optional(args, 1, word.None))
		return true
	})
	return dict
}

func quantifier(decisive bool) *native {
	return fixed(1, 1, func(m *Machine, args []word.Word) word.Word {
		if args[0].Is(word.ListKind) {
			return word.Bool(decisive == slices.ContainsFunc(m.listed(args[0]), func(item word.Word) bool {
				return item != word.Bool(!decisive) && m.truth(item) == decisive
			}))
		}
		found := false
		m.Each(args[0], func(item word.Word) bool {
			found = m.truth(item) == decisive
			return !found
		})
		return word.Bool(found == decisive)
	})
}

func extremum(greatest bool) *native {
	return &native{1, ir.MaxRegisters, []string{"key", "default"}, func(m *Machine, args []word.Word, named keywordValues) word.Word {
		items := args[0]
		best := named[1]
		bestKey := word.Unbound
		if len(args) > 1 {
			Require(best == word.Unbound)
			items = m.pack(word.TupleKind, args...)
		}
		if items.Is(word.PointKind) {
			items = m.snapshot(items)
		}
		if all := m.contents(items); all.Is(word.TupleKind) && all.Length() > 0 && named[0] == word.Unbound && word.AllAlike(m.Items(all)) {
			if greatest {
				return slices.Max(m.Items(all))
			}
			return slices.Min(m.Items(all))
		}
		m.Each(items, func(item word.Word) bool {
			key := item
			if named[0] != word.Unbound && named[0] != word.None {
				key = m.Call(named[0], item)
			}
			if bestKey == word.Unbound || m.isBetter(key, bestKey, greatest) {
				best, bestKey = item, key
			}
			return true
		})
		Require(best != word.Unbound)
		return best
	}}
}

func next(m *Machine, args []word.Word) word.Word {
	Require(args[0].IsIterator())
	item := m.next(args[0])
	if item == word.Unbound {
		Require(len(args) == 2)
		return args[1]
	}
	return item
}

func newRange(m *Machine, args []word.Word) word.Word {
	start := word.Word(0)
	stop := args[0]
	step := optional(args, 2, word.Int(1))
	if len(args) > 1 {
		start, stop = stop, args[1]
	}
	if (start|stop|step)&1 != 0 || step == 0 || min(start, stop, step) == math.MinInt64 {
		return word.Unbound
	}
	return m.pack(word.RangeKind, start, stop, step)
}

func sum(m *Machine, args []word.Word) word.Word {
	total := optional(args, 1, 0)
	all := args[0]
	if !all.Is(word.ListKind) {
		all = m.snapshot(all)
	}
	Require(!total.IsText())
	for _, item := range m.View(all) {
		if z := total + item; (total|item)&1 == 0 && (z^total)&(z^item) >= 0 {
			total = z
		} else if item.Is(word.FloatKind) || total.Is(word.FloatKind) { // the built-in compensates for the rounding of floats
			args[0] = all
			return word.Unbound
		} else {
			total = m.binary(code.Add, total, item)
		}
	}
	return total
}

func toInt(m *Machine, args []word.Word) word.Word {
	x := optional(args, 0, 0)
	if x.Is(word.RecordKind) && m.ClassOf(x).ActsAsInt {
		x = m.Unwrap(x)
	}
	if x.IsReal() {
		return m.round(x, math.Trunc)
	}
	if !x.IsText() || m.Len(x) == 0 || m.Len(x) > 18 {
		return word.Unbound
	}
	n := 0
	for _, c := range m.View(x) {
		if c < word.Char('0') || c > word.Char('9') {
			return word.Unbound
		}
		n = 10*n + c.Offset() - '0'
	}
	return word.Int(n)
}

func callable(m *Machine, args []word.Word) word.Word {
	x := args[0]
	Require(!x.Is(word.OpaqueKind))
	if x.HasClass() {
		return word.Bool(m.ClassOf(x).Special[code.Call] != ir.Absent)
	}
	return word.Bool(x.Within(word.FunctionKind, word.BoundKind))
}
