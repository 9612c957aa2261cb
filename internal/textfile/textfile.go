// Package textfile reads text in the encodings and with the line ends that people save.
package textfile

import (
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"hypergame/games/job"
)

// ByteOrderMark may also start a line, where files were joined.
const ByteOrderMark = "\uFEFF"

const gzipMagic = "\x1f\x8b"

// Past freeExpansion bytes, a gzip file may grow only maxExpansion times. Lists
// of moves shrink 3 to 50 times, and one byte repeated 1,000 times.
const (
	freeExpansion = 100_000_000
	maxExpansion  = 500
)

// Read returns a file as UTF-8, with no byte-order mark and with "\n"
// ending its lines.
func Read(ctx context.Context, r io.Reader, size int64) (string, error) {
	text, err := readAll(ctx, r, int(size))
	if err == nil && strings.HasPrefix(text, gzipMagic) {
		text, err = gunzip(ctx, text)
	}
	if err != nil {
		return "", err
	}
	from, err := encodingOf(text)
	if err != nil {
		return "", err
	}
	if from != nil {
		if text, err = readAll(ctx, from.NewDecoder().Reader(strings.NewReader(text)), 3*len(text)); err != nil {
			return "", err
		}
		if i := strings.IndexRune(text, utf8.RuneError); i >= 0 {
			return "", AtLine(LineAt(text, i), "cannot tell the encoding of this text: save the file as UTF-8")
		}
	}
	if strings.Contains(text, "\x00") {
		return "", errNotText
	}
	if strings.Contains(text, "\r") {
		if err := job.Reserve(ctx, len(text), 2); err != nil {
			return "", err
		}
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	return strings.TrimLeft(text, ByteOrderMark), nil
}

var errNotText = errors.New("this is not a text file: unpack it if it is compressed, or export it as CSV if it is a spreadsheet")

// gunzip measures the text before it keeps any, so a refusal costs no memory.
func gunzip(ctx context.Context, packed string) (string, error) {
	source := strings.NewReader(packed)
	size := 0
	meter := job.Start(ctx, "unpacking", "bytes")
	z, err := gzip.NewReader(source)
	if err == nil {
		_, err = io.Copy(io.Discard, Watched{z, func(n int) error {
			size += n
			if size > max(freeExpansion, maxExpansion*(len(packed)-source.Len())) {
				return fmt.Errorf("it grows more than %d times: if that is right, unpack it first", maxExpansion)
			}
			return cmp.Or(job.Reserve(ctx, size, 1), meter.Add(n))
		}})
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return "", errors.New("the file is cut short")
	} else if err != nil {
		return "", fmt.Errorf("unpacking the file: %w", err)
	}
	_ = z.Reset(strings.NewReader(packed)) // it has been read once
	return readAll(ctx, z, size)
}

// readAll reads at most size bytes.
func readAll(ctx context.Context, r io.Reader, size int) (string, error) {
	if err := job.Reserve(ctx, size, 1); err != nil {
		return "", err
	}
	var all strings.Builder
	all.Grow(size)
	_, err := io.Copy(&all, Watched{io.LimitReader(r, int64(size)), job.Start(ctx, "reading", "bytes").Add})
	return all.String(), err
}

// Watched is a reader that tells Check the size of each read, and fails if that does.
type Watched struct {
	io.Reader
	Check func(n int) error
}

func (w Watched) Read(b []byte) (int, error) {
	n, err := w.Reader.Read(b)
	if err := w.Check(n); err != nil {
		return 0, err
	}
	return n, err
}

// encodingOf returns the encoding of a file, or nil for UTF-8.
func encodingOf(text string) (encoding.Encoding, error) {
	starts := func(prefix string) bool { return strings.HasPrefix(text, prefix) }
	switch {
	case starts("PK\x03\x04"), starts(gzipMagic), starts("\x89HGAME"):
		return nil, errNotText
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.UseBOM), nil
	case starts("\xfe\xff"), starts("\x00"):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM), nil
	case starts("\xff\xfe"), len(text) > 1 && text[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), nil
	case utf8.ValidString(text):
		return nil, nil
	case strings.Contains(text, "\x00"):
		return nil, errNotText
	}
	// In a mixture of encodings, one name would be read as two positions.
	firstBad, someUTF8 := -1, false
	for i, r := range text {
		if r == utf8.RuneError && firstBad < 0 {
			firstBad = i
		}
		someUTF8 = someUTF8 || r >= utf8.RuneSelf && r != utf8.RuneError
	}
	if someUTF8 {
		return nil, AtLine(LineAt(text, firstBad), "this is not UTF-8, though other parts are: save the file as UTF-8")
	}
	return charmap.Windows1252, nil
}

// LineAt returns the line of an offset in a text.
func LineAt(text string, offset int) int {
	return 1 + strings.Count(text[:min(offset, len(text))], "\n")
}

// AtLine returns an error about a line of a file.
func AtLine(line int, format string, args ...any) error {
	return fmt.Errorf("line %d: %w", line, fmt.Errorf(format, args...))
}
