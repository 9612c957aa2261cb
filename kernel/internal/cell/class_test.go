package cell_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"hypergame/kernel/internal/cell/celltest"
)

func TestAChangedInstanceMakesRulesStale(t *testing.T) {
	const setup = `
class Base:
    bonus = 0
class Game(Base):
    limit = 2
    def __init__(self): self.steps, self.size, self.memo = [1], 3, {}
    def rule(self): return self.memo.setdefault(0, self.size + self.limit + self.bonus + len(self.steps))
    def grow(self): self.size += 1
    def shadow(self): self.limit = 5
    def keep(self): self.rules = pin(self.rule)
game, other = Game(), Game()
`
	for _, rule := range []string{"game.rule", "lambda: game.rule()"} {
		for change, stale := range map[string]bool{
			"game.size = 4": true, "game.grow()": true, "del game.size": true, "game.steps.append(2)": true, "game.shadow()": true,
			"game.fresh = 1": true, "game.__dict__['size'] = 4": true, "setattr(game, 'size', 4)": true, "game.limit = pin(len)": true,
			"Game.limit = 3": true, "Base.bonus = 1": true, "Game.rule = len": true, "del Game.limit": true,
			"other.size = 4": false, "Game()": false, "class Sub(Game): limit = 9": false, "game.rule()": false, "game.keep()": false,
		} {
			t.Run(rule+" "+change, func(t *testing.T) {
				n := newNotebook(t)
				n.shows(setup+"R = pin("+rule+")\nR()", "6")
				n.output("", change)
				if stale {
					n.says("R()", "was changed in place after the rules that use it were fixed")
				} else {
					n.shows("R()", "6")
				}
			})
		}
	}
}

func TestAMethodKeepsItsGlobals(t *testing.T) {
	n := newNotebook(t)
	n.shows(`
k = 1
class A:
    @property
    def p(self): return k
    @staticmethod
    def s(): return k
    @classmethod
    def c(cls): return k
    @cache
    def m(self): return k
    def __call__(self): return self.p, self.s(), self.c(), self.m()
a = A()
a()
R = pin(a)
k = 2
R(), a()`, "((1, 1, 1, 1), (2, 2, 2, 2))")
}

func TestACellThatDefinesAClassRunsAgain(t *testing.T) {
	const records = `
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple
class Side(Enum):
    L = 1
class Pair(NamedTuple):
    a: int = 0
class Base:
    def size(self): return 1
@dataclass(frozen=True)
class State(Base):
    side: Side = Side.L
    pair: Pair = field(default_factory=Pair)
    def size(self): return super().size() + 1
`
	const rule = "R = pin(lambda x: (isinstance(x, State), x == State(), x.size()))\nR(State())"
	n := newNotebook(t)
	n.output("a", records)
	n.shows(rule, "(True, True, 2)")
	for _, again := range []string{records, "x = 1" + records, "x = 2" + records} {
		same(t, n.output("a", again), "")
		n.shows("R(State())", "(True, True, 2)")
	}
	for _, edit := range [][2]string{{"+ 1", "+ 2"}, {"return 1", "return 2"}, {"L = 1", "L = 2"}, {"int = 0", "int = 1"}, {"frozen=True", "frozen=False"}} {
		n.output("a", records)
		n.shows(rule, "(True, True, 2)")
		same(t, n.output("a", strings.Replace(records, edit[0], edit[1], 1)), "")
		n.says("R(State())", "was edited after the rules that use it were fixed")
	}
}

// The old class stays only if no program could tell it from the new.
func TestAClassThatRunsAgainIsAsInPython(t *testing.T) {
	for code, want := range map[string]string{
		"table = [1]\nclass A: own = table\nR = pin(lambda: A)\nA.own is table":                                    "True",
		"known = []\n@(lambda c: known.append(c) or c)\nclass A: pass\nR = pin(lambda: A)\nknown[0] is A":          "True",
		"made = []\nfor i in range(2):\n    class A: pass\n    made.append(A)\nR = pin(lambda: A)\nlen(set(made))": "2",
		"class A: count = 0\nR = pin(lambda: A)\nA.count += 1\nA.count":                                            "1",
		"class A:\n    @cache\n    def f(): return data[0]\nR = pin(lambda: A)\ndata[0] += 1\nA.f() == data[0]":    "True",
		"class A: pass\nclass B(A): pass\nR = pin(lambda: (A, B))\nlen(A.__subclasses__())":                        "1",
	} {
		n := newNotebook(t)
		n.shows("data = [0]", "")
		for range 3 {
			n.shows(code, want)
		}
	}
}

