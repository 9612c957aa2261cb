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

    _registered: tuple[type, ...]

    def __new__(meta, name: str, bases: tuple[type, ...], namespace: dict[str, Any], /, **keywords: Any) -> Any:
        cls: Any = super().__new__(meta, name, bases, namespace | {"_registered": ()}, **keywords)
        missing = [key for key, member in namespace.items() if _is_abstract(member)]
        for base in bases:
            missing += [key for key in getattr(base, "__abstractmethods__", ()) if _is_abstract(getattr(cls, key))]
        cls.__abstractmethods__ = frozenset(missing)
        return cls

    def register(cls, subclass: type) -> type:
        "Makes a class count as a subclass of this one."
        cls._registered += (subclass,)
        return subclass

    def __instancecheck__(cls, x: Any) -> bool:
        return cls.__subclasscheck__(type(x))

    def __subclasscheck__(cls, other: type) -> bool:
        hook = getattr(cls, "__subclasshook__", None)
        answer = NotImplemented if hook is None else hook(other)
        if answer is not NotImplemented:
            return bool(answer)
        return cls in other.__mro__ or issubclass(other, cls._registered + tuple(cls.__subclasses__()))


class ABC(metaclass=ABCMeta):
    "A base for abstract classes."

    __slots__ = ()
