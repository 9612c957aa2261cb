"""The abstract classes of containers, with the methods that follow from a few."""

from abc import ABCMeta as _ABCMeta
from abc import abstractmethod as _abstract
from collections import deque as _deque

import _primitives

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_nothing: Any = []  # known by its identity


class _Interface(_ABCMeta):
    "A class that names _methods has as subclasses all those that have them."

    def __subclasscheck__(cls, other: type) -> bool:
        methods = cls.__dict__.get("_methods")
        if methods and all(_has(other, name) for name in methods):
            return True
        return super().__subclasscheck__(other)

    def __instancecheck__(cls, x: Any) -> bool:
        if cls is Callable:
            return callable(x)
        if _primitives.is_lazy_list(x) and issubclass(Sequence, cls):
            return True
        return cls.__subclasscheck__(type(x))


def _has(cls: type, name: str) -> bool:
    for base in cls.__mro__:
        if name in base.__dict__:
            return base.__dict__[name] is not None
    return False


class _Base(metaclass=_Interface):
    __slots__ = ()

    def __class_getitem__(cls, parameters: Any) -> Any:
        from typing import _Alias

        return _Alias(cls, parameters, f"{cls.__module__}.{cls.__qualname__}")  # type: ignore[call-arg]


class Hashable(_Base):
    _methods = ("__hash__",)

    @_abstract
    def __hash__(self) -> int: ...


class Callable(_Base):
    _methods = ("__call__",)

    @_abstract
    def __call__(self, *args: Any, **keywords: Any) -> Any: ...


class Sized(_Base):
    _methods: tuple[str, ...] = ("__len__",)

    @_abstract
    def __len__(self) -> int: ...


class Container(_Base):
    _methods: tuple[str, ...] = ("__contains__",)

    @_abstract
    def __contains__(self, x: Any) -> bool: ...


class Iterable(_Base):
    _methods: tuple[str, ...] = ("__iter__",)

    @_abstract
    def __iter__(self) -> Any: ...


class Iterator(Iterable):
    _methods = ("__iter__", "__next__")

    def __iter__(self) -> Any:
        return self

    @_abstract
    def __next__(self) -> Any: ...


class Generator(Iterator):
    pass


class Reversible(Iterable):
    _methods: tuple[str, ...] = ("__iter__", "__reversed__")

    @_abstract
    def __reversed__(self) -> Any: ...


class Collection(Sized, Iterable, Container):
    _methods: tuple[str, ...] = ("__len__", "__iter__", "__contains__")


class Sequence(Reversible, Collection):
    @_abstract
    def __getitem__(self, index: Any) -> Any: ...

    def __iter__(self) -> Any:
        i = 0
        while True:
            try:
                x = self[i]
            except IndexError:
                return
            yield x
            i += 1

    def __contains__(self, x: Any) -> bool:
        return x in iter(self)

    def __reversed__(self) -> Any:
        return (self[i] for i in range(len(self) - 1, -1, -1))

    def index(self, x: Any, start: int = 0, stop: int | None = None) -> int:
        return list(self).index(x, start, len(self) if stop is None else stop)

    def count(self, x: Any) -> int:
        return list(self).count(x)


class MutableSequence(Sequence):
    @_abstract
    def __setitem__(self, index: Any, x: Any) -> None: ...

    @_abstract
    def __delitem__(self, index: Any) -> None: ...

    @_abstract
    def insert(self, index: int, x: Any) -> None: ...

    def append(self, x: Any) -> None:
        self.insert(len(self), x)

    def extend(self, items: Any) -> None:
        for x in list(items):
            self.append(x)

    def __iadd__(self, items: Any) -> Any:
        self.extend(items)
        return self

    def pop(self, index: int = -1) -> Any:
        x = self[index]
        del self[index]
        return x

    def remove(self, x: Any) -> None:
        del self[self.index(x)]

    def clear(self) -> None:
        while len(self):
            self.pop()

    def reverse(self) -> None:
        for i, x in enumerate(list(reversed(self))):
            self[i] = x


class Set(Collection):
    @classmethod
    def _from_iterable(cls: Any, items: Any) -> Any:
        return cls(items)

    def __le__(self, other: Any) -> Any:
        return all(x in other for x in self) if isinstance(other, Set) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return all(x in self for x in other) if isinstance(other, Set) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return len(self) < len(other) and self <= other if isinstance(other, Set) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return len(self) > len(other) and self >= other if isinstance(other, Set) else NotImplemented

    def __eq__(self, other: Any) -> Any:
        return len(self) == len(other) and self <= other if isinstance(other, Set) else NotImplemented

    def __and__(self, other: Any) -> Any:
        return self._from_iterable(x for x in other if x in self)

    def __or__(self, other: Any) -> Any:
        return self._from_iterable(x for side in (self, other) for x in side)

    def __sub__(self, other: Any) -> Any:
        other = other if isinstance(other, Set) else self._from_iterable(other)
        return self._from_iterable(x for x in self if x not in other)

    def __rsub__(self, other: Any) -> Any:
        return self._from_iterable(x for x in other if x not in self)

    def __xor__(self, other: Any) -> Any:
        other = list(other)
        return (self - other) | self.__rsub__(other)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def isdisjoint(self, other: Any) -> bool:
        return not any(x in self for x in other)


