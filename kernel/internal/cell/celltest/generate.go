package celltest

import (
	"flag"
	"math/rand/v2"
	"regexp"
	"strings"
)

// The flags of the tests on generated functions.
var (
	Seed     = flag.Uint64("seed", 1, "the seed for generated functions")
	Programs = flag.Int("programs", 400, "how many functions to generate")
)

// A Generator writes random functions from a grammar in which each nonterminal is a
// type, so that most calls of them succeed.
type Generator struct {
	Random *rand.Rand

	// Wild adds what a cell does otherwise than CPython, such as the order of a
	// set, and now and then puts a value where its type does not belong.
	Wild bool
}

// Prelude must run before a generated function.
const Prelude = `
import math
from collections import Counter, defaultdict, deque, namedtuple
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache, partial, reduce
from itertools import accumulate, chain, combinations, groupby, islice, permutations, product
ROW, WORDS, TABLE, SMALL = [3, 1, 4, 1, 5], ("", "ab", "é∞"), {k: k * k for k in range(-3, 12)}, frozenset(range(0, 40, 3))
def scale(x, by=2, *more, plus=0):
    return x * by + sum(more) + plus
def steps(xs):
    for i, x in enumerate(list(xs)):
        if x % 3 == 0:
            continue
        yield x - i
    yield from range(2)
@cache
def halve(n):
    return [n] if -2 < n < 2 else [n] + halve(n // 2)
def grow(xs, x):
    if len(xs) < 30:  # or a loop over xs that calls this would never end
        xs.append(x)
    return len(xs)
Couple = namedtuple("Couple", "x y", defaults=[1])
class Turn(Enum):
    LEFT, RIGHT, NOBODY = 0, 1, 2
    def after(self, n):
        return Turn((self.value + n) % 3)
@dataclass(frozen=True, order=True)
class Pile:
    size: int
    marks: tuple = ()
    @property
    def total(self):
        return self.size + sum(self.marks)
    def __add__(self, n):
        return Pile(self.size + n, self.marks)
class Tally:
    def __init__(self, n):
        self.n = n
    def add(self, k):
        self.n += k
        return self
    def __len__(self):
        return self.n % 3
class Twice(Tally):
    def add(self, k):
        return super().add(2 * k)
`

