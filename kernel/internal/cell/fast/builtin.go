package fast

import (
	"math"
	"slices"
	"sync"

	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/object"
)

// natives has the built-ins that need no bridge, by name. It is set by init, as
// they lead back to it.
var natives func() map[string]*native

func init() { natives = sync.OnceValue(allNatives) }

func allNatives() map[string]*native {
	empty := word(tupleKind)
	// of makes a native that builds a container from an optional iterable.
	of := func(f func(m *machine, iterable word) word) *native {
		return fixed(0, 1, func(m *machine, args []word) word { return f(m, optional(args, 0, empty)) })
	}
	all := map[string]*native{
		"tuple":                   of(func(m *machine, x word) word { return m.finish(m.snapshot(x)) }),
		"list":                    of(func(m *machine, x word) word { return m.wrap(listKind, m.fresh(x)) }),
		"collections.deque":       of(func(m *machine, x word) word { return m.wrap(dequeKind, m.fresh(x)) }),
		"set":                     of(func(m *machine, x word) word { return m.newSet(setKind, x) }),
		"frozenset":               of(func(m *machine, x word) word { return m.newSet(frozenKind, x) }),
		"dict":                    of(func(m *machine, x word) word { return m.newDict(unbound, x) }),
		"collections.Counter":     of(func(m *machine, x word) word { return m.newDict(counts, x) }),
		"collections.defaultdict": fixed(1, 2, newDefaultDict),
		"fromkeys":                fixed(1, 2, fromKeys),
		"bool":                    of(func(m *machine, x word) word { return boolean(m.truth(x)) }),

		"len":  fixed(1, 1, func(m *machine, args []word) word { return integer(m.length(args[0])) }),
		"iter": fixed(1, 1, func(m *machine, args []word) word { return m.iterator(args[0]) }),
		"zip": {0, frameSize, []string{"strict"}, func(m *machine, args []word, named options) word {
			return m.zip(args, named[0] != unbound && m.truth(named[0]))
		}},
		"any": quantifier(true), "all": quantifier(false), "min": extremum(false), "max": extremum(true),
		"next": fixed(1, 2, next), "range": fixed(1, 3, newRange), "sum": fixed(1, 2, sum), "int": fixed(0, 1, toInt),
		"enumerate": {1, 2, []string{"start"}, enumerate},
		"sorted": {1, 1, []string{"key", "reverse"}, func(m *machine, args []word, named options) word {
			items := m.fresh(args[0])
			m.sort(m.items(items), named[0], named[1] != unbound && m.truth(named[1]))
			return m.wrap(listKind, items)
		}},
		"reversed": fixed(1, 1, reversed),
		"cache": fixed(1, 1, func(m *machine, args []word) word {
			require(args[0].is(functionKind))
			return m.pack(cachedKind, args[0], m.newTable(dictKind, 0))
		}),
		"_primitives.new_tuple": fixed(1, frameSize, newNamedTuple),
		"super":                 fixed(2, 2, newSuper),
		"callable":              fixed(1, 1, callable),
		"isinstance":            fixed(2, 2, func(m *machine, args []word) word { return boolean(m.isInstance(args[0], args[1])) }),
		"type":                  fixed(1, 1, func(m *machine, args []word) word { return m.constantOf(m.typeOf(args[0])) }),

		"str": fixed(1, 1, func(m *machine, args []word) word { return m.format(args[0], 's', word(textKind)) }),
		"ord": fixed(1, 1, func(_ *machine, args []word) word {
			require(args[0].is(charKind))
			return integer(args[0].offset())
		}),
		"chr": ofInts(1, func(_ *machine, n, _ int) word { return only(0 <= n && n < 0xD800, char(rune(n))) }),
		"bin": fixed(1, 1, bin), "abs": fixed(1, 1, abs), "divmod": fixed(2, 2, divmod),
		"pow":   fixed(2, 2, func(m *machine, args []word) word { return m.binary(code.Pow, args[0], args[1]) }),
		"round": rounding(math.RoundToEven), "math.floor": rounding(math.Floor), "math.ceil": rounding(math.Ceil), "math.trunc": rounding(math.Trunc),
		"float":      ofFloats(1, func(x, _ float64) float64 { return x }),
		"math.sqrt":  ofFloats(1, func(x, _ float64) float64 { return math.Sqrt(x) }),
		"math.hypot": ofFloats(2, func(x, y float64) float64 { return object.Hypot([]float64{x, y}) }),
		"isqrt":      ofInts(1, func(_ *machine, n, _ int) word { return only(0 <= n && n < 1<<52, integer(int(math.Sqrt(float64(n))))) }),
		"gcd": ofInts(2, func(_ *machine, a, b int) word {
			for b != 0 {
				a, b = b, a%b
			}
			return only(fits(int64(-a)), integer(max(a, -a)))
		}),
	}
	all["math.isqrt"], all["math.gcd"] = all["isqrt"], all["gcd"]
	for _, name := range selectionKinds {
		all[name], all["itertools."+name] = selecting(name), selecting(name)
	}
	return all
}

