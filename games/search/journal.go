package search

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/solve"
	"hypergame/internal/edition"
)

// A Journal keeps in a folder what searches of one game have proved, so that another process
// can go on. Each process appends to a file of its own, and reads them all. A record has a
// checksum, so a file that was cut short or damaged only loses what follows.
// docs/formats.md describes the format.
type Journal struct {
	folder string
	name   string // of the files, before a random ending
	header []byte

	answers [2]solve.Outcome  // by who moves first
	proved  map[string][]byte // the packed entries for each layout's name and exported key
	file    *os.File          // nil until there is something to write
}

const (
	magic         = "hypergame proofs\n"
	formatVersion = 1
	extension     = ".proofs"
)

// The first byte of a record.
const (
	answerRecord = iota + 1
	boundsRecord
)

// worthRecording is the least effort of an entry that is kept: some 2,000 positions.
const worthRecording = 9

// OpenJournal reads the journal of a game in a folder, which it makes if need be. The digest
// must be of letters and digits, and differ if the game or its rules do.
func OpenJournal(ctx context.Context, folder, digest string, misere bool) (*Journal, error) {
	if misere {
		digest += "-misere"
	}
	j := &Journal{folder: folder, name: fmt.Sprintf("%s-e%d-", digest, edition.Current), proved: map[string][]byte{}}
	j.header = appendRecord(binary.AppendUvarint([]byte(magic), formatVersion), []byte(j.name))
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	files, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		if !strings.HasPrefix(file.Name(), j.name) || filepath.Ext(file.Name()) != extension {
			continue
		}
		if err := j.read(ctx, filepath.Join(folder, file.Name())); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return j, j.checkWritable()
}

// checkWritable fails now, and not after hours, if nothing can be kept.
func (j *Journal) checkWritable() error {
	if j.answers != [2]solve.Outcome{} { // then the folder may only need to be read
		return nil
	}
	file, err := os.CreateTemp(j.folder, ".check-*")
	if err != nil {
		return err
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}

// read takes in the records of one file, up to the first that is damaged.
func (j *Journal) read(ctx context.Context, path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if rest, ok := bytes.CutPrefix(data, []byte(magic)); ok {
		if version, _ := binary.Uvarint(rest); version > formatVersion {
			return fmt.Errorf("%s has version %d of the format, and this program reads up to %d: upgrade it", path, version, formatVersion)
		}
	}
	data, ok := bytes.CutPrefix(data, j.header)
	meter := job.Start(ctx, "reading", "proofs")
	for ok {
		var record []byte
		record, data, ok = cutRecord(data)
		switch {
		case len(record) == 3 && record[0] == answerRecord:
			j.answers[record[1]&1] = solve.Outcome(record[2] & 3)
		case len(record) > 2 && record[0] == boundsRecord:
			j.proved[string(record[2:])] = append(j.proved[string(record[2:])], record[1])
		}
		if err := meter.Add(1); err != nil {
			return err
		}
	}
	return nil
}

// appendRecord appends the length of a record, the record, and its CRC-32.
func appendRecord(b, record []byte) []byte {
	b = binary.AppendUvarint(b, uint64(len(record)))
	b = append(b, record...)
	return binary.LittleEndian.AppendUint32(b, crc32.ChecksumIEEE(record))
}

// cutRecord is the inverse of appendRecord.
func cutRecord(b []byte) (record, rest []byte, ok bool) {
	length, size := binary.Uvarint(b)
	if size <= 0 || length > uint64(len(b)) || size+int(length)+crc32.Size > len(b) {
		return nil, nil, false
	}
	record = b[size:][:length]
	rest = b[size+int(length):]
	if binary.LittleEndian.Uint32(rest) != crc32.ChecksumIEEE(record) {
		return nil, nil, false
	}
	return record, rest[crc32.Size:], true
}

// write hands a record to the system at once, so that it outlives a kill.
func (j *Journal) write(record []byte) (err error) {
	var b []byte
	if j.file == nil {
		path := filepath.Join(j.folder, j.name+strings.ToLower(rand.Text()[:10])+extension)
		j.file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return &JournalError{err}
		}
		b = append(b, j.header...)
	}
	if _, err := j.file.Write(appendRecord(b, record)); err != nil {
		return &JournalError{err}
	}
	return nil
}

// A JournalError says that what was proved could not be written.
type JournalError struct{ Err error }

func (e *JournalError) Error() string { return "cannot keep what was proved: " + e.Err.Error() }
func (e *JournalError) Unwrap() error { return e.Err }

// Close ends the journal's file.
func (j *Journal) Close() error {
	if j.file == nil {
		return nil
	}
	file := j.file
	j.file = nil
	return errors.Join(file.Sync(), file.Close())
}

// Answer returns the game's outcome with a player first, or [solve.Unknown].
func (j *Journal) Answer(first graph.Player) solve.Outcome { return j.answers[first] }

// SetAnswer records the game's outcome, however it was found.
func (j *Journal) SetAnswer(first graph.Player, o solve.Outcome) error {
	j.answers[first] = o
	return j.write([]byte{answerRecord, byte(first), byte(o)})
}

// record keeps an entry, unless that is there already or its key cannot be exported.
func (j *Journal) record(ctx context.Context, t tree, layout string, key []byte, e entry) error {
	record, ok := t.export(ctx, append([]byte{boundsRecord, e.pack()}, layout...), key)
	if !ok || bytes.IndexByte(j.proved[string(record[2:])], e.pack()) >= 0 {
		return nil
	}
	j.proved[string(record[2:])] = append(j.proved[string(record[2:])], e.pack())
	return j.write(record)
}

// UseJournal loads what a journal holds into s's table, and has s add to the journal from now
// on. The layout names the way in which s's tree writes positions, and only records of the same
// layout are loaded. With a nil journal s stops adding.
func (s *Searcher) UseJournal(ctx context.Context, j *Journal, layout string) error {
	s.journal = j
	if j == nil {
		return nil
	}
	s.layout = layout + "\n"
	meter := job.Start(ctx, "reading", "proofs")
	for exported, entries := range j.proved {
		exported, ok := strings.CutPrefix(exported, s.layout)
		if !ok {
			continue
		}
		key, err := s.tree.restore(ctx, []byte(exported))
		if err != nil {
			return err
		}
		for _, packed := range entries {
			s.table.store(ctx, key, hash(key), unpack(packed))
		}
		if err := meter.Step(1); err != nil {
			return err
		}
	}
	return nil
}
