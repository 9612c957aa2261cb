"""Shallow and deep copies. The library's values, such as games, never change and are shared."""

from collections import deque as _deque

import _primitives

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SCALARS = frozenset([int, float, str, bool, bytes, type(None)])


def copy(x: Any) -> Any:
    "A new container or instance with the same items or attributes."
    if isinstance(x, (list, dict, set, _deque)):
        return x.copy()
    if hasattr(type(x), "__copy__"):
        return x.__copy__()
    other = _blank(x, None)
    if other is None:
        return x
    _restore(other, _state(x))
    return other


def deepcopy(x: Any, memo: dict[int, Any] | None = None) -> Any:
    "A copy that shares nothing that can change."
    if type(x) in _SCALARS:
        return x
    if memo is None:
        memo = {}
    key = id(x)
    if key not in memo:
        memo.setdefault(id(memo), []).append(x)  # so that no other value gets its id
        memo[key] = _deep_copy(x, memo)
    return memo[key]


def _deep_copy(x: Any, memo: dict[int, Any]) -> Any:
    if hasattr(type(x), "__deepcopy__"):
        return x.__deepcopy__(memo)
    if isinstance(x, (list, _deque, dict)):
        other: Any = x.copy()
        other.clear()
        memo[id(x)] = other
        if isinstance(x, dict):
            for key, value in x.items():
                other[deepcopy(key, memo)] = deepcopy(value, memo)
        else:
            other.extend([item if type(item) in _SCALARS else deepcopy(item, memo) for item in x])
        return other
    if isinstance(x, (set, frozenset)):
        return type(x)([deepcopy(item, memo) for item in x])
    if type(x).__name__ == "method":
        return _primitives.bind_method(x.__func__, deepcopy(x.__self__, memo))
    items = None
    if isinstance(x, tuple):
        items = tuple([deepcopy(item, memo) for item in tuple.__iter__(x)])
        if id(x) in memo:  # an item leads back to it
            return memo[id(x)]
        if type(x) is tuple:
            return x if all(a is b for a, b in zip(x, items, strict=True)) else items
    other = _blank(x, items)
    if other is None:
        return x
    memo[id(x)] = other
    _restore(other, deepcopy(_state(x), memo))
    return other


def _blank(x: Any, items: Any) -> Any:
    "An instance like x without attributes, or None if x is its own copy."
    if hasattr(type(x), "__reduce__") or hasattr(type(x), "__reduce_ex__"):
        raise NotImplementedError("copy does not use __reduce__ here: write __copy__ and __deepcopy__")
    other = _primitives.blank_copy(x, items)
    if other is None and hasattr(type(x), "__next__"):
        raise TypeError("an iterator cannot be copied: use itertools.tee")
    if isinstance(x, BaseException):
        other.args = x.args
    return other


def _state(x: Any) -> Any:
    return x.__getstate__() if hasattr(type(x), "__getstate__") else dict(_primitives.attributes(x))


def _restore(x: Any, state: Any) -> None:
    if hasattr(type(x), "__setstate__"):
        x.__setstate__(state)
    elif state:
        _primitives.attributes(x).update(state)


def replace(obj: Any, /, **changes: Any) -> Any:
    "A named tuple or a dataclass like obj, with some fields changed."
    if not hasattr(type(obj), "__replace__"):
        raise TypeError(f"replace: a value of type {type(obj).__name__} has no fields to replace")
    return obj.__replace__(**changes)
