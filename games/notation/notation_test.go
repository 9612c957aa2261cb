package notation_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"hypergame/games/analysis"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/notation"
)

func ExampleParse() {
	g, err := notation.Parse(context.Background(), "{3||2|1} - ↑")
	if err != nil {
		panic(err)
	}
	fmt.Println(game.Brief(g, 80))
	_, err = notation.Parse(context.Background(), "{0|1/3}")
	fmt.Println(err)
	// Output:
	// {3|{2|1}} + v
	// column 6: expected a power of 2 as the denominator, found 3
}

func TestFormsAndValues(t *testing.T) {
	for _, c := range []struct{ text, form, value string }{
		{"-1^", "-1^", "-1^"},
		{"-(1^)", "-1v", "-1v"},
		{"1/2vv*2", "1/2vv*2", "1/2vv*2"},
		{"↑↑↑ *0", "", ""},
		{"^3* + v", "^3* + v", "^^*"},
		{"2/4", "1/2", "1/2"},
		{" { 0 , 1 | } ", "{0,1|}", "2"},
		{"{|}", "{|}", "0"},
		{"{0|||0||0|off}", "{0|{0|{0|off}}}", "{0|Tiny(on)}"},
		{"+-1", "{1|-1}", "+-1"},
		{"2+-1", "2 + {1|-1}", "{3|1}"},
		{"2 + -1", "2 + -1", "1"},
		{"±{1,1*}", "{1,1*|-1,-1*}", "+-{1,1*}"},
		{"+-{3|2}", "{{3|2}|-{3|2}}", "+-{3|2}"},
		{"+-(1*)", "{1*|-1*}", "+-(1*)"},
		{"1Miny(1/4)", "1Miny(1/4)", "1Miny(1/4)"},
		{"{0||0|-2} - Tiny(2)", "{0|{0|-2}} + Miny(2)", "0"},
		{"^[2] - ^ - ^<2>", "^[2] + v + v<2>", "0"},
		{"{pass|*}", "{pass|*}", "^[on]"},
		{"upon*", "^[on]*", "^[on]*"},
		{"{5|pass}", "{5|pass}", "5over"},
		{"-1under", "-1under", "-1under"},
		{"a{{|a}|}", "a{{|a}|}", "1 & 0"},
		{"tis + tisn", "tis + tisn", "1 & -1"},
		{"v{0|v}", "v{0|v}", "over"},
		{"on & off", "dud", "dud"},
		{"*inf{2, 1}", "*∞{1,2}", ""},
		{"*∞", "*∞", "dud"},

		// As copied from a typeset page.
		{"{0, ∗ | 0}", "{0,*|0}", "^*"},
		{"{1 ∣ −1}", "{1|-1}", "+-1"},
		{"{3 ‖ 2∣1}", "{3|{2|1}}", ""},
		{"{3∣∣2 | –1}", "{3|{2|-1}}", ""},
		{"⇑*", "^^*", "^^*"},
		{"⤋∗2 + ⇓", "v3*2 + vv", "v5*2"},
		{"{¼|½}", "{1/4|1/2}", "3/8"},
		{"−1½↑ + 3⁄4", "-3/2^ + 3/4", "-3/4^"},
		{"-½↑", "-1/2^", "-1/2^"},
		{"{∅|∅}", "{|}", "0"},
		{"{0 | · }", "{0|}", "1"},
		{"2+−1", "2 + -1", "1"},
		{"｛０｜\u200b＊｝", "{0|*}", "^"},
		{"↑²", "", ""},
		{"⅓", "", ""},
		{"{∅,0|}", "", ""},
	} {
		g, err := notation.Parse(t.Context(), c.text)
		if (err != nil) != (c.form == "") {
			t.Errorf("%s: %v", c.text, err)
		}
		if err != nil {
			continue
		}
		value := game.Brief(gametest.Must(new(analysis.Analyzer).Value(t.Context(), g)), 200)
		if form := game.Brief(g, 200); form != c.form || c.value != "" && value != c.value {
			t.Errorf("%s: got %s = %s, want %s = %s", c.text, form, value, c.form, c.value)
		}
	}
}

