"""Iterators. Products, combinations and permutations are in tuples.go, and groupby in groupby.go."""

import _primitives

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

_nothing: Any = []  # known by its identity
_iter = _primitives.loop_iterator  # for an iterator that a loop goes on with


def accumulate(iterable: Iterable[Any], func: Any = None, *, initial: Any = None) -> Iterator[Any]:
    "The running totals, or the running results of a function of two arguments."
    total = _nothing
    if initial is not None:
        total = initial
        yield total
    for x in iterable:
        total = x if total is _nothing else total + x if func is None else func(total, x)
        yield total


def batched(iterable: Iterable[Any], n: int, *, strict: bool = False) -> Iterator[tuple[Any, ...]]:
    "Tuples of n items each, but for the last."
    if n < 1:
        raise ValueError("batched: n must be at least 1")
    return _batches(_iter(iterable), n, strict)


def _batches(items: Iterator[Any], n: int, strict: bool) -> Iterator[tuple[Any, ...]]:
    while batch := tuple(islice(items, n)):
        if strict and len(batch) < n:
            raise ValueError("batched: the last batch is not full")
        yield batch


def chain(*iterables: Iterable[Any]) -> Iterator[Any]:
    "The items of one iterable after another."
    return _from_iterable(iterables)


def _from_iterable(iterables: Iterable[Iterable[Any]]) -> Iterator[Any]:
    "The items of one iterable after another."
    return (x for iterable in iterables for x in iterable)


chain.from_iterable = _from_iterable  # type: ignore[attr-defined]


def compress(data: Iterable[Any], selectors: Iterable[Any]) -> Iterator[Any]:
    "The items whose selector is true."
    return (x for x, wanted in zip(data, selectors) if wanted)  # noqa: B905


def count(start: Any = 0, step: Any = 1) -> Iterator[Any]:
    "start, start + step, and so on without end."
    while True:
        yield start
        start = start + step


def cycle(iterable: Iterable[Any]) -> Iterator[Any]:
    "The items, again and again."
    seen = []
    for x in iterable:
        seen.append(x)
        yield x
    while seen:
        yield from seen


def dropwhile(predicate: Callable[[Any], Any], iterable: Iterable[Any]) -> Iterator[Any]:
    "The items from the first that fails the test."
    passed = False
    for x in iterable:
        if passed := passed or not predicate(x):
            yield x


def filterfalse(predicate: Any, iterable: Iterable[Any]) -> Iterator[Any]:
    "The items that fail the test."
    return (x for x in iterable if not (x if predicate is None else predicate(x)))


def _groupby(iterable: Iterable[Any], key: Any = None) -> Iterator[tuple[Any, Iterator[Any]]]:
    "groupby for a compiled rule."
    return _runs(_iter(iterable), key)


def _runs(items: Iterator[Any], key: Any) -> Iterator[tuple[Any, Iterator[Any]]]:
    item = label = _nothing  # the first item of the next run if that has been read, and the last key
    runs = 0

    def run(number: int, first: Any, wanted: Any) -> Iterator[Any]:
        nonlocal item, label
        if number == runs:
            yield first
        if number != runs:
            return
        for x in items:
            label = x if key is None else key(x)
            if not (wanted == label or wanted is label):
                item = x
                return
            yield x
            if number != runs:
                return

    wanted = _nothing
    while True:
        if item is _nothing:
            for x in items:
                label = x if key is None else key(x)
                if wanted is _nothing or not (wanted == label or wanted is label):
                    item = x
                    break
            else:
                return
        first, wanted, item = item, label, _nothing
        yield wanted, run(runs, first, wanted)
        runs += 1


def islice(iterable: Iterable[Any], first: int | None, stop: Any = _nothing, step: int | None = None) -> Iterator[Any]:
    "The items that a slice would take: islice(xs, stop) or islice(xs, start, stop, step)."
    start, stop = (0, first) if stop is _nothing else (first or 0, stop)
    step = 1 if step is None else step
    whole = isinstance(start, int) and isinstance(step, int) and (stop is None or isinstance(stop, int))
    if not whole or start < 0 or step < 1 or stop is not None and stop < 0:
        raise ValueError("islice: the bounds must be ints that are not negative, and the step must be positive")
    return _slice(_iter(iterable), start, stop, step)


def _slice(items: Iterator[Any], start: int, stop: int | None, step: int) -> Iterator[Any]:
    end = -1 if stop is None else max(start, stop)
    if end == 0:
        return
    i = 0
    for x in items:
        if i == start:
            yield x
            start += step
        i += 1
        if i == end:
            return


def pairwise(iterable: Iterable[Any]) -> Iterator[tuple[Any, Any]]:
    "Each item with the next."
    last = _nothing
    for x in iterable:
        if last is not _nothing:
            yield last, x
        last = x


def repeat(object: Any, times: int | None = None) -> Iterator[Any]:
    "One value so many times, or without end."
    return (object for _ in (cycle((0,)) if times is None else range(times)))


def starmap(f: Callable[..., Any], iterable: Iterable[Any]) -> Iterator[Any]:
    "f(*args) for each item."
    return (f(*args) for args in iterable)


def takewhile(predicate: Callable[[Any], Any], iterable: Iterable[Any]) -> Iterator[Any]:
    "The items before the first that fails the test."
    for x in iterable:
        if not predicate(x):
            return
        yield x


def tee(iterable: Iterable[Any], n: int = 2) -> tuple[Iterator[Any], ...]:
    "Several iterators over the same items."
    if n < 0:
        raise ValueError("tee: n must not be negative")
    items = iter(iterable)

    def branch(link: list[Any]) -> Iterator[Any]:
        # A link is an item and the next link, or is empty until some branch has read that far.
        while True:
            if not link:
                x = next(items, _nothing)
                if x is _nothing:
                    return
                link += (x, [])
            x, link = link
            yield x

    first: list[Any] = []
    return tuple([branch(first) for _ in range(n)])


def zip_longest(*iterables: Iterable[Any], fillvalue: Any = None) -> Iterator[tuple[Any, ...]]:
    "Like zip, but as long as the longest iterable."
    sources = [iter(iterable) for iterable in iterables]
    while True:
        row = [next(source, _nothing) for source in sources]
        if all(x is _nothing for x in row):
            return
        yield tuple([fillvalue if x is _nothing else x for x in row])
