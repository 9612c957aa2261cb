package fast

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"math/big"
	"math/bits"
	"slices"
	"unicode/utf8"

	"hypergame/games/graph"
	"hypergame/internal/packed"
	"hypergame/kernel/internal/cell/object"
)

// maxCode is the size of the largest position that is not left to the interpreter,
// which knows the limits.
const maxCode = 1 << 19

// decode returns the position that starts code, and the rest.
func (m *machine) decode(code []byte) (w word, rest []byte) {
	switch code[0] {
	case packed.None:
		return none, code[1:]
	case packed.Set:
		return m.decodeSet(code)
	case packed.Record, packed.Alias:
		return m.decodeRecord(code)
	case packed.False, packed.True:
		return boolean(code[0] == packed.True), code[1:]
	case packed.Tuple:
		n, size := packed.ReadHead(code)
		w, items := m.array(tupleKind, int(n))
		rest = m.decodeItems(items, code[size:])
		return m.finish(w), rest
	case packed.String, packed.Positive, packed.Negative:
		if code[0] == packed.Positive && code[1] == 8 {
			return m.newInt(wide{low: binary.BigEndian.Uint64(code[2:])}), code[10:]
		}
		n, size := packed.ReadHead(code)
		data := code[size : size+int(n)]
		rest := code[size+int(n):]
		if code[0] == packed.String {
			return m.decodeText(data), rest
		}
		if n, ok := wideOfBytes(data, code[0] == packed.Negative); ok {
			return m.newInt(n), rest
		}
		large := new(big.Int).SetBytes(data)
		if code[0] == packed.Negative {
			large.Neg(large)
		}
		return m.adopt(object.MakeBigInt(large)), rest
	}
	n, size := packed.ReadInt(code)
	if !fits(n) {
		return m.newInt(wideOfInt(n)), code[size:]
	}
	return integer(int(n)), code[size:]
}

// decodeItems fills some items, and returns the rest of the code.
func (m *machine) decodeItems(items []word, code []byte) (rest []byte) {
	m.descend(0)
	for i := range items {
		if c := code[0]; c < packed.None {
			items[i], code = integer(int(c)), code[1:]
		} else if len(code) >= 4 && binary.LittleEndian.Uint32(code)&^0x7F7F0000 == packed.Tuple|2<<8 {
			items[i], code = origin|word(code[2])<<36|word(code[3])<<8, code[4:]
		} else {
			items[i], code = m.decode(code)
		}
	}
	m.depth--
	return code
}

func (m *machine) decodeSet(code []byte) (set word, rest []byte) {
	n, size := packed.ReadHead(code)
	_, members := m.array(tupleKind, int(n))
	rest = m.decodeItems(members, code[size:])
	set = m.newTable(frozenKind, len(members)+spareRoom)
	for _, member := range members {
		m.enlist(set, member, m.hash(member), none)
	}
	if isAscending(members) {
		m.table(set)[ordered] = word(n)
	}
	return set, rest
}

func (m *machine) decodeRecord(code []byte) (w word, rest []byte) {
	for _, c := range m.labelled {
		if !bytes.HasPrefix(code, c.head) {
			continue
		}
		if c.record != object.Enum {
			n, size := packed.ReadHead(code[len(c.head):])
			w, fields := m.newRecord(c)
			require(int(n) == len(fields))
			return w, m.decodeItems(fields, code[len(c.head)+size:])
		}
		for i, own := range c.codes {
			if own != nil && bytes.HasPrefix(code, own) {
				return c.members[i], code[len(own):]
			}
		}
	}
	n, size := packed.ReadHead(code)
	m.unknownClass.Store(object.ClassOf(string(code[size : size+int(n)])))
	bail(anObject)
	return unbound, nil
}

func (m *machine) decodeText(data []byte) word {
	w, chars := m.array(textKind, len(data))
	for i, c := range data {
		if c >= utf8.RuneSelf {
			return m.adopt(object.String(data))
		}
		chars[i] = char(rune(c))
	}
	return m.finish(w)
}

