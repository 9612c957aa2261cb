"""Heaps in lists. The steps on one heap are in heap.go, and again at the end for compiled rules."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any


def nsmallest(n: int, iterable: Iterable[Any], key: Any = None) -> list[Any]:
    "The n least items, in order."
    return _first(n, iterable, key, False)


def nlargest(n: int, iterable: Iterable[Any], key: Any = None) -> list[Any]:
    "The n greatest items, with the greatest first."
    return _first(n, iterable, key, True)


def _first(n: int, iterable: Iterable[Any], key: Any, reverse: bool) -> list[Any]:
    if n <= 0:
        return []
    best: list[Any] = []
    for x in iterable:
        best.append((x if key is None else key(x), x))
        if len(best) > 2 * n + 1000:
            best = sorted(best, key=lambda pair: pair[0], reverse=reverse)[:n]
    return [x for _, x in sorted(best, key=lambda pair: pair[0], reverse=reverse)[:n]]


def merge(*iterables: Iterable[Any], key: Any = None, reverse: bool = False) -> Iterator[Any]:
    "The items of sorted iterables, in order. Of equal items, those of an earlier iterable come first."
    keyed = [((x if key is None else key(x), x) for x in iterable) for iterable in iterables]
    return (x for _, x in _merge_all(keyed, reverse))


def _merge_all(sources: list[Any], reverse: bool) -> Any:
    if len(sources) < 2:
        return sources[0] if sources else ()
    half = len(sources) // 2
    return _merge_two(_merge_all(sources[:half], reverse), _merge_all(sources[half:], reverse), reverse)


def _merge_two(left: Iterator[Any], right: Iterator[Any], reverse: bool) -> Iterator[Any]:
    a: Any = next(left, None)
    b: Any = next(right, None)
    while a or b:
        if not a or b and (a[0] < b[0] if reverse else b[0] < a[0]):
            yield b
            b = next(right, None)
        else:
            yield a
            a = next(left, None)


def _rise(heap: list[Any], top: int, i: int, item: Any) -> None:
    while i > top and item < heap[(i - 1) >> 1]:
        heap[i] = heap[(i - 1) >> 1]
        i = (i - 1) >> 1
    heap[i] = item


def _sink(heap: list[Any], top: int, item: Any) -> None:
    i, child = top, 2 * top + 1
    while child < len(heap):
        if child + 1 < len(heap) and not heap[child] < heap[child + 1]:
            child += 1
        heap[i] = heap[child]
        i, child = child, 2 * child + 1
    _rise(heap, top, i, item)


def _list(heap: list[Any]) -> list[Any]:
    if not isinstance(heap, list):
        raise TypeError("want a list")
    return heap


def _heappush(heap: list[Any], item: Any) -> None:
    _list(heap).append(item)
    _rise(heap, 0, len(heap) - 1, item)


def _heappop(heap: list[Any]) -> Any:
    last = _list(heap).pop()
    return _heapreplace(heap, last) if heap else last


def _heapreplace(heap: list[Any], item: Any) -> Any:
    least = _list(heap)[0]
    _sink(heap, 0, item)
    return least


def _heappushpop(heap: list[Any], item: Any) -> Any:
    return _heapreplace(heap, item) if _list(heap) and heap[0] < item else item


def _heapify(x: list[Any]) -> None:
    for i in range(len(_list(x)) // 2 - 1, -1, -1):
        _sink(x, i, x[i])
