package fast

import (
	"slices"
	"sync"

	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/object"
)

// A selector is the name of a method, with its native for each kind of receiver.
type selector struct {
	*object.Selector
	index   int // in the program
	natives [kinds]*native
	rare    [kinds]word // the methods of built-in types that are written in Python, or absent
	members []member    // by class
}

var methods = sync.OnceValue(func() (byKind [kinds][]map[string]*native) {
	texts := textMethods()
	lists := listMethods()
	sequences := sequenceMethods()
	sets := frozenSetMethods()
	byKind[charKind], byKind[textKind] = append(byKind[charKind], texts), append(byKind[textKind], texts)
	byKind[tupleKind] = []map[string]*native{sequences}
	byKind[pointKind] = byKind[tupleKind]
	byKind[listKind] = []map[string]*native{sequences, lists, {"sort": {1, 1, []string{"key", "reverse"}, sortInPlace}}}
	byKind[dequeKind] = []map[string]*native{sequences, lists, dequeMethods()}
	byKind[frozenKind] = []map[string]*native{sets}
	byKind[setKind] = []map[string]*native{sets, setMethods()}
	byKind[dictKind] = []map[string]*native{dictMethods()}
	byKind[intKind] = []map[string]*native{{"bit_length": ofMagnitude(wide.bitLength), "bit_count": ofMagnitude(wide.bitCount)}}
	byKind[wideKind] = byKind[intKind]
	return byKind
})

func newSelector(name string) *selector {
	s := &selector{Selector: object.Select(name)}
	for k, families := range methods() {
		for _, family := range families {
			if family[name] != nil {
				s.natives[k] = family[name]
			}
		}
	}
	return s
}

func (m *machine) attribute(x word, selector int) word {
	s := m.selectors[selector]
	if x.hasClass() {
		return m.attributeOfInstance(x, s)
	}
	if s.natives[x.kind()] != nil || s.rare[x.kind()] != absent {
		return ref(methodKind, m.pack(methodKind, x).offset(), selector)
	}
	return m.across([]word{x}, func(t *object.Thread, v object.Tuple) (object.Value, error) { return t.Attr(v[0], s.Selector) })
}

// callMethod calls a method of the first argument.
func (m *machine) callMethod(s *selector, args []word, keywords []string) word {
	x := args[0]
	if x.hasClass() {
		return m.callMember(s, args, keywords)
	}
	if x.is(superKind) {
		return m.callOverridden(s, args, keywords)
	}
	if result := s.natives[x.kind()].call(m, args, keywords); result != unbound {
		return result
	}
	if rare := s.rare[x.kind()]; rare != absent {
		return m.call(rare, args, keywords)
	}
	// A copy serves for a method that changes nothing.
	if (x.isList() || x.is(setKind) || x.is(dictKind)) && s.Name != "most_common" && s.Name != "total" {
		bail(reason("calls the method " + s.Name))
	}
	return m.across(args, func(t *object.Thread, values object.Tuple) (object.Value, error) {
		args, kwargs := split(values, keywords)
		return t.CallMethod(args[0], s.Selector, args[1:], kwargs)
	})
}

// fixed makes a native that takes no keywords.
func fixed(least, most int, f func(m *machine, args []word) word) *native {
	return &native{least: least, most: most, run: func(m *machine, args []word, _ options) word { return f(m, args) }}
}

// procedure makes a native of n arguments that returns None.
func procedure(n int, f func(m *machine, args []word)) *native {
	return &native{least: n, most: n, run: func(m *machine, args []word, _ options) word {
		f(m, args)
		return none
	}}
}

func ofMagnitude(f func(wide) int) *native {
	return fixed(1, 1, func(m *machine, args []word) word { return integer(f(m.wide(args[0]))) })
}

func (m *machine) indexOf(args []word) int {
	items := m.view(args[0])
	from := clamp(bound(optional(args, 2, none), 0), len(items))
	to := clamp(bound(optional(args, 3, none), len(items)), len(items))
	i := m.search(items[from:max(from, to)], args[1])
	require(i >= 0)
	return from + i
}

