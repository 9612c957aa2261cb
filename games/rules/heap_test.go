package rules_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/rules"
)

// A published period is from Achim Flammenkamp's table of octal games, as
// recomputed in github.com/tczajka/octal-games. The preperiod counts heap 0.
type published struct {
	code              string
	preperiod, period int
}

func (want published) check(t testing.TB) {
	got, ok, err := must(rules.Octal(want.code)).Period(t.Context(), 1<<25)
	if err != nil || !ok || got != (rules.Period{Preperiod: want.preperiod, Period: want.period}) {
		t.Errorf("period = %v, %v, %v; want %v", got, ok, err, want)
	}
}

func TestPublishedPeriods(t *testing.T) {
	for _, want := range []published{
		{"4", 1, 2}, {"4.3", 2, 2}, {"4.005", 31, 79}, {"4.444", 143, 24},
		{"0.1", 2, 1}, {"0.51", 1, 1}, {"0.02", 1, 4}, {"0.4", 54, 34}, {"0.77", 71, 12},
		{"0.055", 259, 148}, {"0.45", 498, 20}, {"0.156", 3479, 349}, {"0.644", 3256, 442},
	} {
		want.check(t)
	}
}

// plainValues applies the definitions to a code, with no help from the package.
func plainValues(code string, unequal bool, count int) []int32 {
	digits := code[:1] + code[2:]
	var g []int32
	for n := range count {
		seen := make([]bool, 2*n+2)
		for k := range min(len(digits), n+1) {
			digit, rest := strings.IndexByte("0123456789ABCDEF", digits[k]), n-k
			if digit&1 != 0 && rest == 0 || digit&2 != 0 && rest > 0 {
				seen[g[rest]] = true
			}
			for a := 1; digit&4 != 0 && 2*a <= rest; a++ {
				if !unequal || 2*a != rest {
					seen[g[a]^g[rest-a]] = true
				}
			}
			for a := 1; digit&8 != 0 && 3*a <= rest; a++ {
				for b := a; a+2*b <= rest; b++ {
					seen[g[a]^g[b]^g[rest-a-b]] = true
				}
			}
		}
		g = append(g, int32(slices.Index(seen, false)))
	}
	return g
}

func randomCode(r *rand.Rand) string {
	code := []string{"0.", "0.", "4."}[r.IntN(3)]
	for range 1 + r.IntN(5) {
		code += fmt.Sprint(r.IntN(8))
	}
	return code
}

func TestValuesFollowTheDefinition(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	check := func(h *rules.Heap, want []int32) {
		for _, n := range []int{0, r.IntN(len(want)), len(want), r.IntN(len(want))} {
			got := must(h.Values(t.Context(), n))
			if !slices.Equal(got, want[:n]) {
				t.Fatalf("%v: the first %d values are\n%v, want\n%v", h, n, got, want[:n])
			}
			clear(got) // which must not reach the ruleset's own
		}
	}
	check(rules.GrundysGame(), plainValues("4.", true, 2000))
	for _, code := range []string{"0.6", "0.16", "0.104", "0.106", "0.354", "0.376"} {
		check(must(rules.Octal(code)), plainValues(code, false, 1500))
	}
	for range 60 {
		code := randomCode(r)
		check(must(rules.Octal(code)), plainValues(code, false, 400))
	}
}

// leastPeriod returns the least period of the last half of g, and its start.
func leastPeriod(g []int32) rules.Period {
	for p := 1; ; p++ {
		start := len(g) - p
		for start > 0 && g[start-1] == g[start-1+p] {
			start--
		}
		if start <= len(g)/2 {
			return rules.Period{Preperiod: start, Period: p}
		}
	}
}

// Small limits are where a proof that is one heap too short would show.
func TestProvedPeriodsHold(t *testing.T) {
	proved := 0
	for i := range 1024 {
		code := fmt.Sprintf("%d.%03o", i/512*4, i%512)
		h := must(rules.Octal(code))
		for limit := range 40 {
			got, ok, err := h.Period(t.Context(), limit)
			if err != nil {
				t.Fatal(err)
			}
			if ok {
				if want := leastPeriod(plainValues(code, false, 160)); got != want {
					t.Errorf("%s: %d heaps prove %v, but the values have %v", code, limit, got, want)
				}
				proved++
				break
			}
		}
	}
	if proved < 300 {
		t.Errorf("only %d periods proved", proved)
	}
}

func TestHexadecimalGames(t *testing.T) {
	r, proved := rand.New(rand.NewPCG(7, 8)), 0
	for i := range 300 {
		code := fmt.Sprintf("0.%X%X%X", r.IntN(16), r.IntN(16), 8+r.IntN(8))
		h, want := must(rules.Octal(strings.ToLower(code))), plainValues(code, false, 150)
		if got := must(h.Values(t.Context(), len(want))); !slices.Equal(got, want) {
			t.Fatalf("%v: the values are\n%v, want\n%v", h, got, want)
		}
		if p, ok, _ := h.Period(t.Context(), 70); ok {
			proved++
			if p != leastPeriod(want) {
				t.Errorf("%v: period %v, want %v", h, p, leastPeriod(want))
			}
		}
		for n := int64(0); n < 40 && i < 20; n++ {
			checkNimValuer(t, h, graph.Int(n))
		}
	}
	if proved < 20 {
		t.Errorf("only %d periods proved", proved)
	}
}

