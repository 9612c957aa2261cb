package object

import (
	"strings"
	"unicode/utf8"
)

// Len implements [Sequence].
func (b Bytes) Len() int { return len(b) }

// Index implements [Sequence].
func (b Bytes) Index(i int) Value { return MakeInt(int(b[i])) }

// Slice implements [Slicer].
func (b Bytes) Slice(indices Range) Value {
	if indices.Step == 1 {
		return b[indices.Start:max(indices.Start, indices.Stop)]
	}
	return Bytes(gatherRange(make([]byte, indices.Len()), []byte(b), indices))
}

// ToByte returns an int from 0 to 255.
func (t *Thread) ToByte(x Value) (byte, error) {
	n, err := t.integer(x)
	if n < 0 || n > 255 {
		err = Errorf("ValueError", "a byte must be from 0 to 255, got %s", Brief(x))
	}
	return byte(n), err
}

func (t *Thread) bytesContain(b Bytes, x Value) (bool, error) {
	own, err := t.CallSpecial(x, specialBytes) // as a bytearray has
	if err != nil {
		return false, err
	}
	if own != nil {
		x = own
	}
	if part, ok := x.(Bytes); ok {
		return strings.Contains(string(b), string(part)), nil
	}
	c, err := t.ToByte(x)
	return strings.IndexByte(string(b), c) >= 0, err
}

// limitOf returns the greatest code point of an encoding in which each is a byte, or 0 for UTF-8.
func limitOf(args Tuple) (rune, error) {
	name, err := toText(argument(args, 0, String("utf-8")))
	if err != nil {
		return 0, err
	}
	if argument(args, 1, String("strict")) != String("strict") {
		return 0, Errorf("NotImplementedError", `errors can only be "strict" here`)
	}
	switch strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(name)) {
	case "utf8":
		return 0, nil
	case "ascii":
		return 127, nil
	case "latin1", "iso88591":
		return 255, nil
	}
	return 0, Errorf("LookupError", "the encoding %s is not known here, only utf-8, ascii and latin-1", name)
}

func encode(_ *Thread, s String, args Tuple) (Value, error) {
	limit, err := limitOf(args)
	if limit == 0 {
		return Bytes(s), err
	}
	var out []byte
	for _, r := range s {
		if r > limit {
			return nil, Errorf("UnicodeEncodeError", "this encoding lacks %q", r)
		}
		out = append(out, byte(r))
	}
	return Bytes(out), nil
}

func decode(_ *Thread, b Bytes, args Tuple) (Value, error) {
	limit, err := limitOf(args)
	if err != nil {
		return nil, err
	}
	if limit == 0 && !utf8.ValidString(string(b)) || limit == 127 && !isASCII(String(b)) {
		return nil, Errorf("UnicodeDecodeError", "the bytes are no text in this encoding")
	}
	if limit < 255 {
		return String(b), nil
	}
	points := make([]rune, len(b))
	for i := range points {
		points[i] = rune(b[i])
	}
	return String(points), nil
}

func init() {
	StringType.define(members{"encode": method(0, 2, encode).named("encoding", "errors")})
	BytesType.define(members{"decode": method(0, 2, decode).named("encoding", "errors")})
}
