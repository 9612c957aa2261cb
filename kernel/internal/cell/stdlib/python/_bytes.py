"""bytearray, and the methods of bytes, which are those of strings in disguise. See rare.go."""

from _strings import split_lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Bytes know only ASCII's letters and white space. As text, all others get private code points.
_HIDE = {n: 0xE000 + n for n in (*range(0x1C, 0x20), *range(0x80, 0x100))}
_SHOW = {hidden: n for n, hidden in _HIDE.items()}


def _as_text(x: Any) -> Any:
    "An argument of a method of bytes, for that of strings."
    if isinstance(x, (bytes, bytearray)):
        return bytes(x).decode("latin-1").translate(_HIDE)
    if isinstance(x, str):
        raise TypeError("want bytes, got str")
    return tuple([_as_text(item) for item in x]) if isinstance(x, tuple) else x


def _as_bytes(x: Any, kind: Any) -> Any:
    "The result of a method of strings, for that of bytes or a bytearray."
    if isinstance(x, str):
        return kind(x.translate(_SHOW).encode("latin-1"))
    return type(x)([_as_bytes(item, kind) for item in x]) if isinstance(x, (list, tuple)) else x


def _kind(x: Any) -> Any:
    return bytes if isinstance(x, bytes) else bytearray


def _borrowed(name: str) -> Any:
    takes_int = name in ("count", "find", "index", "rfind", "rindex")

    def method(self: Any, *args: Any, **keywords: Any) -> Any:
        if takes_int and args and isinstance(args[0], int):
            args = (bytes(args[:1]), *args[1:])
        result = getattr(_as_text(self), name)(*_as_text(args), **{key: _as_text(x) for key, x in keywords.items()})
        return _as_bytes(result, _kind(self))

    return method


class Bytes:
    def hex(self: Any, sep: str = "") -> str:
        return sep.join([format(n, "02x") for n in self])

    @classmethod
    def fromhex(cls: Any, text: str, /) -> Any:
        words = text.split()
        if any(len(word) % 2 or word.strip("0123456789abcdefABCDEF") for word in words):
            raise ValueError("fromhex: want pairs of hexadecimal digits")
        return cls([int(word[i : i + 2], 16) for word in words for i in range(0, len(word), 2)])

    def join(self: Any, parts: Any, /) -> Any:
        return _as_bytes(_as_text(self).join([_as_text(part) for part in parts]), _kind(self))

    def splitlines(self: Any, keepends: bool = False) -> Any:
        return _as_bytes(split_lines(_as_text(self), "\n\r", keepends), _kind(self))

    def isascii(self: Any) -> bool:
        return all(n < 128 for n in self)

    def translate(self: Any, table: Any, /, delete: Any = b"") -> Any:
        if table is not None and len(table) != 256:
            raise ValueError("translate: the table must have 256 bytes")
        return _kind(self)([n if table is None else table[n] for n in self if n not in delete])

    @staticmethod
    def maketrans(old: Any, new: Any, /) -> bytes:
        images = dict(zip(old, new, strict=True))
        return bytes([images.get(n, n) for n in range(256)])


for _name in (
    "capitalize center count endswith expandtabs find index isalnum isalpha isdigit islower isspace istitle isupper ljust lower lstrip "
    "partition removeprefix removesuffix replace rfind rindex rjust rpartition rsplit rstrip split startswith strip swapcase title upper zfill"
).split():
    setattr(Bytes, _name, _borrowed(_name))


def _byte(n: Any) -> int:
    return n if type(n) is int and 0 <= n < 256 else bytes([n])[0]


def _items(source: Any) -> bytes:
    if isinstance(source, int):
        raise TypeError("want bytes or an iterable of ints, got int")
    return bytes(source)


def _on_bytes(name: str) -> Any:
    "An operator that takes bytes or a bytearray."
    return lambda self, other: getattr(bytes(self), name)(bytes(other)) if isinstance(other, (bytes, bytearray)) else NotImplemented


class bytearray(Bytes):
    "Bytes that can be changed."

    __module__ = "builtins"
    __slots__ = ("_items",)

    def __init__(self, source: Any = (), *encoding: Any, **options: Any) -> None:
        self._items = list(bytes(source, *encoding, **options))

    def __bytes__(self) -> bytes:
        return bytes(self._items)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({bytes(self)!r})"

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Any:
        return iter(self._items)

    def __contains__(self, x: Any) -> bool:
        return bytes(x) in bytes(self) if isinstance(x, (bytes, bytearray)) else _byte(x) in self._items

    def __getitem__(self, index: Any) -> Any:
        found = self._items[index]
        return bytearray(found) if type(found) is list else found

    def __setitem__(self, index: Any, x: Any) -> None:
        self._items[index] = _items(x) if type(index) is slice else _byte(x)

    def __delitem__(self, index: Any) -> None:
        del self._items[index]

    __eq__, __lt__, __le__, __gt__, __ge__ = [_on_bytes(f"__{name}__") for name in ("eq", "lt", "le", "gt", "ge")]

    def __add__(self, other: Any) -> Any:
        return bytearray(bytes(self) + bytes(other)) if isinstance(other, (bytes, bytearray)) else NotImplemented

    def __radd__(self, other: Any) -> Any:
        return other + bytes(self) if isinstance(other, bytes) else NotImplemented

    def __iadd__(self, other: Any) -> Any:
        if not isinstance(other, (bytes, bytearray)):
            return NotImplemented
        self.extend(other)
        return self

    def __mul__(self, times: int) -> Any:
        return bytearray(bytes(self) * times)

    __rmul__ = __mul__

    def __imul__(self, times: int) -> Any:
        self._items *= times
        return self

    def decode(self, *args: Any, **keywords: Any) -> str:
        return bytes(self).decode(*args, **keywords)

    def count(self, x: Any, *bounds: Any) -> Any:
        return bytes(self).count(x, *bounds) if bounds or not isinstance(x, int) else self._items.count(_byte(x))

    def append(self, n: int, /) -> None:
        self._items.append(_byte(n))

    def extend(self, source: Any, /) -> None:
        self._items.extend(_items(source))

    def insert(self, index: int, n: int, /) -> None:
        self._items.insert(index, _byte(n))

    def pop(self, index: int = -1, /) -> int:
        return self._items.pop(index)

    def remove(self, n: int, /) -> None:
        self._items.remove(_byte(n))

    def reverse(self) -> None:
        self._items.reverse()

    def clear(self) -> None:
        self._items.clear()

    def copy(self) -> Any:
        return bytearray(self._items)

    __copy__ = copy
