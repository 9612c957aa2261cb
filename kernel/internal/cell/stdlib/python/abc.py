"""Abstract base classes."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def abstractmethod(f: Any) -> Any:
    "Marks a method that a class must replace before it can have instances."
    f.__isabstractmethod__ = True
    return f


def _is_abstract(member: Any) -> bool:
    if isinstance(member, property):
        return _is_abstract(member.fget) or _is_abstract(member.fset)
    if isinstance(member, (staticmethod, classmethod)):
        return _is_abstract(member.__func__)
    return callable(member) and bool(getattr(member, "__isabstractmethod__", False))


class ABCMeta(type):
    "The class of classes that can have abstract methods, and subclasses by registration."

    _registered: tuple[type, ...]  # the built-in types that count as subclasses

    def __new__(meta, name: str, bases: tuple[type, ...], namespace: dict[str, Any], /, **keywords: Any) -> Any:
        cls: Any = super().__new__(meta, name, bases, namespace | {"_registered": ()}, **keywords)
        missing = [key for key, member in namespace.items() if _is_abstract(member)]
        for base in bases:
            missing += [key for key in getattr(base, "__abstractmethods__", ()) if _is_abstract(getattr(cls, key))]
        cls.__abstractmethods__ = frozenset(missing)
        return cls

    def register(cls, subclass: Any) -> Any:
        "Makes a class count as a subclass of this one."
        if issubclass(subclass, cls):
            return subclass
        # What is built in goes to a sweep's workers by name, so the other class must keep the note.
        try:
            subclass.__registered_with__ = (*subclass.__dict__.get("__registered_with__", ()), cls)
        except TypeError:
            if cls.__module__ in ("collections.abc", "numbers"):
                raise NotImplementedError("a built-in type cannot be registered with a built-in class here") from None
            cls._registered += (subclass,)
        return subclass

    def __instancecheck__(cls, x: Any) -> bool:
        return cls.__subclasscheck__(type(x))

    def __subclasscheck__(cls, other: type) -> bool:
        hook = getattr(cls, "__subclasshook__", None)
        answer = NotImplemented if hook is None else hook(other)
        if answer is not NotImplemented:
            return bool(answer)
        for base in other.__mro__:
            if base is cls or any(issubclass(by, cls) for by in base.__dict__.get("__registered_with__", ())):
                return True
        return issubclass(other, cls._registered + tuple(cls.__subclasses__()))


class ABC(metaclass=ABCMeta):
    "A base for abstract classes."

    __slots__ = ()
