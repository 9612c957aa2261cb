// Package tex spells mathematical characters for LaTeX without any package.
// pdfLaTeX rejects most of them as they stand, and prints the rest wrongly.
package tex

import (
	"strings"
	"sync"
	"unicode/utf8"
)

// formulas is a table of words, each a character followed by its formula.
const formulas = `<< >> || −- ∞\infty •\bullet ↑\uparrow ↓\downarrow ←\leftarrow →\rightarrow ⇑\Uparrow ⇓\Downarrow ⇒\Rightarrow
	±\pm ×\times ·\cdot ∘\circ ∗\ast ≤\leq ≥\geq ≠\neq ≈\approx ∼\sim ≡\equiv ‖\| ¬\neg ∧\wedge ∨\vee ∀\forall ∃\exists
	∈\in ∅\emptyset ∪\cup ∩\cap ⊂\subset ⊆\subseteq ⊕\oplus ⊤\top ⊥\bot ⟨\langle ⟩\rangle
	∓\mp ⋆\star ⊗\otimes ∖\setminus ≃\simeq ∝\propto ≪\ll ≫\gg ↦\mapsto ⌊\lfloor ⌋\rfloor ⌈\lceil ⌉\rceil ∑\sum ∏\prod ∂\partial ℓ\ell ⋯\cdots …\ldots ′{}^\prime
	≺\prec ≻\succ ⪯\preceq ⪰\succeq ⊃\supset ⊇\supseteq ⊑\sqsubseteq ⊒\sqsupseteq ∉\notin ∋\ni ≅\cong ≍\asymp ≐\doteq
	⊢\vdash ⊣\dashv ⊨\models ∥\parallel ↔\leftrightarrow ⇐\Leftarrow ⇔\Leftrightarrow ↕\updownarrow ↗\nearrow ↘\searrow ↪\hookrightarrow
	⟶\longrightarrow ⟵\longleftarrow ⟹\Longrightarrow ⟸\Longleftarrow ⟺\Longleftrightarrow ⟼\longmapsto
	÷\div ⊔\sqcup ⊓\sqcap ⊎\uplus ⊖\ominus ⊙\odot ⋄\diamond ◃\triangleleft ▹\triangleright △\triangle †\dagger ‡\ddagger
	∫\int ∮\oint ∐\coprod ⋃\bigcup ⋂\bigcap ⋁\bigvee ⋀\bigwedge ⨁\bigoplus ⨂\bigotimes
	∇\nabla ℵ\aleph ℏ\hbar ℘\wp ℜ\Re ℑ\Im ∠\angle ♯\sharp ♭\flat ♣\clubsuit ♢\diamondsuit ♡\heartsuit ♠\spadesuit ⋮\vdots ⋱\ddots
	α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ζ\zeta η\eta θ\theta ϑ\vartheta ι\iota κ\kappa λ\lambda μ\mu µ\mu
	ν\nu ξ\xi οo π\pi ϖ\varpi ρ\rho ϱ\varrho σ\sigma ς\varsigma τ\tau υ\upsilon φ\varphi ϕ\phi χ\chi ψ\psi ω\omega
	Α\mathrm{A} Β\mathrm{B} Γ\Gamma Δ\Delta Ε\mathrm{E} Ζ\mathrm{Z} Η\mathrm{H} Θ\Theta Ι\mathrm{I} Κ\mathrm{K} Λ\Lambda Μ\mathrm{M}
	Ν\mathrm{N} Ξ\Xi Ο\mathrm{O} Π\Pi Ρ\mathrm{P} Σ\Sigma Τ\mathrm{T} Υ\Upsilon Φ\Phi Χ\mathrm{X} Ψ\Psi Ω\Omega
	⁰^0 ¹^1 ²^2 ³^3 ⁴^4 ⁵^5 ⁶^6 ⁷^7 ⁸^8 ⁹^9 ⁻^- ₀_0 ₁_1 ₂_2 ₃_3 ₄_4 ₅_5 ₆_6 ₇_7 ₈_8 ₉_9 ₋_-`

// symbols maps each character to its source.
var symbols = sync.OnceValue(func() map[rune]string {
	all := map[rune]string{}
	for word := range strings.FieldsSeq(formulas) {
		r, size := utf8.DecodeRuneInString(word)
		all[r] = `\ensuremath{` + word[size:] + "}"
	}
	return all
})

// characters maps each formula to its character.
var characters = sync.OnceValue(func() map[string]rune {
	all := map[string]rune{}
	for word := range strings.FieldsSeq(formulas) {
		r, size := utf8.DecodeRuneInString(word)
		formula := word[size:]
		if all[formula] == 0 { // of two characters with one formula, the first wins
			all[formula] = r
		}
	}
	return all
})

// Character returns the character that a command such as \lambda stands for.
func Character(command string) (r rune, ok bool) {
	r, ok = characters()[command]
	return r, ok
}

// Symbol returns the source for a character that needs math mode, such as a
// Greek letter. It can stand in text.
func Symbol(r rune) (source string, ok bool) {
	source, ok = symbols()[r]
	return source, ok
}