// encode appends the code of a position.
func (m *machine) encode(code []byte, w word) []byte {
	if !w.is(tupleKind) {
		return m.encodeAtom(code, w)
	}
	return m.encodeItems(appendHead(code, packed.Tuple, w.length()), m.items(w))
}

func (m *machine) encodeItems(code []byte, items []word) []byte {
	m.depth++
	if m.depth > maxDepth || len(code)+len(items) > m.codeLimit {
		bail(tooLarge)
	}
	for _, item := range items {
		switch {
		case isByte(item):
			code = append(code, byte(item>>1))
		case item&^smallPoints == origin:
			code = append(code, packed.Tuple, 2, byte(item>>36), byte(item>>8))
		case item.is(tupleKind):
			code = m.encode(code, item)
		default:
			code = m.encodeAtom(code, item)
		}
	}
	m.depth--
	return code
}

// isByte reports whether w is an int that is its own code.
func isByte(w word) bool { return bits.RotateLeft64(uint64(w), -1) < packed.None }

// The point (0, 0), and the bits in which those below (128, 128) differ from it.
const origin, smallPoints = pointBias<<7 | word(pointKind), 0x7F<<36 | 0x7F<<8

func appendHead(code []byte, tag byte, n int) []byte {
	if n < 0x80 {
		return append(code, tag, byte(n))
	}
	return packed.AppendHead(code, tag, n)
}

func (m *machine) encodeAtom(code []byte, w word) []byte {
	switch w.kind() {
	case pointKind:
		x, y := w.coordinates()
		return packed.AppendInt(packed.AppendInt(append(code, packed.Tuple, 2), int64(x>>1)), int64(y>>1))
	case intKind:
		return packed.AppendInt(code, int64(w>>1))
	case wideKind:
		return appendWide(code, m.wide(w))
	case frozenKind:
		return m.encodeSet(code, w)
	case objectKind, recordKind:
		return m.encodeRecord(code, w)
	case noneKind:
		return append(code, packed.None)
	case boolKind:
		return append(code, packed.False+byte(w.offset()))
	case charKind, textKind:
		chars := m.view(w)
		union := word(0)
		all := slices.Grow(appendHead(code, packed.String, len(chars)), len(chars))
		text := all[len(all):][:len(chars)]
		for i, c := range chars {
			text[i], union = byte(c.offset()), union|c
		}
		if union.offset() < utf8.RuneSelf {
			return all[:len(all)+len(text)]
		}
		encoded := m.string(w)
		return append(packed.AppendHead(code, packed.String, len(encoded)), encoded...)
	}
	require(w.is(numberKind))
	n := object.ToBig(m.boxed[w.offset()])
	require(n != nil)
	code, _ = graph.BigInt(n).AppendBinary(code) // it cannot fail
	return code
}

func appendWide(code []byte, n wide) []byte {
	if n.isInt64() {
		return packed.AppendInt(code, int64(n.low))
	}
	if n.middle|n.high == 0 { // a board of 64 bits
		return binary.BigEndian.AppendUint64(append(code, packed.Positive, 8), n.low)
	}
	tag := byte(packed.Positive)
	magnitude := n.bytes()
	size := (n.bitLength() + 7) / 8
	if n.negative() {
		tag = packed.Negative
	}
	return append(append(code, tag, byte(size)), magnitude[len(magnitude)-size:]...)
}

func (m *machine) encodeRecord(code []byte, w word) []byte {
	c := m.classOf(w)
	if c.record == object.NamedTuple || c.record == object.Dataclass {
		return m.encodeItems(appendHead(append(code, c.head...), packed.Tuple, len(c.fields)), m.fields(w))
	}
	i := slices.Index(c.members, w)
	require(i >= 0 && c.codes[i] != nil)
	return append(code, c.codes[i]...)
}

// A codedMember says where the code of a set's member lies, and where its plain code does.
type codedMember struct{ start, end, plainStart, plainEnd int }

