package packed

import (
	"cmp"
	"strings"
)

// In the plain form of a code, a bool is the int that it equals and an alias is its content
// alone. So two positions are equal in Python exactly if their plain forms are the same bytes.

// AppendPlain appends the plain form of the first code in code, and also returns the bytes after
// that code.
func AppendPlain[T string | []byte](plain []byte, code T) (_ []byte, rest T) {
	copied, at := 0, 0
	for pending := 1; pending > 0; pending-- {
		tag := code[at]
		if tag <= None {
			at++
			continue
		}
		size, inner := Token(code[at:])
		switch tag {
		case False, True:
			plain = append(plain, code[copied:at]...)
			plain = append(plain, tag-False)
			copied = at + size
		case Alias:
			plain = append(plain, code[copied:at]...)
			copied = at + size
		}
		at += size
		pending += inner
	}
	return append(plain, code[copied:at]...), code[at:]
}

// IsPlain reports whether a code holds no bool and no alias.
func IsPlain(code string) bool {
	for at := 0; at < len(code); {
		switch tag := code[at]; {
		case tag <= None:
			at++
		case tag == Int: // quicker than Token, which works out the value
			at++
			for code[at] >= 0x80 {
				at++
			}
			at++
		case !IsPlainTag(tag):
			return false
		default:
			size, _ := Token(code[at:])
			at += size
		}
	}
	return true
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
