"""Classes whose methods follow from their annotated fields. replace is in record.go.

How to recognise a frozen dataclass without running its code: __record__ is
("dataclass", fields) if all fields count in == and hash, and otherwise None. If a
class's __init__ is also its __constructor__, and it has no __new__, a call binds the
arguments to that function's parameters after the first, and those are the fields. Then
replace(x, name=value) is a copy of x with that field changed. For any other class, replace
calls it with the fields in __init_fields__ as keywords.
"""

import _primitives

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from dataclasses import replace
    from typing import Any

_COMPARISONS = ("__lt__", "__le__", "__gt__", "__ge__")


class FrozenInstanceError(AttributeError):
    "The error of an assignment to a frozen dataclass."


class _Marker:
    def __init__(self, text: str) -> None:
        self.text = text

    def __repr__(self) -> str:
        return self.text

    def __getitem__(self, parameter: Any) -> Any:
        return self


MISSING: Any = _Marker("MISSING")
KW_ONLY: Any = _Marker("KW_ONLY")
InitVar: Any = _Marker("dataclasses.InitVar")
_FACTORY = _Marker("<factory>")


class Field:
    "What a dataclass knows about one of its fields."

    def __init__(
        self, *, default: Any = MISSING, default_factory: Any = MISSING, init: bool = True, repr: bool = True,
        hash: bool | None = None, compare: bool = True, metadata: Any = None, kw_only: Any = MISSING, doc: str | None = None,
    ) -> None:  # fmt: skip
        if default is not MISSING and default_factory is not MISSING:
            raise ValueError("field: give default or default_factory, but not both")
        self.name = ""
        self.type: Any = None
        self.default, self.default_factory = default, default_factory
        self.init, self.repr, self.hash, self.compare = init, repr, hash, compare
        self.metadata, self.kw_only, self.doc = metadata or {}, kw_only, doc
        self._kind = "field"  # or "InitVar" or "ClassVar"

    def __repr__(self) -> str:
        return f"Field(name={self.name!r})"


def field(**options: Any) -> Any:
    "A field with options: default, default_factory, init, repr, hash, compare, metadata and kw_only."
    return Field(**options)


def dataclass(
    cls: Any = None, /, *, init: bool = True, repr: bool = True, eq: bool = True, order: bool = False, unsafe_hash: bool = False,
    frozen: bool = False, match_args: bool = True, kw_only: bool = False, slots: bool = False, weakref_slot: bool = False,
) -> Any:  # fmt: skip
    "Gives a class __init__, __repr__ and __eq__ from its annotated fields. A frozen one can be a key and a position."

    def decorate(cls: Any) -> Any:
        declared = _collect_fields(cls, kw_only, frozen)
        stored = [f for f in declared if f._kind == "field"]
        parameters = [f for f in declared if f.init and f._kind != "ClassVar"]
        cls.__init_fields__ = _names([f for f in stored if f.init])
        cls.__constructor__ = None  # as that of a base has other fields
        cls.__frozen__ = frozen
        _add(cls, "__replace__", _replace)
        if init and "__init__" not in cls.__dict__:
            _add_init(cls, declared, parameters, frozen)
        if repr:
            _add(cls, "__repr__", _repr_of(_names([f for f in stored if f.repr])))
        if match_args:
            _add(cls, "__match_args__", _names([f for f in parameters if not f.kw_only]))
        if frozen:
            _add(cls, "__setattr__", _refuse_assignment, required=True)
            _add(cls, "__delattr__", _refuse_deletion, required=True)
        _add_comparisons(cls, stored, eq, order, unsafe_hash, frozen)
        is_record = frozen and eq and all(f.compare for f in stored)
        cls.__record__ = ("dataclass", _names(stored)) if is_record else None
        if slots:
            _primitives.limit_to_slots(cls, {"__slots__": _names(stored), "__doc__": cls.__doc__})
        return cls

    return decorate if cls is None else decorate(cls)


def _names(fields: list[Field]) -> tuple[str, ...]:
    return tuple([f.name for f in fields])


def _add(cls: Any, name: str, member: Any, required: bool = False) -> None:
    if name not in cls.__dict__:
        setattr(cls, name, member)
    elif required:
        raise TypeError(f"the dataclass {cls.__name__} cannot have a {name} of its own, as its options ask for one")


