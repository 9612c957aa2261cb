"""Files. open is in file.go."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class StringIO:
    "A text file in memory."

    def __init__(self, initial_value: str | None = "") -> None:
        self._parts = [initial_value or ""]
        self._at, self._size = 0, len(self._parts[0])
        self.closed = False

    def _check_open(self) -> None:
        if self.closed:
            raise ValueError("the file is closed")

    def getvalue(self) -> str:
        self._check_open()
        if len(self._parts) > 1:
            self._parts = ["".join(self._parts)]
        return self._parts[0]

    def write(self, text: str, /) -> int:
        self._check_open()
        if not isinstance(text, str):
            raise TypeError(f"write: want a string, got {type(text).__name__}")
        if self._at == self._size:
            self._parts.append(text)
        elif text:
            old = self.getvalue()
            self._parts = [old[: self._at].ljust(self._at, "\0"), text, old[self._at + len(text) :]]
        self._at += len(text)
        self._size = max(self._size, self._at) if text else self._size
        return len(text)

    def writelines(self, lines: Any, /) -> None:
        for line in lines:
            self.write(line)

    def read(self, size: int | None = -1, /) -> str:
        text = self.getvalue()[self._at : None if size is None or size < 0 else self._at + size]
        self._at += len(text)
        return text

    def readline(self, size: int | None = -1, /) -> str:
        length = max((self.getvalue().find("\n", self._at) + 1 or self._size) - self._at, 0)
        return self.read(length if size is None or size < 0 else min(size, length))

    def readlines(self) -> list[str]:
        return list(self)

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> str:
        line = self.readline()
        if not line:
            raise StopIteration
        return line

    def tell(self) -> int:
        self._check_open()
        return self._at

    def seek(self, offset: int, whence: int = 0, /) -> int:
        if offset < 0 or whence not in (0, 1, 2) or whence and offset:
            raise ValueError("seek: want an offset from the start, or else 0")
        self._at = (offset, self.tell(), self._size)[whence]
        return self._at

    def flush(self) -> None:
        pass

    def close(self) -> None:
        self.closed = True

    def __enter__(self) -> Any:
        self._check_open()
        return self

    def __exit__(self, *exception: Any) -> None:
        self.close()
