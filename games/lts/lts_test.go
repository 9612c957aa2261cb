package lts_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"hypergame/games/fixpoint"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/lts"
)

var ctx = context.Background()

func must[T any](v T, err error) T { return gametest.Must(v, err) }

// system makes one of n states from each transition's source, action and target.
func system(n int, transitions ...any) *lts.System {
	var b lts.Builder
	for t := range slices.Chunk(transitions, 3) {
		must(0, b.Add(ctx, graph.Node(t[0].(int)), t[1].(string), graph.Node(t[2].(int))))
	}
	return must(b.System(ctx, graph.Numbered(n), 0))
}

func state(s *lts.System, v int) lts.State { return lts.State{System: s, Node: graph.Node(v)} }

func ExampleDistinguish() {
	fair := system(3, 0, "coin", 1, 1, "tea", 2, 1, "coffee", 2)
	moody := system(4, 0, "coin", 1, 0, "coin", 2, 1, "tea", 3, 2, "coffee", 3)
	fmt.Println(lts.Distinguish(ctx, state(fair, 0), state(moody, 0)))
	// Output: [coin]<coffee>true <nil>
}

func anySystem(rng *rand.Rand, most int, actions ...string) *lts.System {
	n := 1 + rng.IntN(most)
	var transitions []any
	for range rng.IntN(3 * n) {
		transitions = append(transitions, rng.IntN(n), actions[rng.IntN(len(actions))], rng.IntN(n))
	}
	return system(n, transitions...)
}

// A meaning is a set of up to 64 states, given those of the variables.
type meaning func(variables map[string]uint64) uint64

// A generator writes formulas together with their meanings by the definitions.
type generator struct {
	*rand.Rand
	s *lts.System
}

func (g generator) all() uint64 { return 1<<g.s.Graph().Len() - 1 }

func (g generator) actions(depth int) (string, func(string) bool) {
	if depth == 0 {
		name := []string{"a", "b", "c", "true", "false", `"a"`}[g.IntN(6)]
		return name, func(a string) bool { return name == "true" || a == strings.Trim(name, `"`) }
	}
	x, p := g.actions(g.IntN(depth))
	y, q := g.actions(g.IntN(depth))
	k := g.IntN(4)
	return []string{"!" + x, "(" + x + "||" + y + ")", "(" + x + " && " + y + ")", "(" + x + " => " + y + ")"}[k],
		func(a string) bool { return []bool{!p(a), p(a) || q(a), p(a) && q(a), !p(a) || q(a)}[k] }
}

// regular returns a regular formula R, and what takes f to <R>f.
func (g generator) regular(depth int) (string, func(uint64) uint64) {
	if depth == 0 {
		text, allows := g.actions(g.IntN(2))
		return text, func(set uint64) (before uint64) {
			for v := range graph.Node(g.s.Graph().Len()) {
				for _, step := range g.s.From(v) {
					if allows(g.s.Actions()[step.Action]) {
						before |= set >> step.To & 1 << v
					}
				}
			}
			return before
		}
	}
	x, p := g.regular(g.IntN(depth))
	y, q := g.regular(g.IntN(depth))
	star := func(set uint64) uint64 {
		for set|p(set) != set {
			set |= p(set)
		}
		return set
	}
	k := g.IntN(4)
	return []string{"(" + x + "." + y + ")", "(" + x + " + " + y + ")", "(" + x + "*)", "(" + x + "+)"}[k], []func(uint64) uint64{
		func(set uint64) uint64 { return p(q(set)) }, func(set uint64) uint64 { return p(set) | q(set) },
		star, func(set uint64) uint64 { return p(star(set)) },
	}[k]
}

