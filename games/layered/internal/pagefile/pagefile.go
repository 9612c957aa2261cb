// Package pagefile reads and writes files of compressed pages, each with a checksum.
// One page can be read without the others. docs/formats.md gives the layout.
//
// A file is written whole and renamed into place. It is not synced to the disk:
// what a crash spoils fails its checksum, and the caller makes it again.
package pagefile

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// A file ends with the size and the checksum of its index, and then these bytes.
const (
	magic       = "hglayers"
	trailerSize = 8 + 4 + len(magic)
)

// ErrDamaged is in the error about a file that is missing, or is not as it was written.
var ErrDamaged = errors.New("missing or damaged")

// An Entry of the index describes a page.
type Entry struct {
	Start int    // the number of items in the earlier pages
	Count int    // the number of its own
	First []byte // the key of its first item, if items have keys

	offset, size int64
	checksum     uint32
}

// A File is the index of a file. It holds nothing open, and is safe for concurrent use.
type File struct {
	Path  string
	Size  int64
	Pages []Entry
}

// Len returns the number of items in some pages, which are all those of a file.
func Len(pages []Entry) int {
	if len(pages) == 0 {
		return 0
	}
	last := pages[len(pages)-1]
	return last.Start + last.Count
}

// Open reads the index of a file, and decodes its header from JSON.
func Open(path string, header any) (*File, error) {
	f := &File{Path: path}
	index, err := f.readIndex()
	if err != nil {
		return nil, f.explain(err)
	}
	fields := fields{rest: index}
	text := fields.bytes()
	next := Entry{}
	for len(fields.rest) > 0 {
		next.size = int64(fields.number())
		next.checksum = uint32(fields.number())
		next.Count = int(fields.number())
		next.First = fields.bytes()
		f.Pages = append(f.Pages, next)
		next.offset += next.size
		next.Start += next.Count
	}
	if fields.bad || next.offset != f.Size-int64(len(index)+trailerSize) || json.Unmarshal(text, header) != nil {
		return nil, f.Damaged()
	}
	return f, nil
}

func (f *File) readIndex() ([]byte, error) {
	file, err := os.Open(f.Path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	f.Size, err = file.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	end := f.Size - int64(trailerSize)
	if end < 0 {
		return nil, ErrDamaged
	}
	var trailer [trailerSize]byte
	if _, err := file.ReadAt(trailer[:], end); err != nil {
		return nil, err
	}
	size := binary.LittleEndian.Uint64(trailer[:])
	if size > uint64(end) || string(trailer[12:]) != magic {
		return nil, ErrDamaged
	}
	return readChecked(file, end-int64(size), int64(size), binary.LittleEndian.Uint32(trailer[8:]))
}

func readChecked(file *os.File, offset, size int64, checksum uint32) ([]byte, error) {
	data := make([]byte, size)
	if _, err := file.ReadAt(data, offset); err != nil {
		return nil, err
	}
	if crc32.ChecksumIEEE(data) != checksum {
		return nil, ErrDamaged
	}
	return data, nil
}

// fields reads the varints and the strings of an index.
type fields struct {
	rest []byte
	bad  bool
}

func (f *fields) number() uint64 {
	n, size := binary.Uvarint(f.rest)
	if size <= 0 {
		*f = fields{bad: true}
		return 0
	}
	f.rest = f.rest[size:]
	return n
}

func (f *fields) bytes() []byte {
	size := f.number()
	if size > uint64(len(f.rest)) {
		*f = fields{bad: true}
		return nil
	}
	data := f.rest[:size]
	f.rest = f.rest[size:]
	return data
}

// Damaged returns the error that says that f is damaged.
func (f *File) Damaged() error { return fmt.Errorf("%s is %w", f.Path, ErrDamaged) }

// explain tells damage from a failure that would recur, such as a lack of permission.
func (f *File) explain(err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, io.EOF) || errors.Is(err, ErrDamaged) {
		return f.Damaged()
	}
	return err
}

var decoder = sync.OnceValue(func() *zstd.Decoder {
	d, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0)) // only a bad option can fail
	return d
})

func (f *File) readCompressed(page int) ([]byte, error) {
	file, err := os.Open(f.Path)
	if err != nil {
		return nil, f.explain(err)
	}
	defer file.Close()
	e := f.Pages[page]
	compressed, err := readChecked(file, e.offset, e.size, e.checksum)
	return compressed, f.explain(err)
}

// Read returns the contents of a page.
func (f *File) Read(page int) ([]byte, error) {
	compressed, err := f.readCompressed(page)
	if err != nil {
		return nil, err
	}
	data, err := decoder().DecodeAll(compressed, nil)
	if err != nil {
		return nil, f.Damaged()
	}
	return data, nil
}

// Check compares each page with its checksum. It calls step after each, and stops if that fails.
func (f *File) Check(step func(items int) error) error {
	file, err := os.Open(f.Path)
	if err != nil {
		return f.explain(err)
	}
	defer file.Close()
	for _, e := range f.Pages {
		if _, err := readChecked(file, e.offset, e.size, e.checksum); err != nil {
			return f.explain(err)
		}
		if err := step(e.Count); err != nil {
			return err
		}
	}
	return nil
}
