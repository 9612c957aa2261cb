"""Names, versions and fingerprints, by which a sweep and a rule know what they have of a library."""

from __future__ import annotations

import functools
import hashlib
import importlib
import os
import pickle
import sys
import types
from collections.abc import Hashable, Iterator, MappingView
from typing import Any

from . import links
from .conversation import operation, state

# A place is the name of a module and a dotted name within it, which is "" for the module itself.
Place = tuple[str, str]

DECIMAL_CONTEXT = ("decimal", "getcontext()")

taken_from: dict[int, Place] = {}  # by id, for what a cell has read from a module
settings: dict[tuple[Place, str], Any] = {}  # the attributes that cells have set on what has a place, the latest last
travelled: set[str] = set()  # the packages that have come by name


def package_of(module: str) -> str:
    return module.partition(".")[0]


def value_at(place: Place) -> Any:
    value: Any = importlib.import_module(place[0])
    if place == DECIMAL_CONTEXT:
        return value.getcontext()
    return functools.reduce(getattr, filter(None, place[1].split(".")), value)


def place_of(value: Any) -> Place | None:
    "Where another process would find a value."
    candidates = [taken_from.get(id(value)), DECIMAL_CONTEXT]
    if isinstance(value, types.ModuleType):
        candidates.insert(0, (value.__name__, ""))
    elif isinstance(value, (type, types.FunctionType)):
        candidates.insert(0, (value.__module__, value.__qualname__))
    for place in candidates:
        try:
            if place is not None and place[0] in sys.modules and value_at(place) is value:
                return place
        except AttributeError:
            pass
    return None


def note_setting(owner: Any, name: str, value: Any) -> None:
    "Remembers an assignment such as mp.dps = 50, on which the library's results may depend."
    place = None if state.watched else place_of(owner)
    if place is not None:
        settings.pop((place, name), None)
        settings[place, name] = value


def settings_of(package: str) -> tuple[tuple[Place, str, Any], ...]:
    return tuple((place, name, value) for (place, name), value in settings.items() if package_of(place[0]) == package)


@functools.cache
def version_of(package: str) -> str:
    "A package's version. For one that has none or may be edited in place, a digest of its code."
    module = sys.modules[package]
    path = getattr(module, "__file__", None) or ""
    folders = list(getattr(module, "__path__", []))
    is_installed = "site-packages" in path or "dist-packages" in path
    if not is_installed and (path.startswith(os.path.dirname(os.__file__)) or not path and not folders):
        return "Python {}.{}".format(*sys.version_info)
    version = getattr(module, "__version__", None)
    if is_installed and version:
        return str(version)
    files = [os.path.join(folder, name) for top in folders for folder, _, names in os.walk(top) for name in names]
    digest = hashlib.sha256()
    for name in sorted(files or [path]):
        if name.endswith((".py", ".so", ".pyd")):
            with open(name, "rb") as file:
                digest.update(file.read())
    return digest.hexdigest()[:16]


@operation
def name(value: Any) -> tuple[Any, ...] | None:
    "The arguments for which find gives the same value in another process, or None if there are none."
    place = place_of(value) if isinstance(value, Hashable) and not isinstance(value, Iterator) else None
    if place is None:
        return None
    package = package_of(place[0])
    return place, version_of(package), settings_of(package)


@operation
def find(place: Place, version: str, assignments: tuple[tuple[Place, str, Any], ...]) -> Any:
    value = value_at(place)
    package = package_of(place[0])
    if version_of(package) != version:
        raise ImportError(f"the notebook has the version {version} of {package}, but {sys.executable} has {version_of(package)}")
    for owner, attribute, setting in assignments:
        setattr(value_at(owner), attribute, setting)
        settings[owner, attribute] = setting
    taken_from[id(value)] = place
    travelled.add(package)
    return value


class Fingerprinter(pickle.Pickler):
    "Pickles the state of an object, without what reading it has cached. What has no such state counts by its identity."

    def reducer_override(self, value: Any) -> Any:
        if value is tuple:
            return NotImplemented
        if isinstance(value, types.ModuleType):
            return tuple, (), settings_of(package_of(value.__name__))
        if isinstance(value, (type, types.FunctionType)):
            return tuple, (), (id(value), settings_of(package_of(value.__module__ or "")))
        if isinstance(value, (MappingView, types.MappingProxyType)):
            items: Any = value.items() if isinstance(value, types.MappingProxyType) else value
            return tuple, (), list(items)
        try:
            parts = None if id(value) in links.by_id else value.__reduce_ex__(4)
        except Exception:
            parts = None
        if not isinstance(parts, tuple):
            return tuple, (), id(value)
        make, args, attributes, items, pairs = (*parts, None, None, None)[:5]
        if type(attributes) is dict:
            attributes = {key: item for key, item in attributes.items() if not is_cache(type(value), key)}
        return tuple, (), (make, args, attributes), items, pairs


def is_cache(cls: type, attribute: Any) -> bool:
    return attribute == "__networkx_cache__" or any(isinstance(vars(base).get(attribute), functools.cached_property) for base in cls.__mro__)


@operation
def fingerprint(value: Any) -> str:
    "A text that changes when an object does."
    digest = hashlib.sha256()
    file: Any = types.SimpleNamespace(write=digest.update)
    Fingerprinter(file, 4).dump(value)
    return digest.hexdigest()
