package library

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// A meaning says what bool, == and in give for one type. Each answer is True, False,
// or a regexp for the part of an error that shows what to write.
type meaning struct {
	x       string
	truth   string            // bool(x)
	again   string            // x == a second x
	answers map[string]string // of other questions about x, with == and in among them
}

const setUp = `G = graph({1: [2], 2: [3], 4: [4]}); P = equations("a = {b|}; b = {|}"); Some, All = transformers(G)
from fractions import Fraction`

var meanings = []meaning{
	{`nim(1, 1)`, "True", "True", map[string]string{
		`x == 0`: "True", `x == Fraction(1, 2)`: "False", `x == "0"`: `game\('0'\)`, `x == (1, 1)`: `g\.position`, `(0, 1) in x.options`: `g\.position`,
		`x == G`: `G\[p\]`, `x == solve(G)`: `s\.graph\[p\]`, `x == grundys_game`: `R\(p\)`, `x == infinity()`: `star\(v\)`, `1 in x`: `h in g\.left`,
	}},
	{`mean(game("{1|-1}"))`, "False", "True", map[string]string{`x == 0.0`: "True", `x in [1, 0]`: "True"}},
	{`graph({1: [2]})`, "True", "True", map[string]string{
		`bool(graph({}))`: "False", `x == G`: "False", `x == {1: [2]}`: `G == graph\(`, `x == [(1, 2)]`: `G\.moves`, `2 in x`: "True", `3 in x`: "False",
	}},
	{`octal("0.77")`, "True", "True", map[string]string{`x == grundys_game`: `explore\(R, starts\) ==`, `3 in x`: `p in explore`}},
	{`ruleset(lambda n: [])`, "True", `R is S`, map[string]string{`x == 0`: "False", `3 in x`: `p in explore`}},
	{`G.positions`, "True", "True", map[string]string{
		`bool(x[:0])`: "False", `x == [1, 2, 3, 4]`: "True", `x == {1, 2, 3, 4}`: `set\(`, `4 in x`: "True", `5 in x`: "False",
	}},
	{`decide(nim(1, 1))`, `\.outcome`, "True", map[string]string{`x == "lose"`: `\.outcome`, `x == decide(nim(1))`: "False", `"lose" in x`: `\.outcome`}},
	{`explain(nim(1, 1))`, `\.outcome`, "True", map[string]string{`x == "lose"`: `\.outcome`, `"lose" in x`: `\.outcome`}},
	{`verify(copycat(1))`, `\.verdict`, "True", map[string]string{`x == True`: `\.verdict`, `"winning" in x`: `\.verdict`}},
	{`period(subtraction([1]))`, "True", "True", map[string]string{`x == 2`: `\.period`, `x == (0, 2)`: `\.period`, `2 in x`: `\.period`}},
	{`rounds(G)[1]`, "True", "True", map[string]string{`x == rounds(G)[0]`: "False", `3 in x`: `\.l, \.w`}},
	{`phi(P).limit`, "True", "True", map[string]string{`x == []`: `\.r1`, `("a", "b") in x`: `\.r1`}},
	{`solve(P)`, "True", "True", map[string]string{
		`x == solve(P, misere=True)`: "False", `x == solve(G)`: "False", `x == "win"`: `s\[p\]`, `x == x.graph`: `s\.graph`,
		`("a", "L") in x`: "True", `"a" in x`: `pairs such as \("a", "L"\)`, `"c" in x`: "False",
	}},
	{`solve(subtraction([1]), box=3)`, "True", `s\.win`, map[string]string{`x == "win"`: `s\[p\]`, `2 in x`: "True", `3 in x`: "False"}},
	{`solve(P).win`, "True", "True", map[string]string{
		`bool(solve(P).draw)`: "False", `x == {("a", "L")}`: "True", `x == False`: "False", `x == "a"`: `list of positions`, `x == ["a"]`: `pairs such as`,
		`("a", "R") in x`: "False", `"a" in x`: `pairs such as \("a", "L"\)`, `"b" in x`: `pairs such as`, `"c" in x`: "False",
	}},
	{`Some * All`, "True", `f\(p\) == g\(p\)`, map[string]string{`x == solve(G).win`: `f\(p\)`, `1 in x`: `p in f\(q\)`}},
	{`iterate(Some, True)`, `it\.limit`, `it\.steps`, map[string]string{`x == [4]`: `it\.limit`, `4 in x`: `\.limit`}},
	{`matrix(G)`, "True", "True", map[string]string{
		`bool(x - x)`: "False", `x == G.moves`: "True", `x == [[0]]`: `pair of positions`, `(1, 2) in x`: "True", `(0, 0) in x`: "False",
	}},
	{`watch(lambda: mu(Some))`, `\.result`, `\.result`, map[string]string{`x == []`: `\.result`, `1 in x`: `\.result`}},
	{`buchi_game(G, lambda p: 0, [4])`, "True", "True", map[string]string{`x == G`: `solve\(P\)\.even`, `4 in x`: "True"}},
	{`solve(buchi_game(G, lambda p: 0, [4]))`, `s\.even`, `s\.even == t\.even`, map[string]string{`x == [4]`: `s\.even`, `4 in x`: `p in s\.even`}},
	{`payoff_game(lambda p: 3, 0)`, "True", `solve\(P\)`, map[string]string{`x == 3`: `solve\(P\)`, `0 in x`: "True", `3 in x`: "False"}},
	{`solve(payoff_game(lambda p: 3, 0))`, "True", `dict\(s\)`, map[string]string{`x == 3`: `s\[p\]`, `0 in x`: "True", `3 in x`: "False"}},
	{`iterate(payoff_game(lambda p: 3, 0), 0)`, `it\.limit`, `it\.steps`, map[string]string{`x == 3`: `it\.limit`, `0 in x`: `\.limit`}},
	{`iterate(payoff_game(lambda p: 3, 0), 0).steps[1]`, "True", `dict\(step\)`, map[string]string{`x == 3`: `step\[p\]`, `0 in x`: "True"}},
	{`lts([(1, "a", 2)])`, "True", "True", map[string]string{`x == lts([(1, "b", 2)])`: "False", `x == G`: `bisimilar`, `2 in x`: "True"}},
	{`lts([(1, "a", 2)])[1]`, `holds\(s, formula\)`, `bisimilar\(s, t\)`, map[string]string{`x == 1`: `\.position`, `2 in x`: `\.transitions`}},
	{`phi(P).limit.r1`, "True", "True", map[string]string{
		`x == {("a", "a"), ("a", "b"), ("b", "b")}`: "True", `x == 3`: `len\(r\)`, `("b", "a") in x`: "False", `"ab" in x`: `pair of positions`,
	}},
	{`infinity(1)`, "True", "True", map[string]string{
		`x == 1`: "False", `x == infinity()`: "False", `x == float("inf")`: `infinity\(1, 2\)`, `x == {1}`: `v\.exits`, `x == "∞{1}"`: `str\(v\)`, `1 in x`: `\.exits`,
	}},
	{`nim_values(nim(1))`, "True", "True", map[string]string{`x == {(1,): 1, (0,): 0}`: "True", `x == [1, 0]`: `m\.values\(\)`, `(1,) in x`: "True", `(2,) in x`: "False"}},
	{`genus(nim(2))`, `\.exponents`, "True", map[string]string{`x == "2^20"`: "True", `x == genus(0)`: "False", `x == 2`: `\.base`, `2 in x`: `\.exponents`}},
	{`misere_quotient(octal("0.3"), 1)`, "True", `Q\.relations`, map[string]string{`x == 2`: `len\(Q\)`, `x.of(1) in x`: "True", `1 in x`: `Q\.of`}},
	{`misere_quotient(octal("0.3"), 1).of(1)`, `Q\.lost`, `different calls`, map[string]string{`x == x * x`: "False", `x == 1`: `Q\.of\(\)`, `1 in x`: `Q\.of`}},
	{`copycat(game("^"))`, "True", "True", map[string]string{`x == "winning"`: `verify\(s\)\.verdict`, `0 in x`: `\.game`}},
	{`play(nim(1))`, "True", `x is y`, map[string]string{`x == 1`: "False", `1 in x`: `\.save`}},
	{`plot([1])`, "True", `x is y`, map[string]string{`x == 1`: "False", `1 in x`: `\.frames`}},
	{`fit([0, 1], [1, 3])`, "True", `\.coefficients`, map[string]string{`x == [1, 2]`: `\.coefficients`, `1 in x`: `\.coefficients`}},
	{`table([[1]])`, "True", `the rows`, map[string]string{`x == [[1]]`: `the rows`, `[1] in x`: `no items`}},
	{`markdown("a")`, "True", "True", map[string]string{`x == "a"`: "True", `x == markdown("b")`: "False", `"a" in x`: "True"}},
}

