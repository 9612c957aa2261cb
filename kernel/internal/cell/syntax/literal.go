package syntax

import (
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/object"
)

// maxNumeral bounds the time to convert one, which cannot be interrupted.
const maxNumeral = 100_000

func number(t Token) object.Value {
	at := Pos(t.Offset)
	text := strings.ToLower(t.Text)
	if len(text) > maxNumeral {
		fail(at, "a numeral may have at most %s digits", job.Count(maxNumeral))
	}
	switch {
	case !strings.HasPrefix(text, "0x") && strings.ContainsAny(text, ".e"):
		if f, err := strconv.ParseFloat(text, 64); err == nil || f != 0 { // too large is infinite
			return object.Float(f)
		}
	case len(text) > 1 && text[0] == '0' && !strings.ContainsAny(text, "xob") && strings.Trim(text, "0_") != "":
		fail(at, "a numeral cannot start with 0: for octal write 0o17")
	default:
		if n, ok := new(big.Int).SetString(text, 0); ok {
			return object.MakeBigInt(n)
		}
	}
	fail(at, "%.40s is not a numeral", t.Text)
	return nil
}

// strings reads literals that stand side by side.
func (p *parser) strings() Node {
	at := p.pos()
	isBytes := strings.Contains(p.tokens[0].prefix(), "b")
	var parts []Node
	for p.tokens[0].Kind == String {
		t := p.next()
		prefix := t.prefix()
		if strings.Contains(prefix, "b") != isBytes || isBytes && strings.Contains(prefix, "f") {
			fail(Pos(t.Offset), "bytes and strings cannot be joined")
		}
		quote := len(quoteAt(t.Text, len(prefix)))
		l := literal{p, prefix, t.Offset + len(prefix) + quote, t.End() - quote}
		parts = append(parts, l.parts(false)...)
	}
	var whole strings.Builder
	for _, part := range parts {
		text, ok := part.(*Const)
		if !ok {
			return &Text{at, parts}
		}
		whole.WriteString(string(text.Value.(object.String)))
	}
	if isBytes {
		return &Const{at, object.Bytes(whole.String())}
	}
	return &Const{at, object.String(whole.String())}
}

// A literal is what is left to read between the quotes of a string.
type literal struct {
	p        *parser
	prefix   string
	from, to int
}

func (l *literal) rest() string { return l.p.text[l.from:l.to] }

// parts reads to the end, or in a format specification to its closing brace.
func (l *literal) parts(inSpec bool) (parts []Node) {
	var text []byte
	flush := func() {
		if text != nil {
			parts = append(parts, &Const{Pos(l.from), object.String(text)})
			text = nil
		}
	}
	formatted := strings.Contains(l.prefix, "f")
	raw := strings.Contains(l.prefix, "r")
	for l.from < l.to && (!inSpec || l.rest()[0] != '}') {
		switch rest := l.rest(); {
		case rest[0] == '\\' && !raw:
			text = l.escape(text)
		case !formatted || rest[0] != '{' && rest[0] != '}':
			text = append(text, rest[0])
			l.from = l.from + 1
		case !inSpec && len(rest) > 1 && rest[1] == rest[0]:
			text = append(text, rest[0])
			l.from = l.from + 2
		case rest[0] == '}':
			fail(Pos(l.from), "a single } in an f-string closes nothing: write }}")
		default:
			flush()
			parts = append(parts, l.field()...)
		}
	}
	flush()
	return parts
}

