package arena

import (
	"fmt"
	"strings"
	"testing"

	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/repl"
)

// edges lie on both sides of each test that machine code makes.
var edges = strings.Split(`0¦1¦2¦-1¦-3¦8¦63¦64¦134217728¦-134217728¦4611686018427387903¦-4611686018427387904¦True¦False¦None¦1.0¦`+
	`""¦"7"¦"x"¦"x7"¦"é7xx."¦()¦(1,)¦(1, 2)¦(-1, 134217728)¦(1, True)¦(2, 1, 8)¦(2, 1, 0)¦((1, 2), (0, 5))¦("x", "7")¦`+
	`[]¦[1]¦[2, 1]¦["x"]¦[8, 0, 2, 1, -1, 2]¦[0, 1.0]¦[(1, 2), 1]¦[4611686018427387903, 1]¦list(range(40))¦range(1, 3)¦range(8, 0, -3)¦`+
	`set()¦{1, "x", (1, 2)}¦set(range(8))¦set(range(20)) - {2}¦frozenset([1])¦{True, (1.0, 2)}¦{8, 2, -1}¦{True: 0, 2.0: 1}¦{1: 2, None: 0}¦{k: -k for k in range(-3, 9)}¦`+
	`(7, 7)¦(0, 8)¦range(250, 257)¦{63, (7, 7), 1, (0, 0)}¦[k * 5 % 13 for k in range(20)]`, "¦")

// forms has a use of each template, on x and y. After a ⏎ stands the result of a statement.
var forms = strings.Split(`x + y¦x - y¦x * y¦x // y¦x % y¦x ** y¦x & y¦x | y¦x ^ y¦x << y¦x >> y¦-x, y¦~x, y¦divmod(x, y)¦abs(x), y¦int(x), y¦`+
	`x == y¦1 if x != y else 0¦x < y¦1 if x <= y else 0¦x > y¦x >= y¦min(x, y)¦max(x, y)¦not x, y is None¦x in y¦1 if x not in y else 0¦`+
	`(x, y)¦[x, y]¦(y, *x)¦len(x), y¦x[y]¦x[y:]¦x[:y]¦x[1:y]¦x[y:-1]¦x[::y]¦str(x), y¦list(x), y¦tuple(x), y¦sum(x), y¦min(x), max(y)¦any(x), all(y)¦sorted(x), y¦sorted(x, reverse=True), y¦x.copy(), y¦list(zip(x, y))¦[(v, w) for v, w in zip(x, y)]¦`+
	`x.count(y)¦x.index(y)¦x.find(y)¦x.get(y), x.get(y, 5)¦"".join(x), y¦range(x, y)¦[(i, v) for i, v in enumerate(x)], y¦[v for v in (w for w in x)], y¦`+
	`[v for v in reversed(x)], y¦[row for row in enumerate(x, 1)], y¦[e for e in x.items()], [v for v in x.values()], y in x.keys(), y in x.items()¦`+
	`x is y¦x.popitem(), x, y¦list(zip(x, y, strict=True))¦{x: 1, y: 2}¦{x, y}¦x += y⏎x¦x.append(y)⏎x¦x.remove(y)⏎x¦x.pop(), x, y¦dict.fromkeys(x, y)¦[v for v in range(8, x % 9 - 4, y)]¦x.extend(y)⏎x¦x.update(y)⏎x¦x.add(y)⏎x, y in x¦x[y] = 7⏎x, x[y]¦rest(x), rest(x, y), rest(0, x, y)¦rest(*x), y¦rest(y, *x), list(each(*x))¦rest(*x, **y)¦[] = x⏎y¦a, b = x⏎a, b, y¦a, *b = x⏎a, b, y¦x, y, *b = x⏎x, y, b`, "¦")

// check holds the tiers against each other on a form, for which some code sets x and y.
func (tr *trial) check(form, setUp, starts string) {
	statement, result, ok := strings.Cut(form, "⏎")
	if !ok {
		statement, result = "pass", form
	}
	code := fmt.Sprintf("def f(p):\n    %s\n    %s\n    return [repr(show((%s)))]\ncompare(f, %s)", setUp, statement, result, starts)
	if _, err := tr.Execute(tr.T.Context(), repl.Cell{Code: code}, new(celltest.Recorder)); err != nil {
		tr.Errorf("%s\n%v", code, err)
	}
}

