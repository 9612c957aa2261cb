package object

// A Set is a set or a frozenset. The zero value is an empty set. See setorder.go for its order.
type Set struct {
	table[struct{}]
	mutable
	order      setOrder
	frozenHash int64 // 0 until it is known
	Frozen     bool
}

// Their types.
var (
	SetType       = NewType("set")
	FrozenSetType = NewType("frozenset")
)

// Type implements [Value].
func (s *Set) Type() *Type {
	if s.Frozen {
		return FrozenSetType
	}
	return SetType
}

// MakeSet returns an empty set that is about to get some n members.
func MakeSet(n int) *Set {
	var s *Set
	var room []setEntry
	switch {
	case n <= 1:
		s, room = allocateWith[Set, setEntry, [1]setEntry](0)
	case n <= 4:
		s, room = allocateWith[Set, setEntry, [4]setEntry](0)
	case n <= 8:
		s, room = allocateWith[Set, setEntry, [8]setEntry](0)
	case n <= maxUnindexed:
		s, room = allocateWith[Set, setEntry, [maxUnindexed]setEntry](0)
	default:
		s = &Set{table: table[struct{}]{entries: make([]setEntry, 0, n)}}
		s.makeIndex()
		return s
	}
	s.entries = room
	return s
}

// NewSet returns the set of an iterable's items.
func (t *Thread) NewSet(iterable Value) (*Set, error) {
	const likely = 256 // members at most, as many items may be equal
	if other, ok := iterable.(*Set); ok {
		return t.copySet(other, 1)
	}
	n := KnownLen(iterable)
	if n <= 0 {
		n = 4
	}
	s := MakeSet(min(n, likely))
	return s, t.InsertAll(s, iterable)
}

// copySet returns a set with the members of another, and room for some more.
func (t *Thread) copySet(from *Set, more int) (*Set, error) {
	if err := t.Reserve(from.Len()+more, entrySize); err != nil {
		return new(Set), err
	}
	s := MakeSet(from.Len() + more)
	s.entries = from.appendEntries(s.entries)
	s.indexAll()
	return s, nil
}

// Keys returns the members, in order, in a new slice.
func (s *Set) Keys() []Value {
	s.sort()
	return s.keys()
}

// Members yields the members in order.
func (s *Set) Members(yield func(Value) bool) {
	s.sort()
	s.each(func(member Value, _ struct{}) bool { return yield(member) })
}

// Insert adds a member to a set.
func (t *Thread) Insert(s *Set, member Value) error {
	i, hash, err := s.locate(t, member)
	if i >= 0 || err != nil {
		return err
	}
	s.changing(s, true)
	if s.slots == nil && s.frozenHash == 0 && len(s.entries) < cap(s.entries) {
		s.pushUnindexed(setEntry{key: member, hash: hash})
		return nil
	}
	return s.add(t, setEntry{key: member, hash: hash})
}

// InsertAll adds the items of an iterable to a set.
func (t *Thread) InsertAll(s *Set, iterable Value) error {
	if items := ItemsAt(iterable); items != nil {
		for i := 0; i < len(*items); i++ {
			if err := t.Insert(s, (*items)[i]); err != nil {
				return err
			}
			if err := t.Poll(); err != nil {
				return err
			}
		}
		return nil
	}
	return t.Each(iterable, func(x Value) error { return t.Insert(s, x) })
}

// findMember returns the index of a member's entry or -1. A set stands for its frozenset.
func (t *Thread) findMember(s *Set, member Value) (int, error) {
	if inner, ok := member.(*Set); ok {
		return s.find(t, inner, inner.hash())
	}
	i, _, err := s.locate(t, member)
	return i, err
}

func (t *Thread) discard(s *Set, member Value) (found bool, err error) {
	i, err := t.findMember(s, member)
	if i >= 0 {
		s.changing(s, false)
		s.take(i)
	}
	return i >= 0, err
}

// combineSets is x op y for one of | & - ^.
func (t *Thread) combineSets(op Op, x, y *Set) (s *Set, err error) {
	switch {
	case op == And && y.live > x.live:
		s, err = t.sift(x, y, true)
	case op == And:
		s, err = t.sift(y, x, true)
	case op == Sub:
		s, err = t.sift(x, y, false)
	default:
		s, err = t.copySet(x, y.Len())
		if err == nil {
			err = t.updateSet(op, s, y)
		}
	}
	s.Frozen = x.Frozen
	return s, err
}

// sift returns the set of the members of x whose being in y is as wanted.
func (t *Thread) sift(x, y *Set, want bool) (*Set, error) {
	var room [64]int32
	kept := room[:0] // their indices
	version := x.version
	for i := range x.entries {
		e := &x.entries[i]
		if e.key == nil {
			continue
		}
		found, err := y.find(t, e.key, e.hash)
		if err == nil && i%large == large-1 {
			err = t.Reserve(len(kept)+large, entrySize)
		}
		if err == nil && x.version != version {
			err = Errorf("RuntimeError", "a set was changed while its members were compared")
		}
		if err != nil {
			return new(Set), err
		}
		if found >= 0 == want {
			kept = append(kept, int32(i))
		}
	}
	s := MakeSet(len(kept))
	s.entries = s.entries[:len(kept)]
	for k, i := range kept {
		s.entries[k] = x.entries[i]
	}
	s.indexAll()
	return s, nil
}