def _collect_fields(cls: Any, kw_only: bool, frozen: bool) -> list[Field]:
    found: dict[str, Field] = {}
    for base in reversed(cls.__mro__[1:]):
        found.update(getattr(base, "__dataclass_fields__", {}))
        if getattr(base, "__frozen__", frozen) != frozen:
            raise TypeError(f"the dataclasses {cls.__name__} and {base.__name__} must both be frozen, or neither")
    annotations = cls.__dict__.get("__annotations__", {})
    for name, annotation in annotations.items():
        head = str(annotation).strip("'\"").split("[")[0].split(".")[-1].strip()
        if head == "KW_ONLY":
            kw_only = True
        else:
            found[name] = _make_field(cls, name, annotation, head if head in ("InitVar", "ClassVar") else "field", kw_only)
    for name, member in cls.__dict__.items():
        if isinstance(member, Field):
            raise TypeError(f"the field {name} needs an annotation, as in {name}: int = field(...)")
    cls.__dataclass_fields__ = found
    return list(found.values())


def _make_field(cls: Any, name: str, annotation: Any, kind: str, kw_only: bool) -> Field:
    f = getattr(cls, name, MISSING)
    if not isinstance(f, Field):
        f = Field(default=f)
    elif f.default is MISSING:
        delattr(cls, name)
    else:
        setattr(cls, name, f.default)
    f.name, f.type, f._kind = name, annotation, kind
    if f.kw_only is MISSING:
        f.kw_only = kw_only
    if kind == "field" and type(f.default).__hash__ is None:
        raise ValueError(f"the default of {name} can change, and would be shared: write field(default_factory=...)")
    return f


def _add_init(cls: Any, declared: list[Field], parameters: list[Field], frozen: bool) -> None:
    own = "__dataclass_self__" if "self" in _names(declared) else "self"
    names = {"_primitives": _primitives, "_FACTORY": _FACTORY, "_set": object.__setattr__}
    values = {}  # the expression for each attribute
    for f in declared:
        has_factory = f.default_factory is not MISSING
        default = "_default_" + f.name
        names[default] = f.default_factory if has_factory else f.default
        if f._kind != "field":
            continue
        if has_factory:
            values[f.name] = f"{default}() if {f.name} is _FACTORY else {f.name}" if f.init else f"{default}()"
        elif f.init:
            values[f.name] = f.name
        elif frozen and f.default is not MISSING:
            values[f.name] = default

    described = any(hasattr(type(getattr(cls, name, None)), "__set__") or isinstance(getattr(cls, name, None), property) for name in values)
    if not frozen:
        lines = [f"{own}.{name} = {value}" for name, value in values.items()]
    elif described:
        lines = [f"_set({own}, {name!r}, {value})" for name, value in values.items()]
    else:
        lines = [f"_primitives.set_fields({own}, {tuple(values)!r}, {', '.join(values.values())})"]
    if hasattr(cls, "__post_init__"):
        lines.append(f"{own}.__post_init__({', '.join([f.name for f in declared if f._kind == 'InitVar'])})")
    source = f"def __init__({own}, {_signature(parameters)}):\n    {'; '.join(lines) or 'pass'}\n__init__"
    cls.__init__ = _primitives.define(source, cls, names)

    in_order = _names(sorted(parameters, key=lambda f: f.kw_only))
    only_stores = frozen and not described and len(lines) == 1 and tuple(values.values()) == in_order
    if only_stores and in_order == _names([f for f in declared if f._kind == "field"]):
        cls.__constructor__ = cls.__init__


def _signature(parameters: list[Field]) -> str:
    positional: list[str] = []
    named: list[str] = []
    for f in parameters:
        text = f.name
        if f.default_factory is not MISSING:
            text += "=_FACTORY"
        elif f.default is not MISSING:
            text += "=_default_" + f.name
        elif not f.kw_only and positional and "=" in positional[-1]:
            raise TypeError(f"the field {f.name} has no default, and so cannot follow one that has")
        (named if f.kw_only else positional).append(text)
    return ", ".join(positional + ["*"] + named if named else positional)


def _repr_of(names: tuple[str, ...]) -> Callable[[Any], Any]:
    def __repr__(self: Any) -> Any:
        return _primitives.show_fields(self, names)

    return __repr__


