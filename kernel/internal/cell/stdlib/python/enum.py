"""Classes with a fixed set of instances.

How to recognise an enum without running its code: __record__ is ("enum", members).
Each member is an ordinary attribute of the class, and has _name_, _value_, name and
value as ordinary attributes that never change. A call of the class looks in the dict
_value2member_map_. Flags combine into new instances, and so are no records.
"""

import _primitives

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

_nothing: Any = []  # known by its identity


class auto:
    "Stands for the next value, in the body of an enum."

    value = _nothing


class nonmember:
    "Keeps a value in the body of an enum from being a member."

    def __init__(self, value: Any) -> None:
        self.value = value


class member:
    "Makes a function in the body of an enum a member."

    def __init__(self, value: Any) -> None:
        self.value = value


def _is_member(class_name: str, name: str, value: Any) -> bool:
    if name.startswith("_") and name.endswith("_") and len(name) > 2 or name.startswith(f"_{class_name}__"):
        return False
    is_descriptor = _primitives.binds(value) or isinstance(value, (property, staticmethod, classmethod)) or hasattr(type(value), "__get__")
    is_inner_class = isinstance(value, type) and value.__qualname__.endswith(f"{class_name}.{name}")
    return not is_descriptor and not is_inner_class and not isinstance(value, nonmember)


class _Body:
    "The namespace of an enum's body. It tells the members from the rest, and gives each auto its value at once."

    def __init__(self, name: str, bases: tuple[Any, ...]) -> None:
        self.name, self.bases = name, bases
        self.members: dict[str, Any] = {}
        self.rest: dict[str, Any] = {}

    def __contains__(self, key: str) -> bool:
        return key in self.members or key in self.rest

    def __getitem__(self, key: str) -> Any:
        return self.members[key] if key in self.members else self.rest[key]

    def __delitem__(self, key: str) -> None:
        del (self.members if key in self.members else self.rest)[key]

    def __setitem__(self, key: str, value: Any) -> None:
        is_member = _is_member(self.name, key, value)
        if key in self.members or is_member and key in self.rest:
            raise TypeError(f"{key!r} already defined as {self[key]!r}")
        if key == "_ignore_":
            raise NotImplementedError("_ignore_ is not known here: use nonmember, or del")
        if isinstance(value, (member, nonmember)):
            value = value.value
        if is_member:
            self.members[key] = self._resolve(key, value, list(self.members.values()))
        else:
            self.rest[key] = value

    def _resolve(self, key: str, value: Any, earlier: list[Any]) -> Any:
        "The value with each auto replaced."
        if type(value) is tuple:
            return tuple([self._resolve(key, x, earlier) for x in value])
        if not isinstance(value, auto):
            return value
        if value.value is _nothing:
            generate = self.rest.get("_generate_next_value_") or self.bases[-1]._generate_next_value_
            value.value = generate(key, 1, len(self.members), earlier[:])
        earlier.append(value.value)
        return value.value


