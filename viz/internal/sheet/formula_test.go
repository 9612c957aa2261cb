package sheet

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
)

func TestFormulaPlacesItsParts(t *testing.T) {
	b, latex, err := typeset(`a_1^2 \le \frac{3}{45} - \sqrt6`, Font{Size: 10})
	if want := `a_{1}^{2}\ensuremath{\leq}\frac{3}{45}\ensuremath{-}\sqrt{6}`; err != nil || latex.source != want {
		t.Fatalf("got %s (%v), want %s", latex.source, err, want)
	}
	at := map[string]run{}
	for _, r := range b.runs {
		at[r.text] = r
	}
	for claim, holds := range map[string]bool{
		"the subscript is small and low":   at["1"].size < 8 && at["1"].rise < -1,
		"the superscript is over it":       at["2"].rise > 3 && at["2"].x-at["1"].x < 1,
		"the numerator is above":           at["3"].rise > 3 && at["4"].rise < -2,
		"the numerator is centred":         at["4"].x < at["3"].x && at["3"].x < at["5"].x,
		"the root is on the baseline":      at["6"].rise == 0 && at["6"].size == 10,
		"the bar and the root sign are in": len(b.shapes) == 5*5,
	} {
		if !holds {
			t.Errorf("it is false that %s", claim)
		}
	}
}

func TestWrapKeepsAFormulaWhole(t *testing.T) {
	formula, _ := Formula("x + y, z")
	got := (Font{Size: 10}).Wrap("1234 "+formula+" 5555", 45, 3)
	want := "1234\n" + formula + "\n5555"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// FuzzFormula wants an error, or LaTeX whose braces match.
func FuzzFormula(f *testing.F) {
	for _, seed := range []string{``, `\`, `\left`, `\sqrt[`, `\text{a`, `\frac\frac`, `\left(\mathbf x\right.`, "\\text{" + formulaEnd + "}", `\{^\}`, `\not`, `\not}`, `x\limits`, `\operatorname*`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		_, latex, err := typeset(source, Font{Size: 10})
		if bare := strings.NewReplacer(`\{`, "", `\}`, "").Replace(latex.source); err == nil && strings.Count(bare, "{") != strings.Count(bare, "}") {
			t.Errorf("%q gives %q", source, latex.source)
		}
	})
}

func TestEverySymbolHasAGlyph(t *testing.T) {
	sources := []string{`\mathbb{ABCDEFGHIJKLMNOPQRSTUVWXYZ01k}`, `\mathcal{ABCDEFGHIJKLMNOPQRSTUVWXYZ}`, `\mathfrak{ABCDEFGHIJKLMNOPQRSTUVWXYZaz}`}
	for word := range strings.FieldsSeq(amsSymbols) {
		sources = append(sources, word[strings.Index(word, `\`):])
	}
	for _, characters := range classMembers {
		sources = append(sources, strings.ReplaceAll(characters, "{", ""))
	}
	for _, source := range sources {
		b, _, err := typeset(source, Font{Size: 10})
		if err != nil || slices.ContainsFunc(b.runs, func(r run) bool { return r.standsFor != 0 }) {
			t.Errorf("%s lacks a glyph, or has the error %v", source, err)
		}
	}
	for _, a := range []alphabet{blackboard, calligraphic, fraktur} {
		for r := 'A'; r <= 'Z'; r++ {
			if styled := a.translate(r); alphabets.glyph(styled).index == 0 || norm.NFKC.String(string(styled)) != string(r) {
				t.Errorf("%s{%c} is %U", a.command, r, styled)
			}
		}
	}
}

func TestLaTeXIsToldWhatItNeeds(t *testing.T) {
	for source, want := range map[string]latex{
		`\tilde{\mathcal G} \bmod 2`:   {source: `\tilde{\mathcal{G}}\bmod 2`},
		`\binom nk \gtrsim \mathbb{N}`: {source: `\binom{n}{k}\gtrsim \mathbb{N}`, needs: []string{`\binom`, `\gtrsim`, `\mathbb`}},
		`\mathbb1`:                     {source: `\mathbb{1}`, needs: []string{`\mathbb`}, unprintable: true},
	} {
		if _, got, err := typeset(source, Font{Size: 10}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %+v (%v), want %+v", source, got, err, want)
		}
	}
}
