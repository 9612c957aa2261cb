package sheet

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"gonum.org/v1/plot/vg"

	"hypergame/internal/tex"
)

// amsSymbols are those that LaTeX has only with the package amssymb. Each word is a
// character and its command.
const amsSymbols = `≳\gtrsim ≲\lesssim ⪆\gtrapprox ⪅\lessapprox ⩾\geqslant ⩽\leqslant ≷\gtrless ≶\lessgtr ≽\succcurlyeq ≼\preccurlyeq
	≱\ngeq ≰\nleq ≯\ngtr ≮\nless ≁\nsim ≇\ncong ∤\nmid ∦\nparallel ⊊\subsetneq ⊋\supsetneq ⊈\nsubseteq ⊉\nsupseteq ⊩\Vdash ⊬\nvdash ⊭\nvDash
	⊲\vartriangleleft ⊳\vartriangleright ⊴\trianglelefteq ⊵\trianglerighteq ≜\triangleq ⇝\rightsquigarrow ↠\twoheadrightarrow ↛\nrightarrow
	↾\upharpoonright ∴\therefore ∄\nexists ⌀\varnothing ∁\complement □\square ■\blacksquare ◊\lozenge ★\bigstar ⊞\boxplus ⊠\boxtimes
	⋉\ltimes ⋊\rtimes ϰ\varkappa ✓\checkmark`

// symbolNamed returns the character that a command such as \lambda stands for.
func symbolNamed(command string) (r rune, ok bool) {
	if r, ok := tex.Character(command); ok {
		return r, true
	}
	for word := range strings.FieldsSeq(amsSymbols) {
		if r, n := utf8.DecodeRuneInString(word); word[n:] == command {
			return r, true
		}
	}
	return 0, false
}

// classMembers are the characters of each class but the ordinary.
var classMembers = [...]string{
	opening:  "([{⟨⌊⌈",
	operator: "∑∏∐∫∮⋃⋂⋁⋀⨁⨂",
	infix:    "+−±∓×÷·∘∗⋆•∧∨∪∩⊔⊓⊎⊕⊖⊗⊙∖⋄◃▹⊞⊠⋉⋊",
	relation: "=<>:≤≥≠≈∼≃≅≍≐≜≡∝≪≫≺≻⪯⪰≼≽≲≳⪅⪆⩽⩾≶≷≰≱≮≯≁≇∈∉∋⊂⊃⊆⊇⊊⊋⊈⊉⊑⊒⊲⊳⊴⊵⊢⊣⊨⊩⊬⊭∥∦∤∴" +
		"→←↔↦⇒⇐⇔⟶⟵⟹⟸⟺⟼↪⇝↠↛↗↘↾",
	punctuation: ",;",
}

func classOf(r rune) class {
	for c, characters := range classMembers {
		if strings.ContainsRune(characters, r) {
			return class(c)
		}
	}
	return ordinary
}

var (
	operators = strings.Fields(`log ln lg exp min max sup inf lim liminf limsup det dim deg gcd Pr arg ker hom
		sin cos tan cot sec csc sinh cosh tanh coth arcsin arccos arctan`)

	// spaces are in ems.
	spaces = map[string]vg.Length{",": 3.0 / 18, ":": 4.0 / 18, ";": 5.0 / 18, "!": -3.0 / 18, " ": 1.0 / 3, "quad": 1, "qquad": 2}

	// sizes are the commands that would only change a size. They have no effect, since
	// a label is one line of text.
	sizes = strings.Fields("displaystyle textstyle limits nolimits big Big bigg Bigg bigl Bigl biggl Biggl bigr Bigr biggr Biggr bigm Bigm middle")

	synonyms = map[string]string{
		"le": "leq", "ge": "geq", "ne": "neq", "lnot": "neg", "land": "wedge", "lor": "vee", "dots": "ldots", "dotsc": "ldots", "dotsb": "cdots",
		"to": "rightarrow", "gets": "leftarrow", "implies": "Longrightarrow", "impliedby": "Longleftarrow", "iff": "Longleftrightarrow",
		"leadsto": "rightsquigarrow", "restriction": "upharpoonright", "vDash": "models", "smallsetminus": "setminus",
		"Box": "square", "Diamond": "lozenge", "lhd": "vartriangleleft", "rhd": "vartriangleright", "unlhd": "trianglelefteq", "unrhd": "trianglerighteq",
		"lbrace": "{", "rbrace": "}", "Vert": "|", "lVert": "|", "rVert": "|", "lvert": "vert", "rvert": "vert",
		"tfrac": "frac", "dfrac": "frac", "tbinom": "binom", "dbinom": "binom", "bar": "overline", "overset": "stackrel",
		"textrm": "text", "textnormal": "text", "mbox": "text", "bm": "boldsymbol", "mathbbm": "mathbb", "mathds": "mathbb",
	}
)

// An alphabet is one of Unicode's styles of mathematical letters.
type alphabet struct {
	command    string
	first      rune   // its A, which the other capitals and then the small letters follow
	zero       rune   // its 0, if it has digits
	exceptions string // pairs of a capital and the place outside that block where Unicode has it
	small      bool   // whether it has small letters
}

var (
	blackboard   = alphabet{command: `\mathbb`, first: '𝔸', zero: '𝟘', exceptions: "CℂHℍNℕPℙQℚRℝZℤ", small: true}
	calligraphic = alphabet{command: `\mathcal`, first: '𝒜', exceptions: "BℬEℰFℱHℋIℐLℒMℳRℛ"}
	fraktur      = alphabet{command: `\mathfrak`, first: '𝔄', exceptions: "CℭHℌIℑRℜZℨ", small: true}
)

// translate returns the alphabet's form of a letter or digit, or 0 if it has none.
func (a *alphabet) translate(r rune) rune {
	switch {
	case 'A' <= r && r <= 'Z':
		if _, after, ok := strings.Cut(a.exceptions, string(r)); ok {
			older, _ := utf8.DecodeRuneInString(after)
			return older
		}
		return a.first + r - 'A'
	case 'a' <= r && r <= 'z' && a.small:
		return a.first + 26 + r - 'a'
	case '0' <= r && r <= '9' && a.zero != 0:
		return a.zero + r - '0'
	}
	return 0
}

// letter sets a letter or digit in the setting's alphabet.
func (t *typesetter) letter(r rune, s setting) (b box) {
	styled := s.alphabet.translate(r)
	if styled == 0 {
		t.fail(fmt.Errorf("%s has no %c", s.alphabet.command, r))
		return b
	}
	if s.alphabet == &blackboard && (r < 'A' || r > 'Z') { // amssymb has other symbols in their places
		t.unprintable = true
	}
	glyph := run{face: alphabets, text: string(styled), size: s.Size}
	b.shapes = glyph.appendOutline(nil)
	b.width, b.above, b.below = glyph.measure()
	return b
}