func TestEachTypeMeansWhatItSays(t *testing.T) {
	covered := map[string]bool{
		"winning.folderWork":  true, // no cell ever holds one
		"winning.positionSet": true, // it takes billions of positions, and has a test of its own
	}
	s := cell.NewSession(append(Topics(), bind.Topic{Builtins: []bind.Builtin{{
		Signature: "seen(x)",
		Impl: func(_ context.Context, x object.Value) (object.Value, error) {
			covered[strings.TrimLeft(fmt.Sprintf("%T", x), "*")] = true
			return x, nil
		},
	}}})...)
	defer s.Close()
	celltest.Run(t, s, setUp)
	for _, m := range meanings {
		celltest.Run(t, s, "x = seen("+m.x+")")
		ask := func(question, want string) {
			got := celltest.Run(t, s, "try:\n  answer = "+question+"\nexcept Exception as e:\n  answer = f'error: {e}'\nmarkdown(str(answer))")
			if isError := want != "True" && want != "False"; isError && !regexp.MustCompile("^error: .*"+want).MatchString(got) || !isError && got != want {
				t.Errorf("for x = %s, %s gives %s, want %s", m.x, question, got, want)
			}
		}
		ask("bool(x)", m.truth)
		ask("x == "+m.x, m.again)
		ask("x == x and x != None and x in [None, x]", "True")
		questions := ""
		for question, want := range m.answers {
			ask(question, want)
			questions += question + "\n"
		}
		if !strings.Contains(questions, "x == ") || !strings.Contains(questions, " in ") {
			t.Errorf("%s: want a question with == and one with in", m.x)
		}
	}
	for _, name := range declaredTypes(t) {
		if !covered[name] {
			t.Errorf("add a meaning for %s to this test", name)
		}
	}
}