// only leaves a case to the bridge unless a condition holds.
func only(condition bool, result word) word {
	if condition {
		return result
	}
	return unbound
}

// ofInts makes a native of one or two ints.
func ofInts(n int, f func(m *machine, a, b int) word) *native {
	return fixed(n, n, func(m *machine, args []word) word {
		if a, b := args[0], args[n-1]; (a|b)&1 == 0 {
			return f(m, a.int(), b.int())
		}
		return unbound
	})
}

func (m *machine) newDict(maker, from word) word {
	if from.is(dictKind) && maker != counts {
		dict := m.clone(dictKind, from)
		m.header(dict)[factory] = maker
		return dict
	}
	dict := m.newTable(dictKind, 0)
	m.header(dict)[factory] = maker
	if maker == counts {
		m.count(dict, from)
	} else {
		m.update(dict, from)
	}
	return dict
}

func newDefaultDict(m *machine, args []word) word {
	require(callable(m, args) == trueWord)
	return m.newDict(args[0], optional(args, 1, word(tupleKind)))
}

func fromKeys(m *machine, args []word) word {
	dict := m.newTable(dictKind, 0)
	m.each(args[0], func(key word) bool {
		m.put(dict, key, optional(args, 1, none))
		return true
	})
	return dict
}

func quantifier(decisive bool) *native {
	return fixed(1, 1, func(m *machine, args []word) word {
		if args[0].is(listKind) {
			return boolean(decisive == slices.ContainsFunc(m.listed(args[0]), func(item word) bool {
				return item != boolean(!decisive) && m.truth(item) == decisive
			}))
		}
		found := false
		m.each(args[0], func(item word) bool {
			found = m.truth(item) == decisive
			return !found
		})
		return boolean(found == decisive)
	})
}

func extremum(greatest bool) *native {
	return &native{1, frameSize, []string{"key", "default"}, func(m *machine, args []word, named options) word {
		items := args[0]
		best := named[1]
		bestKey := unbound
		if len(args) > 1 {
			require(best == unbound)
			items = m.pack(tupleKind, args...)
		}
		if items.is(pointKind) {
			items = m.snapshot(items)
		}
		if all := m.contents(items); all.is(tupleKind) && all.length() > 0 && named[0] == unbound && allAlike(m.items(all)) {
			if greatest {
				return slices.Max(m.items(all))
			}
			return slices.Min(m.items(all))
		}
		m.each(items, func(item word) bool {
			key := item
			if named[0] != unbound && named[0] != none {
				key = m.callOn(named[0], item)
			}
			if bestKey == unbound || m.outdoes(key, bestKey, greatest) {
				best, bestKey = item, key
			}
			return true
		})
		require(best != unbound)
		return best
	}}
}

func next(m *machine, args []word) word {
	require(args[0].isLazy())
	item := m.next(args[0])
	if item == unbound {
		require(len(args) == 2)
		return args[1]
	}
	return item
}

func newRange(m *machine, args []word) word {
	start := word(0)
	stop := args[0]
	step := optional(args, 2, integer(1))
	if len(args) > 1 {
		start, stop = stop, args[1]
	}
	if (start|stop|step)&1 != 0 || step == 0 || min(start, stop, step) == math.MinInt64 {
		return unbound
	}
	return m.pack(rangeKind, start, stop, step)
}

func sum(m *machine, args []word) word {
	total := optional(args, 1, 0)
	all := args[0]
	if !all.is(listKind) {
		all = m.snapshot(all)
	}
	require(!total.isText())
	for _, item := range m.view(all) {
		if z := total + item; (total|item)&1 == 0 && (z^total)&(z^item) >= 0 {
			total = z
		} else if item.is(floatKind) || total.is(floatKind) { // the rounding of floats is made up for
			args[0] = all
			return unbound
		} else {
			total = m.binary(code.Add, total, item)
		}
	}
	return total
}

func toInt(m *machine, args []word) word {
	x := optional(args, 0, 0)
	if x.is(recordKind) && m.classOf(x).isPlainInt {
		x = m.unwrap(x)
	}
	if x.isReal() {
		return m.round(x, math.Trunc)
	}
	if !x.isText() || m.length(x) == 0 || m.length(x) > 18 {
		return unbound
	}
	n := 0
	for _, c := range m.view(x) {
		if c < char('0') || c > char('9') {
			return unbound
		}
		n = 10*n + c.offset() - '0'
	}
	return integer(n)
}

func callable(m *machine, args []word) word {
	x := args[0]
	require(!x.is(opaqueKind))
	if x.hasClass() {
		return boolean(m.classOf(x).special[code.Call] != absent)
	}
	return boolean(x.within(functionKind, boundKind))
}
