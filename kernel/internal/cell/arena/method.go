package arena

import (
	"slices"
	"sync"

	"hypergame/kernel/internal/cell/arena/ir"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/int192"
	"hypergame/kernel/internal/cell/object"
)

// A selector is the name of a method, with its native for each kind of receiver.
type selector struct {
	*object.Selector
	index   int // in the program
	natives [word.Kinds]*native
	rare    [word.Kinds]word.Word // the methods of built-in types that are written in Python, or Absent
	members []ir.Member           // by class
}

var methods = sync.OnceValue(func() (byKind [word.Kinds][]map[string]*native) {
	texts := textMethods()
	lists := listMethods()
	sequences := sequenceMethods()
	sets := frozenSetMethods()
	byKind[word.CharKind], byKind[word.TextKind] = append(byKind[word.CharKind], texts), append(byKind[word.TextKind], texts)
	byKind[word.TupleKind] = []map[string]*native{sequences}
	byKind[word.PointKind] = byKind[word.TupleKind]
	byKind[word.ListKind] = []map[string]*native{sequences, lists, {"sort": {1, 1, []string{"key", "reverse"}, sortInPlace}}}
	byKind[word.DequeKind] = []map[string]*native{sequences, lists, dequeMethods()}
	byKind[word.FrozenSetKind] = []map[string]*native{sets}
	byKind[word.SetKind] = []map[string]*native{sets, setMethods()}
	byKind[word.DictKind] = []map[string]*native{dictMethods()}
	byKind[word.IntKind] = []map[string]*native{{"bit_length": ofMagnitude(int192.Int.BitLength), "bit_count": ofMagnitude(int192.Int.BitCount)}}
	byKind[word.WideKind] = byKind[word.IntKind]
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

func (m *Machine) attribute(x word.Word, selector int) word.Word {
	s := m.selectors[selector]
	if x.HasClass() {
		return m.attributeOfInstance(x, s)
	}
	if s.natives[x.Kind()] != nil || s.rare[x.Kind()] != ir.Absent {
		return word.Ref(word.MethodKind, m.pack(word.MethodKind, x).Offset(), selector)
	}
	return m.runBoxed([]word.Word{x}, func(t *object.Thread, v object.Tuple) (object.Value, error) { return t.Attr(v[0], s.Selector) })
}

// callMethod calls a method of the first argument.
func (m *Machine) callMethod(s *selector, args []word.Word, keywords []string) word.Word {
	x := args[0]
	if x.HasClass() {
		return m.callMember(s, args, keywords)
	}
	if x.Is(word.SuperKind) {
		return m.callOverridden(s, args, keywords)
	}
	if result := s.natives[x.Kind()].call(m, args, keywords); result != word.Unbound {
		return result
	}
	if rare := s.rare[x.Kind()]; rare != ir.Absent {
		return m.call(rare, args, keywords)
	}
	// The receiver is boxed as a copy, which is right only for a method that changes nothing.
	if (x.IsList() || x.Is(word.SetKind) || x.Is(word.DictKind)) && s.Name != "most_common" && s.Name != "total" {
		Bail(Reason("calls the method " + s.Name))
	}
	return m.runBoxed(args, func(t *object.Thread, values object.Tuple) (object.Value, error) {
		args, kwargs := splitKeywords(values, keywords)
		return t.CallMethod(args[0], s.Selector, args[1:], kwargs)
	})
}

// fixed makes a native that takes no keywords.
func fixed(least, most int, f func(m *Machine, args []word.Word) word.Word) *native {
	return &native{least: least, most: most, run: func(m *Machine, args []word.Word, _ keywordValues) word.Word { return f(m, args) }}
}

// procedure makes a native of n arguments that returns None.
func procedure(n int, f func(m *Machine, args []word.Word)) *native {
	return &native{least: n, most: n, run: func(m *Machine, args []word.Word, _ keywordValues) word.Word {
		f(m, args)
		return word.None
	}}
}

func ofMagnitude(f func(int192.Int) int) *native {
	return fixed(1, 1, func(m *Machine, args []word.Word) word.Word { return word.Int(f(m.Wide(args[0]))) })
}

func (m *Machine) indexOf(args []word.Word) int {
	items := m.View(args[0])
	from := clamp(sliceBound(optional(args, 2, word.None), 0), len(items))
	to := clamp(sliceBound(optional(args, 3, word.None), len(items)), len(items))
	i := m.search(items[from:max(from, to)], args[1])
	Require(i >= 0)
	return from + i
}

func sequenceMethods() map[string]*native {
	return map[string]*native{
		"index": fixed(2, 4, func(m *Machine, args []word.Word) word.Word { return word.Int(m.indexOf(args)) }),
		"count": fixed(2, 2, func(m *Machine, args []word.Word) word.Word {
			items := m.View(args[0])
			n := 0
			for i := m.search(items, args[1]); i >= 0; i = m.search(items, args[1]) {
				items, n = items[i+1:], n+1
			}
			return word.Int(n)
		}),
	}
}

func listMethods() map[string]*native {
	return map[string]*native{
		"append":  procedure(2, func(m *Machine, args []word.Word) { m.add(args[0], args[1]) }),
		"extend":  procedure(2, func(m *Machine, args []word.Word) { m.extend(args[0], args[1]) }),
		"remove":  procedure(2, func(m *Machine, args []word.Word) { m.pop(args[0], word.Int(m.indexOf(args)), word.Unbound) }),
		"clear":   procedure(1, func(m *Machine, args []word.Word) { m.resize(args[0], 0) }),
		"reverse": procedure(1, func(m *Machine, args []word.Word) { slices.Reverse(m.Items(m.writable(args[0])[word.Contents])) }),
		"insert": procedure(3, func(m *Machine, args []word.Word) {
			i := clamp(args[1].Int(), m.Len(args[0]))
			m.splice(args[0], i, i, args[2:])
		}),
		"pop": fixed(1, 2, func(m *Machine, args []word.Word) word.Word {
			return m.pop(args[0], optional(args, 1, word.Int(-1)), word.Unbound)
		}),
		"copy": fixed(1, 1, func(m *Machine, args []word.Word) word.Word {
			if args[0].Is(word.DequeKind) {
				return m.newList(word.DequeKind, m.listed(args[0]), 0)
			}
			return m.newList(word.ListKind, m.listed(args[0]), 0)
		}),
	}
}

func sortInPlace(m *Machine, args []word.Word, named keywordValues) word.Word {
	h := m.writable(args[0])
	sorted := m.copyItems(args[0])
	m.sort(m.Items(sorted), named[0], named[1] != word.Unbound && m.truth(named[1]))
	Require(sorted.Length() == h[word.Contents].Length())
	h[word.Contents], h[word.Capacity] = sorted, word.Word(sorted.Length())
	return word.None
}

func dequeMethods() map[string]*native {
	return map[string]*native{
		"pop":        fixed(1, 1, func(m *Machine, args []word.Word) word.Word { return m.pop(args[0], word.Int(-1), word.Unbound) }),
		"appendleft": procedure(2, func(m *Machine, args []word.Word) { m.splice(args[0], 0, 0, args[1:]) }),
		"popleft":    fixed(1, 1, func(m *Machine, args []word.Word) word.Word { return m.pop(args[0], 0, word.Unbound) }),
		"rotate": procedure(2, func(m *Machine, args []word.Word) {
			items := m.Items(m.writable(args[0])[word.Contents])
			steps := args[1].Int()
			for i, item := range m.Items(m.copyItems(args[0])) {
				items[(i+steps%len(items)+len(items))%len(items)] = item
			}
		}),
	}
}

func frozenSetMethods() map[string]*native {
	algebra := func(op code.Op) *native {
		least, most := 1, ir.MaxRegisters
		if op == code.Xor {
			least, most = 2, 2
		}
		return fixed(least, most, func(m *Machine, args []word.Word) word.Word {
			set := args[0]
			if len(args) == 1 {
				return m.clone(word.Kind(set), set)
			}
			for _, other := range args[1:] {
				members := m.asSet(other)
				set = m.combineSets(op, set, members)
				if op == code.And && !other.Is(word.SetKind) && !other.Is(word.FrozenSetKind) {
					m.replaceMembers(set, members)
				}
			}
			return set
		})
	}
	relation := func(holds func(m *Machine, x, y word.Word) bool) *native {
		return fixed(2, 2, func(m *Machine, args []word.Word) word.Word { return word.Bool(holds(m, args[0], m.asSet(args[1]))) })
	}
	return map[string]*native{
		"union": algebra(code.Or), "intersection": algebra(code.And), "difference": algebra(code.Sub), "symmetric_difference": algebra(code.Xor),
		"copy":       fixed(1, 1, func(m *Machine, args []word.Word) word.Word { return m.clone(word.Kind(args[0]), args[0]) }),
		"issubset":   relation((*Machine).subset),
		"issuperset": relation(func(m *Machine, x, y word.Word) bool { return m.subset(y, x) }),
		"isdisjoint": fixed(2, 2, func(m *Machine, args []word.Word) word.Word {
			if args[1].IsSet() {
				return word.Bool(m.Len(m.combineSets(code.And, args[0], args[1])) == 0)
			}
			found := false
			m.Each(args[1], func(item word.Word) bool {
				found = m.contains(args[0], item)
				return !found
			})
			return word.Bool(!found)
		}),
	}
}

func setMethods() map[string]*native {
	update := func(op code.Op) *native {
		return procedure(2, func(m *Machine, args []word.Word) {
			if op == code.Or && args[1].Within(word.PointKind, word.ListKind) {
				m.insertAll(args[0], args[1])
			} else {
				members := m.asSet(args[1])
				m.updateSet(op, args[0], members)
				if op == code.And && !args[1].Is(word.SetKind) && !args[1].Is(word.FrozenSetKind) {
					m.replaceMembers(args[0], members)
				}
			}
		})
	}
	discard := func(insist bool) *native {
		return procedure(2, func(m *Machine, args []word.Word) {
			i := m.find(args[0], args[1])
			Require(i >= 0 || !insist)
			if i >= 0 {
				m.remove(args[0], i)
			}
		})
	}
	return map[string]*native{
		"update": update(code.Or), "intersection_update": update(code.And), "difference_update": update(code.Sub),
		"symmetric_difference_update": update(code.Xor), "discard": discard(false), "remove": discard(true),
		"add":   procedure(2, func(m *Machine, args []word.Word) { m.insert(args[0], args[1]) }),
		"clear": procedure(1, func(m *Machine, args []word.Word) { m.updateSet(code.Sub, args[0], args[0]) }),
		"pop":   fixed(1, 1, func(m *Machine, args []word.Word) word.Word { return m.popLeast(args[0]) }),
	}
}

func dictMethods() map[string]*native {
	viewing := func(k word.Kind) *native {
		return fixed(1, 1, func(_ *Machine, args []word.Word) word.Word { return args[0].As(k) })
	}
	return map[string]*native{
		"keys": viewing(word.KeysKind), "values": viewing(word.ValuesKind), "items": viewing(word.ItemsKind),
		"get": fixed(2, 3, func(m *Machine, args []word.Word) word.Word {
			return m.get(args[0], args[1], optional(args, 2, word.None))
		}),
		"pop": fixed(2, 3, func(m *Machine, args []word.Word) word.Word {
			return m.pop(args[0], args[1], optional(args, 2, word.Unbound))
		}),
		"copy": fixed(1, 1, func(m *Machine, args []word.Word) word.Word { return m.clone(word.DictKind, args[0]) }),
		"setdefault": fixed(2, 3, func(m *Machine, args []word.Word) word.Word {
			value := m.get(args[0], args[1], word.Unbound)
			if value == word.Unbound {
				value = optional(args, 2, word.None)
				m.put(args[0], args[1], value)
			}
			return value
		}),
		"popitem": fixed(1, 1, func(m *Machine, args []word.Word) word.Word { return m.popLast(args[0]) }),
		"elements": fixed(1, 1, func(m *Machine, args []word.Word) word.Word {
			Require(m.header(args[0])[word.Factory] == word.CounterFactory)
			all := m.newList(word.ListKind, nil, word.ListRoom)
			m.eachEntry(args[0], func(key, n word.Word) { m.extend(all, m.repeat(m.tuple(key), n)) })
			return m.iterator(all)
		}),
		"update": procedure(2, func(m *Machine, args []word.Word) {
			if m.header(args[0])[word.Factory] == word.CounterFactory {
				m.tally(args[0], args[1])
			} else {
				m.update(args[0], args[1])
			}
		}),
	}
}

// tally adds to a Counter the counts of a dict, or an iterable's items.
func (m *Machine) tally(counter, from word.Word) {
	tally := func(key, n word.Word) { m.put(counter, key, m.binary(code.Add, m.get(counter, key, 0), n)) }
	if from.Is(word.DictKind) {
		m.eachEntry(from, tally)
		return
	}
	m.refuseMapping(from)
	m.Each(from, func(key word.Word) bool {
		tally(key, word.Int(1))
		return true
	})
}
