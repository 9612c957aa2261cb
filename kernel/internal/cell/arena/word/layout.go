package word

import "math/bits"

// The header of a list, by index. That of a table starts in the same way.
const (
	Contents   = iota // an array of the items
	Capacity          // how far that may grow in place
	ListHeader        // the size of the header
)

// ReadOnly is the capacity of a constant, which a call must not change.
const ReadOnly Word = -1

// ListRoom is the capacity of a list that starts empty.
const ListRoom = 32

// The header of a table, which is a set or a dict. Its contents are the keys in order of
// insertion, with Unbound where one was removed. The keys' hashes lie Room words after them,
// and the values twice as far.
const (
	Room   = ListHeader + iota
	Slots  // an open-addressed index of the keys, plus 1; 0 while they are few, or none has been looked up
	Filter // three words with the [FilterBit] of each key
	_
	HashedFilter // the last of those, for the keys that are not dense
	Live         // how many keys there are
	Version      // counts insertions and removals, so that a loop notices them
	Factory      // of a defaultdict; CounterFactory for a Counter; or Unbound
	Ordered      // how many entries of a set, from the first, are known to be sorted
	MixedKeys    // 1 if a key that is not simple may equal one that is, and otherwise 0
	TableHeader  // the size of the header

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

// The members of sets are mostly the squares of a small board. So these keys are dense: the ints
// from 0 to 63, and the points from (0, 0) to (7, 7). Each has a bit of its own in a table's
// filter, which thus tells for sure whether it is there. For all other keys the filter is a Bloom
// filter of one word, which spares most look-ups that would fail.
//
// The top byte of a hash is the index of its bit: 0 to 63 for the ints, 64 to 127 for the points,
// and 128 to 191 for the rest. So a hash is negative unless its key is dense.
const (
	DenseInts   Word = 63 << 1      // the bits that their words may have
	DensePoints Word = 7<<36 | 7<<8 // the bits in which theirs may differ from Origin
	DenseHash   Word = 1<<56 + 0x25 // times the index of the bit; it is odd, so that an index of slots has few collisions
)

// Hash returns that of a simple key, or of the word that another key is reduced to.
func Hash(key Word) Word {
	switch {
	case key&^DenseInts == 0:
		return key >> 1 * DenseHash
	case key&^DensePoints == Origin:
		return (64 | key>>33&56 | key>>8&7) * DenseHash
	}
	return Word(uint64(Mix(key, 0))>>2 | 1<<63)
}

// DenseKey returns the key whose bit in a filter has an index below 128.
func DenseKey(index int) Word {
	if index < 64 {
		return Int(index)
	}
	return Origin | Word(index>>3&7)<<36 | Word(index&7)<<8
}

// FilterBit returns where a hash stands in a table's header: the index of a word, and a bit of that.
func FilterBit(hash Word) (index int, bit Word) {
	return Filter + int(uint64(hash)>>62), 1 << (uint64(hash) >> 56 & 63)
}

// Naturals is how many ints, from 0, every heap starts with. A loop over a short range
// goes through those as it would through a tuple.
const Naturals = 256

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
