"""Names for annotations, and the classes that they can define."""

import collections as _collections
import collections.abc as _abc

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as _Any


def _describe(x: _Any) -> str:
    if isinstance(x, list):
        return "[" + ", ".join([_describe(item) for item in x]) + "]"
    if isinstance(x, type):
        return x.__qualname__ if x.__module__ == "builtins" else f"{x.__module__}.{x.__qualname__}"
    return "..." if x is ... else repr(x)


class _Form:
    "Something that can stand in an annotation, with parameters or in a union."

    def __init__(self, text: str) -> None:
        self._text = text

    def __repr__(self) -> str:
        return self._text

    def __getitem__(self, parameters: _Any) -> _Any:
        return _Alias(self, parameters, self._text)

    def __or__(self, other: _Any) -> _Any:
        return Union[self, other]

    def __ror__(self, other: _Any) -> _Any:
        return Union[other, self]

    __iter__ = None


class _Alias(_Form):
    "List, or List[int]: a class under another name, perhaps with parameters."

    def __init__(self, origin: _Any, parameters: _Any, text: str) -> None:
        self.__origin__ = origin
        self.__args__ = parameters if isinstance(parameters, tuple) else (parameters,)
        self._name = text
        self._text = text + _describe(list(self.__args__)) if self.__args__ else text

    def __getitem__(self, parameters: _Any) -> _Any:
        return _Alias(self.__origin__, parameters, self._name)

    def __call__(self, *args: _Any, **keywords: _Any) -> _Any:
        return self.__origin__(*args, **keywords)

    def __eq__(self, other: _Any) -> bool:
        return isinstance(other, _Alias) and (self.__origin__, self.__args__) == (other.__origin__, other.__args__)

    def __hash__(self) -> int:
        return hash(self.__origin__)

    def __mro_entries__(self, bases: tuple[_Any, ...]) -> tuple[type, ...]:
        others = [getattr(base, "__origin__", base) for base in bases if base is not self]
        if self.__origin__ is Generic and any(isinstance(base, type) and issubclass(base, Generic) for base in others):
            return ()
        return (self.__origin__,)

    def __instancecheck__(self, x: _Any) -> bool:
        return isinstance(x, self._bare())

    def __subclasscheck__(self, cls: type) -> bool:
        return issubclass(cls, self._bare())

    def _bare(self) -> _Any:
        if self.__origin__ is Union:
            return self.__args__
        if self.__args__:
            raise TypeError(f"{self!r} has parameters, which cannot be checked")
        return self.__origin__


class _Union(_Form):
    def __getitem__(self, parameters: _Any) -> _Any:
        if self is Optional:
            parameters = (parameters, None)
        members = [type(None) if x is None else x for x in (parameters if isinstance(parameters, tuple) else (parameters,))]
        if any(isinstance(x, (_Form, str)) for x in members):
            alias = _Alias(Union, tuple(members), "typing.Union")
            alias._text = " | ".join(["None" if x is type(None) else _describe(x) for x in members])
            return alias
        union: _Any = members[0]
        for x in members[1:]:
            union |= x
        return union


class TypeVar(_Form):
    "A parameter of a generic class or function."

    def __init__(self, name: str, *constraints: _Any, bound: _Any = None, **options: _Any) -> None:
        self.__name__, self.__constraints__, self.__bound__ = name, constraints, bound
        self._text = ("+" if options.get("covariant") else "-" if options.get("contravariant") else "~") + name


class ParamSpec(TypeVar):
    "The parameters of a function, as a parameter of a generic one."


class NewType(_Form):
    "Another name for a type. A call of it gives its argument."

    def __init__(self, name: str, tp: _Any) -> None:
        self.__name__, self.__supertype__, self._text = name, tp, "__main__." + name

    def __call__(self, x: _Any) -> _Any:
        return x


class Generic:
    "A base for classes that take parameters, as in Stack[int]."

    __slots__ = ()

    def __class_getitem__(cls, parameters: _Any) -> _Any:
        return _Alias(cls, parameters, _describe(cls))


class _ProtocolMeta(type(_abc.Sized)):  # type: ignore[misc]
    def __instancecheck__(cls, x: _Any) -> bool:
        if cls in type(x).__mro__ or Protocol not in cls.__bases__:
            return bool(super().__instancecheck__(x))
        if "_members" not in cls.__dict__:
            raise TypeError(f"isinstance needs @runtime_checkable on the protocol {cls.__name__}")
        return all(hasattr(x, name) for name in cls._members)

    def __subclasscheck__(cls, other: type) -> bool:
        if "_members" in cls.__dict__ and all(hasattr(other, name) for name in cls._members):
            return True
        return bool(super().__subclasscheck__(other))