def _add_comparisons(cls: Any, stored: list[Field], eq: bool, order: bool, unsafe_hash: bool, frozen: bool) -> None:
    if order and not eq:
        raise ValueError("a dataclass with order=True needs eq=True")
    own = cls.__dict__
    has_own_hash = "__hash__" in own and (own["__hash__"] is not None or "__eq__" not in own)
    if unsafe_hash and has_own_hash:
        raise TypeError(f"the dataclass {cls.__name__} cannot have a __hash__ of its own, as its options ask for one")
    compared = _names([f for f in stored if f.compare])
    hashed = _names([f for f in stored if (f.compare if f.hash is None else f.hash)])

    wanted = ("__eq__",) * eq + _COMPARISONS * order
    for name in wanted:
        _add(cls, name, _primitives.field_method(name), required=name != "__eq__")
    if unsafe_hash or eq and frozen and not has_own_hash:
        cls.__hash__ = _primitives.field_method("__hash__") if hashed == compared else _method_on("__hash__", hashed)
    elif eq and not has_own_hash:
        cls.__hash__ = None

    # What the class inherits must keep to the fields of its base.
    inherited = getattr(cls, "__compared__", compared)
    for name in ("__eq__", "__hash__", *_COMPARISONS):
        if inherited != compared and name not in cls.__dict__ and getattr(cls, name, None) is _primitives.field_method(name):
            setattr(cls, name, _method_on(name, inherited))
    cls.__compared__ = compared


def _method_on(name: str, fields: tuple[str, ...]) -> Callable[..., Any]:
    "A special method of tuples, on some fields other than those in __compared__."

    def method(self: Any, *others: Any) -> Any:
        if any(type(other) is not type(self) for other in others):
            return NotImplemented
        return getattr(tuple, name)(*[tuple([getattr(x, f) for f in fields]) for x in (self, *others)])

    return method


def _check_change(self: Any, name: str) -> None:
    if name in self.__dataclass_fields__ or "__frozen__" in type(self).__dict__:
        raise FrozenInstanceError(f"{type(self).__name__} is frozen: make a new one, as in replace(x, {name}=...)")


def _refuse_assignment(self: Any, name: str, value: Any) -> None:
    _check_change(self, name)
    object.__setattr__(self, name, value)


def _refuse_deletion(self: Any, name: str) -> None:
    _check_change(self, name)
    object.__delattr__(self, name)


def _replace(self: Any, /, **changes: Any) -> Any:
    return replace(self, **changes)


def is_dataclass(obj: Any) -> bool:
    "Whether obj is a dataclass, or an instance of one."
    return hasattr(obj if isinstance(obj, type) else type(obj), "__dataclass_fields__")


def fields(class_or_instance: Any) -> tuple[Field, ...]:
    "The fields of a dataclass."
    if not is_dataclass(class_or_instance):
        raise TypeError("fields: want a dataclass, or an instance of one")
    return tuple([f for f in class_or_instance.__dataclass_fields__.values() if f._kind == "field"])


def asdict(obj: Any, *, dict_factory: Any = dict) -> Any:
    "A deep copy in which each dataclass is a dict."
    return _convert(_instance(obj), dict_factory)


def astuple(obj: Any, *, tuple_factory: Any = tuple) -> Any:
    "A deep copy in which each dataclass is a tuple."
    return _convert(_instance(obj), lambda pairs: tuple_factory([value for _, value in pairs]))


def _instance(x: Any) -> Any:
    if isinstance(x, type) or not is_dataclass(x):
        raise TypeError("want an instance of a dataclass")
    return x


def _convert(x: Any, from_pairs: Callable[[Any], Any]) -> Any:
    from copy import deepcopy

    if is_dataclass(x) and not isinstance(x, type):
        return from_pairs([(f.name, _convert(getattr(x, f.name), from_pairs)) for f in fields(x)])
    if isinstance(x, (list, tuple)):
        items = [_convert(item, from_pairs) for item in x]
        return type(x)(*items) if hasattr(x, "_fields") else type(x)(items)
    if isinstance(x, dict):
        converted = x.copy()
        converted.clear()
        for key, value in x.items():
            converted[_convert(key, from_pairs)] = _convert(value, from_pairs)
        return converted
    return deepcopy(x)
