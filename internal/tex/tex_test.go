package tex_test

import (
	"testing"

	"hypergame/internal/tex"
)

func TestSymbolsAndCharactersCorrespond(t *testing.T) {
	for r, command := range map[rune]string{'λ': `\lambda`, 'μ': `\mu`, '∞': `\infty`, '≤': `\leq`, '²': "^2"} {
		if got, _ := tex.Symbol(r); got != `\ensuremath{`+command+"}" {
			t.Errorf("%c: got %q, want %s in math mode", r, got, command)
		}
		if got, _ := tex.Character(command); got != r {
			t.Errorf("%s: got %U, want %U", command, got, r)
		}
	}
	if source, ok := tex.Symbol('a'); ok {
		t.Errorf("a letter needs no math mode, but got %q", source)
	}
	if r, ok := tex.Character(`\teapot`); ok {
		t.Errorf("an unknown command gave %U", r)
	}
}