class EnumType(type):
    "The class of enums."

    _member_map_: dict[str, Any]
    _value2member_map_: dict[Any, Any]
    _members_: tuple[Any, ...]  # without aliases

    @classmethod
    def __prepare__(meta, name: str, bases: tuple[type, ...], /, **keywords: Any) -> Any:
        return _Body(name, bases)

    def __new__(meta, name: str, bases: tuple[type, ...], body: Any, /, **keywords: Any) -> Any:
        for base in bases:
            if getattr(base, "_member_map_", None):
                raise TypeError(f"{name} cannot inherit from {base.__name__}, which has members")
        rest = body.rest | {"_member_map_": {}, "_value2member_map_": {}, "_members_": ()}
        cls: Any = super().__new__(meta, name, bases, rest, **keywords)
        _prefer_enum_texts(cls)
        for key, value in body.members.items():
            _add_member(cls, key, value)
        cls.__record__ = None if cls._combines_ else ("enum", cls._members_)
        return cls

    def __call__(cls: Any, value: Any, *more: Any, **options: Any) -> Any:
        if not cls._member_map_ and (more or options):
            return _create(cls, value, *more, **options)
        if more:
            value = (value, *more)
        if type(value) is cls:
            return value
        try:
            found = cls._value2member_map_.get(value)
        except TypeError:  # it is no key
            found = next((m for m in cls._members_ if m._value_ == value), None)
        if found is None:
            found = cls._missing_(value)
        if found is None:
            raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")
        return found

    def __getitem__(cls, name: str) -> Any:
        return cls._member_map_[name]

    def __iter__(cls) -> Iterator[Any]:
        return iter(cls._members_)

    def __reversed__(cls) -> Iterator[Any]:
        return reversed(cls._members_)

    def __len__(cls) -> int:
        return len(cls._members_)

    def __bool__(cls) -> bool:
        return True

    def __contains__(cls: Any, x: Any) -> bool:
        if cls._combines_ and isinstance(x, int):
            return cls._keeps_unknown_bits_ or not x & ~_all_bits(cls)
        return isinstance(x, cls) or any(m._value_ == x for m in cls._members_)

    def __repr__(cls: Any) -> str:
        return f"<{'flag' if cls._combines_ else 'enum'} {cls.__name__!r}>"

    def __setattr__(cls, name: str, value: Any) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"the member {name} of {cls.__name__} cannot be changed")
        super().__setattr__(name, value)

    @property
    def __members__(cls) -> dict[str, Any]:
        return dict(cls._member_map_)


EnumMeta = EnumType


def _data_type(cls: type) -> Any:
    "The class, such as int, whose instances the members also are."
    for base in cls.__mro__:
        if not isinstance(base, EnumType) and ("__new__" in base.__dict__ or "__dataclass_fields__" in base.__dict__):
            return base


def _prefer_enum_texts(cls: type) -> None:
    "In class Side(int, Enum), int's repr would come first."
    for name in ("__repr__", "__str__", "__format__"):
        owners = [base for base in cls.__mro__ if name in base.__dict__]
        if owners[0] in (int, float, str, tuple):
            setattr(cls, name, next(base for base in owners if isinstance(base, EnumType)).__dict__[name])


def _add_member(cls: Any, name: str, value: Any) -> None:
    data_type = _data_type(cls)
    args = value if isinstance(value, tuple) and data_type is not tuple else (value,)
    new = object.__new__(cls) if cls.__new__ is object.__new__ else cls.__new__(cls, *args)
    if "_value_" not in new.__dict__:
        new.__dict__["_value_"] = value if data_type is object else data_type(*args)
    new.__dict__.update(_name_=name, name=name, value=new._value_)
    if cls.__init__ is not object.__init__:
        new.__init__(*args)
    value = new.__dict__["value"] = new._value_

    try:
        first = cls._value2member_map_.setdefault(value, new)
    except TypeError:  # it is no key
        first = next((m for m in cls._members_ if m._value_ == value), new)
    if first is new and (not cls._combines_ or value > 0 and value.bit_count() == 1):
        cls._members_ += (new,)
    setattr(cls, name, first)
    cls._member_map_[name] = first


def _create(base: Any, name: str, names: Any, *, start: int = 1, type: Any = None, module: str = "__main__") -> Any:
    "Enum('Side', 'LEFT RIGHT'), and the same with a list or a dict."
    if isinstance(names, str):
        names = names.replace(",", " ").split()
    body = _Body(name, (base,) if type is None else (type, base))
    body["__module__"] = module
    for entry in names.items() if isinstance(names, dict) else names:
        if isinstance(entry, str):
            entry = entry, base._generate_next_value_(entry, start, len(body.members), list(body.members.values()))
        body[entry[0]] = entry[1]
    return base.__class__(name, body.bases, body)


