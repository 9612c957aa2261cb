package rules

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"

	"hypergame/kernel/internal/cell/arena"
	"hypergame/kernel/internal/cell/arena/word"
)

// cheapSymmetry is how much work, in steps taken and words made, costs less than a look-up in the cache.
const cheapSymmetry = 96

// encodeRepresentative appends the code of a position's representative, or its own if there is no symmetry.
func (w *worker) encodeRepresentative(code []byte, x word.Word) []byte {
	start := len(code)
	code = w.encode(code, x, 0)
	if x == word.None {
		w.open.none.Given = true
		return code
	}
	if w.canonical == word.Unbound {
		return code
	}
	if known := w.symmetry.find(code[start:]); known != nil {
		return append(code[:start], known...)
	}
	mark := w.Mark()
	representative := w.Call(w.canonical, x)
	arena.Require(representative != word.None)
	costly := w.WorkSince(mark) > cheapSymmetry
	end := len(code)
	if representative == x && !costly {
		w.Release(mark)
		return code
	}
	code = w.encode(code, representative, 0)
	w.Release(mark) // the function can reach nothing that the rule has made, as a position cannot change
	if costly {
		w.symmetry.add(code[start:end], code[end:])
	}
	return append(code[:start], code[end:]...)
}

// A symmetryCache remembers the representatives of recent options. Most positions are reached
// many times, and finding one's representative often costs more than the move.
//
// It is a direct-mapped index into a log of entries, and both are emptied when the log is full.
type symmetryCache struct {
	slots []uint32 // by hash: more bits of that, above an offset in the log
	log   []byte   // two lengths, an option and its representative; and so on
}

const (
	symmetrySlots = 1 << 16
	logBits       = 20
	maxLog        = 1<<logBits - 1
	maxEntry      = 1 << 10
)

var seed = maphash.MakeSeed()

// hashOption has a bit set that keeps it from fitting an empty slot.
func hashOption(option []byte) uint32 { return uint32(maphash.Bytes(seed, option)) | 1<<logBits }

// find returns the representative of an option, or nil.
func (s *symmetryCache) find(option []byte) []byte {
	if s.slots == nil {
		return nil
	}
	hash := hashOption(option)
	slot := s.slots[hash%symmetrySlots]
	if slot^hash > maxLog {
		return nil
	}
	entry := s.log[slot&maxLog:]
	optionSize := int(binary.LittleEndian.Uint16(entry))
	size := int(binary.LittleEndian.Uint16(entry[2:]))
	entry = entry[4:]
	if !bytes.Equal(entry[:optionSize], option) {
		return nil
	}
	return entry[optionSize:][:size]
}

func (s *symmetryCache) add(option, representative []byte) {
	if len(option)+len(representative) > maxEntry {
		return
	}
	if s.slots == nil {
		s.slots = make([]uint32, symmetrySlots)
		s.log = make([]byte, 0, maxLog+2*maxEntry)
	}
	if len(s.log) > maxLog {
		clear(s.slots)
		s.log = s.log[:0]
	}
	hash := hashOption(option)
	s.slots[hash%symmetrySlots] = hash&^maxLog | uint32(len(s.log))
	s.log = binary.LittleEndian.AppendUint16(s.log, uint16(len(option)))
	s.log = binary.LittleEndian.AppendUint16(s.log, uint16(len(representative)))
	s.log = append(s.log, option...)
	s.log = append(s.log, representative...)
}