func TestImpartialityIsReadOffTheForm(t *testing.T) {
	for text, want := range map[string]bool{
		"0": true, "*5": true, "{0,*|*,0}": true, "{{|}|0}": true, "{{0|0}|*}": true, "dud": true, "*∞{1} + *": true,
		"a{{a|a},0|0,{a|a}}": false, "a{a,*|*,a}": true, "{1|1}": false, "{0|*+*}": false, "^": false, "a{a,1|a,1}": false,
	} {
		if got := gametest.Must(notation.Parse(t.Context(), text)).Impartial(); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

func TestErrorsSayWhereAndWhat(t *testing.T) {
	for text, want := range map[string]string{
		"":             "column 1: expected a game, found the end",
		"{0|":          "column 4: expected a game, found the end",
		"{0}":          "column 3: expected ',' or '|', found '}'",
		"{3|2|1}":      "column 5: expected a longer or shorter run of bars",
		"↑ 1":          "column 3: expected '+', '-' or the end, found '1'",
		"0.5":          "column 2: expected a fraction such as 3/4",
		"1/0":          "column 3: expected a power of 2",
		"{x|}":         "column 2: expected a game: x is not the name of one",
		"pass":         "column 1: expected a game: pass can only be an option",
		"0 & 1":        "column 3: expected the onside, before '&', to be at least the offside",
		"a{a+1|}":      "column 3: this leads back to the sum",
		"a{Tiny(a)|}":  "column 8: expected a game that is already complete",
		"a{a{0|}|}":    "column 3: expected a new name",
		"Tiny(dud)":    "column 6: expected a game that ends or a stopper",
		"1*inf":        "column 1: expected '+' between",
		"^[999999999]": "column 1: an uptimal can have an index of at most",

		strings.Repeat("{", 1e6): "nests deeper than the limit",
		strings.Repeat("-", 1e6): "nests deeper than the limit",
		strings.Repeat("9", 1e6): "at most 100000 digits",
	} {
		_, err := notation.Parse(t.Context(), text)
		if _, ok := errors.AsType[*notation.SyntaxError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: got %v, want %s", text, err, want)
		}
	}
}

func TestEquations(t *testing.T) {
	for text, want := range map[string]string{
		"a = {b|}; b = {|a}":             "a: b | ; b: | a ; ",
		"x = {z|\n y}\n\ny = {|}\nz = y": "x: z | y ; z: | ; y: | ; ",
		"v = {v|0};":                     "v: v | 0 ; 0: | ; ",
		"s = * ; c = {pass|-s}":          "s: 0 | 0 ; c: c | -s ; 0: | ; -s: 0 | 0 ; ",
		"":                               "",
		"a = a":                          "column 5: this is defined as itself",
		"a = {b|}\nb = 1 + a":            "line 2, column 9: this leads back to the sum",
		"a = {b|}":                       "column 6: expected a game: b is not the name of one",
		"a = 0; a = 1":                   "column 8: expected a new name",
		"a = 0 b = 1":                    "column 7: expected ';' or a new line",
	} {
		g, err := notation.Equations(t.Context(), text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), want) || want == "" {
				t.Errorf("%q: got %v, want %s", text, err, want)
			}
			continue
		}
		got := ""
		for v := range graph.Node(g.Len()) {
			got += g.Position(v).Label() + ": "
			for player, end := range []string{"| ", "; "} {
				for _, w := range g.Relation(graph.Player(player)).From(v) {
					got += g.Position(w).Label() + " "
				}
				got += end
			}
		}
		if got != want || g.Impartial() {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

// Whatever is read prints as something that reads as an equal game.
func FuzzParse(f *testing.F) {
	for _, text := range []string{"{3||2|1}", "-1/2vv*2 - {|}", "+-{1,1*}", "1Miny(1/4)", "a{0|{a|*}}", "1 & 0", "*∞{1,2}", "^<on>", "-a{pass|+-a}", "tis"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, _ = notation.Equations(ctx, "a = "+text) // for its panics
		g, err := notation.Parse(ctx, text)
		if err != nil || strings.HasSuffix(game.Brief(g, 5000), "…") {
			return
		}
		printed := game.Brief(g, 5000)
		h, err := notation.Parse(ctx, printed)
		if ctx.Err() != nil {
			return
		}
		if err != nil {
			t.Fatalf("%s prints as %s: %v", text, printed, err)
		}
		if _, err := game.Explore(ctx, g, 300); err != nil {
			return
		}
		var a analysis.Analyzer
		for _, pair := range [][2]game.Game{{g, h}, {h, g}} {
			if holds, err := a.AtLeast(ctx, pair[0], pair[1]); err == nil && !holds {
				t.Fatalf("%s prints as %s, which is another game", text, printed)
			}
		}
	})
}