func TestCacheOnMethodsAndInstances(t *testing.T) {
	n := newNotebook(t)
	n.shows(`
from dataclasses import dataclass
calls = []
class A:
    def __init__(self, k): self.k = k
    @cache
    def times(self, n): return calls.append(n) or self.k * n
@dataclass(frozen=True)
class P:
    k: int
class Loose:
    def __init__(self, k): self.k = k
    def __eq__(self, other): return self.k % 2 == other.k % 2
    def __hash__(self): return self.k % 2
k_of = cache(lambda x: calls.append(0) or x.k)
a, b = A(2), A(3)
a.times(5), b.times(5), a.times(5), len(calls)`, "(10, 15, 10, 2)")
	n.shows("calls.clear()\nk_of(P(1)), k_of(P(1)), k_of(P(2)), k_of(Loose(1)), k_of(Loose(3)), len(calls)", "(1, 1, 2, 1, 1, 3)")
	n.says("@dataclass\nclass Open: k: int\nk_of(Open(1))", "TypeError")
}

const endless = `
class Spin:
    def __init__(self, spin=False):
        while spin: pass
    def forever(self, *args):
        while True: pass
    __eq__ = __lt__ = __hash__ = __repr__ = __bool__ = __len__ = __getattr__ = __add__ = __enter__ = __exit__ = __call__ = forever
    p = property(forever)
class Stream:
    def __iter__(self): return self
    def __next__(self): return 1
class Items:
    def __getitem__(self, i): return 1
class Quiet:
    def __enter__(self): pass
    def __exit__(self, *error): return True
s = Spin()
`

func TestInterruptInAClass(t *testing.T) {
	s := newSession()
	celltest.Run(t, s, endless)
	for _, code := range []string{
		"Spin(True)", "s == 1", "sorted([s, s])", "{s}", "s", "print([s])", "not s", "len(s)", "s.x", "hasattr(s, 'x')", "s.p", "s + 1", "s()",
		"with s: pass", "sum(Stream())", "0 in Stream()", "max(Items())", "class A:\n    while True: pass",
		"while True:\n    with Quiet(): s()", "%timeit s()",
	} {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(5*time.Millisecond, cancel)
		if failed := failure(ctx, t, s, code); failed.Name != "KeyboardInterrupt" {
			t.Errorf("%s: got %v", code, failed)
		}
	}
}

func TestBudgetWithClasses(t *testing.T) {
	s := newSession()
	celltest.Run(t, s, endless+"class Node:\n    def __init__(self, next): self.next = next")
	s.SetBudget(settled() + 8<<20)
	defer s.SetBudget(1 << 40)
	for _, code := range []string{"x = None\nwhile True: x = Node(x)", "x = list(Stream())", "x = Node(0)\nfor i in range(1 << 50): setattr(x, str(i), i)"} {
		if failed := failure(t.Context(), t, s, code); failed.Name != "MemoryError" {
			t.Errorf("%s: got %v", code, failed)
		}
		celltest.Run(t, s, "x = None")
	}
}

func TestDepthWithClasses(t *testing.T) {
	s := newSession()
	s.SetBudget(settled() + 64<<20)
	defer s.SetBudget(1 << 40)
	for _, code := range []string{
		"class A:\n    def __init__(self): A()\nA()",
		"class A:\n    def __getattr__(self, name): return self.other\nA().x",
		"class A:\n    def __setattr__(self, name, x): self.other = x\nA().x = 1",
		"class A:\n    def __repr__(self): return repr([self])\nA()",
		"class A:\n    def __eq__(self, other): return [self] == [A()]\nA() == 1",
		"class A:\n    def __hash__(self): return hash((self,))\n{A()}",
		"class A:\n    p = property(lambda self: self.p)\nA().p",
		"class A: pass\nA.__call__ = A()\nA()()",
		"class A: pass\nA.__init__ = A\nA()",
		"class A: pass\nA.__new__ = staticmethod(A)\nA()",
	} {
		if failed := failure(t.Context(), t, s, code); failed.Name != "RecursionError" && failed.Name != "MemoryError" {
			t.Errorf("%s: got %.300v", code, failed)
		}
	}
}

func TestTracebackOfACause(t *testing.T) {
	n := newNotebook(t)
	n.shows(`class Illegal(Exception): pass
class Board:
    def at(self, i):
        try:
            return {}[i]
        except KeyError as e:
            raise Illegal(i) from e
Board().at(3)`, `Traceback (most recent call last):
  In[1], line 5, in Board.at
    return {}[i]
             ^
KeyError: key 3 not in dict

The above exception was the direct cause of the following exception:

Traceback (most recent call last):
  In[1], line 8
    Board().at(3)
              ^
  In[1], line 7, in Board.at
    raise Illegal(i) from e
    ^
Illegal: 3`)
	const handler = "try: 1 / 0\nexcept ZeroDivisionError: raise Illegal('no')"
	n.says(handler, "\n\nDuring handling of the above exception, another exception occurred:\n\n")
	if got := n.output("", handler+" from None"); strings.Contains(got, "above exception") {
		t.Errorf("got %s", got)
	}
	n.says("a, b = Illegal('a'), Illegal('b')\nb.__cause__ = a\nraise a from b", "Illegal: b\n\nThe above")
}
