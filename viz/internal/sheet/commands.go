package sheet

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// cutName splits off the name of a command, from a text that follows a backslash.
func cutName(text string) (name, rest string) {
	n := len(text) - len(strings.TrimLeftFunc(text, unicode.IsLetter))
	if n == 0 {
		_, n = utf8.DecodeRuneInString(text)
	}
	return text[:n], text[n:]
}

// skipSizes passes over one of the [sizes], and reports whether one came next.
func (t *typesetter) skipSizes() bool {
	text, isCommand := strings.CutPrefix(strings.TrimLeft(t.rest, " "), `\`)
	name, rest := cutName(text)
	if !isCommand || !slices.Contains(sizes, name) {
		return false
	}
	t.rest = rest
	return true
}

// command sets what follows a backslash.
func (t *typesetter) command(s setting) (box, class) {
	var name string
	name, t.rest = cutName(t.rest)
	if usual, ok := synonyms[name]; ok {
		name = usual
	}
	if r, ok := symbolNamed(`\` + name); ok {
		return t.character(r, s)
	}
	switch name { // those that LaTeX gets in another spelling
	case "left", "right": // brackets keep their size
		if t.accept(".") || t.rest == "" {
			return box{}, ordinary
		}
		return t.atom(s)
	case "vert":
		return t.character('|', s)
	case "text", "textbf", "textit":
		return t.text(name, s), ordinary
	case "operatorname":
		t.accept("*")
		t.latex.WriteString(`\mathop{`)
		b, _ := t.named("mathrm", s)
		t.latex.WriteString(`{}}\nolimits `) // the empty group keeps a lone letter on the baseline
		return b, operator
	}
	return t.named(name, s)
}

// packaged are the commands, besides symbols, that LaTeX has only with a package.
var packaged = strings.Fields("mathbb mathfrak mathscr boldsymbol binom underset mod")

// named sets a command that goes to LaTeX under the same name.
func (t *typesetter) named(name string, s setting) (b box, c class) {
	command := `\` + name
	t.latex.WriteString(command)
	if slices.Contains(packaged, name) {
		t.needs = append(t.needs, command)
	}
	if mark, ok := accents[name]; ok {
		return mark(t.argument(s, command), s.Size), ordinary
	}
	if font, ok := fonts[name]; ok {
		font.Size = s.Size
		return t.argument(font, command), ordinary
	}
	switch name {
	case "frac":
		return fraction(t.argument(t.smaller(s), command), t.argument(t.smaller(s), command), s.Size), ordinary
	case "binom":
		return binomial(t.argument(t.smaller(s), command), t.argument(t.smaller(s), command), s.Size), ordinary
	case "stackrel":
		return annotated(t.argument(t.smaller(s), command), t.argument(s, command), true, s.Size), relation
	case "underset":
		return annotated(t.argument(t.smaller(s), command), t.argument(s, command), false, s.Size), operator
	case "sqrt":
		var index box
		if t.accept("[") {
			t.latex.WriteString("[{")
			index = t.list(t.smaller(t.smaller(s)), "]")
			t.latex.WriteString("}]")
		}
		return root(index, t.argument(s, command), s.Size), ordinary
	case "pmod", "mod":
		return modulus(t.argument(s, command), name == "pmod", s.Font), ordinary
	case "mathbin":
		return t.argument(s, command), infix
	case "mathrel":
		return t.argument(s, command), relation
	case "mathop":
		return t.argument(s, command), operator
	case "{", "}", "&", "%", "#", "_", "$":
		return s.typeset(name), classOf(rune(name[0]))
	}
	return t.plainCommand(name, s)
}

// fonts are the settings that commands give their argument, but for the size.
var fonts = map[string]setting{
	"mathrm": {}, "mathsf": {}, "mathtt": {}, "mathit": {italic: true},
	"mathbf": {Font: Font{Bold: true}}, "boldsymbol": {Font: Font{Bold: true}, italic: true},
	"mathbb": {alphabet: &blackboard}, "mathcal": {alphabet: &calligraphic}, "mathscr": {alphabet: &calligraphic}, "mathfrak": {alphabet: &fraktur},
}

// plainCommand sets a command without an argument in braces, whose name has gone to LaTeX.
func (t *typesetter) plainCommand(name string, s setting) (b box, c class) {
	if r, _ := utf8.DecodeRuneInString(name); unicode.IsLetter(r) {
		t.latex.WriteString(" ") // ends the name
	}
	if space, ok := spaces[name]; ok {
		return box{width: space * s.Size}, ordinary
	}
	if slices.Contains(operators, name) {
		return s.typeset(name), operator
	}
	switch name {
	case "mid":
		return s.typeset("|"), relation
	case "perp":
		return s.typeset("⊥"), relation
	case "colon":
		return s.typeset(":"), punctuation
	case "backslash":
		return s.typeset(`\`), ordinary
	case "bmod":
		b = s.typeset("mod")
		if s.Size < t.size { // a script has no space around an infix, but a word needs it
			b = padded(b, spaces[";"]*s.Size)
		}
		return b, infix
	case "prime": // the font's own stands as high as a superscript already
		b.put(Font{Size: 1.4 * s.Size}.typeset("′"), 0, -0.5*s.Size)
		return b, ordinary
	case "not":
		t.rest = strings.TrimLeft(t.rest, " ")
		if t.rest == "" || strings.ContainsAny(t.rest[:1], "}^_") {
			t.fail(errors.New(`\not lacks its argument`))
			return b, ordinary
		}
		b, _ = t.atom(s)
		return slashed(b, s.Size), relation
	}
	t.fail(fmt.Errorf(`\%s is unknown here: help(plot) says what a label can hold`, name))
	return b, ordinary
}

// text sets the argument of \text, \textbf or \textit.
func (t *typesetter) text(name string, s setting) (b box) {
	opened := t.accept("{")
	words, rest, closed := strings.Cut(t.rest, "}")
	t.rest = rest
	if !opened || !closed || strings.ContainsAny(words, `\{`+formulaStart) {
		t.fail(fmt.Errorf(`\%s takes plain words in braces`, name))
		return b
	}
	spelled := texSource(words)
	if spelled.unprintable {
		t.fail(fmt.Errorf("LaTeX cannot set %q: write it outside the formula", words))
	}
	source := spelled.source
	if name != "text" {
		source = `\` + name + "{" + source + "}"
	}
	if s.Size < t.size {
		source = `\scriptsize ` + source
	}
	t.latex.WriteString(`\mbox{` + source + `}`)

	font := Font{Size: s.Size, Bold: s.Bold || name == "textbf"}
	if name != "textit" {
		return font.typeset(words)
	}
	for _, r := range words {
		if unicode.Is(unicode.Latin, r) {
			b.add(run{face: italic, text: string(r), size: italicScale * s.Size})
		} else {
			b.append(font.typeset(string(r)))
		}
	}
	return b
}
