// Package textfile reads a file as text: unpacked, in UTF-8, and with "\n" ending its lines.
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

	"golang.org/x/net/html/charset"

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

// Read returns the text of a file of size bytes, which may be gzipped. The file may be in
// UTF-8, in UTF-16 with a byte-order mark, or in Windows-1252.
func Read(ctx context.Context, r io.Reader, size int64) (string, error) {
	data, err := readAll(ctx, r, int(size))
	if err == nil && strings.HasPrefix(data, gzipMagic) {
		data, err = gunzip(ctx, data)
	}
	if err != nil {
		return "", err
	}
	text, err := decode(ctx, data)
	if err != nil {
		return "", err
	}
	if strings.Contains(text, "\x00") {
		return "", errors.New("this is not a text file, in UTF-8 or in UTF-16 with a byte-order mark: " +
			"unpack it if it is compressed, or save it as CSV in UTF-8")
	}
	// A decoder passes on the bytes that it cannot read, or puts U+FFFD for them.
	if !utf8.ValidString(text) || strings.Contains(text, "\uFFFD") && !strings.Contains(data, "\uFFFD") {
		line := LineAt(text, strings.IndexRune(text, utf8.RuneError))
		return "", AtLine(line, "this is not UTF-8, UTF-16 or Windows-1252 throughout: save the file as UTF-8")
	}
	if strings.Contains(text, "\r") {
		if err := job.Reserve(ctx, len(text), 2); err != nil {
			return "", err
		}
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	return strings.TrimLeft(text, ByteOrderMark), nil
}

// decode converts data to UTF-8. Package charset tells the encoding from a short sample,
// so the sample starts at the first byte that is not ASCII, however late that comes.
func decode(ctx context.Context, data string) (string, error) {
	start := strings.IndexFunc(data, func(r rune) bool { return r >= utf8.RuneSelf })
	// It ignores the last character of a sample. Here that is the newline.
	sample := fmt.Appendf(nil, "%.2s\n", data[max(start, 0):])
	encoding, name, _ := charset.DetermineEncoding(sample, "")
	if start < 0 || name == "utf-8" {
		return data, nil // without a copy
	}
	return readAll(ctx, encoding.NewDecoder().Reader(strings.NewReader(data)), 3*len(data))
}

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
	}
	if err != nil {
		return "", fmt.Errorf("unpacking the file: %w", err)
	}
	_ = z.Reset(strings.NewReader(packed)) // cannot fail: the same bytes have been read once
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

// LineAt returns the line of an offset in a text.
func LineAt(text string, offset int) int {
	return 1 + strings.Count(text[:min(offset, len(text))], "\n")
}

// AtLine returns an error about a line of a file.
func AtLine(line int, format string, args ...any) error {
	return fmt.Errorf("line %d: %w", line, fmt.Errorf(format, args...))
}
