package sheet

import (
	"strings"
	"unicode/utf8"

	"hypergame/internal/tex"
)

// Characters that LaTeX has in every font encoding and without a package.
const (
	texPlain   = "()[]*+=/.@àáâãäåæçèéêëìíîïñòóôõöøùúûüýÿßÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝ"
	texSymbols = `%\% &\& #\# $\$ _\_ {\{ }\} \\textbackslash ~\textasciitilde ^\textasciicircum …\dots –\textendash —\textemdash ` +
		`"\texttt{\char34} “\textquotedblleft ”\textquotedblright`
)

// lookUp finds a character in a table of words, each a character and its source.
func lookUp(table string, r rune) (source string, ok bool) {
	for word := range strings.FieldsSeq(table) {
		if source, ok := strings.CutPrefix(word, string(r)); ok {
			return source, true
		}
	}
	return "", false
}

// texSource returns LaTeX that prints a line as it stands. It passes only what it knows to be
// harmless; with any other character the result is unprintable.
func texSource(line string) latex {
	var b strings.Builder
	var needs []string
	for line != "" {
		var unit string
		unit, line = cutUnit(line)
		if _, formula, ok := (Font{Size: 10}).formula(unit); ok && !formula.unprintable {
			b.WriteString(`{\unboldmath$` + formula.source + "$}")
			needs = append(needs, formula.needs...)
			continue
		}
		r, n := utf8.DecodeRuneInString(unit)
		source, ok := texCharacter(r)
		if !ok || n < len(unit) {
			return latex{unprintable: true}
		}
		b.WriteString(source)
	}
	return latex{source: b.String(), needs: needs}
}

// texCharacter returns LaTeX that prints a character in text, if there is any.
func texCharacter(r rune) (source string, ok bool) {
	switch {
	case 'a' <= r && r <= 'z', 'A' <= r && r <= 'Z', '0' <= r && r <= '9', strings.ContainsRune(texPlain, r):
		return string(r), true
	case r == ' ':
		return `\ `, true
	case strings.ContainsRune("-,'!?:;", r): // parts of ligatures, or active under babel
		return `\string` + string(r) + `\kern0pt{}`, true
	}
	if source, ok := lookUp(texSymbols, r); ok {
		return source + "{}", true
	}
	return tex.Symbol(r)
}