// formula uses the variables that stand under an even number of negations.
func (g generator) formula(depth int, even, odd []string) (string, meaning) {
	if depth == 0 {
		if len(even) > 0 && g.IntN(5) > 0 {
			x := even[g.IntN(len(even))]
			return x, func(vs map[string]uint64) uint64 { return vs[x] }
		}
		k := g.Uint64N(2)
		return fmt.Sprint(k == 1), func(map[string]uint64) uint64 { return k * g.all() }
	}
	k := g.IntN(12)
	if k >= 9 {
		x, greatest := string(rune('W'+g.IntN(4))), g.Uint64N(2)
		odd = slices.DeleteFunc(slices.Clone(odd), func(y string) bool { return x == y })
		body, f := g.formula(depth-1, append(slices.Clip(even), x), odd)
		return fmt.Sprintf("(%s %s. %s)", []string{"mu", "nu"}[greatest], x, body), func(vs map[string]uint64) uint64 {
			defer func(outer uint64) { vs[x] = outer }(vs[x])
			for vs[x] = greatest * g.all(); ; {
				next := f(vs)
				if next == vs[x] {
					return next
				}
				vs[x] = next
			}
		}
	}
	y, q := g.formula(depth-1, even, odd)
	if k >= 5 {
		r, before := g.regular(g.IntN(5) / 2 * g.IntN(2))
		if k%2 == 0 {
			return "<" + r + ">" + y, func(vs map[string]uint64) uint64 { return before(q(vs)) }
		}
		return "[" + r + "]" + y, func(vs map[string]uint64) uint64 { return g.all() &^ before(g.all()&^q(vs)) }
	}
	if k == 4 {
		x, p := g.formula(depth-1, odd, even)
		if g.IntN(2) == 0 {
			return "!" + x, func(vs map[string]uint64) uint64 { return g.all() &^ p(vs) }
		}
		return "(" + x + " => " + y + ")", func(vs map[string]uint64) uint64 { return g.all()&^p(vs) | q(vs) }
	}
	x, p := g.formula(depth-1, even, odd)
	if k%2 == 0 {
		return "(" + x + " || " + y + ")", func(vs map[string]uint64) uint64 { return p(vs) | q(vs) }
	}
	return "(" + x + " && " + y + ")", func(vs map[string]uint64) uint64 { return p(vs) & q(vs) }
}

func bitsOf(p fixpoint.Predicate) (set uint64) {
	for v := range p.Nodes() {
		set |= 1 << v
	}
	return set
}

func TestBothRoutesFollowTheDefinition(t *testing.T) {
	mixed := 0
	for seed := range uint64(2500) {
		rng := rand.New(rand.NewPCG(seed, 3))
		g := generator{rng, anySystem(rng, 8, "a", "b")}
		text, meaning := g.formula(2+rng.IntN(6), nil, nil)
		f, want := must(lts.Parse(text)), meaning(map[string]uint64{})
		a, b := bitsOf(must(f.Holds(ctx, g.s))), bitsOf(must(f.HoldsByGame(ctx, g.s)))
		if a != want || b != want {
			t.Fatalf("seed %d: %s holds at %b by iteration, at %b by the game, and at %b by definition", seed, text, a, b, want)
		}
		if want != 0 && want != g.all() {
			mixed++
		}
		large := anySystem(rng, 200, "a", "b") // for the sparse engine
		if seed%10 == 0 && !must(f.Holds(ctx, large)).Equal(must(f.HoldsByGame(ctx, large))) {
			t.Fatalf("seed %d: the routes differ on %s", seed, text)
		}
	}
	if mixed < 400 {
		t.Errorf("only %d formulas tell states apart", mixed)
	}
}

var malformed = map[string]string{
	"mu X. <a>Y":                    "column 10: Y is not bound by a mu or a nu; if it is an action, write <Y>true\n    mu X. <a>Y\n             ^",
	"nu X.\n\t!<é>X":                "line 2, column 6: X is negated within its fixed point, which then need not exist\n     !<é>X\n         ^",
	"mu X. X => true":               "column 7: X is negated",
	"(mu X. X) && X":                "column 14: X is not bound",
	"":                              "column 1: expected a formula, found the end",
	"true & true":                   "column 6: expected '&&', '||', '=>' or the end, found '&'",
	"<a true":                       "column 4: expected '>', found 't'",
	"<>true":                        "column 2: expected an action",
	"mu true. true":                 "column 4: true cannot be a variable",
	"mu X <a>X":                     "column 6: expected '.'",
	"<f(1>true":                     "column 3: this bracket is not closed",
	`<"a>true`:                      "column 2: this quote is not closed",
	"<!(a.b)>true":                  "column 5: !, &&, || and => join sets",
	"forall d:D. true":              "column 1: formulas have no data",
	"<a|>true":                      "column 4: expected an action",
	"<send(1+1)>true":               "column 8: arguments are not evaluated",
	"<a|send(!true)>true":           "column 9: arguments are not evaluated",
	"<send(c(succ(1)))>true":        "column 9: arguments are not evaluated",
	"<send([4 div 2])>true":         "column 10: arguments are not evaluated",
	"<send((2))>true":               "column 7: arguments are not evaluated",
	"<send(-0)>true":                "column 7: arguments are not evaluated",
	"<send(02)>true":                "column 7: arguments are not evaluated",
	"<send({2, 1})>true":            "column 7: arguments are not evaluated",
	"<a|true>true":                  "column 4: true cannot be part of a multi-action",
	"form true":                     "column 10: expected ';'",
	"form true; form false;":        "column 12: expected a declaration or the end",
	"act a; <a>true":                "column 8: expected 'form'",
	"act a form true;":              "column 7: expected ';'",
	"act a; map n: Nat; form true;": "column 8: formulas have no data, and so no map",
	"<a+":                           "column 4: expected '>'",
	"true % and\n false":            "line 2, column 2: expected",
}