// encodeSet appends the members of a frozenset in the order of their plain codes.
func (m *machine) encodeSet(code []byte, set word) []byte {
	top := m.top
	members := m.items(m.members(set))
	code = appendHead(code, packed.Set, len(members))
	var union, differences word
	for _, member := range members {
		union = union | member
		differences = differences | (member ^ origin)
	}
	if union&^0xFE == 0 || differences&^smallPoints == 0 { // their codes are in the order of their words
		sortInts(members)
		m.top = top
		return m.encodeItems(code, members)
	}
	first, start := len(m.coded), len(code)
	for i := range members {
		before := len(code)
		code = m.encodeItems(code, members[i:i+1])
		m.coded = append(m.coded, codedMember{start: before - start, end: len(code) - start})
	}
	coded := m.coded[first:]
	scratch := append(m.scratch[:0], code[start:]...)
	for i := range coded {
		c := &coded[i]
		c.plainStart = len(scratch)
		scratch, _ = packed.AppendPlain(scratch, code[start+c.start:start+c.end])
		c.plainEnd = len(scratch)
	}
	slices.SortFunc(coded, func(a, b codedMember) int {
		return bytes.Compare(scratch[a.plainStart:a.plainEnd], scratch[b.plainStart:b.plainEnd])
	})
	code = code[:start]
	for _, c := range coded {
		code = append(code, scratch[c.start:c.end]...)
	}
	m.coded = m.coded[:first]
	m.scratch = scratch
	m.top = top
	return code
}

// encodeCanonical appends the code of a position's representative.
func (m *machine) encodeCanonical(code []byte, w, canonical word) []byte {
	start := len(code)
	code = m.encode(code, w)
	if canonical == unbound || w == none {
		return code
	}
	hash, known := m.symmetry.find(code[start:])
	if known != nil {
		return append(code[:start], known...)
	}
	top := m.top
	fuel := m.fuel
	end := len(code)
	w = m.callOn(canonical, w)
	require(w != none)
	costly := uint(m.top-top+fuel-m.fuel) > cheap
	// The function can reach nothing that the rule has made, so only a memo can hold what it makes.
	code = m.encode(code, w)
	if !m.remembered {
		m.top = top
	}
	if costly {
		m.symmetry.add(hash, code[start:end], code[end:])
	}
	return append(code[:start], code[end:]...)
}

// A symmetry remembers the representatives of recent options. Most positions are
// reached many times, and finding one's representative costs more than the move.
type symmetry struct {
	slots []uint32 // by hash, more of its bits above an offset in the log
	log   []byte   // two lengths, an option and its representative, and so on
}

const (
	symmetrySlots = 1 << 16
	logBits       = 20
	maxLog        = 1<<logBits - 1
	cheap         = 32 // words made and steps taken, which cost less than a look-up
	maxEntry      = 1 << 10
)

var seed = maphash.MakeSeed()

func (s *symmetry) find(option []byte) (hash uint32, representative []byte) {
	hash = uint32(maphash.Bytes(seed, option)) | 1<<logBits // so that it fits no empty slot
	if s.slots == nil || s.slots[hash%symmetrySlots]^hash > maxLog {
		return hash, nil
	}
	entry := s.log[s.slots[hash%symmetrySlots]&maxLog:]
	m := int(binary.LittleEndian.Uint16(entry))
	n := int(binary.LittleEndian.Uint16(entry[2:]))
	entry = entry[4:]
	if !bytes.Equal(entry[:m], option) {
		return hash, nil
	}
	return hash, entry[m : m+n]
}

func (s *symmetry) add(hash uint32, option, representative []byte) {
	if len(option)+len(representative) > maxEntry {
		return
	}
	if s.slots == nil || len(s.log) > maxLog {
		s.slots, s.log = slices.Grow(s.slots[:0], symmetrySlots)[:symmetrySlots], slices.Grow(s.log[:0], maxLog+2*maxEntry)
		clear(s.slots)
	}
	s.slots[hash%symmetrySlots] = hash&^maxLog | uint32(len(s.log))
	s.log = binary.LittleEndian.AppendUint32(s.log, uint32(len(option)|len(representative)<<16))
	s.log = append(append(s.log, option...), representative...)
}
