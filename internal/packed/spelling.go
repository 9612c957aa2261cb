package packed

import "encoding/binary"

// AppendSpelling appends what [AppendPlain] leaves out of a code, which is nothing if the code
// is plain. For each bool and each alias that is the number of plain bytes since the last
// one, and then True for a bool, or the tag and the label of an alias.
func AppendSpelling(spelling, code []byte) []byte {
	plainBytes := 0
	for len(code) > 0 {
		size, _ := Token(code)
		switch code[0] {
		case False, True:
			spelling = binary.AppendUvarint(spelling, uint64(plainBytes))
			spelling = append(spelling, True)
			plainBytes = 0
		case Alias:
			spelling = binary.AppendUvarint(spelling, uint64(plainBytes))
			spelling = append(spelling, code[:size]...)
			plainBytes = 0
		default:
			plainBytes += size
		}
		code = code[size:]
	}
	return spelling
}

// AppendWithSpelling appends the code that has the given plain form and spelling. It is the inverse
// of [AppendPlain] and [AppendSpelling] together.
func AppendWithSpelling(code, plain, spelling []byte) []byte {
	for len(spelling) > 0 {
		plainBytes, size := binary.Uvarint(spelling)
		code = append(code, plain[:plainBytes]...)
		plain = plain[plainBytes:]
		spelling = spelling[size:]

		size, _ = Token(spelling)
		if spelling[0] == True {
			code = append(code, False+plain[0])
			plain = plain[1:]
		} else {
			code = append(code, spelling[:size]...)
		}
		spelling = spelling[size:]
	}
	return append(code, plain...)
}
