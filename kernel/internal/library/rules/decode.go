package rules

import (
	"encoding/binary"
	"math/big"
	"unicode/utf8"

	"hypergame/internal/packed"
	"hypergame/kernel/internal/cell/arena"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/int192"
	"hypergame/kernel/internal/cell/object"
)

// maxNesting is the depth of the deepest position that is not left to the interpreter, which knows the limits.
const maxNesting = 200

// decode returns the position that starts a code, and the rest of that. It lies within depth others.
func (w *worker) decode(code string, depth int) (x word.Word, rest string) {
	switch tag := code[0]; tag {
	case packed.Tuple:
		n, size := packed.ReadHead(code)
		tuple, items := w.NewArray(word.TupleKind, int(n))
		rest = w.decodeItems(items, code[size:], depth)
		return w.Normalize(tuple), rest
	case packed.Int:
		n, size := packed.ReadInt(code)
		if !word.Fits(n) {
			return w.NewInt(int192.FromInt64(n)), code[size:]
		}
		return word.Int(int(n)), code[size:]
	case packed.String:
		n, size := packed.ReadHead(code)
		return w.decodeText(code[size:][:n]), code[size:][n:]
	case packed.Positive, packed.Negative:
		n, size := packed.ReadHead(code)
		return w.decodeLargeInt([]byte(code[size:][:n]), tag == packed.Negative), code[size:][n:]
	case packed.Set:
		n, size := packed.ReadHead(code)
		_, members := w.NewArray(word.TupleKind, int(n))
		rest = w.decodeItems(members, code[size:], depth)
		return w.NewFrozenSet(members), rest
	case packed.Record, packed.Alias:
		return w.decodeInstance(code, depth)
	case packed.None:
		return word.None, code[1:]
	case packed.False, packed.True:
		return word.Bool(tag == packed.True), code[1:]
	default:
		return word.Int(int(tag)), code[1:]
	}
}

// decodeItems fills some items, and returns the rest of the code.
func (w *worker) decodeItems(items []word.Word, code string, depth int) (rest string) {
	if depth > maxNesting {
		arena.Bail(arena.TooLarge)
	}
	for i := range items {
		switch tag := code[0]; {
		case tag < packed.None:
			items[i], code = word.Int(int(tag)), code[1:]
		case tag == packed.Tuple && code[1] == 2 && code[2]|code[3] < 0x80:
			items[i], code = word.Origin|word.Word(code[2])<<36|word.Word(code[3])<<8, code[4:]
		default:
			items[i], code = w.decode(code, depth+1)
		}
	}
	return code
}

func (w *worker) decodeText(text string) word.Word {
	x, chars := w.NewArray(word.TextKind, len(text))
	for i := range chars {
		if text[i] >= utf8.RuneSelf {
			return w.Unbox(object.String(text))
		}
		chars[i] = word.Char(rune(text[i]))
	}
	return w.Normalize(x)
}

func (w *worker) decodeLargeInt(magnitude []byte, negative bool) word.Word {
	if len(magnitude) == 8 && !negative { // a board of 64 bits
		return w.NewInt(int192.Int{Low: binary.BigEndian.Uint64(magnitude)})
	}
	if n, ok := int192.FromBytes(magnitude, negative); ok {
		return w.NewInt(n)
	}
	n := new(big.Int).SetBytes(magnitude)
	if negative {
		n.Neg(n)
	}
	return w.Unbox(object.MakeBigInt(n))
}

func (w *worker) decodeInstance(code string, depth int) (x word.Word, rest string) {
	found := w.classes.find(code)
	if found == nil {
		n, size := packed.ReadHead(code)
		w.batch.unknownType.Store(object.ClassOf(code[size:][:n]))
		arena.Bail(arena.NotPlainData)
	}
	rest = code[len(found.prefix):]
	if found.record == nil {
		return found.member, rest
	}
	record, fields := w.NewRecord(found.record)
	return record, w.decodeItems(fields, rest, depth)
}
