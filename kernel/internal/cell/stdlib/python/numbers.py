"""The kinds of number, for isinstance."""

from abc import ABC as _ABC
from fractions import Fraction as _Fraction


class Number(_ABC):  # noqa: B024
    __slots__ = ()


class Complex(Number):
    __slots__ = ()


class Real(Complex):
    __slots__ = ()


class Rational(Real):
    __slots__ = ()


class Integral(Rational):
    __slots__ = ()


for _kind, _type in (Real, float), (Rational, _Fraction), (Integral, int):
    _kind._registered = (_type,)  # type: ignore[attr-defined]