class MutableSet(Set):
    @_abstract
    def add(self, x: Any) -> None: ...

    @_abstract
    def discard(self, x: Any) -> None: ...

    def remove(self, x: Any) -> None:
        if x not in self:
            raise KeyError(x)
        self.discard(x)

    def pop(self) -> Any:
        for x in self:
            self.discard(x)
            return x
        raise KeyError("the set is empty")

    def clear(self) -> None:
        self -= self

    def __ior__(self, other: Any) -> Any:
        for x in other:
            self.add(x)
        return self

    def __isub__(self, other: Any) -> Any:
        for x in list(other):
            self.discard(x)
        return self

    def __iand__(self, other: Any) -> Any:
        return self.__isub__(self - other)

    def __ixor__(self, other: Any) -> Any:
        other = list(other)
        new = self.__rsub__(other)
        return self.__isub__(other).__ior__(new)


class MappingView(Sized):
    def __init__(self, mapping: Any) -> None:
        self._mapping = mapping

    def __len__(self) -> int:
        return len(self._mapping)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._mapping!r})"

    @classmethod
    def _from_iterable(cls, items: Any) -> Any:
        return set(items)


class KeysView(MappingView, Set):
    def __contains__(self, key: Any) -> bool:
        return key in self._mapping

    def __iter__(self) -> Any:
        return iter(self._mapping)


class ItemsView(MappingView, Set):
    def __contains__(self, item: Any) -> bool:
        key, value = item
        return value in [self._mapping.get(key, _nothing)]

    def __iter__(self) -> Any:
        return ((key, self._mapping[key]) for key in self._mapping)


class ValuesView(MappingView, Collection):
    def __contains__(self, value: Any) -> bool:
        return value in iter(self)

    def __iter__(self) -> Any:
        return (self._mapping[key] for key in self._mapping)


class Mapping(Collection):
    __reversed__ = None

    @_abstract
    def __getitem__(self, key: Any) -> Any: ...

    def get(self, key: Any, default: Any = None) -> Any:
        try:
            return self[key]
        except KeyError:
            return default

    def __contains__(self, key: Any) -> bool:
        return Mapping.get(self, key, _nothing) is not _nothing

    def keys(self) -> KeysView:
        return KeysView(self)

    def items(self) -> ItemsView:
        return ItemsView(self)

    def values(self) -> ValuesView:
        return ValuesView(self)

    def __eq__(self, other: Any) -> Any:
        return dict(self.items()) == dict(other.items()) if isinstance(other, Mapping) else NotImplemented


class MutableMapping(Mapping):
    @_abstract
    def __setitem__(self, key: Any, value: Any) -> None: ...

    @_abstract
    def __delitem__(self, key: Any) -> None: ...

    def pop(self, key: Any, default: Any = _nothing) -> Any:
        value = Mapping.get(self, key, _nothing)
        if value is not _nothing:
            del self[key]
            return value
        if default is _nothing:
            raise KeyError(key)
        return default

    def popitem(self) -> tuple[Any, Any]:
        for key in self:
            return key, self.pop(key)
        raise KeyError("the mapping is empty")

    def clear(self) -> None:
        for key in list(self):
            del self[key]

    def update(self, other: Any = (), /, **more: Any) -> None:
        pairs = [(key, other[key]) for key in other.keys()] if hasattr(other, "keys") else other
        for key, value in (*pairs, *more.items()):
            self[key] = value

    def setdefault(self, key: Any, default: Any = None) -> Any:
        value = Mapping.get(self, key, _nothing)
        if value is _nothing:
            value = self[key] = default
        return value


def _register(cls: Any, *subclasses: type) -> None:
    cls._registered += subclasses


_register(Generator, type(x for x in ""))
_register(Reversible, dict, type({}.keys()), type({}.values()), type({}.items()))
_register(Sequence, tuple, str, bytes, range)
_register(MutableSequence, list, _deque)
_register(Set, frozenset)
_register(MutableSet, set)
_register(KeysView, type({}.keys()))
_register(ItemsView, type({}.items()))
_register(ValuesView, type({}.values()))
_register(Mapping, type(type.__dict__))
_register(MutableMapping, dict)
