"""Containers. deque, Counter, defaultdict and OrderedDict are built-in types.

How to recognise a named tuple without running its code: __record__ is
("namedtuple", fields). If a class's __new__ is also its __constructor__, and it has
no __init__, a call binds the arguments to that function's parameters after the first,
and those are the fields. _replace, _make and _asdict are the functions of this module.
"""

import collections.abc as _abc

import _primitives

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

abc = _abc


def namedtuple(typename: str, field_names: Any, *, rename: bool = False, defaults: Any = None, module: str | None = None) -> Any:
    "A class of tuples whose items have names."
    names = field_names.replace(",", " ").split() if isinstance(field_names, str) else [str(name) for name in field_names]
    for i, name in enumerate(names):
        if _primitives.is_name(name) and not name.startswith("_") and name not in names[:i]:
            continue
        if not rename:
            raise ValueError(f"namedtuple: {name!r} cannot be a field: want a name that is new, and starts with no underscore")
        names[i] = f"_{i}"
    if not _primitives.is_name(typename):
        raise ValueError(f"namedtuple: {typename!r} cannot name a class")
    fields = tuple(names)
    defaults = () if defaults is None else tuple(defaults)
    required = len(fields) - len(defaults)
    if required < 0:
        raise TypeError("namedtuple: there are more defaults than fields")

    namespace = {
        "__module__": module or "__main__",
        "__doc__": f"{typename}({', '.join(fields)}{',' * (len(fields) == 1)})",
        "__slots__": (),
        "__record__": ("namedtuple", fields),
        "__match_args__": fields,
        "__repr__": _show,
        "__replace__": _replace,
        "_fields": fields,
        "_field_defaults": dict(zip(fields[required:], defaults, strict=True)),
        "_make": classmethod(_make),
        "_replace": _replace,
        "_asdict": _asdict,
    }
    cls: Any = type(typename, (tuple,), namespace | {name: _primitives.item_getter(i) for i, name in enumerate(fields)})
    parameters = [name if i < required else f"{name}=_defaults[{i - required}]" for i, name in enumerate(fields)]
    source = f"def __new__(_cls, {', '.join(parameters)}):\n    return _primitives.new_tuple(_cls, {', '.join(fields)})\n__new__"
    new = _primitives.define(source, cls, {"_primitives": _primitives, "_defaults": defaults})
    cls.__new__ = cls.__constructor__ = staticmethod(new)
    return cls


def _show(self: Any) -> str:
    return type(self).__name__ + "(" + ", ".join([f"{name}={x!r}" for name, x in _asdict(self).items()]) + ")"


def _make(cls: Any, iterable: Any) -> Any:
    "A named tuple of the items."
    items = tuple(iterable)
    if len(items) != len(cls._fields):
        raise TypeError(f"want {len(cls._fields)} items, got {len(items)}")
    return _primitives.new_tuple(cls, *items)


def _replace(self: Any, /, **changes: Any) -> Any:
    "A named tuple like this one, with some fields changed."
    return _primitives._replace(self, changes)


def _asdict(self: Any) -> dict[str, Any]:
    "The fields as a dict."
    return dict(zip(self._fields, self, strict=True))


class ChainMap(_abc.MutableMapping):  # type: ignore[type-arg]
    "Several mappings as one. A key is looked for in each, and changed in the first."

    def __init__(self, *maps: Any) -> None:
        self.maps = list(maps) or [{}]

    def __getitem__(self, key: Any) -> Any:
        for mapping in self.maps:
            try:
                return mapping[key]
            except KeyError:
                pass
        return self.__missing__(key)

    def __missing__(self, key: Any) -> Any:
        raise KeyError(key)

    def __contains__(self, key: Any) -> bool:
        return any(key in mapping for mapping in self.maps)

    def get(self, key: Any, default: Any = None) -> Any:
        return self[key] if key in self else default

    def __iter__(self) -> Any:
        return iter({key: None for mapping in reversed(self.maps) for key in mapping})

    def __len__(self) -> int:
        return len(list(iter(self)))

    def __setitem__(self, key: Any, value: Any) -> None:
        self.maps[0][key] = value

    def __delitem__(self, key: Any) -> None:
        del self.maps[0][key]

    def pop(self, key: Any, *default: Any) -> Any:
        return self.maps[0].pop(key, *default)

    def popitem(self) -> Any:
        return self.maps[0].popitem()

    def clear(self) -> None:
        self.maps[0].clear()

    def copy(self) -> Any:
        return type(self)(self.maps[0].copy(), *self.maps[1:])

    __copy__ = copy

    def new_child(self, m: Any = None) -> Any:
        return type(self)({} if m is None else m, *self.maps)

    @property
    def parents(self) -> Any:
        return type(self)(*self.maps[1:])

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join([repr(mapping) for mapping in self.maps])})"


class UserDict(_abc.MutableMapping):  # type: ignore[type-arg]
    "A base for classes that act as dicts. The dict itself is the attribute data."

    def __init__(self, entries: Any = None, /, **more: Any) -> None:
        self.data: dict[Any, Any] = {}
        self.update(() if entries is None else entries, **more)

    def __getitem__(self, key: Any) -> Any:
        if key not in self.data and hasattr(self, "__missing__"):
            return self.__missing__(key)
        return self.data[key]

    def __setitem__(self, key: Any, value: Any) -> None:
        self.data[key] = value

    def __delitem__(self, key: Any) -> None:
        del self.data[key]

    def __contains__(self, key: Any) -> bool:
        return key in self.data

    def get(self, key: Any, default: Any = None) -> Any:
        return self[key] if key in self else default

    def __iter__(self) -> Any:
        return iter(self.data)

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return repr(self.data)

    def copy(self) -> Any:
        other = object.__new__(type(self))
        other.__dict__.update(self.__dict__, data=self.data.copy())
        return other

    __copy__ = copy
