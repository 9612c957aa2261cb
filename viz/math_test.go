package viz

import (
	"strings"
	"testing"
)

func TestMath(t *testing.T) {
	f := must(t)(Lines(t.Context(), nil, Options{Title: formula(`\$5 for $\lambda_c - 1$`), XLabel: `$\lambda_c$`}))
	wantText(t, f, "$5 for λc−1", `$\lambda_c$`)
	if want := `"$5 for $\\lambda_c - 1$"`; !strings.Contains(f.String(), want) {
		t.Errorf("%v lacks %s", f, want)
	}
	for text, want := range map[string]string{
		`$x`: "closing $", `$\input{x}$`: `\input is unknown`, `$\frac{1}$`: "lacks its argument", `${x$`: "} is missing", `$x}$`: "closes nothing",
		`$x^1^2$`: "two ^", `$50%$`: "cannot stand", `$^^5cinput$`: "lacks its argument", `$\text{\x}$`: "plain words", `$中$`: "cannot stand",
		`$\mathcal{g}$`: `\mathcal has no g`, `$a \not$`: "lacks its argument",
		"$" + strings.Repeat("{", 9999) + "$": "500 bytes",
	} {
		if _, err := Math(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s gives %v, want an error with %q", text, err, want)
		}
	}
}