class Enum(metaclass=EnumType):
    "A base for classes whose attributes become their only instances."

    _name_: Any
    _value_: Any
    _combines_ = False

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> Any:
        return max(last_values) + 1 if last_values else start

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        return None

    def __repr__(self) -> str:
        return f"<{type(self).__name__}.{self._name_}: {self._value_!r}>"

    def __str__(self) -> str:
        return f"{type(self).__name__}.{self._name_}"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in ("name", "value"):
            raise AttributeError(f"the {name} of a member of an enum cannot be changed")
        object.__setattr__(self, name, value)

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: Any) -> Any:
        return self


class ReprEnum(Enum):
    "An enum whose members print as their values do."

    def __str__(self) -> str:
        return str(self._value_)

    def __format__(self, spec: str) -> str:
        return format(self._value_, spec) if spec else str(self)


class IntEnum(int, ReprEnum):
    "An enum whose members are also ints."


class StrEnum(str, ReprEnum):
    "An enum whose members are also strings."

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> Any:
        return name.lower()


def _all_bits(cls: Any) -> int:
    bits = 0
    for value in cls._value2member_map_:
        bits |= value
    return bits


def _combining(operation: Callable[[int, int], int]) -> Callable[[Any, Any], Any]:
    def combine(self: Any, other: Any) -> Any:
        if isinstance(other, type(self)):
            other = other._value_
        elif not isinstance(self, int) or not isinstance(other, int):
            return NotImplemented
        return type(self)(operation(self._value_, int(other)))

    return combine


class Flag(Enum):
    "An enum whose members are bits, which combine with |, &, ^ and ~."

    _combines_ = True
    _keeps_unknown_bits_ = False

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> Any:
        return 1 << max(last_values).bit_length() if count else start

    @classmethod
    def _missing_(cls: Any, value: Any) -> Any:
        if not isinstance(value, int):
            return None
        known = _all_bits(cls)
        if value < 0:
            return cls(value + (1 << max(known.bit_length(), value.bit_length() * cls._keeps_unknown_bits_)))
        unknown = value & ~known
        if unknown and not cls._keeps_unknown_bits_:
            return None
        made = _primitives.interned(cls)
        if value not in made:
            names = [m._name_ for m in cls._members_ if m._value_ & value]
            name = "|".join(names + [str(unknown)] if unknown else names) if names else None
            made[value] = int.__new__(cls, value) if issubclass(cls, int) else object.__new__(cls)
            made[value].__dict__.update(_name_=name, name=name, _value_=value, value=value)
        return made[value]

    __or__ = __ror__ = _combining(lambda a, b: a | b)
    __and__ = __rand__ = _combining(lambda a, b: a & b)
    __xor__ = __rxor__ = _combining(lambda a, b: a ^ b)

    def __invert__(self: Any) -> Any:
        return type(self)(sum([m._value_ for m in type(self)]) & ~self._value_)

    def __contains__(self, other: Any) -> bool:
        if not isinstance(other, type(self)):
            raise TypeError(f"want a {type(self).__name__} to look for, got {type(other).__name__}")
        return not other._value_ & ~self._value_

    def __iter__(self: Any) -> Iterator[Any]:
        return (m for m in type(self) if m._value_ & self._value_)

    def __len__(self) -> int:
        return int(self._value_.bit_count())

    def __bool__(self) -> bool:
        return bool(self._value_)

    def __repr__(self) -> str:
        return super().__repr__() if self._name_ else f"<{type(self).__name__}: {self._value_}>"

    def __str__(self) -> str:
        return super().__str__() if self._name_ else f"{type(self).__name__}({self._value_})"


class IntFlag(int, ReprEnum, Flag):
    "A flag whose members are also ints."

    _keeps_unknown_bits_ = True

    __or__ = __ror__ = _combining(lambda a, b: a | b)
    __and__ = __rand__ = _combining(lambda a, b: a & b)
    __xor__ = __rxor__ = _combining(lambda a, b: a ^ b)

    def __invert__(self) -> Any:
        return type(self)(~self._value_)


def unique(cls: Any) -> Any:
    "Refuses an enum in which two names have one value."
    for name, found in cls._member_map_.items():
        if name != found._name_:
            raise ValueError(f"{name} and {found._name_} have the same value in {cls.__name__}")
    return cls
