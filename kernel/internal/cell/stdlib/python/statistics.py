"""Averages and spreads. Sums are exact, and a result is rounded once."""

import math as _math
from collections import Counter as _Counter
from collections import namedtuple as _namedtuple
from fractions import Fraction as _Fraction

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


class StatisticsError(ValueError):
    "The error of too few or unsuitable data."


LinearRegression = _namedtuple("LinearRegression", "slope intercept")


def _at_least(n: int, data: Iterable[Any]) -> list[Any]:
    items = list(data)
    if len(items) < n:
        raise StatisticsError(f"want at least {n} data point{'s' * (n > 1)}")
    return items


def _exact_sum(data: list[Any], power: int = 1) -> Any:
    "The sum of powers as a fraction, or a float if some item is infinite or NaN."
    numerators: dict[int, int] = {}  # by denominator
    special = 0.0
    for x in data:
        if isinstance(x, float) and not _math.isfinite(x):
            special += x
            continue
        if not hasattr(x, "as_integer_ratio"):
            x = _Fraction(x + 0)  # such as a game that is a number
        n, d = x.as_integer_ratio()
        numerators[d] = numerators.get(d, 0) + n**power
    return special or sum([_Fraction(n, d**power) for d, n in numerators.items()], _Fraction(0))


def _like(data: list[Any], q: Any) -> Any:
    "q in the type of the data. Among ints, one that is not whole is a float."
    if any(isinstance(x, float) for x in data):
        return float(q)
    if any(isinstance(x, _Fraction) for x in data):
        return q
    return int(q) if q.denominator == 1 else float(q)


def _spread(data: list[Any], centre: Any, lost: int) -> Any:
    n = len(_at_least(lost + 1, data))
    if centre is not None:
        return _exact_sum([(x - centre) * (x - centre) for x in data]) / (n - lost)
    total = _exact_sum(data)
    if isinstance(total, float):
        return total
    return (_exact_sum(data, 2) - total * total / n) / (n - lost)


def _root(q: Any) -> float:
    if isinstance(q, float):
        raise ValueError("the data must be finite")
    # A last bit that is odd when the root is inexact makes the one rounding right.
    scale = 1 << max(0, 120 + q.denominator.bit_length() - q.numerator.bit_length())
    r = _math.isqrt(_math.floor(q * scale * scale))
    return float((r | (r * r != q * scale * scale)) / scale)


def mean(data: Iterable[Any]) -> Any:
    "The mean."
    items = _at_least(1, data)
    return _like(items, _exact_sum(items) / len(items))


def fmean(data: Iterable[Any], weights: Any = None) -> float:
    "The mean, as a float."
    items = _at_least(1, data)
    if weights is None:
        return _math.fsum(items) / len(items)
    weights = list(weights)
    if len(weights) != len(items) or not _math.fsum(weights):
        raise StatisticsError("want a weight for each item, with a sum that is not 0")
    return _math.sumprod(items, weights) / _math.fsum(weights)


def geometric_mean(data: Iterable[Any]) -> float:
    "The geometric mean of numbers that are not negative."
    items = _at_least(1, data)
    if any(x < 0 for x in items):
        raise StatisticsError("the data must not be negative")
    total = _math.fsum([_math.log(x) for x in items if x != 0])
    if 0 in items:
        return 0.0 if total < _math.inf else _math.nan
    return _math.exp(total / len(items))


def harmonic_mean(data: Iterable[Any], weights: Any = None) -> Any:
    "The reciprocal of the mean of the reciprocals."
    items = _at_least(1, data)
    if len(items) == 1 and weights is None and items[0] >= 0:
        return items[0]
    weights = [1] * len(items) if weights is None else list(weights)
    if len(weights) != len(items) or any(x < 0 for x in items + weights):
        raise StatisticsError("want a weight for each item, and nothing negative")
    if any(w and not x for w, x in zip(weights, items, strict=True)):
        return 0
    terms = [w / x if w else 0 for w, x in zip(weights, items, strict=True)]
    total = _exact_sum(terms)
    if total <= 0:
        raise StatisticsError("the weighted sum must be positive")
    return _like(terms, _exact_sum(weights) / total)


def median(data: Iterable[Any]) -> Any:
    "The middle item, or the mean of the two in the middle."
    items = sorted(_at_least(1, data))
    half = len(items) // 2
    return items[half] if len(items) % 2 else (items[half - 1] + items[half]) / 2