// declaredTypes lists the types of values in the source, as package.name.
func declaredTypes(t *testing.T) (names []string) {
	subjects, _ := filepath.Glob("*/*.go")
	conveniences, _ := filepath.Glob("../convenience/*.go")
	method := regexp.MustCompile(`(?m)^func \((?:\w+ )?\*?(\w+)\) Type\(\) \*object\.Type`)
	for _, path := range slices.Concat(subjects, conveniences) {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range method.FindAllStringSubmatch(string(source), -1) {
			names = append(names, filepath.Base(filepath.Dir(path))+"."+match[1])
		}
	}
	if !slices.Contains(names, "core.Game") {
		t.Fatalf("the search for types found only %v", names)
	}
	return names
}

func TestCompletionKnowsEveryResult(t *testing.T) {
	results, running := map[string]object.Attributer{}, ""
	topics := watched(func(name string, v object.Value) {
		if result, ok := v.(object.Attributer); ok && len(result.AttrNames()) > 0 && (results[name] == nil || name == running) {
			results[name] = result // its own example shows the usual kind
		}
	})
	t.Chdir(t.TempDir())
	for _, topic := range Topics() {
		for _, b := range topic.Builtins {
			running = b.Name()
			celltest.Script(t, cell.NewSession(topics...), b.Name(), b.Example)
		}
	}
	if results["nim"] == nil || results["decide"] == nil {
		t.Fatal("the results of the examples went unseen")
	}
	s := NewSession()
	defer s.Close()
	for name, result := range results {
		got, _, _ := s.Complete(name+"(x).", len(name)+4)
		want := result.AttrNames()
		_, isRecord := result.(*core.Record) // any other result may vary in its type
		if len(got) == 0 || isRecord && len(got) < len(want) || slices.ContainsFunc(got, func(a string) bool { return !slices.Contains(want, a) }) {
			t.Errorf("after %s(x). Tab offers %v, want %v: give it a concrete result type, or Gives", name, got, want)
		}
	}
}

// watched returns the library with functions that report their results.
func watched(report func(name string, result object.Value)) []bind.Topic {
	topics := Topics()
	for k := range topics {
		topic := &topics[k]
		topic.Builtins = slices.Clone(topic.Builtins)
		for i, b := range topic.Builtins {
			impl := reflect.ValueOf(b.Impl)
			if impl.Kind() != reflect.Func || impl.Type().IsVariadic() || b.Signature == b.Name() {
				continue
			}
			topic.Builtins[i].Makes = nil // a type has one constructor for all sessions
			topic.Builtins[i].Impl = reflect.MakeFunc(impl.Type(), func(in []reflect.Value) []reflect.Value {
				out := impl.Call(in)
				if v, ok := out[0].Interface().(object.Value); ok && !reflect.ValueOf(v).IsZero() {
					report(b.Name(), v)
				}
				return out
			}).Interface()
		}
	}
	return topics
}
