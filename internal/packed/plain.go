package packed

import (
	"bytes"
	"cmp"
	"strings"
)

// In the plain form of a code, a bool is the int that it equals and an alias is its content
// alone. So two positions are equal in Python exactly if their plain forms are the same bytes.

// AppendPlain appends the plain form of the first code in code, and also returns the bytes after
// that code.
func AppendPlain[T string | []byte](plain []byte, code T) (_ []byte, rest T) {
	at := 0
	for pending := 1; pending > 0; pending-- {
		switch tag := code[at]; {
		case tag <= None:
			plain = append(plain, tag)
			at++
		case tag <= True:
			plain = append(plain, tag-False)
			at++
		case tag == Tuple && code[at+1] < 0x80: // this case and the next are quicker than Token
			plain = append(plain, tag, code[at+1])
			pending += int(code[at+1])
			at += 2
		case tag == Alias && code[at+1] < 0x80:
			pending++
			at += 2 + int(code[at+1])
		default:
			size, inner := Token(code[at:])
			if tag != Alias {
				plain = append(plain, code[at:at+size]...)
			}
			pending += inner
			at += size
		}
	}
	return plain, code[at:]
}

// IsPlain reports whether a code holds no bool and no alias.
func IsPlain(code string) bool {
	for at := 0; at < len(code); {
		switch tag := code[at]; {
		case tag <= None:
			at++
		case tag == Int || tag == Tuple || tag == Set: // quicker than Token, which works out the varint
			at++
			for code[at] >= 0x80 {
				at++
			}
			at++
		case !IsPlainTag(tag):
			return false
		case code[at+1] < 0x80: // a length
			at += 2 + int(code[at+1])
		default:
			size, _ := Token(code[at:])
			at += size
		}
	}
	return true
}

// MayBeSpelt is a quick test on any number of codes. If it returns false, all are plain.
func MayBeSpelt(codes []byte) bool {
	return bytes.IndexByte(codes, False) >= 0 || bytes.IndexByte(codes, True) >= 0 || bytes.IndexByte(codes, Alias) >= 0
}

// IsPlainTag reports whether a plain code may start with a byte.
func IsPlainTag(tag byte) bool { return tag != False && tag != True && tag != Alias }

// Unalias returns code without the label of an alias, if it starts with one.
func Unalias[T string | []byte](code T) T {
	if code[0] != Alias {
		return code
	}
	size, _ := Token(code)
	return code[size:]
}

// ReadIntLike is like [ReadInt], but also takes a bool, or an alias of an integer.
func ReadIntLike[T string | []byte](code T) (n int64, size int) {
	if tag := code[0]; tag == False || tag == True {
		return int64(tag - False), 1
	}
	content := Unalias(code)
	n, size = ReadInt(content)
	if size == 0 {
		return 0, 0
	}
	return n, size + len(code) - len(content)
}

// ComparePlain compares the plain forms of two codes as bytes, without making them.
func ComparePlain(a, b string) int {
	for a != "" && b != "" {
		if a[0] <= None && b[0] <= None { // the commonest tokens
			if a[0] != b[0] {
				return cmp.Compare(a[0], b[0])
			}
			a, b = a[1:], b[1:]
			continue
		}
		var x, y string
		x, a = cutPlainToken(a)
		y, b = cutPlainToken(b)
		if x != y { // and then neither is a prefix of the other
			return strings.Compare(x, y)
		}
	}
	return strings.Compare(a, b)
}

// cutPlainToken returns the plain form of the first token of code, and the bytes after it.
func cutPlainToken(code string) (token, rest string) {
	code = Unalias(code)
	switch code[0] {
	case False:
		return "\x00", code[1:]
	case True:
		return "\x01", code[1:]
	}
	size, _ := Token(code)
	return code[:size], code[size:]
}