// checkPairs checks each form on all pairs of some values. It does so again with those at some
// indices as constants, which have templates of their own.
func (tr *trial) checkPairs(values, forms []string, constants ...int) {
	var makers string // so that each call has containers of its own
	for _, value := range values {
		makers += "lambda: " + value + ", "
	}
	celltest.Run(tr.T, tr.Session, "MAKE = ["+makers+"]\nALL = range(len(MAKE))\nVALUES = [make() for make in MAKE]")
	for _, form := range forms {
		affordable := "True"
		if strings.Contains(form, " * ") || strings.Contains(form, "**") || strings.Contains(form, "<<") {
			affordable = `all(type(VALUES[k]) != int or abs(VALUES[k]) < 200 or k == i and type(VALUES[j]) in (int, float) for k in (i, j))`
		}
		tr.check(form, "x, y = MAKE[p[0]](), MAKE[p[1]]()", "[(i, j) for i in ALL for j in ALL if "+affordable+"]")
		for _, j := range constants {
			celltest.Run(tr.T, tr.Session, fmt.Sprintf("j = %d\ny = VALUES[j]", j))
			tr.check(form, "x = MAKE[p[0]]()", "[(i, j) for i in ALL if "+affordable+"]")
		}
	}
}

func TestEdgesAgreeWithTheInterpreter(t *testing.T) {
	tr := newTrial(t)
	celltest.Run(t, tr.Session, "show = lambda x: x\nrest = lambda a, *more: (a, more, more == (1, 2))\ndef each(*all): yield from all")
	tr.checkPairs(edges, forms, 0, 2, 3, 5, 14, 18, 23)
	tr.expect(85)
}

func TestNumbersAgreeWithTheInterpreter(t *testing.T) {
	tr := newTrial(t)
	celltest.Run(t, tr.Session, "import math\nshow = lambda x: x")
	numbers := strings.Split(`0¦1¦-1¦3¦62¦63¦64¦65¦127¦128¦191¦True¦2**52¦2**53 + 1¦2**62 - 1¦-2**62¦2**62¦-2**62 - 1¦2**63¦-2**63¦2**64 - 1¦2**64¦-2**64¦`+
		`3**70¦-5**40¦2**128 - 1¦2**128¦-2**128¦-2**128 - 1¦2**191 - 1¦-2**190 * 2¦-2**190 - 2**190¦2**191¦`+
		`0.0¦-0.0¦1.0¦0.1¦-2.5¦2.0**53¦2.0**62¦2.0**64¦-2.0**191¦1e308¦5e-324¦math.inf¦math.nan`, "¦")
	forms := strings.Split(`x + y¦x - y¦x*y¦x / y¦x // y¦x % y¦x ** y¦x & y¦x | y¦x ^ y¦x << y¦x >> y¦-x, +y¦~x, y¦divmod(x, y)¦abs(x), not y¦`+
		`x == y¦x < y¦1 if x <= y else 0¦x > y¦1 if x >= y else 0¦min(x, y), max(x, y)¦sorted([x, y, 1])¦sum([x, y, x])¦(x, 1) < (y, 2), [x] == [y]¦`+
		`{x: 1, y: 2}¦{(x, 1), (y, 1)}¦x in {y}¦int(x), round(y)¦float(x), y¦math.floor(x), math.ceil(y)¦math.sqrt(x), y¦math.hypot(x, y)¦math.pow(x, y % 3)¦`+
		`bin(x), y.bit_length(), y.bit_count()`, "¦")
	tr.checkPairs(numbers, forms, 1, 6, 21, 36)
	tr.expect(90)
}

