package word

import "math/bits"

// The header of a list, by index. That of a table starts in the same way.
const (
	Contents   = iota // an array of the items
	Capacity          // how far that may grow in place
	ListHeader        // the size of the header

	ReadOnly Word = -1 // as the capacity of a constant, which a call must not change
	ListRoom      = 32 // the capacity of a list that starts empty
)

// The header of a table, which is a set or a dict. Its contents are the keys in order of
// insertion, with Unbound where one was removed. The keys' hashes lie Room words after them,
// and the values twice as far.
const (
	Room        = ListHeader + iota
	Slots       // an open-addressed index of the keys, plus 1; 0 while they are few, or none has been looked up
	Filter      // a Bloom filter with the [FilterBit] of each key, which spares most look-ups that would fail
	Live        // how many keys there are
	Version     // counts insertions and removals, so that a loop notices them
	Factory     // of a defaultdict; CounterFactory for a Counter; or Unbound
	Ordered     // how many entries of a set, from the first, are known to be sorted
	MixedKeys   // 1 if a key that is not simple may equal one that is, and otherwise 0
	TableHeader // the size of the header

	// FirstLive takes the place of Capacity in a table that may change. It is an index before which all keys were removed.
	FirstLive = Capacity

	CounterFactory = Word(CellKind)
	SmallTable     = 8 // so many keys are searched without an index

	// SpareRoom is left in a set that is made from other data, which is likely to gain a member or two.
	SpareRoom = 2
)

// EmptyTable is the header of a new table, but for its contents.
var EmptyTable = [TableHeader]Word{Room: SmallTable, Factory: Unbound}

// The constants of [Mix], which are arbitrary and odd.
const (
	MixFirst  Word = 0x1E3779B97F4A7C15
	MixSecond Word = 0x56E8FEB86659FD93
)

// Mix hashes two words, by folding the halves of a 128-bit product together.
func Mix(a, b Word) Word {
	high, low := bits.Mul64(uint64(a^MixFirst), uint64(b^MixSecond))
	return Word(high ^ low)
}

// FilterBit returns the bit that stands for a hash in a table's filter.
func FilterBit(hash Word) Word { return 1 << (uint64(hash) >> 58) }

// CursorSize is the size of the state of a loop. Its first word tells what the loop goes
// through, and the other two depend on that:
//
//	a tuple      the offsets of the next item and of the end
//	a list       the next index
//	a deque      the next index, and its length
//	a range      the next item, and how many are left
//	an int       the same, for a range with that step whose work has been counted
//	a table      the next index, and its version; likewise a view
//	an iterator  nothing
const CursorSize = 3

// What a generator holds in place of the instruction at which it resumes.
const (
	Running = -1
	Ended   = -2
)

// GeneratorDepth is how many words of the stack a running generator counts for, so that
// generators within generators meet the limit on depth.
const GeneratorDepth = 8

// The state of a zip of sequences, by index.
const (
	ZipIndex   = iota // of the next row
	ZipStrict         // 1 if the columns must be equally long, and otherwise 0
	ZipColumns        // and so on; each is an array, a list or a range

	ZipEnded = 1 << 40 // as the index, so that it stays at its end though a list grows
)