class Protocol(Generic, metaclass=_ProtocolMeta):
    "A base for classes that only say which attributes a value must have."

    __slots__ = ()


def runtime_checkable(cls: _Any) -> _Any:
    "Lets isinstance ask whether a value has the attributes of a protocol."
    members: list[str] = []
    for base in cls.__mro__:
        if Protocol in base.__bases__:
            members += [name for name, x in base.__dict__.items() if callable(x) or name[0] != "_"]
            members += base.__dict__.get("__annotations__", ())
    cls._members = tuple(members)
    return cls


class _NamedTupleMeta(type):
    def __new__(meta, name: str, bases: tuple[type, ...], namespace: dict[str, _Any]) -> _Any:
        if not bases:
            return super().__new__(meta, name, bases, namespace)
        if any(base is not NamedTuple and base is not Generic for base in bases):
            raise TypeError("a NamedTuple can have no other base: inherit from the named tuple instead")
        fields = list(namespace.get("__annotations__", ()))
        defaults = [namespace[field] for field in fields if field in namespace]
        if any(field not in namespace for field in fields[len(fields) - len(defaults) :]):
            raise TypeError("a field without a default cannot follow one that has")
        make: _Any = _collections.namedtuple
        cls = make(name, fields, defaults=defaults, module=namespace["__module__"])
        for key, member in namespace.items():
            if key in ("__new__", "__init__", "__slots__", "_fields", "_field_defaults", "_make", "_replace", "_asdict"):
                raise AttributeError(f"a NamedTuple cannot have its own {key}: inherit from the named tuple instead")
            if key not in fields:
                setattr(cls, key, member)
                if hasattr(type(member), "__set_name__"):
                    member.__set_name__(cls, key)
        return cls

    def __call__(cls, name: str, fields: _Any = ()) -> _Any:
        return _NamedTupleMeta(name, (cls,), {"__annotations__": dict(fields), "__module__": "__main__"})


class NamedTuple(metaclass=_NamedTupleMeta):
    "A base for classes of tuples whose items are the annotated names."


class _TypedDictMeta(type):
    def __call__(cls, *args: _Any, **keywords: _Any) -> _Any:
        if cls is TypedDict:
            return _TypedDictMeta(args[0], (cls,), {"__annotations__": dict(args[1])})
        return dict(*args, **keywords)


class TypedDict(metaclass=_TypedDictMeta):
    "A base for classes that describe dicts. A call of one gives a plain dict."

    def __init_subclass__(cls, total: bool = True) -> None:
        cls.__total__ = total  # type: ignore[attr-defined]


def cast(typ: _Any, val: _Any) -> _Any:
    "val itself."
    return val


def _unchanged(f: _Any) -> _Any:
    "A decorator that changes nothing."
    return f


def assert_never(x: _Any, /) -> None:
    "An error, for a case that should not arise."
    raise AssertionError(f"this should not be reached, but got {x!r}")


def _forms(names: str) -> list[_Form]:
    return [_Form("typing." + name) for name in names.split()]


def _aliases(names: str, *classes: _Any) -> list[_Alias]:
    origins = classes or [getattr(_abc, name) for name in names.split()]
    return [_Alias(origin, (), "typing." + name) for name, origin in zip(names.split(), origins, strict=True)]


final = overload = override = no_type_check = _unchanged
Union, Optional = _Union("typing.Union"), _Union("typing.Optional")
Any, AnyStr, Self, Never, NoReturn, LiteralString = _forms("Any AnyStr Self Never NoReturn LiteralString")
Annotated, ClassVar, Final, Literal, TypeAlias, TypeGuard = _forms("Annotated ClassVar Final Literal TypeAlias TypeGuard")
Concatenate, Required, NotRequired, Unpack, IO, TextIO = _forms("Concatenate Required NotRequired Unpack IO TextIO")
List, Tuple, Dict, Set, FrozenSet, Type = _aliases("List Tuple Dict Set FrozenSet Type", list, tuple, dict, set, frozenset, type)
Deque, DefaultDict = _aliases("Deque DefaultDict", _collections.deque, _collections.defaultdict)
Counter, OrderedDict = _aliases("Counter OrderedDict", _collections.Counter, _collections.OrderedDict)
AbstractSet, MutableSet = _aliases("AbstractSet MutableSet", _abc.Set, _abc.MutableSet)
Callable, Hashable, Sized, Container, Collection = _aliases("Callable Hashable Sized Container Collection")
Iterable, Iterator, Generator, Reversible = _aliases("Iterable Iterator Generator Reversible")
Sequence, MutableSequence, Mapping, MutableMapping = _aliases("Sequence MutableSequence Mapping MutableMapping")
KeysView, ValuesView, ItemsView = _aliases("KeysView ValuesView ItemsView")