const classes = `
from collections import Counter, namedtuple
from dataclasses import dataclass, replace
from enum import Enum, IntEnum, StrEnum
from typing import NamedTuple
Pair = namedtuple("Pair", "a b", defaults=[7])
class Vec(NamedTuple):
    a: int
    b: int
    def __add__(self, other): return Vec(self.a + other[0], self.b + other[1])
    def __rmul__(self, k): return Vec(k * self.a, k * self.b)
    def __neg__(self): return Vec(-self.a, -self.b)
    def __gt__(self, other): return self.b > other[1]
    def step(self, by): return self._replace(b=by)
@dataclass(frozen=True, order=True)
class State:
    a: int
    b: int = 2
    LIMIT = 9
    @property
    def size(self): return self.a + self.b
    def step(self, by): return replace(self, a=by)
    @classmethod
    def of(cls, a): return cls(a, b=cls.LIMIT)
    @staticmethod
    def twice(a): return a, a
class Later(State):
    LIMIT = 1
    def __len__(self): return self.a
    def __iter__(self): yield self.b
    def __getitem__(self, i): return i
    def __call__(self, by): return self.step(by)
class Side(Enum):
    R = 1
    L = 2
    def step(self, by): return Side(3 - self.value)
class Level(IntEnum):
    ZERO = 0
    ONE = 1
class Mark(StrEnum):
    X = "x"
class Plain:
    def __init__(self): self.a, self.b = 1, [2]
    def step(self, by): return self.a, by
class Counting(Plain):
    size = 0
    def __init__(self, a, b=None):
        super().__init__()
        if b: self.a, self.size = a, b
    def step(self, by):
        self.b.append(by)
        return super().step(self.a)
    def __str__(self): return f"at {self.a}"
PLAIN = Plain()
def show(x):
    match x:
        case Enum(): return type(x).__name__, x.name
        case State(a, b) | Plain(a=a, b=b): return type(x).__name__, show(a), show(b)
        case tuple() | list() | set() | frozenset(): return type(x).__name__, [show(item) for item in x]
        case dict(): return [show(item) for item in x.items()]
    return x
def shape(x):
    match x:
        case Side.L | Level.ZERO: return "member"
        case Pair(1, b=b): return "pair", b
        case [a, *rest]: return "sequence", a, rest
        case {1: value, **rest}: return "mapping", value, rest
        case int(n) if n > 0: return "int", n
        case "x" | None: return "literal"
`

func TestRecordsAgreeWithTheInterpreter(t *testing.T) {
	tr := newTrial(t)
	celltest.Run(t, tr.Session, classes)
	values := strings.Split(`0¦1¦(1, 2)¦Side.L¦Pair(1, 2)¦Level.ONE¦None¦"x"¦[1, 2]¦{1: 2, (1, 2): 3}¦Pair(b=0, a=2)¦Pair("x")¦Vec(1, 2)¦Vec(0, 3)¦`+
		`State(1)¦State(True, 2.0)¦State(0, 5)¦State(Side.L, Pair(1))¦Later(1)¦Later(0)¦Side.R¦Level.ZERO¦Mark.X¦PLAIN¦Plain()¦Counting(2)¦Counting(Side.L, 3)¦frozenset([Side.L, Side.R])`, "¦")
	forms := strings.Split(`x == y¦x != y¦x < y¦x > y¦x >= y¦x is Side.L, y is None¦x + y¦x * y¦x - y¦-x, y¦not x, y¦len(x), y¦x[y]¦x[y:]¦x in y¦min(x, y)¦`+
		`{x: 1, y: 2}¦{x, y}¦sorted({x: 1, y: 2}.items())¦x in {y: 1}¦Counter([x, y, x])[y]¦list(x), y¦list(zip(x, y))¦list(reversed(x)), y¦a, b = x⏎b, a, y¦x += y⏎x¦`+
		`x.a, y.b¦x.size, x.LIMIT, y¦x.value, x.name, y¦x.step(y), x¦f = x.step⏎f(by=y)¦x.of(y), x.twice(y)¦x.count(y)¦x(y)¦x.a = y⏎x¦x.size = y⏎x.size¦del x.a⏎y¦x is y¦Side.L.step(x), str(Side.R), f"{Level.ONE:3} {Counting(y, 1)}"¦`+
		`x._replace(a=y)¦x._replace(c=y)¦x._asdict(), x._fields, y¦Pair._make(x), y¦replace(x, b=y)¦replace(x, **{"a": y})¦`+
		`Pair(x, y), State(b=x, a=y), State.of(x)¦Pair(x, a=y)¦State(x, y, x)¦type(x)(y, y)¦Side(x), y¦Level(x), Side["L"], list(Side), y¦`+
		`isinstance(x, type(y)), isinstance(x, (tuple, Enum)), type(x) is type(y)¦int(x), y¦shape(x), shape(y)`, "¦")
	tr.checkPairs(values, forms, 1, 2, 3, 4, 5)
	tr.expect(90)
}

