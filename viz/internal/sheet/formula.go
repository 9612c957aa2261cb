package sheet

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"gonum.org/v1/plot/vg"

	"hypergame/internal/tex"
)

// gonum/plot knows a label only as a string, so a formula stands within one,
// between two of the code points that Unicode sets aside for a program's own use.
const formulaStart, formulaEnd = "\uFDD0", "\uFDD1"

// maxFormula bounds the bytes of a formula, which is never broken across lines.
const maxFormula = 500

// Formula returns the text that stands for some mathematics in LaTeX's notation.
func Formula(source string) (string, error) {
	source = strings.Join(strings.Fields(source), " ")
	if _, _, err := typeset(source, Font{Size: 10}); err != nil {
		return "", err
	}
	return formulaStart + source + formulaEnd, nil
}

// Plain returns a text with its formulas between dollar signs.
var Plain = strings.NewReplacer(formulaStart, "$", formulaEnd, "$").Replace

// cutUnit splits off what a text begins with: a formula, or else one character.
func cutUnit(s string) (unit, rest string) {
	_, n := utf8.DecodeRuneInString(s)
	if strings.HasPrefix(s, formulaStart) {
		if i := strings.Index(s[:min(len(s), maxFormula+2*len(formulaEnd))], formulaEnd); i >= 0 {
			n = i + len(formulaEnd)
		}
	}
	return s[:n], s[n:]
}

// formula typesets a unit from [cutUnit], and reports whether it is a formula.
func (f Font) formula(unit string) (b box, spelled latex, ok bool) {
	if len(unit) <= utf8.UTFMax {
		return b, spelled, false
	}
	b, spelled, err := typeset(unit[len(formulaStart):len(unit)-len(formulaEnd)], f)
	return b, spelled, err == nil
}

// A latex is the source of a formula or a line, with what a document needs to set it.
type latex struct {
	source      string
	needs       []string // the commands in it that only a package defines
	unprintable bool     // whether it has a character that LaTeX would refuse or misprint
}

// typeset lays out a formula by a small part of TeX's rules for text style (Knuth,
// The TeXbook, appendix G). It also spells it for LaTeX, from what it has
// understood, so nothing else of the source can reach a document.
func typeset(source string, f Font) (b box, spelled latex, err error) {
	if len(source) > maxFormula {
		return b, spelled, fmt.Errorf("a formula can have %d bytes, and this has %d", maxFormula, len(source))
	}
	t := typesetter{rest: source, size: f.Size}
	b = t.list(setting{Font: Font{Size: f.Size}, italic: true}, "")
	if t.rest != "" {
		t.fail(errors.New("a } closes nothing"))
	}
	return b, latex{source: t.latex.String(), needs: t.needs, unprintable: t.unprintable}, t.err
}

// A typesetter reads a formula by recursive descent.
type typesetter struct {
	rest        string    // the source that is still to read
	size        vg.Length // of the formula as a whole
	latex       strings.Builder
	needs       []string // as in a [latex]
	unprintable bool
	err         error
}

// A setting is the font in which a part of a formula is set.
type setting struct {
	Font
	italic   bool      // for Latin letters
	alphabet *alphabet // or nil
}

// A class says how much space an atom has around it.
type class uint8

const (
	opening class = iota // and the start of a list
	ordinary
	operator // such as log
	infix
	relation
	punctuation
)

// gap returns the space between two atoms, in ems.
func gap(before, after class) vg.Length {
	switch {
	case before == opening || before == relation && after == relation:
		return 0
	case before == relation || after == relation:
		return 5.0 / 18
	case before == infix || after == infix:
		return 4.0 / 18
	case before == punctuation || after == operator || before == operator && after == ordinary:
		return 3.0 / 18
	}
	return 0
}

// fail records the first error, and ends the reading.
func (t *typesetter) fail(err error) {
	t.rest = ""
	if t.err == nil {
		t.err = err
	}
}

// accept takes a token if it comes next.
func (t *typesetter) accept(token string) (ok bool) {
	t.rest, ok = strings.CutPrefix(strings.TrimLeft(t.rest, " "), token)
	return ok
}

