from __future__ import annotations

import bisect
import collections.abc
import copy
import functools
import heapq
import itertools
import json
import operator
import typing
from abc import ABC, abstractmethod
from collections import ChainMap, UserDict, defaultdict, deque
from collections.abc import Hashable, Iterable, Mapping, MutableSet, Sequence


def fails(*attempts):
    names = []
    for attempt in attempts:
        try:
            names.append(attempt())
        except Exception as e:
            names.append(type(e).__name__)
    print(names)


heap = [(n * 7 % 5, n % 3) for n in range(12)]
heapq.heapify(heap)
print(heap, heapq.heappush(heap, (0, 0.0)), heapq.heappop(heap), heapq.heapreplace(heap, (3, 1)), heapq.heappushpop(heap, (9, 9)), heap)
print(heapq.nsmallest(3, range(3000), key=lambda n: n % 7), heapq.nlargest(2, "hello"), list(heapq.merge([1, 4], [1.0, 2], [], [0, 9])))
print(list(heapq.merge(["ccc", "a"], ["bb", "d"], key=len, reverse=True)))
row = [1, 2, 2, 4]
bisect.insort(row, 2.0)
bisect.insort_left(row, 2.0)
print(row, bisect.bisect_left(row, 2), bisect.bisect(row, 2), bisect.bisect(row, 9, 0, 2), bisect.bisect_left(range(10**12), 10**20, key=lambda n: n * n))
fails(lambda: heapq.heappop([]), lambda: heapq.heappush((), 1), lambda: bisect.bisect(row, 1, -1), lambda: heapq.heappush([1], "a"))

groups = list(itertools.groupby("aabccc"))
print([(k, list(g)) for k, g in groups], [(k, next(g)) for k, g in itertools.islice(itertools.groupby(itertools.count(), lambda n: n // 3), 3)])
source = iter(range(9))
print(list(itertools.islice(source, 1, 5, 3)), next(source), list(itertools.islice(source, 2, 1)), next(source), [list(b) for b in itertools.tee(iter("ab"), 3)])
fails(lambda: itertools.islice([], -1), lambda: itertools.batched([], 0), lambda: list(itertools.batched("abc", 2, strict=True)), lambda: itertools.islice([], 1.5))


@functools.lru_cache(maxsize=2)
def square(n):
    "Squares."
    print("computing", n)
    return n * n


print([square(n) for n in (1, 2, 1, 3, 2, 3)], square.cache_info(), square.__name__, square.__doc__, functools.cache(len).cache_info())
typed = functools.lru_cache(typed=True)(lambda a, b: type(b).__name__)
power = functools.partial(pow, 2, mod=5)
print(typed(1, 1), typed(1, 1.0), typed.cache_info().misses, power(3), power.func is pow, power.args, power.keywords, functools.wraps(square)(lambda: 0).__name__)

for known, test in dict(__lt__=operator.lt, __le__=operator.le, __gt__=operator.gt, __ge__=operator.ge).items():
    methods = {known: lambda a, b, test=test: test(a.n, b.n), "__eq__": lambda a, b: a.n == b.n, "__init__": lambda a, n: setattr(a, "n", n)}
    Number = functools.total_ordering(type("Number", (), methods))
    print([(a < b, a <= b, a > b, a >= b) for a in [Number(1)] for b in map(Number, range(3))])


class Lazy:
    @functools.cached_property
    def items(self):
        print("once")
        return [[1], self]

    def method(self):
        return self


lazy = Lazy()
lazy.bound = lazy.method
print(lazy.items is lazy.items, max([1, 3, 2], key=functools.cmp_to_key(lambda a, b: b - a)))
deep, shallow = copy.deepcopy(lazy), copy.copy(lazy)
print(deep.items[1] is deep, deep.items[0] is lazy.items[0], shallow.items is lazy.items, deep.bound() is deep)
shared = [1]
twins = copy.deepcopy([shared, (shared, 2), defaultdict(list, a=shared), deque([shared], 3), {frozenset([1])}])
twins[0].append(2)
print(twins, shared, copy.copy((shared,))[0] is shared)
fails(lambda: copy.copy(x for x in []))
print(operator.itemgetter(1, 0)("ab"), operator.attrgetter("start", "stop")(range(2)), operator.methodcaller("split", "a")("bab"), operator.iadd(shared, [3]), operator.index(True))


class Game(ABC):
    @abstractmethod
    def moves(self): ...

    @property
    @abstractmethod
    def name(self): ...


class Half(Game):
    def moves(self):
        return []


class Whole(Half):
    name = "whole"


Game.register(int)
fails(Game, Half, lambda: Whole().name, lambda: isinstance(True, Game), lambda: isinstance("", Game), lambda: issubclass(Whole, Game))
for kind in (Hashable, Iterable, Sequence, Mapping, MutableSet, collections.abc.Iterator, collections.abc.Callable, collections.abc.Sized, typing.List):
    print([int(isinstance(x, kind)) for x in (1, "a", [], (), {}, set(), range(1), iter(""), len, {}.keys(), lazy, ChainMap())])


class Squares(Sequence):
    def __len__(self):
        return 4

    def __getitem__(self, i):
        return range(4)[i] ** 2


class Doubling(UserDict):
    def __missing__(self, key):
        return 2 * key


chain = ChainMap({1: 2}, {1: 3, 4: 5})
chain[6] = 7
print(list(reversed(Squares())), 4 in Squares(), Squares().index(9), chain, dict(chain), chain.parents[1], chain.keys() & {1, 9}, chain == {1: 2, 4: 5, 6: 7})
print(Doubling(a=1)["b"], Doubling({1: 2}).get(3), Doubling(a=1), list(Doubling(a=1).items()), {**Doubling(a=1)})

T = typing.TypeVar("T")


class Stack(typing.Generic[T]):
    size = 0


@typing.runtime_checkable
class Mover(typing.Protocol):
    def moves(self): ...


class Row(typing.TypedDict, total=False):
    n: int


print(typing.Dict[str, typing.List[int]], typing.Optional[int], typing.Callable[[int], T], Stack[int], Stack[int]().size, typing.Tuple[int, ...] | None, Sequence[int])
print(isinstance(Whole(), Mover), isinstance(1, Mover), Row(n=1), typing.NewType("Heap", int)(3), typing.cast(int, "a"), isinstance(1, typing.Union[int, str]))

print(json.loads(' {"b": [1, -0, 2.5e1, 1e400, NaN, 123456789012345678901234567890], "a": "\\u00e9\\ud83d\\ude00\\n", "c": {}} '))
print(json.loads('{"a": {"b": 0.5}}', object_hook=len), json.loads("[0.1, 2]", parse_float=str), json.dumps([{1: {2}}], default=list, indent=1))
loop = []
loop.append(loop)
fails(*[lambda text=text: json.loads(text) for text in ["", "[1,]", "{1: 2}", "01", '"a', "[1] 2", "+1", '"\\x"', '"\n"', "1.", '{"a" 1}']])
fails(lambda: json.dumps(loop), lambda: json.dumps({(1,): 2}), lambda: json.dumps(range(2)), lambda: json.dumps({True: float("-inf"), None: "\x7f"}))
