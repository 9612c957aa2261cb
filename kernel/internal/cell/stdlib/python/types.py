"""A plain holder of attributes, and the types that have no built-in name."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NoneType = type(None)
FunctionType = LambdaType = type(lambda: None)
GeneratorType = type(x for x in "")


class SimpleNamespace:
    "An object whose attributes are the keywords that it is given."

    def __init__(self, entries: Any = (), /, **more: Any) -> None:
        self.__dict__.update(entries, **more)

    def __repr__(self) -> str:
        name = "namespace" if type(self) is SimpleNamespace else type(self).__name__
        return f"{name}({', '.join([f'{key}={x!r}' for key, x in self.__dict__.items()])})"

    def __eq__(self, other: Any) -> Any:
        return self.__dict__ == other.__dict__ if isinstance(other, SimpleNamespace) else NotImplemented