// list sets atoms, with their scripts, up to a closing bracket.
func (t *typesetter) list(s setting, closer string) (b box) {
	last := opening // the class of the atom before
	for {
		if closer != "" && t.accept(closer) {
			return b
		}
		t.rest = strings.TrimLeft(t.rest, " ")
		if t.rest == "" || t.rest[0] == '}' {
			if closer != "" {
				t.fail(fmt.Errorf("a %s is missing", closer))
			}
			return b
		}
		if t.skipSizes() {
			continue
		}
		atom := box{}
		class := ordinary
		if t.rest[0] != '^' && t.rest[0] != '_' {
			atom, class = t.atom(s)
		}
		if class == infix && last != ordinary { // a sign
			class = ordinary
		}
		if s.Size == t.size || last == operator { // scripts are set close
			b.width += gap(last, class) * s.Size
		}
		b.append(t.scripts(atom, s))
		last = class
	}
}

// smaller returns the setting for scripts and fractions.
func (t *typesetter) smaller(s setting) setting {
	s.Size = max(0.72*s.Size, 0.5*t.size)
	return s
}

// scripts adds to an atom the subscript and superscript that follow it.
func (t *typesetter) scripts(atom box, s setting) box {
	var sub, sup *box
	for {
		t.skipSizes() // such as \limits
		script, mark := &sup, "^"
		if t.accept("_") {
			script, mark = &sub, "_"
		} else if !t.accept("^") {
			break
		}
		if *script != nil {
			t.fail(fmt.Errorf("there are two %s in a row: use braces", mark))
		}
		t.latex.WriteString(mark)
		*script = new(t.argument(t.smaller(s), mark))
	}
	x := atom.width
	drop := 0.17 * s.Size // of the subscript
	if sup != nil {
		atom.put(*sup, x+0.05*s.Size, max(0.38*s.Size, atom.above-0.45*s.Size, sup.below+0.15*s.Size))
		drop = 0.27 * s.Size
	}
	if sub != nil {
		atom.put(*sub, x, -max(drop, sub.above-0.4*s.Size))
	}
	return atom
}

// argument sets what a command applies to: a group, or one atom.
func (t *typesetter) argument(s setting, of string) (b box) {
	t.latex.WriteString("{")
	defer t.latex.WriteString("}")
	if t.accept("{") {
		return t.list(s, "}")
	}
	if t.rest == "" || strings.ContainsAny(t.rest[:1], "}^_") {
		t.fail(fmt.Errorf("%s lacks its argument", of))
		return b
	}
	b, _ = t.atom(s)
	return b
}

// atom sets a group in braces, a command or a character.
func (t *typesetter) atom(s setting) (box, class) {
	r, n := utf8.DecodeRuneInString(t.rest)
	if r == '{' {
		return t.argument(s, ""), ordinary
	}
	t.rest = t.rest[n:]
	switch r {
	case '\\':
		return t.command(s)
	case '~':
		return t.named(" ", s)
	case '-':
		r = '−'
	case '*':
		r = '∗'
	case '\'':
		r = '′'
	}
	return t.character(r, s)
}

// character sets one letter, digit or symbol.
func (t *typesetter) character(r rune, s setting) (b box, c class) {
	isLetter := r < utf8.RuneSelf && unicode.IsLetter(r)
	if symbol, ok := tex.Symbol(r); ok {
		t.latex.WriteString(symbol)
	} else if command, ok := lookUp(amsSymbols, r); ok {
		t.needs = append(t.needs, command)
		t.latex.WriteString(command + " ")
	} else if isLetter || strings.ContainsRune("0123456789+=()[].,:;!?/", r) {
		t.latex.WriteRune(r)
	} else {
		t.fail(fmt.Errorf("%q cannot stand in a formula", r))
	}
	switch {
	case s.alphabet != nil && (unicode.IsLetter(r) || unicode.IsDigit(r)):
		return t.letter(r, s), ordinary
	case s.Bold && s.italic && unicode.IsLetter(r):
		b.add(run{face: bold, text: string(r), size: s.Size})
		return b, ordinary
	case isLetter && s.italic:
		b.add(run{face: italic, text: string(r), size: italicScale * s.Size})
		b.width += 0.04 * s.Size // it leans over what follows
		return b, ordinary
	}
	return s.typeset(string(r)), classOf(r)
}