// grammar has the forms of each type, one to a line or between ¦. Those before the
// first line break are leaves, and those after a ‽ are wild.
var grammar = map[string]string{
	"int": `a¦b¦c¦a¦b¦0¦1¦2¦3¦-1¦-7¦5¦64¦len(xs)
		(<int> + <int>)¦(<int> - <int>)¦(<int> * <int>)¦(<int> // <nonzero>)¦(<int> % <nonzero>)¦(<int> // <int>)¦(-<int>)¦(~<int>)
		(<int> & <int>)¦(<int> | <int>)¦(<int> ^ <int>)¦(<int> << <int> % 70)¦(<int> >> <int> % 70)¦(<int> ** (<int> % 4))¦(<edge> + <int>)¦(<edge> * <int>)
		(<edge> - <int>)¦(<edge> // <nonzero>)¦(-<edge>)¦abs(<edge>)¦(<int> + <bool>)¦(<int> if <bool> else <int>)¦(<int> or <int>)¦(<int> and <int>)
		len(<any>)¦sum(<ints>)¦sum(map(int, str(abs(<int>))))¦max(map(len, [(), *<rows>]))¦min(<int>, <int>)¦max(<int>, <int>, <int>)¦min(<ints>, default=0)¦max(<seq>, key=lambda x: x % 3, default=<int>)
		min(x - <int> for x in <seq>)¦max(x for x in (1, *<ints>))¦sum(x * <int> for x in <seq> if <bool>)¦next((x for x in <seq> if x > <int>), 9)
		(0, *<seq>)[-1]¦<seq>[<int>]¦ROW[<int> % 5]¦TABLE.get(<int>, 7)¦TABLE[<int> % 12]¦<dict>.get(<int>, 0)¦<seq>.count(<int>)¦(*<seq>, 1).index(1)¦abs(<int>)
		<str>.find(<str>)¦<str>.count(<str>)¦<str>.rfind(<str>, <int>)¦<str>.find(<str>, <int>, <int>)¦ord((<str> + "x")[0])¦int(str(<int>))¦(<int>).bit_length()¦(<int>).bit_count()
		divmod(<int>, <nonzero>)[<bool>]¦math.gcd(<int>, <int>)¦math.isqrt(abs(<int>))¦int(<int> % 1000 / 3)¦scale(<int>)¦scale(<int>, plus=<int>)¦scale(<int>, 1, *<seq>)
		(lambda x, y=<int>: x - y + a)(<int>)¦reduce(lambda x, y: x ^ y, <ints>, 0)¦partial(scale, <int>)(3)¦grow(ys, <int>)¦Counter(<seq>)[<int>]¦next(steps(<seq>))
		<couple>.x¦<couple>[1]¦<pile>.size¦<pile>.total¦<turn>.value¦<tally>.n¦len(<tally>)¦round(<float>)¦math.floor(<float>)¦hash(<key>)¦{<key>: 1, <key>: 2}.get(<key>, 3)¦Counter(x > <int> for x in <seq>)[<key>]`,
	"float": `0.5¦-2.0¦1.0¦0.1¦-0.0¦(a / 4)
		(<float> + <float>)¦(<float> - <int>)¦(<float> * <float>)¦(<int> / <nonzero>)¦(<float> / <float>)¦(<float> // <nonzero>)¦(<float> % <nonzero>)¦(-<float>)¦abs(<float>)¦float(<int>)
		min(<float>, <float>)¦sum(x / 10 for x in <seq>) + 0.0¦math.sqrt(abs(<float>))¦round(<float>, 1)¦(<float> if <bool> else <float>)¦(<bool> * <float>)`,
	"key": `True¦False¦0¦1¦1.0¦0.0¦<bool>¦(<int> % 3)¦<float>¦(<bool>, 1.0)¦<couple>¦<pile>`,
	"couple": `Couple(a, b)¦Couple(True)
		Couple(<int>, <int>)¦Couple(y=<int>, x=<int>)¦<couple>._replace(y=<int>)¦max(<couple>, <couple>)¦Couple._make((<int>, <int>))`,
	"pile": `Pile(a)¦Pile(1, (b, c))
		Pile(<int>, tuple(<seq>))¦replace(<pile>, size=<int>)¦(<pile> + <int>)¦min(<pile>, <pile>)¦sorted({<pile>, <pile>})[-1]`,
	"turn": `Turn.LEFT¦Turn.RIGHT
		Turn(<int> % 3)¦Turn(<int>)¦<turn>.after(<int>)`,
	"tally": `Tally(a)¦Twice(b)
		<tally>.add(<int>)¦Twice(<int>)¦(<tally> or <tally>)`,
	"nonzero": `1¦2¦-1¦-3¦7¦(a or 5)¦(b | 1)`,
	"edge":    `134217727¦(-134217728)¦4611686018427387903¦(-4611686018427387904)¦2147483647¦(-2147483648)¦4294967296¦9223372036854775807¦(1 << 64)`,
	"bool": `True¦False¦(a < b)¦(a == c)
		(<int> < <int>)¦(<int> <= <int> <= <int>)¦(<int> != <int>)¦(<int> > <edge>)¦(<int> in <ints>)¦(<int> not in <dict>)¦(not <any>)¦(<bool> and <bool>)¦(<bool> or <bool>)
		(<bool> ^ <bool>)¦(<tuple> < <tuple>)¦(<list> >= <list>)¦(<str> <= <str>)¦(<any> == <any>)¦(<str> in <str>)¦(<set> <= <set>)¦(<set> > <set>)¦(xs is ys)¦(<any> is None)
		(<tuple> in <rows>)¦(<tuple> in set(<rows>))¦any(x > <int> for x in <seq>)¦all([x % 2 for x in <ints>])¦any(map(abs, <seq>))¦<str>.startswith(<str>)¦<str>.endswith(<str>)¦<set>.isdisjoint(<ints>)
		isinstance(<any>, (tuple, str))¦(<bool> == <int>)¦bool(<any>)¦(frozenset(<ints>) in {frozenset(<ints>), frozenset()})¦(<rows> < <rows>)¦(<int> < 2.5)
		(<float> <= <int>)¦(<float> == <float>)¦(<key> == <key>)¦(<key> in {<key>, <key>})¦(<couple> == <tuple>)¦(<pile> < <pile>)¦(<turn> is <turn>)¦isinstance(<tally>, Twice)`,
	"str": `s¦""¦"x"¦"xo.xo"¦"é"¦WORDS[a % 3]
		(<str> + <str>)¦<str><slice>¦(<str> * (<int> % 3))¦str(<int>)¦f"{<int>}:{<str>}"¦f"{<int>:>4}"¦bin(<int>)¦<str>.replace(<str>, <str>)¦<str>.replace("x", "", <int> % 3)
		<str>.join(<str>.split("o"))¦"".join(sorted(<str>))¦"-".join(str(x) for x in <seq>)¦<str>.strip("x.")¦<str>.rstrip(<str>)¦<str>.swapcase()¦<str>.upper()¦max(<str>, <str>)
		<str>.translate({120: 111, 111: "xx"})¦("%d" % <int>)¦chr(<int> % 300 + 40)¦<str>.split("x", 1)[-1]¦"".join(k for k, _ in groupby(<str>))¦str(<any>) ‽¦type(<any>).__name__
		str(<float>)¦f"{<float>:.2f}"¦str(<rows>)¦repr(<str>)¦repr({<key>: 1, <key>: 2, <key>: 3})¦<turn>.name¦str(<turn>)`,
	"tuple": `t¦()¦(a, b)¦(c,)
		(<int>, <int>)¦(<int>, <int>, <int>)¦tuple(<seq>)¦(<tuple> + <tuple>)¦<tuple><slice>¦(<tuple> * (<int> % 3))¦(*<seq>, <int>)¦tuple(sorted(<ints>))
		tuple(x + <int> for x in <seq>)¦tuple([x for x in <seq> if <bool>])¦min(<tuple>, <tuple>)¦max([(), *<rows>], key=len)¦tuple(<set>) ‽¦(<edge>, <int>)¦(<int>, <edge> + <int>)¦(<bool>, <int>)¦<couple>`,
	"list": `xs¦ys¦[]¦[a, 1]
		[<int>, <int>, <int>]¦list(<seq>)¦(<list> + <list>)¦<list><slice>¦([<int>] * (<int> % 4))¦sorted(<ints>)¦sorted(<seq>, key=lambda x: x % 3, reverse=<bool>)
		[x - y for x in <seq> for y in range(x % 3)]¦[i * x for i, x in enumerate(<seq>)]¦[x + y for x, y in zip(<seq>, <seq>)]¦list(reversed(<seq>))¦<list>.copy()
		list(map(abs, <seq>))¦list(map(scale, map(abs, <seq>)))¦list(filter(None, <seq>))¦list(steps(<seq>))¦list(accumulate(<seq>))¦list(chain(<seq>, <seq>))¦list(islice(steps(<seq>), 2))¦list(<dict>.values())
		[f() for f in [lambda: x for x in <seq>]]¦sum(([x] for x in <seq>), [])¦list(halve(<int> % 999))¦list(deque(<seq>))¦sorted(<int> % 9 - x for x in range(15))¦ROW[:]
		list(<set>) ‽¦ROW ‽¦halve(a % 9) ‽¦<dict>.keys() ‽`,
	"rows": `[t]¦[(a, b), ()]
		list(zip(<seq>, <seq>))¦list(enumerate(<seq>, 1))¦list(combinations(<seq>[:4], 2))¦list(permutations(<seq>[:3]))¦list(product(<seq>[:2], repeat=2))¦list(<dict>.items())
		sorted(<rows>)¦sorted(<rows>, key=lambda r: r[::-1], reverse=<bool>)¦[r for r in <rows> if r in {(a, b), t, (2, a)}]¦[(y, x) for x, y in zip(<seq>, <seq>)]¦[<tuple>, <tuple>]¦list(zip(*<rows>))¦list(zip(steps(<seq>), <seq>))¦list(enumerate(steps(<seq>)))¦Counter(<seq>).most_common(2)`,
	"set": `u¦set()¦{a, 2}¦set(SMALL)
		set(<ints>)¦(<set> | <set>)¦(<set> & <set>)¦(<set> - <set>)¦(<set> ^ <set>)¦{x % 5 for x in <ints>}¦<set>.union(<seq>, <seq>)¦<set>.intersection(<ints>)
		(<dict>.keys() - <set>)¦set(range(<int> % 20))¦<set>.copy()¦{<bool>, <int>}¦SMALL ‽`,
	"dict": `d¦{}¦{a: b}
		{x: <int> for x in <seq>}¦dict(zip(<seq>, <seq>))¦(<dict> | <dict>)¦{**<dict>, <int>: <int>}¦<dict>.copy()¦dict(TABLE)¦dict(Counter(<seq>))¦dict.fromkeys(<seq>, 0)
		defaultdict(int, <dict>) ‽¦TABLE ‽¦Counter(<seq>) ‽`,
	"seq":   `<tuple>¦<list>¦<tuple>¦<list>¦range(<int> % 6)¦range(<int> % 9, <int> % 5, -2)`,
	"ints":  `<seq>¦<seq>¦<set>¦<dict>`,
	"any":   `<tuple>¦<list>¦<str>¦<set>¦<dict>¦<rows>`,
	"slice": `[1:]¦[::-1]¦[:-1]¦[<int>:<int>]¦[<int>::2]¦[<int>:<int>:<nonzero>]`,
	"line": `a = <int>¦b, c = <int>, <int>¦a, b = b, a¦c += <int>¦b //= <nonzero>¦s = <str>[:20]¦t = <tuple>[:9]¦xs = <list>¦ys = xs¦ys = <list>¦u = <set>¦d = <dict>
		xs.append(<int>)¦ys += <seq>[:3]¦xs.extend(<seq>[:3])¦xs.insert(<int> % 9 - 4, <int>)¦xs and xs.pop(<int> % len(xs))¦xs.sort(key=abs)¦ys.reverse()¦xs *= <int> % 3
		xs[<int>:<int>] = <seq>[:3]¦del ys[:1]¦if xs: xs[<int> % len(xs)] += <int>¦if a in ys: ys.remove(a)¦a, *ys = (1, *<seq>)¦*xs, b, c = (*<seq>, 1, 2)¦a, b = <seq>
		u.add(<int>)¦u.discard(<int>)¦u |= <set>¦u -= <set>¦u &= <set>¦u ^= <set>¦u.update(<ints>)¦d[<int>] = <int>¦c = d.pop(<int>, 0)¦b = d.setdefault(<int>, a)¦d.update(<dict>)
		if a in d: del d[a]¦if (c := <int>) > a: a = c¦assert <int> != 5¦if <bool>: return¦a = u.pop() if u else 0 ‽¦t = d.popitem() if d else t¦z = a ‽¦b = z ‽`,
	"block": `<line>
		<line>¦<line>¦<line>¦if <bool>:«<block>»else:«<block>»¦for a in tuple(<seq>)[:4]:«<block>⏎if <bool>: break⏎<block>»else:«<line>»¦for b, c in list(enumerate(<seq>))[:3]:«<block>»
		for _ in range(2):«if <bool>: continue⏎<block>»¦n = 0⏎while (n := n + 1) < 3 and <bool>:«<line>»¦try:«<block>»except (IndexError, ZeroDivisionError):«<line>»finally:«<line>»
		def inner(x):«nonlocal a⏎a += x⏎return <int>»b = inner(<int>)¦for a in xs:«if len(xs) > 6: break⏎xs.append(a)»¦match <key>:«case Couple(a, 1) | Pile(a, ()):«<line>»case True | 0:«<line>»case (_, *ys):«ys = [len(ys)]»»¦for a in u:«<line>» ‽¦for c, b in enumerate(xs):«if c > 6: break⏎<line>» ‽`,
}