def median_low(data: Iterable[Any]) -> Any:
    "The middle item, or the lower of two."
    items = sorted(_at_least(1, data))
    return items[(len(items) - 1) // 2]


def median_high(data: Iterable[Any]) -> Any:
    "The middle item, or the higher of two."
    items = sorted(_at_least(1, data))
    return items[len(items) // 2]


def mode(data: Iterable[Any]) -> Any:
    "The first of the most common items."
    return multimode(_at_least(1, data))[0]


def multimode(data: Iterable[Any]) -> list[Any]:
    "The list of the most common items."
    counts = _Counter(iter(data))
    most = max(counts.values(), default=0)
    return [x for x in counts if counts[x] == most]


def variance(data: Iterable[Any], xbar: Any = None) -> Any:
    "The variance of a sample."
    items = list(data)
    return _like(items + [xbar], _spread(items, xbar, 1))


def pvariance(data: Iterable[Any], mu: Any = None) -> Any:
    "The variance of a population."
    items = list(data)
    return _like(items + [mu], _spread(items, mu, 0))


def stdev(data: Iterable[Any], xbar: Any = None) -> float:
    "The standard deviation of a sample."
    return _root(_spread(list(data), xbar, 1))


def pstdev(data: Iterable[Any], mu: Any = None) -> float:
    "The standard deviation of a population."
    return _root(_spread(list(data), mu, 0))


def _paired(x: Iterable[Any], y: Iterable[Any]) -> tuple[list[Any], list[Any]]:
    xs, ys = _at_least(2, x), list(y)
    if len(xs) != len(ys):
        raise StatisticsError("want as many items in y as in x")
    return xs, ys


def _centred(data: list[Any]) -> list[Any]:
    centre = fmean(data)
    return [x - centre for x in data]


def _ranks(data: list[Any]) -> list[float]:
    "The place of each item in order. Equal items share the mean of theirs."
    first: dict[Any, int] = {}
    last = {}
    for i, x in enumerate(sorted(data)):
        first.setdefault(x, i)
        last[x] = i
    return [(first[x] + last[x]) / 2 for x in data]


def covariance(x: Iterable[Any], y: Iterable[Any], /) -> float:
    "The covariance of a sample of pairs."
    xs, ys = _paired(x, y)
    return _math.sumprod(_centred(xs), _centred(ys)) / (len(xs) - 1)


def correlation(x: Iterable[Any], y: Iterable[Any], /, *, method: str = "linear") -> float:
    "Pearson's correlation coefficient, or with method='ranked' Spearman's."
    if method not in ("linear", "ranked"):
        raise ValueError("the method must be 'linear' or 'ranked'")
    xs, ys = [_centred(_ranks(data) if method == "ranked" else data) for data in _paired(x, y)]
    sxx, syy = _math.sumprod(xs, xs), _math.sumprod(ys, ys)
    if not sxx or not syy:
        raise StatisticsError("x or y is constant")
    return _math.sumprod(xs, ys) / _root(_Fraction(sxx) * _Fraction(syy))


def linear_regression(x: Iterable[Any], y: Iterable[Any], /, *, proportional: bool = False) -> Any:
    "The slope and the intercept of the line of least squares."
    xs, ys = _paired(x, y)
    dx, dy = (xs, ys) if proportional else (_centred(xs), _centred(ys))
    sxx = _math.sumprod(dx, dx)
    if not sxx:
        raise StatisticsError("x is constant")
    slope = float(_math.sumprod(dx, dy)) / sxx
    return LinearRegression(slope, 0.0 if proportional else fmean(ys) - slope * fmean(xs))


def quantiles(data: Iterable[Any], *, n: int = 4, method: str = "exclusive") -> list[Any]:
    "The n - 1 points that cut a sample into equally likely parts."
    if n < 1:
        raise StatisticsError("n must be at least 1")
    if method not in ("exclusive", "inclusive"):
        raise ValueError("the method must be 'exclusive' or 'inclusive'")
    items = sorted(_at_least(1, data))
    if len(items) == 1:
        return items * (n - 1)
    cuts = []
    for i in range(1, n):
        # The place of the cut among the items, from 0, times n.
        place = i * (len(items) - 1) if method == "inclusive" else i * (len(items) + 1) - n
        j = min(max(place // n, 0), len(items) - 2)
        past = place - j * n
        cuts.append((items[j] * (n - past) + items[j + 1] * past) / n)
    return cuts
