"""Pickles a value for the kernel, with proxies for what cannot be copied.

A list, a dict or a set is copied only if nothing but the value refers to it. Otherwise a change to
the copy would not reach the library, as in G.nodes[1]["color"] = "red".
"""

from __future__ import annotations

import gc
import io
import itertools
import numbers
import pickle
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from fractions import Fraction
from sys import getrefcount
from typing import Any

from . import links

PROTOCOL = 4
SCALARS = frozenset([type(None), bool, int, float, str, bytes])
FROZEN = SCALARS | {tuple, frozenset}
PLAIN = FROZEN | {list, dict, set}  # what a pickle has opcodes for
CONTAINERS = PLAIN - SCALARS | {Counter, OrderedDict, defaultdict, deque}
MAX_BOUND = 2**62  # of the kernel's ranges


class Proxied:
    """The objects that the kernel has proxies for.

    The kernel may drop a proxy while its number is on the way again. So both sides count how often
    the number was sent, and the object stays until the kernel has given them all back. Classes stay for ever.
    """

    def __init__(self) -> None:
        self.objects: dict[int, Any] = {}
        self.numbers: dict[int, int] = {}  # by id
        self.counts: dict[int, int] = {}
        self.unused = itertools.count(1)

    def send(self, value: Any) -> int:
        number = self.numbers.get(id(value))
        if number is None:
            number = self.numbers[id(value)] = next(self.unused)
            self.objects[number] = value
        self.counts[number] = self.counts.get(number, 0) + 1
        return number

    def drop(self, number: int, count: int) -> None:
        self.counts[number] -= count
        if self.counts[number] == 0:
            del self.counts[number], self.numbers[id(self.objects[number])]
            del self.objects[number]


proxied = Proxied()


def dump(box: list[Any]) -> bytes:
    "The pickle of the one item of a list, which no variable of the server may hold too."
    if type(box[0]) in SCALARS:
        return pickle.dumps(box[0], PROTOCOL)
    private, is_plain = survey(box) if type(box[0]) in CONTAINERS else (set(), False)
    if is_plain:
        return pickle.dumps(box[0], PROTOCOL)
    stream = io.BytesIO()
    pickler = Pickler(stream, PROTOCOL)
    pickler.private = private
    pickler.dump(box[0])
    return stream.getvalue()


def survey(box: list[Any]) -> tuple[set[int], bool]:
    """The ids of the containers that only the box leads to, and whether pickle needs no help with it.

    As in Kahn's topological sort, a container is entered once all references to it have been met.
    So this costs nothing for what lies within a shared container, and a cycle counts as shared.
    """
    private: set[int] = set()
    types: set[type] = set()
    waiting: dict[int, Any] = {}
    met: Counter[int] = Counter()
    level = [box]
    while level:
        parts = gc.get_referents(*level)
        present = set(map(type, parts))
        types |= present
        if present <= SCALARS:
            break
        parts = [part for part in parts if type(part) in CONTAINERS]
        keys = list(map(id, parts))
        waiting.update({id(part): part for part in parts})
        met.update(keys)
        del parts
        # Besides those that were met, waiting has a reference, and so has getrefcount. A Counter
        # and its kin are sent anew wherever they stand, so one that stands twice needs a proxy.
        ready = [key for key in set(keys) if getrefcount(waiting[key]) == met[key] + 2 and (met[key] == 1 or type(waiting[key]) in PLAIN)]
        private.update(ready)
        level = [waiting.pop(key) for key in ready]
    return private, types <= PLAIN and never_change(list(waiting.values()))


def never_change(values: list[Any]) -> bool:
    "Whether all are scalars, or tuples and frozensets of such values."
    while values:
        if not FROZEN.issuperset(map(type, values)):
            return False
        values = gc.get_referents(*{id(value): value for value in values if type(value) not in SCALARS}.values())
    return True


class Pickler(pickle.Pickler):
    private: set[int]

    def persistent_id(self, value: Any) -> tuple[Any, ...] | None:
        "None for what pickle can write. Otherwise a tag and some parts, which decode.go reads."
        kind = type(value)
        if kind in FROZEN:
            return None
        if id(value) in self.private:
            return None if kind in PLAIN else (kind.__name__, tuple(links.contents(value)), setting_of(value))
        link = links.by_id.get(id(value))
        if link is not None:
            return "link", link.number
        if id(kind) in links.by_id and issubclass(kind, tuple):
            return "record", kind, tuple.__getitem__(value, slice(None))
        return as_copy(value) or as_proxy(value)


def setting_of(container: Any) -> Any:
    "What a defaultdict or a deque has besides its items."
    return container.maxlen if isinstance(container, deque) else getattr(container, "default_factory", None)


def as_copy(value: Any) -> tuple[Any, ...] | None:
    kind = type(value)
    if kind is Fraction:
        return "Fraction", int(value.numerator), int(value.denominator)
    if kind is slice or kind is range and max(map(abs, (value.start, value.stop, value.step))) < MAX_BOUND:
        return kind.__name__, value.start, value.stop, value.step
    if value is Ellipsis or value is NotImplemented:
        return (repr(value),)
    if issubclass(kind, getattr(sys.modules.get("numpy"), "generic", ())) and holds_plain_data(value.dtype):
        return "value", value.item()
    return None


def holds_plain_data(dtype: Any) -> bool:
    "Whether the kernel has the values of a NumPy type, without rounding."
    return bool(dtype.kind in "US" or dtype.kind in "biuf" and dtype.itemsize <= 8)


def as_proxy(value: Any) -> tuple[Any, ...]:
    kind = type(value)
    if issubclass(kind, type):
        return "class", proxied.send(value)
    if not issubclass(kind, BaseException):
        return "proxy", proxied.send(value), proxied.send(kind), exact_value(value)
    try:
        text = str(value)
    except Exception:
        text = f"<str failed for a {kind.__name__}>"
    return "proxy", proxied.send(value), proxied.send(kind), text


def exact_value(value: Any) -> int | Fraction | None:
    "The int or the fraction that an object equals, if it is a rational number such as SymPy's."
    kind = type(value)
    if not issubclass(kind, numbers.Rational) or kind.__hash__ is None:  # one without a hash may change
        return None
    try:
        return int(value) if issubclass(kind, numbers.Integral) else Fraction(int(value.numerator), int(value.denominator))
    except Exception:  # it only claims to be one, as NumPy's timedelta64 does
        return None
