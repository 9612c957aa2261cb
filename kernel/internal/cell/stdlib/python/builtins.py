"""The built-ins that take a function. In Python, they are compiled with a rule."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any


def map(f: Callable[..., Any], iterable: Iterable[Any], *more: Iterable[Any]) -> Iterator[Any]:
    if len(more) == 1:
        return (f(x, y) for x, y in zip(iterable, more[0]))  # noqa: B905
    if more:
        return (f(*row) for row in zip(iterable, *more))  # noqa: B905
    return (f(x) for x in iterable)


def filter(f: Callable[[Any], Any] | None, iterable: Iterable[Any]) -> Iterator[Any]:
    if f is None:
        return (x for x in iterable if x)
    return (x for x in iterable if f(x))


def components(vertices: Iterable[Any], neighbours: Any) -> list[tuple[Any, ...]]:
    listed = not callable(neighbours)
    if listed and not isinstance(neighbours, dict):
        raise TypeError(f"components: neighbours: want a dict or a function, got a {type(neighbours).__name__}")
    order = sorted(vertices)
    label = {v: 0 for v in order}
    parts: list[tuple[Any, ...]] = []
    for v in order:
        if label[v]:
            continue
        label[v] = own = len(parts) + 1
        part, i = [v], 0
        while i < len(part):
            for w in neighbours.get(part[i], ()) if listed else neighbours(part[i]):
                other = label.get(w, own)
                if other == 0:
                    label[w] = own
                    part.append(w)
                elif other != own:  # an edge that is listed at one end only
                    return components(order, _both_ways(order, neighbours))
            i += 1
        parts.append(tuple(order if i == len(order) else sorted(part)))
    return parts


def _both_ways(vertices: list[Any], neighbours: Any) -> dict[Any, list[Any]]:
    edges: dict[Any, list[Any]] = {v: [] for v in vertices}
    for v in edges:
        for w in neighbours(v) if callable(neighbours) else neighbours.get(v, ()):
            if w in edges:
                edges[v].append(w)
                edges[w].append(v)
    return edges