func TestErrors(t *testing.T) {
	for text, want := range malformed {
		if _, err := lts.Parse(text); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%q\n got %v\nwant %s", text, err, want)
		}
	}
	for text, want := range map[string]string{
		strings.Repeat("(", 1<<20):                   "nest at most",
		"<" + strings.Repeat("a(", 1<<20):            "nest at most",
		strings.Repeat("mu X.", 2000) + "X":          "fixed points",
		"<a" + strings.Repeat("*", 1<<20) + ">true":  "fixed points",
		strings.Repeat("<a.a + b.b>", 1000) + "true": "operators",
	} {
		if _, err := lts.Parse(text); !strings.Contains(fmt.Sprint(err), want) || len(err.Error()) > 400 {
			t.Errorf("%.20s gave %.400v", text, err)
		}
	}
}

func TestSpelling(t *testing.T) {
	s := system(4, 0, "send(1, f(2))|tick", 1, 1, "PUT !1", 2, 2, "a", 2, 3, "b", 0)
	for text, want := range map[string]uint64{
		"<send(1,f( 2 )) | tick>true":                 0b0001,
		`<"tick|send(1,f(2))">true`:                   0b0001,
		"<tick|send(1, f(2))>true":                    0b0001,
		"<tick % one\n | send(1, % two)\n f(2))>true": 0b0001,
		"<tick || send(1, f(2))>true":                 0b0000,
		"<tick|tick|send(1, f(2))>true":               0b0000,
		"<a|tau>true":                                 0b0100,
		`<"PUT!1">true`:                               0b0000,
		"% a line that ends in a return\r<a>true":     0b0100,
		"% play goes on\nform nu X. <a>X; % for ever": 0b0100,
		"sort D = struct d1 | d2;\nact a, b; % form true;\n    send: D # Nat;\nform <b>true;\nact tick;": 0b1000,
		"<form || act(-1, 0, 0.5, true, [], [d1, c(x')], (1, 2))>true":                                   0b0000,
		`<"PUT !1">true % a comment`:        0b0010,
		"true || false && false":            0b1111,
		"false => false => false":           0b1111,
		"!<a>true && <true>true":            0b1011,
		"false && mu X. true || true":       0b0000,
		"<b . true + a>true && <!b*.a>true": 0b0100,
		"<b.true* . a+>true":                0b1000,
		"<a || b . !a>true":                 0b1000,
	} {
		if got := bitsOf(must(must(lts.Parse(text)).Holds(ctx, s))); got != want {
			t.Errorf("%s holds at %04b, want %04b", text, got, want)
		}
	}
	if got := must(lts.Parse("<a.c>[!c || d(1)]true")).Missing(s); !slices.Equal(slices.Sorted(slices.Values(got)), []string{"c", "d(1)"}) {
		t.Errorf("missing: %v", got)
	}
}

