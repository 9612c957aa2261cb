"""Functions on functions. cache is the built-in."""

import _primitives

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from functools import cache
    from typing import Any

_nothing: Any = []  # known by its identity
_CacheInfo: Any = None  # made at its first use

WRAPPER_ASSIGNMENTS = ("__module__", "__name__", "__qualname__", "__doc__")
WRAPPER_UPDATES = ("__dict__",)


def reduce(function: Callable[[Any, Any], Any], iterable: Iterable[Any], initial: Any = _nothing) -> Any:
    "The items combined from the left by a function of two arguments."
    for x in iterable:
        initial = x if initial is _nothing else function(initial, x)
    if initial is _nothing:
        raise TypeError("reduce: there are no items, and no initial value is given")
    return initial


def partial(func: Callable[..., Any], /, *args: Any, **keywords: Any) -> Callable[..., Any]:
    "func with its first arguments given."
    if not callable(func):
        raise TypeError("partial: want a function")
    # A closure, unlike an instance, is compiled with a rule. Its variables are its attributes.
    return lambda *more, **others: func(*args, *more, **(keywords | others))


def update_wrapper(
    wrapper: Any, wrapped: Any, assigned: Iterable[str] = WRAPPER_ASSIGNMENTS, updated: Iterable[str] = WRAPPER_UPDATES
) -> Any:
    "Gives a wrapper the name, the description and the attributes of what it wraps."
    for name in assigned:
        if hasattr(wrapped, name):
            setattr(wrapper, name, getattr(wrapped, name))
    for name in updated:
        getattr(wrapper, name).update(getattr(wrapped, name, {}))
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(wrapped: Any, assigned: Iterable[str] = WRAPPER_ASSIGNMENTS, updated: Iterable[str] = WRAPPER_UPDATES) -> Any:
    "update_wrapper as a decorator."
    return lambda wrapper: update_wrapper(wrapper, wrapped, assigned, updated)


def lru_cache(maxsize: Any = 128, typed: bool = False) -> Any:
    "cache, which outside rules keeps only the maxsize results that were used last."
    if callable(maxsize):
        return lru_cache(128, typed)(maxsize)
    if typed:
        return lambda f: _typed_cache(f, maxsize)
    if maxsize is None:
        return cache
    return lambda f: _primitives.lru_cache(f, maxsize)


def _typed_cache(f: Callable[..., Any], maxsize: int | None) -> Any:
    cached = lru_cache(maxsize)(lambda types, /, *args, **keywords: f(*args, **keywords))

    def call(*args: Any, **keywords: Any) -> Any:
        return cached(tuple([type(x) for x in (*args, *keywords.values())]), *args, **keywords)

    wrapper = update_wrapper(call, f)
    wrapper.cache_info = lambda: cached.cache_info()
    wrapper.cache_clear = lambda: cached.cache_clear()
    return wrapper


def _cache_info(hits: int, misses: int, maxsize: int, size: int) -> Any:
    global _CacheInfo
    if _CacheInfo is None:
        from collections import namedtuple

        _CacheInfo = namedtuple("CacheInfo", "hits misses maxsize currsize")  # type: ignore[name-match]
    return _CacheInfo(hits, misses, None if maxsize < 0 else maxsize, size)


class _Key:
    def __init__(self, compare: Callable[[Any, Any], Any], obj: Any) -> None:
        self.compare, self.obj = compare, obj

    def __lt__(self, other: Any) -> Any:
        return self.compare(self.obj, other.obj) < 0

    def __le__(self, other: Any) -> Any:
        return self.compare(self.obj, other.obj) <= 0

    def __gt__(self, other: Any) -> Any:
        return self.compare(self.obj, other.obj) > 0

    def __ge__(self, other: Any) -> Any:
        return self.compare(self.obj, other.obj) >= 0

    def __eq__(self, other: Any) -> Any:
        return self.compare(self.obj, other.obj) == 0


def cmp_to_key(mycmp: Callable[[Any, Any], Any]) -> Callable[[Any], Any]:
    "A key for sorting, from a function that compares two items."
    return lambda obj: _Key(mycmp, obj)


def total_ordering(cls: Any) -> Any:
    "Gives a class that has == and one of <, <=, > and >= the other three."
    names = ("__lt__", "__le__", "__gt__", "__ge__")
    given = [name for name in names if any(name in base.__dict__ for base in cls.__mro__)]
    if not given:
        raise ValueError("total_ordering: the class needs one of <, <=, > and >=")
    for name in names:
        if name not in given:
            setattr(cls, name, _derived_comparison(name, given[0]))
    return cls


def _derived_comparison(name: str, known: str) -> Callable[[Any, Any], Any]:
    same_direction, strict, known_strict = name[2] == known[2], name[3] == "t", known[3] == "t"

    def compare(self: Any, other: Any) -> Any:
        holds = getattr(type(self), known)(self, other)
        if holds is NotImplemented:
            return holds
        if not same_direction:
            holds = not holds
            if strict != known_strict:  # it is the negation
                return holds
        return (holds and self != other) if strict else (holds or self == other)

    return compare


class cached_property:
    "A property that is computed once, and then kept as an ordinary attribute."

    def __init__(self, func: Callable[[Any], Any]) -> None:
        self.func, self.__doc__ = func, func.__doc__

    def __set_name__(self, owner: type, name: str) -> None:
        self.attrname = name

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None:
            return self
        value = instance.__dict__[self.attrname] = self.func(instance)
        return value
