"""Random numbers. The generator and its common methods are in random.go."""

import math as _math
import random as _shared

import _primitives

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Distributions:
    "The rare methods of a generator. Each draws as CPython's does. See rare.go."

    def uniform(self: Any, a: Any, b: Any) -> Any:
        "A float from a to b."
        return a + (b - a) * self.random()

    def expovariate(self: Any, lambd: float = 1.0) -> float:
        "An exponential variate with this rate."
        return -_math.log(1.0 - self.random()) / lambd

    def randbytes(self: Any, n: int) -> Any:
        "n random bytes."
        return self.getrandbits(8 * n).to_bytes(n, "little")

    def triangular(self: Any, low: Any = 0.0, high: Any = 1.0, mode: Any = None) -> Any:
        "A variate whose density is a triangle with its peak at mode."
        u = self.random()
        if mode is not None and low == high:
            return low
        peak = 0.5 if mode is None else (mode - low) / (high - low)
        if u > peak:
            return high + (low - high) * _math.sqrt((1.0 - u) * (1.0 - peak))
        return low + (high - low) * _math.sqrt(u * peak)

    def normalvariate(self: Any, mu: Any = 0.0, sigma: Any = 1.0) -> Any:
        "A normal variate, by Kinderman and Monahan's ratio of uniforms."
        width = 4 * _math.exp(-0.5) / _math.sqrt(2.0)
        while True:
            v, u = self.random() - 0.5, 1.0 - self.random()
            z = width * v / u
            if z * z / 4.0 <= -_math.log(u):
                return mu + z * sigma

    def lognormvariate(self: Any, mu: float, sigma: float) -> float:
        "A variate whose logarithm is normal."
        return _math.exp(self.normalvariate(mu, sigma))

    def paretovariate(self: Any, alpha: float) -> Any:
        "A Pareto variate of this shape."
        return (1.0 - self.random()) ** (-1.0 / alpha)

    def weibullvariate(self: Any, alpha: float, beta: float) -> Any:
        "A Weibull variate of the scale alpha and the shape beta."
        return alpha * (-_math.log(1.0 - self.random())) ** (1.0 / beta)

    def gammavariate(self: Any, alpha: float, beta: float) -> Any:
        "A gamma variate of the shape alpha and the scale beta."
        if alpha <= 0 or beta <= 0:
            raise ValueError("gammavariate: alpha and beta must be positive")
        if alpha == 1:
            return self.expovariate() * beta
        return (_gamma_above_one if alpha > 1 else _gamma_below_one)(self.random, alpha) * beta

    def betavariate(self: Any, alpha: float, beta: float) -> Any:
        "A beta variate."
        x = self.gammavariate(alpha, 1.0)
        return x / (x + self.gammavariate(beta, 1.0)) if x else 0.0

    def binomialvariate(self: Any, n: int = 1, p: float = 0.5) -> Any:
        "The number of successes in n trials, each with the chance p."
        if n < 0 or not 0 <= p <= 1:
            raise ValueError("binomialvariate: n must not be negative, and p must be from 0 to 1")
        if p in (0, 1):
            return n if p else 0
        if n == 1:
            return int(self.random() < p)
        if p > 0.5:
            return n - self.binomialvariate(n, 1.0 - p)
        return (_binomial_by_gaps if n * p < 10 else _binomial_by_rejection)(self.random, n, p)


def _binomial_by_gaps(draw: Any, n: int, p: float) -> int:
    "Devroye's method, which adds up the geometric gaps between successes."
    scale = _math.log2(1.0 - p)
    successes = trials = 0
    while scale:
        trials += _math.floor(_math.log2(draw()) / scale) + 1
        if trials > n:
            break
        successes += 1
    return successes


def _binomial_by_rejection(draw: Any, n: int, p: float) -> int:
    "Algorithm BTRS, from Hörmann's 'The generation of binomial random variates'."
    deviation = _math.sqrt(n * p * (1.0 - p))
    b = 1.15 + 2.53 * deviation
    a = -0.0873 + 0.0248 * b + 0.01 * p
    mode = _math.floor((n + 1) * p)

    def log_weight(k: int) -> float:
        return k * _math.log(p / (1.0 - p)) - _math.lgamma(k + 1) - _math.lgamma(n - k + 1)

    while True:
        u = draw() - 0.5
        margin = 0.5 - abs(u)
        k: int = _math.floor((2.0 * a / margin + b) * u + (n * p + 0.5))
        if not 0 <= k <= n:
            continue
        v = draw()
        if margin >= 0.07 and v <= 0.92 - 4.2 / b:
            return k
        if _math.log(v * (2.83 + 5.1 / b) * deviation / (a / (margin * margin) + b)) <= log_weight(k) - log_weight(mode):
            return k


def _gamma_above_one(draw: Any, shape: float) -> float:
    "Cheng's algorithm GB, from 'The generation of gamma variables with non-integral shape parameter'."
    root = _math.sqrt(2.0 * shape - 1.0)
    while True:
        u = draw()
        if not 1e-7 < u < 0.9999999:
            continue
        z = u * u * (1.0 - draw())
        v = _math.log(u / (1.0 - u)) / root
        x = shape * _math.exp(v)
        if shape - _math.log(4.0) + (shape + root) * v - x >= _math.log(z):
            return x


def _gamma_below_one(draw: Any, shape: float) -> Any:
    "Ahrens and Dieter's algorithm GS."
    bound = (_math.e + shape) / _math.e
    while True:
        p = bound * draw()
        x = p ** (1.0 / shape) if p <= 1 else -_math.log((bound - p) / shape)
        if draw() <= (_math.exp(-x) if p <= 1 else x ** (shape - 1.0)):
            return x


def _on_module(name: str) -> Any:
    "The module has the methods of a generator, and so can stand for one."
    return _primitives.bind_method(getattr(_Distributions, name), _shared)


uniform, expovariate, randbytes, triangular = map(_on_module, ["uniform", "expovariate", "randbytes", "triangular"])
normalvariate, lognormvariate, paretovariate = map(_on_module, ["normalvariate", "lognormvariate", "paretovariate"])
weibullvariate, gammavariate, betavariate = map(_on_module, ["weibullvariate", "gammavariate", "betavariate"])
binomialvariate = _on_module("binomialvariate")
