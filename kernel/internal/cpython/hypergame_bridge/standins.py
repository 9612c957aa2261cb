"""What the kernel's functions, instances and classes are here. Its pickles call the functions named make_*."""

from __future__ import annotations

import collections
import importlib
from collections.abc import Callable
from typing import Any

from . import links
from .conversation import ask

NoneType = type(None)  # which builtins does not name


class Remote:
    "An object of the kernel's. Its class gets a method for each special method that the original's has."

    def __new__(cls, *args: Any, **keywords: Any) -> Any:
        return ask("call", cls, tuple(keywords), *args, *keywords.values())

    def __init__(self, *args: Any, **keywords: Any) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        if name == "__signature__":
            return signature_of(self)
        if name.startswith("__") and name not in ("__name__", "__qualname__"):  # libraries probe for many of these
            raise AttributeError(name)
        return ask("getattr", self, name)

    def __copy__(self) -> Any:
        return ask("member", "copy", "copy", self)

    def __deepcopy__(self, memo: Any) -> Any:
        return ask("member", "copy", "deepcopy", self)

    def __reduce_ex__(self, protocol: Any) -> Any:
        raise TypeError(f"a cell's {type(self).__name__} cannot be pickled: give plain data, or for work on all cores use sweep")


def signature_of(function: Remote) -> Any:
    import inspect

    described = ask("parameters", function)
    if described is None:
        raise AttributeError("__signature__")
    parameter = inspect.Parameter
    return inspect.Signature(
        [parameter(name, getattr(parameter, kind), default=default[0] if default else parameter.empty) for name, kind, *default in described]
    )


def forward(name: str) -> Callable[..., Any]:
    def method(self: Remote, /, *args: Any, **keywords: Any) -> Any:
        return ask("method", self, name, tuple(keywords), *args, *keywords.values())

    return method


def make_class(
    number: int, name: str, module: str, base: type, fields: tuple[str, ...] | None, methods: tuple[str, ...], ancestors: tuple[str, ...]
) -> type:
    "Fields are those of a named tuple or a dataclass. Ancestors are the names of abstract classes."
    namespace: dict[str, Any] = {method: forward(method) for method in methods}
    namespace["__module__"] = module
    if not issubclass(base, BaseException):  # whose attributes the interpreter sets
        namespace["__setattr__"] = lambda self, name, value: ask("setattr", self, name, value)
        namespace["__delattr__"] = lambda self, name: ask("setattr", self, name)
        namespace["__dict__"] = property(lambda self: ask("getattr", self, "__dict__"))
    if fields is not None and base is tuple:
        make_tuple_class: Any = collections.namedtuple
        base = make_tuple_class(name, fields, rename=True)
    elif fields is not None:
        import dataclasses

        namespace["__dataclass_fields__"] = vars(dataclasses.make_dataclass(name, fields))["__dataclass_fields__"]
    made = type(name, (Remote, base), namespace)
    for ancestor in ancestors:
        home, _, own = ancestor.rpartition(".")
        getattr(importlib.import_module(home), own).register(made)
    links.add(number, made)
    return made


def make_instance(number: int, cls: type, *value: Any) -> Any:
    "A value is the int, float, str or tuple that it is. Its link is made now, as a dict may ask for its hash at once."
    base: Any = cls.__bases__[1]
    return links.add(number, base.__new__(cls, *value)).value


def make_record(cls: Any, items: tuple[Any, ...]) -> Any:
    return tuple.__new__(cls, items)


def make_exception(cls: type, args: tuple[Any, ...]) -> Any:
    builtin: Any = next(base for base in cls.__mro__ if base.__module__ == "builtins")
    error = builtin.__new__(cls)
    error.args = args
    return error


def make_view(mapping: dict[Any, Any], kind: str) -> Any:
    return getattr(mapping, kind[len("dict_") :])()


def make_matrix(side: int, entries: bytes) -> Any:
    "A square array of ints, or without NumPy a list of rows."
    try:
        numpy = importlib.import_module("numpy")
    except ImportError:
        return [list(entries[i * side : (i + 1) * side]) for i in range(side)]
    return numpy.frombuffer(entries, numpy.uint8).reshape(side, side).astype(int)