func TestSpellingsOfOneAction(t *testing.T) {
	classes := [][]string{
		{"a|b", "b|a", " a | b ", "a|tau|b"}, {"a|a|b", "a|b|a"}, {"a", "tau|a"}, {"tau", "tau|tau"},
		{"f(1, 2)|g", "g|f(1,2)"}, {"f(2, 1)|g"}, {"f(1 / 2)|a", "a|f(1/2)"}, {"f(x|y)"}, {"f(y|x)"},
		{"0|1"}, {"1|0"}, {"{a|b}"}, {"{b|a}"}, {"a||b"}, {"b||a"}, {`f("a, b")`}, {`f("a,b")`}, {"f(1"}, {""},
	}
	var class []int
	var transitions []any
	for k, spellings := range classes {
		for _, action := range spellings {
			class = append(class, k)
			transitions = append(transitions, len(class), action, 0)
		}
	}
	s := system(len(class)+1, transitions...)
	for i, action := range s.Actions() {
		alone := state(system(2, 0, action, 1), 0)
		enabled := must(must(lts.Parse(fmt.Sprintf("<%q>true", action))).Holds(ctx, s))
		for j, other := range s.Actions() {
			same, text := class[i] == class[j], must(lts.Distinguish(ctx, state(s, j+1), alone))
			if enabled.Holds(graph.Node(j+1)) != same || must(lts.Bisimilar(ctx, alone, state(s, j+1))) != same || (text == "") != same {
				t.Fatalf("whether %q and %q are one action should be %v", action, other, same)
			}
			if f, _ := lts.Parse(text); !same && (!must(f.Holds(ctx, s)).Holds(graph.Node(j+1)) || must(f.Holds(ctx, alone.System)).Holds(0)) {
				t.Errorf("%s does not tell %q from %q", text, other, action)
			}
		}
	}
	if got := must(s.Minimize(ctx)).Graph().Len(); got != len(classes)+1 {
		t.Errorf("the quotient has %d states, want %d", got, len(classes)+1)
	}
}

func TestNestedFixedPointsOfOneKindTakeFewSteps(t *testing.T) {
	const depth = 16
	s := system(3, 0, "a", 1, 1, "a", 0)
	for _, repeat := range []string{")+", ")*.a", ".a)+"} {
		regular := strings.Repeat("(", depth) + "a" + strings.Repeat(repeat, depth)
		for text, want := range map[string]uint64{"<" + regular + ">true": 0b011, "[" + regular + "]false": 0b100} {
			watching, record := fixpoint.Watch(ctx)
			if got := bitsOf(must(must(lts.Parse(text)).Holds(watching, s))); got != want || len(record.Steps) > 2*depth*depth {
				t.Errorf("%s holds at %03b after %d steps, want %03b", text, got, len(record.Steps), want)
			}
		}
	}
}

