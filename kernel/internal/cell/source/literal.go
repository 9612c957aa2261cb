package source

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"
)

// Respell returns code with the literals that Python and Starlark spell
// differently, such as "\xe9" and 1_000, in Starlark's spelling. Spaces keep
// what follows them in its column.
func Respell(code string, tokens []Token) string {
	var out strings.Builder
	done := 0
	for _, t := range tokens {
		text := t.Text
		switch {
		case t.Kind == Number && strings.Contains(text, "_") && !strings.Contains(text, "__") && !strings.HasSuffix(text, "_"):
			text = strings.ReplaceAll(text, "_", "")
		case t.Kind == String && t.prefix() == "" && strings.Contains(text, `\`):
			text = escape().ReplaceAllStringFunc(text, codePoint)
		}
		if text != t.Text {
			out.WriteString(code[done:t.Offset])
			out.WriteString(text)
			out.WriteString(strings.Repeat(" ", utf8.RuneCountInString(t.Text)-utf8.RuneCountInString(text)))
			done = t.End()
		}
	}
	return out.String() + code[done:]
}

// escape matches an escaped backslash, a surrogate pair, or a hexadecimal or
// octal escape beyond ASCII.
var escape = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\\\\|\\u(?i:d[89ab][0-9a-f]{2})\\u(?i:d[c-f][0-9a-f]{2})|\\x(?i:[89a-f][0-9a-f])|\\[2-7][0-7]{2}`)
})

func codePoint(escape string) string {
	number := func(digits string, base int) rune {
		n, _ := strconv.ParseInt(digits, base, 32) // the pattern has checked them
		return rune(n)
	}
	switch escape[1] {
	case '\\':
		return escape
	case 'u':
		return string(utf16.DecodeRune(number(escape[2:6], 16), number(escape[8:], 16)))
	case 'x':
		return string(number(escape[2:], 16))
	}
	return string(number(escape[1:], 8))
}
