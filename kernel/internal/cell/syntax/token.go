package syntax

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
var Keywords = strings.Fields(`and as assert break class continue def del elif else except finally for from global if import in is
	lambda nonlocal not or pass raise return try while with yield`)

// Scan splits any text into tokens, also text that is unfinished or wrong.
func Scan(code string) []Token {
	var tokens []Token
	scan(code, func(t Token) { tokens = append(tokens, t) })
	return tokens
}

// First returns the first token of code that is no comment and no end of a line, or else a Newline.
func First(code string) Token {
	first := Token{Kind: Newline}
	scan(code, func(t Token) {
		if first.Kind == Newline && t.Kind != Comment {
			first = t
		}
	})
	return first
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
		case strings.IndexByte(" \t\r\f", rest[0]) >= 0, rest[0] == '\n' && depth > 0:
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
	case isDigit(first) || first == '.' && len(text) > 1 && isDigit(rune(text[1])):
		return Number, numeral(text)
	case inWord(first):
		n := span(text, inWord)
		if n <= 2 && n < len(text) && (text[n] == '"' || text[n] == '\'') && strings.Trim(text[:n], "rbfuRBFU") == "" {
			return quoted(text, n)
		}
		return Name, n
	}
	for _, symbol := range []string{"...", "**=", "//=", "<<=", ">>=", "**", "//", "<<", ">>", "->", "&&", "||"} {
		if strings.HasPrefix(text, symbol) {
			return Symbol, len(symbol)
		}
	}
	if strings.ContainsRune("=!<>+-*/%&|^:@", first) && strings.HasPrefix(text[1:], "=") {
		return Symbol, 2
	}
	return Symbol, size
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func inWord(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.Is(unicode.Mn, r)
}

// numeral returns the length of the number that text starts with.
func numeral(text string) int {
	if len(text) > 2 && text[0] == '0' && strings.IndexByte("xXoObB", text[1]) >= 0 {
		return 2 + span(text[2:], func(r rune) bool { return r == '_' || unicode.Is(unicode.ASCII_Hex_Digit, r) })
	}
	digits := func(from int) int {
		return from + span(text[from:], func(r rune) bool { return r == '_' || isDigit(r) })
	}
	n := digits(0)
	if strings.HasPrefix(text[n:], ".") {
		n = digits(n + 1)
	}
	if n+1 < len(text) && text[n]|0x20 == 'e' {
		start := n + 1
		if text[start] == '+' || text[start] == '-' {
			start++
		}
		if end := digits(start); end > start {
			return end
		}
	}
	return n
}

func span(text string, belongs func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, belongs))
}

// quoted scans a string whose opening quote is at text[start].
func quoted(text string, start int) (Kind, int) {
	quote := quoteAt(text, start)
	formatted := strings.ContainsAny(text[:start], "fF")
	braces := 0
	for i := start + len(quote); i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && (!formatted || !strings.HasPrefix(text[i+1:], "{")):
			i++
		case c == '\n' && len(quote) == 1 && braces == 0:
			return OpenString, i
		case braces > 0 && (c == '"' || c == '\''): // a field may hold strings in any quotes
			kind, n := quoted(text[i:], 0)
			if kind == OpenString {
				return kind, i + n
			}
			i += n - 1
		case strings.HasPrefix(text[i:], quote):
			return String, i + len(quote)
		case !formatted:
		case braces == 0 && strings.HasPrefix(text[i:], "{{"):
			i++
		case c == '{':
			braces++
		case c == '}':
			braces = max(braces-1, 0)
		}
	}
	return OpenString, len(text)
}

func quoteAt(text string, start int) string {
	quote := text[start : start+1]
	if triple := quote + quote + quote; strings.HasPrefix(text[start:], triple) {
		return triple
	}
	return quote
}

// prefix returns the letters before the quote of a string, in lower case.
func (t Token) prefix() string {
	return strings.ToLower(t.Text[:strings.IndexAny(t.Text, `"'`)])
}

// Place returns the line and column of an offset. They count from 1, the column
// in code points.
func Place(code string, offset int) (line, column int) {
	before := code[:offset]
	return 1 + strings.Count(before, "\n"), 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
}