// field reads {x=!r:spec}.
func (l *literal) field() (parts []Node) {
	f := &Field{Pos: Pos(l.from)}
	start := l.from + 1
	inner := &parser{text: l.p.text, depth: l.p.depth, enclosure: l.p.enclosure}
	for depth := 0; ; {
		l.from++
		rest := strings.TrimLeft(l.rest(), " \t\n")
		l.from = l.to - len(rest)
		if rest == "" {
			fail(f.Pos, "this { is never closed")
		}
		kind, n := next(rest)
		if word := rest[:n]; depth == 0 && (word == "}" || word == "!" || word == "=" || word[0] == ':') {
			break
		}
		depth += strings.Count("([{", rest[:1]) - strings.Count(")]}", rest[:1])
		inner.tokens = append(inner.tokens, Token{Kind: kind, Text: rest[:n], Offset: l.from})
		l.from += n - 1
	}
	inner.tokens = append(inner.tokens, Token{Kind: Newline, Text: "}", Offset: l.from})
	f.X = inner.tuple(inner.item)
	if !inner.atLineEnd() {
		inner.unexpected("'}'")
	}
	if rest, shown := strings.CutPrefix(l.rest(), "="); shown {
		l.from = l.to - len(strings.TrimLeft(rest, " "))
		parts = []Node{&Const{f.Pos, object.String(l.p.text[start:l.from])}}
		if !strings.HasPrefix(l.rest(), ":") {
			f.Conversion = 'r'
		}
	}
	if rest := l.rest(); len(rest) > 1 && rest[0] == '!' && strings.IndexByte("rsa", rest[1]) >= 0 {
		f.Conversion = rest[1]
		l.from += 2
	}
	f.Spec = &Const{f.Pos, object.String("")}
	if strings.HasPrefix(l.rest(), ":") {
		l.from++
		deeper(&l.p.depth, f.Pos)
		f.Spec = &Text{f.Pos, l.parts(true)}
		l.p.depth--
	}
	if !strings.HasPrefix(l.rest(), "}") {
		fail(Pos(l.from), "want } to close the field")
	}
	l.from++
	return append(parts, f)
}

// escape reads a backslash and what it governs, and appends their meaning.
func (l *literal) escape(text []byte) []byte {
	rest := l.rest()[1:]
	at := Pos(l.from)
	l.from++
	code := func(digits string, base int) rune {
		n, err := strconv.ParseUint(digits, base, 32)
		if err != nil || n > utf8.MaxRune {
			fail(at, `this escape needs more digits, or is out of range: for a backslash write \\ or r"…"`)
		}
		return rune(n)
	}
	if rest == "" {
		return append(text, '\\')
	}
	var r rune
	isBytes := strings.Contains(l.prefix, "b")
	simple := strings.IndexByte("abfnrtv\\'\"", rest[0])
	octal := min(3, span(rest, func(r rune) bool { return '0' <= r && r <= '7' }))
	switch width := map[byte]int{'x': 2, 'u': 4, 'U': 8}[rest[0]]; {
	case rest[0] == '\n':
		l.from++
		return text
	case simple >= 0:
		r = rune("\a\b\f\n\r\t\v\\'\""[simple])
		l.from = l.from + 1
	case octal > 0:
		r = code(rest[:octal], 8)
		l.from = l.from + octal
	case width == 2 || width > 0 && !isBytes:
		r = code((rest[:min(len(rest), width+1)] + "        ")[1:width+1], 16)
		l.from = l.from + 1 + width
		if utf16.IsSurrogate(r) {
			fail(at, `a string cannot hold a surrogate here: write the whole code point, as in \U0001f600`)
		}
	case strings.HasPrefix(rest, "N{") && !isBytes:
		fail(at, `characters cannot be named: type the character itself, or write \u221e`)
	default:
		r = '\\'
	}
	if isBytes {
		return append(text, byte(r))
	}
	return utf8.AppendRune(text, r)
}

// Literal returns the value of a text that is a constant, or a tuple of such.
func Literal(text string) (object.Value, error) {
	cell, err := Parse(strings.TrimSpace(text))
	if err != nil {
		return nil, err
	}
	if len(cell.Body) == 1 {
		if last, ok := cell.Body[0].(*Return); ok && literalValue(last.X) != nil {
			return literalValue(last.X), nil
		}
	}
	return nil, &Error{0, "want a constant"}
}

// literalValue returns nil for an expression that is no constant.
func literalValue(n Node) object.Value {
	switch n := n.(type) {
	case *Const:
		return n.Value
	case *Unary:
		if f, ok := literalValue(n.X).(object.Float); ok && n.Op == "-" {
			return -f
		}
	case *Display:
		items := make(object.Tuple, len(n.Items))
		for i, item := range n.Items {
			items[i] = literalValue(item)
		}
		if n.Shape == Tuple && !slices.Contains(items, nil) {
			return items
		}
	}
	return nil
}
