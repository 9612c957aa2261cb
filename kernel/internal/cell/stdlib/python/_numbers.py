"""The rare methods of ints, floats and fractions. See rare.go."""

import math

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Reals:
    @property
    def real(self: Any) -> Any:
        return +self

    @property
    def imag(self: Any) -> Any:
        return 0.0 if isinstance(self, float) else 0

    def conjugate(self: Any) -> Any:
        return +self

    def __round__(self: Any, ndigits: int | None = None) -> Any:
        return round(_plain(self), ndigits)

    def __int__(self: Any) -> Any:
        return int(_plain(self))

    def __trunc__(self: Any) -> Any:
        return int(_plain(self))

    def __floor__(self: Any) -> Any:
        return math.floor(_plain(self))

    def __ceil__(self: Any) -> Any:
        return math.ceil(_plain(self))


def _plain(x: Any) -> Any:
    "The number itself, without the methods of a class that inherits from its type."
    return int.__index__(x) if isinstance(x, int) else float.__float__(x) if isinstance(x, float) else x


def _step(byteorder: str) -> int:
    if byteorder not in ("big", "little"):
        raise ValueError("the byteorder must be 'big' or 'little'")
    return 1 if byteorder == "big" else -1


class Ints(_Reals):
    def to_bytes(self: Any, length: int = 1, byteorder: str = "big", *, signed: bool = False) -> bytes:
        if length < 0:
            raise ValueError("to_bytes: the length must not be negative")
        count = 1 << 8 * length
        least = -(count // 2) if signed else 0
        if not least <= self < least + count:
            raise OverflowError(f"to_bytes: the int does not fit in {length} bytes")
        return bytes.fromhex(format(self % count + count, "x")[1:])[:: _step(byteorder)]

    @classmethod
    def from_bytes(cls: Any, bytes: Any, byteorder: str = "big", *, signed: bool = False) -> Any:
        data = _bytes(bytes if hasattr(bytes, "__bytes__") else iter(bytes))[:: _step(byteorder)]
        n = int(data.hex() or "0", 16)
        return cls(n - (1 << 8 * len(data)) if signed and data and data[0] > 127 else n)


_bytes = bytes


class Floats(_Reals):
    def hex(self: Any) -> str:
        if not math.isfinite(self):
            return repr(+self)
        sign = "-" if math.copysign(1, self) < 0 else ""
        if self == 0:
            return sign + "0x0.0p+0"
        exponent = max(math.frexp(self)[1] - 1, -1022)
        digits = format(int(math.ldexp(abs(self), 52 - exponent)), "014x")
        return f"{sign}0x{digits[0]}.{digits[1:]}p{exponent:+d}"

    @classmethod
    def fromhex(cls: Any, text: str, /) -> Any:
        text = text.strip().lower()
        if text.lstrip("+-") in ("inf", "infinity", "nan"):
            return cls(text)
        sign = -1.0 if text.startswith("-") else 1.0
        mantissa, p, power = text[text.startswith(("+", "-")) :].removeprefix("0x").partition("p")
        whole, _, part = mantissa.partition(".")
        if (whole + part).strip("0123456789abcdef") or "_" in text:
            raise ValueError(f"fromhex: {text!r} is not a hexadecimal numeral")
        n, exponent = int(whole + part, 16), (int(power) if p else 0) - 4 * len(part)
        exponent = min(max(exponent, -1100 - n.bit_length()), 1100)
        return cls(sign * (n << exponent if exponent >= 0 else n / (1 << -exponent)))


class Fractions(_Reals):
    @classmethod
    def from_float(cls: Any, x: float) -> Any:
        return cls(*x.as_integer_ratio())
