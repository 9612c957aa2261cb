package pagefile

import (
	"bufio"
	"context"
	"crypto/rand"
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"

	"hypergame/games/internal/parallel"
)

// Draft ends the name of a file that is being written.
const Draft = ".draft"

// Write makes a file of a header and some pages, and returns its size. The entries need only their
// Count and First. It calls contents for each page, on all cores.
func Write(ctx context.Context, path string, header any, pages []Entry, contents func(page int) []byte) (size int64, err error) {
	return create(ctx, path, header, pages, func(page int) ([]byte, error) { return encoder().EncodeAll(contents(page), nil), nil })
}

// Copy is [Write] with the pages of f.
func (f *File) Copy(ctx context.Context, path string, header any) (size int64, err error) {
	return create(ctx, path, header, f.Pages, f.readCompressed)
}

func create(ctx context.Context, path string, header any, pages []Entry, compress func(page int) ([]byte, error)) (size int64, err error) {
	text, err := json.Marshal(header)
	if err != nil {
		return 0, err
	}
	draft, err := os.Create(path + "." + rand.Text() + Draft)
	if err != nil {
		return 0, err
	}
	defer os.Remove(draft.Name()) // which fails harmlessly after the rename
	err = write(ctx, draft, text, pages, compress)
	size, seekErr := draft.Seek(0, io.SeekCurrent)
	if err := errors.Join(err, seekErr, draft.Close()); err != nil {
		return 0, err
	}
	return size, os.Rename(draft.Name(), path)
}

// Pages are mostly bytes that repeat too briefly to be matched, so it is their frequencies that matter.
var encoder = sync.OnceValue(func() *zstd.Encoder {
	e, _ := zstd.NewWriter(nil, // only a bad option can fail
		zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithAllLitEntropyCompression(true), zstd.WithEncoderCRC(false))
	return e
})

// group is the number of pages that are compressed together, before they are written in order.
const group = 256

func write(ctx context.Context, file io.Writer, header []byte, pages []Entry, compress func(page int) ([]byte, error)) error {
	w := bufio.NewWriter(file)
	index := appendBytes(nil, header)
	compressed := make([][]byte, min(group, len(pages)))
	first := 0
	for entries := range slices.Chunk(pages, group) {
		err := parallel.Each(ctx, len(entries), func(i int) (err error) {
			compressed[i], err = compress(first + i)
			return err
		})
		if err != nil {
			return err
		}
		for i, e := range entries {
			if _, err := w.Write(compressed[i]); err != nil {
				return err
			}
			index = binary.AppendUvarint(index, uint64(len(compressed[i])))
			index = binary.AppendUvarint(index, uint64(crc32.ChecksumIEEE(compressed[i])))
			index = binary.AppendUvarint(index, uint64(e.Count))
			index = appendBytes(index, e.First)
		}
		first += len(entries)
	}
	trailer := binary.LittleEndian.AppendUint64(nil, uint64(len(index)))
	trailer = binary.LittleEndian.AppendUint32(trailer, crc32.ChecksumIEEE(index))
	if _, err := w.Write(slices.Concat(index, trailer, []byte(magic))); err != nil {
		return err
	}
	return w.Flush()
}

func appendBytes(index, data []byte) []byte {
	index = binary.AppendUvarint(index, uint64(len(data)))
	return append(index, data...)
}