func TestIteratorsAndViewsSeeChanges(t *testing.T) {
	tr := newTrial(t)
	celltest.Run(t, tr.Session, `from functools import cache
from itertools import product
show = lambda x: x
def drain(s, n):
    for i in range(n):
        yield s.pop()
        s.update([i * 37 % 101, 200 - i])
def churn(d, n):
    for i in range(n):
        d[i * 7], d[-i] = i, i
        yield d.popitem(), d.popitem() if i % 3 else i * 7 in d`)
	for _, form := range []string{
		"it = zip(x, x[1:] + x); x[1] = 9; x.append(4)⏎next(it), list(it), x.append(5), list(it)",
		"it = enumerate(x); r = [(i, v, x.append(i) if i < 2 else 0) for i, v in it]⏎r, x.append(5), [v for v in it]",
		"it = reversed(x); x[0] = 9⏎next(it), x.pop(), [v for v in it], list(it)",
		"it = reversed(x); x.pop()⏎[v for v in it], x.append(1), list(it)",
		"r = [(a, x.append(a) if len(x) < 6 else 0) for a, b in zip(x, x)]⏎r",
		"x.extend(v for v in x if len(x) < 7)⏎x",
		"it = product(x, x)⏎len(list(it)), list(it)",
		"d = {1: 2, 3: 4}; k, v, e = d.keys(), d.values(), d.items(); d[5] = 6⏎list(k), len(v), [(a, b, d.update({3: 0})) for a, b in e], k - {1}, e",
		"s = set(range(90, 0, -1))⏎list(drain(s, 300)), s",
		"s = {(i * 37 % 101, str(i), 0) for i in range(100)}⏎list(s), list({t for t in reversed(list(s)) if t[0] < 40})",
		"d = dict.fromkeys(range(12)); del d[0], d[11]⏎[d.pop(next(iter(d)), 0) for _ in range(9)], d.popitem(), d.setdefault(3, 4), list(d.items())",
		"d = {}⏎list(churn(d, 200)), d",
		"f = cache(lambda *args: args)⏎f(1), f(True), f(1.0), f(1, 2), f(True, 2.0)",
		"s = {(2, 'b'), None, 'ab', 1.5, frozenset([2, 1]), frozenset([1]), (2,), False, 2**70, (1, 1), 'a'}⏎list(s), s.pop()",
	} {
		tr.check(form, "x = [p[0], 2, 3]", "[(1, 0)]")
	}
	tr.expect(100)
}

// Sets of dense keys are looked up and sorted by their filters alone, until other keys come in.
func TestSetsAgreeOnBothSidesOfDenseKeys(t *testing.T) {
	tr := newTrial(t)
	celltest.Run(t, tr.Session, `show = lambda x: x
KEYS = [0, 1, True, 1.0, 5, 63, 64, -1, (0, 0), (0, 1), (False, 1), (7, 7), (7, 8), (8, 0), (0, -1), "a", *range(20, 30)]
def some(n): return {KEYS[n * k % 53 % len(KEYS)] for k in range(n % 14)}
def churn(s, t):
    for k in KEYS:
        if k in t: s.discard(k)
        elif k in s: s.remove(k)
        else: s.add(k)
        yield k in s, len(s), list(s), tuple(s)`)
	for _, form := range []string{
		"x - y, x & y, x | y, x ^ y, x <= y, x == y, [k in x - y for k in KEYS]",
		"x &= y⏎x, list(x), [k in x for k in KEYS]",
		"list(churn(x, y)), x - y, y & x, {frozenset(x): 1, frozenset(y): 2}",
		"d = {k: i for i, k in enumerate(x)}; [d.pop(k, 0) for k in y]; d[5] = d[0, 1] = 2⏎[d.get(k) for k in KEYS], d",
	} {
		tr.check(form, "x, y = some(p[0]), some(p[1])", "[(i, j) for i in range(0, 90, 3) for j in range(1, 40, 3)]")
	}
	tr.expect(100)
}
