// Package source reads the text of a cell where Starlark's parser cannot: text
// that is unfinished, or that is Python and not Starlark.
package source

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Kind is a class of tokens.
type Kind uint8

// The kinds of tokens. Keywords are names.
const (
	Name Kind = iota
	Number
	String     // with its prefix and quotes
	OpenString // one that lacks its closing quote
	Comment
	Symbol
	Newline // the end of a logical line
)

// A Token is a word of a cell.
type Token struct {
	Kind   Kind
	Text   string
	Offset int // in bytes
	Depth  int // of the brackets around it; a bracket lies outside itself
}

// End returns the offset just after the token.
func (t Token) End() int { return t.Offset + len(t.Text) }

// Keywords lists the keywords of the cell language.
var Keywords = strings.Fields("and break continue def elif else for if in lambda load not or pass return while")

// Scan splits any text into tokens.
func Scan(code string) []Token {
	var tokens []Token
	scan(code, func(t Token) { tokens = append(tokens, t) })
	return tokens
}

// Count returns the number of tokens in code, without allocating.
func Count(code string) (n int) {
	scan(code, func(Token) { n++ })
	return n
}

func scan(code string, visit func(Token)) {
	depth := 0
	for i := 0; i < len(code); {
		rest := code[i:]
		switch {
		case strings.HasPrefix(rest, "\\\n"):
			i += 2
			continue
		case strings.IndexByte(" \t\r", rest[0]) >= 0, rest[0] == '\n' && depth > 0:
			i++
			continue
		case strings.IndexByte(")]}", rest[0]) >= 0:
			depth = max(depth-1, 0)
		}
		kind, n := next(rest)
		visit(Token{kind, rest[:n], i, depth})
		if strings.IndexByte("([{", rest[0]) >= 0 {
			depth++
		}
		i += n
	}
}

// Code returns the tokens of code that are not comments.
func Code(code string) []Token {
	return slices.DeleteFunc(Scan(code), func(t Token) bool { return t.Kind == Comment })
}

// next returns the kind and length of the token that text starts with.
func next(text string) (Kind, int) {
	first, size := utf8.DecodeRuneInString(text)
	switch {
	case first == '\n':
		return Newline, 1
	case first == '#':
		return Comment, span(text, func(r rune) bool { return r != '\n' })
	case first == '"' || first == '\'':
		return quoted(text, 0)
	case '0' <= first && first <= '9':
		return Number, span(text, func(r rune) bool { return inWord(r) || r == '.' })
	case inWord(first):
		n := span(text, inWord)
		if n <= 2 && n < len(text) && (text[n] == '"' || text[n] == '\'') && strings.Trim(text[:n], "rbfuRBFU") == "" {
			return quoted(text, n)
		}
		return Name, n
	}
	for _, symbol := range []string{"**=", "//=", "<<=", ">>=", "**", "//", "<<", ">>", "->", "&&", "||"} {
		if strings.HasPrefix(text, symbol) {
			return Symbol, len(symbol)
		}
	}
	if strings.ContainsRune("=!<>+-*/%&|^:", first) && strings.HasPrefix(text[1:], "=") {
		return Symbol, 2
	}
	return Symbol, size
}

func inWord(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func span(text string, belongs func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, belongs))
}

// quoted scans a string whose opening quote is at text[start].
func quoted(text string, start int) (Kind, int) {
	quote := text[start : start+1]
	if triple := quote + quote + quote; strings.HasPrefix(text[start:], triple) {
		quote = triple
	}
	for i := start + len(quote); i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == '\n' && len(quote) == 1:
			return OpenString, i
		case strings.HasPrefix(text[i:], quote):
			return String, i + len(quote)
		}
	}
	return OpenString, len(text)
}

// prefix returns the letters before the quote of a string, in lower case.
func (t Token) prefix() string {
	return strings.ToLower(t.Text[:strings.IndexAny(t.Text, `"'`)])
}

// Offset returns the offset in code of a line and a column, which count from 1,
// the column in code points.
func Offset(code string, line, column int) int {
	rest := code
	for range line - 1 {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	for ; column > 1 && rest != "" && rest[0] != '\n'; column-- {
		_, size := utf8.DecodeRuneInString(rest)
		rest = rest[size:]
	}
	return len(code) - len(rest)
}

// Place is the inverse of [Offset].
func Place(code string, offset int) (line, column int) {
	before := code[:offset]
	return 1 + strings.Count(before, "\n"), 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
}