func TestPeriodKeepsToItsLimit(t *testing.T) {
	kayles := must(rules.Octal("0.77"))
	const needed = 2*(71+12) + 2
	for _, limit := range []int{needed - 1, needed, 1 << 40, needed - 1, 0} {
		if _, ok, err := kayles.Period(t.Context(), limit); err != nil || ok != (limit >= needed) {
			t.Errorf("limit %d: %v, %v", limit, ok, err)
		}
	}
}

func TestSubtraction(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		var set []int
		code := []byte("0.000000000000")
		for range r.IntN(5) {
			k := 1 + r.IntN(12)
			set, code[k+1] = append(set, k), '3'
		}
		h, want := must(rules.Subtraction(set)), plainValues(string(code), false, 600)
		if p, ok, err := h.Period(t.Context(), 300); err != nil || !ok || p != leastPeriod(want) {
			t.Errorf("%v: period %v, %v, %v; want %v", h, p, ok, err, leastPeriod(want))
		}
		if got := must(h.Values(t.Context(), len(want))); !slices.Equal(got, want) {
			t.Errorf("%v: values %v, want %v", h, got, want)
		}
	}
}

func TestHeapValuersAgreeWithMoves(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	games := []impartial{rules.Nim, rules.GrundysGame(), must(rules.Subtraction([]int{2, 5, 6}))}
	for range 12 {
		games = append(games, must(rules.Octal(randomCode(r))))
	}
	for _, game := range games {
		for n := range int64(90) {
			checkNimValuer(t, game, graph.Int(n))
		}
	}
}

func TestHugeHeaps(t *testing.T) {
	// Winning Ways gives Kayles this row from heap 72 on, and 10^30 is 4 modulo 12.
	row := []int64{4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7}
	kayles := must(rules.Octal("0.77"))
	for i := range int64(12) {
		heap := new(big.Int).Add(power(30), big.NewInt(i))
		got := must(kayles.NimValue(t.Context(), graph.BigInt(heap)))
		if got.Int64() != row[(4+i)%12] {
			t.Errorf("heap %v has value %v, want %d", heap, got, row[(4+i)%12])
		}
		for value := range got.Int64() + 1 {
			option, ok, err := kayles.OptionWorth(t.Context(), graph.BigInt(heap), big.NewInt(value))
			if err != nil || ok != (value < got.Int64()) {
				t.Fatalf("heap %v to value %d: %v, %v", heap, value, ok, err)
			}
			if !ok {
				continue
			}
			taken := new(big.Int).Set(heap)
			parts, _ := option.Items()
			for _, part := range parts {
				size, _ := part.BigInt()
				taken.Sub(taken, size)
			}
			if s := taken.String(); s != "1" && s != "2" || optionValue(t, kayles, option) != value {
				t.Errorf("heap %v to value %d: %v", heap, value, option)
			}
		}
	}
	huge := graph.BigInt(power(30))
	checkNimValuer(t, must(rules.Subtraction([]int{1, 2, 4})), huge)
	if got := must(rules.Nim.NimValue(t.Context(), huge)); got.Cmp(power(30)) != 0 {
		t.Errorf("nim value %v", got)
	}
	if _, ok, err := rules.GrundysGame().OptionWorth(t.Context(), huge, big.NewInt(-1)); !ok || err != nil {
		t.Errorf("any option needs no values, but got %v, %v", ok, err)
	}
}

func TestValuesResumeAfterAnInterrupt(t *testing.T) {
	want := plainValues("0.6", false, 2000)
	h := must(rules.Octal("0.6"))
	interrupts := 0
	for ; interrupts < 10_000; interrupts++ {
		got, err := h.Values(after(t, 100+interrupts%7), len(want))
		if errors.Is(err, context.Canceled) {
			continue
		}
		if err != nil || !slices.Equal(got, want) {
			t.Fatalf("after %d interrupts: %v, %v", interrupts, got, err)
		}
		break
	}
	if interrupts == 0 || interrupts == 10_000 {
		t.Errorf("%d interrupts", interrupts)
	}
}

func TestHeapErrors(t *testing.T) {
	for code, want := range map[string]string{
		"": "no digits", ".": "no digits", "0.7G": "'G'", "-0.7": "'-'", "0.7.7": "more than one point",
		"77": "0 or 4 before", "1.7": "0 or 4 before", "0.７": "'７'", fmt.Sprintf("0.%01001d", 7): "more than 1000",
	} {
		wantError(t, errorOf(rules.Octal(code)), want)
	}
	wantError(t, errorOf(rules.Subtraction([]int{1, 0})), "not 0")
	wantError(t, errorOf(rules.Subtraction([]int{-2})), "not -2")

	grundy := rules.GrundysGame()
	wantError(t, errorOf(grundy.Values(t.Context(), -1)), "not -1")
	wantError(t, errorOf(grundy.Values(t.Context(), 1<<30+1)), "1,073,741,824")
	wantError(t, errorOf(grundy.Values(job.WithBudget(t.Context(), 1<<20), 1<<28)), "memory budget")
	wantError(t, errorOf(grundy.NimValue(t.Context(), graph.BigInt(power(30)))), "out of reach")
	_, _, err := grundy.Period(t.Context(), 1000)
	wantError(t, err, "no theorem")
}
