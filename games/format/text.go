package format

import (
	"context"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"hypergame/games/job"
)

const (
	blockSize     = 1 << 20 // bytes between looks at the context
	byteOrderMark = "\uFEFF"
)

// readText returns a file as UTF-8, with no byte-order mark and with "\n"
// ending its lines.
func readText(ctx context.Context, r io.Reader, size int64) (string, error) {
	text, err := readAll(ctx, r, int(size))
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
			return "", atLine(lineAt(text, i), "cannot tell the encoding of this text: save the file as UTF-8")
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
	return strings.TrimLeft(text, byteOrderMark), nil
}

var errNotText = errors.New("this is not a text file: unpack it if it is compressed, or export it as CSV if it is a spreadsheet")

// readAll reads at most size bytes.
func readAll(ctx context.Context, r io.Reader, size int) (string, error) {
	if err := job.Reserve(ctx, size, 1); err != nil {
		return "", err
	}
	var all strings.Builder
	all.Grow(size)
	meter := job.Start(ctx, "reading", "bytes")
	for all.Len() < size {
		n, err := io.CopyN(&all, r, int64(min(blockSize, size-all.Len())))
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return "", err
		}
		if err := meter.Add(int(n)); err != nil {
			return "", err
		}
	}
	return all.String(), nil
}

// encodingOf returns the encoding of a file, or nil for UTF-8.
func encodingOf(text string) (encoding.Encoding, error) {
	starts := func(prefix string) bool { return strings.HasPrefix(text, prefix) }
	switch {
	case starts("PK\x03\x04"), starts("\x1f\x8b"), starts(hgameMagic):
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
		return nil, atLine(lineAt(text, firstBad), "this is not UTF-8, though other parts are: save the file as UTF-8")
	}
	return charmap.Windows1252, nil
}

func lineAt(text string, offset int) int {
	return 1 + strings.Count(text[:min(offset, len(text))], "\n")
}
