"""JSON. The reader is in json.go."""

import _primitives

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MAX_DEPTH = 1000


class JSONDecodeError(ValueError):
    "The error of a text that is no JSON."

    def __init__(self, msg: str, doc: str, pos: int) -> None:
        self.msg, self.doc, self.pos = msg, doc, pos
        self.lineno, self.colno = doc.count("\n", 0, pos) + 1, pos - doc.rfind("\n", 0, pos)
        super().__init__(f"{msg}: line {self.lineno} column {self.colno} (char {pos})")


def loads(
    s: Any, *, object_hook: Any = None, object_pairs_hook: Any = None,
    parse_int: Any = None, parse_float: Any = None, parse_constant: Any = None,
) -> Any:  # fmt: skip
    "The value that a JSON text stands for."
    text = s.decode() if isinstance(s, bytes) else s

    def fail(message: str, at: int) -> None:
        raise JSONDecodeError(message, text, at)

    finish = object_pairs_hook or object_hook and (lambda pairs: object_hook(dict(pairs)))
    return _primitives.loads(text, fail, finish, parse_int, parse_float, parse_constant)


def load(fp: Any, **options: Any) -> Any:
    "loads for the text of an open file."
    return loads(fp.read(), **options)


def dumps(
    obj: Any, *, indent: int | str | None = None, separators: tuple[str, str] | None = None, sort_keys: bool = False,
    ensure_ascii: bool = True, default: Any = None, allow_nan: bool = True, skipkeys: bool = False,
) -> str:  # fmt: skip
    "The JSON text of a value."
    comma, colon = separators or (", " if indent is None else ",", ": ")
    unit = " " * indent if isinstance(indent, int) else indent
    only_ascii = bool(ensure_ascii)

    def scalar(x: Any) -> str:
        if x is None or isinstance(x, bool):
            return "null" if x is None else "true" if x else "false"
        if isinstance(x, int):
            return int.__repr__(x)
        if x - x == 0:
            return float.__repr__(x)
        if not allow_nan:
            raise ValueError(f"JSON has no form for {x}")
        return "NaN" if x != x else "Infinity" if x > 0 else "-Infinity"

    def entries(x: dict[Any, Any], within: tuple[int, ...]) -> list[str]:
        texts = []
        for key in sorted(x) if sort_keys else x:
            if key is None or isinstance(key, (str, int, float)):
                texts.append(write(key if isinstance(key, str) else scalar(key), ()) + colon + write(x[key], within))
            elif not skipkeys:
                raise TypeError("json.dumps: a key must be a string or a number: write {str(k): v for k, v in d.items()}")
        return texts

    def write(x: Any, within: tuple[int, ...]) -> str:
        if isinstance(x, str):
            return str(_primitives.quote(x, only_ascii))
        if x is None or isinstance(x, (int, float)):
            return scalar(x)
        if id(x) in within:
            raise ValueError("json.dumps: the value contains itself")
        depth = len(within)
        _check_depth(depth)
        if isinstance(x, dict):
            ends, items = "{}", entries(x, (*within, id(x)))
        elif isinstance(x, (list, tuple)) or _primitives.is_lazy_list(x):
            inside = (*within, id(x))
            ends, items = "[]", [write(item, inside) for item in x]
        elif default is not None:
            return write(default(x), within)
        else:
            raise TypeError(f"json.dumps: JSON has no form for a value of type {type(x).__name__}: give default=str or default=list")
        inner, outer = ("", "") if unit is None or not items else ("\n" + unit * (depth + 1), "\n" + unit * depth)
        return ends[0] + inner + (comma + inner).join(items) + outer + ends[1]

    return write(obj, ())


def dump(obj: Any, fp: Any, **options: Any) -> None:
    "dumps into an open file."
    fp.write(dumps(obj, **options))


def _check_depth(depth: int) -> None:
    if depth > _MAX_DEPTH:
        raise RecursionError(f"the value contains itself or is nested more than {_MAX_DEPTH:,} deep")


def encode(x: Any) -> str:
    "The compact JSON text of None, bools, numbers, strings, iterables, and mappings whose keys are strings."
    return dumps(_plain(x, 0), separators=(",", ":"), sort_keys=True, ensure_ascii=False, allow_nan=False)


def _plain(x: Any, depth: int) -> Any:
    _check_depth(depth)
    if x is None or isinstance(x, (str, int, float)):
        return x
    if hasattr(x, "keys"):
        if not all(isinstance(key, str) for key in x):
            raise TypeError("json.encode: a key must be a string: write {str(k): v for k, v in d.items()}")
        return {key: _plain(x[key], depth + 1) for key in x}
    try:
        iter(x)
    except TypeError:
        raise TypeError(f"json.encode: JSON has no form for a value of type {type(x).__name__}: write str(x)") from None
    return [_plain(item, depth + 1) for item in list(x)]


def decode(text: str) -> Any:
    "The value that a JSON text stands for."
    return loads(text)


def indent(text: str, *, prefix: str = "", indent: str = "\t") -> Any:
    "A JSON text with an item on each line."
    return _primitives.indent(text, prefix, indent)
