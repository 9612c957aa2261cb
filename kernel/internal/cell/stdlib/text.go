package stdlib

import (
	"context"
	"errors"
	"fmt"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

func texts() []bind.Builtin {
	return []bind.Builtin{
		pure("ascii(x)", "`repr(x)`, with escapes for all that is not ASCII.", "len(ascii(\"∞\"))\n# => 8", func(ctx context.Context, x object.Value) (string, error) {
			return object.From(ctx).ASCII(x)
		}),
		impure(`bytearray(source=(), encoding=...)`, "Bytes that can be changed.", "b = bytearray(2)\nb[0] = 104\nb\n# => bytearray(b'h\\x00')", memberOf("_bytes", "bytearray")),
		maker(object.BytesType, pure("bytes(source=(), encoding=..., errors=...)", "The bytes of a list of ints, or of a string in an encoding. For an int, so many zeros.",
			"bytes([104, 105])\n# => b'hi'", bind.Direct(toBytes))),
		pure("chr(i)", "The character with a code point.", "chr(8734)\n# => '∞'", unary(chr)),
		pure(`format(value, spec="")`, "A value as text, laid out by one of Python's format specifications.",
			"format(2 / 3, \".2f\"), format(5, \"04b\"), format(1234567, \",\")\n# => ('0.67', '0101', '1,234,567')",
			bind.Direct(format)),
		pure("ord(c)", "The code point of a character.", "ord(\"a\")\n# => 97", unary(ord)),
		pure("repr(x)", "The text that shows `x`, with quotes around strings.", "repr((1,))\n# => '(1,)'", object.Repr),
		maker(object.StringType, pure(`str(x="", encoding=..., errors=...)`, "`x` as text. With an encoding, the text that bytes stand for.",
			"str(3 / 4)\n# => '0.75'", bind.Direct(toString))),
	}
}

func format(t *object.Thread, args bind.Args) (object.Value, error) {
	spec, ok := object.AsString(args.At(1))
	if !ok {
		return nil, fmt.Errorf("spec: %w", object.Want("a string", args.At(1)))
	}
	text, err := t.Format(args.At(0), spec)
	return t.Text(text), err
}

func chr(t *object.Thread, x object.Value) (object.Value, error) {
	n, err := toShortInt(t, x)
	switch {
	case err != nil:
		return nil, err
	case n < 0 || n > unicode.MaxRune:
		return nil, errors.New("a code point must be from 0 to 0x10ffff")
	case utf16.IsSurrogate(rune(n)):
		return nil, object.Errorf("NotImplementedError", "a string cannot hold a surrogate, from 0xd800 to 0xdfff, here")
	}
	return t.Text(string(rune(n))), nil
}

func ord(_ *object.Thread, x object.Value) (object.Value, error) {
	if b, ok := x.(object.Bytes); ok && len(b) == 1 {
		return b.Index(0), nil
	}
	text, _ := object.AsString(x)
	if r, size := utf8.DecodeRuneInString(text); size > 0 && size == len(text) {
		return object.MakeInt(r), nil
	}
	return nil, object.Errorf("TypeError", "want one character, got %s", object.Brief(x))
}

var (
	bytesName  = object.Select("__bytes__")
	decodeName = object.Select("decode")
	encodeName = object.Select("encode")
)

// recode calls encode or decode for the arguments of bytes or str.
func recode(t *object.Thread, method *object.Selector, args bind.Args) (object.Value, error) {
	f, err := t.OptionalAttr(args.At(0), method)
	if f == nil && err == nil {
		err = object.Errorf("TypeError", "a value of type %s takes no encoding", args.At(0).Type())
	}
	if err != nil {
		return nil, err
	}
	var kwargs []object.Keyword
	for i, name := range []string{"encoding", "errors"} {
		if value := args.At(1 + i); value != nil {
			kwargs = append(kwargs, object.Keyword{Name: name, Value: value})
		}
	}
	return t.Apply(f, nil, kwargs)
}

func toString(t *object.Thread, args bind.Args) (object.Value, error) {
	if args.At(1) != nil || args.At(2) != nil {
		return recode(t, decodeName, args)
	}
	text, err := t.Str(args.At(0))
	return object.String(text), err
}

func toBytes(t *object.Thread, args bind.Args) (object.Value, error) {
	x := args.At(0)
	if args.At(1) != nil || args.At(2) != nil {
		return recode(t, encodeName, args)
	}
	own, err := t.CallSpecial(x, bytesName)
	switch {
	case err != nil || is[object.Bytes](own):
		return own, err
	case own != nil:
		return nil, object.Want("bytes from __bytes__", own)
	case is[object.Bytes](x):
		return x, nil
	case is[object.String](object.Unwrap(x)):
		return nil, object.Errorf("TypeError", "a string needs an encoding: write s.encode()")
	case !object.IsIterable(x):
		return zeroBytes(t, x)
	}
	items, err := t.Items(x)
	out := make([]byte, len(items))
	for i := 0; i < len(out) && err == nil; i++ {
		out[i], err = t.ToByte(items[i])
	}
	return object.Bytes(out), err
}

func zeroBytes(t *object.Thread, count object.Value) (object.Value, error) {
	n, err := toShortInt(t, count)
	if n < 0 {
		err = errors.New("the count must not be negative")
	}
	if err != nil {
		return nil, err
	}
	return t.Binary(object.Mul, object.Bytes("\x00"), object.MakeInt(n))
}