func sequenceMethods() map[string]*native {
	return map[string]*native{
		"index": fixed(2, 4, func(m *machine, args []word) word { return integer(m.indexOf(args)) }),
		"count": fixed(2, 2, func(m *machine, args []word) word {
			items := m.view(args[0])
			n := 0
			for i := m.search(items, args[1]); i >= 0; i = m.search(items, args[1]) {
				items, n = items[i+1:], n+1
			}
			return integer(n)
		}),
	}
}

func listMethods() map[string]*native {
	return map[string]*native{
		"append":  procedure(2, func(m *machine, args []word) { m.add(args[0], args[1]) }),
		"extend":  procedure(2, func(m *machine, args []word) { m.extend(args[0], args[1]) }),
		"remove":  procedure(2, func(m *machine, args []word) { m.pop(args[0], integer(m.indexOf(args)), unbound) }),
		"clear":   procedure(1, func(m *machine, args []word) { m.resize(args[0], 0) }),
		"reverse": procedure(1, func(m *machine, args []word) { slices.Reverse(m.items(m.writable(args[0])[contents])) }),
		"insert": procedure(3, func(m *machine, args []word) {
			i := clamp(args[1].int(), m.length(args[0]))
			m.splice(args[0], i, i, args[2:])
		}),
		"pop": fixed(1, 2, func(m *machine, args []word) word { return m.pop(args[0], optional(args, 1, integer(-1)), unbound) }),
		"copy": fixed(1, 1, func(m *machine, args []word) word {
			if args[0].is(dequeKind) {
				return m.newList(dequeKind, m.listed(args[0]), 0)
			}
			return m.newList(listKind, m.listed(args[0]), 0)
		}),
	}
}

func sortInPlace(m *machine, args []word, named options) word {
	h := m.writable(args[0])
	sorted := m.fresh(args[0])
	m.sort(m.items(sorted), named[0], named[1] != unbound && m.truth(named[1]))
	require(sorted.length() == h[contents].length())
	h[contents], h[capacity] = sorted, word(sorted.length())
	return none
}

func dequeMethods() map[string]*native {
	return map[string]*native{
		"pop":        fixed(1, 1, func(m *machine, args []word) word { return m.pop(args[0], integer(-1), unbound) }),
		"appendleft": procedure(2, func(m *machine, args []word) { m.splice(args[0], 0, 0, args[1:]) }),
		"popleft":    fixed(1, 1, func(m *machine, args []word) word { return m.pop(args[0], 0, unbound) }),
		"rotate": procedure(2, func(m *machine, args []word) {
			items := m.items(m.writable(args[0])[contents])
			steps := args[1].int()
			for i, item := range m.items(m.fresh(args[0])) {
				items[(i+steps%len(items)+len(items))%len(items)] = item
			}
		}),
	}
}

func frozenSetMethods() map[string]*native {
	algebra := func(op code.Op) *native {
		least, most := 1, frameSize
		if op == code.Xor {
			least, most = 2, 2
		}
		return fixed(least, most, func(m *machine, args []word) word {
			set := args[0]
			if len(args) == 1 {
				return m.clone(kind(set), set)
			}
			for _, other := range args[1:] {
				members := m.asSet(other)
				set = m.combineSets(op, set, members)
				if op == code.And && !other.is(setKind) && !other.is(frozenKind) {
					m.adoptMembers(set, members)
				}
			}
			return set
		})
	}
	relation := func(holds func(m *machine, x, y word) bool) *native {
		return fixed(2, 2, func(m *machine, args []word) word { return boolean(holds(m, args[0], m.asSet(args[1]))) })
	}
	return map[string]*native{
		"union": algebra(code.Or), "intersection": algebra(code.And), "difference": algebra(code.Sub), "symmetric_difference": algebra(code.Xor),
		"copy":       fixed(1, 1, func(m *machine, args []word) word { return m.clone(kind(args[0]), args[0]) }),
		"issubset":   relation((*machine).subset),
		"issuperset": relation(func(m *machine, x, y word) bool { return m.subset(y, x) }),
		"isdisjoint": fixed(2, 2, func(m *machine, args []word) word {
			if args[1].isSet() {
				return boolean(m.length(m.combineSets(code.And, args[0], args[1])) == 0)
			}
			found := false
			m.each(args[1], func(item word) bool {
				found = m.contains(args[0], item)
				return !found
			})
			return boolean(!found)
		}),
	}
}