// adoptMembers replaces each member of x that equals one of y, as 1 does True, by that one. An
// intersection in CPython has the members of the side that it goes through: the smaller set, or
// an iterable that is no set.
func (t *Thread) adoptMembers(x, y *Set) error {
	for _, e := range y.entries {
		if e.key == nil {
			continue
		}
		i, err := x.find(t, e.key, e.hash)
		if err != nil {
			return err
		}
		if i >= 0 && !Identical(x.entries[i].key, e.key) {
			x.changing(x, false)
			x.entries[i].key = e.key
		}
	}
	return nil
}

// updateSet is x op= y.
func (t *Thread) updateSet(op Op, x, y *Set) error {
	if op == And && y.live <= x.live {
		if err := t.adoptMembers(x, y); err != nil {
			return err
		}
	}
	if op == And {
		lost, err := t.sift(x, y, false)
		if err != nil {
			return err
		}
		y = lost
	}
	for _, e := range y.entries { // which stay in their places even if y is x
		if e.key == nil {
			continue
		}
		i, err := x.find(t, e.key, e.hash)
		switch {
		case err != nil:
		case i >= 0 && op != Or:
			x.changing(x, false)
			x.remove(i)
		case i < 0 && (op == Or || op == Xor):
			x.changing(x, true)
			err = x.add(t, e)
		}
		if err == nil {
			err = t.Poll()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isSubset reports whether all members of x are in y.
func (t *Thread) isSubset(x, y *Set) (bool, error) {
	for _, e := range x.entries {
		if e.key == nil {
			continue
		}
		if i, err := y.find(t, e.key, e.hash); i < 0 {
			return false, err
		}
		if err := t.Poll(); err != nil {
			return false, err
		}
	}
	return true, nil
}

// asSet returns an iterable as a set that must not be changed.
func (t *Thread) asSet(x Value) (*Set, error) {
	if s, ok := x.(*Set); ok {
		return s, nil
	}
	return t.NewSet(x)
}

// compareWithMembers compares a set with that of an iterable's items.
func (t *Thread) compareWithMembers(op Op, s *Set, iterable Value) (bool, error) {
	other, err := t.asSet(iterable)
	if err != nil {
		return false, err
	}
	return t.Compare(op, s, other)
}

// algebra makes a method such as union.
func algebra(op Op, least, most int) *Method {
	return method(least, most, func(t *Thread, s *Set, args Tuple) (Value, error) {
		if len(args) == 0 {
			return t.combineSets(Or, s, new(Set))
		}
		for _, arg := range args {
			other, err := t.asSet(arg)
			if err == nil {
				s, err = t.combineSets(op, s, other)
			}
			if err == nil && op == And && !is[*Set](arg) {
				err = t.adoptMembers(s, other)
			}
			if err != nil {
				return nil, err
			}
		}
		return s, nil
	})
}

// updater makes a method such as update.
func updater(op Op, least, most int) *Method {
	return method(least, most, func(t *Thread, s *Set, args Tuple) (Value, error) {
		for _, arg := range args {
			other, err := t.asSet(arg)
			if err == nil {
				err = t.updateSet(op, s, other)
			}
			if err == nil && op == And && !is[*Set](arg) {
				err = t.adoptMembers(s, other)
			}
			if err != nil {
				return nil, err
			}
		}
		return nil, nil
	})
}

// relation makes a method such as issubset.
func relation(op Op) *Method {
	return method(1, 1, func(t *Thread, s *Set, args Tuple) (Value, error) {
		holds, err := t.compareWithMembers(op, s, args[0])
		return Bool(holds), err
	})
}

func init() {
	reading := members{
		"union": algebra(Or, 0, many), "intersection": algebra(And, 0, many), "difference": algebra(Sub, 0, many),
		"symmetric_difference": algebra(Xor, 1, 1), "copy": algebra(Or, 0, 0),
		"issubset": relation(Le), "issuperset": relation(Ge),
	}
	FrozenSetType.define(reading)
	SetType.define(reading)
	SetType.define(members{
		"update": updater(Or, 0, many), "intersection_update": updater(And, 0, many), "difference_update": updater(Sub, 0, many),
		"symmetric_difference_update": updater(Xor, 1, 1),

		"add": method(1, 1, func(t *Thread, s *Set, args Tuple) (Value, error) { return nil, t.Insert(s, args[0]) }),
		"discard": method(1, 1, func(t *Thread, s *Set, args Tuple) (Value, error) {
			_, err := t.discard(s, args[0])
			return nil, err
		}),
		"remove": method(1, 1, func(t *Thread, s *Set, args Tuple) (Value, error) {
			found, err := t.discard(s, args[0])
			if !found && err == nil {
				err = keyError(args[0], s)
			}
			return nil, err
		}),
		"pop": method(0, 0, func(_ *Thread, s *Set, _ Tuple) (Value, error) {
			if s.live == 0 {
				return nil, Errorf("KeyError", "the set is empty")
			}
			s.changing(s, false)
			return s.take(s.least()), nil
		}),
		"clear": method(0, 0, func(_ *Thread, s *Set, _ Tuple) (Value, error) {
			s.changing(s, false)
			s.clear()
			s.order = setOrder{}
			return nil, nil
		}),
	})
}