// Here every fixed point depends on all those around it, which few random formulas do.
func TestAlternatingFixedPoints(t *testing.T) {
	for seed := range uint64(500) {
		rng := rand.New(rand.NewPCG(seed, 5))
		either := func(a, b string) string { return []string{a, b}[rng.IntN(2)] }
		binders, body := "", either("<e>true", "[e]false")
		for _, x := range []string{"a", "b", "c", "d"} {
			binders += either("mu ", "nu ") + x + ". "
			body = "(" + body + either(" || <"+x+">", " && ["+x+"]") + x + ")"
		}
		f, s := must(lts.Parse(binders+body)), anySystem(rng, 20, "a", "b", "c", "d", "e")
		if !must(f.Holds(ctx, s)).Equal(must(f.HoldsByGame(ctx, s))) {
			t.Fatalf("seed %d: the routes differ on %s", seed, binders+body)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range malformed {
		f.Add(text)
	}
	f.Add(`nu X. mu Y. <a>X || [!b* . ("a" + f(1)|g)+]Y => false`)
	s := system(3, 0, "a", 1, 1, "b", 0, 1, "a", 2)
	f.Fuzz(func(t *testing.T, text string) {
		formula, err := lts.Parse(text)
		if err != nil {
			if !strings.HasSuffix(err.Error(), "^") {
				t.Errorf("no caret: %v", err)
			}
		} else if len(text) < 80 && !must(formula.Holds(ctx, s)).Equal(must(formula.HoldsByGame(ctx, s))) {
			t.Error("the routes differ")
		}
	})
}

// partingDepths gives, by the definition, the depth at which each two states stop
// being bisimilar, or 0.
func partingDepths(s, t *lts.System) map[[2]graph.Node]int {
	parted := map[[2]graph.Node]int{}
	for depth := 1; depth <= s.Graph().Len()+t.Graph().Len(); depth++ {
		for v := range graph.Node(s.Graph().Len()) {
			for w := range graph.Node(t.Graph().Len()) {
				match := func(x, y lts.Step) bool {
					at := parted[[2]graph.Node{x.To, y.To}]
					return s.Actions()[x.Action] == t.Actions()[y.Action] && (at == 0 || at == depth)
				}
				same := true
				for _, x := range s.From(v) {
					same = same && slices.ContainsFunc(t.From(w), func(y lts.Step) bool { return match(x, y) })
				}
				for _, y := range t.From(w) {
					same = same && slices.ContainsFunc(s.From(v), func(x lts.Step) bool { return match(x, y) })
				}
				if !same && parted[[2]graph.Node{v, w}] == 0 {
					parted[[2]graph.Node{v, w}] = depth
				}
			}
		}
	}
	return parted
}

// modalDepth counts the modalities within each other in a formula of Distinguish.
func modalDepth(text string) (deepest int) {
	depths := []int{0, 0} // at each open bracket, and now
	for _, r := range text {
		last := len(depths) - 1
		switch r {
		case '<', '[':
			depths[last]++
		case '(':
			depths = append(depths, depths[last])
		case ')':
			depths = depths[:last]
		case '&', '|':
			depths[last] = depths[last-1]
		}
		deepest = max(deepest, depths[len(depths)-1])
	}
	return deepest
}

func TestBisimilarityAndItsFormulas(t *testing.T) {
	for seed := range uint64(300) {
		rng := rand.New(rand.NewPCG(seed, 4))
		actions := [][]string{{"a"}, {"a", "b"}, {"a,1", "true", "a b", "a  b", "f(1+1)"}}[seed%3]
		s := anySystem(rng, 7, actions...)
		small := must(s.Minimize(ctx))
		u := []*lts.System{s, small, anySystem(rng, 7, actions...)}[rng.IntN(3)]
		parted := partingDepths(s, u)
		for v := range s.Graph().Len() {
			for w := range u.Graph().Len() {
				depth, text := parted[[2]graph.Node{int32(v), int32(w)}], must(lts.Distinguish(ctx, state(s, v), state(u, w)))
				if must(lts.Bisimilar(ctx, state(s, v), state(u, w))) != (depth == 0) || modalDepth(text) != depth {
					t.Fatalf("seed %d: %d and %d part at depth %d, but the formula is %q", seed, v, w, depth, text)
				}
				if f, _ := lts.Parse(text); depth > 0 && (!must(f.Holds(ctx, s)).Holds(int32(v)) || must(f.Holds(ctx, u)).Holds(int32(w))) {
					t.Fatalf("seed %d: %s does not tell %d from %d", seed, text, v, w)
				}
			}
		}
		if n := small.Graph().Len(); len(partingDepths(small, small)) != n*(n-1) || partingDepths(s, small)[[2]graph.Node{0, small.Initial()}] != 0 {
			t.Fatalf("seed %d: the quotient is wrong", seed)
		}
	}
}

func chain(n int) *lts.System {
	var transitions []any
	for v := range n - 1 {
		transitions = append(transitions, v, "a", v+1)
	}
	return system(n, transitions...)
}

func TestLongChains(t *testing.T) {
	const n = 100_000
	s := chain(n)
	if got := must(lts.Distinguish(ctx, state(s, n-4001), state(s, n-4000))); got != strings.Repeat("<a>", 4000)+"true" {
		t.Errorf("got %.100s", got)
	}
	if _, err := lts.Distinguish(ctx, state(s, 0), state(s, 1)); !strings.Contains(fmt.Sprint(err), "not bisimilar, but") {
		t.Errorf("got %v", err)
	}
	f := must(lts.Parse("[true*]<true*>[true]false"))
	if !must(f.Holds(ctx, s)).Everywhere() || !must(f.HoldsByGame(ctx, s)).Everywhere() {
		t.Error("the chain does not end")
	}
	stopped, cancel := context.WithCancel(ctx)
	cancel()
	_, a := f.Holds(stopped, s)
	_, b := f.HoldsByGame(stopped, s)
	_, c := s.Minimize(stopped)
	_, d := lts.Distinguish(stopped, state(s, 0), state(s, 1))
	for _, err := range []error{a, b, c, d} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("an interrupt gave %v", err)
		}
	}
}
