"""The general requests: imports, attributes, calls and special methods."""

from __future__ import annotations

import collections.abc
import copy
import importlib
import importlib.util
import numbers
import sys
import types
from typing import Any

from . import data, display, identity, links
from .ambient import numpy_watch
from .conversation import ask, operation
from .results import SCALARS, proxied

OPERATORS = "add sub mul truediv floordiv mod pow and or xor lshift rshift matmul divmod".split()
OTHERS = """abs bool bytes call ceil contains delete delitem enter eq exit float floor format fspath ge get getitem gt hash index
    instancecheck int invert iter le len lt ne neg next pos reversed round set set_name setitem subclasscheck trunc""".split()

# The special methods that the kernel's operations look for.
SPECIAL = [f"__{name}__" for name in OTHERS + [prefix + operator for operator in OPERATORS for prefix in ("", "r", "i")]]

ABSTRACT = [getattr(module, name) for module in (collections.abc, numbers) for name in module.__all__ if name != "ByteString"]

METHODS = (types.MethodType, types.BuiltinMethodType, types.MethodWrapperType)

# Some libraries read or write the variables of their caller. This one has none that matter, and
# is the main program as far as warnings go.
caller: dict[str, Any] = {"__name__": "__main__", "__warningregistry__": {}}
invoke = eval(compile("lambda _function, _args, _keywords: _function(*_args, **_keywords)", "<hypergame_bridge>", "eval"), caller)
OWN_VARIABLES = frozenset(caller)

added_folders: list[str] = []


def search_in(folders: tuple[str, ...]) -> None:
    "Puts the folders of the kernel's sys.path first in ours."
    for folder in added_folders:
        if folder in sys.path:
            sys.path.remove(folder)
    added_folders[:] = folders
    sys.path[:0] = folders


@operation
def import_(name: str, folders: tuple[str, ...], needs_code: bool) -> Any:
    "A module, or None if there is none. With needs_code, a folder without __init__.py does not count."
    search_in(folders)
    package = identity.package_of(name)
    if name not in sys.modules:
        importlib.invalidate_caches()  # for what has just been installed
    if package not in sys.modules:
        spec = importlib.util.find_spec(package)
        if spec is None or needs_code and spec.origin is None:
            return None
    return importlib.import_module(name)


@operation
def import_from(module: types.ModuleType, name: str) -> Any:
    __import__(module.__name__, fromlist=[name])  # which loads a submodule of that name
    if not hasattr(module, name):
        raise ImportError(f"cannot import name {name!r} from {module.__name__!r}")
    return getattr_(module, name)


@operation
def import_all(module: types.ModuleType) -> tuple[tuple[str, Any], ...]:
    names = getattr(module, "__all__", None) or [name for name in vars(module) if not name.startswith("_")]
    return tuple((name, import_from(module, name)) for name in names)


@operation
def member(module: str, name: str) -> tuple[Any, ...]:
    "A member or a submodule of a standard module, in a tuple that is empty if there is none."
    try:
        return (import_from(importlib.import_module(module), name),)
    except ImportError:
        return ()


@operation
def getattr_(owner: Any, name: str) -> Any:
    if type(owner) is not types.ModuleType:
        return getattr(owner, name)
    if identity.package_of(owner.__name__) in identity.travelled and not hasattr(owner, name):
        __import__(owner.__name__, fromlist=[name])  # the notebook may have imported this submodule
    value = getattr(owner, name)
    if name == "display" and owner.__name__ == "IPython.display":  # which could only print text here
        return ask("builtin", name)
    if type(value) not in SCALARS:
        identity.taken_from[id(value)] = owner.__name__, name
    return value


@operation
def setattr_(owner: Any, name: str, value: Any) -> None:
    setattr(owner, name, value)
    identity.note_setting(owner, name, value)


@operation
def call(function: Any, keywords: tuple[str, ...], *args: Any) -> Any:
    "The last arguments have keywords."
    count = len(args) - len(keywords)
    result = invoke(function, args[:count], {name: args[count + i] for i, name in enumerate(keywords)} if keywords else {})
    numpy_watch.after_call(function)
    if len(caller) > len(OWN_VARIABLES):  # as after sympy.var("x")
        for name in caller.keys() - OWN_VARIABLES:
            ask("define", name, caller.pop(name))
    return result


@operation
def call_method(owner: Any, name: str, *args: Any) -> Any:
    return call(getattr_(owner, name), (), *args)


def hash_(value: Any) -> Any:
    "The hash, or else a plain value that has the same one, as the kernel hashes strings in its own way."
    base: Any
    for base in (str, bytes, tuple, frozenset):
        if type(value).__hash__ is base.__hash__:
            return str.__str__(value) if base is str else base(value)
    return hash(value)


# The special methods that are not simply the class's own.
REPLACED: dict[str, Any] = {
    "__bytes__": bytes,  # which takes the memory of an array, and not its items
    "__copy__": copy.copy,
    "__deepcopy__": lambda value, memo: copy.deepcopy(value),
    "__delattr__": delattr,
    "__dir__": dir,
    "__hash__": hash_,
    "__repr__": repr,
    "__str__": str,
}


@operation
def special(name: str, value: Any, *args: Any) -> Any:
    if name == "__radd__" and not hasattr(type(value), name):  # see describe
        return args[0] + value if type(args[0]) in (list, tuple, str) else NotImplemented
    return invoke(REPLACED.get(name) or getattr(type(value), name), (value, *args), {})


def full_name(cls: type) -> str:
    return cls.__qualname__ if cls.__module__ == "builtins" else f"{cls.__module__}.{cls.__qualname__}"


@operation
def describe(cls: type) -> dict[str, Any]:
    "What the kernel needs to mirror a class. See mirror.go."
    members: dict[str, Any] = {}
    for base in reversed(cls.__mro__[:-1]):
        members.update(vars(base))
    if issubclass(cls, (list, tuple, str)):  # for which the left operand does the work here
        members.setdefault("__radd__", True)
    if "__eq__" in members:
        members.setdefault("__hash__", True)
    is_exception = issubclass(cls, BaseException)
    module = str(cls.__module__)
    return {
        "name": cls.__name__,
        "qualname": cls.__qualname__,
        "module": module,
        "is_member": getattr(sys.modules.get(module), cls.__name__, None) is cls or cls is type(None),
        "metaclass": proxied.send(type(cls)),
        "exception_bases": tuple(base for base in cls.__bases__ if issubclass(base, BaseException)),
        "is_exception": is_exception,
        "is_metaclass": issubclass(cls, type),
        "is_generic": "__class_getitem__" in members,
        "is_indexed": data.is_indexed(cls),
        "is_immutable": members.get("__hash__") is not None and not issubclass(cls, (tuple, METHODS)),
        "methods": tuple(name for name in SPECIAL if members.get(name) is not None),
        "refused": tuple(name for name in SPECIAL if members.get(name, True) is None),
        "ancestors": tuple(map(full_name, [*cls.__mro__, *(base for base in ABSTRACT if issubclass(cls, base))])),
    }


@operation
def end_cell() -> None:
    caller["__warningregistry__"] = {}  # so that the next cell gets its own warnings
    backend = sys.modules.get("hypergame_bridge.backend")
    if backend is not None:
        backend.show(skip=display.shown)
        display.shown.clear()
    links.reviews.run()
