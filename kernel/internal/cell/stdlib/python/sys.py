"""What scripts ask of the interpreter."""

from collections import namedtuple as _namedtuple

import _primitives

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sys import exception
    from typing import Any

argv = [""]
byteorder = "little"
maxsize = 2**63 - 1
maxunicode = 0x10FFFF
path = [""]  # where import looks; "" stands for the folders of the notebook and of the importing file
version = "3.14 (hypergame)"

_VersionInfo = _namedtuple("_VersionInfo", "major minor micro releaselevel serial")
_FloatInfo = _namedtuple("_FloatInfo", "max max_exp max_10_exp min min_exp min_10_exp dig mant_dig epsilon radix rounds")
_VersionInfo.__name__, _FloatInfo.__name__ = "sys.version_info", "sys.float_info"
version_info = _VersionInfo(3, 14, 0, "final", 0)
float_info = _FloatInfo(1.7976931348623157e308, 1024, 308, 2.2250738585072014e-308, -1021, -307, 15, 53, 2.0**-52, 2, 1)


class _Output:
    "The text under the cell, as a file."

    encoding = "utf-8"

    def write(self, text: str) -> int:
        _primitives.write(text)
        return len(text)

    def writelines(self, lines: Any) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        pass

    def isatty(self) -> bool:
        return False


stdout = __stdout__ = _Output()
stderr = __stderr__ = _Output()

_recursion_limit = 1000


def setrecursionlimit(limit: int) -> None:
    "Only sets what getrecursionlimit gives. Calls may always nest 100,000 deep, if the memory budget allows."
    global _recursion_limit
    if _primitives.index(limit) < 1:
        raise ValueError("setrecursionlimit: the limit must be at least 1")
    _recursion_limit = limit


def getrecursionlimit() -> int:
    "What setrecursionlimit was last given."
    return _recursion_limit


def exc_info() -> tuple[Any, Any, None]:
    "The class of the exception that is being handled, and the exception. There is no traceback object."
    handled = exception()
    return None if handled is None else type(handled), handled, None


def set_int_max_str_digits(maxdigits: int) -> None:
    "Does nothing, as any int can be printed."


def intern(string: str) -> str:
    "The string itself, as equal strings already count as one object."
    return string


def exit(status: Any = None, /) -> None:
    "Raises SystemExit."
    raise SystemExit() if status is None else SystemExit(status)
