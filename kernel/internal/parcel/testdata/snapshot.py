# changes(f) calls f(0) and f(1), and gives the names of what has grown, has changed, and is stateful.
from collections import Counter
from functools import cache, cached_property

seen, memo, known, tally, calls = [], {}, {0: "a"}, Counter(), 0
def count(x):
    global calls
    calls += 1
def restore(x):
    seen.append(x)
    seen.pop()
@cache
def base(): return [1]
@cache
def stream(): return iter([1, 2, 3])
class Shape:
    @cached_property
    def area(self): return 1
shape = Shape()

for f, want in [
    (lambda x: seen + [x], ["", "", ""]),
    (restore, ["", "", ""]),
    (lambda x: shape.area, ["", "", ""]),
    (lambda x: memo.setdefault(x, x), ["memo", "", ""]),
    (lambda x: memo.setdefault(0, []).append(x), ["memo", "memo", ""]),
    (lambda x: memo.update({0: x}), ["memo", "memo", ""]),
    (lambda x: known.update({0: "b"}), ["", "known", ""]),
    (lambda x: seen.append(x), ["", "seen", ""]),
    (lambda x: tally.update([x]), ["", "tally", ""]),
    (count, ["", "calls", ""]),
    (lambda x: setattr(shape, "side", 1), ["", "shape", ""]),
    (lambda x: base().append(x), ["", "the cache of base", ""]),
    (lambda x: next(stream()), ["", "", "the cache of stream"]),
]:
    got = changes(f)
    assert got == want, (got, want)
