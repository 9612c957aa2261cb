package hgame

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"slices"

	"hypergame/games/job"
)

const blockSize = 1 << 20 // bytes between looks at the context

var (
	le         = binary.LittleEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

// A stream moves blocks between memory and a file, and sums them. After an
// error it does nothing.
type stream struct {
	transfer func([]byte) (int, error)
	meter    *job.Meter
	sum      uint32
	block    []byte
	err      error
}

// bytes writes data, or fills it.
func (s *stream) bytes(data []byte) {
	for block := range slices.Chunk(data, blockSize) {
		if s.err != nil {
			return
		}
		_, s.err = s.transfer(block)
		if s.err == nil {
			s.sum = crc32.Update(s.sum, castagnoli, block)
			s.err = s.meter.Add(len(block))
		}
	}
}

// seal writes or reads the checksum of all since the last, and reports whether
// it is right.
func (s *stream) seal() bool {
	sum := s.sum
	stored := le.AppendUint32(nil, sum)
	s.bytes(stored)
	s.sum = 0
	return le.Uint32(stored) == sum
}

// endBody reads the checksum of the body, and returns any error so far.
func (s *stream) endBody() error {
	if intact := s.seal(); s.err == nil && !intact {
		return errors.New("the file is corrupt: its checksum is wrong")
	}
	return s.err
}

func (s *stream) scratch(size int) []byte {
	s.block = slices.Grow(s.block[:0], size)[:size]
	return s.block
}

func writeWords[T int32 | uint32](s *stream, all []T) {
	for words := range slices.Chunk(all, blockSize/4) {
		block := s.scratch(4 * len(words))
		for i, word := range words {
			le.PutUint32(block[4*i:], uint32(word))
		}
		s.bytes(block)
		if s.err != nil {
			return
		}
	}
}

func readWords[T int32 | uint32](s *stream, count uint64) []T {
	all := make([]T, count)
	for words := range slices.Chunk(all, blockSize/4) {
		block := s.scratch(4 * len(words))
		s.bytes(block)
		if s.err != nil {
			break
		}
		for i := range words {
			words[i] = T(le.Uint32(block[4*i:]))
		}
	}
	return all
}