var nonterminal = regexp.MustCompile(`<([a-z]+)>`)

func (g Generator) expand(form string, depth int) string {
	return nonterminal.ReplaceAllStringFunc(form, func(name string) string {
		name = name[1 : len(name)-1]
		if g.Wild && name != "block" && name != "line" && name != "slice" && g.Random.IntN(150) == 0 {
			return g.expand([]string{"(<any>)", "(<int>)", "(<bool>)", "None"}[g.Random.IntN(4)], depth-1)
		}
		forms := grammar[name]
		if leaves, rest, nested := strings.Cut(forms, "\n"); nested && depth > 0 && g.Random.IntN(4) > 0 {
			forms = rest
		} else if nested && name != "line" {
			forms = leaves
		}
		all := strings.FieldsFunc(forms, func(r rune) bool { return r == '¦' || r == '\n' })
		for {
			if form, wild := strings.CutSuffix(strings.TrimSpace(all[g.Random.IntN(len(all))]), " ‽"); !wild || g.Wild {
				if name == "line" {
					return g.expand(form, 2)
				}
				return g.expand(form, depth-1)
			}
		}
	})
}

// Function returns the text of a function f of a pair of ints, which gives the values
// of its variables.
func (g Generator) Function() string {
	const start = `def f(p):«a, b = p⏎c, s, t, xs, ys, u, d = a - b, "xo" * (a % 3), (b, 2, a), [b, a, 3], [1], {a, 3}, {b: 1}⏎` +
		`<block>⏎<block>⏎<block>⏎return a, b, c, s, t, xs, ys, u, d, <any>, <bool>»`
	var text strings.Builder
	indent := 0
	fresh := true
	for _, r := range g.expand(start, 2) {
		if change, breaks := map[rune]int{'«': 1, '»': -1, '⏎': 0}[r]; breaks {
			indent += change
			fresh = true
			continue
		}
		if fresh {
			text.WriteString("\n" + strings.Repeat("    ", indent))
		}
		text.WriteRune(r)
		fresh = false
	}
	return text.String() + "\n"
}
