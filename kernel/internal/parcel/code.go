package parcel

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"hypergame/kernel/internal/cell/syntax"
)

// codeDigest returns the digest of the def or lambda in text[start:end]: the first 16
// bytes of the SHA-256 of its [spelling], in hexadecimal.
func codeDigest(text string, start, end int) string {
	sum := sha256.Sum256([]byte(spelling(text, start, end)))
	return fmt.Sprintf("%x", sum[:16])
}

// spelling returns the tokens of a def or a lambda, each as it was written and followed
// by a space. Each logical line of a def after the first starts with a newline, and a
// tab for each level of indentation. So comments, blank lines and spacing are left out,
// and nothing depends on how the code is parsed or compiled.
func spelling(text string, start, end int) string {
	var (
		b       strings.Builder
		indents []int // the columns of the blocks that are open
		newLine bool
	)
	tokens := syntax.Code(text[start:end])
	for _, token := range tokens {
		if token.Kind == syntax.Newline {
			newLine = tokens[0].Text == "def" // a lambda spans lines only within brackets, where they mean nothing
			continue
		}
		if newLine {
			column := columnOf(text, start+token.Offset)
			for len(indents) > 0 && indents[len(indents)-1] >= column {
				indents = indents[:len(indents)-1]
			}
			indents = append(indents, column)
			b.WriteString("\n" + strings.Repeat("\t", len(indents)))
			newLine = false
		}
		b.WriteString(token.Text + " ")
	}
	return b.String()
}

// columnOf returns the column of a byte offset, counted from 0, with a tab stop at every eighth
// column.
func columnOf(text string, offset int) int {
	column := 0
	for _, c := range text[strings.LastIndexByte(text[:offset], '\n')+1 : offset] {
		column++
		if c == '\t' {
			column = (column + 7) / 8 * 8
		}
	}
	return column
}
