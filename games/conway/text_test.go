package conway

import (
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestNotation(t *testing.T) {
	var c Calculator
	for _, test := range []struct{ input, text, tex string }{
		{"{|}", "0", "0"},
		{"{-1|-1/2}", "-3/4", `-\frac{3}{4}`},
		{"{0,*|0,*}", "*2", `{\ast}2`},
		{"{0|^*}", "^^", `{\Uparrow}`},
		{"{1/2v*3|1/2}", "1/2vv*2", `\frac{1}{2}{\Downarrow}{\ast}2`},
		{"{0|^^}", "^3*", `{\uparrow}3{\ast}`},
		{"{1|-1}", "+-1", `{\pm}1`},
		{"{1*|-1*}", "+-(1*)", `{\pm}(1{\ast})`},
		{"{3|2||-2|-3}", "+-{3|2}", `{\pm}\{3\mathrel{|}2\}`},
		{"{1*,1|-1,-1*}", "+-{1,1*}", `{\pm}\{1,1{\ast}\}`},
		{"{on|off}", "+-on", `{\pm}\mathbf{on}`},
		{"{0||0|-2}", "Tiny(2)", `{\mathbf{+}}_{2}`},
		{"{5/4|1||1}", "1Miny(1/4)", `1{\mathbf{-}}_{\frac{1}{4}}`},
		{"{2|||2||1|-1}", "2Tiny({3|1})", `2{\mathbf{+}}_{\{3\mathrel{|}1\}}`},
		{"{0||0|under}", "Tiny(over)", `{\mathbf{+}}_{\mathbf{over}}`},
		{"{^|*}", "^[2]", `{\uparrow}^{[2]}`},
		{"{-1^*|-1}", "-1v<2>", ""},
		{"{^*|0}", "v<2>", `{\downarrow}_{2}`},
		{"{pass|5}", "5under", `5\mathbf{under}`},
		{"{3|{2|1}}", "{3||2|1}", `\{3\mathrel{||}2\mathrel{|}1\}`},
		{"{99|{50|{20|{9|{4|1}}}}}", "{99|{50||||20|||9||4|1}}", ""},
		{"{pass|pass}", "dud", `\mathbf{dud}`},
		{"a{|{a|}}", "0 & -1", `0\mathbin{\&}-1`},
	} {
		s := read(&c, test.input)
		if got := must(s.Text(ctx)); got != test.text {
			t.Errorf("%s prints as %s, want %s", test.input, got, test.text)
		}
		if got, _ := s.TeX(100); got != test.tex && test.tex != "" {
			t.Errorf("%s is set as %s, want %s", test.input, got, test.tex)
		}
	}
}

func TestUptimals(t *testing.T) {
	var c Calculator
	sum := zero
	for n := 1; n < 6; n++ {
		power := must(c.UpPower(ctx, n))
		if want := must(c.Make(ctx, []*Value{zero}, []*Value{must(c.Add(ctx, sum.neg, star))})); power != want {
			t.Errorf("^<%d> is %v, want %v", n, power, want)
		}
		sum = must(c.Add(ctx, sum, power))
		if sum != must(c.UpSum(ctx, n)) {
			t.Errorf("the first %d powers of up add up to %v", n, sum)
		}
	}
	for _, x := range []string{"", "-3/2"} {
		for _, name := range []string{"^[2]", "v[5]", "^<2>", "v<3>", "^[on]", "v[on]", "^<on>", "v<on>"} {
			for _, star := range []string{"", "*", "*2", "*5"} {
				if got := readValue(&c, x+name+star).String(); got != x+name+star {
					t.Errorf("%s prints as %s", x+name+star, got)
				}
			}
		}
	}
	if UpSumOn() != readValue(&c, "^[on]") || UpPowerOn() != readValue(&c, "^<on>") || Over() != readValue(&c, "over") ||
		On() != readValue(&c, "on") || Off() != readValue(&c, "off") {
		t.Error("a named stopper differs from its definition")
	}
}

func TestTextReadsBack(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 9))
	var c Calculator
	for _, atoms := range palettes()[:2] {
		values := randomStoppers(rng, &c, atoms, rounds(300))
		for range rounds(400) {
			v := randomValue(rng, &c, atoms, 3)
			w := values[rng.IntN(len(values))]
			values = append(values, v, must(c.Tiny(ctx, w)), must(c.Make(ctx, []*Value{w}, []*Value{w.neg})))
		}
		for _, v := range values {
			text := must(v.Text(ctx))
			if len(text) < 300 && readValue(&c, text) != v {
				t.Fatalf("%s reads back as %v", text, readValue(&c, text))
			}
			if brief, whole := v.Brief(len(text)); brief != text || !whole {
				t.Fatalf("%s does not fit its own length: %s", text, brief)
			}
			limit := rng.IntN(len(text))
			if brief, whole := v.Brief(limit); whole || !strings.HasSuffix(brief, "…") || len(brief) > limit+len("…") {
				t.Fatalf("%s in %d bytes is %s", text, limit, brief)
			}
		}
	}
}

func TestLongTextIsRefused(t *testing.T) {
	var c Calculator
	v := zero
	for n := range 200 { // each level has the one before it twice
		heat := must(Atom(new(big.Rat).SetInt(new(big.Int).Lsh(big.NewInt(1), uint(2*n+2))), nil, nil))
		v = must(c.Make(ctx, []*Value{must(c.Make(ctx, []*Value{heat}, []*Value{v})), v}, []*Value{must(c.Make(ctx, []*Value{v}, []*Value{heat.neg}))}))
	}
	huge := must(Atom(nil, nil, new(big.Int).Lsh(big.NewInt(1), 50_000_000)))
	for _, v := range []*Value{v, huge} {
		if _, err := v.Text(ctx); err == nil || !strings.Contains(err.Error(), "too long") {
			t.Errorf("Text: %v", err)
		}
		if text, whole := v.Brief(50); whole || len(text) > 53 {
			t.Errorf("Brief: %s", text)
		}
		if _, ok := v.TeX(1000); ok {
			t.Error("TeX fits")
		}
	}
}
