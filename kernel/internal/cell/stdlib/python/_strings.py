"""The rare methods of strings. See rare.go."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LINE_ENDS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"


def _text(x: Any) -> str:
    if not isinstance(x, str):
        raise TypeError(f"want a string, got {type(x).__name__}")
    return x


def _title_case(c: str) -> str:
    upper = c.upper()
    return upper[:1] + upper[1:].lower()


def split_lines(text: str, ends: str, keepends: bool) -> list[str]:
    if not any(end in text for end in ends[1:]):
        *lines, last = text.split("\n")
        return [line + "\n" * bool(keepends) for line in lines] + [last] * bool(last)
    lines, start = [], 0
    for i, c in enumerate(text):
        if c in ends and i >= start:
            after = i + 1 + text.startswith("\r\n", i)
            lines.append(text[start : after if keepends else i])
            start = after
    return lines + [text[start:]] * (start < len(text))


class Strings:
    def partition(self: Any, sep: str, /) -> tuple[str, str, str]:
        parts = self.split(_text(sep), 1)
        return (parts[0], sep, parts[1]) if len(parts) == 2 else (parts[0], "", "")

    def rpartition(self: Any, sep: str, /) -> tuple[str, str, str]:
        parts = self.rsplit(_text(sep), 1)
        return (parts[0], sep, parts[1]) if len(parts) == 2 else ("", "", parts[0])

    def splitlines(self: Any, keepends: bool = False) -> list[str]:
        return split_lines(self, _LINE_ENDS, keepends)

    def removeprefix(self: Any, prefix: str, /) -> Any:
        return self[len(prefix) * self.startswith(_text(prefix)) :]

    def removesuffix(self: Any, suffix: str, /) -> Any:
        return self[: len(self) - len(suffix) * self.endswith(_text(suffix))]

    def capitalize(self: Any) -> Any:
        return _title_case(self[:1]) + self.lower()[len(self[:1].lower()) :]

    def title(self: Any) -> str:
        out, in_word = [], False
        for c in self:
            out.append(c.lower() if in_word else _title_case(c))
            in_word = c.lower() != c.upper()
        return "".join(out)

    def istitle(self: Any) -> Any:
        return self.lower() != self.upper() and self == self.title()

    def isidentifier(self: Any) -> bool:
        return self != "" and not self[0].isdecimal() and all(c == "_" or c.isalpha() or c.isdecimal() for c in self)

    def expandtabs(self: Any, tabsize: int = 8) -> str:
        out, column = [], 0
        for c in self:
            piece = c if c != "\t" else " " * (tabsize - column % tabsize) if tabsize > 0 else ""
            column = 0 if c in "\r\n" else column + len(piece)
            out.append(piece)
        return "".join(out)

    def format_map(self: Any, mapping: Any, /) -> Any:
        names = [field.split("}")[0] for field in self.replace("{{", "").split("{")[1:]]
        for end in ".[!:":
            names = [name.split(end)[0] for name in names]
        return self.format(**{name: mapping[name] for name in names})

    @staticmethod
    def maketrans(x: Any, y: str | None = None, z: str = "", /) -> dict[int, Any]:
        if y is None:
            if not isinstance(x, dict):
                raise TypeError("maketrans: want a dict, or two strings")
            return {key if isinstance(key, int) else ord(key): image for key, image in x.items()}
        if len(_text(x)) != len(_text(y)):
            raise ValueError("maketrans: the two strings must have the same length")
        return {ord(a): ord(b) for a, b in zip(x, y, strict=True)} | {ord(c): None for c in z}