func setMethods() map[string]*native {
	update := func(op code.Op) *native {
		return procedure(2, func(m *machine, args []word) {
			if op == code.Or && args[1].within(pointKind, listKind) {
				m.insertAll(args[0], args[1])
			} else {
				members := m.asSet(args[1])
				m.updateSet(op, args[0], members)
				if op == code.And && !args[1].is(setKind) && !args[1].is(frozenKind) {
					m.adoptMembers(args[0], members)
				}
			}
		})
	}
	discard := func(insist bool) *native {
		return procedure(2, func(m *machine, args []word) {
			i := m.find(args[0], args[1])
			require(i >= 0 || !insist)
			if i >= 0 {
				m.remove(args[0], i)
			}
		})
	}
	return map[string]*native{
		"update": update(code.Or), "intersection_update": update(code.And), "difference_update": update(code.Sub),
		"symmetric_difference_update": update(code.Xor), "discard": discard(false), "remove": discard(true),
		"add":   procedure(2, func(m *machine, args []word) { m.insert(args[0], args[1]) }),
		"clear": procedure(1, func(m *machine, args []word) { m.updateSet(code.Sub, args[0], args[0]) }),
		"pop":   fixed(1, 1, func(m *machine, args []word) word { return m.popLeast(args[0]) }),
	}
}

func dictMethods() map[string]*native {
	viewing := func(k kind) *native {
		return fixed(1, 1, func(_ *machine, args []word) word { return args[0].as(k) })
	}
	return map[string]*native{
		"keys": viewing(keysKind), "values": viewing(valuesKind), "items": viewing(itemsKind),
		"get":  fixed(2, 3, func(m *machine, args []word) word { return m.get(args[0], args[1], optional(args, 2, none)) }),
		"pop":  fixed(2, 3, func(m *machine, args []word) word { return m.pop(args[0], args[1], optional(args, 2, unbound)) }),
		"copy": fixed(1, 1, func(m *machine, args []word) word { return m.clone(dictKind, args[0]) }),
		"setdefault": fixed(2, 3, func(m *machine, args []word) word {
			value := m.get(args[0], args[1], unbound)
			if value == unbound {
				value = optional(args, 2, none)
				m.put(args[0], args[1], value)
			}
			return value
		}),
		"popitem": fixed(1, 1, func(m *machine, args []word) word { return m.popLast(args[0]) }),
		"elements": fixed(1, 1, func(m *machine, args []word) word {
			require(m.header(args[0])[factory] == counts)
			all := m.newList(listKind, nil, listRoom)
			m.eachEntry(args[0], func(key, n word) { m.extend(all, m.repeat(m.tuple(key), n)) })
			return m.iterator(all)
		}),
		"update": procedure(2, func(m *machine, args []word) {
			if m.header(args[0])[factory] == counts {
				m.count(args[0], args[1])
			} else {
				m.update(args[0], args[1])
			}
		}),
	}
}

// count adds to a Counter the counts of a dict, or an iterable's items.
func (m *machine) count(counter, from word) {
	tally := func(key, n word) { m.put(counter, key, m.binary(code.Add, m.get(counter, key, 0), n)) }
	if from.is(dictKind) {
		m.eachEntry(from, tally)
		return
	}
	m.refuseMapping(from)
	m.each(from, func(key word) bool {
		tally(key, integer(1))
		return true
	})
}
